// The readers of each format of picture, for picture.c.
#ifndef THRONG_SYNTHESIS_DETECTION_DECODERS_H
#define THRONG_SYNTHESIS_DETECTION_DECODERS_H

#include "synthesis/photo/detection.h"

// Starts zeroed, and is as the file stores it, which may not be upright. The caller frees both
// members, also after a failure.
typedef struct {
    PhotoPixels pixels;
    Text exif; // from "Exif\0\0" on
} DecodedPicture;

#define EXIF_HEADER "Exif\0"

// A JPEG is reduced while it is decoded, but not to below `longest_side`.
MUST_USE bool decode_jpeg(const Text *file, uint32_t longest_side, DecodedPicture *picture,
                          Error *error);
MUST_USE bool decode_png(const Text *file, DecodedPicture *picture, Error *error);

static inline bool picture_size_is_allowed(uint32_t width, uint32_t height, uint32_t megapixels,
                                           Error *error)
{
    return (uint64_t)width * height <= (uint64_t)megapixels * 1000000 ||
           FAIL(error, FAULT_DATA,
                "it has %u by %u pixels, and the limit for its format is %u million; make it "
                "smaller",
                width, height, megapixels);
}

#endif
