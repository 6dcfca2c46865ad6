#include "analysis/statistics/measure.h"

#include <inttypes.h>
#include <stdlib.h>

// A tracked head can lean this far over a barrier. Beyond it, the plan or the unit is wrong.
static const double MOST_METRES_OUTSIDE = 0.25;

static void list_parts(Measurement *measurement, MeasuredFile *file)
{
    const NamedPolylines *all = measurement->polylines;
    file->parts = POOL_NEW(&measurement->pool, MeasuredPart,
                           1 + all[POLYLINE_AREA].count + all[POLYLINE_LINE].count);
    file->part_count = 1;
    for (size_t kind = 0; kind < POLYLINE_KINDS; kind++) {
        for (size_t i = 0; i < all[kind].count; i++) {
            const NamedPolyline *given = &all[kind].items[i];
            MeasuredPart *part = &file->parts[given->name != NULL ? file->part_count++ : 0];
            part->name = given->name;
            if (kind == POLYLINE_LINE) {
                part->line = &given->polyline;
            } else {
                part->area = &given->polyline;
                part->area_wkt = given->wkt;
            }
        }
    }
    file->setup.area = file->parts[0].area;
    file->setup.line = file->parts[0].line;
}

typedef bool FrameTaker(MeasuredFile *file, const FlowMeterFrame *frame, Error *error);

static bool read_frames(MeasuredFile *file, FlowMeterWindow frames, FrameTaker *take,
                        Progress progress, Error *error)
{
    enum { WORK_BETWEEN_REPORTS = 1 << 14 };
    const uint64_t start = (uint64_t)((int64_t)frames.first_frame - file->source.first_frame);
    uint64_t work = 0;
    for (uint64_t i = 0; i < frames.frame_count; i++) {
        Frame frame;
        const uint32_t *people = NULL;
        if (!recording_read_frame(&file->source, start + i, &frame, &people, error))
            return false;
        if (!take(file, &(FlowMeterFrame){frame.number, frame.count, people, frame.x, frame.y},
                  error))
            return FAIL_AT(error, "%s", file->source.path);
        work += 1 + frame.count;
        if (work < WORK_BETWEEN_REPORTS)
            continue;
        work = 0;
        if (!progress_report(progress, (double)i / (double)frames.frame_count))
            return FAIL(error, FAULT_INCOMPLETE, "interrupted; nothing was written");
    }
    return true;
}

static bool take_measures(MeasuredFile *file, const FlowMeterFrame *frame, Error *error)
{
    (void)error;
    flow_meter_add_frame(file->parts[0].flow_meter, frame);
    for (uint32_t row = 0; file->is_seen != NULL && row < frame->count; row++) {
        file->rows++;
        file->people += !file->is_seen[frame->people[row]];
        file->is_seen[frame->people[row]] = true;
    }
    if (frame->number < file->setup.first_frame || frame->number > file->setup.last_frame)
        return true;
    Box extent = file->extent;
    for (uint32_t row = 0; row < frame->count; row++) {
        const Point at = {frame->x[row], frame->y[row]};
        extent = box_joined(extent, (Box){at, at});
    }
    file->extent = extent;
    return true;
}

static bool refuse_window(const MeasuredFile *file, Error *error)
{
    const Recording *source = &file->source;
    const int64_t last = source->first_frame + (int64_t)source->frame_count - 1;
    if (source->rows == 0)
        return FAIL(error, FAULT_DATA, "%s: it holds no positions to measure", source->path);
    if (source->view != NULL && file->setup.first_frame == INT32_MIN &&
        file->setup.last_frame == INT32_MAX)
        return FAIL(error, FAULT_DATA, "%s: nobody is ever on '%s'; give another --level",
                    source->path, source->view->name);
    return FAIL(error, FAULT_DATA,
                "%s: nobody is in the frames that --frames picks; it takes frame numbers, not "
                "seconds, and this file has frames %d to %" PRId64 " (%g to %g s, at %g a second)",
                source->path, source->first_frame, last, source->first_frame / source->fps,
                (double)last / source->fps, source->fps);
}

static FlowMeterWindow all_frames(const MeasuredFile *file)
{
    return (FlowMeterWindow){file->source.first_frame, file->source.frame_count};
}

