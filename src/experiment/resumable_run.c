#include "experiment/resumable_run.h"

#include "base/input.h"
#include "base/output.h"
#include "experiment/checkpoint.h"
#include "experiment/trace_so_far.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const Scenario *scenario;
    RunOptions options;
    const Checkpointing *checkpointing;
    // Only when a trace is finished is it known whether it is the output or part of a checkpoint.
    // So it is finished under a name of its own, and moved on from there. Both are NULL without
    // one.
    const char *output, *finished;
    Sim sim;
    FrameSampler sampler;
    TraceRecorder writing;
    Recorder recorder;
    uint32_t first_tick; // from which it went on
    Pool pool;
} ResumableRun;

// Beginning an output checks that it can be written, and follows a link.
static bool name_trace(ResumableRun *run, const char *trace, Error *error)
{
    Output output;
    if (!run_check_output(run->scenario, trace, error) || !output_begin(&output, trace, error))
        return false;
    run->output = pool_copy(&run->pool, output.path);
    output_discard(&output);
    const char *name = pool_print(&run->pool, "%.100s.%08x-%d.new", path_name(run->output),
                                  output_host(), getpid());
    run->finished = pool_adopt(&run->pool, path_beside(run->output, name));
    return true;
}

// The user knows the trace only by the name that they gave.
static void name_output_in(const ResumableRun *run, Error *error)
{
    if (run->finished == NULL || strncmp(error->message, run->finished, strlen(run->finished)) != 0)
        return;
    const Error told = *error;
    error_set(error, told.fault, "%s%s", run->output, told.message + strlen(run->finished));
}

static bool start(ResumableRun *run, Error *error)
{
    const SimOptions options = {run->scenario->run.seed, run->options.kernel, run->options.threads};
    if (!sim_start(&run->sim, run->scenario, options, error))
        return false;
    if (run->output == NULL)
        return true;
    sampler_start(&run->sampler, &run->sim);
    run->recorder = trace_recorder(&run->writing, run->scenario, run->finished);
    return run->recorder.begin(run->recorder.context, &run->sampler.header, error);
}

static void stop(ResumableRun *run)
{
    trace_abandon(run->writing.writer);
    run->writing.writer = NULL;
    sampler_free(&run->sampler);
    sim_free(&run->sim);
}

static bool start_from_nothing(ResumableRun *run, Error *error)
{
    return start(run, error) &&
           (run->output == NULL || run_record_tick(&run->sampler, &run->recorder, error));
}

static const char *time_in_words(ResumableRun *run, uint32_t tick)
{
    return pool_print(&run->pool, "%.9g of %.9g s", sim_seconds(&run->sim, tick),
                      sim_seconds(&run->sim, run->sim.last_tick));
}

static bool start_again(ResumableRun *run, const char *why, Error *error)
{
    const Checkpointing *checkpointing = run->checkpointing;
    checkpointing->note(checkpointing->context,
                        pool_print(&run->pool,
                                   "%s %s, so the run starts from the beginning; the file is kept "
                                   "until this run has finished or been saved",
                                   checkpointing->path, why));
    stop(run);
    run->first_tick = 0;
    return start_from_nothing(run, error);
}

static bool start_from_checkpoint(ResumableRun *run, Error *error)
{
    const Checkpointing *checkpointing = run->checkpointing;
    Error why;
    if (!start(run, error))
        return false;
    if (!checkpoint_restore(checkpointing->path, &run->sim, run->output != NULL, &why))
        return start_again(run, why.message, error);
    run->first_tick = run->sim.tick;
    checkpointing->note(checkpointing->context,
                        pool_print(&run->pool, "going on from %s, as saved in %s",
                                   time_in_words(run, run->first_tick), checkpointing->path));
    if (run->output == NULL || trace_so_far_record(checkpointing->path, &run->sampler,
                                                   &run->recorder, run->options.progress, error))
        return true;
    return error->fault == FAULT_DATA && start_again(run, "is damaged in its trace", error);
}

static bool save(ResumableRun *run, Error *error)
{
    const Summary so_far = {"running", "0000000000000000", {0}};
    const char *path = run->checkpointing->path;
    if ((run->output == NULL || run->recorder.end(run->recorder.context, &so_far, error)) &&
        checkpoint_save(path, &run->sim, run->finished, error)) {
        error_set(error, FAULT_INCOMPLETE,
                  "interrupted at %s; the run is saved in %s, and the same command goes on from "
                  "there",
                  time_in_words(run, run->sim.tick), path);
        return true;
    }
    name_output_in(run, error);
    return FAIL_AT(error, "interrupted at %s, and the run could not be saved",
                   time_in_words(run, run->sim.tick));
}

static bool play(ResumableRun *run, RunResult *result, Error *error)
{
    const Checkpointing *checkpointing = run->checkpointing;
    const Recorder *recorder = run->output != NULL ? &run->recorder : NULL;
    if (run_to_end(&run->sim, &run->sampler, recorder, run->options.progress, result, error))
        return true;
    if (error->fault != FAULT_INCOMPLETE || !checkpointing->should_save(checkpointing->context))
        return false;
    // Stopped after its last step, it has nothing left to save.
    if (run->sim.status != STATUS_RUNNING)
        return run_to_end(&run->sim, &run->sampler, recorder, (Progress){0}, result, error);
    if (run->scenario->model->transfer != NULL)
        result->is_saved = save(run, error);
    else
        error_append(error, ", because the model %s cannot save its state",
                     run->scenario->model->name);
    return false;
}

static bool place_trace(const ResumableRun *run, Error *error)
{
    if (run->output == NULL)
        return true;
    Output output = {path_beside("", run->output), path_beside("", run->finished)};
    return output_commit(&output, error);
}

bool run_resumable(const Scenario *scenario, RunOptions options, const char *trace,
                   const Checkpointing *checkpointing, RunResult *result, Error *error)
{
    ResumableRun run = {scenario, options, .checkpointing = checkpointing};
    const bool ok =
        (trace == NULL || name_trace(&run, trace, error)) &&
        (checkpointing->is_there ? run_check_output(scenario, checkpointing->path, error) &&
                                       start_from_checkpoint(&run, error)
                                 : start_from_nothing(&run, error)) &&
        play(&run, result, error) && place_trace(&run, error);
    if (!ok)
        name_output_in(&run, error);
    if (!ok && !result->is_saved && run.first_tick > 0)
        error_append(error,
                     "; %s still holds the run at %s, and the same command goes on from there",
                     checkpointing->path, time_in_words(&run, run.first_tick));
    stop(&run);
    pool_free(&run.pool);
    return ok;
}
