// What the tools write and later read back, after anything may have happened to it. An input's
// first line names the kind of folder, and a bundle of its files follows.
#include "analysis/figures/figures.h"
#include "analysis/statistics/sensitivity/reports.h"
#include "base/input.h"
#include "experiment/calibration/journal.h"
#include "experiment/checkpoint.h"
#include "experiment/live/journal.h"
#include "experiment/shard_marks.h"
#include "experiment/status.h"
#include "experiment/study/protocol_read.h"
#include "experiment/study/study_tables.h"
#include "experiment/study/trial_measures.h"
#include "fuzz/support/bundle.h"
#include "fuzz/support/mutate.h"
#include "io/trace/reader.h"
#include "io/trace/writer.h"
#include "view/visit/standpoint.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// More are valid, and only slow.
enum { MOST_RUNS = 200, FRAMES_COPIED = 4 };

static const char *folder_of(Reading *reading)
{
    return scratch_path(".", &reading->pool);
}

static bool gather_figures(const char *path, Reading *reading)
{
    FigureSet figure_set;
    const bool ok = figures_gather(&(FiguresRequest){.path = path}, &figure_set, &reading->error);
    if (ok)
        figure_set_print_page(&figure_set, &reading->notes);
    figure_set_free(&figure_set);
    return ok;
}

static bool read_results(Reading *reading)
{
    // A sweep has a reader of its own here, which limits its size.
    return path_exists(scratch_path("folder.ini", &reading->pool)) ||
           gather_figures(folder_of(reading), reading);
}

// A changed line of a log fails its checksum. So each line of the file "rows" is logged as a run's
// row, after a digit for its outcome.
static void log_rows(const SweepFolder *folder, Reading *reading)
{
    const Words rows = bundle_lines(reading->bundle, "rows", &reading->pool);
    JournalWriter log = {folder, WHOLE_SWEEP, .file = -1};
    Error error;
    bool ok = true;
    for (size_t run = 0; ok && run < rows.count && *rows.items[run] != '\0'; run++) {
        const JournalEntry entry = {run, (uint8_t)rows.items[run][0] % '0' % OUTCOME_COUNT,
                                    .row = pool_print(&reading->pool, "%s\n", rows.items[run] + 1)};
        ok = log_append(&log, entry, &error);
    }
    EXPECT(log_close(&log, &error), "%s", error.message);
}

static bool check_status(const SweepFolder *folder, Reading *reading)
{
    uint64_t counts[OUTCOME_COUNT];
    shard_marks_count(folder, (Shard){0, 2, true}, counts);
    OutputTable table = {0};
    const bool ok =
        status_of_folder(folder->path, (Progress){0}, &table, &reading->notes, &reading->error);
    output_table_free(&table);
    return ok || reading->error.fault == FAULT_INCOMPLETE || reading->error.fault == FAULT_WRITE;
}

// Figures take a hundred times as long as the reading, so only some inputs are drawn.
static bool is_drawn(const Reading *reading)
{
    size_t length = 0;
    for (size_t i = 0; i < reading->bundle.count; i++)
        length += reading->bundle.files[i].length;
    return length % 3 == 0;
}

static void analyse_sweep(const SweepFolder *folder, Reading *reading)
{
    Error *error = &reading->error;
    if (is_drawn(reading))
        accepted(gather_figures(folder->path, reading), error);
    const SweepRequest request = {.asks_journal = true};
    Report report = {0};
    accepted(sensitivity_report(folder, &request, &report, error), error);
    accepted(replications_report(folder, &request, 0.05, &report, error), error);
    report_free(&report);
    accepted(check_status(folder, reading), error);
}

static bool read_sweep(Reading *reading)
{
    SweepFolder folder;
    const bool ok = folder_open(&folder, folder_of(reading), &reading->error);
    if (ok && experiment_runs(&folder.experiment) <= MOST_RUNS) {
        log_rows(&folder, reading);
        analyse_sweep(&folder, reading);
    }
    folder_close(&folder);
    return ok;
}

static bool read_calibration(Reading *reading)
{
    CalibrationJournal journal;
    const bool ok =
        calibration_journal_open(&journal, folder_of(reading), "seeds: 1\n", &reading->error);
    if (ok)
        calibration_journal_find(&journal, "fitted 1.2");
    calibration_journal_close(&journal);
    return ok;
}

