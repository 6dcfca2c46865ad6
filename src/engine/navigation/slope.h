// How a slope changes the speed of walking.
#ifndef THRONG_ENGINE_NAVIGATION_SLOPE_H
#define THRONG_ENGINE_NAVIGATION_SLOPE_H

// Tobler's hiking function (1993), scaled to 1 on the level: the horizontal speed on a slope, as a
// share of the speed on level ground. The slope is positive uphill.
float slope_speed_factor(float rise_over_run);

#endif
