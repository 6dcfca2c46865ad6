// The table of levels.
#include "base/input.h"
#include "base/number.h"
#include "io/building/building.h"
#include "io/table/fields.h"
#include "io/table/file.h"
#include "math/geometry/shape.h"

#include <stdlib.h>

enum { NAME, ELEVATION, GEOMETRY, FIELD_COUNT };

static const Field FIELDS[FIELD_COUNT] = {
    [NAME] = {"level", "name", .is_words = true, .is_required = true},
    [ELEVATION] = {"elevation", .is_required = true, .low = -1e4, .high = 1e4},
    [GEOMETRY] = {"geometry", "wkt", .is_words = true, .is_required = true},
};

static bool is_wkt(const char *cell)
{
    return strcasestr(cell, "POLYGON") != NULL && strchr(cell, '(') != NULL;
}

// On one line, so that each row keeps its line's number.
static void print_quoted(const char *cell, Text *out)
{
    text_add(out, "\"", 1);
    for (const char *c = cell; *c != '\0'; c++) {
        if (*c == '"')
            text_add(out, c, 1);
        text_add(out, *c == '\n' ? " " : c, 1);
    }
    text_add(out, "\"", 1);
}

// It is parsed here, where a fault can still be reported under the file's own name, and written
// again without any comments, which could not share one line.
static bool print_file(const char *table_path, const char *cell, size_t limit, Text *out,
                       Error *error)
{
    if (*cell == '\0')
        return FAIL(error, FAULT_DATA, "it is blank; name a WKT file of the level's walkable area");
    char *path = path_beside(table_path, cell);
    Text wkt = {0};
    Pool pool = {0};
    Shape *shape =
        table_file_read(path, NULL, limit, &wkt, error)
            ? shape_parse_with(path, text_string(&wkt), (ShapeOptions){true, NULL}, error)
            : NULL;
    const bool ok = shape != NULL;
    if (ok)
        print_quoted(shape_wkt(shape, &pool), out);
    shape_free(shape);
    pool_free(&pool);
    text_free(&wkt);
    free(path);
    return ok;
}

static bool print_with_files(const Table *table, size_t geometry, size_t limit, Pool *pool,
                             Text *out, Error *error)
{
    const char separator = strchr(";\t", table->separator) != NULL ? ';' : ',';
    const char ***cells = POOL_NEW(pool, const char **, table->column_count);
    for (size_t column = 0; column < table->column_count; column++) {
        cells[column] = pool_adopt(pool, (void *)table_strings(table, column));
        text_add(out, &separator, column > 0);
        print_quoted(table->columns[column].name, out);
    }
    uint32_t line = 1;
    for (size_t row = 0; row < table_rows(table); row++) {
        for (; line < table->lines.items[row]; line++)
            text_add(out, "\n", 1);
        for (size_t column = 0; column < table->column_count; column++) {
            const char *cell = cells[column][row];
            text_add(out, &separator, column > 0);
            if (column != geometry || is_wkt(cell))
                print_quoted(cell, out);
            else if (!print_file(table->name, cell, limit, out, error))
                return table_fail_at(table, row, column, error);
        }
        if (out->length > limit)
            return FAIL(error, FAULT_DATA,
                        "%s: with its levels' files it is over the limit of %zu MiB", table->name,
                        limit / MEBIBYTE);
    }
    text_add(out, "\n", 1);
    return true;
}

static bool check_count(const Table *table, Error *error)
{
    return (table_rows(table) > 0 && table_rows(table) <= MAX_LEVELS) ||
           FAIL(error, FAULT_DATA, "%s: it lists %zu levels, and may list from 1 to %d",
                table->name, table_rows(table), MAX_LEVELS);
}

bool building_file_read(const char *path, size_t limit, Text *text, Error *error)
{
    Text typed;
    if (!table_file_read(path, NULL, limit, &typed, error))
        return false;
    Table table;
    Pool pool = {0};
    Text unheeded = {0};
    FieldValues geometry;
    *text = (Text){0};
    const bool ok = table_parse(&table, path, text_string(&typed), (TableOptions){0}, error) &&
                    check_count(&table, error) &&
                    fields_read(&table, &FIELDS[GEOMETRY], 1, &geometry, &pool, &unheeded, error) &&
                    print_with_files(&table, geometry.column, limit, &pool, text, error);
    if (!ok)
        text_free(text);
    text_free(&unheeded);
    table_free(&table);
    pool_free(&pool);
    text_free(&typed);
    return ok;
}

// A spreadsheet may have turned 1 into 1.0.
static uint32_t level_named(const Building *building, const char *name)
{
    double wanted = 0;
    const bool is_number = number_parse(name, &wanted);
    for (uint32_t level = 0; level < building->level_count; level++) {
        const char *own = building->levels[level].name;
        double number = 0;
        if (text_same_name(own, name) ||
            (is_number && number_parse(own, &number) && number == wanted))
            return level;
    }
    return NO_LEVEL;
}

bool building_read_levels(Building *building, const Table *table, Pool *pool, Text *notes,
                          Error *error)
{
    FieldValues fields[FIELD_COUNT];
    if (!check_count(table, error) ||
        !fields_read(table, FIELDS, FIELD_COUNT, fields, pool, notes, error))
        return false;
    *building = (Building){.levels = POOL_NEW(pool, Level, table_rows(table))};
    for (size_t row = 0; row < table_rows(table); row++) {
        const char *name = fields[NAME].words[row];
        if (*name == '\0' || level_named(building, name) != NO_LEVEL) {
            error_set(error, FAULT_DATA, "%s; give each level a name or a number of its own",
                      *name == '\0' ? "it is blank" : "an earlier level has this name");
            return table_fail_at(table, row, fields[NAME].column, error);
        }
        Level *level = &building->levels[building->level_count++];
        *level = (Level){
            pool_copy(pool, name), pool_print(pool, "%s:%u", table->name, table->lines.items[row]),
            fields[ELEVATION].numbers[row], .wkt = pool_copy(pool, fields[GEOMETRY].words[row])};
        if (!polyline_parse_area(level->source, level->wkt, pool, &level->area, error))
            return false;
    }
    return true;
}

void building_list_levels(const Building *building, Error *error)
{
    enum { MOST_LISTED = 12 };
    for (uint32_t i = 0; i < min_u32(building->level_count, MOST_LISTED); i++)
        error_append(error, "%s %.30s", i > 0 ? "," : "", building->levels[i].name);
    error_append(error, "%s", building->level_count > MOST_LISTED ? " and more" : "");
}

bool building_find_level(const Building *building, const char *name, uint32_t *level, Error *error)
{
    *level = level_named(building, name);
    if (*level != NO_LEVEL)
        return true;
    if (building->level_count == 0)
        return FAIL(error, FAULT_DATA, "there is no level '%.60s', since world.levels is not set",
                    name);
    error_set(error, FAULT_DATA, "there is no level '%.60s'; the levels are", name);
    building_list_levels(building, error);
    return false;
}
