// What people do beside walking to one destination: they follow routes, wait, queue, and make room.
#ifndef THRONG_MODELS_WALK_JOURNEYS_H
#define THRONG_MODELS_WALK_JOURNEYS_H

#include "models/walk/queue_layout.h"
#include "models/walk/spots.h"
#include "models/walk/state.h"

#define NO_AGENT UINT32_MAX

// Why an agent's action is ACTION_WAIT.
typedef enum { WAIT_IN_PLACE, WAIT_FOR_OPENING, WAIT_WITHOUT_EXIT } WaitReason;

// Anyone whose action is not ACTION_WALK has a point to stand at, which is their route's goal.
typedef struct {
    uint32_t stop;         // the one of its route that it is bound for, or is at
    uint32_t reached_tick; // when it reached that place, or joined its queue
    uint32_t until_tick;   // when its wait there ends
    uint32_t spot;         // in its target, or before it while it is closed; or NO_SPOT
    uint32_t aside_until;  // the tick until which it gives way, by stepping to `aside`
    Vec2 aside;
    float keep_off; // m: it stops this far short of its point
    float hindered; // s for which it has failed to get nearer to its point
    WaitReason reason;
    bool is_standing; // near enough to its point
    bool is_diverted; // the exit of its route had closed
} Traveller;

typedef struct {
    uint32_t served, called; // agents, or NO_AGENT; the second is on the way to be served next
    uint32_t called_turn;    // that one's index in `joined`
    uint32_t free_tick;
} ServiceCounter;

typedef struct {
    QueueLayout layout;
    ServiceCounter *counters;
    uint32_t *joined; // the agents, in order
    // So many of them have joined, been called to a counter, and begun to be served.
    uint32_t joined_count, called_count, begun_count;
    uint64_t *newcomers; // scratch
    uint32_t newcomer_count;
} ServiceQueue;

// What goes on in one exit or place.
typedef struct {
    uint32_t expected, to_come; // visits in all, and those that have yet to begin
    Spots *spots;               // made when the first person needs one
    ServiceQueue *queue;        // NULL without servers, or without visitors
    // Before an exit that has yet to open: the spots, their distances, and the first that is free.
    Spots *spots_before;
    float *lengths_before;
    uint32_t first_free;
    float farthest_taken; // m
} TargetUse;

struct Journeys {
    Traveller *travellers; // by agent
    TargetUse *uses;       // by target
    uint32_t stranded;     // how many have no exit left
    uint32_t *stopped;     // the agents whose action is not ACTION_WALK, as of the last look
    SpatialHash stopped_hash;
};

static inline Journeys *journeys_of(const Sim *sim)
{
    const WalkState *walk = sim->state;
    return walk->journeys;
}

static inline const Place *place_of(const Sim *sim, uint32_t target)
{
    const WalkMap *map = sim->scenario->model_map;
    return &sim->scenario->places.items[target - map->exit_count];
}

static inline bool is_in_sight(const Sim *sim, Vec2 from, Vec2 to)
{
    const Roadmap *map = &sim->scenario->world.roadmap;
    const SweptDisc sight = sweep_between(from, to, map->slack);
    return edge_grid_obstacle(&map->walls, &sight) == NO_EDGE;
}

// journeys.c
// Follows the planning of everyone's first way.
void journeys_start(Sim *sim, WalkState *walk);
// Follows the noting of arrivals.
void journeys_step(Sim *sim, WalkState *walk);

// traveller.c
// Puts the agent on its way, even if it is wedged where no path starts.
void traveller_send(Sim *sim, uint32_t agent, uint32_t target);
// An event at the agent's place, whose value is the time since it was reached.
void traveller_emit(Sim *sim, uint32_t agent, uint16_t kind);
uint32_t place_wait_ticks(const Sim *sim, const Place *place);

// closures.c
// Sends the agent to the exit that its route names or, with NO_TARGET, to any.
void closures_send_to_exit(Sim *sim, uint32_t agent, uint32_t exit);
// Follows the opening or closing of an exit.
void closures_choose_again(Sim *sim, WalkState *walk);
// Gives a spot to those who have come up to the crowd before an exit that has yet to open.
void closures_hold(Sim *sim, WalkState *walk);
void closures_note_end(Sim *sim, const WalkState *walk);

// queue_create.c
ServiceQueue *queue_create(Sim *sim, uint32_t target);

// queues.c
void queue_join(Sim *sim, uint32_t agent);
// Notes an agent on its way to the queue's place, who joins in queue_step if it is near enough.
void queue_note_approach(const Sim *sim, ServiceQueue *queue, uint32_t agent);
void queue_step(Sim *sim, uint32_t target);

// standing.c
void standing_go_to(Sim *sim, uint32_t agent, Vec2 point);
void standing_stop_here(Sim *sim, uint32_t agent);
// Sends the agent to a spot in its target, or stops it if there is none.
void standing_take_spot(Sim *sim, uint32_t agent);
// The agent has arrived and stays on the floor.
void standing_stay(Sim *sim, uint32_t agent, uint32_t target);
void standing_leave_spot(Sim *sim, uint32_t agent);
// The preferred velocity of an agent whose action is not ACTION_WALK. It writes only to its rows.
Vec2 standing_velocity(const Sim *sim, const PathContext *path_context, uint32_t agent);

// giving_way.c
// Brings `stopped_hash` up to date, and has those who stand make room. Call it every `ticks`.
void giving_way_step(Sim *sim, WalkState *walk, uint32_t ticks);

#endif
