// What a run draws for each person before it starts.
#ifndef THRONG_ENGINE_SIM_DRAWS_H
#define THRONG_ENGINE_SIM_DRAWS_H

#include "engine/sim/sim.h"

// Changing a value changes results, so only add to the end, and stay below 64.
typedef enum {
    MEMBER_START,
    MEMBER_PACKING,
    MEMBER_SPEED,
    MEMBER_REACTION,
    MEMBER_ARRIVAL,
    MEMBER_FIRST_TRAIT
} MemberDraw;

// The stream of someone in a population, for the current tick. It follows from the population's
// name and the member's number in it, so the other populations cannot change it.
Random draws_member_stream(const Sim *sim, uint32_t agent, MemberDraw purpose);

// Points `sim->scenario` to a copy, in whose table of people the populations have filled the blank
// start times, reaction times, speeds and traits.
void draws_for_populations(Sim *sim);

// Fills `sim->speed` and `sim->reaction_ticks`.
void draws_for_walking(Sim *sim);

#endif
