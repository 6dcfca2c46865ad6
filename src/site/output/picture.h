// The picture by which a user checks a site.
#ifndef THRONG_SITE_OUTPUT_PICTURE_H
#define THRONG_SITE_OUTPUT_PICTURE_H

#include "io/plot/figure.h"
#include "site/plan/plan.h"

// A map of each level, and one of the heights.
Figure site_picture(const SitePlan *plan, const SiteFeatures *features, SiteWork *work);

#endif
