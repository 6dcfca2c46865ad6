// Which parts of the plan world.objects describes, so that nothing is guessed there.
#include "math/geometry/triangulation.h"
#include "view/scenery/point_index.h"
#include "view/scenery/scene_builder.h"

#include <stdlib.h>

static const double LEAST_SAMPLED = 0.05; // of an area; smaller triangles are mostly slivers
static const double BUILT_UP = 0.15;      // of the box round all the buildings

static Vec2 middle_of_triangle(const Vec2 *at)
{
    return vec_mix(vec_mix(at[0], at[1], 0.5F), at[2], 1.0F / 3);
}

static float area_of_triangle(const Vec2 *at)
{
    return vec_cross(vec_sub(at[1], at[0]), vec_sub(at[2], at[0])) / 2;
}

// The middles of its larger triangles. The largest comes first, and is always there.
static void sample_area(const Outline *area, size_t owner, PointIndex *samples)
{
    const Triangulation triangles = triangulation_of(area);
    const size_t first = samples->count;
    float largest = 0;
    LIST_PUSH(*samples, (IndexedPoint){area->low, owner});
    for (size_t i = 0; i < triangles.count; i += 3) {
        const float size = area_of_triangle(&triangles.items[i]);
        const IndexedPoint sample = {middle_of_triangle(&triangles.items[i]), owner};
        if (size > largest)
            samples->items[first] = sample;
        if (size > LEAST_SAMPLED * area->area)
            LIST_PUSH(*samples, sample);
        largest = max_float(largest, size);
    }
    free(triangles.items);
}

Vec2 outline_inner_point(const Outline *area)
{
    PointIndex samples = {0};
    sample_area(area, 0, &samples);
    const Vec2 point = samples.items[0].at;
    free(samples.items);
    return point;
}

float outline_share_on_floor(const SceneBuilder *builder, const Outline *area)
{
    const Triangulation triangles = triangulation_of(area);
    double on_floor = 0;
    for (size_t i = 0; i < triangles.count; i += 3) {
        const Vec2 *at = &triangles.items[i];
        for (size_t corner = 0; corner < 3; corner++) {
            if (is_on_floor(builder, vec_mix(middle_of_triangle(at), at[corner], 0.5F)))
                on_floor += area_of_triangle(at) / 3;
        }
    }
    free(triangles.items);
    return (float)(on_floor / area->area);
}

static void sample_object(const SceneObject *object, size_t owner, PointIndex *samples)
{
    const Outline *shape = &object->shape;
    if (object->form == DRAWN_SHELL)
        sample_area(shape, owner, samples);
    for (uint32_t i = 0; object->form != DRAWN_SHELL && i < shape->count; i++)
        LIST_PUSH(*samples,
                  (IndexedPoint){vec_mix(shape->edges[i].from, shape->edges[i].to, 0.5F), owner});
}

// Indoors, one hole may be a whole run of walls, which a cupboard within it does not describe.
static bool may_describe(const SceneBuilder *builder, const SceneObject *object,
                         const Outline *block)
{
    const float slack = 2;
    return builder->locale != LOCALE_ROOM || object->kind == OBJECT_WALL ||
           vec_distance(object->shape.low, object->shape.high) + slack >
               vec_distance(block->low, block->high) / 2;
}

static bool holds_object(const SceneBuilder *builder, const Outline *block,
                         const PointIndex *samples)
{
    Pool scratch = {0};
    const EdgeGrid grid = edge_grid_build(block, 1, 1, &scratch);
    const IndexedPoint *sample = NULL;
    do
        sample = point_index_next(samples, block->low, block->high, sample);
    while (sample != NULL &&
           !(edge_grid_contains(&grid, sample->at) &&
             may_describe(builder, &builder->objects.items[sample->owner], block)));
    pool_free(&scratch);
    return sample != NULL;
}

static void mark_blocks_under(const SceneBuilder *builder, const SceneObject *object,
                              const PointIndex *samples, bool *is_covered)
{
    const Outline *area = &object->shape;
    Pool scratch = {0};
    const EdgeGrid grid = edge_grid_build(area, 1, 1, &scratch);
    for (const IndexedPoint *sample = NULL;
         (sample = point_index_next(samples, area->low, area->high, sample)) != NULL;)
        is_covered[sample->owner] |=
            edge_grid_contains(&grid, sample->at) &&
            may_describe(builder, object, &builder->blocks.items[sample->owner]);
    pool_free(&scratch);
}

const bool *coverage_of_blocks(SceneBuilder *builder)
{
    const Blocks *blocks = &builder->blocks;
    bool *is_covered = POOL_NEW(&builder->pool, bool, blocks->count);
    PointIndex of_objects = {0};
    PointIndex of_blocks = {0};
    for (size_t i = 0; i < builder->objects.count; i++) {
        if (builder->objects.items[i].level == builder->level)
            sample_object(&builder->objects.items[i], i, &of_objects);
    }
    point_index_sort(&of_objects);
    for (size_t i = 0; of_objects.count > 0 && i < blocks->count; i++) {
        is_covered[i] = holds_object(builder, &blocks->items[i], &of_objects);
        if (!is_covered[i])
            sample_area(&blocks->items[i], i, &of_blocks);
    }
    point_index_sort(&of_blocks);
    for (size_t i = 0; of_blocks.count > 0 && i < builder->objects.count; i++) {
        const SceneObject *object = &builder->objects.items[i];
        if (object->level == builder->level && object->form == DRAWN_SHELL)
            mark_blocks_under(builder, object, &of_blocks, is_covered);
    }
    free(of_objects.items);
    free(of_blocks.items);
    return is_covered;
}

NamedArea coverage_barriers(SceneBuilder *builder)
{
    LIST(Edge) edges = {0};
    for (size_t i = 0; i < builder->objects.count; i++) {
        const SceneObject *object = &builder->objects.items[i];
        const ObjectKind kind = object->kind;
        if (object->level != builder->level || object->form == DRAWN_POINT ||
            (kind != OBJECT_WALL && kind != OBJECT_FENCE && kind != OBJECT_HEDGE))
            continue;
        for (uint32_t edge = 0; edge < object->shape.count; edge++)
            LIST_PUSH(edges, object->shape.edges[edge]);
    }
    if (edges.count == 0)
        return (NamedArea){.level = builder->level};
    const Outline lines = {pool_adopt(&builder->pool, edges.items), .count = (uint32_t)edges.count,
                           .low = builder->floor.low, .high = builder->floor.high};
    return (NamedArea){lines, edge_grid_build(&lines, 1, 1, &builder->pool), builder->level};
}

void coverage_of_surroundings(SceneBuilder *builder)
{
    const EdgeGrid rim = edge_grid_build(&builder->blocks.rim, 1, 4, &builder->pool);
    Vec2 low = builder->floor.low;
    Vec2 high = builder->floor.high;
    double built = 0;
    for (size_t i = 0; i < builder->objects.count; i++) {
        const SceneObject *object = &builder->objects.items[i];
        if (object->kind != OBJECT_BUILDING || object->level != builder->level ||
            object->form != DRAWN_SHELL)
            continue;
        low = vec_min(low, object->shape.low);
        high = vec_max(high, object->shape.high);
        built += object->shape.area;
        builder->has_surroundings = builder->has_surroundings ||
                                    !edge_grid_contains(&rim, outline_inner_point(&object->shape));
    }
    builder->scene->is_built_up |=
        builder->has_surroundings && built > BUILT_UP * (high.x - low.x) * (high.y - low.y);
}
