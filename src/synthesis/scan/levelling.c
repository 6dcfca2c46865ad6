#include "synthesis/scan/levelling.h"

#include "base/hash_table.h"
#include "base/maths.h"
#include "synthesis/scan/sampling.h"

#include <stdlib.h>

static const float SD_PER_MEDIAN_DEVIATION = 1.4826F;
static const float NARROWEST_BAND = 0.001F;

enum { MOST_SAMPLES = 20000, ROUNDS = 6, BINS = 96 };

static uint64_t column_key(Vec3 point, float width)
{
    const float middle = 1 << 22;
    return (uint64_t)clamp_float(point.x / width + middle, 1, 2 * middle) << 32 |
           (uint64_t)clamp_float(point.y / width + middle, 1, 2 * middle);
}

// Those near the floor, but not at the foot of a wall or a leg, which would pull the plane up.
static Vec3 *open_floor_points(const Vec3 *points, size_t *count, float reach)
{
    Pool pool = {0};
    HashTable covered = hash_table_create(HASH_KEYS_ONLY, &pool);
    for (size_t i = 0; i < *count; i++) {
        if (points[i].z > reach && points[i].z < 3 * reach)
            hash_table_add(&covered, column_key(points[i], reach));
    }
    LIST(Vec3) open = {0};
    for (size_t i = 0; i < *count; i++) {
        if (fabsf(points[i].z) < reach && !hash_table_has(&covered, column_key(points[i], reach)))
            LIST_PUSH(open, points[i]);
    }
    pool_free(&pool);
    *count = open.count;
    return open.items;
}

static float height_over(SurfacePatch plane, Vec3 point)
{
    return vec3_dot(vec3_sub(point, plane.at), plane.normal);
}

// Of the points within `band` of the plane.
static float spread_about(SurfacePatch plane, const Vec3 *points, size_t count, float band)
{
    float *deviations = NEW(float, MOST_SAMPLES);
    size_t found = 0;
    for (size_t i = 0; i < count; i += count / MOST_SAMPLES + 1) {
        const float deviation = fabsf(height_over(plane, points[i]));
        if (deviation < band)
            deviations[found++] = deviation;
    }
    const float median = found > 0 ? quantile_of_floats(deviations, found, 0.5) : 0;
    free(deviations);
    return SD_PER_MEDIAN_DEVIATION * median;
}

// A modelled floor may be two sheets close together, with nothing between them. This gives the
// height of the upper, and false for a floor whose points are spread by noise.
static bool find_sheet(const Vec3 *points, size_t count, float reach, float *height)
{
    size_t counts[BINS] = {0};
    for (size_t i = 0; i < count; i++) {
        const size_t bin = (size_t)clamp_float((points[i].z / reach + 1) * BINS / 2, 1, BINS - 2);
        for (size_t near = bin - 1; near <= bin + 1; near++)
            counts[near]++;
    }
    size_t most = 0;
    for (size_t bin = 0; bin < BINS; bin++)
        most = max_size(most, counts[bin]);
    size_t top = BINS - 1;
    while (top > 0 && (counts[top] < most * 2 / 3 || counts[top - 1] > counts[top]))
        top--;
    *height = (((float)top + 0.5F) * 2 / BINS - 1) * reach;
    return most > count / 3;
}

SurfacePatch floor_plane_fit(const Vec3 *all, size_t count, float reach)
{
    Vec3 *points = open_floor_points(all, &count, reach);
    SurfacePatch plane = {.normal = {0, 0, 1}};
    float band = reach;
    float height = 0;
    if (find_sheet(points, count, reach, &height)) {
        plane.at.z = height;
        band = 6 * reach / BINS;
    }
    for (int round = 0; round < ROUNDS; round++) {
        PlaneSums sums = {0};
        for (size_t i = 0; i < count; i++) {
            if (fabsf(height_over(plane, points[i])) < band)
                plane_sums_add(&sums, points[i]);
        }
        const SurfacePatch fitted = plane_sums_fit(&sums);
        if (fabsf(fitted.normal.z) < 0.99F)
            break;
        plane = (SurfacePatch){fitted.at, vec3_scale(fitted.normal, fitted.normal.z > 0 ? 1 : -1)};
        band = clamp_float(2.5F * spread_about(plane, points, count, band), NARROWEST_BAND, reach);
    }
    free(points);
    return plane;
}

float floor_noise_of(const Vec3 *all, size_t count, float reach)
{
    Vec3 *points = open_floor_points(all, &count, reach);
    const SurfacePatch plane = {.normal = {0, 0, 1}};
    // The first estimate is from the upper side alone, since a slab has a second sheet under it.
    size_t upper = 0;
    for (size_t i = 0; i < count; i++) {
        const Vec3 point = points[i];
        if (point.z > -NARROWEST_BAND) {
            points[i] = points[upper];
            points[upper++] = point;
        }
    }
    const float rough = spread_about(plane, points, upper, reach);
    const float noise = spread_about(plane, points, count, max_float(3.5F * rough, NARROWEST_BAND));
    free(points);
    return noise;
}
