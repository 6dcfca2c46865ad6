// affectopt place as a user runs it.
#include "math/stats/sample.h"
#include "support/loaded_trace.h"
#include "support/oracle.h"

#define PLACE "affectopt place --people people.csv --from old.csv --to new.csv --format csv "
#define BARE "name,wkt,height,supports\nfloor,\"" ROOM "\",0,stand\n"
#define PEOPLE "id,x,y,heading,posture\n"

static const char *const PAIRS[] = {"home", "cafe", "office", "park", "ward"};

static void take_pair(const char *name)
{
    assert_int_equal(shell("cp '%s'/configs/placement/%s/*.csv .", project_root(), name)->status,
                     0);
}

static const Printed *place(const char *options)
{
    const Printed *printed = shell(PLACE "%s", options);
    require(printed->status == 0, "%s", printed->err);
    return printed;
}

static const char *cell(Table *table, const char *name, size_t row)
{
    size_t column;
    Error error;
    require(table_require(table, name, &column, &error), "%s", error.message);
    const char **cells = pool_adopt(&table->pool, table_strings(table, column));
    return cells[row];
}

static double number(Table *table, const char *name, size_t row)
{
    return strtod(cell(table, name, row), NULL);
}

// From -1 at the feet to 1 at the head; one point unless the person lies.
static Point along_spine(Table *placed, size_t row, double share)
{
    const double radians = number(placed, "heading", row) * M_PI / 180;
    const double reach =
        strcmp(cell(placed, "posture", row), "lie") != 0
            ? 0
            : share * (number(placed, "height", row) - number(placed, "width", row)) / 2;
    return (Point){number(placed, "x", row) + reach * cos(radians),
                   number(placed, "y", row) + reach * sin(radians)};
}

static void check_against_room(Table *placed, size_t person, Table *room)
{
    const char *posture = cell(placed, "posture", person);
    const bool leans = strcmp(posture, "lean") == 0;
    const double radius = number(placed, "width", person) / 2 - 1e-5;
    size_t surface = 0;
    bool has_prop = false;
    for (size_t row = 0; row < table_rows(room); row++) {
        Oracle *oracle = oracle_create(cell(room, "wkt", row));
        const bool is_on = oracle_contains(oracle, along_spine(placed, person, 0));
        const double gap = oracle_clearance(oracle, along_spine(placed, person, -1),
                                            along_spine(placed, person, 1));
        const bool supports = strstr(cell(room, "supports", row), posture) != NULL;
        oracle_destroy(oracle);
        if (row == 0 || !supports || strcmp(posture, "lie") == 0)
            assert_true(gap >= radius);
        assert_true(row > 0 || is_on);
        has_prop |= supports && gap <= radius + 0.051;
        surface = is_on ? row : surface;
    }
    assert_mentions(cell(room, "supports", surface), leans ? "stand" : posture);
    assert_true(!leans || has_prop);
    assert_near(number(placed, "z", person), number(room, "height", surface), 0);
}

static void check_with_geos(void)
{
    Table placed = read_table("placed.csv");
    Table room = read_table("new.csv");
    for (size_t a = 0; a < table_rows(&placed); a++) {
        check_against_room(&placed, a, &room);
        for (size_t b = 0; b < a; b++) {
            const double least = (number(&placed, "width", a) + number(&placed, "width", b)) / 2;
            for (int i = -4; i <= 4; i++) {
                for (int k = -4; k <= 4; k++)
                    assert_true(distance_between(along_spine(&placed, a, i / 4.0),
                                                 along_spine(&placed, b, k / 4.0)) >= least - 1e-5);
            }
        }
    }
    table_free(&placed);
    table_free(&room);
}

