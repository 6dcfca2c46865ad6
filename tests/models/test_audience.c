// The audience's timers and attitudes, through the real binaries.
#include "support/audience.h"

static const double TOLERANCE = 0.03;

static void assert_shares(const Watched *watched, double gaze, double head, double face)
{
    for (uint32_t member = 0; member < watched->recording.agents; member++) {
        assert_near(watched_share(watched, member, GAZE_AWAY, ANY, 0, 600), gaze, TOLERANCE);
        assert_near(watched_share(watched, member, HEAD, ANY, 0, 600), head, TOLERANCE);
        assert_near(watched_share(watched, member, FACE, ANY, 0, 600), face, TOLERANCE);
    }
}

static void each_attitude_shows_what_its_row_says(void **state)
{
    const struct {
        const char *settings;
        double gaze, head, face, lean, openness; // head and face are negative when against
    } cases[] = {{"attitude = enthusiastic", 0, 0.5, 0.75, 1, 1},
                 {"attitude = interested", 0.1, 0.25, 0.25, 1, 0},
                 {"attitude = indifferent", 0.5, 0, 0, -1, 0},
                 {"attitude = Bored", 0.75, -0.1, -0.1, -1, -1},
                 {"attitude = critical", 0.1, -0.5, -0.75, 0, -1},
                 {"valence = 1\narousal = 1", 0, 0.5, 0.75, 1, 1},
                 {"valence = -1\narousal = -1", 0.75, -0.1, -0.1, -1, -1},
                 {"valence = -0.5\narousal = 0.25", 0.175, -0.175, -0.253, 0.25, -0.5},
                 {"attitude = bored\nvalence = 1", 0.75, 0.1, 0.1, -1, 1},
                 {"attitude = indifferent\nhead_share = 0.25\nlean = 0.5", 0.5, 0.25, 0, 0.5, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_audience(8, cases[i].settings);
        Watched watched = watch("s.ini");
        assert_shares(&watched, cases[i].gaze, fabs(cases[i].head), fabs(cases[i].face));
        assert_true(watched_share(&watched, 3, HEAD, cases[i].head > 0 ? SHAKE : NOD, 0, 600) == 0);
        assert_true(watched_share(&watched, 3, FACE, cases[i].face > 0 ? FROWN : SMILE, 0, 600) ==
                    0);
        assert_near(watched_at(&watched, 0, 3, LEAN), cases[i].lean, 0);
        assert_near(watched_at(&watched, 0, 3, OPENNESS), cases[i].openness, 0);
        watched_free(&watched);
    }
}

static void members_differ_in_posture_and_keep_the_means_of_their_attitude(void **state)
{
    for (unsigned members = 20; members < 24; members++) {
        write_audience(members, "attitude = bored\nshare = 0.6\n[run]\nduration = 1");
        Watched watched = watch_with_habits("s.ini");
        for (int channel = LEAN; channel <= OPENNESS; channel++) {
            double sums[2] = {0};
            double squares = 0;
            for (uint32_t member = 0; member < members; member++) {
                const bool is_bored = constant_of(&watched.recording, "shows_attitude", member);
                const double offset = watched_at(&watched, 0, member, channel) + is_bored;
                assert_between(offset, -0.4, 0.4);
                sums[is_bored] += offset;
                squares += offset * offset;
            }
            assert_near(sums[0], 0, 1e-5);
            assert_near(sums[1], 0, 1e-5);
            assert_near(sqrt(squares / members), 0.4 / sqrt(3), 0.005); // a uniform distribution's
        }
        watched_free(&watched);
    }
    Watched old = watch_with_habits("s.ini --set run.edition=1 --set audience.share=1");
    for (uint32_t member = 0; member < old.recording.agents; member++)
        assert_near(watched_at(&old, 0, member, LEAN), -1, 0);
    watched_free(&old);
}

static void any_feasible_mix_holds_for_every_member_at_any_step(void **state)
{
    const double hard[][2] = {{0.5, 0.25}, {0.5, 0.5}, {1, 0}, {0, 1}, {0.97, 0.03}, {0.04, 0.96}};
    const double steps[] = {0.1, 1, 0.02, 0.3, 0.7};
    Random random = random_stream(8, 0, 0);
    for (size_t i = 0; i < 25; i++) {
        const double gaze = i < COUNT_OF(hard) ? hard[i][0] : random_uniform(&random);
        const double head =
            i < COUNT_OF(hard) ? hard[i][1] : (1 - gaze) * fmin(2 * random_uniform(&random), 1);
        const double face = random_uniform(&random);
        write_file(
            "s.ini",
            "[run]\nmodel = audience\ndt = %g\nseed = %zu\n[crowd]\nagents = 12\n[audience]\n"
            "gaze_away = %.17g\nhead_share = %.17g\nface_share = %.17g\n",
            steps[i % COUNT_OF(steps)], i, gaze, head, face);
        Watched watched = watch("s.ini");
        assert_shares(&watched, gaze, head, face);
        watched_free(&watched);
        assert_string_equal(run_ok("s.ini")->err, "");
    }
}

// The asked shares are summed here step by step, for cues that overlap and overload at random.
static void shares_hold_through_any_timeline(void **state)
{
    enum { TICKS = 6000 };
    const char *const names[] = {"gaze_away", "head_share", "face_share"};
    write_audience(10, "attitude = neutral\ntimeline = cues.csv");
    for (uint64_t seed = 0; seed < 16; seed++) {
        Random random = random_stream(seed, 1, 0);
        Text cues = {0};
        double level[3] = {0}, goal[3] = {0}, asked[3] = {0};
        uint32_t left[3] = {0};
        text_print(&cues, "time,who,what,value,seconds\n");
        for (int tick = 0; tick < TICKS; tick++) {
            if (random_below(&random, seed % 2 == 0 ? 15 : 300) == 0) {
                const uint32_t part = random_below(&random, 3);
                goal[part] = random_below(&random, 5) / 4.0;
                left[part] = random_below(&random, 2) * random_below(&random, 900);
                level[part] = left[part] == 0 ? goal[part] : level[part];
                text_print(&cues, "%g,all,%s,%g,%g\n", tick / 10.0, names[part], goal[part],
                           left[part] / 10.0);
            }
            const double load = fmax(level[GAZE_AWAY] + level[HEAD], 1);
            for (int part = 0; part < 3; part++) {
                asked[part] += level[part] / (part == FACE ? 1 : load) / TICKS;
                if (left[part] > 0)
                    level[part] += (goal[part] - level[part]) / left[part]--;
            }
        }
        write_file("cues.csv", "%s", cues.bytes);
        text_free(&cues);
        Watched watched = watch("s.ini");
        assert_shares(&watched, asked[GAZE_AWAY], asked[HEAD], asked[FACE]);
        watched_free(&watched);
        const Printed *summary = run_ok("s.ini");
        assert_near(number_of(summary, "gaze_asked"), asked[GAZE_AWAY], 0.002);
        assert_near(number_of(summary, "head_asked"), asked[HEAD], 0.002);
        assert_near(number_of(summary, "face_asked"), asked[FACE], 0.002);
    }
}

static void a_gradual_change_from_nodding_to_shaking_passes_through_rest(void **state)
{
    write_audience(20, "attitude = enthusiastic\ntimeline = cues.csv");
    write_file("cues.csv",
               "time,who,what,value,seconds\n0,all,head,shake,400\n400,all,head,none,100\n");
    Watched watched = watch("s.ini");
    for (uint32_t member = 0; member < 20; member++) {
        assert_near(watched_share(&watched, member, HEAD, NOD, 0, 200), 0.25, TOLERANCE);
        assert_near(watched_share(&watched, member, HEAD, SHAKE, 200, 500), 0.25, TOLERANCE);
        assert_true(watched_share(&watched, member, HEAD, SHAKE, 0, 200) == 0);
        assert_true(watched_share(&watched, member, HEAD, NOD, 200, 600) == 0);
        assert_true(watched_share(&watched, member, HEAD, ANY, 510, 600) == 0);
    }
    watched_free(&watched);
}

static size_t longest_gaze(const Watched *watched, uint32_t member)
{
    size_t longest = 0;
    for (size_t frame = 0, run = 0; frame < watched->recording.frames; frame++) {
        run = watched_at(watched, frame, member, GAZE_AWAY) != 0 ? run + 1 : 0;
        longest = max_size(longest, run);
    }
    return longest;
}

static void the_threshold_interrupts_a_blocker(void **state)
{
    write_audience(30, "gaze_away = 0.5\nhead_share = 0.4\nthreshold = 600");
    assert_true(number_of(run_ok("s.ini"), "deferrals") > 0);
    assert_true(number_of(run_ok("s.ini"), "interruptions") == 0);
    Watched patient = watch("s.ini");
    Watched hasty = watch("s.ini --set audience.threshold=0.5");
    assert_shares(&patient, 0.5, 0.4, 0.25);
    assert_shares(&hasty, 0.5, 0.4, 0.25);
    uint32_t cut_short = 0;
    for (uint32_t member = 0; member < 30; member++) {
        assert_true(longest_gaze(&patient, member) >= 50);
        cut_short += longest_gaze(&hasty, member) < 50;
    }
    assert_true(cut_short > 15);
    watched_free(&patient);
    watched_free(&hasty);
}

static void an_impossible_mix_is_scaled_with_a_warning(void **state)
{
    write_audience(10, "gaze_away = 1\nhead_share = 0.5");
    assert_mentions(run_ok("s.ini")->err, "crowdrun: warning: gaze_away");
    assert_mentions(run_ok("s.ini")->err, "scaled");
    Watched watched = watch("s.ini");
    assert_shares(&watched, 2.0 / 3, 1.0 / 3, 0.25);
    watched_free(&watched);

    write_audience(10, "timeline = cues.csv");
    write_file("cues.csv", "time,who,what,value,seconds\n100,2-4,gaze_away,1,50\n");
    const Printed *output = run_ok("s.ini");
    assert_mentions(output->err, "1.25 (set at 100 s)");
    assert_true(number_of(output, "scaled_members") == 3);
    write_file("cues.csv", "time,who,what,value\n100,all,gaze_away,1\n100,all,head,none\n");
    assert_string_equal(run_ok("s.ini")->err, "");
}

static void members_are_out_of_step_from_the_start_and_after_a_cue(void **state)
{
    write_audience(400, "gaze_away = 0.25\ntimeline = cues.csv\n[run]\nduration = 90");
    write_file("cues.csv", "time,who,what,value\n45,everyone,gaze_away,0.6\n");
    Watched watched = watch("s.ini");
    for (size_t frame = 1; frame < watched.recording.frames; frame++) {
        double away = 0, starting = 0;
        for (uint32_t member = 0; member < 400; member++) {
            const float gaze = watched_at(&watched, frame, member, GAZE_AWAY);
            away += gaze / 400;
            starting += (gaze > watched_at(&watched, frame - 1, member, GAZE_AWAY)) / 400.0;
        }
        assert_between(starting, 0, 0.08);
        if (frame < 450 || frame > 550)
            assert_near(away, frame < 450 ? 0.25 : 0.6, 0.12);
    }
    watched_free(&watched);
    assert_between(number_of(run_ok("s.ini"), "synchrony"), 0, 0.12);
    assert_near(
        number_of(
            run_ok(
                "s.ini --set crowd.agents=1 --set audience.timeline= --set audience.head_share=0"),
            "synchrony"),
        1, 1e-9);
}

static uint64_t who_leans_back(const char *arguments)
{
    Watched watched = watch(arguments);
    uint64_t bits = 0;
    for (uint32_t member = 0; member < watched.recording.agents; member++) {
        const bool leans = watched_at(&watched, 0, member, LEAN) < 0;
        assert_true(constant_of(&watched.recording, "shows_attitude", member) == leans);
        bits |= (uint64_t)leans << member;
    }
    watched_free(&watched);
    return bits;
}

static void exactly_the_share_shows_the_attitude_in_a_seeded_order(void **state)
{
    write_audience(45, "attitude = bored\n[run]\nduration = 1");
    const uint64_t few = who_leans_back("s.ini --set audience.share=0.25");
    const uint64_t many = who_leans_back("s.ini --set audience.share=0.7");
    assert_int_equal(__builtin_popcountll(few), 11);
    assert_int_equal(__builtin_popcountll(many), 32);
    assert_int_equal(few & many, few);
    assert_int_not_equal(who_leans_back("s.ini --set audience.share=0.25 --seed 2"), few);
    assert_int_equal(who_leans_back("s.ini --set audience.share=0"), 0);
}

static void timer_events_follow_the_behaviours_and_not_the_steps(void **state)
{
    write_audience(200, "attitude = critical");
    const double coarse = number_of(run_ok("s.ini"), "timer_events");
    assert_near(number_of(run_ok("s.ini --set run.dt=0.01"), "timer_events") / coarse, 1, 0.05);
    assert_true(number_of(run_ok("s.ini --set audience.attitude=neutral"), "timer_events") == 200);
}

static void the_lesson_loses_the_room_and_wins_it_back(void **state)
{
    Watched watched = watch("\"$ROOT\"/configs/audience/classroom.ini");
    const LoadedTrace *recording = &watched.recording;
    double early = 0, lost = 0, won = 0;
    for (uint32_t member = 0; member < 30; member++) {
        early += watched_share(&watched, member, GAZE_AWAY, ANY, 0, 60) / 30;
        lost += watched_share(&watched, member, GAZE_AWAY, ANY, 240, 340) / 30;
        won += watched_share(&watched, member, GAZE_AWAY, ANY, 540, 600) / 30;
    }
    assert_true(early < 0.15 && lost > 0.7 && won == 0);
    const Event *events = recording->events;
    assert_int_equal(recording->trace.event_count, 10 + 30 * 6);
    assert_true(event_is(recording, &events[0], "cue") && events[0].time == 60 &&
                events[0].place == 5);
    for (uint32_t i = 0; i < 30 * 3; i++) {
        const Event *asked = &events[10 + 2 * i];
        const double seen = watched_share(&watched, i / 3, (int)(i % 3), ANY, 0, 600);
        assert_true(event_is(recording, asked, "asked") &&
                    event_is(recording, asked + 1, "achieved"));
        assert_int_equal(asked->agents[0], i / 3);
        assert_near(asked->value, seen, TOLERANCE);
        assert_near(asked[1].value, seen, 1e-12);
    }
    watched_free(&watched);
    assert_string_equal(words_of(shell("crowdrun verify t.h5 --format csv"), "result"),
                        "identical");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_attitude_shows_what_its_row_says),
        cmocka_unit_test(members_differ_in_posture_and_keep_the_means_of_their_attitude),
        cmocka_unit_test(any_feasible_mix_holds_for_every_member_at_any_step),
        cmocka_unit_test(shares_hold_through_any_timeline),
        cmocka_unit_test(a_gradual_change_from_nodding_to_shaking_passes_through_rest),
        cmocka_unit_test(the_threshold_interrupts_a_blocker),
        cmocka_unit_test(an_impossible_mix_is_scaled_with_a_warning),
        cmocka_unit_test(members_are_out_of_step_from_the_start_and_after_a_cue),
        cmocka_unit_test(exactly_the_share_shows_the_attitude_in_a_seeded_order),
        cmocka_unit_test(timer_events_follow_the_behaviours_and_not_the_steps),
        cmocka_unit_test(the_lesson_loses_the_room_and_wins_it_back),
    };
    return RUN_TESTS(tests);
}
