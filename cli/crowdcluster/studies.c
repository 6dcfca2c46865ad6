// The two subcommands that repeat over seeds.
#include "analysis/linkage_study/compare.h"
#include "analysis/linkage_study/formations.h"
#include "common/progress.h"
#include "crowdcluster/commands.h"

#include <string.h>

enum {
    OPTION_UNIFORM = 0x100,
    OPTION_SEEDS,
    OPTION_SEED,
    OPTION_NO_PLOTS,
    OPTION_SAMPLE,
    OPTION_TRUTH,
    OPTION_WAITING,
    OPTION_TRIALS
};

// clang-format off
#define STUDY_OPTIONS \
    {"uniform", OPTION_UNIFORM, "N", 0, "In place of a file, N fresh people a seed with five uniform traits", 0}, \
    {"seeds", OPTION_SEEDS, "A:B", 0, "A list or range of seeds (default: 1:200; fewer with a range of k)", 0}, \
    {"seed", OPTION_SEED, "N", 0, "Just one", 0}, \
    {"output", 'o', "DIR", 0, "The folder for runs.csv, the summary and the figure; required", 0}, \
    {"no-plots", OPTION_NO_PLOTS, NULL, 0, "Draw no figure, and so need no gnuplot", 0}, \
    {0}
static const struct argp_option COMPARE[] = {
    {"clusters", 'k', "K|A:B", 0, "Cut each tree into this many clusters, or each of a range (default: recommend from 2:20, and tabulate 5)", 0},
    {"truth", OPTION_TRUTH, "COL", 0, "A column of known classes, which the clusters should match", 0},
    {"sample", OPTION_SAMPLE, "N", 0, "Rows that each seed draws from the file (default: 200, or four fifths if fewer)", 0},
    STUDY_OPTIONS};
static const struct argp_option FORMATIONS[] = {
    {"waiting", OPTION_WAITING, "LIST", 0, "How many agents wait (default: 2,3,4,6,8,12,16,24)", 0},
    {"trials", OPTION_TRIALS, "N", 0, "Draws averaged for each seed and number waiting (default: 10)", 0},
    STUDY_OPTIONS};
// clang-format on

typedef struct {
    StudyRequest study;
    CountRange counts;
    uint32_t sample, trials;
    const char *waiting;
} StudyOptions;

static CountRange parse_counts(const struct argp_state *state, const char *value)
{
    Pool pool = {0};
    char *rest = pool_copy(&pool, value);
    CountRange counts = {.low = tool_count(state, "-k", strsep(&rest, ":"), 2, MAX_CLUSTER_ROWS)};
    counts.high = rest != NULL ? tool_count(state, "-k", rest, 2, MAX_CLUSTER_ROWS) : counts.low;
    pool_free(&pool);
    if (counts.high < counts.low || range_length(counts) > MAX_COMPARED_COUNTS)
        argp_error(state, "-k '%.60s' is not a rising range of at most %d numbers, such as 2:20",
                   value, MAX_COMPARED_COUNTS);
    return counts;
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    StudyOptions *options = state->input;
    if (key == OPTION_UNIFORM)
        options->study.uniform = tool_count(state, "--uniform", value, 2, MAX_CLUSTER_ROWS);
    else if (key == OPTION_SEEDS || key == OPTION_SEED)
        options->study.seeds = value;
    else if (key == 'o')
        options->study.folder = value;
    else if (key == OPTION_NO_PLOTS)
        options->study.skips_plots = true;
    else if (key == 'k')
        options->counts = parse_counts(state, value);
    else if (key == OPTION_TRUTH)
        options->study.data.truth = value;
    else if (key == OPTION_SAMPLE)
        options->sample = tool_count(state, "--sample", value, 2, MAX_CLUSTER_ROWS);
    else if (key == OPTION_WAITING)
        options->waiting = value;
    else if (key == OPTION_TRIALS)
        options->trials = tool_count(state, "--trials", value, 1, MAX_TRIALS);
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static bool check_options(const StudyOptions *options, Error *error)
{
    const StudyRequest *study = &options->study;
    const TableRequest *table = &study->data.table;
    if ((table->file != NULL) == (study->uniform > 0))
        return FAIL(error, FAULT_USAGE, "give either a FILE or --uniform N");
    if (table->file == NULL &&
        (options->sample > 0 || study->data.standardises || table->sheet != NULL ||
         study->data.input != INPUT_AUTO || study->data.truth != NULL ||
         table->columns.count + table->skipped.count + table->where.count > 0))
        return FAIL(
            error, FAULT_USAGE,
            "--sample, --truth, --columns, --skip, --where, --sheet, --input and --standardise are "
            "for a FILE, and not for --uniform");
    return study->folder != NULL ||
           FAIL(error, FAULT_USAGE, "name a folder for the results with -o DIR");
}

// What is ready is printed even if the figure then fails for want of gnuplot.
static bool run(const Syntax *syntax, int argc, char **argv, Error *error)
{
    StudyOptions options = {.study.seeds = syntax->options == COMPARE ? NULL : USUAL_SEEDS,
                            .trials = 10};
    StudyRequest *study = &options.study;
    const CommonOptions common =
        tool_parse_with(syntax, argc, argv, &options, &DATA_ARGP, &study->data);
    ProgressBar bar;
    Text recommendation = {0};
    Report report = {.format = common.format};
    study->data.table.file = common.operand;
    study->threads = common.threads;
    study->progress = progress_open(&bar, "clustering", false);
    const bool ok =
        check_options(&options, error) &&
        (syntax->options == COMPARE
             ? compare_run(&(CompareRequest){*study, options.counts, options.sample}, &report,
                           &recommendation, error)
             : formations_run(&(FormationsRequest){*study, options.waiting, options.trials},
                              &report, error));
    progress_close(&bar);
    if (ok || error->fault == FAULT_UNAVAILABLE) {
        print_report(&report);
        if (common.format == FORMAT_CSV) // which keeps standard output for its table
            fputs(text_string(&recommendation), stderr);
    } else {
        report_abandon(&report);
        tool_note(text_string(&report.notes));
    }
    text_free(&recommendation);
    report_free(&report);
    request_free(&study->data.table);
    return ok;
}

bool command_compare(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        COMPARE, parse_option, "[FILE]",
        "Tries every valid pairing of linkage and metric on a fresh sample for each seed, and "
        "recommends "
        "a linkage, a metric and a number of clusters.\v"
        "Examples:\n  crowdcluster compare --uniform 100 --seeds 1:200 -o uniform\n"
        "  crowdcluster compare scores.csv --columns O,C,E,A,N -o real\n"
        "  crowdcluster compare known.csv --truth type -k 2:20 -o known"};
    return run(&SYNTAX, argc, argv, error);
}

bool command_formations(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {FORMATIONS, parse_option, "[FILE]",
                                  "Sets the group that each method picks from those who wait, "
                                  "stopping early as the simulation does, beside a "
                                  "random group and the best one.\vExample:\n  crowdcluster "
                                  "formations --uniform 100 --seeds 1:200 -o groups"};
    return run(&SYNTAX, argc, argv, error);
}
