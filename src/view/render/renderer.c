#include "view/render/renderer.h"

#include "view/scenery/surfaces.h"

enum { SHADOW_SIZE = 2048 };

static const float FINE_WITHIN = 28;        // m
static const float THICKEST_HAZE = 0.0012F; // a metre

static void create_shadow_map(Renderer *renderer)
{
    glGenTextures(1, &renderer->shadow_map);
    glActiveTexture(GL_TEXTURE0 + UNIT_SHADOW_MAP);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_SIZE, SHADOW_SIZE, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &renderer->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, renderer->shadow_map, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

bool renderer_create(Renderer *renderer, const SceneMesh *scene, Error *error)
{
    *renderer = (Renderer){.scene = scene};
    create_shadow_map(renderer);
    return scenery_create(&renderer->scenery, scene, error) &&
           site_drawing_create(&renderer->site, scene, error) &&
           scan_drawing_create(&renderer->scan, scene, error) &&
           people_create(&renderer->people, error);
}

void renderer_free(Renderer *renderer)
{
    if (renderer->shadow_map != 0) {
        rigged_people_free(&renderer->rigged);
        site_drawing_free(&renderer->site);
        scan_drawing_free(&renderer->scan);
        people_free(&renderer->people);
        scenery_free(&renderer->scenery);
        glDeleteFramebuffers(1, &renderer->shadow_framebuffer);
        glDeleteTextures(1, &renderer->shadow_map);
    }
    *renderer = (Renderer){0};
}

// The box moves by whole texels, or the shadows' edges would crawl as the focus moves.
static void aim_sun(const RenderFrame *render_frame, float tallest, mat4 to_clip)
{
    mat4 view;
    glm_lookat((vec3){SUN.x, SUN.y, SUN.z}, (vec3){0, 0, 0}, (vec3){0, 0, 1}, view);
    vec3 middle;
    glm_mat4_mulv3(view,
                   (vec3){render_frame->focus.x, render_frame->focus.y, render_frame->focus.z}, 1,
                   middle);
    const float texel = 2 * render_frame->reach / SHADOW_SIZE;
    const float x = roundf(middle[0] / texel) * texel;
    const float y = roundf(middle[1] / texel) * texel;
    const float depth = render_frame->reach + 2 * tallest + 5;
    mat4 box;
    glm_ortho(x - render_frame->reach, x + render_frame->reach, y - render_frame->reach,
              y + render_frame->reach, -middle[2] - depth, -middle[2] + depth, box);
    glm_mat4_mul(box, view, to_clip);
}

static void set_state(const Renderer *renderer)
{
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_CULL_FACE);
    glActiveTexture(GL_TEXTURE0 + UNIT_SHADOW_MAP);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
}

bool renderer_prepare(Renderer *renderer, const RenderFrame *render_frame, Error *error)
{
    if (!people_load(&renderer->people, render_frame->figures, render_frame->count,
                     render_frame->hidden, render_frame->eye, FINE_WITHIN, error))
        return false;
    const bool is_rigged = render_frame->rigged != NULL && render_frame->rigged->cast.count > 0;
    if (is_rigged &&
        !rigged_people_load(&renderer->rigged, render_frame->rigged, render_frame->figures,
                            render_frame->count, render_frame->hidden, error))
        return false;
    RenderPass *pass = &renderer->pass;
    pass->eye = render_frame->eye; // what sinks out of its way casts a shorter shadow
    pass->eye_ground = scene_ground_under(renderer->scene, pass->eye);
    pass->cut_away = renderer->scene->cut_away;
    aim_sun(render_frame, renderer->scene->tallest, pass->to_clip);
    mat4 to_texture = {{0.5F, 0, 0, 0}, {0, 0.5F, 0, 0}, {0, 0, 0.5F, 0}, {0.5F, 0.5F, 0.5F, 1}};
    glm_mat4_mul(to_texture, pass->to_clip, pass->to_shadow);
    // Thinner for a view from afar, which would otherwise show nothing but haze.
    pass->haze = min_float(THICKEST_HAZE,
                           (renderer->scene->is_built_up ? 0.012F : 0.04F) / render_frame->reach);
    set_state(renderer);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_framebuffer);
    glViewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    glClear(GL_DEPTH_BUFFER_BIT);
    // A body's far side casts its shadow, so that its near side cannot shade itself in blotches.
    glCullFace(GL_FRONT);
    if (is_rigged)
        rigged_people_draw(&renderer->rigged, pass, true);
    else
        people_cast_shadows(&renderer->people, pass);
    glCullFace(GL_BACK);
    glDisable(GL_CULL_FACE);
    site_drawing_draw(&renderer->site, pass, true);
    scan_drawing_draw(&renderer->scan, pass, true);
    scenery_cast_shadows(&renderer->scenery, pass);
    return true;
}

void renderer_draw(Renderer *renderer, Eye eye)
{
    RenderPass *pass = &renderer->pass;
    glm_mat4_mul(eye.projection, eye.view, pass->to_clip);
    pass->eye = eye.position;
    pass->eye_ground = scene_ground_under(renderer->scene, pass->eye);
    set_state(renderer);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (renderer->rigged.crowd == NULL)
        people_draw(&renderer->people, pass);
    glDisable(GL_CULL_FACE);
    if (renderer->rigged.crowd != NULL)
        rigged_people_draw(&renderer->rigged, pass, false);
    site_drawing_draw(&renderer->site, pass, false);
    scan_drawing_draw(&renderer->scan, pass, false);
    glEnable(GL_CULL_FACE);
    scenery_draw(&renderer->scenery, pass);
    people_draw_contacts(&renderer->people, pass);
}
