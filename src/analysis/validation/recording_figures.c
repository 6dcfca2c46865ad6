// The figures that set simulations beside recordings.
#include "analysis/statistics/measure_maps.h"
#include "analysis/validation/sections.h"

#include <inttypes.h>

// Each is also its colour.
enum { RECORDED, SIMULATED, SIDE_COUNT, COLOUR_AREA = SIDE_COUNT, COLOUR_LINE };

static const char *const SIDE_NAMES[] = {"recorded", "simulated"};

#define DENSITY_LABEL "Density (1/m²)"
#define SPEED_LABEL "Speed (m/s)"

enum { MOST_INTERVALS = 60, MOST_IN_A_CHART = 24 };

static void add_sides(Figure *figure, Mark mark)
{
    figure_add_legend(figure, mark, RECORDED, "Recorded");
    figure_add_legend(figure, mark, SIMULATED, "Simulated");
}

static void reach(Span *span, double value)
{
    span->high = fmax(span->high, 1.08 * value);
}

static void add_diagram_dot(Panel *panel, Mark mark, size_t side, double density, double speed)
{
    panel_add(panel, mark, side, (MarkPosition){.x = density, .y = speed});
    reach(&panel->x_span, density);
    reach(&panel->y_span, speed);
}

static void add_weidmann(Figure *figure, Panel *panel)
{
    panel->x_span.high = fmax(panel->x_span.high, 2);
    reach(&panel->y_span, 1.4);
    diagram_add_weidmann(panel);
    figure_add_legend(figure, MARK_DASHED_PATHS, COLOUR_INK, "Weidmann's curve");
}

static void add_error_chart(FigureSet *figure_set, const TableAgreement *agreement, size_t first,
                            ErrorLimits limits)
{
    static const char *const LEGEND[] = {"Speed", "Density", "Flow"};
    static const size_t COLOURS[] = {COLOUR_INK, COLOUR_AREA, COLOUR_LINE};
    const size_t count = min_size(agreement->count - first, MOST_IN_A_CHART);
    Figure figure = {.panel_width = 3.2};
    Tic *names = POOL_NEW(&figure.pool, Tic, count);
    for (size_t i = 0; i < count; i++)
        names[i] = (Tic){-(double)i, agreement->items[first + i].recorded->row.name};
    const Span rows = {0.5 - (double)count, 0.5};
    Panel *panel = figure_add_panel(&figure, (Panel){NULL, "Error (%)", .y_span = rows,
                                                     .y_tics = {names, count}, .is_wide = true,
                                                     .height = 0.9 + 0.34 * (double)count});
    panel_add(panel, MARK_LINES, COLOUR_GREY, (MarkPosition){0, rows.low, 0, rows.high});
    for (int sign = -100; sign <= 100; sign += 200)
        panel_add(panel, MARK_DASHES, COLOUR_GREY,
                  (MarkPosition){sign * limits.worst, rows.low, sign * limits.worst, rows.high});
    for (CrowdQuantity quantity = 0; quantity < CROWD_QUANTITY_COUNT; quantity++) {
        for (size_t i = 0; i < count; i++) {
            const RunAgreement *item = &agreement->items[first + i];
            const double scale = 100 / item->recorded->measured.values[quantity];
            const RunSpread spread = item->simulated[quantity];
            const double y = names[i].at + 0.22 * (1 - (double)quantity);
            panel_add(
                panel, MARK_LINES, COLOURS[quantity],
                (MarkPosition){scale * spread.lowest - 100, y, scale * spread.highest - 100, y});
            panel_add(panel, MARK_BOLD_DOTS, COLOURS[quantity],
                      (MarkPosition){.x = scale * spread.mean - 100, .y = y});
        }
        figure_add_legend(&figure, MARK_BOLD_DOTS, COLOURS[quantity], LEGEND[quantity]);
    }
    if (!isnan(limits.worst))
        figure_add_legend(&figure, MARK_DASHES, COLOUR_GREY, "Limit");
    OutputTable data = agreement_errors(agreement);
    figure_set_add_figure(figure_set, "error-chart",
                          "How far the simulations are from each recording. Dots are means over "
                          "the seeds, and lines span the lowest and the highest seed.",
                          &figure, &data);
}

