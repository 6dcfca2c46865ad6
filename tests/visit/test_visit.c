// What the controllers do, with no headset.
#include "support/standers.h"
#include "support/testing.h"
#include "view/visit/head_log.h"

// A hall far from the origin, with a thin wall across most of it at x = 1020.
#define HALL                                                                                       \
    "POLYGON ((1000 0, 1040 0, 1040 20, 1000 20, 1000 0), "                                        \
    "(1020 2, 1020.2 2, 1020.2 18, 1020 18, 1020 2))"

static Playback playback;
static Visit visit;
static Tracking tracking;
static Error error;

static Vec2 local(double x, double y)
{
    return point_to_local((Point){x, y}, playback.replay.origin);
}

static Tracked pose(Vec3 at, float heading, float pitch)
{
    const Vec2 ahead = vec_at_degrees(heading);
    const Vec2 slope = vec_at_degrees(pitch);
    const Vec3 x = vec3_at(vec_scale(ahead, slope.x), slope.y);
    const Vec3 y = vec3_at(vec_left(ahead), 0);
    return (Tracked){.is_valid = true, .axes = {x, y, vec3_cross(x, y), at}};
}

static void step(double seconds)
{
    require(visit_step(&visit, &tracking, seconds, &error), "%s", error.message);
}

// The head is off the room's middle and turned, so that a turn about the wrong point shows.
static void begin(const char *trace, Ride ride)
{
    Text notes = {0};
    require(playback_open(&playback, &(PlaybackSetup){.trace = trace, .time = NAN, .speed = 1},
                          &notes, &error) &&
                visit_begin(&visit, &playback, ride, &error),
            "%s", error.message);
    text_free(&notes);
    tracking = (Tracking){.is_focused = true, .head = pose((Vec3){1, -0.5F, 1.7F}, 40, 0)};
    step(0);
}

// Person 7 walks up x = 1010 from y = 5 at 1 m/s and back; 8 stands behind the wall.
static void begin_in_hall(Ride ride)
{
    write_file("hall.wkt", HALL);
    assert_int_equal(shell("awk 'BEGIN { print \"id,frame,x,y\"; for (f = 0; f <= 20; f++) { "
                           "print \"7,\" f \",1010,\" (f <= 10 ? 5 + f : 25 - f); print \"8,\" f "
                           "\",1025,10\" } }' "
                           "> hall.csv && crowdrun import hall.csv --fps 1 --unit m --geometry "
                           "hall.wkt -o hall.h5")
                         ->status,
                     0);
    begin("hall.h5", ride);
}

static int end(void **state)
{
    visit_free(&visit);
    playback_close(&playback);
    return 0;
}

static void stand(double x, double y, float heading)
{
    visitor_place(&visit.visitor, (Standpoint){local(x, y), heading, 0});
}

static void assert_at(double x, double y, double tolerance)
{
    assert_near(vec_distance(visitor_standpoint(&visit.visitor).at, local(x, y)), 0, tolerance);
}

static void assert_heading(float degrees)
{
    assert_near(remainderf(visitor_standpoint(&visit.visitor).heading - degrees, 360), 0, 0.01);
}

// Both hands point the way that the head faces, from 1.2 m up.
static void hold(Button button, float pitch)
{
    tracking.aims[SIDE_LEFT] = tracking.aims[SIDE_RIGHT] = pose((Vec3){1, -0.5F, 1.2F}, 40, pitch);
    tracking.is_down[button] = true;
    step(0);
}

static void click(Button button, float pitch)
{
    hold(button, pitch);
    tracking.is_down[button] = false;
    step(0);
}

static void flick(Side side, Vec2 stick)
{
    tracking.sticks[side] = stick;
    step(0);
    step(0); // holding it does no more
    tracking.sticks[side] = (Vec2){0, 0};
    step(0);
}

static void a_teleport_lands_where_the_arc_does(void **state)
{
    begin_in_hall((Ride){0});
    stand(1002, 10, 0);
    click(BUTTON_TELEPORT, 0);
    assert_true(visit.did[VR_ACTION_TELEPORT]);
    assert_at(1002 + 11 * sqrt(2 * 1.2 / 9.81), 10, 0.01);
    assert_heading(0);
    assert_near(visitor_head(&visit.visitor).origin.z, 1.7, 1e-6);
}

