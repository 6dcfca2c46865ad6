// Draws the things of world.objects.
#include "view/scenery/point_index.h"
#include "view/scenery/scene_builder.h"

#include <stdlib.h>

enum { ROUND_SIDES = 16, MOST_PLANTED = 2000 }; // the second along one line or over one area

static const float TREE_SPACING = 8;
static const float LAMP_SPACING = 20;
static const float MOSTLY = 0.9F;

// The assumed size of a thing that is given as a point. One given as a line has this depth.
static const struct {
    float depth, width;
} SIZES[OBJECT_KIND_COUNT] = {[OBJECT_BUILDING] = {6, 8},      [OBJECT_WALL] = {0.25F, 0.25F},
                              [OBJECT_FENCE] = {0.1F, 0.1F},   [OBJECT_HEDGE] = {0.8F, 0.8F},
                              [OBJECT_PILLAR] = {0.4F, 0.4F},  [OBJECT_WATER] = {4, 4},
                              [OBJECT_GRASS] = {2, 2},         [OBJECT_ROAD] = {6, 6},
                              [OBJECT_PLANTER] = {0.8F, 0.8F}, [OBJECT_FOUNTAIN] = {3, 3},
                              [OBJECT_BENCH] = {0.5F, 1.8F},   [OBJECT_CHAIR] = {0.45F, 0.45F},
                              [OBJECT_SOFA] = {0.85F, 2},      [OBJECT_BED] = {0.9F, 2},
                              [OBJECT_TABLE] = {0.8F, 1.4F},   [OBJECT_COUNTER] = {0.6F, 1.8F},
                              [OBJECT_SCREEN] = {0.08F, 1.6F}, [OBJECT_PLATFORM] = {2, 3},
                              [OBJECT_BLOCK] = {0.6F, 0.6F}};

static Outline outline_through(const Vec2 *corners, size_t count, Pool *pool)
{
    Point points[ROUND_SIDES];
    for (size_t i = 0; i < count; i++)
        points[i] = point_widened(corners[i]);
    Rings rings = {.resolution = 0};
    rings_add(&rings, points, count, false);
    return rings_finish(&rings, pool);
}

static Outline outline_of_plot(GroundRectangle plot, Pool *pool)
{
    Vec2 corners[4];
    plot_corners(plot, corners);
    return outline_through(corners, COUNT_OF(corners), pool);
}

static Outline outline_of_disc(Vec2 at, float radius, Pool *pool)
{
    Vec2 corners[ROUND_SIDES];
    for (uint32_t i = 0; i < ROUND_SIDES; i++)
        corners[i] = vec_step(at, vec_at_degrees(360.0 * i / ROUND_SIDES), radius);
    return outline_through(corners, ROUND_SIDES, pool);
}

// Square to the nearest edge of the floor, and toward the floor's side of it.
static Vec2 facing_at(const SceneBuilder *builder, Vec2 at)
{
    const float reach = 10;
    Vec2 wall = at;
    edge_grid_clearance(&builder->walls, at, reach, &wall);
    return vec_unit_or(is_on_floor(builder, at) ? vec_sub(at, wall) : vec_sub(wall, at),
                       (Vec2){0, -1});
}

static void add_cover(SceneBuilder *builder, ObjectKind kind, const Outline *outline,
                      SceneLayer layer)
{
    MeshBuilder cover = scene_builder_mesh(builder, layer, 0xeeffe8, MATERIAL_GRASS);
    if (kind == OBJECT_WATER)
        cover = mesh_with(cover, WATER_COLOUR, MATERIAL_WATER);
    else if (kind == OBJECT_ROAD)
        cover = mesh_with(cover, 0x77797c, MATERIAL_PLASTER);
    mesh_cap(cover, outline, 0);
}

// Indoors, it sinks as the plan's own inner walls do.
static void add_masonry(SceneBuilder *builder, const Outline *outline, float height, bool is_wall)
{
    if (builder->locale != LOCALE_ROOM) {
        mesh_prism(scene_builder_mesh(builder, LAYER_SOLID, 0xb8a98e,
                                      is_wall ? MATERIAL_STONE : MATERIAL_PLASTER),
                   outline, 0, height);
        return;
    }
    MeshBuilder wall =
        scene_builder_mesh(builder, LAYER_SHELL, ROOM_WALL_COLOUR, MATERIAL_ROOM_WALL);
    wall.sinks = max_float(height - (ROOM_HEIGHT - PARTITION_SINKS), 0);
    mesh_sides(wall, outline, 0, height);
    mesh_cap(mesh_with(wall, SECTION_COLOUR, MATERIAL_SECTION), outline, height);
}

