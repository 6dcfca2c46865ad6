// What `affectopt place` keeps of people's activity, judged from its files with GEOS and libm.
#include "support/loaded_trace.h"
#include "support/oracle.h"

#define PLACE "affectopt place --people people.csv --from old.csv --to new.csv --format csv "
#define BARE "name,wkt,height,supports\nfloor,\"" ROOM "\",0,stand\n"
#define PEOPLE "id,x,y,heading,posture\n"

enum { MOST_ROWS = 16, SEEDS = 2 };

typedef struct {
    Table table;
    size_t count;
    const char **names;
    Oracle *outlines[MOST_ROWS];
    double *heights;
} JudgedRoom;

typedef struct {
    Table table;
    size_t count;
    double *x, *y, *heading;
    const char **postures;
} JudgedPeople;

static const Printed *without_failure(const Printed *printed)
{
    require(printed->status == 0, "%s%s", printed->out, printed->err);
    return printed;
}

#define SUCCEED(...) without_failure(shell(__VA_ARGS__))

static const char **words(Table *table, const char *name)
{
    size_t column;
    Error error;
    require(table_require(table, name, &column, &error), "%s", error.message);
    return pool_adopt(&table->pool, table_strings(table, column));
}

static double *numbers(Table *table, const char *name)
{
    const char **cells = words(table, name);
    double *values = POOL_NEW(&table->pool, double, table_rows(table));
    for (size_t row = 0; row < table_rows(table); row++)
        values[row] = strtod(cells[row], NULL);
    return values;
}

static JudgedRoom read_room(const char *path)
{
    JudgedRoom room = {.table = read_table(path)};
    room.count = table_rows(&room.table);
    room.names = words(&room.table, "name");
    room.heights = numbers(&room.table, "height");
    for (size_t row = 0; row < room.count; row++)
        room.outlines[row] = oracle_create(words(&room.table, "wkt")[row]);
    return room;
}

static void free_room(JudgedRoom *room)
{
    for (size_t row = 0; row < room->count; row++)
        oracle_destroy(room->outlines[row]);
    table_free(&room->table);
}

static JudgedPeople read_people(const char *path)
{
    JudgedPeople people = {.table = read_table(path)};
    people.count = table_rows(&people.table);
    people.x = numbers(&people.table, "x");
    people.y = numbers(&people.table, "y");
    people.heading = numbers(&people.table, "heading");
    people.postures = words(&people.table, "posture");
    return people;
}

static Point from_person(const JudgedPeople *people, size_t i, double ahead, double left)
{
    const double radians = people->heading[i] * M_PI / 180;
    return (Point){people->x[i] + ahead * cos(radians) - left * sin(radians),
                   people->y[i] + ahead * sin(radians) + left * cos(radians)};
}

static double apart(const JudgedPeople *people, size_t a, size_t b)
{
    return hypot(people->x[b] - people->x[a], people->y[b] - people->y[a]);
}

static double turned_away(const JudgedPeople *people, size_t a, size_t b)
{
    const double way = atan2(people->y[b] - people->y[a], people->x[b] - people->x[a]);
    return fabs(remainder(way * 180 / M_PI - people->heading[a], 360));
}

// The first piece on the line of sight that the person is not on; "" if there is none.
static const char *piece_ahead(const JudgedRoom *room, const JudgedPeople *people, size_t i,
                               int centimetres, double *distance)
{
    for (int step = 0; step <= centimetres; step += 2) {
        *distance = step / 100.0;
        for (size_t row = 1; row < room->count; row++) {
            if (oracle_contains(room->outlines[row], from_person(people, i, *distance, 0)) &&
                !oracle_contains(room->outlines[row], from_person(people, i, 0, 0)))
                return room->names[row];
        }
    }
    return "";
}

static void check_joints(const JudgedRoom *room, JudgedPeople *placed)
{
    LoadedTrace loaded = loaded_trace_read("t.h5");
    const char *cell = trace_input(&loaded.trace.header, "joints");
    const double *z = numbers(&placed->table, "z");
    for (size_t i = 0; i < placed->count; i++) {
        cell = strstr(cell, ",cm ") + strlen(",cm ");
        for (int joint = 0; joint < 16; joint++) {
            double at[3];
            for (size_t axis = 0; axis < 3; axis++) {
                char *end;
                at[axis] = strtod(cell, &end) / 100;
                cell = end;
            }
            const Point point = from_person(placed, i, at[0], at[1]);
            const bool is_leg = joint < 2 || joint == 4 || joint == 5;
            assert_true(oracle_contains(room->outlines[0], point) && z[i] + at[2] > 0);
            for (size_t row = 1; row < room->count; row++)
                require(!oracle_contains(room->outlines[row], point) ||
                            z[i] + at[2] >= room->heights[row] - 0.005 ||
                            (is_leg && strcmp(room->names[row], "table") == 0),
                        "joint %d of row %zu is in '%s'", joint, i, room->names[row]);
        }
    }
    loaded_trace_free(&loaded);
}

