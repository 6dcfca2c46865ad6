// What OpenStreetMap's tags mean for people on foot. Widths and weights that are not tagged are
// assumed.
#ifndef THRONG_SITE_PLAN_OSM_TAGS_H
#define THRONG_SITE_PLAN_OSM_TAGS_H

#include "site/features.h"

enum { MOST_OSM_LEVELS = 2 };

// The lowest and highest level that it is tagged with. Returns how many differ: 0, 1 or 2.
size_t osm_levels(const SiteFeature *feature, double levels[MOST_OSM_LEVELS]);

// Whether it is in the open air at street level; a bridge counts.
bool osm_is_on_ground(const SiteFeature *feature);

bool osm_is_forbidden(const SiteFeature *feature);

// Of a street with its pavements, or of a path. 0 if it is no way for people on foot.
double osm_way_width(const SiteFeature *feature);

// Of a street's carriageway alone. 0 for any other way.
double osm_road_width(const SiteFeature *feature);

// Whether it stands for an area, and not for the middle line of a way.
bool osm_is_area(GeometryStore *store, const SiteFeature *feature);

// The ground of a way, square, park or platform, or else NULL.
const Geometry *osm_surface(GeometryStore *store, const SiteFeature *feature);

bool osm_is_building(const SiteFeature *feature);
bool osm_is_green(const SiteFeature *feature);

// The water of a lake, river or fountain, or else NULL.
const Geometry *osm_water(GeometryStore *store, const SiteFeature *feature);

// NAN if neither its height nor its floors are tagged.
double osm_height(const SiteFeature *feature);

// 0 for what draws nobody.
double osm_attractiveness(const SiteFeature *feature);

#endif
