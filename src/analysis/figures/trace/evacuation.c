// How many have arrived over time, in all and at each exit.
#include "analysis/figures/trace/exits.h"
#include "analysis/figures/trace/figure_builder.h"
#include "analysis/figures/trace/time_marks.h"
#include "base/number.h"

#include <string.h>

enum { MOST_TIMES = 1000, PANELS_A_PAGE = 12, MOST_PAGES = 4 };

#define NO_EXIT UINT32_MAX

// In m/s and m. In an older trace, one who was farther from every exit had a goal of their own.
static const double BRISK_SPEED = 2, BESIDE_EXIT = 0.5;

typedef struct {
    double time;
    uint32_t exit;
} ExitArrival;

typedef struct {
    NamedPolylines exits;
    uint32_t people;
    ExitArrival *arrivals; // in order of time
    size_t count;
    // For a trace whose events name no exit.
    Point *last_seen; // by person; NULL if it is not needed
    double reach;
} EvacuationFigure;

static bool names_exits(const Trace *trace)
{
    for (size_t i = 0; i < trace->summary.metrics.count; i++) {
        if (strncmp(trace->summary.metrics.items[i].name, "exit_", strlen("exit_")) == 0)
            return true;
    }
    return false;
}

static bool start(TraceContext *context, void *state, Error *error)
{
    EvacuationFigure *own = state;
    own->people = context->members;
    own->arrivals = POOL_NEW(&context->pool, ExitArrival, own->people);
    if (!trace_exits_read(context, &own->exits, error))
        return false;
    if (own->exits.count == 0 || names_exits(context->trace))
        return true;
    if (context->trace->frame_count == 0) {
        text_print(&context->figure_set->notes,
                   "the evacuation curve is not split by exit, since this older trace has neither "
                   "positions nor each person's exit\n");
        own->exits.count = 0;
        return true;
    }
    const char *people = trace_input(context->header, "crowd.people");
    own->reach = people != NULL && strcasestr(people, "goal") != NULL
                     ? BESIDE_EXIT + BRISK_SPEED / context->header->fps
                     : INFINITY;
    own->last_seen = POOL_NEW(&context->pool, Point, own->people);
    for (uint32_t person = 0; person < own->people; person++)
        own->last_seen[person].x = NAN;
    return true;
}

static void take_frame(void *state, const BuilderFrame *current)
{
    const EvacuationFigure *own = state;
    for (uint32_t row = 0; own->last_seen != NULL && row < current->frame->count; row++)
        own->last_seen[current->people[row]] = builder_frame_position(current, row);
}

static uint32_t nearest_exit(const EvacuationFigure *own, Point at)
{
    if (isnan(at.x))
        return own->exits.count == 1 && own->reach == INFINITY ? 0 : NO_EXIT;
    uint32_t nearest = NO_EXIT;
    double least = own->reach;
    for (uint32_t exit = 0; exit < own->exits.count; exit++) {
        const Polyline *area = &own->exits.items[exit].polyline;
        const double distance = polyline_contains(area, at) ? 0 : polyline_distance(area, at);
        nearest = distance < least ? exit : nearest;
        least = fmin(distance, least);
    }
    return nearest;
}

static void take_event(void *state, const NamedEvent *event)
{
    EvacuationFigure *own = state;
    if (strcmp(event->kind, "arrive") != 0 || event->count == 0 || own->count == own->people)
        return;
    uint32_t exit = event->place >= 0 && (size_t)event->place < own->exits.count
                        ? (uint32_t)event->place
                        : NO_EXIT;
    if (own->last_seen != NULL)
        exit = nearest_exit(own, own->last_seen[event->people[0]]);
    own->arrivals[own->count++] = (ExitArrival){event->time, exit};
}

// The counts so far, from the start to the end of the run. A curve is an exit, or after them the
// total.
typedef struct {
    size_t curves, rows;
    double *times, *counts; // row by row
} EvacuationCurves;

static double count_at(const EvacuationCurves *curves, size_t row, size_t curve)
{
    return curves->counts[row * curves->curves + curve];
}

static double final_count(const EvacuationCurves *curves, size_t curve)
{
    return count_at(curves, curves->rows - 1, curve);
}

static double most_at_an_exit(const EvacuationCurves *curves)
{
    double most = 0;
    for (size_t exit = 0; exit + 1 < curves->curves; exit++)
        most = fmax(most, final_count(curves, exit));
    return most;
}

static double end_of_run(const Trace *trace)
{
    for (size_t i = 0; i < trace->summary.metrics.count; i++) {
        if (strcmp(trace->summary.metrics.items[i].name, "simulated_time") == 0)
            return trace->summary.metrics.items[i].value;
    }
    return 0;
}