// A study's folder may be in the way of its own files, and that is rightly a fault of writing.
static bool read_study(Reading *reading)
{
    Protocol protocol;
    StudyFolder folder = {0};
    Error *error = &reading->error;
    const bool ok = protocol_read(&protocol, reading->path, NULL, &reading->notes, error) &&
                    study_folder_open(&folder, scratch_path("out", &reading->pool), "P2",
                                      "[a]\nb = c\n", true, error) &&
                    study_gather(&folder, &protocol, &reading->notes, error);
    study_folder_close(&folder);
    protocol_free(&protocol);
    return ok || error->fault == FAULT_WRITE;
}

// False if the input has a file of that name.
static bool link_fixture(const char *fixture, const char *name, Pool *pool)
{
    return symlink(pool_print(pool, FIXTURES "/release-0.3.0/%s", fixture),
                   scratch_path(name, pool)) == 0;
}

static bool read_live_journal(Reading *reading)
{
    if (!link_fixture("crashed.h5.unfinished/start.h5", "start.h5", &reading->pool))
        return true;
    RunResult result = {0};
    TraceHeader run;
    const bool ok =
        live_journal_recover(folder_of(reading), scratch_path("recovered.h5", &reading->pool),
                             (RunOptions){.threads = 1}, &result, &run, &reading->error);
    run_result_free(&result);
    return ok;
}

static bool read_trial(Reading *reading)
{
    Summary measures = {0};
    const bool ok =
        !link_fixture("study/participants/P01/trial-01/trace.h5", TRIAL_TRACE, &reading->pool) ||
        trial_measure(folder_of(reading), &measures, &reading->error);
    free(measures.metrics.items);
    return ok;
}

// Only the container: the state in it is trusted once its checksum is right, so this model has
// none.
static bool read_checkpoint(Reading *reading)
{
    static const Model STATELESS = {0};
    static const Scenario SCENARIO = {.model = &STATELESS, .world.wkt = ""};
    return checkpoint_restore(scratch_write("checkpoint", reading->bytes, &reading->pool),
                              &(Sim){.scenario = &SCENARIO}, false, &reading->error);
}

// The first frames of a trace, with the bundle's other files as its inputs.
static bool copy_with_inputs(Trace *trace, const char *path, Reading *reading)
{
    TraceHeader header = trace->header;
    TraceInput *inputs = POOL_NEW(&reading->pool, TraceInput, reading->bundle.count);
    header.inputs = inputs;
    header.input_count = reading->bundle.count - 1;
    for (size_t i = 0; i < header.input_count; i++)
        inputs[i] =
            (TraceInput){reading->bundle.files[i + 1].name, reading->bundle.files[i + 1].text};
    Error error;
    TraceWriter *writer = trace_begin(path, &header, false, &error);
    bool ok = writer != NULL;
    for (uint64_t i = 0; ok && i < min_size(trace->frame_count, FRAMES_COPIED); i++) {
        Frame frame;
        ok = trace_read_frame(trace, i, &frame, &error) && trace_add_frame(writer, &frame, &error);
    }
    if (ok)
        return trace_finish(writer, &trace->summary, &error);
    trace_abandon(writer);
    return false;
}

// The texts in a trace have no checksum. The first file names one of tests/fixtures.
static bool read_stored_inputs(Reading *reading)
{
    Pool *pool = &reading->pool;
    const char *fixture = text_trim_in_place(reading->bundle.files[0].text);
    const char *path = scratch_path("copy.h5", pool);
    Trace trace;
    Error unread;
    const bool is_copied =
        trace_open_without_child(&trace, pool_print(pool, FIXTURES "/%s", fixture), &unread) &&
        copy_with_inputs(&trace, path, reading);
    trace_close(&trace);
    if (!is_copied)
        return true;
    if (is_drawn(reading))
        return gather_figures(path, reading);
    Playback playback;
    Standpoint first;
    const bool ok = playback_open(&playback, &(PlaybackSetup){path, .time = NAN, .speed = 1},
                                  &reading->notes, &reading->error) &&
                    standpoint_first(&playback, &first, &reading->error);
    playback_close(&playback);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const NamedReader READERS[] = {{"sweep", "folder.ini", read_sweep},
                                          {"results", "first", read_results},
                                          {"calibration", "journal.txt", read_calibration},
                                          {"study", "protocol.ini", read_study},
                                          {"trial", TRIAL_HEAD_LOG, read_trial},
                                          {"live", "steps.txt", read_live_journal},
                                          {"checkpoint", "checkpoint", read_checkpoint},
                                          {"stored", "fixture", read_stored_inputs}};
    bundle_read((Bytes){data, size}, READERS, COUNT_OF(READERS));
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_text(data, size, room, seed);
}
