// Turns a ragged contour into a few straight sides with sharp corners.
#ifndef THRONG_SYNTHESIS_SCAN_STRAIGHT_SIDES_H
#define THRONG_SYNTHESIS_SCAN_STRAIGHT_SIDES_H

#include "math/geometry/operations.h"
#include "synthesis/placement/plane.h"

// The sums from which a line is fitted by least squares. Starts zeroed.
typedef struct {
    double weight, x, y, xx, xy, yy;
} LineSums;

void line_sums_add(LineSums *sums, Point point, double weight);

// The area lies to its left.
typedef struct {
    Point from, to, direction;
    LineSums sums;
} StraightSide;

typedef LIST(StraightSide) StraightSides;

static inline double side_length(const StraightSide *side)
{
    return point_dot(point_minus(side->to, side->from), side->direction);
}

// A point as x along the side from its start, and y into the area.
static inline Point side_local(const StraightSide *side, Point point)
{
    const Point offset = point_minus(point, side->from);
    return (Point){point_dot(offset, side->direction),
                   point_dot(offset, point_left(side->direction))};
}

// Moves the side onto the line that fits its sums.
void side_refit(StraightSide *side);

typedef struct {
    double tolerance;        // of a side, from the contour
    double shortest;         // a shorter side goes if its neighbours can do without it
    double gap, bulge, bite; // two sides in line are joined over a gap up to this wide, if the
                             // contour between them goes no further out or in than this
} Straightening;

// The contour runs anticlockwise. The caller frees `items`.
StraightSides sides_of(VertexList contour, Straightening limits);

// NULL if they enclose nothing.
const Geometry *sides_polygon(GeometryStore *store, StraightSides sides);

// NULL if it has none.
const Geometry *largest_polygon(GeometryStore *store, const Geometry *area);

#endif
