// The readers of keypoints. Each order of points is as its maker lists it by name.
#include "support/testing.h"
#include "synthesis/photo/keypoint_file.h"

static Pool pool;
static Text notes;
static KeypointSet set;
static Error error;

static bool parse(const char *text)
{
    keypoint_set_free(&set);
    text_free(&notes);
    return keypoint_text_parse("k", text, &set, &notes, &error);
}

static const KeypointPicture *parsed(const char *text, size_t pictures, size_t people_in_first)
{
    require(parse(text), "%s", error.message);
    assert_int_equal(set.pictures.count, pictures);
    assert_int_equal(set.pictures.items[0].seen.people.count, people_in_first);
    return set.pictures.items;
}

static void assert_unread(const char *text, const char *part)
{
    assert_false(parse(text));
    assert_int_equal(error.fault, FAULT_DATA);
    assert_mentions(error.message, part);
}

static Keypoint point_of(const KeypointPicture *picture, size_t person, KeypointName k)
{
    return picture->seen.people.items[person].points[k];
}

// Point i is at (100 + i, 200 + i), times the scale.
static const char *triples(int count, double scale, const char *third)
{
    Text text = {0};
    for (int i = 0; i < count; i++)
        text_print(&text, "%c%g,%g,%s", i > 0 ? ',' : '[', (100 + i) * scale, (200 + i) * scale,
                   third);
    text_print(&text, "]");
    return pool_adopt(&pool, text.bytes);
}

// Landmark i has an x of i / 100.
static const char *landmarks(int count, const char *rest)
{
    Text text = {0};
    for (int i = 0; i < count; i++)
        text_print(&text, "%c{\"x\":%g,\"y\":0.5,\"z\":-0.25%s}", i > 0 ? ',' : '[', i / 100.0,
                   rest);
    text_print(&text, "]");
    return pool_adopt(&pool, text.bytes);
}

static void each_order_of_points_is_known(void **state)
{
    static const char *const ORDERS[] = {
        "head,neck,right_shoulder,right_elbow,right_wrist,left_shoulder,left_elbow,left_wrist,"
        "right_hip,right_knee,right_ankle,left_hip,left_knee,left_ankle,chest",
        "nose,left_eye,right_eye,left_ear,right_ear,left_shoulder,right_shoulder,left_elbow,"
        "right_elbow,left_wrist,right_wrist,left_hip,right_hip,left_knee,right_knee,left_ankle,"
        "right_ankle",
        "nose,neck,right_shoulder,right_elbow,right_wrist,left_shoulder,left_elbow,left_wrist,"
        "right_hip,right_knee,right_ankle,left_hip,left_knee,left_ankle,right_eye,left_eye,"
        "right_ear,left_ear",
        "nose,neck,right_shoulder,right_elbow,right_wrist,left_shoulder,left_elbow,left_wrist,"
        "mid_hip,right_hip,right_knee,right_ankle,left_hip,left_knee,left_ankle,right_eye,left_eye,"
        "right_ear,left_ear,left_toe,small,left_heel,right_toe,small,right_heel",
        "nose,inner,left_eye,outer,inner,right_eye,outer,left_ear,right_ear,mouth,mouth,"
        "left_shoulder,right_shoulder,left_elbow,right_elbow,left_wrist,right_wrist,pinky,pinky,"
        "index,index,thumb,thumb,left_hip,right_hip,left_knee,right_knee,left_ankle,right_ankle,"
        "left_heel,right_heel,left_toe,right_toe"};
    for (size_t i = 0; i < COUNT_OF(ORDERS); i++) {
        Words names = {0};
        words_split(ORDERS[i], &names, &pool);
        const KeypointPicture *picture =
            parsed(pool_print(&pool, "{\"people\":[{\"%s\":%s}]}",
                              i % 2 ? "pose_keypoints_2d" : "pose_keypoints",
                              triples((int)names.count, 1, "0.75")),
                   1, 1);
        for (KeypointName k = 0; k < KEYPOINT_COUNT; k++) {
            size_t place = 0;
            while (place < names.count && strcmp(names.items[place], KEYPOINT_NAMES[k]) != 0)
                place++;
            if (place == names.count) {
                assert_true(isnan(point_of(picture, 0, k).u));
                continue;
            }
            assert_near(point_of(picture, 0, k).u, 100 + place, 0);
            assert_near(point_of(picture, 0, k).v, 200 + place, 0);
            assert_near(point_of(picture, 0, k).confidence, 0.75, 0);
        }
        free((void *)names.items);
    }
}

static const char *openpose(const char *points)
{
    return pool_print(&pool, "{\"version\":1.3,\n\"people\":[{\"pose_keypoints_2d\":%s}]}", points);
}

