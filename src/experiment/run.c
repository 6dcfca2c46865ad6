#include "experiment/run.h"

#include "base/input.h"

#include <stdlib.h>

bool run_record_tick(FrameSampler *sampler, const Recorder *recorder, Error *error)
{
    const Sim *sim = sampler->sim;
    Frame frame;
    while (sampler_next_frame(sampler, &frame)) {
        if (!recorder->frame(recorder->context, &frame, error))
            return false;
    }
    return sim->events.count == 0 ||
           recorder->events(recorder->context, sim->events.items, sim->events.count, error);
}

static bool report_progress(const Sim *sim, Progress progress, Error *error)
{
    if (progress_report(progress, (double)sim->tick / sim->last_tick))
        return true;
    return FAIL(error, FAULT_INCOMPLETE, "interrupted at %g of %g s; nothing was written",
                sim_seconds(sim, sim->tick), sim_seconds(sim, sim->last_tick));
}

bool run_to_end(Sim *sim, FrameSampler *sampler, const Recorder *recorder, Progress progress,
                RunResult *result, Error *error)
{
    while (sim->status == STATUS_RUNNING) {
        sim_step(sim);
        if ((recorder != NULL && !run_record_tick(sampler, recorder, error)) ||
            !report_progress(sim, progress, error))
            return false;
    }
    result->summary = sim_summarise(sim);
    text_print(&result->message, "%s", text_string(&sim->message));
    return recorder == NULL || recorder->end(recorder->context, &result->summary, error);
}

static bool play(Sim *sim, Progress progress, const Recorder *recorder, RunResult *result,
                 Error *error)
{
    FrameSampler sampler = {0};
    bool ok = true;
    if (recorder != NULL) {
        sampler_start(&sampler, sim);
        ok = recorder->begin(recorder->context, &sampler.header, error) &&
             run_record_tick(&sampler, recorder, error);
    }
    ok = ok && run_to_end(sim, &sampler, recorder, progress, result, error);
    sampler_free(&sampler);
    return ok;
}

bool run_recorded(const Scenario *scenario, RunOptions options, const Recorder *recorder,
                  RunResult *result, Error *error)
{
    Sim sim;
    const SimOptions start = {scenario->run.seed, options.kernel, options.threads};
    const bool ok = sim_start(&sim, scenario, start, error) &&
                    play(&sim, options.progress, recorder, result, error);
    sim_free(&sim);
    return ok;
}

static bool begin_writing(void *context, const TraceHeader *header, Error *error)
{
    TraceRecorder *writing = context;
    writing->writer = trace_begin(writing->path, header, writing->compress, error);
    return writing->writer != NULL;
}

static bool write_frame(void *context, const Frame *frame, Error *error)
{
    const TraceRecorder *writing = context;
    return trace_add_frame(writing->writer, frame, error);
}

static bool write_events(void *context, const Event *events, size_t count, Error *error)
{
    const TraceRecorder *writing = context;
    return trace_add_events(writing->writer, events, count, error);
}

static bool end_writing(void *context, const Summary *summary, Error *error)
{
    TraceRecorder *writing = context;
    TraceWriter *writer = writing->writer;
    writing->writer = NULL;
    return trace_finish(writer, summary, error);
}

Recorder trace_recorder(TraceRecorder *writing, const Scenario *scenario, const char *path)
{
    *writing = (TraceRecorder){path, scenario->trace.compress, NULL};
    return (Recorder){begin_writing, write_frame, write_events, end_writing, writing};
}

bool run_check_settings(const Settings *settings, Error *error)
{
    for (size_t i = 0; i < settings->list.count; i++) {
        if (text_same_name(settings->list.items[i].section, "sweep"))
            return FAIL(error, FAULT_DATA,
                        "%s: [sweep] makes this an experiment; use `crowdrun sweep`",
                        settings->list.items[i].place);
    }
    return true;
}

bool run_check_output(const Scenario *scenario, const char *path, Error *error)
{
    bool found = path_same_file(path, scenario->settings->file);
    for (size_t i = 0; i < scenario->input_paths.count; i++)
        found |= path_same_file(path, scenario->input_paths.items[i]);
    return !found ||
           FAIL(error, FAULT_USAGE,
                "%s is an input of this run and will not be overwritten; name another output",
                path);
}

bool run_to_trace(const Scenario *scenario, RunOptions options, const char *path, RunResult *result,
                  Error *error)
{
    if (path == NULL)
        return run_recorded(scenario, options, NULL, result, error);
    if (!run_check_output(scenario, path, error))
        return false;
    TraceRecorder writing;
    const Recorder recorder = trace_recorder(&writing, scenario, path);
    const bool ok = run_recorded(scenario, options, &recorder, result, error);
    trace_abandon(writing.writer);
    return ok;
}

void run_result_free(RunResult *result)
{
    free(result->summary.metrics.items);
    text_free(&result->message);
    *result = (RunResult){0};
}
