#include "synthesis/scan/patches.h"

#include "base/hash_table.h"
#include "base/maths.h"
#include "synthesis/scan/sampling.h"

#include <stdlib.h>

// Of the variances along a patch's axes: the least over the middle, and that over the greatest.
static const double MOST_THICKNESS = 0.1;
static const double LEAST_BREADTH = 0.002;

// Against the upper quartile of the patches' points. Reflections and dust are sparser than this.
static const float LEAST_DENSITY = 0.09F;

static const double ENOUGH_FLAT = 0.55;
static const double FAIRLY_FLAT = 0.25;
static const float GROWTH = 1.4F;

enum {
    CUBES_ACROSS = 140,
    SIZES_TRIED = 6,
    LEAST_NEIGHBOURS = 10,
    SIZE_SAMPLES = 8192,
    KEY_BITS = 12,
    REACH = (1 << (KEY_BITS - 1)) - 2, // cubes from the middle
};

typedef struct {
    uint64_t key;
    PlaneSums sums;
} PatchCube;

void plane_sums_add(PlaneSums *sums, Vec3 point)
{
    const double x = point.x;
    const double y = point.y;
    const double z = point.z;
    *sums = (PlaneSums){sums->count + 1,  sums->x + x,      sums->y + y,      sums->z + z,
                        sums->xx + x * x, sums->xy + x * y, sums->xz + x * z, sums->yy + y * y,
                        sums->yz + y * z, sums->zz + z * z};
}

static PlaneSums joined(const PlaneSums *a, const PlaneSums *b)
{
    return (PlaneSums){a->count + b->count, a->x + b->x,   a->y + b->y,   a->z + b->z,
                       a->xx + b->xx,       a->xy + b->xy, a->xz + b->xz, a->yy + b->yy,
                       a->yz + b->yz,       a->zz + b->zz};
}

