// Reading a grid of heights, its steep ground and its contours.
#include "math/geometry/contours.h"
#include "math/geometry/terrain_floor.h"
#include "support/grids.h"
#include "support/oracle.h"

#define HEADER "ncols 3\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 2\n"

static Terrain parse(const char *text, Pool *pool)
{
    Terrain terrain;
    Error error;
    require(terrain_parse(&terrain, "g.asc", text, pool, &error), "%s", error.message);
    return terrain;
}

static Terrain terrain_of(HeightFormula *height, double cell, Pool *pool)
{
    write_grid("g.asc", height, (Point){100, 100}, cell);
    Text text = read_bytes("g.asc");
    const Terrain terrain = parse(text_string(&text), pool);
    text_free(&text);
    return terrain;
}

// Each is the plane z = x / 2 + 2 y - 46.5.
static void every_spelling_of_a_grid_gives_the_same_ground(void **state)
{
    const char *const texts[] = {
        HEADER "5 6 7\n1 2 3\n",
        "\xef\xbb\xbfNCOLS 3\r\nNROWS 2\r\nXLLCORNER 10\r\nYLLCORNER 20\r\nCELLSIZE 2\r\n5 6 "
        "7\r\n1 2 3",
        "ncols\t3\nnrows\t2\nxllcenter 11\nyllcenter 21\ndx 2\ndy 2\n\n 5 6 7 1\n2 3\n\n",
        "cellsize 2,0\nyllcorner 20,0\nxllcorner 10,0\nnrows 2\nncols 3\n5,0 6,0 7,0\n1,0 2,0 "
        "3,0\n",
        HEADER "NODATA_value nan\n5e0 +6 7.000\n1 2 3\n",
        HEADER "NODATA_value -3.4028234663852886e+38\n5 6 7\n1 2 3\n"};
    Pool pool = {0};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Terrain terrain = parse(texts[i], &pool);
        assert_null(terrain.lacks_data);
        assert_near(terrain_height(&terrain, (Point){11, 21}), 1, 1e-9);
        assert_near(terrain_height(&terrain, (Point){14, 22}), 4.5, 1e-9);
        assert_near(terrain_height(&terrain, (Point){16, 24}), 9.5, 1e-9);
        assert_near(terrain_gradient(&terrain, (Point){12, 21}).x, 0.5, 1e-6);
        assert_near(terrain_gradient(&terrain, (Point){12, 21}).y, 2, 1e-6);
    }
    const Terrain oblong =
        parse("ncols 3\nnrows 2\nxllcorner 10\nyllcorner 20\ndx 2\ndy 8\n5 6 7\n1 2 3\n", &pool);
    assert_near(terrain_height(&oblong, (Point){13, 28}), 4, 1e-9);
    pool_free(&pool);
}

static void every_mark_of_a_cell_without_data_is_known(void **state)
{
    const char *const texts[] = {
        HEADER "5 6 -9999\n1 2 3\n", HEADER "5 6 NaN\n1 2 3\n", HEADER "5 6 *\n1 2 3\n",
        HEADER "nodata_value 0\n5 6 0\n1 2 3\n",
        HEADER "NODATA_value -3.4028234663852886e+38\n5 6 -3.402823e+38\n1 2 3\n"};
    Pool pool = {0};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Terrain terrain = parse(texts[i], &pool);
        require(terrain.lacks_data != NULL, "grid %zu has data everywhere", i);
        for (size_t cell = 0; cell < 6; cell++)
            assert_true(terrain.lacks_data[cell] == (cell == 5));
        assert_true(terrain.lowest == 1 && terrain.highest == 6);
    }
    pool_free(&pool);
}

static void a_faulty_grid_is_refused_with_its_place(void **state)
{
    const char *const cases[][2] = {
        {HEADER "5 6 7\n1 2\n", "g.asc:7: the grid ends after 5 heights"},
        {HEADER "5 6 7\n1 2 3 4\n", "g.asc:7: there are more than the 6"},
        {HEADER "5 6 7\n1 two 3\n", "g.asc:7: 'two', in row 2 and column 2"},
        {HEADER "5 6 -32768\n1 2 3\n", "give it as NODATA_value"},
        {HEADER "xllcenter 11\n5 6 7\n1 2 3\n", "both xllcorner and xllcenter"},
        {"ncols 3\nnrows 2\n5 6 7\n1 2 3\n", "the header lacks xllcorner"},
        {"ncols 3\nnrows 2\nxllcorner 9\nyllcorner 38\ncellsize 0.0003\n5 6 7\n1 2 3\n",
         "in degrees"},
        {"ncols 9000\nnrows 9000\nxllcorner 0\nyllcorner 0\ncellsize 1\n", "more than the limit"},
        {"north: 5\n", "g.asc:1: 'north:' is not in the header"}};
    Pool pool = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Terrain terrain;
        Error error;
        assert_false(terrain_parse(&terrain, "g.asc", cases[i][0], &pool, &error));
        assert_mentions(error.message, cases[i][1]);
    }
    pool_free(&pool);
}

