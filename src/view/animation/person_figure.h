// A person as the renderer takes it: where each bone is, and what the person looks like.
#ifndef THRONG_VIEW_ANIMATION_PERSON_FIGURE_H
#define THRONG_VIEW_ANIMATION_PERSON_FIGURE_H

#include "math/geometry/vec3.h"

#include <stdbool.h>

// A bone's origin is its joint, and a limb runs down its -z.
typedef enum {
    BONE_PELVIS,
    BONE_CHEST,
    BONE_HEAD,
    BONE_TOOL, // from the left hand, with its -z through the right
    BONE_ARM,  // this and the rest are the left one, and the right one follows
    BONE_FOREARM = BONE_ARM + 2,
    BONE_THIGH = BONE_FOREARM + 2,
    BONE_SHIN = BONE_THIGH + 2,
    BONE_FOOT = BONE_SHIN + 2,
    BONE_COUNT = BONE_FOOT + 2
} Bone;

// The parts that a figure may have or lack: what poses can hold, and then clothes and hair.
typedef enum {
    PART_ALWAYS,
    PART_PHONE,
    PART_FIST, // of the right hand; the next three come with it
    PART_FINGER,
    PART_THUMB,
    PART_HAMMER,
    PART_BUNDLE,
    PART_BASKET,
    PART_HOE,
    PART_ROD,
    PART_SHORT_HAIR,
    PART_OPEN_HAND, // the right one
    PART_LONG_HAIR,
    PART_BUN,
    PART_BEARD,
    PART_HAT,
    PART_HEADCLOTH,
    PART_SKIRT,
    PART_ROBE,
    PART_BELT,
    PART_JACKET,
    PART_BARE_ARMS,
    PART_BARE_CALVES,
} FigurePart;

// Of the body that the mesh and the poses describe, in metres.
#define BODY_HEIGHT 1.75F
#define THIGH_LENGTH 0.43F
#define SHIN_LENGTH 0.42F
#define ANKLE_HEIGHT 0.07F
#define ARM_LENGTH 0.29F
#define FOREARM_LENGTH 0.26F
#define WAIST_HEIGHT 0.13F // above the hips
#define HIP_HALF_WIDTH 0.085F

// In sRGB, from 0 to 1.
typedef struct {
    float red, green, blue;
} Colour;

static inline Colour colour_of(uint32_t hex)
{
    return (Colour){(float)(hex >> 16) / 255, (float)(hex >> 8 & 255) / 255,
                    (float)(hex & 255) / 255};
}

// Whole groups of four floats, since a shader reads it as it is.
typedef struct {
    Axes3 bones[BONE_COUNT];
    float floor;   // the height of the ground or floor under it
    Vec2 slope;    // of that, in metres a metre along x and y
    float is_dyed; // 1 if a rigged character wears these colours, whatever the others do
    Colour top;
    float parts; // a bit for each FigurePart; a float holds 24 exactly
    Colour bottom;
    float smile;
    Colour skin;
    float mouth;
    Colour hair;
    float brow;
} PersonFigure;

// One on a level that is cut away has no parts.
static inline bool figure_is_shown(const PersonFigure *figure)
{
    return figure->parts != 0;
}

static inline Vec3 figure_eyes(const PersonFigure *figure)
{
    return axes_place(&figure->bones[BONE_HEAD], (Vec3){0.1F, 0, 0.15F});
}

#endif