static void add_solid(SceneBuilder *builder, const SceneObject *object, const Outline *outline)
{
    switch (object->kind) {
    case OBJECT_BUILDING:
        building_add_to_height(builder, outline, object->height);
        obstacle_shade(builder, outline, 0.7F);
        break;
    case OBJECT_WALL:
    case OBJECT_PILLAR:
        add_masonry(builder, outline, object->height, object->kind == OBJECT_WALL);
        break;
    case OBJECT_HEDGE:
        mesh_prism(scene_builder_mesh(builder, LAYER_SOLID, 0x51753f, MATERIAL_FOLIAGE), outline, 0,
                   object->height);
        break;
    default:
        furniture_add(builder, object_kind_name(object->kind), outline, object->height,
                      facing_at(builder, vec_mix(outline->low, outline->high, 0.5F)));
    }
}

// `layer` is for one that lies flat.
static void add_footprint(SceneBuilder *builder, const SceneObject *object, Outline outline,
                          SceneLayer layer)
{
    if (outline.count > 0 && object_is_flat(object))
        add_cover(builder, object->kind, &outline, layer);
    else if (outline.count > 0)
        add_solid(builder, object, &outline);
}

static void add_at_point(SceneBuilder *builder, const SceneObject *object, SceneLayer layer,
                         Pool *pool)
{
    const Vec2 at = object->shape.low;
    const float depth = SIZES[object->kind].depth / 2;
    const bool is_round =
        object_is_flat(object) || object->kind == OBJECT_FOUNTAIN || object->kind == OBJECT_PILLAR;
    const GroundRectangle plot = {at, facing_at(builder, at), depth, SIZES[object->kind].width / 2};
    add_footprint(builder, object,
                  is_round ? outline_of_disc(at, depth, pool) : outline_of_plot(plot, pool), layer);
}

// Where two stretches meet, each runs on so as to close the corner.
static void add_along_line(SceneBuilder *builder, const SceneObject *object, SceneLayer layer,
                           Pool *pool)
{
    const Outline *line = &object->shape;
    const float depth = SIZES[object->kind].depth / 2;
    const float overlap = object_is_flat(object) ? 0 : depth;
    for (uint32_t i = 0; i < line->count; i++) {
        const Vec2 along = edge_direction(line->edges[i]);
        const Vec2 from = vec_step(line->edges[i].from, along, i > 0 ? -overlap : 0);
        const Vec2 to = vec_step(line->edges[i].to, along, i + 1 < line->count ? overlap : 0);
        const GroundRectangle plot = {vec_mix(from, to, 0.5F), vec_left(along), depth,
                                      vec_distance(from, to) / 2};
        add_footprint(builder, object, outline_of_plot(plot, pool), layer);
        if (i > 0 && object_is_flat(object))
            add_footprint(builder, object, outline_of_disc(from, depth, pool), layer);
    }
}

static void add_fence(SceneBuilder *builder, const SceneObject *fence)
{
    const MeshBuilder iron =
        scene_builder_mesh(builder, LAYER_SOLID, RAILING_COLOUR, MATERIAL_PLAIN);
    for (uint32_t i = 0; i < fence->shape.count; i++)
        railing_add(iron, vec3_at(fence->shape.edges[i].from, 0),
                    vec3_at(fence->shape.edges[i].to, 0), fence->height);
}

static void plant_along(const Outline *line, float spacing, PointIndex *spots, size_t owner)
{
    const float length = (float)outline_perimeter(line);
    const float step = length / clamp_float(roundf(length / spacing), 1, MOST_PLANTED);
    float ahead = 0;
    for (uint32_t i = 0; i < line->count; i++) {
        const Edge edge = line->edges[i];
        const float own = vec_distance(edge.from, edge.to);
        for (; ahead < own && (i + 1 < line->count || ahead < own - step / 2); ahead += step)
            LIST_PUSH(*spots,
                      (IndexedPoint){vec_step(edge.from, edge_direction(edge), ahead), owner});
        ahead -= own;
    }
    LIST_PUSH(*spots, (IndexedPoint){line->edges[line->count - 1].to, owner});
}

