// The measures are metres on a body of 1.75 m, in the frames of figure.h.
#include "view/animation/body.h"

#include <stdbool.h>

static const Vec3 SKULL = {0.012F, 0, 0.135F};
static const Vec3 SKULL_RADII = {0.102F, 0.087F, 0.122F};
enum { LEATHER = 0x3a2e26, WOOD = 0x8a6238, IRON = 0x4b4f55, STRAW = 0xcdb070, LINEN = 0xe8e2d2 };

static BodyBuilder on(BodyBuilder builder, Bone bone, ColourSlot slot, FigurePart part)
{
    return (BodyBuilder){builder.mesh, builder.sides, bone, slot, .part = part};
}

static BodyBuilder painted(BodyBuilder builder, Bone bone, uint32_t colour, FigurePart part)
{
    return (BodyBuilder){builder.mesh, builder.sides, bone, SLOT_FIXED, part, colour};
}

static BodyBuilder with_sides(BodyBuilder builder, uint32_t sides)
{
    builder.sides = min_u32(builder.sides, sides);
    return builder;
}

static void add_trunk(BodyBuilder builder)
{
    LOFT(on(builder, BONE_PELVIS, SLOT_TOP, PART_ALWAYS), {0.465F, 0, 0, .bone = BONE_CHEST},
         {0.44F, 0.066F, 0.085F, .x = -0.008F, .bone = BONE_CHEST},
         {0.40F, 0.085F, 0.188F, .x = -0.006F, .bone = BONE_CHEST},
         {0.27F, 0.122F, 0.172F, .x = 0.008F, .bone = BONE_CHEST},
         {0.07F, 0.104F, 0.148F, .x = 0.006F, .bone = BONE_CHEST},
         {0.05F, 0.118F, .width = 0.172F});
    LOFT(on(builder, BONE_PELVIS, SLOT_BOTTOM, PART_ALWAYS), {0.07F, 0.105F, .width = 0.16F},
         {-0.02F, 0.115F, 0.172F, .x = -0.008F}, {-0.085F, 0.07F, .width = 0.11F},
         {-0.095F, 0, .width = 0});
    // Close behind the thighs, or it would hang through a seat.
    LOFT(on(builder, BONE_PELVIS, SLOT_BOTTOM, PART_SKIRT), {0.07F, 0.11F, .width = 0.165F},
         {-0.03F, 0.13F, .width = 0.192F}, {-0.2F, 0.115F, 0.21F, .x = 0.035F, .bone = BONE_THIGH},
         {-0.44F, 0.11F, 0.215F, .x = 0.035F, .bone = BONE_THIGH});
    LOFT(on(builder, BONE_PELVIS, SLOT_BOTTOM, PART_ROBE),
         {-0.42F, 0.11F, 0.215F, .x = 0.035F, .bone = BONE_THIGH},
         {-0.36F, 0.16F, 0.22F, .bone = BONE_SHIN});
}

