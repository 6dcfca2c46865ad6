#include "view/render/view_renderer.h"

#include "view/render/legend.h"
#include "view/render/scale_bar.h"

enum { LARGE_CROWD = 1000 };

// How large a person looks, as the side of a square in metres.
static const float SIZE_FROM_ABOVE = 0.45F;
static const float SIZE_FROM_ASIDE = 0.7F;

bool view_renderer_open(ViewRenderer *view_renderer, const SceneMesh *scene, int32_t width,
                        int32_t height, Error *error)
{
    if (!renderer_create(&view_renderer->renderer, scene, error) ||
        !target_create(&view_renderer->target, width, height, error))
        return false;
    view_renderer->overlay = overlay_create(error);
    return view_renderer->overlay != NULL;
}

void view_renderer_close(ViewRenderer *view_renderer)
{
    overlay_destroy(view_renderer->overlay);
    target_free(&view_renderer->target);
    renderer_free(&view_renderer->renderer);
    *view_renderer = (ViewRenderer){0};
}

float view_renderer_aspect(const ViewRenderer *view_renderer)
{
    return (float)view_renderer->target.width / (float)view_renderer->target.height;
}

Vec3 view_renderer_pixel(const ViewRenderer *view_renderer, const Lens *lens, Vec3 point)
{
    const Vec3 seen = lens_project(lens, point);
    return (Vec3){(1 + seen.x) / 2 * (float)view_renderer->target.width,
                  (1 - seen.y) / 2 * (float)view_renderer->target.height, seen.z};
}

static float dot_side(float letters)
{
    return roundf(letters / 4);
}

// Smaller in a large crowd, which would otherwise cover its streets.
static float dot_radius(float letters, uint32_t people)
{
    return max_float(letters * (people > LARGE_CROWD ? 0.125F : 0.19F), 2);
}

bool view_renderer_has_dots(const ViewRenderer *view_renderer, const Viewpoint *viewpoint,
                            float letters)
{
    const Lens lens = viewpoint_lens(viewpoint, view_renderer_aspect(view_renderer));
    const float pixels =
        lens_scale(&lens, viewpoint->distance) * (float)view_renderer->target.height;
    return pixels * (lens.is_flat ? SIZE_FROM_ABOVE : SIZE_FROM_ASIDE) < dot_side(letters);
}

static void add_dots(const ViewRenderer *view_renderer, const Playback *playback,
                     const Viewpoint *viewpoint, float side)
{
    const Lens lens = viewpoint_lens(viewpoint, view_renderer_aspect(view_renderer));
    for (uint32_t i = 0; i < playback->replay.count; i++) {
        const Vec3 at = view_renderer_pixel(view_renderer, &lens,
                                            vec3_at(playback->replay.agent_samples[i].at, 1));
        if (at.z <= 0)
            continue;
        const Vec2 corner = {roundf(at.x - side / 2), roundf(at.y - side / 2)};
        overlay_add_rectangle(view_renderer->overlay,
                              (Rectangle){corner.x - 1, corner.y - 1, side + 2, side + 2},
                              (Colour){0, 0, 0}, 0.6F);
        overlay_add_rectangle(view_renderer->overlay, (Rectangle){corner.x, corner.y, side, side},
                              playback->animator.figures[i].top, 1);
    }
}

// In the lower right corner.
static void add_credit(ViewRenderer *view_renderer, const char *credit, float letters)
{
    Overlay *overlay = view_renderer->overlay;
    const float size = max_float(0.7F * letters, 11);
    const float margin = size / 4;
    const Vec2 whole = {overlay_text_width(overlay, size, credit) + 2 * margin, size + margin};
    const Vec2 corner = {(float)view_renderer->target.width - whole.x,
                         (float)view_renderer->target.height - whole.y};
    overlay_add_rectangle(overlay, (Rectangle){corner.x, corner.y, whole.x, whole.y},
                          (Colour){1, 1, 1}, 0.75F);
    overlay_add_text(overlay, (Vec2){corner.x + margin, corner.y + margin / 2}, size,
                     (Colour){0, 0, 0}, credit);
}

bool view_renderer_draw(ViewRenderer *view_renderer, const Playback *playback,
                        const ViewCamera *camera, float letters, Error *error)
{
    const RenderFrame render_frame =
        camera_render_frame(camera, playback, view_renderer_aspect(view_renderer));
    if (!renderer_prepare(&view_renderer->renderer, &render_frame, error))
        return false;
    target_bind(&view_renderer->target);
    renderer_draw(&view_renderer->renderer,
                  viewpoint_eye(&camera->viewpoint, view_renderer_aspect(view_renderer)));
    const bool has_dots = view_renderer_has_dots(view_renderer, &camera->viewpoint, letters);
    if (has_dots && view_renderer_hides_dots(&playback->scene))
        people_draw_dots(&view_renderer->renderer.people, &view_renderer->renderer.pass,
                         dot_radius(letters, playback->replay.count),
                         playback->colouring.scale != SCALE_NONE);
    else if (has_dots)
        add_dots(view_renderer, playback, &camera->viewpoint, dot_side(letters));
    if (has_dots && playback->scene.is_built_up)
        scale_bar_add(view_renderer->overlay, &camera->viewpoint, &view_renderer->target, letters);
    legend_add(view_renderer->overlay, &playback->colouring, &view_renderer->target, letters);
    if (playback->credit != NULL)
        add_credit(view_renderer, playback->credit, letters);
    overlay_flush_over(view_renderer->overlay, &view_renderer->target);
    return true;
}

bool view_renderer_draw_frame(ViewRenderer *view_renderer, Playback *playback, ViewCamera *camera,
                              double start, uint64_t frame, Error *error)
{
    if (frame > 0) {
        if (!playback_seek(playback, start + playback->speed * (double)frame / FILM_FPS, error))
            return false;
        camera_update(camera, playback);
    }
    playback_keep_in_view(playback, camera->subject);
    const float letters = max_float((float)view_renderer->target.height / 38, 12);
    return view_renderer_draw(view_renderer, playback, camera, letters, error);
}
