#include "analysis/figures/trace/registry.h"

#define FOR_EACH_KIND(KIND)                                                                        \
    KIND("extent", EXTENT_BUILDER)                                                                 \
    KIND("tracks", TRACKS_BUILDER)                                                                 \
    KIND("presence", PRESENCE_BUILDER)                                                             \
    KIND("channel", CHANNEL_BUILDER)                                                               \
    KIND("evacuation", EVACUATION_BUILDER)                                                         \
    KIND("congestion", CONGESTION_BUILDER)                                                         \
    KIND("waypoints", WAYPOINTS_BUILDER)                                                           \
    KIND("decay", DECAY_BUILDER)                                                                   \
    KIND("formations", FORMATIONS_BUILDER)                                                         \
    KIND("expressions", EXPRESSIONS_BUILDER)                                                       \
    KIND("street", STREET_BUILDER)                                                                 \
    KIND("affect", AFFECT_BUILDER)                                                                 \
    KIND("sites", SITES_BUILDER)                                                                   \
    KIND("circumplex", CIRCUMPLEX_BUILDER)                                                         \
    KIND("timeline", TIMELINE_BUILDER)                                                             \
    KIND("states", STATES_BUILDER)                                                                 \
    KIND("raster", RASTER_BUILDER)                                                                 \
    KIND("audience_means", AUDIENCE_MEANS_BUILDER)                                                 \
    KIND("shares", SHARES_BUILDER)                                                                 \
    KIND("rooms", ROOMS_BUILDER)

#define DECLARE(name, builder) extern const FigureBuilder builder;
FOR_EACH_KIND(DECLARE)

#define ENTRY(name, builder) {name, &(builder)},
static const struct {
    const char *name;
    const FigureBuilder *builder;
} KINDS[] = {FOR_EACH_KIND(ENTRY)};

const FigureBuilder *figure_kind_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (strcmp(KINDS[i].name, name) == 0)
            return KINDS[i].builder;
    }
    return NULL;
}
