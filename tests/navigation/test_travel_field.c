// The mesh and the travel times on it, against closed forms and the exact shortest paths.
#include "engine/navigation/congestion.h"
#include "engine/navigation/doorway.h"
#include "engine/navigation/shortest_field.h"
#include "math/geometry/shape.h"
#include "support/oracle.h"
#include "support/plans.h"

static const float RADIUS = 0.2F;

typedef struct {
    Pool pool;
    Outline floor;
    Roadmap map;
    Target targets[3];
    uint32_t count;
    FloorMesh mesh;
    float *slowness;
    TravelField field;
} MeshedPlan;

static void mesh_plan(MeshedPlan *plan, const char *wkt, const char *const *targets,
                      uint32_t most_squares)
{
    *plan = (MeshedPlan){0};
    plan->floor = outline_of_wkt(wkt, &plan->pool);
    plan->map = roadmap_of(&plan->floor, RADIUS, &plan->pool);
    for (; targets[plan->count] != NULL; plan->count++) {
        plan->targets[plan->count].area = outline_of_wkt(targets[plan->count], &plan->pool);
        target_prepare(&plan->targets[plan->count], &plan->map, &plan->pool);
    }
    plan->mesh = floor_mesh_build(&plan->map, &plan->floor, plan->targets, plan->count,
                                  most_squares, &plan->pool);
    plan->slowness = POOL_NEW(&plan->pool, float, plan->mesh.node_count);
    for (uint32_t node = 0; node < plan->mesh.node_count; node++)
        plan->slowness[node] = 1;
    plan->field = travel_field_create(&plan->mesh, plan->count, &plan->pool);
}

static void march(const MeshedPlan *plan)
{
    const uint32_t all[] = {0, 1, 2};
    travel_field_march(&plan->field, &plan->mesh,
                       (MarchInput){all, plan->count, plan->slowness, NULL});
}

static void on_an_open_floor_the_way_is_the_straight_line(void **state)
{
    MeshedPlan plan;
    mesh_plan(&plan, "POLYGON ((0 0, 90 0, 90 70, 0 70, 0 0))",
              (const char *[]){"POLYGON ((30 20, 31 20, 31 21, 30 21, 30 20))", NULL}, 40000);
    march(&plan);
    Random random = random_stream(1, 0, 0);
    for (int trial = 0; trial < 300; trial++) {
        const Vec2 point = random_free_point(&random, &plan.floor, &plan.map.walls, RADIUS);
        const uint32_t node = floor_mesh_locate(&plan.mesh, point);
        const double distance = target_least_distance(&plan.targets[0], plan.mesh.nodes[node].at);
        if (distance < 2)
            continue;
        assert_between(travel_field_best(&plan.field, node)->time, distance - 1e-3,
                       1.04 * distance);
        const Vec2 straight = vec_unit_or(vec_sub((Vec2){30.5F, 20.5F}, point), (Vec2){0, 0});
        const Vec2 found = travel_field_direction(&plan.field, &plan.mesh, node, 0, point);
        assert_between(vec_dot(found, straight), cos(15 * M_PI / 180), 1.001);
    }
    pool_free(&plan.pool);
}

static void a_slow_stretch_counts_by_its_length_and_both_exits_are_known(void **state)
{
    MeshedPlan plan;
    mesh_plan(&plan, "POLYGON ((0 0, 30 0, 30 1, 0 1, 0 0))",
              (const char *[]){"POLYGON ((0 0, 1 0, 1 1, 0 1, 0 0))",
                               "POLYGON ((29 0, 30 0, 30 1, 29 1, 29 0))", NULL},
              40000);
    for (uint32_t node = 0; node < plan.mesh.node_count; node++) {
        const float x = plan.mesh.nodes[node].at.x;
        plan.slowness[node] = x > 4 && x < 8 ? 5 : 1;
    }
    march(&plan);
    const uint32_t node = floor_mesh_locate(&plan.mesh, (Vec2){10.2F, 0.5F});
    const double x = plan.mesh.nodes[node].at.x;
    assert_near(travel_field_way(&plan.field, node, 0)->time, x - 1 + 4 * 4, 0.3);
    assert_near(travel_field_way(&plan.field, node, 1)->time, 29 - x, 0.3);
    assert_int_equal(travel_field_best(&plan.field, node)->target, 1);

    const ShortestField shortest = shortest_field_create(&plan.mesh, &plan.pool);
    const float *crowded = plan.slowness;
    plan.slowness = congestion_create(&plan.mesh, &plan.pool).on_empty_floor;
    march(&plan);
    shortest_field_take(&shortest, &plan.mesh, &plan.field);
    shortest_field_time(&shortest, &plan.mesh, crowded);
    assert_int_equal(shortest.ways[node].when_empty.target, 0);
    assert_near(shortest.ways[node].time, x - 1 + 4 * 4, 0.3);
    pool_free(&plan.pool);
}

