#include "experiment/validation/cells.h"

#include "io/table/file.h"

#include <string.h>

enum { MOST_MEBIBYTES = 64 };

bool cells_read_table(Table *table, const char *path, const char *things, size_t most, Error *error)
{
    *table = (Table){0};
    Text text = {0};
    const bool ok = table_file_read(path, NULL, (size_t)MOST_MEBIBYTES * MEBIBYTE, &text, error) &&
                    table_parse(table, path, text_string(&text), (TableOptions){0}, error);
    text_free(&text);
    if (!ok)
        return false;
    if (table_rows(table) == 0 || table_rows(table) > most)
        return FAIL(error, FAULT_DATA, "%s: it has %zu %s; give from 1 to %zu", path,
                    table_rows(table), things, most);
    return true;
}

static const char BETWEEN[] = " \t\n,;";

static bool starts_assignment(const char *text)
{
    const size_t name = strcspn(text, "= \t\n,;");
    return name > 0 && text[name + strspn(text + name, " ")] == '=';
}

const char *const *cells_split_assignments(const char *cell, Pool *pool, size_t *count)
{
    Words words = {0};
    char *rest = pool_copy(pool, table_is_missing(cell) ? "" : cell);
    rest += strspn(rest, BETWEEN);
    if (*rest != '\0')
        LIST_PUSH(words, rest);
    while (*rest != '\0') {
        char *end = rest + strcspn(rest, BETWEEN);
        rest = end + strspn(end, BETWEEN);
        if (*rest != '\0' && !starts_assignment(rest))
            continue;
        if (*rest != '\0')
            LIST_PUSH(words, rest);
        *end = '\0';
    }
    *count = words.count;
    return pool_adopt(pool, (void *)words.items);
}
