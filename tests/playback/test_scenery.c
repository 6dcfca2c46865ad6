// The scenery, checked against GEOS and against the tables that it is made from.
#include "io/trace/writer.h"
#include "math/geometry/triangulation.h"
#include "support/oracle.h"
#include "support/plans.h"
#include "view/animation/crowd_animator.h"
#include "view/scenery/assemble.h"
#include "view/scenery/scene_mesh.h"

// GEOS 3.11 cannot triangulate these.
static const char *const HARD_PLANS[] = {
    "POLYGON ((19 40, 19 36, 20 36, 20 40, 40 40, 40 14, 38 14, 38 15, 34 15, 34 11, 38 11, 38 13, "
    "40 13, 40 0, 0 0, 0 40, 14 40, 14 39, 11 39, 11 36, 17 36, 17 37, 18 37, 18 40, 19 40), (5 "
    "30, 3 30, 3 27, 5 27, 5 30), (17 7, 21 7, 21 10, 20 10, 20 15, 17 15, 17 10, 17 9, 17 7), (28 "
    "22, 32 22, 32 28, 29 28, 29 29, 27 29, 27 30, 26 30, 26 29, 23 29, 23 28, 26 28, 27 28, 28 "
    "28, 28 23, 27 23, 27 17, 28 17, 28 22), (19 2, 19 3, 17 3, 17 2, 19 2), (26 24, 26 26, 25 26, "
    "25 24, 26 24))",
    "POLYGON ((0.3 39.7, 39.7 39.7, 39.7 39.3, 33.7 39.3, 33.7 32.7, 39.7 32.7, 39.7 9.3, 34.7 "
    "9.3, 34.7 5.7, 39.7 5.7, 39.7 0.3, 0.3 0.3, 0.3 39.7), (33.7 32.3, 33.7 29.7, 38.3 29.7, 38.3 "
    "32.3, 33.7 32.3), (37.3 29.3, 33.7 29.3, 33.7 26.7, 37.3 26.7, 37.3 29.3), (16.7 31.3, 16.7 "
    "27.7, 18.3 27.7, 18.3 31.3, 16.7 31.3), (16.3 25.7, 16.3 29.3, 10.7 29.3, 10.7 25.7, 16.3 "
    "25.7), (13.7 11.7, 15.3 11.7, 15.3 14.3, 13.7 14.3, 13.7 11.7), (13.3 11.7, 13.3 15.3, 7.7 "
    "15.3, 7.7 11.7, 13.3 11.7), (3.7 1.7, 5.3 1.7, 5.3 7.3, 3.7 7.3, 3.7 1.7))"};

static const char *const ODD_PLANS[] = {
    // A courtyard within a block, with a pillar of its own.
    "MULTIPOLYGON (((0 0, 80 0, 80 60, 0 60, 0 0), (10 10, 50 10, 50 50, 10 50, 10 10)), "
    "((20 20, 40 20, 40 40, 20 40, 20 20), (30 30, 30.6 30, 30.6 30.6, 30 30.6, 30 30)))",
    // A 2 cm partition that is part of the outer ring, and a second room 5 cm away.
    "MULTIPOLYGON (((0 0, 5 0, 5 4, 5.02 4, 5.02 0, 10 0, 10 6, 0 6, 0 0)), "
    "((10.05 0, 16 0, 16 6, 10.05 6, 10.05 0)))",
    // Streets 3 m apart, and holes that touch.
    "POLYGON ((0 0, 60 0, 60 23, 0 23, 0 13, 50 13, 50 10, 0 10, 0 0), (5 2, 9 2, 9 5, 5 5, 5 2), "
    "(9 5, 14 5, 14 8, 9 8, 9 5))",
};

typedef struct {
    Replay replay;
    SceneMesh scene;
    Error error;
} Built;

