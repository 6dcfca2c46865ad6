#include "engine/navigation/slope.h"

#include "base/maths.h"

static const double DECAY = 3.5;
static const double QUICKEST_DESCENT = 0.05;

float slope_speed_factor(float rise_over_run)
{
    const double slope = clamp_float(rise_over_run, -10, 10);
    return (float)portable_exp(DECAY * (QUICKEST_DESCENT - fabs(slope + QUICKEST_DESCENT)));
}
