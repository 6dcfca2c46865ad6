#include "experiment/sweep.h"

#include "base/output.h"
#include "experiment/describe.h"
#include "experiment/rows.h"
#include "experiment/shard_marks.h"
#include "experiment/sweep_checkpoints.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

// Progress is counted in these parts of a run, and passed on every few steps. A large crowd
// passes it on sooner, since that is how it learns to stop.
enum { PARTS_PER_RUN = 1000, STEPS_PER_REPORT = 32, AGENT_STEPS_PER_REPORT = 50000 };

// A run of fewer agent-steps takes a moment, and is not worth a checkpoint.
enum { LEAST_SAVED_AGENT_STEPS = 200000 };

typedef struct {
    const SweepFolder *folder;
    const Journal *journal;
    Shard shard;
    const Scenario *donor;
    RunOptions options;
    uint64_t pending;
    SavedRuns saved; // by an earlier sweep
    atomic_uint_least64_t next, parts_done, newly_saved;
    atomic_bool is_stopped, is_interrupted;
    atomic_flag is_reporting;
    JournalWriter log; // these three only in the critical section `journal`
    Error error;       // that stopped the sweep
    Text *notes;
} SweepJob;

typedef struct {
    SweepJob *batch;
    LoadedPoint loaded;
    uint64_t point; // that is loaded
    Error load_error;
    uint64_t steps, parts; // of the current run
} SweepWorker;

static bool is_pending(const SweepJob *batch, uint64_t run)
{
    return run % batch->shard.count == batch->shard.index &&
           journal_outcome(batch->journal, run) == OUTCOME_MISSING;
}

static bool advance(SweepWorker *worker, uint64_t parts)
{
    SweepJob *batch = worker->batch;
    batch->parts_done += parts - worker->parts;
    worker->parts = parts;
    if (!atomic_flag_test_and_set(&batch->is_reporting)) {
        if (!progress_report(batch->options.progress,
                             (double)batch->parts_done / (double)(PARTS_PER_RUN * batch->pending)))
            batch->is_stopped = batch->is_interrupted = true;
        atomic_flag_clear(&batch->is_reporting);
    }
    return !batch->is_stopped;
}

static bool on_step(void *context, double share)
{
    SweepWorker *worker = context;
    if (++worker->steps < STEPS_PER_REPORT &&
        worker->steps * worker->loaded.scenario.people.count < AGENT_STEPS_PER_REPORT)
        return true;
    worker->steps = 0;
    return advance(worker, (uint64_t)(share * PARTS_PER_RUN));
}

static RunOutcome outcome_of(const Summary *summary)
{
    if (summary == NULL)
        return OUTCOME_FAILED;
    if (strcmp(summary->status, "finished") == 0)
        return OUTCOME_FINISHED;
    return strcmp(summary->status, "timeout") == 0 ? OUTCOME_TIMEOUT : OUTCOME_STALLED;
}

// A fault of the run's own makes a row. A fault of the machine stops the sweep, and leaves the run
// missing. Returns whether the row was written.
static bool record(SweepJob *batch, uint64_t run, const Scenario *scenario, const RunResult *result,
                   const char *trace, Error *error)
{
    const Summary *summary = error->fault == FAULT_NONE ? &result->summary : NULL;
    const bool has_row = error->fault == FAULT_NONE || error->fault == FAULT_DATA;
    Text row = {0};
    rows_print(&batch->folder->experiment, batch->folder->columns, run, summary,
               summary != NULL ? text_string(&result->message) : error->message, &row);
    // The row holds the first line of the message.
    const char *more = strchr(text_string(&result->message), '\n');
    Text notes = {0};
    if (summary != NULL)
        text_print(&notes, "%s%s", text_string(&scenario->notes), more != NULL ? more + 1 : "");
    const JournalEntry entry = {run, outcome_of(summary),
                                summary != NULL && trace != NULL ? trace_file_hash(trace) : 0,
                                row.bytes, notes.bytes};
    bool is_written = false;
#pragma omp critical(journal)
    {
        is_written = has_row && log_append(&batch->log, entry, error);
        if (!is_written && batch->error.fault != FAULT_WRITE)
            batch->error = *error;
    }
    if (!is_written)
        batch->is_stopped = true;
    text_free(&row);
    text_free(&notes);
    return is_written;
}

// After a failure to write, there is no point in writing more.
static bool is_interrupted(void *context)
{
    const SweepJob *batch = context;
    return batch->is_interrupted;
}

static void add_note(void *context, const char *words)
{
    SweepJob *batch = context;
#pragma omp critical(journal)
    text_print(batch->notes, "%s\n", words);
}

