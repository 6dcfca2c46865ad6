#include "io/recordings/import.h"
#include "common/progress.h"
#include "common/source_options.h"
#include "crowdrun/commands.h"
#include "experiment/describe.h"

enum { OPTION_ORIGINAL = 0x100 };

typedef struct {
    char *output, *original;
} ImportPaths;

static const struct argp_option OPTIONS[] = {
    {"output", 'o', "TRACE.h5", 0, "The trace to write", 0},
    {"original", OPTION_ORIGINAL, "TRACE.h5", 0,
     "The trace that an edited CSV table was exported from, for its plan, scenery and people", 0},
    {0},
};

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    ImportPaths *paths = state->input;
    if (key == 'o')
        paths->output = value;
    else if (key == OPTION_ORIGINAL)
        paths->original = value;
    else if (key == ARGP_KEY_END && paths->output == NULL)
        argp_error(state, "-o TRACE.h5 is missing");
    return key == 'o' || key == OPTION_ORIGINAL ? 0 : ARGP_ERR_UNKNOWN;
}

static bool convert(const char *input, RecordingOptions options, const char *output, Error *error)
{
    Recording source;
    ProgressBar bar;
    bool ok = recording_open(&source, input, options, progress_open(&bar, "reading", false), error);
    progress_close(&bar);
    if (ok) {
        ok = import_source(&source, output, progress_open(&bar, "writing", true), error);
        progress_close(&bar);
    }
    if (ok)
        tool_note(text_string(&source.notes));
    recording_close(&source);
    return ok;
}

bool command_import(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "FILE",
        "Turns recorded trajectories into a trace, and prints what it holds. Check the median "
        "speed: a wrong rate or unit shows there.\v"
        "Examples:\n  crowdrun import door.h5 -o door-trace.h5\n"
        "  crowdrun import run.txt --from petrack --fps 16 --unit cm -o run.h5"};
    ImportPaths paths = {0};
    RecordingOptions options = {0};
    const CommonOptions common =
        tool_parse_with(&SYNTAX, argc, argv, &paths, &SOURCE_ARGP, &options);
    options.keeps_channels = true;
    options.original = paths.original;
    Trace trace = {0};
    const bool ok = convert(common.operand, options, paths.output, error) &&
                    trace_open(&trace, paths.output, error);
    if (ok)
        tool_print(describe_trace(&trace), common.format);
    trace_close(&trace);
    return ok;
}
