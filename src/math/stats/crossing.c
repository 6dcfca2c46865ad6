#include "math/stats/crossing.h"

size_t crossing_cells(const FactorCrossing *crossing, FactorSet set)
{
    size_t cells = 1;
    for (size_t f = 0; f < crossing->count; f++)
        cells *= factor_is_in(f, set) ? crossing->levels[f] : 1;
    return cells;
}

size_t crossing_project(const FactorCrossing *crossing, FactorSet set, size_t cell, FactorSet part)
{
    size_t projected = 0;
    size_t stride = 1;
    for (size_t f = crossing->count; f-- > 0;) {
        if (factor_is_in(f, set & part)) {
            projected += cell % crossing->levels[f] * stride;
            stride *= crossing->levels[f];
        }
        if (factor_is_in(f, set))
            cell /= crossing->levels[f];
    }
    return projected;
}

CellLine crossing_line(const FactorCrossing *crossing, FactorSet set, size_t factor, size_t line)
{
    const size_t stride = crossing_cells(crossing, set & ~(factor_alone(factor + 1) - 1));
    const size_t count = crossing->levels[factor];
    return (CellLine){line / stride * stride * count + line % stride, stride, count};
}

size_t crossing_effects(const FactorCrossing *crossing, FactorSet effects[FACTOR_SETS])
{
    size_t count = 0;
    for (size_t size = 1; size <= crossing->count; size++) {
        for (FactorSet set = 1; set <= crossing_all(crossing); set++) {
            if (factor_count(set) == size)
                effects[count++] = set;
        }
    }
    return count;
}
