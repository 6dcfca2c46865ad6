#include "trajectory/export.h"

#include "base/number.h"
#include "base/output.h"
#include "geom/outline.h"
#include "table/sheet.h"
#include "trajectory/agent_files.h"
#include "trajectory/digits.h"
#include "trajectory/intake.h"

const char *const EXPORT_FORMAT_NAMES[] = {"csv", "petrack", "chaos", "people", NULL};

typedef struct {
    bool is_seen;
    int32_t first_frame;
    Point first, last;
} Journey;

typedef struct {
    Source *source;
    ExportFormat format;
    Progress progress;
    FILE *file;
    AgentFiles folder;               // in place of the file, for ChAOS
    Text line, time;                 // the frame's time, with a comma after it
    Words value_names[MAX_CHANNELS]; // of named channels, as CSV cells
    Journey *journeys;               // by person
    bool has_empty_end;              // the first or the last frame
    Pool pool;
} Export;

// Names come from a file, so they are escaped as every table's words are.
static const char *as_cell(const char *words, Pool *pool)
{
    Sheet sheet = SHEET_WITH_HEADER(words);
    Text text = {0};
    sheet_print(&sheet, FORMAT_CSV, &text);
    sheet_free(&sheet);
    text.bytes[text.length - 1] = '\0';
    return pool_adopt(pool, text.bytes);
}

static void start_csv(Export *job)
{
    fputs("id,frame,time,x,y", job->file);
    for (size_t c = 0; c < job->source->channel_count; c++) {
        const Channel *channel = &job->source->channels[c];
        fprintf(job->file, ",%s", as_cell(channel->name, &job->pool));
        for (size_t i = 0; channel->type == CHANNEL_NAMED && channel->names[i] != NULL; i++)
            LIST_PUSH(job->value_names[c], as_cell(channel->names[i], &job->pool));
        pool_adopt(&job->pool, (void *)job->value_names[c].items);
    }
    fputc('\n', job->file);
}

static void add_channel(Export *job, size_t channel, const void *values, uint32_t row)
{
    Text *line = &job->line;
    const ChannelType type = job->source->channels[channel].type;
    if (type == CHANNEL_REAL) {
        digits_add_float(line, ((const float *)values)[row], ',');
    } else if (type == CHANNEL_WHOLE) {
        digits_add_whole(line, ((const int32_t *)values)[row], ',');
    } else {
        const Words *names = &job->value_names[channel];
        const uint8_t value = ((const uint8_t *)values)[row];
        const char *name = value < names->count ? names->items[value] : "undefined";
        text_add(line, name, strlen(name));
        text_add(line, ",", 1);
    }
}

static void compose_line(Export *job, const Frame *frame, uint32_t row)
{
    Text *line = &job->line;
    const ExportFormat format = job->format;
    const char gap = format == TO_PETRACK ? '\t' : ',';
    line->length = 0;
    if (format != TO_CHAOS) {
        digits_add_whole(line, frame->ids[row], gap);
        digits_add_whole(line, frame->number, gap);
    }
    if (format != TO_PETRACK)
        text_add(line, job->time.bytes, job->time.length);
    digits_add_double(line, frame->x[row], gap);
    digits_add_double(line, frame->y[row], gap);
    if (format != TO_CSV)
        text_add(line, "0.0,", 4); // the height
    for (size_t c = 0; format == TO_CSV && c < job->source->channel_count; c++)
        add_channel(job, c, frame->channels[c], row);
    line->bytes[line->length - 1] = '\n';
}

static bool take_row(Export *job, const Frame *frame, uint32_t row, uint32_t person, Error *error)
{
    Journey *journey = &job->journeys[person];
    const Point at = {frame->x[row], frame->y[row]};
    if (!journey->is_seen)
        *journey = (Journey){true, frame->number, .first = at};
    journey->last = at;
    if (job->format == TO_PEOPLE)
        return true;
    compose_line(job, frame, row);
    if (job->format == TO_CHAOS)
        return agent_files_add(&job->folder, person, &job->line, error);
    fwrite_unlocked(job->line.bytes, 1, job->line.length, job->file);
    return true;
}

// A failed write ends this early, and is left for output_stream to report.
static bool take_frames(Export *job, Error *error)
{
    Source *source = job->source;
    const uint64_t count = source->frame_count;
    for (uint64_t index = 0; index < count && (job->file == NULL || !ferror(job->file)); index++) {
        Frame frame;
        const uint32_t *people = NULL;
        if (!source_read_frame(source, index, &frame, &people, error) ||
            !trajectory_progress(job->progress, (double)index / (double)count, error))
            return false;
        job->has_empty_end |= frame.count == 0 && (index == 0 || index + 1 == count);
        job->time.length = 0;
        if (frame.count > 0)
            digits_add_double(&job->time, frame.number / source->fps, ',');
        for (uint32_t row = 0; row < frame.count; row++) {
            if (!take_row(job, &frame, row, people[row], error))
                return false;
        }
    }
    return true;
}

static void write_people(Export *job)
{
    const Source *source = job->source;
    Text *line = &job->line;
    fputs("id,start_time,x,y,goal_x,goal_y\n", job->file);
    for (uint32_t person = 0; person < source->people; person++) {
        const Journey *journey = &job->journeys[person];
        if (!journey->is_seen)
            continue;
        const double values[] = {journey->first_frame / source->fps, journey->first.x,
                                 journey->first.y, journey->last.x, journey->last.y};
        line->length = 0;
        digits_add_whole(line, source->ids[person], ',');
        for (size_t i = 0; i < COUNT_OF(values); i++)
            digits_add_double(line, values[i], i + 1 < COUNT_OF(values) ? ',' : '\n');
        fputs(line->bytes, job->file);
    }
}

static bool write_file(void *context, FILE *file, Error *error)
{
    Export *job = context;
    job->file = file;
    if (job->format == TO_CSV)
        start_csv(job);
    // PedPy reads the rate and the unit from exactly these words.
    if (job->format == TO_PETRACK)
        fprintf(file, "# framerate: %s fps\n# id frame x/m y/m z/m\n",
                number_exact(job->source->fps).text);
    if (!take_frames(job, error))
        return false;
    if (job->format == TO_PEOPLE)
        write_people(job);
    return true;
}

static bool write_folder(Export *job, const char *path, Error *error)
{
    const Source *source = job->source;
    const bool ok = agent_files_begin(&job->folder, path, source->ids, source->people, error) &&
                    take_frames(job, error) && agent_files_commit(&job->folder, error);
    agent_files_close(&job->folder);
    return ok;
}

bool export_source(Source *source, ExportFormat format, const char *path, Progress progress,
                   Exported *exported, Error *error)
{
    Export job = {source, format, .progress = progress};
    job.journeys = POOL_NEW(&job.pool, Journey, source->people);
    const bool ok = source_check_output(source, path, error) &&
                    (format == TO_CHAOS ? write_folder(&job, path, error)
                                        : output_stream(path, write_file, &job, error));
    *exported = (Exported){0};
    for (uint32_t person = 0; person < source->people; person++)
        exported->people += job.journeys[person].is_seen;
    exported->rows = format == TO_PEOPLE ? exported->people : source->rows;
    if (job.has_empty_end && (format == TO_CSV || format == TO_PETRACK))
        text_print(&source->notes,
                   "%s: the empty frames at its start or end have no rows, and so are lost\n",
                   source->path);
    text_free(&job.line);
    text_free(&job.time);
    pool_free(&job.pool);
    return ok;
}
