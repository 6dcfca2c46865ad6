// From the features of all the files to one plan.
#ifndef THRONG_SITE_PLAN_ASSEMBLE_H
#define THRONG_SITE_PLAN_ASSEMBLE_H

#include "site/plan/plan.h"
#include "site/sources/sources.h"

typedef struct {
    const SiteRequest *request;
    const SiteSources *sources;
    const SiteFeatures *features;
    Progress progress;
} PlanInputs;

// The plan needs site_plan_free even after a failure.
MUST_USE bool plan_assemble(SitePlan *plan, PlanInputs inputs, SiteWork *work, Error *error);

#endif
