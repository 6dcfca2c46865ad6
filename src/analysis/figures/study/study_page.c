// Which figures a study's folder gets, its tables, and what its page says of the data.
#include "analysis/figures/figures.h"
#include "analysis/figures/study/study_trials.h"
#include "analysis/figures/sweep/cells.h"
#include "math/stats/corrections.h"
#include "math/stats/t_tests.h"

#include <stdlib.h>

enum { MOST_COMPARED = 6, MOST_NAMED = 10 };

static const double WELL_TRACKED = 0.9; // of a trial's duration

typedef LIST(const TrialColumn *) DrawnColumns;

static void add_name(Text *names, size_t *count, const char *name)
{
    if (*count < MOST_NAMED)
        text_print(names, "%s%s", *count > 0 ? ", " : "", name);
    else if (*count == MOST_NAMED)
        text_print(names, " and others");
    ++*count;
}

// Adds nothing if there are no names. Frees them.
static void note_names(StudyTrials *study, const char *what, Text *names)
{
    if (names->length > 0)
        text_print(&study->figure_set->notes, "%s: %s\n", what, names->bytes);
    text_free(names);
}

static bool is_worth_drawing(const StudyTrials *study, const TrialColumn *column)
{
    Span span = {INFINITY, -INFINITY};
    for (size_t row = 0; row < study->rows; row++)
        span = (Span){fmin(span.low, column->values[row]), fmax(span.high, column->values[row])};
    return span.low < span.high || (span.low == span.high && column->is_rating);
}

// Ratings come first, since a study is mostly about them.
static DrawnColumns choose_columns(StudyTrials *study)
{
    static const bool OF_RATINGS[] = {true, false};
    DrawnColumns drawn = {0};
    Text constant = {0};
    size_t constants = 0;
    for (size_t turn = 0; turn < COUNT_OF(OF_RATINGS); turn++) {
        for (size_t i = 0; i < study->columns.count; i++) {
            const TrialColumn *column = &study->columns.items[i];
            if (column->is_rating != OF_RATINGS[turn])
                continue;
            if (is_worth_drawing(study, column))
                LIST_PUSH(drawn, column);
            else
                add_name(&constant, &constants, column->name);
        }
    }
    note_names(study, "only in the table of means, since no two trials differ in them", &constant);
    return drawn;
}

static void add_participants(StudyTrials *study)
{
    const TrialColumn *duration = study_column(study, "duration");
    const TrialColumn *tracked = study_column(study, "tracked_time");
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("participant", "order", "trials", "conditions",
                                                 "least_tracked_share", "data");
    Text incomplete = {0};
    Text untracked = {0};
    size_t counts[2] = {0};
    for (uint32_t who = 0; who < study->participants.count; who++) {
        bool *has_had = NEW(bool, study->conditions.count);
        double values[] = {0, 0, NAN};
        size_t last = 0;
        bool is_synthetic = false;
        for (size_t row = 0; row < study->rows; row++) {
            if (study->participants.of_row[row] != who)
                continue;
            values[0]++;
            values[1] += !has_had[study->conditions.of_row[row]];
            has_had[study->conditions.of_row[row]] = true;
            if (duration != NULL && tracked != NULL)
                values[2] = fmin(values[2], ratio(tracked->values[row], duration->values[row]));
            is_synthetic |= study->is_synthetic[row];
            last = row;
        }
        free(has_had);
        const char *name = study->participants.names[who];
        output_table_add_words(&table, name);
        output_table_add_words(&table, study->orders.names[study->orders.of_row[last]]);
        for (size_t i = 0; i < COUNT_OF(values); i++)
            output_table_add_number(&table, values[i]);
        output_table_add_words(&table, is_synthetic ? "synthetic" : "recorded");
        if (values[1] < study->conditions.count)
            add_name(&incomplete, &counts[0], name);
        if (values[2] < WELL_TRACKED)
            add_name(&untracked, &counts[1], name);
    }
    note_names(study, "these lack a condition, and count only in those that they had", &incomplete);
    note_names(study, "these were tracked for under 90% of some trial, which shortens its sums",
               &untracked);
    figure_set_add_table(study->figure_set, "participants",
                         "Each participant's order and finished trials, and the least share of a "
                         "trial for which they were tracked.",
                         &table);
}

