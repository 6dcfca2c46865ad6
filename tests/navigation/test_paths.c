#include "engine/navigation/route.h"
#include "engine/navigation/waypoints.h"
#include "support/oracle.h"
#include "support/plans.h"

static const float RADIUS = 0.2F;

// Two tangents to the corner's circle, and the arc between them.
static void a_corner_costs_its_tangents_and_its_arc(void **state)
{
    Pool pool = {0};
    const Outline floor =
        outline_of_wkt("POLYGON ((0 0, 12 0, 12 12, 10 12, 10 2, 0 2, 0 0))", &pool);
    const Roadmap map = roadmap_of(&floor, RADIUS, &pool);
    PathSearch search = {.map = &map};
    assert_true(search_to_point(&search, (Vec2){1, 1}, (Vec2){11, 11}));
    const double leg = hypot(9, 1);
    const double arc = M_PI / 2 - 2 * atan2(1, 9) + 2 * asin(0.2 / leg);
    const double exact = 2 * sqrt(leg * leg - 0.04) + 0.2 * arc;
    assert_between(search.length, exact, exact + 0.04);
    search_free(&search);
    pool_free(&pool);
}

// Dijkstra over every clear line between turns, with none of the search's pruning.
static double plain_shortest(const Roadmap *map, Vec2 from, Vec2 to)
{
    const uint32_t count = map->node_count + 2;
    Vec2 *points = NEW(Vec2, count);
    double *length = NEW(double, count);
    bool *done = NEW(bool, count);
    for (uint32_t i = 0; i < count; i++) {
        points[i] = i == 0 ? from : i == 1 ? to : map->nodes[i - 2].at;
        length[i] = i == 0 ? 0 : INFINITY;
    }
    for (uint32_t at = 0; at != 1;) {
        done[at] = true;
        uint32_t next = 1;
        for (uint32_t i = 0; i < count; i++) {
            const double through = length[at] + vec_distance(points[at], points[i]);
            if (through < length[i] && roadmap_is_clear(map, points[at], points[i]))
                length[i] = through;
        }
        for (uint32_t i = 0; i < count; i++)
            next = !done[i] && length[i] < length[next] ? i : next;
        at = next;
    }
    const double shortest = length[1];
    free(points);
    free(length);
    free(done);
    return shortest;
}

static void check_path(const Oracle *oracle, const PathSearch *search, Vec2 from, Vec2 to)
{
    double length = 0;
    Vec2 at = from;
    for (size_t i = 0; i <= search->nodes.count; i++) {
        const Vec2 next =
            i < search->nodes.count ? search->map->nodes[search->nodes.items[i]].at : to;
        assert_between(oracle_clearance(oracle, as_point(at), as_point(next)), RADIUS - 0.002,
                       INFINITY);
        length += vec_distance(at, next);
        at = next;
    }
    assert_near(search->length, length, 1e-3);
    assert_between(length, 0, plain_shortest(search->map, from, to) + 0.05);
}

// With no one in the way, a walker who follows the route gets there without touching a wall.
static void walk_route(const Oracle *oracle, PathSearch *search, Vec2 at, Vec2 goal,
                       float clearance)
{
    const PathContext path_context = {.search = search, .clearance = clearance, .dt = 0.1F};
    Route route;
    assert_true(route_to_point(&route, &path_context, at, goal));
    const int most_steps = (int)(search->length * 10 * (1 + clearance)) + 40;
    for (int step = 0; vec_distance(at, goal) > 1e-3F; step++) {
        assert_between(step, 0, most_steps);
        const Vec2 next = vec_step(at, route_steer(&route, &path_context, at, 1), path_context.dt);
        assert_between(oracle_clearance(oracle, as_point(at), as_point(next)), RADIUS - 0.002,
                       INFINITY);
        at = next;
    }
}

