#include "view/scenery/scene_scan.h"

#include "base/hash_table.h"
#include "base/order.h"

#include <stdlib.h>

enum { MOST_COLUMNS = 256 }; // along a side of the plan

static const float CELL = 0.25F;            // m
static const float LOWEST_CEILING = 1.95F;  // m
static const float HIGHEST_CUT = 2.2F;      // m; lamps and beams hang down to about here
static const float UNDER_CEILING = 0.15F;   // m
static const float USUAL_CEILING = 3;       // m
static const float LEAST_COVERED = 0.15F;   // of the floor; a phone often misses most of a ceiling
static const float WALL_MARGIN = 0.4F;      // m; a wall's top is no ceiling
static const float SCANNED_FACE = 0.02F;    // m²; a modelling program's triangles are larger
static const float DOT_OVER_SPACING = 1.7F; // since points fall at random

static Vec3 point_of(const Scan *scan, size_t index, Vec2 offset)
{
    return vec3_add(scan->points[index], vec3_at(offset, 0));
}

// From the highest point over each cell of the floor.
static void survey_floor(const Scan *scan, Vec2 offset, const SceneMesh *scene, SceneScan *found)
{
    const Vec2 low = scene->floor.low;
    const Vec2 size = vec_sub(scene->floor.high, low);
    const float cell = max_float(CELL, max_float(size.x, size.y) / MOST_COLUMNS);
    const size_t columns = (size_t)(size.x / cell) + 1;
    const size_t count = columns * ((size_t)(size.y / cell) + 1);
    float *tops = NEW(float, count);
    for (size_t i = 0; i < count; i++)
        tops[i] = -INFINITY;
    for (size_t i = 0; i < scan->count; i++) {
        const Vec3 at = vec3_sub(point_of(scan, i, offset), vec3_at(low, 0));
        if (at.x < 0 || at.y < 0 || at.x > size.x || at.y > size.y)
            continue;
        float *top = &tops[(size_t)(at.y / cell) * columns + (size_t)(at.x / cell)];
        *top = max_float(*top, at.z);
    }
    size_t on_floor = 0;
    size_t scanned = 0;
    size_t covered = 0; // their tops move to the front
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / columns;
        const Vec2 middle =
            vec_step(low, (Vec2){(float)(i % columns) + 0.5F, (float)row + 0.5F}, cell);
        if (!scene_is_walkable(scene, middle))
            continue;
        on_floor++;
        scanned += isfinite(tops[i]) != 0;
        if (tops[i] > LOWEST_CEILING &&
            edge_grid_clearance(&scene->walls, middle, WALL_MARGIN, NULL) >= WALL_MARGIN)
            tops[covered++] = tops[i];
    }
    found->coverage = on_floor > 0 ? (float)scanned / (float)on_floor : 1;
    found->ceiling = found->cut_height = INFINITY;
    if (!scene->is_outdoors && (float)covered > LEAST_COVERED * (float)on_floor) {
        qsort(tops, covered, sizeof *tops, order_floats);
        found->ceiling = tops[covered / 2];
        found->cut_height = min_float(found->ceiling - UNDER_CEILING, HIGHEST_CUT);
    }
    free(tops);
}

// A photograph is baked, and so are colours on vertices as close together as a scanner's.
static bool has_baked_colours(const TexturedMesh *mesh)
{
    double baked = 0;
    double all = 0;
    for (const TextureRun *run = mesh->runs; run < mesh->runs + mesh->run_count; run++) {
        for (size_t i = run->first; i < run->first + run->count; i += 3) {
            const TexturedVertex *a = &mesh->vertices[mesh->indices[i]];
            const TexturedVertex *b = &mesh->vertices[mesh->indices[i + 1]];
            const TexturedVertex *c = &mesh->vertices[mesh->indices[i + 2]];
            const float area =
                vec3_length(vec3_cross(vec3_sub(b->at, a->at), vec3_sub(c->at, a->at))) / 2;
            const bool varies = a->colour[1] != b->colour[1] || a->colour[1] != c->colour[1];
            const bool is_coloured = varies || a->colour[0] != a->colour[2];
            all += area;
            baked += run->image != ASSET_NONE || varies || (is_coloured && area < SCANNED_FACE)
                         ? area
                         : 0;
        }
    }
    return baked > all / 2;
}

// The cubes that hold a point stand in for the area of the surfaces.
static float dot_size_of(const Scan *scan)
{
    Pool pool = {0};
    HashTable cubes = hash_table_create(HASH_KEYS_ONLY, &pool);
    for (size_t i = 0; i < scan->count; i++) {
        const float of[] = {scan->points[i].x, scan->points[i].y, scan->points[i].z + CELL / 2};
        uint64_t key = 1;
        for (size_t axis = 0; axis < COUNT_OF(of); axis++)
            key = key << 20 | (uint64_t)clamp_float(of[axis] / CELL + 0x80000, 0, 0xfffff);
        hash_table_add(&cubes, key);
    }
    const float spacing = CELL * sqrtf((float)cubes.count / (float)max_size(scan->count, 1));
    pool_free(&pool);
    return min_float(DOT_OVER_SPACING * spacing, max_float(0.1F, scan->spacing));
}

// With no colours of its own, a cloud shows its shapes by their height.
static Colour colour_by_height(float z)
{
    static const uint32_t STEPS[] = {0x8d8f94, 0x5f86a6, 0x7fb0a8, 0xc9c79a, 0xe3d9c2, 0xeeeae0};
    const size_t last = COUNT_OF(STEPS) - 1;
    const float place = clamp_float(z / 0.4F, 0, (float)last);
    const size_t step = min_size((size_t)place, last - 1);
    const float share = place - (float)step;
    const Colour from = colour_of(STEPS[step]);
    const Colour to = colour_of(STEPS[step + 1]);
    return (Colour){from.red + (to.red - from.red) * share,
                    from.green + (to.green - from.green) * share,
                    from.blue + (to.blue - from.blue) * share};
}

static const ScanDot *dots_of(const Scan *scan, Vec2 offset, Pool *pool)
{
    ScanDot *dots = POOL_NEW(pool, ScanDot, scan->count);
    for (size_t i = 0; i < scan->count; i++) {
        const ScanColour *own = scan->colours != NULL ? &scan->colours[i] : NULL;
        dots[i].at = point_of(scan, i, offset);
        dots[i].colour = own != NULL ? (Colour){(float)own->red / 255, (float)own->green / 255,
                                                (float)own->blue / 255}
                                     : colour_by_height(dots[i].at.z);
    }
    return dots;
}

SceneScan scene_scan_of(const Scan *scan, const TexturedMesh *mesh, const SceneMesh *scene,
                        Pool *pool)
{
    const Vec2 offset = point_to_local((Point){scan->origin[0], scan->origin[1]}, scene->origin);
    SceneScan found = {mesh, .is_baked = mesh == NULL || has_baked_colours(mesh)};
    survey_floor(scan, offset, scene, &found);
    if (mesh == NULL) {
        found.dots = dots_of(scan, offset, pool);
        found.dot_count = scan->count;
        found.dot_size = dot_size_of(scan);
    }
    return found;
}

bool scene_scan_encloses(const SceneMesh *scene, Vec3 eye)
{
    const float ceiling = isfinite(scene->scan->ceiling) ? scene->scan->ceiling : USUAL_CEILING;
    return eye.z < ceiling && scene_is_walkable(scene, (Vec2){eye.x, eye.y});
}
