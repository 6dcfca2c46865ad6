// From projected keypoints back to the synthetic people that they came from.
#include "../support/seen_people.h"
#include "../support/testing.h"
#include "synthesis/placement/plane.h"

static const TestCamera CAMERA = {0, 0, 2.2, 90, -18, 55, 1600, 1200};

typedef struct {
    Pool pool;
    LiftedPerson *people;
    Text notes;
} LiftedPicture;

static LiftedPicture lift_picture(const SeenPicture *picture, LiftingOptions options)
{
    LiftedPicture lifted = {0};
    Error error;
    require(
        photo_lift_people(picture, &options, &lifted.pool, &lifted.people, &lifted.notes, &error),
        "%s", error.message);
    return lifted;
}

static void lifted_free(LiftedPicture *lifted)
{
    pool_free(&lifted->pool);
    text_free(&lifted->notes);
}

// With marks. The result lasts until the next call.
static const LiftedPerson *lift_one(SeenPerson seen, const TestCamera *camera)
{
    static LiftedPicture lifted;
    lifted_free(&lifted);
    const FloorMark marks[] = {
        test_camera_mark(camera, -1, 3, 2), test_camera_mark(camera, 1.5, 3, 3),
        test_camera_mark(camera, 1, 6, 4), test_camera_mark(camera, -2, 5, 5)};
    const SeenPicture picture = test_picture(camera, &seen, 1);
    lifted = lift_picture(&picture, (LiftingOptions){.marks = marks, .mark_count = 4});
    return lifted.people;
}

static Person someone(Posture posture, double heading)
{
    return (Person){.stance = {{0.6, 4.5}, heading}, .posture = posture, .height = 1.75};
}

static SeenPerson plainly(Person truth, const TestCamera *camera)
{
    Random random = random_stream(1, 0, 0);
    return seen_person(&truth, camera, 0, &random);
}

static void each_posture_comes_back_from_every_side(void **state)
{
    (void)state;
    for (int heading = 0; heading < 360; heading += 45) {
        for (Posture posture = POSTURE_STAND; posture <= POSTURE_LIE; posture++) {
            const Person truth = someone(posture, heading);
            const LiftedPerson *found = lift_one(plainly(truth, &CAMERA), &CAMERA);
            assert_int_equal(found->person.posture, posture);
            assert_string_equal(found->doubts, "");
            assert_between(point_distance(found->person.stance.at, truth.stance.at), 0, 0.12);
            assert_between(heading_error(&found->person, &truth), 0, 6);
            assert_near(found->person.height, truth.height, 0.06);
            assert_near(found->person.width, 0.22 * truth.height + 0.08, 0.04);
        }
    }
}

static void leaning_is_seen_from_the_side(void **state)
{
    (void)state;
    for (int heading = 0; heading < 360; heading += 180) {
        const LiftedPerson *found =
            lift_one(plainly(someone(POSTURE_LEAN, heading), &CAMERA), &CAMERA);
        assert_int_equal(found->person.posture, POSTURE_LEAN);
        assert_true(found->person.pose->at[HEAD_TOP][0] < -0.2);
    }
}

static void a_raised_knee_does_not_make_a_sitter(void **state)
{
    (void)state;
    // Facing the camera, with the right knee out to the side and that foot on the other thigh.
    const Person truth = someone(POSTURE_STAND, 270);
    SeenPerson seen = plainly(truth, &CAMERA);
    seen.points[KEYPOINT_RIGHT_KNEE] = test_camera_see(&CAMERA, 0.18, 4.35, 0.7);
    seen.points[KEYPOINT_RIGHT_ANKLE] = test_camera_see(&CAMERA, 0.58, 4.45, 0.58);
    const LiftedPerson *found = lift_one(seen, &CAMERA);
    assert_int_equal(found->person.posture, POSTURE_STAND);
    assert_string_equal(found->doubts, "");
    assert_near(found->person.pose->at[RIGHT_ANKLE][2], 0.58, 0.06);
}

