// Points that fill the unit cube evenly. They are made with whole numbers and exact arithmetic, so
// they are the same on every machine.
#ifndef THRONG_MATH_STATS_SPACE_FILLING_H
#define THRONG_MATH_STATS_SPACE_FILLING_H

#include "base/random.h"

#include <stddef.h>

// Point i of a Sobol sample is in block i % SOBOL_BLOCKS. The points of one block depend on each
// other, but the blocks do not, so it is blocks that a bootstrap must draw.
enum { SOBOL_BLOCKS = 8 };

// Fills `order` with 0 to count - 1, in a random order.
void shuffled_order(Random *random, uint32_t *order, size_t count);

// Each of these two gives `count` rows of `dimensions` values in [0, 1), which the caller frees.

// In each dimension, every one of `count` equal intervals holds one point.
double *latin_hypercube(size_t count, size_t dimensions, uint64_t seed);

// Each block is the start of Sobol's sequence, under its own scrambling by Owen's method.
double *scrambled_sobol(size_t count, size_t dimensions, uint64_t seed);

#endif
