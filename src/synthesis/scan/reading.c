#include "synthesis/scan/reading.h"

#include "base/input.h"
#include "base/maths.h"
#include "base/progress_stage.h"
#include "synthesis/scan/levelling.h"
#include "synthesis/scan/sampling.h"
#include "synthesis/scan/surroundings.h"
#include "synthesis/scan/upright.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { ROUGH_POINTS = 300000 };

static const float LEAST_TILT = 1e-4F;    // as a sine; less is rounding, and is left alone
static const double NOTED_TILT = 0.5;     // degrees
static const double COARSE_FLOATS = 0.02; // m between one float and the next

static ScanConvention convention_of(const char *path)
{
    if (path_has_ending(path, ".glb") || path_has_ending(path, ".gltf"))
        return CONVENTION_GLTF;
    return path_has_ending(path, ".ply") || path_has_ending(path, ".stl") ? CONVENTION_NONE
                                                                          : CONVENTION_MOSTLY_Y;
}

// From the file's axes to the plan's. It keeps x, and never mirrors.
static Axes3 axes_with_up(ScanUp up, float scale)
{
    const Vec3 z = vec3_scale(scan_up_direction(up), scale);
    const Vec3 y = vec3_cross(z, (Vec3){1, 0, 0});
    return (Axes3){{scale, 0, 0}, {0, y.y, z.y}, {0, y.z, z.z}, {0, 0, 0}};
}

// The least turn that brings the normal to z, so that the bearing stays.
static Axes3 levelling_turn(Vec3 n)
{
    if (fabsf(n.x) + fabsf(n.y) < LEAST_TILT)
        n = (Vec3){0, 0, 1};
    const float k = 1 / (1 + n.z);
    return (Axes3){{1 - k * n.x * n.x, -k * n.x * n.y, n.x},
                   {-k * n.x * n.y, 1 - k * n.y * n.y, n.y},
                   {-n.x, -n.y, n.z},
                   {0, 0, 0}};
}

// Puts a plane of the file at z = 0, and its point `at` at 0.
static Axes3 axes_on_floor(const Upright *upright, SurfacePatch plane)
{
    const Axes3 turned = axes_with_up(upright->up, 1);
    const Axes3 scaled = axes_with_up(upright->up, (float)upright->unit);
    const Axes3 turn = levelling_turn(axes_turn(&turned, plane.normal));
    Axes3 axes = axes_nest(&turn, &scaled);
    axes.origin = vec3_scale(axes_turn(&axes, plane.at), -1);
    return axes;
}

static Vec3 turned_back(const Axes3 *axes, Vec3 a)
{
    return vec3_scale((Vec3){vec3_dot(axes->x, a), vec3_dot(axes->y, a), vec3_dot(axes->z, a)},
                      1 / vec3_dot(axes->x, axes->x));
}

// In the file's axes. It uses up the points.
static SurfacePatch exact_floor(const Upright *upright, Scan *rough, float reach)
{
    const FloorGuess *guess = &upright->floor;
    const Axes3 axes = axes_on_floor(upright, (SurfacePatch){guess->at, guess->normal});
    for (size_t i = 0; i < rough->count; i++)
        rough->points[i] = axes_place(&axes, rough->points[i]);
    const SurfacePatch plane = floor_plane_fit(rough->points, rough->count, reach);
    return (SurfacePatch){vec3_add(guess->at, turned_back(&axes, plane.at)),
                          vec3_scale(turned_back(&axes, plane.normal), (float)upright->unit)};
}

// Leaves out the points that are far from any surface.
static Scan sample_near(const Cloud *cloud, const SampleFrame *frame, const SurfacePatches *patches)
{
    Vec3 low = {0};
    Vec3 high = {0};
    for (size_t i = 0; i < patches->count; i++) {
        const Vec3 at = axes_place(&frame->axes, patches->items[i].at);
        low = (Vec3){min_float(low.x, at.x), min_float(low.y, at.y), min_float(low.z, at.z)};
        high = (Vec3){max_float(high.x, at.x), max_float(high.y, at.y), max_float(high.z, at.z)};
    }
    const float margin = 1 + 0.15F * vec3_length(vec3_sub(high, low));
    return sample_finely(cloud, frame, vec3_step(low, (Vec3){1, 1, 1}, -margin),
                         vec3_step(high, (Vec3){1, 1, 1}, margin));
}

// The floor is levelled about its middle, which therefore keeps its place on the plan.
static void find_origin(const Cloud *cloud, const SampleFrame *frame, const Upright *upright,
                        Vec3 middle, double *origin)
{
    const Axes3 axes = axes_with_up(upright->up, 1);
    const CloudPoint at = {frame->centre.x + middle.x, frame->centre.y + middle.y,
                           frame->centre.z + middle.z};
    origin[0] = cloud->origin[0] + upright->unit * at.x;
    origin[1] = cloud->origin[1] + upright->unit * (at.y * axes.y.y + at.z * axes.z.y);
}

