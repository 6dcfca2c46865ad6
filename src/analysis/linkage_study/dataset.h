// The rows to cluster: numeric columns of a table, the constants of a trace's agents, or items
// whose distances a table gives.
#ifndef THRONG_ANALYSIS_LINKAGE_STUDY_DATASET_H
#define THRONG_ANALYSIS_LINKAGE_STUDY_DATASET_H

#include "analysis/statistics/request.h"
#include "math/linkage/method.h"

enum { MAX_CLUSTER_ROWS = 2000000, MAX_CLUSTER_COLUMNS = 1000 };

// What a table's numbers are.
typedef enum { INPUT_AUTO, INPUT_OBSERVATIONS, INPUT_DISTANCES, INPUT_SIMILARITIES } InputKind;

// In that order; ends with NULL.
extern const char *const INPUT_NAMES[];

typedef struct {
    TableRequest table; // its file, sheet, decimal mark, header line, where, columns and skipped
    InputKind input;
    bool standardises;
    const char *truth; // the column of known classes, which is not clustered; or NULL
} DataRequest;

typedef struct {
    const char *file;
    DataMatrix samples;
    double *values; // the samples' own
    const char **columns;
    bool holds_distances; // the samples are for DISTANCE_GIVEN, and their columns unnamed
    bool was_doubted;     // a caution has said that they may be no observations
    uint32_t *origins;    // for each of the samples, its row among those read
    // Of all the rows read, dropped ones too.
    uint32_t rows_read;
    const char **ids;        // NULL if the table has none
    uint32_t *lines;         // zeros for a trace
    const uint32_t *classes; // by the truth, or NO_LABEL; NULL if there is no truth
    uint32_t class_count;
    Pool pool;
} Dataset;

#define WARD_ON_GIVEN "Ward's linkage takes the given distances to be Euclidean, and not squared."

// Drops and names the rows that lack a value. Needs dataset_free even after a failure.
MUST_USE bool dataset_load(Dataset *data, const DataRequest *request, Report *report, Error *error);
void dataset_free(Dataset *data);

// Names the samples for which the distance is undefined.
Dropped dataset_without(const Dataset *data, Distance distance);

// Drops those, with a caution.
void dataset_drop_without(Dataset *data, Distance distance, Report *report);

MUST_USE bool dataset_require_two(const Dataset *data, Error *error);

// "O, C, E, A, N"
const char *dataset_column_list(const Dataset *data, Pool *pool);

#endif
