#include "experiment/study/trial_files.h"

#include "io/table/fields.h"
#include "io/table/file.h"
#include "math/geometry/outline.h"

#include <string.h>

static const double SAME_STOREY = 2; // m

bool trial_point_holds(const TrialPoint *point, Point at, double floor)
{
    return point_distance(at, point->at) <= point->radius &&
           !(fabs(floor - point->floor) > SAME_STOREY);
}

// A header alone leaves the table empty: a trial may end before its first frame.
static bool read_table(const char *path, Table *table, Error *error)
{
    Text text = {0};
    bool ok = table_file_read(path, NULL, (size_t)MAX_TABLE_MEBIBYTES * MEBIBYTE, &text, error);
    const char *rows = strchrnul(text_string(&text), '\n');
    if (ok && rows[strspn(rows, "\n")] != '\0')
        ok = table_parse(table, path, text.bytes, (TableOptions){0}, error);
    text_free(&text);
    return ok;
}

static bool read_points(TrialFiles *files, const Table *table, Pool *pool, Error *error)
{
    enum { NAME, X, Y, RADIUS, FLOOR, FIELD_COUNT };
    const double far = MAX_PLAN_COORDINATE;
    const Field fields[FIELD_COUNT] = {
        [NAME] = {"name", .is_words = true, .is_required = true},
        [X] = {"x", .is_required = true, .low = -far, .high = far},
        [Y] = {"y", .is_required = true, .low = -far, .high = far},
        [RADIUS] = {"radius", .is_required = true, .low = 0, .high = MAX_PLAN_METRES},
        [FLOOR] = {"floor", .low = -far, .high = far}};
    FieldValues values[FIELD_COUNT];
    Text unread_columns = {0};
    const bool ok = fields_read(table, fields, FIELD_COUNT, values, pool, &unread_columns, error);
    text_free(&unread_columns);
    if (!ok)
        return false;
    files->point_count = table_rows(table);
    files->points = POOL_NEW(pool, TrialPoint, files->point_count);
    for (size_t row = 0; row < files->point_count; row++)
        files->points[row] = (TrialPoint){pool_copy(pool, values[NAME].words[row]),
                                          {values[X].numbers[row], values[Y].numbers[row]},
                                          values[RADIUS].numbers[row],
                                          field_number_or(&values[FLOOR], row, NAN)};
    return true;
}

bool trial_files_read(TrialFiles *files, const char *folder, Pool *pool, Error *error)
{
    *files = (TrialFiles){0};
    const char *points_path = pool_print(pool, "%s/" TRIAL_POINTS, folder);
    Table head = {0};
    Table points = {0};
    const bool ok = read_table(pool_print(pool, "%s/" TRIAL_HEAD_LOG, folder), &head, error) &&
                    (table_rows(&head) == 0 || head_rows_read(&files->head, &head, pool, error)) &&
                    (!path_exists(points_path) ||
                     (read_table(points_path, &points, error) &&
                      (table_rows(&points) == 0 || read_points(files, &points, pool, error))));
    table_free(&head);
    table_free(&points);
    return ok;
}

double head_row_seconds(const HeadRows *rows, size_t row)
{
    if (row + 1 == rows->count || !head_row_counts(&rows->items[row]))
        return 0;
    const double seconds = rows->items[row + 1].real_time - rows->items[row].real_time;
    return head_rows_is_gap(rows, seconds) ? 0 : seconds;
}
