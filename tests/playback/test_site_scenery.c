// Objects, terrain, levels and raked seats, checked against the tables that they are made from.
#include "support/standers.h"
#include "support/testing.h"
#include "view/playback/playback.h"
#include "view/scenery/point_index.h"
#include "view/scenery/sightline.h"
#include "view/scenery/surfaces.h"

#define YARD "(0 0, 100 0, 100 80, 0 80, 0 0)"

static Playback playback;

static void open_at_level(const char *trace, const char *level)
{
    Text notes = {0};
    Error error;
    const PlaybackSetup setup = {.trace = trace, .level = level, .time = NAN, .speed = 1};
    require(playback_open(&playback, &setup, &notes, &error), "%s", error.message);
    text_free(&notes);
}

static void open_yard(const char *wkt, const char *name, const char *text)
{
    write_standers("yard.h5", wkt, &(TraceInput){name, text}, 1, &(Stander){.x = 1, .y = 1}, 1);
    open_at_level("yard.h5", NULL);
}

static int close_playback(void **state)
{
    playback_close(&playback);
    return 0;
}

// In the trace's own terms.
static Vec3 in_scene(double x, double y, double z)
{
    return vec3_at(point_to_local((Point){x, y}, playback.replay.origin),
                   z - playback.scene.ground);
}

static double turn_of(Vec3 a, Vec3 b, Vec3 c)
{
    return ((double)b.x - a.x) * (c.y - a.y) - ((double)b.y - a.y) * (c.x - a.x);
}

// The height of a layer's highest face that looks up, under a limit; NAN if there is none.
static double top_under(SceneLayer layer, double x, double y, double limit)
{
    const SceneMesh *scene = &playback.scene;
    const Vec3 point = in_scene(x, y, limit);
    const SceneVertex *first = scene->vertices.items + scene->starts[layer];
    double top = NAN;
    for (const SceneVertex *v = first; v < first + scene_layer_size(scene, layer); v += 3) {
        const double a = turn_of(v[1].at, v[2].at, point);
        const double b = turn_of(v[2].at, v[0].at, point);
        const double c = turn_of(v[0].at, v[1].at, point);
        const double z = (a * v[0].at.z + b * v[1].at.z + c * v[2].at.z) / (a + b + c);
        if (a >= 0 && b >= 0 && c >= 0 && a + b + c > 1e-9 && z < point.z)
            top = fmax(top, z);
    }
    return top + scene->ground;
}

static double top_at(SceneLayer layer, double x, double y)
{
    return top_under(layer, x, y, INFINITY);
}

static bool is_clear(Vec3 from, Vec3 to)
{
    return sightline_clear(&playback.scene, from, to) == 1;
}

static void an_object_replaces_the_guess_for_its_own_hole_only(void **state)
{
    open_yard(
        "POLYGON (" YARD ", (10 10, 50 10, 50 50, 10 50, 10 10), (60 10, 80 10, 80 30, 60 30, "
        "60 10), (60 40, 80 40, 80 60, 60 60, 60 40))",
        "world.objects",
        "wkt,kind,height\n\"POLYGON ((10 10, 50 10, 50 50, 10 50, 10 10), (22 22, 38 22, 38 38, "
        "22 38, 22 22))\",building,31\n\"POLYGON ((55 35, 120 35, 120 65, 55 65, 55 "
        "35))\",water,\n");
    assert_near(top_at(LAYER_SOLID, 16, 30), 31, 1e-4);
    assert_true(isnan(top_at(LAYER_SOLID, 30, 31)));
    assert_between(top_at(LAYER_SOLID, 70, 21), 6, 15);
    assert_true(isnan(top_at(LAYER_SOLID, 70, 51)));
    assert_near(top_at(LAYER_UNDERLAY, 70, 51), 0, 0);
    // It keeps its height for a camera in the air.
    assert_false(sightline_sees(&playback.scene, in_scene(30, -20, 29), in_scene(30, 70, 20)));
}