static void paths_exist_when_geos_says_so_and_are_clear_and_shortest(void **state)
{
    Random random = random_stream(1, 0, 0);
    int found = 0;
    int refused = 0;
    for (int plan = 0; plan < 25; plan++) {
        Pool pool = {0};
        Text wkt = random_plan(&random, 16, 10 + plan);
        Oracle *oracle = oracle_create(wkt.bytes);
        const Outline floor = outline_of_wkt(wkt.bytes, &pool);
        const Roadmap map = roadmap_of(&floor, RADIUS, &pool);
        PathSearch search = {.map = &map};
        for (int trial = 0; trial < 10; trial++) {
            const Vec2 from = random_free_point(&random, &floor, &map.walls, 1.15F * RADIUS);
            const Vec2 to = random_free_point(&random, &floor, &map.walls, 1.15F * RADIUS);
            if (search_to_point(&search, from, to)) {
                check_path(oracle, &search, from, to);
                walk_route(oracle, &search, from, to, trial % 2 ? 0.25F : 1.2F);
                found++;
            } else {
                assert_false(oracle_connects(oracle, 1.12 * RADIUS, as_point(from), as_point(to)));
                refused++;
            }
        }
        search_free(&search);
        oracle_destroy(oracle);
        text_free(&wkt);
        pool_free(&pool);
    }
    assert_true(found > 100 && refused > 10);
}

static void the_nearest_exit_is_the_nearest_by_path(void **state)
{
    Pool pool = {0};
    const Outline floor =
        outline_of_wkt("POLYGON ((0 0, 20 0, 20 4, 0 4, 0 2.1, 18 2.1, 18 2, 0 2, 0 0))", &pool);
    const Outline exits = outline_of_wkt("MULTIPOLYGON (((1 2.5, 2 2.5, 2 3.5, 1 3.5, 1 2.5)), "
                                         "((15 2.5, 16 2.5, 16 3.5, 15 3.5, 15 2.5)))",
                                         &pool);
    const Roadmap map = roadmap_of(&floor, RADIUS, &pool);
    const ExitField field = exit_field_build(&map, &exits, &pool);
    PathSearch search = {.map = &map};
    const PathContext path_context = {.search = &search, .exits = &field, .dt = 0.1F};
    Route route;
    assert_true(route_to_exit(&route, &path_context, (Vec2){1.5F, 1.5F}));
    assert_true(route.goal.x == 16 && route.goal.y == 2.5F);
    assert_between(search.length, 16.5 + 2, 16.5 + 2 + 1);
    search_free(&search);
    pool_free(&pool);
}

// With enough turns for many patches. The plain way tries every turn as the first.
static void no_first_leg_to_an_exit_is_passed_over(void **state)
{
    Random random = random_stream(6, 0, 0);
    for (int plan = 0; plan < 6; plan++) {
        Pool pool = {0};
        Text wkt = random_plan(&random, 40, 90);
        const Outline floor = outline_of_wkt(wkt.bytes, &pool);
        const Outline exits = outline_of_wkt(
            "MULTIPOLYGON (((1 1, 4 1, 4 4, 1 4, 1 1)), ((30 9, 39 9, 39 11, 30 9)))", &pool);
        const Roadmap map = roadmap_of(&floor, RADIUS, &pool);
        const ExitField field = exit_field_build(&map, &exits, &pool);
        assert_between(map.patch_count, 8, INFINITY);
        PathSearch search = {.map = &map};
        for (int trial = 0; trial < 100; trial++) {
            const Vec2 from = random_free_point(&random, &floor, &map.walls, 1.15F * RADIUS);
            double shortest = INFINITY;
            for (uint32_t i = 0; i < map.node_count; i++) {
                const double length = vec_distance(from, map.nodes[i].at) + field.length[i];
                if (length < shortest && roadmap_is_clear(&map, from, map.nodes[i].at))
                    shortest = length;
            }
            const double found = search_to_exit(&search, &field, from) ? search.length : INFINITY;
            assert_between(found, 0, shortest + 0.05);
        }
        search_free(&search);
        text_free(&wkt);
        pool_free(&pool);
    }
}

