// A measurement's table, and its CSV files.
#include "analysis/statistics/measure.h"
#include "base/number.h"
#include "base/output.h"

#include <stdlib.h>

typedef struct {
    const char *name, *unit;
    double value;
    bool applies;   // the area or line that it needs was given
    bool is_result; // so that a relative difference means something
} MeasuredQuantity;

// These come first, and CSV has them whether they apply or not.
enum { STANDARD_QUANTITIES = 18 };

typedef struct {
    MeasuredQuantity items[STANDARD_QUANTITIES + 12];
} MeasuredQuantities;

static MeasuredQuantities quantities_of(const MeasuredFile *file, size_t index)
{
    const MeasuredPart *part = &file->parts[index];
    const bool is_first = index == 0;
    const FlowReading *reading = &part->reading;
    const FlowMeterSetup *setup = &file->setup;
    const bool has_area = part->area != NULL;
    const bool has_line = part->line != NULL;
    const MeasureExtras extras = file->extras;
    const WallReading walls = wall_meter_read(&part->wall_meter);
    return (MeasuredQuantities){{
        {"rows", "", (double)file->rows, is_first, false},
        {"people", "", file->people, is_first, true},
        {"mean_speed", "m/s", reading->mean_speed, is_first, true},
        {"area_speed", "m/s", reading->area_speed, has_area, true},
        {"density", "1/m²", reading->density, has_area, true},
        {"max_density", "1/m²", reading->max_density, has_area, true},
        {"crossings", "", reading->crossings, has_line, true},
        {"flow", "1/s", reading->flow, has_line, true},
        {"specific_flow", "1/(m s)", reading->specific_flow, has_line, true},
        {"first_crossing", "s", reading->first_crossing, has_line, false},
        {"last_crossing", "s", reading->last_crossing, has_line, false},
        {"area_size", "m²", has_area ? part->area->area : NAN, has_area, false},
        {"line_length", "m", has_line ? part->line->length : NAN, has_line, false},
        {"first_frame", "", file->window.first_frame, is_first, false},
        {"last_frame", "", flow_meter_window_last(file->window), is_first, false},
        {"duration", "s", (double)(file->window.frame_count - 1) / setup->fps, is_first, true},
        {"fps", "1/s", setup->fps, is_first, false},
        {"frame_step", "", setup->frame_step, is_first, false},
        {"crossings_rightward", "", reading->crossings_towards[CROSSING_RIGHTWARD], has_line, true},
        {"crossings_leftward", "", reading->crossings_towards[CROSSING_LEFTWARD], has_line, true},
        {"flow_rightward", "1/s", reading->flow_towards[CROSSING_RIGHTWARD], has_line, true},
        {"flow_leftward", "1/s", reading->flow_towards[CROSSING_LEFTWARD], has_line, true},
        {"voronoi_density", "1/m²", part->voronoi.mean.density, extras.has_voronoi && has_area,
         true},
        {"voronoi_speed", "m/s", part->voronoi.mean.speed, extras.has_voronoi && has_area, true},
        {"mean_headway", "s", part->headways.mean, extras.has_headways && has_line, true},
        {"sd_headway", "s", part->headways.sd, extras.has_headways && has_line, true},
        {"median_headway", "s", part->headways.median, extras.has_headways && has_line, true},
        {"max_headway", "s", part->headways.longest, extras.has_headways && has_line, true},
        {"wall_distance", "m", walls.mean_distance, extras.has_walls && (is_first || has_line),
         true},
        {"near_wall", "", walls.near_wall, extras.has_walls && (is_first || has_line), true},
    }};
}

static void add_difference(MeasuredQuantity first, MeasuredQuantity other, OutputFormat format,
                           OutputTable *output_table)
{
    const double share = first.is_result ? ratio(other.value - first.value, first.value) : NAN;
    if (format == FORMAT_CSV || (first.is_result && isnan(share)))
        output_table_add_number(output_table, share);
    else
        output_table_add_figures(
            output_table,
            first.is_result ? pool_print(&output_table->pool, "%+.1f%%", 100 * share) : "");
}

