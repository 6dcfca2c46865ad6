#include "experiment/resumable_run.h"

#include "experiment/checkpoint.h"
#include "experiment/trace_so_far.h"

typedef struct {
    const Scenario *scenario;
    RunOptions options;
    const Checkpointing *checkpointing;
    const char *output; // NULL without a trace
    Sim sim;
    FrameSampler sampler;
    TraceRecorder writing;
    Recorder recorder;
    uint32_t first_tick; // from which it went on
    Pool pool;
} ResumableRun;

static bool start(ResumableRun *run, Error *error)
{
    const SimOptions options = {run->scenario->run.seed, run->options.kernel, run->options.threads};
    if (!sim_start(&run->sim, run->scenario, options, error))
        return false;
    if (run->output == NULL)
        return true;
    sampler_start(&run->sampler, &run->sim);
    run->recorder = trace_recorder(&run->writing, run->scenario, run->output);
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

static bool write_checkpoint(ResumableRun *run, Error *error)
{
    const Summary so_far = {"running", "0000000000000000", {0}};
    TraceWriter *writer = run->writing.writer;
    run->writing.writer = NULL;
    Output trace = {0};
    const bool ok = (writer == NULL || trace_finish_aside(writer, &so_far, &trace, error)) &&
                    checkpoint_save(run->checkpointing->path, &run->sim, trace.temporary, error);
    output_discard(&trace);
    return ok;
}

static bool save(ResumableRun *run, Error *error)
{
    const char *time = time_in_words(run, run->sim.tick);
    if (!write_checkpoint(run, error))
        return FAIL_AT(error, "interrupted at %s, and the run could not be saved", time);
    error_set(error, FAULT_INCOMPLETE,
              "interrupted at %s; the run is saved in %s, and the same command goes on from there",
              time, run->checkpointing->path);
    return true;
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

bool run_resumable(const Scenario *scenario, RunOptions options, const char *trace,
                   const Checkpointing *checkpointing, RunResult *result, Error *error)
{
    ResumableRun run = {scenario, options, checkpointing, .output = trace};
    const bool ok =
        (trace == NULL || run_check_output(scenario, trace, error)) &&
        (checkpointing->is_there ? run_check_output(scenario, checkpointing->path, error) &&
                                       start_from_checkpoint(&run, error)
                                 : start_from_nothing(&run, error)) &&
        play(&run, result, error);
    if (!ok && !result->is_saved && run.first_tick > 0)
        error_append(error,
                     "; %s still holds the run at %s, and the same command goes on from there",
                     checkpointing->path, time_in_words(&run, run.first_tick));
    stop(&run);
    pool_free(&run.pool);
    return ok;
}
