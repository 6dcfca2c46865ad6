// Puts a fitted body's elbows and wrists on their lines of sight.
#ifndef THRONG_SYNTHESIS_PHOTO_ARM_FIT_H
#define THRONG_SYNTHESIS_PHOTO_ARM_FIT_H

#include "synthesis/photo/body_fit.h"

void arm_fit(const LiftedBody *body, const Pinhole *camera, BodyPoints *points);

#endif
