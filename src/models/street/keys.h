// The [street] section.
#ifndef THRONG_MODELS_STREET_KEYS_H
#define THRONG_MODELS_STREET_KEYS_H

#include "base/config/key.h"
#include "synthesis/affect/synthesis.h"

enum { MAX_SPAWN_POINTS = 2000 };

typedef enum { ZONE_NONE, ZONE_SOCIAL, ZONE_PERSONAL, ZONE_INTIMATE, ZONE_COUNT } ProxemicZone;

typedef struct {
    const char *scene, *table;
    AffectGoal goal;
    SynthesisMethod method;
    uint32_t scene_seed;
    const char *way, *spawn_points;
    uint32_t spawn_count;
    bool visit, watch;
    double observer_speed;
    double zone_radius[ZONE_COUNT];
    double act_time;
} StreetSettings;

extern const Section STREET_SECTION;

// The keys that only synthesis reads are `keys[FIRST_SYNTHESIS_KEY]` and all after it.
enum { FIRST_SYNTHESIS_KEY = 11 };

#endif
