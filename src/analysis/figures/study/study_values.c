// A study's measures and ratings: by condition, by order, and by the trial's position.
#include "analysis/figures/study/study_trials.h"
#include "analysis/figures/sweep/kinds.h"

enum { MOST_ACROSS = 6, MOST_ROWS = 60 }; // conditions side by side, and one above another
enum { MOST_JOINED_POSITIONS = 12, COLOUR_PARTICIPANT = 0 };

#define MEANS_EXPLAINED "diamonds and bars are means with 95% confidence intervals."

// Values run up the panel unless it lies, with a row for each level.
static MarkPosition stroke(bool lies, double place, double value, double place2, double value2)
{
    return lies ? (MarkPosition){value, -place, value2, -place2}
                : (MarkPosition){place, value, place2, value2};
}

static void add_estimate(Panel *panel, bool lies, size_t colour, double place, Estimate estimate)
{
    panel_add(panel, MARK_BOLD_LINES, colour,
              stroke(lies, place, estimate.low, place, estimate.high));
    panel_add(panel, MARK_BOLD_DOTS, colour,
              stroke(lies, place, estimate.mean, place, estimate.mean));
}

// Each participant keeps one offset, so that equal ratings do not hide one another.
static void add_participants(Panel *panel, const ParticipantMeans *means, bool lies, bool joins)
{
    const double width = means->participants > 1 ? 0.24 : 0;
    for (size_t who = 0; who < means->participants; who++) {
        const double offset = width * (fmod(0.618034 * (double)who, 1) - 0.5);
        for (size_t level = 0; joins && level + 1 < means->levels; level++)
            panel_add(panel, MARK_THIN_LINES, COLOUR_GREY,
                      stroke(lies, (double)level + 1 + offset, participant_mean(means, level, who),
                             (double)level + 2 + offset, participant_mean(means, level + 1, who)));
        for (size_t level = 0; level < means->levels; level++) {
            const double place = (double)level + 1 + offset;
            const double value = participant_mean(means, level, who);
            panel_add(panel, MARK_DOTS, COLOUR_PARTICIPANT,
                      stroke(lies, place, value, place, value));
        }
    }
}

// The axis then holds the whole scale, and still grows for an interval that passes its end.
static void add_scale_ends(Panel *panel, bool lies, Span scale, size_t levels)
{
    const double ends[] = {scale.low, scale.high};
    for (size_t i = 0; scale.low < scale.high && i < COUNT_OF(ends); i++)
        panel_add(panel, MARK_DASHES, COLOUR_GREY,
                  stroke(lies, 0.4, ends[i], (double)levels + 0.6, ends[i]));
}

// They lead the eye from a row's name to its values.
static void add_row_lines(Panel *panel, const ParticipantMeans *means, Span scale)
{
    Span span = scale.low < scale.high ? scale : (Span){NAN, NAN};
    for (size_t i = 0; i < means->levels * means->participants; i++)
        span = (Span){fmin(span.low, means->values[i]), fmax(span.high, means->values[i])};
    for (size_t row = 1; row <= means->levels; row++)
        panel_add(panel, MARK_THIN_LINES, COLOUR_GREY,
                  stroke(true, (double)row, span.low, (double)row, span.high));
}

static void add_levels(StudyTrials *study, const TrialColumn *column, const Labels *factor,
                       Panel *panel, OutputTable *data)
{
    Pool pool = {0};
    const bool lies = panel->y_tics.count > 0;
    const ParticipantMeans means = participant_means(study, column, factor, NO_LABEL, &pool);
    if (lies)
        add_row_lines(panel, &means, column->scale);
    add_scale_ends(panel, lies, column->scale, factor->count);
    add_participants(panel, &means, lies, !lies && factor->count <= MOST_JOINED_POSITIONS);
    for (size_t level = 0; level < factor->count; level++) {
        const Sample sample = participant_sample(&means, level, &pool);
        const double beside = level == 0 && factor->count > 1 && !lies ? -0.25 : 0.25;
        if (sample.count > 1)
            add_estimate(panel, lies, COLOUR_INK, (double)level + 1 + beside, estimate_of(sample));
        else if (means.participants == 1)
            add_estimate(panel, lies, COLOUR_PARTICIPANT, (double)level + 1, estimate_of(sample));
        for (size_t who = 0; who < means.participants; who++) {
            if (isnan(participant_mean(&means, level, who)))
                continue;
            output_table_add_words(data, column->name);
            output_table_add_words(data, factor->names[level]);
            output_table_add_words(data, study->participants.names[who]);
            output_table_add_number(data, participant_mean(&means, level, who));
        }
    }
    pool_free(&pool);
}

