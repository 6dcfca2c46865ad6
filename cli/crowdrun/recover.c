#include "common/progress.h"
#include "crowdrun/commands.h"
#include "experiment/describe.h"
#include "experiment/live/journal.h"

static const struct argp_option OPTIONS[] = {
    {"output", 'o', "TRACE.h5", 0, "The trace to write; an earlier one is kept under another name",
     0},
    {0},
};

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    const char **output = state->input;
    if (key == 'o')
        *output = value;
    else if (key == ARGP_KEY_END && *output == NULL)
        argp_error(state, "name the trace to write, as -o TRACE.h5");
    return key == 'o' ? 0 : ARGP_ERR_UNKNOWN;
}

bool command_recover(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {OPTIONS, parse_option, "TRACE.h5" UNFINISHED_ENDING,
                                  "Makes the trace of a live session that crashed or was killed, "
                                  "from the folder that it left. "
                                  "The folder is only read.\v"
                                  "Example:\n  crowdrun recover talk.h5" UNFINISHED_ENDING
                                  " -o talk.h5"};
    const char *output = NULL;
    const CommonOptions common = tool_parse(&SYNTAX, argc, argv, (void *)&output);
    ProgressBar bar;
    RunResult result = {0};
    TraceHeader run;
    const RunOptions options = {KERNEL_AUTO, common.threads,
                                progress_open(&bar, "recovering", true)};
    const bool ok = live_journal_recover(common.operand, output, options, &result, &run, error);
    progress_close(&bar);
    tool_note(text_string(&result.message));
    if (ok)
        tool_print(describe_run(run.model, run.seed, &result.summary), common.format);
    run_result_free(&result);
    return ok;
}