static void add_overall_diagram(FigureSet *figure_set, const TableAgreement *agreement)
{
    Figure figure = {0};
    OutputTable data = OUTPUT_TABLE_WITH_HEADER("name", "side", "density", "speed");
    Panel *panel = figure_add_panel(&figure, (Panel){NULL, DENSITY_LABEL, .y_label = SPEED_LABEL});
    for (size_t i = 0; i < agreement->count; i++) {
        const RunAgreement *item = &agreement->items[i];
        const double *measured = item->recorded->measured.values;
        const double density[] = {measured[CROWD_DENSITY], item->simulated[CROWD_DENSITY].mean};
        const double speed[] = {measured[CROWD_SPEED], item->simulated[CROWD_SPEED].mean};
        panel_add(panel, MARK_LINES, COLOUR_GREY,
                  (MarkPosition){density[0], speed[0], density[1], speed[1]});
        for (size_t side = 0; side < SIDE_COUNT && !isnan(density[RECORDED]); side++) {
            add_diagram_dot(panel, MARK_BOLD_DOTS, side, density[side], speed[side]);
            output_table_add_words(&data, item->recorded->row.name);
            output_table_add_words(&data, SIDE_NAMES[side]);
            output_table_add_number(&data, density[side]);
            output_table_add_number(&data, speed[side]);
        }
    }
    add_sides(&figure, MARK_BOLD_DOTS);
    add_weidmann(&figure, panel);
    if (data.cells.count > data.columns)
        figure_set_add_figure(figure_set, "fundamental-diagram",
                              "Mean speed against mean density in each recording's area. A line "
                              "joins a recording to the mean of its simulations.",
                              &figure, &data);
    else
        figure_free(&figure);
    output_table_free(&data);
}

void recordings_add_overview(FigureSet *figure_set, const TableAgreement *agreement,
                             ErrorLimits limits)
{
    for (size_t first = 0; first < agreement->count; first += MOST_IN_A_CHART)
        add_error_chart(figure_set, agreement, first, limits);
    add_overall_diagram(figure_set, agreement);
}

static void list_tracks(OutputTable *data, size_t side, const TrackSummary *summary)
{
    for (size_t i = 0; i < summary->tracks.count; i++) {
        const ThinnedTrack *track = &summary->tracks.items[i];
        for (size_t k = 0; k < track->points.count; k++) {
            output_table_add_words(data, SIDE_NAMES[side]);
            output_table_add_number(data, (double)i + 1);
            output_table_add_number(data, round(1000 * track->points.items[k].x) / 1000);
            output_table_add_number(data, round(1000 * track->points.items[k].y) / 1000);
        }
    }
}

static void add_tracks(FigureSet *figure_set, const RecordedRun *run,
                       const CrowdMeter *const *meters, uint64_t seed)
{
    Figure figure = {.most_columns = 2};
    OutputTable data = OUTPUT_TABLE_WITH_HEADER("side", "track", "x", "y");
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const TrackSummary *summary = &meters[side]->tracks;
        const char *title = side == RECORDED ? "Recorded" : "Simulated";
        if (summary->tracks.count < summary->people_seen)
            title = pool_print(&figure.pool, "%s, %zu of %u", title, summary->tracks.count,
                               summary->people_seen);
        Panel *panel = figure_add_panel(&figure, map_over(summary->grid, title));
        map_add_walls(panel, &run->plan);
        map_add_tracks(panel, side, summary);
        map_add_polyline(panel, MARK_BOLD_PATHS, COLOUR_AREA, &run->area);
        map_add_polyline(panel, MARK_BOLD_PATHS, COLOUR_INK, &run->line);
        list_tracks(&data, side, summary);
    }
    if (run->area.count > 0)
        figure_add_legend(&figure, MARK_BOLD_PATHS, COLOUR_AREA, "Area");
    if (run->line.count > 0)
        figure_add_legend(&figure, MARK_BOLD_PATHS, COLOUR_INK, "Line");
    Pool *pool = &figure_set->pool;
    figure_set_add_figure(figure_set, pool_print(pool, "%.100s-tracks", run->row.name),
                          pool_print(pool,
                                     "The tracks of %s in the measured frames, and those of its "
                                     "simulation with seed %" PRIu64 ".",
                                     run->row.name, seed),
                          &figure, &data);
}

// What one side held over some frames.
typedef struct {
    double start, end;
    double density, speed;
    double crossings_before, crossings; // so far, at its start and its end
} MeasuredInterval;

static MeasuredInterval measure_interval(const CrowdMeter *meter, uint64_t first, uint64_t end)
{
    const FlowMeterWindow window = flow_meter_window(meter->flow_meter);
    const AreaCount *series = flow_meter_series(meter->flow_meter);
    const Crossings crossings = flow_meter_crossings(meter->flow_meter);
    const double first_frame = window.first_frame + (double)first;
    const double end_frame = window.first_frame + (double)end;
    MeasuredInterval interval = {.start = first_frame / meter->setup.fps,
                                 .end = end_frame / meter->setup.fps};
    double speed_count = 0;
    for (uint64_t i = first; meter->setup.area != NULL && i < end; i++) {
        interval.density += series[i].inside;
        interval.speed += series[i].speed_sum;
        speed_count += series[i].speed_count;
    }
    interval.speed = ratio(interval.speed, speed_count);
    interval.density /=
        meter->setup.area != NULL ? (double)(end - first) * meter->setup.area->area : NAN;
    for (size_t i = 0; i < crossings.count && crossings.items[i].frame < end_frame; i++) {
        interval.crossings_before += crossings.items[i].frame < first_frame;
        interval.crossings++;
    }
    return interval;
}