// No clear line to the area is shorter than the field's way, which ends on the edge that it names.
static void check_last_legs(const Roadmap *map, const ExitField *field)
{
    for (uint32_t node = 0; node < map->node_count; node++) {
        const Vec2 at = map->nodes[node].at;
        for (uint32_t i = 0; i < field->area->count; i++) {
            const Vec2 end = edge_nearest(field->area->edges[i], at);
            if (roadmap_is_clear(map, at, end))
                assert_between(field->length[node], 0, vec_distance(at, end));
        }
        if (field->onward[node] != NO_NODE)
            assert_int_equal(field->edge[node], field->edge[field->onward[node]]);
    }
}

// Large plans search so. Crowded plans have many parts, and ways that are far from straight.
static void searching_nearby_finds_ways_as_short_as_searching_everywhere(void **state)
{
    static const double SIZES[] = {25, 120, 1500};
    Random random = random_stream(7, 0, 0);
    int outcomes[2] = {0};
    for (int plan = 0; plan < 12; plan++) {
        Pool pool = {0};
        Text wkt = random_plan(&random, SIZES[plan % 3], 2 + 10 * plan);
        const Outline floor = outline_of_wkt(wkt.bytes, &pool);
        const Outline exits = outline_of_wkt("POLYGON ((1 1, 9 1, 9 9, 1 9, 1 1))", &pool);
        const Roadmap map = roadmap_of(&floor, RADIUS, &pool);
        const ExitField field = exit_field_build(&map, &exits, &pool);
        Roadmap large = map;
        large.searches_nearby = true;
        assert_false(map.searches_nearby);
        const ExitField large_field = exit_field_build(&large, &exits, &pool);
        check_last_legs(&large, &large_field);
        PathSearch plain = {.map = &map};
        PathSearch nearby = {.map = &large};
        for (int trial = 0; trial < 150; trial++) {
            const Vec2 from = random_free_point(&random, &floor, &map.walls, RADIUS);
            const Vec2 to = random_free_point(&random, &floor, &map.walls, RADIUS);
            const bool has_way = search_to_point(&plain, from, to);
            outcomes[has_way]++;
            assert_int_equal(search_can_reach(&nearby, from, to), has_way);
            assert_int_equal(search_to_point(&nearby, from, to), has_way);
            if (has_way)
                assert_between(nearby.length, plain.length - 1e-3,
                               plain.length * (plain.length > 300 ? 1.001 : 1) + 1e-3);
            const bool has_exit = search_to_exit(&plain, &field, from);
            assert_int_equal(search_to_exit(&nearby, &large_field, from), has_exit);
            if (has_exit)
                assert_near(nearby.length, plain.length, 1e-3);
        }
        search_free(&plain);
        search_free(&nearby);
        text_free(&wkt);
        pool_free(&pool);
    }
    assert_true(outcomes[false] > 100 && outcomes[true] > 100);
}

// A town of `side` by `side` blocks, 30 m apart, each a little out of line.
static Text block_town(Random *random, int side)
{
    Text wkt = {0};
    text_print(&wkt, "POLYGON ((0 0, %d 0, %d %d, 0 %d, 0 0)", 30 * side, 30 * side, 30 * side,
               30 * side);
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            const double x = 30 * column + uniform_between(random, 1, 7);
            const double y = 30 * row + uniform_between(random, 1, 7);
            text_print(&wkt, ", (%g %g, %g %g, %g %g, %g %g, %g %g)", x, y, x + 22, y, x + 22,
                       y + 22, x, y + 22, x, y);
        }
    }
    text_print(&wkt, ")");
    return wkt;
}

