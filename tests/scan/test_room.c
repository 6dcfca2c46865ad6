// Finding the floor and the furniture in synthetic scans, whose tables are the truth.
#include "support/testing.h"

#include "scan/synthetic_room.h"
#include "synthesis/scan/object_kinds.h"
#include "synthesis/scan/surroundings.h"

#define HEADER "name,wkt,height,supports\n"
#define BOX(x0, y0, x1, y1)                                                                        \
    "\"POLYGON ((" #x0 " " #y0 ", " #x1 " " #y0 ", " #x1 " " #y1 ", " #x0 " " #y1 ", " #x0 " " #y0 \
    "))\""

typedef struct {
    Pool pool;
    Room truth;
    FoundRoom found;
    RoomScore score;
    const char *notes, *misses;
} RoundTrip;

static RoundTrip round_trip(const char *table, RoomStyle style)
{
    RoundTrip trip = {0};
    Text notes = {0};
    Text misses = {0};
    Error error;
    require(room_parse(&trip.truth, "truth", table, &trip.pool, &notes, &error), "%s",
            error.message);
    RoomModel model = room_model_of(&trip.truth, style);
    Scan scan = room_model_cloud(&model);
    require(room_find(&scan, &trip.found, &trip.pool, &notes, &error) &&
                room_score(&trip.truth, (Point){0, 0}, style.degrees, &trip.found, &trip.score,
                           &misses, &error),
            "%s", error.message);
    trip.notes = pool_copy(&trip.pool, text_string(&notes));
    trip.misses = pool_copy(&trip.pool, text_string(&misses));
    text_free(&notes);
    text_free(&misses);
    scan_free(&scan);
    room_model_free(&model);
    return trip;
}

static void assert_all_right(const RoundTrip *trip)
{
    assert_string_equal(trip->misses, "");
    assert_near(trip->score.area_error, 0, 0.03);
    assert_between(trip->score.overlap / (double)trip->score.pieces, 0.8, 1);
    assert_between(trip->score.height_error / (double)trip->score.pieces, 0, 0.02);
}

static const FoundPiece *piece_called(const RoundTrip *trip, const char *name)
{
    size_t i = 0;
    while (i < trip->found.count && strcmp(trip->found.pieces[i].name, name) != 0)
        i++;
    require(i < trip->found.count, "there is no %s", name);
    return &trip->found.pieces[i];
}

static void check_shipped(RoomStyle style)
{
    static const char *const FOLDERS[] = {"cafe", "home", "office", "park", "ward"};
    for (size_t i = 0; i < 2 * COUNT_OF(FOLDERS); i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/configs/placement/%s/%s.csv", project_root(),
                 FOLDERS[i / 2], i % 2 == 0 ? "old" : "new");
        Text table = read_bytes(path);
        const bool is_park = strcmp(FOLDERS[i / 2], "park") == 0;
        style.has_walls = style.has_ceiling = !is_park;
        style.degrees = 23.0 * (double)i;
        style.seed = i;
        RoundTrip trip = round_trip(table.bytes, style);
        // Nothing but their names tells these two from the ground.
        if (!style.is_named && is_park && i % 2 == 0)
            assert_string_equal(trip.misses, "  pond was not found\n  blanket was not found\n");
        else
            assert_all_right(&trip);
        assert_near(trip.score.area_error, 0, 0.03);
        assert_int_equal(trip.found.pieces[0].supports[POSTURE_LEAN], !is_park);
        pool_free(&trip.pool);
        text_free(&table);
    }
}

static void the_shipped_rooms_come_back_from_noisy_boxes(void **state)
{
    check_shipped((RoomStyle){.points = 60000, .noise = 0.01});
}

static void names_decide_where_there_are_any(void **state)
{
    check_shipped((RoomStyle){.is_named = true, .is_detailed = true, .points = 40000});
}

static const char BEDROOM[] =
    HEADER "floor,\"POLYGON ((0 0, 6 0, 6 3, 4 3, 4 5, 0 5, 0 0))\",0,stand lean\n"
           "bed," BOX(0.05, 3.4, 2.1,
                      4.8) ",0.55,lie\n"
                           "table," BOX(0.8, 1, 2.2,
                                        1.8) ",0.75,\n"
                                             "chair," BOX(1.25, 1.65, 1.75,
                                                          2.15) ",0.45,sit\n"
                                                                "shelf," BOX(5.55, 1, 5.95,
                                                                             2.4) ",1.9,lean\n";

