// Says why a measure is undefined or likely to mislead, and what would mend it.
#include "analysis/statistics/measure.h"

#include <inttypes.h>

// Here and below, `subject` names the file, and the area or line if that has a name.
static void note_miss(const MeasuredFile *file, const char *subject, const char *miss,
                      const Polyline *target, Text *notes)
{
    const Box people = file->extent;
    text_print(notes, "%s: nobody %s in the measured frames", subject, miss);
    if (people.low.x <= people.high.x)
        text_print(
            notes,
            ". It spans x %.9g to %.9g and y %.9g to %.9g, and the people x %.2f to %.2f and "
            "y %.2f to %.2f; %s",
            target->low.x, target->high.x, target->low.y, target->high.y, people.low.x,
            people.high.x, people.low.y, people.high.y,
            boxes_meet(people, polyline_box(target))
                ? "--plot shows both"
                : "WKT is in metres whatever the file's unit, so check it and --unit");
    text_print(notes, "\n");
}

static void note_window(const MeasuredFile *file, Text *notes)
{
    const FlowMeterSetup *setup = &file->setup;
    const int32_t first = file->window.first_frame;
    const int32_t last = flow_meter_window_last(file->window);
    if ((setup->first_frame != INT32_MIN && setup->first_frame < first) ||
        (setup->last_frame != INT32_MAX && setup->last_frame > last))
        text_print(
            notes,
            "%s: --frames reaches past the data, so only frames %d to %d (%g to %g s) count\n",
            file->name, first, last, first / setup->fps, last / setup->fps);
}

static void note_speeds(const MeasuredFile *file, const MeasuredPart *part, const char *subject,
                        Text *notes)
{
    const FlowReading *reading = &part->reading;
    const bool has_none = isnan(reading->mean_speed);
    if ((has_none && part->name == NULL) ||
        (!has_none && reading->max_density > 0 && isnan(reading->area_speed)))
        text_print(notes,
                   "%s: nobody %shas a speed, which needs %u of a person's rows on either side%s\n",
                   subject, has_none ? "" : "in the area ", file->setup.frame_step,
                   file->setup.frame_step > 1 ? "; try a smaller --frame-step" : "");
}

static void note_line(const MeasuredFile *file, const MeasuredPart *part, const char *subject,
                      Text *notes)
{
    const FlowReading *reading = &part->reading;
    const uint32_t unseen = flow_meter_unseen_crossings(part->flow_meter);
    const uint32_t cut_short = flow_meter_tracks_ending_short(part->flow_meter);
    if (unseen > 0)
        text_print(notes,
                   "%s: crossings leaves out %u %s who passed the line only during a gap in their "
                   "frames\n",
                   subject, unseen, unseen == 1 ? "person" : "people");
    if (cut_short > 0)
        text_print(
            notes,
            "%s: crossings leaves out %u %s within about a step of the line, heading for it; "
            "move the line back from where tracks end, or record more frames a second\n",
            subject, cut_short,
            cut_short == 1 ? "person whose track ends" : "people whose tracks end");
    if (reading->crossings == 0 && unseen == 0 && cut_short == 0)
        note_miss(file, subject, "first crosses the line", part->line, notes);
    if (reading->crossings > 0 && isnan(reading->flow))
        text_print(notes, "%s: flow is undefined: it needs crossings in two different frames%s\n",
                   subject, file->setup.trim > 0 ? ", beyond those that --trim leaves out" : "");
    Text line = {0};
    if (part->name != NULL)
        text_print(&line, "the line '%s' in %s", part->name, file->name);
    else
        text_print(&line, "the line in %s", file->name);
    flow_meter_note_few_crossings(part->flow_meter, line.bytes, notes);
    text_free(&line);
}

static void note_extras(const MeasuredFile *file, const MeasuredPart *part, const char *subject,
                        Text *notes)
{
    const WallMeter *walls = &part->wall_meter;
    if (walls->outside > 0 && part->name == NULL)
        text_print(notes,
                   "%s: %" PRIu64
                   " %s outside the floor plan, by at most %.3f m, and %s as touching the wall\n",
                   subject, walls->outside, walls->outside == 1 ? "position lies" : "positions lie",
                   walls->farthest_outside.distance, walls->outside == 1 ? "counts" : "count");
    if (file->extras.has_walls && walls->line != NULL && walls->measured == 0)
        text_print(notes,
                   "%s: nobody is within %g m of the line, where the distance to walls is "
                   "measured; try a larger --wall-reach\n",
                   subject, walls->reach);
    if (part->voronoi.incomplete_frames > 0)
        text_print(notes,
                   "%s: voronoi_speed is too low in %" PRIu64 " of %" PRIu64
                   " frames, in which some of the area is not in the cell of anybody with a speed; "
                   "keep the area within the walls, and --frames to when people are there\n",
                   subject, part->voronoi.incomplete_frames, file->window.frame_count);
}

static void note_spans(const MeasuredFile *files, Text *notes)
{
    double spans[2];
    for (size_t i = 0; i < 2; i++)
        spans[i] = 2 * files[i].setup.frame_step / files[i].setup.fps;
    if (fabs(spans[1] - spans[0]) > 0.01 * spans[0])
        text_print(notes,
                   "a speed spans %g s in %s and %g s in %s, the nearest that its frames allow\n",
                   spans[0], files[0].name, spans[1], files[1].name);
}

void measurement_explain(Measurement *measurement)
{
    Text *notes = &measurement->notes;
    for (size_t i = 0; i < measurement->file_count; i++) {
        const MeasuredFile *file = &measurement->files[i];
        note_window(file, notes);
        for (const MeasuredPart *part = file->parts; part < file->parts + file->part_count;
             part++) {
            const char *subject = part->name != NULL ? pool_print(&measurement->pool, "%s, '%s'",
                                                                  file->name, part->name)
                                                     : file->name;
            note_speeds(file, part, subject, notes);
            if (part->reading.max_density == 0)
                note_miss(file, subject, "is in the area", part->area, notes);
            if (part->line != NULL)
                note_line(file, part, subject, notes);
            note_extras(file, part, subject, notes);
        }
    }
    if (measurement->file_count == 2)
        note_spans(measurement->files, notes);
}