static Point middle;

// Its slope is a fiftieth of the distance from the middle.
static double bowl(Point at)
{
    return (pow(at.x - middle.x, 2) + pow(at.y - middle.y, 2)) / 100;
}

static void the_walkable_part_of_a_bowl_is_a_disc(void **state)
{
    Random random = random_stream(1, 0, 0);
    Error error;
    Shape *floor = shape_parse("plan", "POLYGON ((0 0, 100 0, 100 100, 0 100, 0 0))", &error);
    for (int trial = 0; trial < 12; trial++) {
        Pool pool = {0};
        middle = (Point){uniform_between(&random, 42, 58), uniform_between(&random, 42, 58)};
        const double radius = uniform_between(&random, 20, 38);
        const double cell = trial % 2 == 0 ? 1 : 2.5;
        const Terrain terrain = terrain_of(bowl, cell, &pool);
        SteepGround steep;
        require(terrain_find_steep(&terrain, floor, radius / 50, &pool, &steep, &error), "%s",
                error.message);
        assert_near(10000 - steep.area, M_PI * radius * radius, 1.5 * cell * radius);
        Oracle *rest = oracle_create(steep.rest);
        Oracle *taken = oracle_create(steep.wkt);
        for (int i = 0; i < 200; i++) {
            const Point at = {uniform_between(&random, 0, 100), uniform_between(&random, 0, 100)};
            const double beyond = hypot(at.x - middle.x, at.y - middle.y) - radius;
            assert_true(fabs(beyond) < cell || (oracle_contains(rest, at) == (beyond < 0) &&
                                                oracle_contains(taken, at) == (beyond > 0)));
        }
        oracle_destroy(rest);
        oracle_destroy(taken);
        pool_free(&pool);
    }
    shape_free(floor);
}

static double diagonal_cliff(Point at)
{
    return at.x + at.y > 100.5 ? 20 : 0;
}

static void a_diagonal_cliff_has_no_gaps(void **state)
{
    Pool pool = {0};
    Error error;
    Shape *floor = shape_parse("plan", "POLYGON ((0 0, 100 0, 100 100, 0 100, 0 0))", &error);
    const Terrain terrain = terrain_of(diagonal_cliff, 5, &pool);
    SteepGround steep;
    require(terrain_find_steep(&terrain, floor, 0.7, &pool, &steep, &error), "%s", error.message);
    Oracle *rest = oracle_create(steep.rest);
    assert_true(oracle_connects(rest, 0.05, (Point){10, 10}, (Point){80, 10}));
    assert_false(oracle_connects(rest, 0.05, (Point){10, 10}, (Point){90, 90}));
    oracle_destroy(rest);
    shape_free(floor);
    pool_free(&pool);
}

static void the_contours_of_a_bowl_are_circles(void **state)
{
    Pool pool = {0};
    middle = (Point){50, 50};
    const Terrain terrain = terrain_of(bowl, 1, &pool);
    const Contours contours = contours_over(&terrain, (Box){{0, 0}, {100, 100}});
    assert_near(contours.interval, 5, 0);
    double length = 0;
    for (size_t i = 0; i < contours.pieces.count; i++) {
        const Segment line = contours.pieces.items[i].segment;
        assert_near(bowl(line.from), 5.0 * contours.pieces.items[i].step, 0.02);
        if (contours.pieces.items[i].step == 4)
            length += hypot(line.to.x - line.from.x, line.to.y - line.from.y);
    }
    assert_near(length, 2 * M_PI * sqrt(20 * 100), 0.2);
    free(contours.pieces.items);
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_of_a_grid_gives_the_same_ground),
        cmocka_unit_test(every_mark_of_a_cell_without_data_is_known),
        cmocka_unit_test(a_faulty_grid_is_refused_with_its_place),
        cmocka_unit_test(the_walkable_part_of_a_bowl_is_a_disc),
        cmocka_unit_test(a_diagonal_cliff_has_no_gaps),
        cmocka_unit_test(the_contours_of_a_bowl_are_circles),
    };
    return RUN_TESTS(tests);
}
