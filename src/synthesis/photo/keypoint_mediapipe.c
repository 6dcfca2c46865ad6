// MediaPipe's pose landmarks. It has no file format, so this takes its results as people save them.
#include "synthesis/photo/keypoint_formats.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

enum { LANDMARK_COUNT = 33 };

static const size_t LANDMARK_OF_KEYPOINT[KEYPOINT_COUNT] = MEDIAPIPE_LANDMARKS;
static const char *const IN_PICTURE[] = {"pose_landmarks", "poseLandmarks", "landmarks", "landmark",
                                         NULL};
static const char *const IN_METRES[] = {"pose_world_landmarks", "poseWorldLandmarks",
                                        "world_landmarks", "worldLandmarks", NULL};
static const double MOST_METRES = 5; // from the hips

typedef struct {
    double x, y, z, visibility; // each is NAN if it is not given
} SavedLandmark;

// {"x": ..., "y": ...}, or [x, y, z, visibility] with or without the last two.
static SavedLandmark landmark_of(Json item)
{
    if (json_is_object(item))
        return (SavedLandmark){json_number(json_member(item, "x")),
                               json_number(json_member(item, "y")),
                               json_number(json_member(item, "z")),
                               fmin(json_number(json_member(item, "visibility")),
                                    json_number(json_member(item, "presence")))};
    double numbers[] = {NAN, NAN, NAN, NAN};
    Json part = json_first(item);
    for (size_t i = 0; i < COUNT_OF(numbers) && part.length > 0; i++, part = json_next(item, part))
        numbers[i] = json_number(part);
    return (SavedLandmark){numbers[0], numbers[1], numbers[2], numbers[3]};
}

// The list in {"landmark": [...]}, or else the value itself.
static Json unwrapped(Json value)
{
    const Json inner = json_first_member(value, IN_PICTURE);
    return inner.length > 0 ? inner : value;
}

// In an object of landmarks, under its number or under its name in small or capital letters.
static Json keyed_landmark(Json object, KeypointName k)
{
    char number[24];
    char name[24];
    char capitals[24] = "";
    snprintf(number, sizeof number, "%zu", LANDMARK_OF_KEYPOINT[k]);
    snprintf(name, sizeof name, "%s",
             k == KEYPOINT_LEFT_TOE    ? "left_foot_index"
             : k == KEYPOINT_RIGHT_TOE ? "right_foot_index"
                                       : KEYPOINT_NAMES[k]);
    for (size_t i = 0; name[i] != '\0'; i++)
        capitals[i] = (char)toupper((unsigned char)name[i]);
    return JSON_ANY_MEMBER(object, number, name, capitals);
}

// Whether it is one person's landmarks, and not a list of people. A face has more than 33.
static bool is_one_pose(Json value)
{
    if (json_is_object(value))
        return !isnan(landmark_of(keyed_landmark(value, KEYPOINT_RIGHT_HIP)).x) &&
               json_member(value, "33").length == 0;
    const Json first = json_first(value);
    return json_member(first, "x").length > 0 || !isnan(json_number(json_first(first)));
}

static bool is_pose_result(Json value)
{
    for (const char *const *name = IN_PICTURE; *name != NULL; name++) {
        if (json_member(value, *name).length > 0)
            return true;
    }
    return json_first_member(value, IN_METRES).length > 0;
}

// The list of results, which an object may hold beside the picture's size; else an absent value.
static Json listed_results(Json root)
{
    const Json list =
        json_is_list(root) ? root : JSON_ANY_MEMBER(root, "poses", "people", "frames", "results");
    return is_pose_result(json_first(list)) ? list : (Json){root.start, 0};
}

bool mediapipe_recognises(Json root)
{
    return is_pose_result(root) || listed_results(root).length > 0 || is_one_pose(root) ||
           is_one_pose(json_first(root));
}

// Fills in one for each of our keypoints.
static bool read_landmarks(const KeypointReader *reader, Json pose, SavedLandmark *landmarks)
{
    const size_t count = json_count(pose);
    const bool is_keyed = json_is_object(pose) && is_one_pose(pose);
    if (!is_keyed && count != LANDMARK_COUNT) {
        error_set(reader->error, FAULT_DATA,
                  "a person has a list of %zu landmarks; save all %d of MediaPipe's pose, and not "
                  "those of a hand or a face",
                  count, LANDMARK_COUNT);
        return keypoint_fail_at(reader, pose);
    }
    Json items[LANDMARK_COUNT] = {json_first(pose)};
    for (size_t i = 1; i < count; i++)
        items[i] = json_next(pose, items[i - 1]);
    for (KeypointName k = 0; k < KEYPOINT_COUNT; k++) {
        const Json item = is_keyed ? keyed_landmark(pose, k) : items[LANDMARK_OF_KEYPOINT[k]];
        landmarks[k] = landmark_of(item);
        if (fabs(landmarks[k].x) > MOST_PIXEL_COORDINATE ||
            fabs(landmarks[k].y) > MOST_PIXEL_COORDINATE) {
            error_set(reader->error, FAULT_DATA, "the %s is far outside any picture",
                      KEYPOINT_NAMES[k]);
            return keypoint_fail_at(reader, item);
        }
    }
    return true;
}