static void add_means(StudyTrials *study)
{
    OutputTable table =
        OUTPUT_TABLE_WITH_HEADER("measure", "condition", "n", "mean", "sd", "ci_low", "ci_high");
    for (size_t i = 0; i < study->columns.count; i++) {
        Pool pool = {0};
        const TrialColumn *column = &study->columns.items[i];
        const ParticipantMeans means =
            participant_means(study, column, &study->conditions, NO_LABEL, &pool);
        for (size_t level = 0; level < means.levels; level++) {
            const Sample sample = participant_sample(&means, level, &pool);
            const Estimate estimate = estimate_of(sample);
            const double values[] = {(double)sample.count, estimate.mean, sample_moments(sample).sd,
                                     estimate.low, estimate.high};
            output_table_add_words(&table, column->name);
            output_table_add_words(&table, study->conditions.names[level]);
            for (size_t k = 0; k < COUNT_OF(values); k++)
                output_table_add_number(&table, values[k]);
        }
        pool_free(&pool);
    }
    study_add_table(study, "means",
                    "Means over the participants in each condition, with 95% confidence intervals.",
                    &table);
}

static Sample paired_differences(const ParticipantMeans *means, size_t x, size_t y, Pool *pool)
{
    double *values = POOL_NEW(pool, double, means->participants);
    size_t count = 0;
    for (size_t who = 0; who < means->participants; who++) {
        values[count] = participant_mean(means, x, who) - participant_mean(means, y, who);
        count += isnan(values[count]) ? 0 : 1;
    }
    return (Sample){values, count};
}

static void add_differences_of(StudyTrials *study, const TrialColumn *column, OutputTable *table)
{
    enum { MOST_PAIRS = MOST_COMPARED * (MOST_COMPARED - 1) / 2 };
    Pool pool = {0};
    const ParticipantMeans means =
        participant_means(study, column, &study->conditions, NO_LABEL, &pool);
    const char *names[MOST_PAIRS];
    Sample samples[MOST_PAIRS];
    double p[MOST_PAIRS];
    double holm[MOST_PAIRS];
    size_t count = 0;
    for (size_t x = 0; x < means.levels; x++) {
        for (size_t y = x + 1; y < means.levels; y++, count++) {
            names[count] = pool_print(&pool, "%s minus %s", study->conditions.names[x],
                                      study->conditions.names[y]);
            samples[count] = paired_differences(&means, x, y, &pool);
            p[count] = t_test_paired(samples[count]).p;
        }
    }
    correct_holm(p, count, holm);
    for (size_t i = 0; i < count; i++) {
        output_table_add_words(table, column->name);
        output_table_add_words(table, names[i]);
        style_add_contrast(table, samples[i].count, t_test_paired(samples[i]), holm[i]);
    }
    pool_free(&pool);
}

static void add_differences(StudyTrials *study, const DrawnColumns *drawn)
{
    if (study->conditions.count < 2 || study->conditions.count > MOST_COMPARED ||
        study->participants.count < 2 || drawn->count == 0)
        return;
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("measure", "contrast", CONTRAST_COLUMNS);
    for (size_t i = 0; i < drawn->count; i++)
        add_differences_of(study, drawn->items[i], &table);
    study_add_table(study, "differences",
                    "Differences between conditions, paired by participant, with 95% confidence "
                    "intervals and t tests. Holm's correction is over the pairs of one measure. "
                    "These ignore the order, which `statsreport factorial` takes into account.",
                    &table);
}

static void describe_study(StudyTrials *study)
{
    FigureSet *figure_set = study->figure_set;
    if (study->warning != NULL) {
        figure_set->title =
            pool_print(&figure_set->pool, "%s: %s", study->warning, figure_set->title);
        text_print(&figure_set->notes,
                   "rehearsed trials are synthetic: a script played them, and they say nothing "
                   "about people\n");
    }
    const struct {
        const char *name;
        size_t count;
    } sizes[] = {{"participants", study->participants.count},
                 {"conditions", study->conditions.count},
                 {"orders", study->orders.count},
                 {"trials", study->rows}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        figure_set_add_setting(figure_set, sizes[i].name,
                               pool_print(&study->pool, "%zu", sizes[i].count));
}

static bool draw(StudyTrials *study, Progress progress, Error *error)
{
    describe_study(study);
    study_apply_design(study);
    DrawnColumns drawn = choose_columns(study);
    figure_set_add_heading(study->figure_set, "By condition");
    study_draw_by_condition(study, drawn.items, drawn.count);
    study_draw_zones(study);
    const bool ok = study_draw_paths(study, progress, error);
    if (ok && drawn.count > 0) {
        study_draw_by_order(study, drawn.items, drawn.count);
        study_draw_by_position(study, drawn.items, drawn.count);
    }
    figure_set_add_heading(study->figure_set, "Tables");
    add_participants(study);
    add_means(study);
    add_differences(study, &drawn);
    free((void *)drawn.items);
    return ok;
}

bool figures_of_study(const FiguresRequest *request, FigureSet *figure_set, Error *error)
{
    StudyTrials study;
    const bool ok = study_trials_read(&study, request->path, figure_set, error) &&
                    draw(&study, request->progress, error);
    study_trials_free(&study);
    return ok;
}
