// What closes the floor in: a room's walls, a town's houses or a field wall, open at the exits.
#include "view/scenery/scene_builder.h"

enum { MOST_PROBES = 4000 }; // for exits, along one edge

static const float THICKEST_PARTITION = 1.1F;
static const float LOT_WIDTH = 10;
static const float BARRIER_REACH = 0.5F; // m from the edge, within which an object closes it

// A stretch of the rim, with the floor to its left, and the far side of a wall along it.
typedef struct {
    Edge face, back;
    bool is_partition;
} BoundarySegment;

static Edge edge_part(Edge edge, float from, float to)
{
    return (Edge){vec_mix(edge.from, edge.to, from), vec_mix(edge.from, edge.to, to)};
}

static bool is_off_floor(const SceneBuilder *builder, Edge edge)
{
    const SweptDisc sweep = sweep_between(edge.from, edge.to, 0.001F);
    return !is_on_floor(builder, edge.from) &&
           edge_grid_obstacle(&builder->walls, &sweep) == NO_EDGE;
}

// The same for a line that starts on the rim.
static bool leads_off_floor(const SceneBuilder *builder, Edge edge)
{
    return is_off_floor(builder,
                        (Edge){vec_step(edge.from, edge_direction(edge), 0.005F), edge.to});
}

// A wall is thinner where more floor lies close behind it.
static Edge back_of(const SceneBuilder *builder, const Outline *rim, uint32_t edge)
{
    static const float THICKNESSES[] = {0.35F, 0.16F, 0.06F, 0.012F};
    const Edge face = rim->edges[edge];
    for (size_t i = builder->locale == LOCALE_ROOM ? 1 : 0; i < COUNT_OF(THICKNESSES); i++) {
        const Edge back = edge_inset(rim, edge, -THICKNESSES[i]);
        if (is_off_floor(builder, back) && leads_off_floor(builder, (Edge){face.from, back.from}) &&
            leads_off_floor(builder, (Edge){face.to, back.to}))
            return back;
    }
    return face;
}

static Frontage frontage_of(Edge face)
{
    const Vec2 facing = vec_left(edge_direction(face));
    return (Frontage){facing, vec_dot(facing, face.from)};
}

static bool has_floor_behind(const SceneBuilder *builder, Edge face)
{
    // A storey of rooms often has another wall right behind the middle of one.
    static const float SHARES[] = {0.5F, 0.3F, 0.7F};
    for (size_t i = 0; i < (scene_has_levels(builder->scene) ? COUNT_OF(SHARES) : 1); i++) {
        if (is_on_floor(builder, vec_step(vec_mix(face.from, face.to, SHARES[i]),
                                          frontage_of(face).facing, -THICKEST_PARTITION)))
            return true;
    }
    return false;
}

// Whether it parts two pieces of floor, or is the end of a wall that does.
static bool is_partition(const SceneBuilder *builder, const Outline *rim, uint32_t edge)
{
    const Edge face = rim->edges[edge];
    return has_floor_behind(builder, face) ||
           (vec_distance(face.from, face.to) < THICKEST_PARTITION &&
            has_floor_behind(builder, rim->edges[outline_next(rim, edge)]));
}

static void add_room_wall(SceneBuilder *builder, BoundarySegment stretch)
{
    MeshBuilder wall =
        scene_builder_mesh(builder, LAYER_SHELL, ROOM_WALL_COLOUR, MATERIAL_ROOM_WALL);
    wall.sinks = stretch.is_partition ? partition_sinks(builder) : 0;
    mesh_wall(wall, edge_reversed(stretch.face), 0, builder->wall_height);
    MeshBuilder cut = mesh_with(wall, SECTION_COLOUR, MATERIAL_SECTION);
    if (!stretch.is_partition) {
        mesh_wall(cut, stretch.back, -builder->slab, STUB_HEIGHT);
        cut.sinks = INFINITY;
        cut.frontage = frontage_of(stretch.face);
    }
    mesh_strip(cut, stretch.back, stretch.face, builder->wall_height);
}

