// What a user asks of a table, and the first steps that every analysis shares.
#ifndef THRONG_ANALYSIS_STATISTICS_REQUEST_H
#define THRONG_ANALYSIS_STATISTICS_REQUEST_H

#include "analysis/statistics/report.h"
#include "base/progress.h"
#include "io/table/edit.h"

enum { MAX_PARTS = 1000 }; // of --split

typedef enum { PLOT_USUAL, PLOT_PAIRED, PLOT_BOX, PLOT_QQ, PLOT_HISTOGRAM } PlotKind;

// The largest difference that would not matter; 0 for no test of equivalence.
typedef struct {
    double size;
    bool is_standardised; // Cohen's d, and not the measure's own unit
} EquivalenceBound;

// Starts zeroed. A list is the comma-separated text of its option; one that may be repeated has an
// entry for each time.
typedef struct {
    const char *command; // as typed, for advice that adds options to it
    const char *file, *sheet;
    DecimalMark decimal;
    uint32_t header_line;
    Words where, recode, columns, measures, skipped, ranks, keys;
    const char *split, *by, *id, *levels;
    const char *range, *output; // of `score`
    bool keeps_items;
    const char *predictors;               // of `regress`
    Words between, within, factor_levels; // of `factorial`, as are the next two
    const char *counted;                  // the statuses of --include
    bool keeps_unfinished;                // the caller itself chooses among a sweep's runs
    EquivalenceBound equivalence;
    const char *plot;
    PlotKind plot_kind;
    Progress progress;
} TableRequest;

void request_free(TableRequest *request);

// Whether this is a sweep's runs.csv.
bool table_is_runs(const Table *table);

// Whether a column of that table is a factor. Keys are SECTION.NAME, and no metric has a dot.
bool is_swept_key(const char *name);

// Whether a column of that table gives the size of a run, which is no finding.
bool is_size_of_run(const char *name);

// Reads the table, and keeps the rows that --where asks for. Of a sweep's runs it keeps only the
// finished ones, unless the request itself chooses by status. It needs table_free even after a
// failure.
MUST_USE bool request_load(const TableRequest *request, Table *table, Report *report, Error *error);

// The two halves of that, for a caller that looks at the text first.
MUST_USE bool request_read(const TableRequest *request, Text *text, Error *error);
MUST_USE bool request_parse(const TableRequest *request, const char *text, Table *table,
                            Report *report, Error *error);

// Applies --recode to the columns that `is_chosen` marks.
MUST_USE bool request_recode(const TableRequest *request, Table *table, const bool *is_chosen,
                             Report *report, Error *error);

typedef bool PartJob(const Table *part, void *context, Report *report, Error *error);

// Calls `job` on the table, or with --split on each part of it.
MUST_USE bool request_each_part(const TableRequest *request, const Table *table, PartJob *job,
                                void *context, Report *report, Error *error);

// Lists rows or people that were left out, up to a limit. Starts zeroed.
typedef struct {
    Text names;
    size_t count;
} Dropped;

// `name` is an id, or NULL; `line` is 0 for a person who has several.
void dropped_add(Dropped *dropped, uint32_t line, const char *name);

// Cautions "SUBJECT: dropped 2 WHAT: ...", if any were, and empties the list.
void dropped_report(Dropped *dropped, Report *report, const char *subject, const char *what);

#endif
