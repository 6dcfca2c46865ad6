#include "view/scenery/site_model.h"

#include "math/geometry/box.h"
#include "view/scenery/sightline.h"

// A larger model hides nobody from the mouse or from a following camera.
enum { MOST_SIGHTED_TRIANGLES = 300000 };

static void note_if_apart(const TexturedMesh *mesh, const SceneMesh *scene, Text *notes)
{
    Box model = EMPTY_BOX;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const Vec3 at = mesh->vertices[i].at;
        const Point point = point_from_local((Vec2){at.x, at.y}, scene->origin);
        model = box_joined(model, (Box){point, point});
    }
    const Box plan = {point_from_local(scene->floor.low, scene->origin),
                      point_from_local(scene->floor.high, scene->origin)};
    if (!boxes_meet(model, plan))
        text_print(notes,
                   "%s does not overlap the plan: it spans x %.1f to %.1f and y %.1f to %.1f, and "
                   "the plan x %.1f to %.1f and y %.1f to %.1f; export it in metres with y up, so "
                   "that the plan's (x, y) is its (x, -z)\n",
                   mesh->path, model.low.x, model.high.x, model.low.y, model.high.y, plan.low.x,
                   plan.high.x, plan.low.y, plan.high.y);
}

static void replace_triangles(SceneMesh *scene, const TexturedMesh *mesh)
{
    scene->model = mesh;
    scene->vertices.count = scene->batches.count = 0;
    for (SceneLayer layer = 0; layer < LAYER_COUNT; layer++)
        scene->starts[layer] = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        scene->tallest = max_float(scene->tallest, mesh->vertices[i].at.z);
    if (mesh->index_count / 3 > MOST_SIGHTED_TRIANGLES || scene_has_levels(scene))
        return;
    for (size_t i = 0; i < mesh->index_count; i++) {
        const TexturedVertex *vertex = &mesh->vertices[mesh->indices[i]];
        LIST_PUSH(scene->vertices, (SceneVertex){vertex->at, .normal = vertex->normal});
    }
    sightline_prepare(scene);
}

bool site_model_read(SiteModel *model, const char *path, SceneMesh *scene, Text *notes,
                     Error *error)
{
    if (!asset_read(path, ASSET_Y_UP, &model->asset, notes, error))
        return false;
    const Vec2 offset =
        point_to_local((Point){model->asset.origin[0], model->asset.origin[1]}, scene->origin);
    const Axes3 frame = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, vec3_at(offset, -scene->ground)};
    model->mesh = textured_mesh_of(path, &model->asset, &frame, &model->pool);
    if (model->mesh.index_count == 0)
        return FAIL(error, FAULT_DATA, "%s has no triangles to draw; export it with its meshes",
                    path);
    note_if_apart(&model->mesh, scene, notes);
    replace_triangles(scene, &model->mesh);
    return true;
}

void site_model_free(SiteModel *model)
{
    asset_free(&model->asset);
    pool_free(&model->pool);
}
