// A polynomial that imitates a simulation, and whose own variance can be split exactly among the
// inputs, because its terms are orthonormal over their domains.
#ifndef THRONG_MATH_STATS_POLYNOMIAL_FIT_H
#define THRONG_MATH_STATS_POLYNOMIAL_FIT_H

#include "math/stats/responses.h"

enum { HIGHEST_DEGREE = 8 };

// Fills in the polynomials of degrees 0 to HIGHEST_DEGREE at a place from 0 to 1. They are
// Legendre's if `levels` is 0, and else Gram's, of which those from degree `levels` on are 0.
void orthonormal_polynomials(double place, uint32_t levels, double values[HIGHEST_DEGREE + 1]);

typedef struct {
    double *fitted; // by point
    double variance;
    double *alone, *in_all; // by input: the variance of its own terms, and of all that hold it
} PolynomialFit;

// Fits terms in one input or two, and keeps those that `y` clearly needs. `ranked` lists the
// `count` inputs that it may use, the most important first. Every `together` points in a row count
// as one observation.
PolynomialFit polynomial_fit(const double *y, size_t points, size_t together,
                             const InputColumn *inputs, size_t input_count, const uint32_t *ranked,
                             size_t count);
void polynomial_fit_free(PolynomialFit *fit);

#endif
