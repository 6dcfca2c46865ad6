// Whole villages, measured from their traces and their sweeps.
#include "support/loaded_trace.h"
#include "support/village.h"

#define MERTOLA "\"$ROOT/configs/village/mertola.ini\""

enum {
    HEADING,
    STATE,
    VALENCE,
    AROUSAL,
    MOOD_VALENCE,
    MOOD_AROUSAL,
    ENERGY,
    BONDING,
    PARTNER,
    STOCK,
    WATCHED = STOCK + 3
};

// A quarter of an hour of Mértola, at every step. Ids are rows.
typedef struct {
    LoadedTrace recording;
    float (*values)[WATCHED];
} Chronicle;

static Chronicle chronicle;

static const float *seen(size_t frame, uint32_t agent)
{
    return chronicle.values[frame * chronicle.recording.agents + agent];
}

static const char *action_of(size_t frame, uint32_t agent)
{
    const LoadedTrace *recording = &chronicle.recording;
    return trace_channel(&recording->trace.header, "action")
        ->names[pose_at(recording, frame, agent)->action];
}

static int record_mertola(void **state)
{
    static const char *const NAMES[WATCHED] = {
        "heading", "state",   "valence", "arousal", "mood_valence", "mood_arousal",
        "energy",  "bonding", "partner", "stock_a", "stock_b",      "stock_c"};
    const int failed = enter_scratch(state);
    // On level ground, so that the mood alone sets the pace.
    run_ok(MERTOLA " --set world.terrain= --set run.duration=900 --set trace.fps=10 -o t.h5");
    LoadedTrace *recording = &chronicle.recording;
    *recording = loaded_trace_read("t.h5");
    chronicle.values = memory_new(recording->frames * recording->agents, sizeof *chronicle.values);
    for (size_t index = 0; index < recording->frames; index++) {
        Frame frame;
        Error error;
        require(trace_read_frame(&recording->trace, index, &frame, &error), "%s", error.message);
        for (int channel = 0; channel < WATCHED; channel++) {
            for (uint32_t agent = 0; agent < frame.count; agent++)
                chronicle.values[index * frame.count + agent][channel] =
                    channel_at(&recording->trace.header, &frame, NAMES[channel], agent);
        }
    }
    return failed;
}

static int forget_mertola(void **state)
{
    loaded_trace_free(&chronicle.recording);
    free(chronicle.values);
    return leave_scratch(state);
}

static void only_the_links_of_table_2_are_taken_even_seen_once_a_second(void **state)
{
    unsigned states = 0;
    for (uint32_t agent = 0; agent < chronicle.recording.agents; agent++) {
        for (size_t frame = 10; frame < chronicle.recording.frames; frame++) {
            const int to = (int)seen(frame, agent)[STATE];
            assert_int_equal(to == -1, agent >= 100);
            states |= to >= 0 ? 1U << to : 0;
            for (size_t back = 1; back <= 10; back += 9) {
                const int from = (int)seen(frame - back, agent)[STATE];
                require(from == to || is_in_table_2(from, to), "%u goes from %d to %d in frame %zu",
                        agent, from, to, frame);
            }
        }
    }
    assert_int_equal(states, (1 << 13) - 1);
}

static void add_to_ledger(const Event *event, double *ledger)
{
    const LoadedTrace *recording = &chronicle.recording;
    const int makes = (int)constant_of(recording, "makes", event->agents[0]);
    for (int r = 0; r < 3; r++) {
        if (event_is(recording, event, "eat"))
            ledger[r] += r == makes ? 1 : -1;
        if (event_is(recording, event, r == makes ? "produce" : "work"))
            ledger[r] += event->value;
    }
}

static void each_ledger_balances_at_every_tick(void **state)
{
    const LoadedTrace *recording = &chronicle.recording;
    double ledger[3] = {0};
    size_t next = 0;
    for (size_t frame = 0; frame < recording->frames; frame++) {
        for (; next < recording->trace.event_count &&
               lround(recording->events[next].time * 10) == (long)frame;
             next++)
            add_to_ledger(&recording->events[next], ledger);
        for (int r = 0; r < 3; r++) {
            double held = 0;
            for (uint32_t agent = 0; agent < recording->agents; agent++) {
                assert_true(seen(frame, agent)[STOCK + r] >= 0);
                held += seen(frame, agent)[STOCK + r];
            }
            ledger[r] = frame == 0 ? held : ledger[r];
            assert_near(held, ledger[r], 0);
        }
    }
    assert_between(next, 1000, recording->trace.event_count);
}

