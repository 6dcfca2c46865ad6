#include "support/rigs.h"

#include "support/testing.h"

enum { HIPS, SPINE, HEAD, ARM, FOREARM, HAND, THIGH, SHIN, FOOT, SIDED = 6, NODES = 15, KEYS = 5 };

// What goes before and after the letter or word for the side.
static const struct {
    const char *sides[2], *trunk[3], *limbs[SIDED][2];
} SPELLINGS[] = {
    {{"Left", "Right"},
     {"mixamorig:Hips", "mixamorig:Spine2", "mixamorig:Head"},
     {{"mixamorig:", "Arm"},
      {"mixamorig:", "ForeArm"},
      {"mixamorig:", "Hand"},
      {"mixamorig:", "UpLeg"},
      {"mixamorig:", "Leg"},
      {"mixamorig:", "Foot"}}},
    {{"Bip01 L", "Bip01 R"},
     {"Bip01 Pelvis", "Bip01 Spine2", "Bip01 Head"},
     {{"", " UpperArm"},
      {"", " Forearm"},
      {"", " Hand"},
      {"", " Thigh"},
      {"", " Calf"},
      {"", " Foot"}}},
    {{".L", ".R"},
     {"DEF-spine", "DEF-spine.003", "DEF-spine.006"},
     {{"DEF-upper_arm", ""},
      {"DEF-forearm", ""},
      {"DEF-hand", ""},
      {"DEF-thigh", ""},
      {"DEF-shin", ""},
      {"DEF-foot", ""}}},
    {{"_l", "_r"},
     {"pelvis", "spine_03", "head"},
     {{"upperarm", ""}, {"lowerarm", ""}, {"hand", ""}, {"thigh", ""}, {"calf", ""}, {"foot", ""}}},
    {{"L", "R"},
     {"torso_joint_1", "torso_joint_2", "neck_joint_1"},
     {{"arm_joint_", "_4"},
      {"arm_joint_", "_3"},
      {"arm_joint_", "_2"},
      {"leg_joint_", "_1"},
      {"leg_joint_", "_2"},
      {"leg_joint_", "_3"}}},
    {{"1", "2"},
     {"a", "b", "c"},
     {{"d", ""}, {"e", ""}, {"f", ""}, {"g", ""}, {"h", ""}, {"i", ""}}},
};

static int kind_of(int node)
{
    return node > FOOT ? node - SIDED : node;
}

static int parent_of(int node)
{
    return node == HIPS             ? -1
           : kind_of(node) == ARM   ? SPINE
           : kind_of(node) == THIGH ? HIPS
                                    : node - 1;
}

// With y up, facing +z.
static Vec3 place_of(int node, float droop)
{
    const Vec3 shoulder = {0.18F, 1.42F, 0};
    const Vec3 out = {cosf(radians_of(droop)), -sinf(radians_of(droop)), 0};
    const Vec3 places[] = {{0, 0.95F, 0},
                           {0, 1.2F, 0},
                           {0, 1.68F, 0},
                           shoulder,
                           vec3_step(shoulder, out, 0.3F),
                           vec3_step(shoulder, out, 0.55F),
                           {0.1F, 0.87F, 0},
                           {0.1F, 0.47F, 0},
                           {0.1F, 0.07F, 0}};
    Vec3 place = node >= 0 ? places[kind_of(node)] : (Vec3){0, 0, 0};
    place.x *= node > FOOT ? -1 : 1;
    return place;
}

typedef struct {
    Text bytes, views, accessors;
    int count;
} GltfData;

static int add(GltfData *data, const void *bytes, size_t size, int component, const char *type,
               int count)
{
    const char *comma = data->count > 0 ? "," : "";
    text_print(&data->views, "%s{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}", comma,
               data->bytes.length, size);
    text_print(&data->accessors,
               "%s{\"bufferView\":%d,\"componentType\":%d,\"type\":\"%s\",\"count\":%d}", comma,
               data->count, component, type, count);
    text_add(&data->bytes, bytes, size);
    return data->count++;
}

enum { BYTES = 5121, SHORTS = 5123, FLOATS = 5126 };

