// Named exits, places, routes and queues. People walk at 1.25 m/s unless said otherwise.
#include "support/loaded_trace.h"

#define BOX(left, bottom, right, top)                                                              \
    "POLYGON ((" #left " " #bottom ", " #right " " #bottom ", " #right " " #top ", " #left         \
    " " #top ", " #left " " #bottom "))"
#define CELL(left, bottom, right, top) "\"" BOX(left, bottom, right, top) "\""
#define HALL BOX(0, 0, 30, 10)
#define WEST "west," CELL(0, 4, 1, 6)
#define EAST "east," CELL(29, 4, 30, 6)
#define DESK "desk," CELL(20, 4, 21, 6)
#define RUN "crowdrun run s.ini"

enum { WALK, IDLE, WAIT, QUEUE, SERVED };

// `exits` and `places` are rows, or NULL. `people` is a whole table.
static void set_scene(const char *plan, const char *exits, const char *places, const char *people)
{
    write_file("g.wkt", "%s", plan);
    write_file("e.csv", "name,wkt,opens,closes\n%s\n", exits != NULL ? exits : "");
    write_file("l.csv", "name,wkt,wait,servers,speed_factor\n%s\n", places != NULL ? places : "");
    write_file("p.csv", "%s\n", people);
    write_file("s.ini",
               "[run]\nmodel = walk\n[world]\ngeometry = g.wkt\n%s[crowd]\npeople = p.csv\n"
               "speed = 1.25\nspeed_sd = 0\n[walk]\n%s",
               places != NULL ? "places = l.csv\n" : "", exits != NULL ? "exit = e.csv\n" : "");
}

// They start in rows of eight, at the west end of the hall.
static void set_crowd(int count, const char *route)
{
    Text table = {0};
    text_print(&table, "x,y,route\n");
    for (int i = 0; i < count; i++)
        text_print(&table, "%d,%d,%s\n", 2 + i / 8, 1 + i % 8, route);
    write_file("p.csv", "%s", table.bytes);
    text_free(&table);
}

static const Printed *finish(const char *options)
{
    const Printed *output = run_ok("s.ini -j 1 -o t.h5 %s", options);
    assert_string_equal(words_of(output, "status"), "finished");
    return output;
}

// Copies the events of one kind, and returns how many there are.
static size_t events_of(const LoadedTrace *run, const char *kind, Event *found, size_t most)
{
    size_t count = 0;
    for (size_t i = 0; i < run->trace.event_count; i++) {
        if (event_is(run, &run->events[i], kind)) {
            require(count < most, "too many events of the kind %s", kind);
            found[count++] = run->events[i];
        }
    }
    return count;
}

static void polygons_are_numbered_in_the_files_order(void **state)
{
    set_scene(HALL, "", NULL, "x,y\n3,5\n27,5\n26,5\n15,8\n14,8\n16,8");
    write_file("e.csv", "MULTIPOLYGON (((29 4, 30 4, 30 6, 29 6, 29 4)), ((0 4, 1 4, 1 6, 0 6, 0 "
                        "4)))\n" BOX(13, 9, 17, 10));
    static const char *const OPTIONS[] = {"", "--set walk.routing=shortest",
                                          "--set motion.style=orca"};
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
        const Printed *output = finish(OPTIONS[i]);
        assert_near(number_of(output, "exit_1"), 2, 0);
        assert_near(number_of(output, "exit_2"), 1, 0);
        assert_near(number_of(output, "exit_3"), 3, 0);
    }
}

static void a_useless_piece_or_very_many_polygons_still_work(void **state)
{
    set_scene(HALL, "", NULL, "x,y\n3,5");
    write_file("e.csv", BOX(-4, 4, -2, 6) "\n" BOX(-2, 4, 1, 6));
    assert_near(number_of(finish(""), "exit_2"), 1, 0);
    Text many = {0};
    for (int i = 0; i < 290; i++)
        text_print(&many, "POLYGON ((%d.1 %d.1, %d.6 %d.1, %d.6 %d.6, %d.1 %d.1))\n", i / 10,
                   i % 10, i / 10, i % 10, i / 10, i % 10, i / 10, i % 10);
    write_file("e.csv", "%s", many.bytes);
    text_free(&many);
    assert_mentions(finish("")->err, "290 polygons count as one exit");
}

