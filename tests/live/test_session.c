// A live session, driven as the viewer drives it.
#include "experiment/live/session.h"
#include "models/registry.h"
#include "support/loaded_trace.h"

#include <sched.h>

#define HEADER "who,what,value,seconds\n"

static void write_scenario(const char *model)
{
    write_file("yard.wkt", "POLYGON ((0 0, 40 0, 40 30, 0 30, 0 0))");
    write_file("exit.wkt", "POLYGON ((39 0, 40 0, 40 30, 39 30, 39 0))");
    write_file("rules.csv",
               "name,when,movement,pose,seconds,again_after\n"
               "stop,cue bell,stay,idle,1,0\nstare,observer within 3,face observer,idle,1,1\n");
    write_file("s.ini",
               "[run]\nmodel = %s\nduration = 6\ndecimal_mark = comma\n[world]\ngeometry = "
               "yard.wkt\n[crowd]\nagents = 40\n"
               "behaviours = rules.csv\n[walk]\nexit = exit.wkt\n[trace]\nfps = 7\n",
               model);
}

static LiveSession *open_session(const char *trace, bool is_rehearsal, const char *assignment)
{
    const Words assignments = {&assignment, assignment != NULL, 1};
    Text notes = {0};
    Error error;
    LiveSession *session =
        live_open(&(LiveSetup){"s.ini", &assignments, "--set", trace, .is_rehearsal = is_rehearsal},
                  &notes, &error);
    require(session != NULL, "%s", error.message);
    assert_null(strstr(text_string(&notes), "no timeline gives"));
    text_free(&notes);
    return session;
}

static void give(LiveSession *session, const char *rows)
{
    Error error;
    require(live_give_cues(session, rows, &error), "%s", error.message);
}

static Summary finish(LiveSession *session)
{
    const RunResult *result = NULL;
    Error error;
    require(live_finish(session, &result, &error), "%s", error.message);
    Summary summary = result->summary;
    summary.metrics.items = NULL;
    live_close(session);
    return summary;
}

// Walks, teleports and gives cues at random until the time is up.
static void play_at_random(LiveSession *session, Random *random, double seconds)
{
    static const char *const ROWS[] = {
        HEADER "everyone,cue,bell,\n", HEADER "3-5,rule,stare,0.5\n2,cue,bell,0.3\n",
        "Who;What;Value\r\n;note;\"=1+1, \"\"he\"\" said;\nTotal\"\r\n",
        HEADER "row 1,attitude,bored,1.25\n",
        HEADER "all,valence,-0.125,\n7,head,nod,\nall,share,0.5,1\n"};
    const size_t kinds = live_scenario(session)->model->is_seated ? COUNT_OF(ROWS) : 3;
    VisitorPose pose = live_scenario(session)->visitor.start;
    while (live_status(session).time < seconds) {
        const double stride = random_below(random, 30) == 0 ? 8 : 0.05;
        pose.at.x += uniform_between(random, -stride, stride);
        pose.at.y += uniform_between(random, -stride, stride);
        pose.heading += uniform_between(random, -50, 50);
        live_set_pose(session, pose);
        if (random_below(random, 8) == 0)
            give(session, ROWS[random_below(random, (uint32_t)kinds)]);
        const double wanted = live_status(session).time + uniform_between(random, 0, 0.07);
        live_advance(session, wanted - live_status(session).time);
        while (live_status(session).time < wanted - 1e-9)
            sched_yield();
    }
}

static void any_session_of_any_model_verifies(void **state)
{
    for (size_t m = 0; MODELS[m] != NULL; m++) {
        Random random = random_stream(m, 0, 0);
        write_scenario(MODELS[m]->name);
        LiveSession *session = open_session("t.h5", false, NULL);
        play_at_random(session, &random, uniform_between(&random, 3, 5));
        assert_between(live_status(session).cue_count, 3, 100);
        finish(session);
        const Printed *output =
            shell("crowdrun verify t.h5 && crowdrun info t.h5 --format csv && ls -a && rm t.h5");
        require(output->status == 0, "%s: %s", MODELS[m]->name, output->err);
        assert_between(number_of(output, "simulated_time"), 3, 5.4);
        assert_between(number_of(output, "visitor_distance"), 0.3, 10);
        assert_null(strstr(output->out, "unfinished"));
    }
}

