// The landmark model, which finds the joints of the one person in a crop.
#ifndef THRONG_SYNTHESIS_DETECTION_LANDMARKS_H
#define THRONG_SYNTHESIS_DETECTION_LANDMARKS_H

#include "synthesis/detection/crop.h"
#include "synthesis/detection/network.h"

// Its input is a square of this side, with this value for black.
enum { LANDMARK_SIDE = 256, LANDMARK_BLACK = 0 };

enum { OUTLINE_SIDE = 128 };

typedef struct {
    SeenPerson person;
    float presence;  // the model's belief that the crop holds anyone
    float sharpness; // how clearly its heat maps show the joints that are in view, from 0 to 1
    PictureCrop crop, better_crop;
    bool outline[OUTLINE_SIDE * OUTLINE_SIDE]; // which parts of `crop` are the person
} FittedBody;

// `crop` is the one in the model's input.
MUST_USE bool landmarks_fit(Network *model, const PhotoPixels *picture, PictureCrop crop,
                            FittedBody *body, Error *error);

bool body_covers(const FittedBody *body, PicturePoint point);

// Paints the body grey in what crop_sample wrote, so that a model cannot choose it.
void body_hide(const FittedBody *body, PictureCrop crop, size_t side, float black, float *rgb);

static inline PicturePoint body_point(const FittedBody *body, KeypointName name)
{
    return (PicturePoint){(float)body->person.points[name].u, (float)body->person.points[name].v};
}

#endif
