// The audience's seats, attitudes table, timeline and settings, through the real binaries.
#include "support/audience.h"

#define RUN "crowdrun run s.ini"
#define BRIEF "[run]\nduration = 1\n"
#define HEADER "time,who,what,value,seconds\n"

static void assert_facing(const LoadedTrace *recording, Point speaker)
{
    char text[64];
    snprintf(text, sizeof text, "x,y\n%.3f,%.3f\n", speaker.x, speaker.y);
    assert_string_equal(trace_input(&recording->trace.header, "speaker"), text);
    for (uint32_t member = 0; member < recording->agents; member++) {
        const AgentPose *pose = pose_at(recording, recording->frames - 1, member);
        const double toward = atan2(speaker.y - pose->at.y, speaker.x - pose->at.x) * 180 / M_PI;
        assert_near(remainder(pose->heading - toward, 360), 0, 0.01);
        for (uint32_t other = 0; other < member; other++)
            assert_true(distance_between(pose->at, pose_at(recording, 0, other)->at) > 0.59);
    }
    assert_between(least_wall_distance(recording), 0.198, INFINITY);
}

static LoadedTrace seat(const char *arguments)
{
    run_ok("s.ini %s -o t.h5", arguments);
    assert_string_equal(words_of(shell("crowdrun verify t.h5 --format csv"), "result"),
                        "identical");
    return loaded_trace_read("t.h5");
}

static void a_number_alone_gets_rows_in_a_room(void **state)
{
    const unsigned sizes[] = {1, 2, 7, 100, 333};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        write_audience(sizes[i], BRIEF);
        LoadedTrace recording = seat("");
        assert_int_equal(recording.agents, sizes[i]);
        assert_facing(&recording, (Point){0, 0});
        loaded_trace_free(&recording);
    }
    LoadedTrace recording = seat("--set audience.rows=3 --set audience.columns=4");
    assert_int_equal(recording.agents, 12);
    assert_true(constant_of(&recording, "row", 6) == 2 &&
                constant_of(&recording, "column", 6) == 3);
    assert_near(distance_between(pose_at(&recording, 0, 6)->at, (Point){0.3, 2.9}), 0, 1e-5);
    loaded_trace_free(&recording);
    recording = seat("--set audience.rows=6 --set crowd.agents=10");
    assert_true(constant_of(&recording, "row", 9) == 6);
    loaded_trace_free(&recording);
}

static void rows_go_round_the_walls_of_a_plan(void **state)
{
    write_file("hall.wkt", "POLYGON ((0 0, 20 0, 20 8, 0 8, 0 0), (9 3, 12 3, 12 5, 9 5, 9 3))");
    write_audience(120, "[world]\ngeometry = hall.wkt\n" BRIEF);
    LoadedTrace recording = seat("");
    assert_facing(&recording, (Point){10, 1});
    loaded_trace_free(&recording);
    recording = seat("--set audience.speaker_x=19 --set audience.speaker_y=4");
    assert_facing(&recording, (Point){19, 4});
    assert_near(pose_at(&recording, 0, 0)->at.x, 17, 1e-5);
    loaded_trace_free(&recording);
    assert_refused(65, RUN " --set crowd.agents=900", "of the 900 seats fit", "row_spacing");
    assert_refused(65, RUN " --set audience.speaker_x=10", "both");
    assert_refused(65, RUN " --set audience.speaker_x=10 --set audience.speaker_y=4", "outside");
    assert_refused(65, RUN " --set audience.seat_spacing=0.3", "seat_spacing", "overlap");
}

static void seats_come_from_a_file_or_from_the_people(void **state)
{
    const char *const keys[] = {"--set audience.seats=seats.csv", "--set crowd.people=seats.csv"};
    write_audience(4, BRIEF);
    write_file("seats.csv", "id,x,y\n40,12,6\n30,10,6.1\n20,12,5\n10,10,5\n");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        LoadedTrace recording = seat(keys[i]);
        assert_facing(&recording, (Point){11, 3});
        assert_int_equal(recording.trace.header.ids[1], 30);
        assert_true(constant_of(&recording, "row", 1) == 2 &&
                    constant_of(&recording, "column", 1) == 1);
        assert_true(constant_of(&recording, "row", 2) == 1 &&
                    constant_of(&recording, "column", 2) == 2);
        loaded_trace_free(&recording);
    }
    write_file("seats.csv", "x,y,row\n0,0,7\n1,0,3\n");
    LoadedTrace recording = seat(keys[0]);
    assert_true(recording.agents == 2 && constant_of(&recording, "row", 0) == 7);
    loaded_trace_free(&recording);
    write_file("seats.csv", "x,y\n0,0\n0.2,0\n");
    assert_refused(65, RUN " --set audience.seats=seats.csv", "seats.csv:3", "overlaps");
    write_file("seats.csv", "x,y,row\n0,0,1\n1,0,\n");
    assert_refused(65, RUN " --set audience.seats=seats.csv", "seats.csv:3", "whole number");
}

