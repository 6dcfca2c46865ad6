// Draws the user's own model of the site.
#ifndef THRONG_VIEW_RENDER_SITE_DRAWING_H
#define THRONG_VIEW_RENDER_SITE_DRAWING_H

#include "view/render/textured.h"

// Starts zeroed. It draws nothing for a scene that has no model.
typedef struct {
    const SceneMesh *scene;
    TexturedDrawing mesh;
    TexturedPrograms programs;
} SiteDrawing;

// It needs site_drawing_free even after a failure.
MUST_USE bool site_drawing_create(SiteDrawing *site, const SceneMesh *scene, Error *error);
void site_drawing_free(SiteDrawing *site);

void site_drawing_draw(const SiteDrawing *site, const RenderPass *pass, bool is_for_shadow);

#endif
