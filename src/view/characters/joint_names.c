// Finds a skeleton's joints by their names, as Mixamo, Rocketbox, Rigify, Unreal and others spell
// them, and by their places in the tree.
#include "view/characters/rig.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// "mixamorig:LeftUpLeg" is " upleg " on the left.
typedef struct {
    char word[48];
    Side side; // SIDE_COUNT for neither
} JointName;

typedef struct {
    const Asset *asset;
    JointName *names;
} NamedNodes;

static void add_token(JointName *name, const char *start, size_t length)
{
    char token[24] = " ";
    length = length < sizeof token - 3 ? length : sizeof token - 3;
    for (size_t i = 0; i < length; i++)
        token[i + 1] = (char)tolower((unsigned char)start[i]);
    token[length + 1] = ' ';
    const size_t used = strlen(name->word);
    if (strstr(" l left ", token) != NULL)
        name->side = SIDE_LEFT;
    else if (strstr(" r right ", token) != NULL)
        name->side = SIDE_RIGHT;
    else if (strstr(" def bip mixamorig skeleton armature joint jnt bone cc base j b c ", token) ==
                 NULL &&
             used + length + 2 < sizeof name->word)
        memcpy(name->word + used, token + 1, length);
}

static JointName parse_name(const char *text)
{
    JointName name = {" ", SIDE_COUNT};
    while (text[strcspn(text, ":|")] != '\0')
        text += strcspn(text, ":|") + 1;
    const unsigned char *letters = (const unsigned char *)text;
    for (size_t start = 0, end = 1; letters[start] != '\0'; start = end++) {
        if (!isalpha(letters[start]))
            continue;
        while (islower(letters[end]) ||
               (isupper(letters[end]) && isupper(letters[end - 1]) && !islower(letters[end + 1])))
            end++;
        add_token(&name, text + start, end - start);
    }
    const char *const SIDES[] = {" left", " right"}; // as in "leftupleg"
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const size_t length = strlen(SIDES[side]);
        if (strncmp(name.word, SIDES[side], length) == 0) {
            memmove(name.word + 1, name.word + length, sizeof name.word - length);
            name.side = side;
        }
    }
    name.word[strlen(name.word)] = ' ';
    return name;
}

static bool is_above(const Asset *asset, uint32_t upper, uint32_t node)
{
    while (node != ASSET_NONE && node > upper)
        node = asset->nodes[node].parent;
    return node == upper;
}

static uint32_t common_parent(const Asset *asset, uint32_t a, uint32_t b)
{
    while (!is_above(asset, a, b))
        a = asset->nodes[a].parent;
    return a;
}

static bool is_named(NamedNodes nodes, uint32_t node, const char *words)
{
    return strstr(words, nodes.names[node].word) != NULL;
}

// The first below `upper`.
static uint32_t find(NamedNodes nodes, const char *words, Side side, uint32_t upper)
{
    for (uint32_t i = upper + 1; upper != ASSET_NONE && i < nodes.asset->node_count; i++) {
        if (nodes.names[i].side == side && is_named(nodes, i, words) &&
            is_above(nodes.asset, upper, i))
            return i;
    }
    return ASSET_NONE;
}