static void each_style_has_its_own_routing_in_a_sweep(void **state)
{
    set_scene(HALL, WEST ",,", NULL, "x,y\n3,5");
    assert_int_equal(
        shell("(cat s.ini; printf '[sweep]\\nmotion.style = orca, headway\\n') >w.ini && "
              "crowdrun sweep w.ini -j 1 -o both && "
              "crowdrun sweep s.ini -j 1 --set motion.style=orca -o one && "
              "grep -q 'routing = shortest' one/experiment.ini && "
              "grep -aq 'routing = shortest' both/traces/run-000000.h5 && "
              "grep -aq 'routing = quickest' both/traces/run-000001.h5")
            ->status,
        0);
}

static void a_plain_run_stores_the_names_of_version_0_2(void **state)
{
    set_scene(HALL, EAST ",,\n" WEST ",,", NULL, "x,y\n3,5");
    for (int edition = 1; edition <= 2; edition++) {
        finish(edition == 1 ? "--set run.edition=1" : "--set walk.routing=shortest");
        LoadedTrace run = loaded_trace_read("t.h5");
        assert_null(trace_channel(&run.trace.header, "action")->names[2]);
        assert_null(run.trace.header.event_kinds[1]);
        assert_int_equal(run.events[0].place, edition == 1 ? NOWHERE : 1);
        loaded_trace_free(&run);
    }
}

static void a_change_of_exit_has_its_name_in_a_plain_run(void **state)
{
    set_scene(HALL, EAST ",,\n" WEST ",,", NULL, "x,y\n3,5");
    finish("");
    LoadedTrace run = loaded_trace_read("t.h5");
    const char *const *kind = run.trace.header.event_kinds;
    while (kind[1] != NULL)
        kind++;
    assert_string_equal(*kind, "change_exit");
    loaded_trace_free(&run);
}

static void a_named_exit_is_kept_to_across_another(void **state)
{
    set_scene(HALL, "middle," CELL(14, 0, 16, 10) ",,\n" EAST ",,", NULL,
              "x,y,route\n4,5,EAST\n4,8,");
    const Printed *output = finish("");
    assert_near(number_of(output, "exit_east"), 1, 0);
    assert_near(number_of(output, "exit_middle"), 1, 0);
    assert_near(number_of(output, "evacuation_time"), 25 / 1.25, 0.5);
}

static void people_wait_for_an_exit_to_open(void **state)
{
    set_scene(HALL, EAST ",100,", NULL, "");
    set_crowd(32, "");
    assert_between(number_of(finish("--set walk.stall_time=5"), "evacuation_time"), 103, 120);
    LoadedTrace run = loaded_trace_read("t.h5");
    assert_between(run.events[0].time, 100, 102);
    for (uint32_t agent = 0; agent < run.agents; agent++) {
        assert_int_equal(pose_at(&run, 990, agent)->action, WAIT);
        assert_between(distance_between(pose_at(&run, 990, agent)->at, (Point){29.5, 5}), 0.5, 5.5);
    }
    loaded_trace_free(&run);
}

static void nobody_waits_beyond_a_closed_exit(void **state)
{
    set_scene(HALL, "gate," CELL(15, 0, 15.5, 10) ",40,", NULL, "");
    set_crowd(48, "");
    finish("");
    LoadedTrace run = loaded_trace_read("t.h5");
    for (uint32_t agent = 0; agent < run.agents; agent++)
        assert_between(pose_at(&run, 390, agent)->at.x, 10, 15);
    loaded_trace_free(&run);
}

static void people_turn_round_when_their_exit_closes(void **state)
{
    // After 4 s each is at x = 5, and then has 24 m to go.
    set_scene(HALL, WEST ",,4\n" EAST ",,", NULL, "x,y,route\n10,4.2,\n10,5.8,west");
    static const char *const OPTIONS[] = {"", "--set walk.routing=shortest"};
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
        const Printed *output = finish(OPTIONS[i]);
        assert_near(number_of(output, "exit_east"), 2, 0);
        assert_near(number_of(output, "evacuation_time"), 4 + 24 / 1.25, 1);
        assert_near(number_of(output, "progress"), 1.25, 0.06);
        assert_mentions(output->err, "1 of the people found the exit of their route closed");
    }
}

