// Poses in a body's own axes, their fitting to a seat, and their collisions.
#include "support/testing.h"
#include "synthesis/placement/body_pose.h"
#include "synthesis/placement/joints.h"
#include "synthesis/placement/people.h"
#include "synthesis/placement/posed_body.h"
#include "synthesis/scan/object_kinds.h"

#define BARE "name,wkt,height,supports\nfloor,\"" ROOM "\",0,stand\n"
#define SEAT(height) "seat,\"POLYGON ((2 2, 3 2, 3 3, 2 3, 2 2))\"," height ",sit\n"
#define BEYOND(name, height) name ",\"POLYGON ((3.1 1, 4 1, 4 4, 3.1 4, 3.1 1))\"," height ",\n"

static Person person_of(Posture posture, double height)
{
    return (Person){.id = "a", .posture = posture, .height = height, .width = 0.26 * height};
}

static Room room_of(const char *text, Pool *pool)
{
    Room room;
    Text notes = {0};
    Error error;
    require(room_parse(&room, "room", text, pool, &notes, &error), "%s", error.message);
    text_free(&notes);
    return room;
}

static Stance stance_in(const Room *room, double x, double y, double heading)
{
    return (Stance){point_minus((Point){x, y}, room->origin), heading};
}

static double length_of(const Skeleton *pose, SkeletonJoint a, SkeletonJoint b)
{
    return hypot(hypot(pose->at[a][0] - pose->at[b][0], pose->at[a][1] - pose->at[b][1]),
                 pose->at[a][2] - pose->at[b][2]);
}

static void assert_same_pose(const Skeleton *a, const Skeleton *b, double tolerance)
{
    for (size_t joint = 0; joint < SKELETON_JOINT_COUNT; joint++) {
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            assert_near(a->at[joint][axis], b->at[joint][axis], tolerance);
    }
}

static void a_usual_pose_anywhere_in_a_room_is_recognised_and_comes_back(void **state)
{
    Random random = random_stream(1, 0, 0);
    for (int i = 0; i < 200; i++) {
        const Posture posture = (Posture)(i % POSTURE_COUNT);
        const Person person = person_of(posture, uniform_between(&random, 0.9, 2.3));
        const Skeleton usual = body_pose_usual(&person);
        const double radians = uniform_between(&random, 0, 2 * M_PI);
        Skeleton in_room;
        for (size_t joint = 0; joint < SKELETON_JOINT_COUNT; joint++) {
            const double *at = usual.at[joint];
            in_room.at[joint][0] = 3 + at[0] * cos(radians) - at[1] * sin(radians);
            in_room.at[joint][1] = -7 + at[0] * sin(radians) + at[1] * cos(radians);
            in_room.at[joint][2] = 0.6 + at[2];
        }
        Person seen;
        Error error;
        // The usual lean is too slight to be told from standing.
        assert_true(
            skeleton_describe(&in_room, posture == POSTURE_LEAN ? &posture : NULL, &seen, &error));
        assert_int_equal(seen.posture, posture);
        assert_near(seen.height, person.height, 0.01 * person.height);
        assert_near(body_pose_height(&usual), seen.height, 1e-9);
        assert_near(remainder(seen.stance.heading - radians * 180 / M_PI, 360), 0, 1e-6);
        const Skeleton back = body_pose_from_room(&in_room, &seen);
        // A leaner's position is at the feet, which are ahead of the usual pose's origin.
        assert_same_pose(&back, &usual, posture == POSTURE_LEAN ? 0.071 * person.height : 0.005);
        for (Posture other = POSTURE_STAND; other <= POSTURE_LIE; other++)
            assert_int_equal(body_pose_suits(&usual, other),
                             other == (posture == POSTURE_LEAN ? POSTURE_STAND : posture));
    }
}

