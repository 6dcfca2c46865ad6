// A trial's measures, from synthetic head logs whose values are worked out by hand.
#include "experiment/study/trial_measures.h"
#include "support/testing.h"

#define HEADER                                                                                     \
    "real_time,trace_time,x,y,heading,facing,nearest,nearest_distance,riding,focused,paused,"      \
    "action\n"

// Two people stand on either side of a thin wall along x = 5. Their bodies' radius is 0.25 m.
static void make_room(void)
{
    write_file("room.wkt", "POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0), "
                           "(4.95 1, 5.05 1, 5.05 9, 4.95 9, 4.95 1))");
    write_file("people.csv", "id,x,y,goal_x,goal_y\n1,5.5,5,9,5\n2,2.5,5,1,5\n");
    write_file("places.csv", "name,wkt\ndesk,\"POLYGON ((0 0, 2.5 0, 2.5 2, 0 2, 0 0))\"\n"
                             "far,\"POLYGON ((8 8, 10 8, 10 10, 8 10, 8 8))\"\n");
    write_file("room.ini", "[run]\nmodel = walk\nduration = 1\n[world]\ngeometry = room.wkt\n"
                           "places = places.csv\n[crowd]\npeople = people.csv\nradius = 0.25\n"
                           "[visitor]\nstart = 1 1 0\n");
    run_ok("room.ini -o trace.h5");
    remove(TRIAL_POINTS);
}

static Summary measured(void)
{
    Summary measures = {0};
    Error error;
    require(trial_measure(".", &measures, &error), "%s", error.message);
    return measures;
}

static double value_of(const Summary *measures, const char *name)
{
    for (size_t i = 0; i < measures->metrics.count; i++) {
        if (strcmp(measures->metrics.items[i].name, name) == 0)
            return measures->metrics.items[i].value;
    }
    fail_msg("there is no %s", name);
    return NAN;
}

typedef struct {
    const char *name;
    double value;
} ExpectedMeasure;

static void check_measures(const ExpectedMeasure *expected, size_t count)
{
    const Summary measures = measured();
    for (size_t i = 0; i < count; i++) {
        const double value = value_of(&measures, expected[i].name);
        require(isnan(expected[i].value) ? isnan(value) : fabs(value - expected[i].value) < 1e-9,
                "%s is %g, not %g", expected[i].name, value, expected[i].value);
    }
    free(measures.metrics.items);
}

#define assert_measures(...)                                                                       \
    check_measures((const ExpectedMeasure[]){__VA_ARGS__},                                         \
                   sizeof((const ExpectedMeasure[]){__VA_ARGS__}) / sizeof(ExpectedMeasure))

// Nobody has the id 9, so the trace's walls hide nobody here.
#define UNEVEN_LOG                                                                                 \
    HEADER "0,0,1,1,0,9,9,0.9,,1,0,none\n"       /* 0.5 s, intimate, facing */                     \
           "0.5,0.5,2,1,0,,9,1.6,,1,0,none\n"    /* 1 s, personal */                               \
           "1.5,1.5,3,1,,,9,4,,1,0,none\n"       /* 0.25 s, social, no orientation */              \
           "1.75,1.75,3,1.5,0,9,9,5,,1,0,none\n" /* 0.25 s, public, facing */                      \
           "2,2,,,,,,,,1,0,none\n"               /* untracked */                                   \
           "3,3,3,3,0,9,9,0.1,,0,0,none\n"       /* unfocused */                                   \
           "3.5,3,3,4,0,9,9,0.2,,1,1,pause\n"    /* paused */                                      \
           "4,3,3,4,0,,9,2,,1,0,play\n"          /* 1 s, social */                                 \
           "5,4,7,4,0,,,,,1,0,turn teleport\n"   /* 1 s, nobody there */                           \
           "6,5,7,6,0,,9,3,,1,0,refused\n"       /* then a hole in the log */                      \
           "16,15,7,7,0,,9,0.8,,1,0,none\n"

static void rows_count_by_their_time_and_only_while_tracked(void **state)
{
    make_room();
    write_file(TRIAL_HEAD_LOG, UNEVEN_LOG);
    write_file(TRIAL_POINTS, "name,x,y,radius\np10,7,4,0.5\np2,1.5,1,0.5\nmissed,3,3,0.2\n");
    assert_measures(
        {"duration", 16}, {"tracked_time", 4}, {"path_length", 2.5 + 2}, {"mean_speed", 4.5 / 4},
        {"teleports", 1}, {"min_distance", 0.8}, {"mean_distance", (0.45 + 1.6 + 1 + 1.25 + 2) / 3},
        {"time_intimate", 0.5}, {"time_personal", 1}, {"time_social", 1.25}, {"time_public", 1.25},
        {"gaze_on_people", 0.75 / 3.75}, {"time_at_p2", 1.5}, {"time_at_p10", 1},
        {"time_at_missed", 0}, {"points_reached", 2}, {"time_in_desk", 1.5}, {"time_in_far", 0});
}

