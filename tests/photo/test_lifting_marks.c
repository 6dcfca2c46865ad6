// The camera that marks on the floor give, and the marks that are refused.
#include "../support/seen_people.h"
#include "../support/testing.h"
#include "synthesis/placement/plane.h"

enum { MARK_COUNT = 6 };

static const TestCamera CAMERA = {1, -2, 2.4, 70, -22, 50, 1600, 1200};
static const Person STANDER = {.stance = {{2.2, 2.5}, 200}, .height = 1.8};
static const Point PLACES[MARK_COUNT] = {{1, 1}, {3, 1}, {4, 4}, {1, 4}, {2.5, 2}, {1.5, 3}};

typedef struct {
    TestCamera camera;
    FloorMark marks[MARK_COUNT];
    bool hides_size;
} MarkedPicture;

static MarkedPicture marked(TestCamera camera)
{
    MarkedPicture picture = {.camera = camera};
    for (uint32_t i = 0; i < MARK_COUNT; i++)
        picture.marks[i] = test_camera_mark(&camera, PLACES[i].x, PLACES[i].y, i + 2);
    return picture;
}

typedef struct {
    bool ok;
    Person person;
    char words[ERROR_MESSAGE_SIZE]; // the error, or the notes
} MarkedResult;

static MarkedResult lift_with(const MarkedPicture *given, size_t count)
{
    Random random = random_stream(1, 0, 0);
    SeenPerson seen = seen_person(&STANDER, &given->camera, 0, &random);
    SeenPicture picture = test_picture(&given->camera, &seen, 1);
    if (given->hides_size)
        picture.width = picture.height = 0;
    const LiftingOptions options = {.has_marks = true, .marks = given->marks, .mark_count = count};
    Pool pool = {0};
    Text notes = {0};
    Error error = {0};
    LiftedPerson *people;
    MarkedResult result = {
        .ok = photo_lift_people(&picture, &options, &pool, &people, &notes, &error)};
    if (result.ok)
        result.person = people->person;
    else
        assert_int_equal(error.fault, FAULT_DATA);
    snprintf(result.words, sizeof result.words, "%s",
             result.ok ? text_string(&notes) : error.message);
    text_free(&notes);
    pool_free(&pool);
    return result;
}

static void check_stander(const MarkedPicture *picture, size_t count)
{
    const MarkedResult result = lift_with(picture, count);
    require(result.ok, "%s", result.words);
    assert_int_equal(result.person.posture, POSTURE_STAND);
    assert_between(point_distance(result.person.stance.at, STANDER.stance.at), 0, 0.08);
    assert_between(heading_error(&result.person, &STANDER), 0, 8);
    assert_near(result.person.height, STANDER.height, 0.1);
}

static void check_marks_refused(const MarkedPicture *picture, size_t count, const char *words)
{
    const MarkedResult result = lift_with(picture, count);
    assert_false(result.ok);
    assert_mentions(result.words, words);
}

static void the_camera_is_recovered(void **state)
{
    (void)state;
    const MarkedPicture picture = marked(CAMERA);
    for (size_t count = 4; count <= MARK_COUNT; count++) {
        const MarkedResult result = lift_with(&picture, count);
        assert_mentions(result.words, "2.4 m above the floor and to look 22 degrees down");
        assert_mentions(result.words, "field of view of 50 degrees");
        check_stander(&picture, count);
    }
}

// A level camera that is square to the floor's axes leaves the focal length open to a lesser
// method.
static void level_distant_and_steep_cameras_work_with_or_without_a_size(void **state)
{
    (void)state;
    static const TestCamera CAMERAS[] = {{2, -3, 1.5, 90, 0, 60, 1280, 720},
                                         {2, -25, 6, 90, -11, 12, 4000, 3000},
                                         {2, 0, 7, 90, -70, 70, 640, 480},
                                         {7, 6, 3, 215, -25, 80, 1080, 1920}};
    for (size_t i = 0; i < 2 * COUNT_OF(CAMERAS); i++) {
        MarkedPicture picture = marked(CAMERAS[i / 2]);
        picture.hides_size = i % 2 == 1;
        check_stander(&picture, 4);
    }
}