typedef struct {
    size_t pairs, facings;
} JudgedCounts;

// `matches` is like " board>screen ". The row `too_far` cannot keep its distance from its piece.
static JudgedCounts judge(const char *options, const char *matches, size_t too_far)
{
    SUCCEED(PLACE "%s -o placed.csv --features f.csv --trace t.h5", options);
    JudgedRoom old = read_room("old.csv");
    JudgedRoom new = read_room("new.csv");
    JudgedPeople before = read_people("f.csv");
    JudgedPeople after = read_people("placed.csv");
    JudgedCounts counts = {0};
    for (size_t a = 0; a < before.count; a++) {
        if (strcmp(before.postures[a], "lie") == 0)
            continue;
        for (size_t b = 0; b < a; b++) {
            if (apart(&before, a, b) > 2 || turned_away(&before, a, b) > 45 ||
                turned_away(&before, b, a) > 45 || strcmp(before.postures[b], "lie") == 0)
                continue;
            counts.pairs++;
            assert_near(apart(&after, a, b), apart(&before, a, b), 0.45);
            assert_between(turned_away(&after, a, b), 0, fmax(turned_away(&before, a, b) + 10, 30));
            assert_between(turned_away(&after, b, a), 0, fmax(turned_away(&before, b, a) + 10, 30));
        }
        double was;
        double is;
        const char *faced = piece_ahead(&old, &before, a, 200, &was);
        if (faced[0] == '\0')
            continue;
        counts.facings++;
        const char *faces = piece_ahead(&new, &after, a, 400, &is);
        require(strcmp(faced, faces) == 0 ||
                    strstr(matches, pool_print(&after.table.pool, " %s>%s ", faced, faces)) != NULL,
                "row %zu faced '%s', and faces '%s'", a, faced, faces);
        assert_near(is, was, a == too_far ? 3 : 0.6);
    }
    check_joints(&new, &after);
    free_room(&old);
    free_room(&new);
    table_free(&before.table);
    table_free(&after.table);
    return counts;
}

static void take_scene(const char *name)
{
    SUCCEED("cp '%s'/configs/placement/%s/*.csv .", project_root(), name);
}

static void the_shipped_scenes_keep_their_pairs_and_facings(void **state)
{
    static const struct {
        const char *name, *matches;
        JudgedCounts counts;
        size_t too_far;
    } SCENES[] = {{"home", " tv>counter ", {0, 2}, SIZE_MAX},
                  {"cafe", " bar>kiosk ", {3, 5}, SIZE_MAX},
                  {"office", " desk>table board>screen printer>cabinet ", {0, 6}, SIZE_MAX},
                  {"park", " pond>fountain ", {0, 3}, SIZE_MAX},
                  // The guest room's only seat is 3 m from either bed.
                  {"ward", " bed>cot sink>desk ", {0, 3}, 2}};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        take_scene(SCENES[i].name);
        for (int seed = 1; seed <= SEEDS; seed++) {
            char options[32];
            snprintf(options, sizeof options, "--seed %d", seed);
            const JudgedCounts counts = judge(options, SCENES[i].matches, SCENES[i].too_far);
            assert_int_equal(counts.pairs, SCENES[i].counts.pairs);
            assert_int_equal(counts.facings, SCENES[i].counts.facings);
        }
    }
}

typedef struct {
    Point middle;
    double radians;
} GroupSite;

static Point at_site(GroupSite site, double x, double y)
{
    return (Point){site.middle.x + x * cos(site.radians) - y * sin(site.radians),
                   site.middle.y + x * sin(site.radians) + y * cos(site.radians)};
}

// From `near` to `far` along the site's x axis. `rest` is its height and supports.
static void add_piece(Text *room, const char *name, GroupSite site, double near, double far,
                      double width, const char *rest)
{
    text_print(room, "%s,\"POLYGON ((", name);
    for (int corner = 0; corner <= 4; corner++) {
        const Point at = at_site(site, corner % 4 == 1 || corner % 4 == 2 ? far : near,
                                 corner % 4 < 2 ? -width / 2 : width / 2);
        text_print(room, "%s%.3f %.3f", corner > 0 ? ", " : "", at.x, at.y);
    }
    text_print(room, "))\",%s\n", rest);
}