static void each_kind_has_its_height_as_a_point_a_line_and_an_area(void **state)
{
    static const char *const KINDS[] = {"building", "wall",    "hedge",  "pillar",   "tree",
                                        "lamp",     "bench",   "chair",  "sofa",     "bed",
                                        "table",    "counter", "screen", "platform", "block"};
    Text table = {0};
    text_print(&table, "wkt,kind,height\n");
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        const double x = 20 + 15.0 * i, height = 0.5 + 0.25 * i;
        text_print(&table, "POINT (%g 20),%s,%g\n", x, KINDS[i], height);
        text_print(&table, "\"LINESTRING (%g 39, %g 42)\",%s,%g\n", x, x, KINDS[i], height);
        text_print(&table, "\"POLYGON ((%g 59, %g 59, %g 61, %g 61, %g 59))\",%s,%g\n", x - 1,
                   x + 1, x + 1, x - 1, x - 1, KINDS[i], height);
    }
    open_yard("POLYGON ((0 0, 260 0, 260 80, 0 80, 0 0))", "world.objects", table.bytes);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        const double x = 20 + 15.0 * i;
        const bool is_planted = i == 4 || i == 5; // along a line, from its first point
        const double ys[] = {20, is_planted ? 39 : 40.5, 60};
        for (size_t k = 0; k < COUNT_OF(ys); k++)
            assert_near(top_at(LAYER_SOLID, x + 0.002, ys[k] + 0.001), 0.5 + 0.25 * i, 0.011);
        assert_true(isnan(top_at(LAYER_SOLID, x + 7.5, 40)));
    }
    text_free(&table);
}

static void a_mapped_city_gets_no_invented_houses(void **state)
{
    open_yard("POLYGON (" YARD ", (10 10, 50 10, 50 50, 10 50, 10 10))", "world.objects",
              "wkt,kind,height\n\"POLYGON ((100 0, 140 0, 140 80, 100 80, 100 0))\",building,20\n");
    assert_near(top_at(LAYER_SOLID, 120, 41), 20, 1e-4);
    assert_between(top_at(LAYER_SOLID, 30, 31), 0.1, 0.2);
    assert_true(is_clear(in_scene(5, 5, 1), in_scene(-100, 5, 1)));
}

static void a_street_above_a_station_has_no_ceiling(void **state)
{
    static const TraceInput INPUTS[] = {
        {"world.levels", "level,elevation,geometry\nhall,-9,\"POLYGON (" YARD
                         ")\"\nstreet,0,\"POLYGON (" YARD ")\"\n"},
        {"world.objects", "wkt,kind\n\"LINESTRING (0 40, 100 40)\",road\n"}};
    write_standers("station.h5", "POLYGON (" YARD ")", INPUTS, 2, &(Stander){.x = 1, .y = 1}, 1);
    open_at_level("station.h5", NULL);
    assert_near(top_at(LAYER_OVERLAY, 30, 41), 0, 1e-5);
    assert_true(is_clear(in_scene(30, 41, 1), in_scene(30, 41, 50)));
    assert_false(is_clear(in_scene(30, 41, -8), in_scene(30, 41, -5)));
}

static void a_fence_on_the_boundary_takes_the_place_of_its_wall(void **state)
{
    open_yard("POLYGON ((0 0, 20 0, 20 10, 0 10, 0 0))", "world.objects",
              "wkt,kind,height\n\"LINESTRING (0 0, 20 0)\",fence,1.2\n");
    assert_near(top_at(LAYER_SOLID, 10.3, 0.001), 1.2, 1e-4);
    assert_true(is_clear(in_scene(10, 5, 1.5), in_scene(10, -5, 1.5)));
    assert_false(is_clear(in_scene(10, 5, 1.5), in_scene(10, 15, 1.5)));
}

static void a_lawn_lies_over_the_floor_and_a_park_under_its_paths(void **state)
{
    open_yard("POLYGON (" YARD ")", "world.objects",
              "wkt,kind\n\"POLYGON ((10 10, 20 10, 20 20, 10 20, 10 10))\",grass\n"
              "\"POLYGON ((80 10, 140 10, 140 20, 80 20, 80 10))\",grass\n");
    assert_near(top_at(LAYER_OVERLAY, 15, 16), 0, 0);
    assert_true(isnan(top_at(LAYER_OVERLAY, 90, 16)));
    assert_near(top_at(LAYER_UNDERLAY, 90, 16), 0, 0);
}

