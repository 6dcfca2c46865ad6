#include "base/choice.h"
#include "base/input.h"
#include "base/number.h"
#include "base/parallel.h"
#include "base/suggest.h"
#include "support/fit.h"

#include <gsl/gsl_cdf.h>

static void numbers_read_as_strtod_reads_them(void **state)
{
    Random random = random_stream(1, 0, 0);
    for (int i = 0; i < 50000; i++) {
        char text[64];
        const double value = uniform_between(&random, -1, 1) * pow(10, random_below(&random, 12));
        snprintf(text, sizeof text, i % 5 == 0 ? "%.*e" : "%.*f", (int)random_below(&random, 18),
                 value);
        double parsed = NAN;
        assert_true(number_parse(text, &parsed));
        assert_true(parsed == strtod(text, NULL));
        assert_true(strtod(number_exact(value).text, NULL) == value);
    }
}

static void only_plain_numbers_are_numbers(void **state)
{
    const char *const refused[] = {"",      "-",  ".",  "1e", "0x10", "inf", "nan",
                                   "1e999", "1 ", " 1", "1m", "1,5",  "--1"};
    double value = 0;
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        require(!number_parse(refused[i], &value), "'%s' was read", refused[i]);
    uint64_t seed = 0;
    assert_true(number_parse_seed("18446744073709551615", &seed) && seed == UINT64_MAX);
    assert_true(number_parse_seed("-1", &seed) && seed == UINT64_MAX);
    assert_false(number_parse_seed("18446744073709551616", &seed));
    assert_string_equal(number_exact(NAN).text, "undefined");
    assert_string_equal(number_exact(0.1).text, "0.1");
}

static void portable_maths_agrees_with_the_c_library(void **state)
{
    Random random = random_stream(2, 0, 0);
    for (int i = 0; i < 20000; i++) {
        const double x = uniform_between(&random, -100, 100);
        assert_near(portable_exp(x) / exp(x), 1, 1e-15);
        assert_near(portable_log(exp(x)), log(exp(x)), 1e-15 * fmax(fabs(x), 1));
        assert_near(portable_sine(4 * x), (double)sinl(4 * x * M_PIl / 180), 1e-15);
        const Vec2 way = random_in_disc(&random);
        assert_near(portable_degrees(way.x, way.y), atan2f(way.y, way.x) * 180 / M_PI, 1e-3);
    }
}

// The first two words of the known answers that Random123 publishes for Philox 4x32-10.
static void streams_are_philox(void **state)
{
    Random zeros = random_stream(0, 0, 0);
    assert_int_equal(random_bits(&zeros), 0x6627e8d5e169c58d);
    Random digits_of_pi = {0x299f31d0a4093822, 0x13198a2e, 0x03707344, 0x85a308d3243f6a88};
    assert_int_equal(random_bits(&digits_of_pi), 0xd16cfe0994fdcceb);
}

static void draws_have_their_distributions(void **state)
{
    Random random = random_stream(3, 0, 0);
    const double weights[] = {1, 0, 3, 6};
    Values gaussian = {0};
    Values areas = {0};
    Values angles = {0};
    Counts weighted = {.expected = {2000, 0, 6000, 12000}};
    Counts unweighted = {.expected = {10000, 10000}};
    for (int i = 0; i < 20000; i++) {
        LIST_PUSH(gaussian, gsl_cdf_ugaussian_P(random_gaussian(&random)));
        const Vec2 point = random_in_disc(&random);
        LIST_PUSH(areas, vec_dot(point, point));
        LIST_PUSH(angles, atan2f(point.y, point.x));
        weighted.observed[random_weighted(&random, weights, 4)]++;
        unweighted.observed[random_weighted(&random, (double[]){0, 0}, 2)]++;
    }
    assert_fits(uniform_p(&gaussian, 0, 1));
    assert_fits(uniform_p(&areas, 0, 1));
    assert_fits(uniform_p(&angles, -M_PI - 1e-6, M_PI + 1e-6));
    assert_fits(counts_p(&weighted));
    assert_fits(counts_p(&unweighted));
}

static void names_match_whatever_their_case(void **state)
{
    assert_true(text_same_name(" Größe\u00a0", "GRÖßE"));
    assert_true(text_same_name("Возраст", "возраст"));
    assert_true(text_same_name("CAFE\u0301 s\u030c", "café š"));
    assert_false(text_same_name("cafe\u0301", "cafe"));
    assert_false(text_same_name("x", "xx"));
    Suggestion suggestion = {.typed = "raduis"};
    suggestion_offer(&suggestion, "speed");
    assert_null(suggestion.best);
    suggestion_offer(&suggestion, "radius");
    assert_string_equal(suggestion.best, "radius");
}

#define assert_decodes(saved, expected)                                                            \
    do {                                                                                           \
        Text text;                                                                                 \
        write_bytes("t", saved, sizeof(saved) - 1);                                                \
        assert_true(input_read_text("t", 100, &text, &error));                                     \
        assert_string_equal(text.bytes, expected);                                                 \
        text_free(&text);                                                                          \
    } while (0)

static void a_choice_is_found_or_the_nearest_is_suggested(void **state)
{
    static const char *const CHOICES[] = {"single", "complete", NULL};
    Error error;
    unsigned index = 0;
    assert_true(choice_parse("Complete", CHOICES, &index, &error));
    assert_false(choice_parse("singel", CHOICES, &index, &error));
    assert_int_equal(index, 1);
    assert_string_equal(error.message,
                        "'singel' is not one of single, complete; did you mean 'single'?");
}

static void text_is_read_in_any_usual_encoding(void **state)
{
    Error error;
    assert_decodes("\xef\xbb\xbf\xc3\xa9\r\nb\rc\n", "é\nb\nc\n");
    assert_decodes("\xe9\x80", "é€");
    assert_decodes("\xff\xfe\xe9\0\r\0\n\0", "é\n");
    assert_decodes("\xfe\xff\0\xe9", "é");
    assert_decodes("a\0b\0", "ab");
    Text text;
    write_bytes("t", "abc\0def", 7);
    assert_false(input_read_text("t", 100, &text, &error));
    assert_mentions(error.message, "not text");
    assert_false(input_read_text("/dev/zero", MEBIBYTE, &text, &error));
    assert_mentions(error.message, "limit of 1 MiB");
}

static void count_visits(void *context, Range range)
{
    for (uint32_t i = range.begin; i < range.end; i++)
        ((int *)context)[i]++;
}

static void parallel_work_covers_each_item_once(void **state)
{
    Random random = random_stream(4, 0, 0);
    for (int trial = 0; trial < 100; trial++) {
        int visits[3000] = {0};
        const uint32_t count = random_below(&random, 3000);
        (trial % 2 == 0 ? parallel_for : parallel_pass)(count, 1 + random_below(&random, 100),
                                                        1 + random_below(&random, 5), count_visits,
                                                        visits);
        for (uint32_t i = 0; i < 3000; i++)
            assert_int_equal(visits[i], i < count);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_read_as_strtod_reads_them),
        cmocka_unit_test(only_plain_numbers_are_numbers),
        cmocka_unit_test(portable_maths_agrees_with_the_c_library),
        cmocka_unit_test(streams_are_philox),
        cmocka_unit_test(draws_have_their_distributions),
        cmocka_unit_test(names_match_whatever_their_case),
        cmocka_unit_test(a_choice_is_found_or_the_nearest_is_suggested),
        cmocka_unit_test(text_is_read_in_any_usual_encoding),
        cmocka_unit_test(parallel_work_covers_each_item_once),
    };
    return RUN_TESTS(tests);
}