static void add_person(Text *people, GroupSite site, double x, double degrees, const char *posture)
{
    const Point at = at_site(site, x, 0);
    text_print(people, "p%zu,%.3f,%.3f,%.1f,%s\n", people->length, at.x, at.y,
               degrees + site.radians * 180 / M_PI, posture);
}

// A table for two, a board, a standing pair and a sofa, each in a corner and at any angle.
static void write_random_room(const char *path, const char *board, Random *random, Text *people)
{
    const uint32_t first = random_below(random, 4);
    GroupSite sites[4];
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t corner = (first + i) % 4;
        sites[i] = (GroupSite){{corner % 2 == 0 ? 2 : 8, corner < 2 ? 2 : 8},
                               uniform_between(random, 0, 2 * M_PI)};
    }
    Text room = {0};
    const double half = uniform_between(random, 0.35, 0.5);
    text_print(&room, BARE);
    add_piece(&room, "table", sites[0], -half, half, 1, "0.75,");
    add_piece(&room, "chair", sites[0], half, half + 0.5, 0.5, "0.45,sit");
    add_piece(&room, "chair", sites[0], -half - 0.5, -half, 0.5, "0.48,sit");
    add_person(people, sites[0], half + 0.25, 180, "sit");
    add_person(people, sites[0], -half - 0.25, 0, "sit");
    add_piece(&room, board, sites[1], 1, 1.1, 1.6, "2,");
    add_person(people, sites[1], uniform_between(random, -0.5, 0.4), 0, "stand");
    add_person(people, sites[2], -0.4, uniform_between(random, -25, 25), "stand");
    add_person(people, sites[2], uniform_between(random, 0.3, 1), 180, "stand");
    add_piece(&room, "sofa", sites[3], -1.2, -0.3, 1.8, "0.4,sit");
    add_piece(&room, "tv", sites[3], 1, 1.3, 1.2, "1.3,");
    add_person(people, sites[3], -0.55, 0, "sit");
    write_file(path, "%s", room.bytes);
    text_free(&room);
}

static void random_rooms_keep_them_too(void **state)
{
    Random random = random_stream(23, 0, 0);
    for (int room = 0; room < 6; room++) {
        Text people = {0};
        write_random_room("old.csv", "whiteboard", &random, &people);
        write_file("people.csv", PEOPLE "%s", people.bytes);
        write_random_room("new.csv", "Screen_2", &random, &people);
        text_free(&people);
        const JudgedCounts counts = judge("", " whiteboard>Screen_2 whiteboard>tv ", SIZE_MAX);
        assert_int_equal(counts.pairs, 2);
        assert_int_equal(counts.facings, 4);
    }
}

static double placed_heading(void)
{
    JudgedPeople placed = read_people("placed.csv");
    const double heading = placed.heading[0];
    table_free(&placed.table);
    return heading;
}

static void a_bed_a_seat_and_a_support_set_the_heading(void **state)
{
    static const struct {
        const char *person, *piece;
        double heading;
    } CASES[] = {
        {"5,5,0,lie", "bed,\"POLYGON ((4 0, 5 0, 5 2, 4 2, 4 0))\",0.5,lie,", 270},
        {"5,5,0,lie", "bed,\"POLYGON ((4 0, 5 0, 5 2, 4 2, 4 0))\",0.5,lie,90", 90},
        {"5,5,0,sit", "chair,\"POLYGON ((4 4, 4.5 4, 4.5 4.5, 4 4.5, 4 4))\",0.45,sit,-180", 180},
        {"5,5,0,sit", "sofa,\"POLYGON ((0 9.1, 10 9.1, 10 10, 0 10, 0 9.1))\",0.45,sit,", 270},
        // With the back to the old wall, and then facing it.
        {"0.25,5,0,lean", "bar,\"POLYGON ((0 0, 10 0, 10 1, 0 1, 0 0))\",1.1,lean,", 90},
        {"0.25,5,180,lean", "bar,\"POLYGON ((0 0, 10 0, 10 1, 0 1, 0 0))\",1.1,lean,", 270}};
    write_file("old.csv", "name,wkt,height,supports\nfloor,\"" ROOM "\",0,lean\n"
                          "mat,\"POLYGON ((4 4.5, 6 4.5, 6 5.5, 4 5.5, 4 4.5))\",0.02,sit lie\n");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_file("people.csv", PEOPLE "ann,%s\n", CASES[i].person);
        write_file("new.csv", "name,wkt,height,supports,heading\nfloor,\"" ROOM "\",0,stand,\n%s\n",
                   CASES[i].piece);
        assert_near(number_of(SUCCEED(PLACE "-o placed.csv"), "collision_points"), 0, 0);
        require(fabs(remainder(placed_heading() - CASES[i].heading, 360)) <= 10, "case %zu has %g",
                i, placed_heading());
    }
}

