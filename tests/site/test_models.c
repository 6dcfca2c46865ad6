// `crowdrun site` on 3D models whose areas and heights follow from their dimensions.
#include "math/geometry/terrain.h"
#include "support/sites.h"

#include "optional_libraries.h"

static Text obj;

static void need_libraries(void)
{
    need_gdal();
    if (!HAS_ASSIMP)
        skip();
}

// In the plan's x, y and z, anticlockwise from outside.
static void quad(const double corners[4][3])
{
    for (int i = 0; i < 4; i++)
        text_print(&obj, "v %.9g %.9g %.9g\n", corners[i][0], corners[i][2], -corners[i][1]);
    text_print(&obj, "f -4 -3 -2 -1\n");
}

static void slope(double x, double y, double x2, double y2, double west, double east)
{
    quad((const double[4][3]){{x, y, west}, {x2, y, east}, {x2, y2, east}, {x, y2, west}});
}

static void prism(const Point at[4], double bottom, double top)
{
    double lid[4][3];
    double base[4][3];
    for (int i = 0; i < 4; i++) {
        const Point a = at[i];
        const Point b = at[(i + 1) % 4];
        quad((const double[4][3]){
            {a.x, a.y, bottom}, {b.x, b.y, bottom}, {b.x, b.y, top}, {a.x, a.y, top}});
        memcpy(lid[i], (double[]){a.x, a.y, top}, sizeof lid[i]);
        memcpy(base[3 - i], (double[]){a.x, a.y, bottom}, sizeof base[i]);
    }
    quad(lid);
    quad(base);
}

static void box(double x, double y, double x2, double y2, double bottom, double top)
{
    prism((Point[]){{x, y}, {x2, y}, {x2, y2}, {x, y2}}, bottom, top);
}

static Printed site_of_model(const char *options)
{
    write_file("m.obj", "%s", obj.bytes);
    text_free(&obj);
    char arguments[200];
    snprintf(arguments, sizeof arguments, "m.obj %s", options);
    return site_ok(arguments);
}

static bool is_floor(double x, double y)
{
    return wkt_file_holds("out/plan.wkt", (Point){x, y});
}

static double height_at(double x, double y)
{
    Text text = read_bytes("out/terrain.asc");
    Terrain terrain;
    Pool pool = {0};
    Error error;
    require(terrain_parse(&terrain, "terrain.asc", text.bytes, &pool, &error), "%s", error.message);
    const double height = terrain_height(&terrain, (Point){x, y});
    pool_free(&pool);
    text_free(&text);
    return height;
}

static void a_room_is_its_floor_less_what_is_in_the_way(void **state)
{
    need_libraries();
    box(0, 0, 12, 8, -0.2, 0);
    box(-1, -1, 13, 9, 3, 3.2); // a roof that is larger than the floor
    box(2, 2, 4, 3, 0.7, 0.75); // a table's top
    box(2, 5, 4, 7, 2.1, 2.2);  // a canopy
    box(5, 5, 6, 7, 0, 0.02);   // a rug
    box(8, 0, 8.2, 3, 0, 3);    // a wall, with a door of 0.9 m
    box(8, 3.9, 8.2, 8, 0, 3);
    box(8, 3, 8.2, 3.9, 2, 3);
    const Printed printed = site_of_model("");
    assert_near(number_of(&printed, "area"), 96 - 2 - 0.2 * 7.1, 0.5);
    assert_near(number_of(&printed, "obstacles"), 1, 0);
    assert_true(is_floor(3, 6) && is_floor(5.5, 6) && is_floor(8.1, 3.05) && is_floor(8.1, 3.85));
    assert_false(is_floor(3, 2.5) || is_floor(8.1, 2.95) || is_floor(-0.1, 4));
    assert_int_not_equal(shell("test -e out/terrain.asc")->status, 0);
}

static void ramps_and_steps_give_heights_and_a_steep_bank_does_not(void **state)
{
    need_libraries();
    slope(0, 0, 5, 9, 0, 0);
    slope(5, 0, 10, 3, 0, 1);
    slope(5, 3, 9, 6, 0, 0);
    slope(9, 3, 10, 6, 0, 1);
    for (int step = 0; step < 5; step++)
        box(5 + step, 6, 6 + step, 9, 0, 0.2 * (step + 1));
    box(10, 0, 15, 9, 0, 1);
    site_of_model("");
    assert_true(is_floor(7.5, 1.5) && is_floor(12, 4) && is_floor(7, 7.5) && is_floor(8, 4.5));
    assert_false(is_floor(9.5, 4.5));
    assert_near(height_at(2, 4), 0, 0.01);
    assert_near(height_at(7.5, 1.5), 0.5, 0.01);
    assert_near(height_at(7.5, 7.5), 0.6, 0.01);
    assert_near(height_at(12, 4), 1, 0.01);
    run_ok("out/site.ini --set run.duration=2");
}

static void names_and_a_clip_choose_the_floor(void **state)
{
    need_libraries();
    static const char *const NAMES[] = {"paving", "Water.001", "lawn"};
    for (int i = 0; i < 3; i++) {
        text_print(&obj, "o %s\n", NAMES[i]);
        slope(0, 4 * i, 10 - 2 * i, 4 * i + 4, 0, 0);
    }
    Printed printed = site_of_model("");
    assert_near(number_of(&printed, "area"), 40, 0.3);
    printed = site_ok("m.obj --layers 'walkable=LA*'");
    assert_near(number_of(&printed, "area"), 24, 0.3);
    printed = site_ok("m.obj --clip 0,0,5,3");
    assert_near(number_of(&printed, "area"), 15, 0.3);
}

