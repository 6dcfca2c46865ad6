// What the helper program, which alone loads the libraries for pictures and models, prints.
#ifndef THRONG_SYNTHESIS_PHOTO_DETECTION_REPLY_H
#define THRONG_SYNTHESIS_PHOTO_DETECTION_REPLY_H

#include "base/error.h"
#include "base/version.h"

#include <stdint.h>

#define DETECTION_HELPER "affectopt-detect"

// Structures are sent as they lie in memory, so both programs must be of one version.
#define DETECTION_SIGNATURE "Throng " THRONG_VERSION

// After it come `people` times a SeenPerson, or else the pixels.
typedef struct {
    char signature[32];
    Error error;
    uint32_t full_width, full_height;
    uint32_t width, height; // of the pixels that follow
    uint32_t people;
    uint32_t untried; // possible people that the limit on the work left out
    double focal_length;
} DetectionReply;

#endif
