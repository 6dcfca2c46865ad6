#include "experiment/validation/reference_curve.h"

#include "experiment/validation/cells.h"

#include <stdlib.h>
#include <string.h>

enum { X, LOW, MIDDLE, HIGH, COLUMN_COUNT, MOST_POINTS = 100000 };

static bool find_columns(const Table *table, size_t *columns, Error *error)
{
    static const char *const NAMES[] = {"x", "low", "middle", "high"};
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        if (!table_find(table, NAMES[i], &columns[i], error))
            return false;
    }
    if (columns[X] != NO_COLUMN && columns[LOW] != NO_COLUMN && columns[HIGH] != NO_COLUMN)
        return true;
    const size_t count = table->column_count;
    const size_t by_place[] = {0, 1, count == COLUMN_COUNT ? 2 : NO_COLUMN, count - 1};
    bool fits = count == 3 || count == COLUMN_COUNT;
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        fits &= columns[i] == NO_COLUMN || columns[i] == by_place[i];
        columns[i] = by_place[i];
    }
    return fits || FAIL(error, FAULT_DATA,
                        "%s: name the columns x, low and high, or give just those three in that "
                        "order",
                        table->name);
}

static bool starts_with_units(const Table *table, const size_t *columns)
{
    bool has_number = false;
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        const char *cell = columns[i] != NO_COLUMN ? table->columns[columns[i]].cells.bytes : "";
        has_number |= *cell != '\0' && cell[strspn(cell, "0123456789.,+-eE")] == '\0';
    }
    return !has_number;
}

static bool check_point(const Table *table, const size_t *columns, size_t row,
                        const ReferencePoint *point, bool is_first, Error *error)
{
    size_t at = isnan(point->x) ? X : isnan(point->low) ? LOW : HIGH;
    if (isnan(point->x) || isnan(point->low) || isnan(point->high)) {
        error_set(error, FAULT_DATA, "the value is missing");
    } else if (point->low > point->high) {
        error_set(error, FAULT_DATA, "%g is below the lower limit, %g", point->high, point->low);
    } else if (!is_first && point->x <= point[-1].x) {
        at = X;
        error_set(error, FAULT_DATA, "%g is not above the %g before it; sort the rows by x",
                  point->x, point[-1].x);
    } else {
        return true;
    }
    return table_fail_at(table, row, columns[at], error);
}

static bool read_points(Table *table, ReferenceCurve *curve, Pool *pool, Error *error)
{
    size_t columns[COLUMN_COUNT];
    if (!find_columns(table, columns, error))
        return false;
    const size_t rows = table_rows(table);
    const size_t first = starts_with_units(table, columns);
    if (rows - first < 2)
        return FAIL(error, FAULT_DATA, "%s: a curve needs at least two points", table->name);
    bool *is_wanted = POOL_NEW(&table->pool, bool, rows);
    for (size_t row = first; row < rows; row++)
        is_wanted[row] = true;
    double *values[COLUMN_COUNT];
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        values[i] = POOL_NEW(&table->pool, double, rows);
        if (columns[i] != NO_COLUMN &&
            !table_numbers_in(table, columns[i], is_wanted, values[i], error))
            return false;
    }
    ReferencePoint *points = POOL_NEW(pool, ReferencePoint, rows);
    for (size_t row = first; row < rows; row++) {
        points[row] = (ReferencePoint){values[X][row], values[LOW][row],
                                       columns[MIDDLE] != NO_COLUMN ? values[MIDDLE][row] : NAN,
                                       values[HIGH][row]};
        if (!check_point(table, columns, row, &points[row], row == first, error))
            return false;
    }
    *curve = (ReferenceCurve){points + first, rows - first};
    return true;
}

bool reference_curve_read(ReferenceCurve *curve, const char *path, Pool *pool, Error *error)
{
    Table table;
    const bool ok = cells_read_table(&table, path, "points", MOST_POINTS, error) &&
                    read_points(&table, curve, pool, error);
    table_free(&table);
    return ok;
}

ReferencePoint reference_curve_at(const ReferenceCurve *curve, double x)
{
    for (size_t i = 1; i < curve->count; i++) {
        const ReferencePoint a = curve->points[i - 1];
        const ReferencePoint b = curve->points[i];
        if (!(x >= a.x && x <= b.x))
            continue;
        const double share = (x - a.x) / (b.x - a.x);
        return (ReferencePoint){x, a.low + share * (b.low - a.low),
                                a.middle + share * (b.middle - a.middle),
                                a.high + share * (b.high - a.high)};
    }
    return (ReferencePoint){NAN, NAN, NAN, NAN};
}
