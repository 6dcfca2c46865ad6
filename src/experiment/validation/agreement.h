// How closely simulations over several seeds agree with a table's recordings.
#ifndef THRONG_EXPERIMENT_VALIDATION_AGREEMENT_H
#define THRONG_EXPERIMENT_VALIDATION_AGREEMENT_H

#include "experiment/validation/jobs.h"
#include "experiment/validation/recording_table.h"
#include "io/table/output_table.h"

typedef struct {
    const RecordedRun *recorded;
    const SimulatedRun *runs; // by seed; the first keeps its detail
    RunSpread simulated[CROWD_QUANTITY_COUNT];
    double errors[CROWD_QUANTITY_COUNT]; // simulated / measured - 1, of the mean over the seeds
    RunSpread near_wall, entry_delay;
    uint32_t unfinished; // runs in which somebody never arrived
} RunAgreement;

typedef struct {
    RunAgreement *items; // in the table's order
    size_t count;
    Seeds seeds;                    // shares the ranges of those in the request
    double mean_error, worst_error; // absolute; NAN if any error is undefined
    const RunAgreement *worst;      // or the first with an undefined error
    CrowdQuantity worst_quantity;
    SimulatedRun *runs;
    Text notes; // a line each
    Pool pool;
} TableAgreement;

// The recordings must outlast the agreement, which needs agreement_free either way.
MUST_USE bool agreement_measure(TableAgreement *agreement, const RecordingTable *recordings,
                                const ValidationRequest *request, Error *error);
void agreement_free(TableAgreement *agreement); // takes a zeroed one too

// The table of errors.csv.
OutputTable agreement_errors(const TableAgreement *agreement);

#endif
