// Finds the camera from marks on the floor, and refuses marks that cannot fix one.
#ifndef THRONG_SYNTHESIS_PHOTO_FLOOR_MARKS_H
#define THRONG_SYNTHESIS_PHOTO_FLOOR_MARKS_H

#include "synthesis/photo/pinhole.h"

// `camera` comes from pinhole_assumed, and keeps a pointer to the marks. `is_settled` is false if
// the marks leave the focal length open, as they do when the camera is square to them and level.
MUST_USE bool floor_marks_find_camera(const FloorMark *marks, size_t count, PinholeEstimate *camera,
                                      bool *is_settled, Text *notes, Error *error);

#endif
