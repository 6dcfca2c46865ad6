// Rotations as unit quaternions.
#ifndef THRONG_VIEW_CHARACTERS_ROTATION_H
#define THRONG_VIEW_CHARACTERS_ROTATION_H

#include "math/geometry/vec3.h"

typedef struct {
    float x, y, z, w;
} Rotation;

#define NO_ROTATION ((Rotation){0, 0, 0, 1})

static inline Rotation rotation_unit(Rotation a)
{
    const float square = a.x * a.x + a.y * a.y + a.z * a.z + a.w * a.w;
    if (!(square > 1e-12F))
        return NO_ROTATION;
    const float factor = 1 / sqrtf(square);
    return (Rotation){a.x * factor, a.y * factor, a.z * factor, a.w * factor};
}

static inline Rotation rotation_inverse(Rotation a)
{
    return (Rotation){-a.x, -a.y, -a.z, a.w};
}

// `a` after `b`.
static inline Rotation rotation_after(Rotation a, Rotation b)
{
    return (Rotation){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                      a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline Vec3 rotation_turn(Rotation a, Vec3 point)
{
    const Vec3 axis = {a.x, a.y, a.z};
    const Vec3 twice = vec3_scale(vec3_cross(axis, point), 2);
    return vec3_add(vec3_step(point, twice, a.w), vec3_cross(axis, twice));
}

// By the shorter way round.
static inline Rotation rotation_mix(Rotation a, Rotation b, float share)
{
    const float kept = 1 - share;
    const float taken = copysignf(share, a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
    return rotation_unit((Rotation){a.x * kept + b.x * taken, a.y * kept + b.y * taken,
                                    a.z * kept + b.z * taken, a.w * kept + b.w * taken});
}

// The least that turns one direction into another. Opposite ones turn about x.
static inline Rotation rotation_between(Vec3 from, Vec3 to)
{
    const Vec3 axis = vec3_cross(from, to);
    const float lengths = sqrtf(vec3_dot(from, from) * vec3_dot(to, to));
    const float w = lengths + vec3_dot(from, to);
    return w < 1e-6F * lengths ? (Rotation){1, 0, 0, 0}
                               : rotation_unit((Rotation){axis.x, axis.y, axis.z, w});
}

static inline Axes3 rotation_axes(Rotation a, float scale)
{
    const float s = 2 * scale;
    return (Axes3){{scale - s * (a.y * a.y + a.z * a.z), s * (a.x * a.y + a.z * a.w),
                    s * (a.x * a.z - a.y * a.w)},
                   {s * (a.x * a.y - a.z * a.w), scale - s * (a.x * a.x + a.z * a.z),
                    s * (a.y * a.z + a.x * a.w)},
                   {s * (a.x * a.z + a.y * a.w), s * (a.y * a.z - a.x * a.w),
                    scale - s * (a.x * a.x + a.y * a.y)},
                   {0, 0, 0}};
}

// Of right-handed axes of any lengths.
static inline Rotation rotation_of(const Axes3 *axes)
{
    const Vec3 x = vec3_unit_or(axes->x, (Vec3){1, 0, 0});
    const Vec3 z = vec3_unit_or(axes->z, (Vec3){0, 0, 1});
    const Vec3 y = vec3_cross(z, x);
    if (x.x + y.y + z.z > 0)
        return rotation_unit((Rotation){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x > y.y && x.x > z.z)
        return rotation_unit((Rotation){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    if (y.y > z.z)
        return rotation_unit((Rotation){x.y + y.x, 1 + y.y - x.x - z.z, y.z + z.y, z.x - x.z});
    return rotation_unit((Rotation){z.x + x.z, y.z + z.y, 1 + z.z - x.x - y.y, x.y - y.x});
}

static inline Vec3 vec3_between(Vec3 a, Vec3 b, float share)
{
    return vec3_step(a, vec3_sub(b, a), share);
}

#endif
