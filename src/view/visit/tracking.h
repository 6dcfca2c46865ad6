// What the headset and the controllers report, with nothing of OpenXR left in it. Poses are in the
// real room: metres from a point on its floor, with axes forward, left and up.
#ifndef THRONG_VIEW_VISIT_TRACKING_H
#define THRONG_VIEW_VISIT_TRACKING_H

#include "io/poses/joints.h"
#include "math/geometry/vec3.h"

#include <stdbool.h>

typedef struct {
    bool is_valid;
    Axes3 axes;
    // A runtime that has lost track goes on giving its last or likeliest pose, which is good
    // enough to draw from, but is no measurement.
    bool is_position_inferred, is_orientation_inferred;
} Tracked;

static inline bool has_measured_position(const Tracked *tracked)
{
    return tracked->is_valid && !tracked->is_position_inferred;
}

static inline bool has_measured_orientation(const Tracked *tracked)
{
    return tracked->is_valid && !tracked->is_orientation_inferred;
}

// The runtime has moved the room's origin, so that poses from this frame on are in new axes.
typedef struct {
    bool has_happened;
    bool is_known;
    Axes3 room; // if it is known, the new axes in the old
} Recentring;

typedef enum { BUTTON_TELEPORT, BUTTON_RIDE, BUTTON_PAUSE, BUTTON_TURN, BUTTON_COUNT } Button;

typedef struct {
    bool is_focused; // else the runtime keeps the controllers for itself
    Recentring recentring;
    Tracked head, aims[SIDE_COUNT], grips[SIDE_COUNT];
    bool is_down[BUTTON_COUNT];
    Vec2 sticks[SIDE_COUNT]; // right and forward, up to 1
} Tracking;

static inline Vec2 ground_under(Vec3 point)
{
    return (Vec2){point.x, point.y};
}

// Degrees anticlockwise from +x.
static inline float heading_of(Vec2 direction)
{
    return portable_degrees(direction.x, direction.y);
}

#endif
