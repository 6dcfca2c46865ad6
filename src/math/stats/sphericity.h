// Sphericity of `p` orthonormal contrasts between conditions, whose error has `df` degrees of
// freedom each.
#ifndef THRONG_MATH_STATS_SPHERICITY_H
#define THRONG_MATH_STATS_SPHERICITY_H

#include <stddef.h>

typedef struct {
    double gg, hf; // Greenhouse-Geisser, and Huynh-Feldt with Lecoutre's correction; at most 1
} Epsilons;

// `products` is the square matrix of the contrasts' residual products, or else that of the people,
// which has the same eigenvalues. Only its lower triangle is read.
Epsilons sphericity_epsilons(const double *products, size_t size, double p, double df);

// Replaces the lower triangle of the contrasts' products by its Cholesky factor, and gives the
// logarithm of Mauchly's W. NAN if some contrasts follow exactly from the others.
double sphericity_factorise(double *products, size_t size);

double mauchly_p(double log_w, double p, double df);

#endif
