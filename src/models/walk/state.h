// The state of a crowd that walks to its goals, and what its parts offer one another.
#ifndef THRONG_MODELS_WALK_STATE_H
#define THRONG_MODELS_WALK_STATE_H

#include "engine/navigation/target.h"
#include "engine/sim/sim.h"

typedef enum { ON_ARRIVAL_LEAVE, ON_ARRIVAL_STAY } OnArrival;

typedef struct {
    const char *spawn, *exit;
    OnArrival on_arrival;
    double goal_radius, stall_time;
} WalkSettings;

typedef struct {
    Outline spawn;
    Target all_exits; // joined into one area
    Target *targets;  // the exits in their file's order, and then the places
    uint32_t exit_count, target_count;
} WalkMap;

typedef struct {
    uint8_t *action;
    uint32_t *target;    // by agent; NO_TARGET on the way to a point, or to `all_exits`
    bool *may_choose;    // by agent: any open exit will do
    bool *is_open;       // by target
    uint32_t *left_by;   // by exit: how many have arrived there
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
// Returns the length of the shortest way from where the agent stands; INFINITY if there is none.
float walk_plan(const Sim *sim, const PathContext *path_context, uint32_t agent, Route *route);
// Metres by which one way, and all the ways, have shrunk since the start.
double walk_progress_of(const Sim *sim, uint32_t agent);
double walk_total_progress(const Sim *sim);

// metrics.c
extern const MetricInfo WALK_METRICS[], WALK_LATER_METRICS[];
void walk_measure(const Sim *sim, double *values);
void walk_measure_later(const Sim *sim, double *values);

// arrivals.c
void arrivals_note(Sim *sim, WalkState *walk);

// stall.c
void stall_start(Sim *sim, WalkState *walk);
void stall_note_progress(const Sim *sim, WalkState *walk);
// If the run has stalled, it returns true and names the stuck in the run's message.
bool stall_check(Sim *sim, WalkState *walk);

#endif