static void a_teleport_passes_no_wall_and_leaves_no_floor(void **state)
{
    begin_in_hall((Ride){0});
    const float tries[][3] = {{1018, 0, 0}, {1018, 0, 45}, {1002, 180, 0}, {1014.45F, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        stand(tries[i][0], 10, tries[i][1]);
        click(BUTTON_TELEPORT, tries[i][2]);
        assert_true(visit.did[VR_ACTION_REFUSED]);
        assert_at(tries[i][0], 10, 0.001);
    }
    const Tracked through = pose(vec3_at(local(1020.4, 10), 1.2F), 0, 0);
    assert_false(
        pointing_arc(&playback.scene, vec3_at(local(1019.8, 10), 0), &through.axes).can_land);
    stand(999, 10, 0);
    click(BUTTON_TELEPORT, 0);
    assert_true(visit.did[VR_ACTION_TELEPORT]);
}

static void a_snap_turn_keeps_the_head_in_place(void **state)
{
    begin_in_hall((Ride){0});
    stand(1005, 10, 0);
    flick(SIDE_RIGHT, (Vec2){-1, 0.2F});
    assert_heading(30);
    flick(SIDE_RIGHT, (Vec2){1, 0});
    click(BUTTON_TURN, 0);
    assert_heading(-30);
    assert_at(1005, 10, 0.001);
}

static void the_left_stick_and_a_button_steer_time(void **state)
{
    begin_in_hall((Ride){0});
    flick(SIDE_LEFT, (Vec2){1, 0});
    flick(SIDE_LEFT, (Vec2){0, 1});
    step(1);
    assert_near(playback.replay.time, 12, 1e-9);
    click(BUTTON_PAUSE, 0);
    step(1);
    assert_near(playback.replay.time, 12, 1e-9);
    for (int i = 0; i < 9; i++)
        flick(SIDE_LEFT, (Vec2){0, -1});
    assert_near(playback.speed, 0.125, 0);
    flick(SIDE_LEFT, (Vec2){-1, 0});
    assert_near(playback.replay.time, 2, 1e-9);
}

static void without_focus_nothing_happens(void **state)
{
    begin_in_hall((Ride){0});
    stand(1002, 10, 0);
    hold(BUTTON_TELEPORT, 0);
    tracking.is_focused = tracking.is_down[BUTTON_TELEPORT] = false;
    tracking.is_down[BUTTON_PAUSE] = true;
    step(5);
    tracking.is_focused = true;
    step(5);
    assert_near(playback.replay.time, 0, 0);
    assert_at(1002, 10, 0.001);
    step(1);
    assert_near(playback.replay.time, 1, 1e-9);
}

static void a_ride_carries_the_head_and_never_turns_it(void **state)
{
    begin_in_hall((Ride){0});
    stand(1015, 10, 0);
    click(BUTTON_RIDE, 0);
    assert_true(visit.did[VR_ACTION_REFUSED]); // the wall hides person 8
    stand(1004, 5, 0);
    click(BUTTON_RIDE, 0);
    assert_string_equal(text_string(&visit.told), "ride: with agent 7\n");
    assert_int_equal(visitor_host(&visit.visitor), replay_agent(&playback.replay, 7));
    assert_at(1010, 5, 0.001);
    for (int i = 0; i < 150; i++) {
        step(0.1);
        assert_heading(90);
        assert_near(visitor_head(&visit.visitor).origin.z, 1.7, 1e-6);
    }
    assert_at(1010, 10, 0.3);
    click(BUTTON_RIDE, 0);
    assert_int_equal(visitor_host(&visit.visitor), NO_AGENT);
    assert_between(vec_distance(visitor_standpoint(&visit.visitor).at, local(1010, 10)), 0.7, 1.2);
}

static void a_follower_keeps_behind(void **state)
{
    begin_in_hall((Ride){.kind = RIDE_FOLLOW, .agent = 0});
    assert_at(1010, 3, 0.001);
    for (int i = 0; i < 80; i++)
        step(0.1);
    assert_at(1010, 11, 0.3);
    assert_int_equal(visitor_host(&visit.visitor), NO_AGENT);
}

static void a_visit_starts_clear_of_people_and_facing_them(void **state)
{
    const char *const scenarios[] = {"personality/city", "audience/classroom", "street/low"};
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        run_ok("\"$ROOT/configs/%s.ini\" --set run.duration=2 -o start.h5", scenarios[i]);
        begin("start.h5", (Ride){0});
        const Standpoint start = visitor_standpoint(&visit.visitor);
        assert_true(standpoint_fits(&playback.scene, standpoint_feet(start)));
        uint32_t seen = 0;
        for (uint32_t k = 0; k < playback.replay.count; k++) {
            const Vec2 at = playback.replay.agent_samples[k].at;
            assert_between(vec_distance(at, start.at), 0.69, INFINITY);
            seen += vec_dot(vec_sub(at, start.at), vec_at_degrees(start.heading)) > 0 &&
                    sightline_is_open(&playback.scene, standpoint_feet(start), vec3_at(at, 0));
        }
        const AgentSample *observer =
            replay_agent_sample(&playback.replay, playback.animator.observer);
        if (observer != NULL)
            assert_near(vec_distance(observer->at, start.at), 0, 1);
        else
            assert_between(seen, 3, INFINITY);
        if (trace_input(&playback.replay.info.header, "speaker") != NULL)
            assert_at(0, 0, 0.001);
        end(state);
    }
}

