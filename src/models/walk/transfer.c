// Saving and restoring a crowd that walks to its goals. Fields and spots are made when somebody
// first needs them, so restoring makes those that the saved run had.
#include "models/walk/journeys.h"
#include "models/walk/quickest.h"

static void destination_transfer(Sim *sim, Destination *destination, uint32_t targets,
                                 StateStream *stream)
{
    const WalkMap *map = sim->scenario->model_map;
    const size_t nodes = map->mesh.node_count;
    bool is_made = destination->field.ways != NULL;
    STATE_VALUE(stream, is_made);
    if (is_made && destination->field.ways == NULL) {
        destination->field = travel_field_create(&map->mesh, targets, &sim->pool);
        destination->shortest = shortest_field_create(&map->mesh, &sim->pool);
    }
    STATE_ARRAY(stream, destination->field.ways, destination->field.ways_a_node * nodes);
    STATE_ARRAY(stream, destination->shortest.ways, nodes);
    STATE_ARRAY(stream, destination->shortest.order, nodes);
    STATE_VALUE(stream, destination->work);
    STATE_VALUE(stream, destination->is_wanted);
    STATE_VALUE(stream, destination->knows_shortest);
}

static void quickest_transfer(Sim *sim, QuickestRouting *routing, StateStream *stream)
{
    const WalkMap *map = sim->scenario->model_map;
    STATE_ARRAY(stream, routing->congestion.slowness, map->mesh.node_count);
    STATE_ARRAY(stream, routing->congestion.density, map->mesh.node_count);
    for (uint32_t i = 0; i <= map->target_count; i++)
        destination_transfer(sim, &routing->destinations[i],
                             i == map->target_count ? map->exit_count : 1, stream);
    STATE_ARRAY(stream, routing->open_exits, map->exit_count);
    STATE_VALUE(stream, routing->open_count);
    STATE_ARRAY(stream, routing->first_exits, sim->crowd.count);
    STATE_ARRAY(stream, routing->detours, sim->crowd.count);
    STATE_VALUE(stream, routing->renewed_tick);
    STATE_VALUE(stream, routing->next_tick);
}

static void spots_transfer(Spots **spots, Pool *pool, StateStream *stream)
{
    bool is_made = *spots != NULL;
    STATE_VALUE(stream, is_made);
    if (!is_made)
        return;
    const size_t count = state_count(stream, *spots != NULL ? (*spots)->count : 0, sizeof(Spot));
    if (*spots == NULL) {
        *spots = POOL_NEW(pool, Spots, 1);
        **spots = (Spots){POOL_NEW(pool, Spot, count), .count = (uint32_t)count};
    }
    STATE_ARRAY(stream, (*spots)->items, (*spots)->count);
    STATE_VALUE(stream, (*spots)->free_count);
}

static void queue_transfer(ServiceQueue *queue, uint32_t visits, StateStream *stream)
{
    STATE_ARRAY(stream, queue->counters, queue->layout.counter_count);
    STATE_ARRAY(stream, queue->joined, visits);
    STATE_VALUE(stream, queue->joined_count);
    STATE_VALUE(stream, queue->called_count);
    STATE_VALUE(stream, queue->begun_count);
}

static void use_transfer(TargetUse *use, Pool *pool, StateStream *stream)
{
    STATE_VALUE(stream, use->to_come);
    spots_transfer(&use->spots, pool, stream);
    if (use->queue != NULL)
        queue_transfer(use->queue, use->expected, stream);
    spots_transfer(&use->spots_before, pool, stream);
    if (use->spots_before == NULL)
        return;
    if (use->lengths_before == NULL)
        use->lengths_before = POOL_NEW(pool, float, use->spots_before->count);
    STATE_ARRAY(stream, use->lengths_before, use->spots_before->count);
    STATE_VALUE(stream, use->first_free);
    STATE_VALUE(stream, use->farthest_taken);
}

static void journeys_transfer(Sim *sim, Journeys *journeys, StateStream *stream)
{
    const WalkMap *map = sim->scenario->model_map;
    STATE_ARRAY(stream, journeys->travellers, sim->crowd.count);
    STATE_VALUE(stream, journeys->stranded);
    spatial_hash_transfer(&journeys->stopped_hash, sim->crowd.count, stream);
    for (uint32_t target = 0; target < map->target_count; target++)
        use_transfer(&journeys->uses[target], &sim->pool, stream);
}

void walk_transfer(Sim *sim, StateStream *stream)
{
    const WalkMap *map = sim->scenario->model_map;
    const uint32_t agents = sim->crowd.count;
    WalkState *walk = sim->state;
    STATE_ARRAY(stream, walk->action, agents);
    STATE_ARRAY(stream, walk->target, agents);
    STATE_ARRAY(stream, walk->may_choose, agents);
    STATE_ARRAY(stream, walk->is_open, map->target_count);
    STATE_ARRAY(stream, walk->left_by, map->exit_count);
    STATE_ARRAY(stream, walk->first_length, agents);
    STATE_ARRAY(stream, walk->exit_changes, agents);
    STATE_VALUE(stream, walk->arrived);
    STATE_ARRAY(stream, walk->left_at, agents);
    STATE_VALUE(stream, walk->travel_ticks);
    STATE_VALUE(stream, walk->end_time);
    STATE_VALUE(stream, walk->time_95);
    STATE_VALUE(stream, walk->settled_progress);
    STATE_VALUE(stream, walk->waited_steps);
    STATE_ARRAY(stream, walk->mark, agents);
    STATE_ARRAY(stream, walk->least_length, agents);
    STATE_VALUE(stream, walk->moved_tick);
    STATE_VALUE(stream, walk->gained_tick);
    tallies_transfer(sim, walk->tallies, stream);
    if (walk->quickest != NULL)
        quickest_transfer(sim, walk->quickest, stream);
    if (walk->journeys != NULL)
        journeys_transfer(sim, walk->journeys, stream);
}
