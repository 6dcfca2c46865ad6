// A CSV export, edited as in a spreadsheet and imported again.
#include "support/loaded_trace.h"

#define HEADER "id,frame,time,x,y,"

static const char *output_of(const char *command)
{
    return shell_ok(command)->out;
}

static const char *exported_again(void)
{
    return output_of("crowdrun import e.csv -o e.h5 >log && "
                     "crowdrun export e.h5 --to csv -o again.csv >log && cut -d, -f6- again.csv");
}

static void an_export_of_any_model_comes_back_with_every_channel(void **state)
{
    const char *const scenarios[] = {"personality/city.ini", "audience/classroom.ini",
                                     "village/mertola.ini", "street/high.ini",
                                     "walk/tower/tower.ini"};
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        shell("crowdrun run \"$ROOT\"/configs/%s --set run.duration=12 -o t.h5", scenarios[i]);
        output_of("crowdrun export t.h5 --to csv -o e.csv && rm -f e.h5");
        exported_again();
        output_of("cmp e.csv again.csv && crowdrun import e.csv --original t.h5 -o e.h5 && "
                  "crowdrun export e.h5 --to csv -o again.csv && cmp e.csv again.csv && rm t.h5");
    }
}

static void edits_are_kept_in_any_order_and_blanks_follow_the_motion(void **state)
{
    write_file("e.csv", "id;frame;time;x;y;Action;Heading;face;lean;cheers\r\n"
                        "2;1;1;5;5;Waving;270;;0,5;3\r\n1;1;1;0;1;;;smile;-1;0\r\n"
                        "1;0;0;0;0;bow;10;Smile;;1\r\n2;0;0;5;5;waving;-45,5;'=1+1;1;2\r\n");
    assert_string_equal(exported_again(), "action,cheers,face,heading,lean\n"
                                          "bow,1,smile,10,undefined\n"
                                          "Waving,2,'=1+1,-45.5,1\n"
                                          "walk,0,smile,90,-1\n"
                                          "Waving,3,none,-90,0.5\n");
    write_file("e.csv", HEADER "action\n1,0,0,0,0,sad\n1,1,1,0,-1,sad\n");
    assert_string_equal(exported_again(), "action,heading\nsad,-90\nsad,-90\n");
    write_file("e.csv", "Action,X,Y,Heading,ID,Time,Frame\nsad,0,0,5,1,0,0\nbow,0,1,6,1,1,1\n");
    assert_string_equal(exported_again(), "action,heading\nsad,5\nbow,6\n");
}

static void the_original_gives_its_scenery_and_traits_by_id(void **state)
{
    write_file("p.csv", "id,E\n9,0.25\n4,0.75\n");
    run_ok("\"$ROOT\"/configs/personality/city.ini --set crowd.people=p.csv --set run.duration=1 "
           "-o t.h5");
    write_file("e.csv", HEADER "action\n9,0,0,1,1,sad\n5,0,0,2,2,sad\n4,1,1,3,3,sad\n");
    output_of("crowdrun import e.csv --original t.h5 -o e.h5");
    LoadedTrace old = loaded_trace_read("t.h5");
    LoadedTrace edited = loaded_trace_read("e.h5");
    assert_near(constant_of(&edited, "E", 0), 0.75, 0);
    assert_true(isnan(constant_of(&edited, "E", 1)));
    assert_near(constant_of(&edited, "E", 2), 0.25, 0);
    assert_string_equal(edited.trace.header.wkt, old.trace.header.wkt);
    assert_string_equal(trace_input(&edited.trace.header, "view"),
                        trace_input(&old.trace.header, "view"));
    loaded_trace_free(&old);
    loaded_trace_free(&edited);
    assert_refused(64, "crowdrun import e.csv --original t.h5 -o t.h5", "will not be overwritten");
}

static void a_faulty_cell_is_refused_with_its_place(void **state)
{
    write_file("e.csv",
               HEADER "action,lean\n1,0,0,0,0,sit,1\n1,1,1,0,0,sit,o.5\n1,2,2,0,0,sit,0\n");
    assert_refused(65, "crowdrun import e.csv -o bad.h5", "e.csv:3", "lean", "o.5");
    write_file("e.csv", HEADER "action,heading\n1,0,0,0,0,sit,north\n1,1,1,0,0,sit,north\n");
    assert_refused(65, "crowdrun import e.csv -o bad.h5", "e.csv:2", "heading");
    output_of("(echo " HEADER
              "action; seq 300 | sed 's/.*/1,&,&,0,0,a&/') >e.csv && test -s e.csv");
    assert_refused(65, "crowdrun import e.csv -o bad.h5", "e.csv:255", "255 different words");
    shell("crowdrun run \"$ROOT\"/configs/walk/tower/tower.ini --set run.duration=1 -o t.h5");
    write_file("e.csv", HEADER "action,level\n1,0,0,0,0,sit,attic\n1,1,1,0,0,sit,attic\n");
    assert_refused(65, "crowdrun import e.csv --original t.h5 -o bad.h5", "e.csv:2",
                   "no level 'attic'");
    assert_mentions(shell("crowdrun import e.csv -o e.h5")->err, "--original TRACE.h5 gives");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_export_of_any_model_comes_back_with_every_channel),
        cmocka_unit_test(edits_are_kept_in_any_order_and_blanks_follow_the_motion),
        cmocka_unit_test(the_original_gives_its_scenery_and_traits_by_id),
        cmocka_unit_test(a_faulty_cell_is_refused_with_its_place),
    };
    return RUN_TESTS(tests);
}