static void survey_coordinates_keep_their_precision(void **state)
{
    (void)state;
    static const Point ORIGIN = {691234.125, 5334567.875};
    MarkedPicture picture = marked(CAMERA);
    const Point near = lift_with(&picture, 5).person.stance.at;
    for (size_t i = 0; i < MARK_COUNT; i++)
        picture.marks[i].on_floor = point_step(ORIGIN, PLACES[i], 1);
    const Point far = lift_with(&picture, 5).person.stance.at;
    assert_between(point_distance(point_minus(far, ORIGIN), near), 0, 1e-4);
}

static void too_few_repeated_and_aligned_marks_are_refused(void **state)
{
    (void)state;
    MarkedPicture picture = marked(CAMERA);
    check_marks_refused(&picture, 0, "at least four");
    check_marks_refused(&picture, 3, "at least four");
    picture.marks[3].on_floor = PLACES[1];
    check_marks_refused(&picture, 5, "lines 3 and 5 are at the same place on the floor");
    picture = marked(CAMERA);
    picture.marks[2] = test_camera_mark(&CAMERA, 2, 1, 4);
    check_marks_refused(&picture, 4, "one line on the floor, except the one on line 5");
    check_stander(&picture, 5);
    picture.marks[3] = test_camera_mark(&CAMERA, 4, 1, 5);
    check_marks_refused(&picture, 4, "one line on the floor;");
    picture = marked(CAMERA);
    for (size_t i = 0; i < MARK_COUNT; i++)
        picture.marks[i].v = 100 + picture.marks[i].u / 2;
    check_marks_refused(&picture, MARK_COUNT, "one line in the picture");
}

static void mirrored_and_crossed_marks_are_refused(void **state)
{
    (void)state;
    MarkedPicture picture = marked(CAMERA);
    for (size_t i = 0; i < MARK_COUNT; i++)
        picture.marks[i].on_floor.y *= -1;
    check_marks_refused(&picture, 4, "mirrored");
    check_marks_refused(&picture, MARK_COUNT, "mirrored");
    picture = marked(CAMERA);
    picture.marks[0].on_floor = PLACES[1];
    picture.marks[1].on_floor = PLACES[0];
    check_marks_refused(&picture, 4, "no camera");
}

static void marks_in_another_unit_are_refused(void **state)
{
    (void)state;
    MarkedPicture picture = marked(CAMERA);
    for (size_t i = 0; i < MARK_COUNT; i++)
        picture.marks[i].on_floor = point_step((Point){0, 0}, PLACES[i], 100);
    check_marks_refused(&picture, 4, "metres");
}

static void the_mark_that_is_astray_is_named(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 2 * MARK_COUNT; i++) {
        const bool is_gross = i >= MARK_COUNT;
        MarkedPicture picture = marked(CAMERA);
        picture.marks[i % MARK_COUNT].v += is_gross ? 400 : 70;
        const MarkedResult result = lift_with(&picture, MARK_COUNT);
        char expected[64];
        snprintf(expected, sizeof expected, "line %u is %d pixels", i % MARK_COUNT + 2,
                 is_gross ? 400 : 70);
        assert_mentions(result.words, expected);
        assert_false(is_gross && result.ok);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_camera_is_recovered),
        cmocka_unit_test(level_distant_and_steep_cameras_work_with_or_without_a_size),
        cmocka_unit_test(survey_coordinates_keep_their_precision),
        cmocka_unit_test(too_few_repeated_and_aligned_marks_are_refused),
        cmocka_unit_test(mirrored_and_crossed_marks_are_refused),
        cmocka_unit_test(marks_in_another_unit_are_refused),
        cmocka_unit_test(the_mark_that_is_astray_is_named)};
    return RUN_TESTS(tests);
}
