#include "site/plan/osm_tags.h"

#include "base/number.h"

#include <stdio.h>

// m
static const double LANE_WIDTH = 3, PAVEMENT_WIDTH = 2.5, FLOOR_HEIGHT = 3.2;

static const struct {
    const char *highways;
    double width;
    bool is_road;
} WAYS[] = {
    {"primary secondary trunk", 9, true},
    {"tertiary primary_link secondary_link tertiary_link trunk_link", 7, true},
    {"residential unclassified road", 6, true},
    {"living_street pedestrian", 8, false},
    {"service", 4, false},
    {"footway cycleway corridor platform track bridleway", 3, false},
    {"path steps", 2, false},
};

// The first that fits counts. NULL stands for any value.
static const struct {
    const char *key, *values;
    double weight;
} ATTRACTIONS[] = {
    {"place", "square", 10},
    {"amenity", "marketplace", 10},
    {"shop", "mall department_store", 8},
    {"railway", "station", 8},
    {"tourism", "attraction museum viewpoint gallery zoo", 6},
    {"amenity", "theatre cinema library place_of_worship arts_centre bus_station ferry_terminal",
     4},
    {"leisure", "park garden playground", 4},
    {"railway", "subway_entrance tram_stop", 2},
    {"amenity", "cafe restaurant fast_food bar pub ice_cream food_court biergarten fountain", 2},
    {"historic", NULL, 1},
    {"tourism", "artwork", 1},
    {"highway", "bus_stop", 1},
    {"shop", "vacant", 0},
    {"shop", NULL, 1},
};

size_t osm_levels(const SiteFeature *feature, double levels[MOST_OSM_LEVELS])
{
    size_t count = 0;
    for (const char *rest = feature_tag(feature, "level"); *rest != '\0';) {
        const size_t sign = *rest == '-' || *rest == '+';
        const size_t length = sign + strspn(rest + sign, "0123456789.");
        char digits[16];
        snprintf(digits, sizeof digits, "%.*s", (int)length, rest);
        double level = 0;
        if (!number_parse(digits, &level) || fabs(level) > 200)
            return 0;
        levels[0] = count > 0 ? lesser(levels[0], level) : level;
        levels[1] = count > 0 ? greater(levels[1], level) : level;
        count = levels[0] < levels[1] ? 2 : 1;
        rest += length;
        rest += *rest == '-' ? 1 : strspn(rest, ";, ");
    }
    return count;
}

bool osm_is_on_ground(const SiteFeature *feature)
{
    if (feature_has(feature, "indoor") || feature_is(feature, "highway", "corridor") ||
        feature_is(feature, "location", "underground indoor roof rooftop") ||
        (feature_has(feature, "tunnel") && !feature_is(feature, "tunnel", "building_passage")))
        return false;
    double levels[MOST_OSM_LEVELS];
    const size_t count = osm_levels(feature, levels);
    return count == 0 || feature_has(feature, "bridge") || (levels[0] <= 0 && levels[1] >= 0);
}

bool osm_is_forbidden(const SiteFeature *feature)
{
    if (feature_is(feature, "foot", "yes designated permissive destination"))
        return false;
    return feature_is(feature, "foot", "no private") ||
           feature_is(feature, "access", "no private") || feature_is(feature, "motorroad", "yes") ||
           (feature_is(feature, "highway", "trunk trunk_link") &&
            !feature_is(feature, "sidewalk", "both left right yes"));
}

static size_t way_kind(const SiteFeature *feature)
{
    size_t i = 0;
    while (i < COUNT_OF(WAYS) && !feature_is(feature, "highway", WAYS[i].highways))
        i++;
    return i;
}

double osm_road_width(const SiteFeature *feature)
{
    const size_t kind = way_kind(feature);
    if (kind == COUNT_OF(WAYS) || !WAYS[kind].is_road)
        return 0;
    const double lanes = feature_size(feature, "lanes", 12, 0);
    return feature_size(feature, "width", 60, lanes > 1 ? lanes * LANE_WIDTH : WAYS[kind].width);
}