enum { CROSSINGS_PANEL, DIAGRAM_PANEL, DENSITY_PANEL, SPEED_PANEL, PANEL_COUNT };

// A panel that is not drawn is NULL.
static void add_side(Panel *const *panels, size_t side, const CrowdMeter *meter, uint64_t frames,
                     OutputTable *data)
{
    const uint64_t count = flow_meter_window(meter->flow_meter).frame_count;
    MeasuredInterval last = {NAN, NAN, NAN, NAN, NAN, NAN};
    for (uint64_t first = 0, end = 0; first < count; first = end) {
        // A remainder joins the last interval, since alone it would be noisier than the others.
        end = first + 2 * frames > count ? count : first + frames;
        const MeasuredInterval now = measure_interval(meter, first, end);
        const double before = (last.start + last.end) / 2;
        const double middle = (now.start + now.end) / 2;
        if (panels[CROSSINGS_PANEL] != NULL)
            panel_add(panels[CROSSINGS_PANEL], MARK_BOLD_PATHS, side,
                      (MarkPosition){now.start, now.crossings_before, now.end, now.crossings});
        if (panels[DIAGRAM_PANEL] != NULL) {
            add_diagram_dot(panels[DIAGRAM_PANEL], MARK_DOTS, side, now.density, now.speed);
            panel_add(panels[DENSITY_PANEL], MARK_BOLD_PATHS, side,
                      (MarkPosition){before, last.density, middle, now.density});
            panel_add(panels[SPEED_PANEL], MARK_BOLD_PATHS, side,
                      (MarkPosition){before, last.speed, middle, now.speed});
            reach(&panels[DENSITY_PANEL]->y_span, now.density);
            reach(&panels[SPEED_PANEL]->y_span, now.speed);
        }
        const double row[] = {now.start, now.end, now.density, now.speed,
                              meter->setup.line != NULL ? now.crossings : NAN};
        output_table_add_words(data, SIDE_NAMES[side]);
        for (size_t i = 0; i < COUNT_OF(row); i++)
            output_table_add_number(data, row[i]);
        last = now;
    }
}

static void add_curves(FigureSet *figure_set, const RecordedRun *run,
                       const CrowdMeter *const *meters, uint64_t seed)
{
    static const struct {
        const char *title, *x, *y;
    } LABELS[PANEL_COUNT] = {{"Crossings of the line", "Time (s)", "People so far"},
                             {"Fundamental diagram", DENSITY_LABEL, SPEED_LABEL},
                             {"Density in the area", "Time (s)", DENSITY_LABEL},
                             {"Speed in the area", "Time (s)", SPEED_LABEL}};
    const double fps = run->meter.setup.fps;
    const size_t first = run->line.count > 0 ? CROSSINGS_PANEL : DIAGRAM_PANEL;
    const size_t end = run->area.count > 0 ? PANEL_COUNT : DIAGRAM_PANEL;
    Figure figure = {.most_columns = 2};
    for (size_t i = first; i < end; i++)
        figure_add_panel(&figure, (Panel){LABELS[i].title, LABELS[i].x, LABELS[i].y,
                                          .counts_on_y = i == CROSSINGS_PANEL});
    Panel *panels[PANEL_COUNT] = {0};
    for (size_t i = first; i < end; i++)
        panels[i] = &figure.panels.items[i - first];
    const double recorded = (double)flow_meter_window(run->meter.flow_meter).frame_count;
    const double frames = fmax(round(ceil(recorded / fps / MOST_INTERVALS) * fps), 1);
    OutputTable data =
        OUTPUT_TABLE_WITH_HEADER("side", "start", "end", "density", "speed", "crossings");
    for (size_t side = 0; side < SIDE_COUNT; side++)
        add_side(panels, side, meters[side], (uint64_t)frames, &data);
    add_sides(&figure, MARK_BOLD_PATHS);
    if (panels[DIAGRAM_PANEL] != NULL)
        add_weidmann(&figure, panels[DIAGRAM_PANEL]);
    Pool *pool = &figure_set->pool;
    figure_set_add_figure(
        figure_set, pool_print(pool, "%.100s-curves", run->row.name),
        pool_print(pool, "%s and its simulation with seed %" PRIu64 ", in intervals of %.3g s.",
                   run->row.name, seed, frames / fps),
        &figure, &data);
}

void recordings_add_details(FigureSet *figure_set, const TableAgreement *agreement)
{
    for (size_t i = 0; i < agreement->count; i++) {
        const RecordedRun *run = agreement->items[i].recorded;
        const CrowdMeter *const meters[] = {&run->meter, &agreement->items[i].runs[0].meter};
        const uint64_t seed = seeds_at(&agreement->seeds, 0);
        figure_set_add_heading(figure_set, run->row.name);
        add_tracks(figure_set, run, meters, seed);
        add_curves(figure_set, run, meters, seed);
    }
}
