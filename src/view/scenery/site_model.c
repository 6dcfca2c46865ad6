#include "view/scenery/site_model.h"

#include "base/input.h"
#include "math/geometry/box.h"
#include "view/scenery/sightline.h"

// A larger model hides nobody from the mouse or from a following camera.
enum { MOST_SIGHTED_TRIANGLES = 300000 };

static const float LEAST_COVERAGE = 0.4F; // of the floor, by a scan that belongs to it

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

static bool read_model(SiteModel *model, const char *path, SceneMesh *scene, Text *notes,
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

static Axes3 frame_of(const ScanTransform *transform, Point origin)
{
    Vec3 columns[4];
    const double(*rows)[4] = transform->matrix;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const Point shift = i == 3 ? origin : (Point){0, 0};
        columns[i] =
            (Vec3){(float)(rows[0][i] - shift.x), (float)(rows[1][i] - shift.y), (float)rows[2][i]};
    }
    return (Axes3){columns[0], columns[1], columns[2], columns[3]};
}

static bool take_scan(SiteModel *model, const char *path, const Scan *scan,
                      const ScanTransform *transform, SceneMesh *scene, Text *notes, Error *error)
{
    if (scan->is_from_mesh) {
        if (!asset_read(path, ASSET_Z_UP, &model->asset, notes, error))
            return false;
        const Axes3 frame = frame_of(transform, scene->origin);
        model->mesh = textured_mesh_of(path, &model->asset, &frame, &model->pool);
        if (path_has_ending(path, ".ply") || path_has_ending(path, ".obj"))
            textured_mesh_take_as_photographed(&model->mesh);
    }
    model->scan =
        scene_scan_of(scan, scan->is_from_mesh ? &model->mesh : NULL, scene, &model->pool);
    scene->scan = &model->scan;
    if (model->scan.coverage < LEAST_COVERAGE)
        text_print(
            notes,
            "%s does not overlap the room%s: it lies over %.0f%% of the floor; give the scan "
            "that `affectopt room` read, with the same --up and --unit\n",
            path, model->scan.coverage > 0 ? " well" : "", 100 * (double)model->scan.coverage);
    return true;
}

bool site_model_read(SiteModel *model, const char *path, SiteOptions options, SceneMesh *scene,
                     Text *notes, Error *error)
{
    const bool is_described = site_describes_scan(options);
    if (options.has_kind ? options.kind == SITE_MODEL : !scene->is_placement && !is_described)
        return read_model(model, path, scene, notes, error);
    Scan scan = {0};
    ScanTransform transform;
    const bool is_scan = scan_read(path, options.scan, &scan, &transform, notes, error);
    const bool ok = is_scan && take_scan(model, path, &scan, &transform, scene, notes, error);
    scan_free(&scan);
    if (is_scan || options.has_kind || is_described || error->fault != FAULT_DATA)
        return ok;
    // A model that was made by hand need not have a floor.
    Error unused;
    if (!read_model(model, path, scene, notes, &unused))
        return false;
    text_print(notes, "%s\nso it is shown as it stands, in metres with y up\n", error->message);
    return true;
}

void site_model_free(SiteModel *model)
{
    asset_free(&model->asset);
    pool_free(&model->pool);
}