static void what_was_done_plays_again_as_a_timeline_and_a_path(void **state)
{
    static const char *const KEYS[][2] = {{"audience", "audience"}, {"personality", "crowd"}};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        Random random = random_stream(i, 1, 0);
        write_scenario(KEYS[i][0]);
        LiveSession *session = open_session("t.h5", true, NULL);
        play_at_random(session, &random, 5.5);
        live_advance(session, 1);
        assert_true(live_status(session).is_over);
        Text timeline = {0};
        live_copy_timeline(session, &timeline);
        write_file("cues.csv", "%s", timeline.bytes);
        text_free(&timeline);
        const Summary live = finish(session);
        assert_int_equal(shell("crowdrun info t.h5 --input live.cues | cmp - cues.csv && grep -q "
                               "\"'=1+1\" cues.csv && "
                               "crowdrun info t.h5 --input live.path >path.csv && rm t.h5")
                             ->status,
                         0);
        const char *again = "s.ini --set run.decimal_mark=point --set visitor.path=path.csv";
        assert_string_equal(
            words_of(run_ok("%s --set %s.timeline=cues.csv", again, KEYS[i][1]), "state_hash"),
            live.state_hash);
        assert_string_not_equal(words_of(run_ok("%s", again), "state_hash"), live.state_hash);
    }
}

static void a_cue_enters_at_the_next_step_that_has_not_been_taken(void **state)
{
    write_scenario("audience");
    LiveSession *session = open_session(NULL, true, NULL);
    assert_near(live_advance(session, 1.04), 1.04, 1e-9);
    give(session, HEADER "4,lean,-1,\n");
    live_advance(session, 0.2);
    Text timeline = {0};
    live_copy_timeline(session, &timeline);
    assert_string_equal(timeline.bytes, "time," HEADER "1.2,4,lean,-1,\n");
    text_free(&timeline);
    Pool pool = {0};
    FrameCopy copy = frame_copy_create(live_header(session), &pool);
    live_copy_frame(session, 11, &copy);
    const float before = channel_at(live_header(session), &copy.frame, "lean", 4);
    live_copy_frame(session, 12, &copy);
    assert_between(before - channel_at(live_header(session), &copy.frame, "lean", 4), 1, 2);
    pool_free(&pool);
    finish(session);
}

static void cues_may_be_typed_as_in_a_timeline_file(void **state)
{
    write_scenario("audience");
    LiveSession *session = open_session("typed.h5", true, NULL);
    give(session, HEADER "all,note,\"3,4\",\n");
    give(session, "who;what;value;seconds\nRow 2;valence;0,5;1\n1-2;arousal;-0,125;1,000\n");
    give(session, "Target\tParameter\tTo\tOver\r\nall\tlean\t0,25\t1,5\r\n");
    give(session, "who,what,value\nall,valence,\"-0,5\"\n");
    live_advance(session, 7);
    const Summary summary = finish(session);
    assert_string_equal(shell("crowdrun info typed.h5 --input live.cues | tee cues.csv")->out,
                        "time," HEADER "0.2,all,note,\"3,4\",\n0.2,Row 2,valence,0.5,1\n"
                        "0.2,1-2,arousal,-0.125,1\n0.2,all,lean,0.25,1.5\n0.2,all,valence,-0.5,\n");
    // The note is not taken for a number with a decimal comma.
    shell("crowdrun verify typed.h5 && crowdrun info typed.h5 --input live.path > path.csv");
    assert_mentions(
        shell("crowdrun run s.ini --set run.decimal_mark=auto --set visitor.path=path.csv "
              "--set audience.timeline=cues.csv")
            ->out,
        summary.state_hash);
}

