#include "synthesis/placement/joint_table.h"

#include "synthesis/placement/body_pose.h"
#include "synthesis/placement/joints.h"

#include <ctype.h>
#include <stdlib.h>

// One coordinate of one joint.
typedef struct {
    size_t row, column;
    JointLabel label;
    size_t axis;
    double value;
} JointCoordinate;

typedef struct {
    const Table *table;
    LIST(JointCoordinate) coordinates;
    uint32_t *owners; // of each row
    uint32_t first_number;
    Pool pool;
} JointTableReader;

static size_t column_named(const Table *table, const char *name)
{
    for (size_t column = 0; column < table->column_count; column++) {
        if (text_same_name(table->columns[column].name, name))
            return column;
    }
    return NO_COLUMN;
}

// "head_x" or "x3": the axis comes last or first.
static JointCoordinate read_header(const char *name)
{
    static const char AXES[] = "xyz";
    char rest[48];
    const size_t length = strlen(name);
    for (size_t axis = 0; length > 1 && length < sizeof rest && axis < AXIS_COUNT; axis++) {
        JointLabel label = {0};
        memcpy(rest, name, length - 1);
        rest[length - 1] = '\0';
        if (tolower((unsigned char)name[length - 1]) == AXES[axis])
            label = joint_label(rest);
        if (!label.is_known && tolower((unsigned char)name[0]) == AXES[axis])
            label = joint_label(name + 1);
        if (label.is_known)
            return (JointCoordinate){.label = label, .axis = axis};
    }
    return (JointCoordinate){0};
}

bool table_has_joints(const Table *table)
{
    if (column_named(table, "heading") != NO_COLUMN && column_named(table, "posture") != NO_COLUMN)
        return false;
    size_t known = 0;
    for (size_t column = 0; column < table->column_count; column++)
        known += read_header(table->columns[column].name).label.is_known ? 1 : 0;
    return known >= AXIS_COUNT || column_named(table, "joint") != NO_COLUMN;
}

// `joints` names the joint of each row; if it is NULL, `kind` names that of all.
static bool gather_column(JointTableReader *reading, JointCoordinate kind,
                          const char *const *joints, Error *error)
{
    const size_t rows = table_rows(reading->table);
    double *values = POOL_NEW(&reading->pool, double, rows);
    if (!table_numbers(reading->table, kind.column, values, error))
        return false;
    for (kind.row = 0; kind.row < rows; kind.row++) {
        kind.label = joints != NULL ? joint_label(joints[kind.row]) : kind.label;
        kind.value = values[kind.row];
        if (kind.label.is_number && kind.label.index == 0)
            reading->first_number = 0;
        if (kind.label.is_known && !isnan(kind.value))
            LIST_PUSH(reading->coordinates, kind);
    }
    return true;
}

static bool gather_long(JointTableReader *reading, size_t joint_column, Error *error)
{
    static const char *const AXES[] = {"x", "y", "z"};
    const char **joints = pool_adopt(&reading->pool, table_strings(reading->table, joint_column));
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        JointCoordinate kind = {.axis = axis};
        if (!table_require(reading->table, AXES[axis], &kind.column, error) ||
            !gather_column(reading, kind, joints, error))
            return false;
    }
    return true;
}

static bool gather_wide(JointTableReader *reading, Error *error)
{
    for (size_t column = 0; column < reading->table->column_count; column++) {
        JointCoordinate kind = read_header(reading->table->columns[column].name);
        kind.column = column;
        if (kind.label.is_known && !gather_column(reading, kind, NULL, error))
            return false;
    }
    return true;
}

