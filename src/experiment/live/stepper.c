#include "experiment/live/stepper.h"

#include "base/number.h"
#include "base/output.h"
#include "engine/sim/visitor_plan.h"

#include <stdlib.h>

// Below this many agents, one thread keeps real time and leaves the others to the renderer.
enum { MANY_AGENTS = 20000 };

static void write_down_pose(LiveStepper *stepper, uint32_t tick, VisitorPose pose)
{
    const size_t start = stepper->path.length;
    visitor_pose_print(sim_seconds(&stepper->sim, tick), pose, &stepper->path);
    live_journal_add_pose(&stepper->journal, stepper->path.bytes + start);
}

static bool record(LiveStepper *stepper, Error *error)
{
    const Sim *sim = &stepper->sim;
    Frame frame;
    while (sampler_next_frame(&stepper->shown, &frame))
        recent_frames_add(&stepper->recent, &frame);
    if (stepper->writer == NULL)
        return true;
    while (sampler_next_frame(&stepper->traced, &frame)) {
        if (!trace_add_frame(stepper->writer, &frame, error))
            return false;
    }
    return (sim->events.count == 0 ||
            trace_add_events(stepper->writer, sim->events.items, sim->events.count, error)) &&
           (!live_journal_has_failed(&stepper->journal) ||
            live_journal_flush(&stepper->journal, error));
}

static bool begin_writing(LiveStepper *stepper, Text *notes, Error *error)
{
    const Scenario *scenario = stepper->sim.scenario;
    const TraceHeader *header = &stepper->traced.header;
    if (!run_check_output(scenario, stepper->trace, error))
        return false;
    stepper->writer = trace_begin(stepper->trace, header, scenario->trace.compress, error);
    return stepper->writer != NULL &&
           live_journal_open(&stepper->journal, stepper->trace, header, notes, error);
}

bool stepper_start(LiveStepper *stepper, const Scenario *scenario, const char *trace, Text *notes,
                   Error *error)
{
    const uint32_t threads =
        scenario->people.count < MANY_AGENTS ? 1 : max_u32(parallel_default_threads() - 1, 1);
    if (!sim_start(&stepper->sim, scenario, (SimOptions){scenario->run.seed, KERNEL_AUTO, threads},
                   error))
        return false;
    sampler_start(&stepper->traced, &stepper->sim);
    sampler_start(&stepper->shown, &stepper->sim);
    stepper->shown.header.fps = 1 / scenario->run.dt;
    recent_frames_start(&stepper->recent, &stepper->shown.header, &stepper->pool);
    stepper->trace = trace != NULL ? pool_copy(&stepper->pool, trace) : NULL;
    if (trace != NULL && !begin_writing(stepper, notes, error))
        return false;
    text_print(&stepper->path, VISITOR_PATH_HEADER);
    text_print(&stepper->cues, TIMELINE_HEADER);
    write_down_pose(stepper, 0, scenario->visitor.start);
    return record(stepper, error);
}

bool stepper_step(LiveStepper *stepper, const VisitorPose *pose, const CueRow *const *rows,
                  size_t count, bool is_last, Error *error)
{
    Sim *sim = &stepper->sim;
    const TutorCue **cues = NEW(const TutorCue *, count);
    for (size_t i = 0; i < count; i++) {
        const size_t start = stepper->cues.length;
        number_add_double(&stepper->cues, sim_seconds(sim, sim->tick + 1), ',');
        text_print(&stepper->cues, "%s", rows[i]->cells);
        live_journal_add_cue(&stepper->journal, stepper->cues.bytes + start);
        cues[i] = &rows[i]->cue;
    }
    const LiveInput input = {
        visitor_pose_rounded(pose != NULL ? *pose : sim_next_visitor_pose(sim)), cues, count,
        is_last};
    write_down_pose(stepper, sim->tick + 1, input.pose);
    sim_step_live(sim, &input);
    free((void *)cues);
    return record(stepper, error);
}

static bool complete_trace(LiveStepper *stepper, RunResult *result, Error *error)
{
    TraceWriter *writer = stepper->writer;
    if (!trace_add_input(writer, (TraceInput){LIVE_PATH_INPUT, stepper->path.bytes}, error) ||
        !trace_add_input(writer, (TraceInput){LIVE_CUES_INPUT, stepper->cues.bytes}, error) ||
        !output_set_aside(stepper->trace, false, &result->message, error))
        return false;
    stepper->writer = NULL;
    if (!trace_finish(writer, &result->summary, error))
        return false;
    output_sync(stepper->trace);
    return true;
}

bool stepper_finish(LiveStepper *stepper, bool has_failed, RunResult *result, Error *error)
{
    if (!has_failed) {
        result->summary = sim_summarise(&stepper->sim);
        text_print(&result->message, "%s", text_string(&stepper->sim.message));
    }
    const bool ok =
        !has_failed && (stepper->writer == NULL || complete_trace(stepper, result, error));
    if (!ok && stepper->journal.folder != NULL)
        error_append(error,
                     "; `crowdrun recover %s -o TRACE.h5` makes a trace of the session so far",
                     shell_quoted(stepper->journal.folder, &stepper->pool));
    live_journal_close(&stepper->journal, !ok);
    return ok;
}

void stepper_free(LiveStepper *stepper, bool keeps_journal)
{
    trace_abandon(stepper->writer);
    live_journal_close(&stepper->journal, keeps_journal);
    sampler_free(&stepper->shown);
    sampler_free(&stepper->traced);
    sim_free(&stepper->sim);
    text_free(&stepper->path);
    text_free(&stepper->cues);
    pool_free(&stepper->pool);
}