static void partners_stand_near_face_each_other_and_play_different_parts(void **state)
{
    const LoadedTrace *recording = &chronicle.recording;
    size_t checked = 0;
    for (uint32_t agent = 0; agent < recording->agents; agent++) {
        size_t together = 0;
        for (size_t frame = 0; frame < recording->frames; frame++) {
            const int partner = (int)seen(frame, agent)[PARTNER];
            together = partner >= 0 && frame > 0 && seen(frame - 1, agent)[PARTNER] == partner
                           ? together + 1
                           : 0;
            assert_between(together, 0, 140); // greeting twice, asking and talking
            if (together < 10)
                continue;
            const Point a = pose_at(recording, frame, agent)->at;
            const Point b = pose_at(recording, frame, partner)->at;
            const double bearing = atan2(b.y - a.y, b.x - a.x) * 180 / M_PI;
            assert_near(remainder(seen(frame, agent)[HEADING] - bearing, 360), 0, 10);
            assert_between(distance_between(a, b), 0.3, 3);
            assert_near(seen(frame, partner)[PARTNER], agent, 0);
            assert_string_not_equal(action_of(frame, agent), action_of(frame, partner));
            checked++;
        }
    }
    assert_between(checked, 10000, INFINITY);
}

static void every_meeting_ends_as_the_answer_and_the_memory_say(void **state)
{
    const LoadedTrace *recording = &chronicle.recording;
    static bool met[128][128];
    int counts[2] = {0};
    for (size_t i = 0; i < recording->trace.event_count; i++) {
        const Event *event = &recording->events[i];
        const size_t frame = (size_t)lround(event->time * 10);
        const char *detail = recording->trace.header.event_details[event->detail];
        const int32_t *pair = event->agents;
        const bool is_talk = event_is(recording, event, "talk");
        if (event_is(recording, event, "meet")) {
            assert_string_equal(detail, met[pair[0]][pair[1]] ? "known" : "unknown");
            assert_string_equal(action_of(frame, pair[0]), "greet");
        } else if (is_talk || event_is(recording, event, "trade")) {
            const char *answer = action_of(frame - 1, pair[1]);
            met[pair[0]][pair[1]] = met[pair[1]][pair[0]] |= strcmp(answer, "bow") != 0;
            if (strcmp(detail, "abandoned") == 0)
                continue;
            const bool is_accepted = strcmp(detail, "accepted") == 0;
            assert_string_equal(answer, is_accepted ? "accept" : "refuse");
            if (is_talk && frame + 10 < recording->frames)
                assert_near(seen(frame + 10, pair[0])[BONDING] - seen(frame - 1, pair[0])[BONDING],
                            is_accepted ? 25 : 0, 0.4);
            counts[is_accepted]++;
        }
    }
    assert_true(counts[0] > 50 && counts[1] > 50);
}

// Sums for a correlation.
typedef struct {
    double n, x, y, xx, yy, xy;
} Pairs;

static void add_pair(Pairs *pairs, double x, double y)
{
    *pairs = (Pairs){pairs->n + 1,      pairs->x + x,      pairs->y + y,
                     pairs->xx + x * x, pairs->yy + y * y, pairs->xy + x * y};
}

static double correlation(Pairs p)
{
    return (p.n * p.xy - p.x * p.y) / sqrt((p.n * p.xx - p.x * p.x) * (p.n * p.yy - p.y * p.y));
}

static void mood_is_steadier_than_emotion_and_sets_the_pace(void **state)
{
    const LoadedTrace *recording = &chronicle.recording;
    double moved[2] = {0};
    Pairs bonding = {0};
    Pairs pace = {0};
    for (uint32_t agent = 0; agent < 100; agent++) {
        for (size_t frame = 10; frame < recording->frames; frame += 10) {
            const float *now = seen(frame, agent);
            const float *last = seen(frame - 10, agent);
            for (int i = 0, v = VALENCE; i < 2; i++, v = MOOD_VALENCE)
                moved[i] += hypotf(now[v] - last[v], now[v + 1] - last[v + 1]);
            add_pair(&bonding, now[BONDING], now[AROUSAL]);
            const double speed = distance_between(pose_at(recording, frame, agent)->at,
                                                  pose_at(recording, frame - 10, agent)->at);
            if (last[STATE] == 3 && now[STATE] == 3 && speed > 0.8)
                add_pair(&pace, 0.9 + 0.6 * now[MOOD_AROUSAL], speed);
        }
    }
    assert_between(moved[1] / moved[0], 0.05, 0.4);
    assert_between(correlation(bonding), -1, -0.3);
    assert_between(correlation(pace), 0.6, 1);
    assert_near(pace.y / pace.x, 1, 0.03);
    const Printed *info = shell("crowdrun info t.h5 --format csv");
    assert_near(number_of(info, "mood_movement"), moved[1] / moved[0], 1e-4);
    assert_near(number_of(info, "arousal_bonding_r"), correlation(bonding), 1e-4);
}

