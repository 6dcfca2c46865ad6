// The observer's walk: along its way, and close by each character.
#include "models/street/state.h"

#include <stdlib.h>

static const float PASSED_SHARE = 0.8F;

// The observer stops when a behaviour gets this far from its heading, and then turns at this rate.
static const double EDGE_OF_ATTENTION = 40; // degrees
static const double TURNING_RATE = 180;     // degrees a second

static const float ARRIVAL_RADIUS = 0.3F; // m
static const float VISITOR_ARRIVAL = 1;   // m short of the end, anywhere across the street

// A stop may take twice its time at full speed, and this much more.
static const double VISIT_GRACE = 3; // s
static const double WAY_GRACE = 10;

static ObserverStop visit_to(const Sim *sim, const StreetState *street, uint32_t host)
{
    const Roadmap *map = &sim->scenario->world.roadmap;
    const SpawnPoint *spot = street->characters[host].spot;
    const Vec2 beside = vec_step(spot->at, spot->across, observer_passing_distance(sim, spot));
    const bool has_room = roadmap_fits(map, beside) && roadmap_is_clear(map, spot->at, beside);
    return (ObserverStop){has_room ? beside : spot->at, spot->station, host};
}

static int order_stops(const void *left, const void *right)
{
    const ObserverStop *a = left;
    const ObserverStop *b = right;
    if (a->station != b->station)
        return a->station < b->station ? -1 : 1;
    return (a->host < b->host) - (a->host > b->host);
}

static void head_for(Sim *sim, StreetState *street, Vec2 goal)
{
    const PathContext path_context = sim_path_context(sim, 0);
    const Vec2 from = sim->crowd.position[OBSERVER];
    const float length = route_to_point(&sim->routes[OBSERVER], &path_context, from, goal)
                             ? path_context.search->length
                             : vec_distance(from, goal);
    const bool is_visit = street->stops[street->next_stop].host != OBSERVER;
    street->deadline = sim_seconds(sim, sim->tick) + 2 * length / sim->speed[OBSERVER] +
                       (is_visit ? VISIT_GRACE : WAY_GRACE);
}

void observer_start(Sim *sim, StreetState *street)
{
    const StreetSettings *settings = sim->scenario->model_settings;
    const StreetMap *map = sim->scenario->model_map;
    const ObserverPath *way = &map->way;
    ObserverStop *stops = street->stops =
        POOL_NEW(&sim->pool, ObserverStop, way->count + map->cast.count);
    for (uint32_t i = 1; i + 1 < way->count; i++) {
        if (way->bends[i].is_given)
            stops[street->stop_count++] =
                (ObserverStop){way->bends[i].at, way->bends[i].station, OBSERVER};
    }
    for (uint32_t host = FIRST_CHARACTER; settings->visit && host < sim->crowd.count; host++)
        stops[street->stop_count++] = visit_to(sim, street, host);
    qsort(stops, street->stop_count, sizeof *stops, order_stops);
    stops[street->stop_count++] =
        (ObserverStop){way->bends[way->count - 1].at, way_length(way), OBSERVER};
    sim->crowd.position[OBSERVER] = way->bends[0].at;
    sim->speed[OBSERVER] = fmin(settings->observer_speed, sim->scenario->motion.max_speed);
    head_for(sim, street, stops[0].at);
}

static bool is_at_goal(const Sim *sim, float radius)
{
    const Route *route = &sim->routes[OBSERVER];
    return route_is_on_last_leg(route) &&
           vec_distance(sim->crowd.position[OBSERVER], route->goal) <= radius;
}

// Passing the place where the host first stood, whatever it has done since, gives every scene
// nearly the same walk. A host who was jostled away before its turn is sought out.
static bool is_visit_over(Sim *sim, StreetState *street, uint32_t agent)
{
    const StreetSettings *settings = sim->scenario->model_settings;
    const Character *host = &street->characters[agent];
    const float near_enough = PASSED_SHARE * (float)settings->zone_radius[ZONE_INTIMATE];
    if (sim_seconds(sim, sim->tick) > street->deadline || sim->is_leaving[agent])
        return true;
    if (host->was_reached)
        return street->is_seeking || is_at_goal(sim, ARRIVAL_RADIUS / 2) ||
               gap_to_observer(sim, host->spot->at) <= near_enough;
    Vec2 now_at = sim->crowd.position[agent];
    if (is_at_goal(sim, ARRIVAL_RADIUS / 2) &&
        roadmap_make_room(&sim->scenario->world.roadmap, &now_at)) {
        street->is_seeking = true;
        head_for(sim, street, now_at);
    }
    return false;
}

