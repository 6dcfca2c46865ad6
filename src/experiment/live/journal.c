#include "experiment/live/journal.h"

#include "base/input.h"
#include "base/output.h"
#include "engine/sim/scenario_load.h"
#include "engine/sim/visitor_plan.h"
#include "io/trace/reader.h"
#include "io/trace/writer.h"
#include "models/registry.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define STEPS_HEADER "throng live session 1\n"
#define CUE_MARK "cue,"
#define POSE_MARK "pose,"

static void name_files(LiveJournal *journal, const char *folder)
{
    journal->folder = folder;
    journal->start = pool_print(&journal->pool, "%s/start.h5", folder);
    journal->steps = pool_print(&journal->pool, "%s/steps.txt", folder);
}

static bool write_start(const char *path, const TraceHeader *header, Error *error)
{
    static const Summary NONE = {.status = "running"};
    TraceWriter *writer = trace_begin(path, header, false, error);
    if (writer == NULL || !trace_finish(writer, &NONE, error))
        return false;
    output_sync(path);
    return true;
}

bool live_journal_open(LiveJournal *journal, const char *trace, const TraceHeader *header,
                       Text *notes, Error *error)
{
    const char *folder = pool_print(&journal->pool, "%s" UNFINISHED_ENDING, trace);
    if (!output_set_aside(folder, true, notes, error))
        return false;
    if (mkdir(folder, 0777) != 0)
        return FAIL(error, FAULT_WRITE, "%s: cannot make it: %s", folder, strerror(errno));
    output_sync_name(folder);
    name_files(journal, folder);
    if (write_start(journal->start, header, error))
        journal->log = log_file_open_in_place(journal->steps, STEPS_HEADER, error);
    return journal->log != NULL;
}

static void add(LiveJournal *journal, const char *mark, const char *row)
{
    if (journal->log == NULL)
        return;
    Text line = {0};
    text_print(&line, "%s%s", mark, row);
    log_file_add(journal->log, line.bytes);
    text_free(&line);
}

void live_journal_add_cue(LiveJournal *journal, const char *row)
{
    add(journal, CUE_MARK, row);
}

void live_journal_add_pose(LiveJournal *journal, const char *row)
{
    add(journal, POSE_MARK, row);
}

bool live_journal_has_failed(const LiveJournal *journal)
{
    return journal->log != NULL && log_file_has_failed(journal->log);
}

bool live_journal_flush(LiveJournal *journal, Error *error)
{
    return journal->log == NULL || log_file_finish(journal->log, true, error);
}

void live_journal_close(LiveJournal *journal, bool is_kept)
{
    Error told_before;
    if (live_journal_flush(journal, &told_before) && !is_kept && journal->folder != NULL) {
        unlink(journal->start);
        unlink(journal->steps);
        rmdir(journal->folder);
    }
    log_file_free(journal->log);
    pool_free(&journal->pool);
    *journal = (LiveJournal){0};
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

// It ends at the last whole pose. After a power cut, what follows may be anything.
static bool split_steps(const char *file, const Text *steps, Text *path, Text *cues, Error *error)
{
    if (!starts_with(text_string(steps), STEPS_HEADER))
        return FAIL(error, FAULT_DATA, "%s:1: this is not the journal of a live session", file);
    text_print(path, VISITOR_PATH_HEADER);
    text_print(cues, TIMELINE_HEADER);
    size_t played = cues->length;
    for (const char *line = steps->bytes + strlen(STEPS_HEADER), *end = NULL;
         (end = strchr(line, '\n')) != NULL; line = end + 1) {
        const bool is_pose = starts_with(line, POSE_MARK);
        if (!is_pose && !starts_with(line, CUE_MARK))
            break;
        const char *row = strchr(line, ',') + 1;
        text_add(is_pose ? path : cues, row, (size_t)(end + 1 - row));
        played = is_pose ? cues->length : played;
    }
    cues->bytes[cues->length = played] = '\0';
    return path->length > strlen(VISITOR_PATH_HEADER) ||
           FAIL(error, FAULT_DATA,
                "%s: the session ended before its first step, so nothing was lost", file);
}

static bool run_again(const TraceHeader *stored, const char *trace, RunOptions options,
                      RunResult *result, TraceHeader *model_and_seed, Error *error)
{
    const char *text = trace_input(stored, SETTINGS_INPUT);
    Settings settings = {0};
    Scenario scenario = {0};
    const ScenarioSource source = {&settings, MODELS, stored, options.threads,
                                   .progress = options.progress};
    const bool ok =
        settings_read_text(&settings, SETTINGS_INPUT, text != NULL ? text : "", error) &&
        scenario_load(&scenario, source, error) &&
        output_set_aside(trace, false, &result->message, error) &&
        run_to_trace(&scenario, options, trace, result, error);
    if (ok)
        *model_and_seed = (TraceHeader){.model = scenario.model->name, .seed = scenario.run.seed};
    scenario_free(&scenario);
    settings_free(&settings);
    return ok;
}

bool live_journal_recover(const char *folder, const char *trace, RunOptions options,
                          RunResult *result, TraceHeader *model_and_seed, Error *error)
{
    LiveJournal journal = {0};
    Trace start = {0};
    Text steps = {0};
    Text path = {0};
    Text cues = {0};
    name_files(&journal, folder);
    bool ok =
        (access(journal.start, F_OK) == 0 ||
         FAIL(error, FAULT_MISSING,
              "%s: it has no start.h5; name the folder TRACE.h5" UNFINISHED_ENDING
              " that a live session left",
              folder)) &&
        trace_open(&start, journal.start, error) &&
        input_read_bytes(journal.steps, (size_t)MAX_PATH_MEBIBYTES * MEBIBYTE, &steps, error) &&
        split_steps(journal.steps, &steps, &path, &cues, error);
    if (ok) {
        TraceHeader stored = start.header;
        TraceInput *inputs = POOL_NEW(&journal.pool, TraceInput, stored.input_count + 2);
        memcpy(inputs, stored.inputs, stored.input_count * sizeof *inputs);
        inputs[stored.input_count++] = (TraceInput){LIVE_PATH_INPUT, path.bytes};
        inputs[stored.input_count++] = (TraceInput){LIVE_CUES_INPUT, cues.bytes};
        stored.inputs = inputs;
        ok = run_again(&stored, trace, options, result, model_and_seed, error);
    }
    text_free(&cues);
    text_free(&path);
    text_free(&steps);
    trace_close(&start);
    pool_free(&journal.pool);
    return ok;
}