static bool try_build(Built *built, const char *path, const char *model, const char *wkt,
                      const TraceInput *input)
{
    require(replay_open(&built->replay, path, &built->error), "%s", built->error.message);
    TraceHeader *header = &built->replay.info.header;
    header->model = model != NULL ? model : header->model;
    header->wkt = wkt != NULL ? wkt : header->wkt;
    if (wkt != NULL)
        built->replay.origin = (Point){0, 0};
    // Without its hints, as if 0.2.0 had made it, the trace gets those of the model that it names.
    static TraceInput kept[16];
    size_t count = 0;
    for (size_t i = 0; i < header->input_count; i++) {
        if (model == NULL || strcmp(header->inputs[i].name, VIEW_HINTS_INPUT) != 0)
            kept[count++] = header->inputs[i];
    }
    header->inputs = kept;
    header->input_count = count;
    if (input != NULL) {
        header->inputs = input;
        header->input_count = 1;
    }
    return scene_build(&built->scene, &built->replay, &built->error);
}

// What is not NULL takes the place of the trace's own.
static void build(Built *built, const char *path, const char *model, const char *wkt,
                  const TraceInput *input)
{
    require(try_build(built, path, model, wkt, input), "%s", built->error.message);
}

static void release(Built *built)
{
    scene_free(&built->scene);
    replay_close(&built->replay);
}

static int record_traces(void **state)
{
    const int status = enter_scratch(state);
    run_ok("\"$ROOT/configs/audience/classroom.ini\" --set run.duration=1 -o class.h5");
    run_ok("\"$ROOT/configs/village/mertola.ini\" --set run.duration=1 -o village.h5");
    return status;
}

// Positive to the left.
static double turn_of(Vec3 a, Vec3 b, Point c)
{
    return ((double)b.x - a.x) * (c.y - a.y) - ((double)b.y - a.y) * (c.x - a.x);
}

// The highest face of a layer that looks up, over a point and under a limit; NAN if there is none.
static double top_at(const Built *built, SceneLayer layer, Point point, double limit)
{
    const Point local = {point.x - built->replay.origin.x, point.y - built->replay.origin.y};
    const SceneVertex *first = built->scene.vertices.items + built->scene.starts[layer];
    double top = NAN;
    for (const SceneVertex *v = first; v < first + scene_layer_size(&built->scene, layer); v += 3) {
        const double a = turn_of(v[1].at, v[2].at, local);
        const double b = turn_of(v[2].at, v[0].at, local);
        const double c = turn_of(v[0].at, v[1].at, local);
        if (a < 0 || b < 0 || c < 0 || a + b + c < 1e-9)
            continue;
        const double z = (a * v[0].at.z + b * v[1].at.z + c * v[2].at.z) / (a + b + c);
        top = z < limit ? fmax(top, z) : top;
    }
    return top;
}

// The hard and odd plans, and then random ones of two sizes.
static void check_plans(void (*check)(const char *wkt), uint32_t seeds)
{
    for (size_t i = 0; i < COUNT_OF(HARD_PLANS); i++)
        check(HARD_PLANS[i]);
    for (size_t i = 0; i < COUNT_OF(ODD_PLANS); i++)
        check(ODD_PLANS[i]);
    for (uint32_t seed = 0; seed < seeds; seed++) {
        Random random = random_stream(seed, 1, 0);
        Text plan = random_plan(&random, seed % 2 == 0 ? 20 : 70, 14);
        check(plan.bytes);
        text_free(&plan);
    }
}

static void check_triangulation(const char *wkt)
{
    Pool pool = {0};
    const Outline outline = outline_of_wkt(wkt, &pool);
    const Triangulation triangulation = triangulation_of(&outline);
    Oracle *oracle = oracle_create(wkt);
    double total = 0;
    for (const Vec2 *at = triangulation.items; at < triangulation.items + triangulation.count;
         at += 3) {
        const double area = turn_of(vec3_at(at[0], 0), vec3_at(at[1], 0), as_point(at[2])) / 2;
        const Point middle = as_point(vec_mix(vec_mix(at[0], at[1], 0.5F), at[2], 1.0F / 3));
        assert_true(area > 0);
        assert_true(oracle_contains(oracle, middle) ||
                    oracle_clearance(oracle, middle, middle) < 1e-4);
        total += area;
    }
    assert_near(total, outline.area, 1e-5 * outline.area);
    oracle_destroy(oracle);
    free(triangulation.items);
    pool_free(&pool);
}

