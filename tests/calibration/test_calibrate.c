// crowdrun calibrate, on synthetic recordings whose settings are known.
#include "base/version.h"
#include "support/testing.h"
#include <optional_libraries.h>

#define CALIBRATE "crowdrun calibrate recordings.csv "
#define SPEED "--fit crowd.speed=0.6:1.8 "
#define SHAPES "plan.wkt,\"POLYGON ((3 0, 6 0, 6 3, 3 3, 3 0))\",\"LINESTRING (5 0, 5 3)\""
#define RESULT_FILES "errors.csv fitted.ini keys.csv summary.csv evaluations.csv"

static const double TRUE_SPEED = 0.95;

// Forty people walk down a corridor in three lanes, one every `gap` seconds.
static void record(const char *name, double gap)
{
    Text people = {0};
    text_print(&people, "id,x,y,goal_x,goal_y,start_time\n");
    for (int i = 0; i < 40; i++)
        text_print(&people, "%d,0.5,%g,8.5,%g,%g\n", i + 1, 0.7 + 0.8 * (i % 3),
                   0.7 + 0.8 * (i % 3), gap * i);
    write_file("people.csv", "%s", people.bytes);
    text_free(&people);
    run_ok("corridor.ini --set crowd.speed=%g --set run.seed=99 -o %s.h5", TRUE_SPEED, name);
}

static int make_recordings(void **state)
{
    const int status = enter_scratch(state);
    write_file("plan.wkt", "POLYGON ((0 0, 9 0, 9 3, 0 3, 0 0))");
    write_file("corridor.ini", "[run]\nmodel = walk\n[world]\ngeometry = plan.wkt\n"
                               "[crowd]\npeople = people.csv\nspeed_sd = 0.02\n");
    record("dense", 0.5);
    record("sparse", 1);
    write_file("recordings.csv",
               "name,file,geometry,area,line,set\n"
               "dense,dense.h5," SHAPES ",crowd.speed=1.5 crowd.speed_sd=0.02\n"
               "sparse,sparse.h5," SHAPES ",crowd.speed=1.5 crowd.speed_sd=0.02\n");
    return status;
}

static const Printed *calibrated(const char *arguments)
{
    const Printed *printed = shell(CALIBRATE "%s --format csv", arguments);
    require(printed->status == 0, "%s: %s", arguments, printed->err);
    return printed;
}

static void assert_same_results(const char *folder, const char *other)
{
    const Printed *printed =
        shell("for f in " RESULT_FILES "; do cmp %s/$f %s/$f || exit 1; done", folder, other);
    require(printed->status == 0, "%s%s", printed->out, printed->err);
}

static void the_known_settings_are_recovered_and_can_be_used(void **state)
{
    const Printed *printed = calibrated(SPEED "--test sparse -o known");
    const double speed = number_of(printed, "crowd.speed");
    assert_near(speed, TRUE_SPEED, 0.02);
    assert_string_equal(words_of(printed, "undetermined"), "");
    const char *const sets[] = {"", "fresh_", "test_", "test_fresh_"};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        char name[64];
        snprintf(name, sizeof name, "%serror_before", sets[i]);
        assert_between(number_of(printed, name), 0.15, 0.6);
        snprintf(name, sizeof name, "%serror_after", sets[i]);
        assert_between(number_of(printed, name), 0, 0.03);
    }
    const double error = number_of(printed, "error_after");
    assert_near(strtod(shell("awk -F, '$1 == \"dense\" { sum += sqrt($5 * $5) } END { printf "
                             "\"%%.12f\", sum / 3 }' known/errors.csv")
                           ->out,
                       NULL),
                error, 1e-9);
    assert_int_equal(
        shell("crowdrun validate recordings.csv --seeds 1:3 --set crowd.speed=%.17g -o checked "
              "&& cmp checked/errors.csv known/errors.csv",
              speed)
            ->status,
        0);
    char hash[64];
    snprintf(hash, sizeof hash, "%s",
             words_of(run_ok("corridor.ini --set crowd.speed=%.17g", speed), "state_hash"));
    shell("cat corridor.ini known/fitted.ini >mine.ini");
    assert_string_equal(words_of(run_ok("mine.ini"), "state_hash"), hash);
}

