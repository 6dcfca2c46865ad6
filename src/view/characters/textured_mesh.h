// All the parts of a model at rest, as one mesh with a run of triangles for each image.
#ifndef THRONG_VIEW_CHARACTERS_TEXTURED_MESH_H
#define THRONG_VIEW_CHARACTERS_TEXTURED_MESH_H

#include "io/models/asset.h"

typedef struct {
    Vec3 at, normal;
    float uv[2];
    float colour[3]; // linear
    float opacity;   // it shows where this times the image's is over a half; OPAQUE always shows
} TexturedVertex;

#define OPAQUE 2.0F

typedef struct {
    uint32_t image;      // of the asset, or ASSET_NONE
    size_t first, count; // of the indices
} TextureRun;

// Vertices are in the order of the asset's parts.
typedef struct {
    const char *path;
    const Asset *asset;
    TexturedVertex *vertices;
    uint32_t *indices;
    TextureRun *runs;
    size_t vertex_count, index_count, run_count;
} TexturedMesh;

// `frame` takes the asset's world to the mesh's. The path and the asset must outlast the mesh.
TexturedMesh textured_mesh_of(const char *path, const Asset *asset, const Axes3 *frame, Pool *pool);

// For a scanner's OBJ or PLY file, whose vertices hold sRGB. A part that has colours or a texture
// loses its material's colour, which is only some program's default grey.
void textured_mesh_take_as_photographed(TexturedMesh *mesh);

float srgb_to_linear(float srgb);

#endif