static void a_cell_holds_a_pose_to_the_centimetre(void **state)
{
    const Person person = person_of(POSTURE_SIT, 1.83);
    const Skeleton usual = body_pose_usual(&person);
    Text cell = {0};
    Skeleton read;
    Error error;
    body_pose_print(&usual, &cell);
    assert_true(body_pose_parse(cell.bytes, &read, &error));
    assert_same_pose(&read, &usual, 0.00501);
    text_print(&cell, " 1");
    assert_false(body_pose_parse(cell.bytes, &read, &error));
    assert_false(body_pose_parse("cm 1 2 3", &read, &error));
    assert_mentions(error.message, "48 numbers");
    text_free(&cell);
}

static void a_corrected_row_overrules_its_pose(void **state)
{
    static const char *const ROWS[] = {"same,1,1,0,sit,1.6", "taller,2,1,0,sit,2",
                                       "risen,3,1,0,stand,1.6", "unsized,4,1,0,sit,"};
    const Person person = person_of(POSTURE_SIT, 1.6);
    const Skeleton usual = body_pose_usual(&person);
    Text table = {0};
    text_print(&table, "id,x,y,heading,posture,height,pose\n");
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        text_print(&table, "%s,", ROWS[i]);
        body_pose_print(&usual, &table);
        text_print(&table, "\n");
    }
    Pool pool = {0};
    Text notes = {0};
    PersonList list;
    Error error;
    assert_true(person_list_parse(&list, "people", table.bytes, &pool, &notes, &error));
    assert_same_pose(list.items[0].pose, &usual, 0.00501);
    assert_near(list.items[1].pose->at[HEAD_TOP][2], usual.at[HEAD_TOP][2] * 2 / 1.6, 0.015);
    assert_null(list.items[2].pose);
    assert_near(list.items[3].height, 1.6, 0.015);
    assert_mentions(notes.bytes, "people:3: person 'taller' has their pose scaled");
    assert_mentions(notes.bytes, "people:4: person 'risen' gets the usual pose");
    assert_null(strstr(notes.bytes, "'same'"));
    text_free(&notes);
    text_free(&table);
    pool_free(&pool);
}

static void legs_keep_their_lengths_and_reach_the_floor_from_any_seat(void **state)
{
    const Person person = person_of(POSTURE_SIT, 1.8);
    const Skeleton usual = body_pose_usual(&person);
    for (int centimetres = 15; centimetres <= 80; centimetres += 5) {
        Pool pool = {0};
        const double height = centimetres / 100.0;
        const Room room = room_of(pool_print(&pool, BARE SEAT("%g"), height), &pool);
        const Skeleton pose =
            final_pose(&room, &person, stance_in(&room, 2.8, 2.5, 0), &room.pieces[1]);
        assert_near(length_of(&pose, LEFT_HIP, LEFT_KNEE), 0.245 * 1.8, 0.015);
        assert_near(length_of(&pose, LEFT_KNEE, LEFT_ANKLE), 0.245 * 1.8, 0.015);
        assert_near(pose.at[HEAD_TOP][2], usual.at[HEAD_TOP][2], 0.00501);
        if (height <= 0.4)
            assert_near(height + pose.at[LEFT_ANKLE][2], 0.07, 0.021);
        else
            assert_between(pose.at[LEFT_ANKLE][2], 0.05 - height, -0.35);
        pool_free(&pool);
    }
}

