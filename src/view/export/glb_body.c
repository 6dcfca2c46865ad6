#include "view/export/glb_body.h"

#include "view/animation/skeleton.h"

#include <stdlib.h>

typedef enum { PIECE_SKINNED, PIECE_RIGID, PIECE_FACE } BodyPieceKind;

typedef struct {
    BodyPieceKind kind;
    uint32_t parts;
    const PersonFigure *look;
} BodyPiece;

GlbBody glb_body_create(void)
{
    GlbBody body = {.mesh = body_build(DETAIL_NEAR)};
    PersonFigure at_ease = {0};
    skeleton_pose(&(Joints){0}, (BodyPlacement){.scale = 1, .girth = 1}, &at_ease);
    memcpy(body.rest, at_ease.bones, sizeof body.rest);
    for (uint32_t part = 0; part < PART_BITS; part++) {
        uint32_t bones = 0;
        for (size_t i = 0; i < body.mesh.vertices.count; i++) {
            const BodyVertex *vertex = &body.mesh.vertices.items[i];
            bones |= (uint32_t)((uint32_t)vertex->part == part) << (uint32_t)vertex->bone;
        }
        body.bone_of[part] =
            __builtin_popcount(bones) == 1 ? (Bone)__builtin_ctz(bones) : BONE_COUNT;
    }
    return body;
}

void glb_body_free(GlbBody *body)
{
    free(body->mesh.vertices.items);
    free(body->mesh.indices.items);
}

static ColourSlot slot_of(const BodyVertex *vertex, const PersonFigure *look)
{
    const ColourSlot slot = (ColourSlot)vertex->slot;
    const uint32_t parts = (uint32_t)look->parts;
    if (slot == SLOT_SLEEVE)
        return parts >> PART_BARE_ARMS & 1 ? SLOT_SKIN : SLOT_TOP;
    if (slot == SLOT_CALF)
        return parts >> PART_BARE_CALVES & 1 ? SLOT_SKIN : SLOT_BOTTOM;
    return slot;
}

static bool is_in_piece(const BodyMesh *mesh, const uint16_t *corners, BodyPiece piece,
                        ColourSlot slot)
{
    const BodyVertex *first = &mesh->vertices.items[corners[0]];
    if ((piece.parts >> (uint32_t)first->part & 1) == 0 || slot_of(first, piece.look) != slot)
        return false;
    bool morphs = false;
    for (int i = 0; i < 3 * MORPH_COUNT; i++)
        morphs |= vec3_length(mesh->vertices.items[corners[i % 3]].morphs[i / 3]) > 0;
    return morphs == (piece.kind == PIECE_FACE);
}

// `sources` gets the body's vertex for each one that is taken.
static GlbTriangles gather(const GlbBody *body, BodyPiece piece, ColourSlot slot,
                           const BodyVertex **sources)
{
    static const Axes3 OWN = {{1, 0, 0}, {0, 1, 0}, .z = {0, 0, 1}};
    const BodyMesh *mesh = &body->mesh;
    GlbTriangles triangles = {0};
    uint32_t *numbers = NEW(uint32_t, mesh->vertices.count); // from 1
    for (size_t first = 0; first < mesh->indices.count; first += 3) {
        const uint16_t *corners = &mesh->indices.items[first];
        if (!is_in_piece(mesh, corners, piece, slot))
            continue;
        for (const uint16_t *corner = corners; corner < corners + 3; corner++) {
            const BodyVertex *vertex = &mesh->vertices.items[*corner];
            const Axes3 *bone =
                piece.kind == PIECE_SKINNED ? &body->rest[(Bone)vertex->bone] : &OWN;
            if (numbers[*corner] == 0) {
                sources[triangles.positions.count] = vertex;
                LIST_PUSH(triangles.positions, glb_body_vector(axes_place(bone, vertex->at)));
                LIST_PUSH(triangles.normals,
                          glb_body_vector(vec3_unit_or(axes_turn(bone, vertex->normal), OWN.z)));
                if (slot == SLOT_FIXED)
                    LIST_PUSH(triangles.colours, glb_colour(vertex->colour));
                numbers[*corner] = (uint32_t)triangles.positions.count;
            }
            LIST_PUSH(triangles.indices, numbers[*corner] - 1);
        }
    }
    free(numbers);
    return triangles;
}

