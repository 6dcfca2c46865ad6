// The built-in figure as glTF meshes and skins. People share all the geometry that they can.
#ifndef THRONG_VIEW_EXPORT_GLB_BODY_H
#define THRONG_VIEW_EXPORT_GLB_BODY_H

#include "view/animation/body.h"
#include "view/export/glb.h"

enum { PART_BITS = 32 };

typedef struct {
    BodyMesh mesh;
    Axes3 rest[BONE_COUNT];
    Bone bone_of[PART_BITS]; // BONE_COUNT for a part that is on several bones, or on none
} GlbBody;

GlbBody glb_body_create(void);
void glb_body_free(GlbBody *body);

// Each returns a mesh in the look's colours. The first is for a skin and has these parts. The
// others are in the frame of their bone: one part, and the lines of the face with their morphs.
uint32_t glb_body_skinned(const GlbBody *body, const PersonFigure *look, uint32_t parts, Glb *glb);
uint32_t glb_body_part(const GlbBody *body, const PersonFigure *look, FigurePart part, Glb *glb);
uint32_t glb_body_face(const GlbBody *body, Glb *glb);

// The accessor of a skin's inverse bind matrices. They give the body the look's height and girth,
// so that no joint has a scale.
uint32_t glb_body_binding(const GlbBody *body, const PersonFigure *look, Glb *glb);

// A body faces +z in glTF, with +x to its left. This turns its forward, left and up into those.
static inline Vec3 glb_body_vector(Vec3 own)
{
    return (Vec3){own.y, own.z, own.x};
}

// The scale along each of a bone's own axes, in glTF's order.
static inline Vec3 glb_bone_size(const Axes3 *bone)
{
    return glb_body_vector(
        (Vec3){vec3_length(bone->x), vec3_length(bone->y), vec3_length(bone->z)});
}

// A direction as its parts along axes that have no scale.
static inline Vec3 axes_resolve(const Axes3 *axes, Vec3 a)
{
    return (Vec3){vec3_dot(axes->x, a), vec3_dot(axes->y, a), vec3_dot(axes->z, a)};
}

#endif
