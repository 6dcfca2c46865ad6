// Voronoi cells and distances to walls, against counts on a fine grid and plain searches.
#include "math/geometry/voronoi.h"
#include "support/testing.h"

enum { MOST_SITES = 40 };

typedef struct {
    uint32_t count;
    double x[MOST_SITES], y[MOST_SITES];
    VoronoiCell cells[MOST_SITES];
} TestSites;

static const char *rectangle(Pool *pool, Box box)
{
    return pool_print(pool, "POLYGON ((%.9f %.9f, %.9f %.9f, %.9f %.9f, %.9f %.9f, %.9f %.9f))",
                      box.low.x, box.low.y, box.high.x, box.low.y, box.high.x, box.high.y,
                      box.low.x, box.high.y, box.low.x, box.low.y);
}

static void find_cells(const char *plan_wkt, const char *area_wkt, TestSites *sites)
{
    Pool pool = {0};
    Error error;
    Polyline plan;
    Polyline area;
    assert_true(polyline_parse_area("plan", plan_wkt, &pool, &plan, &error));
    assert_true(polyline_parse_area("area", area_wkt, &pool, &area, &error));
    Voronoi *voronoi =
        voronoi_create((VoronoiRegion){plan_wkt, &plan}, (VoronoiRegion){area_wkt, &area}, &error);
    require(voronoi != NULL &&
                voronoi_cells(voronoi, sites->x, sites->y, sites->count, sites->cells, &error),
            "%s", error.message);
    voronoi_destroy(voronoi);
    pool_free(&pool);
}

static uint32_t nearest_site(const TestSites *sites, Point at)
{
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < sites->count; i++) {
        const Point gap = {sites->x[i] - at.x, sites->y[i] - at.y};
        if (gap.x * gap.x + gap.y * gap.y < least) {
            least = gap.x * gap.x + gap.y * gap.y;
            nearest = i;
        }
    }
    return nearest;
}

static void check_against_grid(const TestSites *sites, Box area)
{
    const double side = 0.025;
    double sizes[MOST_SITES] = {0};
    double overlaps[MOST_SITES] = {0};
    for (int row = 0; row < 400; row++) {
        for (int column = 0; column < 400; column++) {
            const Point at = {(column + 0.5) * side, (row + 0.5) * side};
            const uint32_t site = nearest_site(sites, at);
            sizes[site] += side * side;
            overlaps[site] += boxes_meet(area, (Box){at, at}) ? side * side : 0;
        }
    }
    for (uint32_t i = 0; i < sites->count; i++) {
        assert_near(sites->cells[i].overlap, overlaps[i], 0.04);
        assert_near(sites->cells[i].share * sizes[i], overlaps[i], 0.04);
    }
}

static void random_cells_match_a_grid_and_hold_in_map_coordinates(void **state)
{
    const Point shift = {400000, 5600000};
    for (uint32_t seed = 1; seed <= 20; seed++) {
        Pool pool = {0};
        Random random = random_stream(seed, 0, 0);
        TestSites sites = {.count = seed <= 4 ? seed : 2 * seed};
        TestSites moved = sites;
        for (uint32_t i = 0; i < sites.count; i++) {
            sites.x[i] = uniform_between(&random, 0, 10);
            sites.y[i] = uniform_between(&random, 0, 10);
            moved.x[i] = sites.x[i] + shift.x;
            moved.y[i] = sites.y[i] + shift.y;
        }
        const Box area = {{seed % 6, seed % 7}, {seed % 6 + 4, seed % 7 + 3}};
        find_cells(ROOM, rectangle(&pool, area), &sites);
        check_against_grid(&sites, area);
        find_cells(rectangle(&pool, (Box){shift, {shift.x + 10, shift.y + 10}}),
                   rectangle(&pool, (Box){{shift.x + area.low.x, shift.y + area.low.y},
                                          {shift.x + area.high.x, shift.y + area.high.y}}),
                   &moved);
        double covered = 0;
        for (uint32_t i = 0; i < sites.count; i++) {
            assert_near(moved.cells[i].share, sites.cells[i].share, 1e-7);
            covered += sites.cells[i].overlap;
        }
        assert_near(covered, 12, 1e-10);
        pool_free(&pool);
    }
}

// Four cells meet at each corner of a lattice, where rounding decides their order.
static void a_turned_lattice_has_its_own_density(void **state)
{
    for (int turn = 0; turn < 30; turn++) {
        TestSites sites = {.count = 36};
        for (uint32_t i = 0; i < sites.count; i++) {
            const Point at = {0.7 * (i % 6 - 2.5), 0.7 * (floor(i / 6.0) - 2.5)};
            sites.x[i] = 5 + at.x * cos(0.1 * turn) - at.y * sin(0.1 * turn);
            sites.y[i] = 5 + at.x * sin(0.1 * turn) + at.y * cos(0.1 * turn);
        }
        find_cells(ROOM, "POLYGON ((4.5 4.5, 5.5 4.5, 5.5 5.5, 4.5 5.5, 4.5 4.5))", &sites);
        double density = 0;
        for (uint32_t i = 0; i < sites.count; i++)
            density += sites.cells[i].share;
        assert_near(density, 1 / 0.49, 1e-10);
    }
}

static void the_distance_to_a_polyline_is_that_to_its_nearest_segment(void **state)
{
    Random random = random_stream(3, 0, 0);
    Text wkt = {0};
    text_print(&wkt, "LINESTRING (0 0");
    for (int i = 1; i < 200; i++)
        text_print(&wkt, ", %g %g", uniform_between(&random, 0, 9), i * 0.25);
    text_print(&wkt, ")");
    Pool pool = {0};
    Error error;
    Polyline line;
    assert_true(polyline_parse_line("line", wkt.bytes, &pool, &line, &error));
    for (int trial = 0; trial < 500; trial++) {
        const Point at = {uniform_between(&random, -20, 30), uniform_between(&random, -20, 70)};
        double least = INFINITY;
        for (uint32_t i = 0; i < line.count; i++) {
            const Point a = line.segments[i].from;
            const Point b = line.segments[i].to;
            least = fmin(least, fmin(hypot(at.x - a.x, at.y - a.y), hypot(at.x - b.x, at.y - b.y)));
            if ((at.x - a.x) * (b.x - a.x) + (at.y - a.y) * (b.y - a.y) > 0 &&
                (at.x - b.x) * (a.x - b.x) + (at.y - b.y) * (a.y - b.y) > 0)
                least = fmin(least, fabs((at.x - a.x) * (b.y - a.y) - (at.y - a.y) * (b.x - a.x)) /
                                        hypot(b.x - a.x, b.y - a.y));
        }
        assert_near(polyline_distance(&line, at), least, 1e-10);
    }
    text_free(&wkt);
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_cells_match_a_grid_and_hold_in_map_coordinates),
        cmocka_unit_test(a_turned_lattice_has_its_own_density),
        cmocka_unit_test(the_distance_to_a_polyline_is_that_to_its_nearest_segment),
    };
    return RUN_TESTS(tests);
}
