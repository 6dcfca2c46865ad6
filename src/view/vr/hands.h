// Draws the controllers, and the arc, the ray and the ring that show what they point at.
#ifndef THRONG_VIEW_VR_HANDS_H
#define THRONG_VIEW_VR_HANDS_H

#include "view/render/gl.h"
#include "view/visit/visit.h"

typedef struct {
    Vec3 at;
    Colour colour;
} HandVertex;

typedef struct {
    GlMesh mesh;
    GLuint program;
    LIST(HandVertex) vertices;
} HandsDrawing;

// It needs hands_free even after a failure.
MUST_USE bool hands_create(HandsDrawing *hands, Error *error);
void hands_free(HandsDrawing *hands);

// Once a frame, before its views.
void hands_prepare(HandsDrawing *hands, const Visit *visit, const Tracking *tracking);
void hands_draw(const HandsDrawing *hands, mat4 to_clip);

#endif
