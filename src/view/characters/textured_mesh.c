#include "view/characters/textured_mesh.h"

#include "base/maths.h"

static float handedness(const Axes3 *axes)
{
    return copysignf(1, vec3_dot(vec3_cross(axes->x, axes->y), axes->z));
}

static TexturedVertex placed_vertex(const AssetVertex *vertex, const AssetMaterial *material,
                                    const Axes3 *axes)
{
    // Normals go by the cofactors, so that they stay upright on a surface that is stretched.
    const Axes3 cofactors = {vec3_cross(axes->y, axes->z),
                             vec3_cross(axes->z, axes->x),
                             vec3_cross(axes->x, axes->y),
                             {0, 0, 0}};
    const Vec3 normal = axes_turn(&cofactors, vertex->normal);
    return (TexturedVertex){axes_place(axes, vertex->position),
                            vec3_scale(normal, handedness(axes) / (vec3_length(normal) + 1e-30F)),
                            {vertex->uv[0], vertex->uv[1]},
                            {vertex->colour[0] * material->colour[0],
                             vertex->colour[1] * material->colour[1],
                             vertex->colour[2] * material->colour[2]},
                            material->is_opaque ? OPAQUE : material->colour[3]};
}

// The last run is of the parts with no image.
static TextureRun *run_of(const TexturedMesh *mesh, AssetPart part)
{
    const Asset *asset = mesh->asset;
    const uint32_t image = asset->materials[asset->meshes[part.mesh].material].image;
    return &mesh->runs[image != ASSET_NONE ? image : asset->image_count];
}

static void add_part(TexturedMesh *mesh, AssetPart part, const Axes3 *frame)
{
    const Asset *asset = mesh->asset;
    const AssetMesh *source = &asset->meshes[part.mesh];
    bool is_mirrored = false;
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        const Axes3 own = asset_vertex_frame(asset, part, &source->vertices[i]);
        const Axes3 axes = axes_nest(frame, &own);
        is_mirrored = handedness(&axes) < 0;
        mesh->vertices[mesh->vertex_count + i] =
            placed_vertex(&source->vertices[i], &asset->materials[source->material], &axes);
    }
    TextureRun *run = run_of(mesh, part);
    const size_t count = (size_t)3 * source->triangle_count;
    for (size_t i = 0; i < count; i++)
        mesh->indices[run->first + run->count++] =
            (uint32_t)mesh->vertex_count + source->indices[is_mirrored ? count - 1 - i : i];
    mesh->vertex_count += source->vertex_count;
}

TexturedMesh textured_mesh_of(const char *path, const Asset *asset, const Axes3 *frame, Pool *pool)
{
    TexturedMesh mesh = {path, asset, .runs = POOL_NEW(pool, TextureRun, asset->image_count + 1)};
    size_t vertices = 0;
    for (uint32_t i = 0; i < asset->part_count; i++) {
        const AssetMesh *source = &asset->meshes[asset->parts[i].mesh];
        vertices += source->vertex_count;
        run_of(&mesh, asset->parts[i])->count += (size_t)3 * source->triangle_count;
    }
    for (uint32_t i = 0; i <= asset->image_count; i++) {
        const size_t count = mesh.runs[i].count;
        mesh.runs[i] = (TextureRun){i < asset->image_count ? i : ASSET_NONE, mesh.index_count, 0};
        mesh.index_count += count;
    }
    mesh.vertices = POOL_NEW(pool, TexturedVertex, vertices);
    mesh.indices = POOL_NEW(pool, uint32_t, mesh.index_count);
    for (uint32_t i = 0; i < asset->part_count; i++)
        add_part(&mesh, asset->parts[i], frame);
    for (uint32_t i = 0; i <= asset->image_count; i++) {
        if (mesh.runs[i].count > 0)
            mesh.runs[mesh.run_count++] = mesh.runs[i];
    }
    return mesh;
}

float srgb_to_linear(float srgb)
{
    const float share = clamp_float(srgb, 0, 1);
    return share <= 0.04045F
               ? share / 12.92F
               : min_float((float)portable_exp(2.4 * portable_log((share + 0.055) / 1.055)), 1);
}

static bool is_white(const float *colour)
{
    return colour[0] == 1 && colour[1] == 1 && colour[2] == 1;
}

void textured_mesh_take_as_photographed(TexturedMesh *mesh)
{
    const Asset *asset = mesh->asset;
    TexturedVertex *vertex = mesh->vertices;
    for (const AssetPart *part = asset->parts; part < asset->parts + asset->part_count; part++) {
        const AssetMesh *source = &asset->meshes[part->mesh];
        bool has_own = asset->materials[source->material].image != ASSET_NONE;
        for (uint32_t i = 0; i < source->vertex_count && !has_own; i++)
            has_own = !is_white(source->vertices[i].colour);
        for (uint32_t i = 0; i < source->vertex_count && has_own; i++) {
            for (size_t k = 0; k < COUNT_OF(vertex->colour); k++)
                vertex[i].colour[k] = srgb_to_linear(source->vertices[i].colour[k]);
        }
        vertex += source->vertex_count;
    }
}
