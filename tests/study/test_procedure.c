// A procedure, a frame at a time: what it shows, and what it leaves in the folder.
#include "base/input.h"
#include "experiment/study/protocol_read.h"
#include "support/testing.h"
#include "view/study/page.h"
#include "view/study/rehearsal.h"

#include <poll.h>

typedef struct {
    Protocol protocol;
    Procedure *procedure;
    const ProcedureView *view;
    Rehearser rehearser;
    Text notes;
    Error error;
} Sitting;

// A wall from the south side stands between the start and the point `far`.
static void write_study(const char *more)
{
    write_file("w.wkt", "POLYGON ((0 0, 4 0, 4 5, 5 5, 5 0, 9 0, 9 8, 0 8, 0 0))");
    write_file("s.ini", "[run]\nmodel = walk\nduration = 60\n[world]\ngeometry = w.wkt\n"
                        "[walk]\nexit = exit.wkt\n"
                        "[crowd]\nagents = 2\n[visitor]\nstart = 1 1 0\n");
    write_file("exit.wkt", "POLYGON ((8 7, 9 7, 9 8, 8 8, 8 7))");
    write_file("points.csv", "name,x,y,radius\nfar,7,1,0.5\nnear,1,6,0.5\n");
    write_file("items.csv", "name,question,low,high\nq,How?,1,7\nr,How much?,0,100\n");
    write_file("p.ini",
               "[protocol]\nconditions = a, b\nratings = items.csv\n"
               "[trial]\nscenario = s.ini\n%s",
               more);
}

static bool try_to_sit(Sitting *sitting, const char *folder, const char *id, bool is_rehearsal)
{
    *sitting = (Sitting){.rehearser = rehearser_create(id)};
    require(protocol_read(&sitting->protocol, "p.ini", NULL, &sitting->notes, &sitting->error),
            "%s", sitting->error.message);
    const ProcedureSetup setup = {&sitting->protocol, id, folder, .is_rehearsal = is_rehearsal};
    sitting->procedure = procedure_open(&setup, &sitting->notes, &sitting->error);
    if (sitting->procedure != NULL) {
        sitting->view = procedure_view(sitting->procedure);
        return true;
    }
    protocol_free(&sitting->protocol);
    text_free(&sitting->notes);
    return false;
}

static void sit(Sitting *sitting, const char *folder, const char *id, bool is_rehearsal)
{
    require(try_to_sit(sitting, folder, id, is_rehearsal), "%s", sitting->error.message);
}

static void step(Sitting *sitting)
{
    require(sitting->rehearser.moment.frame < 100000, "the procedure does not end");
    require(rehearser_step(&sitting->rehearser, sitting->procedure, &sitting->error), "%s",
            sitting->error.message);
}

static bool leave(Sitting *sitting)
{
    const bool is_complete = procedure_close(sitting->procedure, &sitting->notes, &sitting->error);
    protocol_free(&sitting->protocol);
    text_free(&sitting->notes);
    return is_complete;
}

static void sit_through(const char *folder, const char *id)
{
    Sitting sitting;
    sit(&sitting, folder, id, true);
    while (!sitting.view->is_over)
        step(&sitting);
    assert_true(leave(&sitting));
}

static double scene_time(const Sitting *sitting)
{
    return sitting->view->visit != NULL ? sitting->view->visit->playback->replay.time : -1;
}

static Point standing_at(const Sitting *sitting)
{
    const Visit *visit = sitting->view->visit;
    return point_from_local(visitor_standpoint(&visit->visitor).at, visit->playback->replay.origin);
}

