#include "math/geometry/shape.h"
#include "math/geometry/wkt_scan.h"
#include "support/oracle.h"
#include "support/plans.h"

static void grid_queries_agree_with_geos(void **state)
{
    Random random = random_stream(1, 0, 0);
    for (uint32_t plan = 0; plan < 30; plan++) {
        Pool pool = {0};
        Text wkt = random_plan(&random, 20, 12);
        Oracle *oracle = oracle_create(wkt.bytes);
        const Outline floor = outline_of_wkt(wkt.bytes, &pool);
        const EdgeGrid grid = edge_grid_build(&floor, 0.3F, 1 + plan % 4, &pool);
        for (int trial = 0; trial < 400; trial++) {
            const Vec2 a = vec_step((Vec2){10, 10}, random_in_disc(&random), 15);
            Vec2 b = vec_step(a, random_in_disc(&random), 8);
            b = trial % 7 == 0 ? (Vec2){b.x, a.y} : b;
            const double at_a = oracle_clearance(oracle, as_point(a), as_point(a));
            const double along = oracle_clearance(oracle, as_point(a), as_point(b));
            const SweptDisc sweep = sweep_between(a, b, 0.3F);
            assert_near(edge_grid_clearance(&grid, a, 3, NULL), fmin(at_a, 3), 1e-4);
            if (at_a > 1e-4)
                assert_int_equal(edge_grid_contains(&grid, a),
                                 oracle_contains(oracle, as_point(a)));
            float until = 0;
            const bool is_inside = edge_grid_contains_until(&grid, a, &until);
            const Vec2 farther = {a.x + 0.99F * min_float(until - a.x, 30), a.y};
            if (oracle_clearance(oracle, as_point(farther), as_point(farther)) > 1e-4)
                assert_int_equal(is_inside, oracle_contains(oracle, as_point(farther)));
            if (fabs(along - 0.3) > 1e-4)
                assert_int_equal(edge_grid_obstacle(&grid, &sweep) == NO_EDGE, along > 0.3);
        }
        oracle_destroy(oracle);
        text_free(&wkt);
        pool_free(&pool);
    }
}

static void a_ray_through_vertices_counts_right(void **state)
{
    Pool pool = {0};
    const Outline floor =
        outline_of_wkt("POLYGON ((0 0, 10 0, 10 6, 0 6, 0 0), (4 3, 5 4, 6 3, 5 2, 4 3))", &pool);
    const EdgeGrid grid = edge_grid_build(&floor, 0, 100, &pool);
    assert_near(floor.area, 58, 0);
    assert_true(edge_grid_contains(&grid, (Vec2){1, 3}) &&
                edge_grid_contains(&grid, (Vec2){1, 4}) && edge_grid_contains(&grid, (Vec2){1, 2}));
    assert_false(edge_grid_contains(&grid, (Vec2){5, 3}) ||
                 edge_grid_contains(&grid, (Vec2){-1, 3}));
    pool_free(&pool);
}

static void one_area_has_one_outline(void **state)
{
    const char *const spellings[] = {
        "polygon((10 10,10 0,0 0,0 10,10 10))",
        "POLYGON ((5 0, 10 0, 10 0, 10 10, 0 10, 0 0, 5 0))",
        "GEOMETRYCOLLECTION (POLYGON EMPTY, MULTIPOLYGON (((0 0, 10 0, 10 10, 0 10, 0 0))))",
        "POLYGON Z ((0 0 3, 10 0 3, 10 10 3, 0 10 3, 0 0 3))",
        "SRID=25832;POLYGON ((0 0, 1e1 0, 10 10, 0 10, 0 0))",
        "POLYGON ((0 0, 6 0, 6 10, 0 10, 0 0))\nPOLYGON ((4 0, 10 0, 10 10, 4 10, 4 0))\n",
        "MULTIPOLYGON (((0 0, 5 0, 5 10, 0 10, 0 0)), ((5 0, 10 0, 10 10, 5 10, 5 0)))",
    };
    Pool pool = {0};
    const Outline room = outline_of_wkt(ROOM, &pool);
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const Outline other = outline_of_wkt(spellings[i], &pool);
        assert_int_equal(other.count, 4);
        assert_memory_equal(other.edges, room.edges, 4 * sizeof(Edge));
    }
    pool_free(&pool);
}

static void assert_plan_refused(const char *wkt, const char *message)
{
    Error error;
    assert_null(shape_parse("p.wkt", wkt, &error));
    assert_int_equal(error.fault, FAULT_DATA);
    assert_mentions(error.message, message);
}

static void bad_plans_name_their_fault(void **state)
{
    assert_plan_refused("", "empty");
    assert_plan_refused("POLYGON EMPTY", "empty");
    assert_plan_refused(ROOM "\n junk", "p.wkt:2:2: unexpected 'junk'");
    assert_plan_refused(ROOM ")", "closes nothing");
    assert_plan_refused("POLYGON ((0 0, 1 0, 1 1, 0 0)", "')' is missing");
    assert_plan_refused("POLYGON ((0 0, 1 0, 1 1, 0 1))",
                        "not closed; end it where it starts, at 0 0");
    assert_plan_refused("POLYGN ((0 0, 1 0, 1 1, 0 0))", "did you mean 'POLYGON'?");
    assert_plan_refused("LINESTRING (0 0, 1 1)", "has no area");
    assert_plan_refused("POLYGON ((0 0, nan 0, 1 1, 0 0))", "unexpected 'nan'");
    assert_plan_refused("POLYGON ((0 0, 1,5 0, 1 1, 0 0))", "decimal points");
    assert_plan_refused("POLYGON ((0 0, 1e300 0, 1 1, 0 0))", "limit");
    assert_plan_refused("POLYGON ((0 0, 50000 0, 1 1, 0 0))", "are its units metres?");
}

static void limits_on_nesting_and_vertices_hold(void **state)
{
    Text wkt = {0};
    for (int i = 0; i < 100000; i++)
        text_print(&wkt, "GEOMETRYCOLLECTION (");
    assert_plan_refused(wkt.bytes, "nested past the limit of 16");
    wkt.length = 0;
    text_print(&wkt, "POLYGON ((");
    for (int i = 0; i <= MAX_WKT_VERTICES; i++)
        text_print(&wkt, "%d 0, ", i);
    assert_plan_refused(wkt.bytes, "limit of 1000000 vertices");
    text_free(&wkt);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grid_queries_agree_with_geos),
        cmocka_unit_test(a_ray_through_vertices_counts_right),
        cmocka_unit_test(one_area_has_one_outline),
        cmocka_unit_test(bad_plans_name_their_fault),
        cmocka_unit_test(limits_on_nesting_and_vertices_hold),
    };
    return RUN_TESTS(tests);
}
