// Waypoints for a crowd that wanders between the site's attractions.
#ifndef THRONG_SITE_PLAN_STOPS_H
#define THRONG_SITE_PLAN_STOPS_H

#include "site/plan/plan.h"

// Moves each attraction onto the floor, joins those that are near each other into one stop, and
// fills the rest of the floor with plain waypoints. Without attractions it makes none.
void stops_place(SitePlan *plan, SiteWork *work);

#endif
