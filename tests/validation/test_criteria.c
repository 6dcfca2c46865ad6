// Criteria on one agent who walks 40 m at a set speed, so that each result is known beforehand.
#include "experiment/validation/checks.h"
#include "support/testing.h"

#define HEADER "experiment,where,by,quantity,relative_to,combine,low,high,curve,x\n"

static void write_scene(void)
{
    write_file("plan.wkt", "POLYGON ((-1 0, 42 0, 42 2, -1 2, -1 0))");
    write_file("area.wkt", "POLYGON ((10 0, 30 0, 30 2, 10 2, 10 0))");
    write_file("people.csv", "x,y,goal_x,goal_y\n0,1,40.3,1\n");
    write_file("s.ini", "[run]\nmodel = walk\n[world]\ngeometry = plan.wkt\n[crowd]\npeople = "
                        "people.csv\nspeed_sd = 0\n[motion]\nstyle = orca\n[measure]\narea = "
                        "area.wkt\n[sweep]\ncrowd.speed = 0.5, 1, 2\nseeds = 1:2\n");
}

typedef struct {
    Criteria criteria;
    SceneChecks checks;
} JudgedTable;

static const SceneCheck *judge(JudgedTable *judged, const char *rows, const char *setting,
                               size_t count)
{
    write_scene();
    write_file("c.csv", HEADER "%s", rows);
    const ValidationRequest request = {&setting, setting != NULL, .threads = 2};
    Error error;
    require(criteria_read(&judged->criteria, "c.csv", NULL, &error) &&
                checks_prepare(&judged->checks, &judged->criteria, &request, &error) &&
                checks_run(&judged->checks, &request, &error),
            "%s", error.message);
    assert_int_equal(judged->checks.checks.count, count);
    return judged->checks.checks.items;
}

static void release(JudgedTable *judged)
{
    checks_free(&judged->checks);
    criteria_free(&judged->criteria);
}

static void points_are_picked_pooled_and_compared(void **state)
{
    JudgedTable judged;
    const SceneCheck *checks =
        judge(&judged,
              "s.ini,\"crowd.speed=1.0,2\",,evacuation_time / 60,,,0.5,,,\n"
              "s.ini,,none,forward_speed,,mean,1,1.5,,\n"
              "s.ini,,none,forward_speed,,every,0.4,1.5,,\n"
              "s.ini,crowd.speed=0.5,,evacuation_time,crowd.speed=2,,3.9,4.1,,\n"
              "s.ini,,none,wall_crossings,,,,,,\n",
              NULL, 6);
    const double values[] = {40.0 / 60, 20.0 / 60, 3.5 / 3, 2, 4, 0};
    const CheckResult results[] = {CHECK_HOLDS,  CHECK_MISSES, CHECK_HOLDS,
                                   CHECK_MISSES, CHECK_HOLDS,  CHECK_NOT_JUDGED};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        assert_near(checks[i].value, values[i], 0.01 * values[i]);
        assert_int_equal(checks[i].result, results[i]);
    }
    assert_string_equal(checks[1].point, "speed = 2");
    assert_int_equal(checks[2].runs, 6);
    assert_string_equal(checks[2].worst_run, "");
    assert_string_equal(checks[3].worst_run, "speed = 2, seed 1");
    assert_int_equal(judged.checks.jobs.count, 6);
    release(&judged);
}

static void a_curve_gives_the_limits_and_nothing_beyond_its_ends(void **state)
{
    JudgedTable judged;
    write_file("band.csv", "A band;;;\n;;;\nSpeed;t 10%%;t 50%%;t 90%%\n/m/s;/s;/s;/s\n"
                           "0,25;60;65;70\n1,25;20,5;40;50\n");
    const SceneCheck *checks =
        judge(&judged, "s.ini,,,evacuation_time,,,,,band.csv,forward_speed\n", NULL, 3);
    assert_near(checks[0].high, 65, 0.01);
    assert_int_equal(checks[0].result, CHECK_MISSES);
    assert_near(checks[1].low, 60 - 0.75 * 39.5, 0.01);
    assert_int_equal(checks[1].result, CHECK_HOLDS);
    assert_int_equal(checks[2].result, CHECK_MISSES);
    assert_mentions(text_string(&judged.checks.notes), "beyond the ends");
    release(&judged);
}

static void a_run_that_does_not_finish_misses(void **state)
{
    JudgedTable judged;
    const SceneCheck *checks = judge(&judged,
                                     "s.ini,,none,finished,,every,1,,,\n"
                                     "s.ini,,none,evacuation_time,,,,1000,,\n",
                                     "run.duration=60", 2);
    assert_near(checks[0].spread.mean, 2.0 / 3, 1e-12);
    assert_true(isnan(checks[1].value));
    assert_string_equal(checks[1].worst_run, "speed = 0.5, seed 1");
    assert_int_equal(judged.checks.missed, 2);
    release(&judged);
}

