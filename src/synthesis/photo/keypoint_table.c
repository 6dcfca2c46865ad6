// Our own table of keypoints, which a user may have corrected.
#include "base/choice.h"
#include "base/hash_table.h"
#include "io/table/fields.h"
#include "io/table/labels.h"
#include "synthesis/photo/keypoint_formats.h"

#include <stdlib.h>

enum { ID, JOINT, U, V, CONFIDENCE, PHOTO, FIELD_COUNT };

static const Field FIELDS[] = {
    [ID] = {"id", "person", .is_words = true, .is_required = true},
    [JOINT] = {"joint", "keypoint", .is_words = true, .is_required = true},
    [U] = {"u", .low = -MOST_PIXEL_COORDINATE, .high = MOST_PIXEL_COORDINATE},
    [V] = {"v", .low = -MOST_PIXEL_COORDINATE, .high = MOST_PIXEL_COORDINATE},
    [CONFIDENCE] = {"confidence", .low = 0, .high = 1},
    [PHOTO] = {"photo", .is_words = true},
};

typedef struct {
    SeenPerson seen;
    const char *id;
    size_t picture;                 // among the table's
    uint32_t lines[KEYPOINT_COUNT]; // 0 for a joint that has no row
} TabledPerson;

typedef LIST(TabledPerson) TabledPeople;

static bool read_joint_row(const Table *table, const FieldValues *values, size_t row,
                           TabledPerson *person, Error *error)
{
    const char *name = field_words(&values[JOINT], row);
    unsigned k = keypoint_named(name);
    if (k == KEYPOINT_COUNT && !choice_parse(name, KEYPOINT_NAMES, &k, error))
        return table_fail_at(table, row, values[JOINT].column, error);
    if (person->lines[k] != 0) {
        error_set(error, FAULT_DATA, "person %.60s has a %s on line %u too; keep one", person->id,
                  KEYPOINT_NAMES[k], person->lines[k]);
        return table_fail_at(table, row, values[JOINT].column, error);
    }
    person->lines[k] = table->lines.items[row];
    const Keypoint point = {.u = values[U].numbers[row],
                            .v = values[V].numbers[row],
                            .confidence = field_number_or(&values[CONFIDENCE], row, 1)};
    if (!isnan(point.u) != !isnan(point.v)) {
        error_set(error, FAULT_DATA, "the value is missing; give both u and v, or neither");
        return table_fail_at(table, row, values[isnan(point.u) ? U : V].column, error);
    }
    if (!isnan(point.u))
        person->seen.points[k] = point;
    return true;
}

static bool gather_people(const Table *table, const FieldValues *values, const Labels *photos,
                          TabledPeople *people, Pool *pool, Error *error)
{
    const Labels ids = labels_read(table, values[ID].column, LABELS_OF_PEOPLE, pool);
    HashTable places = hash_table_create(HASH_WITH_VALUES, pool); // in `people`, plus 1
    for (size_t row = 0; row < table_rows(table); row++) {
        const uint32_t id = ids.of_row[row];
        const uint32_t photo = photos->count > 0 ? photos->of_row[row] : 0;
        if (id == NO_LABEL || photo == NO_LABEL) {
            error_set(error, FAULT_DATA, "the value is missing");
            return table_fail_at(table, row, values[id == NO_LABEL ? ID : PHOTO].column, error);
        }
        const size_t slot = hash_table_add(&places, ((uint64_t)photo << 32 | id) + 1);
        if (places.values[slot] == 0) {
            if (people->count == MAX_KEYPOINT_PEOPLE)
                return FAIL(error, FAULT_DATA, "%s: there are more people than the limit of %d",
                            table->name, MAX_KEYPOINT_PEOPLE);
            LIST_PUSH(*people, (TabledPerson){seen_person_empty(), ids.names[id], photo, {0}});
            places.values[slot] = (uint32_t)people->count;
        }
        if (!read_joint_row(table, values, row, &people->items[places.values[slot] - 1], error))
            return false;
    }
    return true;
}

static bool add_pictures(const KeypointReader *reader, const Labels *photos,
                         const TabledPeople *people)
{
    KeypointSet *set = reader->set;
    const size_t first = set->pictures.count;
    for (size_t i = 0; i == 0 || i < photos->count; i++) {
        KeypointPicture *picture = keypoint_picture_add(reader, (Json){0});
        if (picture == NULL)
            return false;
        picture->seen.name = photos->count > 0 ? pool_copy(&set->pool, photos->names[i]) : NULL;
    }
    for (size_t i = 0; i < people->count; i++) {
        KeypointPicture *picture = &set->pictures.items[first + people->items[i].picture];
        if (!keypoint_person_add(reader, picture, &people->items[i].seen))
            return false;
        if (picture->ids.count < picture->seen.people.count)
            LIST_PUSH(picture->ids, pool_copy(&set->pool, people->items[i].id));
    }
    return true;
}

bool keypoint_table_read(const KeypointReader *reader)
{
    Table table;
    Pool pool = {0};
    FieldValues values[FIELD_COUNT];
    TabledPeople people = {0};
    Labels photos = {0};
    Error *error = reader->error;
    size_t column = 0;
    bool ok = table_parse(&table, reader->name, reader->text.start, (TableOptions){0}, error) &&
              fields_read(&table, FIELDS, FIELD_COUNT, values, &pool, reader->notes, error) &&
              table_require(&table, "u", &column, error) &&
              table_require(&table, "v", &column, error);
    if (ok && values[PHOTO].column != NO_COLUMN)
        photos = labels_read(&table, values[PHOTO].column, LABELS_OF_PEOPLE, &pool);
    ok = ok && gather_people(&table, values, &photos, &people, &pool, error) &&
         add_pictures(reader, &photos, &people);
    free(people.items);
    pool_free(&pool);
    table_free(&table);
    return ok;
}
