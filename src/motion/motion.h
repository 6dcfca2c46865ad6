// Moves a crowd by one step: each body takes the velocity nearest to the one it prefers that keeps
// it clear of the others and of the walls (ORCA: van den Berg, Guy, Lin and Manocha, 2011).
#ifndef THRONG_MOTION_MOTION_H
#define THRONG_MOTION_MOTION_H

#include "config/key.h"
#include "geom/edge_grid.h"

enum { MAX_NEIGHBOURS = 32, NO_GROUP = -1 };

typedef enum { STYLE_PEDESTRIAN, STYLE_ORCA } MotionStyle;

typedef struct {
    MotionStyle style;
    uint32_t neighbours;
    double neighbour_distance, time_horizon, max_speed, wall_horizon;
    double noise, time_gap, least_speed, sidestep_angle, sidestep_distance, patience;
    double free_spacing, veer_angle, give_way, follow_horizon;
} MotionSettings;

extern const Section MOTION_SECTION;

// Both kernels give the same bits.
typedef enum { KERNEL_AUTO, KERNEL_SCALAR } Kernel;

// An array a field, indexed by agent.
typedef struct {
    uint32_t count;
    uint32_t *present; // the agents on the floor, in rising order
    uint32_t present_count;
    // Those who have left but walk on unseen, through walls too. Without them the way would look
    // empty at an exit, and the next would hurry. For the pedestrian style alone.
    uint32_t *departing;
    uint32_t departing_count;
    Vec2 *preferred; // the velocity that each would like: the model's part
    int32_t *group;  // members of one group do not slow or turn for each other
    Vec2 *position, *velocity;
    Vec2 *facing;   // of any length
    double *walked; // m
} Crowd;

// Everyone is present, alone and at rest.
Crowd crowd_create(uint32_t count, Pool *pool);

typedef struct {
    MotionSettings settings;
    float radius, dt;
    uint64_t seed;
    uint32_t noise_purpose; // the random stream to draw noise from
    const EdgeGrid *walls;  // from motion_wall_grid
    Kernel kernel;
    uint32_t threads;
} MotionSetup;

EdgeGrid motion_wall_grid(const Outline *floor, const MotionSettings *settings, float radius,
                          float dt, Pool *pool);

typedef struct Motion Motion;

Motion *motion_create(const MotionSetup *setup, uint32_t agents);
void motion_destroy(Motion *motion);

void motion_step(Motion *motion, Crowd *crowd);

// Agent-steps so far that began with another body overlapping by more than OVERLAP_DEPTH.
#define OVERLAP_DEPTH 0.05F
uint64_t motion_overlaps(const Motion *motion);

// The sum over the crowd of the distance to the nearest other, however far, as the last step began.
double motion_nearest_sum(Motion *motion);

// Whether KERNEL_AUTO uses vector instructions on this machine.
bool motion_has_vector_kernel(void);

#endif