static void print_joints(Glb *glb, const BodyVertex *const *sources, size_t count, Text *out)
{
    uint8_t *joints = NEW(uint8_t, 4 * count);
    float *weights = NEW(float, 4 * count);
    for (size_t i = 0; i < count; i++) {
        joints[4 * i] = (uint8_t)sources[i]->bone;
        weights[4 * i] = 1;
    }
    text_print(out, ",\"JOINTS_0\":%u", glb_accessor(glb, GLB_JOINTS, joints, count));
    text_print(out, ",\"WEIGHTS_0\":%u", glb_accessor(glb, GLB_WEIGHTS, weights, count));
    free(joints);
    free(weights);
}

static void print_targets(Glb *glb, const BodyVertex *const *sources, size_t count, Text *out)
{
    Vec3 *offsets = NEW(Vec3, count);
    for (int morph = 0; morph < MORPH_COUNT; morph++) {
        for (size_t i = 0; i < count; i++)
            offsets[i] = glb_body_vector(sources[i]->morphs[morph]);
        text_print(out, "%s{\"POSITION\":%u}", morph == 0 ? ",\"targets\":[" : ",",
                   glb_accessor(glb, GLB_POSITIONS, offsets, count));
    }
    text_print(out, "]");
    free(offsets);
}

// It has a primitive for each of its colours.
static uint32_t add_piece(const GlbBody *body, BodyPiece piece, Glb *glb)
{
    const Colour colours[] = {[SLOT_TOP] = piece.look->top,
                              [SLOT_BOTTOM] = piece.look->bottom,
                              [SLOT_SKIN] = piece.look->skin,
                              [SLOT_HAIR] = piece.look->hair,
                              [SLOT_FIXED] = {1, 1, 1}};
    const BodyVertex **sources = NEW(const BodyVertex *, body->mesh.vertices.count);
    Text out = {0};
    for (ColourSlot slot = 0; slot <= SLOT_FIXED; slot++) {
        GlbTriangles triangles = gather(body, piece, slot, sources);
        if (triangles.indices.count > 0) {
            text_print(&out, "%s{", out.length == 0 ? "\"primitives\":[" : ",");
            glb_print_triangles(glb, &triangles, colours[slot], &out);
            if (piece.kind == PIECE_SKINNED)
                print_joints(glb, sources, triangles.positions.count, &out);
            text_print(&out, "}");
            if (piece.kind == PIECE_FACE)
                print_targets(glb, sources, triangles.positions.count, &out);
            text_print(&out, "}");
        }
        glb_triangles_free(&triangles);
    }
    text_print(&out, "]%s",
               piece.kind == PIECE_FACE
                   ? ",\"extras\":{\"targetNames\":[\"smile\",\"mouth\",\"brow\"]}"
                   : "");
    const uint32_t index = glb_share(glb, GLB_MESHES, out.bytes);
    text_free(&out);
    free((void *)sources);
    return index;
}

uint32_t glb_body_skinned(const GlbBody *body, const PersonFigure *look, uint32_t parts, Glb *glb)
{
    return add_piece(body, (BodyPiece){PIECE_SKINNED, parts, look}, glb);
}

uint32_t glb_body_part(const GlbBody *body, const PersonFigure *look, FigurePart part, Glb *glb)
{
    return add_piece(body, (BodyPiece){PIECE_RIGID, 1U << part, look}, glb);
}

uint32_t glb_body_face(const GlbBody *body, Glb *glb)
{
    return add_piece(body, (BodyPiece){PIECE_FACE, 1U << PART_ALWAYS, &(PersonFigure){.parts = 0}},
                     glb);
}

uint32_t glb_body_binding(const GlbBody *body, const PersonFigure *look, Glb *glb)
{
    float matrices[BONE_COUNT][4][4] = {0}; // by column
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        const Axes3 *rest = &body->rest[bone];
        const Vec3 size = glb_bone_size(&look->bones[bone]);
        const Vec3 sources[] = {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, vec3_scale(rest->origin, -1)};
        for (size_t i = 0; i < COUNT_OF(sources); i++) {
            const Vec3 column = glb_body_vector(axes_resolve(rest, sources[i]));
            matrices[bone][i][0] = column.x * size.x;
            matrices[bone][i][1] = column.y * size.y;
            matrices[bone][i][2] = column.z * size.z;
        }
        matrices[bone][3][3] = 1;
    }
    return glb_accessor(glb, GLB_MATRICES, matrices, BONE_COUNT);
}