static bool find_limbs(NamedNodes nodes, Side side, uint32_t *found, Error *error)
{
    static const struct {
        RigJoint joint;
        const char *words, *loose; // a chain that is all "arm" or "leg" is taken in its order
        const char *required;
    } LIMBS[] = {{RIG_THIGH, " thigh upleg upperleg legupper ", " leg hip ", "thigh"},
                 {RIG_SHIN, " shin calf lowerleg lowleg leglower knee ", " leg ", "shin"},
                 {RIG_FOOT, " foot ankle ", " leg ", "foot"},
                 {RIG_TOE, " toe toes ball ", " leg ", NULL},
                 {RIG_ARM, " upperarm uparm armupper ", " arm ", "upper arm"},
                 {RIG_FOREARM, " forearm lowerarm lowarm armlower elbow ", " arm ", "forearm"},
                 {RIG_HAND, " hand wrist ", " arm ", NULL}};
    for (size_t i = 0; i < COUNT_OF(LIMBS); i++) {
        const unsigned joint = LIMBS[i].joint;
        const uint32_t upper =
            joint == RIG_THIGH || joint == RIG_ARM ? 0 : found[RIG_PARENTS[joint + side]];
        uint32_t node = find(nodes, LIMBS[i].words, side, upper);
        node = node != ASSET_NONE ? node : find(nodes, LIMBS[i].loose, side, upper);
        // A rig that was made for inverse kinematics may hang its feet and hands from the root.
        node = node != ASSET_NONE ? node : find(nodes, LIMBS[i].words, side, 0);
        found[joint + side] = node;
        if (node == ASSET_NONE && LIMBS[i].required != NULL)
            return FAIL(error, FAULT_DATA,
                        "no joint is named as a %s %s; name the joints as Mixamo, Rocketbox, "
                        "Rigify or Unreal does, such as LeftUpLeg or upperarm_l",
                        side == SIDE_LEFT ? "left" : "right", LIMBS[i].required);
    }
    const uint32_t parent = nodes.asset->nodes[found[RIG_ARM + side]].parent;
    if (nodes.names[parent].side == side)
        found[RIG_SHOULDER + side] = parent;
    return true;
}

static void find_trunk(NamedNodes nodes, uint32_t *found)
{
    const Asset *asset = nodes.asset;
    uint32_t chest = common_parent(asset, found[RIG_ARM], found[RIG_ARM + 1]);
    if (is_named(nodes, chest, " neck ")) // where Rocketbox has the collarbones
        chest = asset->nodes[chest].parent;
    uint32_t pelvis = find(nodes, " hips hip pelvis ", SIDE_COUNT, 0);
    if (pelvis == ASSET_NONE)
        pelvis = common_parent(asset, found[RIG_THIGH], found[RIG_THIGH + 1]);
    found[RIG_PELVIS] = pelvis;
    found[RIG_CHEST] = chest != pelvis ? chest : ASSET_NONE;
    uint32_t spine = ASSET_NONE;
    // Halfway down from the chest.
    for (uint32_t node = asset->nodes[chest].parent, step = 0;
         node != ASSET_NONE && node != pelvis && is_above(asset, pelvis, node);
         node = asset->nodes[node].parent, step++) {
        if (step % 2 == 0)
            spine = step == 0 ? node : asset->nodes[spine].parent;
    }
    found[RIG_SPINE] = spine;
    // Rigify's head is the last of its spine, and some heads are the last of a neck.
    const uint32_t neck = find(nodes, " neck spine ", SIDE_COUNT, chest);
    uint32_t head = find(nodes, " head ", SIDE_COUNT, chest);
    for (uint32_t next = head == ASSET_NONE ? neck : ASSET_NONE; next != ASSET_NONE;
         next = find(nodes, " neck spine ", SIDE_COUNT, next))
        head = next;
    found[RIG_NECK] = neck != head ? neck : ASSET_NONE;
    found[RIG_HEAD] = head;
}

bool rig_find_joints(const Asset *asset, uint32_t *nodes, Error *error)
{
    const NamedNodes named = {asset, NEW(JointName, asset->node_count)};
    for (uint32_t i = 0; i < asset->node_count; i++)
        named.names[i] = parse_name(asset->nodes[i].name);
    // A skinned mesh is no joint, though it may be called Head.
    for (uint32_t i = 0; i < asset->part_count; i++) {
        if (asset->meshes[asset->parts[i].mesh].joint_count > 0)
            named.names[asset->parts[i].node] = parse_name("");
    }
    for (RigJoint joint = 0; joint < RIG_JOINT_COUNT; joint++)
        nodes[joint] = ASSET_NONE;
    const bool ok =
        find_limbs(named, SIDE_LEFT, nodes, error) && find_limbs(named, SIDE_RIGHT, nodes, error);
    if (ok)
        find_trunk(named, nodes);
    free(named.names);
    return ok;
}
