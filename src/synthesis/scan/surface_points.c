#include "synthesis/scan/surface_points.h"

#include "base/hash_table.h"
#include "synthesis/scan/sampling.h"

#include <stdlib.h>

static const float FINEST_SPACING = 0.035F;
static const float LOWEST = -0.3F, HIGHEST = 30;

// Bounds the memory of every grid that is laid over the scan.
static const double MOST_CELLS_ACROSS = 2000;

// The share of the neighbours' variance that is vertical: 0 on a table, and 0.5 on a wall.
static const float MOST_WHEN_LEVEL = 0.19F, LEAST_WHEN_UPRIGHT = 0.36F;

Box surface_bounds(const Scan *scan)
{
    enum { SAMPLES = 20000 };
    const size_t stride = scan->count / SAMPLES + 1;
    float *x = NEW(float, SAMPLES + 1);
    float *y = NEW(float, SAMPLES + 1);
    size_t count = 0;
    for (size_t i = 0; i < scan->count; i += stride, count++) {
        x[count] = scan->points[i].x;
        y[count] = scan->points[i].y;
    }
    const Box box = {
        {quantile_of_floats(x, count, 0.001) - 1, quantile_of_floats(y, count, 0.001) - 1},
        {quantile_of_floats(x, count, 0.999) + 1, quantile_of_floats(y, count, 0.999) + 1}};
    free(x);
    free(y);
    return box;
}

static bool is_kept(Box box, Vec3 at)
{
    return at.x > box.low.x && at.x < box.high.x && at.y > box.low.y && at.y < box.high.y &&
           at.z > LOWEST && at.z < HIGHEST;
}

static uint32_t steps_of(double length, double step)
{
    return (uint32_t)greater(length / step, 0);
}

// From the number of points on a typical square of the floor.
static float spacing_of(const Scan *scan, Box box, float finest)
{
    const double side = 10 * finest;
    const uint32_t columns = steps_of(box.high.x - box.low.x, side) + 1;
    const size_t cells = (size_t)columns * (steps_of(box.high.y - box.low.y, side) + 1);
    float *counts = NEW(float, cells);
    for (size_t i = 0; i < scan->count; i++) {
        const Vec3 at = scan->points[i];
        if (is_kept(box, at) && fabsf(at.z) < 0.03F + 2 * scan->floor_noise)
            counts[steps_of(at.y - box.low.y, side) * columns + steps_of(at.x - box.low.x, side)]++;
    }
    size_t used = 0;
    for (size_t i = 0; i < cells; i++) {
        if (counts[i] >= 3)
            counts[used++] = counts[i];
    }
    const float typical = used > 0 ? quantile_of_floats(counts, used, 0.5) : 1;
    free(counts);
    return max_float(finest, (float)side / sqrtf(typical));
}

// One point for each object in each cube, at the mean of those that were there.
static SurfacePoint *thin(const Scan *scan, Box box, float side, uint32_t *count)
{
    Pool pool = {0};
    HashTable cubes = hash_table_create(HASH_WITH_VALUES, &pool);
    LIST(SurfacePoint) kept = {0};
    LIST_RESERVE(kept, 1);
    for (size_t i = 0; i < scan->count; i++) {
        const Vec3 at = scan->points[i];
        if (!is_kept(box, at))
            continue;
        const uint32_t object = scan->objects != NULL ? scan->objects[i] : SCAN_NO_OBJECT;
        const uint64_t key = (uint64_t)(object & 0xffffffU) << 36 |
                             (uint64_t)steps_of(at.x - box.low.x, side) << 24 |
                             (uint64_t)steps_of(at.y - box.low.y, side) << 12 |
                             steps_of(at.z - LOWEST, side);
        const size_t slot = hash_table_add(&cubes, key + 1);
        if (cubes.values[slot] == 0) {
            LIST_PUSH(kept, (SurfacePoint){.object = object});
            cubes.values[slot] = (uint32_t)kept.count;
        }
        SurfacePoint *point = &kept.items[cubes.values[slot] - 1];
        point->at = vec3_step(point->at, vec3_sub(at, point->at), 1 / ++point->weight);
    }
    pool_free(&pool);
    *count = (uint32_t)kept.count;
    return kept.items;
}

static uint32_t column_at(const ScanSurface *surface, double x)
{
    return min_u32(steps_of(x - surface->box.low.x, surface->reach), surface->columns - 1);
}

static uint32_t row_at(const ScanSurface *surface, double y)
{
    return min_u32(steps_of(y - surface->box.low.y, surface->reach), surface->rows - 1);
}

static uint32_t cell_under(const ScanSurface *surface, Vec3 at)
{
    return row_at(surface, at.y) * surface->columns + column_at(surface, at.x);
}

static int order_upward(const void *left, const void *right)
{
    const Vec3 a = ((const SurfacePoint *)left)->at;
    const Vec3 b = ((const SurfacePoint *)right)->at;
    const float excess = a.z != b.z ? a.z - b.z : a.x != b.x ? a.x - b.x : a.y - b.y;
    return (excess > 0) - (excess < 0);
}

