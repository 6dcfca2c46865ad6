// A measurement's figure: tracks and density on the plan, N(t), and the fundamental diagram.
#include "analysis/statistics/measure.h"
#include "analysis/statistics/measure_maps.h"
#include "base/number.h"
#include "engine/sim/credit.h"

#include <stdlib.h>

// The files take the first two colours.
enum { COLOUR_AREA = 2, COLOUR_LINE = 3 };

enum { MOST_STAIRS = 1000, MOST_DOTS = 500 };

// An area's name stands at its middle, and a line's just above it.
static void add_instruments(Figure *figure, Panel *panel, const Measurement *measurement)
{
    const double lift =
        0.03 * fmax(panel->x_span.high - panel->x_span.low, panel->y_span.high - panel->y_span.low);
    for (size_t kind = 0; kind < POLYLINE_KINDS; kind++) {
        const NamedPolylines all = measurement->polylines[kind];
        const bool is_area = kind == POLYLINE_AREA;
        for (size_t i = 0; i < all.count; i++) {
            const Polyline *own = &all.items[i].polyline;
            map_add_polyline(panel, MARK_BOLD_PATHS, is_area ? COLOUR_AREA : COLOUR_LINE, own);
            if (all.items[i].name == NULL || i >= MOST_PLOTTED_PARTS)
                continue;
            const double y = is_area ? (own->low.y + own->high.y) / 2
                                     : fmin(own->high.y + lift, panel->y_span.high - lift);
            panel->has_small_captions = true;
            figure_add_caption(figure, panel,
                               (Caption){(own->low.x + own->high.x) / 2, y, all.items[i].name});
        }
    }
}

static void add_tracks(Figure *figure, const Measurement *measurement, size_t index)
{
    const MeasuredFile *file = &measurement->files[index];
    const TrackSummary *summary = &file->summary;
    const char *title = "Tracks";
    if (summary->tracks.count < summary->people_seen || summary->is_cut_short)
        title = pool_print(&figure->pool, "%s, %zu of %u",
                           summary->is_cut_short ? "Start of tracks" : title, summary->tracks.count,
                           summary->people_seen);
    Panel *panel = figure_add_panel(figure, map_over(file->summary.grid, title));
    map_add_walls(panel, &file->plan);
    map_add_tracks(panel, index, summary);
    add_instruments(figure, panel, measurement);
}

static void add_density_maps(Figure *figure, const Measurement *measurement)
{
    HeatMap heats[2] = {0};
    for (size_t i = 0; i < measurement->file_count; i++)
        heats[i] = map_density(&measurement->files[i].summary,
                               measurement->files[i].window.frame_count, &figure->pool);
    for (size_t i = 0; i < measurement->file_count; i++) {
        const MeasuredFile *file = &measurement->files[i];
        Panel map =
            map_over(file->summary.grid, pool_print(&figure->pool, "Mean density, %g m cells",
                                                    file->summary.grid.cell_size));
        map.heat = heats[i];
        map.heat.top = fmax(heats[0].top, heats[1].top);
        Panel *panel = figure_add_panel(figure, map);
        map_add_walls(panel, &file->plan);
        add_instruments(figure, panel, measurement);
    }
}

static void add_stairs(Panel *panel, size_t colour, const MeasuredFile *file, size_t part)
{
    const Crossings crossings = flow_meter_crossings(file->parts[part].flow_meter);
    const size_t stride = crossings.count / MOST_STAIRS + 1;
    double time = file->window.first_frame / file->setup.fps;
    for (size_t count = 0; count < crossings.count;) {
        const double before = (double)count;
        count = min_size(count + stride, crossings.count);
        const double next = crossings.items[count - 1].frame / file->setup.fps;
        panel_add(panel, MARK_BOLD_PATHS, colour, (MarkPosition){time, before, next, before});
        panel_add(panel, MARK_BOLD_PATHS, colour,
                  (MarkPosition){next, before, next, (double)count});
        time = next;
    }
    const double end = flow_meter_window_last(file->window) / file->setup.fps;
    panel_add(panel, MARK_BOLD_PATHS, colour,
              (MarkPosition){time, (double)crossings.count, end, (double)crossings.count});
}

static void add_counts(Figure *figure, const Measurement *measurement, size_t part)
{
    const char *name = measurement->files[0].parts[part].name;
    Panel *panel = figure_add_panel(figure, (Panel){pool_print(&figure->pool, "Crossings of %s",
                                                               name != NULL ? name : "the line"),
                                                    "Time (s)", "N (people)", .counts_on_y = true});
    for (size_t i = 0; i < measurement->file_count; i++)
        add_stairs(panel, i, &measurement->files[i], part);
}

