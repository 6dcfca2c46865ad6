// The levels of a station or a like building, and its stairs, from OpenStreetMap's `level` tags.
#ifndef THRONG_SITE_PLAN_OSM_LEVELS_H
#define THRONG_SITE_PLAN_OSM_LEVELS_H

#include "site/plan/plan.h"
#include "site/plan/roles.h"

bool osm_has_levels(const FeatureList *features, const Geometry *extent, GeometryStore *store);

// Adds the levels that flights join to the plan's floor, and cuts the stairwells out of that floor.
// If there are none, the plan stays as it is.
void osm_add_levels(const FeatureList *features, const Geometry *extent, SiteWork *work,
                    SitePlan *plan);

#endif
