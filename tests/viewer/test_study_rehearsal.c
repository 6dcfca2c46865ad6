// The shipped protocols, from `crowdview --rehearse` to the tools that read a study's folder.
#include "support/findings.h"

#define SPEECH "crowdview audience/protocol.ini --rehearse --set run.duration=3 --participant "

static void eight_participants_give_an_anova_by_condition_and_order(void **state)
{
    shell_ok("for n in 1 2 3 4 5 6 7 8; do " SPEECH "P0$n -o talks 2>said || exit; done");
    const Printed *printed = stats_ok("factorial talks/trials.csv --between order --within "
                                      "condition --id participant --measure anxiety");
    // Six orders of three conditions, and eight people.
    assert_finding(printed, "order", "df1", 5);
    assert_finding(printed, "order", "df2", 2);
    assert_finding(printed, "condition", "df1", 2);
    assert_finding(printed, "order:condition", "df1", 10);
    printed =
        stats_ok("factorial talks/trials.csv --between order --within condition --id participant");
    assert_null(strstr(printed->out, "\ntrial,"));
    assert_string_equal(
        shell_ok("wc -l <talks/trials.csv; grep -c ,synthetic$ talks/trials.csv")->out, "25\n24\n");

    shell_ok(SPEECH "P03 -o again && diff -r again/participants/P03 talks/participants/P03");
    shell_ok("rm -r again/participants/P03/trial-0[23] && " SPEECH
             "P03 -o again && diff -r again/participants/P03 talks/participants/P03");
    assert_int_equal(
        shell("cd talks/participants && cmp P01/trial-01/head.csv P07/trial-01/head.csv")->status,
        1);
    assert_mentions(
        shell_ok("crowdrun info again/participants/P03/trial-01/trace.h5 --input live.cues")->out,
        "synthetic");
}

static void
a_carried_participant_sets_off_every_character_and_annotate_reads_the_ratings(void **state)
{
    shell_ok(
        "cp \"$ROOT\"/configs/street/rating/*INTIMATE.csv . && printf 'name,street.scene\\n"
        "LA_WT_INTIMATE,LA_WT_INTIMATE.csv\\nNLA_SS_INTIMATE,NLA_SS_INTIMATE.csv\\n' >two.csv");
    shell_ok(
        "crowdview street/rating.ini --set protocol.table=two.csv --set practice.run.duration=3 "
        "--rehearse --participant R1 -o rated");
    assert_mentions(shell_ok("affectopt annotate rated/ratings.csv -o table.csv")->err,
                    "'upset', 'alert', 'nervous', 'distressed';");
    const Printed *printed = shell_ok("affectopt annotate rated/trials.csv -o same.csv");
    assert_mentions(printed->err, "are 'upset', 'alert', 'nervous', 'distressed';");
    assert_mentions(printed->err, "synthetic");
    shell_ok("cmp table.csv same.csv");
    write_file("short.csv", "participant,condition,q\n1,a,7\n2,a,3\n");
    assert_mentions(shell_ok("affectopt annotate short.csv -o low.csv")->err,
                    "No rating is above 7");
    Printed mean = *shell_ok("awk -F, '$3 == \"LA_WT_INTIMATE\" { sum += $(NF - 2) } "
                             "END { print (sum - 1) / 99 }' rated/trials.csv");
    assert_near(strtod(shell_ok("grep ^LA_WT table.csv | cut -d, -f2")->out, NULL),
                strtod(mean.out, NULL), 1e-5);
    assert_mentions(shell_ok("crowdrun verify rated/participants/R1/trial-02/trace.h5")->out,
                    "identical");
    assert_string_equal(shell_ok("for t in rated/participants/R1/*; do crowdrun info $t/trace.h5 "
                                 "--format csv | grep -E '^fired,' | cut -d, -f2; done")
                            ->out,
                        "10\n10\n");
}

static void where_a_carried_participant_looks_moves_no_character(void **state)
{
    write_file("p.ini", "[protocol]\nconditions = a\n[trial]\nscenario = street/rating/street.ini\n"
                        "street.scene = scene.csv\ncarried = true\nends = street\n");
    shell_ok(
        "cp \"$ROOT\"/configs/street/rating/NLA_SS_PERSONAL.csv scene.csv && for n in 1 2 3; do "
        "crowdview p.ini --rehearse --participant $n -o looks || exit; done");
    // The least and the mean distance are the same for all three, and nobody is run into.
    assert_string_equal(shell_ok("sed 1d looks/trials.csv | cut -d, -f9,10 | uniq | "
                                 "awk -F, '{ print ($1 > 0.4) }'")
                            ->out,
                        "1\n");
}