static void add_field_wall(SceneBuilder *builder, BoundarySegment stretch, float height)
{
    const MeshBuilder stone = scene_builder_mesh(builder, LAYER_SOLID, 0xb3a78f, MATERIAL_STONE);
    mesh_wall(stone, edge_reversed(stretch.face), 0, height);
    mesh_wall(stone, stretch.back, 0, height);
    mesh_wall(stone, (Edge){stretch.face.from, stretch.back.from}, 0, height);
    mesh_wall(stone, (Edge){stretch.back.to, stretch.face.to}, 0, height);
    mesh_strip(stone, stretch.back, stretch.face, height);
}

// A narrow house on a corner hides the street at its side more than the one at its front.
static Frontage frontage_to_clear(const SceneBuilder *builder, Edge face, Edge rear)
{
    const Edge sides[] = {{rear.from, face.from}, {face.to, rear.to}};
    for (size_t i = 0; i < COUNT_OF(sides) && vec_distance(face.from, face.to) < 6; i++) {
        const Frontage side = frontage_of(sides[i]);
        const Vec2 beside = vec_step(vec_mix(sides[i].from, sides[i].to, 0.5F), side.facing, 0.3F);
        if (is_on_floor(builder, beside))
            return side;
    }
    return frontage_of(face);
}

// It narrows a little toward the back, so that its sides never lie in a neighbour's facade.
static bool add_house_if_clear(SceneBuilder *builder, Edge face, float depth)
{
    const Frontage frontage = frontage_of(face);
    const Edge rear = edge_part((Edge){vec_step(face.from, frontage.facing, -depth),
                                       vec_step(face.to, frontage.facing, -depth)},
                                0.03F, 0.97F);
    const Edge near =
        edge_part((Edge){vec_mix(face.from, rear.from, 0.02F), vec_mix(face.to, rear.to, 0.02F)},
                  0.002F, 0.998F);
    const Vec2 middle = vec_mix(face.from, rear.to, 0.5F);
    const float room = 0.45F * min_float(depth, vec_distance(face.from, face.to));
    if (!is_off_floor(builder, rear) || !is_off_floor(builder, (Edge){near.from, rear.from}) ||
        !is_off_floor(builder, (Edge){near.to, rear.to}) ||
        edge_grid_clearance(&builder->walls, middle, room, NULL) < room)
        return false;
    building_line_street(builder, (Vec2[]){face.to, face.from, rear.from, rear.to},
                         frontage_to_clear(builder, face, rear));
    return true;
}

static void add_houses(SceneBuilder *builder, BoundarySegment stretch)
{
    const float length = vec_distance(stretch.face.from, stretch.face.to);
    const uint32_t lots = (uint32_t)ceilf(length / LOT_WIDTH);
    for (uint32_t lot = 0; lot < lots; lot++) {
        const float from = (float)lot / (float)lots;
        const float to = (float)(lot + 1) / (float)lots;
        const Edge face = edge_part(stretch.face, from, to);
        if (length < 2.5F ||
            !(add_house_if_clear(builder, face, 8) || add_house_if_clear(builder, face, 3.5F)))
            add_field_wall(
                builder, (BoundarySegment){face, .back = edge_part(stretch.back, from, to)}, 1.8F);
    }
}

static void add_stretch(SceneBuilder *builder, BoundarySegment stretch)
{
    const Edge face = stretch.face;
    const Vec2 beyond = vec_step(vec_mix(face.from, face.to, 0.5F), frontage_of(face).facing, -2);
    if (builder->locale == LOCALE_ROOM)
        add_room_wall(builder, stretch);
    else if (builder->locale == LOCALE_TOWN)
        add_houses(builder, stretch);
    else
        add_field_wall(builder, stretch, zone_contains(&builder->water, beyond) ? 0.15F : 0.6F);
    mesh_shade(&builder->layers[LAYER_SHADE], face.from, edge_reversed(face), 0.45F);
}

