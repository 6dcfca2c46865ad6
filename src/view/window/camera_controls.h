// How the user moves a camera. A drag is in heights of the picture, rightward and downward.
#ifndef THRONG_VIEW_WINDOW_CAMERA_CONTROLS_H
#define THRONG_VIEW_WINDOW_CAMERA_CONTROLS_H

#include "view/render/camera.h"

// Goes round the target, or looks about; the top camera pans.
void steer_turn(ViewCamera *camera, Vec2 drag);

// Drags the ground along; a camera that is tied to someone turns.
void steer_pan(ViewCamera *camera, const SceneMesh *scene, Vec2 drag);

// Steps above 0 go nearer.
void steer_zoom(ViewCamera *camera, const SceneMesh *scene, float steps);

// `way` is in seconds at the usual pace, forward and to the left. The walker slides along walls.
void steer_move(ViewCamera *camera, const SceneMesh *scene, Vec2 way);

// Where feet come to that go so many metres in the plan, sliding along walls.
Vec3 steer_feet(const SceneMesh *scene, Vec3 feet, Vec2 way);

#endif
