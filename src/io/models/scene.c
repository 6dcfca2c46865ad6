// Copies and checks the nodes, meshes and clips that assimp has read.
#include "io/models/import.h"

#include <optional_libraries.h>

#if HAS_ASSIMP

#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void refuse(AssetImport *import, const char *cause)
{
    import_fail(import, FAULT_DATA, "the model is damaged: %s; export it again", cause);
}

static void check_limit(AssetImport *import, size_t count, size_t limit, const char *things)
{
    if (count > limit)
        import_fail(import, FAULT_DATA, "the model has more than %zu %s; simplify it", limit,
                    things);
}

static float checked(AssetImport *import, float value)
{
    if (!(fabsf(value) < 1e12F))
        refuse(import, "one of its numbers is infinite, undefined or absurdly large");
    return value;
}

static Vec3 vector_of(AssetImport *import, struct aiVector3D v)
{
    return (Vec3){checked(import, v.x), checked(import, v.y), checked(import, v.z)};
}

static Axes3 axes_of(AssetImport *import, const struct aiMatrix4x4 *m)
{
    return (Axes3){vector_of(import, (struct aiVector3D){m->a1, m->b1, m->c1}),
                   vector_of(import, (struct aiVector3D){m->a2, m->b2, m->c2}),
                   vector_of(import, (struct aiVector3D){m->a3, m->b3, m->c3}),
                   vector_of(import, (struct aiVector3D){m->a4, m->b4, m->c4})};
}

static const char *name_of(AssetImport *import, const struct aiString *name)
{
    const size_t length = strnlen(name->data, sizeof name->data);
    return memcpy(import_new(import, length + 1, 1), name->data, length);
}

// The last of that name, since a mesh's node may have the name of a joint further down.
static uint32_t node_named(const Asset *asset, const struct aiString *name)
{
    for (uint32_t i = asset->node_count; i-- > 1;) {
        if (strcmp(asset->nodes[i].name, name->data) == 0)
            return i;
    }
    return ASSET_NONE;
}

static void import_nodes(AssetImport *import, const struct aiScene *scene, AssetUp up)
{
    AssetNode *nodes = IMPORT_NEW(import, AssetNode, MAX_ASSET_NODES);
    AssetPart *parts = IMPORT_NEW(import, AssetPart, MAX_ASSET_NODES);
    const struct aiNode **sources = IMPORT_NEW(import, const struct aiNode *, MAX_ASSET_NODES);
    const Axes3 axes = up == ASSET_Z_UP ? (Axes3){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}
                                        : (Axes3){{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, 0}};
    nodes[0] = (AssetNode){IMPORT_NEW(import, char, 1), ASSET_NONE, axes, axes};
    sources[1] = scene->mRootNode;
    Asset *asset = &import->asset;
    asset->node_count = 2;
    size_t vertices = 0;
    size_t faces = 0;
    for (uint32_t i = 1; i < asset->node_count; i++) {
        const struct aiNode *source = sources[i];
        AssetNode *node = &nodes[i];
        node->name = name_of(import, &source->mName);
        node->local = axes_of(import, &source->mTransformation);
        node->world = axes_nest(&nodes[node->parent].world, &node->local);
        checked(import, vec3_length(node->world.x) + vec3_length(node->world.y) +
                            vec3_length(node->world.z) + vec3_length(node->world.origin));
        check_limit(import, (size_t)asset->node_count + source->mNumChildren, MAX_ASSET_NODES,
                    "nodes");
        for (unsigned child = 0; child < source->mNumChildren; child++) {
            nodes[asset->node_count].parent = i;
            sources[asset->node_count++] = source->mChildren[child];
        }
        check_limit(import, (size_t)asset->part_count + source->mNumMeshes, MAX_ASSET_NODES,
                    "meshes");
        for (unsigned k = 0; k < source->mNumMeshes; k++) {
            if (source->mMeshes[k] >= scene->mNumMeshes)
                refuse(import, "a node has a mesh that does not exist");
            parts[asset->part_count++] = (AssetPart){i, source->mMeshes[k]};
            vertices += scene->mMeshes[source->mMeshes[k]]->mNumVertices;
            faces += scene->mMeshes[source->mMeshes[k]]->mPrimitiveTypes & aiPrimitiveType_TRIANGLE
                         ? scene->mMeshes[source->mMeshes[k]]->mNumFaces
                         : 0;
        }
    }
    check_limit(import, faces, MAX_ASSET_TRIANGLES, "triangles");
    check_limit(import, vertices, MAX_ASSET_VERTICES, "vertices");
    asset->nodes = nodes;
    asset->parts = parts;
}

