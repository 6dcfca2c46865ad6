// `crowdrun validate` on a synthetic recording whose speed, density and flow follow from its
// design.
#include "experiment/validation/cells.h"
#include "support/testing.h"

#define PLAN "\"POLYGON ((-1 0, 13 0, 13 2, -1 2, -1 0))\""
#define AREA "\"POLYGON ((4 0, 8 0, 8 2, 4 2, 4 0))\""
#define LINE "\"LINESTRING (6 0, 6 2)\""
#define HEADER "name,file,fps,unit,geometry,area,line,frames,set\n"
#define SOUND_ROW "a,walk.txt,10,m," PLAN "," AREA "," LINE ",100:299,crowd.speed_sd=0\n"
#define VALIDATE "crowdrun validate r.csv --seeds 1:2 -o out "

// Every two seconds somebody sets off at 1 m/s, by turns 0.22 m from a wall and along the middle.
// So the area of 8 m2 always holds two people, and the flow is 0.5 a second.
static void write_recording(int first_frame)
{
    FILE *file = fopen("walk.txt", "w");
    assert_non_null(file);
    for (int person = 0; person < 20; person++) {
        for (int step = 0; step < 120; step++)
            fprintf(file, "%d %d %.2f %.2f\n", person + 1, first_frame + 20 * person + step,
                    0.05 + 0.1 * step, person % 2 == 0 ? 0.22 : 1);
    }
    fclose(file);
}

static const Printed *validate(const char *table, const char *options)
{
    write_file("r.csv", "%s", table);
    return shell(VALIDATE "%s", options);
}

static double cell_of(const char *file, const char *start, int column)
{
    const Printed *cell = shell("grep '^%s,' out/%s | cut -d, -f%d", start, file, column);
    require(*cell->out != '\0', "%s has no row %s", file, start);
    return strtod(cell->out, NULL);
}

static void both_sides_measure_as_they_were_designed(void **state)
{
    write_recording(0);
    const Printed *printed = validate(HEADER SOUND_ROW, "--set crowd.speed=1 --max-error 10%");
    require(printed->status == 0, "%s%s", printed->out, printed->err);
    assert_mentions(printed->out, "within the limit of 10%");
    assert_string_equal(shell("cut -d, -f1,2 out/errors.csv; head -1 out/errors.csv")->out,
                        "name,quantity\na,speed\na,density\na,flow\n"
                        "name,quantity,measured,simulated,error\n");
    assert_near(cell_of("errors.csv", "a,speed", 3), 1, 1e-9);
    assert_near(cell_of("errors.csv", "a,density", 3), 0.25, 1e-9);
    assert_near(cell_of("errors.csv", "a,flow", 3), 0.5, 1e-9);
    assert_near(cell_of("spread.csv", "a,near_wall", 3), 0.5, 1e-9);
    assert_near(cell_of("spread.csv", "a,entry_delay", 4), 0, 0);
    assert_near(cell_of("errors.csv", "a,density", 5),
                cell_of("errors.csv", "a,density", 4) / 0.25 - 1, 1e-9);
    assert_string_equal(
        shell("grep -o 'src=\"[^\"]*' out/index.html | cut -c6- | (cd out; xargs ls)")->out,
        "a-curves.svg\na-tracks.svg\nerror-chart.svg\nfundamental-diagram.svg\n");
}

static void a_row_may_have_only_a_line_or_only_an_area(void **state)
{
    write_recording(0);
    const Printed *printed = validate(HEADER "l,walk.txt,10,m," PLAN ",," LINE ",100:299,\n"
                                             "a,walk.txt,10,m," PLAN "," AREA ",,100:299,\n",
                                      "");
    require(printed->status == 0, "%s%s", printed->out, printed->err);
    assert_near(cell_of("errors.csv", "l,flow", 3), 0.5, 1e-9);
    assert_near(cell_of("errors.csv", "a,density", 3), 0.25, 1e-9);
}

static void the_command_line_overrides_a_row_and_only_given_limits_fail(void **state)
{
    write_recording(0);
    const char *table = HEADER "a,walk.txt,10,m," PLAN "," AREA ",,100:299,"
                               "crowd.speed_sd=0 crowd.speed=1.5\n";
    assert_int_equal(validate(table, "")->status, 0);
    assert_near(cell_of("errors.csv", "a,speed", 5), 0.5, 0.1);
    assert_string_equal(shell("grep -c flow out/errors.csv")->out, "0\n");
    assert_int_equal(validate(table, "--set crowd.speed=2 --max-mean-error 0.3")->status, 75);
    assert_near(cell_of("errors.csv", "a,speed", 5), 1, 0.15);
}

