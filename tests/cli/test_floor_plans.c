// Floor plans as GIS and CAD programs write them, and input that has no effect.
#include "models/registry.h"
#include "support/loaded_trace.h"

typedef struct {
    double degrees;
    Point shift;
    int decimals;
} Placing;

static Point placed(Point point, Placing placing)
{
    const double angle = placing.degrees * M_PI / 180;
    return (Point){placing.shift.x + point.x * cos(angle) - point.y * sin(angle),
                   placing.shift.y + point.x * sin(angle) + point.y * cos(angle)};
}

static void add_placed(Text *out, const char *wkt, Placing placing, const char *between)
{
    for (char *end = NULL; *wkt != '\0'; wkt = end) {
        const size_t words = strcspn(wkt, "-0123456789");
        text_add(out, wkt, words);
        if (wkt[words] == '\0')
            return;
        Point point = {.x = strtod(wkt + words, &end)};
        point.y = strtod(end, &end);
        point = placed(point, placing);
        text_print(out, "%.*f%s%.*f", placing.decimals, point.x, between, placing.decimals,
                   point.y);
    }
}

// One walker, whose `journey` is "X Y,GOAL_X GOAL_Y".
static void set_scene(const char *plan, const char *journey, Placing placing)
{
    Text text = {0};
    add_placed(&text, plan, placing, " ");
    write_file("g.wkt", "%s", text.bytes);
    text.length = 0;
    add_placed(&text, journey, placing, ",");
    write_file("p.csv", "x,y,goal_x,goal_y\n%s\n", text.bytes);
    text_free(&text);
    write_file("s.ini", "[run]\nmodel = walk\ndecimal_mark = point\n[world]\ngeometry = "
                        "g.wkt\n[crowd]\npeople = p.csv\n[motion]\nstyle = pedestrian\n");
}

// A walker arrives 0.3 m before the goal, and sways a little.
static const Printed *walks(double shortest, const char *options)
{
    const Printed *run = run_ok("s.ini -j 1 %s", options);
    assert_string_equal(words_of(run, "status"), "finished");
    assert_between(number_of(run, "distance"), shortest - 0.35, shortest + 1);
    return run;
}

#define HORSESHOE "POLYGON ((0 0, 10 0, 10 38, 20 38, 20 0, 30 0, 30 40, 0 40, 0 0))\n"
#define LINK "POLYGON ((10 3, 20 3, 20 7, 10 7, 10 3))"

static void polygons_that_share_a_slanted_edge_are_one_floor(void **state)
{
    set_scene(HORSESHOE LINK, "5 5,29 5", (Placing){11, .decimals = 3});
    assert_mentions(walks(24, "")->err, "gaps of up to 2 mm between polygons were closed");
    assert_between(number_of(run_ok("s.ini --set run.edition=1"), "distance"), 76, 79);
    Random random = random_stream(1, 0, 0);
    for (int round = 0; round < 40; round++) {
        const double far = round % 2 * 5e6;
        const Placing placing = {
            uniform_between(&random, 0, 360), {far / 10, far}, round % 4 < 2 ? 3 : 12};
        set_scene(round % 3 == 0 ? LINK HORSESHOE : HORSESHOE LINK, "5 5,29 5", placing);
        walks(24, "");
    }
}

static void a_gap_is_closed_up_to_2_mm_and_no_further(void **state)
{
    set_scene(HORSESHOE "POLYGON ((10.002 3, 20 3, 20 7, 10.002 7, 10.002 3))", "5 5,29 5",
              (Placing){.decimals = 4});
    assert_mentions(walks(24, "")->err, "closed along 4 m, as at (10.00, ");
    set_scene(HORSESHOE "POLYGON ((10.0025 3, 20 3, 20 7, 10.0025 7, 10.0025 3))", "5 5,29 5",
              (Placing){.decimals = 4});
    assert_string_equal(walks(hypot(5, 33) + 10 + hypot(9, 33), "")->err, "");
}

static void rooms_of_a_turned_grid_all_join(void **state)
{
    Text plan = {0};
    for (int row = 0; row < 10; row++) {
        for (int x = row % 2 * 2; x < 40; x += 4)
            text_print(&plan, "POLYGON ((%d %d, %d %d, %d %d, %d %d, %d %d))\n", x, 3 * row, x + 4,
                       3 * row, x + 4, 3 * row + 3, x, 3 * row + 3, x, 3 * row);
    }
    set_scene(plan.bytes, "3 1,39 29", (Placing){37, .decimals = 3});
    walks(hypot(36, 28), "");
    text_free(&plan);
}

