#include "math/linkage/metric_space.h"

#include "base/maths.h"

#include <sys/mman.h>

// Dividing by the largest value first keeps the squares in range, and gives whole multiples of a
// row the very same point.
static void make_unit(const double *row, uint32_t dimensions, bool is_centred, double *point)
{
    double largest = 0;
    const double origin = is_centred ? row[0] / 2 : 0;
    for (uint32_t d = 0; d < dimensions; d++)
        largest = fmax(largest, fabs(row[d] / 2 - origin));
    double sum = 0;
    for (uint32_t d = 0; d < dimensions; d++)
        sum += point[d] = largest > 0 ? (row[d] / 2 - origin) / largest : 1;
    double squares = 0;
    for (uint32_t d = 0; d < dimensions; d++) {
        point[d] -= is_centred ? sum / dimensions : 0;
        squares += point[d] * point[d];
    }
    for (uint32_t d = 0; d < dimensions && squares > 0; d++)
        point[d] /= sqrt(squares);
}

static MetricSpace prepare_directions(DataMatrix samples, Distance distance, Pool *pool)
{
    uint32_t dimensions = samples.dimensions;
    for (uint32_t row = 0; row < samples.count; row++)
        dimensions += !row_has_distance(samples, row, distance);
    double *points = POOL_NEW(pool, double, (size_t)samples.count *dimensions);
    for (uint32_t row = 0, own = samples.dimensions; row < samples.count; row++) {
        double *point = points + (size_t)row * dimensions;
        if (row_has_distance(samples, row, distance))
            make_unit(samples_row(samples, row), samples.dimensions,
                      distance == DISTANCE_CORRELATION, point);
        else
            point[own++] = 1;
    }
    return (MetricSpace){{points, samples.count, dimensions}, FORM_HALF_SQUARE, 1};
}

// Scaled by a power of two, so that no square overflows. A column that lies far from zero is moved
// there, which is exact, so that the centres of clusters keep their digits.
static MetricSpace prepare_places(DataMatrix samples, DistanceForm form, Pool *pool)
{
    const size_t size = (size_t)samples.count * samples.dimensions;
    double *points = POOL_NEW(pool, double, size);
    double largest = 0;
    for (uint32_t d = 0; d < samples.dimensions; d++) {
        const double first = samples.values[d];
        bool is_far = true;
        for (size_t i = d; i < size; i += samples.dimensions)
            is_far &= fabs(samples.values[i] - first) <= fabs(first) / 2;
        for (size_t i = d; i < size; i += samples.dimensions) {
            points[i] = samples.values[i] - (is_far ? first : 0);
            largest = fmax(largest, fabs(points[i]));
        }
    }
    int exponent = 0;
    frexp(largest, &exponent);
    const double unit = ldexp(1, exponent - 1);
    for (size_t i = 0; i < size; i++)
        points[i] /= unit;
    return (MetricSpace){{points, samples.count, samples.dimensions}, form, unit};
}

MetricSpace space_prepare(DataMatrix samples, Distance distance, Pool *pool)
{
    if (distance == DISTANCE_COSINE || distance == DISTANCE_CORRELATION)
        return prepare_directions(samples, distance, pool);
    return prepare_places(
        samples, distance == DISTANCE_EUCLIDEAN ? FORM_ROOT_OF_SQUARES : FORM_ABSOLUTE, pool);
}

void *vector_room(size_t bytes, Pool *pool)
{
    enum { CACHE_LINE = 64, LARGE_PAGE = 2 << 20 };
    char *room = POOL_NEW(pool, char, bytes + CACHE_LINE);
    // Large pages are quicker to map, and to step through by columns. A refusal costs only time.
    const size_t before = -(uintptr_t)room % LARGE_PAGE;
    if (bytes >= before + LARGE_PAGE)
        madvise(room + before, (bytes - before) / LARGE_PAGE * LARGE_PAGE, MADV_HUGEPAGE);
    return room + -(uintptr_t)room % CACHE_LINE;
}

PointBlocks blocks_arrange(const MetricSpace *space, const uint32_t *order, uint32_t count,
                           Pool *pool)
{
    const size_t dimensions = space->points.dimensions;
    double *blocks = vector_room(whole_blocks(count) * dimensions * sizeof *blocks, pool);
    for (uint32_t place = 0; place < count; place++) {
        const double *point = samples_row(space->points, order[place]);
        double *block = blocks + (size_t)place / BLOCK_POINTS * BLOCK_POINTS * dimensions;
        for (size_t d = 0; d < dimensions; d++)
            block[d * BLOCK_POINTS + place % BLOCK_POINTS] = point[d];
    }
    return (PointBlocks){blocks, space->points.dimensions, space->form};
}

uint32_t blocks_stretch(const PointBlocks *blocks)
{
    enum { CACHED_VALUES = 3072 };
    return min_u32(whole_blocks(CACHED_VALUES / blocks->dimensions + 1), LONGEST_STRETCH);
}

// Each lane adds up one pair's terms in order, so the width of the vectors changes no bit.
static inline __attribute__((always_inline)) void
fill_distances(DistanceForm form, const double *restrict block, const double *restrict point,
               size_t dimensions, size_t count, double *restrict distances)
{
    for (size_t first = 0; first < count; first += BLOCK_POINTS) {
        double sums[BLOCK_POINTS];
#pragma omp simd
        for (size_t i = 0; i < BLOCK_POINTS; i++)
            sums[i] = gap_term(form, point[0] - block[i]);
        block += BLOCK_POINTS;
        for (size_t d = 1; d < dimensions; d++, block += BLOCK_POINTS) {
#pragma omp simd
            for (size_t i = 0; i < BLOCK_POINTS; i++)
                sums[i] += gap_term(form, point[d] - block[i]);
        }
#pragma omp simd
        for (size_t i = 0; i < BLOCK_POINTS; i++)
            distances[first + i] = gap_distance(form, sums[i]);
    }
}

// A constant form lets each loop be vectorised. gcc 8 crashes on a cloned function that is both
// exported and called in its own file.
PAIR_VECTORS static void measure_blocks(const PointBlocks *blocks, const double *point,
                                        uint32_t first, uint32_t count, double *distances)
{
    const double *block = blocks->blocks + (size_t)first * blocks->dimensions;
    if (blocks->form == FORM_HALF_SQUARE)
        fill_distances(FORM_HALF_SQUARE, block, point, blocks->dimensions, count, distances);
    else if (blocks->form == FORM_ROOT_OF_SQUARES)
        fill_distances(FORM_ROOT_OF_SQUARES, block, point, blocks->dimensions, count, distances);
    else
        fill_distances(FORM_ABSOLUTE, block, point, blocks->dimensions, count, distances);
}

void blocks_distances(const PointBlocks *blocks, const double *point, uint32_t first,
                      uint32_t count, double *distances)
{
    measure_blocks(blocks, point, first, count, distances);
}

void blocks_distance_lines(const PointBlocks *blocks, DataMatrix points, const uint32_t *rows,
                           uint32_t count, double *distances)
{
    const uint32_t stretch = blocks_stretch(blocks);
    for (uint32_t first = 0; first < points.count; first += stretch) {
        for (size_t i = 0; i < count; i++)
            blocks_distances(blocks, samples_row(points, rows[i]), first,
                             min_u32(points.count - first, stretch),
                             distances + i * whole_blocks(points.count) + first);
    }
}