static bool list_people(JointTableReader *reading, bool is_long, PersonList *person_list,
                        Pool *pool, Error *error)
{
    const Table *table = reading->table;
    size_t column = column_named(table, "person");
    if ((column == NO_COLUMN || column_named(table, "id") != NO_COLUMN) &&
        !table_require(table, "id", &column, error))
        return false;
    const char **ids = pool_adopt(&reading->pool, table_strings(table, column));
    reading->owners = POOL_NEW(&reading->pool, uint32_t, table_rows(table));
    for (size_t row = 0; row < table_rows(table); row++) {
        uint32_t owner = is_long ? 0 : person_list->count;
        while (owner < person_list->count &&
               !text_same_name(person_list->items[owner].id, ids[row]))
            owner++;
        if (owner == MAX_PLACED_PEOPLE)
            return FAIL(error, FAULT_DATA, "%s: there are more people than the limit of %d",
                        table->name, MAX_PLACED_PEOPLE);
        if (owner == person_list->count)
            person_list->items[person_list->count++] =
                (Person){.id = pool_copy(pool, ids[row]), .line = table->lines.items[row]};
        reading->owners[row] = owner;
    }
    return true;
}

static bool set_coordinate(const JointTableReader *reading, const JointCoordinate *given,
                           Skeleton *skeleton, Error *error)
{
    const uint32_t joint =
        given->label.index - (given->label.is_number ? reading->first_number : 0);
    if (joint >= SKELETON_JOINT_COUNT)
        return FAIL(error, FAULT_DATA,
                    "there is no joint %u; number them 0 to 15, or 1 to 16, or "
                    "name them",
                    given->label.index);
    double *value = &skeleton->at[joint][given->axis];
    if (isnan(*value))
        *value = given->value;
    else if (!given->label.is_stand_in)
        return FAIL(error, FAULT_DATA, "this person's joint is given twice; keep one frame");
    return true;
}

static bool assemble(const JointTableReader *reading, Skeleton *skeletons, uint32_t count,
                     Error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        for (size_t k = 0; k < (size_t)SKELETON_JOINT_COUNT * AXIS_COUNT; k++)
            skeletons[i].at[k / AXIS_COUNT][k % AXIS_COUNT] = NAN;
    }
    // Stand-ins come last, to fill only what is still missing.
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < reading->coordinates.count; i++) {
            const JointCoordinate *given = &reading->coordinates.items[i];
            if (given->label.is_stand_in == (pass == 1) &&
                !set_coordinate(reading, given, &skeletons[reading->owners[given->row]], error))
                return table_fail_at(reading->table, given->row, given->column, error);
        }
    }
    return true;
}

static bool describe_people(JointTableReader *reading, PersonList *person_list, Pool *pool,
                            Error *error)
{
    const Table *table = reading->table;
    Skeleton *skeletons = POOL_NEW(pool, Skeleton, person_list->count);
    const char **stated = POOL_NEW(&reading->pool, const char *, person_list->count);
    const size_t column = column_named(table, "posture");
    if (column != NO_COLUMN) {
        const char **words = pool_adopt(&reading->pool, table_strings(table, column));
        for (size_t row = 0; row < table_rows(table); row++) {
            if (!table_is_missing(words[row]))
                stated[reading->owners[row]] = words[row];
        }
    }
    if (!assemble(reading, skeletons, person_list->count, error))
        return false;
    for (uint32_t i = 0; i < person_list->count; i++) {
        Person *person = &person_list->items[i];
        Posture posture;
        if ((stated[i] != NULL && !posture_parse(stated[i], &posture, error)) ||
            !skeleton_describe(&skeletons[i], stated[i] != NULL ? &posture : NULL, person, error))
            return FAIL_AT(error, "%s:%u: person '%.60s'", table->name, person->line, person->id);
        skeletons[i] = body_pose_from_room(&skeletons[i], person);
        person->pose = &skeletons[i];
    }
    return true;
}

bool joint_table_read(const Table *table, PersonList *person_list, Pool *pool, Error *error)
{
    JointTableReader reading = {.table = table, .first_number = 1};
    const size_t joint_column = column_named(table, "joint");
    const bool is_long = joint_column != NO_COLUMN;
    const bool ok =
        list_people(&reading, is_long, person_list, pool, error) &&
        (is_long ? gather_long(&reading, joint_column, error) : gather_wide(&reading, error)) &&
        describe_people(&reading, person_list, pool, error);
    free(reading.coordinates.items);
    pool_free(&reading.pool);
    return ok;
}
