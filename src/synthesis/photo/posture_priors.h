// What is usual for a body in each posture, and how far a given body is from that.
#ifndef THRONG_SYNTHESIS_PHOTO_POSTURE_PRIORS_H
#define THRONG_SYNTHESIS_PHOTO_POSTURE_PRIORS_H

#include "synthesis/photo/body_model.h"
#include "synthesis/placement/posture.h"

#define USUAL_STATURE 1.7

enum { MOST_PRIOR_RESIDUALS = SHAPE_VALUE_COUNT + 12 };

typedef struct {
    double mean, spread;
} UsualValue;

typedef struct {
    Posture posture;
    bool is_raised[2]; // the left leg and the right; a raised one may be held in any way
    const char *words;
    double rarity;      // -2 log of how common it is, beside standing
    UsualValue support; // the height of the floor, seat or bed
    UsualValue pitch, roll, spin, bend, side_bend, hip_flexion, hip_spread, hip_turn, knee;
    double balance; // on foot: the spread of the sine of the body's tilt
} PosturePrior;

typedef enum {
    PRIOR_STANDING,
    PRIOR_ON_RIGHT_LEG,
    PRIOR_ON_LEFT_LEG,
    PRIOR_LEANING,
    PRIOR_LEANING_BACK,
    PRIOR_ON_SEAT,
    PRIOR_SITTING_ON_FLOOR,
    PRIOR_ON_BED,
    PRIOR_LYING_ON_FLOOR,
    POSTURE_PRIOR_COUNT
} PosturePriorName;

extern const PosturePrior POSTURE_PRIORS[POSTURE_PRIOR_COUNT];

BodyShape posture_prior_shape(const PosturePrior *prior, double heading);

// The height of what bears this body in this posture.
double posture_prior_support(const PosturePrior *prior, const BodyShape *shape,
                             const BodyPoints *body);

// `floor_spread` is how well the floor's height is known there. Returns the number written.
size_t posture_prior_residuals(const PosturePrior *prior, const BodyShape *shape,
                               const BodyPoints *body, double floor_spread, double *residuals);

// What a posture's score owes to its rarity and to the breadth of its spreads.
double posture_prior_penalty(const PosturePrior *prior, double floor_spread);

#endif
