// A camera's place over time, from a table of key frames.
#ifndef THRONG_VIEW_PLAYBACK_CAMERA_PATH_H
#define THRONG_VIEW_PLAYBACK_CAMERA_PATH_H

#include "io/table/fields.h"

// Metres in the plan's own terms, and then degrees: from +x, above the horizon, and from the
// picture's foot to its top.
typedef enum {
    PLACE_X,
    PLACE_Y,
    PLACE_Z,
    PLACE_HEADING,
    PLACE_PITCH,
    PLACE_FIELD,
    PLACE_VALUE_COUNT
} CameraValue;

enum { USUAL_CAMERA_FIELD = 60, MAX_CAMERA_KEYS = 100000 };

typedef struct {
    double of[PLACE_VALUE_COUNT];
} CameraPlace;

// The name and the range of each value, and then of the time.
extern const Field CAMERA_FIELDS[PLACE_VALUE_COUNT + 1];

typedef struct {
    double time;
    CameraPlace place;
} CameraKey;

// Starts zeroed; release `items` with free(), even after a failure.
typedef LIST(CameraKey) CameraPath;

MUST_USE bool camera_path_read(CameraPath *path, const char *file, Text *notes, Error *error);

// It passes through each key with no jerk and no overshoot, and rests before the first and after
// the last.
CameraPlace camera_path_at(const CameraPath *path, double time);

#endif