// The east exit is 9 m away, and the west one 19 m.
static void whoever_sets_out_after_an_exit_opens_takes_the_nearest(void **state)
{
    set_scene(HALL, WEST ",,\n" EAST ",5,", NULL,
              "x,y,start_time,reaction_time\n20,4.5,10,\n20,5.5,,10");
    const Printed *output = finish("");
    assert_near(number_of(output, "exit_east"), 2, 0);
    assert_near(number_of(output, "evacuation_time"), 10 + 9 / 1.25, 1);
}

// Everyone is bound for the west exit, which closes at once, and then crowds before the near one.
static void the_order_of_the_exits_does_not_matter_after_one_closes(void **state)
{
#define NEAR "near," CELL(10, 0, 11, 0.4) ",,"
#define FAR "far," CELL(16, 0, 17, 0.4) ",,"
    static const char *const ORDERS[] = {FAR "\n" NEAR "\n" WEST ",,0.5",
                                         WEST ",,0.5\n" NEAR "\n" FAR};
    double by_far[COUNT_OF(ORDERS)];
    for (size_t i = 0; i < COUNT_OF(ORDERS); i++) {
        set_scene(HALL, ORDERS[i], NULL, "");
        set_crowd(64, "");
        by_far[i] = number_of(finish(""), "exit_far");
    }
    assert_near(by_far[0], by_far[1], 0);
}

static void only_those_who_entered_found_their_exit_closed(void **state)
{
    set_scene(HALL, WEST ",,4\n" EAST ",,", NULL,
              "x,y,route,start_time\n20,4,west,\n20,6,west,8\n20,8,west,50");
    assert_mentions(run_ok("s.ini --set run.duration=30")->err, "2 of the people found the exit");
}

static void an_exit_that_nobody_can_take_is_named(void **state)
{
    const char *plan = "MULTIPOLYGON (((0 0, 30 0, 30 10, 0 10, 0 0)), ((0 20, 9 20, 9 29, 0 20)))";
    set_scene(plan,
              WEST ",,\n" EAST ",,\nshut," CELL(9, 0, 11, 1) ",700,\nfar," CELL(7, 20, 9, 22) ",,",
              NULL, "x,y\n3,5");
    const char *notes = finish("")->err;
    assert_mentions(notes, "'shut' is closed for all");
    assert_mentions(notes, "'far' is unreachable");
    assert_null(strstr(notes, "'east'"));
    set_scene(plan, "far," CELL(7, 20, 9, 22) ",,", NULL, "x,y\n3,5");
    assert_refused(65, RUN, "every exit is unreachable", "the exits are far");
}

static void the_run_ends_when_the_last_exit_has_closed(void **state)
{
    set_scene(HALL, WEST ",,4", NULL, "x,y\n2,5\n20,5");
    const Printed *output = shell(RUN " --format csv");
    assert_string_equal(words_of(output, "status"), "stalled");
    assert_near(number_of(output, "arrived"), 1, 0);
    assert_near(number_of(output, "agent_steps"), 40 + 8, 2);
    assert_mentions(output->err, "1 of the people could not leave");
    assert_mentions(output->err, "'west', at 4 s");
}

static void a_wait_adds_its_time_and_is_no_stall(void **state)
{
    set_scene(HALL, EAST ",,", DESK ",,,", "x,y,route\n4,5,desk east");
    assert_near(number_of(finish(""), "travel_time"), 25 / 1.25, 0.5);
    set_scene(HALL, EAST ",,", DESK ",100,,", "x,y,route\n4,5,desk east");
    const Printed *output = finish("--set walk.stall_time=5");
    assert_near(number_of(output, "travel_time"), 100 + 25 / 1.25, 1);
    assert_near(number_of(output, "progress"), 1.25, 0.06);
    LoadedTrace run = loaded_trace_read("t.h5");
    assert_true(event_is(&run, &run.events[0], "reach_place") &&
                event_is(&run, &run.events[1], "leave_place"));
    assert_near(run.events[0].time, 16 / 1.25, 0.3);
    assert_near(run.events[1].value, 100, 0);
    assert_near(pose_at(&run, 1000, 0)->at.x, 20.5, 0.5);
    loaded_trace_free(&run);
}