static void a_pose_is_in_the_persons_own_axes(void **state)
{
    (void)state;
    SeenPerson seen = plainly(someone(POSTURE_SIT, 200), &CAMERA);
    seen.has_depth = true; // without it, a forearm could point either way
    const Skeleton *pose = lift_one(seen, &CAMERA)->person.pose;
    assert_near(pose->at[LEFT_KNEE][0], 0.245 * 1.75, 0.04);
    assert_near(pose->at[LEFT_SHOULDER][1], 0.11 * 1.75, 0.03);
    assert_near(pose->at[RIGHT_ANKLE][2], -0.2 * 1.75, 0.05);
    assert_near(pose->at[LEFT_WRIST][0], 0.053 * 1.75, 0.06);
}

static void a_child_is_measured_and_a_steep_camera_is_no_trouble(void **state)
{
    (void)state;
    static const TestCamera STEEP = {0, 2, 6, 90, -65, 60, 1200, 1600};
    Person truth = someone(POSTURE_STAND, 250);
    truth.height = 1.15;
    assert_near(lift_one(plainly(truth, &CAMERA), &CAMERA)->person.height, 1.15, 0.05);
    for (Posture posture = POSTURE_STAND; posture <= POSTURE_LIE; posture++) {
        truth = someone(posture, 250);
        const Person *found = &lift_one(plainly(truth, &STEEP), &STEEP)->person;
        assert_int_equal(found->posture, posture);
        assert_between(point_distance(found->stance.at, truth.stance.at), 0, 0.15);
    }
}

static void noisy_scenes_meet_the_aim_and_are_seldom_flagged(void **state)
{
    (void)state;
    enum { SCENES = 25 };
    unsigned right[POSTURE_COUNT] = {0};
    unsigned far = 0;
    unsigned flagged = 0;
    for (uint64_t seed = 0; seed < SCENES; seed++) {
        TestScene scene = test_scene(500 + seed, 0.02);
        for (size_t i = 0; i < TEST_SCENE_PEOPLE; i++)
            scene.seen[i].has_depth = seed % 2 == 0;
        const SeenPicture picture = test_picture(&scene.camera, scene.seen, TEST_SCENE_PEOPLE);
        LiftedPicture lifted = lift_picture(
            &picture, (LiftingOptions){.marks = scene.marks, .mark_count = TEST_SCENE_MARKS});
        for (size_t i = 0; i < TEST_SCENE_PEOPLE; i++) {
            const Person *found = &lifted.people[i].person;
            right[scene.truth[i].posture] += found->posture == scene.truth[i].posture;
            far += point_distance(found->stance.at, scene.truth[i].stance.at) > 0.3;
            flagged += lifted.people[i].doubts[0] != '\0';
        }
        lifted_free(&lifted);
    }
    for (Posture posture = POSTURE_STAND; posture <= POSTURE_LIE; posture++)
        assert_in_range(right[posture], SCENES - 1, SCENES);
    assert_in_range(right[POSTURE_LEAN], SCENES * 2 / 3, SCENES);
    assert_in_range(far, 0, 3);
    assert_in_range(flagged, 0, 3);
}

// Flat and stiff, and of any proportions, as someone might type it.
static SeenPerson stick_figure(const Person *truth, const TestCamera *camera, Random *random)
{
    const double shoulders = uniform_between(random, 0.09, 0.135);
    const double hips = uniform_between(random, 0.045, 0.085);
    const double hip_height = uniform_between(random, 0.5, 0.55);
    const double ankle_height = uniform_between(random, 0, 0.05);
    const double nose = uniform_between(random, 0, 0.06);
    const double parts[][3] = {
        {nose, 0, 0.925},      {0.8 * nose, 0.02, 0.94}, {0, 0.045, 0.93},
        {0, shoulders, 0.82},  {0, shoulders, 0.63},     {0, shoulders, 0.48},
        {0, hips, hip_height}, {0, hips, 0.28},          {0, hips, ankle_height}};
    const Point ahead = direction_of(truth->stance.heading);
    SeenPerson seen = {0};
    for (size_t i = 0; i < COCO_KEYPOINT_COUNT; i++) {
        const double *part = parts[(i + 1) / 2];
        const Point at =
            point_step(point_step(truth->stance.at, ahead, part[0] * truth->height),
                       point_left(ahead), (i % 2 == 1 ? 1 : -1) * part[1] * truth->height);
        seen.points[i] = test_camera_see(camera, at.x, at.y, part[2] * truth->height);
    }
    return seen;
}

