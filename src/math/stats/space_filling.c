#include "math/stats/space_filling.h"

#include "base/maths.h"
#include "base/memory.h"

#include <gsl/gsl_qrng.h>
#include <stdlib.h>

enum { GSL_DIMENSIONS = 40, SCRAMBLED_BITS = 20 };
enum { PURPOSE_ORDER, PURPOSE_SCRAMBLE };

void shuffled_order(Random *random, uint32_t *order, size_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = random_below(random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
}

double *latin_hypercube(size_t count, size_t dimensions, uint64_t seed)
{
    double *points = NEW(double, (count * dimensions));
    uint32_t *order = NEW(uint32_t, count);
    for (uint32_t d = 0; d < dimensions; d++) {
        Random random = random_stream(seed, d, PURPOSE_ORDER);
        shuffled_order(&random, order, count);
        // Clear of the interval's ends, so that a rounded value stays inside it.
        for (size_t i = 0; i < count; i++)
            points[i * dimensions + d] =
                (order[i] + 0.01 + 0.98 * random_uniform(&random)) / (double)count;
    }
    free(order);
    return points;
}

// Whether a bit is flipped depends on the bits before it.
static double scramble(double value, Random random)
{
    const uint32_t bits = (uint32_t)(value * (1U << SCRAMBLED_BITS)) | 1U << SCRAMBLED_BITS;
    uint32_t scrambled = 0;
    for (int rest = SCRAMBLED_BITS; rest > 0; rest--) {
        random.drawn = bits >> rest;
        scrambled = scrambled << 1 | ((bits >> (rest - 1) ^ random_below(&random, 2)) & 1);
    }
    random.drawn = bits;
    return (scrambled + random_below(&random, 1U << 24) * 0x1p-24) / (1U << SCRAMBLED_BITS);
}

double *scrambled_sobol(size_t count, size_t dimensions, uint64_t seed)
{
    const size_t width = min_size(dimensions, GSL_DIMENSIONS);
    const size_t longest = (count + SOBOL_BLOCKS - 1) / SOBOL_BLOCKS;
    double *plain = NEW(double, (longest * width));
    gsl_qrng *sequence = gsl_qrng_alloc(gsl_qrng_sobol, (unsigned)width);
    // GSL skips the first point, which is the origin.
    for (size_t i = 1; i < longest; i++)
        gsl_qrng_get(sequence, &plain[i * width]);
    gsl_qrng_free(sequence);
    double *points = NEW(double, (count * dimensions));
    uint32_t *order = NEW(uint32_t, longest);
    for (uint32_t block = 0; block < SOBOL_BLOCKS; block++) {
        const size_t size = (count + SOBOL_BLOCKS - 1 - block) / SOBOL_BLOCKS;
        for (uint32_t d = 0; d < dimensions; d++) {
            const uint32_t stream = d * SOBOL_BLOCKS + block;
            // Dimensions beyond GSL's take its own again, with the points in another order.
            Random random = random_stream(seed, stream, PURPOSE_ORDER);
            if (d >= width)
                shuffled_order(&random, order, size);
            for (size_t i = 0; i < size; i++)
                points[(i * SOBOL_BLOCKS + block) * dimensions + d] =
                    scramble(plain[(d >= width ? order[i] : i) * width + d % width],
                             random_stream(seed, stream, PURPOSE_SCRAMBLE));
        }
    }
    free(order);
    free(plain);
    return points;
}
