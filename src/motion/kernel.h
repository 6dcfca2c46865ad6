// What the two kernels share. The scalar code is the definition; avx2/ must match it bit for bit,
// so a change to any expression in one needs the same change, in the same order, in the other.
#ifndef THRONG_MOTION_KERNEL_H
#define THRONG_MOTION_KERNEL_H

#include "motion/half_planes.h"
#include "motion/motion.h"
#include "motion/strips.h"

// Neighbours are ranked by squared distance without its last ten bits (0.1 mm at 2 m), then by
// slot. That frees those bits to hold an index, so the vector kernel can rank with min and max.
enum { RANK_STEP = 1024 };

static inline uint32_t distance_rank(float distance_sq)
{
    return float_bits(distance_sq) / RANK_STEP * RANK_STEP;
}

typedef struct {
    Vec2 position, velocity;
} Body;

typedef struct {
    Vec2 direction; // of the preferred velocity; zero when standing
    float blocked;  // s; rises while it makes no progress, and falls otherwise
    float group;    // NAN, which equals nothing, when alone
} Intent;

// As `blocked`, it marks someone who is departing, and lets all who go another way squeeze past.
#define DEPARTING INFINITY

typedef struct {
    Vec2 preferred;
    Vec2 noise;
} Wish;

typedef struct {
    Vec2 velocity;
    float nearest_sq;    // INFINITY with no neighbour
    float reach_sq;      // all the neighbours lay within this: where the next search starts
    float allowed_speed; // by the steering
} Outcome;

// The pedestrian style's settings, in the form that the kernels use.
typedef struct {
    Vec2 crowd_fading, veer_fading; // of a neighbour's weight, for each metre ahead and aside
    float crowd_area;               // over the sum of the weights, the area that each person has
    float standstill_spacing, least_speed;
    float per_free_spacing;                 // 1/m
    float per_time_gap, per_follow_horizon; // 1/s
    float lane_half_width;                  // someone ahead within it is a leader
    float most_veer;                        // a tangent
    float give_way, sidestep_distance, patience;
    float hand; // 1 for keeping right, and -1 for keeping left
    // Someone oncoming is in the way from the near side to the far, which narrows with our pace.
    float near_side, far_side, narrowing;
    Vec2 sidestep; // cosine and sine of the turn, anticlockwise
} Steering;

// One step's problem. Arrays are by slot.
typedef struct {
    uint32_t count;
    Strips strips;
    Body *bodies;
    float *x, *y, *reach_sq;
    Wish *wishes;
    Intent *intents; // NULL in the orca style
    Outcome *outcomes;

    const EdgeGrid *walls;
    uint32_t neighbours;
    float radius, dt, max_speed, neighbour_distance;
    float per_horizon, per_step, per_wall_horizon; // 1/s
    float per_parting;                             // 1/s: how soon bodies that overlap try to part
    Steering steering;
} Scene;

static inline bool is_departing(const Scene *scene, uint32_t slot)
{
    return scene->intents != NULL && scene->intents[slot].blocked == DEPARTING;
}

typedef struct {
    uint32_t count;
    uint32_t slot[MAX_NEIGHBOURS + 1], rank[MAX_NEIGHBOURS + 1];
} Neighbours;

// Up to `most` others within `distance`, nearest first. Someone on the very same spot is left out.
void scalar_find_neighbours(const Scene *scene, uint32_t slot, uint32_t most, float distance,
                            Neighbours *found);

// Each fills the outcomes of the slots from `begin` up to `end`.
void scalar_solve(const Scene *scene, uint32_t begin, uint32_t end);
void avx2_solve(const Scene *scene, uint32_t begin, uint32_t end);

#endif
