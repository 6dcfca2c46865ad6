// A row of a timeline that is given while a run goes on.
#ifndef THRONG_ENGINE_SIM_TUTOR_CUE_H
#define THRONG_ENGINE_SIM_TUTOR_CUE_H

#include "engine/behaviours/timeline.h"

#define TIMELINE_HEADER "time,who,what,value,seconds\n"

typedef struct {
    uint32_t tick;
    TimelineRowKind kind;
    GivenCue given;  // of a cue or a rule
    const void *own; // of a row that is the model's, as its `read_cues` made it
} TutorCue;

typedef LIST(TutorCue) TutorCues;

#endif
