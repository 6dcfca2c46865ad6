// The graph that shortest paths follow: nodes set off from each jutting corner by a
// body's radius, linked wherever a taut straight walk joins two.
#ifndef THRONG_ENGINE_NAVIGATION_ROADMAP_H
#define THRONG_ENGINE_NAVIGATION_ROADMAP_H

#include "base/error.h"
#include "base/progress.h"
#include "engine/navigation/sheets.h"
#include "engine/navigation/slope.h"

enum { MAX_ROADMAP_LINKS = 200000000, LINKS_A_BLOCK = 16 };

typedef struct {
    Vec2 at;
    Vec2 outward; // away from the wall's corner
    float spread; // sine of the widest angle at which a path can graze this point
    float room;   // how far outward it is to the middle of the passage
} RoadmapNode;

typedef struct {
    uint32_t to;
    float length;
} RoadmapLink;

// With a copy of its position, which saves looking it up.
typedef struct {
    Vec2 at;
    uint32_t node;
} PlacedNode;

#define NO_PATCH UINT32_MAX

// Nodes that lie within a circle.
typedef struct {
    Vec2 centre;
    float radius;
    uint32_t begin, end; // in `by_patch`
    // A large patch comes right after its second half, and this is its first. Else NO_PATCH.
    uint32_t first_half;
} NodePatch;

typedef struct Landmarks Landmarks;
typedef struct SlopeGraph SlopeGraph;

typedef struct {
    EdgeGrid walls;
    float radius;
    float slack; // what rounding may take off a distance anywhere on this plan
    RoadmapNode *nodes;
    uint32_t node_count;
    uint32_t *first_link; // for each node, and then the end
    RoadmapLink *links;
    float *shortest_link; // of each LINKS_A_BLOCK links in turn, which lets a search skip long ones
    uint32_t *first_in_cell; // likewise, the nodes in each cell of `walls`
    PlacedNode *by_cell;
    uint32_t *part_of; // by node; links and portals join only nodes of one part
    uint32_t largest_part;
    // Whether searches leave distant nodes alone. That is quicker on a large plan, but may choose
    // another of two equally short paths than version 0.2.0 did.
    bool searches_nearby;
    Landmarks *landmarks;
    NodePatch *patches; // the last holds all nodes
    uint32_t patch_count;
    uint32_t *by_patch;   // the nodes
    const Sheets *sheets; // NULL for a flat plan
    // The last nodes lie on portals, in pairs: the same point in two sheets.
    uint32_t first_portal_node;
    uint32_t *portal_of; // by node, from that one on
    // Both are NULL without a terrain.
    const SlopedGround *ground;
    const SlopeGraph *slopes;
} Roadmap;

MUST_USE bool roadmap_build(Roadmap *map, const Outline *floor, const Sheets *sheets, float radius,
                            uint32_t threads, Progress progress, Pool *pool, Error *error);

// Whether a body can walk straight from one point to the other.
bool roadmap_is_clear(const Roadmap *map, Vec2 from, Vec2 to);

// Whether a body fits at the point: on the floor, a radius from every wall, and on no flight.
bool roadmap_fits(const Roadmap *map, Vec2 point);

// Whether a point is on the floor. One that lies on a wall is moved a few millimetres inside.
bool roadmap_step_inside(const Roadmap *map, Vec2 *point);

// Where a point is that is not on the floor, in words that start with "is".
const char *roadmap_where_off_floor(const Roadmap *map, Vec2 point);

// Moves a point that is on the floor but too near a wall to where a body fits; false if it cannot.
MUST_USE bool roadmap_make_room(const Roadmap *map, Vec2 *point);

// The portal that a node lies on, or NULL.
static inline const Portal *roadmap_portal_at(const Roadmap *map, uint32_t node)
{
    return map->sheets != NULL && node >= map->first_portal_node
               ? &map->sheets->portals[map->portal_of[node - map->first_portal_node]]
               : NULL;
}

// The same point of a portal in the other sheet.
static inline uint32_t roadmap_twin_of(const Roadmap *map, uint32_t node)
{
    return map->first_portal_node + ((node - map->first_portal_node) ^ 1);
}

// Whether a shortest path could bend at `node` on its way to or from `point`.
static inline bool node_is_grazed(const RoadmapNode *node, Vec2 point, float slack)
{
    const Vec2 offset = vec_sub(point, node->at);
    const float across = max_float(fabsf(vec_dot(offset, node->outward)) - slack, 0);
    return across * across <= node->spread * node->spread * vec_dot(offset, offset);
}

// Whether a path may start or end with a leg between the two. A body against a wall stands nearer
// to it than the nodes do, and so grazes none nearby.
static inline bool roadmap_may_join(const Roadmap *map, const RoadmapNode *node, Vec2 point)
{
    return node_is_grazed(node, point, 0.15F * map->radius + 2 * map->slack);
}

#endif
