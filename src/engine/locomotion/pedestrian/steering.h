// The pedestrian style: what a walker makes of its neighbours. docs/motion.md gives the rules.
#ifndef THRONG_ENGINE_LOCOMOTION_PEDESTRIAN_STEERING_H
#define THRONG_ENGINE_LOCOMOTION_PEDESTRIAN_STEERING_H

#include "engine/locomotion/kernel.h"

// Two agents' intended directions are compared by their cosine.
#define SAME_WAY 0.4F
#define ANOTHER_WAY 0.3F
#define ONCOMING (-0.5F)

// m. Two who are level to within this, as when they meet head on, have neither in front.
#define LEVEL 0.01F

// Someone who goes another way counts for this much of the crowd ahead.
#define OTHERS_WEIGHT 0.4F

// The room for giving way grows at this rate as the cosine falls from 1: it is whole at 29 degrees.
#define GIVE_WAY_ONSET 8.0F

// m/s. Even the densest crowd creeps on.
#define CREEPING_SPEED 0.04F

// m/s. A queue that does not move ahead still shifts aside as if at this speed, or it would pinch
// the oncoming stream to a single file.
#define SHIFTING_SPEED 0.5F

// Once its patience is over, someone blocked turns sideways over this many seconds, down to a share
// of its width that lets two pass wherever one fits.
#define SQUEEZE_SECONDS 2.0F
#define LEAST_GIRTH 0.05F

typedef struct {
    double noise, time_gap, least_speed, sidestep_angle, sidestep_distance, patience;
    double free_spacing, veer_angle, give_way, follow_horizon;
} PedestrianSettings;

typedef struct {
    Vec2 direction; // of the preferred velocity; zero when standing
    float blocked;  // s; rises while it makes no progress, and falls otherwise
    float group;    // NAN, which equals nothing, when alone
} Intent;

// As `blocked`, it marks someone who is departing, and lets all who go another way squeeze past.
#define DEPARTING INFINITY

// The pedestrian style's settings, in the form that the kernels use.
typedef struct {
    float radius, per_horizon;      // as in SolverInput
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
} SteeringParameters;

SteeringParameters steering_prepare(const MotionSetup *setup);

// What the style remembers of an agent.
typedef struct {
    Vec2 noise;    // in the unit disc
    float blocked; // as in Intent
} SteeringState;

// The style's state, in `scene->style`.
typedef struct {
    SteeringParameters steering;
    Intent *intents;                // by slot
    float *allowed_speeds;          // by slot: what the steering allowed
    SteeringState *steering_states; // by agent
    float noise;                    // m/s
    uint64_t seed;
    uint32_t noise_purpose, noise_ticks;
} PedestrianState;

// What one agent has seen among its neighbours so far.
typedef struct {
    Intent self;
    // Both start at INFINITY. The second is how far to the far side the nearest of the oncoming is.
    float leader_ahead, oncoming_aside;
    float crowding;
    float lean; // the tangent of the turn toward the emptier side, anticlockwise
} NeighbourSummary;

static inline NeighbourSummary steering_start_summary(Intent self)
{
    return (NeighbourSummary){self, INFINITY, INFINITY, 0, 0};
}

// How a neighbour is to be avoided.
typedef struct {
    float contact;     // the distance at which the two count as touching
    float per_horizon; // 1/s
} AvoidanceParameters;

AvoidanceParameters steering_add_neighbour(const SteeringParameters *steering,
                                           NeighbourSummary *summary, Vec2 offset, Intent other);

// The velocity to aim for, once all the neighbours are seen, and the speed that they allow.
Vec2 steering_choose(const SteeringParameters *steering, const NeighbourSummary *summary,
                     PreferredVelocity desired, float *allowed);

#endif
