#include "synthesis/photo/mark_table.h"

#include "io/table/fields.h"
#include "io/table/file.h"
#include "synthesis/photo/keypoint_formats.h"
#include "synthesis/placement/plane.h"

#include <string.h>

enum { U, V, X, Y, PHOTO, NAME, FIELD_COUNT };

static const Field FIELDS[] = {
    [U] = {"u", .is_required = true, .low = -MOST_PIXEL_COORDINATE, .high = MOST_PIXEL_COORDINATE},
    [V] = {"v", .is_required = true, .low = -MOST_PIXEL_COORDINATE, .high = MOST_PIXEL_COORDINATE},
    [X] = {"x", .is_required = true, .low = -MAX_PLAN_COORDINATE, .high = MAX_PLAN_COORDINATE},
    [Y] = {"y", .is_required = true, .low = -MAX_PLAN_COORDINATE, .high = MAX_PLAN_COORDINATE},
    [PHOTO] = {"photo", .is_words = true},
    [NAME] = {"name", .is_words = true}, // for the user's own sake
};

static bool read_mark_rows(const Table *table, MarkTable *marks, Pool *pool, Text *notes,
                           Error *error)
{
    FieldValues values[FIELD_COUNT];
    if (table_rows(table) > MAX_FLOOR_MARKS)
        return FAIL(error, FAULT_DATA, "%s: %zu marks are over the limit of %d", table->name,
                    table_rows(table), MAX_FLOOR_MARKS);
    if (!fields_read(table, FIELDS, FIELD_COUNT, values, pool, notes, error))
        return false;
    marks->count = table_rows(table);
    marks->marks = POOL_NEW(pool, FloorMark, marks->count);
    marks->photos = POOL_NEW(pool, const char *, marks->count);
    for (size_t row = 0; row < marks->count; row++) {
        marks->marks[row] = (FloorMark){values[U].numbers[row],
                                        values[V].numbers[row],
                                        {values[X].numbers[row], values[Y].numbers[row]},
                                        table->lines.items[row]};
        marks->photos[row] = pool_copy(pool, field_words(&values[PHOTO], row));
    }
    return true;
}

bool mark_table_read(const char *path, MarkTable *marks, Pool *pool, Text *notes, Error *error)
{
    Text text = {0};
    Table table = {0};
    *marks = (MarkTable){.name = path};
    const bool ok =
        table_file_read(path, NULL, (size_t)MAX_KEYPOINT_MEBIBYTES * MEBIBYTE, &text, error) &&
        table_parse(&table, path, text_string(&text), (TableOptions){0}, error) &&
        read_mark_rows(&table, marks, pool, notes, error);
    table_free(&table);
    text_free(&text);
    return ok;
}

bool mark_table_choose(const MarkTable *marks, const char *picture, bool is_alone,
                       LiftingOptions *options, Pool *pool, Error *error)
{
    FloorMark *chosen = POOL_NEW(pool, FloorMark, marks->count);
    size_t count = 0;
    for (size_t i = 0; i < marks->count; i++) {
        const char *photo = marks->photos[i];
        if (photo[0] == '\0' || strcmp(photo, picture) == 0 ||
            (is_alone && picture_names_match(photo, picture)))
            chosen[count++] = marks->marks[i];
    }
    options->has_marks = true;
    options->marks = chosen;
    options->mark_count = count;
    return count > 0 || marks->count == 0 ||
           FAIL(error, FAULT_DATA,
                "%s: no mark is for %.200s; add four or more rows with that name in the column "
                "'photo'",
                marks->name, picture);
}