static void a_plan_without_gaps_runs_as_it_did(void **state)
{
    char hash[32];
    set_scene(HORSESHOE "POLYGON ((9 3, 21 3, 21 7, 9 7, 9 3))"
                        "POLYGON ((0 -2, 4 -2, 4 1, 0 1, 0 -2))",
              "5 5,29 5", (Placing){11, .decimals = 3});
    snprintf(hash, sizeof hash, "%s", words_of(walks(24, "--set run.edition=1"), "state_hash"));
    const Printed *run = walks(24, "");
    assert_string_equal(run->err, "");
    assert_string_equal(words_of(run, "state_hash"), hash);
}

static void a_thin_wall_stays_a_wall_and_its_door_stays_open(void **state)
{
    Random random = random_stream(2, 0, 0);
    for (int round = 0; round < 48; round++) {
        const double face = 10 + pow(10, -3 - round % 4);
        // The far corner makes the plan 11 km wide, or 15.6 km when it is turned.
        const double far = round % 3 == 0 ? 11000 : 20;
        char plan[512];
        if (round % 2 == round / 4 % 2)
            snprintf(plan, sizeof plan,
                     "POLYGON ((0 0, 10 0, 10 4.6, %1$.6f 4.6, %1$.6f 0, %2$g 0, %2$g %2$g, %1$.6f "
                     "10, %1$.6f 5.4, 10 5.4, 10 10, 0 10, 0 0))",
                     face, far);
        else
            snprintf(plan, sizeof plan,
                     "POLYGON ((0 0, %2$g 0, %2$g %2$g, 0 10, 0 0), (10 0.1, %1$.6f 0.1, %1$.6f "
                     "4.6, 10 4.6, 10 0.1))",
                     face, far);
        set_scene(plan, "8 1,12 1",
                  (Placing){round < 12 ? 0 : uniform_between(&random, 0, 360), .decimals = 9});
        walks(2 * hypot(2, 3.8), "-o t.h5");
        LoadedTrace recording = loaded_trace_read("t.h5");
        assert_between(least_wall_distance(&recording), 0.19, INFINITY);
        loaded_trace_free(&recording);
    }
}

static void heights_and_measures_are_read_however_they_are_tagged(void **state)
{
    const char *const tags[][2] = {{"MultiPolygonZ", " 3"},    {"MULTIPOLYGON Z", " 3"},
                                   {"MultiPolygonZM", " 3 9"}, {"MULTIPOLYGON M", " 9"},
                                   {"multipolygonm", " 9"},    {"MULTIPOLYGON", " 3"}};
    char hash[32];
    set_scene("POLYGON ((0 0, 12 0, 12 8, 0 0))", "6 1,11 6", (Placing){0});
    snprintf(hash, sizeof hash, "%s", words_of(walks(hypot(5, 5), ""), "state_hash"));
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        const char *more = tags[i][1];
        write_file("g.wkt", "%s (((0 0%s, 12 0%s, 12 8%s, 0 0%s)))", tags[i][0], more, more, more,
                   more);
        write_file("l.wkt", "MultiLineStringZ ((9 0 1, 9 8 1))");
        const Printed *run = run_ok("s.ini --set measure.area=g.wkt --set measure.line=l.wkt");
        assert_string_equal(words_of(run, "state_hash"), hash);
        assert_near(number_of(run, "crossings"), 1, 0);
        assert_string_equal(run->err,
                            "crowdrun: note: the flow at measure.line is undefined, since "
                            "too few people crossed it: 1\n");
    }
    write_file("g.wkt", "PolygonZ ((0 0 0, 12 0 0, 12 8 3.5, 0 0 0))");
    assert_mentions(run_ok("s.ini")->err, "its Z values, from 0 to 3.5 m, are ignored");
    write_file("g.wkt", "PolygonM ((0 0 0, 12 0 0, 12 8 3.5, 0 0 0))");
    assert_string_equal(run_ok("s.ini")->err, "");
    write_file("g.wkt", "POLYGON ((0 0, 12 0, 12 8 0 8, 0 0))");
    assert_refused(65, "crowdrun run s.ini", "g.wkt:1:", "is a comma missing?");
}