static void check_route(const char *folder, const char *more)
{
    static const Point CHIMED_AT[] = {{7, 1}, {7, 1}, {1, 6}, {1, 6},
                                      {1, 6}, {1, 6}, {7, 1}, {7, 1}};
    write_study(more);
    Sitting sitting;
    sit(&sitting, folder, "P1", true);
    uint32_t chimes = 0;
    double arrived = 0;
    while (!sitting.view->is_over) {
        step(&sitting);
        const Prompts *prompts = &sitting.view->prompts;
        if (sitting.view->visit == NULL)
            continue;
        const Point at = standing_at(&sitting);
        require(!(at.x > 4 && at.x < 5 && at.y < 5), "the way leads through the wall");
        if (prompts->chimes > chimes) {
            require(chimes < COUNT_OF(CHIMED_AT), "too many chimes");
            assert_between(hypot(at.x - CHIMED_AT[chimes].x, at.y - CHIMED_AT[chimes].y), 0, 0.5);
            if (chimes++ % 2 == 1)
                assert_near(scene_time(&sitting) - arrived, 2, 0.11);
            arrived = scene_time(&sitting);
        }
        require(chimes % 2 == 0 || !prompts->has_goal, "the arrow shows during a stay");
    }
    assert_int_equal(chimes, COUNT_OF(CHIMED_AT));
    assert_true(leave(&sitting));
    assert_int_equal(
        shell("grep -x ended_by,points %s/participants/P1/trial-02/trial.csv", folder)->status, 0);
}

#define ROUTE "points = points.csv\nwait = 2\nreverse = true\nends = points\n"

static void the_arrow_leads_round_walls_to_each_point_and_back_the_second_time(void **state)
{
    check_route("walked", ROUTE);
    check_route("carried", ROUTE "carried = true\n");
}

static void a_scene_fades_and_counts_down_with_only_its_controls(void **state)
{
    write_study("run.duration = 4\ncountdown = true\ncontrols = turn\n");
    Sitting sitting;
    sit(&sitting, "fades", "P1", true);
    while (scene_time(&sitting) <= 0) {
        assert_near(sitting.view->prompts.darkness, 1, 0);
        step(&sitting);
    }
    for (; sitting.view->visit != NULL; step(&sitting)) {
        const double time = scene_time(&sitting);
        const double darkness = time < 1 ? 1 - time : time > 3 ? time - 3 : 0;
        assert_near(sitting.view->prompts.darkness, darkness, 1e-4);
        assert_near(sitting.view->prompts.seconds_left, 4 - time, 1e-6);
        assert_int_equal(sitting.view->visit->allowed, ALLOWS_TURN);
        assert_false(sitting.view->allows_walking);
    }
    assert_int_equal(sitting.view->prompts.chimes, 1);
    assert_false(leave(&sitting));
    assert_int_equal(sitting.error.fault, FAULT_INCOMPLETE);
}

static bool press(StudyPage *page, Vec2 millimetres)
{
    Tracking tracking = {.is_focused = true};
    tracking.head = (Tracked){true, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 1.6F}}};
    assert_false(page_step(page, &tracking, 1, true));
    tracking.aims[SIDE_RIGHT] = tracking.head;
    tracking.aims[SIDE_RIGHT].axes.origin =
        vec3_sub(panel_place(&page->panel, millimetres), (Vec3){1, 0, 0});
    tracking.is_down[BUTTON_TELEPORT] = true;
    return page_step(page, &tracking, 0.01, true);
}

static Vec2 centre_of(const StudyPage *page, const char *text)
{
    for (uint32_t i = 0; i < page->panel.count; i++) {
        const PanelItem *item = &page->panel.items[i];
        if (item->kind == ITEM_BUTTON && strcmp(item->text, text) == 0)
            return (Vec2){item->area.x + item->area.width / 2,
                          item->area.y + item->area.height / 2};
    }
    require(false, "no button says '%s'", text);
}

static void an_item_takes_the_answer_that_is_pointed_at_and_none_before(void **state)
{
    const RatingItem buttons = {"q", "How?", "", "", .low = -5, .high = 5};
    const RatingItem slider = {"q", "How?", "", "", .low = 1, .high = 100};
    StudyPage page = {0};
    page_show_item(&page, "", &buttons, "Next");
    assert_false(press(&page, centre_of(&page, "Next")));
    for (int value = -5; value <= 5; value++) {
        char text[16];
        snprintf(text, sizeof text, "%d", value);
        assert_false(press(&page, centre_of(&page, text)));
        assert_int_equal(page.answer, value);
    }
    assert_true(press(&page, centre_of(&page, "Next")));

    page_show_item(&page, "", &slider, "Next");
    assert_false(press(&page, centre_of(&page, "Next")));
    const Vec2 middle = centre_of(&page, "");
    int32_t highest = 0;
    for (int x = -535; x <= 535; x += 5) {
        assert_false(press(&page, (Vec2){middle.x + (float)x, middle.y}));
        assert_between(page.answer, fmax(highest, 1), highest + 1);
        highest = page.answer;
    }
    assert_int_equal(highest, 100);
}