static void add_weight(AssetVertex *vertex, uint16_t joint, float weight)
{
    for (size_t i = JOINTS_PER_VERTEX; i-- > 0 && weight > vertex->weights[i];) {
        if (i + 1 < JOINTS_PER_VERTEX) {
            vertex->weights[i + 1] = vertex->weights[i];
            vertex->joints[i + 1] = vertex->joints[i];
        }
        vertex->weights[i] = weight;
        vertex->joints[i] = joint;
    }
}

static void import_skin(AssetImport *import, const struct aiMesh *source, AssetMesh *mesh,
                        AssetVertex *vertices)
{
    check_limit(import, source->mNumBones, UINT16_MAX, "joints in one skin");
    AssetJoint *joints = IMPORT_NEW(import, AssetJoint, source->mNumBones);
    for (unsigned i = 0; i < source->mNumBones; i++) {
        const struct aiBone *bone = source->mBones[i];
        joints[i] = (AssetJoint){node_named(&import->asset, &bone->mName),
                                 axes_of(import, &bone->mOffsetMatrix)};
        if (joints[i].node == ASSET_NONE)
            refuse(import, "a skin has a joint that is not in the scene");
        for (unsigned k = 0; k < bone->mNumWeights; k++) {
            if (bone->mWeights[k].mVertexId >= mesh->vertex_count)
                refuse(import, "a joint moves a vertex that does not exist");
            add_weight(&vertices[bone->mWeights[k].mVertexId], (uint16_t)i,
                       checked(import, bone->mWeights[k].mWeight));
        }
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        float *weights = vertices[i].weights;
        const float sum = weights[0] + weights[1] + weights[2] + weights[3];
        for (size_t k = 0; k < JOINTS_PER_VERTEX && sum > 0; k++)
            weights[k] /= sum;
    }
    mesh->joints = joints;
    mesh->joint_count = source->mNumBones;
}

static void import_shapes(AssetImport *import, const struct aiMesh *source, AssetMesh *mesh)
{
    AssetBlendShape *shapes = IMPORT_NEW(import, AssetBlendShape, source->mNumAnimMeshes);
    for (unsigned i = 0; i < source->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *shape = source->mAnimMeshes[i];
        if (shape->mVertices == NULL || shape->mNumVertices != mesh->vertex_count)
            continue;
        Vec3 *offsets = IMPORT_NEW(import, Vec3, mesh->vertex_count);
        for (uint32_t k = 0; k < mesh->vertex_count; k++)
            offsets[k] =
                vec3_sub(vector_of(import, shape->mVertices[k]), mesh->vertices[k].position);
        shapes[mesh->shape_count++] = (AssetBlendShape){name_of(import, &shape->mName), offsets};
    }
    mesh->shapes = shapes;
}

// Where the file has no normals, a vertex gets the mean of its triangles'.
static void import_triangles(AssetImport *import, const struct aiMesh *source, AssetMesh *mesh,
                             AssetVertex *vertices)
{
    uint32_t *indices = IMPORT_NEW(import, uint32_t, (size_t)3 * source->mNumFaces);
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        const unsigned *corners = source->mFaces[i].mIndices;
        if (source->mFaces[i].mNumIndices != 3)
            continue;
        for (size_t k = 0; k < 3; k++) {
            if (corners[k] >= mesh->vertex_count)
                refuse(import, "a triangle has a corner that does not exist");
            indices[(size_t)3 * mesh->triangle_count + k] = corners[k];
        }
        mesh->triangle_count++;
        const Vec3 first = vertices[corners[0]].position;
        const Vec3 normal = vec3_cross(vec3_sub(vertices[corners[1]].position, first),
                                       vec3_sub(vertices[corners[2]].position, first));
        for (size_t k = 0; k < 3 && source->mNormals == NULL; k++)
            vertices[corners[k]].normal =
                vec3_step(vertices[corners[k]].normal, normal, 1 / (vec3_length(normal) + 1e-30F));
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        vertices[i].normal = vec3_unit_or(vertices[i].normal, (Vec3){0, 1, 0});
    mesh->indices = indices;
}

static AssetVertex vertex_of(AssetImport *import, const struct aiMesh *source, uint32_t i)
{
    AssetVertex vertex = {vector_of(import, source->mVertices[i]), .colour = {1, 1, 1, 1}};
    const struct aiVector3D *normal = source->mNormals != NULL ? &source->mNormals[i] : NULL;
    if (normal != NULL && isfinite(normal->x + normal->y + normal->z))
        vertex.normal = vector_of(import, *normal);
    if (source->mTextureCoords[0] != NULL) {
        vertex.uv[0] = checked(import, source->mTextureCoords[0][i].x);
        vertex.uv[1] = 1 - checked(import, source->mTextureCoords[0][i].y);
    }
    if (source->mColors[0] != NULL) {
        const struct aiColor4D colour = source->mColors[0][i];
        const float shares[] = {colour.r, colour.g, colour.b, colour.a};
        for (size_t k = 0; k < COUNT_OF(shares); k++)
            vertex.colour[k] = checked(import, shares[k]);
    }
    return vertex;
}

