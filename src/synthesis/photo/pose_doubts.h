// Says what is doubtful about a fitted body, since a pose model can be confidently wrong.
#ifndef THRONG_SYNTHESIS_PHOTO_POSE_DOUBTS_H
#define THRONG_SYNTHESIS_PHOTO_POSE_DOUBTS_H

#include "synthesis/photo/body_fit.h"

// Adds plain words, with "; " between the doubts, and nothing for a sound pose.
void pose_doubts(const LiftedBody *body, const BodyPoints *points, const Pinhole *camera,
                 Text *doubts);

#endif
