// A measurement's table, and its CSV files.
#include "analysis/statistics/measure.h"
#include "base/number.h"
#include "base/output.h"

typedef struct {
    const char *name, *unit;
    double value;
    bool applies;   // the area or line that it needs was given
    bool is_result; // so that a relative difference means something
} MeasuredQuantity;

// These come first, and CSV has them whether they apply or not.
enum { STANDARD_QUANTITIES = 18 };

typedef struct {
    MeasuredQuantity items[STANDARD_QUANTITIES + 8];
} MeasuredQuantities;

static MeasuredQuantities quantities_of(const MeasuredFile *file)
{
    const FlowReading *reading = &file->reading;
    const FlowMeterSetup *setup = &file->setup;
    const bool has_area = setup->area != NULL;
    const bool has_line = setup->line != NULL;
    const MeasureExtras extras = file->extras;
    const WallReading walls = wall_meter_read(&file->wall_meter);
    return (MeasuredQuantities){{
        {"rows", "", (double)file->source.rows, true, false},
        {"people", "", file->source.people, true, true},
        {"mean_speed", "m/s", reading->mean_speed, true, true},
        {"area_speed", "m/s", reading->area_speed, has_area, true},
        {"density", "1/m²", reading->density, has_area, true},
        {"max_density", "1/m²", reading->max_density, has_area, true},
        {"crossings", "", reading->crossings, has_line, true},
        {"flow", "1/s", reading->flow, has_line, true},
        {"specific_flow", "1/(m s)", reading->specific_flow, has_line, true},
        {"first_crossing", "s", reading->first_crossing, has_line, false},
        {"last_crossing", "s", reading->last_crossing, has_line, false},
        {"area_size", "m²", has_area ? setup->area->area : NAN, has_area, false},
        {"line_length", "m", has_line ? setup->line->length : NAN, has_line, false},
        {"first_frame", "", file->window.first_frame, true, false},
        {"last_frame", "", flow_meter_window_last(file->window), true, false},
        {"duration", "s", (double)(file->window.frame_count - 1) / setup->fps, true, true},
        {"fps", "1/s", setup->fps, true, false},
        {"frame_step", "", setup->frame_step, true, false},
        {"voronoi_density", "1/m²", file->voronoi.mean.density, extras.has_voronoi, true},
        {"voronoi_speed", "m/s", file->voronoi.mean.speed, extras.has_voronoi, true},
        {"mean_headway", "s", file->headways.mean, extras.has_headways, true},
        {"sd_headway", "s", file->headways.sd, extras.has_headways, true},
        {"median_headway", "s", file->headways.median, extras.has_headways, true},
        {"max_headway", "s", file->headways.longest, extras.has_headways, true},
        {"wall_distance", "m", walls.mean_distance, extras.has_walls, true},
        {"near_wall", "", walls.near_wall, extras.has_walls, true},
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

OutputTable measurement_sheet(const Measurement *measurement, OutputFormat format)
{
    OutputTable output_table = start_sheet(measurement, format);
    const MeasuredQuantities first = quantities_of(&measurement->files[0]);
    const MeasuredQuantities other =
        quantities_of(&measurement->files[measurement->file_count - 1]);
    for (size_t i = 0; i < COUNT_OF(first.items); i++) {
        if (!first.items[i].applies && (format != FORMAT_CSV || i >= STANDARD_QUANTITIES))
            continue;
        output_table_add_words(&output_table, first.items[i].name);
        output_table_add_number(&output_table, first.items[i].value);
        if (measurement->file_count == 2) {
            output_table_add_number(&output_table, other.items[i].value);
            add_difference(first.items[i], other.items[i], format, &output_table);
        }
        if (format != FORMAT_CSV)
            output_table_add_words(&output_table, first.items[i].unit);
    }
    return output_table;
}

// `ending` closes each row. False if the work should stop.
typedef bool RowWriter(const MeasuredFile *file, const char *ending, Progress progress, FILE *out);

static bool write_series(const MeasuredFile *file, const char *ending, Progress progress, FILE *out)
{
    const FlowMeterSetup *setup = &file->setup;
    const Crossings crossings = flow_meter_crossings(file->flow_meter);
    size_t crossed = 0;
    for (uint64_t i = 0; i < file->window.frame_count && !ferror(out); i++) {
        const int32_t frame = (int32_t)(file->window.first_frame + (int64_t)i);
        while (crossed < crossings.count && crossings.items[crossed].frame <= frame)
            crossed++;
        fprintf(out, "%d,%s,", frame, number_exact(frame / setup->fps).text);
        if (setup->area != NULL) {
            const AreaCount tally = flow_meter_series(file->flow_meter)[i];
            fprintf(out, "%u,%s,%s,", tally.inside,
                    number_exact(tally.inside / setup->area->area).text,
                    number_exact(ratio(tally.speed_sum, tally.speed_count)).text);
        } else {
            fputs("undefined,undefined,undefined,", out);
        }
        fputs(number_exact(setup->line != NULL ? (double)crossed : NAN).text, out);
        if (file->extras.has_voronoi)
            fprintf(out, ",%s,%s", number_exact(file->voronoi.series[i].density).text,
                    number_exact(file->voronoi.series[i].speed).text);
        fputs(ending, out);
        if (!progress_report(progress, (double)i / (double)file->window.frame_count))
            return false;
    }
    return true;
}

static bool write_crossings(const MeasuredFile *file, const char *ending, Progress progress,
                            FILE *out)
{
    const Crossings crossings = flow_meter_crossings(file->flow_meter);
    for (size_t i = 0; i < crossings.count; i++) {
        const Crossing crossing = crossings.items[i];
        fprintf(out, "%d,%d,%s", file->source.ids[crossing.person], crossing.frame,
                number_exact(crossing.frame / file->setup.fps).text);
        if (file->extras.has_headways)
            fprintf(out, ",%s", number_exact(headway_before(crossings, i, file->setup.fps)).text);
        fputs(ending, out);
        if (!progress_report(progress, (double)i / (double)crossings.count))
            return false;
    }
    return true;
}

typedef struct {
    const Measurement *measurement;
    const char *header, *extra_columns;
    RowWriter *write_rows;
    Progress progress;
} MeasureFileWriter;

// The rows of two files are told apart by a last column.
static bool write_listing(void *context, FILE *out, Error *error)
{
    const MeasureFileWriter *listing = context;
    const Measurement *measurement = listing->measurement;
    const bool has_two = measurement->file_count == 2;
    fprintf(out, "%s%s%s\n", listing->header, listing->extra_columns, has_two ? ",file" : "");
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
    MeasureFileWriter series = {measurement, "frame,time,people,density,speed,crossings",
                                request->extras.has_voronoi ? ",voronoi_density,voronoi_speed" : "",
                                write_series, progress};
    MeasureFileWriter crossings = {measurement, "id,frame,time",
                                   request->extras.has_headways ? ",headway" : "", write_crossings,
                                   progress};
    return (request->series_path == NULL ||
            output_stream(request->series_path, write_listing, &series, error)) &&
           (request->crossings_path == NULL ||
            output_stream(request->crossings_path, write_listing, &crossings, error));
}
