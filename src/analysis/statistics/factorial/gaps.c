#include "analysis/statistics/factorial/gaps.h"

bool roster_add(Roster *roster)
{
    if (++roster->count > 1 && roster->count <= ROSTER_NAMES)
        text_print(&roster->names, "; ");
    return roster->count <= ROSTER_NAMES;
}

const char *roster_close(Roster *roster, Pool *pool)
{
    if (roster->count > ROSTER_NAMES)
        text_print(&roster->names, "; and %zu more", roster->count - ROSTER_NAMES);
    return roster->count > 0 ? pool_adopt(pool, roster->names.bytes) : "";
}

// The fewest factors that tell the empty cells from the others.
static FactorSet deciding_factors(const FactorCrossing *crossing, FactorSet set,
                                  const bool *is_filled)
{
    FactorSet deciding = set;
    for (size_t f = 0; f < crossing->count; f++) {
        if (!factor_is_in(f, set) || deciding == factor_alone(f))
            continue;
        bool decides = false;
        for (size_t l = 0; l < crossing_cells(crossing, set & ~factor_alone(f)); l++) {
            const CellLine line = crossing_line(crossing, set, f, l);
            for (size_t i = 1; i < line.count; i++)
                decides |= is_filled[line.first + i * line.stride] != is_filled[line.first];
        }
        deciding &= decides ? set : ~factor_alone(f);
    }
    return deciding;
}

static bool is_whole_table(const FactorCrossing *crossing, FactorSet set, size_t count)
{
    double cells = 1; // which may be too many for a size_t
    for (size_t f = 0; f < crossing->count; f++)
        cells *= factor_is_in(f, set) ? (double)crossing->levels[f] : 1;
    return cells == (double)count;
}

bool gaps_check(const CrossedFactors *factors, FactorSet set, const bool *is_filled, size_t count,
                const char *lack, Error *error)
{
    const FactorCrossing *crossing = &factors->crossing;
    const FactorSet named =
        is_whole_table(crossing, set, count) ? deciding_factors(crossing, set, is_filled) : set;
    Pool pool = {0};
    Roster empty = {0};
    for (size_t cell = 0; cell < count; cell++) {
        if (!is_filled[cell] && crossing_project(crossing, set, cell, ~named) == 0 &&
            roster_add(&empty))
            text_print(&empty.names, "%.150s",
                       factors_cell_name(factors, named,
                                         crossing_project(crossing, set, cell, named), &pool));
    }
    if (empty.count > 0)
        error_set(error, FAULT_DATA, "%s in the %s %s", lack,
                  named != set      ? "cells with"
                  : empty.count > 1 ? "cells"
                                    : "cell",
                  roster_close(&empty, &pool));
    pool_free(&pool);
    return empty.count == 0;
}

void gaps_name_lone_level(const CrossedFactors *factors, const Table *table, Error *error)
{
    Pool pool = {0};
    bool is_named = false;
    for (size_t f = 0; f < factors->crossing.count; f++) {
        const Labels *levels = &factors->items[f].levels;
        uint32_t *rows = POOL_NEW(&pool, uint32_t, levels->count);
        for (size_t row = 0; row < table_rows(table); row++) {
            if (levels->of_row[row] != NO_LABEL)
                rows[levels->of_row[row]]++;
        }
        for (size_t row = 0; row < table_rows(table) && !is_named; row++) {
            is_named = levels->of_row[row] != NO_LABEL && rows[levels->of_row[row]] == 1;
            if (is_named)
                error_append(
                    error,
                    ". Only line %u has '%.60s' as its %.60s, so check that it is not a slip",
                    table->lines.items[row], levels->names[levels->of_row[row]],
                    factors->items[f].name);
        }
    }
    pool_free(&pool);
}
