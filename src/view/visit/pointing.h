// What a hand or a head points at. Each pose is in the plan, and points along its x.
#ifndef THRONG_VIEW_VISIT_POINTING_H
#define THRONG_VIEW_VISIT_POINTING_H

#include "view/playback/playback.h"

enum { MAX_ARC_POINTS = 64 };

// The flight of something tossed from the hand, as far as the floor or a wall.
typedef struct {
    Vec3 points[MAX_ARC_POINTS];
    uint32_t count;
    bool can_land; // at its last point
} Arc;

// `body` is where the feet are of the one who points.
Arc pointing_arc(const SceneMesh *scene, Vec3 body, const Axes3 *hand);

// The nearest agent on the line and not behind a wall, or NO_AGENT. `skipped` may be NO_AGENT.
uint32_t pointing_agent(const Playback *playback, const Axes3 *pointer, uint32_t skipped);

#endif
