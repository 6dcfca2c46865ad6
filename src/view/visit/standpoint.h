// Where a visitor can stand, and where a visit begins.
#ifndef THRONG_VIEW_VISIT_STANDPOINT_H
#define THRONG_VIEW_VISIT_STANDPOINT_H

#include "view/playback/playback.h"
#include "view/scenery/sightline.h"
#include "view/scenery/surfaces.h"

typedef struct {
    Vec2 at;
    float heading; // degrees
    float z;       // of the feet
} Standpoint;

static inline Vec3 standpoint_feet(Standpoint standpoint)
{
    return vec3_at(standpoint.at, standpoint.z);
}

// Where the feet come to, of someone who steps there from this height.
Vec3 standpoint_step(const SceneMesh *scene, Vec2 to, float z);

// On the floor, and not pressed against a wall.
bool standpoint_fits(const SceneMesh *scene, Vec3 feet);

// The nearest place that fits and is clear of people, for choice to one side; failing that, the
// wanted one.
Vec3 standpoint_free_near(const Playback *playback, Standpoint wanted);

// An audience's speaker's place, a street's observer's, or else one with many people in view. It
// may seek the playback, and leaves it at the time that it had.
MUST_USE bool standpoint_first(Playback *playback, Standpoint *first, Error *error);

#endif