static void sort_into_columns(ScanSurface *surface, const SurfacePoint *points, Pool *pool)
{
    const size_t cells = (size_t)surface->columns * surface->rows;
    uint32_t *starts = POOL_NEW(pool, uint32_t, cells + 2);
    surface->points = POOL_NEW(pool, SurfacePoint, surface->count + 1);
    for (uint32_t i = 0; i < surface->count; i++)
        starts[cell_under(surface, points[i].at) + 2]++;
    for (size_t i = 2; i < cells + 2; i++)
        starts[i] += starts[i - 1];
    for (uint32_t i = 0; i < surface->count; i++)
        surface->points[starts[cell_under(surface, points[i].at) + 1]++] = points[i];
    for (size_t i = 0; i < cells; i++)
        qsort(surface->points + starts[i], starts[i + 1] - starts[i], sizeof *points, order_upward);
    surface->starts = starts;
}

static uint32_t first_above(const ScanSurface *surface, uint32_t cell, float z)
{
    uint32_t low = surface->starts[cell];
    for (uint32_t high = surface->starts[cell + 1]; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (surface->points[middle].at.z < z)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void surface_near(const ScanSurface *surface, Vec3 at, float radius, PointIndices *found)
{
    const uint32_t left = column_at(surface, at.x - radius);
    const uint32_t right = column_at(surface, at.x + radius);
    const uint32_t last_row = row_at(surface, at.y + radius);
    found->count = 0;
    for (uint32_t row = row_at(surface, at.y - radius); row <= last_row; row++) {
        for (uint32_t cell = row * surface->columns + left; cell <= row * surface->columns + right;
             cell++) {
            const uint32_t end = surface->starts[cell + 1];
            uint32_t i = first_above(surface, cell, at.z - radius);
            LIST_RESERVE(*found, found->count + end - i + 1);
            for (; i < end && surface->points[i].at.z <= at.z + radius; i++) {
                const Vec3 offset = vec3_sub(surface->points[i].at, at);
                found->items[found->count] = i;
                found->count += (size_t)((vec3_dot(offset, offset) <= radius * radius) &
                                         (surface->points[i].slope != SURFACE_STRAY));
            }
        }
    }
}

void surface_over(const ScanSurface *surface, Box box, PointIndices *found)
{
    found->count = 0;
    for (uint32_t row = row_at(surface, box.low.y); row <= row_at(surface, box.high.y); row++) {
        const uint32_t *starts = surface->starts + (size_t)row * surface->columns;
        const uint32_t end = starts[column_at(surface, box.high.x) + 1];
        for (uint32_t i = starts[column_at(surface, box.low.x)]; i < end; i++) {
            const Point place = surface_place(surface, i);
            if (surface->points[i].slope != SURFACE_STRAY && boxes_meet(box, (Box){place, place}))
                LIST_PUSH(*found, i);
        }
    }
}

// The normals of a file are not used: many have none, and those of a noisy mesh are noise.
static SurfaceSlope slope_among(const ScanSurface *surface, const PointIndices *near,
                                SurfacePoint *point)
{
    Vec3 sum = {0};
    float weight = 0;
    float squares = 0;
    float z_squares = 0;
    for (size_t i = 0; i < near->count; i++) {
        const SurfacePoint *other = &surface->points[near->items[i]];
        const Vec3 offset = vec3_sub(other->at, point->at);
        weight += other->weight;
        sum = vec3_step(sum, offset, other->weight);
        squares += other->weight * vec3_dot(offset, offset);
        z_squares += other->weight * offset.z * offset.z;
    }
    if (near->count < 4)
        return SURFACE_STRAY;
    const Vec3 mean = vec3_scale(sum, 1 / weight);
    point->smooth_z = point->at.z + mean.z;
    const float variance = squares / weight - vec3_dot(mean, mean);
    const float vertical = z_squares / weight - mean.z * mean.z;
    // A point that hovers beside a surface sees only a small cap of it, well to one side.
    if (vec3_length(mean) > 0.68F * surface->reach)
        return SURFACE_STRAY;
    return vertical < MOST_WHEN_LEVEL * variance      ? SURFACE_LEVEL
           : vertical > LEAST_WHEN_UPRIGHT * variance ? SURFACE_UPRIGHT
                                                      : SURFACE_SLOPING;
}

static void judge_slopes(ScanSurface *surface)
{
    SurfaceSlope *slopes = NEW(SurfaceSlope, surface->count + 1);
    PointIndices near = {0};
    for (uint32_t i = 0; i < surface->count; i++) {
        surface_near(surface, surface->points[i].at, surface->reach, &near);
        slopes[i] = slope_among(surface, &near, &surface->points[i]);
    }
    for (uint32_t i = 0; i < surface->count; i++)
        surface->points[i].slope = slopes[i];
    free(near.items);
    free(slopes);
}

ScanSurface surface_of(const Scan *scan, Box box, Pool *pool)
{
    ScanSurface surface = {.box = box, .noise = min_float(scan->floor_noise, 0.04F)};
    const Point size = {surface.box.high.x - surface.box.low.x,
                        surface.box.high.y - surface.box.low.y};
    const float finest =
        max_float(FINEST_SPACING, (float)(greater(size.x, size.y) / MOST_CELLS_ACROSS));
    surface.spacing = max_float(scan->spacing, spacing_of(scan, box, finest));
    surface.reach = max_float(2.3F * surface.spacing, 5 * surface.noise);
    surface.columns = steps_of(size.x, surface.reach) + 1;
    surface.rows = steps_of(size.y, surface.reach) + 1;
    SurfacePoint *points = thin(scan, surface.box, finest, &surface.count);
    sort_into_columns(&surface, points, pool);
    free(points);
    judge_slopes(&surface);
    return surface;
}
