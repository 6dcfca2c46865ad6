// What reads a trace, on traces with a visitor: it is not one of the crowd.
#include "experiment/live/session.h"
#include "support/figure_sets.h"

#define AREA "POLYGON ((0 0, 4 0, 4 10, 0 10, 0 0))"

// It walks, teleports, and ends beyond the plan.
#define PATH "time,x,y\n0,1,1\n2,3,1\n2.1,8,8\n4,8,9\n6,13,9\n"
#define VILLAGE_PATH "time,x,y\n0,114,95\n2,114,95\n2.1,-9,-9\n"

static double first_present(const FigureSet *figure_set)
{
    const OutputTable *data = &figure_item(figure_set, "presence")->data;
    return data->cells.items[data->columns + 2].number;
}

static void no_model_counts_its_visitor_in_a_figure(void **state)
{
    static const struct {
        const char *arguments;
        double crowd;
        const char *stem, *words;
    } RUNS[] = {{"walk/evacuation.ini --set crowd.agents=7", 7, "evacuation", "of the 7 agents"},
                {"personality/city.ini --set crowd.agents=7", 7, "occupancy", "from 7 agents"},
                {"audience/classroom.ini", 30, "raster", "30 of the 30 members"},
                {"street/medium.ini", 10, "street", "10 characters"},
                {"village/mertola.ini", NAN, "tracks", "The visitor, id"}};
    for (size_t i = 0; i < COUNT_OF(RUNS); i++) {
        write_file("path.csv", isnan(RUNS[i].crowd) ? VILLAGE_PATH : PATH);
        const double agents =
            number_of(run_ok("%s --set run.duration=6 --set visitor.path=path.csv -o v.h5",
                             RUNS[i].arguments),
                      "agents");
        FigureSet figure_set = figure_set_of("v.h5");
        assert_near(first_present(&figure_set), isnan(RUNS[i].crowd) ? agents : RUNS[i].crowd, 0);
        assert_mentions(figure_item(&figure_set, RUNS[i].stem)->caption, RUNS[i].words);
        assert_mentions(figure_item(&figure_set, "tracks")->svg_script, "Teleport");
        if (strcmp(RUNS[i].stem, "raster") == 0)
            assert_null(strstr(figure_csv(&figure_set, "mean-behaviour"), "undefined"));
        figure_set_free(&figure_set);
    }
}

static void run_room(void)
{
    write_file("path.csv", PATH);
    write_file("room.wkt", ROOM);
    write_file("area.wkt", AREA);
    write_file("people.csv", "id,x,y,goal_x,goal_y\n4,6,2,9,2\n5,6,4,9,4\n6,1,5,9,6\n");
    write_file("room.ini", "[run]\nmodel = walk\n[world]\ngeometry = room.wkt\n[crowd]\n"
                           "people = people.csv\n[measure]\narea = area.wkt\n");
    run_ok("room.ini --set visitor.path=path.csv -o v.h5");
}

static void measures_leave_the_visitor_out_as_the_run_does(void **state)
{
    run_room();
    const Printed *output = shell("crowdrun info v.h5 --format csv");
    assert_near(number_of(output, "visitor_id"), 7, 0);
    const double in_run = number_of(output, "max_density");
    const double frames = number_of(output, "frames");
    const double rows = number_of(output, "rows");
    assert_near(in_run, 1 / 40.0, 1e-12);
    output = shell("statsreport measure v.h5 --area '" AREA "' --walls --format csv");
    assert_near(number_of(output, "max_density"), in_run, 1e-12);
    assert_near(number_of(output, "people"), 3, 0);
    assert_near(number_of(output, "rows"), rows - frames, 0);
    assert_mentions(output->err, "id 7 is the visitor, who is left out");
    output = shell("statsreport measure v.h5 --area '" AREA "' --visitor keep --format csv");
    assert_near(number_of(output, "max_density"), 2 / 40.0, 1e-12);
    assert_string_equal(shell("crowdcluster tracks v.h5 --distance dtw --linkage average -k 1 "
                              "-o k.csv >/dev/null && cut -d, -f1 k.csv")
                            ->out,
                        "id\n4\n5\n6\n");
}

