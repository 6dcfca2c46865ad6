// A folder of affectopt or crowdcluster, open for reading. A file that is missing costs its figures
// and gets a note; one that is damaged is an error.
#ifndef THRONG_ANALYSIS_FIGURES_RESULTS_RESULTS_FOLDER_H
#define THRONG_ANALYSIS_FIGURES_RESULTS_RESULTS_FOLDER_H

#include "analysis/figures/figure_set.h"

typedef enum {
    CELLS_WORDS,
    CELLS_CHOICES,  // `wholes` are their places among the column's `choices`
    CELLS_WHOLES,   // from `least` to `most`
    CELLS_NUMBERS,  // none missing
    CELLS_ESTIMATES // NAN where undefined
} ResultColumnKind;

typedef struct {
    const char *name;
    ResultColumnKind kind;
    const char *const *choices; // ends with NULL
    uint32_t least, most;
    // By row, once it is read. Words and choices have no `numbers`.
    const char **words;
    double *numbers;
    uint32_t *wholes;
} ResultColumn;

// One file's wanted columns.
typedef struct {
    const char *name;
    ResultColumn *columns;
    size_t count, rows;
} ResultTable;

#define LOG_OF(name, columns) ((ResultTable){name, columns, COUNT_OF(columns), 0})

typedef struct {
    const char *path;
    FigureSet *figure_set; // which has the settings
    uint64_t seed_count, first_seed;
    Pool pool;
} ResultsFolder;

// Gives the figure set the folder's settings. It needs results_folder_free even after a failure.
MUST_USE bool results_folder_open(ResultsFolder *results_folder, const char *path,
                                  FigureSet *figure_set, Error *error);
void results_folder_free(ResultsFolder *results_folder);

// NULL if the folder does not have it.
const char *results_folder_find(const ResultsFolder *results_folder, const char *setting);

// These fail if the setting is missing, or is of another kind.
MUST_USE bool results_folder_words(ResultsFolder *results_folder, const char *setting,
                                   const char **words, Error *error);
MUST_USE bool results_folder_number(ResultsFolder *results_folder, const char *setting,
                                    double *value, Error *error);
MUST_USE bool results_folder_whole(ResultsFolder *results_folder, const char *setting,
                                   uint32_t *value, Error *error);
MUST_USE bool results_folder_count_seeds(ResultsFolder *results_folder, Error *error);

const char *results_folder_path(ResultsFolder *results_folder, const char *name);

// If the file is not there, it notes that `needed_for` is left out.
bool results_folder_holds(ResultsFolder *results_folder, const char *name, const char *needed_for);

// Fills the log's columns, and fails if it has no rows.
MUST_USE bool results_folder_read(ResultsFolder *results_folder, ResultTable *log, Error *error);

// Without the quote that a table puts before words that look like a formula, as a log's words are.
const char *results_folder_as_typed(const char *cell);

// The columns that were read, as they stand.
OutputTable log_tabulate(const ResultTable *log);

// Puts the file's path before the message.
#define RESULTS_FOLDER_FAIL(results_folder, name, error, ...)                                      \
    (error_set(error, FAULT_DATA, __VA_ARGS__),                                                    \
     FAIL_AT(error, "%s", results_folder_path(results_folder, name)))

#endif