static void a_place_is_marked_and_opens_no_wall(void **state)
{
    open_yard("POLYGON ((0 0, 20 0, 20 10, 0 10, 0 0))", "world.places",
              "name,wkt\ndesk,\"POLYGON ((4 0, 6 0, 6 2, 4 2, 4 0))\"\n");
    assert_near(top_at(LAYER_OVERLAY, 5, 1.5), 0, 0);
    assert_true(isnan(top_at(LAYER_OVERLAY, 6.1, 1.5)));
    assert_false(is_clear(in_scene(5, 1, 1.5), in_scene(5, -1, 1.5)));
}

static void the_floor_and_its_marks_lie_on_the_terrain(void **state)
{
    write_hillside("hill.h5");
    open_at_level("hill.h5", NULL);
    Random random = random_stream(1, 0, 0);
    for (int i = 0; i < 100; i++) {
        const double x = 1031 + 29 * random_uniform(&random);
        const double y = 2000 + 40 * random_uniform(&random);
        assert_near(top_at(LAYER_FLOOR, x, y), hillside_height(x, y), 0.011);
        assert_near(top_at(LAYER_LAND, x, y), top_at(LAYER_FLOOR, x, y), 0.001);
    }
    assert_near(top_at(LAYER_MARKS, 1058, 2021), hillside_height(1058, 2021), 0.011);
    assert_near(top_at(LAYER_SOLID, 1045.001, 2030.001), hillside_height(1045, 2030) + 9, 0.11);
    // The house rests on the ground at its eastern wall, and its western wall reaches down.
    assert_near(top_at(LAYER_SOLID, 1025, 2014.001), 306 + 7, 0.02);
    const double low = hillside_height(1020, 2017) + 0.02;
    assert_false(is_clear(in_scene(1019.9, 2017, low), in_scene(1020.05, 2017, low)));
}

// Person 1 stands across the slope, so one foot is 4 cm above the other.
static void feet_rest_on_the_terrain(void **state)
{
    write_hillside("hill.h5");
    open_at_level("hill.h5", NULL);
    for (uint32_t agent = 0; agent < 2; agent++) {
        for (Bone foot = BONE_FOOT; foot < BONE_COUNT; foot++) {
            const Vec3 ankle = playback.animator.figures[agent].bones[foot].origin;
            const Point at = point_from_local((Vec2){ankle.x, ankle.y}, playback.replay.origin);
            assert_near(ankle.z + playback.scene.ground - hillside_height(at.x, at.y),
                        ANKLE_HEIGHT * playback.animator.people[agent].look.scale, 0.012);
        }
    }
}

static void levels_have_their_slabs_marks_and_objects(void **state)
{
    write_storeys("storeys.h5");
    open_at_level("storeys.h5", NULL);
    assert_near(top_at(LAYER_FLOOR, 6, 5.1), 3.4, 1e-5);
    assert_near(top_under(LAYER_FLOOR, 6, 5.1, 3), 0, 1e-5);
    assert_near(top_at(LAYER_FLOOR, 6, 8.1), -3, 1e-5);
    assert_near(top_at(LAYER_MARKS, 0.2, 5.1), 0, 1e-5);
    assert_true(isnan(top_under(LAYER_MARKS, 0.2, 5.1, -1)));
    assert_near(top_at(LAYER_OVERLAY, 10.5, 2.1), 3.4, 1e-5);
    assert_near(top_under(LAYER_SOLID, 6.1, 8.05, -1), -2.2, 1e-5);
    const double elevations[] = {-3, 0, 3.4};
    for (uint32_t i = 0; i < COUNT_OF(elevations); i++) {
        const double z = elevations[i];
        assert_int_equal(is_clear(in_scene(1, 5, z + 1.5), in_scene(-1, 5, z + 1.5)), z == 0);
        assert_near(playback.animator.figures[i].bones[BONE_FOOT].origin.z + playback.scene.ground,
                    z + ANKLE_HEIGHT, 0.015);
    }
}