static void a_table_of_people_has_the_crowd_and_a_copy_has_the_visitor(void **state)
{
    run_room();
    assert_string_equal(
        shell("crowdrun export v.h5 --to people -o p.csv >/dev/null && cut -d, -f1 p.csv")->out,
        "id\n4\n5\n6\n");
    assert_near(number_of(run_ok("room.ini --set crowd.people=p.csv"), "agents"), 3, 0);
    assert_mentions(shell("crowdrun export v.h5 --to csv -o v.csv && cat v.csv")->out,
                    "\n7,0,0,1,1,");
    assert_near(number_of(shell("crowdrun import v.h5 -o c.h5 --format csv"), "visitor_id"), 7, 0);
    const Printed *output = shell("crowdrun import v.h5 --visitor omit -o c.h5 --format csv");
    assert_near(number_of(output, "agents"), 3, 0);
    assert_null(strstr(output->out, "visitor_id"));
}

// There the visitor has the first row of each frame, and not the last.
static void the_rows_of_a_street_stay_whole_without_its_visitor(void **state)
{
    run_ok("street/medium.ini --set run.duration=1 --set 'visitor.start=1 5 0' -o v.h5");
    assert_int_equal(shell("crowdrun export v.h5 --to csv -o all.csv && "
                           "crowdrun export v.h5 --to csv --visitor omit -o crowd.csv && "
                           "grep -q '^0,' all.csv && grep -v '^0,' all.csv | cmp - crowd.csv")
                         ->status,
                     0);
}

static void the_visitor_has_no_traits_to_cluster(void **state)
{
    write_file("path.csv", PATH);
    run_ok("personality/city.ini --set crowd.agents=9 --set run.duration=1 "
           "--set visitor.path=path.csv -o v.h5");
    const Printed *output = shell("crowdcluster tree v.h5 --linkage average -k 2 --format csv");
    assert_int_equal(output->status, 0);
    assert_near(number_of(output, "n"), 9, 0);
    assert_string_equal(output->err, "");
}

static void cues_and_notes_are_on_the_time_axes(void **state)
{
    static const char *const CUES[] = {"everyone,attitude,bored,", "everyone,note,\"lost, <b>\","};
    Text notes = {0};
    Error error;
    Pool pool = {0};
    const LiveSetup setup = {pool_print(&pool, "%s/configs/audience/classroom.ini", project_root()),
                             .trace = "live.h5", .is_rehearsal = true};
    LiveSession *session = live_open(&setup, &notes, &error);
    require(session != NULL, "%s", error.message);
    for (size_t i = 0; i < COUNT_OF(CUES); i++) {
        live_advance(session, 10);
        require(live_give_cues(session, pool_print(&pool, "who,what,value,seconds\n%s\n", CUES[i]),
                               &error),
                "%s", error.message);
    }
    live_advance(session, 10);
    require(live_finish(session, NULL, &error), "%s", error.message);
    live_close(session);
    FigureSet figure_set = figure_set_of("live.h5");
    assert_mentions(figure_csv(&figure_set, "live-cues"), "everyone,note,\"lost, <b>\",");
    assert_mentions(figure_item(&figure_set, "presence")->svg_script, "T1");
    assert_mentions(figure_item(&figure_set, "raster")->svg_script, "N1");
    // The raster has numbered that cue already.
    assert_null(strstr(figure_item(&figure_set, "raster")->svg_script, "T1"));
    figure_set_free(&figure_set);
    text_free(&notes);
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_model_counts_its_visitor_in_a_figure),
        cmocka_unit_test(measures_leave_the_visitor_out_as_the_run_does),
        cmocka_unit_test(a_table_of_people_has_the_crowd_and_a_copy_has_the_visitor),
        cmocka_unit_test(the_rows_of_a_street_stay_whole_without_its_visitor),
        cmocka_unit_test(the_visitor_has_no_traits_to_cluster),
        cmocka_unit_test(cues_and_notes_are_on_the_time_axes),
    };
    return RUN_TESTS(tests);
}
