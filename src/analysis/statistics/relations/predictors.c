#include "analysis/statistics/relations/predictors.h"

#include "io/table/labels.h"
#include "io/table/numerals.h"

#include <math.h>
#include <string.h>

// A column whose own name has a colon is taken as it is.
static bool find_term(const Table *table, const char *name, Pool *pool, ListedColumns *term,
                      Error *error)
{
    *term = (ListedColumns){POOL_NEW(pool, size_t, strlen(name) + 1), 1};
    if (!table_find(table, name, term->items, error))
        return false;
    if (term->items[0] != NO_COLUMN)
        return true;
    term->count = 0;
    for (char *rest = pool_copy(pool, name); rest != NULL;) {
        if (!table_require(table, text_trim_in_place(strsep(&rest, ":")),
                           &term->items[term->count++], error))
            return false;
    }
    return true;
}

bool terms_find(const Table *table, const char *list, Pool *pool, bool *is_chosen, Terms *terms,
                Error *error)
{
    Words names = {0};
    words_split(list, &names, pool);
    pool_adopt(pool, (void *)names.items);
    *terms = (Terms){POOL_NEW(pool, ListedColumns, names.count), names.count};
    for (size_t i = 0; i < names.count; i++) {
        if (!find_term(table, names.items[i], pool, &terms->items[i], error))
            return false;
        for (size_t k = 0; k < terms->items[i].count; k++)
            is_chosen[terms->items[i].items[k]] = true;
    }
    return names.count > 0 || FAIL(error, FAULT_USAGE, "--on names no column");
}

static double *add(const Table *table, const char *name, Pool *pool, Predictors *predictors,
                   Error *error)
{
    if (predictors->count == MAX_PREDICTORS) {
        error_set(error, FAULT_DATA, "%s: with '%.60s' there are over the limit of %d predictors",
                  table->name, name, MAX_PREDICTORS);
        return NULL;
    }
    predictors->names[predictors->count] = name;
    return predictors->values[predictors->count++] = POOL_NEW(pool, double, table_rows(table));
}

static bool read_column(const Table *table, size_t column, Pool *pool, Predictors *own,
                        Report *report, Error *error)
{
    const char *name = table->columns[column].name;
    if (!column_holds_mostly_words(table, column)) {
        double *values = add(table, name, pool, own, error);
        return values != NULL && table_numbers(table, column, values, error);
    }
    const Labels labels = labels_read(table, column, LABELS_OF_LEVELS, pool);
    if (labels.count < 2)
        return FAIL(error, FAULT_DATA, "%s: '%.60s' has only the level '%.60s'; leave it out",
                    table->name, name, labels.names[0]);
    if (report != NULL)
        report_caution_on(report, name, "each level is compared with '%s'.", labels.names[0]);
    for (uint32_t level = 1; level < labels.count; level++) {
        double *values =
            add(table, pool_print(pool, "%s=%s", name, labels.names[level]), pool, own, error);
        if (values == NULL)
            return false;
        for (size_t row = 0; row < table_rows(table); row++)
            values[row] = labels.of_row[row] == NO_LABEL ? NAN
                          : labels.of_row[row] == level  ? 1
                                                         : 0;
    }
    return true;
}

// Adds the product of each of `left` with each of `right`. A predictor without a name is all 1.
static bool add_products(const Table *table, const Predictors *left, const Predictors *right,
                         Pool *pool, Predictors *products, Error *error)
{
    for (size_t i = 0; i < left->count * right->count; i++) {
        const size_t a = i % left->count;
        const size_t b = i / left->count;
        const bool is_first = left->names[a] == NULL;
        double *values = add(table,
                             is_first ? right->names[b]
                                      : pool_print(pool, "%s:%s", left->names[a], right->names[b]),
                             pool, products, error);
        if (values == NULL)
            return false;
        for (size_t row = 0; row < table_rows(table); row++)
            values[row] = (is_first ? 1 : left->values[a][row]) * right->values[b][row];
    }
    return true;
}

bool predictors_read(const Table *table, Terms terms, Pool *pool, Predictors *predictors,
                     Report *report, Error *error)
{
    *predictors = (Predictors){0};
    for (const ListedColumns *term = terms.items; term < terms.items + terms.count; term++) {
        Predictors so_far = {.count = 1};
        for (size_t k = 0; k < term->count; k++) {
            Predictors own = {0};
            Predictors products = {0};
            if (!read_column(table, term->items[k], pool, &own, term->count == 1 ? report : NULL,
                             error) ||
                !add_products(table, &so_far, &own, pool,
                              k + 1 == term->count ? predictors : &products, error))
                return false;
            so_far = products;
        }
    }
    return true;
}
