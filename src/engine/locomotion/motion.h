// Moves a crowd by one step: a style of locomotion turns the velocity that each body prefers into
// one that keeps it clear of the others and of the walls.
#ifndef THRONG_ENGINE_LOCOMOTION_MOTION_H
#define THRONG_ENGINE_LOCOMOTION_MOTION_H

#include "engine/locomotion/nearest.h"
#include "engine/locomotion/registry.h"

EdgeGrid motion_wall_grid(const Outline *floor, const MotionSettings *settings, float radius,
                          float dt, Pool *pool);

typedef struct Motion Motion;

Motion *motion_create(const MotionSetup *setup, uint32_t agents);
void motion_destroy(Motion *motion);

void motion_step(Motion *motion, Crowd *crowd);

// Saves or restores all that one step leaves to the next, apart from the crowd.
void motion_transfer(Motion *motion, StateStream *stream);

// Agent-steps so far that began with another body overlapping by more than OVERLAP_DEPTH.
uint64_t motion_overlaps(const Motion *motion);

// The sum over the crowd of the distance to the nearest other, however far, as the last step began.
NearestSum motion_nearest_sum(Motion *motion, const Sheets *sheets);

// In the order of Kernel; ends with NULL.
extern const char *const KERNEL_NAMES[];

// Whether this processor can run it.
bool motion_has_kernel(Kernel kernel);

// The solver that a style uses when it is asked for this kernel.
Solver *motion_solver(const Locomotion *style, Kernel kernel);

#endif
