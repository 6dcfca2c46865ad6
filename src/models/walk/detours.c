// What one walker does with the travel times: leaving the shortest route, and changing exit.
#include "models/walk/quickest.h"

// Times are in metres of free walking, as in a TravelField.

// A detour must save this time and this share of the delay on the shortest way. Someone who is on a
// detour keeps to it for half as much.
static const float LEAST_GAIN = 0.5F, LEAST_AVOIDED_SHARE = 0.2F;

// A walker looks at the field again after this many metres, on a detour and on the route, or at the
// latest after this many seconds.
static const float DETOUR_STRETCH = 0.5F, ROUTE_STRETCH = 1.2F, LONGEST_UNREVIEWED = 1.5F;

// The route takes over this near a target, since it knows where exactly the target begins.
static const float LAST_STRETCH = 1;

// m. A direction must be free of walls for this far.
static const float LOOK_AHEAD = 0.6F;

// People look for a better exit once in so many seconds on average, so that a crowd does not change
// its mind all at once.
static const float CHOICE_INTERVAL = 5;

// What another exit must save: a time, and a share of the time to it. People prefer their first
// choice, so they need more of a reason to leave it than to go back to it. The values are assumed.
typedef struct {
    float time, share;
} LeastSaving;
static const LeastSaving TO_ANOTHER = {12, 0.3F}, BACK_TO_FIRST = {3, 0.05F};

enum { MOST_EXIT_CHANGES = 3 };

// A coarse mesh may lack a passage. That shows as a longer way on an empty floor than the route's.
static bool knows_way(const Sim *sim, uint32_t worker, uint32_t agent, float empty_time)
{
    const WalkState *walk = sim->state;
    PathContext path_context = sim_path_context(sim, worker);
    walk_select_target(sim->scenario->model_map, walk->target[agent], &path_context);
    return empty_time < 1.1F * route_length_to_exit(&sim->routes[agent], &path_context,
                                                    sim->crowd.position[agent]) +
                            2;
}

// The field's direction holds at the nodes, and beside one it may lead into a door's frame.
static Vec2 clear_of_walls(const FloorMesh *mesh, const TravelField *field, uint32_t node,
                           uint32_t target, Vec2 position, Vec2 direction)
{
    const MeshNode *near = &mesh->nodes[node];
    if (near->portal != NULL ||
        near->clearance > vec_distance(position, near->at) + LOOK_AHEAD + mesh->map->radius)
        return direction;
    const float radius = 0.75F * mesh->map->radius;
    const SweptDisc ahead =
        sweep_between(position, vec_step(position, direction, LOOK_AHEAD), radius);
    if (edge_grid_obstacle(&mesh->map->walls, &ahead) == NO_EDGE)
        return direction;
    Vec2 aim = near->at;
    float least = travel_field_way(field, node, target)->time;
    for (uint32_t k = mesh->first_link[node]; k < mesh->first_link[node + 1]; k++) {
        const QuickestWay *way = travel_field_way(field, mesh->links[k].to, target);
        if (way == NULL || way->time >= least)
            continue;
        const SweptDisc leg = sweep_between(position, mesh->nodes[mesh->links[k].to].at, radius);
        if (edge_grid_obstacle(&mesh->map->walls, &leg) == NO_EDGE) {
            least = way->time;
            aim = leg.to;
        }
    }
    return vec_unit_or(vec_sub(aim, position), direction);
}

// The flow through a door was fitted with people who follow their routes, and the field is too
// coarse to improve on those there.
static bool is_route_as_good(const MeshNode *node, const QuickestWay *way,
                             const ShortestWay *shortest, bool is_on_detour)
{
    const QuickestWay *empty = &shortest->when_empty;
    if (empty->target != way->target)
        return false;
    const float worth_it = LEAST_GAIN + LEAST_AVOIDED_SHARE * fabsf(shortest->time - empty->time);
    return shortest->time - way->time < (is_on_detour ? 0.5F : 1) * worth_it ||
           empty->time < LAST_STRETCH ||
           (node->is_at_door && vec_dot(empty->direction, way->direction) > SAME_DIRECTION);
}

static bool find_detour(const Sim *sim, uint32_t worker, uint32_t agent, uint32_t node,
                        Detour *detour)
{
    const WalkState *walk = sim->state;
    const WalkMap *map = sim->scenario->model_map;
    const Destination *destination = quickest_destination(map, walk, agent);
    const uint32_t target = walk->target[agent];
    const Vec2 position = sim->crowd.position[agent];
    const QuickestWay *way = travel_field_way(&destination->field, node, target);
    if (way == NULL)
        return false;
    const ShortestWay *shortest = &destination->shortest.ways[node];
    if (is_route_as_good(&map->mesh.nodes[node], way, shortest, detour->target == target) ||
        (detour->target != target && !knows_way(sim, worker, agent, shortest->when_empty.time)))
        return false;
    const Vec2 direction =
        travel_field_direction(&destination->field, &map->mesh, node, target, position);
    detour->direction =
        clear_of_walls(&map->mesh, &destination->field, node, target, position, direction);
    detour->target = target;
    return true;
}

