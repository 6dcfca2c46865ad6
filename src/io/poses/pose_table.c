#include "io/poses/pose_table.h"

#include "base/choice.h"
#include "base/number.h"
#include "base/suggest.h"
#include "io/table/fields.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const BODY_JOINTS[JOINT_FIRST_LIMB + 1] = {
    "bend",       "tilt",   "twist",        "head_nod", "head_tilt", "head_turn",
    "head_aside", "crouch", "hips_forward", "shrug",    "seated",    "lying",
    "smile",      "mouth",  "brow",         "swing",    "vigour"};
static const char *const LIMB_JOINTS[LIMB_JOINT_COUNT + 1] = {
    "hand_forward", "hand_out", "hand_up", "elbow_out",
    "foot_forward", "foot_out", "foot_up", "toe_down"};
static const char *const HELD[HELD_COUNT + 1] = {"nothing", "phone",  "fist",   "finger", "thumb",
                                                 "hammer",  "bundle", "basket", "hoe",    "rod"};
static const double LARGEST_KEY = 360;

enum { POSE, SECONDS, HOLDS, JOINTS, FIELD_COUNT };

static const Field FIELDS[FIELD_COUNT] = {
    [POSE] = {"pose", "name", .is_words = true, .is_required = true},
    [SECONDS] = {"seconds", .low = 0.05, .high = 3600},
    [HOLDS] = {"holds", .is_words = true},
    [JOINTS] = {"joints", .is_words = true, .is_required = true},
};

typedef LIST(JointTrack) JointTracks;

// The count of `names` if the word is none of them.
static unsigned index_among(const char *const *names, const char *word, Suggestion *suggestion)
{
    unsigned index = 0;
    for (; names[index] != NULL && !text_same_name(names[index], word); index++)
        suggestion_offer(suggestion, names[index]);
    return index;
}

// A limb's joint without left_ or right_ stands for both.
static bool add_tracks(const char *name, JointTrack track, JointTracks *tracks, Error *error)
{
    const bool is_left = strncasecmp(name, "left_", 5) == 0;
    const bool is_right = strncasecmp(name, "right_", 6) == 0;
    Suggestion suggestion = {.typed = is_left || is_right ? strchr(name, '_') + 1 : name};
    const LimbJoint limb = index_among(LIMB_JOINTS, suggestion.typed, &suggestion);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT && limb < LIMB_JOINT_COUNT; side++) {
        track.joint = limb_joint(side, limb);
        if (side == SIDE_LEFT ? !is_right : !is_left)
            LIST_PUSH(*tracks, track);
    }
    if (limb < LIMB_JOINT_COUNT)
        return true;
    track.joint = index_among(BODY_JOINTS, name, &suggestion);
    if (track.joint < JOINT_FIRST_LIMB) {
        LIST_PUSH(*tracks, track);
        return true;
    }
    error_set(error, FAULT_DATA, "there is no joint '%.60s'", name);
    if (!suggestion_append(&suggestion, error))
        error_append(error, "; crowdview(1) lists them");
    return false;
}

static bool parse_track(char *clause, JointTracks *tracks, Error *error)
{
    static const char SPACES[] = " \t\n=";
    char *rest = NULL;
    const char *name = strtok_r(clause, SPACES, &rest);
    if (name == NULL)
        return true;
    JointTrack track = {.count = 0};
    for (const char *word = NULL; (word = strtok_r(NULL, SPACES, &rest)) != NULL;) {
        double key = 0;
        if (!number_parse(word, &key) || fabs(key) > LARGEST_KEY)
            return FAIL(error, FAULT_DATA,
                        "%.60s: '%.60s' is not a number from %g to %g; part joints with |", name,
                        word, -LARGEST_KEY, LARGEST_KEY);
        if (track.count == MAX_POSE_KEYS)
            return FAIL(error, FAULT_DATA, "%.60s has over %d values", name, MAX_POSE_KEYS);
        track.keys[track.count++] = (float)key;
        track.mean += ((float)key - track.mean) / (float)track.count;
    }
    if (track.count == 0)
        return FAIL(error, FAULT_DATA, "%.60s has no value; write one or more after it", name);
    return add_tracks(name, track, tracks, error);
}

static bool parse_joints(const char *cell, Pose *pose, Pool *pool, Error *error)
{
    JointTracks tracks = {0};
    bool ok = true;
    for (char *rest = pool_copy(pool, cell); ok && rest != NULL;)
        ok = parse_track(strsep(&rest, "|;"), &tracks, error);
    pose->tracks = tracks.count > 0 ? pool_adopt(pool, tracks.items) : NULL;
    pose->track_count = tracks.count;
    return ok;
}

static bool parse_name(const char *cell, Pose *pose, Pool *pool, Error *error)
{
    char *value = pool_copy(pool, cell);
    pose->name = pool_copy(pool, cell);
    pose->channel = strchr(value, '=') != NULL ? text_trim_in_place(strsep(&value, "=")) : "action";
    pose->value = text_trim_in_place(value);
    return (pose->channel[0] != '\0' && pose->value[0] != '\0') ||
           FAIL(error, FAULT_DATA, "'%.60s' is neither an action nor CHANNEL=VALUE", cell);
}

static bool parse_held(const char *cell, Pose *pose, Error *error)
{
    unsigned held = 0;
    const bool ok = table_is_missing(cell) || choice_parse(cell, HELD, &held, error);
    pose->holds = held;
    return ok;
}

static bool read_pose(PoseLibrary *library, const Table *table, const FieldValues *fields,
                      size_t row, Error *error)
{
    Pose pose = {.seconds = (float)field_number_or(&fields[SECONDS], row, 2)};
    if (!parse_name(field_words(&fields[POSE], row), &pose, &library->pool, error))
        return table_fail_at(table, row, fields[POSE].column, error);
    if (!parse_held(field_words(&fields[HOLDS], row), &pose, error))
        return table_fail_at(table, row, fields[HOLDS].column, error);
    if (!parse_joints(field_words(&fields[JOINTS], row), &pose, &library->pool, error))
        return table_fail_at(table, row, fields[JOINTS].column, error);
    const Pose *old = poses_find(library, pose.channel, pose.value);
    if (old != NULL)
        library->poses.items[old - library->poses.items] = pose;
    else
        LIST_PUSH(library->poses, pose);
    return true;
}

bool poses_read(PoseLibrary *library, const char *name, const char *text, Text *notes, Error *error)
{
    Table table;
    FieldValues fields[FIELD_COUNT];
    bool ok = table_parse(&table, name, text, (TableOptions){0}, error) &&
              fields_read(&table, FIELDS, FIELD_COUNT, fields, &library->pool, notes, error);
    if (ok && table_rows(&table) > MAX_POSES)
        ok = FAIL(error, FAULT_DATA, "%s: %zu poses are over the limit of %d", name,
                  table_rows(&table), MAX_POSES);
    for (size_t row = 0; ok && row < table_rows(&table); row++)
        ok = read_pose(library, &table, fields, row, error);
    table_free(&table);
    return ok;
}

void poses_free(PoseLibrary *library)
{
    free(library->poses.items);
    pool_free(&library->pool);
    *library = (PoseLibrary){0};
}

const Pose *poses_find(const PoseLibrary *library, const char *channel, const char *value)
{
    for (size_t i = 0; i < library->poses.count; i++) {
        const Pose *pose = &library->poses.items[i];
        if (text_same_name(pose->channel, channel) && text_same_name(pose->value, value))
            return pose;
    }
    return NULL;
}
