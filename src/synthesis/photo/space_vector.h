// Vectors and axes in doubles, since a fit takes differences that are too fine for Vec3.
#ifndef THRONG_SYNTHESIS_PHOTO_SPACE_VECTOR_H
#define THRONG_SYNTHESIS_PHOTO_SPACE_VECTOR_H

#include "synthesis/placement/plane.h"

typedef struct {
    double x, y, z;
} SpaceVector;

static inline SpaceVector space_step(SpaceVector from, SpaceVector direction, double amount)
{
    return (SpaceVector){from.x + direction.x * amount, from.y + direction.y * amount,
                         from.z + direction.z * amount};
}

static inline SpaceVector space_scaled(SpaceVector a, double factor)
{
    return (SpaceVector){a.x * factor, a.y * factor, a.z * factor};
}

static inline SpaceVector space_minus(SpaceVector a, SpaceVector b)
{
    return space_step(a, b, -1);
}

static inline SpaceVector space_midway(SpaceVector a, SpaceVector b)
{
    return space_step(a, space_minus(b, a), 0.5);
}

static inline double space_dot(SpaceVector a, SpaceVector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline SpaceVector space_cross(SpaceVector a, SpaceVector b)
{
    return (SpaceVector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double space_length(SpaceVector a)
{
    return sqrt(space_dot(a, a));
}

static inline SpaceVector space_unit(SpaceVector a)
{
    return space_scaled(a, 1 / greater(space_length(a), 1e-300));
}

// From 0 to 180.
static inline double space_degrees_between(SpaceVector a, SpaceVector b)
{
    return degrees_of((Point){space_dot(a, b), space_length(space_cross(a, b))});
}

typedef struct {
    SpaceVector ahead, left, up;
} SpaceAxes;

#define FLOOR_AXES ((SpaceAxes){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

// Turns two axes in their plane, the first toward the second. `turn` is a cosine and a sine.
static inline void space_turn(SpaceVector *first, SpaceVector *second, Point turn)
{
    const SpaceVector turned = space_step(space_scaled(*first, turn.x), *second, turn.y);
    *second = space_step(space_scaled(*second, turn.x), *first, -turn.y);
    *first = turned;
}

static inline SpaceVector space_offset(SpaceVector from, const SpaceAxes *axes, double ahead,
                                       double left, double up)
{
    return space_step(space_step(space_step(from, axes->ahead, ahead), axes->left, left), axes->up,
                      up);
}

#endif
