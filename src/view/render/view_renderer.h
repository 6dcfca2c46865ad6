// Draws a playback through a camera onto a flat picture, for the window and the files.
#ifndef THRONG_VIEW_RENDER_VIEW_RENDERER_H
#define THRONG_VIEW_RENDER_VIEW_RENDERER_H

#include "view/render/camera.h"
#include "view/render/overlay.h"

enum { FILM_FPS = 30 };

// Starts zeroed.
typedef struct {
    Renderer renderer;
    RenderTarget target;
    Overlay *overlay;
} ViewRenderer;

// Both need a current context. It needs view_renderer_close even after a failure.
MUST_USE bool view_renderer_open(ViewRenderer *view_renderer, const SceneMesh *scene, int32_t width,
                                 int32_t height, Error *error);
void view_renderer_close(ViewRenderer *view_renderer);

float view_renderer_aspect(const ViewRenderer *view_renderer);

// In pixels from the top left; z is the metres ahead.
Vec3 view_renderer_pixel(const ViewRenderer *view_renderer, const Lens *lens, Vec3 point);

// From so far that people would be specks, each gets a dot in the colour of their top.
bool view_renderer_has_dots(const ViewRenderer *view_renderer, const Viewpoint *viewpoint,
                            float letters);

// Where things have their true heights, a dot drawn over them would seem to be on a roof.
static inline bool view_renderer_hides_dots(const SceneMesh *scene)
{
    return scene->has_objects || scene->model != NULL || !scene_is_flat(scene);
}

// Draws the scene and its legend, whose letters are `letters` pixels high.
MUST_USE bool view_renderer_draw(ViewRenderer *view_renderer, const Playback *playback,
                                 const ViewCamera *camera, float letters, Error *error);

// Moves the playback and the camera on to a frame of the film that began at `start`, and draws it.
MUST_USE bool view_renderer_draw_frame(ViewRenderer *view_renderer, Playback *playback,
                                       ViewCamera *camera, double start, uint64_t frame,
                                       Error *error);

#endif
