// The arithmetic of sampled designs, on functions whose indices are known.
#include "math/stats/distributions.h"
#include "math/stats/main_effects.h"
#include "math/stats/polynomial_fit.h"
#include "math/stats/smoothing.h"
#include "math/stats/sobol_indices.h"
#include "math/stats/space_filling.h"
#include "support/testing.h"

enum { KEYS = 3, SIZE = KEYS + 2 };

// `seed` draws what one seed adds to all points, and `run` what it adds to this one.
typedef double KnownFunction(const double *u, Random seed, Random run);

typedef struct {
    KnownFunction *function;
    double first[KEYS], total[KEYS];
} KnownIndices;

static double ishigami(const double *u, Random seed, Random run)
{
    const double x[] = {M_PI * (2 * u[0] - 1), M_PI * (2 * u[1] - 1), M_PI * (2 * u[2] - 1)};
    return sin(x[0]) + 7 * pow(sin(x[1]), 2) + 0.1 * pow(x[2], 4) * sin(x[0]);
}

static double noisy_ishigami(const double *u, Random seed, Random run)
{
    return ishigami(u, seed, run) + 2 * random_gaussian(&seed) + 2 * random_gaussian(&run);
}

// Ishigami and Homma's closed forms, for a = 7 and b = 0.1.
static KnownIndices ishigami_indices(KnownFunction *function)
{
    const double one = pow(1 + 0.1 * pow(M_PI, 4) / 5, 2) / 2;
    const double two = 49.0 / 8;
    const double both = 0.01 * pow(M_PI, 8) * 8 / 225;
    const double all = one + two + both;
    return (KnownIndices){
        function, {one / all, two / all, 0}, {(one + both) / all, two / all, both / all}};
}

// No polynomial fits it. Each factor has the mean 1 and the variance 1.
static double steps(const double *u, Random seed, Random run)
{
    return 8 * (fmod(u[0] + 0.2, 1) < 0.5) * (fmod(u[1] + 0.3, 1) < 0.5) *
           (fmod(u[2] + 0.1, 1) < 0.5);
}

// Each seed has its own slopes.
static double seeded_slopes(const double *u, Random seed, Random run)
{
    double sum = 0;
    for (int k = 0; k < KEYS; k++)
        sum += (k + 2 + 0.5 * random_gaussian(&seed)) * u[k];
    return sum;
}

static SeedVariance estimate(KnownFunction *function, size_t samples, size_t seeds, uint64_t trial,
                             SobolIndex *indices)
{
    Pool pool = {0};
    const size_t points = samples * SIZE;
    const double *shares = pool_adopt(&pool, scrambled_sobol(samples, (size_t)2 * KEYS, trial));
    double *values = POOL_NEW(&pool, double, (points * seeds));
    double *places = POOL_NEW(&pool, double, (points * KEYS));
    InputColumn inputs[KEYS];
    for (size_t p = 0; p < points; p++) {
        double u[KEYS];
        for (size_t k = 0; k < KEYS; k++) {
            u[k] = shares[2 * (p / SIZE * KEYS + k) + (p % SIZE == 1 || p % SIZE == k + 2)];
            places[k * points + p] = u[k];
            inputs[k] = (InputColumn){.places = &places[k * points]};
        }
        for (uint32_t s = 0; s < seeds; s++)
            values[p * seeds + s] = function(u, random_stream(trial, s, 100),
                                             random_stream(trial, s, 101 + (uint32_t)p));
    }
    const Responses responses = {values, points, seeds};
    assert_int_equal(sobol_indices(responses, inputs, KEYS, indices).samples, samples);
    const SeedVariance variance =
        responses_seed_variance(responses, pool_adopt(&pool, responses_means(responses)));
    pool_free(&pool);
    return variance;
}

static void ishigamis_indices_are_within_two_hundredths_for_any_draw(void **state)
{
    static const double FIRST[] = {0.314, 0.442, 0};
    static const double TOTAL[] = {0.558, 0.442, 0.244};
    double worst = 0;
    for (uint64_t trial = 1; trial <= 20; trial++) {
        SobolIndex indices[KEYS];
        assert_true(isnan(estimate(ishigami, 256, 1, trial, indices).share));
        for (int k = 0; k < KEYS; k++) {
            assert_near(indices[k].first.value, FIRST[k], 0.02);
            assert_near(indices[k].total.value, TOTAL[k], 0.02);
            worst = fmax(worst, fmax(fabs(indices[k].first.value - FIRST[k]),
                                     fabs(indices[k].total.value - TOTAL[k])));
        }
    }
    print_message("largest error %.4f\n", worst);
}

