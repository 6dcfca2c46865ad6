// The floor, obstacles, exits and starting areas that layers with a role give.
#ifndef THRONG_SITE_PLAN_DRAWN_H
#define THRONG_SITE_PLAN_DRAWN_H

#include "site/plan/plan.h"
#include "site/plan/roles.h"

// Each returns NULL if the layers give none.
const Geometry *drawn_floor(const FeatureRoles *roles, SiteWork *work);

// Sets the plan's exits, spawn area and attractions, as they are drawn.
void drawn_places(const FeatureRoles *roles, SiteWork *work, SitePlan *plan);

// Also adds those that the viewer knows to the plan's objects. It needs the plan's places, and its
// floor if there is one, to tell a room's outline from a solid block.
const Geometry *drawn_obstacles(const FeatureRoles *roles, SiteWork *work, SitePlan *plan);

// The floor that walls enclose, across their doorways and up to the exits.
const Geometry *drawn_enclosure(const Geometry *walls, const SitePlan *plan, GeometryStore *store);

// An exit that was drawn as a line across the floor starts at that line. Were it to jut out of its
// doorway, a crowd would enter it from three sides, and never be held up by the door.
void drawn_trim_doorways(SitePlan *plan, GeometryStore *store);

#endif
