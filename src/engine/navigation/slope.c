#include "engine/navigation/slope.h"

#include "base/maths.h"

static const double DECAY = 3.5;
static const double QUICKEST_DESCENT = 0.05;

float slope_speed_factor(float rise_over_run)
{
    const double slope = clamp_float(rise_over_run, -10, 10);
    return (float)portable_exp(DECAY * (QUICKEST_DESCENT - fabs(slope + QUICKEST_DESCENT)));
}

// The slowness is convex in the slope, so an even slope is the quickest. Beyond 1 / DECAY, a longer
// and gentler way is quicker still.
float slope_least_time(float length, float rise)
{
    const float best = max_float(length, fabsf(rise) * (float)DECAY);
    return best > 0 ? best / slope_speed_factor(rise / best) : 0;
}

float ground_speed_factor(const SlopedGround *ground, Vec2 at, Vec2 direction)
{
    return ground_speed_on(
        ground, vec_dot(ground_gradient(ground, at), vec_unit_or(direction, (Vec2){0, 0})));
}

float ground_walking_time(const SlopedGround *ground, Vec2 from, Vec2 to, float *back)
{
    const float length = vec_distance(from, to);
    const uint32_t steps = (uint32_t)(length / ground->sample_step) + 1;
    const float step = max_float(length / (float)steps, 1e-6F);
    double height = terrain_height(ground->terrain, point_from_local(from, ground->origin));
    float out_sum = 0;
    float back_sum = 0;
    for (uint32_t i = 1; i <= steps; i++) {
        const Vec2 at = vec_mix(from, to, (float)i / (float)steps);
        const double next = terrain_height(ground->terrain, point_from_local(at, ground->origin));
        const float slope = (float)(next - height) / step;
        out_sum += 1 / ground_speed_on(ground, slope);
        back_sum += back != NULL ? 1 / ground_speed_on(ground, -slope) : 0;
        height = next;
    }
    if (back != NULL)
        *back = back_sum * step;
    return out_sum * step;
}