// CSV always has the same rows and names, for scripts; the rest suit a reader.
static OutputTable start_sheet(const Measurement *measurement, OutputFormat format)
{
    const MeasuredFile *files = measurement->files;
    if (measurement->file_count == 1)
        return format == FORMAT_CSV ? OUTPUT_TABLE_WITH_HEADER("quantity", "value")
                                    : OUTPUT_TABLE_WITH_HEADER("quantity", "value", "unit");
    if (format == FORMAT_CSV)
        return OUTPUT_TABLE_WITH_HEADER("quantity", "value", "other", "relative_difference");
    return OUTPUT_TABLE_WITH_HEADER("quantity", files[0].name, files[1].name, "difference", "unit");
}

static void add_part(const Measurement *measurement, size_t index, OutputFormat format,
                     OutputTable *output_table)
{
    const char *name = measurement->files[0].parts[index].name;
    const MeasuredQuantities first = quantities_of(&measurement->files[0], index);
    const MeasuredQuantities other =
        quantities_of(&measurement->files[measurement->file_count - 1], index);
    for (size_t i = 0; i < COUNT_OF(first.items); i++) {
        const MeasuredQuantity own = first.items[i];
        if (!own.applies && (format != FORMAT_CSV || i >= STANDARD_QUANTITIES || name != NULL))
            continue;
        output_table_add_words(
            output_table,
            name != NULL ? pool_print(&output_table->pool, "%s_%s", own.name, name) : own.name);
        output_table_add_number(output_table, own.value);
        if (measurement->file_count == 2) {
            output_table_add_number(output_table, other.items[i].value);
            add_difference(own, other.items[i], format, output_table);
        }
        if (format != FORMAT_CSV)
            output_table_add_words(output_table, own.unit);
    }
}

OutputTable measurement_sheet(const Measurement *measurement, OutputFormat format)
{
    OutputTable output_table = start_sheet(measurement, format);
    for (size_t i = 0; i < measurement->files[0].part_count; i++)
        add_part(measurement, i, format, &output_table);
    return output_table;
}

// `ending` closes each row. False if the work should stop.
typedef bool RowWriter(const MeasuredFile *file, const char *ending, Progress progress, FILE *out);

// Names are letters, digits and the like, so they need no quotes.
static const char *series_header(const MeasuredFile *file, Pool *pool)
{
    Text header = {0};
    text_print(&header, "frame,time,people,density,speed,crossings");
    for (const MeasuredPart *part = file->parts; part < file->parts + file->part_count; part++) {
        const char *ending = part->name != NULL ? pool_print(pool, "_%s", part->name) : "";
        if (part->name != NULL && part->area != NULL)
            text_print(&header, ",people%s,density%s,speed%s", ending, ending, ending);
        else if (part->name != NULL)
            text_print(&header, ",crossings%s", ending);
        if (part->voronoi_meter != NULL)
            text_print(&header, ",voronoi_density%s,voronoi_speed%s", ending, ending);
    }
    return pool_adopt(pool, header.bytes);
}

// `crossed` is the count up to the frame before, and is brought up to this one.
static void write_part(const MeasuredPart *part, uint64_t index, int32_t frame, size_t *crossed,
                       FILE *out)
{
    const Crossings crossings = flow_meter_crossings(part->flow_meter);
    while (*crossed < crossings.count && crossings.items[*crossed].frame <= frame)
        ++*crossed;
    if (part->area != NULL) {
        const AreaCount tally = flow_meter_series(part->flow_meter)[index];
        fprintf(out, ",%u,%s,%s", tally.inside, number_exact(tally.inside / part->area->area).text,
                number_exact(ratio(tally.speed_sum, tally.speed_count)).text);
    } else if (part->name == NULL) {
        fputs(",undefined,undefined,undefined", out);
    }
    if (part->line != NULL || part->name == NULL)
        fprintf(out, ",%s", number_exact(part->line != NULL ? (double)*crossed : NAN).text);
    if (part->voronoi_meter != NULL)
        fprintf(out, ",%s,%s", number_exact(part->voronoi.series[index].density).text,
                number_exact(part->voronoi.series[index].speed).text);
}

