// Ways and travel times on random hills among random obstacles.
#include "engine/navigation/slope_search.h"
#include "engine/navigation/travel_field.h"
#include "support/grids.h"
#include "support/oracle.h"
#include "support/plans.h"

enum { SIZE = 60, HILLS = 4 };

static const float RADIUS = 0.2F;

static struct {
    Point top;
    double height;
} hills[HILLS];

static double hilly(Point at)
{
    double z = 0;
    for (size_t i = 0; i < HILLS; i++)
        z += hills[i].height *
             exp(-(pow(at.x - hills[i].top.x, 2) + pow(at.y - hills[i].top.y, 2)) / 120);
    return z;
}

typedef struct {
    Outline floor;
    Terrain terrain;
    Roadmap map;
    Oracle *oracle;
    Pool pool;
} HillSite;

static void make_site(HillSite *site, Random *random, int obstacles)
{
    *site = (HillSite){0};
    for (size_t i = 0; i < HILLS; i++) {
        hills[i].top = (Point){uniform_between(random, 0, SIZE), uniform_between(random, 0, SIZE)};
        hills[i].height = uniform_between(random, -4, 4);
    }
    write_grid("g.asc", hilly, (Point){SIZE, SIZE}, 1);
    Text grid = read_bytes("g.asc");
    Text plan = random_plan(random, SIZE, obstacles);
    Error error;
    require(terrain_parse(&site->terrain, "g.asc", text_string(&grid), &site->pool, &error), "%s",
            error.message);
    site->floor = outline_of_wkt(plan.bytes, &site->pool);
    site->map = roadmap_of(&site->floor, RADIUS, &site->pool);
    site->oracle = oracle_create(plan.bytes);
    slope_graph_build(&site->map, &site->floor, (SlopedGround){&site->terrain, .steepest = 5}, 1,
                      &site->pool);
    text_free(&grid);
    text_free(&plan);
}

static void free_site(HillSite *site)
{
    oracle_destroy(site->oracle);
    pool_free(&site->pool);
}

// Checks that a body fits along it.
static double time_of_path(const HillSite *site, const PathSearch *search, Vec2 from, Vec2 to)
{
    double time = 0;
    for (size_t i = 0; i <= search->nodes.count; i++) {
        const Vec2 next = i < search->nodes.count ? site->map.nodes[search->nodes.items[i]].at : to;
        assert_between(oracle_clearance(site->oracle, as_point(from), as_point(next)), 0.19,
                       INFINITY);
        time += tobler_time(hilly, as_point(from), as_point(next));
        from = next;
    }
    return time;
}

static void a_way_is_clear_rightly_timed_and_not_beaten_by_one_through_another_point(void **state)
{
    Random random = random_stream(7, 0, 0);
    int quicker = 0;
    for (int trial = 0; trial < 5; trial++) {
        HillSite site;
        make_site(&site, &random, 5 * trial);
        PathSearch search = {.map = &site.map};
        for (int pair = 0; pair < 25; pair++) {
            const Vec2 from = random_free_point(&random, &site.floor, &site.map.walls, 0.3F);
            const Vec2 to = random_free_point(&random, &site.floor, &site.map.walls, 0.3F);
            if (!search_to_point(&search, from, to))
                continue;
            const double shortest = time_of_path(&site, &search, from, to);
            assert_true(way_to_point(&search, from, to));
            const double time = time_of_path(&site, &search, from, to);
            assert_near(search.length, time, 0.01 * time + 0.05);
            assert_between(time, 0, shortest + 0.05);
            quicker += time < 0.95 * shortest;
            for (int i = 0; i < 20; i++) {
                const Vec2 via = random_free_point(&random, &site.floor, &site.map.walls, 0.3F);
                if (!search_to_point(&search, from, via))
                    continue;
                const double first = time_of_path(&site, &search, from, via);
                assert_true(search_to_point(&search, via, to));
                assert_between(time, 0, 1.04 * (first + time_of_path(&site, &search, via, to)));
            }
        }
        search_free(&search);
        free_site(&site);
    }
    assert_between(quicker, 10, 125);
}

// The two are worked out on different meshes, by different methods.
static void the_travel_field_agrees_with_the_ways_to_an_exit(void **state)
{
    Random random = random_stream(8, 0, 0);
    for (int trial = 0; trial < 3; trial++) {
        HillSite site;
        make_site(&site, &random, 4 * trial);
        const Vec2 at = random_free_point(&random, &site.floor, &site.map.walls, 2);
        Target exit = {.area = outline_of_wkt(
                           pool_print(&site.pool, "POLYGON ((%g %g, %g %g, %g %g, %g %g))", at.x,
                                      at.y, at.x + 1, at.y, at.x, at.y + 1, at.x, at.y),
                           &site.pool)};
        target_prepare(&exit, &site.map, &site.pool);
        const FloorMesh mesh =
            floor_mesh_build(&site.map, &site.floor, &exit, 1, 40000, &site.pool);
        const TravelField field = travel_field_create(&mesh, 1, &site.pool);
        float *slowness = POOL_NEW(&site.pool, float, mesh.node_count);
        for (uint32_t node = 0; node < mesh.node_count; node++)
            slowness[node] = 1;
        travel_field_march(&field, &mesh, (MarchInput){&(uint32_t){0}, 1, slowness, NULL});
        PathSearch search = {.map = &site.map};
        for (uint32_t node = 0; node < mesh.node_count; node += 17) {
            if (way_to_exit(&search, &exit.shortest, mesh.nodes[node].at))
                assert_between(travel_field_best(&field, node)->time, 0.96 * search.length - 0.3,
                               1.1 * search.length + 0.5);
        }
        search_free(&search);
        free_site(&site);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_way_is_clear_rightly_timed_and_not_beaten_by_one_through_another_point),
        cmocka_unit_test(the_travel_field_agrees_with_the_ways_to_an_exit),
    };
    return RUN_TESTS(tests);
}