static void anneal_is_admissible_at_a_fifth_of_the_papers_cost(void **state)
{
    enum { SEEDS = 21 };
    for (size_t pair = 0; pair < COUNT_OF(PAIRS); pair++) {
        take_pair(PAIRS[pair]);
        assert_int_equal(
            shell("rm -rf runs; " PLACE "--method paper --seeds 1:%d -o runs", SEEDS)->status, 0);
        Table runs = read_table("runs/runs.csv");
        double costs[SEEDS];
        double iterations[SEEDS];
        for (size_t row = 0; row < SEEDS; row++) {
            costs[row] = number(&runs, "cost", row);
            iterations[row] = number(&runs, "iterations", row);
        }
        table_free(&runs);
        assert_between(sample_quartiles((Sample){iterations, SEEDS}).median, 140, 300);
        const Printed *printed = place("--method anneal -o placed.csv");
        assert_between(number_of(printed, "cost"), 0,
                       sample_quartiles((Sample){costs, SEEDS}).median / 5);
        assert_near(number_of(printed, "inadmissible") + number_of(printed, "collisions"), 0, 0);
        check_with_geos();
    }
}

static void tight_furniture_is_shared_until_it_is_full(void **state)
{
    write_file("old.csv", BARE);
    write_file("new.csv",
               BARE "sofa,\"POLYGON ((1 1, 2.7 1, 2.7 1.5, 1 1.5, 1 1))\",0.4,sit\n"
                    "bed,\"POLYGON ((5 5, 6.4 6.05, 5.8 6.85, 4.4 5.8, 5 5))\",0.6,lie\n");
    write_file("people.csv", PEOPLE
               "a,1,1,0,sit\nb,2,1,0,sit\nc,3,1,0,sit\nd,4,1,0,sit\ne,5,5,0,lie\nf,7,7,0,lie\n");
    place("-o placed.csv");
    check_with_geos();
    assert_refused(65, "echo g,8,8,0,sit >>people.csv; " PLACE, "more people than fit",
                   "4 of the 5 who sit");
}

static void ordinary_tight_spots_can_be_used(void **state)
{
    static const struct {
        const char *posture, *room;
        double least_y, most_y;
    } CASES[] = {// A chair pushed under a table: on the seat, and a torso away from the table.
                 {"sit",
                  BARE "chair,\"POLYGON ((2 2, 2.45 2, 2.45 2.45, 2 2.45, 2 2))\",0.45,sit\n"
                       "table,\"POLYGON ((1 2.35, 3 2.35, 3 3, 1 3, 1 2.35))\",0.75,\n",
                  2.1, 2.255},
                 {"lie", BARE "bench,\"POLYGON ((2 2, 3.8 2, 3.8 2.4, 2 2.4, 2 2))\",0.45,lie\n",
                  2.15, 2.25},
                 {"lean", BARE "counter,\"POLYGON ((0 0, 10 0, 10 0.88, 0 0.88, 0 0))\",1,lean\n",
                  1.0799, 1.1301},
                 {"stand",
                  "name,wkt,height,supports\n"
                  "floor,\"POLYGON ((0 0, 80 0, 80 80, 79.5 80, 79.5 0.5, 0 0.5, 0 0))\",0,stand\n",
                  0.1999, 79.8001}};
    write_file("old.csv", BARE);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_file("people.csv", "id,x,y,heading,posture,width\nann,2,1,90,%s,0.4\n",
                   CASES[i].posture);
        write_file("new.csv", "%s", CASES[i].room);
        assert_near(number_of(place("-o placed.csv"), "inadmissible"), 0, 0);
        Table placed = read_table("placed.csv");
        assert_between(number(&placed, "y", 0), CASES[i].least_y, CASES[i].most_y);
        table_free(&placed);
    }
}

static void someone_alone_faces_the_wall_or_the_room_as_before(void **state)
{
    write_file("old.csv", BARE);
    write_file("new.csv", BARE);
    for (int heading = 0; heading <= 180; heading += 180) {
        write_file("people.csv", PEOPLE "1,9,5,%d,stand\n", heading);
        assert_near(number_of(place("-o placed.csv --features f.csv"), "cost"), 0, 1e-3);
        assert_mentions(shell("cat f.csv")->out, "floor,1,90,undefined");
        Table placed = read_table("placed.csv");
        const double radians = number(&placed, "heading", 0) * M_PI / 180;
        const double outward = (number(&placed, "x", 0) - 5) * cos(radians) +
                               (number(&placed, "y", 0) - 5) * sin(radians);
        assert_near(outward, heading == 0 ? 4 : -4, 0.05);
        table_free(&placed);
    }
}

