// Draws a scan of the user's room, which is open to an eye outside it.
#ifndef THRONG_VIEW_RENDER_SCAN_DRAWING_H
#define THRONG_VIEW_RENDER_SCAN_DRAWING_H

#include "view/render/textured.h"

// Starts zeroed. It draws nothing for a scene that has no scan.
typedef struct {
    const SceneMesh *scene;
    TexturedDrawing mesh;
    GlMesh dots;
    GLuint surfaces, shadows;
    GLuint walls; // a texture over the plan: the way in from the nearest wall, and the distance
} RoomScanDrawing;

// It needs scan_drawing_free even after a failure.
MUST_USE bool scan_drawing_create(RoomScanDrawing *drawing, const SceneMesh *scene, Error *error);
void scan_drawing_free(RoomScanDrawing *drawing);

void scan_drawing_draw(const RoomScanDrawing *drawing, const RenderPass *pass, bool is_for_shadow);

#endif
