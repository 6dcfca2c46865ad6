// A map of where, and for how long, a crowd was congested.
#include "analysis/figures/trace/exits.h"
#include "analysis/figures/trace/figure_builder.h"
#include "analysis/figures/trace/ground.h"
#include "analysis/figures/trace/level_maps.h"
#include "analysis/statistics/measure_maps.h"
#include "base/number.h"
#include "engine/measures/congestion_meter.h"

enum { MOST_CELLS_ACROSS = 200 };

static const double SAMPLES_A_SECOND = 2; // frames beyond these are skipped

// In metres. A longer plan is shown only where people went, and a longer map gets a close view too.
static const double LONGEST_WHOLE = 100, CLOSE_VIEW = 30;

typedef struct {
    CongestionMeter *meter;
    NamedPolylines exits;
    double density, fps;
    uint64_t stride, frames;
    Box visited;
    Span times; // of the first and the last frame with congestion
    CongestionReading reading;
    CongestedCell worst;
} CongestionFigure;

static bool start(TraceContext *context, void *state, Error *error)
{
    CongestionFigure *own = state;
    const double asked = context->request->congested_density;
    *own = (CongestionFigure){.density = asked > 0 ? asked : FRUIN_CONGESTED_DENSITY,
                              .fps = context->header->fps,
                              .stride = (uint64_t)fmax(1, context->header->fps / SAMPLES_A_SECOND),
                              .frames = context->trace->frame_count,
                              .visited = EMPTY_BOX,
                              .times = {NAN, NAN}};
    own->meter = congestion_meter_create(trace_context_plan(context), own->density);
    return trace_exits_read(context, &own->exits, error);
}

static void take_frame(void *state, const BuilderFrame *current)
{
    CongestionFigure *own = state;
    if (current->index % own->stride != 0)
        return;
    const Frame *frame = current->frame;
    for (uint32_t row = 0; row < frame->count; row++) {
        const Point at = builder_frame_position(current, row);
        own->visited = box_joined(own->visited, (Box){at, at});
    }
    const double seconds = (double)min_size(own->stride, own->frames - current->index) / own->fps;
    const FlowMeterFrame positions = {frame->number, frame->count, current->people, frame->x,
                                      frame->y};
    if (congestion_meter_add_frame(own->meter, &positions, seconds) > 0)
        own->times = (Span){fmin(own->times.low, current->time), current->time};
}

// Its cells are a whole number of the meter's.
static CellGrid grid_over(Box view)
{
    const double size =
        CONGESTION_CELL * ceil(box_longer_side(view) / CONGESTION_CELL / MOST_CELLS_ACROSS);
    const Point low = {size * floor(view.low.x / size), size * floor(view.low.y / size)};
    return (CellGrid){low, size, max_u32((uint32_t)ceil((view.high.x - low.x) / size), 2),
                      max_u32((uint32_t)ceil((view.high.y - low.y) / size), 2)};
}

// Each cell of the grid takes the longest time within it. `sheet` gets the meter's own cells.
static HeatMap heat_over(const CongestionFigure *own, CellGrid grid, OutputTable *sheet, Pool *pool)
{
    const Box box = cell_grid_box(grid);
    double *values = POOL_NEW(pool, double, (size_t)grid.columns *grid.rows);
    for (size_t i = 0; i < own->reading.count; i++) {
        const CongestedCell cell = own->reading.cells[i];
        if (!boxes_meet(box, (Box){cell.centre, cell.centre}))
            continue;
        double *value =
            &values[(size_t)((cell.centre.y - grid.low.y) / grid.cell_size) * grid.columns +
                    (size_t)((cell.centre.x - grid.low.x) / grid.cell_size)];
        *value = fmax(*value, cell.seconds);
        output_table_add_number(sheet, cell.centre.x);
        output_table_add_number(sheet, cell.centre.y);
        output_table_add_number(sheet, cell.seconds);
    }
    return (HeatMap){values,
                     grid.columns,
                     grid.rows,
                     {box.low.x, box.high.x},
                     {box.low.y, box.high.y},
                     own->worst.seconds,
                     .label = "Time (s)"};
}