static void results_repeat_by_seed_whatever_the_processor(void **state)
{
    take_pair("home");
    place("--seed 7 -o a.csv --trace a.h5");
    place("--seed 8 -o c.csv");
    assert_int_equal(shell("GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-FMA " PLACE
                           "--seed 7 -o b.csv --trace b.h5 && cmp a.csv b.csv && cmp a.h5 b.h5 && "
                           "! cmp a.csv c.csv")
                         ->status,
                     0);
}

static void the_trace_and_plan_show_the_placed_people(void **state)
{
    take_pair("park");
    place("-o placed.csv --trace t.h5 --plot p.svg");
    Table placed = read_table("placed.csv");
    LoadedTrace recording = loaded_trace_read("t.h5");
    for (uint32_t i = 0; i < table_rows(&placed); i++) {
        const AgentPose *pose = pose_at(&recording, recording.frames - 1, i);
        assert_near(distance_between(pose->at, along_spine(&placed, i, 0)), 0, 1e-9);
        assert_near(remainder(pose->heading - number(&placed, "heading", i), 360), 0, 1e-4);
        assert_near(constant_of(&recording, "width", i), number(&placed, "width", i), 0);
    }
    assert_mentions(trace_input(&recording.trace.header, "new_room"), "fountain");
    loaded_trace_free(&recording);
    table_free(&placed);
    assert_mentions(shell("crowdrun info t.h5")->out, "placement");
    assert_refused(65, "crowdrun verify t.h5", "affectopt place", "cannot be run again");
    assert_int_equal(shell("grep -q fountain p.svg")->status, 0);
}

static void impossible_requests_name_the_person_row_or_limit(void **state)
{
    static const char *const CASES[][3] = {
        {PEOPLE "ann,1,1,0,lie\n", BARE, "person 'ann' needs somewhere to lie"},
        {PEOPLE "ann,1,1,0,lie\n",
         BARE "cot,\"POLYGON ((1 1, 2.2 1, 2.2 1.6, 1 1.6, 1 1))\",0.4,lie\n", "1.7 m tall"},
        {PEOPLE "ann,11,1,0,stand\n", BARE, "people.csv:2: person 'ann' at (11, 1) is outside"},
        {PEOPLE "ann,1,1,0,stnad\n", BARE, "did you mean 'stand'"},
        {PEOPLE "ann,1,1,0,stand\nann,2,2,0,stand\n", BARE, "'ann' is on line 2 too"},
        {PEOPLE "ann,1,1,0,stand\n", BARE "bed,\"" ROOM "\",1,sleep\n", "'sleep' is not"},
        {PEOPLE "ann,1,1,0,stand\n", BARE "bed,\"" ROOM "\",,lie\n", "'bed' needs a height"},
        {PEOPLE "ann,1,1,0,stand\n", "name,wkt,height,supports\nrug,\"" ROOM "\",0,stand\n",
         "no row is named 'floor'"}};
    write_file("old.csv", BARE);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_file("people.csv", "%s", CASES[i][0]);
        write_file("new.csv", "%s", CASES[i][1]);
        assert_refused(65, PLACE, CASES[i][2]);
    }
    assert_refused(64, PLACE "--weights 1,2,3", "four numbers");
    assert_refused(64, PLACE "--trace old.csv", "old.csv");
    assert_refused(64, "affectopt place --people people.csv", "--from");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(anneal_is_admissible_at_a_fifth_of_the_papers_cost),
        cmocka_unit_test(tight_furniture_is_shared_until_it_is_full),
        cmocka_unit_test(ordinary_tight_spots_can_be_used),
        cmocka_unit_test(someone_alone_faces_the_wall_or_the_room_as_before),
        cmocka_unit_test(results_repeat_by_seed_whatever_the_processor),
        cmocka_unit_test(the_trace_and_plan_show_the_placed_people),
        cmocka_unit_test(impossible_requests_name_the_person_row_or_limit),
    };
    return RUN_TESTS(tests);
}
