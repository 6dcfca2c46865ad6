#include "view/window/pick.h"

#include "view/scenery/sightline.h"
#include "view/window/visiting.h"

static const float BODY_RADIUS = 0.25F; // m

uint32_t pick_agent(const WindowState *window_state, Vec2 pixel, float slack)
{
    const Playback *playback = window_state->playback;
    const ViewRenderer *view_renderer = &window_state->view_renderer;
    const Lens lens =
        viewpoint_lens(&window_state->camera.viewpoint, view_renderer_aspect(view_renderer));
    const bool has_dots = view_renderer_has_dots(view_renderer, &window_state->camera.viewpoint,
                                                 window_state->letters);
    const uint32_t own =
        visiting_is_on_foot(window_state) ? playback_own_agent(playback) : NO_AGENT;
    uint32_t best = NO_AGENT;
    float best_miss = slack;
    float best_depth = INFINITY;
    for (uint32_t i = 0; i < playback->replay.count; i++) {
        const PersonFigure *figure = &playback->animator.figures[i];
        const Vec3 eyes = figure_eyes(figure);
        const Vec3 head = view_renderer_pixel(view_renderer, &lens, eyes);
        const Vec3 foot =
            view_renderer_pixel(view_renderer, &lens, figure->bones[BONE_FOOT].origin);
        if (min_float(head.z, foot.z) < BODY_RADIUS || !figure_is_shown(figure) ||
            playback->replay.agent_samples[i].agent == own)
            continue;
        const Edge body = {{head.x, head.y}, {foot.x, foot.y + 0.01F}};
        const float radius =
            BODY_RADIUS * lens_scale(&lens, head.z) * (float)view_renderer->target.height;
        const float miss = max_float(vec_distance(pixel, edge_nearest(body, pixel)) - radius, 0);
        if ((miss < best_miss || (miss == best_miss && head.z < best_depth)) &&
            (lens.is_flat || (has_dots && !view_renderer_hides_dots(&playback->scene)) ||
             sightline_sees(&playback->scene, lens.axes.origin, eyes))) {
            best = playback->replay.agent_samples[i].agent;
            best_miss = miss;
            best_depth = head.z;
        }
    }
    return best;
}
