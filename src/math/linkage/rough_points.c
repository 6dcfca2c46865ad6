// Rounding two points to single precision moves their difference, of length D, by at most 2^-24 of
// their lengths together: that is E, 2^-23 of the origin's length, and a negligible share of D. As
// (D + E)^2 <= (1 + t) D^2 + (1 + 1/t) E^2 for any t, a rough gap exceeds the exact one by at most
// a share and a margin.
#include "math/linkage/rough_points.h"

static const double SHARE = 0x1p-13; // t

RoughPoints rough_points_make(const MetricSpace *space, uint32_t count, Pool *pool)
{
    const uint32_t dimensions = space->points.dimensions;
    const size_t bytes =
        ((size_t)count + ROUGH_BLOCK - 1) / ROUGH_BLOCK * ROUGH_BLOCK * sizeof(float);
    return (RoughPoints){.blocks = vector_room(bytes * dimensions, pool),
                         .terms = vector_room(bytes, pool),
                         .dimensions = dimensions,
                         .form = space->form,
                         .origin = POOL_NEW(pool, float, dimensions),
                         .bounds = vector_room(bytes, pool)};
}

void rough_points_put(RoughPoints *points, uint32_t place, const double *point)
{
    const size_t dimensions = points->dimensions;
    float *block = points->blocks + (size_t)place / ROUGH_BLOCK * ROUGH_BLOCK * dimensions;
    for (size_t d = 0; d < dimensions; d++)
        block[d * ROUGH_BLOCK + place % ROUGH_BLOCK] = (float)point[d];
}

static inline float rough_term(bool is_absolute, float difference)
{
    return is_absolute ? fabsf(difference) : difference * difference;
}

static inline __attribute__((always_inline)) void fill_bounds(bool is_absolute, TermRule rule,
                                                              const RoughPoints *points,
                                                              float own_term, float margin,
                                                              LaneMinima *minima)
{
    const size_t dimensions = points->dimensions;
    const float *restrict origin = points->origin;
    // The second share is to spare, and the rest covers the rounding of the sum.
    const float shrink = (float)(1 / (1 + 2 * SHARE + (double)dimensions * FLT_EPSILON));
    float least[ROUGH_BLOCK];
    for (size_t i = 0; i < ROUGH_BLOCK; i++)
        least[i] = INFINITY;
    const uint32_t count = (points->end + ROUGH_BLOCK - 1) / ROUGH_BLOCK;
    for (uint32_t turn = 0; turn < count; turn++) {
        const uint32_t first = (points->went_back ? count - 1 - turn : turn) * ROUGH_BLOCK;
        const float *restrict block = points->blocks + first * dimensions;
        const float *restrict terms = points->terms + first;
        float *restrict bounds = points->bounds + first;
        float gaps[ROUGH_BLOCK];
#pragma omp simd
        for (size_t i = 0; i < ROUGH_BLOCK; i++)
            gaps[i] = rough_term(is_absolute, origin[0] - block[i]);
        for (size_t d = 1; d < dimensions; d++) {
#pragma omp simd
            for (size_t i = 0; i < ROUGH_BLOCK; i++)
                gaps[i] += rough_term(is_absolute, origin[d] - block[d * ROUGH_BLOCK + i]);
        }
        const uint32_t used = points->end - first;
#pragma omp simd
        for (uint32_t i = 0; i < ROUGH_BLOCK; i++) {
            const float gap = gaps[i] * shrink - margin;
            const float both = terms[i] + own_term;
            const float bound = rule == TERMS_ADD ? gap + both : gap / both;
            bounds[i] = i < used ? bound : NAN;
            least[i] = bounds[i] < least[i] ? bounds[i] : least[i];
        }
    }
    minima_take(minima, least, ROUGH_BLOCK);
}

PAIR_VECTORS void rough_points_bound(RoughPoints *points, const double *origin, float own_term,
                                     TermRule rule, uint32_t end, LaneMinima *minima)
{
    double error = 0; // E, as a gap; the order of its sum can change no result
#pragma omp simd reduction(+ : error)
    for (size_t d = 0; d < points->dimensions; d++) {
        points->origin[d] = (float)origin[d];
        error += gap_term(points->form, origin[d] * FLT_EPSILON);
    }
    points->end = end;
    points->went_back = !points->went_back;
    const bool is_absolute = points->form == FORM_ABSOLUTE;
    const float margin =
        (float)(2 * (is_absolute ? error : error / SHARE) + points->dimensions * (double)FLT_MIN);
    // Constants let each loop be vectorised. Ward's linkage, which divides, takes only squares.
    if (is_absolute)
        fill_bounds(true, TERMS_ADD, points, own_term, margin, minima);
    else if (rule == TERMS_ADD)
        fill_bounds(false, TERMS_ADD, points, own_term, margin, minima);
    else
        fill_bounds(false, TERMS_DIVIDE, points, own_term, margin, minima);
}

PAIR_VECTORS void rough_points_adopt_bounds(RoughPoints *points, uint32_t end, LaneMinima *minima)
{
    points->end = end;
    for (uint32_t place = end; place % ROUGH_BLOCK != 0; place++)
        points->bounds[place] = NAN;
    minima_take(minima, points->bounds, end);
}

PAIR_VECTORS bool rough_points_next_block(const RoughPoints *points, float limit,
                                          RoughCursor *cursor)
{
    enum { HALF = ROUGH_BLOCK / 2 };
    for (uint32_t first = cursor->next; first < points->end; first += ROUGH_BLOCK) {
        const float *bounds = points->bounds + first;
        uint32_t any = 0;
        for (size_t i = 0; i < ROUGH_BLOCK; i++)
            any |= bounds[i] <= limit;
        if (any == 0)
            continue;
        uint32_t low = 0;
        uint32_t high = 0;
        for (uint32_t i = 0; i < HALF; i++) {
            low |= (uint32_t)(bounds[i] <= limit) << i;
            high |= (uint32_t)(bounds[HALF + i] <= limit) << i;
        }
        *cursor = (RoughCursor){first + ROUGH_BLOCK, (uint64_t)high << HALF | low};
        return true;
    }
    return false;
}
