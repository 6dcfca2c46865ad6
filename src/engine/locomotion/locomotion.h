// A style of locomotion is one constant descriptor, with a line in registry.c.
#ifndef THRONG_ENGINE_LOCOMOTION_LOCOMOTION_H
#define THRONG_ENGINE_LOCOMOTION_LOCOMOTION_H

#include "base/config/key.h"
#include "base/parallel.h"
#include "base/state_stream.h"
#include "engine/locomotion/crowd.h"
#include "engine/locomotion/setup.h"

// kernel.h defines it.
typedef struct SolverInput SolverInput;

// Fills the outcomes of the slots from `begin` up to `end`.
typedef void Solver(const SolverInput *input, uint32_t begin, uint32_t end);

typedef struct {
    const Section *section;  // its own keys, which are typed under [motion]; may be NULL
    float parting_seconds;   // bodies that overlap part over this time, or over one step if longer
    float wall_sight;        // m: it heeds walls at least this far from a body
    bool keeps_departing;    // those who leave by an exit walk on for a while, unseen
    bool spreads_at_corners; // someone who is slowed before a corner takes a wider line round it
    bool allows_own_radii;   // it reads `crowd->radius`, and fills `least_gap`
    bool ignores_time_horizon; // as a style that is not built on ORCA does
    bool is_from_0_2;          // the models keep that version's defaults under it

    // The room, in metres, that routes give a corner. May be NULL for the usual.
    float (*corner_clearance)(const void *style_settings);

    // Makes the state that the other functions find in `scene->style`. May be NULL, as may `load`
    // and `update`.
    void *(*create)(const MotionSetup *setup, uint32_t agents, Pool *pool);
    // Prepares these slots for the kernel, in parallel.
    void (*load)(const SolverInput *input, const Crowd *crowd, Range slots);
    // The scalar kernel is the definition. The vector kernels give the same bits, and are optional:
    // kernel.h has VECTOR_SOLVERS to list them.
    Solver *solve_scalar, *solve_vector[KERNEL_COUNT];
    // Follows the move of this part of `crowd->present`, in parallel.
    void (*update)(const SolverInput *input, const Crowd *crowd, uint32_t tick, Range present);
    // Saves or restores what its state carries from one step to the next. May be NULL.
    void (*transfer)(void *state, uint32_t agents, StateStream *stream);
} Locomotion;

#endif