static bool simulate(SweepWorker *worker, uint64_t run, uint32_t threads, const char *trace,
                     RunResult *result, Error *error)
{
    SweepJob *batch = worker->batch;
    const Scenario *scenario = &worker->loaded.scenario;
    const RunOptions options = {batch->options.kernel, threads, {on_step, worker}};
    if (scenario->run.duration / scenario->run.dt * scenario->people.count <
        LEAST_SAVED_AGENT_STEPS)
        return run_to_trace(scenario, options, trace, result, error);
    Pool pool = {0};
    const Checkpointing checkpointing = {folder_checkpoint(batch->folder, run, &pool),
                                         saved_runs_have(&batch->saved, run), is_interrupted,
                                         add_note, batch};
    const bool ok = run_resumable(scenario, options, trace, &checkpointing, result, error);
    batch->newly_saved += result->is_saved;
    pool_free(&pool);
    return ok;
}

static void make_run(SweepWorker *worker, uint64_t run, uint32_t threads)
{
    SweepJob *batch = worker->batch;
    const Experiment *experiment = &batch->folder->experiment;
    if (worker->point != run % experiment->points) {
        point_free(&worker->loaded);
        worker->point = run % experiment->points;
        if (point_load(&worker->loaded, experiment, worker->point, NULL,
                       (ScenarioSource){.donor = batch->donor, .threads = threads},
                       &worker->load_error))
            worker->load_error.fault = FAULT_NONE;
    }
    Error error = worker->load_error;
    Pool pool = {0};
    RunResult result = {0};
    Scenario *scenario = &worker->loaded.scenario;
    const char *trace = error.fault == FAULT_NONE && scenario->trace.fps > 0
                            ? folder_trace(batch->folder, run, &pool)
                            : NULL;
    worker->parts = 0;
    if (error.fault == FAULT_NONE) {
        scenario_set_seed(scenario, experiment_seed(experiment, run));
        if ((trace == NULL || output_make_folders(trace, &error)) &&
            simulate(worker, run, threads, trace, &result, &error))
            error.fault = FAULT_NONE;
    }
    if (record(batch, run, scenario, &result, trace, &error) && saved_runs_have(&batch->saved, run))
        unlink(folder_checkpoint(batch->folder, run, &pool));
    advance(worker, PARTS_PER_RUN);
    run_result_free(&result);
    pool_free(&pool);
}

// Runs are taken point by point, so that a thread loads each point's scenario once.
static void work(SweepJob *batch, uint32_t threads_a_run)
{
    const Experiment *experiment = &batch->folder->experiment;
    SweepWorker worker = {.batch = batch, .point = UINT64_MAX};
    for (uint64_t i = batch->next++; i < experiment_runs(experiment) && !batch->is_stopped;
         i = batch->next++) {
        const uint64_t run =
            i % experiment->seeds.count * experiment->points + i / experiment->seeds.count;
        if (is_pending(batch, run))
            make_run(&worker, run, threads_a_run);
    }
    point_free(&worker.loaded);
}

static void work_alone(void *context, Range range)
{
    (void)range;
    work(context, 1);
}

static bool run_pending(SweepJob *batch, Error *error)
{
    for (uint64_t run = batch->shard.index; run < experiment_runs(&batch->folder->experiment);
         run += batch->shard.count)
        batch->pending += is_pending(batch, run);
    batch->saved = saved_runs_list(batch->journal, batch->shard);
    const uint32_t threads = (uint32_t)min_size(batch->options.threads, batch->pending);
    if (batch->pending == 1)
        work(batch, batch->options.threads);
    else if (batch->pending > 1)
        parallel_for(threads, 1, threads, work_alone, batch);
    free(batch->saved.items);
    if (!log_close(&batch->log, error))
        return false;
    if (!batch->is_stopped)
        return true;
    *error = batch->error;
    if (error->fault != FAULT_WRITE)
        error_set(error, FAULT_INCOMPLETE, "interrupted");
    if (batch->newly_saved > 0)
        error_append(error, "; %" PRIu64 " %s saved part of the way through",
                     (uint64_t)batch->newly_saved, batch->newly_saved == 1 ? "run is" : "runs are");
    error_append(error, "; the finished runs are kept, and the same command goes on from there");
    return false;
}

static void tidy(const SweepFolder *folder)
{
    static const char *const PLACES[] = {"", "traces", INPUTS_FOLDER};
    Pool pool = {0};
    for (size_t i = 0; i < COUNT_OF(PLACES); i++)
        output_remove_abandoned(folder_file(folder, PLACES[i], &pool));
    pool_free(&pool);
}

