// Upright rectangles, in the coordinates of the user's files.
#ifndef THRONG_MATH_GEOMETRY_BOX_H
#define THRONG_MATH_GEOMETRY_BOX_H

#include "math/geometry/outline.h"

typedef struct {
    Point low, high;
} Box;

// Meets nothing, and adds nothing when joined.
#define EMPTY_BOX ((Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

// Plain comparisons, where fmin and fmax would be calls.
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline Box box_between(Point a, Point b)
{
    return (Box){{lesser(a.x, b.x), lesser(a.y, b.y)}, {greater(a.x, b.x), greater(a.y, b.y)}};
}

static inline Box box_joined(Box a, Box b)
{
    return (Box){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                 {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

static inline bool boxes_meet(Box a, Box b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static inline double box_longer_side(Box box)
{
    return greater(box.high.x - box.low.x, box.high.y - box.low.y);
}

static inline Box box_with_margin(Box box, double margin)
{
    return (Box){{box.low.x - margin, box.low.y - margin},
                 {box.high.x + margin, box.high.y + margin}};
}

#endif