// A row for each condition, named as far as there is room.
static Panel lying_panel(StudyTrials *study, const char *label)
{
    const size_t count = study->conditions.count;
    const size_t stride = (count + MOST_ROWS - 1) / MOST_ROWS;
    Tic *tics = POOL_NEW(&study->pool, Tic, count);
    size_t named = 0;
    for (size_t level = 0; level < count; level += stride)
        tics[named++] = (Tic){-(double)(level + 1), study->conditions.names[level]};
    return (Panel){study->warning, label, .y_span = {-0.6 - (double)count, -0.4},
                   .y_tics = {tics, named}, .height = 1 + 0.17 * (double)max_size(named, 6)};
}

static Panel standing_panel(const StudyTrials *study, const char *label)
{
    return (Panel){study->warning, "Condition", label, study->conditions.names,
                   .category_count = study->conditions.count};
}

static const char *of_participants(const StudyTrials *study, bool are_joined)
{
    if (study->participants.count == 1)
        return "The values are those of the one participant.";
    return are_joined ? "A dot is a participant, whose values a line joins; " MEANS_EXPLAINED
                      : "A dot is a participant; " MEANS_EXPLAINED;
}

void study_draw_by_condition(StudyTrials *study, const TrialColumn *const *columns, size_t count)
{
    const bool lies = study->conditions.count > MOST_ACROSS;
    for (size_t i = 0; i < count; i++) {
        Figure figure = {.panel_width = lies ? 5 : 0};
        OutputTable data = OUTPUT_TABLE_WITH_HEADER("measure", "condition", "participant", "value");
        Panel *panel = figure_add_panel(&figure, lies ? lying_panel(study, columns[i]->label)
                                                      : standing_panel(study, columns[i]->label));
        add_levels(study, columns[i], &study->conditions, panel, &data);
        study_add_figure(study, pool_print(&study->pool, "%s-by-condition", columns[i]->name),
                         pool_print(&study->pool, "%s by condition.%s %s", columns[i]->label,
                                    columns[i]->wording, of_participants(study, !lies)),
                         &figure, &data);
    }
}

static void add_orders(StudyTrials *study, const TrialColumn *column, Panel *panel,
                       OutputTable *data)
{
    Pool pool = {0};
    add_scale_ends(panel, false, column->scale, study->conditions.count);
    for (uint32_t order = 0; order < study->orders.count; order++) {
        const ParticipantMeans means =
            participant_means(study, column, &study->conditions, order, &pool);
        double before = NAN;
        for (size_t level = 0; level < means.levels; level++) {
            const Sample sample = participant_sample(&means, level, &pool);
            const Estimate estimate = estimate_of(sample);
            const double x = (double)level + 1 + 0.4 * ((order + 0.5) / study->orders.count - 0.5);
            panel_add(panel, MARK_LINES, order, (MarkPosition){x - 1, before, x, estimate.mean});
            // The interval of two values is 25 times their distance from the mean.
            add_estimate(panel, false, order, x,
                         sample.count > 2 ? estimate
                                          : (Estimate){.mean = estimate.mean, .low = NAN});
            before = estimate.mean;
            output_table_add_words(data, column->name);
            output_table_add_words(data, study->orders.names[order]);
            output_table_add_words(data, study->conditions.names[level]);
            const double values[] = {(double)sample.count, estimate.mean, estimate.low,
                                     estimate.high};
            for (size_t i = 0; i < COUNT_OF(values); i++)
                output_table_add_number(data, values[i]);
        }
    }
    pool_free(&pool);
}

void study_draw_by_order(StudyTrials *study, const TrialColumn *const *columns, size_t count)
{
    if (study->orders.count < 2 || study->orders.count > PALETTE_SIZE ||
        study->conditions.count > MOST_ACROSS)
        return;
    figure_set_add_heading(study->figure_set, "By condition and order");
    for (size_t first = 0; first < count; first += PANELS_A_PAGE) {
        Figure figure = {.most_columns = 2};
        OutputTable data = OUTPUT_TABLE_WITH_HEADER("measure", "order", "condition", "n", "mean",
                                                    "ci_low", "ci_high");
        for (size_t i = first; i < min_size(first + PANELS_A_PAGE, count); i++)
            add_orders(study, columns[i],
                       figure_add_panel(&figure, standing_panel(study, columns[i]->label)), &data);
        for (uint32_t order = 0; order < study->orders.count; order++)
            figure_add_legend(&figure, MARK_BOLD_DOTS, order,
                              pool_print(&figure.pool, "Order: %s", study->orders.names[order]));
        study_add_figure(study, pool_print(&study->pool, "by-order-%zu", first / PANELS_A_PAGE + 1),
                         "The means of the participants who had each order of the conditions, with "
                         "95% confidence intervals where there are at least three. Lines that are "
                         "not parallel suggest that the order changed the conditions' effect.",
                         &figure, &data);
    }
}

