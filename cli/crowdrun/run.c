#include "base/number.h"
#include "common/input_path.h"
#include "common/progress.h"
#include "crowdrun/commands.h"
#include "engine/sim/scenario_load.h"
#include "experiment/checkpoint.h"
#include "experiment/describe.h"
#include "experiment/sweep.h"
#include "models/registry.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { OPTION_SEED = 0x100, OPTION_SET, OPTION_RUN, OPTION_KERNEL };

static const struct argp_option OPTIONS[] = {
    {"output", 'o', "TRACE.h5", 0,
     "Write the trace; without this, only the summary is printed. After SIGTERM, the same command "
     "goes on where it stopped",
     0},
    {"seed", OPTION_SEED, "N", 0, "Any 64-bit value, in place of run.seed", 0},
    {"set", OPTION_SET, "SECTION.KEY=VALUE", 0,
     "Change a setting; an empty value restores its default. May be repeated", 0},
    {"run", OPTION_RUN, "N", 0,
     "With a sweep's folder in place of the scenario: make its run N again", 0},
    KERNEL_OPTION(OPTION_KERNEL),
    {0},
};

typedef struct {
    const char *output, *seed;
    Words assignments;
    bool has_run;
    uint64_t run;
    Kernel kernel;
    Checkpointing checkpointing; // has no path without an output
    Pool pool;
} RunCommandOptions;

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    RunCommandOptions *request = state->input;
    uint64_t seed = 0;
    switch (key) {
    case 'o':
        request->output = value;
        return 0;
    case OPTION_SEED:
        if (!number_parse_seed(value, &seed))
            argp_error(state, "--seed '%.60s' is not a whole number that fits in 64 bits", value);
        request->seed = value;
        return 0;
    case OPTION_SET:
        LIST_PUSH(request->assignments, value);
        return 0;
    case OPTION_RUN:
        request->has_run = true;
        if (!number_parse_unsigned(value, &request->run))
            argp_error(state, "--run '%.60s' is not a run's number", value);
        return 0;
    case ARGP_KEY_END:
        if (request->has_run && (request->seed != NULL || request->assignments.count > 1))
            argp_error(state, "--run takes no --seed, and at most one --set, of a key in [trace]");
        return 0;
    case OPTION_KERNEL:
        request->kernel = parse_kernel(state, value);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static volatile sig_atomic_t has_output, is_terminated;
static struct sigaction usual_action;

// SIGTERM is how a scheduler ends a job, while someone who presses Ctrl-C wants no file left.
static void on_termination(int number)
{
    static const char MESSAGE[] =
        "a run without -o has nowhere to save its state, so it cannot go on later\n";
    is_terminated = 1;
    if (!has_output) {
        const ssize_t ignored = write(STDERR_FILENO, MESSAGE, sizeof MESSAGE - 1);
        (void)ignored;
    }
    usual_action.sa_handler(number);
}

static bool should_save(void *context)
{
    (void)context;
    return is_terminated;
}

static void note_at_once(void *context, const char *words)
{
    progress_erase(context);
    tool_note(words);
}

// NULL without an output.
static const Checkpointing *checkpointing_for(RunCommandOptions *request, ProgressBar *bar)
{
    const struct sigaction action = {.sa_handler = on_termination, .sa_flags = SA_RESTART};
    has_output = request->output != NULL;
    sigaction(SIGTERM, NULL, &usual_action);
    sigaction(SIGTERM, &action, NULL);
    if (request->output == NULL)
        return NULL;
    const char *path = pool_print(&request->pool, "%s" CHECKPOINT_ENDING, request->output);
    request->checkpointing =
        (Checkpointing){path, access(path, F_OK) == 0, should_save, note_at_once, bar};
    return &request->checkpointing;
}

static bool read_settings(const char *path, RunCommandOptions *request, Settings *settings,
                          Error *error)
{
    bool ok =
        find_scenario(&path, &request->pool, error) && settings_read_file(settings, path, error);
    for (size_t i = 0; ok && i < request->assignments.count; i++)
        ok = settings_override(settings, request->assignments.items[i], "--set", error);
    ok = ok && run_check_settings(settings, error);
    if (ok && request->seed != NULL) {
        Text assignment = {0};
        text_print(&assignment, "run.seed=%s", request->seed);
        ok = settings_override(settings, assignment.bytes, "--seed", error);
        text_free(&assignment);
    }
    return ok;
}

static bool load(const Settings *settings, CommonOptions common, Scenario *scenario, Error *error)
{
    ProgressBar bar;
    const ScenarioSource source = {settings, MODELS, NULL, common.threads,
                                   .progress = progress_open(&bar, "mapping", false)};
    const bool ok = scenario_load(scenario, source, error);
    progress_close(&bar);
    return ok;
}

static bool run_and_report(const Scenario *scenario, RunCommandOptions *request,
                           CommonOptions common, Error *error)
{
    tool_note(text_string(&scenario->notes));
    if (request->output != NULL && scenario->trace.fps == 0)
        tool_note("trace.fps is 0, so the trace will hold no frames");
    ProgressBar bar;
    RunResult result = {0};
    const Checkpointing *checkpointing = checkpointing_for(request, &bar);
    const RunOptions options = {request->kernel, common.threads,
                                progress_open(&bar, "running", request->output != NULL)};
    const bool ok = checkpointing != NULL ? run_resumable(scenario, options, request->output,
                                                          checkpointing, &result, error)
                                          : run_to_trace(scenario, options, NULL, &result, error);
    progress_close(&bar);
    if (ok) {
        tool_note(text_string(&result.message));
        tool_print(describe_run(scenario->run.model, scenario->run.seed, &result.summary),
                   common.format);
    }
    run_result_free(&result);
    return ok;
}

static bool run_again(RunCommandOptions *request, CommonOptions common, Error *error)
{
    SweepFolder folder;
    ProgressBar bar;
    OutputTable output_table = {0};
    Text notes = {0};
    const char *assignment = request->assignments.count > 0 ? request->assignments.items[0] : NULL;
    const Checkpointing *checkpointing = checkpointing_for(request, &bar);
    const RunOptions options = {request->kernel, common.threads,
                                progress_open(&bar, "running", true)};
    const bool ok = folder_open(&folder, common.operand, error) &&
                    sweep_run_again(&folder, request->run, assignment, request->output, options,
                                    checkpointing, &output_table, &notes, error);
    progress_close(&bar);
    tool_note_and_free(&notes);
    tool_print(output_table, common.format);
    folder_close(&folder);
    return ok;
}

bool command_run(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "SCENARIO.ini",
        "Runs a scenario and prints its summary. `crowdrun keys` lists the settings.\v"
        "Examples:\n  crowdrun run personality/city.ini --seed 7 -o city.h5\n"
        "  crowdrun run personality/city.ini --set crowd.agents=200\n"
        "  crowdrun run study --run 12 -o run12.h5"};
    RunCommandOptions request = {0};
    const CommonOptions common = tool_parse(&SYNTAX, argc, argv, &request);
    Settings settings = {0};
    Scenario scenario = {0};
    const bool ok = request.has_run ? run_again(&request, common, error)
                                    : read_settings(common.operand, &request, &settings, error) &&
                                          load(&settings, common, &scenario, error) &&
                                          run_and_report(&scenario, &request, common, error);
    if (ok && request.checkpointing.is_there)
        unlink(request.checkpointing.path);
    scenario_free(&scenario);
    settings_free(&settings);
    free((void *)request.assignments.items);
    pool_free(&request.pool);
    return ok;
}
