// Cuts turned squares out of a picture, at the size that a model takes.
#ifndef THRONG_SYNTHESIS_DETECTION_CROP_H
#define THRONG_SYNTHESIS_DETECTION_CROP_H

#include "synthesis/photo/detection.h"

#include <math.h>

// In pixels from the top left corner, so that the first pixel's centre is at 0.5.
typedef struct {
    float x, y;
} PicturePoint;

typedef struct {
    PicturePoint centre;
    PicturePoint across; // from its left edge to its right
} PictureCrop;

enum { PYRAMID_LEVELS = 6 };

// The picture, and each level at half the size of the one before, so that no crop is aliased.
typedef struct {
    PhotoPixels levels[PYRAMID_LEVELS];
} PicturePyramid;

// It takes over the pixels.
PicturePyramid pyramid_build(PhotoPixels pixels);
void pyramid_free(PicturePyramid *pyramid);

// Writes `side` rows of `side` pixels, with black as `black` and white as 1.
void crop_sample(const PicturePyramid *pyramid, PictureCrop crop, size_t side, float black,
                 float *rgb);

// The upright crop that the landmark model was trained on: about the hips, with a margin around
// the circle through `top`, which lies above the head.
PictureCrop crop_around_body(PicturePoint hips, PicturePoint top);

static inline float picture_distance(PicturePoint a, PicturePoint b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline float crop_side(PictureCrop crop)
{
    return picture_distance(crop.across, (PicturePoint){0, 0});
}

static inline bool picture_holds(const PhotoPixels *picture, PicturePoint at)
{
    return at.x >= 0 && at.y >= 0 && at.x <= (float)picture->width &&
           at.y <= (float)picture->height;
}

// Whether their centres and their sides differ by less than `share` of a side.
static inline bool crops_agree(PictureCrop a, PictureCrop b, float share)
{
    return picture_distance(a.centre, b.centre) < share * crop_side(a) / 2 &&
           picture_distance(a.across, b.across) < share * crop_side(a);
}

// `right` and `down` go from 0 to 1 over the crop.
static inline PicturePoint crop_point(PictureCrop crop, float right, float down)
{
    const float x = right - 0.5F;
    const float y = down - 0.5F;
    return (PicturePoint){crop.centre.x + x * crop.across.x - y * crop.across.y,
                          crop.centre.y + x * crop.across.y + y * crop.across.x};
}

// The reverse of crop_point.
static inline PicturePoint crop_shares(PictureCrop crop, PicturePoint point)
{
    const float x = point.x - crop.centre.x;
    const float y = point.y - crop.centre.y;
    const float area = crop.across.x * crop.across.x + crop.across.y * crop.across.y;
    return (PicturePoint){0.5F + (x * crop.across.x + y * crop.across.y) / area,
                          0.5F + (y * crop.across.x - x * crop.across.y) / area};
}

// The models give their scores as log odds.
static inline float chance_of_odds(float log_odds)
{
    return 1 / (1 + expf(-log_odds));
}

#endif
