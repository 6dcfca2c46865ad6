// What the readers of keypoint_file.h share.
#ifndef THRONG_SYNTHESIS_PHOTO_KEYPOINT_FORMATS_H
#define THRONG_SYNTHESIS_PHOTO_KEYPOINT_FORMATS_H

#include "base/json.h"
#include "synthesis/photo/keypoint_file.h"

// How far from a picture's corner a point may be, in pixels.
#define MOST_PIXEL_COORDINATE 1e6

typedef struct {
    const char *name; // of the file
    Slice text;
    KeypointSet *set;
    Text *notes;
    Error *error;
} KeypointReader;

// Takes the name and the size that the object gives, if it gives any.
void keypoint_picture_describe(const KeypointReader *reader, Json object, KeypointPicture *picture);

// A new picture, so described. The pointer lasts until the next one is added. Past
// MAX_KEYPOINT_PICTURES it fails, and gives NULL.
KeypointPicture *keypoint_picture_add(const KeypointReader *reader, Json object);

// With every point missing.
SeenPerson seen_person_empty(void);

// Leaves out someone who has no point. Fails past MAX_KEYPOINT_PEOPLE.
MUST_USE bool keypoint_person_add(const KeypointReader *reader, KeypointPicture *picture,
                                  const SeenPerson *person);

// Puts the file and the value's line before the error's message, and returns false.
bool keypoint_fail_at(const KeypointReader *reader, Json value);

// The keypoint of a name such as "left_knee", "Left Knee" or "leftKnee"; else KEYPOINT_COUNT.
KeypointName keypoint_named(const char *name);

// Each format says whether a document is its own, and reads it.
bool openpose_recognises(Json root);
MUST_USE bool openpose_read(const KeypointReader *reader, Json root);
bool coco_recognises(Json root);
MUST_USE bool coco_read(const KeypointReader *reader, Json root);
bool mediapipe_recognises(Json root);
MUST_USE bool mediapipe_read(const KeypointReader *reader, Json root);

MUST_USE bool keypoint_table_read(const KeypointReader *reader);

#endif