static bool refuse_metres_alone(const KeypointReader *reader, Json where)
{
    error_set(reader->error, FAULT_DATA,
              "these are world landmarks, which do not say where a person is in the picture; save "
              "\"pose_landmarks\" too");
    return keypoint_fail_at(reader, where);
}

// World landmarks have their origin between the hips.
static bool is_about_hips(const SeenPerson *person)
{
    const Keypoint left = person->points[KEYPOINT_LEFT_HIP];
    const Keypoint right = person->points[KEYPOINT_RIGHT_HIP];
    return fabs(left.u + right.u) < 0.04 && fabs(left.v + right.v) < 0.04;
}

static bool read_one_pose(const KeypointReader *reader, KeypointPicture *picture, Json list,
                          Json world)
{
    SavedLandmark landmarks[KEYPOINT_COUNT] = {0};
    if (json_is_nothing(list) || (json_is_list(list) && json_first(list).length == 0))
        return true;
    if (!read_landmarks(reader, list, landmarks))
        return false;
    // Some releases for the web leave every visibility at 0.
    bool has_visibility = false;
    for (size_t i = 0; i < KEYPOINT_COUNT; i++)
        has_visibility |= landmarks[i].visibility > 0;
    SeenPerson person = seen_person_empty();
    for (size_t k = 0; k < KEYPOINT_COUNT; k++) {
        const SavedLandmark own = landmarks[k];
        if (!isnan(own.x + own.y))
            person.points[k] =
                (Keypoint){.u = own.x,
                           .v = own.y,
                           .confidence = has_visibility ? fmax(fmin(own.visibility, 1), 0) : 1};
    }
    if (is_about_hips(&person))
        return refuse_metres_alone(reader, list);
    person.has_depth = is_one_pose(world);
    if (person.has_depth && !read_landmarks(reader, world, landmarks))
        return false;
    for (size_t k = 0; person.has_depth && k < KEYPOINT_COUNT; k++) {
        const SavedLandmark own = landmarks[k];
        person.has_depth =
            fabs(own.x) < MOST_METRES && fabs(own.y) < MOST_METRES && fabs(own.z) < MOST_METRES;
        person.points[k].x = own.x;
        person.points[k].y = own.y;
        person.points[k].z = own.z;
    }
    return keypoint_person_add(reader, picture, &person);
}

// An object with landmarks, or a bare list of them; either may hold several people.
static bool read_pose_result(const KeypointReader *reader, KeypointPicture *picture, Json result)
{
    const Json poses =
        !is_pose_result(result) ? result : unwrapped(json_first_member(result, IN_PICTURE));
    const Json worlds = unwrapped(json_first_member(result, IN_METRES));
    if (poses.length == 0 && (json_first(worlds).length > 0 || is_one_pose(worlds)))
        return refuse_metres_alone(reader, result);
    if (!json_is_list(poses) || is_one_pose(poses))
        return read_one_pose(reader, picture, poses, worlds);
    Json world = json_first(worlds);
    for (Json pose = json_first(poses); pose.length > 0; pose = json_next(poses, pose)) {
        if (!read_one_pose(reader, picture, unwrapped(pose), unwrapped(world)))
            return false;
        world = world.length > 0 ? json_next(worlds, world) : world;
    }
    return true;
}

static bool is_own_picture(Json result)
{
    return JSON_ANY_MEMBER(result, "file_name", "filename", "image_path", "image", "frame",
                           "frame_index", "timestamp", "timestamp_ms")
               .length > 0;
}

bool mediapipe_read(const KeypointReader *reader, Json root)
{
    KeypointPicture *picture = keypoint_picture_add(reader, root);
    const Json results = listed_results(root);
    if (picture == NULL || results.length == 0)
        return picture != NULL && read_pose_result(reader, picture, root);
    const SeenPicture whole = picture->seen;
    const bool are_frames = json_member(root, "frames").length > 0;
    const Json first = json_first(results);
    keypoint_picture_describe(reader, first, picture);
    for (Json item = first; item.length > 0; item = json_next(results, item)) {
        if (item.start != first.start && (are_frames || is_own_picture(item)))
            picture = keypoint_picture_add(reader, item);
        if (picture == NULL || (is_pose_result(item) && !read_pose_result(reader, picture, item)))
            return false;
        if (picture->seen.width == 0) {
            picture->seen.width = whole.width;
            picture->seen.height = whole.height;
        }
    }
    return true;
}
