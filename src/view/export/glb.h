// A binary glTF 2.0 file that is being put together.
#ifndef THRONG_VIEW_EXPORT_GLB_H
#define THRONG_VIEW_EXPORT_GLB_H

#include "base/hash_table.h"
#include "base/text.h"
#include "view/animation/person_figure.h"

// The arrays of its JSON. The last two are those of its one animation.
typedef enum {
    GLB_NODES,
    GLB_MESHES,
    GLB_MATERIALS,
    GLB_SKINS,
    GLB_ACCESSORS,
    GLB_BUFFER_VIEWS,
    GLB_IMAGES,
    GLB_TEXTURES,
    GLB_CHANNELS,
    GLB_SAMPLERS,
    GLB_ARRAY_COUNT
} GlbArray;

// What an accessor holds. Weights and rotations are floats, since assimp 5.2 misreads the integers
// that glTF allows for them.
typedef enum {
    GLB_POSITIONS, // three floats, as are the next two
    GLB_NORMALS,
    GLB_VECTORS,
    GLB_TEXTURE_PLACES, // two floats
    GLB_COLOURS,        // GlbColour
    GLB_JOINTS,         // four bytes
    GLB_WEIGHTS,
    GLB_SHORT_INDICES,
    GLB_INDICES,
    GLB_TIMES,
    GLB_SCALARS,
    GLB_ROTATIONS,
    GLB_MATRICES,
    GLB_DATA_COUNT
} GlbData;

// Linear red, green, blue and opacity.
typedef struct {
    uint16_t of[4];
} GlbColour;

// A picture's file, which has a buffer view of its own.
typedef struct {
    uint32_t view;
    const uint8_t *bytes;
    size_t size;
} GlbImage;

// Must not move in memory once started.
typedef struct {
    Text arrays[GLB_ARRAY_COUNT];
    uint32_t counts[GLB_ARRAY_COUNT];
    Text roots; // the scene's nodes
    Text data[GLB_DATA_COUNT];
    uint32_t views[GLB_DATA_COUNT]; // of those that have data
    LIST(GlbImage) images;
    bool has_unlit;   // a material uses KHR_materials_unlit
    HashTable shared; // from a hash of the contents to an index plus 1
    Pool pool;
} Glb;

void glb_start(Glb *glb);
void glb_free(Glb *glb);

// Each returns the new item's index. `format` gives the members of a JSON object.
uint32_t glb_add(Glb *glb, GlbArray array, const char *format, ...) PRINTF_LIKE(3);

// These give the index of an earlier item that is the same, if there is one.
uint32_t glb_share(Glb *glb, GlbArray array, const char *members);
uint32_t glb_accessor(Glb *glb, GlbData kind, const void *items, size_t count);
uint32_t glb_material(Glb *glb, Colour colour);

// Of a PNG or JPEG file's bytes, which must last until the file is written. Returns false for
// others.
bool glb_texture(Glb *glb, const uint8_t *bytes, size_t size, uint32_t *index);

// The attributes of a primitive are left open, so that the caller can add more and close them.
typedef struct {
    LIST(Vec3) positions, normals;
    LIST(GlbColour) colours; // may be empty
    LIST(uint32_t) indices;
} GlbTriangles;
void glb_print_triangles(Glb *glb, const GlbTriangles *triangles, Colour colour, Text *out);
void glb_print_primitive(Glb *glb, const GlbTriangles *triangles, uint32_t material, Text *out);
void glb_triangles_free(GlbTriangles *triangles);

// `extras` has the members of the scene's extras.
MUST_USE bool glb_write(Glb *glb, const char *extras, const char *path, uint64_t *size,
                        Error *error);

GlbColour glb_colour(Colour colour);

// From z up to y up.
static inline Vec3 glb_vector(Vec3 plan)
{
    return (Vec3){plan.x, plan.z, 0 - plan.y};
}

// JSON. A list gets a comma unless it is empty.
void json_add_index(Text *list, uint32_t index);
void json_add_floats(Text *out, const char *name, const float *values,
                     size_t count); // with a comma

#endif
