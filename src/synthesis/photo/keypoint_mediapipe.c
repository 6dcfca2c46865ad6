// MediaPipe's pose landmarks. It has no file format, so this takes its results as people save them.
#include "synthesis/photo/keypoint_formats.h"

#include <math.h>

enum { LANDMARK_COUNT = 33 };

static const size_t LANDMARK_OF_KEYPOINT[KEYPOINT_COUNT] = MEDIAPIPE_LANDMARKS;
static const char *const IN_PICTURE[] = {"pose_landmarks", "poseLandmarks", "landmarks", "landmark",
                                         NULL};
static const char *const IN_METRES[] = {"pose_world_landmarks", "poseWorldLandmarks",
                                        "world_landmarks", "worldLandmarks", NULL};
static const double MOST_METRES = 5; // from the hips

typedef struct {
    double x, y, z, visibility; // each is NAN if it is not given
} Landmark;

// {"x": ..., "y": ...}, or [x, y, z, visibility] with or without the last two.
static Landmark landmark_of(Json item)
{
    if (json_is_object(item))
        return (Landmark){json_number(json_member(item, "x")), json_number(json_member(item, "y")),
                          json_number(json_member(item, "z")),
                          fmin(json_number(json_member(item, "visibility")),
                               json_number(json_member(item, "presence")))};
    double numbers[] = {NAN, NAN, NAN, NAN};
    Json part = json_first(item);
    for (size_t i = 0; i < COUNT_OF(numbers) && part.length > 0; i++, part = json_next(item, part))
        numbers[i] = json_number(part);
    return (Landmark){numbers[0], numbers[1], numbers[2], numbers[3]};
}

// The list in {"landmark": [...]}, or else the value itself.
static Json unwrapped(Json value)
{
    const Json inner = json_first_member(value, IN_PICTURE);
    return inner.length > 0 ? inner : value;
}

// Whether it is one person's landmarks, and not a list of people.
static bool is_one_pose(Json list)
{
    const Json first = json_first(list);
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

bool mediapipe_recognises(Json root)
{
    return is_pose_result(root) || is_pose_result(json_first(root)) || is_one_pose(root) ||
           is_one_pose(json_first(root));
}

static bool read_landmarks(const KeypointReader *reader, Json list, Landmark *landmarks)
{
    const size_t count = json_count(list);
    if (count != LANDMARK_COUNT) {
        error_set(reader->error, FAULT_DATA,
                  "a person has %zu landmarks, but MediaPipe's pose has %d; those of a hand or a "
                  "face cannot be used",
                  count, LANDMARK_COUNT);
        return keypoint_fail_at(reader, list);
    }
    Json item = json_first(list);
    for (size_t i = 0; i < LANDMARK_COUNT; i++, item = json_next(list, item)) {
        landmarks[i] = landmark_of(item);
        if (fabs(landmarks[i].x) > MOST_PIXEL_COORDINATE ||
            fabs(landmarks[i].y) > MOST_PIXEL_COORDINATE) {
            error_set(reader->error, FAULT_DATA, "landmark %zu is far outside any picture", i);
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
    Landmark landmarks[LANDMARK_COUNT];
    if (json_is_nothing(list) || (json_is_list(list) && json_first(list).length == 0))
        return true;
    if (!read_landmarks(reader, list, landmarks))
        return false;
    // Some releases for the web leave every visibility at 0.
    bool has_visibility = false;
    for (size_t i = 0; i < LANDMARK_COUNT; i++)
        has_visibility |= landmarks[i].visibility > 0;
    SeenPerson person = seen_person_empty();
    for (size_t k = 0; k < KEYPOINT_COUNT; k++) {
        const Landmark own = landmarks[LANDMARK_OF_KEYPOINT[k]];
        if (!isnan(own.x + own.y))
            person.points[k] =
                (Keypoint){.u = own.x,
                           .v = own.y,
                           .confidence = has_visibility ? fmax(fmin(own.visibility, 1), 0) : 1};
    }
    if (is_about_hips(&person))
        return refuse_metres_alone(reader, list);
    person.has_depth = json_first(world).length > 0;
    if (person.has_depth && !read_landmarks(reader, world, landmarks))
        return false;
    for (size_t k = 0; person.has_depth && k < KEYPOINT_COUNT; k++) {
        const Landmark own = landmarks[LANDMARK_OF_KEYPOINT[k]];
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
        json_is_list(result) ? result : unwrapped(json_first_member(result, IN_PICTURE));
    const Json worlds = unwrapped(json_first_member(result, IN_METRES));
    if (poses.length == 0 && json_first(worlds).length > 0)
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
    KeypointPicture *picture = NULL;
    if (!is_pose_result(json_first(root))) {
        picture = keypoint_picture_add(reader, root);
        return picture != NULL && read_pose_result(reader, picture, root);
    }
    for (Json item = json_first(root); item.length > 0; item = json_next(root, item)) {
        if (picture == NULL || is_own_picture(item))
            picture = keypoint_picture_add(reader, item);
        if (picture == NULL || !read_pose_result(reader, picture, item))
            return false;
    }
    return true;
}