double osm_way_width(const SiteFeature *feature)
{
    const size_t kind = way_kind(feature);
    if (kind == COUNT_OF(WAYS))
        return feature_is(feature, "railway", "platform") ||
                       feature_is(feature, "public_transport", "platform") ||
                       feature_is(feature, "man_made", "pier")
                   ? 3
                   : 0;
    if (WAYS[kind].is_road)
        return osm_road_width(feature) +
               (feature_is(feature, "sidewalk", "no none") ? 0 : 2 * PAVEMENT_WIDTH);
    return greater(feature_size(feature, "width", 60, WAYS[kind].width), 1);
}

static bool is_open_space(const SiteFeature *feature)
{
    return feature_is(feature, "place", "square") ||
           feature_is(feature, "amenity", "marketplace") ||
           feature_is(feature, "leisure", "park garden playground common") ||
           feature_is(feature, "landuse", "village_green recreation_ground") ||
           feature_is(feature, "natural", "beach") ||
           feature_is(feature, "indoor", "area corridor") ||
           feature_is(feature, "area:highway", "footway pedestrian path steps");
}

bool osm_is_area(GeometryStore *store, const SiteFeature *feature)
{
    // A closed street or path is a loop, unless it says otherwise.
    const bool may_be = is_open_space(feature) || feature->kind == GEOMETRY_AREAS ||
                        feature_is(feature, "area", "yes") || !feature_has(feature, "highway") ||
                        feature_is(feature, "highway", "platform");
    return may_be && feature_area(store, feature) != NULL;
}

const Geometry *osm_surface(GeometryStore *store, const SiteFeature *feature)
{
    const double width = osm_way_width(feature);
    if (feature->kind == GEOMETRY_POINTS || (width == 0 && !is_open_space(feature)))
        return NULL;
    if (osm_is_area(store, feature))
        return feature_area(store, feature);
    return width > 0 ? geometry_grown(store, feature->geometry, width / 2) : NULL;
}

bool osm_is_building(const SiteFeature *feature)
{
    return feature_has(feature, "building") && !feature_is(feature, "location", "underground");
}

bool osm_is_green(const SiteFeature *feature)
{
    return feature_is(feature, "leisure", "park garden common") ||
           feature_is(feature, "landuse",
                      "grass meadow village_green recreation_ground forest cemetery") ||
           feature_is(feature, "natural", "wood grassland scrub");
}

const Geometry *osm_water(GeometryStore *store, const SiteFeature *feature)
{
    if (feature_is(feature, "natural", "water") ||
        feature_is(feature, "waterway", "riverbank dock") ||
        feature_is(feature, "landuse", "basin reservoir") ||
        feature_is(feature, "amenity", "fountain") ||
        feature_is(feature, "leisure", "swimming_pool"))
        return feature_area(store, feature);
    if (feature->kind != GEOMETRY_LINES || !feature_is(feature, "waterway", "river canal stream"))
        return NULL;
    const double usual = feature_is(feature, "waterway", "stream") ? 2 : 8;
    return geometry_strip(store, feature->geometry, feature_size(feature, "width", 500, usual));
}

double osm_height(const SiteFeature *feature)
{
    return feature_size(feature, "height", 1000,
                        FLOOR_HEIGHT * feature_size(feature, "building:levels", 200, NAN));
}

double osm_attractiveness(const SiteFeature *feature)
{
    for (size_t i = 0; i < COUNT_OF(ATTRACTIONS); i++) {
        if (ATTRACTIONS[i].values != NULL
                ? feature_is(feature, ATTRACTIONS[i].key, ATTRACTIONS[i].values)
                : feature_has(feature, ATTRACTIONS[i].key))
            return ATTRACTIONS[i].weight;
    }
    return 0;
}