static void triangles_cover_any_plan_exactly(void **state)
{
    check_plans(check_triangulation, 200);
}

// Tries random points of every triangle. Eaves and crowns may hang over people's heads.
static void check_clear(const Built *built, const Oracle *oracle, SceneLayer layer, const char *wkt)
{
    Random random = random_stream(1, 0, 0);
    const SceneVertex *first = built->scene.vertices.items + built->scene.starts[layer];
    for (size_t i = 0; i < scene_layer_size(&built->scene, layer); i++) {
        const SceneVertex *v = first + i / 3 * 3;
        Vec3 at = vec3_step(v[0].at, vec3_sub(v[1].at, v[0].at), random_uniform(&random));
        at = vec3_step(at, vec3_sub(v[2].at, at), random_uniform(&random));
        const Point point = {at.x, at.y};
        require(isfinite(at.x + at.y + at.z), "a vertex is not finite in %s", wkt);
        require(at.z > 2.1 || !oracle_contains(oracle, point) ||
                    oracle_clearance(oracle, point, point) < 0.02,
                "finish %g stands at (%g, %g, %g) in %s", v->material, at.x, at.y, at.z, wkt);
    }
}

static void check_plan(const char *wkt)
{
    static const char *const MODELS[] = {"placement", "street", "village"};
    const TraceInput nothing = {"settings", ""};
    Oracle *oracle = oracle_create(wkt);
    for (size_t i = 0; i < COUNT_OF(MODELS); i++) {
        Built built;
        build(&built, "class.h5", MODELS[i], wkt, &nothing);
        check_clear(&built, oracle, LAYER_SOLID, wkt);
        check_clear(&built, oracle, LAYER_SHELL, wkt);
        release(&built);
    }
    oracle_destroy(oracle);
}

static void nothing_stands_on_walkable_ground(void **state)
{
    check_plans(check_plan, 60);
}

static void a_courtyard_has_no_roof(void **state)
{
    Built built;
    build(&built, "class.h5", "street", ODD_PLANS[0], NULL);
    assert_between(top_at(&built, LAYER_SOLID, (Point){15, 31}, INFINITY), 6, 15);
    assert_true(isnan(top_at(&built, LAYER_SOLID, (Point){23, 24}, INFINITY)));
    assert_near(top_at(&built, LAYER_FLOOR, (Point){23, 24}, INFINITY), 0, 0);
    release(&built);
}

static void furniture_has_its_height_above_the_floor(void **state)
{
    static const char *const NAMES[] = {"table", "Chair 2", "sofa",  "bed",  "counter",
                                        "stage", "screen",  "gizmo", "bench"};
    Text room = {0};
    text_print(&room, "name,wkt,height,supports\nfloor,\"%s\",120,stand\n", ROOM);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        text_print(&room, "%s,\"POLYGON ((%zu.1 7, %zu.9 7, %zu.9 9, %zu.1 9, %zu.1 7))\",%g,\n",
                   NAMES[i], i, i, i, i, i, 120.4 + 0.1 * i);
    Built built;
    build(&built, "class.h5", "placement", ROOM, &(TraceInput){"new_room", room.bytes});
    assert_near(built.scene.ground, 120, 0);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        assert_near(top_at(&built, LAYER_SOLID, (Point){i + 0.5, 8.1}, INFINITY), 0.4 + 0.1 * i,
                    0.011);
        assert_true(isnan(top_at(&built, LAYER_SOLID, (Point){i + 0.95, 8.1}, INFINITY)));
    }
    release(&built);
    text_free(&room);
}

static void every_member_of_an_audience_has_a_chair(void **state)
{
    Built built;
    build(&built, "class.h5", NULL, NULL, NULL);
    assert_int_equal(built.scene.seats.count, 30);
    for (uint32_t i = 0; i < 30; i++) {
        const AgentSample *member = &built.replay.agent_samples[i];
        assert_near(vec_distance(built.scene.seats.items[i].at, member->at), 0, 0);
        assert_near(built.scene.seats.items[i].facing.y, sin(member->heading * M_PI / 180), 1e-5);
    }
    assert_near(top_at(&built, LAYER_CHAIR, built.replay.origin, INFINITY), USUAL_SEAT_HEIGHT,
                1e-6);
    release(&built);
}

