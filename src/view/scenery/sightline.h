// What the scenery hides.
#ifndef THRONG_VIEW_SCENERY_SIGHTLINE_H
#define THRONG_VIEW_SCENERY_SIGHTLINE_H

#include "view/scenery/scene_mesh.h"

// Once the scene has all its vertices.
void sightline_prepare(SceneMesh *scene);

// The share of the way that is clear, which is 1 if all of it is. As in the picture, a surface
// hides nothing when seen from its back.
float sightline_clear(const SceneMesh *scene, Vec3 from, Vec3 to);

// Whether no wall stands between people in these two places.
bool sightline_is_open(const SceneMesh *scene, Vec3 feet, Vec3 other_feet);

// Whether the point shows in a picture from there, in which some of the scenery sinks.
bool sightline_sees(const SceneMesh *scene, Vec3 eye, Vec3 point);

#endif
