// Where any crowd went: its tracks, and its mean density.
#include "analysis/figures/trace/figure_builder.h"
#include "analysis/figures/trace/level_maps.h"
#include "analysis/figures/trace/plan.h"
#include "analysis/figures/trace/visitor_track.h"
#include "analysis/statistics/measure_maps.h"

typedef struct {
    TrackSummary crowd;
    VisitorTrack visitor;
} TracksFigure;

static bool start(TraceContext *context, void *state, Error *error)
{
    (void)error;
    TracksFigure *own = state;
    own->visitor = visitor_track_start(context);
    TrackSummary *summary = &own->crowd;
    *summary = track_summary_start(cell_grid_over(context->extent), context->header->agent_count);
    summary->breaks_at_gaps = context->level != NULL;
    return true;
}

static void take_frame(void *state, const BuilderFrame *current)
{
    const Frame *frame = current->frame;
    TracksFigure *own = state;
    visitor_track_take(&own->visitor, current);
    track_summary_add_frame(&own->crowd, &(FlowMeterFrame){frame->number, frame->count,
                                                           current->people, frame->x, frame->y});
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

static void add_tracks(TraceContext *context, const TracksFigure *own)
{
    const TrackSummary *summary = &own->crowd;
    Figure figure = {0};
    Panel *map = plan_add(context, &figure);
    map_add_tracks(map, 0, summary);
    visitor_track_draw(&own->visitor, COLOUR_INK, &figure, map);
    OutputTable output_table = tracks_sheet(context, summary);
    for (size_t i = 0; i < own->visitor.points.count; i++) {
        output_table_add_number(&output_table, context->header->ids[context->visitor]);
        output_table_add_number(&output_table, own->visitor.points.items[i].at.x);
        output_table_add_number(&output_table, own->visitor.points.items[i].at.y);
    }
    const char *caption = pool_print(
        &context->pool,
        "%s of %zu of the %s, over %g s. Grey is not walkable. A dot marks one who kept to a spot.",
        summary->is_cut_short ? "The start of the track" : "Tracks", summary->tracks.count,
        counted_noun(&context->pool, summary->people_seen, "agent"),
        (double)(context->trace->frame_count - 1) / context->header->fps);
    if (own->visitor.points.count > 0)
        caption = pool_print(&context->pool,
                             "%s The visitor, id %d, is in black, and is not counted as an agent.",
                             caption, context->header->ids[context->visitor]);
    level_maps_add(context, "tracks", caption, &figure, &output_table);
}

static void add_occupancy(TraceContext *context, const TrackSummary *summary)
{
    const CellGrid grid = summary->grid;
    const HeatMap heat = map_density(summary, context->trace->frame_count, &context->pool);
    Figure figure = {0};
    plan_add_over(context, heat, &figure);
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
                   grid.cell_size, counted_noun(&context->pool, summary->people_seen, "agent"),
                   counted_noun(&context->pool, context->trace->frame_count, "frame"));
    level_maps_add(context, "occupancy", caption, &figure, &output_table);
}

static bool finish(TraceContext *context, void *state, Error *error)
{
    (void)error;
    const TracksFigure *own = state;
    add_tracks(context, own);
    if (context->level == NULL || own->crowd.people_seen > 0)
        add_occupancy(context, &own->crowd);
    return true;
}

static void release(void *state)
{
    TracksFigure *own = state;
    track_summary_free(&own->crowd);
    visitor_track_free(&own->visitor);
}

const FigureBuilder TRACKS_BUILDER = {
    "tracks and occupancy", sizeof(TracksFigure), .start = start,    .take_frame = take_frame,
    .finish = finish,       .release = release,   .draws_maps = true};