static void add_limbs(BodyBuilder builder, uint32_t side, DetailLevel detail)
{
    const bool is_near = detail == DETAIL_NEAR;
    builder = with_sides(builder, is_near ? 8 : 4);
    LOFT(on(builder, BONE_ARM + side, SLOT_TOP, PART_ALWAYS), {0.042F, 0, .width = 0},
         {0.026F, 0.04F, .width = 0.038F}, {-0.02F, 0.057F, .width = 0.053F},
         {-ARM_LENGTH, 0.043F, .width = 0.042F}, {-ARM_LENGTH - 0.035F, 0, .width = 0});
    LOFT(on(builder, BONE_FOREARM + side, SLOT_SLEEVE, PART_ALWAYS), {0.035F, 0, .width = 0},
         {0.01F, 0.037F, .width = 0.037F}, {-0.07F, 0.042F, .width = 0.04F},
         {-FOREARM_LENGTH, 0.029F, .width = 0.026F}, {-FOREARM_LENGTH - 0.005F, 0, .width = 0});
    const BodyBuilder hand = on(builder, BONE_FOREARM + side, SLOT_SKIN,
                                is_near && side == 1 ? PART_OPEN_HAND : PART_ALWAYS);
    body_builder_blob(hand, (Vec3){0, 0, -FOREARM_LENGTH - 0.06F}, (Vec3){0.043F, 0.023F, 0.085F});
    if (is_near)
        body_builder_blob(with_sides(hand, 5), (Vec3){0.042F, 0, -FOREARM_LENGTH - 0.045F},
                          (Vec3){0.016F, 0.014F, 0.04F});
    LOFT(on(builder, BONE_THIGH + side, SLOT_BOTTOM, PART_ALWAYS), {0.05F, 0.05F, .width = 0.05F},
         {-0.05F, 0.092F, .width = 0.085F}, {-THIGH_LENGTH, 0.06F, .width = 0.058F},
         {-THIGH_LENGTH - 0.05F, 0, .width = 0});
    LOFT(on(builder, BONE_SHIN + side, SLOT_CALF, PART_ALWAYS), {0.05F, 0, .width = 0},
         {0.015F, 0.054F, .width = 0.053F}, {-0.12F, 0.06F, 0.055F, .x = -0.006F},
         {-SHIN_LENGTH - 0.01F, 0.038F, .width = 0.036F});
    LOFT(painted(builder, BONE_FOOT + side, LEATHER, PART_ALWAYS), {0.015F, 0.045F, .width = 0.04F},
         {-0.025F, 0.125F, 0.05F, .x = 0.055F}, {-ANKLE_HEIGHT, 0.138F, 0.055F, .x = 0.062F},
         {-ANKLE_HEIGHT - 0.001F, 0, 0, .x = 0.06F});
}

static void add_head(BodyBuilder builder, DetailLevel detail)
{
    LOFT(with_sides(on(builder, BONE_HEAD, SLOT_SKIN, PART_ALWAYS), 8),
         {0.08F, 0.048F, .width = 0.046F},
         {0.42F, 0.056F, 0.054F, .x = -0.004F, .bone = BONE_CHEST});
    builder.sides = detail == DETAIL_NEAR ? 14 : 6;
    body_builder_blob(on(builder, BONE_HEAD, SLOT_SKIN, PART_ALWAYS), SKULL, SKULL_RADII);
    body_builder_blob(on(builder, BONE_HEAD, SLOT_HAIR, PART_SHORT_HAIR),
                      (Vec3){-0.008F, 0, 0.172F}, (Vec3){0.108F, 0.095F, 0.1F});
    builder = with_sides(builder, 10);
    body_builder_blob(on(builder, BONE_HEAD, SLOT_HAIR, PART_SHORT_HAIR),
                      (Vec3){-0.028F, 0, 0.135F}, (Vec3){0.082F, 0.084F, 0.092F});
    body_builder_blob(on(builder, BONE_HEAD, SLOT_HAIR, PART_LONG_HAIR), (Vec3){-0.04F, 0, 0.085F},
                      (Vec3){0.088F, 0.106F, 0.17F});
    LOFT(painted(builder, BONE_HEAD, STRAW, PART_HAT), {0.32F, 0, .width = 0},
         {0.245F, 0.11F, .width = 0.105F}, {0.205F, 0.23F, .width = 0.23F},
         {0.204F, 0, .width = 0});
    body_builder_blob(painted(builder, BONE_HEAD, LINEN, PART_HEADCLOTH),
                      (Vec3){-0.004F, 0, 0.228F}, (Vec3){0.124F, 0.11F, 0.068F});
}

// On the skull's front, and a little proud of it.
static Vec3 on_face(float y, float z, float proud)
{
    const float across = y / SKULL_RADII.y;
    const float up = (z - SKULL.z) / SKULL_RADII.z;
    const float out = sqrtf(max_float(1 - across * across - up * up, 0));
    return (Vec3){SKULL.x + SKULL_RADII.x * out + proud, y, z};
}

// A line drawn on the face. `rises` has how far each morph lifts it, at its middle and at its ends.
typedef struct {
    float from_y, to_y, z, thickness;
    float rises[MORPH_COUNT][3]; // at the start, the middle and the end
    float opening;               // added to the thickness by MORPH_MOUTH
} Stroke;

