#include "math/stats/responses.h"

#include "base/memory.h"
#include "base/random.h"
#include "math/stats/distributions.h"

#include <math.h>
#include <stdlib.h>

enum { RESAMPLES = 1000 };

double *responses_means(Responses responses)
{
    double *means = NEW(double, responses.points);
    for (size_t p = 0; p < responses.points; p++) {
        // A running mean, which is exact where the values are equal.
        double count = 0;
        for (size_t s = 0; s < responses.seeds; s++) {
            const double value = responses.values[p * responses.seeds + s];
            if (!isnan(value))
                means[p] += (value - means[p]) / ++count;
        }
        means[p] = count > 0 ? means[p] : NAN;
    }
    return means;
}

// The sum of squares of what each seed adds to all its points alike, and its degrees of freedom.
static double seed_squares(Responses responses, const double *means, double *df)
{
    double squares = 0;
    *df = -1;
    for (size_t s = 0; s < responses.seeds; s++) {
        double sum = 0;
        double count = 0;
        for (size_t p = 0; p < responses.points; p++) {
            const double deviation = responses.values[p * responses.seeds + s] - means[p];
            sum += isnan(deviation) ? 0 : deviation;
            count += isnan(deviation) ? 0 : 1;
        }
        squares += count > 0 ? sum * sum / count : 0;
        *df += count > 0;
    }
    return squares;
}

SeedVariance responses_seed_variance(Responses responses, const double *means)
{
    double *defined = NEW(double, responses.points);
    size_t points = 0;
    double within = 0;
    double runs = 0;
    for (size_t p = 0; p < responses.points; p++) {
        for (size_t s = 0; s < responses.seeds; s++) {
            const double deviation = responses.values[p * responses.seeds + s] - means[p];
            within += isnan(deviation) ? 0 : deviation * deviation;
            runs += isnan(deviation) ? 0 : 1;
        }
        if (!isnan(means[p]))
            defined[points++] = means[p];
    }
    const double n = (double)points;
    SeedVariance result = {NAN, NAN, NAN};
    if (runs > n) {
        double seed_df = 0;
        const double residual = fmax(within - seed_squares(responses, means, &seed_df), 0);
        result.noise_df = runs - n - seed_df;
        result.noise = result.noise_df > 0 ? residual / result.noise_df * n / runs : 0;
        const double squares = sample_moments((Sample){defined, points}).squares;
        const double between = fmax(squares - (n - 1) * result.noise, 0) / n;
        within /= runs - n;
        result.share = within / (within + between);
    }
    free(defined);
    return result;
}

double bootstrap_ratio_error(const double *above, const double *below, size_t count)
{
    double ratios[RESAMPLES];
    size_t kept = 0;
    Random random = random_stream(1, 0, 0);
    for (size_t r = 0; r < RESAMPLES && count > 1; r++) {
        double sums[2] = {0, 0};
        for (size_t i = 0; i < count; i++) {
            const uint32_t unit = random_below(&random, (uint32_t)count);
            sums[0] += above[unit];
            sums[1] += below[unit];
        }
        if (sums[1] != 0)
            ratios[kept++] = sums[0] / sums[1];
    }
    if (kept < 2)
        return NAN;
    return sample_moments((Sample){ratios, kept}).sd * sqrt((double)count / (double)(count - 1));
}

double replications_needed(double mean, double sd, double precision)
{
    if (sd == 0)
        return 2;
    const double ratio = sd / (precision * fabs(mean));
    if (!isfinite(ratio * ratio))
        return NAN;
    // The normal distribution asks for a few less than t does.
    double n = fmax(2, floor(1.959963984 * 1.959963984 * ratio * ratio));
    while (n < 1e9 && t_critical(0.05, n - 1) * ratio > sqrt(n))
        n++;
    return n;
}