// In a large crowd, a row stands for several arrivals.
static EvacuationCurves count_arrivals(TraceContext *context, const EvacuationFigure *own)
{
    const size_t stride = own->count / MOST_TIMES + 1;
    const size_t width = own->exits.count + 1;
    EvacuationCurves curves = {width, 1, POOL_NEW(&context->pool, double, MOST_TIMES + 3),
                               POOL_NEW(&context->pool, double, (MOST_TIMES + 3) * width)};
    for (size_t next = 0;
         next < own->count || curves.times[curves.rows - 1] < end_of_run(context->trace);) {
        const double time = next < own->count
                                ? own->arrivals[min_size(next + stride, own->count) - 1].time
                                : end_of_run(context->trace);
        double *row = &curves.counts[curves.rows * width];
        memcpy(row, row - width, width * sizeof *row);
        curves.times[curves.rows++] = time;
        for (const size_t least = next + stride;
             next < own->count && (next < least || own->arrivals[next].time <= time); next++) {
            row[width - 1]++;
            if (own->arrivals[next].exit != NO_EXIT)
                row[own->arrivals[next].exit]++;
        }
    }
    return curves;
}

static void add_curve(const EvacuationCurves *curves, size_t curve, Panel *panel, Mark mark,
                      size_t colour)
{
    double time = 0;
    for (size_t row = 1; row < curves->rows; row++) {
        const double before = count_at(curves, row - 1, curve);
        const double now = count_at(curves, row, curve);
        if (now == before && row + 1 < curves->rows)
            continue;
        panel_add(panel, mark, colour, (MarkPosition){time, before, curves->times[row], before});
        time = curves->times[row];
        panel_add(panel, mark, colour, (MarkPosition){time, before, time, now});
    }
}

static Panel *add_axes(const EvacuationCurves *curves, Figure *figure, const char *title,
                       double most)
{
    // An exit that nobody took would be hidden by the axis.
    return figure_add_panel(figure,
                            (Panel){title, "Time (s)", "Arrived (people)", .counts_on_y = true,
                                    .x_span = {0, 1.03 * fmax(curves->times[curves->rows - 1], 1)},
                                    .y_span = {-0.02 * fmax(most, 1), 1.05 * fmax(most, 1)}});
}

// `shown` lists the curves that follow the time and the total.
static OutputTable curves_sheet(const EvacuationFigure *own, const EvacuationCurves *curves,
                                const size_t *shown, size_t count)
{
    OutputTable sheet = OUTPUT_TABLE_WITH_HEADER("time_s", "total");
    sheet.columns += count;
    for (size_t i = 0; i < count; i++)
        output_table_add_words(&sheet,
                               pool_print(&sheet.pool, "exit_%s", own->exits.items[shown[i]].name));
    for (size_t row = 0; row < curves->rows; row++) {
        output_table_add_number(&sheet, curves->times[row]);
        output_table_add_number(&sheet, count_at(curves, row, own->exits.count));
        for (size_t i = 0; i < count; i++)
            output_table_add_number(&sheet, count_at(curves, row, shown[i]));
    }
    return sheet;
}

// At most so many exits, in their own order.
static size_t *busiest_exits(const EvacuationCurves *curves, size_t most, Pool *pool)
{
    const size_t exits = curves->curves - 1;
    size_t *chosen = POOL_NEW(pool, size_t, exits);
    for (size_t exit = 0, count = 0; exit < exits; exit++) {
        size_t ahead = 0;
        for (size_t other = 0; other < exits; other++)
            ahead += final_count(curves, other) + (other < exit) > final_count(curves, exit);
        if (ahead < most)
            chosen[count++] = exit;
    }
    return chosen;
}

static const char *exit_title(const EvacuationFigure *own, const EvacuationCurves *curves,
                              size_t exit, Pool *pool)
{
    return pool_print(pool, "Exit %s (%.0f)", own->exits.items[exit].name,
                      final_count(curves, exit));
}

static const char *overview_caption(TraceContext *context, const EvacuationFigure *own)
{
    Text caption = {0};
    text_print(&caption, "The evacuation curve: how many of the %s had arrived by each time",
               counted_noun(&context->pool, own->people, "agent"));
    text_print(&caption, "%s", own->exits.count > 1 ? ", in all and at each exit. " : ". ");
    if (own->count == own->people && own->count > 0)
        text_print(&caption, "The last arrived at %s s.",
                   number_rounded(own->arrivals[own->count - 1].time).text);
    else
        text_print(&caption, "The run ended at %s s (%s) with %zu still on their way.",
                   number_rounded(end_of_run(context->trace)).text, context->trace->summary.status,
                   own->people - own->count);
    size_t elsewhere = 0;
    for (size_t i = 0; i < own->count; i++)
        elsewhere += own->arrivals[i].exit == NO_EXIT;
    if (own->exits.count > 0 && elsewhere > 0)
        text_print(&caption, " The total includes %zu who arrived at no exit.", elsewhere);
    if (own->exits.count > PALETTE_SIZE)
        text_print(&caption, " The %d busiest of the %zu exits are in colour.", PALETTE_SIZE,
                   own->exits.count);
    if (own->last_seen != NULL)
        text_print(&caption, " This older trace does not record exits, so each person is counted "
                             "at the one nearest to their last position.");
    return pool_adopt(&context->pool, caption.bytes);
}