static void a_route_without_an_exit_ends_at_any_exit_a_goal_or_its_place(void **state)
{
    set_scene(HALL, WEST ",,\n" EAST ",,", DESK ",,,", "x,y,goal_x,goal_y,route\n4,5,,,desk");
    assert_near(number_of(finish(""), "exit_east"), 1, 0);
    set_scene(HALL, WEST ",,", DESK ",,,", "x,y,goal_x,goal_y,route\n4,5,10,5,desk");
    assert_near(number_of(finish(""), "evacuation_time"), (16 + 9.7) / 1.25, 0.8);
    set_scene(HALL, NULL, DESK ",7,,", "x,y,route\n4,5,desk");
    assert_near(number_of(finish(""), "evacuation_time"), 16 / 1.25 + 7, 0.3);
}

static void nobody_arrives_or_stalls_while_reacting(void **state)
{
    set_scene(HALL, WEST ",,", NULL, "x,y,reaction_time\n0.5,5,30");
    assert_near(number_of(finish("--set walk.stall_time=5"), "evacuation_time"), 30, 0.11);
}

static void a_speed_factor_slows_people_in_any_model(void **state)
{
    set_scene(HALL, EAST ",,", "mud," CELL(10, 0, 20, 10) ",,,0.5", "x,y\n4,5");
    assert_near(number_of(finish(""), "evacuation_time"), 15 / 1.25 + 10 / 0.625, 0.5);
    write_file("l.csv", "name,wkt,speed_factor\nmud,\"" HALL "\",0.25\n");
    write_file("s.ini", "[run]\nmodel = basic\nduration = 20\n[world]\ngeometry = g.wkt\nplaces = "
                        "l.csv\n[crowd]\nagents = 5\nspeed = 1.2\nspeed_sd = 0\n");
    assert_between(number_of(finish(""), "mean_speed"), 0.1, 0.305);
}

// With c counters and a fixed time w, customer n is served at the later of their own arrival and w
// after customer n - c. Walking up delays only those who find a counter free.
static void a_queue_keeps_to_its_arithmetic(void **state)
{
    enum { PEOPLE = 32 };
    Random random = random_stream(18, 0, 0);
    for (int trial = 0; trial < 6; trial++) {
        const size_t servers = 1 + (size_t)trial % 3;
        const double wait = (double)servers * round(uniform_between(&random, 2.5, 6));
        set_scene(HALL, EAST ",,", "", "");
        write_file("l.csv", "name,wkt,wait,servers\ndesk," CELL(20, 3.5, 21, 6.5) ",%g,%zu\n", wait,
                   servers);
        set_crowd(PEOPLE, "desk east");
        finish("--set crowd.speed_sd=0.2 --set walk.stall_time=10");
        LoadedTrace run = loaded_trace_read("t.h5");
        Event joins[PEOPLE] = {0};
        Event serves[PEOPLE] = {0};
        assert_int_equal(events_of(&run, "reach_place", joins, PEOPLE), PEOPLE);
        assert_int_equal(events_of(&run, "serve", serves, PEOPLE), PEOPLE);
        for (size_t n = 0; n < PEOPLE; n++) {
            assert_int_equal(serves[n].agents[0], joins[n].agents[0]);
            assert_near(serves[n].value, serves[n].time - joins[n].time, 1e-6);
            if (n >= servers)
                assert_between(serves[n].time - serves[n - servers].time, wait - 1e-6, INFINITY);
        }
        const size_t rounds = (PEOPLE - 1) / servers;
        assert_near(serves[rounds * servers].time - serves[0].time, (double)rounds * wait,
                    0.03 * (double)rounds * wait);
        loaded_trace_free(&run);
    }
}

// 40 people need 28 m, which is more than there is between the desk and the west wall.
static void a_queue_is_one_line_that_bends_at_a_wall(void **state)
{
    enum { PEOPLE = 40, FRAME = 700 };
    set_scene(HALL, EAST ",,", DESK ",20,1,", "");
    set_crowd(PEOPLE, "desk east");
    assert_between(number_of(finish("--set run.duration=900"), "overlaps"), 0, 0.005);
    LoadedTrace run = loaded_trace_read("t.h5");
    Event joins[PEOPLE] = {0};
    events_of(&run, "reach_place", joins, PEOPLE);
    int pairs = 0;
    for (size_t n = 0; n + 1 < PEOPLE; n++) {
        const AgentPose *ahead = pose_at(&run, FRAME, (uint32_t)joins[n].agents[0]);
        if (isnan(ahead->at.x) || ahead->action != QUEUE || ahead->at.x > 19)
            continue;
        assert_between(
            distance_between(ahead->at, pose_at(&run, FRAME, (uint32_t)joins[n + 1].agents[0])->at),
            0.6, 0.8);
        pairs++;
    }
    assert_between(pairs, 35, 37);
    assert_between(least_wall_distance(&run), 0.198, INFINITY);
    loaded_trace_free(&run);
}

