#include "analysis/figures/study/study_trials.h"

#include "base/config/key.h"
#include "base/maths.h"
#include "experiment/study/trial_measures.h"
#include "io/table/file.h"

#include <stdlib.h>

enum { MOST_CELLS = 4000000 }; // participants times conditions or trials

static bool read_labels(StudyTrials *study, const char *name, LabelKind kind, Labels *labels,
                        Error *error)
{
    size_t column = 0;
    if (!table_require(&study->table, name, &column, error))
        return false;
    *labels = labels_read(&study->table, column, kind, &study->pool);
    for (size_t row = 0; row < study->rows; row++) {
        if (labels->of_row[row] == NO_LABEL) {
            error_set(error, FAULT_DATA, "the cell is blank; fill it in, or remove the row");
            return table_fail_at(&study->table, row, column, error);
        }
    }
    return (uint64_t)labels->count * study->participants.count <= MOST_CELLS ||
           kind == LABELS_OF_PEOPLE ||
           FAIL(error, FAULT_DATA,
                "%s: %u participants by %u values of '%s' are over the limit of %d; draw a part",
                study->table.name, study->participants.count, labels->count, name, MOST_CELLS);
}

// Whether this is the column that says synthetic or recorded.
static bool read_origin(StudyTrials *study, size_t column)
{
    const char **cells = pool_adopt(&study->pool, table_strings(&study->table, column));
    bool is_origin = false;
    for (size_t row = 0; row < study->rows; row++) {
        const bool is_synthetic = text_same_name(cells[row], "synthetic");
        study->is_synthetic[row] |= is_synthetic;
        is_origin |= is_synthetic || text_same_name(cells[row], "recorded");
    }
    return is_origin;
}

static bool is_design_column(const char *name)
{
    static const char *const NAMES[] = {"participant", "order", "condition", "trial"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (text_same_name(name, NAMES[i]))
            return true;
    }
    return false;
}

// A damaged measure is an error. Any other column may be the experimenter's own, and hold words.
static bool read_column(StudyTrials *study, size_t column, Error *error)
{
    Pool *pool = &study->pool;
    const char *name = study->table.columns[column].name;
    if (is_design_column(name) || read_origin(study, column))
        return true;
    MetricInfo info;
    const bool is_measure = trial_measure_info(name, &info, pool);
    double *values = POOL_NEW(pool, double, study->rows);
    if (!table_numbers(&study->table, column, values, error)) {
        text_print(&study->figure_set->notes, "a column is not drawn: %s\n", error->message);
        return !is_measure;
    }
    const char *label = !is_measure          ? name_as_words(name, pool)
                        : *info.unit == '\0' ? info.label
                                             : pool_print(pool, "%s (%s)", info.label, info.unit);
    LIST_PUSH(study->columns, (TrialColumn){name, label, values, !is_measure, .wording = ""});
    return true;
}

static bool read_columns(StudyTrials *study, Error *error)
{
    size_t trial = NO_COLUMN;
    study->rows = table_rows(&study->table);
    study->is_synthetic = POOL_NEW(&study->pool, bool, study->rows);
    if (study->rows == 0)
        return FAIL(error, FAULT_DATA,
                    "%s: no trial has been finished yet, so nothing can be drawn",
                    study->table.name);
    if (!read_labels(study, "participant", LABELS_OF_PEOPLE, &study->participants, error) ||
        !read_labels(study, "order", LABELS_OF_LEVELS, &study->orders, error) ||
        !read_labels(study, "condition", LABELS_OF_LEVELS, &study->conditions, error) ||
        !table_find(&study->table, "trial", &trial, error) ||
        (trial != NO_COLUMN &&
         !read_labels(study, "trial", LABELS_OF_LEVELS, &study->positions, error)))
        return false;
    for (size_t column = 0; column < study->table.column_count; column++) {
        if (!read_column(study, column, error))
            return false;
    }
    size_t synthetic = 0;
    for (size_t row = 0; row < study->rows; row++)
        synthetic += study->is_synthetic[row];
    if (synthetic > 0)
        study->warning = synthetic == study->rows ? "Synthetic data" : "Partly synthetic data";
    return true;
}

bool study_trials_read(StudyTrials *study, const char *folder, FigureSet *figure_set, Error *error)
{
    *study = (StudyTrials){.folder = folder, .figure_set = figure_set};
    const char *path = pool_print(&study->pool, "%s/trials.csv", folder);
    Text text = {0};
    const bool ok =
        table_file_read(path, NULL, (size_t)MAX_TABLE_MEBIBYTES * MEBIBYTE, &text, error) &&
        table_parse(&study->table, path, text_string(&text), (TableOptions){0}, error) &&
        read_columns(study, error);
    text_free(&text);
    return ok;
}

void study_trials_free(StudyTrials *study)
{
    table_free(&study->table);
    free(study->columns.items);
    pool_free(&study->pool);
}

const TrialColumn *study_column(const StudyTrials *study, const char *name)
{
    for (size_t i = 0; i < study->columns.count; i++) {
        if (strcmp(study->columns.items[i].name, name) == 0)
            return &study->columns.items[i];
    }
    return NULL;
}

ParticipantMeans participant_means(const StudyTrials *study, const TrialColumn *column,
                                   const Labels *factor, uint32_t order, Pool *pool)
{
    const size_t people = study->participants.count;
    double *sums = POOL_NEW(pool, double, factor->count *people);
    double *counts = NEW(double, factor->count *people);
    for (size_t row = 0; row < study->rows; row++) {
        if (isnan(column->values[row]) || (order != NO_LABEL && study->orders.of_row[row] != order))
            continue;
        const size_t cell = factor->of_row[row] * people + study->participants.of_row[row];
        sums[cell] += column->values[row];
        counts[cell]++;
    }
    for (size_t cell = 0; cell < factor->count * people; cell++)
        sums[cell] = ratio(sums[cell], counts[cell]);
    free(counts);
    return (ParticipantMeans){sums, factor->count, people};
}

Sample participant_sample(const ParticipantMeans *means, size_t level, Pool *pool)
{
    double *values = POOL_NEW(pool, double, means->participants);
    size_t count = 0;
    for (size_t who = 0; who < means->participants; who++) {
        if (!isnan(participant_mean(means, level, who)))
            values[count++] = participant_mean(means, level, who);
    }
    return (Sample){values, count};
}

static const char *marked(StudyTrials *study, const char *caption, OutputTable *table)
{
    if (study->warning == NULL)
        return caption;
    OutputTable wider = {.columns = table->columns + 1, .pool = table->pool};
    for (size_t i = 0; i < table->cells.count; i++) {
        LIST_PUSH(wider.cells, table->cells.items[i]);
        if ((i + 1) % table->columns == 0)
            output_table_add_words(&wider, i < table->columns ? "note" : study->warning);
    }
    free(table->cells.items);
    *table = wider;
    return pool_print(&study->pool, "%s, from a rehearsal. %s", study->warning, caption);
}

void study_add_figure(StudyTrials *study, const char *stem, const char *caption, Figure *figure,
                      OutputTable *data)
{
    caption = marked(study, caption, data);
    figure_set_add_figure(study->figure_set, stem, caption, figure, data);
}

void study_add_table(StudyTrials *study, const char *stem, const char *caption, OutputTable *table)
{
    caption = marked(study, caption, table);
    figure_set_add_table(study->figure_set, stem, caption, table);
}
