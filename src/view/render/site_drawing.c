#include "view/render/site_drawing.h"

#include <float.h>

static const float CUT_HEIGHT = 2.2F; // m above the highest level that is shown

bool site_drawing_create(SiteDrawing *site, const SceneMesh *scene, Error *error)
{
    site->scene = scene;
    return scene->model == NULL ||
           (textured_programs_create(&site->programs, "",
                                     "void main() { finish(position, outward, vec4(0.0)); }",
                                     error) &&
            textured_create(&site->mesh, scene->model, error));
}

void site_drawing_free(SiteDrawing *site)
{
    textured_free(&site->mesh);
    textured_programs_free(&site->programs);
}

// A model has no levels of its own, so it is cut by height.
static float ceiling_of(const SceneMesh *scene)
{
    float highest = -FLT_MAX;
    bool is_cut = false;
    for (uint32_t level = 0; level < scene->building.level_count; level++) {
        if (level_set_has(&scene->cut_away, level))
            is_cut = true;
        else
            highest = max_float(highest, scene->levels[level].elevation);
    }
    return is_cut ? highest + CUT_HEIGHT : FLT_MAX;
}

void site_drawing_draw(const SiteDrawing *site, const RenderPass *pass, bool is_for_shadow)
{
    if (site->scene->model == NULL)
        return;
    textured_use(&site->programs, pass, is_for_shadow, ceiling_of(site->scene));
    textured_draw(&site->mesh, 1);
}
