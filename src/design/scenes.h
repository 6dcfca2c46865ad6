// affectopt behaviours: a scene for a target affect.
#ifndef THRONG_DESIGN_SCENES_H
#define THRONG_DESIGN_SCENES_H

#include "affect/synthesis.h"
#include "design/trials.h"

typedef struct {
    const char *table; // NULL for the placeholder
    DecimalMark decimal;
    AffectGoal goal;
} SceneRequest;

MUST_USE bool scenes_run(const SceneRequest *request, const TrialsRequest *trials, Report *report,
                         Error *error);

#endif