// A dot for each interval: single frames would fall in stripes, a person's worth of density apart.
// Widens the panel's spans to hold the dots.
static void add_dots(Panel *panel, size_t colour, const MeasuredFile *file, size_t part,
                     double seconds)
{
    const AreaCount *series = flow_meter_series(file->parts[part].flow_meter);
    const uint64_t count = file->window.frame_count;
    const uint64_t frames =
        (uint64_t)fmin(fmax(round(seconds * file->setup.fps), 1), (double)count);
    for (uint64_t first = 0; first + frames <= count; first += frames) {
        double inside = 0;
        double speed_sum = 0;
        double speed_count = 0;
        for (uint64_t i = first; i < first + frames; i++) {
            inside += series[i].inside;
            speed_sum += series[i].speed_sum;
            speed_count += series[i].speed_count;
        }
        const MarkPosition dot = {.x = inside / (double)frames / file->parts[part].area->area,
                                  .y = ratio(speed_sum, speed_count)};
        panel_add(panel, MARK_DOTS, colour, dot);
        panel->x_span.high = fmax(panel->x_span.high, 1.08 * dot.x);
        panel->y_span.high = fmax(panel->y_span.high, 1.08 * dot.y);
    }
}

static void add_diagram(Figure *figure, const Measurement *measurement, size_t part)
{
    const char *name = measurement->files[0].parts[part].name;
    double seconds = 1;
    for (size_t i = 0; i < measurement->file_count; i++) {
        const MeasuredFile *file = &measurement->files[i];
        seconds =
            fmax(seconds, ceil((double)file->window.frame_count / file->setup.fps / MOST_DOTS));
    }
    Panel *panel = figure_add_panel(
        figure, (Panel){pool_print(&figure->pool, "In %s, means over %g s",
                                   name != NULL ? name : "the area", seconds),
                        "Density (1/m²)", "Speed (m/s)", .x_span = {0, 2}, .y_span = {0, 1.5}});
    for (size_t i = 0; i < measurement->file_count; i++)
        add_dots(panel, i, &measurement->files[i], part, seconds);
    diagram_add_weidmann(panel);
}

// The colour of its tracks cannot say whose a density map is, so two files' maps carry names.
static void name_maps(Figure *figure, const Measurement *measurement)
{
    for (size_t i = 0; i < figure->panels.count && measurement->file_count == 2; i++) {
        Panel *panel = &figure->panels.items[i];
        panel->title = pool_print(&figure->pool, "%c: %s", i % 2 == 0 ? 'A' : 'B', panel->title);
    }
}

Figure measurement_figure(const Measurement *measurement)
{
    Figure figure = {.most_columns = 2};
    for (size_t i = 0; i < measurement->file_count; i++) {
        const char *letter = measurement->file_count == 1 ? "" : i == 0 ? "A: " : "B: ";
        add_tracks(&figure, measurement, i);
        if (figure.footnote == NULL)
            figure.footnote = trace_credit(measurement->files[i].source.header, &figure.pool);
        figure_add_legend(&figure, MARK_BOLD_PATHS, i,
                          pool_print(&figure.pool, "%s%s", letter, measurement->files[i].name));
    }
    add_density_maps(&figure, measurement);
    name_maps(&figure, measurement);
    const MeasuredFile *file = &measurement->files[0];
    for (size_t i = 0, drawn = 0; i < file->part_count; i++) {
        if (file->parts[i].line != NULL && drawn++ < MOST_PLOTTED_PARTS)
            add_counts(&figure, measurement, i);
    }
    for (size_t i = 0, drawn = 0; i < file->part_count; i++) {
        if (file->parts[i].area != NULL && drawn++ < MOST_PLOTTED_PARTS)
            add_diagram(&figure, measurement, i);
    }
    if (measurement->polylines[POLYLINE_LINE].count > 0)
        figure_add_legend(&figure, MARK_BOLD_PATHS, COLOUR_LINE, "Line");
    if (measurement->polylines[POLYLINE_AREA].count > 0) {
        figure_add_legend(&figure, MARK_BOLD_PATHS, COLOUR_AREA, "Area");
        figure_add_legend(&figure, MARK_DASHED_PATHS, COLOUR_INK, "Weidmann's curve");
    }
    return figure;
}
