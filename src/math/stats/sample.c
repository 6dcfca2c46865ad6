#include "math/stats/sample.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/order.h"
#include "base/radix_sort.h"
#include "math/stats/decimal.h"

#include <gsl/gsl_statistics_double.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

Moments sample_moments(Sample sample)
{
    const double n = (double)sample.count;
    if (sample.count == 0)
        return (Moments){0, NAN, NAN, NAN, 0, NAN, NAN};
    // About the first value, so that equal values have no spread at all.
    const double origin = sample.values[0];
    double *offsets = NEW(double, sample.count);
    long double sum = 0;
    for (size_t i = 0; i < sample.count; i++)
        sum += offsets[i] = decimal_subtract(sample.values[i], origin);
    const double offset = (double)(sum / n);
    const double squares = gsl_stats_tss_m(offsets, 1, sample.count, offset);
    free(offsets);
    const double sd = sqrt(ratio(squares, n - 1));
    return (Moments){n,     decimal_subtract(origin, -offset), sd, sd / sqrt(n), squares, origin,
                     offset};
}

double moments_difference(Moments a, Moments b)
{
    return decimal_subtract(decimal_subtract(a.origin, b.origin),
                            decimal_subtract(b.offset, a.offset));
}

enum { RADIX_FROM = 2000 };

// Sorts the values' bits, changed so that they rise with the values.
static void sort_by_bits(double *values, size_t count)
{
    const uint64_t sign = UINT64_C(1) << 63;
    uint64_t *words = memcpy(NEW(uint64_t, count), values, count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        words[i] ^= words[i] & sign ? UINT64_MAX : sign;
    radix_sort(words, count, 0);
    for (size_t i = 0; i < count; i++)
        words[i] ^= words[i] & sign ? sign : UINT64_MAX;
    memcpy(values, words, count * sizeof *values);
    free(words);
}

double *sample_sorted(Sample sample, double origin)
{
    double *sorted = NEW(double, sample.count);
    for (size_t i = 0; i < sample.count; i++)
        sorted[i] = origin == 0 ? sample.values[i] : decimal_subtract(sample.values[i], origin);
    if (sample.count >= RADIX_FROM)
        sort_by_bits(sorted, sample.count);
    else
        qsort(sorted, sample.count, sizeof *sorted, order_doubles);
    return sorted;
}

Quartiles sample_quartiles(Sample sample)
{
    if (sample.count == 0)
        return (Quartiles){NAN, NAN, NAN, NAN, NAN};
    double *sorted = sample_sorted(sample, 0);
    double at[5];
    for (int quarter = 0; quarter <= 4; quarter++)
        at[quarter] = gsl_stats_quantile_from_sorted_data(sorted, 1, sample.count, quarter / 4.0);
    free(sorted);
    return (Quartiles){at[0], at[1], at[2], at[3], at[4]};
}

double *sample_differences(Sample x, Sample y)
{
    double *differences = NEW(double, x.count);
    for (size_t i = 0; i < x.count; i++)
        differences[i] = decimal_subtract(x.values[i], y.values[i]);
    return differences;
}
