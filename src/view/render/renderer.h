// The one renderer, for the headset, the window and files alike.
#ifndef THRONG_VIEW_RENDER_RENDERER_H
#define THRONG_VIEW_RENDER_RENDERER_H

#include "view/render/people.h"
#include "view/render/rigged_people.h"
#include "view/render/scan_drawing.h"
#include "view/render/scenery.h"
#include "view/render/site_drawing.h"

// What a frame's views have in common.
typedef struct {
    const PersonFigure *figures;
    uint32_t count;
    const PersonFigure *hidden; // the one whose eyes are being used, or NULL
    Vec3 eye;                   // people near it get the finer mesh
    Vec3 focus;                 // the sun casts shadows within `reach` of it
    float reach;
    const RiggedCrowd *rigged; // if it has a cast, drawn in place of the figures; may be NULL
} RenderFrame;

// In the plan's local coordinates, with z up.
typedef struct {
    mat4 view, projection;
    Vec3 position;
} Eye;

typedef struct {
    SceneryDrawing scenery;
    SiteDrawing site;
    RoomScanDrawing scan;
    CrowdDrawing people;
    RiggedDrawing rigged;
    GLuint shadow_map, shadow_framebuffer;
    const SceneMesh *scene;
    RenderPass pass;
} Renderer;

// The scene must outlast it. It needs renderer_free even after a failure.
MUST_USE bool renderer_create(Renderer *renderer, const SceneMesh *scene, Error *error);
void renderer_free(Renderer *renderer);

// Once a frame, before its views. It changes the framebuffer and the viewport.
MUST_USE bool renderer_prepare(Renderer *renderer, const RenderFrame *render_frame, Error *error);

// Clears the bound target and draws one view. Depth testing stays on.
void renderer_draw(Renderer *renderer, Eye eye);

#endif
