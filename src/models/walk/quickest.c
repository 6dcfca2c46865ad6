// Keeps the times to each destination up to date with the crowd.
#include "models/walk/quickest.h"
#include "engine/navigation/doorway.h"

// The mesh may have so many squares, and one more for each person.
enum { LEAST_SQUARES = 40000 };

// Ways that may be worked out in a simulated second: the least, and more for each person on the
// floor up to the limit. Only a crowd larger than the limit raises it, to one way a person. A
// larger mesh is renewed less often, so the cost follows the crowd.
enum { LEAST_WAYS = 8000, WAYS_A_PERSON = 2, WAYS_LIMIT = 10000 };

// Updating the density at this many nodes costs about as much as working out one way.
enum { NODES_A_WAY = 8 };

// m. On larger squares the queue before one door is hardly seen.
static const float COARSEST_FOR_DOORS = 1;

// s. People are counted where they will be after this time, so that a jam is seen as it forms.
static const float FORESIGHT = 3;

void quickest_prepare(Scenario *scenario, WalkMap *map)
{
    map->mesh = floor_mesh_build(&scenario->world.roadmap, &scenario->world.floor, map->targets,
                                 map->target_count, LEAST_SQUARES + scenario->people.count,
                                 &scenario->pool);
    if (map->mesh.tree.detail > COARSEST_FOR_DOORS)
        text_print(
            &scenario->notes,
            "the plan has so many corners that, away from the exits, the crowd is measured on "
            "squares of %g m or more; people may not go round small jams there\n",
            map->mesh.tree.detail);
}

void quickest_start(Sim *sim, WalkState *walk)
{
    const WalkMap *map = sim->scenario->model_map;
    Pool *pool = &sim->pool;
    QuickestRouting *routing = walk->quickest = POOL_NEW(pool, QuickestRouting, 1);
    *routing = (QuickestRouting){.congestion = congestion_create(&map->mesh, pool),
                                 .destinations = POOL_NEW(pool, Destination, map->target_count + 1),
                                 .open_exits = POOL_NEW(pool, uint32_t, map->exit_count),
                                 .no_slowness = POOL_NEW(pool, float, map->mesh.node_count),
                                 .nodes = POOL_NEW(pool, uint32_t, sim->crowd.count),
                                 .first_exits = POOL_NEW(pool, uint32_t, sim->crowd.count),
                                 .detours = POOL_NEW(pool, Detour, sim->crowd.count)};
    for (uint32_t node = 0; node < map->mesh.node_count; node++) {
        routing->no_slowness[node] = 1;
        routing->congestion.on_empty_floor[node] =
            1 / places_speed_factor(&sim->scenario->places, map->mesh.nodes[node].at);
    }
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++) {
        routing->first_exits[agent] = NO_TARGET;
        routing->detours[agent] =
            (Detour){.target = NO_TARGET, .review_tick = agent % sim->ticks_per_second};
    }
}

static void locate_range(void *context, Range range)
{
    const Sim *sim = context;
    const WalkState *walk = sim->state;
    const WalkMap *map = sim->scenario->model_map;
    for (uint32_t first = range.begin; first < range.end; first += LOCATED_AT_ONCE) {
        const uint32_t count = min_u32(range.end - first, LOCATED_AT_ONCE);
        Vec2 points[LOCATED_AT_ONCE];
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t agent = sim->crowd.present[first + i];
            const Vec2 now = sim->crowd.position[agent];
            const Vec2 soon = vec_step(now, sim->crowd.velocity[agent], FORESIGHT);
            points[i] = roadmap_is_clear(map->mesh.map, now, soon) ? soon : now;
        }
        floor_mesh_locate_all(&map->mesh, points, count, walk->quickest->nodes + first);
    }
}

static void note_open_exits(const WalkMap *map, const WalkState *walk)
{
    QuickestRouting *routing = walk->quickest;
    uint32_t count = 0;
    bool has_changed = false;
    for (uint32_t exit = 0; exit < map->exit_count; exit++) {
        if (!walk->is_open[exit])
            continue;
        has_changed |= routing->open_exits[count] != exit;
        routing->open_exits[count++] = exit;
    }
    if (has_changed || count != routing->open_count)
        routing->destinations[map->target_count].knows_shortest = false;
    routing->open_count = count;
}