static bool measure_file(MeasuredFile *file, Pool *pool, Progress progress, Error *error)
{
    if (file->source.view != NULL || file->source.omits_visitor) {
        file->is_seen = POOL_NEW(pool, bool, file->source.people);
    } else {
        file->rows = file->source.rows;
        file->people = file->source.people;
    }
    MeasuredPart *parts = file->parts;
    parts[0].flow_meter = flow_meter_create(&file->setup, file->source.people);
    for (size_t i = 1; i < file->part_count; i++)
        parts[i].flow_meter = flow_meter_attach(parts[0].flow_meter, parts[i].area, parts[i].line);
    file->extent = EMPTY_BOX;
    if (!read_frames(file, all_frames(file), take_measures, progress, error))
        return false;
    for (size_t i = 0; i < file->part_count; i++)
        parts[i].reading = flow_meter_read(parts[i].flow_meter);
    file->window = flow_meter_window(parts[0].flow_meter);
    return file->window.frame_count > 0 || refuse_window(file, error);
}

// The second file borrows the first one's plan if it has none. NULL on failure.
static const char *load_plan(Measurement *measurement, MeasuredFile *file, Error *error)
{
    const Recording *source =
        file->source.wkt != NULL ? &file->source : &measurement->files[0].source;
    if (source->wkt == NULL) {
        error_set(error, FAULT_USAGE,
                  "%s: %s needs the floor plan, and this file holds none; give it with --geometry "
                  "PLAN.wkt",
                  source->path, file->extras.has_voronoi ? "--voronoi" : "--walls");
        return NULL;
    }
    Pool *pool = &measurement->pool;
    if (!polyline_parse_area(source->path, source->wkt, pool, &file->plan, error))
        return NULL;
    file->walls = file->plan;
    if (source->view == NULL || source->settled.geometry != NULL)
        return source->wkt;
    const char *walls = level_view_wkt(source->view, FLOOR_OF_WALLS, pool, error);
    return walls != NULL && polyline_parse_area(source->path, walls, pool, &file->walls, error)
               ? source->wkt
               : NULL;
}

static bool take_walls(MeasuredFile *file, const FlowMeterFrame *frame, Error *error)
{
    (void)error;
    for (size_t i = 0; i < file->part_count; i++) {
        if (i == 0 || (file->extras.has_walls && file->parts[i].line != NULL))
            wall_meter_add_frame(&file->parts[i].wall_meter, frame);
    }
    return true;
}

static bool measure_walls(MeasuredFile *file, Progress progress, Error *error)
{
    const double reach = file->extras.wall_reach > 0 ? file->extras.wall_reach : DEFAULT_WALL_REACH;
    for (size_t i = 0; i < file->part_count; i++)
        file->parts[i].wall_meter = (WallMeter){&file->walls, file->parts[i].line, .reach = reach};
    const WallMeter *walls = &file->parts[0].wall_meter;
    if (!read_frames(file, file->window, take_walls, progress, error))
        return false;
    return walls->farthest_outside.distance <= MOST_METRES_OUTSIDE ||
           FAIL(error, FAULT_DATA,
                "%s: people are outside the floor plan at %" PRIu64 " positions, by as much as "
                "%.2f m: id %d in frame %d, at (%.2f, %.2f). The plan spans x %.9g to %.9g and "
                "y %.9g to %.9g; check --unit, and that the plan is in metres and covers "
                "everywhere that people walk",
                file->source.path, walls->outside, walls->farthest_outside.distance,
                file->source.ids[walls->farthest_outside.person], walls->farthest_outside.frame,
                walls->farthest_outside.at.x, walls->farthest_outside.at.y, file->plan.low.x,
                file->plan.high.x, file->plan.low.y, file->plan.high.y);
}

static bool take_voronoi(MeasuredFile *file, const FlowMeterFrame *frame, Error *error)
{
    for (size_t i = 0; i < file->part_count; i++) {
        VoronoiMeter *meter = file->parts[i].voronoi_meter;
        if (meter != NULL && !voronoi_meter_add_frame(meter, frame, error))
            return false;
    }
    return true;
}

static bool measure_voronoi(MeasuredFile *file, const char *plan_wkt, Progress progress,
                            Error *error)
{
    for (MeasuredPart *part = file->parts; part < file->parts + file->part_count; part++) {
        if (part->area == NULL)
            continue;
        const VoronoiMeterSetup setup = {{plan_wkt, &file->plan},
                                         {part->area_wkt, part->area},
                                         file->setup.fps,
                                         file->window,
                                         file->setup.frame_step};
        part->voronoi_meter = voronoi_meter_create(&setup, file->source.people, error);
        if (part->voronoi_meter == NULL)
            return part->name != NULL && FAIL_AT(error, "the area '%s'", part->name);
    }
    if (!read_frames(file, all_frames(file), take_voronoi, progress, error))
        return false;
    for (MeasuredPart *part = file->parts; part < file->parts + file->part_count; part++) {
        if (part->area != NULL)
            part->voronoi = voronoi_meter_finish(part->voronoi_meter);
    }
    return true;
}