static void those_who_are_served_get_back_past_the_queue(void **state)
{
    set_scene(BOX(0, 0, 30, 2), "west," CELL(0, 0, 0.5, 2) ",,", "desk," CELL(29, 0, 30, 2) ",5,1,",
              "route");
    assert_int_equal(shell("for i in $(seq 20); do echo desk west; done >>p.csv")->status, 0);
    const Printed *output = finish("");
    assert_between(number_of(output, "evacuation_time"), 20 * 5, 20 * 5 + 1.5 * 29 / 1.25);
    assert_between(number_of(output, "overlaps"), 0, 0.005);
}

static void random_routes_are_followed_in_order_on_any_number_of_threads(void **state)
{
    enum { PEOPLE = 24, STOPS = 3 };
    for (uint32_t trial = 0; trial < 5; trial++) {
        Random random = random_stream(18, trial, 1);
        Text places = {0};
        for (int i = 0; i < STOPS; i++) {
            const double x = uniform_between(&random, 1, 26);
            const double y = uniform_between(&random, 0, 8);
            text_print(&places, "p%d,\"POLYGON ((%f %f, %f %f, %f %f, %f %f))\",%.0f,%.0f,\n", i, x,
                       y, x + 3, y, x, y + 2, x, y, uniform_between(&random, 1, 5),
                       uniform_between(&random, 0, 2));
        }
        set_scene(HALL, WEST ",,30\n" EAST ",50,", places.bytes, "");
        text_free(&places);
        set_crowd(PEOPLE, "p0 p1  p2");
        finish("");
        assert_int_equal(shell("crowdrun verify t.h5 -j 2")->status, 0);
        LoadedTrace run = loaded_trace_read("t.h5");
        int32_t passed[PEOPLE] = {0};
        for (const Event *event = run.events; event < run.events + run.trace.event_count; event++) {
            if (event_is(&run, event, "leave_place"))
                assert_int_equal(event->place, passed[event->agents[0]]++);
            if (event_is(&run, event, "arrive")) {
                assert_int_equal(passed[event->agents[0]], STOPS);
                assert_true(event->place == 0 ? event->time < 30 : event->time >= 50);
            }
        }
        loaded_trace_free(&run);
    }
}

static void refuse_route(const char *route, const char *mention, const char *another)
{
    write_file("p.csv", "x,y,route\n3,5,\n4,5,%s\n", route);
    assert_refused(65, RUN, "p.csv:3", mention, another);
}

static void a_route_that_cannot_be_followed_is_refused(void **state)
{
    set_scene("MULTIPOLYGON (((0 0, 30 0, 30 10, 0 10, 0 0)), ((0 20, 9 20, 9 29, 0 29, 0 20)))",
              WEST ",,\n" EAST ",700,\nshut," CELL(9, 0, 11, 1) ",,0\nfar," CELL(0, 20, 2, 22) ",,",
              DESK ",,,\nisland," CELL(5, 25, 7, 27) ",,,", "");
    refuse_route("dsek west", "no place or exit 'dsek'", "did you mean 'desk'?");
    refuse_route("cafeteria", "the places are desk, island", "the exits are west, east");
    refuse_route("\"desk, west\"", "'desk,'", "only spaces");
    refuse_route("west desk", "'west' is in the middle", "last");
    refuse_route("desk east", "'east' is closed", "e.csv");
    refuse_route("shut", "'shut' is closed", "e.csv");
    refuse_route("desk far", "the exit 'far' is unreachable", "(4.00, 5.00)");
    refuse_route("desk island west", "the place 'island' is unreachable", "g.wkt");
}

