// Walking to a waypoint, a partner or a workplace.
#include "engine/navigation/slope_search.h"
#include "models/village/state.h"

#include <stdlib.h>

static const float ARRIVED = 0.8F;       // m from one's own spot
static const float BLOCKED_SPEED = 0.2F; // m/s
static const float SETTLE_SECONDS = 2;   // blocked this long, a walker stops at the edge of a crowd
static const float OVERFLOW_SPEED = 0.5F; // m/s: the longer it waits, the farther out will do
static const float WAITING_SHARE = 0.9F;  // of the meeting distance

static void head_for(Activity *activity, DestinationKind aim, Vec2 goal)
{
    activity->needs_route |=
        activity->aim != aim || activity->goal.x != goal.x || activity->goal.y != goal.y;
    activity->aim = aim;
    activity->goal = goal;
    activity->is_walking = true;
}

// A waypoint appeals less as it fills, or a large population would choke the lanes that lead to it.
static double appeal_of(const VillageState *village, uint32_t index)
{
    const Waypoint *waypoint = &village->map->waypoints.list.items[index];
    const double area = M_PI * max_float(waypoint->radius * waypoint->radius, 1);
    const double density = village->bound_for[index] / area;
    return waypoint->attractiveness / (1 + density * density);
}

// Onward from the last waypoint to a neighbour, in proportion to its appeal.
static void choose_waypoint(const Sim *sim, VillageState *village, uint32_t agent, uint32_t last)
{
    const Waypoints *waypoints = &village->map->waypoints;
    const Waypoint *from = &waypoints->list.items[last];
    Random random = sim_random(sim, agent, DRAW_WANDER);
    Citizen *citizen = &village->citizens[agent];
    if (citizen->waypoint != NO_ONE)
        village->bound_for[citizen->waypoint]--;
    citizen->waypoint = last;
    if (from->neighbours.count > 0) {
        double *weights = NEW(double, from->neighbours.count);
        for (size_t i = 0; i < from->neighbours.count; i++)
            weights[i] = appeal_of(village, from->neighbours.items[i]);
        citizen->waypoint =
            from->neighbours.items[random_weighted(&random, weights, from->neighbours.count)];
        free(weights);
    }
    village->bound_for[citizen->waypoint]++;
    citizen->wander_spot = waypoint_sample(&waypoints->list.items[citizen->waypoint],
                                           &sim->scenario->world.roadmap, &random);
    citizen->blocked = 0;
}

// The nearest by path. A straight line is never longer, which spares most searches.
static uint32_t nearest_workplace(const Sim *sim, const Sites *workplaces, Vec2 from)
{
    const Waypoints *waypoints = sim->scenario->model_map;
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < workplaces->count; i++) {
        if (waypoints_remoteness(waypoints, from, workplaces->items[i].at) <
            waypoints_remoteness(waypoints, from, workplaces->items[nearest].at))
            nearest = i;
    }
    PathSearch *search = sim->searches;
    if (!roadmap_make_room(search->map, &from) ||
        !way_to_point(search, from, workplaces->items[nearest].at))
        return nearest;
    const uint32_t as_the_crow_flies = nearest;
    float shortest = search->length;
    for (uint32_t i = 0; i < workplaces->count; i++) {
        if (i != as_the_crow_flies &&
            way_least_length(search->map,
                             vec_distance(from, sheets_seen_from(waypoints->sheets, from,
                                                                 workplaces->items[i].at))) <
                shortest &&
            way_to_point(search, from, workplaces->items[i].at) && search->length < shortest) {
            shortest = search->length;
            nearest = i;
        }
    }
    return nearest;
}

static Vec2 choose_work_spot(const Sim *sim, VillageState *village, uint32_t agent)
{
    const Sites *workplaces = &village->map->workplaces;
    Citizen *citizen = &village->citizens[agent];
    citizen->workplace = nearest_workplace(sim, workplaces, sim->crowd.position[agent]);
    citizen->blocked = 0;
    const Site *site = &workplaces->items[citizen->workplace];
    Random random = sim_random(sim, agent, DRAW_WORK_SPOT);
    return waypoint_sample(&(Waypoint){.centre = site->at, .radius = site->radius},
                           &sim->scenario->world.roadmap, &random);
}

void travel_set_out(Sim *sim, VillageState *village, uint32_t agent)
{
    Activity *activity = &village->activities[agent];
    const Citizen *citizen = &village->citizens[agent];
    const Vec2 *position = sim->crowd.position;
    activity->is_walking = false;
    if (activity->state == STATE_WANDER) {
        if (citizen->waypoint == NO_ONE)
            choose_waypoint(sim, village, agent,
                            waypoints_nearest(&village->map->waypoints, position[agent]));
        head_for(activity, AIM_WAYPOINT, citizen->wander_spot);
    } else if (activity->state == STATE_TO_BUDDY || activity->state == STATE_TO_TRADER) {
        head_for(activity, AIM_PARTNER, position[activity->partner]);
    } else if (activity->state == STATE_EMERGENCY) {
        head_for(activity, AIM_WORKPLACE, choose_work_spot(sim, village, agent));
    }
    if (activity->part == PART_NONE)
        village->shown.action[agent] = activity->is_walking ? ACTION_WALK : ACTION_IDLE;
}