static double dot_of(const double *a, const double *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// The normal is the covariance's least eigenvector, and so its adjugate's greatest, which a few
// multiplications find.
SurfacePatch plane_sums_fit(const PlaneSums *sums)
{
    const double n = sums->count;
    if (n < 1)
        return (SurfacePatch){0};
    SurfacePatch patch = {.at = {(float)(sums->x / n), (float)(sums->y / n), (float)(sums->z / n)}};
    const double xx = sums->xx - sums->x * sums->x / n;
    const double xy = sums->xy - sums->x * sums->y / n;
    const double xz = sums->xz - sums->x * sums->z / n;
    const double yy = sums->yy - sums->y * sums->y / n;
    const double yz = sums->yz - sums->y * sums->z / n;
    const double zz = sums->zz - sums->z * sums->z / n;
    const double adjugate[3][3] = {{yy * zz - yz * yz, xz * yz - xy * zz, xy * yz - xz * yy},
                                   {xz * yz - xy * zz, xx * zz - xz * xz, xy * xz - xx * yz},
                                   {xy * yz - xz * yy, xy * xz - xx * yz, xx * yy - xy * xy}};
    size_t largest = adjugate[1][1] > adjugate[0][0];
    largest = adjugate[2][2] > adjugate[largest][largest] ? 2 : largest;
    double v[3] = {largest == 0, largest == 1, largest == 2};
    double product = 0; // of the two greater eigenvalues
    for (int round = 0; round < 4; round++) {
        const double next[] = {dot_of(adjugate[0], v), dot_of(adjugate[1], v),
                               dot_of(adjugate[2], v)};
        product = sqrt(dot_of(next, next));
        if (!(product > 0))
            return patch;
        for (size_t i = 0; i < 3; i++)
            v[i] = next[i] / product;
    }
    const double least = xx * v[0] * v[0] + yy * v[1] * v[1] + zz * v[2] * v[2] +
                         2 * (xy * v[0] * v[1] + xz * v[0] * v[2] + yz * v[1] * v[2]);
    const double half = (xx + yy + zz - least) / 2;
    const double middle = half - sqrt(fmax(half * half - product, 0));
    if (least < MOST_THICKNESS * middle && middle > LEAST_BREADTH * half)
        patch.normal = (Vec3){(float)v[0], (float)v[1], (float)v[2]};
    return patch;
}

static uint64_t key_step(int x, int y, int z)
{
    return (uint64_t)(((int64_t)x * (1 << KEY_BITS) + y) * (1 << KEY_BITS) + z);
}

static void drop_sparse(SurfacePatches *patches, const float *densities)
{
    const size_t count = patches->count;
    const size_t samples = min_size(count, SIZE_SAMPLES);
    float *some = NEW(float, samples);
    for (size_t i = 0; i < samples; i++)
        some[i] = densities[i * count / samples];
    const float least = count > 0 ? LEAST_DENSITY * quantile_of_floats(some, samples, 0.75) : 0;
    free(some);
    patches->count = 0;
    for (size_t i = 0; i < count; i++) {
        const SurfacePatch patch = patches->items[i];
        if (densities[i] < least)
            continue;
        patches->items[patches->count++] = patch;
        patches->flat_count += vec3_dot(patch.normal, patch.normal) > 0;
    }
}

// Each patch is fitted to the points of its cube and of the 26 around it.
static SurfacePatches patches_of_side(const Vec3 *points, size_t count, float side,
                                      double *flat_share)
{
    Pool pool = {0};
    HashTable table = hash_table_create(HASH_WITH_VALUES, &pool);
    LIST(PatchCube) cubes = {0};
    for (size_t i = 0; i < count; i++) {
        const Vec3 at = vec3_scale(points[i], 1 / side);
        if (!(fabsf(at.x) < REACH && fabsf(at.y) < REACH && fabsf(at.z) < REACH))
            continue;
        // The half keeps a floor through 0 off the boundary between two layers of cubes.
        const float shift = REACH + 1.5F;
        const uint64_t key =
            key_step((int)(at.x + shift), (int)(at.y + shift), (int)(at.z + shift));
        const size_t slot = hash_table_add(&table, key);
        if (table.count > cubes.count) {
            table.values[slot] = (uint32_t)cubes.count;
            LIST_PUSH(cubes, (PatchCube){.key = key});
        }
        plane_sums_add(&cubes.items[table.values[slot]].sums, points[i]);
    }
    SurfacePatches patches = {NEW(SurfacePatch, cubes.count), .side = side};
    float *densities = POOL_NEW(&pool, float, cubes.count);
    for (size_t i = 0; i < cubes.count; i++) {
        PlaneSums sums = {0};
        for (int near = 0; near < 27; near++) {
            const uint64_t key =
                cubes.items[i].key + key_step(near / 9 - 1, near / 3 % 3 - 1, near % 3 - 1);
            if (hash_table_has(&table, key)) {
                const size_t slot = hash_table_add(&table, key);
                sums = joined(&sums, &cubes.items[table.values[slot]].sums);
            }
        }
        if (sums.count < LEAST_NEIGHBOURS)
            continue;
        densities[patches.count] = (float)sums.count;
        patches.items[patches.count++] = plane_sums_fit(&sums);
    }
    const size_t lone = cubes.count - patches.count;
    drop_sparse(&patches, densities);
    *flat_share = (double)patches.flat_count / (double)max_size(patches.count + lone, 1);
    free(cubes.items);
    pool_free(&pool);
    return patches;
}

// Twice the distance from the middle within which most points lie.
static float size_of(const Vec3 *points, size_t count)
{
    const size_t samples = min_size(count, SIZE_SAMPLES);
    float *distances = NEW(float, samples);
    for (size_t i = 0; i < samples; i++)
        distances[i] = vec3_length(points[i * count / samples]);
    const float size = 2 * quantile_of_floats(distances, samples, 0.8);
    free(distances);
    return size;
}

SurfacePatches patches_of(const Vec3 *points, size_t count, bool prefers_small)
{
    SurfacePatches best = {0};
    double best_share = 0;
    float side = count > 0 ? size_of(points, count) / CUBES_ACROSS : 0;
    for (int i = 0; i < SIZES_TRIED && side > 1e-9F && best_share < ENOUGH_FLAT; i++) {
        double share = 0;
        const SurfacePatches patches = patches_of_side(points, count, side, &share);
        if (share > best_share) {
            free(best.items);
            best = patches;
            best_share = share;
        } else {
            free(patches.items);
            // The two faces of a thick wall only look flat again at a size that blurs the
            // furniture.
            if (prefers_small && best_share > FAIRLY_FLAT)
                break;
        }
        side *= GROWTH;
    }
    return best;
}