// `node` is where the agent is in its field, or NO_NODE.
static void review(Sim *sim, uint32_t worker, uint32_t agent, uint32_t node)
{
    const WalkState *walk = sim->state;
    Detour *detour = &walk->quickest->detours[agent];
    const bool has_detour = node != NO_NODE && find_detour(sim, worker, agent, node, detour);
    // The walker may speed up meanwhile.
    const float speed = vec_length(sim->crowd.velocity[agent]) + 0.2F;
    const float seconds =
        min_float((has_detour ? DETOUR_STRETCH : ROUTE_STRETCH) / speed, LONGEST_UNREVIEWED);
    detour->review_tick = sim->tick + 1 + (uint32_t)(seconds / sim->dt);
    if (has_detour)
        return;
    // The route was left behind where the detour began.
    if (detour->target != NO_TARGET && detour->target == walk->target[agent]) {
        Route fresh = sim->routes[agent];
        if (walk_plan(sim, worker, agent, &fresh) < INFINITY)
            sim->routes[agent] = fresh;
    }
    detour->target = NO_TARGET;
}

// Several at once, so that their waits for memory overlap.
static void review_all(Sim *sim, uint32_t worker, const uint32_t *due, uint32_t due_count)
{
    const WalkState *walk = sim->state;
    const WalkMap *map = sim->scenario->model_map;
    uint32_t agents[LOCATED_AT_ONCE];
    Vec2 points[LOCATED_AT_ONCE];
    uint32_t count = 0;
    for (const uint32_t *agent = due; agent < due + due_count; agent++) {
        const Destination *destination = quickest_destination(map, walk, *agent);
        if (destination != NULL && destination->is_wanted) {
            agents[count] = *agent;
            points[count++] = sim->crowd.position[*agent];
        } else if (!map->has_journeys || walk->action[*agent] == ACTION_WALK) {
            review(sim, worker, *agent, NO_NODE);
        }
    }
    if (count == 0)
        return;
    uint32_t nodes[LOCATED_AT_ONCE];
    floor_mesh_locate_all(&map->mesh, points, count, nodes);
    for (uint32_t i = 0; i < count; i++) {
        const Destination *destination = quickest_destination(map, walk, agents[i]);
        const size_t node = nodes[i] != NO_NODE ? nodes[i] : 0;
        __builtin_prefetch(&destination->field.ways[node * destination->field.ways_a_node]);
        __builtin_prefetch(&destination->shortest.ways[node]);
        __builtin_prefetch(&map->mesh.links[map->mesh.first_link[node]]);
    }
    for (uint32_t i = 0; i < count; i++)
        review(sim, worker, agents[i], nodes[i]);
}

void detours_review(Sim *sim, Range range)
{
    const WalkState *walk = sim->state;
    uint32_t due[LOCATED_AT_ONCE] = {0};
    uint32_t count = 0;
    for (uint32_t i = range.begin; i < range.end; i++) {
        const uint32_t agent = due[count] = sim->crowd.present[i];
        const Detour *detour = &walk->quickest->detours[agent];
        // Without branches, since who is due cannot be predicted.
        count += (sim->tick >= detour->review_tick) |
                 ((detour->target != NO_TARGET) & (detour->target != walk->target[agent]));
        if (count == LOCATED_AT_ONCE || i + 1 == range.end) {
            review_all(sim, range.worker, due, count);
            count = 0;
        }
    }
}

// An exit that a node does not list is slower than both that it does, or else far slower than the
// one.
static float least_unlisted_time(const TravelField *field, uint32_t node)
{
    const QuickestWay *ways = &field->ways[(size_t)node * field->ways_a_node];
    return max_float(ways[0].time, ways[field->ways_a_node - 1].time);
}

void detour_choose_exit(Sim *sim, WalkState *walk, uint32_t agent, float seconds)
{
    const WalkMap *map = sim->scenario->model_map;
    const Destination *any = &walk->quickest->destinations[map->target_count];
    Random random = sim_random(sim, agent, DRAW_EXIT_CHOICE);
    if (quickest_destination(map, walk, agent) != any ||
        walk->exit_changes[agent] >= MOST_EXIT_CHANGES || sim_is_reacting(sim, agent) ||
        random_uniform(&random) * (seconds + CHOICE_INTERVAL) >= seconds)
        return;
    const uint32_t node = floor_mesh_locate(&map->mesh, sim->crowd.position[agent]);
    if (node == NO_NODE)
        return;
    const QuickestWay *best = travel_field_best(&any->field, node);
    if (best->target == walk->target[agent] || best->target == NO_TARGET)
        return;
    const QuickestWay *own_way = travel_field_way(&any->field, node, walk->target[agent]);
    const float own = own_way != NULL ? own_way->time : least_unlisted_time(&any->field, node);
    uint32_t *first_exit = &walk->quickest->first_exits[agent];
    if (walk->exit_changes[agent] == 0 || *first_exit == NO_TARGET)
        *first_exit = walk->target[agent];
    const LeastSaving least = best->target == *first_exit ? BACK_TO_FIRST : TO_ANOTHER;
    if (own - best->time < least.time + least.share * best->time)
        return;
    if (walk->quickest->detours[agent].target == walk->target[agent] ||
        knows_way(sim, 0, agent, any->shortest.ways[node].when_empty.time))
        walk_head_for(sim, agent, best->target);
}
