#include "view/animation/seen_poses.h"

#include "base/number.h"
#include "io/table/fields.h"
#include "synthesis/placement/body_pose.h"

enum { ID, POSE, FIELD_COUNT };

static const Field FIELDS[FIELD_COUNT] = {
    [ID] = {"id", .is_words = true, .is_required = true}, [POSE] = {"pose", .is_words = true}};

static bool read_row(const Replay *replay, const FieldValues *fields, size_t row,
                     const Skeleton **poses, Pool *pool, Error *error)
{
    const char *id = field_words(&fields[ID], row);
    const char *cell = field_words(&fields[POSE], row);
    if (table_is_missing(cell))
        return true;
    uint64_t number = 0;
    const uint32_t agent = number_parse_unsigned(id, &number) && number <= INT32_MAX
                               ? replay_agent(replay, (int64_t)number)
                               : NO_AGENT;
    if (agent == NO_AGENT)
        return FAIL(error, FAULT_DATA, "the id '%.60s' is not in /agents", id);
    Skeleton *pose = POOL_NEW(pool, Skeleton, 1);
    poses[agent] = pose;
    return body_pose_parse(cell, pose, error);
}

bool seen_poses_read(const Replay *replay, const Skeleton ***poses, Pool *pool, Error *error)
{
    const TraceHeader *header = &replay->info.header;
    const char *text = trace_input(header, "joints");
    *poses = NULL;
    if (text == NULL)
        return true;
    *poses = POOL_NEW(pool, const Skeleton *, header->agent_count);
    Table table;
    FieldValues fields[FIELD_COUNT];
    Text notes = {0};
    bool ok = table_parse(&table, "joints", text, (TableOptions){0}, error) &&
              fields_read(&table, FIELDS, FIELD_COUNT, fields, pool, &notes, error);
    for (size_t row = 0; ok && row < table_rows(&table); row++)
        ok = read_row(replay, fields, row, *poses, pool, error);
    text_free(&notes);
    table_free(&table);
    return ok || FAIL_AT(error, "%s: the trace's joints are damaged", replay->path);
}
