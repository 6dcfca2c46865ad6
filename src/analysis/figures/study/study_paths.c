// Where the participants went in each condition, on its plan, with the observation points.
#include "analysis/figures/study/study_trials.h"
#include "analysis/figures/sweep/kinds.h"
#include "analysis/figures/trace/plan.h"
#include "analysis/statistics/measure_maps.h"
#include "base/input.h"
#include "engine/sim/credit.h"
#include "experiment/study/trial_files.h"
#include "experiment/study/trial_measures.h"
#include "experiment/study/walked_path.h"
#include "io/recordings/visitor_rows.h"
#include "models/registry.h"

#include <stdlib.h>

enum { MOST_FAULTS_NAMED = 3, COLOUR_POINT = COLOUR_INK };

static const double MARGIN = 3; // m round the paths, where only they are shown

typedef struct {
    size_t row;
    WalkedPath path;
} TrialPath;

typedef struct {
    LIST(TrialPath) paths;
    TrialPoint *points; // of its first trial
    size_t point_count;
    const char *wkt; // NULL until a trace is read
    Polyline plan;
    const char *credit; // of the plan, or NULL
    LIST(Point) seats;
    Box visited;
} ConditionPaths;

typedef struct {
    StudyTrials *study;
    ConditionPaths *conditions;
    size_t faults;
} StudyPaths;

static bool read_seats(Trace *trace, ConditionPaths *own, Error *error)
{
    const Model *model = model_named(trace->header.model);
    if (model == NULL || !model->is_seated || trace->frame_count == 0)
        return true;
    Frame frame;
    if (!trace_read_frame(trace, 0, &frame, error))
        return false;
    uint32_t visitor = 0;
    const bool has_visitor = trace_find_visitor(&trace->header, &visitor);
    for (uint32_t row = 0; row < frame.count; row++) {
        if (!has_visitor || frame.ids[row] != trace->header.ids[visitor])
            LIST_PUSH(own->seats, (Point){frame.x[row], frame.y[row]});
    }
    return true;
}

static bool read_plan(const char *folder, ConditionPaths *own, Pool *pool, Error *error)
{
    const char *path = pool_print(pool, "%s/" TRIAL_TRACE, folder);
    Trace trace;
    Polyline plan;
    const bool ok = trace_open(&trace, path, error) &&
                    polyline_parse_area(path, trace.header.wkt, pool, &plan, error) &&
                    read_seats(&trace, own, error);
    if (ok) {
        own->wkt = pool_copy(pool, trace.header.wkt);
        own->plan = plan;
        own->credit = trace_credit(&trace.header, pool);
    }
    trace_close(&trace);
    return ok;
}

static void keep_points(const TrialFiles *files, ConditionPaths *own, Pool *pool)
{
    own->point_count = files->point_count;
    own->points = POOL_NEW(pool, TrialPoint, files->point_count);
    for (size_t i = 0; i < files->point_count; i++) {
        own->points[i] = files->points[i];
        own->points[i].name = pool_copy(pool, files->points[i].name);
        own->visited = box_joined(own->visited, (Box){own->points[i].at, own->points[i].at});
    }
}

static bool read_trial(StudyPaths *all, size_t row, Error *error)
{
    StudyTrials *study = all->study;
    ConditionPaths *own = &all->conditions[study->conditions.of_row[row]];
    Pool scratch = {0};
    const char *number = study->positions.names[study->positions.of_row[row]];
    const char *folder = pool_print(&scratch, "%s/participants/%s/trial-%s%s", study->folder,
                                    study->participants.names[study->participants.of_row[row]],
                                    strlen(number) == 1 ? "0" : "", number);
    TrialFiles files;
    bool ok = trial_files_read(&files, folder, &scratch, error);
    if (ok) {
        const WalkedPath path = walked_path(&files.head);
        for (size_t i = 0; i < path.count; i++)
            own->visited = box_joined(own->visited, (Box){path.items[i].at, path.items[i].at});
        LIST_PUSH(own->paths, (TrialPath){row, path});
        if (own->point_count == 0)
            keep_points(&files, own, &study->pool);
        ok = own->wkt != NULL || read_plan(folder, own, &study->pool, error);
    }
    pool_free(&scratch);
    return ok;
}