static ScanTransform transform_of(const SampleFrame *frame, const Upright *upright,
                                  const double *origin)
{
    const Axes3 *a = &frame->axes;
    ScanTransform transform = {upright->up, upright->unit,
                               .matrix = {{a->x.x, a->y.x, a->z.x, origin[0] + a->origin.x},
                                          {a->x.y, a->y.y, a->z.y, origin[1] + a->origin.y},
                                          {a->x.z, a->y.z, a->z.z, a->origin.z}}};
    for (size_t i = 0; i < 3; i++) {
        double *row = transform.matrix[i];
        row[3] -= row[0] * frame->centre.x + row[1] * frame->centre.y + row[2] * frame->centre.z;
    }
    const Vec3 up = axes_turn(a, scan_up_direction(upright->up));
    transform.tilt = portable_degrees(up.z, vec_length((Vec2){up.x, up.y}));
    return transform;
}

static void note_choices(const char *path, ScanOptions options, const ScanTransform *transform,
                         ScanUp likelier_up, Text *notes)
{
    if (options.up == SCAN_UP_UNKNOWN)
        text_print(notes, "%s: took %s to be up; if that is wrong, give --up\n", path,
                   SCAN_UP_NAMES[transform->up - 1]);
    if (likelier_up != SCAN_UP_UNKNOWN)
        text_print(notes, "warning: %s looks more like a room with --up %s; check the plan\n", path,
                   SCAN_UP_NAMES[likelier_up - 1]);
    if (options.unit == 0)
        text_print(notes, "%s: took the unit to be %s; if that is wrong, give --unit\n", path,
                   scan_unit_name(transform->unit));
    if (transform->tilt >= NOTED_TILT)
        text_print(notes, "%s: levelled the floor, which was tilted by %.1f degrees\n", path,
                   transform->tilt);
}

static bool set_upright(const char *path, Cloud *cloud, CloudPoint centre, ScanOptions options,
                        Scan *scan, ScanTransform *transform, Text *notes, Error *error)
{
    Scan rough = sample_roughly(cloud, centre, ROUGH_POINTS);
    SurfacePatches patches = patches_of(rough.points, rough.count, !rough.is_from_mesh);
    Upright upright;
    bool ok = upright_choose(&patches, convention_of(path), options, &upright, error);
    // A floor that is a thin slab looks flat only in cubes that are much larger than it is thick.
    if (!ok && !rough.is_from_mesh) {
        free(patches.items);
        patches = patches_of(rough.points, rough.count, false);
        ok = upright_choose(&patches, convention_of(path), options, &upright, error);
    }
    progress_report(options.progress, 0.7);
    if (ok) {
        const float reach = 1.5F * patches.side * (float)upright.unit;
        const SurfacePatch floor = exact_floor(&upright, &rough, reach);
        const SampleFrame frame = {centre, axes_on_floor(&upright, floor)};
        *scan = sample_near(cloud, &frame, &patches);
        scan->floor_noise = floor_noise_of(scan->points, scan->count, reach);
        find_origin(cloud, &frame, &upright, floor.at, scan->origin);
        *transform = transform_of(&frame, &upright, scan->origin);
        note_choices(path, options, transform, upright.likelier_up, notes);
        scan->names = cloud->names.items;
        scan->name_count = (uint32_t)cloud->names.count;
        memset(&cloud->names, 0, sizeof cloud->names);
    }
    free(patches.items);
    scan_free(&rough);
    return ok;
}

bool scan_read(const char *path, ScanOptions options, Scan *scan, ScanTransform *transform,
               Text *notes, Error *error)
{
    *scan = (Scan){0};
    Cloud cloud;
    ProgressStage reading = {options.progress, 0, 0.6};
    if (!cloud_read(path, progress_of_stage(&reading), &cloud, notes, error))
        return false;
    surroundings_remove(&cloud);
    CloudPoint centre;
    const bool ok =
        (cloud_centre(&cloud, &centre) ||
         FAIL(error, FAULT_DATA, "the scan has no points, and so no floor; export it again")) &&
        set_upright(path, &cloud, centre, options, scan, transform, notes, error);
    const double far = fmax(fabs(centre.x), fmax(fabs(centre.y), fabs(centre.z)));
    if (cloud.has_floats && far * FLT_EPSILON * (ok ? transform->unit : 1) > COARSE_FLOATS)
        text_print(notes,
                   "warning: %s lies so far from its origin that single precision may have blurred "
                   "it; move it nearer, or export it as a PLY file of doubles\n",
                   path);
    cloud_free(&cloud);
    return ok || FAIL_AT(error, "%s", path);
}