static void joints_collide_below_a_top_but_legs_fit_under_a_table(void **state)
{
    // The knees and ankles of this sitter are 0.42 m ahead of the pelvis.
    static const struct {
        const char *room;
        double x;
        uint32_t joints;
        bool has_limbs;
    } CASES[] = {
        {BARE SEAT("0.45"), 2.8, 0, false},
        {BARE SEAT("0.45"), 2.4, 2, true}, // both ankles are in the seat
        {BARE SEAT("0.45"), 2.6, 0, true}, // the shins graze its front
        {BARE SEAT("0.45") BEYOND("Desk 2", "0.74"), 2.75, 0, false},
        {BARE SEAT("0.45") BEYOND("object_7", "0.74"), 2.75, 0, false},
        {BARE SEAT("0.45") BEYOND("cabinet", "0.74"), 2.75, 4, true},
        {BARE SEAT("0.45") BEYOND("coffee table", "0.4"), 2.75, 2, true},
        {BARE "seat,\"POLYGON ((9 2, 9.9 2, 9.9 3, 9 3, 9 2))\",0.45,sit\n", 9.65, 4, true}};
    const Person person = person_of(POSTURE_SIT, 1.7);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Pool pool = {0};
        const Room room = room_of(CASES[i].room, &pool);
        const PosedBody body =
            posed_body_of(&room, &person, stance_in(&room, CASES[i].x, 2.5, 0), &room.pieces[1]);
        const BodyCollisions found = posed_body_collisions(&room, POSTURE_SIT, &body);
        require(found.joints == CASES[i].joints && (found.limbs > 0) == CASES[i].has_limbs,
                "case %zu has %u joints and %u limbs", i, found.joints, found.limbs);
        pool_free(&pool);
    }
}

static void sitters_touch_by_their_knees(void **state)
{
    Pool pool = {0};
    const Room room = room_of(BARE "bed,\"" ROOM "\",0.45,sit\n", &pool);
    const Person person = person_of(POSTURE_SIT, 1.7);
    const Furniture *seat = &room.pieces[1];
    const PosedBody one = posed_body_of(&room, &person, stance_in(&room, 5, 5, 0), seat);
    const PosedBody near = posed_body_of(&room, &person, stance_in(&room, 5.88, 5, 180), seat);
    const PosedBody far = posed_body_of(&room, &person, stance_in(&room, 5.96, 5, 180), seat);
    const PosedBody beside = posed_body_of(&room, &person, stance_in(&room, 5, 5.5, 0), seat);
    assert_true(posed_bodies_touch(&one, &near) && posed_bodies_touch(&near, &one));
    assert_false(posed_bodies_touch(&one, &far) || posed_bodies_touch(&one, &beside));
    pool_free(&pool);
}

static void a_name_gives_its_kind_by_its_last_known_word(void **state)
{
    assert_int_equal(piece_kind("Whiteboard_02"), NAMED_DISPLAY);
    assert_int_equal(piece_kind("wallTV"), NAMED_DISPLAY);
    assert_int_equal(piece_kind("desk chair"), NAMED_CHAIR);
    assert_int_equal(piece_kind("chair by the desk"), NAMED_CHAIR);
    assert_int_equal(piece_kind("sofa_window"), NAMED_SOFA);
    assert_int_equal(piece_kind("window seat"), NAMED_CHAIR);
    assert_int_equal(piece_kind("north window"), NAMED_WINDOW);
    assert_false(piece_names_overlap("Tisch", "Nachttisch") ||
                 piece_names_overlap("object", "big object"));
    assert_int_equal(piece_kind("benches"), NAMED_SOFA);
    assert_int_equal(piece_kind("cupboard"), NAMED_STORAGE);
    assert_int_equal(piece_kind("barrel"), NAMED_NOTHING);
    assert_int_equal(piece_name_stem("Object.003").length, 0);
    assert_int_equal(piece_name_stem("Tisch 12").length, strlen("Tisch"));
}

