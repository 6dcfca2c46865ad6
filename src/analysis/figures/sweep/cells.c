#include "analysis/figures/sweep/cells.h"

#include "math/stats/distributions.h"

#include <stdlib.h>

Estimate estimate_of(Sample sample)
{
    const Moments moments = sample_moments(sample);
    const double half = sample.count > 1 ? t_critical(0.05, moments.n - 1) * moments.se : NAN;
    return (Estimate){moments.n, moments.mean, moments.sd, moments.mean - half,
                      moments.mean + half};
}

void style_add_estimate(OutputTable *output_table, Estimate estimate)
{
    const double values[] = {estimate.n, estimate.mean, estimate.sd, estimate.low, estimate.high};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        output_table_add_number(output_table, values[i]);
}

void style_add_contrast(OutputTable *output_table, size_t pairs, TTest test, double p_holm)
{
    const double values[] = {(double)pairs, test.difference, test.ci_low, test.ci_high, test.t,
                             test.df,       test.p,          p_holm,      test.d};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        output_table_add_number(output_table, values[i]);
}

typedef struct {
    uint64_t cell, run;
    uint64_t others; // the point, but for the cell's factors
    double value;
} Observation;

// Runs are numbered seed by seed.
static int by_cell_and_run(const void *left, const void *right)
{
    const Observation *a = left;
    const Observation *b = right;
    if (a->cell != b->cell)
        return a->cell > b->cell ? 1 : -1;
    return (a->run > b->run) - (a->run < b->run);
}

// The point that differs from this one only in having the factor's first value.
static uint64_t point_without(const Factor *factor, uint64_t point)
{
    if (factor == NULL)
        return point;
    const Axis *axis = factor->axis;
    return point - point / axis->stride % axis->values.count * axis->stride;
}

// Keeps the observations whose other keys have values that occur in every cell. They are sorted.
static size_t keep_common(Observation *items, size_t count, uint64_t points)
{
    // For each mix of the other keys, how many cells have had it, unbroken from the first.
    uint64_t *streaks = NEW(uint64_t, points);
    uint64_t cells = 0;
    for (size_t i = 0; i < count; i++) {
        cells += i == 0 || items[i].cell != items[i - 1].cell;
        streaks[items[i].others] += streaks[items[i].others] + 1 == cells;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (streaks[items[i].others] == cells)
            items[kept++] = items[i];
    }
    free(streaks);
    return kept;
}

static DesignCell cell_of(const Observation *items, size_t count, uint64_t points, bool *is_seen,
                          Pool *pool)
{
    size_t wanted = 0;
    for (size_t i = 0; i < count; i++) {
        wanted += !is_seen[items[i].run % points];
        is_seen[items[i].run % points] = true;
    }
    double *values = POOL_NEW(pool, double, count);
    uint64_t *seeds = POOL_NEW(pool, uint64_t, count);
    size_t whole = 0;
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        double sum = 0;
        for (; end < count && items[end].run / points == items[begin].run / points; end++)
            sum += items[end].value;
        if (end - begin == wanted) {
            seeds[whole] = items[begin].run / points;
            values[whole++] = sum / (double)wanted;
        }
    }
    return (DesignCell){
        (uint32_t)items->cell, (uint32_t)(items->cell >> 32), {values, whole}, .seeds = seeds};
}

DesignCells cells_of(const SweepRuns *sweep, const Response *response, const Factor *first,
                     const Factor *second, Pool *pool)
{
    const uint64_t points = sweep->folder.experiment.points;
    Observation *items = NEW(Observation, sweep->runs.count);
    size_t defined = 0;
    for (size_t row = 0; row < sweep->runs.count; row++) {
        const uint64_t run = sweep->runs.items[row];
        const uint64_t cell =
            (uint64_t)factor_level(second, run % points) << 32 | factor_level(first, run % points);
        const uint64_t others = point_without(first, point_without(second, run % points));
        if (!isnan(response->values[row]))
            items[defined++] = (Observation){cell, run, others, response->values[row]};
    }
    qsort(items, defined, sizeof *items, by_cell_and_run);
    const size_t count = keep_common(items, defined, points);
    bool *is_seen = NEW(bool, points);
    DesignCells cells = {POOL_NEW(pool, DesignCell, min_size(count, points)), 0, count < defined};
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && items[end].cell == items[begin].cell)
            end++;
        DesignCell cell = cell_of(items + begin, end - begin, points, is_seen, pool);
        if (cell.sample.count > 0) {
            cell.estimate = estimate_of(cell.sample);
            cells.items[cells.count++] = cell;
        }
    }
    free(is_seen);
    free(items);
    return cells;
}

const char *phrase_seeds(double fewest, double most, Pool *pool)
{
    return fewest == most ? pool_print(pool, "n = %.0f seed%s", most, most == 1 ? "" : "s")
                          : pool_print(pool, "n = %.0f to %.0f seeds", fewest, most);
}

const char *phrase_pooling(const SweepRuns *sweep, const Factor *first, const Factor *second,
                           bool is_narrowed, Pool *pool)
{
    Text phrase = {0};
    bool is_confounded = false;
    for (size_t i = 0; i < sweep->factors.count; i++) {
        const Factor *other = &sweep->factors.items[i];
        if (other == first || other == second)
            continue;
        text_print(&phrase, "%s %s",
                   phrase.length == 0 ? " Each seed's value is its mean over" : ",",
                   other->axis->name);
        is_confounded |= (first != NULL && !factors_cross(first, other)) ||
                         (second != NULL && !factors_cross(second, other));
    }
    if (phrase.length == 0)
        return "";
    text_print(
        &phrase, "%s.%s",
        is_narrowed ? ", at only those values that have results for all that is compared" : "",
        is_confounded ? " The design's keys vary together, so their effects are mixed." : "");
    return pool_adopt(pool, phrase.bytes);
}