static void threads_and_the_start_of_the_clock_change_nothing(void **state)
{
    write_recording(0);
    const char *format = HEADER "a,walk.txt,10,m," PLAN "," AREA "," LINE ",%d:%d,\n";
    write_file("r.csv", format, 100, 299);
    const Printed first = *shell(VALIDATE "-j 1 --format csv");
    assert_int_equal(first.status, 0);
    assert_string_equal(shell(VALIDATE "-j 3 --format csv")->out, first.out);
    for (int start = -50; start < 1000000; start += 900000) {
        write_recording(start);
        write_file("r.csv", format, start + 100, start + 299);
        assert_string_equal(shell(VALIDATE "--format csv")->out, first.out);
    }
}

static void without_gnuplot_the_tables_are_written(void **state)
{
    write_recording(0);
    write_file("r.csv", HEADER SOUND_ROW);
    const Printed *printed = shell("tool=$(command -v crowdrun); PATH=/nowhere \"$tool\" validate "
                                   "r.csv --seeds 1 -o out");
    assert_int_equal(printed->status, 69);
    assert_mentions(printed->err, "gnuplot");
    assert_near(cell_of("errors.csv", "a,flow", 3), 0.5, 1e-9);
    assert_string_equal(shell("grep -c '<img' out/index.html; ls out | grep -c svg")->out,
                        "0\n0\n");
}

static void a_faulty_row_is_refused_with_its_line(void **state)
{
    static const char *const CASES[][2] = {
        {"A,walk.txt,10,m," PLAN "," AREA "," LINE ",,", "also the name on line 2"},
        {"b,walk.txt,10,m,\"POLYGON ((0 0, 5 0, 5 2, 0 2, 0 0))\"," AREA ",,,", "outside its plan"},
        {"b,walk.txt,10,m,\"POLYGON ((0.4 0, 13 0, 13 2, 0.4 2, 0.4 0))\"," AREA ",,,",
         "b: person 1: the start"},
        {"b,walk.txt,10,m," PLAN ",\"POLYGON ((4 1.5, 8 1.5, 8 2, 4 2, 4 1.5))\",,,",
         "nobody enters the area"},
        {"b,walk.txt,10,m," PLAN ",,\"LINESTRING (6 1.5, 6 2)\",,", "nobody crosses the line"},
        {"b,walk.txt,10,m," PLAN "," AREA ",,600:700,", "frames 0 to 499"},
        {"b,walk.txt,10,m," PLAN "," AREA ",,100-200,", "FIRST:LAST"},
        {"b,walk.txt,10,m," PLAN "," AREA ",,,crowd.radios=1", "crowd.radius"},
        {"b,walk.txt,10,m," PLAN "," AREA ",,,crowd.agents=5", "gives the people"},
        {"b,walk.txt,10,feet," PLAN "," AREA ",,,", "feet"},
        {"b,walk.txt,10,m,," AREA ",,,", "holds no plan"},
        {"b,walk.txt,10,m," PLAN ",,,,", "nothing to measure"},
    };
    write_recording(0);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_file("r.csv", HEADER SOUND_ROW "%s\n", CASES[i][0]);
        assert_refused(65, "crowdrun validate r.csv -o never", "r.csv:3", CASES[i][1]);
    }
    assert_int_equal(shell("test ! -e never")->status, 0);
}

static void somebody_elses_files_are_not_replaced(void **state)
{
    write_recording(0);
    write_file("r.csv", HEADER SOUND_ROW);
    assert_refused(65, "mkdir own && echo mine >own/errors.csv && crowdrun validate r.csv -o own",
                   "errors.csv");
    assert_string_equal(shell("cat own/errors.csv")->out, "mine\n");
}

static void settings_are_split_as_people_type_them(void **state)
{
    Pool pool = {0};
    size_t count = 0;
    const char *const *items =
        cells_split_assignments(" a.b = 1, c.d=my file.wkt;e.f=1, 2  g.h=3 ", &pool, &count);
    assert_int_equal(count, 4);
    assert_string_equal(items[0], "a.b = 1");
    assert_string_equal(items[1], "c.d=my file.wkt");
    assert_string_equal(items[2], "e.f=1, 2");
    assert_string_equal(items[3], "g.h=3");
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_sides_measure_as_they_were_designed),
        cmocka_unit_test(a_row_may_have_only_a_line_or_only_an_area),
        cmocka_unit_test(the_command_line_overrides_a_row_and_only_given_limits_fail),
        cmocka_unit_test(threads_and_the_start_of_the_clock_change_nothing),
        cmocka_unit_test(without_gnuplot_the_tables_are_written),
        cmocka_unit_test(a_faulty_row_is_refused_with_its_line),
        cmocka_unit_test(somebody_elses_files_are_not_replaced),
        cmocka_unit_test(settings_are_split_as_people_type_them),
    };
    return RUN_TESTS(tests);
}
