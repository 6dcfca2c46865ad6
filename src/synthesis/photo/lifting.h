// From the keypoints of a picture to its people: their joints in space, posture, size and place.
#ifndef THRONG_SYNTHESIS_PHOTO_LIFTING_H
#define THRONG_SYNTHESIS_PHOTO_LIFTING_H

#include "base/text.h"
#include "synthesis/photo/keypoints.h"
#include "synthesis/placement/person.h"

// A pixel of the upright picture, and the place on the floor that it shows.
typedef struct {
    double u, v;
    Point on_floor;
    uint32_t line; // of the file, for messages
} FloorMark;

// Starts zeroed. Without marks the origin is on the floor under the camera, x is to its right and y
// is ahead of it, so someone who faces the camera has a heading of 270 degrees.
typedef struct {
    bool has_marks; // so that a file of no marks is refused
    const FloorMark *marks;
    size_t mark_count;
    double field_of_view; // degrees from the picture's top to its bottom; 0 if it is not known
} LiftingOptions;

typedef struct {
    bool is_placed;     // false if too few points were seen; then only `doubts` is set
    Person person;      // with a pose, and with no id
    const char *doubts; // plain words, with "; " between them; "" for a sound pose
} LiftedPerson;

// Sets `*people` to one for each of the picture's people, in their order; the pool owns it all.
// Adds whole lines to `notes`. It fails only on bad marks, with a message that names a mark's line
// but not the file.
MUST_USE bool photo_lift_people(const SeenPicture *picture, const LiftingOptions *options,
                                Pool *pool, LiftedPerson **people, Text *notes, Error *error);

#endif