static AssetMesh mesh_of(AssetImport *import, const struct aiMesh *source)
{
    if (source->mMaterialIndex >= import->asset.material_count)
        refuse(import, "a mesh has a material that does not exist");
    if (source->mVertices == NULL && source->mNumVertices > 0)
        refuse(import, "a mesh has no positions");
    AssetVertex *vertices = IMPORT_NEW(import, AssetVertex, source->mNumVertices);
    AssetMesh mesh = {vertices, .vertex_count = source->mNumVertices,
                      .material = source->mMaterialIndex, .name = name_of(import, &source->mName)};
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        vertices[i] = vertex_of(import, source, i);
    import_triangles(import, source, &mesh, vertices);
    import_skin(import, source, &mesh, vertices);
    import_shapes(import, source, &mesh);
    return mesh;
}

static AssetCurve vector_curve(AssetImport *import, const struct aiVectorKey *source,
                               uint32_t count, double rate)
{
    AssetKey *keys = IMPORT_NEW(import, AssetKey, count);
    for (uint32_t i = 0; i < count; i++) {
        const Vec3 value = vector_of(import, source[i].mValue);
        keys[i] = (AssetKey){checked(import, (float)(source[i].mTime / rate)),
                             {value.x, value.y, value.z, 0}};
    }
    return (AssetCurve){keys, count};
}

static AssetCurve rotation_curve(AssetImport *import, const struct aiQuatKey *source,
                                 uint32_t count, double rate)
{
    AssetKey *keys = IMPORT_NEW(import, AssetKey, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct aiQuaternion q = source[i].mValue;
        keys[i] = (AssetKey){checked(import, (float)(source[i].mTime / rate)),
                             {checked(import, q.x), checked(import, q.y), checked(import, q.z),
                              checked(import, q.w)}};
    }
    return (AssetCurve){keys, count};
}

static AssetClip clip_of(AssetImport *import, const struct aiAnimation *source)
{
    const double rate = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 25;
    AssetTrack *tracks = IMPORT_NEW(import, AssetTrack, source->mNumChannels);
    AssetClip clip = {name_of(import, &source->mName),
                      checked(import, (float)(source->mDuration / rate)), tracks, 0};
    for (unsigned i = 0; i < source->mNumChannels; i++) {
        const struct aiNodeAnim *channel = source->mChannels[i];
        const uint32_t node = node_named(&import->asset, &channel->mNodeName);
        if (node != ASSET_NONE)
            tracks[clip.track_count++] = (AssetTrack){
                node, vector_curve(import, channel->mPositionKeys, channel->mNumPositionKeys, rate),
                rotation_curve(import, channel->mRotationKeys, channel->mNumRotationKeys, rate),
                vector_curve(import, channel->mScalingKeys, channel->mNumScalingKeys, rate)};
    }
    return clip;
}

// An FBX file names its upward axis. assimp 5.2 leaves that axis as it is, while later versions
// turn the root so that y is up.
static bool has_z_up(const struct aiScene *scene)
{
    const struct aiMetadata *data = scene->mMetaData;
    for (unsigned i = 0; data != NULL && i < data->mNumProperties; i++) {
        if (strcmp(data->mKeys[i].data, "UpAxis") == 0 && data->mValues[i].mType == AI_INT32)
            return *(const int32_t *)data->mValues[i].mData == 2 &&
                   scene->mRootNode->mTransformation.b3 == 0;
    }
    return false;
}

void import_scene(AssetImport *import, const struct aiScene *scene, AssetUp up)
{
    import_nodes(import, scene, has_z_up(scene) ? ASSET_Z_UP : up);
    AssetMesh *meshes = IMPORT_NEW(import, AssetMesh, scene->mNumMeshes);
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        meshes[i] = mesh_of(import, scene->mMeshes[i]);
    AssetClip *clips = IMPORT_NEW(import, AssetClip, scene->mNumAnimations);
    for (unsigned i = 0; i < scene->mNumAnimations; i++)
        clips[i] = clip_of(import, scene->mAnimations[i]);
    import->asset.meshes = meshes;
    import->asset.mesh_count = scene->mNumMeshes;
    import->asset.clips = clips;
    import->asset.clip_count = scene->mNumAnimations;
}

#endif
