// Fits the body model to a person's keypoints in each posture, and keeps the likeliest.
#ifndef THRONG_SYNTHESIS_PHOTO_BODY_FIT_H
#define THRONG_SYNTHESIS_PHOTO_BODY_FIT_H

#include "synthesis/photo/pinhole.h"
#include "synthesis/photo/posture_priors.h"
#include "synthesis/photo/sighted_body.h"

enum { MOST_CAMERA_BODIES = 6 };

typedef struct {
    const SightedBody *sighted;
    const PosturePrior *prior;
    const PosturePrior *rival; // one that is nearly as likely and puts them elsewhere, or NULL
    BodyShape shape;
    // The pelvis is placed from the camera, so that it keeps its pixel while the camera is fitted.
    Point pixel;
    double distance;        // 1 where the stature spans the sighted size
    PinholeEstimate camera; // as given, unless it was free
    double score;           // -2 log of the posture's probability, but for a constant
} LiftedBody;

// With a free camera, this person alone decides its height and tilt.
LiftedBody body_fit(const SightedBody *sighted, const PinholeEstimate *camera, bool is_camera_free);

// Fits the camera and up to MOST_CAMERA_BODIES bodies together, each in the posture that it has.
void body_fit_camera(LiftedBody *bodies, size_t count, PinholeEstimate *camera);

BodyPoints body_fit_points(LiftedBody *body, const Pinhole *camera);

#endif
