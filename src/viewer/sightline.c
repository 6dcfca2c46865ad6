#include "viewer/sightline.h"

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

float sightline_clear(const Stage *stage, Vec3 from, Vec3 to)
{
    const Vec3 way = vec3_sub(to, from);
    float clear = 1;
    for (size_t i = 0; i + 2 < stage->vertices.count; i += 3) {
        const Vec3 a = stage->vertices.items[i].at;
        const Vec3 b = stage->vertices.items[i + 1].at;
        const Vec3 c = stage->vertices.items[i + 2].at;
        if (!is_outside(a.x, b.x, c.x, from.x, to.x) && !is_outside(a.y, b.y, c.y, from.y, to.y))
            clear = min_float(clear, share_until(a, b, c, from, way));
    }
    return clear;
}