static bool is_stop_over(Sim *sim, StreetState *street)
{
    const uint32_t host = street->stops[street->next_stop].host;
    return host != OBSERVER ? is_visit_over(sim, street, host) : is_at_goal(sim, ARRIVAL_RADIUS);
}

// From a step after its start, for as long as the behaviour is sure to last.
static bool is_worth_watching(const Sim *sim, const StreetState *street, uint32_t agent)
{
    const StreetSettings *settings = sim->scenario->model_settings;
    const Character *character = &street->characters[agent];
    const double seconds = rule_of(sim, character->role)->seconds;
    return character->phase == PHASE_ACTIVE && character->active_ticks > 0 &&
           sim_seconds(sim, character->active_ticks) < fmin(seconds, settings->act_time) &&
           sight_is_clear(&sim->scenario->world.roadmap, sim->crowd.position[OBSERVER],
                          sim->crowd.position[agent]);
}

// The latest behaviour to start draws the eye; OBSERVER if there is none to stop for.
static uint32_t choose_watched(const Sim *sim, const StreetState *street)
{
    const Crowd *crowd = &sim->crowd;
    uint32_t chosen = OBSERVER;
    for (uint32_t agent = FIRST_CHARACTER; agent < crowd->count; agent++) {
        if (is_worth_watching(sim, street, agent) &&
            (agent == street->watched ||
             !is_ahead(crowd->position[OBSERVER], crowd->facing[OBSERVER], crowd->position[agent],
                       EDGE_OF_ATTENTION)) &&
            (chosen == OBSERVER ||
             street->characters[agent].start_tick > street->characters[chosen].start_tick))
            chosen = agent;
    }
    return chosen;
}

void observer_watch(Sim *sim, StreetState *street)
{
    const StreetSettings *settings = sim->scenario->model_settings;
    if (!settings->watch || !settings->visit)
        return;
    Crowd *crowd = &sim->crowd;
    if (street->watched == OBSERVER)
        street->gaze = vec_unit_or(crowd->facing[OBSERVER], (Vec2){1, 0});
    street->watched = choose_watched(sim, street);
    street->action[OBSERVER] = street->watched != OBSERVER ? ACTION_IDLE : ACTION_WALK;
    if (street->watched == OBSERVER)
        return;
    const Vec2 offset = vec_sub(crowd->position[street->watched], crowd->position[OBSERVER]);
    crowd->facing[OBSERVER] = street->gaze =
        vec_turn_toward(street->gaze, vec_unit_or(offset, street->gaze),
                        vec_at_degrees(fmin(TURNING_RATE * sim->scenario->run.dt, 180)));
    street->deadline += sim->scenario->run.dt;
}

static void arrive(Sim *sim, StreetState *street)
{
    const Event arrival = {.kind = EVENT_OBSERVER_ARRIVE,
                           .detail = ACTION_WALK,
                           .place = NOWHERE,
                           .value = sim->crowd.walked[OBSERVER]};
    sim_emit(sim, arrival, (const uint32_t[]){OBSERVER}, 1);
    street->action[OBSERVER] = ACTION_IDLE;
    street->arrival_time = sim_seconds(sim, sim->tick);
}

void observer_follow_visitor(Sim *sim, StreetState *street)
{
    const StreetMap *map = sim->scenario->model_map;
    const Vec2 at = sim->crowd.position[OBSERVER];
    const SpawnPoint nearest = way_locate(&map->way, at);
    if (isnan(street->arrival_time) && nearest.station >= way_length(&map->way) - VISITOR_ARRIVAL &&
        sight_is_clear(&sim->scenario->world.roadmap, at, map->way.bends[map->way.count - 1].at))
        arrive(sim, street);
    street->action[OBSERVER] = visitor_is_walking(&sim->crowd) ? ACTION_WALK : ACTION_IDLE;
    if (!isnan(street->arrival_time) && !sim_must_go_on(sim))
        sim->status = STATUS_FINISHED;
}

void observer_resolve(Sim *sim, StreetState *street)
{
    while (is_stop_over(sim, street)) {
        street->is_seeking = false;
        if (++street->next_stop == street->stop_count) {
            arrive(sim, street);
            sim->status = STATUS_FINISHED;
            return;
        }
        head_for(sim, street, street->stops[street->next_stop].at);
    }
    if (sim_seconds(sim, sim->tick) <= street->deadline)
        return;
    if (characters_clear_way(sim, street)) {
        head_for(sim, street, street->stops[street->next_stop].at);
    } else {
        const Point at = world_plan_point(&sim->scenario->world, sim->crowd.position[OBSERVER]);
        text_print(&sim->message, "the run stalled with the observer at (%.2f, %.2f)%s\n", at.x,
                   at.y, sheets_where(sim->scenario->world.sheets, sim->crowd.position[OBSERVER]));
        sim->status = STATUS_STALLED;
    }
}
