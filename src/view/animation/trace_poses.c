#include "view/animation/trace_poses.h"

#include "io/table/fields.h"
#include "io/trace/reader.h"

enum { ACTION, POSE, BASE, FIELD_COUNT };

static const Field FIELDS[FIELD_COUNT] = {
    [ACTION] = {"action", .is_words = true, .is_required = true},
    [POSE] = {"pose", .is_words = true, .is_required = true},
    [BASE] = {"base", .is_words = true}};

static bool moves_joint(const Pose *pose, Joint joint)
{
    for (size_t i = 0; i < pose->track_count; i++) {
        if (pose->tracks[i].joint == joint)
            return true;
    }
    return false;
}

// The base keeps the joints that the pose leaves alone, so that someone who raises a hand stays
// seated.
static void lay_over(Pose *pose, const Pose *base, Pool *pool)
{
    JointTrack *tracks = POOL_NEW(pool, JointTrack, pose->track_count + base->track_count);
    size_t count = 0;
    for (size_t i = 0; i < pose->track_count; i++)
        tracks[count++] = pose->tracks[i];
    for (size_t i = 0; i < base->track_count; i++) {
        if (!moves_joint(pose, base->tracks[i].joint))
            tracks[count++] = base->tracks[i];
    }
    pose->tracks = tracks;
    pose->track_count = count;
}

static Pose pose_for(PoseLibrary *library, const FieldValues *fields, size_t row, Text *notes)
{
    const char *action = pool_copy(&library->pool, field_words(&fields[ACTION], row));
    const char *name = field_words(&fields[POSE], row);
    const Pose *named = poses_find(library, "action", name);
    if (named != NULL)
        library->poses.items[named - library->poses.items].is_lent = true;
    else if (*name == '\0')
        named = poses_find(library, "action", action);
    else
        text_print(
            notes,
            "the behaviour '%.60s' has the pose '%.60s', which is unknown; --poses can add it\n",
            action, name);
    Pose pose = named != NULL ? *named : (Pose){.seconds = 1, .holds = PART_ALWAYS};
    pose.name = pose.value = action;
    pose.channel = "action";
    const Pose *base = poses_find(library, "action", field_words(&fields[BASE], row));
    if (base != NULL)
        lay_over(&pose, base, &library->pool);
    return pose;
}

// All are looked up before any is set, since one behaviour may have the name of another's pose.
static void lend_poses(PoseLibrary *library, const FieldValues *fields, size_t rows, Text *notes)
{
    Pose *poses = POOL_NEW(&library->pool, Pose, rows);
    for (size_t row = 0; row < rows; row++)
        poses[row] = pose_for(library, fields, row, notes);
    for (size_t row = 0; row < rows; row++) {
        const Pose *old = poses_find(library, "action", poses[row].value);
        if (old != NULL)
            library->poses.items[old - library->poses.items] = poses[row];
        else
            LIST_PUSH(library->poses, poses[row]);
    }
}

bool trace_poses_load(PoseLibrary *library, const TraceHeader *header, const char *path,
                      Text *notes, Error *error)
{
    if (!poses_load_over(library, trace_input(header, "crowd.poses"), path, notes, error))
        return false;
    const char *text = trace_input(header, "behaviour_poses");
    if (text == NULL)
        return true;
    Table table;
    FieldValues fields[FIELD_COUNT];
    bool ok = table_parse(&table, "the trace's behaviour_poses", text, (TableOptions){0}, error) &&
              fields_read(&table, FIELDS, FIELD_COUNT, fields, &library->pool, notes, error);
    if (ok && table_rows(&table) > MAX_POSES)
        ok = FAIL(error, FAULT_DATA, "%s: %zu poses are over the limit of %d", table.name,
                  table_rows(&table), MAX_POSES);
    if (ok)
        lend_poses(library, fields, table_rows(&table), notes);
    table_free(&table);
    return ok;
}