static void upright_people_do_not_lean_however_little_is_known(void **state)
{
    (void)state;
    Random random = random_stream(3, 0, 0);
    for (uint64_t seed = 0; seed < 48; seed++) {
        const TestScene scene = test_scene(seed, 0);
        SeenPerson seen = stick_figure(scene.truth, &scene.camera, &random);
        SeenPicture picture = test_picture(&scene.camera, &seen, 1);
        if (seed % 2 == 1)
            picture.width = picture.height = 0;
        LiftedPicture lifted = lift_picture(
            &picture, (LiftingOptions){.marks = scene.marks,
                                       .mark_count = seed % 4 < 2 ? TEST_SCENE_MARKS : 0});
        assert_int_equal(lifted.people->person.posture, POSTURE_STAND);
        assert_string_equal(lifted.people->doubts, "");
        lifted_free(&lifted);
    }
}

static void someone_may_lie_on_the_floor(void **state)
{
    (void)state;
    // A bed under a camera that is higher by as much looks like the floor.
    for (int high = 0; high < 3; high++) {
        TestCamera camera = CAMERA;
        camera.z = 1.6 + 1.3 * high;
        TestCamera raised = camera;
        raised.z += 0.5;
        const Person truth = someone(POSTURE_LIE, 30);
        const LiftedPerson *found = lift_one(plainly(truth, &raised), &camera);
        assert_int_equal(found->person.posture, POSTURE_LIE);
        if (high < 2)
            assert_between(point_distance(found->person.stance.at, truth.stance.at), 0, 0.15);
        else
            assert_mentions(found->doubts, "may instead be lying");
    }
}

static void without_marks_places_are_from_the_camera(void **state)
{
    (void)state;
    const Person truth[] = {{.stance = {{-1.5, 4}, 270}, .height = 1.7},
                            {.stance = {{2, 6}, 180}, .height = 1.7}};
    SeenPerson seen[] = {plainly(truth[0], &CAMERA), plainly(truth[1], &CAMERA)};
    const SeenPicture picture = test_picture(&CAMERA, seen, 2);
    const LiftingOptions options = {.field_of_view = CAMERA.field_of_view};
    LiftedPicture lifted = lift_picture(&picture, options);
    LiftedPicture again = lift_picture(&picture, options);
    assert_mentions(text_string(&lifted.notes), "rough");
    for (size_t i = 0; i < 2; i++) {
        const Person *found = &lifted.people[i].person;
        assert_between(point_distance(found->stance.at, truth[i].stance.at), 0, 0.2);
        assert_between(heading_error(found, &truth[i]), 0, 6);
        assert_memory_equal(found->pose, again.people[i].person.pose, sizeof(Skeleton));
    }
    lifted_free(&lifted);
    lifted_free(&again);
}

static void hide(SeenPerson *seen, size_t first, size_t last)
{
    for (size_t i = first; i <= last; i++)
        seen->points[i] = (Keypoint){.u = NAN, .v = NAN};
}

static void missing_points_leave_a_row_for_as_long_as_they_can(void **state)
{
    (void)state;
    const Person truth = someone(POSTURE_STAND, 270);
    SeenPerson seen = plainly(truth, &CAMERA);
    hide(&seen, KEYPOINT_RIGHT_ANKLE, KEYPOINT_RIGHT_ANKLE);
    hide(&seen, KEYPOINT_LEFT_ELBOW, KEYPOINT_LEFT_WRIST);
    assert_string_equal(lift_one(seen, &CAMERA)->doubts, "");
    hide(&seen, KEYPOINT_LEFT_HIP, KEYPOINT_COUNT - 1);
    const LiftedPerson *found = lift_one(seen, &CAMERA);
    assert_true(found->is_placed);
    assert_mentions(found->doubts, "legs are not seen");
    assert_between(heading_error(&found->person, &truth), 0, 15);
    hide(&seen, KEYPOINT_LEFT_EYE, KEYPOINT_COUNT - 1);
    assert_false(lift_one(seen, &CAMERA)->is_placed);
}

