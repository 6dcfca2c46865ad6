// world.objects, as a scenario loads it.
#include "support/testing.h"

#include "io/building/objects.h"

static void write_scene(void)
{
    write_file("hall.wkt", "POLYGON ((0 0, 30 0, 30 20, 0 20, 0 0))");
    write_file("exit.wkt", "POLYGON ((29 0, 30 0, 30 20, 29 20, 29 0))");
    write_file("s.ini", "[run]\nmodel = walk\nduration = 5\n[world]\ngeometry = hall.wkt\n"
                        "[crowd]\nagents = 5\n[walk]\nexit = exit.wkt\n");
}

static void objects_are_stored_and_change_no_result(void **state)
{
    write_scene();
    write_file("o.csv",
               "wkt,kind,height\n\"LINESTRING (15 0, 15 20)\",wall,\nPOINT (3 4),Tree,7\n");
    const Printed plain = *run_ok("s.ini");
    const Printed with = *run_ok("s.ini --set world.objects=o.csv -o t.h5");
    assert_string_equal(with.out, plain.out);
    assert_string_equal(with.err, "");
    assert_mentions(shell("rm o.csv && crowdrun verify t.h5")->out, "identical");
}

static void a_faulty_row_is_named(void **state)
{
    static const char *const CASES[][2] = {
        {"\"POLYGON ((0 0, 1 0, 1 1, 0 1))\",building,", "not closed"},
        {"\"LINESTRING (0 0)\",wall,", "two vertices"},
        {"\"LINESTRING (0 0, 1 1 2 2)\",wall,", "comma missing"},
        {"\"POINT (1,5 2,5)\",tree,", "decimal points"},
        {"POINT (1 2,tree,", "cut short"},
        {"CIRCLE (1 2),tree,", "is no POINT"},
        {"POINT (1 2) POINT (3 4),tree,", "row of its own"},
        {"POINT (1e300 2),tree,", "past the limit"},
        {"POINT (1 2),,3", "kind is blank"},
        {"POINT (1 2),tree,-3", "outside the range"}};
    write_scene();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_file("o.csv", "wkt,kind,height\nPOINT (1 1),tree,5\n%s\n", CASES[i][0]);
        const Printed *run = shell("crowdrun run s.ini --set world.objects=o.csv");
        assert_int_equal(run->status, 65);
        assert_mentions(run->err, "o.csv:3");
        assert_mentions(run->err, CASES[i][1]);
    }
}

static void doubtful_tables_get_notes(void **state)
{
    write_scene();
    write_file("o.csv", "wkt,kind\nPOINT (9000 1),bensh\nPOINT (9000 2),bensh\n");
    const Printed *run = run_ok("s.ini --set world.objects=o.csv");
    assert_mentions(run->err, "o.csv:2: the kind 'bensh' is unknown");
    assert_mentions(run->err, "did you mean 'bench'?");
    assert_null(strstr(run->err, "o.csv:3"));
    assert_mentions(run->err, "same coordinates");
}

static void every_form_of_wkt_gives_its_parts(void **state)
{
    Drawing drawing = {0};
    Error error;
    assert_true(drawing_add_wkt(
        &drawing,
        "SRID=3067;GeometryCollection(MULTIPOINT Z (1 2 9, (3 4 9)), POINT EMPTY, MultiLineString"
        "((0 0,1 1),(2 2,3 3,4 4)), MULTIPOLYGON (((0 0,0 4,4 4,4 0,0 0),(1 1,2 1,2 2,1 2,1 1)),"
        "((5 5,7 5,5 8,5 5))))",
        &error));
    static const DrawnPart WANTED[] = {
        {DRAWN_POINT, 0, 1}, {DRAWN_POINT, 1, 1}, {DRAWN_LINE, 2, 2},  {DRAWN_LINE, 4, 3},
        {DRAWN_SHELL, 7, 4}, {DRAWN_HOLE, 12, 4}, {DRAWN_SHELL, 17, 3}};
    assert_int_equal(drawing.parts.count, COUNT_OF(WANTED));
    for (size_t i = 0; i < COUNT_OF(WANTED); i++) {
        assert_int_equal(drawing.parts.items[i].kind, WANTED[i].kind);
        assert_int_equal(drawing.parts.items[i].first, WANTED[i].first);
        assert_int_equal(drawing.parts.items[i].count, WANTED[i].count);
    }
    Pool pool = {0};
    assert_near(drawing_outline(&drawing, 4, (Point){0, 0}, &pool).area, 15, 1e-9);
    assert_near(drawing_outline(&drawing, 6, (Point){0, 0}, &pool).area, 3, 1e-9);
    pool_free(&pool);
    drawing_free(&drawing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_are_stored_and_change_no_result),
        cmocka_unit_test(a_faulty_row_is_named),
        cmocka_unit_test(doubtful_tables_get_notes),
        cmocka_unit_test(every_form_of_wkt_gives_its_parts),
    };
    return RUN_TESTS(tests);
}
