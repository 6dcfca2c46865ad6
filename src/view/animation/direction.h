// Sines and cosines for posing. They are quicker than portable_sine, and unlike the C library's
// they have the same bits on every processor, as all that crowdrun links must.
#ifndef THRONG_VIEW_ANIMATION_DIRECTION_H
#define THRONG_VIEW_ANIMATION_DIRECTION_H

#include "base/vec2.h"

// The cosine and the sine, to about 1e-6 within a few turns: Taylor's series for half the angle,
// which is then doubled.
static inline Vec2 direction_at(float radians)
{
    const float turns = radians * 0.15915494F;
    const float x = (turns - rintf(turns)) * 3.1415927F;
    const float q = x * x;
    const float sine =
        x * (1 - q * (1.0F / 6 - q * (1.0F / 120 -
                                      q * (1.0F / 5040 - q * (1.0F / 362880 - q / 39916800.0F)))));
    const float cosine =
        1 - q * (0.5F - q * (1.0F / 24 - q * (1.0F / 720 - q * (1.0F / 40320 - q / 3628800.0F))));
    return (Vec2){1 - 2 * sine * sine, 2 * sine * cosine};
}

#endif