static void openpose_has_zeros_and_other_scales(void **state)
{
    parsed(openpose(triples(25, 0, "0")), 1, 0);
    parsed("{\"version\":1.3,\"people\":[]}", 1, 0);
    const KeypointPicture *picture =
        parsed(openpose(pool_print(&pool, "[0,0,0,%s", triples(24, 1, "1") + 1)), 1, 1);
    assert_true(isnan(point_of(picture, 0, KEYPOINT_NOSE).u));
    assert_false(picture->is_normalised);

    picture = parsed(openpose(triples(25, 0.001, "1")), 1, 1);
    keypoint_picture_set_size(set.pictures.items, 2000, 500);
    assert_near(point_of(picture, 0, KEYPOINT_NOSE).u, 200, 1e-9);
    assert_near(point_of(picture, 0, KEYPOINT_NOSE).v, 100, 1e-9);

    picture = parsed(openpose(triples(25, -0.001, "1")), 1, 1);
    keypoint_picture_set_size(set.pictures.items, 2000, 500);
    assert_near(point_of(picture, 0, KEYPOINT_NOSE).u, 900, 1e-9);
    assert_near(point_of(picture, 0, KEYPOINT_NOSE).v, 200, 1e-9);

    assert_unread(openpose(triples(21, 1, "1")), "k:2: a person's keypoints are 63 numbers");
    assert_unread(openpose(triples(25, 1e9, "1")), "k:2: a keypoint has 1e+11");
}

static void coco_annotations_have_images_flags_and_crowds(void **state)
{
    const KeypointPicture *pictures =
        parsed(pool_print(&pool,
                          "{\"annotations\":[{\"image_id\":9,\"keypoints\":%s,\"iscrowd\":0},"
                          "{\"image_id\":4,\"keypoints\":%s},{\"image_id\":4,\"keypoints\":%s},"
                          "{\"image_id\":4,\"keypoints\":%s,\"iscrowd\":1}],\"images\":["
                          "{\"id\":4,\"file_name\":\"a.jpg\",\"width\":640,\"height\":480},"
                          "{\"id\":9,\"file_name\":\"b.jpg\"},{\"id\":1,\"file_name\":\"c.jpg\"}]}",
                          triples(17, 2, "1"), triples(17, 1, "2"), triples(17, 1, "0"),
                          triples(17, 1, "2")),
               3, 1);
    assert_string_equal(pictures[1].seen.name, "b.jpg");
    assert_int_equal(pictures[0].seen.height, 480);
    assert_near(point_of(&pictures[0], 0, KEYPOINT_RIGHT_ANKLE).u, 116, 0);
    assert_near(point_of(&pictures[0], 0, KEYPOINT_NOSE).confidence, 1, 0);
    assert_near(point_of(&pictures[1], 0, KEYPOINT_NOSE).u, 200, 0);
    assert_between(point_of(&pictures[1], 0, KEYPOINT_NOSE).confidence, 0.5, 0.9);
    assert_int_equal(pictures[2].seen.people.count, 0);
    assert_mentions(notes.bytes, "1 entry for a whole crowd");
    assert_mentions(notes.bytes, "1 entry with no keypoints");
}

static void coco_categories_name_the_points(void **state)
{
    const KeypointPicture *picture =
        parsed("{\"categories\":[{\"keypoints\":[\"top\",\"Right Knee\",\"leftHip\"]}],"
               "\"annotations\":[{\"keypoints\":[10,11,2,20,21,2,30,31,2]}]}",
               1, 1);
    assert_near(point_of(picture, 0, KEYPOINT_RIGHT_KNEE).u, 20, 0);
    assert_near(point_of(picture, 0, KEYPOINT_LEFT_HIP).v, 31, 0);
}

static void coco_results_have_scores(void **state)
{
    const KeypointPicture *pictures =
        parsed(pool_print(&pool,
                          "[{\"image_id\":785,\"keypoints\":%s,\"score\":0.9},"
                          "{\"image_id\":\"b.png\",\"keypoints\":%s,\"score\":2.7},"
                          "{\"image_id\":785,\"keypoints\":%s,\"score\":0.01}]",
                          triples(17, 1, "1"), triples(17, 1, "0.4"), triples(17, 1, "1")),
               2, 1);
    assert_true(picture_names_match(pictures[0].seen.name, "val/000000000785.jpg"));
    assert_near(point_of(&pictures[0], 0, KEYPOINT_NOSE).confidence, 1, 0);
    assert_near(point_of(&pictures[1], 0, KEYPOINT_NOSE).confidence, 0.4, 0);
    assert_mentions(notes.bytes, "1 entry with a score under");
}

// Each @ becomes a list of landmarks.
static const char *with_landmarks(const char *shape, const char *rest)
{
    Text text = {0};
    for (const char *at = shape; *at != '\0'; at++) {
        if (*at == '@')
            text_print(&text, "%s", landmarks(33, rest));
        else
            text_add(&text, at, 1);
    }
    return pool_adopt(&pool, text.bytes);
}

