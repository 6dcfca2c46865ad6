#include "synthesis/scan/sampling.h"

#include "base/hash_table.h"
#include "base/maths.h"
#include "base/order.h"
#include "base/random.h"

#include <stdlib.h>

static const float FINEST_SPACING = 0.015F;

enum { CENTRE_SAMPLES = 4096, KEY_BITS = 21 };

typedef struct {
    const Cloud *cloud;
    const SampleFrame *frame;
    Vec3 low, high;
    size_t most;
    Scan scan; // with room for `most`
} PointSampler;

float quantile_of_floats(float *values, size_t count, double share)
{
    qsort(values, count, sizeof *values, order_floats);
    return values[(size_t)(share * (double)(count - 1) + 0.5)];
}

bool cloud_centre(const Cloud *cloud, CloudPoint *centre)
{
    double(*values)[CENTRE_SAMPLES] = memory_new(3, sizeof *values);
    const size_t stride = cloud->points.count / CENTRE_SAMPLES + 1;
    size_t count = 0;
    for (size_t i = 0; i < cloud->points.count; i++) {
        const CloudPoint point = cloud->points.items[i];
        if (!cloud_point_exists(point))
            continue;
        values[0][count] = point.x;
        values[1][count] = point.y;
        values[2][count++] = point.z;
        i += stride - 1;
    }
    for (size_t axis = 0; axis < 3; axis++)
        qsort(values[axis], count, sizeof(double), order_doubles);
    *centre = (CloudPoint){values[0][count / 2], values[1][count / 2], values[2][count / 2]};
    free(values);
    return count > 0;
}

static Vec3 place_of(const PointSampler *sampler, size_t index)
{
    const CloudPoint point = sampler->cloud->points.items[index];
    const CloudPoint centre = sampler->frame->centre;
    return axes_place(&sampler->frame->axes,
                      (Vec3){(float)(point.x - centre.x), (float)(point.y - centre.y),
                             (float)(point.z - centre.z)});
}

// False for a point that does not exist.
static bool is_inside(const PointSampler *sampler, Vec3 at)
{
    return at.x >= sampler->low.x && at.x <= sampler->high.x && at.y >= sampler->low.y &&
           at.y <= sampler->high.y && at.z >= sampler->low.z && at.z <= sampler->high.z;
}

// `index` is the cloud's point that it is or, in a mesh, the triangle that it lies on.
static void keep(PointSampler *sampler, Vec3 at, Vec3 normal, size_t index)
{
    Scan *scan = &sampler->scan;
    scan->points[scan->count] = at;
    if (scan->normals != NULL)
        scan->normals[scan->count] = normal;
    if (scan->colours != NULL) {
        const CloudColour colour = sampler->cloud->colours.items[index];
        scan->colours[scan->count] = (ScanColour){colour.red, colour.green, colour.blue};
    }
    if (scan->objects != NULL)
        scan->objects[scan->count] = scan->is_from_mesh
                                         ? sampler->cloud->triangles.items[index].object
                                         : sampler->cloud->objects.items[index];
    scan->count++;
}

// A cloud may come with a few faces, such as a marker's, and is still a cloud.
static bool is_mesh(const Cloud *cloud)
{
    return cloud->triangles.count > cloud->points.count / 20;
}

// A triangle as its longest side, and the apex over a point of that side.
typedef struct {
    Vec3 start, along, across;
    float length, foot, height; // the height is 0 if it has no area, or a corner does not exist
} FlatTriangle;

static FlatTriangle flatten(const PointSampler *sampler, CloudTriangle triangle)
{
    Vec3 corners[3];
    for (size_t i = 0; i < 3; i++)
        corners[i] = place_of(sampler, triangle.corners[i]);
    if (!isfinite(corners[0].x + corners[1].x + corners[2].x))
        return (FlatTriangle){0};
    FlatTriangle flat = {0};
    Vec3 apex = {0};
    for (size_t i = 0; i < 3; i++) {
        const Vec3 side = vec3_sub(corners[(i + 1) % 3], corners[i]);
        const float length = vec3_length(side);
        if (length > flat.length) {
            flat = (FlatTriangle){corners[i], vec3_scale(side, 1 / length), .length = length};
            apex = vec3_sub(corners[(i + 2) % 3], corners[i]);
        }
    }
    flat.foot = vec3_dot(apex, flat.along);
    const Vec3 rise = vec3_step(apex, flat.along, -flat.foot);
    const float height = vec3_length(rise);
    if (height > 1e-6F * flat.length) {
        flat.height = height;
        flat.across = vec3_scale(rise, 1 / height);
    }
    return flat;
}

