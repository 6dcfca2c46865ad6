// Regression, correlation, rank tests, equivalence and the power of an ANOVA. The expected values
// are those of R 4.2.2 for the same made-up table.
#include "math/stats/correlation.h"
#include "math/stats/least_squares.h"
#include "math/stats/rank_anovas.h"
#include "support/findings.h"

#define TABLE                                                                                      \
    "id,g,a,b,y\n"                                                                                 \
    "1,p,1,7,3.1\n"                                                                                \
    "2,q,2,5,4.0\n"                                                                                \
    "3,r,2,8,6.5\n"                                                                                \
    "4,p,4,3,2.2\n"                                                                                \
    "5,q,5,5,7.9\n"                                                                                \
    "6,r,6,1,9.4\n"                                                                                \
    "7,p,7,6,6.5\n"                                                                                \
    "8,q,8,2,8.8\n"                                                                                \
    "9,r,8,9,15.3\n"                                                                               \
    "10,p,10,4,7.0\n"                                                                              \
    "11,q,12,4,12.6\n"                                                                             \
    "12,r,13,7,14.1\n"

static void a_regression_and_its_diagnostics_agree_with_lm(void **state)
{
    write_file("d.csv", TABLE "13,p,,4,5\n");
    const Printed *fit = stats_ok("regress d.csv --measure y --on a,b,g");
    assert_mentions(fit->err, "dropped 1 with a missing value: line 14");
    assert_mentions(fit->err, "compared with 'p'");
    assert_finding(fit, "intercept", "estimate", -1.2786043953674);
    assert_finding(fit, "intercept", "se", 1.5141882737236);
    assert_finding(fit, "a", "t", 6.1608498860235);
    assert_finding(fit, "a", "beta", 0.692997460656);
    assert_finding(fit, "a", "vif", 1.064291414152);
    assert_finding(fit, "b", "ci_low", -0.1094667631863);
    assert_finding(fit, "g=q", "p", 0.0263258836661647);
    assert_finding(fit, "g=r", "ci_high", 7.5241997647980);
    assert_finding(fit, "model", "r2_adjusted", 0.8692281827118);
    assert_finding(fit, "model", "F", 19.2789958266798);
    assert_finding(fit, "model", "residual_sd", 1.5157514039114);
    assert_finding(fit, "cook", "max", 1.672358398218);
    assert_mentions(fit->err, "line 7 alone moves");
    assert_finding(fit, "breusch_pagan", "chi2", 9.758260369314);
    assert_finding(stats_ok("regress d.csv --measure y --on a,g,a:g"), "a:g=r", "estimate",
                   0.2104913678619);
}

static void predictors_that_cannot_be_fitted_are_named(void **state)
{
    write_file("c.csv", "y,a,b,other,sum,same,word,line\n1,0.1,2,5,2.1,7,x,3\n3,0.2,1,1,1.2,7,x,5\n"
                        "2,0.3,5,4,5.3,7,x,7\n5,0.4,3,9,3.4,7,x,9\n4,0.5,8,2,8.5,7,x,11\n"
                        "7,0.6,4,4,4.6,7,x,13\n");
    assert_refused(65, "statsreport regress c.csv --measure y --on a,other,b,sum", "collinear",
                   "'sum' follows exactly from 'a', 'b',");
    assert_refused(65, "statsreport regress c.csv --measure y --on a,same", "'same' is constant");
    assert_refused(65, "statsreport regress c.csv --measure y --on word",
                   "'word' has only the level");
    assert_refused(65, "statsreport regress c.csv --measure y --on a,b,other,a:a,b:b",
                   "6 complete rows");
    assert_refused(64, "statsreport regress c.csv --measure y --on a,y", "'y' is both");
    const Printed *perfect = stats_ok("regress c.csv --measure line --on a");
    assert_finding(perfect, "a", "estimate", 20);
    assert_undefined(perfect, "a", "p");
    assert_mentions(perfect->err, "the fit is perfect");
    assert_undefined(stats_ok("correlate c.csv --columns y,same"), "pearson", "r");
}

static void correlations_and_rank_tests_agree_with_r(void **state)
{
    write_file("d.csv", TABLE);
    const Printed *found = stats_ok("correlate d.csv --columns a,y");
    assert_finding(found, "pearson", "r", 0.766371205544795);
    assert_finding(found, "pearson", "p", 0.003646251090857);
    assert_finding(found, "pearson", "ci_high", 0.930860291015084);
    assert_finding(found, "spearman", "r", 0.775045133672265);
    assert_finding(found, "spearman", "p", 0.003065931421522);
    found = stats_ok("anova d.csv --by g --measure y");
    assert_finding(found, "kruskal_wallis", "chi2", 5.22017543859649);
    assert_finding(found, "kruskal_wallis", "p", 0.07352809364739);
    assert_finding(found, "welch", "F", 3.87304822686227);
    assert_finding(found, "welch", "df2", 5.68122302559311);
    assert_finding(found, "welch", "p", 0.08687537995977);
    found = stats_ok("repeated d.csv --columns a,b,y");
    assert_finding(found, "friedman", "chi2", 3.3617021276596);
    assert_finding(found, "friedman", "p", 0.1862154273667);
}

