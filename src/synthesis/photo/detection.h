// Finds the people in photographs, with pretrained models that run on this machine's processor.
#ifndef THRONG_SYNTHESIS_PHOTO_DETECTION_H
#define THRONG_SYNTHESIS_PHOTO_DETECTION_H

#include "base/progress.h"
#include "base/text.h"
#include "synthesis/photo/keypoints.h"

// Fills in the picture whose `name` is the photograph's path. Finding nobody is no failure. A
// missing model or library is FAULT_UNAVAILABLE.
MUST_USE bool photo_find_people(SeenPicture *picture, uint32_t threads, Progress progress,
                                Text *notes, Error *error);

// Three bytes a pixel, top row first.
typedef struct {
    uint8_t *rgb; // release it with free()
    uint32_t width, height;
    uint32_t full_width, full_height; // of the upright photograph itself
} PhotoPixels;

// The upright photograph, made smaller if a side is longer than `longest_side`. It needs no model.
MUST_USE bool photo_read_pixels(const char *path, uint32_t longest_side, PhotoPixels *pixels,
                                Error *error);

#endif
