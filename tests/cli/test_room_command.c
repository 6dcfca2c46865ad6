// affectopt room, from a file to a table that affectopt place takes.
#include "support/posed_clouds.h"
#include "synthesis/placement/room.h"

#include <optional_libraries.h>
#include <unistd.h>

#define PLACE_HOME                                                                                 \
    "affectopt place --people \"$ROOT/configs/placement/home/people.csv\" --iterations 200 "       \
    "--from \"$ROOT/configs/placement/home/old.csv\" "

// configs/placement/home/new.csv has a floor of 8 x 4 + 5 x 2.5 m, and a bed about (6.9, 3.1).
static void check_home(const char *path, Point shift)
{
    Pool pool = {0};
    Text notes = {0};
    Text text = read_bytes(path);
    Room room;
    Error error;
    require(room_parse(&room, path, text.bytes, &pool, &notes, &error), "%s", error.message);
    assert_near(room_floor(&room)->footprint.area, 44.5, 0.05 * 44.5);
    assert_near(room_floor(&room)->height, 0, 0);
    const Furniture *bed =
        room_top(&room, point_minus((Point){shift.x + 6.9, shift.y + 3.1}, room.origin));
    require(bed != NULL && bed->supports[POSTURE_LIE], "there is no bed in: %s", text.bytes);
    assert_near(bed->height, 0.55, 0.03);
    text_free(&text);
    text_free(&notes);
    pool_free(&pool);
}

static void a_phones_cloud_becomes_a_room_to_place_people_in(void **state)
{
    write_recipe("scan.ply", &(CloudRecipe){"home/new", 80000, 2.6, true, .noise = 0.005,
                                            .shift = {-3, 2, -1.4}, .up = SCAN_UP_Y, .unit = 0.01});
    const Printed *printed =
        shell("affectopt room scan.ply -o room.csv --plot room.svg --format csv");
    require(printed->status == 0, "%s", printed->err);
    assert_mentions(printed->err, "took y to be up");
    assert_mentions(printed->err, "took the unit to be cm");
    assert_string_equal(words_of(printed, "up"), "y");
    assert_string_equal(words_of(printed, "unit"), "cm");
    assert_near(number_of(printed, "floor_area"), 44.5, 0.05 * 44.5);
    check_home("room.csv", (Point){-3, 2});
    assert_int_equal(shell("grep -q '>bed<' room.svg && " PLACE_HOME "--to room.csv")->status, 0);

    printed =
        shell("affectopt room scan.ply -o told.csv --up y --unit cm && cmp room.csv told.csv");
    assert_int_equal(printed->status, 0);
    assert_null(strstr(printed->err, "took"));
    assert_mentions(printed->out, "\nbed ");
    assert_mentions(shell("affectopt room scan.ply -o wrong.csv --up z")->err,
                    "more like a room with --up y");
}

static void our_own_export_comes_back_without_its_people(void **state)
{
    if (!HAS_ASSIMP)
        skip();
    const Printed *printed =
        shell("(" PLACE_HOME "--to \"$ROOT/configs/placement/home/new.csv\" --trace home.h5 && "
              "crowdrun export home.h5 --to gltf -o home.glb) >/dev/null && "
              "affectopt room home.glb -o model.csv --format csv");
    require(printed->status == 0, "%s", printed->err);
    assert_near(number_of(printed, "pieces"), 6, 0);
    check_home("model.csv", (Point){0, 0});
}

static void an_exported_park_comes_back_without_its_surroundings(void **state)
{
    if (!HAS_ASSIMP)
        skip();
    const Printed *printed =
        shell("(cd \"$ROOT/configs/placement/park\" && affectopt place --people people.csv "
              "--from old.csv --to new.csv --iterations 200 --trace \"$OLDPWD/park.h5\") >said && "
              "crowdrun export park.h5 --to gltf -o park.glb >said && "
              "affectopt room park.glb -o park.csv --format csv");
    require(printed->status == 0, "%s", printed->err);
    assert_near(number_of(printed, "pieces"), 6, 0);
    assert_int_equal(shell("grep -q '^floor.* 4650000[ ,.]' park.csv")->status, 0);
}

static void mistakes_are_refused_and_nothing_is_written(void **state)
{
    write_file("none.ply", "ply\nformat ascii 1.0\nelement vertex 0\nproperty float x\n"
                           "property float y\nproperty float z\nend_header\n");
    assert_refused(65, "affectopt room none.ply -o no.csv", "none.ply", "no floor");
    assert_refused(66, "affectopt room absent.ply -o no.csv", "absent.ply");
    assert_refused(64, "affectopt room none.ply", "-o ROOM.csv");
    assert_refused(64, "affectopt room none.ply -o no.csv --up x", "--up");
    assert_refused(64, "affectopt room none.ply -o no.csv --unit yd", "--unit", "mm");
    assert_refused(64, "affectopt room none.ply -o no.csv --plot plan.bmp", "plan.bmp");
    assert_refused(64, "affectopt room none.ply -o none.ply", "none.ply");
    assert_int_not_equal(access("no.csv", F_OK), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_phones_cloud_becomes_a_room_to_place_people_in),
        cmocka_unit_test(our_own_export_comes_back_without_its_people),
        cmocka_unit_test(an_exported_park_comes_back_without_its_surroundings),
        cmocka_unit_test(mistakes_are_refused_and_nothing_is_written),
    };
    return RUN_TESTS(tests);
}
