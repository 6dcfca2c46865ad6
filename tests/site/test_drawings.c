// `crowdrun site` on DXF drawings whose areas follow from their dimensions.
#include "support/sites.h"

enum { NO_UNIT = 0, INCHES = 1, FEET = 2, MILLIMETRES = 4, CENTIMETRES = 5, METRES = 6 };

static Text entities;

static void line(const char *layer, double x, double y, double x2, double y2)
{
    text_print(&entities,
               "0\nLINE\n8\n%s\n10\n%.12g\n20\n%.12g\n30\n3\n11\n%.12g\n21\n%.12g\n31\n3\n", layer,
               x, y, x2, y2);
}

static void polyline(const char *layer, bool is_closed, const double *xy, size_t count)
{
    text_print(&entities, "0\nLWPOLYLINE\n8\n%s\n90\n%zu\n70\n%d\n", layer, count / 2, is_closed);
    for (size_t i = 0; i < count; i += 2)
        text_print(&entities, "10\n%.12g\n20\n%.12g\n", xy[i], xy[i + 1]);
}

#define POLYLINE(layer, is_closed, ...)                                                            \
    polyline(layer, is_closed, (double[]){__VA_ARGS__},                                            \
             sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static void box(const char *layer, double x, double y, double x2, double y2)
{
    POLYLINE(layer, true, x, y, x2, y, x2, y2, x, y2);
}

// It defines the block POST, a square of 1 by 1 on the layer 0.
static void save(const char *path, int unit)
{
    write_file(path,
               "0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n%d\n0\nENDSEC\n0\nSECTION\n2\nBLOCKS\n"
               "0\nBLOCK\n8\n0\n2\nPOST\n70\n0\n10\n0\n20\n0\n0\nLWPOLYLINE\n8\n0\n90\n4\n70\n1\n"
               "10\n0\n20\n0\n10\n1\n20\n0\n10\n1\n20\n1\n10\n0\n20\n1\n0\nENDBLK\n0\nENDSEC\n"
               "0\nSECTION\n2\nENTITIES\n%s0\nENDSEC\n0\nEOF\n",
               unit, text_string(&entities));
    text_free(&entities);
}

// 20 by 10 with a block of 2 by 2, times `scale`.
static void hall(double scale)
{
    box("Walkable Area", 0, 0, 20 * scale, 10 * scale);
    box("obstacles", 4 * scale, 4 * scale, 6 * scale, 6 * scale);
    box("EXIT", 19 * scale, 4 * scale, 20 * scale, 6 * scale);
}

static void named_layers_give_a_site_that_evacuates(void **state)
{
    need_gdal();
    hall(1);
    box("jps-distributions", 1, 1, 3, 9);
    box("title block", -50, -50, 50, 50);
    line("exit signs", 1, 1, 2, 2);
    save("a.dxf", METRES);
    const Printed site = site_ok("a.dxf --plot out/plan.svg");
    assert_near(number_of(&site, "area"), 196, 1e-9);
    assert_near(number_of(&site, "obstacles"), 1, 0);
    assert_near(number_of(&site, "exits"), 1, 0);
    assert_mentions(site.err, "left out: 'title block' (1 area)");
    assert_true(wkt_file_holds("out/spawn.wkt", (Point){2, 5}));
    assert_false(wkt_file_holds("out/spawn.wkt", (Point){10, 5}));
    assert_int_equal(shell("grep -q Walkable out/plan.svg")->status, 0);
    assert_site_evacuates();
}

static void blocks_circles_arcs_and_hatches_are_obstacles(void **state)
{
    need_gdal();
    box("walkable", 0, 0, 30, 10);
    text_print(&entities,
               "0\nINSERT\n8\nobstacle\n2\nPOST\n10\n3\n20\n3\n41\n2\n42\n3\n50\n30\n"
               "0\nCIRCLE\n8\nobstacle\n10\n10\n20\n5\n40\n2\n"
               // Half a disc, as a polyline with a bulge.
               "0\nLWPOLYLINE\n8\nobstacle\n90\n2\n70\n1\n10\n14\n20\n5\n42\n1\n10\n18\n20\n5\n"
               "0\nARC\n8\nobstacle\n10\n21\n20\n5\n40\n1\n50\n0\n51\n180\n"
               "0\nTEXT\n8\nobstacle\n10\n1\n20\n1\n40\n1\n1\nStage\n"
               "0\nHATCH\n8\nobstacle\n2\nSOLID\n70\n1\n91\n2\n"
               "92\n2\n72\n0\n73\n1\n93\n4\n10\n24\n20\n1\n10\n27\n20\n1\n10\n27\n20\n3\n10\n24\n20"
               "\n3\n97\n0\n"
               "92\n2\n72\n0\n73\n1\n93\n4\n10\n24\n20\n6\n10\n25\n20\n6\n10\n25\n20\n8\n10\n24\n20"
               "\n8\n97\n0\n");
    save("a.dxf", METRES);
    const Printed site = site_ok("a.dxf");
    assert_near(number_of(&site, "area"), 300 - 6 - 4 * M_PI - 2 * M_PI - 0.02 * M_PI - 6 - 2,
                0.05);
    assert_near(number_of(&site, "obstacles"), 6, 0);
}

static void walls_drawn_as_lines_enclose_a_floor(void **state)
{
    need_gdal();
    // An L of 20 by 10 and 8 by 10, with a partition and an outer door.
    POLYLINE("A-WALL", false, 20, 6, 20, 10, 8, 10, 8, 20, 0, 20, 0, 0, 20, 0, 20, 4);
    line("A-WALL", 10, 0, 10, 4);
    line("A-WALL", 10, 5, 10, 10);
    line("exits", 20, 4, 20, 6);
    save("a.dxf", METRES);
    const Printed site = site_ok("a.dxf");
    assert_near(number_of(&site, "area"), 280, 1.5);
    assert_false(wkt_file_holds("out/plan.wkt", (Point){10, 2}));
    assert_true(wkt_file_holds("out/plan.wkt", (Point){10, 4.5}));
    assert_false(wkt_file_holds("out/plan.wkt", (Point){12, 12}));
    assert_site_evacuates();
}

static void a_door_drawn_as_a_line_has_the_flow_of_a_door(void **state)
{
    need_gdal();
    POLYLINE("walls", false, 0, 4, 0, 0, 10, 0, 10, 10, 0, 10, 0, 5.2);
    line("exits", 0, 4, 0, 5.2);
    save("a.dxf", METRES);
    site_ok("a.dxf");
    write_file("beyond.wkt", "POLYGON ((-0.5 4, -0.2 4, -0.2 5.2, -0.5 5.2, -0.5 4))");
    const char *const scene = "out/site.ini --set crowd.agents=150";
    const double through_door =
        number_of(run_ok("%s --set walk.exit=beyond.wkt", scene), "evacuation_time");
    assert_near(number_of(run_ok("%s", scene), "evacuation_time"), through_door,
                0.15 * through_door);
}

static void double_walls_are_solid_and_their_rooms_are_not(void **state)
{
    need_gdal();
    box("walls", -0.3, -0.3, 20.3, 10.3);
    box("walls", 0, 0, 20, 10);
    box("walls", 4, 4, 6, 6);
    box("exit", 19, 4, 20.3, 6);
    save("a.dxf", METRES);
    const Printed site = site_ok("a.dxf");
    assert_near(number_of(&site, "area"), 196, 0.7);
    assert_site_evacuates();
}

static void what_is_nearly_valid_is_mended_and_noted(void **state)
{
    need_gdal();
    POLYLINE("walkable", false, 0, 0, 20, 0, 20, 10, 0, 10);
    POLYLINE("obstacle", true, 4, 4, 6, 6, 6, 4, 4, 6);
    line("obstacle", 9, 9, 9.004, 9);
    box("exit", 20.2, 4, 21, 6);
    box("exit", 40, 4, 41, 6);
    save("a.dxf", METRES);
    const Printed site = site_ok("a.dxf");
    assert_near(number_of(&site, "area"), 198, 1e-6);
    assert_near(number_of(&site, "exits"), 1, 0);
    assert_mentions(site.err, "open polylines were closed (1)");
    assert_mentions(site.err, "crossed themselves were mended (1)");
    assert_mentions(site.err, "under 5 cm long were dropped (1)");
    assert_mentions(site.err, "the exit at (40.5, 5.0) is not on the floor");
    assert_site_evacuates();
}

static void nobody_starts_in_a_room_without_a_way_out(void **state)
{
    need_gdal();
    hall(1);
    line("obstacles", 10, 0, 10, 4.9);
    line("obstacles", 10, 5.1, 10, 10);
    save("a.dxf", METRES);
    const Printed site = site_ok("a.dxf");
    assert_mentions(site.err, "no exit can be reached from");
    assert_site_evacuates();
}

static void the_unit_is_read_or_questioned(void **state)
{
    need_gdal();
    hall(1);
    save("small.dxf", MILLIMETRES);
    assert_refused(65, "crowdrun site small.dxf -o none", "small.dxf", "0.02 m by 0.01 m",
                   "20 m with --unit m");
    Printed site = site_ok("small.dxf --unit m");
    assert_near(number_of(&site, "area"), 196, 1e-9);
    hall(100);
    save("cm.dxf", CENTIMETRES);
    shell("tr '\\n' '\\r' <cm.dxf >mac.dxf");
    site = site_ok("mac.dxf");
    assert_near(number_of(&site, "area"), 196, 1e-9);
    hall(1000);
    save("large.dxf", NO_UNIT);
    assert_refused(65, "crowdrun site large.dxf -o none", "20000 m by 10000 m",
                   "20 m with --unit mm");
    site = site_ok("large.dxf --unit mm --clip 0,0,10000,10000 --layers ignore=exit");
    assert_near(number_of(&site, "area"), 96, 1e-9);
    assert_int_not_equal(shell("test -e none")->status, 0);
}

static void unclear_layers_are_listed(void **state)
{
    need_gdal();
    box("Boden", 0, 0, 20, 10);
    box("Stand 1", 4, 4, 6, 6);
    box("Stand 2", 8, 4, 9, 6);
    line("Ausgang", 20, 4, 20, 6);
    save("a.dxf", METRES);
    assert_refused(65, "crowdrun site a.dxf -o none", "--layers", "'Boden' (1 area)",
                   "'Ausgang' (1 line)");
    assert_refused(65, "crowdrun site a.dxf -o none --layers walkable=Bodem",
                   "did you mean 'Boden'");
    assert_refused(64, "crowdrun site a.dxf -o none --layers floor=Boden", "walkable");
    const Printed site = site_ok("a.dxf --layers 'walkable=boden,obstacle=Stand*,exit=Ausgang'");
    assert_near(number_of(&site, "area"), 194, 1e-9);
    assert_site_evacuates();
}

// A star-shaped outline as single lines in any order and direction, with gaps, in any unit.
static void loose_lines_give_the_area_of_their_polygon(void **state)
{
    need_gdal();
    static const struct {
        int code;
        double metres;
    } UNITS[] = {
        {INCHES, 0.0254}, {FEET, 0.3048}, {MILLIMETRES, 0.001}, {CENTIMETRES, 0.01}, {METRES, 1}};
    enum { CORNERS = 11 };
    for (uint32_t seed = 0; seed < 2 * COUNT_OF(UNITS); seed++) {
        Random random = random_stream(seed, 0, 0);
        const double unit = UNITS[seed / 2].metres;
        const double shift = uniform_between(&random, -1e5, 1e5);
        double radii[CORNERS];
        for (int i = 0; i < CORNERS; i++)
            radii[i] = uniform_between(&random, 8, 20);
        double area = 0;
        for (int k = 0; k < CORNERS; k++) {
            const int i = k * 4 % CORNERS;
            Point ends[2];
            for (int end = 0; end < 2; end++) {
                const double angle = 2 * M_PI * (i + end) / CORNERS;
                const double radius =
                    radii[(i + end) % CORNERS] + uniform_between(&random, -0.01, 0.01);
                ends[(end + k) % 2] =
                    (Point){(shift + radius * cos(angle)) / unit, radius * sin(angle) / unit};
            }
            line("walkable", ends[0].x, ends[0].y, ends[1].x, ends[1].y);
            area += radii[i] * radii[(i + 1) % CORNERS] * sin(2 * M_PI / CORNERS) / 2;
        }
        box("walkable", (shift - 1) / unit, -1 / unit, (shift + 1) / unit, 1 / unit);
        save("a.dxf", UNITS[seed / 2].code);
        const Printed site = site_ok("a.dxf");
        assert_near(number_of(&site, "area"), area - 4, 0.6);
    }
}

static void the_folder_is_whole_and_keeps_what_the_user_wrote(void **state)
{
    need_gdal();
    hall(1);
    save("a.dxf", METRES);
    assert_refused(74, "crowdrun site a.dxf -o fresh --plot missing/a.svg", "missing/a.svg");
    assert_string_equal(shell("ls -A | grep 'fresh\\|part'")->out, "");
    site_ok("a.dxf");
    write_file("out/mine.txt", "mine");
    assert_int_equal(shell("crowdrun site a.dxf -o out/ --layers ignore=exit")->status, 0);
    assert_string_equal(shell("ls out")->out, "mine.txt\nplan.wkt\nsite.ini\nsources.txt\n");
    shell("echo '; edited' >>out/site.ini; cp -r out before");
    assert_refused(64, "crowdrun site a.dxf -o out", "out/site.ini", "edited");
    assert_int_equal(shell("diff -r out before")->status, 0);
    shell("head -c 400 a.dxf >cut.dxf; echo hello >words.txt");
    assert_refused(65, "crowdrun site cut.dxf -o none", "cut.dxf");
    assert_refused(65, "crowdrun site words.txt -o none", "words.txt", "DXF");
    assert_refused(66, "crowdrun site absent.dxf -o none", "absent.dxf");
}

static void only_the_helper_needs_gdal(void **state)
{
    assert_string_equal(shell("for tool in crowdrun statsreport affectopt crowdcluster; do ldd "
                              "\"$(command -v $tool)\"; done | grep gdal")
                            ->out,
                        "");
    shell("mkdir alone && cp \"$(command -v crowdrun)\" alone");
    assert_refused(69, "PATH=/nowhere alone/crowdrun site a.dxf -o none", "libgdal-dev");
    assert_mentions(shell("PATH=/nowhere alone/crowdrun site --help")->out, "--terrain");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_layers_give_a_site_that_evacuates),
        cmocka_unit_test(blocks_circles_arcs_and_hatches_are_obstacles),
        cmocka_unit_test(walls_drawn_as_lines_enclose_a_floor),
        cmocka_unit_test(a_door_drawn_as_a_line_has_the_flow_of_a_door),
        cmocka_unit_test(double_walls_are_solid_and_their_rooms_are_not),
        cmocka_unit_test(what_is_nearly_valid_is_mended_and_noted),
        cmocka_unit_test(nobody_starts_in_a_room_without_a_way_out),
        cmocka_unit_test(the_unit_is_read_or_questioned),
        cmocka_unit_test(unclear_layers_are_listed),
        cmocka_unit_test(loose_lines_give_the_area_of_their_polygon),
        cmocka_unit_test(the_folder_is_whole_and_keeps_what_the_user_wrote),
        cmocka_unit_test(only_the_helper_needs_gdal),
    };
    return RUN_TESTS(tests);
}