#define PEDESTRIAN " --set motion.style=pedestrian --set crowd.speed_sd=0.02"
#define TRUTH PEDESTRIAN " --set crowd.speed=1.1 --set crowd.radius=0.24 --set run.seed=99"

// The free speed shows in an open corridor, and the bodies' size in the crowd before a door.
static void two_known_settings_are_recovered_together(void **state)
{
    write_file("door.wkt", "POLYGON ((0 0, 6 0, 6 1, 9 1, 9 2, 6 2, 6 3, 0 3, 0 0))");
    write_file("start.wkt", "POLYGON ((0 0, 5 0, 5 3, 0 3, 0 0))");
    write_file("exit.wkt", "POLYGON ((8.5 1, 9 1, 9 2, 8.5 2, 8.5 1))");
    write_file("door.ini",
               "[run]\nmodel = walk\n[world]\ngeometry = door.wkt\n[crowd]\nagents = 30\n"
               "[walk]\nspawn = start.wkt\nexit = exit.wkt\n");
    run_ok("door.ini -o door.h5" TRUTH);
    run_ok("corridor.ini -o open.h5" TRUTH);
    write_file("two.csv",
               "name,file,geometry,area,line\nopen,open.h5," SHAPES "\n"
               "door,door.h5,,\"POLYGON ((4 0, 6 0, 6 3, 4 3, 4 0))\",\"LINESTRING (7 1, 7 2)\"\n");
    const Printed *printed =
        shell("crowdrun calibrate two.csv --fit crowd.speed=0.7:1.7,crowd.radius=0.14:0.3 "
              "--evaluations 60 --format csv -o two" PEDESTRIAN);
    require(printed->status == 0, "%s", printed->err);
    assert_near(number_of(printed, "crowd.speed"), 1.1, 0.055);
    assert_near(number_of(printed, "crowd.radius"), 0.24, 0.024);
    assert_string_equal(words_of(printed, "undetermined"), "");
}

static void idle_keys_and_bounds_are_named(void **state)
{
    const Printed *printed = calibrated("--fit crowd.speed=1.2:1.6,walk.stall_time=30:90 "
                                        "--fit motion.neighbours=20:30 --set motion.neighbours=23 "
                                        "--evaluations 45 --seeds 4 -o idle" PEDESTRIAN);
    assert_near(number_of(printed, "crowd.speed"), 1.2, 0);
    assert_near(number_of(printed, "walk.stall_time"), 60, 0);
    assert_near(number_of(printed, "motion.neighbours"), 23, 0);
    assert_string_equal(words_of(printed, "undetermined"), "walk.stall_time motion.neighbours");
    assert_mentions(printed->err, "crowd.speed ended at the low end");
    assert_mentions(printed->err, "cannot determine walk.stall_time: it has no effect");
    assert_mentions(shell("cat idle/keys.csv")->out,
                    "\nwalk.stall_time,30,90,60,60,undefined,no effect,,\n");
    printed = calibrated(
        "--fit motion.time_gap=0.2:1 --set motion.style=orca --evaluations 3 --seeds 1 -o orca");
    assert_mentions(printed->err, "motion.time_gap belongs to another style");
}

static void the_result_is_never_worse_than_the_start(void **state)
{
    const Printed *printed = calibrated(SPEED "--set crowd.speed=0.95 --evaluations 4 -o start");
    assert_near(number_of(printed, "crowd.speed"), 0.95, 0);
    assert_near(number_of(printed, "error_after"), number_of(printed, "error_before"), 0);
    assert_mentions(printed->err, "keep their starting values");
    printed =
        calibrated("--fit crowd.speed=1.3:1.6 --set crowd.speed=0.95 --evaluations 4 -o outside");
    assert_near(number_of(printed, "crowd.speed"), 1.3, 0);
    assert_mentions(printed->err, "outside its range, so the fit starts at 1.3");
    assert_mentions(printed->err, "your present settings do better");
}

#define TWO_KEYS "--fit crowd.speed=0.6:1.8,crowd.radius=0.15:0.3 --seeds 1:2 "

