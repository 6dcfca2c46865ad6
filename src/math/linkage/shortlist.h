// A cluster remembers the nearest few that it saw, and how far the rest were. A union is never
// nearer than the nearer of its parts. So while one of the few, or what it has become, is nearer
// than the rest were, the cluster need not look at them all again.
#ifndef THRONG_MATH_LINKAGE_SHORTLIST_H
#define THRONG_MATH_LINKAGE_SHORTLIST_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

enum { SHORTLISTED = 5 };

// The least of the values that fell to each lane, which vectors find at almost no cost.
enum { MINIMA_LANES = 16 };

typedef struct {
    float of_lane[MINIMA_LANES];
} LaneMinima;

static inline LaneMinima minima_start(void)
{
    LaneMinima minima;
    for (size_t lane = 0; lane < MINIMA_LANES; lane++)
        minima.of_lane[lane] = INFINITY;
    return minima;
}

// Reads whole lanes, and passes over NAN.
static inline void minima_take(LaneMinima *restrict minima, const float *restrict values,
                               size_t count)
{
    for (const float *part = values; part < values + count; part += MINIMA_LANES) {
#pragma omp simd
        for (size_t i = 0; i < MINIMA_LANES; i++)
            minima->of_lane[i] = part[i] < minima->of_lane[i] ? part[i] : minima->of_lane[i];
    }
}

// A limit that more than SHORTLISTED of the values are within, and seldom many more.
static inline float minima_limit(const LaneMinima *minima)
{
    const float *least = minima->of_lane;
    int32_t lower[MINIMA_LANES] = {0};
    for (size_t other = 0; other < MINIMA_LANES; other++) {
#pragma omp simd
        for (size_t lane = 0; lane < MINIMA_LANES; lane++)
            lower[lane] += least[other] < least[lane];
    }
    float limit = -INFINITY;
#pragma omp simd reduction(max : limit)
    for (size_t lane = 0; lane < MINIMA_LANES; lane++) {
        const float value = lower[lane] <= SHORTLISTED ? least[lane] : -INFINITY;
        limit = value > limit ? value : limit;
    }
    return limit;
}

#endif
