// Plane geometry in doubles, about a room's origin, with the same bits on every machine.
#ifndef THRONG_SYNTHESIS_PLACEMENT_PLANE_H
#define THRONG_SYNTHESIS_PLACEMENT_PLANE_H

#include "math/geometry/point.h"
#include "math/geometry/polyline.h"
#include "math/geometry/shape.h"

// In [0, 360).
double degrees_wrapped(double degrees);
double degrees_of(Point direction);
Point direction_of(double degrees);

Point segment_nearest(Segment segment, Point point);
double segment_gap(Segment a, Segment b);

// The footprint lies to its left.
typedef struct {
    Segment ends;
    Point direction;
    double length, degrees;
} Border;

// Any polygons, with holes. Borders are in the order of their rings.
typedef struct {
    const Border *borders;
    size_t count;
    Box box;
    double area, perimeter;
    Point along, middle; // of the box that is aligned with the longest border
    double length, breadth;
} Footprint;

Footprint footprint_of(const Shape *shape, Point origin, Pool *pool);
bool footprint_contains(const Footprint *footprint, Point point);

// The least distance from the segment to a border.
double footprint_gap(const Footprint *footprint, Segment segment);

const Border *footprint_nearest_border(const Footprint *footprint, Point point);

// The nearest point on a border.
static inline Point footprint_nearest(const Footprint *footprint, Point point)
{
    return segment_nearest(footprint_nearest_border(footprint, point)->ends, point);
}

// From -180 to 180: how far to the left of `from` the heading `to` is.
static inline double degrees_turned(double from, double to)
{
    return degrees_wrapped(to - from + 180) - 180;
}

// How far to the left of the heading the target is, from -180 to 180.
static inline double bearing_of_point(Point from, double heading, Point target)
{
    return degrees_turned(heading, degrees_of(point_minus(target, from)));
}

#endif
