#include "engine/navigation/roadmap.h"

#include "engine/navigation/landmarks.h"
#include "engine/navigation/links.h"
#include "engine/navigation/parts.h"
#include "engine/navigation/patches.h"

// A corner is rounded in steps of up to 46 degrees, which keeps every node within 1.11
// radii of it: any gap of 2.11 radii stays open.
static const float COSINE_OF_WIDEST_STEP = 0.6946F;
static const float DOUBLING_BACK = -0.999F; // a cosine
static const float STAND_OFF = 1.02F;       // radii
static const float MOST_ROOM = 6;           // m

enum { CELLS_PER_EDGE = 2, NODES_OF_LARGE_PLAN = 5000 };

typedef LIST(RoadmapNode) RoadmapNodes;

bool roadmap_is_clear(const Roadmap *map, Vec2 from, Vec2 to)
{
    const SweptDisc sweep = sweep_between(from, to, map->radius - map->slack);
    return edge_grid_obstacle(&map->walls, &sweep) == NO_EDGE;
}

static bool has_room(const Roadmap *map, Vec2 point)
{
    return edge_grid_clearance(&map->walls, point, map->radius, NULL) >= map->radius &&
           edge_grid_contains(&map->walls, point);
}

bool roadmap_fits(const Roadmap *map, Vec2 point)
{
    return has_room(map, point) && sheets_flight_at(map->sheets, point) == NO_FLIGHT;
}

bool roadmap_step_inside(const Roadmap *map, Vec2 *point)
{
    static const Vec2 STEPS[] = {{0, 0}, {4, 0},  {-4, 0}, {0, 4},  {0, -4},
                                 {4, 4}, {4, -4}, {-4, 4}, {-4, -4}};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        const Vec2 moved = vec_step(*point, STEPS[i], map->slack);
        if (edge_grid_clearance(&map->walls, moved, map->slack, NULL) < map->slack)
            continue;
        if (edge_grid_contains(&map->walls, moved)) {
            *point = moved;
            return true;
        }
        if (i == 0)
            break;
    }
    return false;
}

const char *roadmap_where_off_floor(const Roadmap *map, Vec2 point)
{
    const SlopedGround *ground = map->ground;
    return ground != NULL && vec_length(ground_gradient(ground, point)) > ground->steepest
               ? "is on ground that is too steep to walk"
               : "is outside the walkable area";
}

bool roadmap_make_room(const Roadmap *map, Vec2 *point)
{
    enum { PUSHES = 400 }; // a sharp corner passes the point from wall to wall many times
    Vec2 moved = *point;
    for (int push = 0; push < PUSHES; push++) {
        Vec2 wall = moved;
        if (edge_grid_clearance(&map->walls, moved, map->radius, &wall) >= map->radius) {
            // A push can carry the point through a thin wall.
            const SweptDisc path = sweep_between(*point, moved, map->slack / 2);
            if (push > 0 && edge_grid_obstacle(&map->walls, &path) != NO_EDGE)
                return false;
            *point = moved;
            return true;
        }
        const Vec2 away = vec_unit_or(vec_sub(moved, wall), (Vec2){1, 0});
        moved = vec_step(wall, away, map->radius + map->slack);
    }
    return false;
}

static float measure_room(const Roadmap *map, Vec2 at, Vec2 outward, float from_corner)
{
    float low = 0;
    float high = MOST_ROOM;
    // In the open, this one look shows that every step has room.
    const float at_most =
        edge_grid_clearance(&map->walls, vec_step(at, outward, high), from_corner + high, NULL);
    for (int halving = 0; halving < 8; halving++) {
        const float middle = (low + high) / 2;
        const float wanted = 0.9F * (from_corner + middle);
        if (at_most - (MOST_ROOM - middle) > wanted + 2 * map->slack ||
            edge_grid_clearance(&map->walls, vec_step(at, outward, middle), wanted, NULL) >= wanted)
            low = middle;
        else
            high = middle;
    }
    return low;
}

