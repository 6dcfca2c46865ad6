// Both integrands are smooth and vanish at either end, so the trapezoid rule converges
// geometrically. Only positive terms are added, which keeps a small p accurate.
#include "math/stats/tukey.h"

#include "math/stats/distributions.h"

#include <math.h>

static double normal_below(double z)
{
    return erfc(-z * M_SQRT1_2) / 2;
}

// That the range of `count` standard normal values exceeds `width`. z is the largest of them.
static double range_upper(double width, double count)
{
    enum { STEPS = 56 };
    const double step = 0.25;
    double sum = 0;
    for (int i = 0; i <= STEPS; i++) {
        const double z = width / 2 - 6.5 + step * i;
        const double below = normal_below(z);
        const double far_below = fmin(normal_below(z - width) / below, 1);
        sum -= exp((count - 1) * log(below) - z * z / 2) * expm1((count - 1) * log1p(-far_below));
    }
    return count * sum * step / sqrt(2 * M_PI);
}

double tukey_p(double t, size_t means, double df)
{
    const double uncorrected = t_two_sided(t, df);
    if (means <= 2 || !(uncorrected > 0))
        return uncorrected;
    // Over u, the logarithm of the estimated SD, outward from near the peak.
    const double step = fmin(0.1, 0.4 / sqrt(df));
    const double peak = -log1p(t * t / df) / 2;
    const double log_scale = M_LN2 + df / 2 * (log(df / 2) - 1) - lgamma(df / 2);
    double sum = 0;
    for (int direction = -1; direction <= 1; direction += 2) {
        double term = INFINITY;
        for (int i = direction > 0; term > 1e-12 * sum; i++) {
            const double u = peak + direction * i * step;
            term = exp(log_scale + df * (u - expm1(2 * u) / 2)) *
                   range_upper(M_SQRT2 * fabs(t) * exp(u), (double)means);
            sum += term;
        }
    }
    return fmin(fmax(sum * step, uncorrected), 1);
}
