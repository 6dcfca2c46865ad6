// The tables that set simulations beside recordings.
#include "analysis/validation/sections.h"

#include <inttypes.h>

static const char *const UNITS[] = {"m/s", "1/m²", "1/s"};

static void add_fixed(OutputTable *table, double value, int decimals, const char *after)
{
    output_table_add_figures(table, isfinite(value)
                                        ? pool_print(&table->pool, "%.*f%s", decimals, value, after)
                                        : "undefined");
}

OutputTable recordings_table_shown(const TableAgreement *agreement)
{
    OutputTable table =
        OUTPUT_TABLE_WITH_HEADER("name", "quantity", "measured", "simulated", "error", "unit");
    for (size_t i = 0; i < agreement->count; i++) {
        const RunAgreement *item = &agreement->items[i];
        for (CrowdQuantity quantity = 0; quantity < CROWD_QUANTITY_COUNT; quantity++) {
            if (!recorded_run_has(item->recorded, quantity))
                continue;
            const double error = 100 * item->errors[quantity];
            output_table_add_words(&table, item->recorded->row.name);
            output_table_add_words(&table, CROWD_QUANTITY_NAMES[quantity]);
            add_fixed(&table, item->recorded->measured.values[quantity], 3, "");
            add_fixed(&table, item->simulated[quantity].mean, 3, "");
            output_table_add_figures(
                &table, isnan(error) ? "undefined" : pool_print(&table.pool, "%+.1f%%", error));
            output_table_add_words(&table, UNITS[quantity]);
        }
    }
    return table;
}

typedef struct {
    OutputTable exact, shown;
} SpreadTables;

static void add_spread(SpreadTables *tables, const RunAgreement *item, const char *quantity,
                       double measured, RunSpread spread)
{
    const double values[] = {measured, spread.mean, spread.lowest, spread.highest};
    OutputTable *const both[] = {&tables->exact, &tables->shown};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        output_table_add_words(both[i], item->recorded->row.name);
        output_table_add_words(both[i], quantity);
    }
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        output_table_add_number(&tables->exact, values[i]);
        add_fixed(&tables->shown, values[i], 3, "");
    }
}

static void add_spreads(FigureSet *figure_set, const TableAgreement *agreement)
{
    static const char *const NAMES[] = {"name",      "quantity", "measured",
                                        "simulated", "lowest",   "highest"};
    SpreadTables tables = {output_table_with_header(NAMES, COUNT_OF(NAMES)),
                           output_table_with_header(NAMES, COUNT_OF(NAMES))};
    for (size_t i = 0; i < agreement->count; i++) {
        const RunAgreement *item = &agreement->items[i];
        const CrowdReading *measured = &item->recorded->measured;
        for (CrowdQuantity quantity = 0; quantity < CROWD_QUANTITY_COUNT; quantity++) {
            if (recorded_run_has(item->recorded, quantity))
                add_spread(&tables, item, CROWD_QUANTITY_NAMES[quantity],
                           measured->values[quantity], item->simulated[quantity]);
        }
        add_spread(&tables, item, "near_wall", measured->near_wall, item->near_wall);
        add_spread(&tables, item, "entry_delay", 0, item->entry_delay);
    }
    figure_set_add_table(
        figure_set, "spread",
        "The mean, the lowest and the highest over the seeds. near_wall is the share of positions "
        "within 0.25 m of a wall, among those within 3 m of the line. entry_delay is the mean time "
        "in seconds that agents waited because their starting place was taken.",
        &tables.exact);
    figure_set_show_instead(figure_set, &tables.shown);
}

static OutputTable list_simulations(const TableAgreement *agreement)
{
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("name", "seed", "status", "speed", "density",
                                                 "flow", "near_wall", "entry_delay");
    for (size_t i = 0; i < agreement->count; i++) {
        for (size_t seed = 0; seed < agreement->seeds.count; seed++) {
            const SimulatedRun *run = &agreement->items[i].runs[seed];
            output_table_add_words(&table, agreement->items[i].recorded->row.name);
            output_table_add_figures(
                &table, pool_print(&table.pool, "%" PRIu64, seeds_at(&agreement->seeds, seed)));
            output_table_add_words(&table, STATUS_NAMES[run->status]);
            for (CrowdQuantity quantity = 0; quantity < CROWD_QUANTITY_COUNT; quantity++)
                output_table_add_number(&table, run->reading.values[quantity]);
            output_table_add_number(&table, run->reading.near_wall);
            output_table_add_number(&table, run->entry_delay);
        }
    }
    return table;
}

static OutputTable count_finished(const TableAgreement *agreement)
{
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("name", "simulations", "finished");
    for (size_t i = 0; i < agreement->count; i++) {
        const RunAgreement *item = &agreement->items[i];
        output_table_add_words(&table, item->recorded->row.name);
        output_table_add_number(&table, (double)agreement->seeds.count);
        output_table_add_number(&table, (double)(agreement->seeds.count - item->unfinished));
    }
    return table;
}

void recordings_add_tables(FigureSet *figure_set, const TableAgreement *agreement)
{
    OutputTable table = agreement_errors(agreement);
    figure_set_add_table(figure_set, "errors",
                         "Each recording beside the mean of its simulations. The error is "
                         "simulated / measured − 1.",
                         &table);
    table = recordings_table_shown(agreement);
    figure_set_show_instead(figure_set, &table);
    add_spreads(figure_set, agreement);
    table = list_simulations(agreement);
    figure_set_add_table(figure_set, "simulations",
                         "The simulations in which every agent arrived. The files have a row for "
                         "each seed.",
                         &table);
    table = count_finished(agreement);
    figure_set_show_instead(figure_set, &table);
}
