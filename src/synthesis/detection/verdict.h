// Judges whether a fitted body is a person, and a new one.
#ifndef THRONG_SYNTHESIS_DETECTION_VERDICT_H
#define THRONG_SYNTHESIS_DETECTION_VERDICT_H

#include "synthesis/detection/heads.h"
#include "synthesis/detection/landmarks.h"

bool body_has_head(const FittedBody *body, const DetectedHead *head);

// These two spare the later, dearer passes for what cannot be accepted.
bool body_deserves_another_pass(const FittedBody *body, const DetectedHead *head);
bool body_deserves_heavy_model(const FittedBody *body, const DetectedHead *head);

// The better of the two models' fits, or NULL if there is no person.
const FittedBody *body_accepted(const FittedBody *full, const FittedBody *heavy,
                                const DetectedHead *head, const PhotoPixels *picture);

bool body_repeats(const FittedBody *body, const FittedBody *earlier);

#endif