static bool write_series(const MeasuredFile *file, const char *ending, Progress progress, FILE *out)
{
    size_t *crossed = NEW(size_t, file->part_count);
    bool goes_on = true;
    for (uint64_t i = 0; goes_on && i < file->window.frame_count && !ferror(out); i++) {
        const int32_t frame = (int32_t)(file->window.first_frame + (int64_t)i);
        fprintf(out, "%d,%s", frame, number_exact(frame / file->setup.fps).text);
        for (size_t k = 0; k < file->part_count; k++)
            write_part(&file->parts[k], i, frame, &crossed[k], out);
        fputs(ending, out);
        goes_on = progress_report(progress, (double)i / (double)file->window.frame_count);
    }
    free(crossed);
    return goes_on;
}

static bool write_crossings(const MeasuredFile *file, const char *ending, Progress progress,
                            FILE *out)
{
    for (const MeasuredPart *part = file->parts; part < file->parts + file->part_count; part++) {
        const Crossings crossings = flow_meter_crossings(part->flow_meter);
        for (size_t i = 0; i < crossings.count; i++) {
            const Crossing crossing = crossings.items[i];
            fprintf(out, "%d,%d,%s", file->source.ids[crossing.person], crossing.frame,
                    number_exact(crossing.frame / file->setup.fps).text);
            if (file->extras.has_headways)
                fprintf(out, ",%s",
                        number_exact(headway_before(crossings, i, file->setup.fps)).text);
            if (part->name != NULL)
                fprintf(out, ",%s,%s", part->name, DIRECTION_NAMES[crossing.direction]);
            fputs(ending, out);
            if (!progress_report(progress, (double)i / (double)crossings.count))
                return false;
        }
    }
    return true;
}

typedef struct {
    const Measurement *measurement;
    const char *header;
    RowWriter *write_rows;
    Progress progress;
} MeasureFileWriter;

// The rows of two files are told apart by a last column.
static bool write_listing(void *context, FILE *out, Error *error)
{
    const MeasureFileWriter *listing = context;
    const Measurement *measurement = listing->measurement;
    const bool has_two = measurement->file_count == 2;
    fprintf(out, "%s%s\n", listing->header, has_two ? ",file" : "");
    bool ok = true;
    for (size_t i = 0; ok && i < measurement->file_count; i++) {
        const MeasuredFile *file = &measurement->files[i];
        OutputTable last_column = OUTPUT_TABLE_WITH_HEADER("", file->name);
        Text ending = {0};
        output_table_print(&last_column, FORMAT_CSV, &ending);
        ok = listing->write_rows(file, has_two ? ending.bytes : "\n", listing->progress, out);
        text_free(&ending);
        output_table_free(&last_column);
    }
    return ok || FAIL(error, FAULT_INCOMPLETE, "interrupted; a CSV file was not written");
}

bool measurement_write(const Measurement *measurement, const MeasureRequest *request,
                       Progress progress, Error *error)
{
    Pool pool = {0};
    const bool has_names = unnamed_polyline(measurement->polylines[POLYLINE_LINE]) == NULL;
    MeasureFileWriter series = {measurement, series_header(&measurement->files[0], &pool),
                                write_series, progress};
    MeasureFileWriter crossings = {measurement,
                                   pool_print(&pool, "id,frame,time%s%s",
                                              request->extras.has_headways ? ",headway" : "",
                                              has_names ? ",line,direction" : ""),
                                   write_crossings, progress};
    const bool ok = (request->series_path == NULL ||
                     output_stream(request->series_path, write_listing, &series, error)) &&
                    (request->crossings_path == NULL ||
                     output_stream(request->crossings_path, write_listing, &crossings, error));
    pool_free(&pool);
    return ok;
}
