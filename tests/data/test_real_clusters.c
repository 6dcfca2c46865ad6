// Largest shares from SciPy, for 200 samples of real Big Five scores in the folder THRONG_DATA.
#include "support/testing.h"

static void real_scores_give_the_shares_that_scipy_does(void **state)
{
    static const struct {
        const char *method;
        double mean, sd;
    } EXPECTED[] = {{"single,cosine", 0.977, 0.005},
                    {"complete,cosine", 0.496, 0.109},
                    {"average,cosine", 0.868, 0.074},
                    {"ward,euclidean", 0.314, 0.049},
                    {"ward,cosine", 0.355, 0.064}};
    const Printed *printed =
        shell("crowdcluster compare \"$THRONG_DATA/stats/bfi_ocean01.csv\" --seeds 1:200 -o r");
    assert_null(strstr(printed->out, "does not hold"));
    for (size_t i = 0; i < COUNT_OF(EXPECTED); i++) {
        printed =
            shell("grep '^%s,largest_share,200,' r/summary.csv | cut -d, -f5", EXPECTED[i].method);
        // Three standard errors of the difference, and the reference's rounding.
        assert_near(strtod(printed->out, NULL), EXPECTED[i].mean,
                    3 * EXPECTED[i].sd * sqrt(2 / 200.0) + 0.0005);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_scores_give_the_shares_that_scipy_does),
    };
    return RUN_TESTS(tests);
}
