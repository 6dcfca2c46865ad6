// The subcommands that ask what matters in a sweep, and how many seeds it needs.
#include "analysis/statistics/sensitivity/reports.h"
#include "base/input.h"
#include "base/number.h"
#include "common/progress.h"
#include "statsreport/commands.h"

#include <stdlib.h>

enum { OPTION_MEASURE = 0x100, OPTION_KEEP_TIMEOUTS, OPTION_PRECISION };

// `sensitivity` takes all but the first.
static const struct argp_option OPTIONS[] = {
    {"precision", OPTION_PRECISION, "SHARE", 0,
     "The half-width wanted of each mean's 95% interval, over the mean (default: 0.05)", 0},
    {"measure", OPTION_MEASURE, "M,...", 0,
     "The columns of runs.csv to analyse (default: every one that varies)", 0},
    {"keep-timeouts", OPTION_KEEP_TIMEOUTS, NULL, 0, "Count the runs that timed out or stalled", 0},
    {0},
};

typedef struct {
    SweepRequest sweep;
    double precision; // 0 for `sensitivity`
} SweepReportOptions;

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    SweepReportOptions *request = state->input;
    if (key == OPTION_MEASURE) {
        LIST_PUSH(request->sweep.measures, value);
    } else if (key == OPTION_KEEP_TIMEOUTS) {
        request->sweep.keeps_timeouts = true;
    } else if (key == OPTION_PRECISION) {
        if (!number_parse(value, &request->precision) || request->precision < 1e-9 ||
            request->precision >= 1)
            argp_error(state,
                       "--precision '%.60s' is not a share between 0 and 1; for 5%%, write 0.05",
                       value);
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static bool run(const Syntax *syntax, SweepReportOptions request, int argc, char **argv,
                Error *error)
{
    const CommonOptions common = tool_parse(syntax, argc, argv, &request);
    Report report = {.format = common.format};
    // The other commands take runs.csv, so people name it here too.
    const char *path = strcmp(path_name(common.operand), "runs.csv") == 0
                           ? pool_adopt(&report.pool, path_beside(common.operand, "."))
                           : common.operand;
    ProgressBar bar;
    SweepFolder folder;
    request.sweep.progress = progress_open(&bar, "analysing", false);
    const bool ok =
        folder_open(&folder, path, error) &&
        (request.precision > 0
             ? replications_report(&folder, &request.sweep, request.precision, &report, error)
             : sensitivity_report(&folder, &request.sweep, &report, error));
    progress_close(&bar);
    if (ok) {
        print_report(&report);
    } else {
        report_abandon(&report);
        tool_note(text_string(&report.notes));
    }
    folder_close(&folder);
    report_free(&report);
    free((void *)request.sweep.measures.items);
    return ok;
}

bool command_sensitivity(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS + 1, parse_option, "SWEEP_DIR",
        "Says which keys of a sweep matter most, and how much is due to the seed. It gives Sobol "
        "indices, Morris's effects, partial rank correlations or shares of variance, as the design "
        "allows.\vExample:\n  statsreport sensitivity study --measure mean_speed"};
    return run(&SYNTAX, (SweepReportOptions){0}, argc, argv, error);
}

bool command_replications(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "SWEEP_DIR",
        "Says how many seeds each point of a sweep needs for its means to be as precise as you "
        "ask.\vExample:\n  statsreport replications study --precision 0.05 --measure mean_speed"};
    return run(&SYNTAX, (SweepReportOptions){.precision = 0.05}, argc, argv, error);
}