// 3.4 m is 20 risers of 17 cm, and the treads are 30 cm deep.
static void stairs_have_steps_and_are_open_only_at_their_ends(void **state)
{
    write_storeys("storeys.h5");
    open_at_level("storeys.h5", NULL);
    for (int step = 1; step < 20; step++) {
        assert_near(top_at(LAYER_SOLID, 3 + 0.3 * step - 0.09, 8.1), 0.17 * step, 1e-4);
        assert_near(top_at(LAYER_SOLID, 3 + 0.3 * step + 0.14, 8.1), 0.17 * step, 1e-4);
    }
    assert_near(top_under(LAYER_SOLID, 4.1, 2.1, 0), -3 + 3 * 2.1 / 8, 1e-4);
    for (int tenth = 4; tenth <= 10; tenth++) {
        const double above = 0.1 * tenth - 0.02;
        assert_true(is_clear(in_scene(2, 8.3, above), in_scene(3.3, 8.3, above)));
        assert_true(is_clear(in_scene(10, 8.3, 3.4 + above), in_scene(8.7, 8.3, 3.4 + above)));
    }
    assert_false(is_clear(in_scene(2, 8.3, 3.4 + 0.98), in_scene(3.3, 8.3, 3.4 + 0.98)));
    assert_near(playback.animator.figures[3].bones[BONE_FOOT].origin.z + playback.scene.ground,
                7 * 0.17 + ANKLE_HEIGHT, 0.015);
}

static void a_cutaway_keeps_one_level_with_its_flights_and_people(void **state)
{
    static const struct {
        const char *level;
        bool is_shown[4];
    } CASES[] = {{"cellar", {true, false, false, false}},
                 {"GROUND", {false, true, false, true}},
                 {"upper", {false, false, true, true}},
                 {NULL, {true, true, true, true}}};
    write_storeys("storeys.h5");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        open_at_level("storeys.h5", CASES[i].level);
        for (uint32_t agent = 0; agent < 4; agent++)
            assert_int_equal(figure_is_shown(&playback.animator.figures[agent]),
                             CASES[i].is_shown[agent]);
        assert_int_equal(is_clear(in_scene(6, 5.1, 20), in_scene(6, 5.1, 1)), i < 2);
        playback_close(&playback);
    }
}

static void raked_seats_stand_on_tiers_and_look_to_the_speaker(void **state)
{
    write_file("talk.ini",
               "[run]\nmodel = audience\nduration = 1\n[audience]\nrows = 6\ncolumns = 4\n"
               "row_rise = 0.5\ngaze_away = 0\nhead_share = 0\nlean = 0\nopenness = 0\n");
    run_ok("talk.ini -o talk.h5");
    open_at_level("talk.h5", NULL);
    for (uint32_t member = 0; member < 24; member++) {
        const uint32_t row = member / 4;
        const double x = 0.6 * (member % 4 - 1.5), y = 2 + 0.9 * row, z = 0.5 * row;
        const PersonFigure *figure = &playback.animator.figures[member];
        assert_near(playback.scene.seats.items[member].z, z, 1e-6);
        for (double ahead = -0.25; row > 0 && ahead < 0.56; ahead += 0.2)
            assert_near(top_at(LAYER_SOLID, x + 0.01, y - ahead), z, 1e-6);
        // The toes, since someone short lifts the heels.
        assert_near(axes_place(&figure->bones[BONE_FOOT], (Vec3){0.18F, 0, -ANKLE_HEIGHT}).z, z,
                    0.015);
        const Vec3 sight =
            vec3_unit_or(vec3_sub(in_scene(0, 0, 1.63), figure_eyes(figure)), (Vec3){0});
        const Vec3 face = vec3_unit_or(figure->bones[BONE_HEAD].x, (Vec3){0});
        assert_near(asinf(face.z) * 180 / M_PI, asinf(sight.z) * 180 / M_PI, 3);
    }
    assert_near(playback.scene.tallest, 2.5 + 3, 1e-5);
}

