// The state of a crowd that walks to its goals, and what its parts offer one another.
#ifndef THRONG_MODELS_WALK_STATE_H
#define THRONG_MODELS_WALK_STATE_H

#include "engine/navigation/floor_mesh.h"
#include "engine/sim/sim.h"

typedef enum { ON_ARRIVAL_LEAVE, ON_ARRIVAL_STAY } OnArrival;
typedef enum { ROUTING_SHORTEST, ROUTING_QUICKEST } Routing;

enum { DRAW_EXIT_CHOICE = DRAW_MODEL + 32 };

enum { MAX_EXITS = 256 };

// ACTION_WALK is for those on their way to a target or a goal, and ACTION_IDLE for those who have
// arrived.
enum { ACTION_WAIT = FIRST_OWN_ACTION, ACTION_QUEUE, ACTION_SERVED };
enum { EVENT_ARRIVE, EVENT_REACH_PLACE, EVENT_SERVE, EVENT_LEAVE_PLACE, EVENT_CHANGE_EXIT };

// The targets of one route, in order.
typedef struct {
    uint32_t *targets;
    uint32_t count;
} Stops;

// journeys.h defines it.
typedef struct Journeys Journeys;

typedef struct WalkTallies WalkTallies;

typedef struct {
    const char *spawn, *exit;
    Routing routing;
    OnArrival on_arrival;
    double goal_radius, stall_time;
} WalkSettings;

// An exit is open from the first of these steps to before the second.
typedef struct {
    uint32_t opens, closes; // NEVER if it does not
} OpeningTicks;

#define NEVER UINT32_MAX

typedef struct {
    Outline spawn;
    Target all_exits; // joined into one area
    Target *targets;  // the exits in their file's order, and then the places
    uint32_t exit_count, target_count;
    OpeningTicks
        *opening;      // by exit. One with no room to stand in has an empty area, and never opens
    bool has_times;    // some exit opens or closes during the run
    bool uses_targets; // else nobody has a target, and the targets have no `shortest`
    bool has_journeys; // there are routes or times, or those who stay make room
    Stops *stops;      // by itinerary
    FloorMesh mesh;    // for quickest routing
} WalkMap;

typedef struct QuickestRouting QuickestRouting;

typedef struct {
    uint8_t *action;
    uint32_t *target;          // by agent; NO_TARGET on the way to a point, or to `all_exits`
    bool *may_choose;          // by agent: any open exit will do
    bool *is_open;             // by target
    uint32_t *left_by;         // by exit: how many have arrived there
    float *first_length;       // of each agent's way, at its start
    QuickestRouting *quickest; // NULL under shortest routing, or with no targets
    uint16_t *exit_changes;    // by agent; NULL unless the map `uses_targets`
    bool *is_arriving;         // by place in `crowd.present`; all false between steps
    uint32_t arrived;
    uint32_t *left_at; // tick; only for those who are departing
    double travel_ticks;
    double end_time;         // s; NAN until all have arrived
    double time_95;          // s; NAN until so many have arrived
    double settled_progress; // m, of those who have left
    uint64_t waited_steps;   // agent-steps spent waiting for a time to pass
    Journeys *journeys;      // NULL unless the map `has_journeys`
    WalkTallies *tallies;
    // For telling a stall.
    Vec2 *mark;          // where each agent last counted as moving
    float *least_length; // of its way, when it last counted as getting on
    uint32_t moved_tick, gained_tick;
} WalkState;

// exits.c
MUST_USE bool exits_read(Scenario *scenario, WalkMap *map, Error *error);
// Brings `is_open` up to date, and returns whether any exit has opened or closed.
bool exits_note_times(const Sim *sim, WalkState *walk);

// itineraries.c
// Adds the places to the targets, looks up the routes, and refuses those that cannot be followed.
MUST_USE bool itineraries_resolve(Scenario *scenario, WalkMap *map, Error *error);
// Refuses a route with a stop that cannot be reached from where its agent starts.
MUST_USE bool itineraries_check_ways(const Sim *sim, Error *error);
// Appends the exits' names to the error.
void itineraries_list_exits(const WalkMap *map, Error *error);
// Names in the run's message the exits that are never open, or that nobody can reach.
void itineraries_note_useless_exits(Sim *sim);

static inline const Stops *stops_of(const Scenario *scenario, uint32_t agent)
{
    static const Stops NONE = {0};
    const WalkMap *map = scenario->model_map;
    const uint32_t *itinerary = scenario->people.itinerary;
    return itinerary != NULL && itinerary[agent] != NO_ITINERARY ? &map->stops[itinerary[agent]]
                                                                 : &NONE;
}

static inline bool is_place(const WalkMap *map, uint32_t target)
{
    return target != NO_TARGET && target >= map->exit_count;
}

// routes.c
// It leads to `all_exits`, until walk_select_target turns it to one agent's own target.
PathContext walk_path_context(const Sim *sim, uint32_t worker);

static inline void walk_select_target(const WalkMap *map, uint32_t target,
                                      PathContext *path_context)
{
    path_context->exits =
        &(target == NO_TARGET ? &map->all_exits : &map->targets[target])->shortest;
}

// Returns the length of the shortest way from where the agent stands to its target or its goal;
// INFINITY if there is none.
float walk_plan(const Sim *sim, uint32_t worker, uint32_t agent, Route *route);
// The same from any point and for any target. NO_TARGET stands for the agent's goal, or all exits.
float walk_plan_from(const Sim *sim, uint32_t worker, uint32_t agent, uint32_t target, Vec2 from,
                     Route *route);
// Sends the agent to the target by the shortest way. If there is none, it returns false and changes
// nothing. A change from one exit to another is counted.
bool walk_head_for(Sim *sim, uint32_t agent, uint32_t target);
// The exit that is nearest by path among those that are open, or else the next to open; NO_TARGET
// if none that is still to be open can be reached. An only exit is not checked for a way.
uint32_t walk_choose_exit(const Sim *sim, uint32_t worker, Vec2 from);
// Metres by which one way, and all the ways, have shrunk since the start.
double walk_progress_of(const Sim *sim, uint32_t agent);
double walk_total_progress(const Sim *sim);

// metrics.c
extern const MetricInfo WALK_METRICS[], WALK_LATER_METRICS[];
void walk_measure(const Sim *sim, double *values);
void walk_measure_later(const Sim *sim, double *values);

// tallies.c
extern const MetricFamily WALK_NAMED_METRICS[];
WalkTallies *tallies_create(Sim *sim);
void tallies_transfer(const Sim *sim, WalkTallies *tallies, StateStream *stream);
void tallies_note_arrival(const Sim *sim, WalkTallies *tallies, uint32_t agent);
void tallies_note_events(const Sim *sim, WalkTallies *tallies); // once a step, after the last

// arrivals.c
void arrivals_note(Sim *sim, WalkState *walk);
bool arrivals_has_reached_target(const Sim *sim, const WalkState *walk, uint32_t agent);
// Ends an agent's journey, at an exit, at a place, or with NO_TARGET at its goal.
void arrivals_add(Sim *sim, WalkState *walk, uint32_t agent, uint32_t target);

// behaviours.c
extern const struct BehaviourHooks WALK_HOOKS;

// stall.c
void stall_start(Sim *sim, WalkState *walk);
void stall_note_progress(const Sim *sim, WalkState *walk);
// If the run has stalled, it returns true and names the stuck in the run's message.
bool stall_check(Sim *sim, WalkState *walk);

// transfer.c
void walk_transfer(Sim *sim, StateStream *stream);

#endif