// Conditions with one plan have one view. It is all of the plan, unless the paths fill little of
// it.
static Box view_of(const StudyPaths *all, const ConditionPaths *own)
{
    Box visited = own->visited;
    for (size_t i = 0; own->wkt != NULL && i < all->study->conditions.count; i++) {
        const ConditionPaths *other = &all->conditions[i];
        if (other->wkt != NULL && strcmp(other->wkt, own->wkt) == 0)
            visited = box_joined(visited, other->visited);
    }
    const Box close = {{visited.low.x - MARGIN, visited.low.y - MARGIN},
                       {visited.high.x + MARGIN, visited.high.y + MARGIN}};
    if (own->wkt == NULL)
        return close;
    const Box plan = polyline_box(&own->plan);
    return own->seats.count == 0 && box_longer_side(close) < box_longer_side(plan) / 3
               ? close
               : box_joined(plan, visited);
}

static size_t colour_of(const StudyTrials *study, uint32_t participant)
{
    return study->participants.count <= PALETTE_SIZE ? participant : 0;
}

// Returns whether it has a break.
static bool add_path(const StudyTrials *study, const TrialPath *trial, Panel *map,
                     OutputTable *data)
{
    const uint32_t who = study->participants.of_row[trial->row];
    const size_t colour = colour_of(study, who);
    size_t stretch = 0;
    for (size_t i = 0; i < trial->path.count; i++) {
        const WalkedCorner *to = &trial->path.items[i];
        stretch += !to->is_walked_to;
        if (i == 0)
            panel_add(map, MARK_BOLD_DOTS, colour, (MarkPosition){.x = to->at.x, .y = to->at.y});
        else
            panel_add(map, to->is_walked_to ? MARK_PATHS : MARK_DASHES, colour,
                      (MarkPosition){to[-1].at.x, to[-1].at.y, to->at.x, to->at.y});
        output_table_add_words(data, study->conditions.names[study->conditions.of_row[trial->row]]);
        output_table_add_words(data, study->participants.names[who]);
        output_table_add_words(data, study->positions.names[study->positions.of_row[trial->row]]);
        output_table_add_number(data, (double)stretch);
        output_table_add_number(data, to->at.x);
        output_table_add_number(data, to->at.y);
    }
    return stretch > 1;
}

static void label_points(const ConditionPaths *own, Figure *figure, Panel *map)
{
    Landmark *landmarks = POOL_NEW(&figure->pool, Landmark, own->point_count);
    size_t count = 0;
    for (const TrialPoint *point = own->points; point < own->points + own->point_count; point++) {
        bool is_new = true;
        for (size_t i = 0; i < count; i++)
            is_new &= strcmp(landmarks[i].words, point->name) != 0;
        if (is_new)
            landmarks[count++] = (Landmark){point->at, point->radius, .words = point->name};
        plan_add_circle(map, MARK_PATHS, COLOUR_POINT, point->at, point->radius);
    }
    plan_label(figure, map, landmarks, count);
}

static bool add_map(const StudyPaths *all, uint32_t condition, Figure *figure, OutputTable *data)
{
    const StudyTrials *study = all->study;
    const ConditionPaths *own = &all->conditions[condition];
    const char *name = study->conditions.names[condition];
    Panel panel = map_over(
        cell_grid_over(view_of(all, own)),
        study->warning != NULL ? pool_print(&figure->pool, "%s: %s", study->warning, name) : name);
    panel.has_small_captions = true;
    Panel *map = figure_add_panel(figure, panel);
    map_add_walls(map, &own->plan);
    if (own->credit != NULL)
        figure->footnote = own->credit;
    for (size_t i = 0; i < own->seats.count; i++)
        panel_add(map, MARK_DOTS, COLOUR_GREY,
                  (MarkPosition){.x = own->seats.items[i].x, .y = own->seats.items[i].y});
    bool has_breaks = false;
    for (size_t i = 0; i < own->paths.count; i++)
        has_breaks |= add_path(study, &own->paths.items[i], map, data);
    return has_breaks;
}