// Among many shards, only the last to finish reads every log.
static bool read_after_running(Journal *journal, const SweepFolder *folder, Shard shard,
                               Error *error)
{
    bool is_new = true;
    if (!journal_read_shard(journal, folder, shard, error) ||
        (shard.count > 1 && !shard_mark(journal, shard, &is_new, error)))
        return false;
    if (!journal->is_partial)
        return true;
    shard_marks_count(folder, shard, journal->counts);
    if (journal->counts[OUTCOME_MISSING] > 0 ||
        (!is_new && access(folder_file(folder, "runs.csv", &journal->pool), F_OK) == 0))
        return true;
    journal_free(journal);
    return journal_read(journal, folder, error);
}

// A shard writes only a whole table, so that a slower one cannot replace that with a partial one.
static bool conclude(const SweepFolder *folder, Shard shard, OutputTable *output_table, Text *notes,
                     Error *error)
{
    Journal journal;
    bool ok = read_after_running(&journal, folder, shard, error);
    if (ok && !journal.is_partial && (shard.count == 1 || journal.counts[OUTCOME_MISSING] == 0))
        ok = journal_gather(&journal, error);
    if (ok && !journal.is_partial && journal.counts[OUTCOME_MISSING] == 0)
        saved_runs_remove_folder(folder);
    ok = ok && (status_describe(&journal, 0, output_table, notes, error) ||
                (shard.is_part && error->fault == FAULT_INCOMPLETE));
    journal_free(&journal);
    return ok;
}

bool sweep_run(const SweepFolder *folder, Shard shard, const Scenario *donor, RunOptions options,
               OutputTable *output_table, Text *notes, Error *error)
{
    tidy(folder);
    Journal journal;
    SweepJob batch = {folder,
                      &journal,
                      shard,
                      donor,
                      options,
                      .is_reporting = ATOMIC_FLAG_INIT,
                      .log = {folder, shard, -1},
                      .notes = notes};
    uint64_t damaged = 0;
    const bool ok =
        journal_read_shard(&journal, folder, shard, error) &&
        status_check_traces(&journal, shard, true, options.progress, &damaged, notes, error) &&
        run_pending(&batch, error);
    journal_free(&journal);
    return ok && conclude(folder, shard, output_table, notes, error);
}

static bool check_against_row(const SweepFolder *folder, uint64_t run, const Summary *summary,
                              Error *error)
{
    Journal journal;
    JournalEntry entry = {0};
    bool ok = journal_read(&journal, folder, error) &&
              (journal_outcome(&journal, run) == OUTCOME_MISSING ||
               journal_entry(&journal, run, &entry, error));
    if (ok && entry.row != NULL && strstr(entry.row, summary->state_hash) == NULL)
        ok = FAIL(error, FAULT_DATA,
                  "%s: run %" PRIu64 " came out differently from its row, which version %s made",
                  folder->path, run, folder->program_version);
    journal_free(&journal);
    return ok;
}

static bool load_for_tracing(const Experiment *experiment, uint64_t point, const char *assignment,
                             RunOptions options, LoadedPoint *loaded, Error *error)
{
    if (assignment != NULL && strncasecmp(assignment, "trace.", 6) != 0)
        return FAIL(error, FAULT_USAGE, "with --run, --set can only change [trace]");
    const ScenarioSource source = {.threads = options.threads, .progress = options.progress};
    if (!point_load(loaded, experiment, point, assignment, source, error))
        return false;
    if (loaded->scenario.trace.fps == 0)
        loaded->scenario.trace.fps = USUAL_FPS;
    return true;
}

bool sweep_run_again(const SweepFolder *folder, uint64_t run, const char *assignment,
                     const char *path, RunOptions options, const Checkpointing *checkpointing,
                     OutputTable *output_table, Text *notes, Error *error)
{
    const Experiment *experiment = &folder->experiment;
    if (run >= experiment_runs(experiment))
        return FAIL(error, FAULT_USAGE, "%s has the runs 0 to %" PRIu64 ", and no run %" PRIu64,
                    folder->path, experiment_runs(experiment) - 1, run);
    if (path != NULL && folder_holds(folder, run, path))
        return FAIL(error, FAULT_USAGE,
                    "%s is part of the sweep and will not be overwritten; name another output",
                    path);
    LoadedPoint loaded = {0};
    RunResult result = {0};
    bool ok =
        load_for_tracing(experiment, run % experiment->points, assignment, options, &loaded, error);
    if (ok)
        scenario_set_seed(&loaded.scenario, experiment_seed(experiment, run));
    ok = ok &&
         (checkpointing != NULL
              ? run_resumable(&loaded.scenario, options, path, checkpointing, &result, error)
              : run_to_trace(&loaded.scenario, options, path, &result, error)) &&
         check_against_row(folder, run, &result.summary, error);
    if (ok)
        *output_table =
            describe_run(loaded.scenario.run.model, loaded.scenario.run.seed, &result.summary);
    text_print(notes, "%s%s", text_string(&loaded.scenario.notes), text_string(&result.message));
    run_result_free(&result);
    point_free(&loaded);
    return ok;
}