static void a_lived_in_room_ends_at_its_door(void **state)
{
    // The door has a lintel for one seed, and none for the other.
    for (uint64_t seed = 1; seed <= 2; seed++) {
        RoundTrip trip = round_trip(BEDROOM, (RoomStyle){.is_detailed = true,
                                                         .has_walls = true,
                                                         .has_ceiling = true,
                                                         .is_lived_in = true,
                                                         .is_seen_only = true,
                                                         .degrees = 30,
                                                         .points = 150000,
                                                         .noise = 0.01,
                                                         .seed = seed});
        assert_all_right(&trip);
        assert_near(trip.found.floor_area, 26, 0.4);
        assert_mentions(trip.notes, "from their shapes alone");
        // The headboard is toward -x and the chair faces -y, before the room is turned.
        assert_near(piece_called(&trip, "bed")->head, 210, 5);
        assert_near(piece_called(&trip, "chair")->head, 300, 8);
        assert_true(isnan(piece_called(&trip, "table")->head));
        pool_free(&trip.pool);
    }
}

static void a_pillar_is_a_hole_in_the_floor(void **state)
{
    RoundTrip trip = round_trip(
        HEADER
        "floor,\"POLYGON ((0 0, 5 0, 5 4, 0 4, 0 0), (2 2, 2.8 2, 2.8 2.8, 2 2.8, 2 2))\",0,\n",
        (RoomStyle){.has_walls = true, .has_ceiling = true, .points = 60000, .noise = 0.01});
    assert_int_equal(trip.found.count, 1);
    assert_mentions(trip.found.pieces[0].wkt, "), (");
    assert_near(trip.found.floor_area, 20 - 0.64, 0.15);
    pool_free(&trip.pool);
}

static void random_rooms_come_back(void **state)
{
    size_t pieces = 0;
    size_t right = 0;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        Pool pool = {0};
        RoundTrip trip = round_trip(random_room_table(seed, true, &pool),
                                    (RoomStyle){.is_detailed = true,
                                                .has_walls = seed % 2 == 0,
                                                .degrees = 41.0 * (double)seed,
                                                .points = 50000,
                                                .noise = 0.015,
                                                .seed = seed});
        assert_near(trip.score.area_error, 0, 0.05);
        pieces += trip.score.pieces;
        right += trip.score.right;
        pool_free(&trip.pool);
        pool_free(&pool);
    }
    assert_between((double)right / (double)pieces, 0.95, 1);
}

static void names_are_read_loosely(void **state)
{
    static const char *const NAMES[][2] = {{"Chair_01", "chair"},
                                           {"sofa.002", "sofa"},
                                           {"diningTable", "table"},
                                           {"Bed0", "bed"},
                                           {"BedsideTable", "nightstand"},
                                           {"bed_side_table", "table"},
                                           {"table lamp", "lamp"},
                                           {"lampSquareFloor", "lamp"},
                                           {"Storage3", "cabinet"},
                                           {"TVStand", "tv"},
                                           {"Sofa_Seat", "sofa"},
                                           {"WALLS", "wall"},
                                           {"washerDryer0", "appliance"},
                                           {"office-chairs", "chair"},
                                           {"Cube.003", NULL},
                                           {"mesh0", NULL},
                                           {"bedroom", NULL},
                                           {"table and chairs", NULL},
                                           {"", NULL},
                                           {"стул", NULL}};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        const ScannedKind *kind = object_kind_named(NAMES[i][0]);
        assert_string_equal(kind != NULL ? kind->name : "", NAMES[i][1] != NULL ? NAMES[i][1] : "");
    }
}

static void one_name_for_everything_is_ignored(void **state)
{
    Pool pool = {0};
    Text notes = {0};
    Error error;
    Room truth;
    FoundRoom found;
    assert_true(room_parse(&truth, "truth", BEDROOM, &pool, &notes, &error));
    RoomModel model =
        room_model_of(&truth, (RoomStyle){.is_named = true, .is_detailed = true, .points = 30000});
    Scan scan = room_model_cloud(&model);
    for (size_t i = 0; i < scan.count; i++)
        scan.objects[i] = 1;
    assert_string_equal(scan.names[1], "Bed_01");
    assert_true(room_find(&scan, &found, &pool, &notes, &error));
    assert_int_equal(found.count, truth.count);
    scan_free(&scan);
    room_model_free(&model);
    text_free(&notes);
    pool_free(&pool);
}

static void scattered_points_are_no_room(void **state)
{
    Vec3 points[500];
    Random random = random_stream(1, 0, 0);
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        const Vec2 place = vec_scale(random_in_disc(&random), 3);
        points[i] = vec3_at(place, (float)uniform_between(&random, 1, 3));
    }
    for (size_t count = 0; count <= COUNT_OF(points); count += count < 2 ? 1 : 249) {
        Pool pool = {0};
        Text notes = {0};
        Error error;
        FoundRoom found;
        const Scan scan = {.points = points, .count = count, .spacing = 0.015F};
        assert_false(room_find(&scan, &found, &pool, &notes, &error));
        assert_mentions(error.message, "no floor");
        pool_free(&pool);
    }
}

