// statsreport figures on the folders of affectopt and crowdcluster. Expected values come from the
// inputs, or from the runs' own files by way of awk.
#include "support/testing.h"

static double number_from(const char *command)
{
    const char *out = shell_ok(command)->out;
    require(*out != '\0', "%s printed nothing", command);
    return strtod(out, NULL);
}

#define assert_prints(command, expected) assert_string_equal(shell_ok(command)->out, expected)

// With a mean of 0.5, the pair with the widest spread is the first and the last.
static void make_scenes(void)
{
    write_file("t.csv",
               "behaviour,affect\nl'été_`x`,0.1\nmild,0.4\n\"a \"\"b\"\", c\",0.6\n=loud,0.9\n");
    shell_ok("affectopt behaviours --table t.csv --target 0.5 --characters 2 --iterations 200 "
             "--method anneal,exact --seeds 1:3 -o scenes && rm t.csv");
}

static void behaviours_are_drawn_from_the_folder_alone(void **state)
{
    (void)state;
    make_scenes();
    assert_string_equal(shell_ok("statsreport figures scenes -o a")->err, "");
    assert_prints("cd a && echo *.svg *.tex",
                  "behaviours.svg convergence.svg final_costs.svg scene.svg summary.tex\n");
    assert_prints("cat a/behaviours.csv", "behaviour,affect,characters\nl'été_`x`,0.1,1\n"
                                          "mild,0.4,0\n\"a \"\"b\"\", c\",0.6,0\n'=loud,0.9,1\n");
    shell_ok("grep -qF \">l'été_\\`x\\`<\" a/behaviours.svg && grep -qF '>=loud<' a/scene.svg");
    assert_near(number_from("grep ^exact,cost, a/summary.csv | cut -d, -f3"), 0.1 * (0.5 - 0.16),
                1e-12);
    shell_ok("cut -d, -f1-3 scenes/runs.csv | cmp - a/final_costs.csv");
    shell_ok("grep -q 'ended, from 3 runs of each' a/index.html && grep -qx seeds,1:3 "
             "a/settings.csv");
    shell_ok("cp -r scenes moved && statsreport figures moved -o b && for f in a/*.svg; do "
             "cmp $f b/${f#a/} || exit 1; done");
}

static void rooms_keep_their_own_coordinates(void **state)
{
    (void)state;
    write_file("old.csv", "name,wkt,height,supports\nfloor,\"" ROOM "\",0,stand\n");
    write_file("new.csv", "name,wkt,height,supports\n"
                          "floor,\"POLYGON ((100 50, 104 50, 104 54, 100 54, 100 50))\",0,stand\n");
    write_file("people.csv", "id,x,y,heading,posture\nZoë,1,2,90,stand\n@b,4,2,0,stand\n");
    shell_ok("affectopt place --people people.csv --from old.csv --to new.csv --iterations 50 "
             "--seeds 1:2 -o placed && rm people.csv old.csv new.csv && "
             "statsreport figures placed -o rooms");
    assert_prints("cd rooms && echo *.svg", "convergence.svg final_costs.svg rooms.svg\n");
    assert_prints("sed -n 2p rooms/rooms.csv", "before,Zoë,1,2,90,stand,1.7,0.45\n");
    const double x = number_from("grep ^after,Zo rooms/rooms.csv | cut -d, -f3");
    assert_between(x, 100, 104);
    assert_near(x, number_from("grep ^Zo placed/best.csv | cut -d, -f2"), 1e-9);
    shell_ok("sed -i '$d' placed/best.csv");
    assert_refused(65, "statsreport figures placed -o none", "placed/best.csv", "input_people.csv");
}

static void a_comparison_gives_the_means_of_its_runs(void **state)
{
    (void)state;
    shell_ok("crowdcluster compare --uniform 20 -k 3 --seeds 1:4 --no-plots -o linkages && "
             "statsreport figures linkages -o c && cmp linkages/components.csv c/components.csv");
    assert_prints("cd c && echo *.svg *.tex",
                  "components.svg scores.svg sizes.svg agreement.tex summary.tex\n");
    assert_near(number_from("grep ^ward,cosine,size2, c/sizes.csv | cut -d, -f5"),
                number_from("awk -F, '/ward_cosine/ {s += $13} END {print s / 4}' "
                            "linkages/runs.csv"),
                1e-9);
    assert_near(number_from("grep ^single,manhattan,silhouette, c/scores.csv | cut -d, -f5"),
                number_from("awk -F, '/single_manhattan/ {s += $5} END {print s / 4}' "
                            "linkages/runs.csv"),
                1e-6);
    shell_ok("sed -i 5d linkages/summary.csv");
    assert_refused(65, "statsreport figures linkages -o none", "linkages/summary.csv", "balance");
    shell_ok("sed -i '2s/,[0-9]*$/,4/' linkages/components.csv");
    assert_refused(65, "statsreport figures linkages -o none", "linkages/components.csv:2",
                   "1 to 3");
}

