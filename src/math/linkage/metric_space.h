// Rows as points between which every distance is a plain sum over the coordinates. For unit
// vectors, 1 - cos is half the squared gap, which also keeps its digits when they nearly agree.
#ifndef THRONG_MATH_LINKAGE_METRIC_SPACE_H
#define THRONG_MATH_LINKAGE_METRIC_SPACE_H

#include "base/memory.h"
#include "math/linkage/method.h"

#include <math.h>

typedef enum { FORM_HALF_SQUARE, FORM_ROOT_OF_SQUARES, FORM_ABSOLUTE } DistanceForm;

typedef struct {
    DataMatrix points;
    DistanceForm form;
    double unit; // turns a distance here into one between the rows
} MetricSpace;

// A row that has no distance gets a direction of its own, and so similarity 0 to every other.
MetricSpace space_prepare(DataMatrix samples, Distance distance, Pool *pool);

static inline double gap_term(DistanceForm form, double difference)
{
    return form == FORM_ABSOLUTE ? fabs(difference) : difference * difference;
}

// The sum of the terms, which rises with the distance.
static inline double space_gap(const MetricSpace *space, const double *a, const double *b)
{
    double sum = 0;
    for (uint32_t d = 0; d < space->points.dimensions; d++)
        sum += gap_term(space->form, a[d] - b[d]);
    return sum;
}

static inline double gap_distance(DistanceForm form, double gap)
{
    return form == FORM_HALF_SQUARE ? gap / 2 : form == FORM_ROOT_OF_SQUARES ? sqrt(gap) : gap;
}

static inline double distance_gap(DistanceForm form, double distance)
{
    return form == FORM_HALF_SQUARE       ? 2 * distance
           : form == FORM_ROOT_OF_SQUARES ? distance * distance
                                          : distance;
}

// As WIDEST_VECTORS, for the loops over pairs of points, which also gain from AVX-512.
#if defined(__x86_64__) && !defined(__clang__)
#define PAIR_VECTORS __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define PAIR_VECTORS
#endif

// Zeroed, and starting a line of the cache, since a vector that straddles two takes two loads.
void *vector_room(size_t bytes, Pool *pool);

// The points in a chosen order, laid out for taking many distances at once.
enum { BLOCK_POINTS = 32 };

typedef struct {
    const double *blocks; // each holds BLOCK_POINTS values of one dimension after another
    uint32_t dimensions;
    DistanceForm form;
} PointBlocks;

PointBlocks blocks_arrange(const MetricSpace *space, const uint32_t *order, uint32_t count,
                           Pool *pool);

static inline uint32_t whole_blocks(uint32_t count)
{
    return (count + BLOCK_POINTS - 1) / BLOCK_POINTS * BLOCK_POINTS;
}

// From `point` to the places from `first`, which starts a block. Fills whole_blocks(count) values,
// with the same bits as space_gap and gap_distance give.
void blocks_distances(const PointBlocks *blocks, const double *point, uint32_t first,
                      uint32_t count, double *distances);

// How many places stay in the cache while several points are compared with them: whole blocks, and
// at most LONGEST_STRETCH.
enum { LONGEST_STRETCH = 16 * BLOCK_POINTS };
uint32_t blocks_stretch(const PointBlocks *blocks);

// From each of `count` rows of `points`, all of which the blocks hold, to every place. A row's line
// of `distances` is whole_blocks(points.count) long.
void blocks_distance_lines(const PointBlocks *blocks, DataMatrix points, const uint32_t *rows,
                           uint32_t count, double *distances);

// How many such lines are worth taking at once. They never outweigh the points.
static inline uint32_t blocks_lines_at_once(DataMatrix points)
{
    return points.dimensions < 8 ? 1 : points.dimensions < 64 ? points.dimensions / 4 : 16;
}

#endif
