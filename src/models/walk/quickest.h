// Quickest routing. Everyone has a shortest route, and leaves it only while the crowd makes another
// way, or another exit, quicker.
#ifndef THRONG_MODELS_WALK_QUICKEST_H
#define THRONG_MODELS_WALK_QUICKEST_H

#include "engine/navigation/congestion.h"
#include "engine/navigation/shortest_field.h"
#include "models/walk/state.h"

// The times to one target, or to any open exit.
typedef struct {
    TravelField field; // made when first needed
    ShortestField shortest;
    uint32_t work;  // the ways that the last renewal worked out
    bool is_wanted; // somebody was bound for it at the last renewal
    bool knows_shortest;
} Destination;

// The direction that a walker takes in place of its route's.
typedef struct {
    Vec2 direction;
    uint32_t target; // that it leads to; NO_TARGET while the route is followed
    uint32_t review_tick;
} Detour;

struct QuickestRouting {
    Congestion congestion;
    Destination *destinations; // by target, and then for any open exit
    uint32_t *open_exits, open_count;
    float *no_slowness;    // by node: all 1
    uint32_t *nodes;       // where each of `crowd.present` was last counted
    uint32_t *first_exits; // by agent: the one that it had chosen before it first changed by choice
    Detour *detours;       // by agent
    uint32_t renewed_tick, next_tick;
};

// quickest.c
void quickest_prepare(Scenario *scenario, WalkMap *map);
void quickest_start(Sim *sim, WalkState *walk);
// Renews the times, lets people change exit, and sets `next_tick`.
void quickest_renew(Sim *sim, WalkState *walk);
// For an agent inside an exit as it was drawn: whether that is its own, and is open and free of a
// crowd. The agent then need not go on to the doorway that limits a crowd's flow.
bool quickest_is_alone_at_exit(const Sim *sim, const WalkState *walk, uint32_t agent);

// The destination whose field holds the way to the agent's target, or NULL if none does.
static inline Destination *quickest_destination(const WalkMap *map, const WalkState *walk,
                                                uint32_t agent)
{
    const uint32_t target = walk->target[agent];
    if (target == NO_TARGET || !walk->is_open[target] || walk->action[agent] != ACTION_WALK)
        return NULL;
    const bool takes_any = target < map->exit_count && walk->may_choose[agent];
    return &walk->quickest->destinations[takes_any ? map->target_count : target];
}

// detours.c
// Brings the detours of this range of `crowd.present` up to date. It writes only to their rows.
void detours_review(Sim *sim, Range range);
void detour_choose_exit(Sim *sim, WalkState *walk, uint32_t agent, float seconds);

#endif