static void equivalence_agrees_with_two_one_sided_t_tests(void **state)
{
    write_file("d.csv", TABLE);
    const Printed *found = stats_ok("paired d.csv --columns a,y --equivalence 3");
    assert_finding(found, "tost", "p_lower", 5.658341035911e-02);
    assert_finding(found, "tost", "p_upper", 6.470797639633e-05);
    assert_finding(found, "tost", "p", 5.658341035911e-02);
    assert_finding(found, "tost", "ci_low", -3.059963597134);
    assert_mentions(shell("statsreport paired d.csv --columns a,y --equivalence 3")->out,
                    "was not shown");
    assert_mentions(shell("statsreport paired d.csv --columns a,y --equivalence 3.1")->out,
                    "was shown");
    found = stats_ok("paired d.csv --columns a,y --equivalence 0.5d");
    assert_finding(found, "tost", "bound", finding_of(found, "", "paired_t", "sd_diff") / 2);
    found = stats_ok("independent d.csv --by g --levels p,q --measure y --equivalence 9");
    assert_finding(found, "tost", "p", 0.02537610768069);
    assert_refused(64, "statsreport paired d.csv --columns a,y --equivalence -1", "above 0");
}

static void the_power_of_an_anova_agrees_with_the_noncentral_f(void **state)
{
    const struct {
        const char *design;
        double n, total, achieved;
    } cases[] = {{"anova --groups 3", 53, 159, 0.8048872853635},
                 {"repeated --conditions 3", 28, 28, 0.8124546112329},
                 {"mixed --groups 2 --conditions 2", 17, 34, 0.8070367158869}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Printed *found = stats_ok("power --effect 0.25 --design %s", cases[i].design);
        assert_finding(found, "power", "n", cases[i].n);
        assert_finding(found, "power", "total", cases[i].total);
        assert_near(finding_of(found, "", "power", "achieved"), cases[i].achieved, 1e-8);
    }
    assert_refused(64, "statsreport power --effect 0.25 --design anova", "needs --groups");
}

// With whole numbers, an offset of 10^9 is exact, so it may change nothing but the intercept.
static void fits_and_ranks_keep_their_defining_properties(void **state)
{
    enum { ROWS = 30, COUNT = 3 };
    for (uint32_t seed = 0; seed < 50; seed++) {
        Random random = random_stream(seed, 0, 0);
        double x[COUNT][ROWS], far[COUNT][ROWS], y[ROWS], cubed[ROWS];
        for (size_t row = 0; row < ROWS; row++) {
            for (size_t k = 0; k < COUNT; k++)
                far[k][row] = (x[k][row] = random_below(&random, 20)) + 1e9;
            y[row] = x[0][row] + random_below(&random, 15);
            cubed[row] = y[row] * y[row] * y[row];
        }
        Pool pool = {0};
        const Sample ys = {y, ROWS};
        const Regression fit =
            least_squares_fit((const double *[]){x[0], x[1], x[2]}, COUNT, ys, &pool);
        const Regression moved =
            least_squares_fit((const double *[]){far[0], far[1], far[2]}, COUNT, ys, &pool);
        double leverage = 0;
        for (size_t k = 0; k < COUNT; k++) {
            double product = 0;
            for (size_t row = 0; row < ROWS; row++)
                product += fit.residuals[row] * x[k][row];
            assert_near(product, 0, 1e-9);
            assert_near(moved.slopes[k].test.t, fit.slopes[k].test.t, 1e-10);
        }
        for (size_t row = 0; row < ROWS; row++)
            leverage += fit.leverages[row];
        assert_near(leverage, COUNT + 1, 1e-10);
        const Sample first = {x[0], ROWS};
        assert_near(least_squares_fit(&first.values, 1, ys, &pool).p,
                    correlation_pearson(first, ys).p, 1e-12);
        assert_near(correlation_spearman(first, (Sample){cubed, ROWS}).r,
                    correlation_spearman(first, ys).r, 1e-14);
        assert_near(kruskal_wallis((Sample[]){{cubed, 7}, {cubed + 7, 23}}, 2).chi2,
                    kruskal_wallis((Sample[]){{y + 7, 23}, {y, 7}}, 2).chi2, 1e-12);
        pool_free(&pool);
    }
}

static void plots_name_their_axes(void **state)
{
    write_file("d.csv", TABLE);
    stats_ok("regress d.csv --measure y --on a --plot r.svg");
    stats_ok("correlate d.csv --columns a,y --plot c.svg");
    assert_int_equal(shell("grep -q 'fitted value' r.svg && grep -q 'r = .77' c.svg")->status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_regression_and_its_diagnostics_agree_with_lm),
        cmocka_unit_test(predictors_that_cannot_be_fitted_are_named),
        cmocka_unit_test(correlations_and_rank_tests_agree_with_r),
        cmocka_unit_test(equivalence_agrees_with_two_one_sided_t_tests),
        cmocka_unit_test(the_power_of_an_anova_agrees_with_the_noncentral_f),
        cmocka_unit_test(fits_and_ranks_keep_their_defining_properties),
        cmocka_unit_test(plots_name_their_axes),
    };
    return RUN_TESTS(tests);
}