static bool is_linked(const FloorMesh *mesh, uint32_t from, uint32_t to)
{
    for (uint32_t k = mesh->first_link[from]; k < mesh->first_link[from + 1]; k++) {
        if (mesh->links[k].to == to)
            return true;
    }
    return false;
}

static void check_links(const MeshedPlan *plan, const Oracle *oracle, uint32_t node)
{
    const FloorMesh *mesh = &plan->mesh;
    for (uint32_t k = mesh->first_link[node]; k < mesh->first_link[node + 1]; k++) {
        const MeshLink link = mesh->links[k];
        assert_true(is_linked(mesh, link.to, node));
        for (size_t side = 0; side < COUNT_OF(link.corners); side++)
            assert_true(link.corners[side] == NO_NODE ||
                        is_linked(mesh, link.to, link.corners[side]));
        assert_between(oracle_clearance(oracle, as_point(mesh->nodes[node].at),
                                        as_point(mesh->nodes[link.to].at)),
                       RADIUS - 0.003, INFINITY);
    }
}

static void among_obstacles_links_are_clear_and_times_are_near_the_shortest(void **state)
{
    Random random = random_stream(2, 0, 0);
    int reachable = 0;
    int near = 0;
    for (int round = 0; round < 15; round++) {
        Text wkt = random_plan(&random, 16, 10 + round);
        text_print(&wkt, "\nPOLYGON ((-4 0, 0.01 0, 0.01 16, -4 16, -4 0))");
        MeshedPlan plan;
        mesh_plan(&plan, wkt.bytes,
                  (const char *[]){"POLYGON ((-3 7, -2 7, -2 9, -3 9, -3 7))", NULL}, 40000);
        march(&plan);
        Error error;
        Shape *joined = shape_parse("plan", wkt.bytes, &error);
        Oracle *oracle = oracle_create(shape_wkt(joined, &plan.pool));
        shape_free(joined);
        PathSearch search = {.map = &plan.map};
        for (int trial = 0; trial < 40; trial++) {
            const uint32_t node = random_below(&random, plan.mesh.node_count);
            const Vec2 at = plan.mesh.nodes[node].at;
            assert_true(oracle_contains(oracle, as_point(at)));
            check_links(&plan, oracle, node);
            if (at.x < -1 || !search_to_exit(&search, &plan.targets[0].shortest, at))
                continue;
            const float time = travel_field_best(&plan.field, node)->time;
            assert_between(time, 0.97 * search.length - 0.3, INFINITY);
            reachable++;
            near += time < 1.1F * search.length + 0.3F;
        }
        search_free(&search);
        oracle_destroy(oracle);
        text_free(&wkt);
        pool_free(&plan.pool);
    }
    // The mesh may miss a gap that a body only just fits through.
    assert_true(reachable > 300);
    assert_between(near, 0.97 * reachable, reachable);
}

static void the_mesh_follows_the_detail_and_not_the_area(void **state)
{
    const char *const exit[] = {"POLYGON ((5 0, 7 0, 7 1, 5 1, 5 0))", NULL};
    MeshedPlan plan;
    mesh_plan(&plan, "POLYGON ((0 0, 10000 0, 10000 10000, 0 10000, 0 0))", exit, 40000);
    assert_between(plan.mesh.node_count, 50, 1000);
    double area = 0;
    for (uint32_t node = 0; node < plan.mesh.node_count; node++)
        area += plan.mesh.nodes[node].area;
    assert_near(area, 1e8, 0.1e8);
    pool_free(&plan.pool);

    Random random = random_stream(3, 0, 0);
    Text wkt = random_plan(&random, 100, 200);
    mesh_plan(&plan, wkt.bytes, exit, 3000);
    assert_between(plan.mesh.tree.count, 500, 3000);
    text_free(&wkt);
    pool_free(&plan.pool);
}