static void assert_covers(KnownIndices known, size_t samples, size_t seeds)
{
    enum { TRIALS = 150 };
    double covered = 0;
    for (uint64_t trial = 1; trial <= TRIALS; trial++) {
        SobolIndex indices[KEYS];
        estimate(known.function, samples, seeds, trial, indices);
        for (int k = 0; k < KEYS; k++) {
            covered +=
                indices[k].first.low <= known.first[k] && known.first[k] <= indices[k].first.high;
            covered +=
                indices[k].total.low <= known.total[k] && known.total[k] <= indices[k].total.high;
        }
    }
    print_message("covered %.3f\n", covered / (2 * KEYS * TRIALS));
    assert_between(covered / (2 * KEYS * TRIALS), 0.92, 0.98);
}

static void sobol_intervals_cover_the_truth_at_their_stated_rate(void **state)
{
    assert_covers(ishigami_indices(ishigami), 256, 1);
    assert_covers(ishigami_indices(noisy_ishigami), 128, 3);
    assert_covers((KnownIndices){steps, {1 / 7.0, 1 / 7.0, 1 / 7.0}, {4 / 7.0, 4 / 7.0, 4 / 7.0}},
                  256, 1);
    assert_covers((KnownIndices){seeded_slopes,
                                 {4 / 29.0, 9 / 29.0, 16 / 29.0},
                                 {4 / 29.0, 9 / 29.0, 16 / 29.0}},
                  64, 8);
}

static double ishigami_with_run_noise(const double *u, Random seed, Random run)
{
    return ishigami(u, seed, run) + 2 * random_gaussian(&run);
}

static void noise_goes_to_the_seed_and_not_to_the_keys(void **state)
{
    const KnownIndices known = ishigami_indices(NULL);
    SobolIndex indices[KEYS];
    assert_near(estimate(ishigami_with_run_noise, 4096, 2, 1, indices).share, 4 / (4 + 13.8446),
                0.01);
    for (int k = 0; k < KEYS; k++)
        assert_near(indices[k].total.value, known.total[k], 0.03);
}

static void every_dimension_is_filled_evenly(void **state)
{
    enum { COUNT = 128, DIMENSIONS = 50 };
    double *cube = latin_hypercube(COUNT, DIMENSIONS, 7);
    double *sobol = scrambled_sobol(COUNT, DIMENSIONS, 7);
    for (size_t d = 0; d < DIMENSIONS; d++) {
        bool is_taken[2][COUNT] = {{false}};
        for (size_t i = 0; i < COUNT; i++) {
            is_taken[0][(size_t)(cube[i * DIMENSIONS + d] * COUNT)] = true;
            const size_t interval = (size_t)(sobol[i * DIMENSIONS + d] * COUNT) / SOBOL_BLOCKS;
            is_taken[1][interval * SOBOL_BLOCKS + i % SOBOL_BLOCKS] = true;
        }
        for (size_t i = 0; i < COUNT; i++)
            assert_true(is_taken[0][i] && is_taken[1][i]);
    }
    free(sobol);
    free(cube);
}

static void polynomials_are_orthonormal_over_their_levels(void **state)
{
    static const uint32_t LEVELS[] = {2, 3, 9, 40, 0};
    for (size_t i = 0; i < COUNT_OF(LEVELS); i++) {
        const uint32_t count = LEVELS[i] > 0 ? LEVELS[i] : 5000;
        double products[HIGHEST_DEGREE + 1][HIGHEST_DEGREE + 1] = {{0}};
        for (uint32_t level = 0; level < count; level++) {
            double values[HIGHEST_DEGREE + 1];
            orthonormal_polynomials((level + 0.5) / count, LEVELS[i], values);
            for (uint32_t a = 0; a <= HIGHEST_DEGREE; a++)
                for (uint32_t b = 0; b <= HIGHEST_DEGREE; b++)
                    products[a][b] += values[a] * values[b] / count;
        }
        for (uint32_t a = 0; a <= HIGHEST_DEGREE; a++)
            for (uint32_t b = 0; b <= HIGHEST_DEGREE; b++)
                assert_near(products[a][b], a == b && a < count, 1e-4);
    }
}

