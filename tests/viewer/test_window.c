// The window, driven by xdotool on an Xvfb of the test's own. Its title tells its state.
#include "base/clock.h"
#include "support/standers.h"
#include "viewer/support/scene.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define WINDOW "xdotool search --name ' - crowdview$' "
#define EVENTUALLY(condition)                                                                      \
    for (const double deadline = clock_seconds() + PATIENCE; !(condition); usleep(20000))          \
    require(clock_seconds() < deadline, "it never came about that %s; the title was %s",           \
            #condition, last_title)

enum { PATIENCE = 60, WIDTH = 480, BAR_Y = 225, BAR_LEFT = 51, BAR_WIDTH = WIDTH - 68 };

static pid_t server, viewer;
static char last_title[256];

static pid_t launch(const char *command)
{
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execl("/bin/sh", "sh", "-c", command, NULL);
        _exit(127);
    }
    require(child > 0, "cannot start %s", command);
    return child;
}

static void stop(pid_t *process, int signal_number)
{
    if (*process > 0 && kill(*process, signal_number) == 0)
        waitpid(*process, NULL, 0);
    *process = 0;
}

static int close_display(void **state)
{
    stop(&viewer, SIGKILL);
    stop(&server, SIGTERM);
    return 0;
}

static void open_display(void)
{
    skip_without("Xvfb");
    skip_without("xdotool");
    shell("rm -f number crowdview-*.png");
    server = launch("exec Xvfb -displayfd 3 -screen 0 800x600x24 -nolisten tcp -noreset "
                    "3>number 2>server.log");
    EVENTUALLY(shell("read -r n < number")->status == 0);
    setenv("DISPLAY", shell("printf :%%s $(cat number)")->out, 1);
}

static bool title_has(const char *words)
{
    snprintf(last_title, sizeof last_title, "%.250s", shell(WINDOW "getwindowname")->out);
    return strstr(last_title, words) != NULL;
}

static void act(const char *actions, const char *outcome)
{
    assert_int_equal(shell("xdotool %s", actions)->status, 0);
    EVENTUALLY(title_has(outcome));
}

static void open_window(void)
{
    open_display();
    viewer = launch("exec crowdview s.h5 --size 480x240 --colour team --camera top 2>viewer.log");
    EVENTUALLY(title_has("s.h5: playing, speed 1, camera top"));
    EVENTUALLY(shell(WINDOW "windowmove 0 0 windowfocus")->status == 0);
    act("mousemove 240 100 key space", "paused");
    act("key Home", "paused at 0.00 s");
}

static void assert_ends_with(int expected)
{
    int status = 0;
    EVENTUALLY(waitpid(viewer, &status, WNOHANG) == viewer);
    viewer = 0;
    assert_true(WIFEXITED(status));
    assert_int_equal(WEXITSTATUS(status), expected);
}

static Patch look_for(Team team)
{
    shell("rm -f crowdview-001.png; xdotool key p");
    EVENTUALLY(access("crowdview-001.png", F_OK) == 0);
    return find_team("crowdview-001.png", team, false);
}

static void time_answers_the_keys_and_the_bar(void **state)
{
    open_window();
    act("key Right Right period", "paused at 11.00 s");
    act("key comma Left", "paused at 5.00 s");
    act("key Up Up Down", "speed 2,");
    shell("xdotool mousemove %d %d mousedown 1", BAR_LEFT + BAR_WIDTH / 2, BAR_Y);
    EVENTUALLY(title_has("paused at 300.00 s"));
    assert_between(look_for(TEAM_GREEN).count, 30, 900);
    shell("xdotool mousemove %d 50 mouseup 1", BAR_LEFT + BAR_WIDTH / 4);
    EVENTUALLY(title_has("paused at 150.00 s"));
    act("mousemove 20 215 click 1", "playing");
    act("key End", "paused at 600.00 s");
    shell("xdotool key Escape");
    assert_ends_with(0);
}