static void draw_page(const StudyPaths *all, const uint32_t *conditions, size_t count, size_t page)
{
    StudyTrials *study = all->study;
    Figure figure =
        count <= 2 ? (Figure){.most_columns = 1, .panel_width = 6} : (Figure){.most_columns = 2};
    OutputTable data =
        OUTPUT_TABLE_WITH_HEADER("condition", "participant", "trial", "stretch", "x_m", "y_m");
    bool has_breaks = false;
    bool has_points = false;
    bool has_seats = false;
    for (size_t i = 0; i < count; i++) {
        has_breaks |= add_map(all, conditions[i], &figure, &data);
        has_points |= all->conditions[conditions[i]].point_count > 0;
        has_seats |= all->conditions[conditions[i]].seats.count > 0;
    }
    for (size_t i = 0; i < count; i++)
        label_points(&all->conditions[conditions[i]], &figure, &figure.panels.items[i]);
    const bool has_colours = study->participants.count <= PALETTE_SIZE;
    for (uint32_t who = 0; who < (has_colours ? study->participants.count : 1); who++)
        figure_add_legend(&figure, MARK_PATHS, who,
                          has_colours ? study->participants.names[who] : "A participant's path");
    study_add_figure(
        study, pool_print(&study->pool, "paths-%zu", page),
        pool_print(&study->pool,
                   "The participants' paths in each condition, each from a diamond. Grey is not "
                   "walkable.%s%s%s",
                   has_breaks ? " Dashes are teleports and untracked stretches." : "",
                   has_points ? " Rings are the observation points." : "",
                   has_seats ? " Grey dots are the audience." : ""),
        &figure, &data);
}

static void draw_pages(const StudyPaths *all)
{
    StudyTrials *study = all->study;
    uint32_t *drawn = POOL_NEW(&study->pool, uint32_t, study->conditions.count);
    size_t count = 0;
    for (uint32_t i = 0; i < study->conditions.count; i++) {
        const Box visited = all->conditions[i].visited;
        if (visited.low.x <= visited.high.x)
            drawn[count++] = i;
    }
    if (count > 0)
        figure_set_add_heading(study->figure_set, "Paths");
    for (size_t first = 0; first < count; first += PANELS_A_PAGE)
        draw_page(all, drawn + first, min_size(PANELS_A_PAGE, count - first),
                  first / PANELS_A_PAGE + 1);
}

bool study_draw_paths(StudyTrials *study, Progress progress, Error *error)
{
    Text *notes = &study->figure_set->notes;
    if (study->positions.count == 0 ||
        !path_exists(pool_print(&study->pool, "%s/participants", study->folder))) {
        text_print(notes, "left out, since there is no %s: the paths\n",
                   study->positions.count == 0 ? "column 'trial'" : "folder 'participants'");
        return true;
    }
    StudyPaths all = {study, POOL_NEW(&study->pool, ConditionPaths, study->conditions.count), 0};
    for (size_t i = 0; i < study->conditions.count; i++)
        all.conditions[i].visited = EMPTY_BOX;
    bool ok = true;
    for (size_t row = 0; ok && row < study->rows; row++) {
        Error fault;
        if (!read_trial(&all, row, &fault) && all.faults++ < MOST_FAULTS_NAMED)
            text_print(notes, "the paths do without %s\n", fault.message);
        ok = progress_report(progress, (double)row / (double)study->rows) ||
             FAIL(error, FAULT_INCOMPLETE, "interrupted; nothing was written");
    }
    if (all.faults > MOST_FAULTS_NAMED)
        text_print(notes, "the paths do without files of %zu more trials\n",
                   all.faults - MOST_FAULTS_NAMED);
    if (ok)
        draw_pages(&all);
    for (size_t i = 0; i < study->conditions.count; i++) {
        ConditionPaths *own = &all.conditions[i];
        for (size_t k = 0; k < own->paths.count; k++)
            free(own->paths.items[k].path.items);
        free(own->paths.items);
        free(own->seats.items);
    }
    return ok;
}