static void the_names_of_a_scanned_room_have_their_kinds(void **state)
{
    static const char *const NAMES[NAMED_KIND_COUNT] = {
        [NAMED_DISPLAY] = "tv screen board TVStand easel",
        [NAMED_TABLE] = "table desk coffeetable",
        [NAMED_COUNTER] = "counter bar kiosk",
        [NAMED_CHAIR] = "chair stool beanbag",
        [NAMED_SOFA] = "sofa bench sectional",
        [NAMED_BED] = "bed cot lounger gurney",
        [NAMED_STORAGE] = "shelf cabinet wardrobe nightstand chest",
        [NAMED_MACHINE] = "refrigerator printer appliance freezer",
        [NAMED_COOKER] = "stove",
        [NAMED_BASIN] = "sink",
        [NAMED_WATER] = "pond fountain",
        [NAMED_PLANT] = "plant planter tree",
        [NAMED_POST] = "lamp post pillar",
        [NAMED_STAGE] = "stage dais",
        [NAMED_HEARTH] = "fireplace",
        [NAMED_TOILET] = "toilet",
        [NAMED_BATH] = "bathtub shower",
        [NAMED_RUG] = "rug blanket carpet",
        [NAMED_RAILING] = "railing fence",
        [NAMED_RADIATOR] = "radiator heater",
        [NAMED_PIANO] = "piano",
        [NAMED_STAIRS] = "stairs staircase",
        [NAMED_BIN] = "bin trashcan"};
    Pool pool = {0};
    for (NamedKind kind = NAMED_DISPLAY; kind < NAMED_KIND_COUNT; kind++) {
        char *rest = NULL;
        char *names = pool_copy(&pool, NAMES[kind] != NULL ? NAMES[kind] : "");
        for (const char *name = strtok_r(names, " ", &rest); name != NULL;
             name = strtok_r(NULL, " ", &rest)) {
            const ScannedKind *scanned = object_kind_named(name);
            require(scanned != NULL && piece_kind(scanned->name) == kind &&
                        piece_kind(name) == kind,
                    "%s", name);
        }
    }
    pool_free(&pool);
}

static void legs_do_not_go_under_what_is_only_as_high_as_a_table(void **state)
{
    static const char *const ROOMS[] = {
        BARE SEAT("0.45") BEYOND("Tisch", "0.75"), BARE SEAT("0.45") BEYOND("obstacle", "0.75"),
        BARE SEAT("0.45") BEYOND("radiator", "0.75"), BARE SEAT("0.45") BEYOND("piano", "0.75")};
    Pool pool = {0};
    const Person person = person_of(POSTURE_SIT, 1.7);
    for (size_t i = 0; i < COUNT_OF(ROOMS); i++) {
        const Room room = room_of(ROOMS[i], &pool);
        const PosedBody body =
            posed_body_of(&room, &person, stance_in(&room, 2.85, 2.5, 0), &room.pieces[1]);
        assert_int_equal(posed_body_collisions(&room, POSTURE_SIT, &body).joints, i == 0 ? 0 : 4);
    }
    pool_free(&pool);
}

static void headings_that_are_not_degrees_are_passed_over_with_a_note(void **state)
{
    static const char *const CELLS[] = {"north", "9999", "90"};
    Pool pool = {0};
    for (size_t i = 0; i < COUNT_OF(CELLS); i++) {
        const char *text = pool_print(&pool,
                                      "name,wkt,height,supports,heading\nfloor,\"" ROOM "\",0,,\n"
                                      "bed,\"POLYGON ((2 2, 3 2, 3 4, 2 4, 2 2))\",0.5,lie,%s\n",
                                      CELLS[i]);
        Room room;
        Text notes = {0};
        Error error;
        require(room_parse(&room, "room", text, &pool, &notes, &error), "%s", error.message);
        assert_int_equal(room.pieces[1].has_heading, i == 2);
        assert_int_equal(strstr(text_string(&notes), CELLS[i]) != NULL, i != 2);
        text_free(&notes);
    }
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_usual_pose_anywhere_in_a_room_is_recognised_and_comes_back),
        cmocka_unit_test(a_cell_holds_a_pose_to_the_centimetre),
        cmocka_unit_test(a_corrected_row_overrules_its_pose),
        cmocka_unit_test(legs_keep_their_lengths_and_reach_the_floor_from_any_seat),
        cmocka_unit_test(joints_collide_below_a_top_but_legs_fit_under_a_table),
        cmocka_unit_test(sitters_touch_by_their_knees),
        cmocka_unit_test(a_name_gives_its_kind_by_its_last_known_word),
        cmocka_unit_test(the_names_of_a_scanned_room_have_their_kinds),
        cmocka_unit_test(legs_do_not_go_under_what_is_only_as_high_as_a_table),
        cmocka_unit_test(headings_that_are_not_degrees_are_passed_over_with_a_note),
    };
    return RUN_TESTS(tests);
}
