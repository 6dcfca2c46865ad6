// The state of a crowd that walks to its goals, and what its parts offer one another.
#ifndef THRONG_MODELS_WALK_STATE_H
#define THRONG_MODELS_WALK_STATE_H

#include "engine/sim/sim.h"

typedef enum { ON_ARRIVAL_LEAVE, ON_ARRIVAL_STAY } OnArrival;

typedef struct {
    const char *spawn, *exit;
    OnArrival on_arrival;
    double goal_radius, stall_time;
} WalkSettings;

typedef struct {
    Outline spawn, exit;
    EdgeGrid exit_grid;
    ExitField exit_field;
} WalkMap;

typedef struct {
    uint8_t *action;
    float *first_length; // of each agent's way, at its start
    uint32_t arrived;
    uint32_t *left_at; // tick; only for those who are departing
    double travel_ticks;
    double time_95;          // s; NAN until so many have arrived
    double settled_progress; // m, of those who have left
    // For telling a stall.
    Vec2 *mark;          // where each agent last counted as moving
    float *least_length; // of its way, when it last counted as getting on
    uint32_t moved_tick, gained_tick;
} WalkState;

// routes.c
PathContext walk_path_context(const Sim *sim, uint32_t worker);
bool walk_is_in_exit(const WalkMap *map, Vec2 position);
// Returns the length of the shortest way from where the agent stands; INFINITY if there is none.
float walk_plan(const Sim *sim, const PathContext *path_context, uint32_t agent, Route *route);
// Metres by which one way, and all the ways, have shrunk since the start.
double walk_progress_of(const Sim *sim, uint32_t agent);
double walk_total_progress(const Sim *sim);

// arrivals.c
void arrivals_note(Sim *sim, WalkState *walk);

// stall.c
void stall_start(Sim *sim, WalkState *walk);
void stall_note_progress(const Sim *sim, WalkState *walk);
// If the run has stalled, it returns true and names the stuck in the run's message.
bool stall_check(Sim *sim, WalkState *walk);

#endif