static void assert_heights(const char *arguments, const double expected[4])
{
    LoadedTrace recording = seat(arguments);
    Frame frame;
    Error error;
    require(trace_read_frame(&recording.trace, 1, &frame, &error), "%s", error.message);
    for (uint32_t member = 0; member < 4; member++)
        assert_near(channel_at(&recording.trace.header, &frame, "z", member), expected[member],
                    1e-6);
    loaded_trace_free(&recording);
}

static void seats_rise_by_row_or_by_their_own_z(void **state)
{
    write_audience(4, BRIEF);
    assert_heights("--set audience.rows=4 --set audience.row_rise=0.3",
                   (double[]){0, 0.3, 0.6, 0.9});
    write_file("seats.csv", "x,y,row,z\n0,0,3,\n0,1,4,2.5\n0,2,5,\n1,2,5,0\n");
    assert_heights("--set audience.seats=seats.csv", (double[]){0, 2.5, 0, 0});
    assert_heights("--set audience.seats=seats.csv --set audience.row_rise=0.2",
                   (double[]){0, 2.5, 0.4, 0});
    const char *const flat[] = {"", "--set audience.row_rise=0"};
    for (size_t i = 0; i < COUNT_OF(flat); i++) {
        LoadedTrace recording = seat(flat[i]);
        assert_null(trace_channel(&recording.trace.header, "z"));
        loaded_trace_free(&recording);
    }
    write_file("seats.csv", "x,y,z\n0,0,-1\n");
    assert_refused(65, RUN " --set audience.seats=seats.csv", "seats.csv:2", "z");
    write_file("seats.csv", "x,y,row\n0,0,1\n0,1,500\n");
    assert_refused(65, RUN " --set audience.seats=seats.csv --set audience.row_rise=1", "row_rise",
                   "499 m up");
}

static void the_shipped_attitudes_are_the_built_in_ones(void **state)
{
    write_audience(1, BRIEF);
    LoadedTrace recording = seat("");
    assert_string_equal(trace_input(&recording.trace.header, "attitudes"),
                        shell("cat \"$ROOT\"/configs/audience/attitudes.csv")->out);
    loaded_trace_free(&recording);
}

static void a_table_changes_and_adds_attitudes(void **state)
{
    write_audience(2, "attitudes = a.csv\nattitude = very sleepy\nothers = bored\n" BRIEF);
    write_file(
        "a.csv",
        "Attitude;Gaze away;lean;head;head_share\nbored;0,6;;;\nvery sleepy;0,2;back;nod;0,05\n");
    LoadedTrace recording = seat("");
    const char *used = trace_input(&recording.trace.header, "attitudes");
    assert_mentions(used, "\nbored,-1,-1,0.6,-1,-1,shake,0.1,frown,0.1\n");
    assert_mentions(used, "\nvery sleepy,0,0,0.2,-1,0,nod,0.05,none,0\n");
    loaded_trace_free(&recording);
    assert_refused(65, RUN " --set audience.attitude=bord", "audience.attitude",
                   "did you mean 'bored'");
    write_file("a.csv", "attitude,head,head_share\na,nod,0.1\nA,nod,0.2\n");
    assert_refused(65, RUN, "a.csv:3", "also on line 2");
    write_file("a.csv", "attitude,head,head_share\na,none,0.1\n");
    assert_refused(65, RUN, "a.csv:2", "must be 0");
}

static void a_cue_reaches_whom_it_names_at_once_or_gradually(void **state)
{
    write_audience(12,
                   "columns = 4\nattitude = neutral\ntimeline = cues.csv\n[run]\nduration = 60");
    write_file("cues.csv", "At,Target,Parameter,To,Over\n"
                           "30,everyone,attitude,critical,\n10,Row\u00a02,lean,forward,10\n"
                           "5,3,lean,-0.5,0\n5,members 9 to 10,lean,0.25,0\n15,7,lean,0,5\n"
                           "40,0-5,share,0.5,0\n");
    Watched watched = watch("s.ini");
    const float at_15[] = {0, 0, 0, -0.5F, 0.5F, 0.5F, 0.5F, 0.5F, 0, 0.25F, 0.25F, 0};
    double closed = 0;
    for (uint32_t member = 0; member < 12; member++) {
        assert_near(watched_at(&watched, 49, member, LEAN), 0, 0);
        assert_near(watched_at(&watched, 150, member, LEAN), at_15[member], 1e-6);
        assert_near(watched_at(&watched, 300, member, OPENNESS), -1, 0);
        assert_true(watched_share(&watched, member, FACE, ANY, 0, 30) == 0);
        assert_true(watched_share(&watched, member, FACE, FROWN, 30, 40) > 0);
        const bool is_critical = watched_at(&watched, 400, member, OPENNESS) < 0;
        assert_true((watched_share(&watched, member, HEAD, ANY, 40, 60) > 0) == is_critical);
        closed += is_critical;
    }
    assert_near(closed, 9, 0);
    assert_near(watched_at(&watched, 50, 3, LEAN), -0.5, 0);
    assert_near(watched_at(&watched, 175, 7, LEAN), 0.25, 1e-6);
    assert_near(watched_at(&watched, 250, 6, LEAN), 1, 0);
    watched_free(&watched);
}

