#include "engine/navigation/route.h"

#include "engine/navigation/slope_search.h"

// Shares of its own speed: a walker keeps to its lane under the first, and not at all over the
// second.
static const float HINDERED_PACE = 0.5F;
static const float FREE_PACE = 0.85F;

// Fitted to bends and doors together: wider lanes help a bend, but cross each other at a door.
static const float WIDEST_LANE = 1.6F; // times the way to the middle of the passage
static const float LANE_KEEPING = 0.55F;

// m. A bend on open ground is reached within the first, and may be cut within the second.
static const float AT_OPEN_BEND = 0.5F, NEAR_OPEN_BEND = 10;

static const RoadmapNode *node_of(const Route *route, const PathContext *path_context,
                                  uint8_t index)
{
    return &path_context->search->map->nodes[route->nodes[index]];
}

// How far out from a node the walker's lane passes. With a LANE_KEEPING of 1 it would go on
// alongside the wall that leads there, and with 0 circle the corner.
static float lane_at(const Route *route, const PathContext *path_context, uint8_t index,
                     Vec2 position)
{
    const float same_corner = 1; // m
    const RoadmapNode *node = node_of(route, path_context, index);
    float room = node->room;
    for (uint8_t other = 0; other < route->count; other++) {
        if (vec_distance_sq(node_of(route, path_context, other)->at, node->at) <
            same_corner * same_corner)
            room = min_float(room, node_of(route, path_context, other)->room);
    }
    const Vec2 offset = vec_sub(position, node->at);
    const float slant = LANE_KEEPING * node->spread / sqrtf(1 - node->spread * node->spread);
    const float lane =
        vec_dot(offset, node->outward) + fabsf(vec_cross(offset, node->outward)) * slant;
    return min_float(lane, WIDEST_LANE * room);
}

// Aims farther out than the clearance, if the walker is hindered and its lane lies there and in
// sight.
static bool try_lane(Route *route, const PathContext *path_context, Vec2 position, uint8_t index)
{
    // With less to spare there is no room for a second lane.
    const float worth_keeping = 1.5F * path_context->search->map->radius;
    const RoadmapNode *node = node_of(route, path_context, index);
    const float clearance = min_float(path_context->clearance, node->room);
    float wider = route->hindrance > 0
                      ? (lane_at(route, path_context, index, position) - clearance) *
                            (float)route->hindrance / MOST_HINDRANCE
                      : 0;
    for (int tries = 0; tries < 3 && wider > worth_keeping; tries++) {
        const Vec2 aim = vec_step(node->at, node->outward, clearance + wider);
        if (roadmap_is_clear(path_context->search->map, position, aim)) {
            route->aim = aim;
            route->next = index;
            return true;
        }
        wider /= 2;
    }
    return false;
}

static bool is_portal(const Route *route, uint8_t index)
{
    return route->ends_at_portal && index + 1 == route->count;
}

// Straight ahead, so that a crowd uses the whole width of a flight, or else by way of the node.
static bool try_portal(Route *route, const PathContext *path_context, Vec2 position, uint8_t index)
{
    const Roadmap *map = path_context->search->map;
    const Portal *portal = roadmap_portal_at(map, route->nodes[index]);
    const Vec2 node = node_of(route, path_context, index)->at;
    const Vec2 aims[] = {
        portal_aim(portal, position, map->radius + path_context->clearance / 2, map->radius),
        portal_aim(portal, node, map->radius, map->radius),
        vec_step(node, portal->through, map->radius / 4), node};
    for (size_t i = 0; i < COUNT_OF(aims); i++) {
        if (roadmap_is_clear(map, position, aims[i])) {
            route->aim = aims[i];
            route->next = index;
            return true;
        }
    }
    return false;
}

// Heads for one of the route's points if it is in sight, giving a corner its clearance if possible.
static bool try_aim(Route *route, const PathContext *path_context, Vec2 position, uint8_t index)
{
    const Roadmap *map = path_context->search->map;
    Vec2 aim = route->goal;
    bool in_sight = false;
    if (index < route->count) {
        if (is_portal(route, index))
            return try_portal(route, path_context, position, index);
        if (try_lane(route, path_context, position, index))
            return true;
        const RoadmapNode *node = node_of(route, path_context, index);
        aim = vec_step(node->at, node->outward, min_float(path_context->clearance, node->room));
        in_sight = roadmap_is_clear(map, position, aim);
        if (!in_sight)
            aim = node->at;
    }
    if (!in_sight && !roadmap_is_clear(map, position, aim))
        return false;
    route->aim = aim;
    route->next = index;
    return true;
}

// How many of the path's nodes lie in the sheet where it starts.
static size_t nodes_before_portal(const PathSearch *search)
{
    const uint32_t *nodes = search->nodes.items;
    for (size_t i = 1; search->map->sheets != NULL && i < search->nodes.count; i++) {
        if (roadmap_portal_at(search->map, nodes[i - 1]) != NULL &&
            roadmap_twin_of(search->map, nodes[i - 1]) == nodes[i])
            return i;
    }
    return search->nodes.count;
}

