// What the headway style keeps, in the form that its kernel uses.
#ifndef THRONG_ENGINE_LOCOMOTION_HEADWAY_STATE_H
#define THRONG_ENGINE_LOCOMOTION_HEADWAY_STATE_H

#include "engine/locomotion/kernel.h"

#include <stdatomic.h>

// m/s. A slower preferred velocity has no direction.
#define HEADWAY_STANDING_SPEED 0.04F

// The settings, for one time step and one urgency. settings.c says what each means.
typedef struct {
    float width_share; // of a body, that is left at this urgency
    float headway_time, standstill_gap, lane_width, anticipation, lead_gap;
    float per_crowd_range, crowd_speed, per_crowd_limit;
    float least_speed, easing, caution;
    float turn_strength, per_turn_range, dodge_strength, per_dodge_range, dodge_width, overtaking;
    float wall_strength, per_wall_range;
    float push_rate, push_range;
    float leader_share, insistence, core_share;
    float near_gap;                // someone farther off cannot turn, push or stop a walker
    float turn_share, speed_share; // of the way to a new turn or speed, that one step goes
    float closing_rate;            // 1/s: the fastest approach, for each metre that is free
} HeadwayRules;

// What others see of a walker.
typedef struct {
    Vec2 direction; // of the preferred velocity; zero when standing
    float wanted;   // speed
    float blocked;  // as in HeadwayMemory, or INFINITY for someone who is departing
} HeadwayIntent;

// What a walker carries from one step to the next.
typedef struct {
    float turn;          // the tangent of the angle from its route to its heading, anticlockwise
    float slowing;       // the share of its preferred speed that it gives up
    float blocked;       // s; rises while it makes no progress, and falls otherwise
    float may_step_back; // 1 or 0
} HeadwayMemory;

// What sets a walker apart. It has four floats, as the lanes need.
typedef struct {
    float radius;
    float group; // NAN, which equals nothing, when alone
    float unused[2];
} HeadwayBody;

typedef struct {
    HeadwayRules rules;
    HeadwayIntent *intents;  // by slot
    HeadwayBody *bodies;     // by slot
    HeadwayMemory *memories; // by agent: the kernel reads and writes them
    atomic_bool has_groups;  // from the first step that has one
} HeadwayState;

DECLARE_SOLVERS(solve_headway);

#endif