static void exchange_sides(SeenPerson *seen, size_t first, size_t last)
{
    for (size_t left = first; left <= last; left += 2) {
        const Keypoint point = seen->points[left];
        seen->points[left] = seen->points[left + 1];
        seen->points[left + 1] = point;
    }
}

static void swapped_sides_are_flagged_and_mended(void **state)
{
    (void)state;
    static const KeypointName PARTS[][2] = {{KEYPOINT_LEFT_SHOULDER, KEYPOINT_LEFT_WRIST},
                                            {KEYPOINT_LEFT_HIP, KEYPOINT_LEFT_ANKLE},
                                            {KEYPOINT_LEFT_KNEE, KEYPOINT_LEFT_ANKLE}};
    const Person truth = someone(POSTURE_STAND, 270);
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        SeenPerson seen = plainly(truth, &CAMERA);
        exchange_sides(&seen, PARTS[i][0], PARTS[i][1]);
        const LiftedPerson *found = lift_one(seen, &CAMERA);
        assert_mentions(found->doubts, "swapped");
        assert_between(heading_error(&found->person, &truth), 0, 6);
    }
}

// Someone at (0.6, 4.5) who faces +x, with one point put elsewhere.
static const char *doubts_with(KeypointName point, double ahead, double left, double height)
{
    SeenPerson seen = plainly(someone(POSTURE_STAND, 0), &CAMERA);
    seen.points[point] = test_camera_see(&CAMERA, 0.6 + ahead, 4.5 + left, height);
    return lift_one(seen, &CAMERA)->doubts;
}

static void impossible_limbs_are_flagged(void **state)
{
    (void)state;
    assert_mentions(doubts_with(KEYPOINT_LEFT_WRIST, 0.7, 0.2, 1.1), "left forearm is too long");
    assert_mentions(doubts_with(KEYPOINT_RIGHT_ANKLE, 0.37, -0.1, 0.28),
                    "right knee bends the wrong");
    assert_mentions(doubts_with(KEYPOINT_RIGHT_WRIST, -0.23, -0.24, 1.1),
                    "right elbow bends the wrong");
    assert_mentions(doubts_with(KEYPOINT_NOSE, 0.5, 0, 0.9), "no body fits");
}

static void an_impossible_guess_of_depth_is_flagged(void **state)
{
    (void)state;
    SeenPerson sound = plainly(someone(POSTURE_STAND, 270), &CAMERA);
    sound.has_depth = true;
    SeenPerson seen = sound;
    seen.points[KEYPOINT_LEFT_ANKLE].z += 0.8;
    assert_mentions(lift_one(seen, &CAMERA)->doubts, "shins are of unequal length");
    seen = sound;
    seen.points[KEYPOINT_LEFT_SHOULDER].z += 0.25;
    seen.points[KEYPOINT_LEFT_HIP].z -= 0.25;
    assert_mentions(lift_one(seen, &CAMERA)->doubts, "twisted");
    seen = sound;
    seen.points[KEYPOINT_LEFT_ANKLE] = seen.points[KEYPOINT_LEFT_HIP];
    assert_mentions(lift_one(seen, &CAMERA)->doubts, "left knee bends too far");
}

static void people_who_cannot_be_on_the_floor_are_flagged(void **state)
{
    (void)state;
    Person truth = someone(POSTURE_STAND, 270);
    truth.height = 2.7;
    assert_mentions(lift_one(plainly(truth, &CAMERA), &CAMERA)->doubts, "stature");
    truth.height = 0.5;
    assert_mentions(lift_one(plainly(truth, &CAMERA), &CAMERA)->doubts, "below the floor");
    TestCamera lower = CAMERA;
    lower.z -= 3;
    truth = (Person){.stance = {{0, 12}, 270}, .height = 1.7};
    SeenPerson seen = plainly(truth, &lower);
    for (size_t i = 0; i < COCO_KEYPOINT_COUNT; i++)
        require(seen.points[i].v < 600 - 1152 * tan(18 * M_PI / 180), "under the horizon");
    assert_mentions(lift_one(seen, &CAMERA)->doubts, "horizon");
}

