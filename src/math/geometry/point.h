// Arithmetic on points and directions in doubles.
#ifndef THRONG_MATH_GEOMETRY_POINT_H
#define THRONG_MATH_GEOMETRY_POINT_H

#include "math/geometry/outline.h"

static inline Point point_minus(Point a, Point b)
{
    return (Point){a.x - b.x, a.y - b.y};
}

static inline Point point_step(Point from, Point direction, double amount)
{
    return (Point){from.x + direction.x * amount, from.y + direction.y * amount};
}

static inline Point point_toward(Point from, Point to, double share)
{
    return (Point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline Point point_left(Point direction)
{
    return (Point){-direction.y, direction.x};
}

static inline double point_dot(Point a, Point b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double point_distance_sq(Point a, Point b)
{
    const Point offset = point_minus(a, b);
    return point_dot(offset, offset);
}

static inline double point_distance(Point a, Point b)
{
    return sqrt(point_distance_sq(a, b));
}

// Positive if c is to the left of the line from a to b. Rounding may give the wrong sign near 0.
static inline double triangle_twice_area(Point a, Point b, Point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// Positive if it runs anticlockwise. It is summed about the first vertex, since products of map
// coordinates would swamp it.
static inline double ring_twice_area(const Point *points, size_t count)
{
    double sum = 0;
    for (size_t i = 2; i < count; i++)
        sum += triangle_twice_area(points[0], points[i - 1], points[i]);
    return sum;
}

#endif