// From `x` on.
static void assert_logged(const char *expected)
{
    Text row = {0};
    head_log_add(&row, (FrameTime){1, 0.5, 100.5}, &visit, &tracking);
    write_file("row.csv", "%s", text_string(&row));
    text_free(&row);
    assert_string_equal(shell("sed 's/-0.00,/0.00,/g; s/undefined/_/g; "
                              "s/^1,0.5000,100.5000,0.0000,//' row.csv | tr -d '\\n'")
                            ->out,
                        expected);
}

static void begin_facing_person_7(void)
{
    begin_in_hall((Ride){0});
    stand(1007, 1, portable_degrees(3, 4));
    tracking.head = pose(tracking.head.axes.origin, 40, -10);
}

// In the trace's own terms.
static void stand_at_height(double x, double y, double z, float heading)
{
    visitor_place(&visit.visitor, (Standpoint){local(x, y), heading, z - playback.scene.ground});
    step(0);
}

static double head_height(void)
{
    return visitor_head(&visit.visitor).origin.z + playback.scene.ground;
}

// The metres after which a level toss, from `height` above a slope that rises from there, meets it.
static double toss_onto(double height, double slope)
{
    const double fall = 9.81 / (2 * 11 * 11);
    return (sqrt(slope * slope + 4 * fall * height) - slope) / (2 * fall);
}

// Along y = 2020, the hillside rises evenly by 0.2 toward the east.
static void the_visitor_keeps_to_the_terrain(void **state)
{
    write_hillside("hill.h5");
    begin("hill.h5", (Ride){0});
    const Point start =
        point_from_local(visitor_standpoint(&visit.visitor).at, playback.replay.origin);
    assert_near(head_height(), hillside_height(start.x, start.y) + 1.7, 0.011);
    for (int way = -1; way <= 1; way += 2) {
        stand_at_height(1045, 2020, 309, 90 - 90 * way);
        click(BUTTON_TELEPORT, 0);
        const double x = 1045 + way * toss_onto(1.2, 0.2 * way);
        assert_at(x, 2020, 0.06);
        assert_near(head_height(), hillside_height(x, 2020) + 1.7, 0.02);
    }
    stand_at_height(1040, 2020, 308, 0);
    tracking.head.axes.origin = vec3_add(tracking.head.axes.origin, vec3_at(vec_at_degrees(40), 0));
    step(0);
    assert_near(head_height(), 308.2 + 1.7, 0.011);
    Text row = {0};
    head_log_add(&row, (FrameTime){0}, &visit, &tracking);
    assert_mentions(head_log_header(&playback.scene), ",action,floor\n");
    assert_mentions(row.bytes, ",2020.0000,1.7000,");
    assert_near(strtod(strrchr(row.bytes, ',') + 1, NULL), 308.2, 0.011);
    text_free(&row);
}

static void a_teleport_lands_on_the_floor_or_flight_pointed_at(void **state)
{
    write_storeys("storeys.h5");
    begin("storeys.h5", (Ride){0});
    stand_at_height(2.5, 2, -3 + 3 / 16.0, 0);
    assert_false(figure_is_shown(playback_figure(&playback, 2)));
    click(BUTTON_TELEPORT, 0);
    const double x = 2.5 + toss_onto(1.2, 3 / 8.0);
    assert_at(x, 2, 0.01);
    assert_near(head_height(), -3 + 3 * (x - 2) / 8 + 1.7, 0.01);

    // From the top of the stairs, the floor above is reached, and not the two beneath it.
    stand_at_height(8.4, 8, 3.06, 0);
    click(BUTTON_TELEPORT, -30);
    assert_true(visit.did[VR_ACTION_TELEPORT]);
    assert_near(head_height(), 3.4 + 1.7, 1e-4);
    assert_true(figure_is_shown(playback_figure(&playback, 2)));

    // The ceiling and the wall are in the way.
    for (int pitch = 0; pitch <= 60; pitch += 60) {
        stand_at_height(9, 5, 0, 0);
        click(BUTTON_TELEPORT, pitch);
        assert_true(visit.did[VR_ACTION_REFUSED]);
        assert_near(head_height(), 1.7, 1e-4);
    }
}

static void only_people_on_the_visitors_floor_are_pointed_at(void **state)
{
    write_storeys("storeys.h5");
    begin("storeys.h5", (Ride){0});
    stand_at_height(1, 5, 0, 0);
    click(BUTTON_RIDE, 0);
    assert_int_equal(visit.visitor.ride.agent, 1);
    end(state);
    begin("storeys.h5", (Ride){.kind = RIDE_EYE, .agent = 2});
    assert_near(head_height(), 3.4 + 1.7, 1e-4);
}

