#include "view/characters/skin.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Endings of the names in ARKit, Rocketbox, Character Creator and VRM, in lower case and without a
// side. A face often has several sets, so the first ending that it has is the one used.
static const char *const ENDINGS[FACE_SHAPE_COUNT][5] = {
    [SHAPE_SMILE] = {"mouthsmile", "smile", "happy", "joy"},
    [SHAPE_FROWN] = {"mouthfrown", "frown", "sad", "sorrow"},
    [SHAPE_MOUTH_OPEN] = {"jawopen", "mouthopen", "jawdrop"},
    [SHAPE_BROW_UP] = {"browinnerup", "browraiseinner", "browsup", "browup"},
    [SHAPE_BROW_DOWN] = {"browdown", "browdrop", "browsdown", "angry"}};

static bool cut_ending(const char *word, size_t *length, const char *ending)
{
    const size_t size = strlen(ending);
    if (*length < size || memcmp(word + *length - size, ending, size) != 0)
        return false;
    *length -= size;
    return true;
}

// 2 for a shape of the whole face, 1 for one of a side, and 0 for another name.
static int match_of(const char *name, const char *ending)
{
    static const char *const SIDES[] = {"left", "right", "l", "r"};
    char word[128];
    size_t length = 0;
    for (; *name != '\0' && length < sizeof word; name++) {
        if (isalpha((unsigned char)*name))
            word[length++] = (char)tolower((unsigned char)*name);
    }
    if (cut_ending(word, &length, ending))
        return 2;
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        if (cut_ending(word, &length, SIDES[i]))
            return cut_ending(word, &length, ending);
    }
    return 0;
}

// Both sides, or else the whole. Returns how many shapes that is.
static size_t find_shapes(const AssetMesh *mesh, FaceShape shape, const Vec3 *offsets[2])
{
    size_t count = 0;
    for (const char *const *ending = ENDINGS[shape]; *ending != NULL && count == 0; ending++) {
        for (int match = 1; match <= 2 && count == 0; match++) {
            for (uint32_t i = 0; i < mesh->shape_count && count < (match == 1 ? 2U : 1U); i++) {
                if (match_of(mesh->shapes[i].name, *ending) == match)
                    offsets[count++] = mesh->shapes[i].offsets;
            }
        }
    }
    return count;
}

static void add_face(const Asset *asset, AssetPart part, const Rig *rig, SkinVertex *skin)
{
    const AssetMesh *mesh = &asset->meshes[part.mesh];
    for (FaceShape shape = 0; shape < FACE_SHAPE_COUNT; shape++) {
        const Vec3 *offsets[2];
        const size_t count = find_shapes(mesh, shape, offsets);
        for (uint32_t i = 0; i < mesh->vertex_count && count > 0; i++) {
            const Axes3 frame = asset_vertex_frame(asset, part, &mesh->vertices[i]);
            const Vec3 sum = count > 1 ? vec3_add(offsets[0][i], offsets[1][i]) : offsets[0][i];
            skin[i].face[shape] = axes_turn(&rig->to_body, axes_turn(&frame, sum));
        }
    }
}

const SkinVertex *skin_of(const TexturedMesh *mesh, const Rig *rig, Pool *pool)
{
    const Asset *asset = mesh->asset;
    SkinVertex *all = POOL_NEW(pool, SkinVertex, mesh->vertex_count);
    RigJoint *joints = NEW(RigJoint, asset->node_count);
    for (uint32_t node = 0; node < asset->node_count; node++)
        joints[node] = rig_joint_of(rig, asset, node);
    SkinVertex *skin = all;
    for (const AssetPart *part = asset->parts; part < asset->parts + asset->part_count; part++) {
        const AssetMesh *source = &asset->meshes[part->mesh];
        for (uint32_t i = 0; i < source->vertex_count; i++) {
            const AssetVertex *vertex = &source->vertices[i];
            skin[i] = (SkinVertex){{(float)joints[part->node]}, .weights = {1}};
            for (size_t k = 0; k < JOINTS_PER_VERTEX && vertex->weights[k] > 0; k++) {
                skin[i].joints[k] = (float)joints[source->joints[vertex->joints[k]].node];
                skin[i].weights[k] = vertex->weights[k];
            }
        }
        add_face(asset, *part, rig, skin);
        skin += source->vertex_count;
    }
    free(joints);
    return all;
}