static void turned_blocks_keep_their_outlines(void **state)
{
    need_libraries();
    Random random = random_stream(5, 0, 0);
    double area = 30 * 10;
    Point middles[6];
    slope(0, 0, 30, 10, 0, 0);
    for (int i = 0; i < 6; i++) {
        const double angle = uniform_between(&random, 0, M_PI);
        const Point half = {uniform_between(&random, 0.02, 1.4),
                            uniform_between(&random, 0.3, 1.4)};
        Point corners[4];
        middles[i] = (Point){2.5 + 5 * i, uniform_between(&random, 3, 7)};
        for (int k = 0; k < 4; k++) {
            const Point own = {k == 1 || k == 2 ? half.x : -half.x, k >= 2 ? half.y : -half.y};
            corners[k] = (Point){middles[i].x + own.x * cos(angle) - own.y * sin(angle),
                                 middles[i].y + own.x * sin(angle) + own.y * cos(angle)};
        }
        prism(corners, 0, uniform_between(&random, 0.4, 5));
        area -= 4 * half.x * half.y;
    }
    const Printed printed = site_of_model("");
    assert_near(number_of(&printed, "area"), area, 1.5);
    assert_near(number_of(&printed, "obstacles"), 6, 0);
    for (int i = 0; i < 6; i++)
        assert_false(is_floor(middles[i].x, middles[i].y));
}

static void an_export_gives_its_plan_back_far_from_zero(void **state)
{
    need_libraries();
    write_file("p.wkt",
               "POLYGON ((500000 4000000, 500020 4000000, 500020 4000012, 500000 4000012, 500000 "
               "4000000), "
               "(500004 4000002, 500008 4000002, 500008 4000005, 500004 4000005, 500004 4000002))");
    write_file(
        "s.ini",
        "[run]\nmodel = basic\nduration = 1\n[world]\ngeometry = p.wkt\n[crowd]\nagents = 5\n");
    run_ok("s.ini -o t.h5");
    assert_int_equal(shell("crowdrun export t.h5 --to gltf -o t.glb")->status, 0);
    const Printed printed = site_ok("t.glb");
    assert_near(number_of(&printed, "area"), 228, 1);
    assert_near(number_of(&printed, "obstacles"), 1, 0);
    assert_true(is_floor(500006, 4000009) && !is_floor(500006, 4000003));
}

// By GDAL, city.wkt has 7811.05 m2 and 23 holes.
static void the_exported_city_gives_its_plan_back(void **state)
{
    need_libraries();
    run_ok("\"$ROOT/configs/personality/city.ini\" --set run.duration=1 -o t.h5");
    assert_int_equal(shell("crowdrun export t.h5 --to gltf --only scenery -o t.glb")->status, 0);
    const Printed printed = site_ok("t.glb");
    assert_near(number_of(&printed, "area"), 7811.05, 7.8);
    assert_near(number_of(&printed, "obstacles"), 23, 0);
}

static void a_drawing_adds_exits_to_a_model(void **state)
{
    need_libraries();
    slope(0, 0, 10, 6, 0, 1);
    write_file("doors.dxf", "0\nSECTION\n2\nENTITIES\n0\nLINE\n8\nexit\n10\n9.5\n20\n2\n11\n9."
                            "5\n21\n4\n0\nENDSEC\n0\nEOF\n");
    const Printed printed = site_of_model("doors.dxf");
    assert_near(number_of(&printed, "exits"), 1, 0);
    assert_site_evacuates();
}

static void models_without_a_floor_are_refused(void **state)
{
    need_libraries();
    write_file("wall.obj", "v 0 0 0\nv 9 0 0\nv 9 9 0\nf 1 2 3\n");
    assert_refused(65, "crowdrun site wall.obj -o no", "wall.obj", "y up");
    write_file("mm.obj", "v 0 0 0\nv 9000 0 0\nv 9000 0 -9000\nf 1 2 3\n");
    assert_refused(65, "crowdrun site mm.obj -o no", "--unit", "--clip");
    const Printed printed = site_ok("mm.obj --unit mm");
    assert_near(number_of(&printed, "area"), 40.5, 1);
    assert_refused(64, "crowdrun site mm.obj wall.obj -o no", "both models");
    assert_refused(66, "crowdrun site none.glb -o no", "none.glb");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_is_its_floor_less_what_is_in_the_way),
        cmocka_unit_test(ramps_and_steps_give_heights_and_a_steep_bank_does_not),
        cmocka_unit_test(names_and_a_clip_choose_the_floor),
        cmocka_unit_test(turned_blocks_keep_their_outlines),
        cmocka_unit_test(an_export_gives_its_plan_back_far_from_zero),
        cmocka_unit_test(the_exported_city_gives_its_plan_back),
        cmocka_unit_test(a_drawing_adds_exits_to_a_model),
        cmocka_unit_test(models_without_a_floor_are_refused),
    };
    return RUN_TESTS(tests);
}
