// The figures of a study's folder, from synthetic tables whose values are worked out by hand.
#include "support/figure_sets.h"

#define HEADER "participant,order,condition,path_length,teleports,presence,trial,data\n"

static void start_study(void)
{
    assert_int_equal(shell("rm -rf s && mkdir -p s/participants/P1/trial-01")->status, 0);
}

static void means_and_differences_are_by_participant(void **state)
{
    start_study();
    write_file("s/trials.csv", HEADER "P1,a-b,a,10,0,1,1,recorded\nP1,a-b,b,11,0,2,2,recorded\n"
                                      "P2,b-a,b,22,0,2,1,recorded\nP2,b-a,a,20,0,,2,recorded\n"
                                      "P3,a-b,a,29,0,3,1,recorded\nP3,a-b,b,33,0,5,2,recorded\n"
                                      "P3,a-b,a,31,0,3,3,recorded\nP4,b-a,b,22,0,3,1,recorded\n");
    FigureSet figure_set = figure_set_of("s");
    // t(0.975, 2) = 4.302653, so the first interval is 20 +- 24.8414 and the second -2 +- 2.48414.
    assert_mentions(figure_csv(&figure_set, "means"), "path_length,a,3,20,10,-4.8413");
    assert_mentions(figure_csv(&figure_set, "means"), "presence,a,2,2,");
    assert_mentions(figure_csv(&figure_set, "differences"), "path_length,a minus b,3,-2,-4.48413");
    assert_mentions(figure_csv(&figure_set, "path_length-by-condition"), "path_length,a,P3,30\n");
    assert_mentions(figure_csv(&figure_set, "by-order-1"), "path_length,a-b,b,2,22,");
    assert_mentions(figure_csv(&figure_set, "by-trial-1"), "path_length,3,P3,31\n");
    assert_mentions(figure_set.notes.bytes, "those that they had: P4\n");
    assert_mentions(figure_set.notes.bytes, "differ in them: teleports\n");
    assert_null(strcasestr(figure_item(&figure_set, "by-order-1")->svg_script, "synthetic"));
    figure_set_free(&figure_set);
    write_file("s/design.txt",
               "[protocol]\nitem presence = There | here? | 1 No | 7 Yes | \n[b]\n[a]\n");
    figure_set = figure_set_of("s");
    assert_mentions(figure_csv(&figure_set, "differences"), "path_length,b minus a,3,2,");
    assert_mentions(figure_item(&figure_set, "presence-by-condition")->caption,
                    "\"There | here?\", from \"1 No\" to \"7 Yes\"");
    figure_set_free(&figure_set);
}

static void every_figure_of_a_rehearsal_says_so(void **state)
{
    start_study();
    Text trials = {0};
    text_print(&trials, HEADER);
    for (int trial = 1; trial <= 34; trial++)
        text_print(&trials, "P1,1,c%02d,%d,0,%d,%d,synthetic\n", trial, trial, trial % 5, trial);
    write_file("s/trials.csv", "%s", trials.bytes);
    text_free(&trials);
    run_ok("audience/classroom.ini --set run.duration=1 -o s/participants/P1/trial-01/trace.h5");
    write_file("s/participants/P1/trial-01/points.csv", "name,x,y,radius\nlectern,1,0,0.5\n");
    write_file("s/participants/P1/trial-01/head.csv",
               "real_time,trace_time,x,y,action\n0,0,0,0,\n1,1,1,0,\n2,2,3,0,teleport\n");
    FigureSet figure_set = figure_set_of("s");
    size_t figures = 0;
    for (size_t i = 0; i < figure_set.items.count; i++) {
        const FigureItem *item = &figure_set.items.items[i];
        if (item->kind != ITEM_FIGURE)
            continue;
        figures++;
        assert_mentions(item->svg_script, "Synthetic data");
        assert_mentions(item->caption, "Synthetic data");
        assert_mentions(figure_csv(&figure_set, item->stem), "Synthetic data");
    }
    assert_int_equal(figures, 4);
    assert_mentions(figure_set.title, "Synthetic data");
    assert_mentions(figure_item(&figure_set, "paths-1")->svg_script, "lectern");
    assert_mentions(figure_csv(&figure_set, "paths-1"), "c01,P1,1,2,3,0,");
    assert_mentions(figure_set.notes.bytes, "trial-02/head.csv");
    figure_set_free(&figure_set);
    assert_int_equal(shell("statsreport figures s -o f && test -s f/paths-1.pdf")->status, 0);
}

static void a_faulty_table_is_refused(void **state)
{
    start_study();
    assert_refused(66, "statsreport figures s -o f", "trials.csv");
    write_file("s/trials.csv", HEADER);
    assert_refused(65, "statsreport figures s -o f", "trials.csv");
    write_file("s/trials.csv", HEADER "P1,a-b,,10,0,1,1,recorded\n");
    assert_refused(65, "statsreport figures s -o f", "trials.csv:2", "blank");
    write_file("s/trials.csv", HEADER "P1,a-b,a,ten,0,1,1,recorded\n");
    assert_refused(65, "statsreport figures s -o f", "trials.csv:2", "path_length");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(means_and_differences_are_by_participant),
        cmocka_unit_test(every_figure_of_a_rehearsal_says_so),
        cmocka_unit_test(a_faulty_table_is_refused),
    };
    return RUN_TESTS(tests);
}
