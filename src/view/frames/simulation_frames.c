// Frames from a scenario that is simulated as it is watched. Going back starts it again.
#include "base/input.h"
#include "engine/sim/frame_sampler.h"
#include "engine/sim/scenario_load.h"
#include "models/registry.h"
#include "view/frames/frame_source.h"

typedef struct {
    Settings settings;
    Scenario scenario;
    Sim first; // never stepped, since the header points into it
    FrameSampler first_sampler;
    Sim sim;
    FrameSampler sampler;
} SimulationFrames;

static bool recognises(const char *path)
{
    return path_has_ending(path, ".ini");
}

static bool start(const Scenario *scenario, Sim *sim, FrameSampler *sampler, Error *error)
{
    sampler_free(sampler);
    sim_free(sim);
    if (!sim_start(sim, scenario, (SimOptions){scenario->run.seed, KERNEL_AUTO, 1}, error))
        return false;
    sampler_start(sampler, sim);
    return true;
}

static bool open_scenario(void *state, const char *path, Progress progress, FrameInfo *info,
                          Error *error)
{
    SimulationFrames *own = state;
    Scenario *scenario = &own->scenario;
    const ScenarioSource source = {&own->settings, MODELS, .threads = 1, .progress = progress};
    if (!settings_read_file(&own->settings, path, error) || !scenario_load(scenario, source, error))
        return false;
    scenario->trace.fps = scenario->trace.fps > 0 ? scenario->trace.fps : USUAL_FPS;
    if (!start(scenario, &own->first, &own->first_sampler, error))
        return false;
    const double seconds = sim_seconds(&own->first, own->first.last_tick);
    *info = (FrameInfo){own->first_sampler.header,
                        .frame_count = (uint64_t)(seconds * scenario->trace.fps + 1e-6) + 1};
    return true;
}

// After a run that ended early, the floor is empty.
static bool read_frame(void *state, uint64_t index, Frame *frame, Error *error)
{
    SimulationFrames *own = state;
    const bool is_past = index < (uint64_t)own->sampler.next_frame;
    if ((own->sim.scenario == NULL || is_past) &&
        !start(&own->scenario, &own->sim, &own->sampler, error))
        return false;
    *frame = (Frame){0};
    while ((uint64_t)own->sampler.next_frame <= index) {
        if (sampler_next_frame(&own->sampler, frame))
            continue;
        if (own->sim.status != STATUS_RUNNING)
            break;
        sim_step(&own->sim);
    }
    frame->count = (uint64_t)own->sampler.next_frame > index ? frame->count : 0;
    return true;
}

static void close_scenario(void *state)
{
    SimulationFrames *own = state;
    sampler_free(&own->sampler);
    sampler_free(&own->first_sampler);
    sim_free(&own->sim);
    sim_free(&own->first);
    scenario_free(&own->scenario);
    settings_free(&own->settings);
}

const FrameSource SIMULATION_FRAMES = {"simulation",  recognises, sizeof(SimulationFrames),
                                       open_scenario, read_frame, close_scenario};
