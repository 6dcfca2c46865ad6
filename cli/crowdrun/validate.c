#include "analysis/validation/validation.h"
#include "base/number.h"
#include "base/shipped.h"
#include "common/input_path.h"
#include "common/progress.h"
#include "crowdrun/commands.h"

#include <stdlib.h>

enum {
    OPTION_SET = 0x100,
    OPTION_SEEDS,
    OPTION_CRITERIA,
    OPTION_DATA,
    OPTION_MAX_ERROR,
    OPTION_MAX_MEAN_ERROR
};

enum { MOST_SEEDS = 10000 };

static const struct argp_option OPTIONS[] = {
    {"output", 'o', "DIR", 0, "The folder for the tables, the figures and index.html", 0},
    {"set", OPTION_SET, "SECTION.KEY=VALUE", 0,
     "Change a setting in every simulation. May be repeated", 0},
    {"seeds", OPTION_SEEDS, "A:B", 0,
     "The seeds to simulate with (default: 1:10 for recordings, and each scene's own)", 0},
    {"criteria", OPTION_CRITERIA, "FILE", 0,
     "A table of scenes and their criteria (default without recordings: walk/criteria.csv)", 0},
    {"data", OPTION_DATA, "DIR", 0, "Where the curves lie that the criteria name as DATA/FILE", 0},
    {"max-error", OPTION_MAX_ERROR, "SHARE", 0,
     "Fail if any error on the recordings is larger, as in 20% or 0.2", 0},
    {"max-mean-error", OPTION_MAX_MEAN_ERROR, "SHARE", 0,
     "Fail if the mean absolute error on the recordings is larger", 0},
    {0},
};

typedef struct {
    ValidationFiles files;
    Words assignments;
    Seeds seeds;
    Pool pool;
} ValidateOptions;

static double parse_share(const struct argp_state *state, const char *option, const char *value)
{
    char *number = pool_copy(&((ValidateOptions *)state->input)->pool, value);
    char *sign = strrchr(number, '%');
    const bool is_percent = sign != NULL && sign[1] == '\0';
    if (is_percent)
        *sign = '\0';
    double share = 0;
    if (!number_parse(text_trim_in_place(number), &share) || share < 0 ||
        (!is_percent && share >= 1))
        argp_error(state, "%s '%.60s' is neither a percentage, such as 20%%, nor a share below 1",
                   option, value);
    return is_percent ? share / 100 : share;
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    ValidateOptions *options = state->input;
    Error error;
    switch (key) {
    case 'o':
        options->files.folder = value;
        return 0;
    case OPTION_SET:
        LIST_PUSH(options->assignments, value);
        return 0;
    case OPTION_SEEDS:
        free(options->seeds.ranges.items);
        options->seeds = (Seeds){0};
        if (!seeds_parse_option(value, MOST_SEEDS, &options->seeds, &error))
            argp_error(state, "%s", error.message);
        return 0;
    case OPTION_CRITERIA:
        options->files.criteria = value;
        return 0;
    case OPTION_DATA:
        options->files.data_folder = value;
        return 0;
    case OPTION_MAX_ERROR:
        options->files.limits.worst = parse_share(state, "--max-error", value);
        return 0;
    case OPTION_MAX_MEAN_ERROR:
        options->files.limits.mean = parse_share(state, "--max-mean-error", value);
        return 0;
    case ARGP_KEY_END:
        if (options->files.folder == NULL)
            argp_error(state, "-o DIR is needed: name a folder for the results");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static bool find_inputs(ValidateOptions *options, Error *error)
{
    ValidationFiles *files = &options->files;
    if (files->recordings == NULL && (!isnan(files->limits.worst) || !isnan(files->limits.mean)))
        return FAIL(error, FAULT_USAGE,
                    "--max-error and --max-mean-error judge recordings; name a table of them");
    if (files->criteria != NULL)
        return find_table(&files->criteria, &options->pool, error);
    if (files->recordings != NULL)
        return true;
    files->criteria = pool_adopt(&options->pool, shipped_path(SHIPPED_CRITERIA, error));
    return files->criteria != NULL;
}

typedef bool ValidationStep(Validation *validation, const ValidationRequest *request, Error *error);

static bool take_step(ValidationStep *step, const char *label, Validation *validation,
                      ValidationRequest request, Error *error)
{
    ProgressBar bar;
    request.progress = progress_open(&bar, label, false);
    const bool ok = step(validation, &request, error);
    progress_close(&bar);
    tool_note_and_free(&validation->notes);
    return ok;
}

// CSV holds one table, and the sentences would spoil the other formats too.
static void print_results(const Validation *validation, OutputFormat format)
{
    const bool has_recordings = validation->files.recordings != NULL;
    const SceneChecks *checks = &validation->checks;
    if (format == FORMAT_CSV) {
        tool_print(has_recordings ? agreement_errors(&validation->agreement)
                                  : scenes_table(checks->checks.items, checks->checks.count),
                   format);
    } else {
        if (validation->files.criteria != NULL)
            tool_print(scenes_table_shown(checks), format);
        if (validation->files.criteria != NULL && has_recordings)
            putchar('\n');
        if (has_recordings)
            tool_print(recordings_table_shown(&validation->agreement), format);
    }
    Text sentences = {0};
    validation_conclude(validation, &sentences);
    if (format == FORMAT_TEXT)
        printf("\n%s", sentences.bytes);
    fflush(stdout);
    if (format != FORMAT_TEXT)
        tool_note(sentences.bytes);
    text_free(&sentences);
}

// A missed check matters more to a script than the lack of figures does.
static bool write_and_judge(const Validation *validation, ValidationRequest request,
                            OutputFormat format, Error *error)
{
    ProgressBar bar;
    request.progress = progress_open(&bar, "drawing", true);
    const bool is_whole = validation_write(validation, &request, error);
    progress_close(&bar);
    if (!is_whole && error->fault != FAULT_UNAVAILABLE)
        return false;
    if (format == FORMAT_TEXT)
        printf("The page of results is %s/index.html\n", validation->files.folder);
    fflush(stdout);
    Error missed;
    if (validation_judge(validation, &missed))
        return is_whole;
    if (!is_whole)
        tool_note(error->message);
    *error = missed;
    return false;
}

bool command_validate(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "[RECORDINGS.csv]",
        "Simulates recordings of real crowds, and compares speed, density and flow. Without "
        "recordings, checks the shipped scenes against their criteria.\v"
        "Examples:\n  crowdrun validate -o checked\n"
        "  crowdrun validate recordings.csv --set crowd.speed=1.45 -o checked\n"
        "  crowdrun validate --criteria mine.csv --seeds 1:30 -o checked"};
    ValidateOptions options = {.files.limits = {NAN, NAN}};
    const CommonOptions common = tool_parse(&SYNTAX, argc, argv, &options);
    options.files.recordings = common.operand;
    const ValidationRequest request = {options.assignments.items, options.assignments.count,
                                       options.seeds.count > 0 ? &options.seeds : NULL,
                                       .threads = common.threads};
    bool ok = find_inputs(&options, error);
    Validation validation = {.files = options.files};
    ok = ok && take_step(validation_prepare, "reading", &validation, request, error) &&
         take_step(validation_run_recordings, "recordings", &validation, request, error) &&
         take_step(validation_run_scenes, "scenes", &validation, request, error);
    if (ok) {
        print_results(&validation, common.format);
        ok = write_and_judge(&validation, request, common.format, error);
    }
    validation_free(&validation);
    free((void *)options.assignments.items);
    free(options.seeds.ranges.items);
    pool_free(&options.pool);
    return ok;
}
