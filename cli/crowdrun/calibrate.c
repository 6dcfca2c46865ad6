#include "base/number.h"
#include "common/input_path.h"
#include "common/progress.h"
#include "crowdrun/commands.h"
#include "experiment/calibration/fit.h"
#include "experiment/calibration/results.h"

#include <stdlib.h>

#define USUAL_SEEDS "1:3"

enum {
    OPTION_FIT = 0x100,
    OPTION_TEST,
    OPTION_SET,
    OPTION_SEEDS,
    OPTION_EVALUATIONS,
    OPTION_SEARCH,
    OPTION_CRITERIA,
    OPTION_CRITERIA_WEIGHT,
    OPTION_DATA,
};

static const struct argp_option OPTIONS[] = {
    {"fit", OPTION_FIT, "KEY=LOW:HIGH,...", 0,
     "The numeric keys to fit, with their ranges; may be repeated", 0},
    {"output", 'o', "DIR", 0,
     "The folder for the results; the same command again goes on where it stopped", 0},
    {"test", OPTION_TEST, "NAME,...", 0,
     "Keep these recordings out of the fit, and judge it on them", 0},
    {"set", OPTION_SET, "SECTION.KEY=VALUE", 0,
     "Change a setting, or the value at which a fitted key starts", 0},
    {"seeds", OPTION_SEEDS, "A:B", 0, "The seeds of every evaluation (default: " USUAL_SEEDS ")",
     0},
    {"evaluations", OPTION_EVALUATIONS, "N", 0,
     "Try at most N sets of values (default: 30 for each key, and 30 more)", 0},
    {"search", OPTION_SEARCH, "SCOPE", 0,
     "global first tries the whole ranges, and local does not; auto (the default) is global for up "
     "to three keys",
     0},
    {"criteria", OPTION_CRITERIA, "FILE", 0,
     "Also keep the checks of this table of criteria within their limits", 0},
    {"criteria-weight", OPTION_CRITERIA_WEIGHT, "W", 0,
     "How much a check counts beside a recording's quantity (default: 1)", 0},
    {"data", OPTION_DATA, "DIR", 0, "The folder of reference data that the criteria name", 0},
    {0},
};

typedef struct {
    CalibrationRequest request;
    Words fit_lists;
    const char *seeds;
    Pool pool;
} CalibrateOptions;

static void check_together(const struct argp_state *state, const CalibrateOptions *options)
{
    const CalibrationRequest *request = &options->request;
    if (options->fit_lists.count == 0)
        argp_error(state, "name the keys to fit, as in --fit crowd.speed=1.2:1.6");
    if (request->folder == NULL || *request->folder == '\0')
        argp_error(state, "give the folder for the results with -o DIR");
    if (request->criteria_path == NULL &&
        (request->data_folder != NULL || request->criteria_weight > 0))
        argp_error(state, "--data and --criteria-weight need --criteria");
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    static const char *const SCOPES[] = {"auto", "local", "global", NULL};
    CalibrateOptions *options = state->input;
    CalibrationRequest *request = &options->request;
    switch (key) {
    case OPTION_FIT:
        LIST_PUSH(options->fit_lists, value);
        return 0;
    case 'o':
        request->folder = value;
        return 0;
    case OPTION_TEST:
        words_split(value, &request->test_names, &options->pool);
        return 0;
    case OPTION_SET:
        LIST_PUSH(request->settings, value);
        return 0;
    case OPTION_SEEDS:
        options->seeds = value;
        return 0;
    case OPTION_EVALUATIONS:
        request->budget = tool_count(state, "--evaluations", value, 1, MAX_EVALUATIONS);
        return 0;
    case OPTION_SEARCH:
        request->scope = tool_choose(state, "--search", value, SCOPES);
        return 0;
    case OPTION_CRITERIA:
        request->criteria_path = value;
        return 0;
    case OPTION_CRITERIA_WEIGHT:
        if (!number_parse(value, &request->criteria_weight) || request->criteria_weight <= 0 ||
            request->criteria_weight > 1000)
            argp_error(state, "--criteria-weight '%.60s' is not a number above 0 and up to 1000",
                       value);
        return 0;
    case OPTION_DATA:
        request->data_folder = value;
        return 0;
    case ARGP_KEY_END:
        check_together(state, options);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static bool complete_request(CalibrateOptions *options, Error *error)
{
    CalibrationRequest *request = &options->request;
    for (size_t i = 0; i < options->fit_lists.count; i++) {
        if (!fitted_keys_parse(options->fit_lists.items[i], &request->keys, &options->pool, error))
            return false;
    }
    request->criteria_weight = request->criteria_weight > 0 ? request->criteria_weight : 1;
    return seeds_parse_option(options->seeds, MAX_CALIBRATION_SEEDS, &request->seeds, error) &&
           (request->criteria_path == NULL ||
            find_table(&request->criteria_path, &options->pool, error));
}

static void show_notes(Calibration *calibration)
{
    tool_note_and_free(&calibration->notes);
}

static void show_results(Calibration *calibration, OutputFormat format)
{
    if (format == FORMAT_CSV) {
        tool_print(calibration_summary(calibration), format);
        return;
    }
    tool_print(calibration_score_table(calibration), format);
    putchar('\n');
    tool_print(calibration_key_table(calibration), format);
    if (format != FORMAT_TEXT)
        return;
    const Words settings =
        objective_settings(&calibration->fitted, calibration->values, &calibration->pool);
    printf(
        "\nTo use the fit, add %s/fitted.ini to the end of a scenario, or give these options:\n ",
        calibration->request->folder);
    for (size_t i = 0; i < settings.count; i++)
        printf(" --set %s", shell_quoted(settings.items[i], &calibration->pool));
    putchar('\n');
}

static bool calibrate(const CalibrationRequest *request, OutputFormat format, Error *error)
{
    Calibration calibration;
    ProgressBar bar;
    bool ok =
        calibration_prepare(&calibration, request, progress_open(&bar, "measuring", false), error);
    progress_close(&bar);
    if (ok) {
        show_notes(&calibration);
        ok = calibration_run(&calibration, progress_open(&bar, calibration.status, true), error);
        progress_close(&bar);
    }
    if (ok) {
        ok = calibration_write(&calibration, progress_open(&bar, "writing", true), error);
        progress_close(&bar);
    }
    if (ok) {
        show_results(&calibration, format);
        fflush(stdout);
        calibration_explain(&calibration);
        show_notes(&calibration);
    }
    calibration_free(&calibration);
    return ok;
}

bool command_calibrate(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "RECORDINGS.csv",
        "Fits numeric settings to recordings of real crowds, and says which of them the data "
        "cannot determine.\v"
        "Example:\n  crowdrun calibrate recordings.csv --fit crowd.speed=1:1.8 --test door -o fit"};
    CalibrateOptions options = {.seeds = USUAL_SEEDS};
    const CommonOptions common = tool_parse(&SYNTAX, argc, argv, &options);
    CalibrationRequest *request = &options.request;
    request->path = common.operand;
    request->threads = common.threads;
    const bool ok = complete_request(&options, error) && calibrate(request, common.format, error);
    free(request->keys.items);
    free((void *)request->settings.items);
    free((void *)request->test_names.items);
    free(request->seeds.ranges.items);
    free((void *)options.fit_lists.items);
    pool_free(&options.pool);
    return ok;
}
