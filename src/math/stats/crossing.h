// Fully crossed factors, and how their cells are numbered.
#ifndef THRONG_MATH_STATS_CROSSING_H
#define THRONG_MATH_STATS_CROSSING_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_FACTORS = 4, FACTOR_SETS = 1 << MAX_FACTORS };

// A bit for each factor. It names an effect, or the table of cells that those factors make. In such
// a table the last factor changes fastest.
typedef unsigned FactorSet;

// The factors between people come first. Their cells are groups, and those of the others are
// conditions.
typedef struct {
    size_t count, between;
    size_t levels[MAX_FACTORS];
} FactorCrossing;

static inline FactorSet factor_alone(size_t factor)
{
    return 1U << factor;
}

static inline bool factor_is_in(size_t factor, FactorSet set)
{
    return (set & factor_alone(factor)) != 0;
}

static inline size_t factor_count(FactorSet set)
{
    return (size_t)__builtin_popcount(set);
}

static inline FactorSet crossing_all(const FactorCrossing *crossing)
{
    return factor_alone(crossing->count) - 1;
}

static inline FactorSet crossing_between(const FactorCrossing *crossing)
{
    return factor_alone(crossing->between) - 1;
}

static inline FactorSet crossing_within(const FactorCrossing *crossing)
{
    return crossing_all(crossing) & ~crossing_between(crossing);
}

size_t crossing_cells(const FactorCrossing *crossing, FactorSet set);

// The cell of `part` in which a cell of `set` lies. For one factor, that is its level.
size_t crossing_project(const FactorCrossing *crossing, FactorSet set, size_t cell, FactorSet part);

// The cells of a table in which only one factor changes.
typedef struct {
    size_t first, stride, count;
} CellLine;

// `line` is a cell of the other factors of `set`.
CellLine crossing_line(const FactorCrossing *crossing, FactorSet set, size_t factor, size_t line);

// Lists the main effects, then the interactions of two factors, and so on. Returns their number.
size_t crossing_effects(const FactorCrossing *crossing, FactorSet effects[FACTOR_SETS]);

#endif