static void a_click_picks_someone_to_follow(void **state)
{
    open_window();
    const Point pixel = scene_pixel((Point){104, 201}, WIDTH);
    shell("xdotool mousemove %.0f %.0f click 1", pixel.x, pixel.y);
    EVENTUALLY(title_has("agent 8 picked"));
    act("key f", "camera follow:8");
    assert_near(look_for(TEAM_ORANGE).centre.x, 240, 10);
    act("key n e", "camera eye:7");
    act("key 1", "camera orbit");
    act("key 2", "camera top");
    act("mousemove 400 120 click 1", "camera top - crowdview");
    act("key h 3", "camera walk");
    kill(viewer, SIGINT);
    assert_ends_with(75);
}

static void the_camera_pans_zooms_and_survives_a_resize(void **state)
{
    open_window();
    const Patch before = look_for(TEAM_BLUE);
    shell("xdotool mousemove 240 100 mousedown 3 mousemove 280 120 mouseup 3");
    const Patch panned = look_for(TEAM_BLUE);
    assert_near(panned.centre.x - before.centre.x, 40, 1.5);
    assert_near(panned.centre.y - before.centre.y, 20, 1.5);
    shell("xdotool click 4");
    assert_near((240 - look_for(TEAM_BLUE).centre.x) * 0.85, 240 - panned.centre.x, 2);
    shell(WINDOW "windowsize 640 320");
    EVENTUALLY(look_for(TEAM_BLUE).width == 640);
    shell("xdotool key r");
    assert_near(look_for(TEAM_BLUE).centre.x, scene_pixel((Point){102, 203}, 640).x, 9);
    shell("xdotool keydown d");
    EVENTUALLY(look_for(TEAM_BLUE).centre.x < 140);
    kill(viewer, SIGTERM);
    assert_ends_with(75);
}

static void keys_step_through_the_levels(void **state)
{
    open_display();
    write_storeys("storeys.h5");
    viewer = launch("exec crowdview storeys.h5 --size 160x90 --level ground 2>viewer.log");
    EVENTUALLY(title_has("paused at 1.00 s, speed 1, camera orbit, level ground"));
    EVENTUALLY(shell(WINDOW "windowmove 0 0 windowfocus")->status == 0);
    act("mousemove 80 20 key Page_Up", "level upper");
    act("key Page_Up", "camera orbit - crowdview");
    act("key Page_Up", "level cellar");
    act("key l", "camera orbit - crowdview");
    act("key Page_Down", "level upper");
}

static void it_leaves_after_so_many_frames(void **state)
{
    open_display();
    quietly("crowdview s.h5 --size 160x90 --frames 3 --time 600");
}

static double last_x_of_visitor(void)
{
    return strtod(
        shell(
            "crowdrun export live.h5 --to csv -o live.csv >&2 && tail -n 1 live.csv | cut -d, -f4")
            ->out,
        NULL);
}

static double time_at_a_pause(void)
{
    act("key space", "paused at");
    const double time = strtod(strstr(last_title, "paused at") + strlen("paused at"), NULL);
    act("key space", "playing");
    return time;
}

// The visitor starts 0.6 m from the east wall, and faces it.
static void a_live_visitor_walks_as_far_as_the_wall(void **state)
{
    open_display();
    write_file("room.wkt", ROOM);
    write_file("room.ini", "[run]\nmodel = basic\nduration = 600\n[world]\ngeometry = room.wkt\n"
                           "[crowd]\nagents = 2\n[visitor]\nstart = 9.4 5 0\n");
    viewer = launch(
        "GALLIUM_NOOP=1 exec crowdview room.ini --live --size 160x90 -o live.h5 >viewer.log 2>&1");
    EVENTUALLY(title_has("room.ini: playing, live, you are the visitor"));
    EVENTUALLY(shell(WINDOW "windowmove 0 0 windowfocus")->status == 0);
    shell("xdotool mousemove 80 20 keydown w");
    const double began = time_at_a_pause();
    EVENTUALLY(time_at_a_pause() > began + 0.6);
    act("keyup w key End 2", "camera top");
    assert_between(time_at_a_pause(), 0.6, 500);
    act("key f", "camera follow:");
    act("key e", "you are the visitor");
    shell("xdotool key Escape");
    assert_ends_with(0);
    assert_near(last_x_of_visitor(), 9.75, 0.01);
    assert_int_equal(shell("crowdrun verify live.h5")->status, 0);
    assert_int_equal(
        shell("GALLIUM_NOOP=1 crowdview room.ini --live --size 64x64 --set run.duration=0.3")
            ->status,
        0);
}

