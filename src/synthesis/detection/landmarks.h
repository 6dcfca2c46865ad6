// The landmark model, which finds the joints of the one person in a crop.
#ifndef THRONG_SYNTHESIS_DETECTION_LANDMARKS_H
#define THRONG_SYNTHESIS_DETECTION_LANDMARKS_H

#include "synthesis/detection/crop.h"
#include "synthesis/detection/network.h"

enum { OUTLINE_SIDE = 128 };

typedef struct {
    SeenPerson person;
    float presence;  // the model's belief that the crop holds anyone
    float sharpness; // how clearly its heat maps show the joints that are in view, from 0 to 1
    PictureCrop crop, better_crop;
    bool outline[OUTLINE_SIDE * OUTLINE_SIDE]; // which parts of `crop` are the person
} FittedBody;

// Show the model a crop, paint over those whom it must not choose, and then fit.
void landmarks_show(Network *model, const PicturePyramid *pyramid, PictureCrop crop);
void landmarks_hide(Network *model, PictureCrop crop, const FittedBody *body);
MUST_USE bool landmarks_fit(Network *model, const PhotoPixels *picture, PictureCrop crop,
                            FittedBody *body, Error *error);

bool body_covers(const FittedBody *body, PicturePoint point);

static inline PicturePoint body_point(const FittedBody *body, KeypointName name)
{
    return (PicturePoint){(float)body->person.points[name].u, (float)body->person.points[name].v};
}

#endif