static void add_overview(TraceContext *context, const EvacuationFigure *own,
                         const EvacuationCurves *curves)
{
    Pool *pool = &context->pool;
    const size_t exits = own->exits.count;
    Figure figure = {0};
    const bool has_many = exits > PALETTE_SIZE;
    Panel *panel = add_axes(curves, &figure, has_many ? "All exits" : NULL, own->people);
    add_curve(curves, exits, panel, MARK_BOLD_PATHS, COLOUR_INK);
    // Beside the total, so many would all lie flat.
    if (has_many)
        panel = add_axes(curves, &figure, "Each exit", most_at_an_exit(curves));
    for (size_t exit = 0; has_many && exit < exits; exit++)
        add_curve(curves, exit, panel, MARK_THIN_PATHS, COLOUR_GREY);
    figure_add_legend(&figure, MARK_BOLD_PATHS, COLOUR_INK,
                      pool_print(pool, "Total (%zu)", own->count));
    const size_t *busiest = busiest_exits(curves, PALETTE_SIZE, pool);
    for (size_t i = 0; i < min_size(exits, PALETTE_SIZE); i++) {
        add_curve(curves, busiest[i], panel, MARK_PATHS, i);
        figure_add_legend(&figure, MARK_PATHS, i, exit_title(own, curves, busiest[i], pool));
    }
    if (has_many)
        figure_add_legend(&figure, MARK_THIN_PATHS, COLOUR_GREY, "Other exits");
    OutputTable sheet = curves_sheet(own, curves, busiest_exits(curves, exits, pool), exits);
    const char *caption =
        time_marks_draw(context, NULL, 0, &figure, overview_caption(context, own));
    figure_set_add_figure(context->figure_set, "evacuation", caption, &figure, &sheet);
}

// For more exits than there are colours.
static void add_pages(TraceContext *context, const EvacuationFigure *own,
                      const EvacuationCurves *curves)
{
    Pool *pool = &context->pool;
    const size_t count = min_size(own->exits.count, (size_t)MOST_PAGES * PANELS_A_PAGE);
    const size_t *shown = busiest_exits(curves, count, pool);
    const double most = most_at_an_exit(curves);
    const char *which = count < own->exits.count
                            ? pool_print(pool, " The pages show the %zu busiest of the %zu exits.",
                                         count, own->exits.count)
                            : "";
    for (size_t first = 0; first < count; first += PANELS_A_PAGE) {
        const size_t panels = min_size(count - first, PANELS_A_PAGE);
        Figure figure = {.most_columns = 3, .panel_width = 2.13};
        for (size_t i = first; i < first + panels; i++) {
            Panel *panel = add_axes(curves, &figure, exit_title(own, curves, shown[i], pool), most);
            panel->height = 2;
            add_curve(curves, shown[i], panel, MARK_PATHS, 0);
        }
        OutputTable sheet = curves_sheet(own, curves, shown + first, panels);
        figure_set_add_figure(
            context->figure_set,
            pool_print(pool, "evacuation-by-exit-%zu", first / PANELS_A_PAGE + 1),
            pool_print(pool, "The evacuation curve of each exit, with its final count.%s", which),
            &figure, &sheet);
    }
}

static void add_exits_table(TraceContext *context, const EvacuationFigure *own,
                            const EvacuationCurves *curves)
{
    OutputTable sheet = OUTPUT_TABLE_WITH_HEADER("exit", "people", "first_s", "last_s");
    for (size_t exit = 0; exit < own->exits.count; exit++) {
        Span times = {NAN, NAN};
        for (size_t i = 0; i < own->count; i++) {
            if (own->arrivals[i].exit == exit)
                times = (Span){fmin(times.low, own->arrivals[i].time), own->arrivals[i].time};
        }
        output_table_add_words(&sheet, own->exits.items[exit].name);
        output_table_add_number(&sheet, final_count(curves, exit));
        output_table_add_number(&sheet, times.low);
        output_table_add_number(&sheet, times.high);
    }
    figure_set_add_table(context->figure_set, "exits",
                         "How many arrived at each exit, and when the first and the last did.",
                         &sheet);
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)error;
    const EvacuationFigure *own = state;
    const EvacuationCurves curves = count_arrivals(context, own);
    add_overview(context, own, &curves);
    if (own->exits.count > PALETTE_SIZE)
        add_pages(context, own, &curves);
    if (own->exits.count > 0)
        add_exits_table(context, own, &curves);
    return true;
}

const FigureBuilder EVACUATION_BUILDER = {
    "the evacuation curves",       sizeof(EvacuationFigure), .start = start,
    .take_event = take_event,      .take_frame = take_frame, .finish = finish,
    .does_without_positions = true};