static void the_exit_status_follows_the_checks_and_absent_data_is_skipped(void **state)
{
    write_scene();
    write_file("c.csv", HEADER "s.ini,,,evacuation_time,,,,,DATA/far/slow.csv,forward_speed\n");
    const Printed *printed = shell("crowdrun validate --criteria c.csv -o out");
    assert_int_equal(printed->status, 0);
    assert_mentions(printed->err, "--data");
    assert_mentions(printed->out, "0 held, 0 missed and 3 not judged");
    write_file("slow.csv", "high,x,low\n50,0,0\n50,3,0\n");
    printed = shell("crowdrun validate --criteria c.csv --data . -o out");
    assert_int_equal(printed->status, 75);
    assert_mentions(printed->out, "2 held, 1 missed");
    assert_string_equal(shell("grep -c ,misses, out/checks.csv; cat out/errors.csv")->out,
                        "1\nname,quantity,measured,simulated,error\n");
}

static void a_file_that_a_row_sets_lies_beside_the_table(void **state)
{
    write_scene();
    assert_int_equal(shell("mkdir -p sub")->status, 0);
    write_file("sub/people.csv", "x,y,goal_x,goal_y\n30,1,40.3,1\n");
    write_file("sub/c.csv",
               "experiment,set,where,quantity,low,high\n"
               "../s.ini,crowd.people=people.csv,crowd.speed=1,evacuation_time,9.8,10.2\n");
    const Printed *printed = shell("crowdrun validate --criteria sub/c.csv -o near");
    assert_mentions(printed->out, "1 held, 0 missed");
}

static void a_faulty_criterion_is_refused_with_its_line(void **state)
{
    static const char *const CASES[][2] = {
        {"s.ini,,,area_sped,,,,,,", "area_speed"},
        {"s.ini,,,flow,,,,,,", "measure.line"},
        {"s.ini,,,density / many,,,,,,", "no quantity"},
        {"s.ini,crowd.speed=3,,density,,,,,,", "no point"},
        {"s.ini,crowd.speed,,density,,,,,,", "SECTION.KEY=VALUE"},
        {"s.ini,,run.dt,density,,,,,,", "it sweeps crowd.speed"},
        {"s.ini,,,density,,median,,,,", "every"},
        {"s.ini,,,density,,,2,1,,", "below the lower"},
        {"s.ini,,,density,,,,,back.csv,", "column 'x'"},
        {"s.ini,,,density,,,,,back.csv,area_speed", "back.csv:3"},
    };
    write_scene();
    write_file("back.csv", "x,low,high\n2,0,1\n1,0,1\n");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_file("c.csv", HEADER "%s\n", CASES[i][0]);
        assert_refused(65, "crowdrun validate --criteria c.csv -o never", "c.csv:2", CASES[i][1]);
    }
}

static void the_shipped_tables_are_sound_and_the_curve_is_weidmanns(void **state)
{
    static const char *const TABLES[] = {"walk/deadlocks.csv", SHIPPED_CRITERIA};
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        JudgedTable judged;
        Pool pool = {0};
        Error error;
        require(criteria_read(&judged.criteria,
                              pool_print(&pool, "%s/configs/%s", project_root(), TABLES[i]), NULL,
                              &error) &&
                    checks_prepare(&judged.checks, &judged.criteria,
                                   &(ValidationRequest){.threads = 1}, &error),
                "%s", error.message);
        for (int step = 1; i == 1 && step < 130; step++) {
            const double density = step / 30.0;
            const double speed = 1.34 * (1 - exp(-1.913 * (1 / density - 1 / 5.4)));
            const ReferencePoint point =
                reference_curve_at(&judged.criteria.rows.items[0].curve, density);
            assert_near(point.low, fmax(speed - 0.2, 0), 0.003);
            assert_near(point.high, speed + 0.2, 0.001);
        }
        release(&judged);
        pool_free(&pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_are_picked_pooled_and_compared),
        cmocka_unit_test(a_curve_gives_the_limits_and_nothing_beyond_its_ends),
        cmocka_unit_test(a_run_that_does_not_finish_misses),
        cmocka_unit_test(the_exit_status_follows_the_checks_and_absent_data_is_skipped),
        cmocka_unit_test(a_file_that_a_row_sets_lies_beside_the_table),
        cmocka_unit_test(a_faulty_criterion_is_refused_with_its_line),
        cmocka_unit_test(the_shipped_tables_are_sound_and_the_curve_is_weidmanns),
    };
    return RUN_TESTS(tests);
}
