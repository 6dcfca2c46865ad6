#include "engine/navigation/floor_mesh.h"

#include <stdlib.h>

enum { AREA_SAMPLES = 4, MOST_CORNERS_A_SQUARE = 4 };

// In sizes of a node's square: how far it looks for walls, and how long a last leg may be.
static const float CLEARANCE_RANGE = 4, LONGEST_LEG = 1.5F;

// m. A corner with no more room than this belongs to a door, which reaches this far.
static const float DOOR_ROOM = 1, DOOR_REACH = 1.5F;

// The share of a square that is floor, by a lattice of samples.
static float floor_share(const Roadmap *map, Square square)
{
    uint32_t inside = 0;
    for (uint32_t row = 0; row < AREA_SAMPLES; row++) {
        bool is_inside = false;
        float until = -INFINITY;
        for (uint32_t column = 0; column < AREA_SAMPLES; column++) {
            const Vec2 offset = {(float)column + 0.5F - AREA_SAMPLES / 2.0F,
                                 (float)row + 0.5F - AREA_SAMPLES / 2.0F};
            const Vec2 sample = vec_step(square.centre, offset, square.size / AREA_SAMPLES);
            if (sample.x >= until)
                is_inside = edge_grid_contains_until(&map->walls, sample, &until);
            inside += is_inside;
        }
    }
    return (float)inside / (AREA_SAMPLES * AREA_SAMPLES);
}

static MeshNode node_at(const Roadmap *map, Vec2 at, float size)
{
    return (MeshNode){at, .size = size,
                      .clearance =
                          edge_grid_clearance(&map->walls, at, CLEARANCE_RANGE * size, NULL),
                      .twin = NO_NODE};
}

// The node is at the square's centre, or at the nearest point where a body fits.
static bool place_node(const Roadmap *map, Square square, MeshNode *node)
{
    const float reach = 0.75F * square.size;
    Vec2 at = square.centre;
    Vec2 wall = at;
    const bool is_inside = edge_grid_contains(&map->walls, at);
    if (is_inside)
        *node = node_at(map, at, square.size);
    const float clearance =
        is_inside ? node->clearance : edge_grid_clearance(&map->walls, at, reach, &wall);
    const bool is_cut = clearance < reach;
    const float share = is_cut ? floor_share(map, square) : (float)is_inside;
    if (share == 0)
        return false;
    if (!is_inside)
        at = vec_step(wall, vec_unit_or(vec_sub(wall, at), (Vec2){0, 0}), 4 * map->slack);
    if (!is_inside || clearance <= map->radius + map->slack) {
        if (!roadmap_step_inside(map, &at) || !roadmap_make_room(map, &at))
            return false;
        *node = node_at(map, at, square.size);
    }
    node->area = share * square.size * square.size;
    return sheets_portal_behind(map->sheets, at) == NULL;
}

static void pair_portal_nodes(const FloorMesh *mesh, const uint32_t *of_corner)
{
    const Roadmap *map = mesh->map;
    for (uint32_t corner = 0; corner < map->node_count; corner++) {
        if (roadmap_portal_at(map, corner) == NULL || of_corner[corner] == 0 ||
            of_corner[roadmap_twin_of(map, corner)] == 0)
            continue;
        MeshNode *node = &mesh->nodes[of_corner[corner] - 1];
        node->portal = roadmap_portal_at(map, corner);
        node->twin = of_corner[roadmap_twin_of(map, corner)] - 1;
    }
}

