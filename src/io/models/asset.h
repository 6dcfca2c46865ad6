// A 3D model's file (glTF, FBX, OBJ, PLY, COLLADA or STL) as plain data.
#ifndef THRONG_IO_MODELS_ASSET_H
#define THRONG_IO_MODELS_ASSET_H

#include "base/text.h"
#include "math/geometry/vec3.h"

#define ASSET_NONE UINT32_MAX

enum {
    MAX_ASSET_MEBIBYTES = 512,     // of all its files together
    MAX_ASSET_VERTICES = 15000000, // a mesh counts each time that it is placed
    MAX_ASSET_TRIANGLES = 5000000, // likewise
    MAX_ASSET_NODES = 200000,
    JOINTS_PER_VERTEX = 4,
};

// Node 0 is ours. It turns the file's axes into the plan's, so `world` is in metres with z up,
// while `local`, vertices and keys stay as the file has them. Parents come before their children.
typedef struct {
    const char *name;
    uint32_t parent; // ASSET_NONE for node 0
    Axes3 local, world;
} AssetNode;

typedef struct {
    Vec3 position, normal;
    float uv[2];                        // v runs down the image, as in glTF
    float colour[4];                    // linear; white where the file has none
    uint16_t joints[JOINTS_PER_VERTEX]; // of the mesh
    float weights[JOINTS_PER_VERTEX];   // largest first; they add up to 1, or are all 0
} AssetVertex;

typedef struct {
    uint32_t node;
    Axes3 inverse_bind; // from the mesh to that node
} AssetJoint;

typedef struct {
    const char *name;
    const Vec3 *offsets; // of each vertex
} AssetBlendShape;

typedef struct {
    const AssetVertex *vertices;
    const uint32_t *indices; // three for each triangle; a cloud of points has none
    const AssetJoint *joints;
    const AssetBlendShape *shapes;
    uint32_t vertex_count, triangle_count, joint_count, shape_count;
    uint32_t material;
    const char *name;
} AssetMesh;

// A mesh at a node.
typedef struct {
    uint32_t node, mesh;
} AssetPart;

typedef struct {
    const char *name;
    float colour[4]; // linear, with opacity
    uint32_t image;  // that multiplies the colour, or ASSET_NONE
    bool is_opaque;  // whatever the opacity of its colour and its image
} AssetMaterial;

typedef struct {
    const char *name;
    const uint8_t *bytes;
    size_t size;
    uint32_t width, height; // of raw RGBA, top row first; 0 for a PNG, JPEG or other file's bytes
} AssetImage;

typedef struct {
    float seconds;
    float value[4]; // x, y and z, and w for a rotation
} AssetKey;

typedef struct {
    const AssetKey *keys; // in order of time
    uint32_t count;       // 0 leaves the node's own value
} AssetCurve;

typedef struct {
    uint32_t node;
    AssetCurve translation, rotation, scale;
} AssetTrack;

typedef struct {
    const char *name;
    float seconds;
    const AssetTrack *tracks;
    uint32_t track_count;
} AssetClip;

// Every index is in range, and every number is finite.
typedef struct {
    const AssetNode *nodes;
    const AssetMesh *meshes;
    const AssetPart *parts;
    const AssetMaterial *materials;
    const AssetImage *images;
    const AssetClip *clips;
    uint32_t node_count, mesh_count, part_count, material_count, image_count, clip_count;
    double origin[2]; // the plan's x and y of the model's 0: `origin` in a glTF scene's `extras`
    void *memory;
} Asset;

// For OBJ, PLY and STL, which do not say. With y up, plan (x, y) is the file's (x, -z).
// ASSET_Z_UP leaves any file's axes as they are.
typedef enum { ASSET_Y_UP, ASSET_Z_UP } AssetUp;

// Reads no file outside the model's own folder, and notes the textures that are missing. Fails with
// FAULT_UNAVAILABLE without assimp. It forks, so call it while no other thread is at work.
MUST_USE bool asset_read(const char *path, AssetUp up, Asset *asset, Text *notes, Error *error);
void asset_free(Asset *asset);

// Whether the name ends as a file's that asset_read takes.
bool asset_has_extension(const char *path);

// From a vertex of a part to the plan's axes, at rest. It follows the skin, if there is one.
Axes3 asset_vertex_frame(const Asset *asset, AssetPart part, const AssetVertex *vertex);

#endif
