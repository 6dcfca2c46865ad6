#include "io/table/area_table.h"

#include <ctype.h>
#include <string.h>

static bool is_heading(Slice word)
{
    static const char *const HEADINGS[] = {"wkt", "geometry", "name"};
    for (size_t i = 0; i < COUNT_OF(HEADINGS); i++) {
        if (slice_same_name(word, (Slice){HEADINGS[i], strlen(HEADINGS[i])}))
            return true;
    }
    return false;
}

// The header comes before the first polygon, which is at the first bracket that a number follows.
bool is_area_table(const char *text)
{
    for (const char *at = text; *at != '\0';) {
        size_t letters = 0;
        while (isalpha((unsigned char)at[letters]))
            letters++;
        if (letters > 0 && is_heading((Slice){at, letters}))
            return true;
        if (at[0] == '(' && at[1] != '\0' && !isalpha((unsigned char)at[1]))
            return false;
        at += letters > 0 ? letters : 1;
    }
    return false;
}

bool areas_as_wkt(const char *name, const char *text, Pool *pool, const char **wkt, Error *error)
{
    *wkt = text;
    if (!is_area_table(text))
        return true;
    static const Field FIELD = AREA_WKT_FIELD;
    Table table;
    FieldValues cells;
    Text notes = {0};
    Text joined = {0};
    const bool ok = table_parse(&table, name, text, (TableOptions){0}, error) &&
                    fields_read(&table, &FIELD, 1, &cells, pool, &notes, error);
    for (size_t row = 0; ok && row < table_rows(&table); row++)
        text_print(&joined, "%s\n", field_words(&cells, row));
    *wkt = pool_copy(pool, text_string(&joined));
    text_free(&joined);
    text_free(&notes);
    table_free(&table);
    return ok;
}
