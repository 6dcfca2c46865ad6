// Sets up a queue for the people who will use it: where they come from, and where they go next.
#include "models/walk/journeys.h"

#include <stdlib.h>

// Of the way that people take from the counters, so much is kept clear.
enum { WAY_OUT_POINTS = 80, MOST_AVOIDED = 1000 };
static const float WAY_OUT_STEP = 0.4F; // m

// The first stop of an agent's route that is this target; the number of stops if there is none.
static uint32_t stop_at(const Stops *stops, uint32_t target)
{
    uint32_t stop = 0;
    while (stop < stops->count && stops->targets[stop] != target)
        stop++;
    return stop;
}

static Vec2 coming_from(const Sim *sim, uint32_t agent, uint32_t target)
{
    const WalkMap *map = sim->scenario->model_map;
    const Stops *stops = stops_of(sim->scenario, agent);
    const uint32_t stop = stop_at(stops, target);
    if (stop == 0 || stop >= stops->count)
        return sim->crowd.position[agent];
    const Target *before = &map->targets[stops->targets[stop - 1]];
    const Vec2 middle = vec_mix(before->area.low, before->area.high, 0.5F);
    return target_contains(before, middle) ? middle : before->area.edges[0].from;
}

// The visitor who comes from nearest to the middle of where they all come from.
static uint32_t typical_visitor(const Sim *sim, uint32_t target)
{
    Point sum = {0, 0};
    uint32_t count = 0;
    uint32_t *visitors = NEW(uint32_t, sim->crowd.count);
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++) {
        const Stops *stops = stops_of(sim->scenario, agent);
        if (stop_at(stops, target) == stops->count)
            continue;
        const Vec2 from = coming_from(sim, agent, target);
        sum = (Point){sum.x + from.x, sum.y + from.y};
        visitors[count++] = agent;
    }
    const Vec2 mean = {(float)(sum.x / count), (float)(sum.y / count)};
    uint32_t typical = visitors[0];
    for (uint32_t i = 1; i < count; i++) {
        if (vec_distance_sq(coming_from(sim, visitors[i], target), mean) <
            vec_distance_sq(coming_from(sim, typical, target), mean))
            typical = visitors[i];
    }
    free(visitors);
    return typical;
}

static PointList trace_way_out(const Sim *sim, uint32_t agent, uint32_t target, Vec2 from)
{
    const WalkMap *map = sim->scenario->model_map;
    const Stops *stops = stops_of(sim->scenario, agent);
    const uint32_t after = stop_at(stops, target) + 1;
    const uint32_t next = after < stops->count ? stops->targets[after] : NO_TARGET;
    PointList points = {0};
    Route route = {0};
    if ((next == NO_TARGET && map->exit_count == 0 &&
         !is_given(sim->scenario->people.goal, agent)) ||
        walk_plan_from(sim, 0, agent, next, from, &route) == INFINITY)
        return points;
    PathContext path_context = sim_path_context(sim, 0);
    walk_select_target(map, next, &path_context);
    path_context.dt = 1;
    while (points.count < WAY_OUT_POINTS && vec_distance(from, route.goal) > WAY_OUT_STEP) {
        from = vec_add(from, route_steer(&route, &path_context, from, WAY_OUT_STEP));
        LIST_PUSH(points, from);
    }
    return points;
}

// A line had better not stand in an exit either.
static void add_exits(const WalkMap *map, Vec2 near, PointList *points)
{
    const float within = 60; // m
    const float step = 0.5F;
    for (uint32_t i = 0; i < map->all_exits.area.count; i++) {
        const Edge edge = map->all_exits.area.edges[i];
        const uint32_t pieces = (uint32_t)(vec_distance(edge.from, edge.to) / step) + 1;
        for (uint32_t k = 0; k < pieces && points->count < MOST_AVOIDED; k++) {
            const Vec2 at = vec_mix(edge.from, edge.to, (float)k / (float)pieces);
            if (vec_distance(at, near) < within)
                LIST_PUSH(*points, at);
        }
    }
}

// Nor where latecomers enter, if most of them do so in one small area, since it would shut them
// out.
static void add_entrance(const Sim *sim, Vec2 origin, PointList *points)
{
    const float within = 3; // m
    const size_t earlier = points->count;
    int64_t near_less_far = 0;
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++) {
        if (!is_latecomer(&sim->scenario->people, agent))
            continue;
        const bool is_near = vec_distance(sim->crowd.position[agent], origin) < within;
        near_less_far += is_near ? 1 : -1;
        if (is_near && points->count < earlier + MOST_AVOIDED / 4)
            LIST_PUSH(*points, sim->crowd.position[agent]);
    }
    points->count = near_less_far > 0 ? points->count : earlier;
}

static PointList other_queues(const Sim *sim, uint32_t target)
{
    PointList points = {0};
    for (uint32_t earlier = 0; earlier < target; earlier++) {
        const ServiceQueue *queue = journeys_of(sim)->uses[earlier].queue;
        for (uint32_t i = 0; queue != NULL && i < queue->layout.slot_count; i++)
            LIST_PUSH(points, queue->layout.slots[i]);
        for (uint32_t i = 0; queue != NULL && i < queue->layout.counter_count; i++)
            LIST_PUSH(points, queue->layout.counters[i]);
    }
    return points;
}

ServiceQueue *queue_create(Sim *sim, uint32_t target)
{
    const WalkMap *map = sim->scenario->model_map;
    const uint32_t visits = journeys_of(sim)->uses[target].expected;
    const uint32_t servers = place_of(sim, target)->servers;
    const PathContext path_context = sim_path_context(sim, 0);
    const uint32_t visitor = typical_visitor(sim, target);
    const Vec2 origin = coming_from(sim, visitor, target);
    ServiceQueue *queue = POOL_NEW(&sim->pool, ServiceQueue, 1);
    QueueLayout *layout = &queue->layout;
    *layout =
        queue_place_counters(&map->targets[target], servers, origin, &path_context, &sim->pool);
    const PointList taken = other_queues(sim, target);
    PointList way_out = trace_way_out(sim, visitor, target, layout->middle);
    add_exits(map, layout->middle, &way_out);
    add_entrance(sim, origin, &way_out);
    queue_lay_line(layout, min_u32(visits, MAX_QUEUE_SLOTS), origin, &taken, &way_out,
                   &path_context, &sim->pool);
    free(taken.items);
    free(way_out.items);
    queue->counters = POOL_NEW(&sim->pool, ServiceCounter, servers);
    for (uint32_t i = 0; i < servers; i++)
        queue->counters[i] = (ServiceCounter){.served = NO_AGENT, .called = NO_AGENT};
    queue->joined = POOL_NEW(&sim->pool, uint32_t, visits);
    queue->newcomers = POOL_NEW(&sim->pool, uint64_t, visits);
    return queue;
}