static void bad_exits_and_places_are_refused(void **state)
{
    static const struct {
        const char *exits, *places, *where, *why;
    } CASES[] = {
        {WEST ",,\nWest," CELL(29, 4, 30, 6) ",,", NULL, "e.csv:3", "also on line 2"},
        {"main gate," CELL(0, 4, 1, 6) ",,", NULL, "e.csv:2", "'main_gate'"},
        {WEST ",20,10", NULL, "e.csv:2", "'west' closes at 10 s, before"},
        {WEST ",700,", NULL, "e.csv", "every exit is closed"},
        {"out," CELL(40, 4, 41, 6) ",,", NULL, "e.csv:2: 'out'", "unreachable"},
        {"out,\"POLYGON ((0 0, 1 1\",,", NULL, "e.csv:2", "wkt"},
        {"", NULL, "e.csv", "no rows"},
        {WEST ",,", WEST ",,,", "l.csv:2", "also the name of an exit"},
        {WEST ",,", DESK ",,2,", "l.csv:2", "servers but no wait"},
        {WEST ",,", DESK ",5,1.5,", "l.csv:2", "whole number"},
        {WEST ",,", DESK ",,,0", "l.csv:2", "speed_factor"},
        {WEST ",,", "," CELL(20, 4, 21, 6) ",,,", "l.csv:2", "blank"},
        {WEST ",,", "out," CELL(40, 4, 41, 6) ",,,", "l.csv:2", "'out' is unreachable"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        set_scene(HALL, CASES[i].exits, CASES[i].places, "x,y\n3,5");
        assert_refused(65, RUN, CASES[i].where, CASES[i].why);
    }
    assert_int_equal(shell("for i in $(seq 256); do echo \"p$i,x,,,\"; done >>l.csv")->status, 0);
    assert_refused(65, RUN, "257 places, over the limit of 256");
}

static void a_spreadsheets_table_gives_the_same_run(void **state)
{
    set_scene(HALL, EAST ",20.5,", DESK ",2.5,1,", "x,y,route\n4,5,desk east\n3,5,desk east");
    char hash[32];
    snprintf(hash, sizeof hash, "%s", words_of(finish(""), "state_hash"));
    write_file("e.csv", "\xEF\xBB\xBFWKT;Name;Opens\r\n" BOX(29, 4, 30, 6) ";East;20,5\r\n;;\r\n");
    write_file("l.csv", "Name;Geometry;Wait;Servers\r\nDesk ;" BOX(20, 4, 21, 6) ";2,5;1\r\n");
    assert_string_equal(words_of(finish(""), "state_hash"), hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(polygons_are_numbered_in_the_files_order),
        cmocka_unit_test(a_useless_piece_or_very_many_polygons_still_work),
        cmocka_unit_test(each_style_has_its_own_routing_in_a_sweep),
        cmocka_unit_test(a_plain_run_stores_the_names_of_version_0_2),
        cmocka_unit_test(a_change_of_exit_has_its_name_in_a_plain_run),
        cmocka_unit_test(a_named_exit_is_kept_to_across_another),
        cmocka_unit_test(people_wait_for_an_exit_to_open),
        cmocka_unit_test(nobody_waits_beyond_a_closed_exit),
        cmocka_unit_test(people_turn_round_when_their_exit_closes),
        cmocka_unit_test(whoever_sets_out_after_an_exit_opens_takes_the_nearest),
        cmocka_unit_test(the_order_of_the_exits_does_not_matter_after_one_closes),
        cmocka_unit_test(only_those_who_entered_found_their_exit_closed),
        cmocka_unit_test(an_exit_that_nobody_can_take_is_named),
        cmocka_unit_test(the_run_ends_when_the_last_exit_has_closed),
        cmocka_unit_test(a_wait_adds_its_time_and_is_no_stall),
        cmocka_unit_test(a_route_without_an_exit_ends_at_any_exit_a_goal_or_its_place),
        cmocka_unit_test(nobody_arrives_or_stalls_while_reacting),
        cmocka_unit_test(a_speed_factor_slows_people_in_any_model),
        cmocka_unit_test(a_queue_keeps_to_its_arithmetic),
        cmocka_unit_test(a_queue_is_one_line_that_bends_at_a_wall),
        cmocka_unit_test(those_who_are_served_get_back_past_the_queue),
        cmocka_unit_test(random_routes_are_followed_in_order_on_any_number_of_threads),
        cmocka_unit_test(a_route_that_cannot_be_followed_is_refused),
        cmocka_unit_test(bad_exits_and_places_are_refused),
        cmocka_unit_test(a_spreadsheets_table_gives_the_same_run),
    };
    return RUN_TESTS(tests);
}
