// One curve is compared with a block of others at once, each in its own lane of the vector
// registers. No lane reads another, so the width of the registers cannot change a result.
#include "math/linkage/curves.h"

#include "base/maths.h"
#include "base/parallel.h"

#include <stdatomic.h>
#include <stdlib.h>

// Each cell waits for the one before it, so a block fills several registers.
enum { BLOCK_CURVES = 32 };

typedef struct {
    float of[BLOCK_CURVES];
} CurveLanes;

// Each has a value for every point of the block's curves.
typedef struct {
    CurveLanes *x, *y, *z;
    CurveLanes *cells; // the latest row of the table of costs
    uint32_t length;
    bool is_flat; // every z is the same
} CurveBlock;

#define INLINED static inline __attribute__((always_inline))

INLINED CurveLanes lanes_all(float value)
{
    CurveLanes lanes;
    for (size_t lane = 0; lane < BLOCK_CURVES; lane++)
        lanes.of[lane] = value;
    return lanes;
}

INLINED float squared_gap(CurveBlock block, CurveVertex point, size_t place, size_t lane)
{
    const float x = block.x[place].of[lane] - point.x;
    const float y = block.y[place].of[lane] - point.y;
    const float z = block.z[place].of[lane] - point.z;
    return block.is_flat ? x * x + y * y : x * x + y * y + z * z;
}

// Floats from 0 up are in the order of their bits. gcc would join max_float with the comparisons
// around it into branches, which take three times as long.
INLINED float greater_cost(float a, float b)
{
    return float_from_bits(max_u32(float_bits(a), float_bits(b)));
}

// The cost of the best way to pair the points off in order: the sum of the squared gaps, or else
// the greatest.
INLINED CurveLanes align(CurveBlock block, const CurveVertex *curve, bool sums)
{
    for (uint32_t row = 0; row < block.length; row++) {
        const CurveVertex point = curve[row];
        CurveLanes before = lanes_all(row == 0 ? 0 : INFINITY); // the better of left and diagonal
        for (size_t place = 0; place < block.length; place++) {
#pragma omp simd
            for (size_t lane = 0; lane < BLOCK_CURVES; lane++) {
                const float gap = squared_gap(block, point, place, lane);
                const float above = block.cells[place].of[lane];
                const float best = min_float(before.of[lane], above);
                const float cost = sums ? best + gap : greater_cost(gap, best);
                block.cells[place].of[lane] = cost;
                before.of[lane] = min_float(cost, above);
            }
        }
    }
    return block.cells[block.length - 1];
}

// The squared gap from the point, of either curve, that is farthest from all of the other's.
INLINED CurveLanes farthest_gap(CurveBlock block, const CurveVertex *curve)
{
    CurveLanes farthest = lanes_all(0);
    for (uint32_t row = 0; row < block.length; row++) {
        const CurveVertex point = curve[row];
        CurveLanes nearest = lanes_all(INFINITY);
        for (size_t place = 0; place < block.length; place++) {
#pragma omp simd
            for (size_t lane = 0; lane < BLOCK_CURVES; lane++) {
                const float gap = squared_gap(block, point, place, lane);
                block.cells[place].of[lane] = min_float(block.cells[place].of[lane], gap);
                nearest.of[lane] = min_float(nearest.of[lane], gap);
            }
        }
        for (size_t lane = 0; lane < BLOCK_CURVES; lane++)
            farthest.of[lane] = max_float(farthest.of[lane], nearest.of[lane]);
    }
    for (size_t place = 0; place < block.length; place++) {
        for (size_t lane = 0; lane < BLOCK_CURVES; lane++)
            farthest.of[lane] = max_float(farthest.of[lane], block.cells[place].of[lane]);
    }
    return farthest;
}

INLINED CurveLanes compare_by(CurveDistance distance, CurveBlock block, bool is_flat,
                              const CurveVertex *curve)
{
    block.is_flat = is_flat;
    if (distance == CURVE_HAUSDORFF)
        return farthest_gap(block, curve);
    return distance == CURVE_DTW ? align(block, curve, true) : align(block, curve, false);
}

// Constant arguments give each case a loop of its own, with no branch in it.
WIDEST_VECTORS static void compare_block(CurveDistance distance, const CurveBlock *block,
                                         const CurveVertex *curve, CurveLanes *squares)
{
    for (size_t place = 0; place < block->length; place++)
        block->cells[place] = lanes_all(INFINITY);
    *squares = block->is_flat ? compare_by(distance, *block, true, curve)
                              : compare_by(distance, *block, false, curve);
}

typedef struct {
    Curves curves;
    CurveDistance distance;
    bool is_flat;
    double *distances;
    Progress progress;
    atomic_uint_least64_t pairs_done;
} CurveJob;

// From the curves of the block that starts at `first` to all the later ones.
static void fill_block(CurveJob *job, const CurveBlock *block, uint32_t first, bool reports)
{
    const Curves curves = job->curves;
    for (uint32_t lane = 0; lane < BLOCK_CURVES; lane++) {
        const CurveVertex *curve = curve_at(curves, min_u32(first + lane, curves.count - 1));
        for (size_t place = 0; place < curves.length; place++) {
            block->x[place].of[lane] = curve[place].x;
            block->y[place].of[lane] = curve[place].y;
            block->z[place].of[lane] = curve[place].z;
        }
    }
    const double divisor = job->distance == CURVE_DTW ? curves.length : 1;
    const size_t count = curves.count;
    for (uint32_t later = first + 1; later < count; later++) {
        CurveLanes squares;
        compare_block(job->distance, block, curve_at(curves, later), &squares);
        const uint32_t lanes = min_u32(later - first, BLOCK_CURVES);
        for (uint32_t lane = 0; lane < lanes; lane++)
            job->distances[later * count + first + lane] =
                job->distances[(first + lane) * count + later] = sqrt(squares.of[lane] / divisor);
        job->pairs_done += lanes;
        const uint64_t done = job->pairs_done;
        if (reports)
            progress_report(job->progress,
                            2 * (double)done / (curves.count * (curves.count - 1.0)));
    }
}

static void fill_blocks(void *context, Range range)
{
    CurveJob *job = context;
    const size_t length = job->curves.length;
    // A register that straddles two lines of the cache takes longer to load and store.
    char *memory = NEW(char, (4 * length + 1) * sizeof(CurveLanes));
    CurveLanes *lanes = (void *)(memory + -(uintptr_t)memory % sizeof(CurveLanes));
    const CurveBlock block = {
        lanes,       lanes + length, lanes + 2 * length, lanes + 3 * length, job->curves.length,
        job->is_flat};
    for (uint32_t index = range.begin; index < range.end; index++)
        fill_block(job, &block, index * BLOCK_CURVES, range.worker == 0);
    free(memory);
}

DataMatrix curves_distances(Curves curves, CurveDistance distance, TreeResources effort, Pool *pool)
{
    const size_t count = curves.count;
    CurveJob job = {curves,          distance, true, POOL_NEW(pool, double, count *count),
                    effort.progress, 0};
    for (size_t i = 0; i < count * curves.length; i++)
        job.is_flat &= curves.points[i].z == curves.points[0].z;
    parallel_for((curves.count + BLOCK_CURVES - 1) / BLOCK_CURVES, 1, effort.threads, fill_blocks,
                 &job);
    return (DataMatrix){job.distances, curves.count, curves.count};
}