enum { NODES_BESIDE_MILESTONES = ROUTE_NODES - MOST_MILESTONES };

// Each new one halves the way to the one before it.
static void add_milestones(Route *route, const PathSearch *search)
{
    for (size_t index = search->nodes.count / 2;
         index > ROUTE_NODES && route->milestones < MOST_MILESTONES; index /= 2)
        route->nodes[ROUTE_NODES - ++route->milestones] = search->nodes.items[index];
}

static void adopt_path(Route *route, const PathContext *path_context, Vec2 from)
{
    const PathSearch *search = path_context->search;
    route->next = 0;
    const size_t ahead = nodes_before_portal(search);
    if (search->map->searches_nearby && route->exit_edge == NO_EDGE)
        add_milestones(route, search);
    const size_t room = route->milestones > 0 ? NODES_BESIDE_MILESTONES : ROUTE_NODES;
    route->count = (uint8_t)min_size(ahead, room);
    route->is_partial = ahead > room;
    route->ends_at_portal = ahead < search->nodes.count && !route->is_partial;
    for (uint8_t i = 0; i < route->count; i++)
        route->nodes[i] = search->nodes.items[i];
    route->aim = route->count > 0 ? node_of(route, path_context, 0)->at : route->goal;
    if (route->count > 0)
        try_aim(route, path_context, from, 0);
}

bool route_to_point(Route *route, const PathContext *path_context, Vec2 from, Vec2 goal)
{
    *route = (Route){.aim = goal, .goal = goal, .exit_edge = NO_EDGE};
    if (!roadmap_make_room(path_context->search->map, &from) ||
        !way_to_point(path_context->search, from, goal))
        return false;
    adopt_path(route, path_context, from);
    return true;
}

bool route_to_exit(Route *route, const PathContext *path_context, Vec2 from)
{
    PathSearch *search = path_context->search;
    if (!roadmap_make_room(search->map, &from) || !way_to_exit(search, path_context->exits, from))
        return false;
    const size_t count = search->nodes.count;
    const Vec2 last = count > 0 ? search->map->nodes[search->nodes.items[count - 1]].at : from;
    route->exit_edge = search->exit_edge;
    route->milestones = 0;
    route->goal = edge_nearest(path_context->exits->area->edges[route->exit_edge], last);
    adopt_path(route, path_context, from);
    return true;
}

// Drops the milestones that are so near that the stretch would reach them.
static bool route_to_milestone(Route *route, const PathContext *path_context, Vec2 from)
{
    PathSearch *search = path_context->search;
    if (route->milestones == 0 || !roadmap_make_room(search->map, &from))
        return false;
    for (; route->milestones > 0; route->milestones--) {
        const Vec2 milestone = node_of(route, path_context, ROUTE_NODES - route->milestones)->at;
        if (way_to_point(search, from, milestone) && search->nodes.count > ROUTE_NODES) {
            adopt_path(route, path_context, from);
            return true;
        }
    }
    return false;
}

// A walker wedged where no path starts keeps the old route until the next check.
static void plan_again(Route *route, const PathContext *path_context, Vec2 position)
{
    Route fresh = *route;
    if (route->exit_edge != NO_EDGE
            ? route_to_exit(&fresh, path_context, position)
            : route_to_milestone(&fresh, path_context, position) ||
                  route_to_point(&fresh, path_context, position, route->goal)) {
        fresh.hindrance = route->hindrance;
        *route = fresh;
    }
}

// Whether the walker is level with the node ahead, or will be within a stride.
static inline bool has_reached_node(const Route *route, const PathContext *path_context,
                                    Vec2 position, float stride)
{
    if (vec_distance_sq(position, route->aim) <= stride * stride)
        return true;
    const RoadmapNode *node = node_of(route, path_context, route->next);
    const uint8_t after = route->next + 1;
    const Vec2 onward =
        after < route->count ? node_of(route, path_context, after)->at : route->goal;
    const float side = vec_cross(node->outward, vec_sub(onward, node->at));
    const float level = vec_cross(node->outward, vec_sub(position, node->at));
    return (side > 0 ? level : -level) >= -stride;
}

// A bend on open ground has no corner to draw level with.
static bool is_in_the_open(const Route *route, const PathContext *path_context)
{
    return route->nodes[route->next] >= path_context->search->map->node_count;
}

// The next point is hidden. It should be in sight from the node itself, so head for that.
static void close_in_on_node(Route *route, const PathContext *path_context, Vec2 position,
                             float stride)
{
    const Vec2 node = node_of(route, path_context, route->next)->at;
    if (vec_distance(position, node) < path_context->search->map->slack)
        plan_again(route, path_context, position);
    else if (vec_distance(position, route->aim) <= stride)
        route->aim = node;
}