static void what_cannot_be_kept_and_rough_places_get_notes(void **state)
{
    write_file("old.csv", BARE "board,\"POLYGON ((1 9, 3 9, 3 9.1, 1 9.1, 1 9))\",2,\n"
                               "rug,\"POLYGON ((4 4, 7 4, 7 6, 4 6, 4 4))\",0.01,stand sit\n"
                               "desk,\"POLYGON ((8 1, 9 1, 9 3, 8 3, 8 1))\",0.7,\n");
    write_file("people.csv", PEOPLE "ann,2,8,90,stand\nbo,5,5,0,sit\ncy,6,5,180,sit\n"
                                    "di,8.1,2,0,stand\ned,-0.3,2,0,stand\n");
    write_file("new.csv", BARE "chair,\"POLYGON ((1 1, 1.5 1, 1.5 1.5, 1 1.5, 1 1))\",0.45,sit\n"
                               "chair,\"POLYGON ((8 8, 8.5 8, 8.5 8.5, 8 8.5, 8 8))\",0.45,sit\n"
                               "table,\"POLYGON ((4 4, 6 4, 6 5, 4 5, 4 4))\",0.7,\n");
    const Printed *printed = SUCCEED(PLACE "--features f.csv --plot p.svg");
    assert_mentions(printed->err, "person 'ann' faced 'board', and this room has nothing like it");
    assert_mentions(printed->err, "person 'bo' was face to face with 'cy'");
    assert_mentions(printed->err, "person 'di' is on 'desk'");
    assert_mentions(printed->err, "person 'ed' is 0.3 m outside");
    assert_mentions(printed->out,
                    "pairs,1\npairs_kept,0\nfacings,1\nfacings_kept,1\nfacings_unmatched,1\n");
    assert_mentions(SUCCEED("grep ^di f.csv")->out, ",,desk,0,0,0,1,1,0\n");
    SUCCEED("grep -q 'Pairs: 0 of 1 kept' p.svg");
}

static void seen_poses_are_kept_and_can_be_read_again(void **state)
{
    take_scene("ward");
    SUCCEED(PLACE
            "--iterations 2000 -o first.csv && cp first.csv people.csv && cp new.csv old.csv");
    assert_null(strstr(SUCCEED(PLACE "--iterations 2000 -o second.csv")->err, "pose"));
    Table first = read_table("first.csv");
    Table second = read_table("second.csv");
    for (size_t row = 0; row < table_rows(&first); row++) {
        if (strcmp(words(&first, "posture")[row], "sit") != 0)
            assert_string_equal(words(&first, "pose")[row], words(&second, "pose")[row]);
    }
    // The leaner's head is 1.73 m up and 0.28 m behind the feet in people.csv.
    assert_mentions(words(&first, "pose")[5], " -28 0 173 ");
    table_free(&first);
    table_free(&second);
}

static void the_older_methods_give_what_they_gave_before_there_was_a_third(void **state)
{
    static const char *const HASHES[][2] = {{"home", "4306b8d21f6f4f31"},
                                            {"cafe", "371cf5570c3f79ef"},
                                            {"office", "1d14020e859e6b8f"},
                                            {"park", "3972e1b75348571b"},
                                            {"ward", "edbbae86c596ae4e"}};
    for (size_t i = 0; i < COUNT_OF(HASHES); i++) {
        take_scene(HASHES[i][0]);
        assert_mentions(SUCCEED("rm -rf runs; " PLACE "--method anneal,paper --seeds 1:3 -o runs "
                                "--features f.csv >/dev/null && { cut -d, -f1-10 runs/runs.csv; "
                                "cut -d, -f1-8 runs/best.csv; cut -d, -f1-11 f.csv; "
                                "cat runs/curves.csv; } | sha256sum")
                            ->out,
                        HASHES[i][1]);
    }
}