static float parabola(const float values[3], float t)
{
    return values[1] + (values[2] - values[0]) * t / 2 +
           ((values[0] + values[2]) / 2 - values[1]) * t * t;
}

static void add_stroke(BodyBuilder builder, Stroke stroke)
{
    enum { COLUMNS = 7 };
    const float proud = 0.004F;
    for (int column = 0; column < COLUMNS; column++) {
        const float t = 2.0F * (float)column / (COLUMNS - 1) - 1;
        const float y = stroke.from_y + (stroke.to_y - stroke.from_y) * (t + 1) / 2;
        uint16_t last = 0;
        for (int edge = 1; edge >= -1; edge -= 2) {
            const float z = stroke.z + (float)edge * stroke.thickness * (0.5F - 0.2F * t * t);
            const Vec3 at = on_face(y, z, proud);
            last = body_builder_vertex(builder, at, (Vec3){1, 0, 0});
            for (int morph = 0; morph < MORPH_COUNT; morph++) {
                const float opening =
                    morph == MORPH_MOUTH ? stroke.opening * sqrtf(1.1F - t * t) : 0;
                const float rise = parabola(stroke.rises[morph], t) + (float)edge * opening / 2;
                builder.mesh->vertices.items[last].morphs[morph] =
                    vec3_sub(on_face(y, z + rise, proud), at);
            }
        }
        if (column > 0)
            body_builder_quad(builder.mesh, (uint16_t)(last - 3), (uint16_t)(last - 2), last,
                              (uint16_t)(last - 1));
    }
}

static void add_face(BodyBuilder builder)
{
    const BodyBuilder small = with_sides(builder, 6);
    const BodyBuilder skin = on(small, BONE_HEAD, SLOT_SKIN, PART_ALWAYS);
    for (int side = -1; side <= 1; side += 2) {
        const float y = 0.036F * (float)side;
        body_builder_blob(painted(small, BONE_HEAD, 0xf4f1ea, PART_ALWAYS),
                          on_face(y, 0.15F, -0.007F), (Vec3){0.011F, 0.017F, 0.013F});
        body_builder_blob(painted(small, BONE_HEAD, 0x241a14, PART_ALWAYS),
                          on_face(y, 0.15F, -0.001F), (Vec3){0.006F, 0.0095F, 0.0105F});
        body_builder_blob(skin, (Vec3){0.008F, 0.086F * (float)side, 0.13F},
                          (Vec3){0.016F, 0.011F, 0.026F});
        const float inner = 0.009F;
        const float outer = -0.005F;
        add_stroke(painted(small, BONE_HEAD, 0x2e2119, PART_ALWAYS),
                   (Stroke){y - 0.021F, y + 0.021F, 0.176F, 0.008F,
                            .rises[MORPH_BROW] = {side > 0 ? inner : outer, 0.003F,
                                                  side > 0 ? outer : inner}});
    }
    body_builder_blob(skin, on_face(0, 0.122F, -0.002F), (Vec3){0.02F, 0.015F, 0.022F});
    add_stroke(painted(small, BONE_HEAD, 0x6e2626, PART_ALWAYS),
               (Stroke){-0.031F,
                        0.031F,
                        0.078F,
                        0.008F,
                        {[MORPH_SMILE] = {0.012F, -0.006F, 0.012F},
                         [MORPH_MOUTH] = {-0.003F, -0.004F, -0.003F}},
                        0.03F});
    const BodyBuilder hair = with_sides(builder, 8);
    body_builder_blob(on(hair, BONE_HEAD, SLOT_HAIR, PART_BEARD), (Vec3){0.026F, 0, 0.068F},
                      (Vec3){0.071F, 0.078F, 0.066F});
    body_builder_blob(on(hair, BONE_HEAD, SLOT_HAIR, PART_BUN), (Vec3){-0.118F, 0, 0.2F},
                      (Vec3){0.05F, 0.05F, 0.048F});
}

