#include "base/process.h"
#include "common/progress.h"
#include "common/view_options.h"
#include "crowdrun/commands.h"
#include "experiment/run_trace.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { OPTION_RUN = 0x200, KILLED = 128 };

static const struct argp_option OPTIONS[] = {
    {"run", OPTION_RUN, "N", 0, "The run of a sweep's folder, as numbered in its runs.csv", 0},
    {0},
};

typedef struct {
    bool has_run;
    uint64_t run;
    ViewOptions view;
    const char *viewer; // crowdview's path
    int status;         // that it ended with
} ReplayOptions;

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    ReplayOptions *request = state->input;
    if (key != OPTION_RUN)
        return ARGP_ERR_UNKNOWN;
    request->has_run = true;
    request->run = tool_count(state, "--run", value, 0, MAX_RUNS - 1);
    return 0;
}

static bool check_operand(const ReplayOptions *request, const char *path, Error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode) == request->has_run)
        return true;
    return FAIL(error, FAULT_USAGE, "%s is %s", path,
                request->has_run ? "not a sweep's folder, so leave out --run"
                                 : "a folder; say which of its runs to show, as in --run 0");
}

static bool find_viewer(ReplayOptions *request, Error *error)
{
    request->viewer = process_find("crowdview", &request->view.pool);
    return request->viewer != NULL ||
           FAIL(error, FAULT_UNAVAILABLE,
                "crowdview is neither beside crowdrun nor on the PATH. It is built only where the "
                "graphics libraries are found; `make deps all` installs them and builds it");
}

static bool show(ReplayOptions *request, const char *trace, Error *error)
{
    const Words *given = &request->view.given;
    const char **arguments = POOL_NEW(&request->view.pool, const char *, given->count + 4);
    arguments[0] = request->viewer;
    for (size_t i = 0; i < given->count; i++)
        arguments[i + 1] = given->items[i];
    arguments[given->count + 1] = "--";
    arguments[given->count + 2] = trace;
    ProgressBar bar;
    // The bar stays open: from here on a signal is the viewer's to act on.
    if (!process_attend(arguments, progress_open(&bar, "viewing", true), &request->status, error))
        return false;
    if (request->status > KILLED)
        tool_note(pool_print(&request->view.pool, "crowdview was ended by a signal: %s",
                             strsignal(request->status - KILLED)));
    return true;
}

// crowdview knows only of the trace, so it cannot guard the rest of the folder.
static bool check_outputs(const SweepFolder *folder, const ReplayOptions *request, Error *error)
{
    const ViewRequest *view = &request->view.request;
    const char *const outputs[] = {view->png, view->video, view->gltf, view->sheet, view->head_log};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (outputs[i] != NULL && folder_holds(folder, request->run, outputs[i]))
            return FAIL(error, FAULT_USAGE, "%s is part of the sweep; choose another name",
                        outputs[i]);
    }
    return true;
}

static bool show_run(ReplayOptions *request, CommonOptions common, Error *error)
{
    SweepFolder folder;
    RunTrace run_trace = {0};
    ProgressBar bar;
    const RunOptions options = {KERNEL_AUTO, common.threads,
                                progress_open(&bar, "making the trace again", true)};
    bool ok = folder_open(&folder, common.operand, error) &&
              check_outputs(&folder, request, error) &&
              run_trace_get(&run_trace, &folder, request->run, options, error);
    progress_erase(&bar);
    folder_close(&folder);
    ok = ok && show(request, run_trace.path, error);
    run_trace_free(&run_trace);
    return ok;
}

bool command_replay(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "TRACE.h5 or DIR",
        "Shows a trace, or a run of a sweep's folder, in crowdview, and exits with its status. A "
        "run whose trace was not kept is made again, and the folder is left as it is.\v"
        "Examples:\n  crowdrun replay city.h5 --vr\n"
        "  crowdrun replay study --run 12 --colour group --video run12.mp4"};
    ReplayOptions request = {0};
    const CommonOptions common = tool_parse_offering(OFFER_NO_FORMAT, &SYNTAX, argc, argv, &request,
                                                     &VIEW_ARGP, &request.view);
    const bool ok = check_operand(&request, common.operand, error) &&
                    find_viewer(&request, error) &&
                    (request.has_run ? show_run(&request, common, error)
                                     : show(&request, common.operand, error));
    view_options_free(&request.view);
    if (ok && request.status != EXIT_SUCCESS)
        exit(request.status); // the viewer has said why
    return ok;
}
