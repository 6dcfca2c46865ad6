// What moves each vertex of a character: the rig's joints, and the blend shapes of the face.
#ifndef THRONG_VIEW_CHARACTERS_SKIN_H
#define THRONG_VIEW_CHARACTERS_SKIN_H

#include "view/characters/rig.h"
#include "view/characters/textured_mesh.h"

typedef enum {
    SHAPE_SMILE,
    SHAPE_FROWN,
    SHAPE_MOUTH_OPEN,
    SHAPE_BROW_UP,
    SHAPE_BROW_DOWN,
    FACE_SHAPE_COUNT
} FaceShape;

// Floats alone, since a shader reads it as it is.
typedef struct {
    float joints[JOINTS_PER_VERTEX]; // each a RigJoint
    float weights[JOINTS_PER_VERTEX];
    Vec3 face[FACE_SHAPE_COUNT]; // offsets in the body frame
} SkinVertex;

// One for each of the mesh's vertices.
const SkinVertex *skin_of(const TexturedMesh *mesh, const Rig *rig, Pool *pool);

#endif
