// Points in single precision, for passing quickly over those that are too far to matter. They give
// bounds that are never above the exact gaps, which the caller then takes for the few that are
// left.
#ifndef THRONG_MATH_LINKAGE_ROUGH_POINTS_H
#define THRONG_MATH_LINKAGE_ROUGH_POINTS_H

#include "math/linkage/metric_space.h"
#include "math/linkage/shortlist.h"

#include <float.h>

enum { ROUGH_BLOCK = 64 };

typedef struct {
    float *blocks; // each holds ROUGH_BLOCK values of one dimension after another
    float *terms;  // by place, for the caller to set; NAN hides a place
    uint32_t dimensions;
    DistanceForm form;

    // Of the last search.
    float *origin;
    float *bounds; // by place
    uint32_t end;
    bool went_back; // each starts where the last ended, which is still in the cache
} RoughPoints;

// Room for `count` places.
RoughPoints rough_points_make(const MetricSpace *space, uint32_t count, Pool *pool);
void rough_points_put(RoughPoints *points, uint32_t place, const double *point);

// The places from `first`, which starts a block. They share the whole's room for bounds.
static inline RoughPoints rough_points_from(const RoughPoints *points, uint32_t first)
{
    RoughPoints part = *points;
    part.blocks += (size_t)first * points->dimensions;
    part.terms += first;
    return part;
}

// What is bounded: the gap plus the sum of the place's term and the origin's, or the gap over that.
typedef enum { TERMS_ADD, TERMS_DIVIDE } TermRule;

// Fills the bounds of the places before `end`, and takes them into the minima.
void rough_points_bound(RoughPoints *points, const double *origin, float own_term, TermRule rule,
                        uint32_t end, LaneMinima *minima);

// For bounds that the caller has written itself, at the places before `end`.
void rough_points_adopt_bounds(RoughPoints *points, uint32_t end, LaneMinima *minima);

// An exact value, rounded up so far that every bound on a value at most as great is within it.
static inline float rough_limit(double exact)
{
    return (float)(exact * (1 + 8 * (double)FLT_EPSILON)) + FLT_MIN;
}

typedef struct {
    uint32_t next; // the first place of the next block
    uint64_t left; // a bit for each place of the present block that is still to be given
} RoughCursor;

// Moves on to the next block with a bound within the limit. False if there is none.
bool rough_points_next_block(const RoughPoints *points, float limit, RoughCursor *cursor);

// Gives the places whose bounds are within the limit, in order. The limit may fall on the way.
static inline bool rough_points_next(const RoughPoints *points, float limit, RoughCursor *cursor,
                                     uint32_t *place)
{
    while (cursor->left != 0 || rough_points_next_block(points, limit, cursor)) {
        *place = cursor->next - ROUGH_BLOCK + (uint32_t)__builtin_ctzll(cursor->left);
        cursor->left &= cursor->left - 1;
        if (points->bounds[*place] <= limit)
            return true;
    }
    return false;
}

#endif