static void producers_keep_their_stands_and_go_round_three_states(void **state)
{
    const LoadedTrace *recording = &chronicle.recording;
    const char *const trades[] = {NULL, "hawk", "hoe", "fish"};
    assert_int_equal(recording->agents, 111);
    for (uint32_t agent = 100; agent < recording->agents; agent++) {
        const char *const cycle[] = {"idle", trades[(int)constant_of(recording, "role", agent)],
                                     "stow"};
        int steps = 0;
        for (size_t frame = 1; frame < recording->frames; frame++) {
            for (int i = 0; i < 3; i++)
                steps += strcmp(action_of(frame - 1, agent), cycle[i]) == 0 &&
                         strcmp(action_of(frame, agent), cycle[(i + 1) % 3]) == 0;
            assert_between(distance_between(pose_at(recording, 0, agent)->at,
                                            pose_at(recording, frame, agent)->at),
                           0, 2);
        }
        assert_between(steps, 30, 3 * 45);
    }
}

static void assert_column_between(const Table *runs, const char *name, double low, double high)
{
    Error error;
    size_t column = 0;
    double values[20];
    require(table_require(runs, name, &column, &error) &&
                table_numbers(runs, column, values, &error),
            "%s", error.message);
    for (size_t row = 0; row < table_rows(runs); row++)
        check_between(values[row], low, high, name, __FILE__, __LINE__);
}

// Sweeps s.ini, and checks what must hold in every run of an hour or more.
static void assert_all_thrive(const char *options, size_t count)
{
    const Printed *sweep = shell("rm -rf runs; crowdrun sweep s.ini -o runs %s", options);
    require(sweep->status == 0, "%s", sweep->err);
    Table runs = read_table("runs/runs.csv");
    assert_int_equal(table_rows(&runs), count);
    assert_column_between(&runs, "states_seen", 13, 13);
    assert_column_between(&runs, "trades", 50, INFINITY);
    assert_column_between(&runs, "trades_failed", 50, INFINITY);
    assert_column_between(&runs, "ledger_error", 0, 0);
    assert_column_between(&runs, "longest_wait", 1, 45 + 1);
    assert_column_between(&runs, "ran_out_share", 0, 0.0199);
    assert_column_between(&runs, "mood_movement", 0.05, 0.4);
    assert_column_between(&runs, "arousal_bonding_r", -1, -0.3);
    assert_column_between(&runs, "mean_energy", 30, 70);
    assert_column_between(&runs, "mean_bonding", 30, 80);
    table_free(&runs);
}

static void mertola_thrives_for_an_hour_with_each_of_20_seeds(void **state)
{
    shell("cp \"$ROOT\"/configs/village/* . && cp mertola.ini s.ini");
    assert_all_thrive("--set sweep.seeds=1:20 --set trace.fps=0", 20);
}

static void write_village(const char *wkt, unsigned citizens, const char *more)
{
    write_file("plan.wkt", "%s", wkt);
    write_file("s.ini",
               "[run]\nmodel = village\nduration = 3600\n[world]\ngeometry = plan.wkt\n[trace]\n"
               "fps = 0\n[crowd]\n%sagents = %u\n%s",
               citizens > 0 ? "" : "; ", citizens, more);
}

static void a_village_is_stable_for_24_hours(void **state)
{
    write_village("POLYGON ((0 0, 60 0, 60 60, 0 60, 0 0))", 30, "");
    assert_all_thrive("--set sweep.seeds=1 --set run.duration=86400 --set run.dt=0.25", 1);
}

static void other_plans_get_their_sites_automatically(void **state)
{
    const char *const plans[] = {
        "POLYGON ((0 0, 600 0, 600 4, 0 4, 0 0))",
        "POLYGON ((395000 5268000, 395120 5268000, 395120 5268040, 395000 5268040, 395000 5268021, "
        "395115 5268021, 395115 5268020, 395000 5268020, 395000 5268000))"};
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        write_village(plans[i], 50, "");
        assert_all_thrive("--set sweep.seeds=1:2", 2);
    }
}

static void the_sites_that_were_used_give_the_same_village_as_a_table(void **state)
{
    write_village(ROOM, 10, "[run]\ndt = 0.2\n");
    assert_near(number_of(run_ok("s.ini --set run.duration=1 -o own.h5"), "agents"), 13, 0);
    const Printed first = *shell("crowdrun info own.h5 --input sites | tee used.csv");
    run_ok("s.ini --set run.duration=1 --set village.sites=used.csv -o own.h5");
    assert_string_equal(shell("crowdrun info own.h5 --input sites")->out, first.out);
    assert_near(number_of(run_ok("s.ini --set village.producers_per_100=0"), "agents"), 10, 0);
}

