// Points and directions in the plane, in metres about a plan's local origin.
#ifndef THRONG_BASE_VEC2_H
#define THRONG_BASE_VEC2_H

#include "base/maths.h"

typedef struct {
    float x, y;
} Vec2;

static inline Vec2 vec_add(Vec2 a, Vec2 b)
{
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec_sub(Vec2 a, Vec2 b)
{
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec_scale(Vec2 a, float factor)
{
    return (Vec2){a.x * factor, a.y * factor};
}

// from + direction * amount
static inline Vec2 vec_step(Vec2 from, Vec2 direction, float amount)
{
    return (Vec2){from.x + direction.x * amount, from.y + direction.y * amount};
}

static inline Vec2 vec_mix(Vec2 a, Vec2 b, float share_of_b)
{
    return vec_step(a, vec_sub(b, a), share_of_b);
}

static inline Vec2 vec_min(Vec2 a, Vec2 b)
{
    return (Vec2){min_float(a.x, b.x), min_float(a.y, b.y)};
}

static inline Vec2 vec_max(Vec2 a, Vec2 b)
{
    return (Vec2){max_float(a.x, b.x), max_float(a.y, b.y)};
}

static inline float vec_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

// Positive when b points to the left of a.
static inline float vec_cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

// A quarter turn clockwise.
static inline Vec2 vec_right(Vec2 a)
{
    return (Vec2){a.y, -a.x};
}

static inline Vec2 vec_left(Vec2 a)
{
    return (Vec2){-a.y, a.x};
}

static inline float vec_length(Vec2 a)
{
    return sqrtf(vec_dot(a, a));
}

static inline float vec_distance_sq(Vec2 a, Vec2 b)
{
    const Vec2 offset = vec_sub(a, b);
    return vec_dot(offset, offset);
}

static inline float vec_distance(Vec2 a, Vec2 b)
{
    return sqrtf(vec_distance_sq(a, b));
}

// `fallback` stands in for the direction of a vector too short to have one.
static inline Vec2 vec_unit_or(Vec2 a, Vec2 fallback)
{
    const float length = vec_length(a);
    return length > 1e-6F ? vec_scale(a, 1 / length) : fallback;
}

static inline Vec2 vec_limit(Vec2 a, float longest)
{
    const float length = vec_length(a);
    return length > longest ? vec_scale(a, longest / length) : a;
}

static inline Vec2 vec_at_degrees(double degrees)
{
    return (Vec2){(float)portable_sine(90 - degrees), (float)portable_sine(degrees)};
}

// All three have length 1; `most` is the direction at the widest turn allowed.
static inline Vec2 vec_turn_toward(Vec2 facing, Vec2 wanted, Vec2 most)
{
    if (vec_dot(facing, wanted) >= most.x)
        return wanted;
    const float leftward = vec_cross(facing, wanted) >= 0 ? most.y : -most.y;
    return vec_unit_or(vec_step(vec_scale(facing, most.x), vec_left(facing), leftward), facing);
}

#endif
