// Which parts of a floor people can get to.
#ifndef THRONG_SITE_PLAN_REACH_H
#define THRONG_SITE_PLAN_REACH_H

#include "site/plan/plan.h"

const Geometry *reach_largest(GeometryStore *store, const Geometry *area);

// The floor without the gaps and slivers that are too narrow to walk in. With `only_largest`, also
// without whatever they cut off from the largest part.
const Geometry *reach_opened(GeometryStore *store, const Geometry *floor, bool only_largest);

// Drops what obstacles have sealed off within each part of `ground`, such as the inside of a wall.
void reach_drop_sealed(SitePlan *plan, const Geometry *ground, SiteWork *work);

// Drops exits that are off the floor, and lets people start only where they can reach one.
MUST_USE bool reach_settle_exits(SitePlan *plan, SiteWork *work, Error *error);

#endif