static void heights_are_read_with_the_decimal_mark_of_the_run(void **state)
{
    write_file("things.csv", "wkt\tkind\theight\nPOINT (2 1)\tblock\t1,250\n");
    write_file("comma.ini", "[run]\nmodel = audience\nduration = 1\ndecimal_mark = "
                            "comma\n[world]\nobjects = things.csv\n");
    open_at_level("comma.ini", NULL);
    assert_near(top_at(LAYER_SOLID, 2.05, 1.1), 1.25, 1e-6);
}

static void a_damaged_site_is_an_error(void **state)
{
    static const TraceInput INPUTS[] = {{"world.objects", "wkt,kind\nPOINT (1),tree\n"},
                                        {"world.terrain", "ncols 2\n"},
                                        {"world.places", "name,wkt\na,POLYGON\n"},
                                        {"world.levels", "level,elevation,geometry\n1,0,x\n"}};
    for (size_t i = 0; i < COUNT_OF(INPUTS); i++) {
        write_standers("bad.h5", "POLYGON (" YARD ")", &INPUTS[i], 1, &(Stander){.x = 1, .y = 1},
                       1);
        Text notes = {0};
        Error error;
        assert_false(playback_open(&playback, &(PlaybackSetup){.trace = "bad.h5"}, &notes, &error));
        assert_int_equal(error.fault, FAULT_DATA);
        assert_mentions(error.message, "bad.h5");
        assert_mentions(error.message, INPUTS[i].name);
        text_free(&notes);
        playback_close(&playback);
    }
}

static Vec2 random_point(Random *random)
{
    return (Vec2){(float)random_below(random, 60) - 30, (float)random_below(random, 60) - 30};
}

static void the_index_finds_what_a_full_search_does(void **state)
{
    Random random = random_stream(2, 0, 0);
    PointIndex index = {0};
    for (size_t i = 0; i < 500; i++)
        LIST_PUSH(index, (IndexedPoint){random_point(&random), i});
    point_index_sort(&index);
    for (int round = 0; round < 300; round++) {
        const Vec2 a = random_point(&random), b = random_point(&random);
        const Vec2 low = vec_min(a, b), high = vec_max(a, b);
        const IndexedPoint *found = NULL;
        for (const IndexedPoint *point = index.items; point < index.items + index.count; point++) {
            if (point->at.x < low.x || point->at.x > high.x || point->at.y < low.y ||
                point->at.y > high.y)
                continue;
            found = point_index_next(&index, low, high, found);
            assert_ptr_equal(found, point);
        }
        assert_null(point_index_next(&index, low, high, found));
    }
    free(index.items);
}

#define SITE_TEST(test) cmocka_unit_test_teardown(test, close_playback)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SITE_TEST(an_object_replaces_the_guess_for_its_own_hole_only),
        SITE_TEST(each_kind_has_its_height_as_a_point_a_line_and_an_area),
        SITE_TEST(a_mapped_city_gets_no_invented_houses),
        SITE_TEST(a_street_above_a_station_has_no_ceiling),
        SITE_TEST(a_fence_on_the_boundary_takes_the_place_of_its_wall),
        SITE_TEST(a_lawn_lies_over_the_floor_and_a_park_under_its_paths),
        SITE_TEST(a_place_is_marked_and_opens_no_wall),
        SITE_TEST(the_floor_and_its_marks_lie_on_the_terrain),
        SITE_TEST(feet_rest_on_the_terrain),
        SITE_TEST(levels_have_their_slabs_marks_and_objects),
        SITE_TEST(stairs_have_steps_and_are_open_only_at_their_ends),
        cmocka_unit_test(a_cutaway_keeps_one_level_with_its_flights_and_people),
        SITE_TEST(raked_seats_stand_on_tiers_and_look_to_the_speaker),
        SITE_TEST(heights_are_read_with_the_decimal_mark_of_the_run),
        cmocka_unit_test(a_damaged_site_is_an_error),
        cmocka_unit_test(the_index_finds_what_a_full_search_does),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