// Weidmann's curve gives 1.216 m/s at 0.7 people a square metre, and 0.606 at 2.
static void an_even_crowd_slows_as_weidmann_says(void **state)
{
    MeshedPlan plan;
    mesh_plan(&plan, "POLYGON ((0 0, 32 0, 32 32, 0 32, 0 0))",
              (const char *[]){"POLYGON ((0 0, 1 0, 1 1, 0 1, 0 0))", NULL}, 40000);
    uint32_t nodes[64 * 32];
    for (uint32_t row = 0; row < 32; row++) {
        for (uint32_t column = 0; column < 64; column++)
            nodes[64 * row + column] = floor_mesh_locate(
                &plan.mesh, (Vec2){0.25F + 0.5F * (float)column, 0.5F + (float)row});
    }
    const Congestion congestion = congestion_create(&plan.mesh, &plan.pool);
    assert_false(congestion_update(&congestion, nodes + 2000, 5, true));
    assert_true(congestion_update(&congestion, nodes, COUNT_OF(nodes), true));
    const uint32_t middle = floor_mesh_locate(&plan.mesh, (Vec2){15, 15});
    assert_near(congestion.density[middle], 2, 1e-4);
    assert_near(congestion.slowness[middle], 1.216 / 0.606, 0.005);
    pool_free(&plan.pool);
}

static Outline narrowed(const char *floor_wkt, const char *exit_wkt, Pool *pool)
{
    Error error;
    Shape *floor = shape_parse("floor", floor_wkt, &error);
    Shape *exit = shape_parse("exit", exit_wkt, &error);
    const Outline outline = outline_of_wkt(floor_wkt, pool);
    const Roadmap map = roadmap_of(&outline, RADIUS, pool);
    const Outline drawn = outline_of_wkt(exit_wkt, pool);
    Outline area;
    assert_true(
        shape_exit_area(exit, floor, RADIUS + 2 * map.slack, (Point){0, 0}, pool, &area, &error));
    doorway_narrow(&area, &drawn, &map, pool);
    shape_free(floor);
    shape_free(exit);
    return area;
}

static void only_a_strip_along_a_wall_becomes_a_doorway(void **state)
{
    const struct {
        const char *floor, *exit;
        Vec2 low, high;
    } cases[] = {
        {ROOM, "POLYGON ((4 0, 6 0, 6 1, 4 1, 4 0))", {4.2F, 0.2F}, {5.8F, 0.3F}},
        {ROOM, "POLYGON ((10 4, 11 4, 11 6, 10 6, 10 4))", {9.7F, 4.2F}, {9.8F, 5.8F}},
        {ROOM, "POLYGON ((0 0, 3 0, 3 0.5, 0 0.5, 0 0))", {0.2F, 0.2F}, {2.8F, 0.3F}},
        // A whole wall, a deep area, one in the open, and one across a corridor.
        {ROOM, "POLYGON ((0 0, 10 0, 10 1, 0 1, 0 0))", {0.2F, 0.2F}, {9.8F, 1}},
        {ROOM, "POLYGON ((4 0, 8 0, 8 2, 4 2, 4 0))", {4, 0.2F}, {8, 2}},
        {ROOM, "POLYGON ((4 4, 6 4, 6 5, 4 5, 4 4))", {4, 4}, {6, 5}},
        {"POLYGON ((0 0, 9 0, 9 1, 0 1, 0 0))",
         "POLYGON ((4 0, 6 0, 6 1, 4 1, 4 0))",
         {4, 0.2F},
         {6, 0.8F}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Pool pool = {0};
        const Outline area = narrowed(cases[i].floor, cases[i].exit, &pool);
        assert_near(vec_distance(area.low, cases[i].low), 0, 0.01);
        assert_near(vec_distance(area.high, cases[i].high), 0, 0.01);
        pool_free(&pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_an_open_floor_the_way_is_the_straight_line),
        cmocka_unit_test(a_slow_stretch_counts_by_its_length_and_both_exits_are_known),
        cmocka_unit_test(among_obstacles_links_are_clear_and_times_are_near_the_shortest),
        cmocka_unit_test(the_mesh_follows_the_detail_and_not_the_area),
        cmocka_unit_test(an_even_crowd_slows_as_weidmann_says),
        cmocka_unit_test(only_a_strip_along_a_wall_becomes_a_doorway),
    };
    return RUN_TESTS(tests);
}