static void add_trimmings(BodyBuilder builder)
{
    LOFT(painted(builder, BONE_PELVIS, LEATHER, PART_BELT), {0.12F, 0.118F, .width = 0.168F},
         {0.08F, 0.122F, .width = 0.174F});
    // The shirt that shows between the halves of an open jacket.
    LOFT(with_sides(painted(builder, BONE_CHEST, LINEN, PART_JACKET), 6),
         {0.43F, 0.012F, 0.04F, .x = 0.055F}, {0.39F, 0.014F, 0.055F, .x = 0.082F},
         {0.27F, 0.014F, 0.04F, .x = 0.119F}, {0.07F, 0.012F, 0.02F, .x = 0.1F});
}

static void add_rod(BodyBuilder builder, float from, float to, float radius, float end_radius)
{
    LOFT(with_sides(builder, 6), {from, 0, .width = 0}, {from, radius, .width = radius},
         {to, end_radius, .width = end_radius}, {to, 0, .width = 0});
}

static void add_held_things(BodyBuilder builder)
{
    const Bone hand = BONE_FOREARM + 1;
    const float palm = -FOREARM_LENGTH - 0.08F;
    builder = with_sides(builder, 8);
    LOFT(with_sides(painted(builder, hand, 0x15171c, PART_PHONE), 4),
         {palm + 0.04F, 0, 0, .x = 0.05F}, {palm + 0.04F, 0.009F, 0.058F, .x = 0.05F},
         {palm - 0.11F, 0.009F, 0.058F, .x = 0.09F}, {palm - 0.11F, 0, 0, .x = 0.09F});
    body_builder_blob(on(builder, hand, SLOT_SKIN, PART_FIST), (Vec3){0, 0, palm + 0.035F},
                      (Vec3){0.052F, 0.046F, 0.06F});
    body_builder_blob(with_sides(on(builder, hand, SLOT_SKIN, PART_FINGER), 5),
                      (Vec3){0.025F, 0, palm - 0.04F}, (Vec3){0.014F, 0.014F, 0.07F});
    body_builder_blob(on(builder, hand, SLOT_SKIN, PART_THUMB), (Vec3){0.07F, 0, palm + 0.04F},
                      (Vec3){0.055F, 0.017F, 0.019F});
    body_builder_blob(painted(builder, hand, WOOD, PART_HAMMER), (Vec3){0.1F, 0, palm},
                      (Vec3){0.19F, 0.018F, 0.018F});
    body_builder_blob(painted(builder, hand, IRON, PART_HAMMER), (Vec3){0.26F, 0, palm},
                      (Vec3){0.042F, 0.04F, 0.09F});
    body_builder_blob(painted(builder, hand, 0xc8742c, PART_BUNDLE),
                      (Vec3){0.06F, 0.02F, palm - 0.03F}, (Vec3){0.085F, 0.09F, 0.11F});
    body_builder_blob(painted(builder, BONE_TOOL, STRAW, PART_BASKET), (Vec3){0, 0, -0.2F},
                      (Vec3){0.15F, 0.19F, 0.2F});
    add_rod(painted(builder, BONE_TOOL, WOOD, PART_HOE), 0.15F, -1.25F, 0.017F, 0.017F);
    body_builder_blob(painted(builder, BONE_TOOL, IRON, PART_HOE), (Vec3){-0.09F, 0, -1.24F},
                      (Vec3){0.13F, 0.085F, 0.016F});
    add_rod(painted(builder, BONE_TOOL, WOOD, PART_ROD), 0.2F, -2.3F, 0.017F, 0.006F);
}

BodyMesh body_build(DetailLevel detail)
{
    BodyMesh mesh = {0};
    const BodyBuilder builder = {&mesh, .sides = detail == DETAIL_NEAR ? 12 : 6};
    add_trunk(builder);
    add_limbs(builder, 0, detail);
    add_limbs(builder, 1, detail);
    add_head(builder, detail);
    if (detail == DETAIL_NEAR) {
        add_face(builder);
        add_trimmings(builder);
        add_held_things(builder);
    }
    return mesh;
}
