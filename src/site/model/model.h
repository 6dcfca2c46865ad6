// The walkable area and the heights of a site's 3D model.
#ifndef THRONG_SITE_MODEL_MODEL_H
#define THRONG_SITE_MODEL_MODEL_H

#include "base/progress.h"
#include "site/plan/plan.h"
#include "site/request.h"

// If one of the request's files is a model, adds its floor to the features, and sets the plan's
// terrain unless that floor is flat at 0. It forks, so call it before any thread starts.
MUST_USE bool model_read_floor(SiteRequest *request, SiteWork *work, Progress progress,
                               SiteFeatures *features, SitePlan *plan, Error *error);

#endif
