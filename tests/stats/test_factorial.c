// Properties of the factorial arithmetic, on seeded random designs.
#include "math/stats/distributions.h"
#include "math/stats/marginal_means.h"
#include "math/stats/repeated.h"
#include "math/stats/tukey.h"
#include "support/testing.h"

#define assert_close(actual, expected) assert_near(actual, expected, 1e-9 * fabs(expected) + 1e-12)

// Every group has two people, and the `extra` ones fall at random, mostly in the first groups.
static FactorialData random_data(FactorCrossing crossing, size_t extra, Random *random, Pool *pool)
{
    const size_t groups = crossing_cells(&crossing, crossing_between(&crossing));
    const size_t width = crossing_cells(&crossing, crossing_within(&crossing));
    const size_t people = 2 * groups + extra;
    uint32_t *group_of = POOL_NEW(pool, uint32_t, people);
    double *values = POOL_NEW(pool, double, people *width);
    for (size_t person = 0; person < people; person++) {
        group_of[person] = person < 2 * groups ? person % groups
                                               : (size_t)(groups * pow(random_uniform(random), 4));
        for (size_t c = 0; c < width; c++)
            values[person * width + c] = uniform_between(random, 0, 1 + c % 3) + person % 3;
    }
    return (FactorialData){crossing, people, group_of, values, 0};
}

static void equal_groups_share_out_the_total_sum_of_squares(void **state)
{
    Random random = random_stream(1, 0, 0);
    for (int trial = 0; trial < 100; trial++) {
        Pool pool = {0};
        FactorCrossing crossing = {1 + trial % 4, (size_t)trial / 4 % (2 + trial % 4), {0}};
        for (size_t f = 0; f < crossing.count; f++)
            crossing.levels[f] = (size_t)uniform_between(&random, 2, 5);
        const FactorialFit fit = factorial_fit(random_data(crossing, 0, &random, &pool), &pool);
        FactorialEffect effects[FACTOR_SETS];
        factorial_anova(&fit, effects);
        const size_t count = fit.data.people * fit.conditions;
        double sum = 0;
        for (FactorSet set = 1; set <= crossing_all(&crossing); set++) {
            const bool has_own_error = set == 1 || (set & crossing_between(&crossing)) == 0;
            sum += effects[set].ss + (has_own_error ? effects[set].ss_error : 0);
        }
        if (crossing.between == 0) { // the two people's own difference belongs to no effect
            const Moments first = sample_moments((Sample){fit.data.values, count / 2});
            const Moments second = sample_moments((Sample){fit.data.values + count / 2, count / 2});
            sum += count / 4.0 * pow(first.mean - second.mean, 2);
        }
        assert_close(sum, sample_moments((Sample){fit.data.values, count}).squares);
        pool_free(&pool);
    }
}

// With two rows, the interaction is the weighted spread of the differences between them.
static void an_interaction_of_very_unequal_groups_has_its_closed_form(void **state)
{
    Random random = random_stream(2, 0, 0);
    for (size_t levels = 2; levels < 600; levels = 3 * levels - 1) {
        Pool pool = {0};
        const FactorialFit fit = factorial_fit(
            random_data((FactorCrossing){2, 2, {2, levels}}, 20000, &random, &pool), &pool);
        FactorialEffect effects[FACTOR_SETS];
        factorial_anova(&fit, effects);
        double weights = 0, sum = 0, squares = 0;
        for (size_t l = 0; l < levels; l++) {
            const double weight = 1 / (1 / fit.sizes[l] + 1 / fit.sizes[levels + l]);
            const double difference = fit.means[l] - fit.means[levels + l];
            weights += weight;
            sum += weight * difference;
            squares += weight * difference * difference;
        }
        assert_close(effects[3].ss, squares - sum * sum / weights);
        pool_free(&pool);
    }
}

static void one_factor_within_is_the_repeated_anova_even_with_few_people(void **state)
{
    Random random = random_stream(3, 0, 0);
    for (size_t levels = 3; levels < 40; levels += 3) {
        Pool pool = {0};
        const FactorialFit fit =
            factorial_fit(random_data((FactorCrossing){1, 0, {levels}}, 10, &random, &pool), &pool);
        Sample *conditions = POOL_NEW(&pool, Sample, levels);
        for (size_t c = 0; c < levels; c++) {
            double *values = POOL_NEW(&pool, double, 12);
            for (size_t person = 0; person < 12; person++)
                values[person] = fit.data.values[person * levels + c];
            conditions[c] = (Sample){values, 12};
        }
        FactorialEffect effects[FACTOR_SETS];
        factorial_anova(&fit, effects);
        const RepeatedAnova expected = anova_repeated(conditions, levels);
        assert_close(effects[1].f, expected.f);
        assert_close(effects[1].eps_gg, expected.eps_gg);
        assert_close(effects[1].eps_hf, expected.eps_hf);
        const MarginalMeans means = marginal_means(&fit, 1, &pool);
        const double exact = marginal_simple_effects(&means, 0, &pool)->p_exact;
        if (levels <= 12)
            assert_close(exact, expected.wilks.p);
        else
            assert_true(isnan(exact) && effects[1].why_no_mauchly != NULL);
        pool_free(&pool);
    }
}

// From R's ptukey, and for few degrees of freedom or many means from its integrate.
static void tukeys_p_is_that_of_the_studentised_range(void **state)
{
    assert_near(tukey_p(3.5 / M_SQRT2, 3, 10), 0.07710331083866, 1e-8);
    assert_near(tukey_p(5 / M_SQRT2, 20, 60), 0.07853608559791, 1e-8);
    assert_near(tukey_p(6 / M_SQRT2, 100, 1000), 0.0660254618330, 1e-8);
    assert_near(tukey_p(20 / M_SQRT2, 4, 1), 0.0819027162232, 1e-8);
    assert_near(tukey_p(-9 / M_SQRT2, 5, 2), 0.0718044790532, 1e-8);
    for (int i = 0; i < 200; i++) { // between the uncorrected p and Bonferroni's
        const double t = i % 20 * 1.5, df = pow(4, floor(i / 20.0)), p = t_two_sided(t, df);
        assert_between(tukey_p(t, 6, df), t > 0 ? 1.01 * p : 1, fmin(15.001 * p, 1));
    }
}

int main(void)
{
    stats_start();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_groups_share_out_the_total_sum_of_squares),
        cmocka_unit_test(an_interaction_of_very_unequal_groups_has_its_closed_form),
        cmocka_unit_test(one_factor_within_is_the_repeated_anova_even_with_few_people),
        cmocka_unit_test(tukeys_p_is_that_of_the_studentised_range),
    };
    return RUN_TESTS(tests);
}