static void a_people_file_gives_ids_starts_and_late_entries(void **state)
{
    write_village(ROOM, 0, "people = people.csv\n");
    write_file("people.csv", "id,x,y,start_time\n2147483647,1,1,\n0,1,1,100\n2,,,\n");
    run_ok("s.ini --set run.duration=600 --set trace.fps=1 -o own.h5");
    LoadedTrace recording = loaded_trace_read("own.h5");
    assert_memory_equal(recording.trace.header.ids, ((int32_t[]){INT32_MAX, 0, 2, 1, 3, 4}), 24);
    assert_true(isnan(pose_at(&recording, 99, 1)->at.x));
    assert_between(distance_between(pose_at(&recording, 600, 1)->at, (Point){1, 1}), 0.01, 15);
    loaded_trace_free(&recording);
}

static void a_bad_site_is_refused_with_its_line(void **state)
{
    write_village("POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0), (1 1, 3 1, 3 3, 1 3, 1 1))", 5,
                  "[village]\nsites = s.csv\n");
    const char *const rows[][2] = {{"fischer,5,5,", "did you mean 'fisher'"},
                                   {"farmer,2,2,", "outside the walkable area"},
                                   {"farmer,8.1,8,", "earlier producer"},
                                   {"farmer,5,,", "missing"},
                                   {"farmer,5,5,d", "not one of a, b, c"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_file("s.csv", "kind,x,y,resource\nMerchant,8,8,B\n%s\n", rows[i][0]);
        assert_refused(65, "crowdrun run s.ini", "s.csv:3", rows[i][1]);
    }
    assert_refused(65, "crowdrun run s.ini --set village.rate_min=2", "village.rate_min",
                   "maximum");
}

static void patience_cuts_a_long_move_short(void **state)
{
    write_village(ROOM, 20, "[village]\nmove_time = 600\npatience = 4\n");
    // No state lasts under a second, so one that begins just before the end overruns it.
    assert_between(number_of(run_ok("s.ini --set run.duration=900"), "longest_wait"), 4, 4 + 1);
}

static void the_least_meeting_distance_that_is_advised_is_taken(void **state)
{
    write_village(ROOM, 2, "");
    assert_refused(65, "crowdrun run s.ini --set village.meeting_distance=0.59", "meeting_distance",
                   "at least 0.6 m");
    run_ok("s.ini --set village.meeting_distance=0.6 --set run.duration=1");
}

static void nobody_starts_on_a_producers_stand(void **state)
{
    write_village(ROOM, 1, "[village]\nproducers_per_100 = 100\n");
    run_ok("s.ini --set run.duration=0 --set trace.fps=1 -o own.h5");
    shell("crowdrun info own.h5 --input sites | tee used.csv | "
          "awk -F, 'NR < 5 { print $2 \",\" $3 \",\" (NR > 1 ? 0.1 : \"start_time\") }' > "
          "people.csv");
    write_village(ROOM, 0, "people = people.csv\n[village]\nproducers_per_100 = 100\n");
    assert_refused(65, "crowdrun run s.ini --set village.sites=used.csv", "people.csv:2",
                   "producer");
    assert_null(strstr(run_ok("s.ini --set run.duration=1")->err, "not entered"));
    // Forty stands cover a fifth of the room, and these starts are drawn.
    shell("(echo start_time; seq 3 3 120) > people.csv");
    assert_null(strstr(run_ok("s.ini --set run.duration=200")->err, "not entered"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_links_of_table_2_are_taken_even_seen_once_a_second),
        cmocka_unit_test(each_ledger_balances_at_every_tick),
        cmocka_unit_test(partners_stand_near_face_each_other_and_play_different_parts),
        cmocka_unit_test(every_meeting_ends_as_the_answer_and_the_memory_say),
        cmocka_unit_test(mood_is_steadier_than_emotion_and_sets_the_pace),
        cmocka_unit_test(producers_keep_their_stands_and_go_round_three_states),
        cmocka_unit_test(mertola_thrives_for_an_hour_with_each_of_20_seeds),
        cmocka_unit_test(a_village_is_stable_for_24_hours),
        cmocka_unit_test(other_plans_get_their_sites_automatically),
        cmocka_unit_test(the_sites_that_were_used_give_the_same_village_as_a_table),
        cmocka_unit_test(a_people_file_gives_ids_starts_and_late_entries),
        cmocka_unit_test(a_bad_site_is_refused_with_its_line),
        cmocka_unit_test(patience_cuts_a_long_move_short),
        cmocka_unit_test(the_least_meeting_distance_that_is_advised_is_taken),
        cmocka_unit_test(nobody_starts_on_a_producers_stand),
    };
    return cmocka_run_group_tests(tests, record_mertola, forget_mertola);
}
