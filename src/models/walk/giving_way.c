// Those who stand make room: they step aside for a walker, and move deeper into a filling area.
#include "models/walk/journeys.h"

// m between bodies. Someone is in the way within the first ahead of a walker, and the second aside.
static const float GAP_AHEAD = 0.7F;
static const float GAP_ASIDE = 0.1F;

static const float STEP_ASIDE = 0.6F;    // m
static const double ASIDE_SECONDS = 1.2; // after the walker was last seen coming

// Shares of its speed below which a walker is given way to. People guard a place in a queue, before
// a door or at a goal of their own, more than one where they merely stand.
static const float SLOWED = 0.8F;
static const float HELD_UP = 0.25F;

// s. Someone who cannot get back to their point for this long stays where they are.
static const float PATIENCE = 1.5F;
static const float GETTING_ON = 0.1F; // m/s

// m. Within this of their slot, people are in their queue and ask nobody to make room.
static const float IN_LINE = 1.5F;

typedef struct {
    const Sim *sim;
    uint32_t agent;
    Vec2 position, way; // the way has length 1
    float pace;         // the share of its preferred speed that it makes
} Passer;

static bool is_in_way(const void *context, uint32_t other)
{
    const Passer *passer = context;
    const Sim *sim = passer->sim;
    const WalkState *walk = sim->state;
    const Traveller *traveller = &walk->journeys->travellers[other];
    const Vec2 offset = vec_sub(sim->crowd.position[other], passer->position);
    const bool guards =
        walk->action[other] == ACTION_QUEUE ||
        (walk->action[other] == ACTION_WAIT && traveller->reason == WAIT_FOR_OPENING);
    if (other == passer->agent || walk->action[other] == ACTION_SERVED ||
        (guards &&
         (passer->pace > HELD_UP || (walk->action[passer->agent] == ACTION_WALK &&
                                     walk->target[other] == walk->target[passer->agent]))))
        return false;
    const bool is_under_way =
        !traveller->is_standing && sim->tick >= traveller->aside_until &&
        vec_distance(sim->crowd.position[other], sim->routes[other].goal) > IN_LINE;
    return !is_under_way && vec_dot(offset, passer->way) > 0 &&
           fabsf(vec_cross(passer->way, offset)) <
               2 * sim->scenario->world.roadmap.radius + GAP_ASIDE;
}

// To its own side if there is room, and else ahead of the walker, as out of a door. Nobody leaves
// the area in which they have a spot.
static void step_aside(const Sim *sim, const Passer *passer, uint32_t other)
{
    static const Vec2 CHOICES[] = {
        {0.2F, 0.98F}, {0.7F, 0.7F}, {0.7F, -0.7F}, {1, 0}}; // ahead, aside
    const Roadmap *map = &sim->scenario->world.roadmap;
    Traveller *traveller = &journeys_of(sim)->travellers[other];
    const Vec2 from = sim->crowd.position[other];
    if (!is_in_sight(sim, passer->position, from))
        return;
    const WalkMap *walk_map = sim->scenario->model_map;
    const WalkState *walk = sim->state;
    const Target *area = traveller->spot != NO_SPOT && walk->is_open[walk->target[other]]
                             ? &walk_map->targets[walk->target[other]]
                             : NULL;
    const Vec2 side = vec_cross(passer->way, vec_sub(from, passer->position)) > 0
                          ? vec_left(passer->way)
                          : vec_right(passer->way);
    for (size_t i = 0; i < COUNT_OF(CHOICES); i++) {
        const Vec2 direction = vec_step(vec_scale(passer->way, CHOICES[i].x), side, CHOICES[i].y);
        const Vec2 aside = vec_step(from, direction, STEP_ASIDE);
        if ((area == NULL || target_contains(area, aside)) && roadmap_is_clear(map, from, aside)) {
            traveller->aside = aside;
            traveller->aside_until = sim->tick + (uint32_t)(ASIDE_SECONDS * sim->ticks_per_second);
            return;
        }
    }
}

static void ask_for_room(const Sim *sim, uint32_t agent)
{
    const Vec2 preferred = sim->crowd.preferred[agent];
    const float wanted = vec_length(preferred);
    if (wanted < GETTING_ON)
        return;
    const Vec2 way = vec_scale(preferred, 1 / wanted);
    const Passer passer = {sim, agent, sim->crowd.position[agent], way,
                           vec_dot(sim->crowd.velocity[agent], way) / wanted};
    const WalkMap *map = sim->scenario->model_map;
    if (passer.pace > (map->target_count > 0 ? SLOWED : HELD_UP))
        return;
    const AgentQuery query = {passer.position, 2 * sim->scenario->world.roadmap.radius + GAP_AHEAD,
                              is_in_way, &passer};
    NearbyAgents nearby = {0};
    spatial_hash_find(&journeys_of(sim)->stopped_hash, &query, &nearby);
    for (uint32_t i = 0; i < nearby.count; i++)
        step_aside(sim, &passer, nearby.agents[i]);
}