static void a_long_route_by_milestones_is_as_short_as_the_path(void **state)
{
    Random random = random_stream(8, 0, 0);
    Pool pool = {0};
    Text wkt = block_town(&random, 40);
    const Outline floor = outline_of_wkt(wkt.bytes, &pool);
    const Roadmap map = roadmap_of(&floor, RADIUS, &pool);
    assert_true(map.searches_nearby);
    Roadmap small = map;
    small.searches_nearby = false;
    PathSearch plain = {.map = &small};
    PathSearch search = {.map = &map};
    const PathContext path_context = {.search = &search, .dt = 0.5F};
    uint32_t most_milestones = 0;
    for (int trial = 0; trial < 40; trial++) {
        Vec2 at = random_free_point(&random, &floor, &map.walls, 2 * RADIUS);
        const Vec2 to = random_free_point(&random, &floor, &map.walls, 2 * RADIUS);
        Route route;
        assert_true(search_to_point(&plain, at, to));
        assert_true(route_to_point(&route, &path_context, at, to));
        most_milestones = max_u32(most_milestones, route.milestones);
        for (double walked = 0; vec_distance(at, to) > 0.01F;) {
            const Vec2 velocity = route_steer(&route, &path_context, at, 1);
            route_check(&route, &path_context, at, velocity);
            at = vec_step(at, velocity, path_context.dt);
            walked += max_float(vec_length(velocity) * path_context.dt, 1e-3F);
            assert_between(walked, 0, 1.002 * plain.length + 0.5);
            assert_true(edge_grid_contains(&map.walls, at));
        }
    }
    assert_between(most_milestones, 2, MOST_MILESTONES);
    search_free(&plain);
    search_free(&search);
    text_free(&wkt);
    pool_free(&pool);
}

static size_t count_reachable(const Waypoints *waypoints, uint32_t from, bool *seen)
{
    size_t count = 1;
    seen[from] = true;
    const Waypoint *waypoint = &waypoints->list.items[from];
    for (size_t k = 0; k < waypoint->neighbours.count; k++)
        count += seen[waypoint->neighbours.items[k]]
                     ? 0
                     : count_reachable(waypoints, waypoint->neighbours.items[k], seen);
    return count;
}

static void made_waypoints_are_spread_connected_and_on_the_floor(void **state)
{
    Random random = random_stream(2, 0, 0);
    for (int plan = 0; plan < 8; plan++) {
        Pool pool = {0};
        Text wkt = random_plan(&random, 40, 25);
        Oracle *oracle = oracle_create(wkt.bytes);
        const Outline floor = outline_of_wkt(wkt.bytes, &pool);
        const Roadmap map = roadmap_of(&floor, RADIUS, &pool);
        Waypoints waypoints = {0};
        Text notes = {0};
        Error error;
        assert_true(waypoints_generate(&waypoints, &map, &floor, 25, 0.25, &notes, &error));
        const Waypoint *all = waypoints.list.items;
        const size_t count = waypoints.list.count;
        assert_between(count, 18, 25);
        assert_int_equal(count_reachable(&waypoints, 0, (bool[25]){0}), count);
        long stops = 0;
        for (size_t i = 0; i < count; i++) {
            stops += all[i].is_stop;
            assert_between(
                oracle_clearance(oracle, as_point(all[i].centre), as_point(all[i].centre)),
                all[i].radius, INFINITY);
            assert_true(oracle_connects(oracle, 0.99 * RADIUS, as_point(all[0].centre),
                                        as_point(all[i].centre)));
            for (size_t j = 0; j < i; j++)
                assert_between(vec_distance(all[i].centre, all[j].centre), 1.8, INFINITY);
        }
        assert_int_equal(stops, lround((double)count / 4));
        waypoints_free(&waypoints);
        text_free(&notes);
        oracle_destroy(oracle);
        text_free(&wkt);
        pool_free(&pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_corner_costs_its_tangents_and_its_arc),
        cmocka_unit_test(paths_exist_when_geos_says_so_and_are_clear_and_shortest),
        cmocka_unit_test(the_nearest_exit_is_the_nearest_by_path),
        cmocka_unit_test(no_first_leg_to_an_exit_is_passed_over),
        cmocka_unit_test(searching_nearby_finds_ways_as_short_as_searching_everywhere),
        cmocka_unit_test(a_long_route_by_milestones_is_as_short_as_the_path),
        cmocka_unit_test(made_waypoints_are_spread_connected_and_on_the_floor),
    };
    return RUN_TESTS(tests);
}
