// Draws the scene and the sky.
#ifndef THRONG_VIEW_RENDER_SCENERY_H
#define THRONG_VIEW_RENDER_SCENERY_H

#include "view/render/light.h"
#include "view/scenery/scene_mesh.h"

typedef struct {
    GlMesh layers[LAYER_COUNT];
    size_t sizes[LAYER_COUNT]; // in vertices
    GLuint seats;              // a buffer
    uint32_t seat_count;
    bool is_outdoors, is_built_up;
    GLuint surfaces, shadows, shade, sky; // programs
} SceneryDrawing;

// It needs scenery_free even after a failure.
MUST_USE bool scenery_create(SceneryDrawing *scenery, const SceneMesh *scene, Error *error);
void scenery_free(SceneryDrawing *scenery);

void scenery_cast_shadows(const SceneryDrawing *scenery, const RenderPass *pass);

// The sky and the land fill whatever nothing has been drawn on.
void scenery_draw(const SceneryDrawing *scenery, const RenderPass *pass);

#endif