static void find_wanted(Sim *sim, const WalkMap *map, const WalkState *walk, bool is_congested)
{
    Destination *destinations = walk->quickest->destinations;
    for (uint32_t i = 0; i <= map->target_count; i++)
        destinations[i].is_wanted = false;
    // An exit that opens is worth weighing even on an empty floor.
    const bool needs_times = is_congested || map->has_times;
    for (uint32_t i = 0; needs_times && i < sim->crowd.present_count; i++) {
        Destination *destination = quickest_destination(map, walk, sim->crowd.present[i]);
        if (destination == NULL || destination->is_wanted)
            continue;
        destination->is_wanted = true;
        if (destination->field.ways == NULL) {
            const bool is_any = destination == &destinations[map->target_count];
            destination->field =
                travel_field_create(&map->mesh, is_any ? map->exit_count : 1, &sim->pool);
            destination->shortest = shortest_field_create(&map->mesh, &sim->pool);
        }
    }
}

static void march_range(void *context, Range range)
{
    const Sim *sim = context;
    const WalkMap *map = sim->scenario->model_map;
    const QuickestRouting *routing = ((const WalkState *)sim->state)->quickest;
    for (uint32_t index = range.begin; index < range.end; index++) {
        Destination *destination = &routing->destinations[index];
        if (!destination->is_wanted)
            continue;
        const bool is_any = index == map->target_count;
        MarchInput input = {is_any ? routing->open_exits : &index, is_any ? routing->open_count : 1,
                            routing->no_slowness, NULL};
        if (!destination->knows_shortest) {
            travel_field_march(&destination->field, &map->mesh, input);
            shortest_field_take(&destination->shortest, &map->mesh, &destination->field);
            destination->knows_shortest = true;
        }
        input.slowness = routing->congestion.slowness;
        input.people = routing->congestion.people;
        destination->work = travel_field_march(&destination->field, &map->mesh, input);
        shortest_field_time(&destination->shortest, &map->mesh, input.slowness);
    }
}

void quickest_renew(Sim *sim, WalkState *walk)
{
    QuickestRouting *routing = walk->quickest;
    const WalkMap *map = sim->scenario->model_map;
    const uint32_t present = sim->crowd.present_count;
    const float seconds = (float)(sim->tick - routing->renewed_tick) * sim->dt;
    parallel_pass(present, 1024, sim->options.threads, locate_range, sim);
    const bool is_congested =
        congestion_update(&routing->congestion, routing->nodes, present, sim->tick == 0);
    note_open_exits(map, walk);
    find_wanted(sim, map, walk, is_congested);
    parallel_pass(map->target_count + 1, 1, sim->options.threads, march_range, sim);
    for (uint32_t i = 0; routing->destinations[map->target_count].is_wanted && i < present; i++)
        detour_choose_exit(sim, walk, sim->crowd.present[i], seconds);
    uint64_t ways = map->mesh.node_count / NODES_A_WAY;
    for (uint32_t i = 0; i <= map->target_count; i++)
        ways += routing->destinations[i].is_wanted ? routing->destinations[i].work : 0;
    const uint32_t allowed =
        min_u32(LEAST_WAYS + WAYS_A_PERSON * present, max_u32(WAYS_LIMIT, present));
    const uint64_t ticks = ways * sim->ticks_per_second / allowed;
    routing->renewed_tick = sim->tick;
    routing->next_tick = sim->tick + max_u32((uint32_t)ticks, sim->ticks_per_second);
}

bool quickest_is_alone_at_exit(const Sim *sim, const WalkState *walk, uint32_t agent)
{
    const WalkMap *map = sim->scenario->model_map;
    const uint32_t target = walk->target[agent];
    const Vec2 position = sim->crowd.position[agent];
    if (walk->quickest == NULL || target >= map->exit_count || !walk->is_open[target] ||
        target_least_distance(&map->targets[target], position) > DEEPEST_STRIP)
        return false;
    const Congestion *congestion = &walk->quickest->congestion;
    const uint32_t node = floor_mesh_locate(&map->mesh, position);
    return node == NO_NODE || congestion->slowness[node] == congestion->on_empty_floor[node];
}