static void add_mesh(GltfData *data, float droop, Text *json)
{
    static const uint8_t CUBE[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                   2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    enum { COUNT = 8 * NODES };
    Vec3 places[COUNT];
    Vec3 smile[COUNT];
    uint8_t joints[COUNT][4] = {{0}};
    float weights[COUNT][4] = {{0}};
    uint16_t indices[36 * NODES];
    float binds[NODES][16] = {{0}};
    for (int i = 0; i < COUNT; i++) {
        const Vec3 corner = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        places[i] = vec3_step(place_of(i / 8, droop), corner, 0.07F);
        smile[i] = (Vec3){0, i / 8 == HEAD ? 0.1F : 0, 0};
        joints[i][0] = (uint8_t)(i / 8);
        weights[i][0] = 1;
    }
    for (int i = 0; i < 36 * NODES; i++)
        indices[i] = (uint16_t)(i / 36 * 8 + CUBE[i % 36]);
    for (int i = 0; i < NODES; i++) {
        const Vec3 back = vec3_scale(place_of(i, droop), -1);
        binds[i][0] = binds[i][5] = binds[i][10] = binds[i][15] = 1;
        memcpy(&binds[i][12], &back, sizeof back);
    }
    add(data, places, sizeof places, FLOATS, "VEC3", COUNT);
    add(data, joints, sizeof joints, BYTES, "VEC4", COUNT);
    add(data, weights, sizeof weights, FLOATS, "VEC4", COUNT);
    add(data, smile, sizeof smile, FLOATS, "VEC3", COUNT);
    add(data, indices, sizeof indices, SHORTS, "SCALAR", 36 * NODES);
    add(data, binds, sizeof binds, FLOATS, "MAT4", NODES);
    text_print(json,
               "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"JOINTS_0\":1,"
               "\"WEIGHTS_0\":2},\"targets\":[{\"POSITION\":3}],\"indices\":4,\"material\":0}],"
               "\"extras\":{\"targetNames\":[\"face.mouthSmile\"]}}],\"skins\":[{"
               "\"inverseBindMatrices\":5,\"joints\":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14]}],");
}

static int add_turns(GltfData *data, size_t axis, const float *degrees)
{
    float turns[KEYS][4] = {{0}};
    for (int i = 0; i < KEYS; i++) {
        turns[i][axis] = sinf(radians_of(degrees[i]) / 2);
        turns[i][3] = cosf(radians_of(degrees[i]) / 2);
    }
    return add(data, turns, sizeof turns, FLOATS, "VEC4", KEYS);
}

static void add_clips(GltfData *data, float droop, Text *json)
{
    const int times = add(data, (float[]){0, 0.25F, 0.5F, 0.75F, 1}, KEYS * sizeof(float), FLOATS,
                          "SCALAR", KEYS);
    // The hips dip as the legs part, and the root moves on, which the viewer must undo.
    const Vec3 hips[KEYS] = {{0, 0.902F, 0},
                             {0, 0.95F, 0.27F},
                             {0, 0.902F, 0.54F},
                             {0, 0.95F, 0.81F},
                             {0, 0.902F, 1.08F}};
    add(data, hips, sizeof hips, FLOATS, "VEC3", KEYS);
    add_turns(data, 0, (float[]){-20, 0, 20, -20, -20});
    add_turns(data, 0, (float[]){0, 0, 0, 65, 0});
    add_turns(data, 0, (float[]){20, -20, -20, 0, 20});
    add_turns(data, 0, (float[]){0, 65, 0, 0, 0});
    const float up = 90 + droop;
    const int cheer = add_turns(data, 2, (float[]){up, up, up, up, up});
    const int nodes[] = {HIPS, THIGH, SHIN, THIGH + SIDED, SHIN + SIDED};
    text_print(json, "\"animations\":[{\"name\":\"Armature|stroll\",\"samplers\":[");
    for (int i = 0; i < 5; i++)
        text_print(json, "%s{\"input\":%d,\"output\":%d}", i > 0 ? "," : "", times, times + 1 + i);
    text_print(json, "],\"channels\":[");
    for (int i = 0; i < 5; i++)
        text_print(json, "%s{\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"%s\"}}",
                   i > 0 ? "," : "", i, nodes[i], i > 0 ? "rotation" : "translation");
    text_print(json,
               "]},{\"name\":\"cheer\",\"samplers\":[{\"input\":%d,\"output\":%d}],\"channels\":[{"
               "\"sampler\":0,\"target\":{\"node\":%d,\"path\":\"rotation\"}}]}],",
               times, cheer, ARM);
}

static void add_nodes(RigRecipe recipe, Text *json)
{
    text_print(json, "\"nodes\":[");
    for (int i = 0; i < NODES; i++) {
        const Vec3 step = vec3_sub(place_of(i, recipe.droop), place_of(parent_of(i), recipe.droop));
        if (i < ARM) {
            text_print(json, "{\"name\":\"%s\"", SPELLINGS[recipe.names].trunk[i]);
        } else {
            const char *const *limb = SPELLINGS[recipe.names].limbs[kind_of(i) - ARM];
            text_print(json, "{\"name\":\"%s%s%s\"", limb[0],
                       SPELLINGS[recipe.names].sides[i > FOOT], limb[1]);
        }
        text_print(json, ",\"translation\":[%f,%f,%f]", step.x, step.y, step.z);
        int children = 0;
        for (int child = 0; child < NODES; child++) {
            if (parent_of(child) == i)
                text_print(json, "%s%d", children++ > 0 ? "," : ",\"children\":[", child);
        }
        text_print(json, "%s},", children > 0 ? "]" : "");
    }
    const float unit = recipe.unit > 0 ? recipe.unit : 1;
    text_print(json,
               "{\"children\":[0],\"rotation\":[0,%f,0,%f],\"scale\":[%f,%f,%f],\"translation\":"
               "[3,1,2]},{\"name\":\"Head\",\"mesh\":0,\"skin\":0}],\"scene\":0,"
               "\"scenes\":[{\"nodes\":[15,16]}],",
               sin(radians_of(recipe.turn) / 2.0), cos(radians_of(recipe.turn) / 2.0), unit, unit,
               unit);
}

void write_rig(const char *name, RigRecipe recipe)
{
    GltfData data = {0};
    Text json = {0};
    Pool pool = {0};
    add_nodes(recipe, &json);
    add_mesh(&data, recipe.droop, &json);
    add_clips(&data, recipe.droop, &json);
    write_file(pool_print(&pool, "%s.gltf", name),
               "{\"asset\":{\"version\":\"2.0\"},%s\"accessors\":[%s],\"bufferViews\":[%s],"
               "\"buffers\":[{\"uri\":\"%s.bin\",\"byteLength\":%zu}],\"materials\":[{"
               "\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}}}],"
               "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"%s.ppm\"}]}",
               json.bytes, data.accessors.bytes, data.views.bytes, name, data.bytes.length, name);
    write_bytes(pool_print(&pool, "%s.bin", name), data.bytes.bytes, data.bytes.length);
    write_file(pool_print(&pool, "%s.ppm", name), "P6 1 1 255\n\x01\x9e\x73");
    text_free(&json);
    text_free(&data.bytes);
    text_free(&data.views);
    text_free(&data.accessors);
    pool_free(&pool);
}

void open_with_cast(Playback *playback, const char *trace, const char *cast, uint64_t seed)
{
    Text notes = {0};
    Error error;
    const PlaybackSetup setup = {trace, .time = NAN, .speed = 1, .characters = cast,
                                 .look_seed = seed};
    require(playback_open(playback, &setup, &notes, &error), "%s", error.message);
    text_free(&notes);
}

Vec3 rigged_joint(const Playback *playback, uint32_t row, RigJoint joint)
{
    const RiggedCrowd *crowd = &playback->rigged;
    return axes_place(&crowd->figures[row].joints[joint],
                      crowd->cast.characters[crowd->characters[row]].rig.rest[joint]);
}

static Vec3 skinned(const RiggedCharacter *character, const RiggedFigure *figure, size_t vertex)
{
    const SkinVertex *skin = &character->skin[vertex];
    Vec3 at = {0, 0, 0};
    for (size_t k = 0; k < JOINTS_PER_VERTEX && skin->weights[k] > 0; k++)
        at = vec3_step(
            at,
            axes_place(&figure->joints[(int)skin->joints[k]], character->mesh.vertices[vertex].at),
            skin->weights[k]);
    return at;
}

static size_t lowest_vertex(const RiggedCharacter *character, const RiggedFigure *figure)
{
    size_t lowest = 0;
    float least = INFINITY;
    for (size_t i = 0; i < character->mesh.vertex_count; i++) {
        const float z =
            character->mesh.vertices[i].at.z < 0.05F ? skinned(character, figure, i).z : INFINITY;
        lowest = z < least ? i : lowest;
        least = min_float(least, z);
    }
    return lowest;
}

SoleMeasures measure_soles(Playback *playback, double from, double to)
{
    enum { FPS = 30 };
    const RiggedCrowd *crowd = &playback->rigged;
    RiggedFigure *last = NEW(RiggedFigure, playback->replay.info.header.agent_count);
    SoleMeasures soles = {0, INFINITY, -INFINITY};
    double travel = 0;
    for (int frame = 0; frame < (to - from) * FPS; frame++) {
        Error error;
        require(playback_seek(playback, from + (double)frame / FPS, &error), "%s", error.message);
        for (uint32_t row = 0; row < playback->replay.count; row++) {
            const AgentSample *sample = &playback->replay.agent_samples[row];
            const RiggedCharacter *character = &crowd->cast.characters[crowd->characters[row]];
            if (frame > 0 && vec_length(sample->velocity) > 0.3F) {
                const size_t vertex = lowest_vertex(character, &crowd->figures[row]);
                const Vec3 at = skinned(character, &crowd->figures[row], vertex);
                const Vec3 step = vec3_sub(at, skinned(character, &last[sample->agent], vertex));
                const float height = at.z - playback->animator.figures[row].floor;
                soles = (SoleMeasures){soles.slide + hypotf(step.x, step.y),
                                       fmin(soles.lowest, height), fmax(soles.highest, height)};
                travel += vec_length(sample->velocity) / FPS;
            }
            last[sample->agent] = crowd->figures[row];
        }
    }
    free(last);
    soles.slide /= travel;
    return soles;
}
