// Where any crowd went: its tracks, and its mean density.
#include "analysis/figures/trace/figure_builder.h"
#include "analysis/figures/trace/level_maps.h"
#include "analysis/figures/trace/plan.h"
#include "analysis/statistics/measure_maps.h"

static bool start(TraceContext *context, void *state, Error *error)
{
    (void)error;
    TrackSummary *summary = state;
    *summary = track_summary_start(cell_grid_over(context->extent), context->header->agent_count);
    summary->breaks_at_gaps = context->level != NULL;
    return true;
}

static void take_frame(void *state, const BuilderFrame *current)
{
    const Frame *frame = current->frame;
    track_summary_add_frame(
        state, &(FlowMeterFrame){frame->number, frame->count, current->people, frame->x, frame->y});
}

static OutputTable tracks_sheet(const TraceContext *context, const TrackSummary *summary)
{
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("id", "x_m", "y_m");
    for (size_t i = 0; i < summary->tracks.count; i++) {
        const ThinnedTrack *track = &summary->tracks.items[i];
        for (size_t k = 0; k <= track->points.count; k++) {
            const Point at = k < track->points.count ? track->points.items[k] : track->latest;
            output_table_add_number(&output_table, context->header->ids[track->person]);
            output_table_add_number(&output_table, at.x);
            output_table_add_number(&output_table, at.y);
        }
    }
    return output_table;
}

static void add_tracks(TraceContext *context, const TrackSummary *summary)
{
    Figure figure = {0};
    map_add_tracks(plan_add(context, &figure), 0, summary);
    OutputTable output_table = tracks_sheet(context, summary);
    const char *caption = pool_print(
        &context->pool,
        "%s of %zu of the %s, over %g s. Grey is not walkable. A dot marks one who kept to a spot.",
        summary->is_cut_short ? "The start of the track" : "Tracks", summary->tracks.count,
        trace_context_counted(context, summary->people_seen, "agent"),
        (double)(context->trace->frame_count - 1) / context->header->fps);
    level_maps_add(context, "tracks", caption, &figure, &output_table);
}

static void add_occupancy(TraceContext *context, const TrackSummary *summary)
{
    const CellGrid grid = summary->grid;
    const HeatMap heat = map_density(summary, context->trace->frame_count, &context->pool);
    Figure figure = {0};
    plan_add(context, &figure)->heat = heat;
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("x_m", "y_m", "density_per_m2");
    for (uint32_t row = 0; row < grid.rows; row++) {
        for (uint32_t column = 0; column < grid.columns; column++) {
            output_table_add_number(&output_table, grid.low.x + (column + 0.5) * grid.cell_size);
            output_table_add_number(&output_table, grid.low.y + (row + 0.5) * grid.cell_size);
            output_table_add_number(&output_table,
                                    heat.values[(size_t)row * grid.columns + column]);
        }
    }
    const char *caption =
        pool_print(&context->pool, "Occupancy: the mean density in cells of %g m, from %s in %s.",
                   grid.cell_size, trace_context_counted(context, summary->people_seen, "agent"),
                   trace_context_counted(context, context->trace->frame_count, "frame"));
    level_maps_add(context, "occupancy", caption, &figure, &output_table);
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)error;
    add_tracks(context, state);
    if (context->level == NULL || ((const TrackSummary *)state)->people_seen > 0)
        add_occupancy(context, state);
    return true;
}

static void release(void *state)
{
    track_summary_free(state);
}

const FigureBuilder TRACKS_BUILDER = {
    "tracks and occupancy", sizeof(TrackSummary), .start = start,    .take_frame = take_frame,
    .finish = finish,       .release = release,   .draws_maps = true};
