// The tutor's panel, pressed by a scripted hand in sessions that take their own steps.
#include "support/testing.h"
#include "view/visit/tutor_panel.h"

#include <string.h>

static LiveSession *session;
static Playback playback;
static Visit visit;
static TutorPanel tutor;
static Tracking tracking;
static Text timeline;
static Error error;

static const Axes3 HEAD = {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {1, -0.5F, 1.7F}};

static void step(double seconds)
{
    require(visit_step(&visit, &tracking, seconds, &error), "%s", error.message);
    tutor_panel_step(&tutor, &tracking);
}

static void begin(const char *scenario, bool is_open)
{
    Text notes = {0};
    write_file("scene.ini", "%s", scenario);
    session =
        live_open(&(LiveSetup){.scenario = "scene.ini", .is_rehearsal = true}, &notes, &error);
    require(session != NULL &&
                playback_open(&playback, &(PlaybackSetup){.time = NAN, .speed = 1, .live = session},
                              &notes, &error) &&
                visit_begin(&visit, &playback, (Ride){0}, &error),
            "%s", error.message);
    text_free(&notes);
    tutor_panel_begin(&tutor, &visit, is_open);
    tracking = (Tracking){.is_focused = true, .head = {.is_valid = true, .axes = HEAD}};
    step(0);
}

static void begin_talk(bool is_open)
{
    write_file("rules.csv",
               "name,when,movement,pose,seconds\nask,cue question,stay,raise_hand,8\n");
    begin("[run]\nmodel = audience\nduration = 60\n[crowd]\nagents = 30\nbehaviours = rules.csv\n"
          "[audience]\nrow_spacing = 1.2\nseat_spacing = 1\n",
          is_open);
}

static int end(void **state)
{
    tutor_panel_free(&tutor);
    visit_free(&visit);
    playback_close(&playback);
    live_close(session);
    text_free(&timeline);
    return 0;
}

static void click(Button button)
{
    tracking.is_down[button] = true;
    step(0);
    tracking.is_down[button] = false;
    step(0);
}

static void aim(Vec3 from, Vec3 at)
{
    const Vec3 x = vec3_unit_or(vec3_sub(at, from), HEAD.x);
    const Vec3 y = vec3_unit_or(vec3_cross(HEAD.z, x), HEAD.y);
    tracking.aims[SIDE_RIGHT] = (Tracked){.is_valid = true, .axes = {x, y, vec3_cross(x, y), from}};
}

static void press_at(const PanelItem *item, float right, float down)
{
    const Rectangle area = item->area;
    aim(vec3_add(HEAD.origin, (Vec3){0.2F, 0.2F, -0.4F}),
        panel_place(&tutor.panel, (Vec2){area.x + area.width * (0.5F + right),
                                         area.y + area.height * (0.5F + down)}));
    click(BUTTON_TELEPORT);
}

static const PanelItem *find(const char *label)
{
    const RoomPanel *panel = tutor_panel_shown(&tutor);
    for (uint32_t i = 0; panel != NULL && i < panel->count; i++) {
        if (panel->items[i].text != NULL && strcmp(panel->items[i].text, label) == 0)
            return &panel->items[i];
    }
    return NULL;
}

static void press(const char *label)
{
    require(find(label) != NULL, "the panel has no '%s'", label);
    press_at(find(label), 0, 0);
}

// From just over and before the head, so that nobody else is in the way.
static void pick(int32_t id, Button button)
{
    const Vec3 eyes = figure_eyes(playback_figure(&playback, replay_agent(&playback.replay, id)));
    const Axes3 room =
        visitor_in_plan(&visit.visitor, &(Axes3){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}});
    const Vec3 offset = vec3_sub(eyes, room.origin);
    const Vec3 at = {vec3_dot(offset, room.x), vec3_dot(offset, room.y), offset.z};
    aim(vec3_add(at, (Vec3){0, -0.4F, 0.4F}), at);
    tracking.aims[SIDE_LEFT] = tracking.aims[SIDE_RIGHT];
    tracking.aims[button == BUTTON_RIDE ? SIDE_RIGHT : SIDE_LEFT].is_valid = false;
    click(button);
}

// The rows that have entered, without their times.
static const char *given(void)
{
    Text all = {0};
    step(0.3);
    live_copy_timeline(session, &all);
    text_free(&timeline);
    for (const char *line = strchr(text_string(&all), '\n'); line != NULL && line[1] != '\0';
         line = strchr(line + 1, '\n')) {
        const char *rest = strchr(line, ',') + 1;
        text_add(&timeline, rest, strcspn(rest, "\n") + 1);
    }
    text_free(&all);
    return text_string(&timeline);
}

static void its_buttons_give_the_rows_of_a_timeline(void **state)
{
    begin_talk(true);
    press("bored");
    assert_true(find("bored")->is_chosen);
    press("Change in 3 s");
    // Two cells to the left of the pad's middle, and one up.
    press_at(find("0"), -2.1F, -1.1F);
    assert_false(find("bored")->is_chosen);
    press("cue question");
    press("ask");
    press("Mark");
    press("Mark");
    assert_string_equal(given(), "everyone,attitude,bored,3\neveryone,valence,-1,10\n"
                                 "everyone,arousal,0.5,10\neveryone,cue,question,\n"
                                 "everyone,rule,ask,\neveryone,note,mark 1,\n"
                                 "everyone,note,mark 2,\n");
}

