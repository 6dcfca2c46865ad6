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
    traveller_emit(sim, agent, EVENT_REACH_PLACE);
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
        queue_join(sim, (uint32_t)queue->newcomers[i]);
    queue->newcomer_count = 0;
}

static void free_counter(const Sim *sim, ServiceCounter *counter)
{
    counter->served = NO_AGENT;
    if (counter->called != NO_AGENT)
        journeys_of(sim)->travellers[counter->called].keep_off = 0;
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
                                    .free_tick = sim->tick + place_wait_ticks(sim, place)};
        queue->begun_count++;
        walk->action[agent] = ACTION_SERVED;
        walk->journeys->travellers[agent].aside_until = 0;
        walk->journeys->travellers[agent].until_tick = counter->free_tick;
        traveller_emit(sim, agent, EVENT_SERVE);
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
        if (counter->served != NO_AGENT && sim->tick >= counter->free_tick)
            free_counter(sim, counter);
    }
    bool moves_up = false;
    while (line_length(queue) > 0 && call_next(sim, queue))
        moves_up = true;
    for (uint32_t i = 0; moves_up && i < min_u32(line_length(queue), queue->layout.slot_count); i++)
        standing_go_to(sim, queue->joined[queue->called_count + i], queue->layout.slots[i]);
    while (begin_serving(sim, queue, place_of(sim, target)))
        ;
}
