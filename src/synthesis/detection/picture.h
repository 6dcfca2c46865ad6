// Reads a photograph, upright and at a workable size.
#ifndef THRONG_SYNTHESIS_DETECTION_PICTURE_H
#define THRONG_SYNTHESIS_DETECTION_PICTURE_H

#include "synthesis/photo/detection.h"

// As photo_read_pixels. The focal length is in the photograph's own pixels, or 0 if it gives none.
MUST_USE bool picture_read(const char *path, uint32_t longest_side, PhotoPixels *pixels,
                           double *focal_length, Error *error);

// A copy in which each pixel is the mean of the area that it covers. It may not be larger.
PhotoPixels picture_shrunk(const PhotoPixels *pixels, uint32_t width, uint32_t height);

#endif