static void the_undersides_of_furniture_are_no_floor(void **state)
{
    Pool pool = {0};
    Text notes = {0};
    Error error;
    Room truth;
    FoundRoom found;
    assert_true(room_parse(&truth, "truth", BEDROOM, &pool, &notes, &error));
    RoomModel model = room_model_of(&truth, (RoomStyle){.has_walls = true, .points = 60000});
    Scan scan = room_model_cloud(&model);
    size_t kept = 0;
    for (size_t i = 0; i < scan.count; i++) {
        const Vec3 at = scan.points[i];
        const bool is_under_bed = at.x > 0.05F && at.x < 2.1F && at.y > 3.4F && at.y < 4.8F;
        if (at.z > 0.001F || is_under_bed) {
            scan.points[kept] = at;
            scan.objects[kept++] = scan.objects[i];
        }
    }
    scan.count = kept;
    assert_false(room_find(&scan, &found, &pool, &notes, &error));
    assert_mentions(error.message, "no floor");
    scan_free(&scan);
    room_model_free(&model);
    text_free(&notes);
    pool_free(&pool);
}

static void a_landscape_about_a_named_floor_is_removed(void **state)
{
    static const char *const NAMES[] = {"Floor", "Bench", "Hills"};
    for (int is_bench_on_floor = 0; is_bench_on_floor <= 1; is_bench_on_floor++) {
        Cloud cloud = {0};
        for (size_t i = 0; i < COUNT_OF(NAMES); i++)
            LIST_PUSH(cloud.names, strdup(NAMES[i]));
        const CloudPoint points[] = {
            {0, 0, 0}, {8, 0, 6}, {is_bench_on_floor ? 4 : 20, 0.4, 3}, {8.5, 30, 3}, {4, 1, 40}};
        const uint32_t objects[] = {0, 0, 1, 2, 2};
        for (size_t i = 0; i < COUNT_OF(points); i++)
            cloud_add(&cloud, points[i], NULL, NULL, &objects[i]);
        surroundings_remove(&cloud);
        for (size_t i = 0; i < COUNT_OF(points); i++)
            assert_int_equal(cloud_point_exists(cloud.points.items[i]),
                             i < 4 || !is_bench_on_floor);
        cloud_free(&cloud);
    }
}

static void thick_noisy_walls_do_not_tilt_the_floor_or_change_the_unit(void **state)
{
    Pool pool = {0};
    Room park;
    Text notes = {0};
    Error error;
    Text table = read_bytes(pool_print(&pool, "%s/configs/placement/park/new.csv", project_root()));
    assert_true(room_parse(&park, "park", table.bytes, &pool, &notes, &error));
    RoomModel model = room_model_of(
        &park, (RoomStyle){.has_walls = true, .degrees = 7, .points = 400000, .noise = 0.02});
    Scan scan = room_model_cloud(&model);
    Text file = {0};
    text_print(&file,
               "ply\nformat binary_little_endian 1.0\nelement vertex %zu\nproperty float "
               "x\nproperty float y\nproperty float z\nend_header\n",
               (size_t)scan.count);
    text_add(&file, (const char *)scan.points, scan.count * sizeof *scan.points);
    write_bytes("park.ply", file.bytes, file.length);
    const Printed *output = shell("affectopt room park.ply -o park.csv --format csv");
    require(output->status == 0, "%s", output->err);
    // 13 by 10 m, less a corner of 4 by 3.
    assert_near(number_of(output, "floor_area"), 124, 3);
    assert_between(number_of(output, "tilt"), 0, 0.3);
    text_free(&file);
    text_free(&table);
    text_free(&notes);
    scan_free(&scan);
    room_model_free(&model);
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thick_noisy_walls_do_not_tilt_the_floor_or_change_the_unit),
        cmocka_unit_test(the_shipped_rooms_come_back_from_noisy_boxes),
        cmocka_unit_test(names_decide_where_there_are_any),
        cmocka_unit_test(a_lived_in_room_ends_at_its_door),
        cmocka_unit_test(a_pillar_is_a_hole_in_the_floor),
        cmocka_unit_test(random_rooms_come_back),
        cmocka_unit_test(names_are_read_loosely),
        cmocka_unit_test(one_name_for_everything_is_ignored),
        cmocka_unit_test(scattered_points_are_no_room),
        cmocka_unit_test(the_undersides_of_furniture_are_no_floor),
        cmocka_unit_test(a_landscape_about_a_named_floor_is_removed),
    };
    return RUN_TESTS(tests);
}
