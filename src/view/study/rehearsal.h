// A scripted participant, who sees only what a procedure shows and acts only through tracking. Its
// answers are noise, and its movements are no model of anybody's.
#ifndef THRONG_VIEW_STUDY_REHEARSAL_H
#define THRONG_VIEW_STUDY_REHEARSAL_H

#include "base/random.h"
#include "view/study/procedure.h"

#define REHEARSAL_FRAME 0.1 // s

typedef struct {
    uint64_t seed;
    Random random;
    uint32_t trial, scene_number;
    FrameTime moment;
    Tracking tracking;
    Vec2 at, velocity;    // in the room
    float speed, height;  // its own
    float facing, glance; // degrees: of the body, and of the head from that
    float wanted_glance;
    double pause;      // s until it next presses a button, or looks elsewhere
    double signals_at; // in the scene's time
} Rehearser;

// The same ID always acts the same in a trial, whatever came before it, so a resumed rehearsal
// equals an uninterrupted one.
Rehearser rehearser_create(const char *participant);

// Takes the procedure through one frame.
MUST_USE bool rehearser_step(Rehearser *rehearser, Procedure *procedure, Error *error);

#endif
