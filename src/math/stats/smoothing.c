#include "math/stats/smoothing.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTHS_TRIED = 7 }; // from twice the range, each half the last

static double smoothed_at(Sample x, Sample y, double width, double at)
{
    double powers[3] = {0, 0, 0};
    double products[2] = {0, 0};
    for (size_t i = 0; i < x.count; i++) {
        const double distance = (x.values[i] - at) / width;
        const double weight = exp(-distance * distance / 2);
        powers[0] += weight;
        powers[1] += weight * distance;
        powers[2] += weight * distance * distance;
        products[0] += weight * y.values[i];
        products[1] += weight * distance * y.values[i];
    }
    return (powers[2] * products[0] - powers[1] * products[1]) /
           (powers[0] * powers[2] - powers[1] * powers[1]);
}

static double squares_about(const SmoothTrend *trend, Sample x, Sample y)
{
    double squares = 0;
    for (size_t i = 0; i < x.count; i++) {
        const double place =
            TREND_STEPS * (x.values[i] - trend->x[0]) / (trend->x[TREND_STEPS] - trend->x[0]);
        const size_t step = (size_t)fmin(place, TREND_STEPS - 1);
        const double fitted =
            trend->y[step] + (place - (double)step) * (trend->y[step + 1] - trend->y[step]);
        squares += (y.values[i] - fitted) * (y.values[i] - fitted);
    }
    return squares;
}

SmoothTrend smooth_trend(Sample x, Sample y)
{
    double *sorted = sample_sorted(x, 0);
    const double low = sorted[0];
    const double range = sorted[x.count - 1] - low;
    double gap = 0;
    for (size_t i = 1; i < x.count; i++)
        gap = fmax(gap, sorted[i] - sorted[i - 1]);
    free(sorted);
    const double n = (double)x.count;
    SmoothTrend best = {0};
    double least = INFINITY;
    for (int halvings = 0; halvings < WIDTHS_TRIED; halvings++) {
        const double width = fmax(ldexp(2 * range, -halvings), gap / 2);
        SmoothTrend trend;
        for (int step = 0; step <= TREND_STEPS; step++) {
            trend.x[step] = low + range * step / TREND_STEPS;
            trend.y[step] = smoothed_at(x, y, width, trend.x[step]);
        }
        // Roughly the coefficients that a kernel of this width is worth.
        const double coefficients = fmax(2, 1.3 + range / width / sqrt(2 * M_PI));
        const double criterion = n * log(squares_about(&trend, x, y)) + coefficients * log(n);
        if (halvings == 0 || criterion < least) {
            best = trend;
            least = criterion;
        }
    }
    return best;
}
