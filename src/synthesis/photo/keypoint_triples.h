// A person as OpenPose and COCO both write one: a list of x, y and a third number for each point.
#ifndef THRONG_SYNTHESIS_PHOTO_KEYPOINT_TRIPLES_H
#define THRONG_SYNTHESIS_PHOTO_KEYPOINT_TRIPLES_H

#include "synthesis/photo/keypoint_formats.h"

typedef struct {
    size_t count;               // of the points in the list
    int places[KEYPOINT_COUNT]; // where each of ours is among them; -1 if it is not
} PointOrder;

// The order that a list of names gives; its count is 0 if they name none of our points.
PointOrder point_order_named(Json names);

// The third number becomes the confidence as it stands, and a point at 0, 0 is missing. Unless the
// list has as many points as `named`, their number tells their order.
MUST_USE bool keypoint_triples_read(const KeypointReader *reader, Json list,
                                    const PointOrder *named, SeenPerson *person);

// Drops the points with no confidence, and brings the others' down to 1.
void keypoint_confidences_limit(SeenPerson *person);

#endif
