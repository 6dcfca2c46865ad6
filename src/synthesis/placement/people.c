#include "synthesis/placement/people.h"

#include "io/table/fields.h"
#include "synthesis/placement/body_pose.h"
#include "synthesis/placement/joint_table.h"
#include "synthesis/placement/plane.h"

#include <strings.h>

enum { ID, X, Y, HEADING, POSTURE, HEIGHT, WIDTH, POSE, Z, PHOTO, CHECK, FIELD_COUNT };

static const Field FIELDS[] = {
    [ID] = {"id", "person", .is_words = true, .is_required = true},
    [X] = {"x", .is_required = true, .low = -MAX_PLAN_COORDINATE, .high = MAX_PLAN_COORDINATE},
    [Y] = {"y", .is_required = true, .low = -MAX_PLAN_COORDINATE, .high = MAX_PLAN_COORDINATE},
    [HEADING] = {"heading", .is_required = true, .low = -720, .high = 720},
    [POSTURE] = {"posture", .is_words = true, .is_required = true},
    [HEIGHT] = {"height", .low = LEAST_HEIGHT, .high = MOST_HEIGHT},
    [WIDTH] = {"width", .low = LEAST_WIDTH, .high = MOST_WIDTH},
    [POSE] = {"pose", .is_words = true},
    // So that what `place` and `people` write is read without a note.
    [Z] = {"z", .is_words = true},
    [PHOTO] = {"photo", .is_words = true},
    [CHECK] = {"check", .is_words = true},
};

static const double USUAL_HEIGHT = 1.7;
static const double USUAL_WIDTH = 0.45;
static const double SAME_HEIGHT = 0.03; // a share, which covers the rounding of a pose

static bool read_postures(const Table *table, PersonList *person_list, Pool *pool, Text *notes,
                          Error *error)
{
    FieldValues values[FIELD_COUNT];
    if (!fields_read(table, FIELDS, FIELD_COUNT, values, pool, notes, error))
        return false;
    for (size_t row = 0; row < table_rows(table); row++) {
        Person *person = &person_list->items[person_list->count++];
        *person = (Person){.id = pool_copy(pool, field_words(&values[ID], row)),
                           .line = table->lines.items[row],
                           .stance = {{values[X].numbers[row], values[Y].numbers[row]},
                                      degrees_wrapped(values[HEADING].numbers[row])},
                           .height = field_number_or(&values[HEIGHT], row, USUAL_HEIGHT),
                           .width = field_number_or(&values[WIDTH], row, USUAL_WIDTH)};
        if (!posture_parse(field_words(&values[POSTURE], row), &person->posture, error)) {
            error_locate(error, "person '%.60s'", person->id);
            return table_fail_at(table, row, values[POSTURE].column, error);
        }
        // Another table's `pose` holds words, and was left unread in version 0.2.0.
        const char *cell = field_words(&values[POSE], row);
        if (strncasecmp(cell, "cm ", strlen("cm ")) != 0)
            continue;
        Skeleton *pose = POOL_NEW(pool, Skeleton, 1);
        if (!body_pose_parse(cell, pose, error))
            return table_fail_at(table, row, values[POSE].column, error);
        const double height = body_pose_height(pose);
        if (height < LEAST_HEIGHT || height > MOST_HEIGHT) {
            text_print(notes,
                       "%s:%u: person '%.60s' gets the usual pose, since theirs is of a body %.2f "
                       "m tall\n",
                       person_list->name, person->line, person->id, height);
            continue;
        }
        person->pose = pose;
        person->height = field_number_or(&values[HEIGHT], row, height);
    }
    return true;
}

// A row that was corrected by hand overrules its pose.
static void reconcile_pose(const char *name, Person *person, Pool *pool, Text *notes)
{
    if (!body_pose_suits(person->pose, person->posture)) {
        text_print(notes, "%s:%u: person '%.60s' gets the usual pose, since theirs is not '%s'\n",
                   name, person->line, person->id, POSTURE_NAMES[person->posture]);
        person->pose = NULL;
        return;
    }
    const double height = body_pose_height(person->pose);
    if (fabs(person->height / height - 1) <= SAME_HEIGHT)
        return;
    text_print(notes,
               "%s:%u: person '%.60s' has their pose scaled from %.2f m to their height, %.2f m\n",
               name, person->line, person->id, height, person->height);
    Skeleton *scaled = POOL_NEW(pool, Skeleton, 1);
    for (size_t joint = 0; joint < SKELETON_JOINT_COUNT; joint++) {
        for (size_t axis = 0; axis < AXIS_COUNT; axis++)
            scaled->at[joint][axis] = person->pose->at[joint][axis] * person->height / height;
    }
    person->pose = scaled;
}

static bool check_party(const PersonList *person_list, Error *error)
{
    if (person_list->count == 0 || person_list->count > MAX_PLACED_PEOPLE)
        return FAIL(error, FAULT_DATA, "%s: there are %u people, and the limits are 1 and %d",
                    person_list->name, person_list->count, MAX_PLACED_PEOPLE);
    for (const Person *person = person_list->items;
         person < person_list->items + person_list->count; person++) {
        if (person->id[0] == '\0')
            return FAIL(error, FAULT_DATA, "%s:%u: the id is missing", person_list->name,
                        person->line);
        for (const Person *earlier = person_list->items; earlier < person; earlier++) {
            if (text_same_name(earlier->id, person->id))
                return FAIL(error, FAULT_DATA, "%s:%u: the id '%.60s' is on line %u too",
                            person_list->name, person->line, person->id, earlier->line);
        }
    }
    return true;
}

bool person_list_parse(PersonList *person_list, const char *name, const char *text, Pool *pool,
                       Text *notes, Error *error)
{
    Table table;
    *person_list = (PersonList){.name = pool_copy(pool, name)};
    bool ok = table_parse(&table, name, text, (TableOptions){0}, error);
    if (ok) {
        person_list->items = POOL_NEW(pool, Person, table_rows(&table));
        ok = table_has_joints(&table) ? joint_table_read(&table, person_list, pool, error)
                                      : read_postures(&table, person_list, pool, notes, error);
    }
    table_free(&table);
    ok = ok && check_party(person_list, error);
    for (uint32_t i = 0; ok && i < person_list->count; i++) {
        if (person_list->items[i].pose != NULL)
            reconcile_pose(person_list->name, &person_list->items[i], pool, notes);
    }
    return ok;
}
