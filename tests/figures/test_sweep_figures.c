// `statsreport figures` on sweeps, and the figure set that it writes.
#include "engine/sim/sim.h"
#include "io/plot/quote.h"
#include "models/registry.h"
#include "support/testing.h"

// A sweep keeps no double quote in the name of an input.
#define ODD_NAME "a_b 'é' `id` <i>&%d.wkt"

static void write_experiment(const char *sweep)
{
    write_file("room.wkt", ROOM);
    write_file("exit.wkt", "POLYGON ((9 4, 10 4, 10 6, 9 6, 9 4))");
    write_file("s.ini",
               "[run]\nmodel = walk\n[world]\ngeometry = room.wkt\n[crowd]\nagents = 4\n[walk]\n"
               "exit = exit.wkt\n[trace]\nfps = 0\n[sweep]\n%s",
               sweep);
}

// Two keys and three seeds, with `distance` overwritten by run^2 and every other metric by 1, in a
// folder copied without its journal.
static void make_known_sweep(void)
{
    write_experiment("crowd.speed = 1, 1.5\ncrowd.agents = 2, 3, 4\nseeds = 1:3\n");
    shell_ok(
        "rm -rf known; crowdrun sweep s.ini -o known && rm -r known/journal && awk -F, -v OFS=, '"
        "NR == 1 { for (i = 6; i < NF - 1; i++) name[i] = $i; print; next }"
        "{ for (i in name) $i = name[i] == \"distance\" ? $1 * $1 : 1; print }"
        "' known/runs.csv > t && mv t known/runs.csv");
}

static void assert_cell(const char *path, size_t row, const char *name, double expected)
{
    Table table = read_table(path);
    Error error;
    size_t column = 0;
    double values[64];
    require(table_require(&table, name, &column, &error) &&
                table_numbers(&table, column, values, &error),
            "%s", error.message);
    check_near(values[row], expected, 1e-5, name, path, (int)row);
    table_free(&table);
}

static void means_intervals_and_effects_equal_a_worked_example(void **state)
{
    make_known_sweep();
    const Printed *printed = shell("statsreport figures known -o out --format csv");
    assert_near(number_of(printed, "figures"), 7, 0);
    assert_mentions(printed->err, "mean_speed (1)");
    // Speed 1 with 2 agents is the runs 0, 6 and 12: 0, 36 and 144. t(0.975, 2) = 4.302653.
    const char *trend = "out/distance-by-crowd_agents.csv";
    assert_cell(trend, 0, "mean", 60);
    assert_cell(trend, 0, "sd", 74.939976);
    assert_cell(trend, 0, "ci_high", 60 + 4.30265273 * 74.93997598 / sqrt(3));
    assert_cell("out/heat-crowd_agents-crowd_speed-1.csv", 5, "mean", (25 + 121 + 289) / 3.0);
    assert_cell("out/summary.csv", 5, "mean", (25 + 121 + 289) / 3.0);
    // Over the three sizes, speed 1 less speed 1.5 is -15, -51 and -87 for the three seeds.
    const char *tests = "out/tests-crowd_speed.csv";
    assert_cell(tests, 0, "n", 3);
    assert_cell(tests, 0, "mean_diff", -51);
    assert_cell(tests, 0, "d", -51 / 36.0);
    assert_cell(tests, 0, "p", 1 - 2.45373864 / sqrt(2 + 2.45373864 * 2.45373864));
    assert_cell("out/paired-crowd_speed-1.csv", 2, "difference", -87);
    assert_mentions(shell("sed 's/<[^>]*>/|/g' out/index.html | tr -s '|'")->out,
                    "|Distance walked (m)|1 minus 1.5|3|-51.00|");
    assert_mentions(shell("cat out/distance-by-crowd_agents.svg | grep '<text'")->out,
                    "Distance walked (m)");
}

static void a_figure_set_is_the_same_twice_and_its_scripts_redraw_it(void **state)
{
    make_known_sweep();
    shell_ok("rm -rf out; statsreport figures known -o out -j 1 && cp -r known before && "
             "statsreport figures \"$PWD/known/\" -o again -j 3 && diff -r -x '*.pdf' out again && "
             "diff -r known before");
    shell_ok("cd again && rm *.svg && for script in *.gp; do gnuplot -d $script && "
             "cmp ${script%.gp}.svg ../out/${script%.gp}.svg || exit 1; done");
    shell_ok(
        "cd out && for link in $(grep -o '\\(src\\|href\\)=\"[^#\"]*\"' index.html | cut -d'\"' "
        "-f2); "
        "do test -s $link || exit 1; done; head -c 4 effects-crowd_speed.pdf | grep -q PDF; "
        "grep -q tabular summary.tex");
    assert_mentions(shell("sed -n '/id=\"settings\"/,$p' out/index.html")->out, "<td>1:3</td>");
}

