#include "view/playback/camera_path.h"

#include "io/table/file.h"
#include "math/geometry/shape.h"

enum { TIME = PLACE_VALUE_COUNT, MOST_MEBIBYTES = 16 };

static const double SHORTEST_STEP = 1e-6; // s

const Field CAMERA_FIELDS[PLACE_VALUE_COUNT + 1] = {
    [PLACE_X] = {"x", .is_required = true, .low = -MAX_PLAN_COORDINATE,
                 .high = MAX_PLAN_COORDINATE},
    [PLACE_Y] = {"y", .is_required = true, .low = -MAX_PLAN_COORDINATE,
                 .high = MAX_PLAN_COORDINATE},
    [PLACE_Z] = {"z", .is_required = true, .low = -MAX_PLAN_METRES, .high = MAX_PLAN_METRES},
    [PLACE_HEADING] = {"heading", "yaw", .is_required = true, .low = -3600, .high = 3600},
    [PLACE_PITCH] = {"pitch", .is_required = true, .low = -90, .high = 90},
    [PLACE_FIELD] = {"fov", .low = 1, .high = 150},
    [TIME] = {"time", "t", .is_required = true, .low = -1e10, .high = 1e10},
};

static bool add_key(CameraPath *path, const Table *table, const FieldValues *fields, size_t row,
                    Error *error)
{
    const CameraKey *last = row > 0 ? &path->items[row - 1] : NULL;
    CameraKey key = {.time = fields[TIME].numbers[row]};
    if (last != NULL && key.time - last->time < SHORTEST_STEP) {
        error_set(error, FAULT_DATA,
                  "%g s is not after the %g s of the row before; sort the rows by time, and give "
                  "each a time of its own",
                  key.time, last->time);
        return table_fail_at(table, row, fields[TIME].column, error);
    }
    const double field = last != NULL ? last->place.of[PLACE_FIELD] : USUAL_CAMERA_FIELD;
    for (CameraValue value = 0; value < PLACE_VALUE_COUNT; value++)
        key.place.of[value] = field_number_or(&fields[value], row, field);
    if (last != NULL) {
        const double before = last->place.of[PLACE_HEADING];
        key.place.of[PLACE_HEADING] = before + remainder(key.place.of[PLACE_HEADING] - before, 360);
    }
    LIST_PUSH(*path, key);
    return true;
}

bool camera_path_read(CameraPath *path, const char *file, Text *notes, Error *error)
{
    Text text = {0};
    Table table = {0};
    Pool pool = {0};
    FieldValues fields[COUNT_OF(CAMERA_FIELDS)];
    bool ok = table_file_read(file, NULL, (size_t)MOST_MEBIBYTES * MEBIBYTE, &text, error) &&
              table_parse(&table, file, text_string(&text), (TableOptions){0}, error) &&
              fields_read(&table, CAMERA_FIELDS, COUNT_OF(fields), fields, &pool, notes, error);
    if (ok && (table_rows(&table) == 0 || table_rows(&table) > MAX_CAMERA_KEYS))
        ok = FAIL(error, FAULT_DATA, "%s: a camera's path takes 1 to %d key frames, not %zu", file,
                  MAX_CAMERA_KEYS, table_rows(&table));
    for (size_t row = 0; ok && row < table_rows(&table); row++)
        ok = add_key(path, &table, fields, row, error);
    pool_free(&pool);
    table_free(&table);
    text_free(&text);
    return ok;
}

// A weighted harmonic mean of the rates on either side, which keeps the curve monotone.
static double rate_at(const CameraPath *path, size_t index, CameraValue value)
{
    if (index == 0 || index + 1 == path->count)
        return 0;
    const CameraKey *keys = &path->items[index - 1];
    const double spans[] = {keys[1].time - keys[0].time, keys[2].time - keys[1].time};
    const double before = (keys[1].place.of[value] - keys[0].place.of[value]) / spans[0];
    const double after = (keys[2].place.of[value] - keys[1].place.of[value]) / spans[1];
    if (before * after <= 0)
        return 0;
    return 3 * (spans[0] + spans[1]) /
           ((spans[0] + 2 * spans[1]) / before + (2 * spans[0] + spans[1]) / after);
}

CameraPlace camera_path_at(const CameraPath *path, double time)
{
    size_t index = 0;
    while (index + 1 < path->count && path->items[index + 1].time <= time)
        index++;
    const CameraKey *keys = &path->items[index];
    CameraPlace place = keys[0].place;
    if (index + 1 == path->count || time <= keys[0].time)
        return place;
    const double span = keys[1].time - keys[0].time;
    const double t = (time - keys[0].time) / span;
    for (CameraValue value = 0; value < PLACE_VALUE_COUNT; value++) {
        const double change = keys[1].place.of[value] - keys[0].place.of[value];
        const double bend =
            (1 - t) * rate_at(path, index, value) - t * rate_at(path, index + 1, value);
        place.of[value] += change * t * t * (3 - 2 * t) + span * t * (1 - t) * bend;
    }
    return place;
}
