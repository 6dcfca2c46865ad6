// Following a path: where to head now, and planning again when the way is lost.
#ifndef THRONG_ENGINE_NAVIGATION_ROUTE_H
#define THRONG_ENGINE_NAVIGATION_ROUTE_H

#include "engine/navigation/search.h"

// A longer path is kept a stretch at a time, so that a route has a fixed size.
enum { ROUTE_NODES = 10, MOST_HINDRANCE = 255 };

// On a large plan, the last so many of a long route's nodes are milestones: nodes farther along the
// path, the farthest last. The next stretch is then sought only as far as a milestone.
enum { MOST_MILESTONES = 3 };

typedef struct {
    Vec2 aim; // the point to head for now
    Vec2 goal;
    uint8_t next, count; // `nodes[next]` is the node ahead; there is none on the last leg
    uint8_t hindrance;   // from 0 to MOST_HINDRANCE: how much a crowd has lately slowed the walker
    // As bits, which keeps a route to 64 bytes.
    bool stays : 1;      // the walker stops at the edge of its exit, as it would at a fixed point
    bool is_partial : 1; // more nodes follow those kept
    bool ends_at_portal : 1; // its last node is to be walked through, and the rest planned from
                             // there
    unsigned milestones : 2;
    uint32_t exit_edge; // NO_EDGE when the goal is a fixed point
    uint32_t nodes[ROUTE_NODES];
} Route;

// What one thread needs to guide a walker.
typedef struct {
    PathSearch *search;
    const ExitField *exits; // NULL if there are none
    float clearance;        // extra room to give a corner, where the passage allows it
    float dt;
} PathContext;

// The goal must have room for a body. With no way there from `from`, it returns false, and the
// route heads straight for the goal until a check finds one.
bool route_to_point(Route *route, const PathContext *path_context, Vec2 from, Vec2 goal);
MUST_USE bool route_to_exit(Route *route, const PathContext *path_context, Vec2 from);

// Moves the aim on past the nodes that the walker has reached.
void route_advance(Route *route, const PathContext *path_context, Vec2 position, float speed);

// Plans again if the aim is out of sight. Costs a line-of-sight test, so call it now and then.
void route_check(Route *route, const PathContext *path_context, Vec2 position, Vec2 velocity);

// Tells the route what share of its own speed the walker makes. One who is slowed keeps its lane
// round a corner, so that a crowd uses the whole width of a bend. Call it now and then.
void route_note_pace(Route *route, const PathContext *path_context, Vec2 position, float pace);

// For a walker who has been moved into another sheet. The route is planned again at its next use.
void route_pass_portal(Route *route, const Portal *portal);

static inline bool route_is_on_last_leg(const Route *route)
{
    return route->next == route->count;
}

float route_time_on_slopes(const Route *route, const PathContext *path_context, Vec2 position);

// What is left of a route to an exit, in metres of level walking.
static inline float route_length_to_exit(const Route *route, const PathContext *path_context,
                                         Vec2 position)
{
    if (path_context->search->map->slopes != NULL)
        return route_time_on_slopes(route, path_context, position);
    if (route_is_on_last_leg(route))
        return vec_distance(position, route->goal);
    const uint32_t node = route->nodes[route->next];
    return vec_distance(position, path_context->search->map->nodes[node].at) +
           path_context->exits->length[node];
}

// The velocity that follows the route at `speed`, slowing so as to stop on the aim. The edge of an
// exit is walked through.
static inline Vec2 route_steer(Route *route, const PathContext *path_context, Vec2 position,
                               float speed)
{
    if (!route_is_on_last_leg(route))
        route_advance(route, path_context, position, speed);
    const Vec2 offset = vec_sub(route->aim, position);
    const bool stops = route->exit_edge == NO_EDGE || route->stays || !route_is_on_last_leg(route);
    return vec_scale(offset, speed / max_float(vec_length(offset),
                                               (stops ? speed * path_context->dt : 0) + 1e-9F));
}

#endif