static void a_seed_that_lacks_a_run_is_left_out_of_means_over_that_run(void **state)
{
    make_known_sweep();
    shell_ok("sed -i '/^7,/d; s/^\\(17,3\\),finished/\\1,failed/' known/runs.csv");
    const Printed *printed = shell("statsreport figures known -o out");
    assert_mentions(printed->err,
                    "unfinished: 1 of the 18 runs are missing, and are left out: run 7");
    assert_mentions(printed->err, "status failed, and are left out: run 17");
    assert_cell("out/tests-crowd_speed.csv", 0, "n", 1);
    assert_cell("out/tests-crowd_speed.csv", 0, "mean_diff", -15);
    shell_ok("grep -q 'runs are missing' out/index.html");
}

static void levels_are_compared_over_the_same_values_of_other_keys(void **state)
{
    make_known_sweep();
    // Speed 1.5 with 4 agents always fails. Over 2 and 3 agents, the first seed has (0 + 1) / 2 at
    // speed 1 and (9 + 16) / 2 at 1.5; the others differ by -48 and -84.
    shell_ok("sed -i -E 's/^((5|11|17),.),finished/\\1,failed/' known/runs.csv && "
             "statsreport figures known -o out");
    assert_cell("out/paired-crowd_speed-1.csv", 0, "difference", -12);
    assert_cell("out/tests-crowd_speed.csv", 0, "mean_diff", -48);
    shell_ok("grep -q 'over crowd.agents, at only those values' out/index.html");
    // Where both keys are shown, nothing more is left out: the runs 2, 8 and 14.
    assert_cell("out/distance-by-crowd_agents.csv", 2, "mean", (4 + 64 + 196) / 3.0);
}

static void values_with_no_finished_run_are_passed_over_in_differences(void **state)
{
    make_known_sweep();
    // Left are 3 and 4 agents at speed 1: the runs 1 and 2, 7 and 8, and 13 and 14.
    shell_ok("sed -i -E '/^[0-9]+,.,finished,(1.5,.|1,2),/s/finished/timeout/' known/runs.csv");
    assert_mentions(shell("statsreport figures known -o out")->err,
                    "crowd.speed has no paired differences");
    shell_ok("grep -q '^distance,3 minus 4,' out/tests-crowd_agents.csv");
    assert_cell("out/tests-crowd_agents.csv", 0, "mean_diff", (-3 - 15 - 27) / 3.0);
}

static void a_sweep_is_drawn_from_its_journal_while_shards_are_missing(void **state)
{
    write_experiment("crowd.speed = 1, 1.5\nseeds = 1:6\n");
    shell_ok("crowdrun sweep s.ini -o part --shard 0/3 && statsreport figures part -o out 2>notes");
    assert_mentions(shell("cat notes")->out, "8 of the 12 runs are missing");
    assert_cell("out/distance-by-crowd_speed.csv", 1, "n", 2);
    // The figures of the earlier figure set in this folder are gone.
    shell_ok("! ls out/heat-* && ! test -e part/runs.csv");
    shell_ok("rm -r part/journal/* && statsreport figures part -o out && grep -q '12 of the 12' "
             "out/index.html");
}

static void users_words_come_out_as_typed(void **state)
{
    write_experiment("points = p.csv\nseeds = 1:2\n");
    write_file(ODD_NAME, "%s", "POLYGON ((0 0, 12 0, 12 10, 0 10, 0 0))");
    write_file("p.csv", "world.geometry\nroom.wkt\n%s\n", ODD_NAME);
    shell_ok("crowdrun sweep s.ini -o odd && statsreport figures odd -o out");
    const Printed *words = shell("grep '<text' out/effects-world_geometry.svg | sed 's/<[^>]*>//g; "
                                 "s/&lt;/</g; s/&gt;/>/g; s/&amp;/\\&/g' | tr -s '\\t\\n' ' '");
    assert_mentions(words->out, "room.wkt minus " ODD_NAME);
    assert_near(printed_number("grep -c '<i>' out/index.html"), 0, 0);
    shell_ok("grep -qF '&lt;i&gt;&amp;%d.wkt' out/index.html");
}

static void a_grids_page_opens_with_what_matters_most(void **state)
{
    make_known_sweep();
    shell_ok("rm -rf out; statsreport figures known -o out");
    // Speed 1 has the runs 0-2, 6-8 and 12-14, and speed 1.5 the rest.
    assert_mentions(shell("sed '/<figure/,$d' out/index.html")->out,
                    "It averages 73.7 where crowd.speed is 1, and 125 where that is 1.5.");
}

// It adds the column y, of which the speed explains 9/10, and makes every metric constant.
static void draw_sampled(const char *sweep)
{
    write_experiment(sweep);
    shell_ok(
        "rm -rf sampled out; crowdrun sweep s.ini -o sampled --set run.duration=0.1 --set "
        "walk.routing=shortest && awk -F, -v OFS=, '"
        "NR == 1 { print $0, \"y\"; next } { for (i = 6; i < NF - 1; i++) $i = 1; print $0, 3 * "
        "$4 + $5 }"
        "' sampled/runs.csv > t && mv t sampled/runs.csv && statsreport figures sampled -o out");
    assert_mentions(shell("sed '/<figure/,$d' out/index.html")->out,
                    "y depends most on crowd.speed (");
}

