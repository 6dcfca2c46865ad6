#include "math/stats/polynomial_fit.h"

#include "base/maths.h"
#include "base/memory.h"

#include <stdlib.h>

enum { DEGREES = HIGHEST_DEGREE + 1, PAIRED_INPUTS = 5, PAIRED_DEGREE = 5 };
enum { MOST_POINTS_FITTED = 16384, PASSES = 5, OBSERVATIONS_A_TERM = 8 };

static const double F_TO_ENTER = 10;

void orthonormal_polynomials(double place, uint32_t levels, double values[HIGHEST_DEGREE + 1])
{
    double before = 0;
    values[0] = 1;
    for (uint32_t n = 1; n <= HIGHEST_DEGREE; n++) {
        const double ratio = levels > 0 ? (double)n / levels : 0;
        const double step = ratio < 1 ? n * sqrt((1 - ratio * ratio) / (16 * n * n - 4)) : 0;
        const double lower = n > 1 ? before * values[n - 2] : 0;
        values[n] = step > 0 ? ((place - 0.5) * values[n - 1] - lower) / step : 0;
        before = step;
    }
}

// The product of two polynomials, each named by its rank times DEGREES plus its degree. A term in
// one input has 0 as its second.
typedef struct {
    size_t first, second;
    double coefficient;
} PolynomialTerm;

typedef LIST(PolynomialTerm) PolynomialTerms;

static PolynomialTerms list_terms(size_t count)
{
    PolynomialTerms terms = {0};
    for (size_t degree = 1; degree < DEGREES; degree++) {
        for (size_t i = 0; i < count; i++)
            LIST_PUSH(terms, (PolynomialTerm){i * DEGREES + degree, 0, 0});
    }
    const size_t paired = min_size(count, PAIRED_INPUTS) * DEGREES;
    for (size_t a = 0; a < paired; a++) {
        for (size_t b = a - a % DEGREES + DEGREES; b < paired; b++) {
            if (min_size(a % DEGREES, b % DEGREES) > 0 &&
                max_size(a % DEGREES, b % DEGREES) <= PAIRED_DEGREE)
                LIST_PUSH(terms, (PolynomialTerm){a, b, 0});
        }
    }
    return terms;
}

static double take_out_mean(double *residuals, size_t count)
{
    const Moments moments = sample_moments((Sample){residuals, count});
    for (size_t p = 0; p < count; p++)
        residuals[p] -= moments.mean;
    return moments.squares;
}

// Least squares by one term at a time, which settles quickly since they are nearly orthogonal.
static void fit_terms(PolynomialTerms terms, const double *basis, double *residuals, size_t points,
                      size_t observations)
{
    size_t room = observations / OBSERVATIONS_A_TERM;
    for (int pass = 0; pass < PASSES; pass++) {
        double squares = take_out_mean(residuals, points);
        for (PolynomialTerm *term = terms.items; term < terms.items + terms.count; term++) {
            const double *a = &basis[term->first * points];
            const double *b = &basis[term->second * points];
            double along = 0;
            double length = 0;
            for (size_t p = 0; p < points; p++) {
                along += a[p] * b[p] * residuals[p];
                length += a[p] * b[p] * a[p] * b[p];
            }
            const double gain = length > 0 ? along * along / length : 0;
            const bool is_new = term->coefficient == 0;
            if (gain == 0 ||
                (is_new && (room == 0 || gain * (double)observations < F_TO_ENTER * squares)))
                continue;
            room -= is_new;
            squares -= gain;
            term->coefficient += along / length;
            for (size_t p = 0; p < points; p++)
                residuals[p] -= along / length * a[p] * b[p];
        }
    }
}

static void basis_at(const InputColumn *inputs, const uint32_t *ranked, size_t count, size_t point,
                     double *row)
{
    for (size_t i = 0; i < count; i++)
        orthonormal_polynomials(inputs[ranked[i]].places[point], inputs[ranked[i]].levels,
                                &row[i * DEGREES]);
}

// Also drops the terms that were not needed.
static void split_variance(PolynomialTerms *terms, const uint32_t *ranked, PolynomialFit *fit)
{
    size_t kept = 0;
    for (size_t t = 0; t < terms->count; t++) {
        const PolynomialTerm term = terms->items[t];
        const double square = term.coefficient * term.coefficient;
        fit->variance += square;
        fit->in_all[ranked[term.first / DEGREES]] += square;
        if (term.second == 0)
            fit->alone[ranked[term.first / DEGREES]] += square;
        else
            fit->in_all[ranked[term.second / DEGREES]] += square;
        if (square > 0)
            terms->items[kept++] = term;
    }
    terms->count = kept;
}

PolynomialFit polynomial_fit(const double *y, size_t points, size_t together,
                             const InputColumn *inputs, size_t input_count, const uint32_t *ranked,
                             size_t count)
{
    PolynomialFit fit = {NEW(double, points), 0, NEW(double, input_count),
                         NEW(double, input_count)};
    const size_t width = count * DEGREES;
    const size_t most = min_size(points, MOST_POINTS_FITTED);
    size_t used = 0;
    for (size_t p = 0; p < most; p++)
        used += isnan(y[p]) ? 0 : 1;
    double *row = NEW(double, width);
    double *basis = NEW(double, (width * used));
    double *residuals = NEW(double, used);
    for (size_t p = 0, filled = 0; p < most; p++) {
        if (isnan(y[p]))
            continue;
        basis_at(inputs, ranked, count, p, row);
        for (size_t column = 0; column < width; column++)
            basis[column * used + filled] = row[column];
        residuals[filled++] = y[p];
    }
    PolynomialTerms terms = list_terms(used > 0 ? count : 0);
    if (terms.count > 0)
        fit_terms(terms, basis, residuals, used, used / together);
    split_variance(&terms, ranked, &fit);
    for (size_t p = 0; p < points && terms.count > 0; p++) {
        basis_at(inputs, ranked, count, p, row);
        for (const PolynomialTerm *term = terms.items; term < terms.items + terms.count; term++)
            fit.fitted[p] += term->coefficient * row[term->first] * row[term->second];
    }
    free(terms.items);
    free(residuals);
    free(basis);
    free(row);
    return fit;
}

void polynomial_fit_free(PolynomialFit *fit)
{
    free(fit->fitted);
    free(fit->alone);
    free(fit->in_all);
}
