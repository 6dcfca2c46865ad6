// The studentised range, which GSL lacks.
#ifndef THRONG_MATH_STATS_TUKEY_H
#define THRONG_MATH_STATS_TUKEY_H

#include <stddef.h>

// The p of a t test between two of `means` means, corrected by Tukey's method. NAN for NAN.
double tukey_p(double t, size_t means, double df);

#endif