// A wood keeps its paths clear. An area too small for several gets one in its middle.
static void plant_over(const SceneBuilder *builder, const Outline *area, float spacing,
                       PointIndex *spots, size_t owner)
{
    const Vec2 size = vec_sub(area->high, area->low);
    const float step = max_float(spacing, max_float(size.x, size.y) / sqrtf(MOST_PLANTED));
    const uint32_t columns = (uint32_t)(size.x / step);
    const uint32_t rows = (uint32_t)(size.y / step);
    const size_t before = spots->count;
    const bool is_walked_on = outline_share_on_floor(builder, area) >= MOSTLY;
    Pool scratch = {0};
    const EdgeGrid grid = edge_grid_build(area, 1, 1, &scratch);
    Random random = random_at(area->low);
    for (uint32_t i = 0; columns * rows > 1 && i < columns * rows; i++) {
        const uint32_t row = i / columns;
        const float x =
            ((float)(i % columns) + random_between(&random, 0.2F, 0.8F)) / (float)columns;
        const float y = ((float)row + random_between(&random, 0.2F, 0.8F)) / (float)rows;
        const Vec2 at = vec_add(area->low, (Vec2){x * size.x, y * size.y});
        if (edge_grid_contains(&grid, at) && (is_walked_on || !is_on_floor(builder, at)))
            LIST_PUSH(*spots, (IndexedPoint){at, owner});
    }
    if (spots->count == before) {
        const Vec2 middle = vec_mix(area->low, area->high, 0.5F);
        LIST_PUSH(
            *spots,
            (IndexedPoint){edge_grid_contains(&grid, middle) ? middle : outline_inner_point(area),
                           owner});
    }
    pool_free(&scratch);
}

static void find_spots(const SceneBuilder *builder, size_t index, PointIndex *spots)
{
    const SceneObject *object = &builder->objects.items[index];
    const float spacing = object->kind == OBJECT_TREE ? TREE_SPACING : LAMP_SPACING;
    if (object->form == DRAWN_POINT)
        LIST_PUSH(*spots, (IndexedPoint){object->shape.low, index});
    else if (object->form == DRAWN_LINE)
        plant_along(&object->shape, spacing, spots, index);
    else
        plant_over(builder, &object->shape, spacing, spots, index);
}

static void add_trees_and_lamps(SceneBuilder *builder)
{
    PointIndex spots = {0};
    for (size_t i = 0; i < builder->objects.count && spots.count < MAX_OBJECTS; i++) {
        const SceneObject *object = &builder->objects.items[i];
        if (object->level == builder->level && object->height > 0 &&
            (object->kind == OBJECT_TREE || object->kind == OBJECT_LAMP))
            find_spots(builder, i, &spots);
    }
    for (size_t i = 0; i < spots.count; i++) {
        const SceneObject *object = &builder->objects.items[spots.items[i].owner];
        if (object->kind == OBJECT_TREE)
            garden_tree_among(builder, spots.items[i].at, object->height, spots.count);
        else
            garden_lamp(builder, spots.items[i].at, object->height);
    }
    free(spots.items);
}

// The floor lies over one that is partly off it, so that paths, crossings and bridges show.
static SceneLayer layer_of_cover(const SceneBuilder *builder, const SceneObject *object)
{
    const Outline *shape = &object->shape;
    bool lies_on_floor =
        object->form != DRAWN_SHELL || outline_share_on_floor(builder, shape) >= MOSTLY;
    for (uint32_t i = 0; object->form != DRAWN_SHELL && i < shape->count; i++)
        lies_on_floor &=
            is_on_floor(builder, vec_mix(shape->edges[i].from, shape->edges[i].to, 0.5F));
    return lies_on_floor ? LAYER_OVERLAY : LAYER_UNDERLAY;
}

static void add_object(SceneBuilder *builder, const SceneObject *object)
{
    const SceneLayer layer = object_is_flat(object) ? layer_of_cover(builder, object) : LAYER_SOLID;
    Pool scratch = {0};
    if (object->kind == OBJECT_FENCE && object->form != DRAWN_POINT)
        add_fence(builder, object);
    else if (object->form == DRAWN_POINT)
        add_at_point(builder, object, layer, &scratch);
    else if (object->form == DRAWN_LINE)
        add_along_line(builder, object, layer, &scratch);
    else
        add_footprint(builder, object, object->shape, layer);
    pool_free(&scratch);
}

// Each flat kind is painted over those before it.
static uint32_t turn_of_kind(ObjectKind kind)
{
    return kind == OBJECT_ROAD ? 2 : kind == OBJECT_WATER;
}

void objects_add(SceneBuilder *builder)
{
    for (uint32_t turn = 0; turn <= turn_of_kind(OBJECT_ROAD); turn++) {
        for (size_t i = 0; i < builder->objects.count; i++) {
            const SceneObject *object = &builder->objects.items[i];
            if (object->level == builder->level && turn_of_kind(object->kind) == turn &&
                object->kind != OBJECT_TREE && object->kind != OBJECT_LAMP)
                add_object(builder, object);
        }
    }
    add_trees_and_lamps(builder);
}