static void place_nodes(FloorMesh *mesh, Pool *pool)
{
    const Roadmap *map = mesh->map;
    const Quadtree *tree = &mesh->tree;
    // Each square's corners, as a linked list. Both hold an index plus 1, so that 0 ends it.
    uint32_t *first_corner = NEW(uint32_t, tree->count);
    uint32_t *next_corner = NEW(uint32_t, map->node_count);
    for (uint32_t i = 0; i < map->node_count; i++) {
        const uint32_t leaf = quadtree_leaf_at(tree, map->nodes[i].at);
        next_corner[i] = first_corner[leaf];
        first_corner[leaf] = i + 1;
    }
    uint32_t *of_corner = NEW(uint32_t, map->node_count); // its node of the mesh, likewise
    LIST(MeshNode) nodes = {0};
    LIST_RESERVE(nodes, 1);
    mesh->first_node = POOL_NEW(pool, uint32_t, tree->count + 1);
    for (uint32_t i = 0; i < tree->count; i++) {
        const Square square = tree->squares[i];
        MeshNode node;
        if (square.first_child == 0 && place_node(map, square, &node))
            LIST_PUSH(nodes, node);
        for (uint32_t corner = first_corner[i], kept = 0;
             corner != 0 && kept < MOST_CORNERS_A_SQUARE;
             corner = next_corner[corner - 1], kept++) {
            of_corner[corner - 1] = (uint32_t)nodes.count + 1;
            LIST_PUSH(nodes, node_at(map, map->nodes[corner - 1].at, square.size));
        }
        mesh->first_node[i + 1] = (uint32_t)nodes.count;
    }
    mesh->nodes = pool_adopt(pool, nodes.items);
    mesh->node_count = (uint32_t)nodes.count;
    pair_portal_nodes(mesh, of_corner);
    free(of_corner);
    free(first_corner);
    free(next_corner);
}

typedef struct {
    const FloorMesh *mesh;
    LIST(uint32_t) nodes;
} NearbyNodes;

static void gather_nodes(void *context, uint32_t leaf)
{
    NearbyNodes *nearby = context;
    for (uint32_t i = nearby->mesh->first_node[leaf]; i < nearby->mesh->first_node[leaf + 1]; i++)
        LIST_PUSH(nearby->nodes, i);
}

static void find_doors(const FloorMesh *mesh)
{
    NearbyNodes nearby = {.mesh = mesh};
    for (const RoadmapNode *corner = mesh->map->nodes;
         corner < mesh->map->nodes + mesh->map->node_count; corner++) {
        if (corner->room > DOOR_ROOM)
            continue;
        nearby.nodes.count = 0;
        quadtree_visit(&mesh->tree, corner->at, DOOR_REACH, gather_nodes, &nearby);
        for (size_t k = 0; k < nearby.nodes.count; k++) {
            MeshNode *node = &mesh->nodes[nearby.nodes.items[k]];
            node->is_at_door |= vec_distance(node->at, corner->at) < DOOR_REACH;
        }
    }
    free(nearby.nodes.items);
}

static bool has_link(const FloorMesh *mesh, uint32_t from, uint32_t to)
{
    bool has = false;
    for (uint32_t k = mesh->first_link[from]; k < mesh->first_link[from + 1]; k++)
        has |= mesh->links[k].to == to;
    return has;
}

// The same from either end, so a link that the nodes before `linked` already have saves a look.
static inline bool may_link(const FloorMesh *mesh, uint32_t one, uint32_t other, uint32_t linked)
{
    const MeshNode *a = &mesh->nodes[min_u32(one, other)];
    const MeshNode *b = &mesh->nodes[max_u32(one, other)];
    const float length = vec_distance(a->at, b->at);
    return length > mesh->map->slack &&
           (a->clearance + b->clearance > length + 2 * mesh->map->radius ||
            (other < linked && has_link(mesh, other, one)) ||
            roadmap_is_clear(mesh->map, a->at, b->at));
}

typedef struct {
    LIST(MeshLink) all;
    LIST(float) bearings; // of the last node's
} MeshLinks;

// Keeps the node's links in anticlockwise order.
static void add_link(FloorMesh *mesh, uint32_t from, uint32_t to, MeshLinks *links)
{
    const Vec2 offset = vec_sub(mesh->points[to], mesh->points[from]);
    const MeshLink link = {to, vec_length(offset), {NO_NODE, NO_NODE}};
    const float bearing = portable_degrees(offset.x, offset.y);
    size_t at = links->bearings.count = links->all.count - mesh->first_link[from];
    LIST_PUSH(links->all, link);
    LIST_PUSH(links->bearings, bearing);
    mesh->links = links->all.items;
    MeshLink *own = mesh->links + mesh->first_link[from];
    float *bearings = links->bearings.items;
    for (; at > 0 && bearings[at - 1] > bearing; at--) {
        own[at] = own[at - 1];
        bearings[at] = bearings[at - 1];
    }
    own[at] = link;
    bearings[at] = bearing;
}

