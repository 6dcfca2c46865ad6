// One person's keypoints made ready for fitting: which to trust, how far, and how large they are.
#ifndef THRONG_SYNTHESIS_PHOTO_SIGHTED_BODY_H
#define THRONG_SYNTHESIS_PHOTO_SIGHTED_BODY_H

#include "synthesis/photo/body_model.h"

typedef struct {
    SeenPerson seen;               // with left and right mended
    double trust[KEYPOINT_COUNT];  // from 0, for a point that is not used, to 1
    double weight[KEYPOINT_COUNT]; // over a standard deviation in pixels; 0 for the arms
    double size;                   // about the pixels that the stature would span, seen squarely
    bool are_legs_hidden;          // though the picture has room for them
    const char *swapped;           // the part whose left and right were exchanged, or NULL
} SightedBody;

// Returns false if too few points were seen to fit a body.
bool sighted_body_of(const SeenPerson *seen, const SeenPicture *picture, SightedBody *body);

static inline Point sighted_pixel(const SightedBody *body, size_t point)
{
    return (Point){body->seen.points[point].u, body->seen.points[point].v};
}

// The pose model's own guess, as ahead of the camera, left and up.
static inline SpaceVector sighted_guess(const SightedBody *body, size_t point)
{
    const Keypoint *guess = &body->seen.points[point];
    return (SpaceVector){guess->z, -guess->x, -guess->y};
}

static inline bool sighted_clearly(const SightedBody *body, size_t point)
{
    return body->trust[point] >= 0.3;
}

#endif