// The panel of 1200 by 900 mm fills 94% of this window, so a millimetre is a quarter of a pixel.
static void a_participant_walks_and_answers_with_the_keys_and_the_mouse(void **state)
{
    open_display();
    write_file("room.wkt", ROOM);
    write_file("room.ini", "[run]\nmodel = basic\nduration = 600\n[world]\ngeometry = room.wkt\n"
                           "[crowd]\nagents = 2\n[visitor]\nstart = 5 9.4 90\n");
    write_file("items.csv", "name,question,low,high\ncalm,How calm was it?,1,5\n");
    write_file("protocol.ini", "[protocol]\nconditions = only\nratings = items.csv\nfade = 0\n"
                               "[trial]\nscenario = room.ini\nends = signal\ncontrols = walk\n"
                               "[condition only]\n");
    viewer = launch(
        "GALLIUM_NOOP=1 exec crowdview protocol.ini --participant P1 -o study --size 320x240 "
        ">viewer.log 2>&1");
    EVENTUALLY(title_has("A study"));
    EVENTUALLY(shell(WINDOW "windowmove 0 0 windowfocus")->status == 0);
    EVENTUALLY(
        shell("grep -q 'trial 1 of 1' viewer.log || ! xdotool mousemove 160 209 click 1 sleep 0.1")
            ->status == 0);
    shell("xdotool keydown w");
    EVENTUALLY(shell("cut -d, -f6 study/*/P1/*/head.csv | grep -q '^9.75'")->status == 0);
    shell("xdotool keyup w key space");
    EVENTUALLY(shell("! xdotool mousemove 215 134 click 1 mousemove 160 209 click 1 sleep 0.1 || "
                     "! " WINDOW)
                   ->status == 0);
    assert_ends_with(0);
    assert_string_equal(shell("cut -d, -f6 study/*/P1/*/head.csv | sort -n | tail -n 1")->out,
                        "9.7500\n");
    assert_string_equal(shell("awk -F, 'NR == 1 { while ($++i != \"calm\" && i < NF); } NR == 2 { "
                              "print $i }' study/trials.csv")
                            ->out,
                        "4\n");
}

static void a_placement_plays_on_past_its_end(void **state)
{
    open_display();
    shell("cp $ROOT/tests/fixtures/placement-0.2.0.h5 p.h5");
    viewer = launch("exec crowdview p.h5 --size 160x120 --time 12 2>viewer.log");
    EVENTUALLY(title_has("p.h5: playing"));
    shell(WINDOW "windowmove 0 0 windowfocus");
    act("mousemove 80 40 key Up", "playing, speed 2");
    shell("xdotool key Escape");
    assert_ends_with(0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(time_answers_the_keys_and_the_bar, close_display),
        cmocka_unit_test_teardown(a_placement_plays_on_past_its_end, close_display),
        cmocka_unit_test_teardown(a_click_picks_someone_to_follow, close_display),
        cmocka_unit_test_teardown(the_camera_pans_zooms_and_survives_a_resize, close_display),
        cmocka_unit_test_teardown(keys_step_through_the_levels, close_display),
        cmocka_unit_test_teardown(it_leaves_after_so_many_frames, close_display),
        cmocka_unit_test_teardown(a_live_visitor_walks_as_far_as_the_wall, close_display),
        cmocka_unit_test_teardown(a_participant_walks_and_answers_with_the_keys_and_the_mouse,
                                  close_display),
    };
    return RUN_SCENE_TESTS(tests);
}