__attribute__((noinline)) static void pass_nodes(Route *route, const PathContext *path_context,
                                                 Vec2 position, float stride)
{
    while (!route_is_on_last_leg(route)) {
        if (route->is_partial && route->next + 1 == route->count) {
            plan_again(route, path_context, position);
            return;
        }
        if (is_portal(route, route->next)) {
            if (vec_distance(position, route->aim) <= stride)
                try_portal(route, path_context, position, route->next);
            return;
        }
        if (!has_reached_node(route, path_context, position, stride) ||
            (is_in_the_open(route, path_context) &&
             vec_distance(position, route->aim) > stride + AT_OPEN_BEND))
            return;
        if (!try_aim(route, path_context, position, route->next + 1)) {
            close_in_on_node(route, path_context, position, stride);
            return;
        }
    }
}

void route_advance(Route *route, const PathContext *path_context, Vec2 position, float speed)
{
    const float stride = speed * path_context->dt;
    // On most steps, the walker is still on its way to an ordinary node.
    if (!route_is_on_last_leg(route) && (route->is_partial || route->ends_at_portal ||
                                         has_reached_node(route, path_context, position, stride)))
        pass_nodes(route, path_context, position, stride);
}

void route_pass_portal(Route *route, const Portal *portal)
{
    route->aim = vec_add(route->aim, portal->shift);
    route->next = 0;
    route->count = 1;
    route->is_partial = true;
    route->ends_at_portal = false;
}

// A walker who is getting on will slide past a corner that only brushes the line. Sending them back
// round it could repeat for ever, since the same wall would push them off the line again.
static bool is_on_course(const Roadmap *map, Vec2 position, Vec2 velocity, Vec2 aim)
{
    const float getting_on = 0.05F; // m/s
    SweptDisc sweep = sweep_between(position, aim, map->radius - map->slack);
    if (vec_dot(velocity, sweep.direction) > getting_on)
        sweep.radius = map->radius / 4;
    return edge_grid_obstacle(&map->walls, &sweep) == NO_EDGE;
}

void route_note_pace(Route *route, const PathContext *path_context, Vec2 position, float pace)
{
    const float now = clamp_float((FREE_PACE - pace) / (FREE_PACE - HINDERED_PACE), 0, 1);
    const bool was_hindered = route->hindrance > 0;
    route->hindrance = (uint8_t)(((float)route->hindrance * 2 + now * MOST_HINDRANCE) / 3);
    if (is_portal(route, route->next)) {
        try_portal(route, path_context, position, route->next);
        return;
    }
    if (route_is_on_last_leg(route) || (!was_hindered && route->hindrance == 0) ||
        try_lane(route, path_context, position, route->next))
        return;
    const RoadmapNode *node = node_of(route, path_context, route->next);
    if (vec_distance(route->aim, node->at) >
        path_context->clearance + path_context->search->map->slack)
        try_aim(route, path_context, position, route->next);
}

// Otherwise a crowd would squeeze through one point of an open hillside.
static void cut_open_bend(Route *route, const PathContext *path_context, Vec2 position)
{
    const uint8_t after = route->next + 1;
    if (route_is_on_last_leg(route) || !is_in_the_open(route, path_context) ||
        (route->is_partial && after == route->count) ||
        vec_distance(position, route->aim) > NEAR_OPEN_BEND)
        return;
    const SlopedGround *ground = path_context->search->map->ground;
    const Vec2 onward =
        after < route->count ? node_of(route, path_context, after)->at : route->goal;
    const float loss = ground_walking_time(ground, position, onward, NULL) -
                       ground_walking_time(ground, position, route->aim, NULL) -
                       ground_walking_time(ground, route->aim, onward, NULL);
    const float when_free = 0.1F; // m of level walking
    const float when_hindered = 2;
    if (loss < when_free + when_hindered * (float)route->hindrance / MOST_HINDRANCE)
        try_aim(route, path_context, position, after);
}

float route_time_on_slopes(const Route *route, const PathContext *path_context, Vec2 position)
{
    const SlopedGround *ground = path_context->search->map->ground;
    float time = 0;
    for (uint8_t index = route->next; index < route->count; index++) {
        time +=
            ground_walking_time(ground, position, node_of(route, path_context, index)->at, NULL);
        position = node_of(route, path_context, index)->at;
    }
    return time + (route->is_partial
                       ? path_context->exits->on_slopes->time[route->nodes[route->count - 1]]
                       : ground_walking_time(ground, position, route->goal, NULL));
}

void route_check(Route *route, const PathContext *path_context, Vec2 position, Vec2 velocity)
{
    const Roadmap *map = path_context->search->map;
    if (route->exit_edge != NO_EDGE && route_is_on_last_leg(route)) {
        const Vec2 nearest =
            edge_nearest(path_context->exits->area->edges[route->exit_edge], position);
        if (roadmap_is_clear(map, position, nearest)) {
            route->aim = route->goal = nearest;
            return;
        }
    }
    if (map->slopes != NULL)
        cut_open_bend(route, path_context, position);
    // Nothing can be out of sight on a floor with no corners.
    if (map->node_count == 0 || is_on_course(map, position, velocity, route->aim))
        return;
    if (route_is_on_last_leg(route) || !try_aim(route, path_context, position, route->next))
        plan_again(route, path_context, position);
}