static void end_early(const Sim *sim, Activity *activity)
{
    activity->ends_at = min_u32(activity->ends_at, activity->entered + ticks_of(sim, 1));
}

static void follow_partner(const Sim *sim, VillageState *village, uint32_t agent)
{
    Activity *activity = &village->activities[agent];
    const Vec2 here = sim->crowd.position[agent];
    const Vec2 there = sim->crowd.position[activity->partner];
    const Roadmap *map = &sim->scenario->world.roadmap;
    const float distance = vec_distance(here, there);
    const float reach = (float)village->settings->meeting_distance;
    if (distance < reach && partners_can_meet(sim, village, agent, activity->partner))
        end_early(sim, activity);
    // One who is out of sight is sought where it was last seen.
    if (sim_is_due(sim, agent, sim->ticks_per_second) && roadmap_is_clear(map, here, there))
        head_for(activity, AIM_PARTNER, there);
    activity->is_walking = distance >= WAITING_SHARE * reach || !roadmap_is_clear(map, here, there);
    village->shown.action[agent] = activity->is_walking ? ACTION_WALK : ACTION_IDLE;
}

static bool has_arrived(const Sim *sim, const VillageState *village, uint32_t agent)
{
    const Activity *activity = &village->activities[agent];
    const float blocked = village->citizens[agent].blocked;
    const float near = ARRIVED + (blocked >= SETTLE_SECONDS ? OVERFLOW_SPEED * blocked : 0) +
                       sim->scenario->world.roadmap.radius;
    return !activity->needs_route && route_is_on_last_leg(&sim->routes[agent]) &&
           vec_distance_sq(sim->crowd.position[agent], activity->goal) < near * near;
}

// Once a second, or when about to arrive.
static void follow_journey(const Sim *sim, VillageState *village, uint32_t agent, bool is_due)
{
    Activity *activity = &village->activities[agent];
    Citizen *citizen = &village->citizens[agent];
    if (is_due) {
        const Vec2 velocity = sim->crowd.velocity[agent];
        const float free_speed =
            activity->speed * sim_slope_factor(sim, sim->crowd.position[agent], velocity);
        const bool is_slow = vec_length(velocity) < min_float(BLOCKED_SPEED, free_speed / 2);
        citizen->blocked = max_float(citizen->blocked + (is_slow ? 1.0F : -1.0F), 0);
    }
    const bool is_there = has_arrived(sim, village, agent);
    if (!is_there && citizen->blocked < village->settings->patience)
        return;
    if (activity->state == STATE_WANDER) {
        choose_waypoint(sim, village, agent, citizen->waypoint);
        activity->is_walking = false;
        village->shown.action[agent] = ACTION_IDLE;
        end_early(sim, activity);
    } else if (is_there) {
        activity->is_walking = false;
        activity->ends_at = sim->tick + ticks_of(sim, village->settings->work_time);
        village->shown.action[agent] = ACTION_WORK;
    } else {
        end_early(sim, activity);
    }
}

void travel_follow(Sim *sim, VillageState *village, uint32_t agent)
{
    const Activity *activity = &village->activities[agent];
    if (activity->state == STATE_TO_BUDDY || activity->state == STATE_TO_TRADER) {
        follow_partner(sim, village, agent);
    } else if (activity->is_walking) {
        const bool is_due = sim_is_due(sim, agent, sim->ticks_per_second);
        if (is_due ||
            vec_distance_sq(sim->crowd.position[agent], activity->goal) < ARRIVED * ARRIVED)
            follow_journey(sim, village, agent, is_due);
    }
}

void travel_decide(Sim *sim, Range range)
{
    const VillageState *village = sim->state;
    const PathContext path_context = sim_path_context(sim, range.worker);
    for (uint32_t i = range.begin; i < range.end; i++) {
        const uint32_t agent = sim->crowd.present[i];
        Activity *activity = &village->activities[agent];
        if (!activity->is_walking) {
            sim->crowd.preferred[agent] = (Vec2){0, 0};
            continue;
        }
        if (activity->needs_route)
            route_to_point(&sim->routes[agent], &path_context, sim->crowd.position[agent],
                           activity->goal);
        activity->needs_route = false;
        sim->crowd.preferred[agent] = sim_follow_route(sim, &path_context, agent, activity->speed);
    }
}
