// Shadow casting: what a body can walk straight to from a point, within 45 degrees of an axis. It
// goes outward a strip of the walls' grid at a time, and each wall that it meets hides a range of
// slopes, until none is left. So its cost follows what is in view, and not the size of the plan.
//
// The results must be those of the float32 test in edge_grid.c, rounding included. That test errs
// by less than the map's slack, so each wall casts two shadows: for a body that much thinner, and
// for one that much wider. Only a line between the two needs the test itself.
#ifndef THRONG_ENGINE_NAVIGATION_SHADOWS_H
#define THRONG_ENGINE_NAVIGATION_SHADOWS_H

#include "math/geometry/edge_grid.h"

// From `low` up to, but without, `high`.
typedef struct {
    double low, high;
} SlopeRange;

// A little over 45 degrees to either side, so that neighbouring views overlap.
#define WHOLE_VIEW ((SlopeRange){-1.001, 1.001})

typedef struct {
    SlopeRange open;  // not known to be hidden
    SlopeRange clear; // known to have passed every wall so far; may be empty
    uint32_t passed;  // cells along the axis, from the viewer's own
} ViewSpan;

typedef LIST(ViewSpan) ViewSpans;

typedef struct {
    SlopeRange hidden, doubtful;
    double begin; // the depth before which the wall is out of reach
    uint32_t edge;
} WallShadow;

typedef struct {
    uint32_t left, right, bottom, top; // inclusive
} SpanCells;

// Set the fields down to `sign`, and zero the rest. One can serve many views in turn.
typedef struct {
    const EdgeGrid *walls;
    double thin, wide; // the two radii
    Vec2 at;
    bool is_along_y;
    double sign;              // 1 to look up the axis, and -1 to look down it
    ViewSpans spans;          // that are yet to be followed
    LIST(WallShadow) shadows; // of the walls in the cells that are being visited
} ShadowCaster;

// Takes the cells that a span crosses in one strip. Returns whether to go on.
typedef bool SpanVisitor(void *context, ViewSpan span, SpanCells cells);

void shadows_cast(ShadowCaster *caster, SlopeRange slopes, SpanVisitor *visit, void *context);

void shadows_free(ShadowCaster *caster);

// Relative to the viewer: x is the depth, and y over x the slope.
static inline Point shadows_in_view(const ShadowCaster *caster, Vec2 point)
{
    const double x = (double)point.x - caster->at.x;
    const double y = (double)point.y - caster->at.y;
    return caster->is_along_y ? (Point){caster->sign * y, x} : (Point){caster->sign * x, y};
}

static inline bool slopes_hold(SlopeRange range, double slope)
{
    return slope >= range.low && slope < range.high;
}

// Of the directions from `right` anticlockwise to `left`, which are less than a half turn apart.
static inline SlopeRange slopes_between(Point right, Point left)
{
    if (right.x <= 0 && left.x <= 0)
        return (SlopeRange){INFINITY, INFINITY};
    return (SlopeRange){right.x > 0 ? right.y / right.x : -INFINITY,
                        left.x > 0 ? left.y / left.x : INFINITY};
}

#endif