static void obstacles_may_touch_the_outline_and_each_other(void **state)
{
    const char *const plain[] = {"(5 0, 6 0, 6 6, 5 6, 5 0)", "(5 -1, 6 -1, 6 6, 5 6, 5 -1)",
                                 "(5 0, 6 0, 6 4, 5 4, 5 0), (5 3, 6 3, 6 6, 5 6, 5 3)"};
    char plan[256];
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        snprintf(plan, sizeof plan, "POLYGON ((0 0, 12 0, 12 8, 0 8, 0 0), %s)", plain[i]);
        set_scene(plan, "2 1,9 1", (Placing){0});
        assert_mentions(walks(2 * hypot(3, 5) + 1, "")->err, "obstacles touch or overlap");
    }
    const char *const unclear[][2] = {
        {"(15 0, 16 0, 16 6, 15 0)", "Hole lies outside shell"},
        {"(3 2, 8 2, 8 7, 3 7, 3 2), (4 3, 5 3, 5 4, 4 3)", "Holes are nested"},
        {"(5 1, 6 6, 6 1, 5 6, 5 1)", "Self-intersection at (5.5, 3.5)"}};
    for (size_t i = 0; i < COUNT_OF(unclear); i++) {
        write_file("g.wkt", "POLYGON ((0 0, 12 0, 12 8, 0 8, 0 0), %s)", unclear[i][0]);
        assert_refused(65, "crowdrun run s.ini", unclear[i][1]);
    }
}

static void input_that_has_no_effect_gets_a_note(void **state)
{
    set_scene(ROOM, "2 2,8 2", (Placing){0});
    write_file("w.csv", "id,x,y,radius\na,2,2,1\nb,8,8,1\n");
    const char *const cases[][2] = {
        {"world.waypoints=w.csv", "world.waypoints has no effect on the walk model"},
        {"personality.history=3", "personality.history has no effect on the walk model"},
        {"motion.noise=0.2 --set motion.style=orca",
         "motion.noise has no effect in this motion.style"},
        {"measure.trim=2", "measure.trim has no effect without measure.area"},
        {"run.model=basic --set run.duration=1",
         "p.csv: its goals have no effect on the basic model"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_mentions(run_ok("s.ini --set %s", cases[i][0])->err, cases[i][1]);
    assert_string_equal(
        run_ok("s.ini --set personality.history=8 --set world.stop_share=0.250")->err, "");
    // From 4,096 m on, float32 has steps of 2^-11 m.
    set_scene("POLYGON ((0 0, 16000 0, 16000 10, 0 10, 0 0))", "2 2,8 2", (Placing){0});
    assert_string_equal(run_ok("s.ini")->err, "");
    assert_mentions(run_ok("s.ini --set run.dt=0.005")->err,
                    "a step of 6.7 mm is too small for this plan, at whose edge positions are "
                    "rounded to 0.49 mm");
}

static void a_key_is_called_unused_just_when_it_changes_nothing(void **state)
{
    const char *const settings[] = {"world.waypoint_count=5", "crowd.speed=0.9",
                                    "crowd.speed_sd=0.1", "motion.max_speed=0.5"};
    write_file("g.wkt", "POLYGON ((0 0, 60 0, 60 20, 0 20, 0 0))");
    write_file("e.wkt", "POLYGON ((59 0, 60 0, 60 20, 59 20, 59 0))");
    write_file("s.ini", "[run]\nduration = 60\n[world]\ngeometry = g.wkt\n[crowd]\nagents = "
                        "20\n[walk]\nexit = e.wkt\n");
    for (size_t m = 0; MODELS[m] != NULL; m++) {
        char usual[32];
        char note[64];
        snprintf(usual, sizeof usual, "%s",
                 words_of(run_ok("s.ini --set run.model=%s", MODELS[m]->name), "state_hash"));
        for (size_t i = 0; i < COUNT_OF(settings); i++) {
            const Printed *run =
                run_ok("s.ini --set run.model=%s --set %s", MODELS[m]->name, settings[i]);
            snprintf(note, sizeof note, "%.*s has no effect", (int)strcspn(settings[i], "="),
                     settings[i]);
            const bool is_noted =
                strstr(run->err, note) != NULL || (strstr(run->err, "are unused") != NULL &&
                                                   strstr(settings[i], "crowd.speed") != NULL);
            require(is_noted == (strcmp(words_of(run, "state_hash"), usual) == 0),
                    "%s under %s: %s", settings[i], MODELS[m]->name, run->err);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(polygons_that_share_a_slanted_edge_are_one_floor),
        cmocka_unit_test(a_gap_is_closed_up_to_2_mm_and_no_further),
        cmocka_unit_test(rooms_of_a_turned_grid_all_join),
        cmocka_unit_test(a_plan_without_gaps_runs_as_it_did),
        cmocka_unit_test(a_thin_wall_stays_a_wall_and_its_door_stays_open),
        cmocka_unit_test(heights_and_measures_are_read_however_they_are_tagged),
        cmocka_unit_test(obstacles_may_touch_the_outline_and_each_other),
        cmocka_unit_test(input_that_has_no_effect_gets_a_note),
        cmocka_unit_test(a_key_is_called_unused_just_when_it_changes_nothing),
    };
    return RUN_TESTS(tests);
}