static void a_bad_cue_is_refused_with_its_line(void **state)
{
    const char *const cases[][2] = {{"5,everyon,lean,1,0", "did you mean 'everyone'"},
                                    {"5,12,lean,1,0", "the ids go from 0 to 11"},
                                    {"5,row 4,lean,1,0", "the rows go from 1 to 3"},
                                    {"5,7-3,lean,1,0", "backward"},
                                    {"5,,lean,1,0", "names nobody"},
                                    {"5,all,valance,1,0", "did you mean 'valence'"},
                                    {"5,all,valence,4,0", "-1 to 1"},
                                    {"5,all,gaze_away,50,0", "0 to 1"},
                                    {"5,all,head,nodd,0", "did you mean 'nod'"},
                                    {"5,all,attitude,boerd,0", "did you mean 'bored'"},
                                    {"5,all,lean,,0", "missing"},
                                    {"soon,all,lean,1,0", "soon"},
                                    {"-5,all,lean,1,0", "outside"},
                                    {"5,all,lean,1,-2", "outside"}};
    write_audience(12, "columns = 4\ntimeline = cues.csv");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("cues.csv", HEADER "1,all,lean,0,0\n\n%s\n9,all,lean,0,0\n", cases[i][0]);
        assert_refused(65, RUN, "cues.csv:4", cases[i][1]);
    }
    write_file("cues.csv", HEADER "601,all,lean,0,0\n");
    assert_mentions(run_ok("s.ini")->err, "after run.duration");
    assert_refused(65, RUN " --set audience.arousal=5", "five levels");
}

static void a_sweep_keeps_unset_keys_unset(void **state)
{
    write_audience(9, "[run]\nduration = 20\n");
    char hash[32];
    snprintf(hash, sizeof hash, "%s",
             words_of(run_ok("s.ini --set audience.attitude=bored --set audience.valence=0.5"),
                      "state_hash"));
    write_audience(9, "[run]\nduration = 20\n[sweep]\naudience.attitude = critical, bored\n"
                      "audience.valence = -1:1:0.5\ncrowd.agents = 9, 40\n");
    assert_int_equal(shell("crowdrun sweep s.ini -o out && crowdrun status out")->status, 0);
    assert_mentions(shell("grep ,bored,0.5,9, out/runs.csv")->out, hash);
}

static void one_who_is_told_to_nod_or_frown_does(void **state)
{
    write_audience(2, "attitude = neutral\ntimeline = cues.csv");
    write_file("cues.csv",
               "time,who,what,value\n0,all,head,nod\n0,1,face_share,0.6\n0,all,face,frown\n");
    Watched watched = watch("s.ini");
    assert_near(watched_share(&watched, 0, HEAD, NOD, 0, 600), 0.25, 0.01);
    assert_near(watched_share(&watched, 0, FACE, FROWN, 0, 600), 0.25, 0.01);
    assert_near(watched_share(&watched, 1, FACE, FROWN, 0, 600), 0.6, 0.01);
    watched_free(&watched);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_number_alone_gets_rows_in_a_room),
        cmocka_unit_test(rows_go_round_the_walls_of_a_plan),
        cmocka_unit_test(seats_come_from_a_file_or_from_the_people),
        cmocka_unit_test(seats_rise_by_row_or_by_their_own_z),
        cmocka_unit_test(the_shipped_attitudes_are_the_built_in_ones),
        cmocka_unit_test(a_table_changes_and_adds_attitudes),
        cmocka_unit_test(a_cue_reaches_whom_it_names_at_once_or_gradually),
        cmocka_unit_test(a_bad_cue_is_refused_with_its_line),
        cmocka_unit_test(a_sweep_keeps_unset_keys_unset),
        cmocka_unit_test(one_who_is_told_to_nod_or_frown_does),
    };
    return RUN_TESTS(tests);
}