static void an_interrupted_trial_is_kept_and_done_again(void **state)
{
    write_study("run.duration = 3\n");
    Sitting sitting;
    sit(&sitting, "d", "P1", true);
    while (!path_exists("d/participants/P1/trial-02/answers.csv"))
        step(&sitting);
    assert_false(leave(&sitting));
    assert_mentions(sitting.error.message, "resumes at trial 2 of 2");
    assert_string_equal(shell("cp -r d/participants/P1 before && wc -l <d/trials.csv")->out, "2\n");
    sit_through("d", "P1");
    assert_string_equal(shell("cd d && diff -r ../before/trial-01 participants/P1/trial-01 && "
                              "diff -r ../before/trial-02 participants/P1/trial-02.earlier-1 && "
                              "cut -d, -f1-3 trials.csv")
                            ->out,
                        "participant,order,condition\nP1,a > b,a\nP1,a > b,b\n");

    shell("cp -a d whole");
    sit(&sitting, "d", "P1", true);
    assert_true(sitting.view->is_over);
    assert_mentions(sitting.notes.bytes, "has finished");
    assert_true(leave(&sitting));
    assert_int_equal(shell("diff -r d whole")->status, 0);
}

static void a_folder_takes_one_protocol_one_kind_of_data_and_each_participant_once(void **state)
{
    write_study("run.duration = 3\n");
    Sitting first, second;
    sit(&first, "one", "P1", true);
    assert_false(try_to_sit(&second, "one", "P1", true));
    assert_mentions(second.error.message, "in a session now");
    assert_false(try_to_sit(&second, "one", "p1", true));
    assert_mentions(second.error.message, "has the participant P1");
    assert_false(try_to_sit(&second, "one", "P2", false));
    assert_mentions(second.error.message, "holds rehearsed participants");
    sit_through("one", "P10");
    while (!first.view->is_over)
        step(&first);
    assert_true(leave(&first));
    assert_string_equal(shell("cut -d, -f1,3 one/trials.csv")->out,
                        "participant,condition\nP1,a\nP1,b\nP10,b\nP10,a\n");

    write_file("w.wkt", ROOM);
    assert_false(try_to_sit(&second, "one", "P2", true));
    assert_mentions(second.error.message, "world.geometry");
    assert_false(try_to_sit(&second, "w.wkt/inside", "P2", true));
    assert_int_equal(second.error.fault, FAULT_WRITE);

    // Nobody took part, so the protocol may still be mended.
    sit(&first, "unused", "P1", true);
    assert_false(leave(&first));
    write_study("run.duration = 4\n");
    sit(&first, "unused", "P1", true);
    assert_false(leave(&first));
}

static void with_its_threads_it_records_the_same_trials(void **state)
{
    write_study("run.duration = 3\n[condition b]\nrun.duration = 60\nends = signal\n");
    Sitting sitting;
    sit(&sitting, "real", "P1", false);
    while (!sitting.view->is_over) {
        step(&sitting);
        poll(NULL, 0, 1);
    }
    assert_true(leave(&sitting));
    assert_string_equal(shell("cd real && grep -c ,recorded$ trials.csv && cd participants/P1 && "
                              "grep -h ended_by */trial.csv && crowdrun verify trial-02/trace.h5 "
                              "--format csv | grep result")
                            ->out,
                        "2\nended_by,time\nended_by,signal\nresult,identical\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arrow_leads_round_walls_to_each_point_and_back_the_second_time),
        cmocka_unit_test(a_scene_fades_and_counts_down_with_only_its_controls),
        cmocka_unit_test(an_item_takes_the_answer_that_is_pointed_at_and_none_before),
        cmocka_unit_test(an_interrupted_trial_is_kept_and_done_again),
        cmocka_unit_test(a_folder_takes_one_protocol_one_kind_of_data_and_each_participant_once),
        cmocka_unit_test(with_its_threads_it_records_the_same_trials),
    };
    return RUN_TESTS(tests);
}
