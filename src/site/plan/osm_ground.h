// A town at street level, from OpenStreetMap.
#ifndef THRONG_SITE_PLAN_OSM_GROUND_H
#define THRONG_SITE_PLAN_OSM_GROUND_H

#include "site/plan/plan.h"
#include "site/plan/roles.h"

typedef struct {
    const Geometry *ground;    // streets, paths, squares and parks; NULL if the map has none
    const Geometry *obstacles; // buildings, water and barriers
} OsmGround;

// The box round a map's streets, buildings and attractions.
Box osm_bounds(const FeatureList *features, GeometryStore *store);

// Also adds the objects and attractions within `extent` to the plan. With `has_levels`, a roof
// over stairs to another level is no obstacle.
OsmGround osm_ground(const FeatureList *features, const Geometry *extent, bool has_levels,
                     SiteWork *work, SitePlan *plan);

#endif
