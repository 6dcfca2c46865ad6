// Serves a place's queue: one line for all its counters, first come first served.
#include "base/order.h"
#include "models/walk/journeys.h"

#include <stdlib.h>

// m. Someone on their way joins when this near to the end of the line, or to anyone who queues.
static const float NEAR_END = 2;
static const float NEAR_LINE = 1.2F;

// In spacings. Serving can start this near to the counter, just beyond where the next one stands.
static const float AT_COUNTER = 1.25F;

// The next one is called so as to be there on time, at this share of their speed and with this many
// seconds to spare.
static const float WALKING_UP_PACE = 0.6F;
static const float SPARE_SECONDS = 1;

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
    if (stop == 0)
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

static uint32_t line_length(const ServiceQueue *queue)
{
    return queue->joined_count - queue->called_count;
}

static Vec2 end_of_line(const ServiceQueue *queue)
{
    return queue->layout.slots[min_u32(line_length(queue), queue->layout.slot_count - 1)];
}

// Those for whom the line has no room stand where they are until it has.
void queue_join(Sim *sim, uint32_t agent)
{
    WalkState *walk = sim->state;
    ServiceQueue *queue = walk->journeys->uses[walk->target[agent]].queue;
    walk->action[agent] = ACTION_QUEUE;
    if (line_length(queue) < queue->layout.slot_count)
        standing_go_to(sim, agent, end_of_line(queue));
    else
        standing_stop_here(sim, agent);
    queue->joined[queue->joined_count++] = agent;
}

typedef struct {
    const Sim *sim;
    uint32_t agent;
} QueueComer;

static bool is_in_same_queue(const void *context, uint32_t other)
{
    const QueueComer *comer = context;
    const Sim *sim = comer->sim;
    const WalkState *walk = sim->state;
    return walk->action[other] == ACTION_QUEUE &&
           walk->target[other] == walk->target[comer->agent] &&
           is_in_sight(sim, sim->crowd.position[comer->agent], sim->crowd.position[other]);
}

// A crowd that comes all at once joins from its front backward, and does not press on to the
// counters first.
static bool has_met_queue(const Sim *sim, const ServiceQueue *queue, uint32_t agent)
{
    if (line_length(queue) == 0)
        return false;
    const AgentQuery query = {sim->crowd.position[agent], NEAR_LINE, is_in_same_queue,
                              &(QueueComer){sim, agent}};
    NearbyAgents nearby = {0};
    spatial_hash_find(&journeys_of(sim)->stopped_hash, &query, &nearby);
    return nearby.count > 0;
}

void queue_note_approach(const Sim *sim, ServiceQueue *queue, uint32_t agent)
{
    const Vec2 position = sim->crowd.position[agent];
    const float to_end = vec_distance(position, end_of_line(queue));
    if ((to_end < NEAR_END && is_in_sight(sim, position, end_of_line(queue))) ||
        has_met_queue(sim, queue, agent))
        queue->newcomers[queue->newcomer_count++] = (uint64_t)float_bits(to_end) << 32 | agent;
}

// Of those who come in one step, whoever is nearest to the end of the line is first.
static void admit_newcomers(Sim *sim, ServiceQueue *queue)
{
    qsort(queue->newcomers, queue->newcomer_count, sizeof *queue->newcomers, order_u64);
    for (uint32_t i = 0; i < queue->newcomer_count; i++)
        journeys_reach_place(sim, (uint32_t)queue->newcomers[i]);
    queue->newcomer_count = 0;
}

static void finish_serving(Sim *sim, ServiceCounter *counter)
{
    const uint32_t agent = counter->served;
    counter->served = NO_AGENT;
    if (counter->called != NO_AGENT)
        journeys_of(sim)->travellers[counter->called].keep_off = 0;
    journeys_leave_place(sim, agent);
}

// Returns whether the one whose turn it is has begun to be served.
static bool begin_serving(Sim *sim, ServiceQueue *queue, const Place *place)
{
    WalkState *walk = sim->state;
    for (uint32_t i = 0; i < queue->layout.counter_count; i++) {
        ServiceCounter *counter = &queue->counters[i];
        const uint32_t agent = counter->called;
        if (agent == NO_AGENT || counter->called_turn != queue->begun_count ||
            counter->served != NO_AGENT ||
            vec_distance(sim->crowd.position[agent], queue->layout.counters[i]) >
                AT_COUNTER * queue->layout.spacing)
            continue;
        *counter = (ServiceCounter){agent, NO_AGENT,
                                    .free_tick = sim->tick + journeys_wait_ticks(sim, place)};
        queue->begun_count++;
        walk->action[agent] = ACTION_SERVED;
        walk->journeys->travellers[agent].aside_until = 0;
        journeys_emit(sim, agent, EVENT_SERVE);
        return true;
    }
    return false;
}

// Calls the head of the line to the counter that is free first, or the nearest of those that are
// free, if it is time to set out. Returns whether it did.
static bool call_next(Sim *sim, ServiceQueue *queue)
{
    const QueueLayout *layout = &queue->layout;
    const uint32_t agent = queue->joined[queue->called_count];
    const Vec2 position = sim->crowd.position[agent];
    uint32_t best = 0;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < layout->counter_count; i++) {
        const uint64_t order = (uint64_t)max_u32(queue->counters[i].free_tick, sim->tick) << 32 |
                               float_bits(vec_distance(position, layout->counters[i]));
        if (queue->counters[i].called == NO_AGENT && order < least) {
            least = order;
            best = i;
        }
    }
    ServiceCounter *counter = &queue->counters[best];
    const float busy_for = (float)(max_u32(counter->free_tick, sim->tick) - sim->tick) * sim->dt;
    if (least == UINT64_MAX ||
        (busy_for - SPARE_SECONDS) * WALKING_UP_PACE * (float)sim->speed[agent] >
            vec_distance(position, layout->counters[best]))
        return false;
    counter->called = agent;
    counter->called_turn = queue->called_count++;
    standing_go_to(sim, agent, layout->counters[best]);
    journeys_of(sim)->travellers[agent].keep_off =
        counter->served != NO_AGENT ? layout->spacing : 0;
    return true;
}

void queue_step(Sim *sim, uint32_t target)
{
    ServiceQueue *queue = journeys_of(sim)->uses[target].queue;
    admit_newcomers(sim, queue);
    for (uint32_t i = 0; i < queue->layout.counter_count; i++) {
        ServiceCounter *counter = &queue->counters[i];
        if (counter->served == NO_AGENT)
            continue;
        stall_note_progress(sim, sim->state);
        if (sim->tick >= counter->free_tick)
            finish_serving(sim, counter);
    }
    bool moves_up = false;
    while (line_length(queue) > 0 && call_next(sim, queue))
        moves_up = true;
    for (uint32_t i = 0; moves_up && i < min_u32(line_length(queue), queue->layout.slot_count); i++)
        standing_go_to(sim, queue->joined[queue->called_count + i], queue->layout.slots[i]);
    while (begin_serving(sim, queue, place_of(sim, target)))
        ;
}
