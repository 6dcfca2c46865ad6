#include "io/recordings/export.h"

#include "base/number.h"
#include "base/output.h"
#include "io/recordings/agent_files.h"

typedef struct {
    Exporter exporter;
    const RecordingFormat *format;
    Progress progress;
    AgentFiles folder; // in place of the file
    uint64_t rows;
    bool has_empty_end; // the first or the last frame
} Export;

static bool take_row(Export *job, const Frame *frame, uint32_t row, uint32_t person, Error *error)
{
    Journey *journey = &job->exporter.journeys[person];
    const Point at = {frame->x[row], frame->y[row]};
    const Channel *channel = job->exporter.level;
    const uint8_t *levels =
        channel != NULL ? frame->channels[channel - job->exporter.recording->channels] : NULL;
    const uint8_t level = levels != NULL ? levels[row] : 0;
    if (!journey->is_seen)
        *journey = (Journey){true, frame->number, .first = at, .first_level = level};
    journey->last_level = level;
    job->rows++;
    journey->last = at;
    if (job->format->compose_row == NULL)
        return true;
    job->exporter.line.length = 0;
    job->format->compose_row(&job->exporter, frame, row);
    if (job->format->is_folder)
        return agent_files_add(&job->folder, person, &job->exporter.line, error);
    fwrite_unlocked(job->exporter.line.bytes, 1, job->exporter.line.length, job->exporter.file);
    return true;
}

// A failed write ends this early, and is left for output_stream to report.
static bool take_frames(Export *job, Error *error)
{
    Recording *recording = job->exporter.recording;
    const uint64_t count = recording->frame_count;
    for (uint64_t index = 0;
         index < count && (job->exporter.file == NULL || !ferror(job->exporter.file)); index++) {
        Frame frame;
        const uint32_t *people = NULL;
        if (!recording_read_frame(recording, index, &frame, &people, error) ||
            !recording_progress(job->progress, (double)index / (double)count, error))
            return false;
        job->has_empty_end |= frame.count == 0 && (index == 0 || index + 1 == count);
        job->exporter.time.length = 0;
        if (frame.count > 0)
            number_add_double(&job->exporter.time, frame.number / recording->fps, ',');
        for (uint32_t row = 0; row < frame.count; row++) {
            if (!take_row(job, &frame, row, people[row], error))
                return false;
        }
    }
    return true;
}

static bool write_file(void *context, FILE *file, Error *error)
{
    Export *job = context;
    job->exporter.file = file;
    if (job->format->write_start != NULL)
        job->format->write_start(&job->exporter);
    if (!take_frames(job, error))
        return false;
    if (job->format->write_end != NULL)
        job->format->write_end(&job->exporter);
    return true;
}

static bool write_folder(Export *job, const char *path, Error *error)
{
    const Recording *recording = job->exporter.recording;
    const bool ok =
        agent_files_begin(&job->folder, path, recording->ids, recording->people, error) &&
        take_frames(job, error) && agent_files_commit(&job->folder, error);
    agent_files_close(&job->folder);
    return ok;
}

bool export_source(Recording *recording, const RecordingFormat *format, const char *path,
                   Progress progress, Exported *exported, Error *error)
{
    Export job = {{.recording = recording}, format, .progress = progress};
    job.exporter.journeys = POOL_NEW(&job.exporter.pool, Journey, recording->people);
    for (size_t i = 0; i < recording->channel_count; i++) {
        const Channel *channel = &recording->channels[i];
        if (strcmp(channel->name, "z") == 0 && channel->type == CHANNEL_REAL)
            job.exporter.height = channel;
        if (strcmp(channel->name, "level") == 0 && recording->building.level_count > 0)
            job.exporter.level = channel;
    }
    const bool ok = recording_check_output(recording, path, error) &&
                    (format->is_folder ? write_folder(&job, path, error)
                                       : output_stream(path, write_file, &job, error));
    *exported = (Exported){0};
    for (uint32_t person = 0; person < recording->people; person++)
        exported->people += job.exporter.journeys[person].is_seen;
    exported->rows = format->compose_row == NULL ? exported->people : job.rows;
    if (recording->building.level_count > 1 && recording->view == NULL && !format->keeps_levels)
        text_print(
            &recording->notes,
            "%s: only z tells its levels apart in this format, and a tool that reads x and y "
            "alone would add the floors together; --level exports one\n",
            recording->path);
    if (job.has_empty_end && format->read != NULL)
        text_print(&recording->notes,
                   "%s: the empty frames at its start or end have no rows, and so are lost\n",
                   recording->path);
    text_free(&job.exporter.line);
    text_free(&job.exporter.time);
    pool_free(&job.exporter.pool);
    return ok;
}
