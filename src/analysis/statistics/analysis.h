// An analysis is a descriptor. The shared code finds each measure's samples in a wide or a long
// table, has the analysis work on them one measure at a time, and then has it present them all.
#ifndef THRONG_ANALYSIS_STATISTICS_ANALYSIS_H
#define THRONG_ANALYSIS_STATISTICS_ANALYSIS_H

#include "analysis/statistics/request.h"
#include "math/stats/sample.h"

enum { MAX_FACTOR_LEVELS = 200 };

typedef enum {
    DESIGN_MATCHED,      // the same people in each condition: --columns, or --by with --id
    DESIGN_GROUPS,       // --by
    DESIGN_MAYBE_GROUPS, // --by, or one group
} StudyDesign;

// Why a report in text gives one of several measures a mention in place of a row.
typedef enum {
    SKIP_NONE,
    SKIP_ZERO_ELSEWHERE, // a sweep's metric that is never 0 in one level, and always in the others
    SKIP_ONE_LEVEL,      // no other level has a value
    SKIP_IDENTICAL,      // each person has one value in all conditions
    SKIP_CONSTANT,
    SKIP_EMPTY,
} SkipReason;

typedef struct {
    SkipReason reason;
    size_t level; // the one that has values
    double mean;  // there
} Skip;

typedef struct {
    const char *name;
    const char *quantity;      // for an axis: the name or label, or "value" in a wide table
    const char *const *levels; // the conditions or groups; a lone group's name is ""
    const char *const *titles; // the same for people to read: "position 1" where the level is "1"
    size_t level_count;
    // A sample a level, of the same people in the same order if matched. They last only for
    // `analyse`.
    const Sample *samples;
    const size_t *rows;     // by level, missing values included
    const Moments *moments; // by level
    bool by_ranks;          // --ranks names it
    void *result;           // the analysis's own
    const char *label;      // in a table: the name, or in text the label of a sweep's metric
    const char *heading;    // the same, with the name beside a label
    const char *factor;     // for an axis: the label of the swept key that has the levels, or NULL
    EquivalenceBound equivalence;
    bool is_wide, is_matched;
    Skip skip;
} Measure;

static inline bool is_skipped(const Measure *measure)
{
    return measure->skip.reason != SKIP_NONE;
}

typedef struct {
    StudyDesign design;
    bool takes_two; // exactly two levels, and not two or more
    PlotKind usual_plot;
    size_t result_size;
    // Fills `measure->result`, with anything further from `pool`, and gives its cautions.
    void (*analyse)(Measure *measure, Pool *pool, Report *report);
    void (*present)(const Measure *measures, size_t count, Report *report);
} Analysis;

extern const Analysis PAIRED_ANALYSIS, INDEPENDENT_ANALYSIS, ANOVA_ANALYSIS, REPEATED_ANALYSIS,
    DESCRIBE_ANALYSIS;

// Fills the report, and its figure if a plot is asked for.
MUST_USE bool analysis_run(const Analysis *analysis, const TableRequest *request, Report *report,
                           Error *error);

#endif
