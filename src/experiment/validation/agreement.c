#include "experiment/validation/agreement.h"

enum { USUAL_SEEDS = 10 };

typedef struct {
    TableAgreement *agreement;
    const ValidationRequest *request;
} AgreementJob;

static bool simulate_one(void *context, size_t index, Error *error)
{
    const AgreementJob *job = context;
    const TableAgreement *agreement = job->agreement;
    const size_t seed = index % agreement->seeds.count;
    const SimulationRequest request = {job->request->settings, job->request->setting_count,
                                       seeds_at(&agreement->seeds, seed), .finishes = true,
                                       .keeps_detail = seed == 0};
    return simulate_recording(agreement->items[index / agreement->seeds.count].recorded, request,
                              &agreement->runs[index], error);
}

static void gather(TableAgreement *agreement, RunAgreement *item)
{
    const size_t count = agreement->seeds.count;
    const RecordingRow *row = &item->recorded->row;
    double *values = POOL_NEW(&agreement->pool, double, count);
    for (CrowdQuantity quantity = 0; quantity < CROWD_QUANTITY_COUNT; quantity++) {
        for (size_t i = 0; i < count; i++)
            values[i] = item->runs[i].reading.values[quantity];
        item->simulated[quantity] = spread_of(values, count);
        item->errors[quantity] =
            item->simulated[quantity].mean / item->recorded->measured.values[quantity] - 1;
        if (recorded_run_has(item->recorded, quantity) && isnan(item->errors[quantity]))
            text_print(&agreement->notes,
                       "warning: %s: the simulated %s is undefined, since too few agents reached "
                       "the %s in the measured frames\n",
                       row->name, CROWD_QUANTITY_NAMES[quantity],
                       quantity == CROWD_FLOW ? "line" : "area");
    }
    for (size_t i = 0; i < count; i++)
        values[i] = item->runs[i].reading.near_wall;
    item->near_wall = spread_of(values, count);
    for (size_t i = 0; i < count; i++) {
        values[i] = item->runs[i].entry_delay;
        item->unfinished += item->runs[i].status != STATUS_FINISHED;
    }
    item->entry_delay = spread_of(values, count);
    if (item->unfinished > 0)
        text_print(&agreement->notes,
                   "warning: %s: in %u of the %zu simulations, some agents never arrived\n",
                   row->name, item->unfinished, count);
}

static void sum_up(TableAgreement *agreement)
{
    double sum = 0;
    double count = 0;
    for (const RunAgreement *item = agreement->items; item < agreement->items + agreement->count;
         item++) {
        for (CrowdQuantity quantity = 0; quantity < CROWD_QUANTITY_COUNT; quantity++) {
            if (!recorded_run_has(item->recorded, quantity))
                continue;
            const double error = fabs(item->errors[quantity]);
            sum += error;
            count++;
            if (count > 1 && (isnan(agreement->worst_error) || error <= agreement->worst_error))
                continue;
            agreement->worst_error = error;
            agreement->worst = item;
            agreement->worst_quantity = quantity;
        }
    }
    agreement->mean_error = sum / count;
}

bool agreement_measure(TableAgreement *agreement, const RecordingTable *recordings,
                       const ValidationRequest *request, Error *error)
{
    *agreement = (TableAgreement){0};
    SeedRange *usual = POOL_NEW(&agreement->pool, SeedRange, 1);
    *usual = (SeedRange){1, 1, USUAL_SEEDS};
    agreement->seeds =
        request->seeds != NULL ? *request->seeds : (Seeds){{usual, 1, 1}, USUAL_SEEDS};
    const uint64_t seeds = agreement->seeds.count;
    if (seeds > MAX_VALIDATION_RUNS / recordings->count)
        return FAIL(error, FAULT_USAGE, "that makes over %d simulations; give fewer seeds",
                    MAX_VALIDATION_RUNS);
    agreement->count = recordings->count;
    agreement->items = POOL_NEW(&agreement->pool, RunAgreement, agreement->count);
    agreement->runs = POOL_NEW(&agreement->pool, SimulatedRun, agreement->count * seeds);
    for (size_t i = 0; i < agreement->count; i++)
        agreement->items[i] =
            (RunAgreement){&recordings->runs[i], .runs = &agreement->runs[i * seeds]};
    AgreementJob job = {agreement, request};
    if (!jobs_run(agreement->count * seeds, simulate_one, &job, request, error))
        return false;
    for (size_t i = 0; i < agreement->count; i++)
        gather(agreement, &agreement->items[i]);
    sum_up(agreement);
    return true;
}

void agreement_free(TableAgreement *agreement)
{
    for (size_t i = 0; i < agreement->count; i++)
        crowd_meter_free(&agreement->runs[i * agreement->seeds.count].meter);
    text_free(&agreement->notes);
    pool_free(&agreement->pool);
    *agreement = (TableAgreement){0};
}

OutputTable agreement_errors(const TableAgreement *agreement)
{
    OutputTable table =
        OUTPUT_TABLE_WITH_HEADER("name", "quantity", "measured", "simulated", "error");
    for (size_t i = 0; i < agreement->count; i++) {
        const RunAgreement *item = &agreement->items[i];
        for (CrowdQuantity quantity = 0; quantity < CROWD_QUANTITY_COUNT; quantity++) {
            if (!recorded_run_has(item->recorded, quantity))
                continue;
            output_table_add_words(&table, item->recorded->row.name);
            output_table_add_words(&table, CROWD_QUANTITY_NAMES[quantity]);
            output_table_add_number(&table, item->recorded->measured.values[quantity]);
            output_table_add_number(&table, item->simulated[quantity].mean);
            output_table_add_number(&table, item->errors[quantity]);
        }
    }
    return table;
}
