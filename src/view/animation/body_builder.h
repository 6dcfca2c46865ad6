// Builds the mesh of a figure from rings and blobs, each on a bone.
#ifndef THRONG_VIEW_ANIMATION_BODY_BUILDER_H
#define THRONG_VIEW_ANIMATION_BODY_BUILDER_H

#include "base/memory.h"
#include "view/animation/person_figure.h"

// The first four are the figure's own colours.
typedef enum {
    SLOT_TOP,
    SLOT_BOTTOM,
    SLOT_SKIN,
    SLOT_HAIR,
    SLOT_SLEEVE, // skin on bare arms, else the top
    SLOT_CALF,   // skin on bare calves, else the bottom
    SLOT_FIXED
} ColourSlot;

enum { MORPH_SMILE, MORPH_MOUTH, MORPH_BROW, MORPH_COUNT };

typedef struct {
    Vec3 at, normal; // in the bone's frame
    Colour colour;   // if the colour slot is fixed
    float bone, slot, part;
    Vec3 morphs[MORPH_COUNT]; // how it moves with each
} BodyVertex;

typedef struct {
    LIST(BodyVertex) vertices;
    LIST(uint16_t) indices;
} BodyMesh;

typedef struct {
    BodyMesh *mesh;
    uint32_t sides; // of a ring
    Bone bone;
    ColourSlot slot;
    FigurePart part;
    uint32_t colour; // for a fixed colour slot
} BodyBuilder;

// An ellipse about a bone's z axis.
typedef struct {
    float z, depth, width; // the last two are half axes, along x and y
    float x, y;            // of its centre
    // If not BONE_PELVIS, this ring is on another bone than the builder's. On a leg's bone, the
    // left half is on the left leg and the right half on the right.
    Bone bone;
} Ring;

// A skin over the rings, which run downward.
void body_builder_loft(BodyBuilder builder, const Ring *rings, size_t count);
#define LOFT(builder, ...)                                                                         \
    body_builder_loft(builder, (const Ring[]){__VA_ARGS__}, COUNT_OF(((const Ring[]){__VA_ARGS__})))

void body_builder_blob(BodyBuilder builder, Vec3 centre, Vec3 radii);

// A vertex with the builder's bone, colour slot and part. Returns its index.
uint16_t body_builder_vertex(BodyBuilder builder, Vec3 at, Vec3 normal);

// Anticlockwise from outside.
void body_builder_quad(BodyMesh *mesh, uint16_t a, uint16_t b, uint16_t c, uint16_t d);

#endif
