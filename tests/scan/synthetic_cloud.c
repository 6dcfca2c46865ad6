// A cloud of points on a room's triangles.
#include "scan/synthetic_room.h"

#include <stdlib.h>

enum { VIEWS = 12, HOLES = 12 };

typedef struct {
    Vec3 eyes[VIEWS], holes[HOLES];
} ScannerViews;

static Vec3 normal_of(const RoomTriangle *triangle)
{
    const Vec3 *at = triangle->corners;
    return vec3_cross(vec3_sub(at[1], at[0]), vec3_sub(at[2], at[0]));
}

static bool pierces(Vec3 from, Vec3 to, const RoomTriangle *triangle)
{
    const Vec3 normal = normal_of(triangle);
    const float start = vec3_dot(normal, vec3_sub(from, triangle->corners[0]));
    const float end = vec3_dot(normal, vec3_sub(to, triangle->corners[0]));
    if (start * end >= 0)
        return false;
    const Vec3 hit = vec3_step(from, vec3_sub(to, from), start / (start - end));
    for (size_t i = 0; i < 3; i++) {
        const Vec3 edge = vec3_sub(triangle->corners[(i + 1) % 3], triangle->corners[i]);
        if (vec3_dot(normal, vec3_cross(edge, vec3_sub(hit, triangle->corners[i]))) < 0)
            return false;
    }
    return true;
}

static bool is_in_sight(const RoomModel *model, Vec3 eye, Vec3 at)
{
    for (const RoomSolid *solid = model->solids.items;
         solid < model->solids.items + model->solids.count; solid++) {
        if (min_float(eye.x, at.x) > solid->high.x || max_float(eye.x, at.x) < solid->low.x ||
            min_float(eye.y, at.y) > solid->high.y || max_float(eye.y, at.y) < solid->low.y ||
            min_float(eye.z, at.z) > solid->high.z || max_float(eye.z, at.z) < solid->low.z)
            continue;
        for (size_t i = solid->first; i < solid->end; i++) {
            if (pierces(eye, at, &model->triangles.items[i]))
                return false;
        }
    }
    return true;
}

static bool is_seen(const RoomModel *model, const ScannerViews *views, Vec3 at, Vec3 normal)
{
    for (size_t i = 0; i < HOLES; i++) {
        if (vec3_length(vec3_sub(at, views->holes[i])) < 0.25F)
            return false;
    }
    for (size_t i = 0; i < VIEWS; i++) {
        const Vec3 toward = vec3_unit_or(vec3_sub(views->eyes[i], at), normal);
        // The ceiling is one sheet, which faces up.
        if ((vec3_dot(toward, normal) > 0 || at.z > 2.5F) &&
            is_in_sight(model, views->eyes[i], vec3_step(at, toward, 0.002F)))
            return true;
    }
    return false;
}

static Vec3 anywhere_in(Box box, double height, Random *random)
{
    const double x = box.low.x + (box.high.x - box.low.x) * random_uniform(random);
    const double y = box.low.y + (box.high.y - box.low.y) * random_uniform(random);
    return (Vec3){(float)x, (float)y, (float)height};
}

static ScannerViews choose_views(const Room *room, Random *random)
{
    ScannerViews views;
    const Box box = room_floor(room)->footprint.box;
    for (size_t i = 0; i < VIEWS;) {
        views.eyes[i] = anywhere_in(box, 1.5, random);
        i += room_top(room, (Point){views.eyes[i].x, views.eyes[i].y}) == room_floor(room);
    }
    for (size_t i = 0; i < HOLES; i++)
        views.holes[i] = anywhere_in(box, 0, random);
    return views;
}

static void add_point(Scan *scan, const RoomStyle *style, Vec3 at, uint32_t object, Random *random)
{
    const Point place = room_turned((Point){at.x, at.y}, style->degrees);
    const float x = (float)(place.x + style->noise * random_gaussian(random));
    const float y = (float)(place.y + style->noise * random_gaussian(random));
    scan->objects[scan->count] = object;
    scan->points[scan->count++] =
        (Vec3){x, y, at.z + (float)(style->noise * random_gaussian(random))};
}

static Vec3 point_on(const RoomTriangle *triangle, Random *random)
{
    const Vec3 *at = triangle->corners;
    const float out = sqrtf((float)random_uniform(random));
    const float across = (float)random_uniform(random);
    return vec3_step(vec3_step(at[0], vec3_sub(at[1], at[0]), out), vec3_sub(at[2], at[1]),
                     out * across);
}

Scan room_model_cloud(const RoomModel *model)
{
    const RoomStyle *style = &model->style;
    Random random = random_stream(style->seed, 1, 0);
    const ScannerViews views = choose_views(model->room, &random);
    const size_t most = style->points + style->points / 100 + 2;
    Scan scan = {.points = NEW(Vec3, most),
                 .objects = NEW(uint32_t, most),
                 .names = NEW(char *, model->names.count),
                 .name_count = (uint32_t)model->names.count,
                 .spacing = 0.015F,
                 .floor_noise = (float)style->noise};
    for (size_t i = 0; i < model->names.count; i++)
        scan.names[i] = strdup(model->names.items[i]);
    double area = 0;
    for (size_t i = 0; i < model->triangles.count; i++)
        area += vec3_length(normal_of(&model->triangles.items[i]));
    double owed = 0;
    for (const RoomSolid *solid = model->solids.items;
         solid < model->solids.items + model->solids.count; solid++) {
        for (size_t i = solid->first; i < solid->end; i++) {
            const Vec3 normal = normal_of(&model->triangles.items[i]);
            owed += (double)style->points * vec3_length(normal) / area;
            while (owed >= 1) {
                owed--;
                const Vec3 at = point_on(&model->triangles.items[i], &random);
                if (!style->is_seen_only || is_seen(model, &views, at, normal))
                    add_point(&scan, style, at, solid->object, &random);
            }
        }
    }
    const Box box = room_floor(model->room)->footprint.box;
    const Box around = {{box.low.x - 1, box.low.y - 1}, {box.high.x + 1, box.high.y + 1}};
    for (size_t i = scan.count / 100; style->noise > 0 && i > 0; i--) {
        const double height = 3.5 * random_uniform(&random) - 0.5;
        add_point(&scan, style, anywhere_in(around, height, &random), SCAN_NO_OBJECT, &random);
    }
    return scan;
}