static void a_point_in_a_building_counts_on_its_own_level(void **state)
{
    write_file("p.ini",
               "[protocol]\nconditions = a\n[trial]\nscenario = walk/tower/tower.ini\n"
               "crowd.agents = 1\nvisitor.start = 38 8 0\npoints = route.csv\nends = points\n"
               "carried = true\ncarried_speed = 2\n");
    write_file("route.csv", "name,x,y,level,radius,wait\ndown,35,8,0,0.5,2\nup,35,8,1,0.5,6\n");
    shell_ok("crowdview p.ini --rehearse --participant 1 -o tower");
    shell_ok("cp tower/participants/1/trial-01/trial.csv row.csv");
    // Each stay, and the second of the fade after the last.
    assert_near(strtod(shell_ok("sed -n s/^time_at_down,//p row.csv")->out, NULL), 2, 0.5);
    assert_near(strtod(shell_ok("sed -n s/^time_at_up,//p row.csv")->out, NULL), 7, 0.5);
    write_file("route.csv", "x,y\n300,8\n");
    assert_refused(65, "crowdview p.ini --check", "route.csv:2", "not on the floor");
}

static void the_papers_protocols_have_no_fault(void **state)
{
    const Printed *printed = shell_ok("crowdview personality/protocol.ini --check");
    assert_mentions(printed->out, "basic > personality");
    assert_mentions(printed->out, "personality > basic");
    assert_null(strstr(printed->err, "run.duration"));
    assert_mentions(shell_ok("crowdview street/protocol.ini --check --participant P07")->out,
                    "low > medium > high");
}

static void a_killed_session_resumes_and_its_trace_is_recovered(void **state)
{
    // The scene would take a day, and is killed once its journal has a second on the disk.
    write_file("p.ini", "[protocol]\nconditions = a\n[trial]\nscenario = s.ini\n");
    write_file("s.ini", "[run]\nmodel = audience\nduration = 86400\n[crowd]\nagents = 2\n");
    shell_ok(
        "crowdview p.ini --participant P1 -o k --rehearse 2>said & t=k/participants/P1/trial-01; "
        "until grep -qs '^pose,1,' $t/trace.h5.unfinished/steps.txt || ! kill -0 $!; "
        "do sleep 0.01; done; kill -KILL $!; wait; test ! -e $t/trace.h5");
    const Printed *printed =
        shell("crowdview p.ini --participant P1 -o k --rehearse 2>resumed & "
              "until grep -qs 'trial 1 of 1' resumed || ! kill -0 $!; do sleep 0.01; done; "
              "kill -TERM $!; wait $!");
    assert_int_equal(printed->status, 75);
    assert_mentions(shell_ok("cat resumed")->out, "resumes at trial 1 of 1");
    assert_mentions(shell_ok("crowdrun verify k/participants/P1/trial-01.earlier-1/trace.h5")->out,
                    "identical");
}

static void a_folder_of_version_0_3_is_resumed(void **state)
{
    shell_ok("cp -r \"$ROOT\"/tests/fixtures/release-0.3.0 old && cd old && mv study/trials.csv "
             "whole.csv && "
             "rm study/participants/P01/trial-02/trial.csv");
    const Printed *printed =
        shell_ok("cd old && crowdview protocol/protocol.ini --rehearse --participant P01 -o study");
    assert_null(strstr(printed->err, "trial 1 of 2"));
    assert_mentions(printed->err, "trial 2 of 2");
    shell_ok("cd old && cmp whole.csv study/trials.csv && cd study/participants/P01 && "
             "cmp trial-02/head.csv trial-02.earlier-1/head.csv");
}

static void wrong_commands_are_refused_before_any_display(void **state)
{
    assert_refused(64, "crowdview street/protocol.ini", "--participant ID", "--check");
    assert_refused(64, "crowdview street/protocol.ini --participant Anna -o d --vr", "digits");
    assert_refused(65, "crowdview street/low.ini --participant P1 -o d --vr", "--live");
    assert_refused(65,
                   "crowdview audience/protocol.ini --participant P1 -o d --vr --set "
                   "'condition critical.audience.attitude=hostile'",
                   "condition critical", "hostile");
    assert_int_not_equal(shell("test -e d")->status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_participants_give_an_anova_by_condition_and_order),
        cmocka_unit_test(
            a_carried_participant_sets_off_every_character_and_annotate_reads_the_ratings),
        cmocka_unit_test(where_a_carried_participant_looks_moves_no_character),
        cmocka_unit_test(a_point_in_a_building_counts_on_its_own_level),
        cmocka_unit_test(the_papers_protocols_have_no_fault),
        cmocka_unit_test(a_killed_session_resumes_and_its_trace_is_recovered),
        cmocka_unit_test(a_folder_of_version_0_3_is_resumed),
        cmocka_unit_test(wrong_commands_are_refused_before_any_display),
    };
    return RUN_TESTS(tests);
}
