// The points at which travel times are worked out: one in each square of a quadtree, and those of
// the roadmap, which keep narrow doors open. Neighbours are linked where a body can walk straight.
#ifndef THRONG_ENGINE_NAVIGATION_FLOOR_MESH_H
#define THRONG_ENGINE_NAVIGATION_FLOOR_MESH_H

#include "engine/navigation/quadtree.h"

typedef struct {
    Vec2 at;
    float area;           // m2 of floor that it stands for; 0 for a node of the roadmap
    float size;           // of its square
    float clearance;      // m to the nearest wall, up to a few sizes
    bool is_at_door;      // near a corner of a narrow passage
    const Portal *portal; // that it lies on, or NULL
    uint32_t twin;        // on a portal: the same point in the other sheet, or NO_NODE
} MeshNode;

typedef struct {
    uint32_t to;
    float length;
    // The third corners of the triangles on either side, clockwise and anticlockwise as seen from
    // `to`; NO_NODE where there is none.
    uint32_t corners[2];
} MeshLink;

// A straight walk from a node into a target.
typedef struct {
    uint32_t node;
    float length; // on a terrain, the time
    Vec2 direction;
} LastLeg;

typedef struct {
    const Roadmap *map;
    Quadtree tree;
    uint32_t *first_node; // for each square, and then the end. A square's own node comes first
    MeshNode *nodes;
    Vec2 *points; // each node's `at`, packed so that more of them stay in the cache
    uint32_t node_count;
    uint32_t *first_link; // for each node, and then the end
    MeshLink *links;
    // On a terrain, and otherwise NULL. By link: the time of walking it backward, over its length.
    float *slowness_back;
    Vec2 *gradients;     // by node
    uint32_t *first_leg; // for each target, and then the end
    LastLeg *legs;
} FloorMesh;

FloorMesh floor_mesh_build(const Roadmap *map, const Outline *floor, const Target *targets,
                           uint32_t target_count, uint32_t most_squares, Pool *pool);

// A node near the point with no wall between, or NO_NODE.
uint32_t floor_mesh_locate(const FloorMesh *mesh, Vec2 point);

// The same for up to LOCATED_AT_ONCE points. On a large mesh this is quicker, since the waits for
// memory overlap.
enum { LOCATED_AT_ONCE = 64 };
void floor_mesh_locate_all(const FloorMesh *mesh, const Vec2 *points, uint32_t count,
                           uint32_t *nodes);

#endif
