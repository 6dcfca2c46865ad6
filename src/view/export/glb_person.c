#include "view/export/glb_person.h"

#include <stdlib.h>

static const float PLACE_TOLERANCE = 0.0005F; // m
static const float JOINT_TOLERANCE = 0.003F;  // m
static const float TURN_TOLERANCE = 0.01F;    // of a quaternion's numbers, which is about 1°
static const float FACE_TOLERANCE = 0.02F;
static const float IDLE_SHARE = 0.05F; // of the joints' tolerances

// The pelvis is under the person's own node.
static const struct {
    const char *name;
    Bone parent;
} BONES[BONE_COUNT] = {
    [BONE_PELVIS] = {"Hips", BONE_COUNT},       [BONE_CHEST] = {"Spine", BONE_PELVIS},
    [BONE_HEAD] = {"Head", BONE_CHEST},         [BONE_TOOL] = {"Tool", BONE_CHEST},
    [BONE_ARM] = {"LeftArm", BONE_CHEST},       [BONE_ARM + 1] = {"RightArm", BONE_CHEST},
    [BONE_FOREARM] = {"LeftForeArm", BONE_ARM}, [BONE_FOREARM + 1] = {"RightForeArm", BONE_ARM + 1},
    [BONE_THIGH] = {"LeftUpLeg", BONE_PELVIS},  [BONE_THIGH + 1] = {"RightUpLeg", BONE_PELVIS},
    [BONE_SHIN] = {"LeftLeg", BONE_THIGH},      [BONE_SHIN + 1] = {"RightLeg", BONE_THIGH + 1},
    [BONE_FOOT] = {"LeftFoot", BONE_SHIN},      [BONE_FOOT + 1] = {"RightFoot", BONE_SHIN + 1},
};

static Axes3 without_scale(const Axes3 *axes)
{
    const Vec3 z = vec3_unit_or(axes->z, (Vec3){0, 0, 1});
    const Vec3 y = vec3_unit_or(axes->y, (Vec3){0, 1, 0});
    return (Axes3){vec3_cross(y, z), y, z, axes->origin};
}

