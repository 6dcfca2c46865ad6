#include "math/stats/power.h"

#include "math/stats/distributions.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <stdbool.h>

// A non-central F is a Poisson mixture of central ones.
static double noncentral_f_upper(double f, double df1, double df2, double noncentrality)
{
    const double mean = noncentrality / 2;
    const double reach = 10 * sqrt(mean) + 30;
    double chance = 0;
    for (unsigned j = (unsigned)fmax(mean - reach, 0); j <= mean + reach; j++)
        chance += gsl_ran_poisson_pdf(j, mean) * f_upper(f * df1 / (df1 + 2 * j), df1 + 2 * j, df2);
    return fmin(chance, 1);
}

// By halving, since GSL's inverse does not converge for many degrees of freedom.
static double f_critical(double alpha, double df1, double df2)
{
    double low = 1e-30;
    double high = 1e30;
    for (int halving = 0; halving < 64; halving++) {
        const double middle = sqrt(low * high);
        if (f_upper(middle, df1, df2) > alpha)
            low = middle;
        else
            high = middle;
    }
    return high;
}

double power_of(PowerStudy study, double n)
{
    const double squared = study.effect * study.effect;
    if (study.design <= POWER_INDEPENDENT) {
        const bool is_paired = study.design == POWER_PAIRED;
        const double df = is_paired ? n - 1 : 2 * n - 2;
        const double critical = t_critical(study.alpha, df);
        return noncentral_f_upper(critical * critical, 1, df, squared * (is_paired ? n : n / 2));
    }
    const bool is_within = study.design != POWER_ANOVA;
    const double df2 = study.groups * (n - 1) * (is_within ? study.conditions - 1 : 1);
    const double values = n * study.groups * study.conditions;
    return noncentral_f_upper(f_critical(study.alpha, study.df, df2), study.df, df2,
                              squared * values / (is_within ? 1 - study.correlation : 1));
}

double power_sample_size(PowerStudy study, double power)
{
    double too_few = 1;
    double enough = 2;
    while (!(power_of(study, enough) >= power)) {
        if (enough >= MAX_POWER_SIZE)
            return NAN;
        too_few = enough;
        enough = fmin(2 * enough, MAX_POWER_SIZE);
    }
    while (enough - too_few > 1) {
        const double middle = floor((too_few + enough) / 2);
        if (power_of(study, middle) >= power)
            enough = middle;
        else
            too_few = middle;
    }
    return enough;
}
