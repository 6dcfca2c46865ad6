// A quick part of `make bench BENCH=photo-accuracy`: the people in pictures of two shipped rooms.
#include "support/testing.h"

typedef struct {
    double in_view, found, right_posture, near, flagged, place, place_90, heading;
} RenderedScores;

static RenderedScores scores_of(const char *summary)
{
    const char *row = strstr(summary, "\nall,");
    require(row != NULL, "no row for all in: %s", summary);
    double values[8];
    row += strlen("\nall");
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        char *end;
        values[i] = strtod(row + 1, &end);
        row = end;
    }
    return (RenderedScores){values[0], values[1], values[2], values[3],
                            values[4], values[5], values[6], values[7]};
}

static void rendered_people_are_found_and_placed(void **state)
{
    (void)state;
    const Printed *printed =
        shell("\"$ROOT/tests/bench/photo_scenes.sh\" pictures 5 'office/old cafe/old'");
    if (printed->status == FAULT_UNAVAILABLE) {
        print_message("%s", printed->err);
        skip();
    }
    require(printed->status == 0, "%s", printed->err);
    print_message("%s", printed->out);
    const RenderedScores scores = scores_of(printed->out);
    assert_between(scores.in_view, 20, 34);
    assert_between(scores.found / scores.in_view, 0.65, 1);
    assert_between(scores.right_posture / scores.found, 0.7, 1);
    assert_between(scores.near / scores.found, 0.7, 1);
    assert_between(scores.place, 0, 0.2);
    assert_between(scores.heading, 0, 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(rendered_people_are_found_and_placed)};
    return RUN_TESTS(tests);
}