static void each_design_gets_figures_that_suit_it(void **state)
{
#define RANGES "crowd.speed = 1..2\nmotion.urgency = 0..1\n"
    draw_sampled("design = sobol\nsamples = 64\n" RANGES);
    assert_string_equal(shell("cd out; echo *.svg")->out, "y-ranking.svg y-scatter.svg\n");
    assert_near(printed_number("sed -n 2p out/y-ranking.csv | cut -d, -f6"), 0.9, 1e-3);
    draw_sampled("design = morris\nsamples = 6\n" RANGES);
    assert_string_equal(shell("cd out; echo *.svg")->out, "y-ranking.svg\n");
    assert_cell("out/y-ranking.csv", 0, "mu_star", 3);
    assert_mentions(shell("grep -o 'SD of effect' out/y-ranking.svg")->out, "SD");
    draw_sampled("design = lhs\nsamples = 70\n" RANGES);
    shell_ok("cp sampled/points.csv p.csv && cp out/y-ranking.csv by-design.csv");
    draw_sampled("points = p.csv\n");
    assert_string_equal(shell("cd out; echo *.svg")->out, "y-ranking.svg y-scatter.svg\n");
    shell_ok("cmp out/y-ranking.csv by-design.csv && test -s out/summary.csv");
}

static void a_table_of_points_that_is_one_series_keeps_its_curves(void **state)
{
    shell_ok(
        "{ echo crowd.speed,crowd.agents; for i in $(seq 12); do echo 1.$((i + 10)),$i; done; } > "
        "p.csv");
    write_experiment("points = p.csv\n");
    shell_ok(
        "rm -rf series out; crowdrun sweep s.ini -o series && rm -r series/journal && awk -F, -v "
        "OFS=, '"
        "NR > 1 { for (i = 7; i < NF - 1; i++) $i = 1 } { print }' series/runs.csv > t && mv t "
        "series/runs.csv && "
        "statsreport figures series -o out && test -s out/agents-by-crowd_speed.svg");
}

static void assert_quoted(const char *words, int most_lines, const char *expected)
{
    Text script = {0};
    add_quoted(words, 9, most_lines, false, &script);
    assert_string_equal(text_string(&script), expected);
    text_free(&script);
}

static void a_long_label_keeps_its_end(void **state)
{
    assert_quoted("hall_wide", 1, "\"hall_wide\"");
    assert_quoted("salle_été_large_é2", 1, "\"salle_..._é2\"");
    assert_quoted("room minus hall_wide_v1", 3, "\"room\\nminus\\nhall_w..._v1\"");
}

static void other_files_are_never_replaced_and_other_folders_are_refused(void **state)
{
    shell_ok(
        "cp -r \"$ROOT/tests/fixtures/sweep-v1\" old && statsreport figures old -o old/figures && "
        "ls old/figures/*.svg");
    shell_ok("mkdir mine && echo mine > mine/index.html");
    assert_refused(65, "statsreport figures old -o mine", "mine/index.html", "not replaced");
    assert_refused(65, "statsreport figures mine -o x", "crowdrun sweep");
    assert_refused(66, "statsreport figures nowhere -o x", "nowhere");
    assert_refused(64, "statsreport figures old", "-o OUT_DIR");
    assert_refused(69, "PATH=$(dirname \"$(command -v statsreport)\") statsreport figures old -o y",
                   "gnuplot");
}

static void gnuplot_gets_its_script_as_a_file_and_its_failure_is_reported(void **state)
{
    shell_ok("mkdir fake");
    write_file("fake/gnuplot", "#!/bin/sh\ngrep -o 'set terminal svg' \"$2\" >&2\nexit 1\n");
    assert_refused(69,
                   "chmod +x fake/gnuplot && cp -r \"$ROOT/tests/fixtures/sweep-v1\" v1 && "
                   "PATH=$PWD/fake:$PATH statsreport figures v1 -o z",
                   "It said: set terminal svg");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(means_intervals_and_effects_equal_a_worked_example),
        cmocka_unit_test(a_figure_set_is_the_same_twice_and_its_scripts_redraw_it),
        cmocka_unit_test(a_seed_that_lacks_a_run_is_left_out_of_means_over_that_run),
        cmocka_unit_test(levels_are_compared_over_the_same_values_of_other_keys),
        cmocka_unit_test(values_with_no_finished_run_are_passed_over_in_differences),
        cmocka_unit_test(a_sweep_is_drawn_from_its_journal_while_shards_are_missing),
        cmocka_unit_test(a_grids_page_opens_with_what_matters_most),
        cmocka_unit_test(each_design_gets_figures_that_suit_it),
        cmocka_unit_test(a_table_of_points_that_is_one_series_keeps_its_curves),
        cmocka_unit_test(users_words_come_out_as_typed),
        cmocka_unit_test(a_long_label_keeps_its_end),
        cmocka_unit_test(other_files_are_never_replaced_and_other_folders_are_refused),
        cmocka_unit_test(gnuplot_gets_its_script_as_a_file_and_its_failure_is_reported),
    };
    return RUN_TESTS(tests);
}
