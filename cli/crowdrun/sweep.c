#include "experiment/sweep.h"
#include "base/number.h"
#include "common/input_path.h"
#include "common/progress.h"
#include "crowdrun/commands.h"
#include "experiment/estimate.h"
#include "experiment/experiment_read.h"
#include "experiment/slurm.h"

#include <stdlib.h>

enum {
    OPTION_SET = 0x100,
    OPTION_DRY_RUN,
    OPTION_SHARD,
    OPTION_KERNEL,
    OPTION_SLURM,
    OPTION_WAIT,
    OPTION_PARTITION,
    OPTION_TIME,
    OPTION_ACCOUNT,
    OPTION_SBATCH
};

// Checking a point's settings takes a fraction of a millisecond. Any beyond these that clash become
// failed runs.
enum { POINTS_CHECKED = 100000, POINTS_CHECKED_DRY = 500 };

static const struct argp_option OPTIONS[] = {
    {"output", 'o', "DIR", 0, "The sweep's folder; the same command again goes on where it stopped",
     0},
    {"set", OPTION_SET, "SECTION.KEY=VALUE", 0,
     "Change a setting, or the sweep, as in sweep.seeds=1:80", 0},
    {"dry-run", OPTION_DRY_RUN, NULL, 0, "Only count the runs, and estimate time and disk", 0},
    {"shard", OPTION_SHARD, "I/N", 0, "Run only share I of N, counting from 0", 0},
    KERNEL_OPTION(OPTION_KERNEL),
    {NULL, 0, NULL, 0, "Slurm (-j gives the CPUs of each task, by default 1):", 1},
    {"slurm", OPTION_SLURM, "TASKS", 0,
     "Submit the sweep as a job array; 20%5 runs five tasks at a time", 0},
    {"wait", OPTION_WAIT, NULL, 0, "Wait for it, and then show its status", 0},
    {"partition", OPTION_PARTITION, "NAME", 0, "Passed to sbatch", 0},
    {"time", OPTION_TIME, "LIMIT", 0, "Passed to sbatch", 0},
    {"account", OPTION_ACCOUNT, "NAME", 0, "Passed to sbatch", 0},
    {"sbatch", OPTION_SBATCH, "OPTION", 0, "Any other, as in --sbatch=--mem=2G; may be repeated",
     0},
    {0},
};

typedef struct {
    const char *folder;
    Words assignments;
    bool is_dry;
    Shard shard;
    Kernel kernel;
    SlurmRequest slurm;
    Pool pool;
} SweepOptions;

static void parse_shard(const struct argp_state *state, SweepOptions *request, const char *value)
{
    char *count = pool_copy(&request->pool, value);
    const char *index = strsep(&count, "/");
    Shard *shard = &request->shard;
    if (count == NULL || !number_parse_unsigned(index, &shard->index) ||
        !number_parse_unsigned(count, &shard->count) || shard->index >= shard->count ||
        shard->count > MAX_RUNS)
        argp_error(state, "--shard '%.60s': write I/N, with I from 0 to N - 1", value);
    shard->is_part = true;
}

static void parse_tasks(const struct argp_state *state, SweepOptions *request, const char *value)
{
    char *at_once = pool_copy(&request->pool, value);
    SlurmRequest *slurm = &request->slurm;
    if (!number_parse_unsigned(strsep(&at_once, "%"), &slurm->tasks) || slurm->tasks == 0 ||
        (at_once != NULL && !number_parse_unsigned(at_once, &slurm->at_once)))
        argp_error(state, "--slurm '%.60s' is not a number of tasks", value);
}

static void check_sbatch_option(const struct argp_state *state, const char *value)
{
    if (value[0] != '-')
        argp_error(state, "--sbatch '%.60s': give one whole option, as in --sbatch=--mem=2G",
                   value);
    if (strncmp(value, "--array", 7) == 0 || strncmp(value, "-a", 2) == 0)
        argp_error(state,
                   "--slurm sets the array; to run five tasks at a time, write --slurm 20%%5");
}