static void bad_cues_are_refused_whole(void **state)
{
    static const char *const BAD[][2] = {
        {"", "the cues"},
        {HEADER, "the cues"},
        {"everyone,attitude,bored,\nall,attitude,bored,\n", "who"},
        {"time," HEADER "3,all,attitude,bored,\n", "leave out the column"},
        {"at," HEADER "3,all,attitude,bored,\n", "leave out the column `at`"},
        {"who,what,value,secs\nall,attitude,bored,5\n", "'secs' is not known"},
        {HEADER "all,attitude,bored,\nall,attitude,borde,\n", "the cues:3"},
        {HEADER "40,attitude,bored,\n", "no member 40"},
        {HEADER "all,valence,7,\n", "valence"},
        {HEADER "all,cue,bel,\n", "'bell'"},
        {HEADER "all,rule,stair,\n", "no rule 'stair'"},
        {HEADER "all,cue,bell,-1\n", "seconds"}};
    write_scenario("audience");
    LiveSession *session = open_session(NULL, true, NULL);
    Error error;
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        require(!live_give_cues(session, BAD[i][0], &error), "it took %s", BAD[i][0]);
        assert_int_equal(error.fault, FAULT_DATA);
        assert_mentions(error.message, BAD[i][1]);
    }
    live_advance(session, 7);
    assert_int_equal(live_status(session).cue_count, 0);
    assert_false(live_give_cues(session, HEADER "all,cue,bell,\n", &error));
    assert_int_equal(error.fault, FAULT_INCOMPLETE);
    finish(session);
}

static void a_participant_may_stay_after_the_crowd_has_left(void **state)
{
    write_scenario("walk");
    write_file("people.csv", "x;y;speed\n37;5;1\n");
    LiveSession *session = open_session("left.h5", true, "crowd.people=people.csv");
    assert_near(live_advance(session, 5), 5, 1e-9);
    assert_false(live_status(session).is_over);
    assert_near(live_advance(session, 5), 6, 1e-9);
    assert_string_equal(finish(session).status, "finished");
    const Printed *output = shell("crowdrun verify left.h5 && crowdrun info left.h5 --format csv");
    assert_near(number_of(output, "simulated_time"), 6, 0);
    assert_between(number_of(output, "evacuation_time"), 1.8, 3);
}

static void a_journal_that_is_cut_anywhere_gives_the_session_until_then(void **state)
{
    Random random = random_stream(5, 0, 0);
    write_scenario("audience");
    LiveSession *session = open_session("cut.h5", true, NULL);
    play_at_random(session, &random, 4);
    live_close(session);
    Text steps = read_bytes("cut.h5.unfinished/steps.txt");
    for (int trial = 0; trial < 5; trial++) {
        const size_t size =
            trial == 0 ? steps.length : 100 + random_below(&random, (uint32_t)steps.length - 100);
        int poses = 0;
        for (const char *at = steps.bytes; (at = strstr(at + 1, "\npose,")) != NULL;)
            poses += strchr(at + 1, '\n') < steps.bytes + size;
        write_bytes("cut.h5.unfinished/steps.txt", steps.bytes, size);
        const Printed *output = shell("rm -f s.ini *.wkt; crowdrun recover cut.h5.unfinished -o "
                                      "cut.h5 --format csv && crowdrun verify cut.h5");
        require(output->status == 0, "%s", output->err);
        assert_near(number_of(output, "simulated_time"), (poses - 1) * 0.1, 1e-9);
        assert_true(trial > 0 || poses > 40);
    }
    text_free(&steps);
    assert_refused(66, "crowdrun recover . -o other.h5", "start.h5");
}

static void an_earlier_session_is_never_overwritten(void **state)
{
    write_scenario("audience");
    write_file("p.h5", "precious");
    for (int i = 0; i < 2; i++) {
        LiveSession *session = open_session("p.h5", true, NULL);
        live_advance(session, 1);
        live_close(session);
    }
    finish(open_session("p.h5", true, NULL));
    assert_string_equal(
        shell("cat p.earlier-1.h5; ls -d p.*")->out,
        "preciousp.earlier-1.h5\np.earlier-1.h5.unfinished\np.earlier-2.h5.unfinished\np.h5\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_session_of_any_model_verifies),
        cmocka_unit_test(what_was_done_plays_again_as_a_timeline_and_a_path),
        cmocka_unit_test(a_cue_enters_at_the_next_step_that_has_not_been_taken),
        cmocka_unit_test(cues_may_be_typed_as_in_a_timeline_file),
        cmocka_unit_test(bad_cues_are_refused_whole),
        cmocka_unit_test(a_participant_may_stay_after_the_crowd_has_left),
        cmocka_unit_test(a_journal_that_is_cut_anywhere_gives_the_session_until_then),
        cmocka_unit_test(an_earlier_session_is_never_overwritten),
    };
    return RUN_TESTS(tests);
}
