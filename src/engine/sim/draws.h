// What a run draws for each person before it starts.
#ifndef THRONG_ENGINE_SIM_DRAWS_H
#define THRONG_ENGINE_SIM_DRAWS_H

#include "engine/sim/scenario.h"

// What a random stream is for. Changing a value changes every result, so only add to the end.
// A model numbers its own purposes from DRAW_MODEL.
typedef enum {
    DRAW_START,
    DRAW_PACKING,
    DRAW_SPEED,
    DRAW_NOISE,
    DRAW_BEHAVIOUR,
    DRAW_MODEL = 64
} DrawPurpose;

// The same for the members of populations. There may be 64.
typedef enum {
    MEMBER_START,
    MEMBER_PACKING,
    MEMBER_SPEED,
    MEMBER_REACTION,
    MEMBER_ARRIVAL,
    MEMBER_FIRST_TRAIT
} MemberDraw;

// The stream of someone in a population. It follows from the population's name and the member's
// number in it, so the other populations cannot change it.
Random draws_member_stream(const Scenario *scenario, uint64_t seed, uint32_t agent,
                           MemberDraw purpose);

// A shallow copy of the scenario, in whose table of people the populations have filled the blank
// start times, reaction times, speeds and traits. Without populations, it is the scenario itself.
const Scenario *draws_for_populations(const Scenario *scenario, uint64_t seed, Pool *pool);

// Everyone's preferred speed.
double *draws_speeds(const Scenario *scenario, uint64_t seed, Pool *pool);

#endif
