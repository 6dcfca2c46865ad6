#include "experiment/verify.h"
#include "common/progress.h"
#include "crowdrun/commands.h"
#include "experiment/describe.h"

enum { OPTION_KERNEL = 0x100 };

static const struct argp_option OPTIONS[] = {KERNEL_OPTION(OPTION_KERNEL), {0}};

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    if (key != OPTION_KERNEL)
        return ARGP_ERR_UNKNOWN;
    *(Kernel *)state->input = parse_kernel(state, value);
    return 0;
}

bool command_verify(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "TRACE.h5",
        "Runs a trace's scenario again from the inputs inside it, and compares every frame, "
        "event and metric. Exits with 65 at the first difference.\v"
        "Example:\n  crowdrun verify city.h5"};
    Kernel kernel = KERNEL_AUTO;
    const CommonOptions common = tool_parse(&SYNTAX, argc, argv, &kernel);
    Trace trace;
    bool ok = trace_open(&trace, common.operand, error);
    if (ok) {
        ProgressBar bar;
        const RunOptions options = {kernel, common.threads,
                                    progress_open(&bar, "verifying", false)};
        ok = verify_trace(&trace, common.operand, options, error);
        progress_close(&bar);
    }
    if (ok)
        tool_print(describe_verified(&trace), common.format);
    trace_close(&trace);
    return ok;
}