static void check_together(const struct argp_state *state, const SweepOptions *request)
{
    if (request->folder == NULL ? !request->is_dry : *request->folder == '\0')
        argp_error(state, "give the sweep's folder with -o DIR");
    if (request->slurm.tasks > 0 && request->shard.is_part)
        argp_error(state, "--slurm makes the shards itself, so it does not go with --shard");
    if (request->slurm.tasks == 0 && (request->slurm.waits || request->slurm.options.count > 0))
        argp_error(state, "--wait and sbatch's options need --slurm TASKS");
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    static const char *const PASSED_ON[] = {"--partition=", "--time=", "--account=", ""};
    SweepOptions *request = state->input;
    switch (key) {
    case 'o':
        request->folder = value;
        return 0;
    case OPTION_SET:
        LIST_PUSH(request->assignments, value);
        return 0;
    case OPTION_DRY_RUN:
        request->is_dry = true;
        return 0;
    case OPTION_SHARD:
        parse_shard(state, request, value);
        return 0;
    case OPTION_KERNEL:
        request->kernel = parse_kernel(state, value);
        return 0;
    case OPTION_SLURM:
        parse_tasks(state, request, value);
        return 0;
    case OPTION_WAIT:
        request->slurm.waits = true;
        return 0;
    case OPTION_PARTITION:
    case OPTION_TIME:
    case OPTION_ACCOUNT:
    case OPTION_SBATCH:
        if (key == OPTION_SBATCH)
            check_sbatch_option(state, value);
        LIST_PUSH(request->slurm.options,
                  pool_print(&request->pool, "%s%s", PASSED_ON[key - OPTION_PARTITION], value));
        return 0;
    case ARGP_KEY_END:
        check_together(state, request);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static bool run_here(const SweepFolder *folder, const SweepOptions *request, const Scenario *donor,
                     CommonOptions common, Error *error)
{
    ProgressBar bar;
    OutputTable output_table = {0};
    Text notes = {0};
    const RunOptions options = {request->kernel, common.threads,
                                progress_open(&bar, "sweeping", true)};
    const bool ok = sweep_run(folder, request->shard, donor, options, &output_table, &notes, error);
    progress_close(&bar);
    tool_note_and_free(&notes);
    tool_print(output_table, common.format);
    return ok;
}

static bool run_on_slurm(const SweepFolder *folder, SweepOptions *request, CommonOptions common,
                         Error *error)
{
    OutputTable output_table = {0};
    request->slurm.threads = common.has_threads ? common.threads : 1;
    if (request->slurm.waits)
        tool_note("waiting for Slurm; the jobs go on if this is interrupted");
    if (!slurm_submit(folder, &request->slurm, &output_table, error))
        return false;
    if (!request->slurm.waits) {
        tool_print(output_table, common.format);
        return true;
    }
    output_table_free(&output_table);
    return show_status(folder->path, common.format, error);
}

static bool check(const Experiment *experiment, const SweepOptions *request, CommonOptions common,
                  LoadedPoint *first, Error *error)
{
    ProgressBar bar;
    Text notes = {0};
    tool_note(text_string(&experiment->notes));
    const ScenarioSource source = {.threads = common.threads,
                                   .progress = progress_open(&bar, "checking", false)};
    const bool ok = points_check(experiment, request->is_dry ? POINTS_CHECKED_DRY : POINTS_CHECKED,
                                 source, first, &notes, error);
    progress_close(&bar);
    tool_note_and_free(&notes);
    return ok;
}

bool command_sweep(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "EXPERIMENT.ini",
        "Runs a scenario at every point of its [sweep] section, for "
        "every seed, into DIR/runs.csv.\v"
        "Examples:\n  crowdrun sweep personality/study.ini -o study\n  crowdrun "
        "sweep study.ini -o study --slurm 20 --time 2:00:00"};
    SweepOptions request = {.shard = WHOLE_SWEEP};
    const CommonOptions common = tool_parse(&SYNTAX, argc, argv, &request);
    const char *path = common.operand;
    Experiment experiment = {0};
    LoadedPoint first = {0};
    SweepFolder folder = {0};
    bool ok =
        find_scenario(&path, &request.pool, error) &&
        experiment_read(&experiment, path, request.assignments.items, request.assignments.count,
                        folder_edition(request.folder, path), error) &&
        check(&experiment, &request, common, &first, error);
    if (ok && request.is_dry) {
        tool_print(
            estimate_sweep(&experiment, &first.scenario,
                           (RunOptions){.kernel = request.kernel, .threads = common.threads}),
            common.format);
    } else if (ok) {
        ok =
            (request.slurm.tasks == 0 || slurm_check(error)) &&
            folder_prepare(&folder, request.folder, &experiment, &first.scenario, error) &&
            (request.slurm.tasks > 0 ? run_on_slurm(&folder, &request, common, error)
                                     : run_here(&folder, &request, &first.scenario, common, error));
    }
    folder_close(&folder);
    point_free(&first);
    experiment_free(&experiment);
    free((void *)request.assignments.items);
    free((void *)request.slurm.options.items);
    pool_free(&request.pool);
    return ok;
}