static void threads_budgets_and_crashes_leave_the_result_as_it_is(void **state)
{
    calibrated(TWO_KEYS "--evaluations 32 -j 1 -o whole");
    assert_mentions(calibrated(TWO_KEYS "--evaluations 9 -j 3 -o pieces")->err,
                    "larger --evaluations");
    assert_near(number_of(calibrated(TWO_KEYS "--evaluations 32 -j 2 -o pieces"), "evaluations"),
                32, 0);
    assert_same_results("whole", "pieces");
    // As a crash leaves it, with one line damaged as well.
    shell("mkdir torn && cp whole/inputs.txt torn && head -n 20 whole/journal.txt | sed "
          "'3s/\\t./\\t7/' | head -c -9 >torn/journal.txt");
    calibrated(TWO_KEYS "--evaluations 32 -o torn");
    assert_same_results("whole", "torn");
    assert_string_equal(
        shell("echo $(($(wc -l <torn/journal.txt) - $(wc -l <whole/journal.txt)))")->out, "2\n");
}

static void an_interrupted_run_says_how_to_go_on(void **state)
{
    const Printed *printed = shell(
        CALIBRATE TWO_KEYS
        "--seeds 1:40 -j 2 -o stopped & "
        "while kill -0 $! && [ ! -s stopped/journal.txt ]; do sleep 0.02; done; kill $!; wait $!");
    assert_int_equal(printed->status, 75);
    assert_mentions(printed->err, "the same command goes on");
    assert_string_equal(shell("ls stopped")->out, "inputs.txt\njournal.txt\n");
}

static void a_folder_of_version_0_3_is_resumed(void **state)
{
    // Only the version that began a fit may go on with it, so the copy is given ours.
    shell_ok("cp -r \"$ROOT\"/tests/fixtures/release-0.3.0 old && cd old && cp -r fit whole && "
             "rm fit/fitted.ini && sed -i '1s/0.3.0/" THRONG_VERSION "/' fit/inputs.txt");
    shell_ok("cd old && crowdrun calibrate recordings/recordings.csv --fit crowd.speed=0.8:1.8 "
             "--evaluations 6 --seeds 1:2 -o fit && cmp fit/journal.txt whole/journal.txt && "
             "cmp fit/fitted.ini whole/fitted.ini");
}

static void a_folder_from_other_inputs_is_refused(void **state)
{
    calibrated(SPEED "--evaluations 1 -o used");
    shell("cp -r used kept && mkdir other && echo mine >other/fitted.ini && "
          "sed 's/dense.h5/sparse.h5/' recordings.csv >changed.csv");
    assert_refused(65, CALIBRATE "--fit crowd.speed=0.5:1.8 -o used", "other inputs", "0.6 to 1.8",
                   "0.5 to 1.8");
    assert_refused(65, CALIBRATE SPEED "--seeds 1:4 -o used", "other inputs", "--seeds");
    assert_refused(65, CALIBRATE SPEED "--test dense -o used", "other inputs");
    assert_refused(65, CALIBRATE SPEED "--set crowd.radius=0.17 -o used", "the settings of dense");
    assert_refused(65, "crowdrun calibrate changed.csv " SPEED "-o used", "the data of dense");
    assert_refused(75, "flock used/journal.txt " CALIBRATE SPEED "-o used",
                   "another calibration is running");
    assert_refused(65, CALIBRATE SPEED "-o other", "fitted.ini would be replaced");
    assert_same_results("used", "kept");
}

// Alone, the recordings ask for 0.95 m/s, at which the walk of about 7.7 m takes 8 s.
static void criteria_pull_the_fit_within_their_limits(void **state)
{
    write_file("one.csv", "id,x,y,goal_x,goal_y\n1,0.5,1.5,8.5,1.5\n");
    write_file("one.ini",
               "[run]\nmodel = walk\n[world]\ngeometry = plan.wkt\n[crowd]\npeople = one.csv\n"
               "speed = 0.7\nspeed_sd = 0\n");
    write_file(
        "criteria.csv",
        "scene,name,experiment,quantity,combine,low,high\n"
        "One,time,one.ini,evacuation_time,every,6,7\nOne,arrives,one.ini,finished,every,1,\n");
    const Printed *printed = calibrated(
        SPEED "--criteria criteria.csv --criteria-weight 20 --evaluations 25 --seeds 1 -o both");
    const double speed = number_of(printed, "crowd.speed");
    assert_near(number_of(printed, "missed_checks_before"), 1, 0);
    assert_near(number_of(printed, "fresh_missed_checks_after"), 0, 0);
    assert_between(number_of(run_ok("one.ini --set crowd.speed=%.17g", speed), "evacuation_time"),
                   6.5, 7);
    write_file("one.csv", "id,x,y,goal_x,goal_y\n1,1.5,1.5,8.5,1.5\n");
    assert_refused(65, CALIBRATE SPEED "--criteria criteria.csv --seeds 1 -o both", "other inputs",
                   "--criteria");
}