// Rounds a corner from one wall's normal clockwise to the next wall's.
static void round_corner(const Roadmap *map, Vec2 corner, Vec2 first, Vec2 last,
                         RoadmapNodes *nodes)
{
    const bool is_wide = vec_dot(first, last) < 0;
    const Vec2 middle =
        vec_unit_or(is_wide ? vec_right(vec_sub(first, last)) : vec_add(first, last), first);
    if (vec_dot(first, last) < COSINE_OF_WIDEST_STEP) {
        round_corner(map, corner, first, middle, nodes);
        round_corner(map, corner, middle, last, nodes);
        return;
    }
    const float distance = (map->radius * STAND_OFF + map->slack) / vec_dot(first, middle);
    const Vec2 at = vec_step(corner, middle, distance);
    if (has_room(map, at))
        LIST_PUSH(*nodes, (RoadmapNode){at, middle, fabsf(vec_cross(first, middle)) + 0.002F,
                                        measure_room(map, at, middle, distance)});
}

// A path may bend at these in any direction.
static void add_portal_nodes(Roadmap *map, RoadmapNodes *nodes, Pool *pool)
{
    const float spacing = 1; // m
    LIST(uint32_t) portal_of = {0};
    LIST_RESERVE(portal_of, 1);
    map->first_portal_node = (uint32_t)nodes->count;
    for (uint32_t index = 0; index < map->sheets->portal_count; index += 2) {
        const Portal *portal = &map->sheets->portals[index];
        const uint32_t count = (uint32_t)(vec_distance(portal->left, portal->right) / spacing) + 1;
        for (uint32_t k = 0; k < count; k++) {
            const Vec2 at = vec_mix(portal->left, portal->right, ((float)k + 0.5F) / (float)count);
            const Vec2 twin = vec_add(at, portal->shift);
            if (!has_room(map, at) || !has_room(map, twin))
                continue;
            LIST_PUSH(*nodes, (RoadmapNode){at, portal->through, 1.01F, 0});
            LIST_PUSH(*nodes, (RoadmapNode){twin, portal->through, 1.01F, 0});
            LIST_PUSH(portal_of, index);
            LIST_PUSH(portal_of, index + 1);
        }
    }
    map->portal_of = pool_adopt(pool, portal_of.items);
}

static void find_nodes(Roadmap *map, const Outline *floor, Pool *pool)
{
    RoadmapNodes nodes = {0};
    LIST_RESERVE(nodes, 1);
    for (uint32_t i = 0; i < floor->count; i++) {
        const Edge edge = floor->edges[i];
        const Vec2 in = vec_unit_or(vec_sub(edge.from, floor->before[i]), (Vec2){1, 0});
        const Vec2 out = vec_unit_or(vec_sub(edge.to, edge.from), in);
        // Rounding may make the end of a thin wall seem to turn either way.
        if (vec_cross(in, out) < 0 || (floor->has_thin_walls && vec_dot(in, out) < DOUBLING_BACK))
            round_corner(map, edge.from, vec_left(in), vec_left(out), &nodes);
    }
    if (map->sheets != NULL)
        add_portal_nodes(map, &nodes, pool);
    map->nodes = pool_adopt(pool, nodes.items);
    map->node_count = (uint32_t)nodes.count;
}

bool roadmap_build(Roadmap *map, const Outline *floor, const Sheets *sheets, float radius,
                   uint32_t threads, Progress progress, Pool *pool, Error *error)
{
    *map = (Roadmap){.walls = edge_grid_build(floor, radius, CELLS_PER_EDGE, pool),
                     .radius = radius,
                     .sheets = sheets,
                     .slack = 1e-3F + 3e-7F * vec_distance(floor->low, floor->high)};
    edge_grid_fill(&map->walls, pool);
    find_nodes(map, floor, pool);
    patches_build(map, pool);
    map->searches_nearby = map->node_count >= NODES_OF_LARGE_PLAN;
    if (!links_build(map, threads, progress, pool, error))
        return false;
    parts_label(map, pool);
    map->landmarks = landmarks_create(map->node_count, pool);
    return true;
}