static void a_wall_is_open_at_an_exit(void **state)
{
    const TraceInput exits[] = {
        {"walk.exit", "POLYGON ((4 0, 6 0, 6 0.5, 4 0.5, 4 0))"},
        {"world.exits", "name,wkt\ngate,\"POLYGON ((4 0, 6 0, 6 0.5, 4 0.5, 4 0))\"\n"}};
    for (size_t i = 0; i < COUNT_OF(exits); i++) {
        Built built;
        build(&built, "class.h5", "walk", ROOM, &exits[i]);
        assert_true(isnan(top_at(&built, LAYER_SHELL, (Point){4.1, -0.05}, INFINITY)));
        assert_near(top_at(&built, LAYER_SHELL, (Point){3.8, -0.05}, INFINITY), 3, 1e-6);
        assert_near(top_at(&built, LAYER_MARKS, (Point){5.1, 0.2}, INFINITY), 0, 0);
        release(&built);
    }
}

static void only_an_import_with_a_geometry_has_walls(void **state)
{
    write_file("t.csv", "id,frame,x,y\n1,0,2,2\n1,1,3,3\n");
    write_file("room.wkt", ROOM);
    assert_int_equal(shell("crowdrun import t.csv --fps 1 --unit m -o box.h5 && crowdrun import "
                           "t.csv --fps 1 --unit m --geometry room.wkt -o room.h5")
                         ->status,
                     0);
    Built built;
    build(&built, "box.h5", NULL, NULL, NULL);
    assert_near(built.scene.tallest, 0, 0);
    release(&built);
    build(&built, "room.h5", NULL, NULL, NULL);
    assert_near(built.scene.tallest, 3, 0);
    release(&built);
}

static void the_village_has_its_river_and_stalls(void **state)
{
    Built built;
    build(&built, "village.h5", NULL, NULL, NULL);
    assert_near(top_at(&built, LAYER_WATER, (Point){89.2, 20}, INFINITY), 0, 0);
    const double market = 11.55; // m above the river
    assert_between(top_at(&built, LAYER_SOLID, (Point){114.2, 102.3}, INFINITY) - market, 2.2, 2.6);
    assert_true(isnan(top_at(&built, LAYER_SOLID, (Point){114.2, 102.3}, market + 2.1)));
    release(&built);
    write_file("line.wkt", "POLYGON ((0 0, 1 1");
    assert_refused(
        65, "crowdrun run \"$ROOT/configs/village/mertola.ini\" --set village.water=line.wkt",
        "line.wkt");
}

static void a_damaged_input_is_an_error(void **state)
{
    static const struct {
        const char *model;
        TraceInput input;
    } CASES[] = {{"placement", {"new_room", "name,wkt\nchair,x\n"}},
                 {"walk", {"walk.exit", "POLYGON ((0 0"}},
                 {"village", {"village.water", ""}},
                 {"village", {"sites", "kind,x,y\nfarmer,1,north\n"}},
                 {"audience", {"speaker", "x\n1\n"}}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Built built;
        assert_false(try_build(&built, "class.h5", CASES[i].model, NULL, &CASES[i].input));
        assert_int_equal(built.error.fault, FAULT_DATA);
        assert_mentions(built.error.message, "class.h5");
        assert_mentions(built.error.message, CASES[i].input.name);
        release(&built);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangles_cover_any_plan_exactly),
        cmocka_unit_test(nothing_stands_on_walkable_ground),
        cmocka_unit_test(a_courtyard_has_no_roof),
        cmocka_unit_test(furniture_has_its_height_above_the_floor),
        cmocka_unit_test(every_member_of_an_audience_has_a_chair),
        cmocka_unit_test(a_wall_is_open_at_an_exit),
        cmocka_unit_test(only_an_import_with_a_geometry_has_walls),
        cmocka_unit_test(the_village_has_its_river_and_stalls),
        cmocka_unit_test(a_damaged_input_is_an_error),
    };
    return cmocka_run_group_tests(tests, record_traces, leave_scratch);
}
