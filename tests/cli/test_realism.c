// One seed of the scenes that `make validate` runs in full, against the same references.
#include "support/recording.h"

// Each run of the experiment is a line of the result: the named columns, parted by spaces.
static char *sweep_columns(const char *scene, const char *first, const char *second)
{
    static Printed printed;
    printed =
        *shell("crowdrun sweep \"$ROOT/configs/walk/%s/%s.ini\" --set sweep.seeds=77 -o %s "
               ">/dev/null && awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next } "
               "{ print $at[\"%s\"], $at[\"%s\"] }' %s/runs.csv",
               scene, scene, scene, first, second, scene);
    assert_int_equal(printed.status, 0);
    return printed.out;
}

static void speed_follows_weidmanns_curve(void **state)
{
    char *rest = sweep_columns("corridor", "density", "area_speed");
    for (int run = 0; run < 27; run++) {
        const double density = strtod(rest, &rest);
        assert_near(strtod(rest, &rest), 1.34 * (1 - exp(-1.913 * (1 / density - 1 / 5.4))), 0.15);
    }
}

static void doors_pass_what_real_ones_do(void **state)
{
    char *rest = sweep_columns("door", "specific_flow", "overlaps");
    for (int run = 0; run < 8; run++) {
        assert_between(strtod(rest, &rest), 1.4, 2.1);
        assert_between(strtod(rest, &rest), 0, 0.005);
    }
}

static void counterflow_does_not_jam(void **state)
{
    char *rest = sweep_columns("counterflow", "evacuation_time", "overlaps");
    for (int run = 0; run < 4; run++) {
        assert_between(strtod(rest, &rest), 15, 90);
        assert_between(strtod(rest, &rest), 0, 0.005);
    }
}

static void those_who_stand_are_not_swept_along(void **state)
{
    run_ok("\"$ROOT/configs/personality/city.ini\" --seed 2 --set trace.fps=1 -o t.h5");
    Recording recording = recording_load("t.h5");
    for (uint32_t agent = 0; agent < recording.agents; agent++) {
        for (size_t frame = 0, since = 0; frame < recording.frames; frame++) {
            const Pose *pose = pose_at(&recording, frame, agent);
            since = pose->action == 0 ? frame : since;
            assert_between(distance_between(pose->at, pose_at(&recording, since, agent)->at), 0, 4);
        }
    }
    recording_free(&recording);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_follows_weidmanns_curve),
        cmocka_unit_test(doors_pass_what_real_ones_do),
        cmocka_unit_test(counterflow_does_not_jam),
        cmocka_unit_test(those_who_stand_are_not_swept_along),
    };
    return RUN_TESTS(tests);
}
