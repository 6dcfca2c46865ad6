// Reads the rows that a tutor gives in a live session, and says which there can be.
#ifndef THRONG_ENGINE_SIM_TUTOR_CUES_H
#define THRONG_ENGINE_SIM_TUTOR_CUES_H

#include "engine/sim/scenario.h"

// Adds the rows of a timeline, in its order. It only reads the scenario, so any thread may call it.
MUST_USE bool tutor_cues_read(const Scenario *scenario, const Table *table, TutorCues *cues,
                              Pool *pool, Error *error);

// What a tutor can choose from. Each list ends with NULL.
typedef struct {
    const char *const *cues, *const *rules;
    const char *const *attitudes; // a model that has any takes `valence` and `arousal` too
} TutorChoices;

TutorChoices tutor_choices(const Scenario *scenario, Pool *pool);

#endif