// From the images of the three axes. Each row is the quaternion times one of its own numbers, and
// the longest is the most exact.
static TrackKey quaternion_key(float seconds, Vec3 x, Vec3 y, Vec3 z)
{
    const float rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                              {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                              {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                              {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    size_t best = 0;
    for (size_t i = 1; i < 4; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    const float *q = rows[best];
    const float length = sqrtf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    TrackKey key = {.seconds = seconds};
    for (size_t i = 0; i < 4; i++)
        key.of[i] = clamp_float(q[i] / length, -1, 1);
    return key;
}

static TrackKey vector_key(float seconds, Vec3 value)
{
    return (TrackKey){seconds, {value.x, value.y, value.z}};
}

static Vec3 seen_from(const Axes3 *parent, Vec3 direction)
{
    return glb_body_vector(axes_resolve(parent, direction));
}

static void record_bones(GlbPerson *person, float seconds, const PersonFigure *figure, Axes3 root,
                         float share)
{
    Axes3 frames[BONE_COUNT + 1] = {[BONE_COUNT] = root};
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        const Axes3 *parent = &frames[BONES[bone].parent];
        const Axes3 own = frames[bone] = without_scale(&figure->bones[bone]);
        NodeTracks *tracks = &person->bones[bone];
        key_track_add(&tracks->translation,
                      vector_key(seconds, seen_from(parent, vec3_sub(own.origin, parent->origin))),
                      share * JOINT_TOLERANCE);
        key_track_add_rotation(&tracks->rotation,
                               quaternion_key(seconds, seen_from(parent, own.y),
                                              seen_from(parent, own.z), seen_from(parent, own.x)),
                               share * TURN_TOLERANCE);
    }
}

void glb_person_record(GlbPerson *person, float seconds, PersonMoment moment)
{
    const PersonFigure *figure = moment.figure;
    if (person->presence.keys.count == 0) {
        person->look = *figure;
        if (seconds > 0)
            glb_person_hide(person, 0);
    }
    key_track_add_step(&person->presence, seconds, (Vec3){1, 1, 1});
    const Vec2 forward = vec_at_degrees(moment.heading);
    const Axes3 root = {vec3_at(forward, 0), vec3_at(vec_left(forward), 0), {0, 0, 1}, moment.feet};
    key_track_add(&person->root.translation,
                  vector_key(seconds, glb_vector(vec3_add(moment.feet, moment.offset))),
                  PLACE_TOLERANCE);
    key_track_add_rotation(
        &person->root.rotation,
        quaternion_key(seconds, glb_vector(root.y), glb_vector(root.z), glb_vector(root.x)),
        TURN_TOLERANCE);
    record_bones(person, seconds, figure, root, moment.is_idle ? IDLE_SHARE : 1);
    key_track_add(&person->face, (TrackKey){seconds, {figure->smile, figure->mouth, figure->brow}},
                  FACE_TOLERANCE);
    for (uint32_t part = 0; part < PART_BITS; part++) {
        const float shown = (float)((uint32_t)figure->parts >> part & 1);
        key_track_add_step(&person->parts[part], seconds, (Vec3){shown, shown, shown});
    }
}

void glb_person_hide(GlbPerson *person, float seconds)
{
    key_track_add_step(&person->presence, seconds, (Vec3){0, 0, 0});
}

void glb_person_free(GlbPerson *person)
{
    for (Bone bone = 0; bone <= BONE_COUNT; bone++) {
        const NodeTracks *tracks = bone < BONE_COUNT ? &person->bones[bone] : &person->root;
        free(tracks->translation.keys.items);
        free(tracks->rotation.keys.items);
    }
    for (uint32_t part = 0; part < PART_BITS; part++)
        free(person->parts[part].keys.items);
    free(person->presence.keys.items);
    free(person->face.keys.items);
}

typedef struct {
    Glb *glb;
    const GlbPerson *person;
    int32_t id;
    Text members;                  // of the next node
    Text children[BONE_COUNT + 1]; // the last are those of the person's own node
} PersonWriter;

static void write_track(PersonWriter *writer, const KeyTrack *track, KeyedProperty property)
{
    key_track_write(track, property, writer->glb->counts[GLB_NODES], writer->glb, &writer->members);
}

// Names are unique, since some programs find a joint by its name.
static uint32_t finish_node(PersonWriter *writer, const char *name, Text *siblings)
{
    const uint32_t node = glb_add(writer->glb, GLB_NODES, "\"name\":\"%s_%d\"%s", name, writer->id,
                                  text_string(&writer->members));
    json_add_index(siblings, node);
    text_free(&writer->members);
    writer->members = (Text){0};
    return node;
}

// What comes and goes, such as a phone, is a node of its own on its bone.
static void add_held_part(PersonWriter *writer, const GlbBody *body, FigurePart part)
{
    const Bone bone = body->bone_of[part];
    const Vec3 size = glb_bone_size(&writer->person->look.bones[bone]);
    const KeyTrack *shown = &writer->person->parts[part];
    KeyTrack scale = {0};
    for (size_t i = 0; i < shown->keys.count; i++)
        key_track_add_step(&scale, shown->keys.items[i].seconds,
                           vec3_scale(size, shown->keys.items[i].of[0]));
    write_track(writer, &scale, KEYS_SCALE);
    free(scale.keys.items);
    text_print(&writer->members, ",\"mesh\":%u",
               glb_body_part(body, &writer->person->look, part, writer->glb));
    finish_node(writer, pool_print(&writer->glb->pool, "part%u", part), &writer->children[bone]);
}

static void add_face(PersonWriter *writer, uint32_t mesh)
{
    const Vec3 size = glb_bone_size(&writer->person->look.bones[BONE_HEAD]);
    json_add_floats(&writer->members, "scale", (float[]){size.x, size.y, size.z}, 3);
    write_track(writer, &writer->person->face, KEYS_WEIGHTS);
    text_print(&writer->members, ",\"mesh\":%u", mesh);
    finish_node(writer, "face", &writer->children[BONE_HEAD]);
}

// Children come first, so that each node can list its own. Returns the skin.
static uint32_t add_skeleton(PersonWriter *writer, const GlbBody *body, uint32_t used_bones)
{
    uint32_t nodes[BONE_COUNT];
    for (Bone bone = BONE_COUNT; bone-- > 0;) {
        NodeTracks tracks = writer->person->bones[bone];
        if ((used_bones >> bone & 1) == 0)
            tracks.translation.changes = tracks.rotation.changes = false;
        write_track(writer, &tracks.translation, KEYS_TRANSLATION);
        write_track(writer, &tracks.rotation, KEYS_ROTATION);
        if (writer->children[bone].length > 0)
            text_print(&writer->members, ",\"children\":[%s]", writer->children[bone].bytes);
        nodes[bone] = finish_node(writer, BONES[bone].name, &writer->children[BONES[bone].parent]);
    }
    Text joints = {0};
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        json_add_index(&joints, nodes[bone]);
    const uint32_t binding = glb_body_binding(body, &writer->person->look, writer->glb);
    const uint32_t skin =
        glb_add(writer->glb, GLB_SKINS, "\"joints\":[%s],\"inverseBindMatrices\":%u", joints.bytes,
                binding);
    text_free(&joints);
    return skin;
}

void glb_add_person(Glb *glb, const GlbPerson *person, int32_t id, const GlbBody *body,
                    uint32_t face)
{
    PersonWriter writer = {glb, person, .id = id};
    uint32_t worn = (uint32_t)person->look.parts;
    uint32_t used_bones = ~(1U << BONE_TOOL);
    for (uint32_t part = 0; part < PART_BITS; part++) {
        const bool changes = person->parts[part].changes;
        if (body->bone_of[part] == BONE_COUNT || (!changes && (worn >> part & 1) == 0))
            continue;
        used_bones |= 1U << body->bone_of[part];
        if (changes) {
            add_held_part(&writer, body, (FigurePart)part);
            worn &= ~(1U << part);
        }
    }
    add_face(&writer, face);
    const uint32_t skin = add_skeleton(&writer, body, used_bones);
    text_print(&writer.members, ",\"skin\":%u,\"mesh\":%u", skin,
               glb_body_skinned(body, &person->look, worn, glb));
    finish_node(&writer, "body", &writer.children[BONE_COUNT]);
    write_track(&writer, &person->root.translation, KEYS_TRANSLATION);
    write_track(&writer, &person->root.rotation, KEYS_ROTATION);
    write_track(&writer, &person->presence, KEYS_SCALE);
    text_print(&writer.members, ",\"children\":[%s]", writer.children[BONE_COUNT].bytes);
    finish_node(&writer, "agent", &glb->roots);
    for (Bone bone = 0; bone <= BONE_COUNT; bone++)
        text_free(&writer.children[bone]);
}
