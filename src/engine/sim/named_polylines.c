#include "engine/sim/named_polylines.h"

#include "engine/sim/area_rows.h"

const char *const POLYLINE_KIND_NAMES[POLYLINE_KINDS] = {"area", "line"};

static bool parse(NamedPolyline *named, PolylineKind kind, Pool *pool, Error *error)
{
    return (kind == POLYLINE_AREA ? polyline_parse_area : polyline_parse_line)(
        named->place, named->wkt, pool, &named->polyline, error);
}

static bool read_rows(const Table *table, PolylineKind kind, Pool *pool, Text *notes,
                      NamedPolylines *polylines, Error *error)
{
    enum { NAME, WKT, LEVEL, FIELD_COUNT };
    static const Field FIELDS[] = {
        [NAME] = {"name", .is_words = true}, [WKT] = AREA_WKT_FIELD, [LEVEL] = LEVEL_FIELD};
    FieldValues cells[FIELD_COUNT];
    const char **names = NULL;
    if (!fields_read(table, FIELDS, FIELD_COUNT, cells, pool, notes, error) ||
        !area_rows_check_count(table, MAX_NAMED_POLYLINES,
                               kind == POLYLINE_AREA ? "areas" : "lines", error) ||
        !area_rows_names(table, &cells[NAME], true, pool, &names, error))
        return false;
    const size_t count = table_rows(table);
    NamedPolyline *items = POOL_NEW(pool, NamedPolyline, count);
    *polylines = (NamedPolylines){items, count};
    for (size_t row = 0; row < count; row++) {
        items[row] = (NamedPolyline){
            names[row], pool_print(pool, "%s:%u", table->name, table->lines.items[row]),
            .wkt = pool_copy(pool, field_words(&cells[WKT], row)),
            .level = pool_copy(pool, field_words(&cells[LEVEL], row))};
        if (!parse(&items[row], kind, pool, error))
            return false;
    }
    return true;
}

bool named_polylines_read(const char *path, const char *text, PolylineKind kind, Pool *pool,
                          Text *notes, NamedPolylines *polylines, Error *error)
{
    if (!is_area_table(text)) {
        NamedPolyline *only = POOL_NEW(pool, NamedPolyline, 1);
        *only = (NamedPolyline){.place = path, .wkt = text};
        *polylines = (NamedPolylines){only, 1};
        return parse(only, kind, pool, error);
    }
    Table table;
    const bool ok = table_parse(&table, path, text, (TableOptions){0}, error) &&
                    read_rows(&table, kind, pool, notes, polylines, error);
    table_free(&table);
    return ok;
}