static void add_map(TraceContext *context, const CongestionFigure *own, const char *stem, Box view,
                    const char *words)
{
    Pool *pool = &context->pool;
    const CellGrid grid = grid_over(view);
    OutputTable sheet = OUTPUT_TABLE_WITH_HEADER("x_m", "y_m", "congested_s");
    Panel map =
        map_over(grid, pool_print(pool, "%s above %g people/m²",
                                  own->reading.count > 0 ? "Time" : "No congestion", own->density));
    if (context->level != NULL)
        map.title = pool_print(pool, "%s. %s", context->level->title, map.title);
    map.is_wide = map.has_small_captions = map.has_backed_captions = true;
    if (own->reading.count > 0)
        map.heat = heat_over(own, grid, &sheet, pool);
    Figure figure = {0};
    Panel *panel = figure_add_panel(&figure, map);
    ground_draw(context, &figure, panel);
    const size_t unnamed = trace_exits_draw(context, own->exits, &figure, panel);
    Text caption = {0};
    text_print(&caption, "%s Grey is not walkable.", words);
    if (own->reading.count > 0 && grid.cell_size > CONGESTION_CELL)
        text_print(&caption, " Each square of %g m shows the longest time within it.",
                   grid.cell_size);
    if (unnamed > 0)
        text_print(&caption, " There is no room to name %s.",
                   counted_noun(&context->pool, unnamed, "exit"));
    level_maps_add(context, stem, caption.bytes, &figure, &sheet);
    text_free(&caption);
}

static const char *findings_of(TraceContext *context, const CongestionFigure *own, bool is_cropped)
{
    const CongestionReading *reading = &own->reading;
    const char *source = context->request->congested_density > 0
                             ? ""
                             : ", where Fruin's level of service F for walkways begins";
    Text words = {0};
    if (reading->count == 0)
        text_print(&words, "Nowhere was congested: the density never exceeded %g people/m²%s.",
                   own->density, source);
    else
        text_print(
            &words,
            "Congestion: the time for which the density exceeded %g people/m²%s. In all, %g "
            "m² were congested at some time between %g and %g s, and the place at (%.2f, %.2f) for "
            "longest, %s s.",
            own->density, source, (double)reading->count * CONGESTION_CELL * CONGESTION_CELL,
            own->times.low, own->times.high, own->worst.centre.x, own->worst.centre.y,
            number_rounded(own->worst.seconds).text);
    if (reading->peak_density > 0)
        text_print(&words, " The highest density was %.1f people/m².", reading->peak_density);
    text_print(&words,
               " Density is the number of people within %g m for each square metre of floor there, "
               "without what walls hide, taken every %g m and every %s s.",
               CONGESTION_REACH, CONGESTION_CELL,
               number_rounded((double)own->stride / own->fps).text);
    if (is_cropped)
        text_print(&words, " Only the part of the plan where people went is shown.");
    return pool_adopt(&context->pool, words.bytes);
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)error;
    CongestionFigure *own = state;
    own->reading = congestion_meter_read(own->meter, &context->pool);
    for (size_t i = 0; i < own->reading.count; i++) {
        if (own->reading.cells[i].seconds > own->worst.seconds)
            own->worst = own->reading.cells[i];
    }
    const double longest = box_longer_side(context->extent);
    const bool is_cropped = longest > LONGEST_WHOLE && own->visited.low.x <= own->visited.high.x &&
                            box_longer_side(own->visited) < longest / 2;
    const Box shown = is_cropped ? box_with_margin(own->visited, 2) : context->extent;
    // The margin leaves room for the exits' names.
    add_map(context, own, "congestion", box_with_margin(shown, 1 + 0.1 * box_longer_side(shown)),
            findings_of(context, own, is_cropped));
    if (own->reading.count > 0 && box_longer_side(shown) > LONGEST_WHOLE)
        add_map(context, own, "congestion-detail",
                box_with_margin((Box){own->worst.centre, own->worst.centre}, CLOSE_VIEW / 2),
                "A close view of the place that was congested for longest.");
    return true;
}

static void release(void *state)
{
    congestion_meter_destroy(((CongestionFigure *)state)->meter);
}

const FigureBuilder CONGESTION_BUILDER = {
    "the map of congestion",     sizeof(CongestionFigure), .start = start,
    .take_frame = take_frame,    .finish = finish,         .release = release,
    .measures_congestion = true, .draws_maps = true};