static void link_nodes(FloorMesh *mesh, Pool *pool)
{
    MeshLinks links = {0};
    LIST_RESERVE(links.all, 1);
    mesh->links = links.all.items;
    NearbyNodes nearby = {.mesh = mesh};
    mesh->first_link = POOL_NEW(pool, uint32_t, mesh->node_count + 1);
    for (uint32_t leaf = 0; leaf < mesh->tree.count; leaf++) {
        const Square square = mesh->tree.squares[leaf];
        nearby.nodes.count = 0;
        if (mesh->first_node[leaf] < mesh->first_node[leaf + 1])
            quadtree_visit(&mesh->tree, square.centre, (square.size + FINEST_SQUARE) / 2,
                           gather_nodes, &nearby);
        for (uint32_t node = mesh->first_node[leaf]; node < mesh->first_node[leaf + 1]; node++) {
            for (size_t k = 0; k < nearby.nodes.count; k++) {
                if (may_link(mesh, node, nearby.nodes.items[k], node))
                    add_link(mesh, node, nearby.nodes.items[k], &links);
            }
            mesh->first_link[node + 1] = (uint32_t)links.all.count;
        }
    }
    free(nearby.nodes.items);
    free(links.bearings.items);
    mesh->links = pool_adopt(pool, links.all.items);
}

static void set_corner(const FloorMesh *mesh, uint32_t from, uint32_t to, size_t side,
                       uint32_t corner)
{
    for (uint32_t k = mesh->first_link[from]; k < mesh->first_link[from + 1]; k++) {
        if (mesh->links[k].to == to)
            mesh->links[k].corners[side] = corner;
    }
}

static void find_triangles(const FloorMesh *mesh)
{
    for (uint32_t node = 0; node < mesh->node_count; node++) {
        const uint32_t begin = mesh->first_link[node];
        const uint32_t end = mesh->first_link[node + 1];
        for (uint32_t k = begin; k < end; k++) {
            const MeshLink *link = &mesh->links[k];
            const uint32_t next = mesh->links[k + 1 < end ? k + 1 : begin].to;
            const Vec2 a = vec_sub(mesh->nodes[link->to].at, mesh->nodes[node].at);
            const Vec2 b = vec_sub(mesh->nodes[next].at, mesh->nodes[node].at);
            if (vec_cross(a, b) > 0 && may_link(mesh, link->to, next, mesh->node_count)) {
                set_corner(mesh, next, node, 0, link->to);
                set_corner(mesh, link->to, node, 1, next);
            }
        }
    }
}

static void weigh_slopes(FloorMesh *mesh, const SlopedGround *ground, Pool *pool)
{
    mesh->slowness_back = POOL_NEW(pool, float, mesh->first_link[mesh->node_count]);
    mesh->gradients = POOL_NEW(pool, Vec2, mesh->node_count);
    for (uint32_t node = 0; node < mesh->node_count; node++) {
        const Vec2 at = mesh->nodes[node].at;
        mesh->gradients[node] = ground_gradient(ground, at);
        for (uint32_t k = mesh->first_link[node]; k < mesh->first_link[node + 1]; k++)
            mesh->slowness_back[k] =
                ground_walking_time(ground, mesh->nodes[mesh->links[k].to].at, at, NULL) /
                mesh->links[k].length;
    }
}

typedef LIST(LastLeg) LastLegs;

// Walks down the tree, past the squares that are too far from the edge.
static void add_legs(const FloorMesh *mesh, Edge edge, uint32_t index, LastLegs *legs)
{
    const Square square = mesh->tree.squares[index];
    if (vec_distance(edge_nearest(edge, square.centre), square.centre) > LONGEST_LEG * square.size)
        return;
    for (uint32_t child = 0; square.first_child != 0 && child < 4; child++)
        add_legs(mesh, edge, square.first_child + child, legs);
    for (uint32_t node = mesh->first_node[index]; node < mesh->first_node[index + 1]; node++) {
        const Vec2 at = mesh->nodes[node].at;
        const Vec2 end = edge_nearest(edge, at);
        const Vec2 inward = vec_unit_or(vec_left(vec_sub(edge.to, edge.from)), (Vec2){1, 0});
        if (!roadmap_is_clear(mesh->map, at, end))
            continue;
        const SlopedGround *ground = mesh->map->ground;
        const float length =
            ground != NULL ? ground_walking_time(ground, at, end, NULL) : vec_distance(at, end);
        LIST_PUSH(*legs, (LastLeg){node, length, vec_unit_or(vec_sub(end, at), inward)});
    }
}