static void the_log_is_in_the_plans_own_terms(void **state)
{
    assert_string_equal(head_log_header(&(SceneMesh){0}),
                        "frame,real_time,unix_time,trace_time,x,y,z,heading,pitch,roll,facing,"
                        "nearest,nearest_distance,riding,focused,paused,speed,action\n");
    begin_facing_person_7();
    hold(BUTTON_PAUSE, 0);
    assert_logged("1007.0000,1.0000,1.7000,53.13,-10.00,0.00,7,7,5.0000,_,1,1,1,pause");
    tracking.head.is_valid = false;
    step(0);
    assert_logged("_,_,_,_,_,_,_,_,_,_,1,1,1,none");
    assert_mentions(text_string(&visit.told), "the headset shows nothing");
}

static void an_inferred_pose_is_not_logged_as_measured(void **state)
{
    begin_facing_person_7();
    tracking.head.is_position_inferred = true;
    step(0);
    assert_logged("_,_,_,53.13,-10.00,0.00,_,_,_,_,1,0,1,none");
    assert_mentions(text_string(&visit.told), "position is not measured");
    step(0);
    assert_string_equal(text_string(&visit.told), "");
    tracking.head.is_orientation_inferred = true;
    step(0);
    assert_logged("_,_,_,_,_,_,_,_,_,_,1,0,1,none");
    tracking.head.is_position_inferred = false;
    step(0);
    assert_logged("1007.0000,1.0000,1.7000,_,_,_,_,7,5.0000,_,1,0,1,none");
    tracking.head.is_orientation_inferred = false;
    step(0);
    assert_string_equal(text_string(&visit.told), "tracking: the head is tracked\n");
}

// The new origin is under the head and faces its way. Meanwhile the head goes 0.1 m ahead.
static void a_known_recentring_leaves_only_the_true_movement(void **state)
{
    begin_in_hall((Ride){0});
    stand(1005, 10, 90);
    tracking.recentring = (Recentring){true, true, pose((Vec3){1, -0.5F, 0}, 40, 0).axes};
    tracking.head = pose((Vec3){0.1F, 0, 1.7F}, 5, 0);
    step(0);
    assert_at(1005, 10.1, 0.001);
    assert_heading(95);
    assert_true(visit.did[VR_ACTION_RECENTRE]);
}

static void an_unknown_recentring_keeps_the_head_in_place(void **state)
{
    begin_facing_person_7();
    tracking.recentring.has_happened = true;
    tracking.head = pose((Vec3){0, 0, 1.7F}, 0, -10);
    step(0);
    assert_logged("1007.0000,1.0000,1.7000,53.13,-10.00,0.00,7,7,5.0000,_,1,0,1,recentre");
    // One that comes while the head is lost is made up for when it is found.
    tracking.head.is_valid = false;
    step(0);
    tracking.recentring.has_happened = false;
    tracking.head = pose((Vec3){2, 2, 1.7F}, 90, 0);
    step(0);
    assert_at(1007, 1, 0.001);
    tracking.head = pose((Vec3){2, 3, 1.7F}, 90, 0);
    step(0);
    assert_at(1007.6, 1.8, 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_teleport_lands_where_the_arc_does, end),
        cmocka_unit_test_teardown(a_teleport_passes_no_wall_and_leaves_no_floor, end),
        cmocka_unit_test_teardown(a_snap_turn_keeps_the_head_in_place, end),
        cmocka_unit_test_teardown(the_left_stick_and_a_button_steer_time, end),
        cmocka_unit_test_teardown(without_focus_nothing_happens, end),
        cmocka_unit_test_teardown(a_ride_carries_the_head_and_never_turns_it, end),
        cmocka_unit_test_teardown(a_follower_keeps_behind, end),
        cmocka_unit_test(a_visit_starts_clear_of_people_and_facing_them),
        cmocka_unit_test_teardown(the_visitor_keeps_to_the_terrain, end),
        cmocka_unit_test_teardown(a_teleport_lands_on_the_floor_or_flight_pointed_at, end),
        cmocka_unit_test_teardown(only_people_on_the_visitors_floor_are_pointed_at, end),
        cmocka_unit_test_teardown(the_log_is_in_the_plans_own_terms, end),
        cmocka_unit_test_teardown(an_inferred_pose_is_not_logged_as_measured, end),
        cmocka_unit_test_teardown(a_known_recentring_leaves_only_the_true_movement, end),
        cmocka_unit_test_teardown(an_unknown_recentring_keeps_the_head_in_place, end),
    };
    return RUN_TESTS(tests);
}