// There are five rows of six, numbered from the front.
static void pointing_picks_a_member_or_their_row(void **state)
{
    begin_talk(true);
    press("A row");
    assert_true(find("Everyone")->is_chosen);
    pick(8, BUTTON_TELEPORT);
    assert_true(find("Person 8")->is_chosen);
    press("critical");
    press("Row 2");
    press("bored");
    pick(20, BUTTON_RIDE);
    for (int32_t id = 0; id < 30; id++)
        assert_int_equal(tutor_panel_singles_out(&tutor, replay_agent(&playback.replay, id)),
                         id / 6 == 3);
    press("cue question");
    press("Everyone");
    press("interested");
    assert_string_equal(given(), "id 8,attitude,critical,3\nrow 2,attitude,bored,3\n"
                                 "row 4,cue,question,\neveryone,attitude,interested,3\n");
}

static bool trigger_aims_a_teleport(void)
{
    tracking.is_down[BUTTON_TELEPORT] = true;
    step(0);
    step(0);
    const bool is_aiming = visit.is_aiming;
    tracking.is_down[BUTTON_TELEPORT] = false;
    step(0);
    return is_aiming || visit.did[VR_ACTION_TELEPORT] || visit.did[VR_ACTION_REFUSED];
}

static void the_trigger_teleports_only_while_it_is_closed(void **state)
{
    begin_talk(false);
    assert_null(tutor_panel_shown(&tutor));
    aim(HEAD.origin, (Vec3){1, 0, 0});
    assert_true(trigger_aims_a_teleport());
    click(BUTTON_PAUSE);
    assert_false(playback.is_paused);
    assert_false(trigger_aims_a_teleport());
    const Rectangle area = find("Close")->area;
    aim(HEAD.origin, panel_place(&tutor.panel, (Vec2){area.x + 5, area.y + 5}));
    assert_false(trigger_aims_a_teleport());
    assert_null(tutor_panel_shown(&tutor));
    assert_true(trigger_aims_a_teleport());
    click(BUTTON_PAUSE);
    assert_non_null(tutor_panel_shown(&tutor));
    click(BUTTON_PAUSE);
    assert_null(tutor_panel_shown(&tutor));
}

static void a_press_meant_for_the_runtime_gives_nothing(void **state)
{
    begin_talk(true);
    tracking.is_focused = false;
    press("bored");
    tracking.is_down[BUTTON_TELEPORT] = true;
    step(0);
    tracking.is_focused = true;
    step(0);
    assert_string_equal(given(), "");
}

static void it_comes_back_before_the_head_after_a_recentring(void **state)
{
    begin_talk(true);
    tracking.head.axes.origin.x += 3;
    tracking.recentring.has_happened = true;
    step(0);
    const Vec3 offset = vec3_sub(tutor.panel.axes.origin, tracking.head.axes.origin);
    assert_near(offset.x, 0, 1e-5);
    assert_near(vec3_dot(offset, tutor.panel.axes.x), 1, 1e-5);
}

static void every_one_of_many_rules_is_on_a_page(void **state)
{
    Text rules = {0};
    text_print(&rules, "name,when,movement,pose,seconds\n");
    for (int i = 0; i < 40; i++)
        text_print(&rules, "r%d,after 500,stay,yawn,1\n", i);
    write_file("rules.csv", "%s", text_string(&rules));
    text_free(&rules);
    write_file("exit.wkt", "POLYGON ((11 0, 12 0, 12 2, 11 2, 11 0))");
    write_file("floor.wkt", "POLYGON ((0 0, 12 0, 12 12, 0 12, 0 0))");
    begin("[run]\nmodel = walk\nduration = 60\n[world]\ngeometry = floor.wkt\n"
          "[walk]\nexit = exit.wkt\n"
          "[crowd]\nagents = 3\nbehaviours = rules.csv\n",
          true);
    assert_null(find("Attitudes"));
    assert_null(find("A row"));
    int page = 1;
    for (int i = 0; i < 40; i++) {
        char name[16];
        char more[32];
        snprintf(name, sizeof name, "r%d", i);
        snprintf(more, sizeof more, "More (%d of 3)", page);
        if (find(name) == NULL) {
            press(more);
            page++;
        }
        assert_non_null(find(name));
    }
    press("r39");
    press("More (3 of 3)");
    press("r0");
    assert_string_equal(given(), "everyone,rule,r39,\neveryone,rule,r0,\n");
}

static void a_refusal_is_told_and_ends_nothing(void **state)
{
    begin_talk(true);
    require(live_finish(session, NULL, &error), "%s", error.message);
    press("bored");
    assert_false(find("bored")->is_chosen);
    assert_non_null(strstr(text_string(&tutor.status), "is refused"));
}

static void someone_in_the_visitors_head_is_found_beside_its_own_body(void **state)
{
    begin_talk(false);
    step(0.5);
    assert_int_equal(visit_intruder(&visit), NO_AGENT);
    const uint32_t agent = replay_agent(&playback.replay, 8);
    tracking.head.axes.origin.z = 1.1F;
    visitor_move(&visit.visitor,
                 playback_feet(&playback, replay_agent_sample(&playback.replay, agent)));
    step(0.5);
    assert_int_equal(visit_intruder(&visit), agent);
    assert_int_equal(visit_host(&visit), playback.replay.visitor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(its_buttons_give_the_rows_of_a_timeline, end),
        cmocka_unit_test_teardown(pointing_picks_a_member_or_their_row, end),
        cmocka_unit_test_teardown(the_trigger_teleports_only_while_it_is_closed, end),
        cmocka_unit_test_teardown(a_press_meant_for_the_runtime_gives_nothing, end),
        cmocka_unit_test_teardown(it_comes_back_before_the_head_after_a_recentring, end),
        cmocka_unit_test_teardown(every_one_of_many_rules_is_on_a_page, end),
        cmocka_unit_test_teardown(a_refusal_is_told_and_ends_nothing, end),
        cmocka_unit_test_teardown(someone_in_the_visitors_head_is_found_beside_its_own_body, end),
    };
    return RUN_TESTS(tests);
}