// Spearman's 1 - 6 sum(d^2) / (n^3 - n), for ranks without ties.
static double spearman(const double *a, const double *b, int n)
{
    double squares = 0;
    for (int i = 0; i < n; i++)
        squares += (a[i] - b[i]) * (a[i] - b[i]);
    return 1 - 6 * squares / (n * n * n - n);
}

static void partial_rank_correlations_follow_the_textbook_formula(void **state)
{
    enum { N = 15 };
    for (uint32_t trial = 0; trial < 50; trial++) {
        double ranks[3][N];
        double values[3][N];
        for (uint32_t c = 0; c < 3; c++) {
            uint32_t order[N];
            Random random = random_stream(trial, c, 0);
            shuffled_order(&random, order, N);
            for (int i = 0; i < N; i++)
                values[c][i] = exp(ranks[c][i] = order[i]);
        }
        RankCorrelation found[2];
        partial_rank_correlations(
            values[2], N, (InputColumn[]){{.values = values[0]}, {.values = values[1]}}, 2, found);
        const double xy = spearman(ranks[0], ranks[2], N);
        const double xz = spearman(ranks[0], ranks[1], N);
        const double yz = spearman(ranks[1], ranks[2], N);
        const double r = (xy - xz * yz) / sqrt((1 - xz * xz) * (1 - yz * yz));
        assert_near(found[0].r.value, r, 1e-9);
        assert_near(found[0].p, t_two_sided(r * sqrt((N - 3) / (1 - r * r)), N - 3), 1e-9);
        assert_between(r, found[0].r.low, found[0].r.high);
    }
}

static void the_seeds_needed_are_the_fewest_that_suffice(void **state)
{
    // t(17) = 2.110 gives 0.0497 with 18 values, and t(16) = 2.120 gives 0.0514 with 17.
    assert_near(replications_needed(-10, 1, 0.05), 18, 0);
    assert_near(replications_needed(10, 0, 0.05), 2, 0);
    assert_true(isnan(replications_needed(0, 1, 0.05)));
    for (int step = 0; step < 23; step++) {
        const double sd = 0.01 * pow(1.5, step);
        const double n = replications_needed(10, sd, 0.1);
        assert_true(t_critical(0.05, n - 1) * sd / sqrt(n) <= 1);
        assert_true(n == 2 || t_critical(0.05, n - 2) * sd / sqrt(n - 1) > 1);
    }
}

static void a_trend_bends_with_a_curve_and_not_with_noise(void **state)
{
    enum { N = 200 };
    double x[N];
    double noise[N];
    double curve[N];
    Random random = random_stream(1, 0, 0);
    for (int i = 0; i < N; i++) {
        x[i] = random_uniform(&random);
        noise[i] = random_gaussian(&random);
        curve[i] = sin(9 * x[i]) + 0.1 * noise[i];
    }
    const SmoothTrend flat = smooth_trend((Sample){x, N}, (Sample){noise, N});
    const SmoothTrend bent = smooth_trend((Sample){x, N}, (Sample){curve, N});
    for (int i = 0; i <= TREND_STEPS; i++) {
        assert_near(flat.y[i], flat.y[0] + (flat.y[TREND_STEPS] - flat.y[0]) * i / TREND_STEPS,
                    0.05);
        assert_near(bent.y[i], sin(9 * bent.x[i]), 0.15);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ishigamis_indices_are_within_two_hundredths_for_any_draw),
        cmocka_unit_test(sobol_intervals_cover_the_truth_at_their_stated_rate),
        cmocka_unit_test(noise_goes_to_the_seed_and_not_to_the_keys),
        cmocka_unit_test(every_dimension_is_filled_evenly),
        cmocka_unit_test(polynomials_are_orthonormal_over_their_levels),
        cmocka_unit_test(partial_rank_correlations_follow_the_textbook_formula),
        cmocka_unit_test(a_trend_bends_with_a_curve_and_not_with_noise),
        cmocka_unit_test(the_seeds_needed_are_the_fewest_that_suffice),
    };
    stats_start();
    return RUN_TESTS(tests);
}