static void threads_change_nothing_and_activity_is_the_best_of_a_comparison(void **state)
{
    take_scene("office");
    SUCCEED(PLACE
            "--iterations 3000 --method anneal,paper,activity --seeds 1:3 --jobs 1 -o a && " PLACE
            "--iterations 3000 --method anneal,paper,activity --seeds 1:3 --jobs 3 -o b && " PLACE
            "--iterations 3000 --weights 0.3,0.2,0.25,0.25,0.5 --seeds 1:3 -o c && "
            "cmp a/runs.csv b/runs.csv && cmp a/best.csv c/best.csv");
}

#define BOX(name, x0, y0, x1, y1, rest)                                                            \
    name ",\"POLYGON ((" #x0 " " #y0 ", " #x1 " " #y0 ", " #x1 " " #y1 ", " #x0 " " #y1 ", " #x0   \
         " " #y0 "))\"," rest "\n"
#define SIX_METRES "name,wkt,height,supports\n" BOX("floor", 0, 0, 6, 6, "0,stand")

static void expect_heading(const char *new_room, double heading)
{
    write_file("new.csv", "%s", new_room);
    for (int seed = 1; seed <= 3; seed++) {
        SUCCEED(PLACE "--seed %d -o placed.csv", seed);
        JudgedPeople people = read_people("placed.csv");
        require(fabs(remainder(people.heading[0] - heading, 360)) < 25, "%g in\n%s",
                people.heading[0], new_room);
        table_free(&people.table);
    }
}

static void the_head_end_is_found_off_the_wall_on_a_square_bed_and_by_a_headboard(void **state)
{
    write_file("people.csv", PEOPLE "a,1,1.1,270,lie\n");
    write_file("old.csv", SIX_METRES BOX("bed", 0.5, 0.1, 1.5, 2.1, "0.5,lie"));
    expect_heading(SIX_METRES BOX("bed", 0.7, 2, 2.7, 3, "0.5,lie"), 180);
    expect_heading(SIX_METRES BOX("bed", 2, 4, 4.05, 6, "0.5,lie"), 90);
    expect_heading(
        SIX_METRES BOX("bed", 2, 2, 4, 3, "0.5,lie") BOX("headboard", 4, 2, 4.1, 3, "1.1,"), 0);
}

static void a_longer_name_beats_a_like_shape_and_no_seat_stands_in_for_a_table(void **state)
{
    write_file("people.csv", PEOPLE "a,2,0.9,270,stand\n");
    write_file("old.csv", SIX_METRES BOX("aquarium 2", 1, 0, 3, 0.4, "1.4,"));
    expect_heading(SIX_METRES BOX("Kommode", 0, 1, 0.4, 3, "1.4,")
                       BOX("big aquarium", 5.4, 0, 6, 6, "1.9,"),
                   0);
    write_file("old.csv", SIX_METRES BOX("table", 1.6, 0, 2.4, 0.6, "0.45,"));
    write_file("new.csv", SIX_METRES BOX("armchair", 1.6, 0, 2.4, 0.6, "0.45,sit"));
    assert_non_null(strstr(SUCCEED(PLACE "-o placed.csv")->err, "nothing like it"));
}

static void places_relative_to_a_camera_are_told_to_need_marks(void **state)
{
    write_file("people.csv", PEOPLE "a,-2,3,270,stand\n");
    write_file("old.csv", SIX_METRES);
    write_file("new.csv", SIX_METRES);
    const Printed *printed = shell(PLACE "-o placed.csv");
    require(printed->status != 0 && strstr(printed->err, "--marks") != NULL, "%s", printed->err);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shipped_scenes_keep_their_pairs_and_facings),
        cmocka_unit_test(random_rooms_keep_them_too),
        cmocka_unit_test(a_bed_a_seat_and_a_support_set_the_heading),
        cmocka_unit_test(the_head_end_is_found_off_the_wall_on_a_square_bed_and_by_a_headboard),
        cmocka_unit_test(a_longer_name_beats_a_like_shape_and_no_seat_stands_in_for_a_table),
        cmocka_unit_test(places_relative_to_a_camera_are_told_to_need_marks),
        cmocka_unit_test(what_cannot_be_kept_and_rough_places_get_notes),
        cmocka_unit_test(seen_poses_are_kept_and_can_be_read_again),
        cmocka_unit_test(the_older_methods_give_what_they_gave_before_there_was_a_third),
        cmocka_unit_test(threads_change_nothing_and_activity_is_the_best_of_a_comparison),
    };
    return RUN_TESTS(tests);
}