static bool is_exit(const SceneBuilder *builder, Vec2 at, Vec2 inward)
{
    for (size_t i = 0; i < builder->exits.count; i++) {
        const NamedArea *exit = &builder->exits.items[i];
        if (exit->level == builder->level && (zone_contains(exit, vec_step(at, inward, 0.01F)) ||
                                              zone_contains(exit, vec_step(at, inward, -0.01F))))
            return true;
    }
    return false;
}

static Closure closure_at(const SceneBuilder *builder, BoundarySegment whole, float share)
{
    const Vec2 at = vec_mix(whole.face.from, whole.face.to, share);
    const Vec2 inward = frontage_of(whole.face).facing;
    const NamedArea *barriers = &builder->barriers;
    if (is_exit(builder, at, inward) ||
        (barriers->outline.count > 0 &&
         edge_grid_clearance(&barriers->grid, at, BARRIER_REACH, NULL) < BARRIER_REACH))
        return CLOSURE_NONE;
    return scene_has_levels(builder->scene)
               ? levels_closure(builder, at, vec_scale(inward, -1), whole.is_partition)
               : CLOSURE_WALL;
}

static void add_edge(SceneBuilder *builder, const Outline *rim, uint32_t index)
{
    const BoundarySegment whole = {rim->edges[index], back_of(builder, rim, index),
                                   is_partition(builder, rim, index)};
    const bool may_vary = builder->exits.count > 0 || builder->barriers.outline.count > 0 ||
                          scene_has_levels(builder->scene);
    const float wanted = may_vary ? 20 * vec_distance(whole.face.from, whole.face.to) : 1;
    const uint32_t probes = (uint32_t)clamp_float(roundf(wanted), 1, MOST_PROBES);
    const float step = 1 / (float)probes;
    float from = 0;
    Closure closure = closure_at(builder, whole, step / 2);
    for (uint32_t probe = 1; probe <= probes; probe++) {
        const float to = (float)probe / (float)probes;
        const Closure next = closure_at(builder, whole, to + step / 2);
        if (probe < probes && next == closure)
            continue;
        const Edge face = edge_part(whole.face, from, to);
        if (closure == CLOSURE_WALL && !builder->has_surroundings)
            add_stretch(builder, (BoundarySegment){face, edge_part(whole.back, from, to),
                                                   whole.is_partition});
        else if (closure == CLOSURE_RAILING)
            railing_add(scene_builder_mesh(builder, LAYER_SOLID, RAILING_COLOUR, MATERIAL_PLAIN),
                        vec3_at(face.from, 0), vec3_at(face.to, 0), 1);
        from = to;
        closure = next;
    }
}

void boundary_add(SceneBuilder *builder)
{
    for (uint32_t i = 0; i < builder->blocks.rim.count; i++)
        add_edge(builder, &builder->blocks.rim, i);
    if (builder->locale == LOCALE_ROOM && !builder->has_floor_above)
        mesh_underside(scene_builder_mesh(builder, LAYER_SHELL, CEILING_COLOUR, MATERIAL_CEILING),
                       &builder->floor, builder->wall_height);
}

// Turned round, its edges have the floor to their left, as the rim's have.
void boundary_add_stairwell(SceneBuilder *builder, const Outline *block)
{
    Rings rings = {.resolution = 0};
    for (uint32_t i = 0; i < block->count; i++)
        LIST_PUSH(rings.edges, (RingEdge){edge_reversed(block->edges[i]),
                                          block->edges[outline_next(block, i)].to});
    const Outline rim = rings_finish(&rings, &builder->pool);
    for (uint32_t i = 0; i < rim.count; i++)
        add_edge(builder, &rim, i);
}