// Further passes, since only the first finds the window.
static bool measure_extras(Measurement *measurement, MeasuredFile *file, Progress progress,
                           Error *error)
{
    for (size_t i = 0; file->extras.has_headways && i < file->part_count; i++)
        file->parts[i].headways = headways_read(flow_meter_crossings(file->parts[i].flow_meter),
                                                file->setup.trim, file->setup.fps);
    if (!file->extras.has_voronoi && !file->extras.has_walls)
        return true;
    const char *plan_wkt = load_plan(measurement, file, error);
    return plan_wkt != NULL && measure_walls(file, progress, error) &&
           (!file->extras.has_voronoi || measure_voronoi(file, plan_wkt, progress, error));
}

static Box with_polyline(Box box, const Polyline *polyline)
{
    return polyline != NULL && polyline->count > 0 ? box_joined(box, polyline_box(polyline)) : box;
}

// All that the file's maps show.
static Box scene_of(Measurement *measurement, MeasuredFile *file)
{
    Error error;
    if (file->plan.count == 0 && file->source.wkt != NULL &&
        !polyline_parse_area(file->source.path, file->source.wkt, &measurement->pool, &file->plan,
                             &error))
        text_print(&measurement->notes, "the plot shows no walls for %s\n", error.message);
    Box scene = with_polyline(file->extent, &file->plan);
    for (size_t i = 0; i < file->part_count; i++)
        scene = with_polyline(with_polyline(scene, file->parts[i].area), file->parts[i].line);
    return scene.low.x <= scene.high.x ? scene : (Box){0};
}

static bool add_to_summary(MeasuredFile *file, const FlowMeterFrame *frame, Error *error)
{
    (void)error;
    track_summary_add_frame(&file->summary, frame);
    return true;
}

// A second pass, since only the first finds the extent that sets the maps' scale.
static bool summarise_tracks(Measurement *measurement, Progress progress, Error *error)
{
    Box scenes[] = {EMPTY_BOX, EMPTY_BOX};
    for (size_t i = 0; i < measurement->file_count; i++)
        scenes[i] = scene_of(measurement, &measurement->files[i]);
    if (boxes_meet(scenes[0], scenes[1]))
        scenes[0] = scenes[1] = box_joined(scenes[0], scenes[1]);
    for (size_t i = 0; i < measurement->file_count; i++) {
        MeasuredFile *file = &measurement->files[i];
        file->summary = track_summary_start(cell_grid_over(scenes[i]), file->source.people);
        file->summary.breaks_at_gaps = file->source.view != NULL;
        if (!read_frames(file, file->window, add_to_summary, progress, error))
            return false;
    }
    return true;
}

bool measure(const MeasureRequest *request, Progress progress, Measurement *measurement,
             Error *error)
{
    *measurement = (Measurement){0};
    bool ok = measurement_open(request, progress, measurement, error);
    for (size_t i = 0; ok && i < measurement->file_count; i++) {
        MeasuredFile *file = &measurement->files[i];
        file->extras = request->extras;
        list_parts(measurement, file);
        ok = measure_file(file, &measurement->pool, progress, error) &&
             measure_extras(measurement, file, progress, error);
        text_print(&measurement->notes, "%s", text_string(&file->source.notes));
    }
    if (ok)
        measurement_explain(measurement);
    for (size_t kind = 0; ok && request->plot_path != NULL && kind < POLYLINE_KINDS; kind++) {
        if (measurement->polylines[kind].count > MOST_PLOTTED_PARTS)
            text_print(&measurement->notes, "the plot has panels for only the first %d %ss\n",
                       MOST_PLOTTED_PARTS, POLYLINE_KIND_NAMES[kind]);
    }
    return ok && (request->plot_path == NULL || summarise_tracks(measurement, progress, error));
}

void measurement_free(Measurement *measurement)
{
    for (size_t i = 0; i < measurement->file_count; i++) {
        MeasuredFile *file = &measurement->files[i];
        recording_close(&file->source);
        if (file->part_count > 0)
            flow_meter_destroy(file->parts[0].flow_meter);
        for (size_t k = 0; k < file->part_count; k++)
            voronoi_meter_destroy(file->parts[k].voronoi_meter);
        track_summary_free(&file->summary);
    }
    text_free(&measurement->notes);
    pool_free(&measurement->pool);
}
