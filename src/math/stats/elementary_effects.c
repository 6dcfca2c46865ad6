#include "math/stats/elementary_effects.h"

#include "base/memory.h"
#include "math/stats/distributions.h"

#include <math.h>

// Over the seeds that have a value at both the point and the next.
static Moments step_change(Responses responses, size_t point, double *scratch)
{
    const double *before = &responses.values[point * responses.seeds];
    size_t count = 0;
    for (size_t s = 0; s < responses.seeds; s++) {
        scratch[count] = before[responses.seeds + s] - before[s];
        count += isnan(scratch[count]) ? 0 : 1;
    }
    return count > 0 ? sample_moments((Sample){scratch, count}) : (Moments){0};
}

MorrisEffect elementary_effects(Responses responses, const InputColumn *input, size_t steps)
{
    Pool pool = {0};
    const size_t trajectories = responses.points / (steps + 1);
    double *scratch = POOL_NEW(&pool, double, responses.seeds);
    double *effects = POOL_NEW(&pool, double, trajectories);
    double *sizes = POOL_NEW(&pool, double, trajectories);
    double *ones = POOL_NEW(&pool, double, trajectories);
    MorrisEffect result = {{NAN, NAN, NAN}, NAN, NAN, NAN, 0};
    double errors = 0;
    double error_count = 0;
    for (size_t p = 0; p + 1 < responses.points; p++) {
        const double step = input->values[p + 1] - input->values[p];
        if (p % (steps + 1) == steps || step == 0)
            continue;
        const Moments change = step_change(responses, p, scratch);
        if (change.n == 0)
            continue;
        const double scale = input->is_categorical ? copysign(1, step) : input->width / step;
        effects[result.count] = change.mean * scale;
        sizes[result.count] = fabs(change.mean * scale);
        ones[result.count++] = 1;
        errors += change.n > 1 ? pow(change.se * scale, 2) : 0;
        error_count += change.n > 1;
    }
    if (result.count > 0) {
        const Moments moments = sample_moments((Sample){effects, result.count});
        const double mu_star = sample_moments((Sample){sizes, result.count}).mean;
        const double half = result.count > 1 ? t_critical(0.05, moments.n - 1) *
                                                   bootstrap_ratio_error(sizes, ones, result.count)
                                             : NAN;
        const bool has_sign = !input->is_categorical || input->levels == 2;
        result.mu_star =
            (IndexEstimate){mu_star, half > mu_star ? 0 : mu_star - half, mu_star + half};
        result.mu = has_sign ? moments.mean : NAN;
        result.sigma = has_sign ? moments.sd : NAN;
        // The mean size of a normal error.
        result.noise = sqrt(M_2_PI * errors / error_count);
    }
    pool_free(&pool);
    return result;
}
