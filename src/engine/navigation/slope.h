// How a slope changes the speed of walking. As in a TravelField, a time is given as the metres that
// a person would walk in it on level ground.
#ifndef THRONG_ENGINE_NAVIGATION_SLOPE_H
#define THRONG_ENGINE_NAVIGATION_SLOPE_H

#include "math/geometry/terrain.h"

// No metre takes less time than this, which is that of the quickest descent.
#define LEAST_SLOPE_SLOWNESS 0.839F

// Tobler's hiking function (1993), scaled to 1 on the level: the horizontal speed on a slope, as a
// share of the speed on level ground. The slope is positive uphill.
float slope_speed_factor(float rise_over_run);

// No way that is at least `length` long, and ends `rise` higher, takes less time than this.
float slope_least_time(float length, float rise);

// A terrain in a simulation's local coordinates.
typedef struct {
    const Terrain *terrain;
    Point origin;
    // Rise over run. The little that is steeper and yet walkable, at the corners of the ground that
    // was taken out, counts as this steep.
    float steepest;
    float sample_step; // m between the heights that are taken along a line
} SlopedGround;

static inline float ground_height(const SlopedGround *ground, Vec2 at)
{
    return (float)terrain_height(ground->terrain, point_from_local(at, ground->origin));
}

static inline Vec2 ground_gradient(const SlopedGround *ground, Vec2 at)
{
    return terrain_gradient(ground->terrain, point_from_local(at, ground->origin));
}

static inline float ground_speed_on(const SlopedGround *ground, float rise_over_run)
{
    return slope_speed_factor(clamp_float(rise_over_run, -ground->steepest, ground->steepest));
}

// For someone at a point who walks in a direction, which may have any length.
float ground_speed_factor(const SlopedGround *ground, Vec2 at, Vec2 direction);

// The time of a straight walk. `back` gets that of the walk back, unless it is NULL.
float ground_walking_time(const SlopedGround *ground, Vec2 from, Vec2 to, float *back);

#endif