// Whether the two would have less far to go with each other's spots. Squared distances favour two
// short moves over one long one.
static bool gains_by_swap(const void *context, uint32_t other)
{
    const float worth_it = 0.05F; // m2
    const Passer *passer = context;
    const Sim *sim = passer->sim;
    const WalkState *walk = sim->state;
    if (walk->journeys->travellers[other].spot == NO_SPOT ||
        walk->target[other] != walk->target[passer->agent])
        return false;
    const Vec2 there = sim->crowd.position[other];
    const Vec2 own = sim->routes[passer->agent].goal;
    const Vec2 theirs = sim->routes[other].goal;
    return vec_distance_sq(passer->position, theirs) + vec_distance_sq(there, own) + worth_it <
               vec_distance_sq(passer->position, own) + vec_distance_sq(there, theirs) &&
           roadmap_is_clear(&sim->scenario->world.roadmap, passer->position, theirs) &&
           roadmap_is_clear(&sim->scenario->world.roadmap, there, own);
}

// Nobody need push past another to get to a spot: the one in front moves on to it instead.
static void swap_spots(Sim *sim, uint32_t agent)
{
    Journeys *journeys = journeys_of(sim);
    const Passer passer = {sim, agent, .position = sim->crowd.position[agent]};
    const AgentQuery query = {passer.position, 2 * sim->scenario->world.roadmap.radius + GAP_AHEAD,
                              gains_by_swap, &passer};
    NearbyAgents nearby = {0};
    spatial_hash_find(&journeys->stopped_hash, &query, &nearby);
    if (nearby.count == 0)
        return;
    const uint32_t other = nearby.agents[0];
    const uint32_t spot = journeys->travellers[agent].spot;
    const Vec2 point = sim->routes[agent].goal;
    journeys->travellers[agent].spot = journeys->travellers[other].spot;
    journeys->travellers[other].spot = spot;
    standing_go_to(sim, agent, sim->routes[other].goal);
    standing_go_to(sim, other, point);
}

static void give_up_if_hindered(Sim *sim, uint32_t agent, float seconds)
{
    Traveller *traveller = &journeys_of(sim)->travellers[agent];
    const Vec2 way = vec_unit_or(sim->crowd.preferred[agent], (Vec2){0, 0});
    const bool is_hindered = vec_dot(sim->crowd.velocity[agent], way) < GETTING_ON;
    traveller->hindered = is_hindered ? traveller->hindered + seconds : 0;
    if (traveller->hindered > PATIENCE)
        standing_stop_here(sim, agent);
}

void giving_way_step(Sim *sim, WalkState *walk, uint32_t ticks)
{
    Journeys *journeys = walk->journeys;
    const Crowd *crowd = &sim->crowd;
    uint32_t stopped = 0;
    for (uint32_t i = 0; i < crowd->present_count; i++) {
        const uint32_t agent = journeys->stopped[stopped] = crowd->present[i];
        stopped += walk->action[agent] != ACTION_WALK && !sim->is_leaving[agent];
    }
    spatial_hash_refill(&journeys->stopped_hash, journeys->stopped, stopped, 0, crowd->count);
    for (uint32_t i = 0; stopped > 0 && i < crowd->present_count; i++) {
        const uint32_t agent = crowd->present[i];
        const Traveller *traveller = &journeys->travellers[agent];
        if (walk->action[agent] == ACTION_WALK) {
            ask_for_room(sim, agent);
        } else if (traveller->is_standing || sim->tick < traveller->aside_until ||
                   sim->is_leaving[agent] || walk->action[agent] == ACTION_SERVED) {
            continue;
        } else if (walk->action[agent] == ACTION_QUEUE) {
            if (vec_distance(crowd->position[agent], sim->routes[agent].goal) > IN_LINE)
                ask_for_room(sim, agent);
        } else if (traveller->spot != NO_SPOT) {
            swap_spots(sim, agent);
        } else {
            give_up_if_hindered(sim, agent, (float)ticks * sim->dt);
        }
    }
}
