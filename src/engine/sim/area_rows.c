#include "engine/sim/area_rows.h"

#include <ctype.h>

bool area_rows_check_count(const Table *table, size_t most, const char *plural, Error *error)
{
    return table_rows(table) <= most ||
           FAIL(error, FAULT_DATA,
                "%s: it lists %zu %s, over the limit of %zu; areas can be joined in a MULTIPOLYGON",
                table->name, table_rows(table), plural, most);
}

static bool check_name(const char *name, Error *error)
{
    if (*name == '\0')
        return FAIL(error, FAULT_DATA, "the name is blank; give one, such as ticket_desk");
    if (text_width(name) > MAX_AREA_NAME)
        return FAIL(error, FAULT_DATA, "the name is longer than %d characters; shorten it",
                    MAX_AREA_NAME);
    char mended[4 * MAX_AREA_NAME + 1] = "";
    for (size_t i = 0; name[i] != '\0' && i + 1 < sizeof mended; i++) {
        const unsigned char byte = (unsigned char)name[i];
        mended[i] = name[i];
        if (byte < 0x80 && !isalnum(byte) && (i == 0 || strchr("-.", byte) == NULL))
            mended[i] = '_';
    }
    return strcmp(name, mended) == 0 ||
           FAIL(
               error, FAULT_DATA,
               "the name '%s' cannot be used in a route or a column's heading; use letters, digits "
               "and _, as in '%s'",
               name, mended);
}

bool area_rows_names(const Table *table, const FieldValues *cells, bool numbers_blanks, Pool *pool,
                     const char ***names, Error *error)
{
    const char **found = *names = POOL_NEW(pool, const char *, table_rows(table));
    for (size_t row = 0; row < table_rows(table); row++) {
        const char *typed = field_words(cells, row);
        found[row] = *typed == '\0' && numbers_blanks ? pool_print(pool, "%zu", row + 1)
                                                      : pool_copy(pool, typed);
        if (!check_name(found[row], error))
            return table_fail_at(table, row, cells->column, error);
        for (size_t earlier = 0; earlier < row; earlier++) {
            if (!text_same_name(found[earlier], found[row]))
                continue;
            error_set(error, FAULT_DATA,
                      "the name '%s' is also on line %u; give each its own, or join two areas in a "
                      "MULTIPOLYGON",
                      found[row], table->lines.items[earlier]);
            return table_fail_at(table, row, cells->column, error);
        }
    }
    return true;
}

Shape *area_rows_shape(const Table *table, const FieldValues *cells, const FieldValues *levels,
                       size_t row, const Sheets *sheets, Text *notes, Error *error)
{
    Text place = {0};
    text_print(&place, "%s:%u: column '%s'", table->name, table->lines.items[row],
               table->columns[cells->column].name);
    Shape *shape =
        shape_parse_with(place.bytes, field_words(cells, row), (ShapeOptions){true, notes}, error);
    text_free(&place);
    if (shape == NULL)
        return NULL;
    const LevelGiven level = {field_words(levels, row), table->name, notes};
    shape = shape_onto_level(sheets, level, ONTO_ONE_LEVEL, shape, error);
    if (shape == NULL)
        (void)FAIL_AT(error, "%s:%u", table->name, table->lines.items[row]);
    return shape;
}