static void values_that_clash_are_passed_over(void **state)
{
    const Printed *printed =
        calibrated("--fit crowd.radius=0.1:0.5 --set motion.neighbour_distance=0.6 --seeds 1 "
                   "--evaluations 8 -o clash" PEDESTRIAN);
    assert_between(number_of(printed, "crowd.radius"), 0.1, 0.3);
    assert_mentions(printed->err, "could not be simulated");
    assert_mentions(printed->err, "agents would touch");
}

static void mistakes_are_refused_before_anything_is_written(void **state)
{
    static const struct {
        int status;
        const char *arguments, *mention;
    } CASES[] = {
        {64, "", "--fit crowd.speed="},
        {64, "--fit ''", "--fit is empty"},
        {64, "--fit crowd.speed", "KEY=LOW:HIGH"},
        {64, "--fit speed=1:2", "with its section"},
        {64, "--fit crowd.speed=1.3", "two numbers"},
        {64, "--fit crowd.speed=1,2:1,6", "commas"},
        {64, "--fit crowd.speed=1:nan", "two numbers"},
        {64, "--fit crowd.speed=2:1", "below the high end"},
        {64, "--fit crowd.speed=1:2,Crowd.Speed=1:3", "twice"},
        {65, "--fit crowd.speed=0:2", "outside the limits"},
        {65, "--fit crowd.sped=1:2", "did you mean"},
        {65, "--fit motion.time_horizon=1:2", "--set motion.style=pedestrian"},
        {65, "--fit motion.style=1:2", "not a number"},
        {65, "--fit motion.neighbours=1.5:4", "not a whole number"},
        {65, "--fit run.seed=1:9", "cannot be fitted"},
        {65, "--fit crowd.agents=1:9", "--fit: leave out crowd.agents"},
        {65, SPEED "--test dens", "did you mean 'dense'"},
        {65, SPEED "--test corner", "its names are dense, sparse"},
        {65, SPEED "--test dense,sparse", "none to fit to"},
        {64, SPEED "--evaluations 0", "--evaluations"},
        {64, SPEED "--data .", "need --criteria"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char command[256];
        snprintf(command, sizeof command, CALIBRATE "%s -o never", CASES[i].arguments);
        assert_refused(CASES[i].status, command, CASES[i].mention);
    }
    assert_int_not_equal(shell("ls never")->status, 0);
}

static void without_nlopt_the_package_is_named(void **state)
{
    assert_refused(69, CALIBRATE SPEED "-o never", "libnlopt-dev");
}

int main(void)
{
    const struct CMUnitTest without[] = {cmocka_unit_test(without_nlopt_the_package_is_named)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_known_settings_are_recovered_and_can_be_used),
        cmocka_unit_test(two_known_settings_are_recovered_together),
        cmocka_unit_test(idle_keys_and_bounds_are_named),
        cmocka_unit_test(the_result_is_never_worse_than_the_start),
        cmocka_unit_test(threads_budgets_and_crashes_leave_the_result_as_it_is),
        cmocka_unit_test(an_interrupted_run_says_how_to_go_on),
        cmocka_unit_test(a_folder_of_version_0_3_is_resumed),
        cmocka_unit_test(a_folder_from_other_inputs_is_refused),
        cmocka_unit_test(criteria_pull_the_fit_within_their_limits),
        cmocka_unit_test(values_that_clash_are_passed_over),
        cmocka_unit_test(mistakes_are_refused_before_anything_is_written),
    };
    return HAS_NLOPT ? cmocka_run_group_tests(tests, make_recordings, leave_scratch)
                     : RUN_TESTS(without);
}
