// What OpenPose's --write_json writes for a picture, or a list of such objects.
#include "synthesis/photo/keypoint_triples.h"

#include <math.h>

static Json openpose_people(Json object)
{
    return JSON_ANY_MEMBER(object, "people", "bodies");
}

bool openpose_recognises(Json root)
{
    return json_is_list(openpose_people(json_is_list(root) ? json_first(root) : root));
}

// --keypoint_scale 4 runs from -1 to 1. Only a point left of the middle or above it can show that.
static void undo_centred_scale(SeenPicture *picture)
{
    double least = 0;
    double most = 0;
    for (size_t i = 0; i < picture->people.count; i++) {
        for (size_t k = 0; k < KEYPOINT_COUNT; k++) {
            const Keypoint point = picture->people.items[i].points[k];
            least = fmin(least, fmin(point.u, point.v));
            most = fmax(most, fmax(point.u, point.v));
        }
    }
    if (least > -0.05 || least < -1.05 || most > 1.05)
        return;
    for (size_t i = 0; i < picture->people.count; i++) {
        for (size_t k = 0; k < KEYPOINT_COUNT; k++) {
            Keypoint *point = &picture->people.items[i].points[k];
            point->u = (point->u + 1) / 2;
            point->v = (point->v + 1) / 2;
        }
    }
}

static bool read_openpose_picture(const KeypointReader *reader, Json object)
{
    KeypointPicture *picture = keypoint_picture_add(reader, object);
    if (picture == NULL)
        return false;
    const Json people = openpose_people(object);
    for (Json item = json_first(people); item.length > 0; item = json_next(people, item)) {
        const Json list =
            JSON_ANY_MEMBER(item, "pose_keypoints_2d", "pose_keypoints", "joints", "keypoints");
        if (list.length == 0 && json_member(item, "pose_keypoints_2d").length == 0) {
            error_set(reader->error, FAULT_DATA, "one of the people has no \"pose_keypoints_2d\"");
            return keypoint_fail_at(reader, item);
        }
        SeenPerson person;
        if (!keypoint_triples_read(reader, list, NULL, &person))
            return false;
        keypoint_confidences_limit(&person);
        if (!keypoint_person_add(reader, picture, &person))
            return false;
    }
    undo_centred_scale(&picture->seen);
    return true;
}

bool openpose_read(const KeypointReader *reader, Json root)
{
    if (!json_is_list(root))
        return read_openpose_picture(reader, root);
    for (Json item = json_first(root); item.length > 0; item = json_next(root, item)) {
        if (!read_openpose_picture(reader, item))
            return false;
    }
    return true;
}