void study_draw_by_position(StudyTrials *study, const TrialColumn *const *columns, size_t count)
{
    const Labels *positions = &study->positions;
    if (positions->count < 2)
        return;
    figure_set_add_heading(study->figure_set, "By the trial's position");
    const size_t stride = (positions->count + MOST_JOINED_POSITIONS - 1) / MOST_JOINED_POSITIONS;
    Tic tics[MOST_JOINED_POSITIONS];
    size_t named = 0;
    for (size_t level = 0; level < positions->count; level += stride)
        tics[named++] = (Tic){(double)level + 1, positions->names[level]};
    for (size_t first = 0; first < count; first += PANELS_A_PAGE) {
        Figure figure = {.most_columns = 2};
        OutputTable data = OUTPUT_TABLE_WITH_HEADER("measure", "trial", "participant", "value");
        for (size_t i = first; i < min_size(first + PANELS_A_PAGE, count); i++) {
            const Panel panel = {study->warning, "Trial", columns[i]->label,
                                 .x_span = {0.4, positions->count + 0.6}, .x_tics = {tics, named}};
            add_levels(study, columns[i], positions, figure_add_panel(&figure, panel), &data);
        }
        study_add_figure(
            study, pool_print(&study->pool, "by-trial-%zu", first / PANELS_A_PAGE + 1),
            pool_print(&study->pool,
                       "By the trial's position in the session, whatever its condition. Where the "
                       "orders are balanced, a trend shows practice or fatigue. %s",
                       of_participants(study, stride == 1)),
            &figure, &data);
    }
}

enum { ZONES = 4 };
static const struct {
    const char *column, *words;
    size_t colour;
} ZONE_BARS[ZONES] = {{"time_intimate", "Intimate", 1},
                      {"time_personal", "Personal", 4},
                      {"time_social", "Social", 5},
                      {"time_public", "Public", COLOUR_GREY}};

// Each trial's share of its tracked time, as a percentage.
static TrialColumn zone_shares(StudyTrials *study, const TrialColumn *const *zones, size_t zone)
{
    double *shares = POOL_NEW(&study->pool, double, study->rows);
    for (size_t row = 0; row < study->rows; row++) {
        double whole = 0;
        for (size_t other = 0; other < ZONES; other++)
            whole += zones[other]->values[row];
        shares[row] = 100 * ratio(zones[zone]->values[row], whole);
    }
    return (TrialColumn){.values = shares};
}

void study_draw_zones(StudyTrials *study)
{
    const TrialColumn *zones[ZONES];
    for (size_t zone = 0; zone < ZONES; zone++) {
        zones[zone] = study_column(study, ZONE_BARS[zone].column);
        if (zones[zone] == NULL)
            return;
    }
    Figure figure = {.panel_width = 5};
    OutputTable data = OUTPUT_TABLE_WITH_HEADER("condition", "zone", "share_percent");
    Panel *panel = figure_add_panel(&figure, lying_panel(study, "Share of the tracked time (%)"));
    panel->x_span = (Span){0, 100};
    double *ends = POOL_NEW(&study->pool, double, study->conditions.count);
    for (size_t zone = 0; zone < ZONES; zone++) {
        const TrialColumn shares = zone_shares(study, zones, zone);
        const ParticipantMeans means =
            participant_means(study, &shares, &study->conditions, NO_LABEL, &figure.pool);
        for (size_t level = 0; level < means.levels; level++) {
            const double share = estimate_of(participant_sample(&means, level, &figure.pool)).mean;
            panel_add(panel, MARK_BARS, ZONE_BARS[zone].colour,
                      stroke(true, (double)level + 1.35, ends[level], (double)level + 0.65,
                             ends[level] + share));
            ends[level] += share;
            output_table_add_words(&data, study->conditions.names[level]);
            output_table_add_words(&data, ZONE_BARS[zone].words);
            output_table_add_number(&data, share);
        }
        figure_add_legend(&figure, MARK_BARS, ZONE_BARS[zone].colour, ZONE_BARS[zone].words);
    }
    study_add_figure(study, "zones",
                     "The share of the tracked time in each of Hall's zones of the nearest person "
                     "in sight, as a mean over the participants.",
                     &figure, &data);
}