static void a_reversed_route_has_the_same_labelled_columns(void **state)
{
    make_room();
    write_file(TRIAL_HEAD_LOG, UNEVEN_LOG);
    write_file(TRIAL_POINTS, "name,x,y,radius\na,7,4,0.5\nb,1.5,1,0.5\n");
    const Summary there = measured();
    write_file(TRIAL_POINTS, "name,x,y,radius\nb,1.5,1,0.5\na,7,4,0.5\nb,1.5,1,0.5\n");
    const Summary back = measured();
    assert_int_equal(there.metrics.count, back.metrics.count);
    Pool pool = {0};
    MetricInfo info;
    for (size_t i = 0; i < there.metrics.count; i++) {
        assert_string_equal(there.metrics.items[i].name, back.metrics.items[i].name);
        assert_near(there.metrics.items[i].value, back.metrics.items[i].value, 0);
        assert_true(trial_measure_info(there.metrics.items[i].name, &info, &pool));
        const char *name = there.metrics.items[i].name;
        const Text page = read_bytes(pool_print(&pool, "%s/docs/trials.md", project_root()));
        if (strncmp(name, "time_at_", 8) != 0 && strncmp(name, "time_in_", 8) != 0)
            assert_mentions(page.bytes, pool_print(&pool, "`%s`", name));
        free(page.bytes);
    }
    assert_false(trial_measure_info("presence", &info, &pool));
    pool_free(&pool);
    free(there.metrics.items);
    free(back.metrics.items);
}

static void a_zone_is_not_entered_through_a_wall(void **state)
{
    make_room();
    write_file(TRIAL_HEAD_LOG, HEADER "0,0,4.6,5,0,,1,0.9,,1,0,none\n"
                                      "1,0,6.4,5,0,,1,0.9,,1,0,teleport\n"
                                      "1.5,0,6.4,5,0,,1,0.9,,1,0,none\n");
    assert_measures({"time_social", 1}, {"time_intimate", 0.5}, {"min_distance", 0.9});
}

static void a_street_has_its_own_zones(void **state)
{
    run_ok("street/medium.ini --set run.duration=1 --set crowd.radius=0.2 "
           "--set street.intimate_zone=1 --set 'visitor.start=1 5 0' -o trace.h5");
    write_file(TRIAL_HEAD_LOG, HEADER "0,0,1,5,0,,99,1.39,,1,0,none\n"
                                      "1,1,1,5,0,,99,1.41,,1,0,none\n"
                                      "1.5,1,1,5,0,,99,1.41,,1,0,none\n");
    assert_measures({"time_intimate", 1}, {"time_personal", 0.5});
}

// 4 m east, 2 m back, 2 m east again, 3 m north, and then 20 s of standing.
static void write_walk(int rate, double jitter)
{
    Random random = random_stream(7, 0, 0);
    Text log = {0};
    text_print(&log, HEADER);
    for (int i = 0; i <= 31 * rate; i++) {
        const double t = (double)i / rate;
        const double x = t < 4 ? t : t < 6 ? 8 - t : t < 8 ? t - 4 : 4;
        const double y = fmin(fmax(t - 8, 0), 3);
        text_print(&log, "%.4f,%.4f,%.4f,%.4f,0,,,,,1,0,none\n", t, t,
                   x + uniform_between(&random, -jitter, jitter),
                   y + jitter * sin(6 * t) + uniform_between(&random, -jitter, jitter));
    }
    write_file(TRIAL_HEAD_LOG, "%s", log.bytes);
    text_free(&log);
}

static void a_path_is_as_long_at_any_rate_and_with_jitter(void **state)
{
    static const int RATES[] = {5, 30, 144};
    make_room();
    for (size_t i = 0; i < 2 * COUNT_OF(RATES); i++) {
        write_walk(RATES[i / 2], i % 2 == 0 ? 0 : 0.015);
        const Summary measures = measured();
        assert_near(value_of(&measures, "path_length"), 11, i % 2 == 0 ? 1e-9 : 0.11);
        assert_true(isnan(value_of(&measures, "min_distance")));
        free(measures.metrics.items);
    }
}

static void a_ride_and_an_unmarked_jump_are_not_walked(void **state)
{
    make_room();
    write_file(TRIAL_HEAD_LOG, HEADER "0,0,1,1,0,,,,,1,0,none\n1,1,2,1,0,,,,,1,0,none\n"
                                      "1.1,1.1,4,1,0,,,,,1,0,none\n2,2,4,2,0,,,,2,1,0,ride\n"
                                      "3,3,4,3,0,,,,2,1,0,none\n4,4,4,4,0,,,,,1,0,alight\n");
    assert_measures({"path_length", 1}, {"teleports", 0});
}

static void without_tracking_nothing_is_defined(void **state)
{
    make_room();
    write_file(TRIAL_POINTS, "name,x,y,radius\na,7,4,0.5\n");
    write_file(TRIAL_HEAD_LOG, HEADER "0,0,,,,,,,,1,0,none\n1,1,,,,,,,,1,0,none\n");
    assert_measures({"duration", 1}, {"tracked_time", 0}, {"path_length", NAN},
                    {"mean_distance", NAN}, {"time_public", NAN}, {"gaze_on_people", NAN},
                    {"time_at_a", NAN}, {"points_reached", NAN}, {"time_in_desk", NAN});
    write_file(TRIAL_HEAD_LOG, HEADER);
    assert_measures({"duration", 0}, {"path_length", NAN});
    write_file(TRIAL_HEAD_LOG, HEADER "1,0,,,,,,,,1,0,none\n0,1,,,,,,,,1,0,none\n");
    Summary measures = {0};
    Error error;
    assert_false(trial_measure(".", &measures, &error));
    assert_mentions(error.message, "head.csv:3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_count_by_their_time_and_only_while_tracked),
        cmocka_unit_test(a_reversed_route_has_the_same_labelled_columns),
        cmocka_unit_test(a_zone_is_not_entered_through_a_wall),
        cmocka_unit_test(a_street_has_its_own_zones),
        cmocka_unit_test(a_path_is_as_long_at_any_rate_and_with_jitter),
        cmocka_unit_test(a_ride_and_an_unmarked_jump_are_not_walked),
        cmocka_unit_test(without_tracking_nothing_is_defined),
    };
    return RUN_TESTS(tests);
}