static void mediapipe_is_read_however_it_was_saved(void **state)
{
    static const struct {
        const char *shape;
        size_t people;
        bool has_depth;
    } CASES[] = {
        {"@", 1, false},
        {"[@,@]", 2, false},
        {"{\"landmark\":@}", 1, false},
        {"{\"poses\":[{\"landmarks\":@},{\"landmarks\":@,\"world_landmarks\":@}]}", 2, true},
        {"[{\"landmark\":@},{\"landmark\":@}]", 2, false},
        {"{\"landmarks\":[@,@],\"worldLandmarks\":[@,@]}", 2, true},
        {"{\"pose_landmarks\":[@],\"pose_world_landmarks\":[@],\"segmentation_masks\":null}", 1,
         true},
        {"{\"poseLandmarks\":@,\"poseWorldLandmarks\":@}", 1, true},
        {"{\"pose_landmarks\":{\"landmark\":@},\"pose_world_landmarks\":{\"landmark\":@}}", 1,
         true},
        {"{\"pose_landmarks\":[{\"landmark\":@}],\"pose_world_landmarks\":[]}", 1, false}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const KeypointPicture *picture =
            parsed(with_landmarks(CASES[i].shape, ",\"visibility\":0.8"), 1, CASES[i].people);
        const SeenPerson *last = &picture->seen.people.items[CASES[i].people - 1];
        assert_true(picture->is_normalised);
        assert_near(last->points[KEYPOINT_LEFT_KNEE].u, 0.25, 0);
        assert_near(last->points[KEYPOINT_LEFT_KNEE].confidence, 0.8, 0);
        assert_int_equal(last->has_depth, CASES[i].has_depth);
        assert_near(last->points[KEYPOINT_RIGHT_HIP].x, CASES[i].has_depth ? 0.24 : 0, 0);
    }
    parsed("{\"pose_landmarks\":null}", 1, 0);
    parsed("{\"landmarks\":[],\"worldLandmarks\":[]}", 1, 0);
    parsed("[]", 1, 0);
    parsed(with_landmarks("[{\"frame\":0,\"landmarks\":@},{\"frame\":1,\"landmarks\":@}]", ""), 2,
           1);
    const KeypointPicture *picture =
        parsed(with_landmarks("{\"image_width\":800,\"image_height\":600,\"landmarks\":@}",
                              ",\"visibility\":0"),
               1, 1);
    assert_near(point_of(picture, 0, KEYPOINT_LEFT_KNEE).u, 200, 0);
    assert_near(point_of(picture, 0, KEYPOINT_LEFT_KNEE).v, 300, 0);
    assert_near(point_of(picture, 0, KEYPOINT_LEFT_KNEE).confidence, 1, 0);
    picture = parsed("[{\"24\":{\"x\":\"0.25\",\"y\":0.5}},{\"RIGHT_HIP\":[0.75,0.5],\"LEFT_FOOT_"
                     "INDEX\":[0.1,0.9]}]",
                     1, 2);
    assert_near(point_of(picture, 0, KEYPOINT_RIGHT_HIP).u, 0.25, 0);
    assert_near(point_of(picture, 1, KEYPOINT_LEFT_TOE).v, 0.9, 0);
    assert_unread(landmarks(21, ""), "21 landmarks");
    assert_unread(with_landmarks("{\"worldLandmarks\":[@]}", ""), "world landmarks");
    assert_unread("{\"type\":\"FeatureCollection\"}", "no keypoints that are known");
}

static void our_table_is_read_as_people_correct_it(void **state)
{
    const KeypointPicture *pictures =
        parsed("ID;Joint;u;v;confidence;photo\nAnn;nose;10,5;20;0,5;a\n7;nose;50;60;1;b\n"
               "ann;Left Knee;30;40;;a\nAnn;left_hip;;;;a\n",
               2, 1);
    assert_string_equal(pictures[0].ids.items[0], "Ann");
    assert_string_equal(pictures[1].seen.name, "b");
    assert_near(point_of(pictures, 0, KEYPOINT_NOSE).u, 10.5, 0);
    assert_near(point_of(pictures, 0, KEYPOINT_LEFT_KNEE).confidence, 1, 0);
    assert_true(isnan(point_of(pictures, 0, KEYPOINT_LEFT_HIP).u));
    assert_unread("id,joint,u,v\n1,left_nee,1,2\n", "left_knee");
    assert_unread("id,joint,u,v\n1,nose,1,2\n1,nose,3,4\n", "on line 2 too");
    assert_unread("id,joint,u,v\n1,nose,1,\n", "both u and v");
}

static void names_of_pictures_match_loosely(void **state)
{
    assert_true(picture_names_match("out/Room_keypoints.json", "C:\\photos\\room.JPG"));
    assert_true(picture_names_match("take.2", "take.2.png"));
    assert_false(picture_names_match("take.2", "take.3"));
    assert_false(picture_names_match("k.json#1", "k.json#2"));
}

static int release(void **state)
{
    keypoint_set_free(&set);
    text_free(&notes);
    pool_free(&pool);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_order_of_points_is_known),
        cmocka_unit_test(openpose_has_zeros_and_other_scales),
        cmocka_unit_test(coco_annotations_have_images_flags_and_crowds),
        cmocka_unit_test(coco_categories_name_the_points),
        cmocka_unit_test(coco_results_have_scores),
        cmocka_unit_test(mediapipe_is_read_however_it_was_saved),
        cmocka_unit_test(our_table_is_read_as_people_correct_it),
        cmocka_unit_test(names_of_pictures_match_loosely),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
