// People as a pose model sees them in one picture.
#ifndef THRONG_SYNTHESIS_PHOTO_KEYPOINTS_H
#define THRONG_SYNTHESIS_PHOTO_KEYPOINTS_H

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

// COCO's 17, in its order, and then the feet, which only some models give.
typedef enum {
    KEYPOINT_NOSE,
    KEYPOINT_LEFT_EYE,
    KEYPOINT_RIGHT_EYE,
    KEYPOINT_LEFT_EAR,
    KEYPOINT_RIGHT_EAR,
    KEYPOINT_LEFT_SHOULDER,
    KEYPOINT_RIGHT_SHOULDER,
    KEYPOINT_LEFT_ELBOW,
    KEYPOINT_RIGHT_ELBOW,
    KEYPOINT_LEFT_WRIST,
    KEYPOINT_RIGHT_WRIST,
    KEYPOINT_LEFT_HIP,
    KEYPOINT_RIGHT_HIP,
    KEYPOINT_LEFT_KNEE,
    KEYPOINT_RIGHT_KNEE,
    KEYPOINT_LEFT_ANKLE,
    KEYPOINT_RIGHT_ANKLE,
    COCO_KEYPOINT_COUNT,
    KEYPOINT_LEFT_HEEL = COCO_KEYPOINT_COUNT,
    KEYPOINT_RIGHT_HEEL,
    KEYPOINT_LEFT_TOE,
    KEYPOINT_RIGHT_TOE,
    KEYPOINT_COUNT
} KeypointName;

// For each, the number of MediaPipe's landmark.
#define MEDIAPIPE_LANDMARKS                                                                        \
    {                                                                                              \
        0, 2, 5, 7, 8, 11, 12, 13, 14, 15, 16, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32              \
    }

typedef struct {
    double u, v;       // pixels from the top left of the upright picture; NAN if it was not found
    double confidence; // from 0 to 1, that it is in view there
    // The model's own guess in metres from between the hips: right, down and away from the camera.
    double x, y, z;
} Keypoint;

typedef struct {
    Keypoint points[KEYPOINT_COUNT];
    bool has_depth; // else x, y and z mean nothing
} SeenPerson;

// Starts zeroed; release `people.items` with free().
typedef struct {
    const char *name;
    uint32_t width, height; // of the upright picture; 0 if they are not known
    double focal_length;    // in pixels; 0 if it is not known
    LIST(SeenPerson) people;
} SeenPicture;

#endif
