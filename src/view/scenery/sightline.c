#include "view/scenery/sightline.h"

#include "view/scenery/surfaces.h"

enum { BATCH_VERTICES = 3 * 48 };

static const float CHEST_HEIGHT = 1.3F; // m, which is above any railing

static bool is_outside(float a, float b, float c, float from, float to)
{
    return max_float(max_float(a, b), c) < min_float(from, to) ||
           min_float(min_float(a, b), c) > max_float(from, to);
}

// Solves from + share * way = a + u * (b - a) + v * (c - a) by Cramer's rule.
static float share_until(Vec3 a, Vec3 b, Vec3 c, Vec3 from, Vec3 way)
{
    const Vec3 first = vec3_sub(b, a);
    const Vec3 second = vec3_sub(c, a);
    const Vec3 normal = vec3_cross(first, second);
    const float facing = -vec3_dot(way, normal);
    const Vec3 offset = vec3_sub(from, a);
    const float height = vec3_dot(offset, normal);
    if (height < 0 || height >= facing)
        return 1;
    const Vec3 swept = vec3_cross(offset, way);
    const float u = vec3_dot(second, swept);
    const float v = -vec3_dot(first, swept);
    return u >= 0 && v >= 0 && u + v <= facing ? height / facing : 1;
}

static float smooth_step(float low, float high, float value)
{
    const float share = clamp_float((value - low) / (high - low), 0, 1);
    return share * share * (3 - 2 * share);
}

// A place to look from, and how high it is above the ground there.
typedef struct {
    Vec2 at;
    float height;
} Onlooker;

// Where the scenery's vertex shader puts it for that eye; with no eye, where it was built.
static Vec3 as_drawn(const SceneVertex *vertex, const Onlooker *eye)
{
    if (eye == NULL)
        return vertex->at;
    const Frontage *frontage = &vertex->frontage;
    const float behind = frontage->offset - vec_dot(frontage->facing, eye->at);
    float sunk = smooth_step(4, 14, eye->height);
    if (vec_dot(frontage->facing, frontage->facing) > 0)
        sunk = vertex->material == MATERIAL_SECTION
                   ? (float)(behind >= 0)
                   : smooth_step(2.6F, 3.6F, eye->height) *
                         smooth_step(0, 0.08F, behind / max_float(eye->height, 1));
    return (Vec3){vertex->at.x, vertex->at.y, vertex->at.z - sunk * vertex->sinks};
}

static void add_batches(SceneMesh *scene, SceneLayer layer)
{
    const size_t end = scene->starts[layer] + scene_layer_size(scene, layer);
    for (size_t first = scene->starts[layer]; first < end; first += BATCH_VERTICES) {
        SceneBatch batch = {first,
                            min_size(first + BATCH_VERTICES, end),
                            {INFINITY, INFINITY, INFINITY},
                            {-INFINITY, -INFINITY, -INFINITY}};
        for (size_t i = first; i < batch.end; i++) {
            const SceneVertex *vertex = &scene->vertices.items[i];
            const Vec3 at = vertex->at;
            batch.low = (Vec3){min_float(batch.low.x, at.x), min_float(batch.low.y, at.y),
                               min_float(batch.low.z, at.z - vertex->sinks)};
            batch.high = (Vec3){max_float(batch.high.x, at.x), max_float(batch.high.y, at.y),
                                max_float(batch.high.z, at.z)};
        }
        LIST_PUSH(scene->batches, batch);
    }
}

// The other layers lie on these, or are chairs, which hide little.
void sightline_prepare(SceneMesh *scene)
{
    add_batches(scene, LAYER_SHELL);
    add_batches(scene, LAYER_SOLID);
    add_batches(scene, scene_has_levels(scene) ? LAYER_FLOOR : LAYER_LAND);
}

// Narrows the shares of the way, from `span.x` to `span.y`, to those between two planes.
static Vec2 span_within(Vec2 span, float from, float way, float low, float high)
{
    const float margin = 0.01F;
    const float pace = fabsf(way) > 1e-9F ? way : 1e-9F;
    const float a = (low - margin - from) / pace;
    const float b = (high + margin - from) / pace;
    return (Vec2){max_float(span.x, min_float(a, b)), min_float(span.y, max_float(a, b))};
}

static bool crosses_batch(const SceneBatch *batch, Vec3 from, Vec3 way)
{
    Vec2 span = span_within((Vec2){0, 1}, from.x, way.x, batch->low.x, batch->high.x);
    span = span_within(span, from.y, way.y, batch->low.y, batch->high.y);
    span = span_within(span, from.z, way.z, batch->low.z, batch->high.z);
    return span.x <= span.y;
}

static bool is_cut_away(const SceneMesh *scene, const SceneVertex *vertex)
{
    const uint32_t levels = (uint32_t)vertex->levels;
    return level_set_has(&scene->cut_away, levels / LEVEL_SET_SIZE) &&
           level_set_has(&scene->cut_away, levels % LEVEL_SET_SIZE);
}

static float share_clear(const SceneMesh *scene, Vec3 from, Vec3 to, const Onlooker *eye)
{
    const Vec3 way = vec3_sub(to, from);
    float clear = 1;
    for (size_t index = 0; index < scene->batches.count; index++) {
        const SceneBatch *batch = &scene->batches.items[index];
        if (!crosses_batch(batch, from, way))
            continue;
        for (size_t i = batch->first; i < batch->end; i += 3) {
            const SceneVertex *corner = &scene->vertices.items[i];
            if (is_outside(corner[0].at.x, corner[1].at.x, corner[2].at.x, from.x, to.x) ||
                is_outside(corner[0].at.y, corner[1].at.y, corner[2].at.y, from.y, to.y) ||
                is_cut_away(scene, corner))
                continue;
            clear =
                min_float(clear, share_until(as_drawn(&corner[0], eye), as_drawn(&corner[1], eye),
                                             as_drawn(&corner[2], eye), from, way));
        }
    }
    return clear;
}

float sightline_clear(const SceneMesh *scene, Vec3 from, Vec3 to)
{
    return share_clear(scene, from, to, NULL);
}

bool sightline_is_open(const SceneMesh *scene, Vec3 feet, Vec3 other_feet)
{
    const Vec3 up = {0, 0, CHEST_HEIGHT};
    if (scene_has_levels(scene))
        return sightline_clear(scene, vec3_add(feet, up), vec3_add(other_feet, up)) == 1;
    const SweptDisc sweep =
        sweep_between((Vec2){feet.x, feet.y}, (Vec2){other_feet.x, other_feet.y}, 0.01F);
    return edge_grid_obstacle(&scene->walls, &sweep) == NO_EDGE;
}

bool sightline_sees(const SceneMesh *scene, Vec3 eye, Vec3 point)
{
    const Onlooker onlooker = {{eye.x, eye.y}, eye.z - scene_ground_under(scene, eye)};
    return share_clear(scene, eye, point, &onlooker) == 1;
}
