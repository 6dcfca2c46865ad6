#include "site/model/faces.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const SiteRequest *request;
    bool *is_used; // by choice
} NameRules;

// As a word of its own, so that a tower of "Waterloo" is no water.
static bool has_word(const char *name, const char *word)
{
    for (const char *at = strcasestr(name, word); at != NULL; at = strcasestr(at + 1, word)) {
        const char *after = at + strlen(word);
        after += *after == 's';
        if ((at == name || !isalpha((unsigned char)at[-1])) && !islower((unsigned char)*after))
            return true;
    }
    return false;
}

static LayerRole role_of(NameRules rules, const char *name, LayerRole otherwise)
{
    for (size_t i = 0; i < rules.request->layers.count; i++) {
        const LayerChoice choice = rules.request->layers.items[i];
        const bool is_for_models = choice.role <= LAYER_OBSTACLE || choice.role == LAYER_IGNORED;
        if (is_for_models && fnmatch(choice.pattern, name, FNM_CASEFOLD) == 0) {
            rules.is_used[i] = true;
            return choice.role;
        }
    }
    if (has_word(name, "walkable"))
        return has_word(name, "not") || has_word(name, "non") ? LAYER_OBSTACLE : LAYER_WALKABLE;
    return has_word(name, "obstacle") ? LAYER_OBSTACLE : otherwise;
}

// Of each part. A node hands its role down, and a material's comes last.
static LayerRole *find_roles(const Asset *asset, NameRules rules, Pool *pool)
{
    LayerRole *nodes = POOL_NEW(pool, LayerRole, asset->node_count);
    bool *is_character = POOL_NEW(pool, bool, asset->node_count);
    for (const AssetMesh *mesh = asset->meshes; mesh < asset->meshes + asset->mesh_count; mesh++) {
        for (uint32_t i = 0; i < mesh->joint_count; i++)
            is_character[mesh->joints[i].node] = true;
    }
    nodes[0] = LAYER_ROLE_COUNT;
    for (uint32_t i = 1; i < asset->node_count; i++) {
        nodes[i] = role_of(rules, asset->nodes[i].name, nodes[asset->nodes[i].parent]);
        is_character[i] |= is_character[asset->nodes[i].parent];
    }
    LayerRole *roles = POOL_NEW(pool, LayerRole, asset->part_count);
    for (uint32_t i = 0; i < asset->part_count; i++) {
        const AssetPart part = asset->parts[i];
        const AssetMesh *mesh = &asset->meshes[part.mesh];
        roles[i] = role_of(rules, asset->materials[mesh->material].name, nodes[part.node]);
        if (mesh->joint_count > 0 || is_character[part.node])
            roles[i] = LAYER_IGNORED;
    }
    return roles;
}

static void add_part(const Asset *asset, AssetPart part, FaceUse use, float scale,
                     ModelFaces *faces)
{
    const AssetMesh *mesh = &asset->meshes[part.mesh];
    const Axes3 *world = &asset->nodes[part.node].world;
    const bool is_mirrored = vec3_dot(vec3_cross(world->x, world->y), world->z) < 0;
    for (size_t first = 0; first < 3 * (size_t)mesh->triangle_count; first += 3) {
        ModelFace face = {.use = use};
        for (size_t i = 0; i < 3; i++)
            face.corners[is_mirrored ? 2 - i : i] = vec3_scale(
                axes_place(world, mesh->vertices[mesh->indices[first + i]].position), scale);
        if (isfinite(vec3_length(face_normal(&face))))
            LIST_PUSH(*faces, face);
    }
}

ModelFaces model_faces(const Asset *asset, SiteRequest *request, float scale, Text *notes)
{
    Pool pool = {0};
    const NameRules rules = {request, POOL_NEW(&pool, bool, request->layers.count)};
    const LayerRole *roles = find_roles(asset, rules, &pool);
    bool is_floor_named = false;
    for (uint32_t i = 0; i < asset->part_count; i++)
        is_floor_named |= roles[i] == LAYER_WALKABLE;
    if (is_floor_named)
        text_print(notes, "only the model's parts that are named as walkable count as floor\n");
    ModelFaces faces = {0};
    for (uint32_t i = 0; i < asset->part_count; i++) {
        const AssetPart part = asset->parts[i];
        const bool is_water =
            has_word(asset->nodes[part.node].name, "water") ||
            has_word(asset->materials[asset->meshes[part.mesh].material].name, "water");
        FaceUse use =
            roles[i] == LAYER_WALKABLE || !(is_floor_named || is_water) ? FACE_FLOOR : FACE_SOLID;
        if (roles[i] == LAYER_OBSTACLE)
            use = FACE_BARRIER;
        if (roles[i] != LAYER_IGNORED)
            add_part(asset, part, use, scale, &faces);
    }
    size_t kept = 0;
    for (size_t i = 0; i < request->layers.count; i++) {
        if (!rules.is_used[i])
            request->layers.items[kept++] = request->layers.items[i];
    }
    request->layers.count = kept;
    pool_free(&pool);
    return faces;
}