static void formations_look_as_the_tool_drew_them(void **state)
{
    (void)state;
    shell_ok("crowdcluster formations --uniform 20 --waiting 3,6 --trials 2 --seeds 1:2 -o groups "
             "&& statsreport figures groups -o g && cmp groups/formations.svg g/formations.svg");
    assert_near(number_from("grep ^4,6,ward, g/formations.csv | cut -d, -f4"),
                number_from("awk -F, '/ward,cosine,.*,4,6,/ {s += $7} END {print s / 2}' "
                            "groups/runs.csv"),
                1e-6);
    shell_ok("sed -i 3d groups/summary.csv");
    assert_refused(65, "statsreport figures groups -o none", "groups/summary.csv", "linkage");
    shell_ok("rm groups/summary.csv");
    assert_refused(65, "statsreport figures groups -o none", "nothing can be drawn", "summary.csv");
}

static void folders_without_their_inputs_give_the_rest(void **state)
{
    (void)state;
    assert_int_equal(shell("cp -r '%s/tests/fixtures/results-v1' v1", project_root())->status, 0);
    assert_mentions(shell_ok("statsreport figures v1/behaviours -o d")->err, "input_table.csv");
    assert_prints("cd d && echo *.svg", "convergence.svg final_costs.svg scene.svg\n");
    shell_ok("grep -q input_table.csv d/index.html && grep -q placeholder d/scene.svg");
    assert_mentions(shell_ok("statsreport figures v1/place -o e")->err, "input_people.csv");
    assert_prints("cd e && echo *.svg", "convergence.svg final_costs.svg\n");
}

static void a_partial_folder_gets_notes(void **state)
{
    (void)state;
    make_scenes();
    const char *notes = shell_ok("rm scenes/best.csv scenes/median_curve.csv && sed -i '$d' "
                                 "scenes/runs.csv && statsreport figures scenes -o partial")
                            ->err;
    assert_mentions(notes, "no best.csv");
    assert_mentions(notes, "no median_curve.csv");
    assert_mentions(notes, "2 runs of the method exact, but settings.csv names 3 seeds");
}

static void a_damaged_file_is_named(void **state)
{
    (void)state;
    static const struct {
        const char *damage, *file, *mention;
    } CASES[] = {{"truncate -s -3", "runs.csv", "cut short"},
                 {"truncate -s 0", "best.csv", "cut short"},
                 {"sed -i 2s/anneal/other/", "runs.csv", "other"},
                 {"sed -i 1s/best_q1/x/", "median_curve.csv", "best_q1"},
                 {"sed -i 3s/^/x/", "median_curve.csv", "iteration"},
                 {"sed -i /loud/d", "input_table.csv", "=loud"},
                 {"sed -i /loud/d", "best.csv", "characters"},
                 {"sed -i /^target/d", "settings.csv", "target"},
                 {"sed -i s/affectopt/other/", "settings.csv", "cannot be drawn"}};
    make_scenes();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const Printed *made =
            shell("rm -rf bad && cp -r scenes bad && %s bad/%s", CASES[i].damage, CASES[i].file);
        assert_int_equal(made->status, 0);
        assert_refused(65, "statsreport figures bad -o none", CASES[i].file, CASES[i].mention);
    }
    shell_ok("test ! -e none");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(behaviours_are_drawn_from_the_folder_alone),
        cmocka_unit_test(rooms_keep_their_own_coordinates),
        cmocka_unit_test(a_comparison_gives_the_means_of_its_runs),
        cmocka_unit_test(formations_look_as_the_tool_drew_them),
        cmocka_unit_test(folders_without_their_inputs_give_the_rest),
        cmocka_unit_test(a_partial_folder_gets_notes),
        cmocka_unit_test(a_damaged_file_is_named),
    };
    return RUN_TESTS(tests);
}