FloorMesh floor_mesh_build(const Roadmap *map, const Outline *floor, const Target *targets,
                           uint32_t target_count, uint32_t most_squares, Pool *pool)
{
    FloorMesh mesh = {.map = map,
                      .tree = quadtree_build(map, floor, targets, target_count, most_squares, pool),
                      .first_leg = POOL_NEW(pool, uint32_t, target_count + 1)};
    place_nodes(&mesh, pool);
    mesh.points = POOL_NEW(pool, Vec2, mesh.node_count);
    for (uint32_t node = 0; node < mesh.node_count; node++)
        mesh.points[node] = mesh.nodes[node].at;
    find_doors(&mesh);
    link_nodes(&mesh, pool);
    find_triangles(&mesh);
    if (map->ground != NULL)
        weigh_slopes(&mesh, map->ground, pool);
    LastLegs legs = {0};
    LIST_RESERVE(legs, 1);
    for (uint32_t target = 0; target < target_count; target++) {
        for (uint32_t i = 0; i < targets[target].area.count; i++)
            add_legs(&mesh, targets[target].area.edges[i], 0, &legs);
        mesh.first_leg[target + 1] = (uint32_t)legs.count;
    }
    mesh.legs = pool_adopt(pool, legs.items);
    return mesh;
}

typedef struct {
    const FloorMesh *mesh;
    Vec2 point;
    uint32_t node;
    float distance;
} NearestNode;

static void offer_nodes(void *context, uint32_t leaf)
{
    NearestNode *nearest = context;
    const FloorMesh *mesh = nearest->mesh;
    for (uint32_t i = mesh->first_node[leaf]; i < mesh->first_node[leaf + 1]; i++) {
        const float distance = vec_distance(nearest->point, mesh->nodes[i].at);
        if (distance >= nearest->distance)
            continue;
        if (distance >= mesh->nodes[i].clearance) {
            const SweptDisc sight =
                sweep_between(nearest->point, mesh->nodes[i].at, mesh->map->radius / 2);
            if (edge_grid_obstacle(&mesh->map->walls, &sight) != NO_EDGE)
                continue;
        }
        nearest->node = i;
        nearest->distance = distance;
    }
}

static uint32_t locate_from(const FloorMesh *mesh, Vec2 point, uint32_t leaf)
{
    NearestNode nearest = {mesh, point, NO_NODE, INFINITY};
    offer_nodes(&nearest, leaf);
    if (nearest.node == NO_NODE)
        quadtree_visit(&mesh->tree, point, mesh->tree.squares[leaf].size, offer_nodes, &nearest);
    return nearest.node;
}

uint32_t floor_mesh_locate(const FloorMesh *mesh, Vec2 point)
{
    return locate_from(mesh, point, quadtree_leaf_at(&mesh->tree, point));
}

void floor_mesh_locate_all(const FloorMesh *mesh, const Vec2 *points, uint32_t count,
                           uint32_t *nodes)
{
    const Quadtree *tree = &mesh->tree;
    uint32_t squares[LOCATED_AT_ONCE];
    for (uint32_t i = 0; i < count; i++) {
        squares[i] = quadtree_covering(tree, points[i]);
        __builtin_prefetch(&tree->squares[squares[i]]);
    }
    for (uint32_t i = 0; i < count; i++)
        __builtin_prefetch(&tree->squares[tree->squares[squares[i]].first_child]);
    for (uint32_t i = 0; i < count; i++) {
        squares[i] = quadtree_descend(tree, squares[i], points[i]);
        __builtin_prefetch(&mesh->first_node[squares[i]]);
    }
    for (uint32_t i = 0; i < count; i++)
        __builtin_prefetch(&mesh->nodes[mesh->first_node[squares[i]]]);
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = locate_from(mesh, points[i], squares[i]);
}