static void marks_at_odds_with_the_people_still_say_where_their_feet_are(void **state)
{
    (void)state;
    // In feet, so that only giants could stand on this floor.
    const double foot = 0.3048;
    FloorMark marks[] = {test_camera_mark(&CAMERA, -1, 3, 2), test_camera_mark(&CAMERA, 1.5, 3, 3),
                         test_camera_mark(&CAMERA, 1, 6, 4), test_camera_mark(&CAMERA, -2, 5, 5)};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        marks[i].on_floor = point_step((Point){10, 0}, marks[i].on_floor, 1 / foot);
    const Person truth[] = {{.stance = {{-1, 4}, 270}, .height = 1.7},
                            {.stance = {{1, 5}, 180}, .posture = POSTURE_SIT, .height = 1.7}};
    SeenPerson seen[] = {plainly(truth[0], &CAMERA), plainly(truth[1], &CAMERA)};
    const SeenPicture picture = test_picture(&CAMERA, seen, 2);
    LiftedPicture lifted =
        lift_picture(&picture, (LiftingOptions){.marks = marks, .mark_count = 4});
    assert_mentions(text_string(&lifted.notes), "in metres");
    for (size_t i = 0; i < 2; i++) {
        const Person *found = &lifted.people[i].person;
        const Point expected = point_step((Point){10, 0}, truth[i].stance.at, 1 / foot);
        assert_int_equal(found->posture, truth[i].posture);
        assert_between(foot * point_distance(found->stance.at, expected), 0, 0.15);
        assert_between(heading_error(found, &truth[i]), 0, 10);
    }
    lifted_free(&lifted);
}

static void random_points_give_a_doubt_and_finite_numbers(void **state)
{
    (void)state;
    Random random = random_stream(7, 0, 0);
    for (size_t trial = 0; trial < 24; trial++) {
        static const double SPANS[] = {1000, 1e-3, 1e6, 1e300};
        SeenPerson seen = {.has_depth = trial % 3 == 0};
        for (size_t i = 0; i < KEYPOINT_COUNT; i++) {
            seen.points[i].u = SPANS[trial % 4] * random_uniform(&random);
            seen.points[i].v = SPANS[trial % 4] * random_uniform(&random);
            seen.points[i].confidence = 1;
        }
        const SeenPicture picture = {.people = {&seen, 1, 1}};
        LiftedPicture lifted = lift_picture(&picture, (LiftingOptions){0});
        const Person *found = &lifted.people->person;
        assert_string_not_equal(lifted.people->doubts, "");
        assert_true(isfinite(found->stance.at.x + found->stance.at.y + found->stance.heading));
        for (size_t i = 0; lifted.people->is_placed && i < SKELETON_JOINT_COUNT; i++)
            assert_between(fabs(found->pose->at[i][0]) + fabs(found->pose->at[i][2]), 0, 3);
        lifted_free(&lifted);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_posture_comes_back_from_every_side),
        cmocka_unit_test(leaning_is_seen_from_the_side),
        cmocka_unit_test(a_raised_knee_does_not_make_a_sitter),
        cmocka_unit_test(a_pose_is_in_the_persons_own_axes),
        cmocka_unit_test(a_child_is_measured_and_a_steep_camera_is_no_trouble),
        cmocka_unit_test(noisy_scenes_meet_the_aim_and_are_seldom_flagged),
        cmocka_unit_test(upright_people_do_not_lean_however_little_is_known),
        cmocka_unit_test(someone_may_lie_on_the_floor),
        cmocka_unit_test(without_marks_places_are_from_the_camera),
        cmocka_unit_test(missing_points_leave_a_row_for_as_long_as_they_can),
        cmocka_unit_test(swapped_sides_are_flagged_and_mended),
        cmocka_unit_test(impossible_limbs_are_flagged),
        cmocka_unit_test(an_impossible_guess_of_depth_is_flagged),
        cmocka_unit_test(people_who_cannot_be_on_the_floor_are_flagged),
        cmocka_unit_test(marks_at_odds_with_the_people_still_say_where_their_feet_are),
        cmocka_unit_test(random_points_give_a_doubt_and_finite_numbers)};
    return RUN_TESTS(tests);
}