// A square grid with a random offset, so that a small triangle gets its share on average.
static void sample_triangle(PointSampler *sampler, size_t index, Random *random)
{
    const FlatTriangle flat = flatten(sampler, sampler->cloud->triangles.items[index]);
    const double spacing = sampler->scan.spacing;
    const Vec3 normal = vec3_cross(flat.along, flat.across);
    const double first_row = random_uniform(random);
    const double first_column = random_uniform(random);
    size_t steps = 0;
    for (size_t row = 0; ((double)row + first_row) * spacing < flat.height; row++) {
        const double rise = ((double)row + first_row) * spacing;
        const double share = rise / flat.height;
        const double end = flat.length + share * (flat.foot - flat.length);
        const double skipped = ceil(share * flat.foot / spacing - first_column);
        const Vec3 start = vec3_step(flat.start, flat.across, (float)rise);
        for (size_t i = 0; (skipped + (double)i + first_column) * spacing < end; i++) {
            if (sampler->scan.count == sampler->most || steps++ == sampler->most)
                return;
            const Vec3 at = vec3_step(start, flat.along,
                                      (float)((skipped + (double)i + first_column) * spacing));
            if (is_inside(sampler, at))
                keep(sampler, at, normal, index);
        }
    }
}

static void sample_mesh(PointSampler *sampler, float finest)
{
    const Cloud *cloud = sampler->cloud;
    double area = 0;
    for (size_t i = 0; i < cloud->triangles.count; i++) {
        const FlatTriangle flat = flatten(sampler, cloud->triangles.items[i]);
        area += 0.5 * flat.length * flat.height;
    }
    sampler->scan.is_from_mesh = true;
    sampler->scan.spacing = max_float(finest, (float)sqrt(area / (0.9 * (double)sampler->most)));
    Random random = random_stream(0, 0, 0);
    for (size_t i = 0; i < cloud->triangles.count && sampler->scan.spacing > 0; i++)
        sample_triangle(sampler, i, &random);
}

Scan sample_roughly(const Cloud *cloud, CloudPoint centre, size_t most)
{
    const SampleFrame frame = {centre, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};
    PointSampler sampler = {cloud,
                            &frame,
                            {-INFINITY, -INFINITY, -INFINITY},
                            {INFINITY, INFINITY, INFINITY},
                            most,
                            {.points = NEW(Vec3, most)}};
    if (is_mesh(cloud)) {
        sample_mesh(&sampler, 0);
        return sampler.scan;
    }
    // One at random from each run, since a fixed stride could follow a scanner's lines.
    Random random = random_stream(0, 0, 0);
    const size_t runs = min_size(most, cloud->points.count);
    for (size_t run = 0; run < runs; run++) {
        const size_t first = run * cloud->points.count / runs;
        const size_t length = (run + 1) * cloud->points.count / runs - first;
        const size_t index = first + random_below(&random, (uint32_t)length);
        if (cloud_point_exists(cloud->points.items[index]))
            keep(&sampler, place_of(&sampler, index), (Vec3){0}, index);
    }
    return sampler.scan;
}

// Returns the share of the cloud that it got through before the scan was full.
static double thin(PointSampler *sampler)
{
    const Cloud *cloud = sampler->cloud;
    Pool pool = {0};
    HashTable cubes = hash_table_create(HASH_KEYS_ONLY, &pool);
    sampler->scan.count = 0;
    size_t i = 0;
    for (; i < cloud->points.count && sampler->scan.count < sampler->most; i++) {
        const Vec3 at = place_of(sampler, i);
        if (!is_inside(sampler, at))
            continue;
        const Vec3 cube = vec3_scale(vec3_sub(at, sampler->low), 1 / sampler->scan.spacing);
        const size_t before = cubes.count;
        hash_table_add(&cubes, 1 + (((uint64_t)cube.x << KEY_BITS | (uint64_t)cube.y) << KEY_BITS |
                                    (uint64_t)cube.z));
        if (cubes.count == before)
            continue;
        Vec3 normal = {0};
        if (cloud->normals.count > 0) {
            const Vec3 given = vec3_unit_or(cloud->normals.items[i], normal);
            normal = vec3_unit_or(axes_turn(&sampler->frame->axes, given), normal);
        }
        keep(sampler, at, normal, i);
    }
    pool_free(&pool);
    return (double)i / (double)cloud->points.count;
}

Scan sample_finely(const Cloud *cloud, const SampleFrame *frame, Vec3 low, Vec3 high)
{
    const bool has_faces = is_mesh(cloud);
    const size_t most =
        has_faces ? MOST_SCAN_POINTS : min_size(MOST_SCAN_POINTS, cloud->points.count);
    PointSampler sampler = {cloud, frame, low, high, most, {.points = NEW(Vec3, most)}};
    Scan *scan = &sampler.scan;
    if (has_faces || cloud->normals.count > 0)
        scan->normals = NEW(Vec3, most);
    if (!has_faces && cloud->colours.count > 0)
        scan->colours = NEW(ScanColour, most);
    if (cloud->names.count > 0)
        scan->objects = NEW(uint32_t, most);
    if (has_faces) {
        sample_mesh(&sampler, FINEST_SPACING);
        return *scan;
    }
    scan->spacing = max_float(FINEST_SPACING, vec3_length(vec3_sub(high, low)) / 1e6F);
    double share = thin(&sampler);
    while (share < 1) {
        scan->spacing *= max_float(1.25F, (float)sqrt(1 / share));
        share = thin(&sampler);
    }
    return *scan;
}
