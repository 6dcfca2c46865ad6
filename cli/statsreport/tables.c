// The subcommands that read a table. They differ only in their options and their analysis.
#include "analysis/statistics/factorial/factorial.h"
#include "analysis/statistics/relations/relations.h"
#include "analysis/statistics/score.h"
#include "base/number.h"
#include "common/input_path.h"
#include "common/progress.h"
#include "statsreport/commands.h"

#include <string.h>

enum {
    OPTION_COLUMNS = 0x100,
    OPTION_BY,
    OPTION_ID,
    OPTION_LEVELS,
    OPTION_MEASURE,
    OPTION_SKIP,
    OPTION_RANKS,
    OPTION_EQUIVALENCE,
    OPTION_ON,
    OPTION_BETWEEN,
    OPTION_WITHIN,
    OPTION_FACTOR_LEVELS,
    OPTION_INCLUDE,
    OPTION_KEY,
    OPTION_RANGE,
    OPTION_KEEP_ITEMS,
    OPTION_WHERE,
    OPTION_SPLIT,
    OPTION_RECODE,
    OPTION_DECIMAL,
    OPTION_HEADER,
    OPTION_SHEET,
    OPTION_PLOT,
    OPTION_PLOT_KIND,
};

// clang-format off
#define READING_OPTIONS \
    {"where", OPTION_WHERE, "COL=VALUE", 0, "Keep only these rows; may be repeated", 0}, \
    {"split", OPTION_SPLIT, "COL", 0, "One report for each value of this column", 0}, \
    {"recode", OPTION_RECODE, "OLD=NEW,...", 0, "Replace values in the analysed columns, all at once", 0}, \
    {"decimal", OPTION_DECIMAL, "MARK", 0, "point or comma, for numbers such as 1,250", 0}, \
    {"header", OPTION_HEADER, "LINE", 0, "The line of the column names, where titles hide it", 0}, \
    {"sheet", OPTION_SHEET, "NAME", 0, "Which sheet of a workbook to read", 0}, \
    {"plot", OPTION_PLOT, "FILE", 0, "Draw a figure: .svg, .png or .pdf", 0}
#define TABLE_OPTIONS \
    READING_OPTIONS, \
    {"plot-kind", OPTION_PLOT_KIND, "KIND", 0, "paired, box, qq or histogram", 0}, \
    {0}
#define GROUP_OPTIONS \
    {"by", OPTION_BY, "COL", 0, "The column that names each row's condition or group", 0}, \
    {"levels", OPTION_LEVELS, "X,Y,...", 0, "Which of its values, in this order (default: all, sorted)", 0}, \
    MEASURE_OPTIONS
#define MEASURE_OPTIONS \
    {"measure", OPTION_MEASURE, "M,...", 0, "The columns to analyse (default: every numeric one)", 0}, \
    {"skip", OPTION_SKIP, "COL,...", 0, "Numeric columns to leave out", 0}
#define MATCHED_OPTIONS \
    {"columns", OPTION_COLUMNS, "X,Y,...", 0, "A wide table's column for each condition; repeat it for more measures", 0}, \
    {"id", OPTION_ID, "COL", 0, "The column that names each row's person, in a long table", 0}
#define EQUIVALENCE_OPTION \
    {"equivalence", OPTION_EQUIVALENCE, "BOUND", 0, "Test that the difference is smaller than this; 0.5d gives it as Cohen's d", 0}
// clang-format on

static const struct argp_option PAIRED[] = {
    MATCHED_OPTIONS,
    GROUP_OPTIONS,
    {"ranks", OPTION_RANKS, "M,...", 0,
     "Report these measures, or `all`, by Wilcoxon's test and not t", 0},
    EQUIVALENCE_OPTION,
    TABLE_OPTIONS};
static const struct argp_option REPEATED[] = {MATCHED_OPTIONS, GROUP_OPTIONS, TABLE_OPTIONS};
static const struct argp_option GROUPS[] = {GROUP_OPTIONS, TABLE_OPTIONS};
static const struct argp_option INDEPENDENT[] = {GROUP_OPTIONS, EQUIVALENCE_OPTION, TABLE_OPTIONS};
static const struct argp_option FACTORIAL[] = {
    {"between", OPTION_BETWEEN, "A,B,...", 0, "The factors of which each person has one level", 0},
    {"within", OPTION_WITHIN, "C,D,...", 0,
     "The factors of which each person has every level (default for a sweep: its keys)", 0},
    {"id", OPTION_ID, "COL", 0,
     "The column that names each row's person (default for a sweep: seed)", 0},
    {"levels", OPTION_FACTOR_LEVELS, "A=X,Y,...", 0,
     "Which levels of a factor, in this order; may be repeated", 0},
    {"include", OPTION_INCLUDE, "STATUS,...", 0,
     "Also count a sweep's runs that ended as timeout or stalled", 0},
    MEASURE_OPTIONS,
    READING_OPTIONS,
    {0}};
static const struct argp_option CORRELATE[] = {
    {"columns", OPTION_COLUMNS, "X,Y,...", 0, "The columns; every two are correlated", 0},
    READING_OPTIONS,
    {0}};
static const struct argp_option REGRESS[] = {
    {"measure", OPTION_MEASURE, "Y,...", 0, "The columns to explain, one at a time", 0},
    {"on", OPTION_ON, "X1,X2,...", 0, "The predictors; X1:X2 is their product", 0},
    READING_OPTIONS,
    {0}};
static const struct argp_option SCORE[] = {
    {"key", OPTION_KEY, "KEY", 0, "ipq, panas, sam, sps, vhpq, or a key file; may be repeated", 0},
    {"range", OPTION_RANGE, "LOW:HIGH", 0, "The range of every item, in place of the key's", 0},
    {"output", 'o', "SCORES.csv", 0, "Write the other columns and the scales", 0},
    {"keep-items", OPTION_KEEP_ITEMS, NULL, 0, "Write the items there too", 0},
    TABLE_OPTIONS};

static Words *list_for(TableRequest *request, int key)
{
    switch (key) {
    case OPTION_COLUMNS:
        return &request->columns;
    case OPTION_MEASURE:
        return &request->measures;
    case OPTION_SKIP:
        return &request->skipped;
    case OPTION_RANKS:
        return &request->ranks;
    case OPTION_BETWEEN:
        return &request->between;
    case OPTION_WITHIN:
        return &request->within;
    case OPTION_FACTOR_LEVELS:
        return &request->factor_levels;
    case OPTION_KEY:
        return &request->keys;
    case OPTION_WHERE:
        return &request->where;
    case OPTION_RECODE:
        return &request->recode;
    default:
        return NULL;
    }
}

static const char **word_for(TableRequest *request, int key)
{
    switch (key) {
    case OPTION_BY:
        return &request->by;
    case OPTION_ID:
        return &request->id;
    case OPTION_LEVELS:
        return &request->levels;
    case OPTION_INCLUDE:
        return &request->counted;
    case OPTION_ON:
        return &request->predictors;
    case OPTION_RANGE:
        return &request->range;
    case OPTION_SPLIT:
        return &request->split;
    case OPTION_SHEET:
        return &request->sheet;
    case OPTION_PLOT:
        return &request->plot;
    case 'o':
        return &request->output;
    default:
        return NULL;
    }
}

static EquivalenceBound parse_bound(const struct argp_state *state, const char *value)
{
    const size_t length = strlen(value);
    EquivalenceBound bound = {.is_standardised = length > 0 && value[length - 1] == 'd'};
    Text number = {0};
    text_add(&number, value, length - bound.is_standardised);
    const bool ok = number_parse(text_string(&number), &bound.size) && bound.size > 0;
    text_free(&number);
    if (!ok)
        argp_error(state, "--equivalence '%.60s' is not a number above 0, such as 2 or 0.5d",
                   value);
    return bound;
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    static const char *const KINDS[] = {"paired", "box", "qq", "histogram", NULL};
    TableRequest *request = state->input;
    Words *list = list_for(request, key);
    const char **word = word_for(request, key);
    if (list != NULL)
        LIST_PUSH(*list, value);
    else if (word != NULL && *word != NULL)
        argp_error(state, "'%.60s' and '%.60s' are given for an option that takes one value", *word,
                   value);
    else if (word != NULL)
        *word = value;
    else if (key == OPTION_KEEP_ITEMS)
        request->keeps_items = true;
    else if (key == OPTION_EQUIVALENCE)
        request->equivalence = parse_bound(state, value);
    else if (key == OPTION_HEADER)
        request->header_line = tool_count(state, "--header", value, 1, UINT32_MAX);
    else if (key == OPTION_DECIMAL)
        request->decimal = tool_choose(state, "--decimal", value, DECIMAL_NAMES);
    else if (key == OPTION_PLOT_KIND)
        request->plot_kind = PLOT_PAIRED + tool_choose(state, "--plot-kind", value, KINDS);
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static const char *command_as_typed(int argc, char **argv, Pool *pool)
{
    Text command = {0};
    text_print(&command, "%s", argv[0]);
    for (int i = 1; i < argc; i++)
        text_print(&command, " %s", shell_quoted(argv[i], pool));
    return pool_adopt(pool, command.bytes);
}

// An analysis or a function.
typedef struct {
    const Analysis *analysis;
    bool (*run)(const TableRequest *request, Report *report, Error *error);
    bool takes_folder; // of a sweep, whose notes on dropped runs may explain a failure
} TableCommand;

// The tables are printed first, so they need no gnuplot.
static bool run(TableCommand command, const struct argp_option *options, const char *help, int argc,
                char **argv, Error *error)
{
    Pool pool = {0};
    TableRequest request = {.command = command_as_typed(argc, argv, &pool)};
    const CommonOptions common = tool_parse(
        &(Syntax){options, parse_option, command.takes_folder ? "FILE|SWEEP_DIR" : "FILE", help},
        argc, argv, &request);
    ProgressBar bar;
    Report report = {.format = common.format};
    request.file = common.operand;
    request.progress = progress_open(&bar, "analysing", false);
    bool ok = find_table(&request.file, &pool, error) &&
              (command.analysis != NULL ? analysis_run(command.analysis, &request, &report, error)
                                        : command.run(&request, &report, error));
    progress_close(&bar);
    if (ok)
        print_report(&report);
    else if (command.takes_folder)
        tool_note(text_string(&report.notes));
    ok = ok && (request.plot == NULL || figure_draw(&report.figure, request.plot, error));
    report_free(&report);
    request_free(&request);
    pool_free(&pool);
    return ok;
}

bool command_paired(int argc, char **argv, Error *error)
{
    return run((TableCommand){.analysis = &PAIRED_ANALYSIS}, PAIRED,
               "Compares two conditions in the same people. Differences are X - Y.\vExamples:\n"
               "  statsreport paired wide.csv --columns before,after\n"
               "  statsreport paired runs.csv --by run.model --id seed --plot paired.pdf",
               argc, argv, error);
}

bool command_repeated(int argc, char **argv, Error *error)
{
    return run((TableCommand){.analysis = &REPEATED_ANALYSIS}, REPEATED,
               "Compares several conditions in the same people, with sphericity corrections, "
               "Wilks' lambda and post hoc tests.\vExample:\n"
               "  statsreport repeated ratings.csv --columns low,medium,high",
               argc, argv, error);
}

bool command_independent(int argc, char **argv, Error *error)
{
    return run((TableCommand){.analysis = &INDEPENDENT_ANALYSIS}, INDEPENDENT,
               "Compares two separate groups. Differences are X - Y.\vExample:\n"
               "  statsreport independent scores.csv --by position --split condition",
               argc, argv, error);
}

bool command_anova(int argc, char **argv, Error *error)
{
    return run(
        (TableCommand){.analysis = &ANOVA_ANALYSIS}, GROUPS,
        "Compares several separate groups, with Levene's test and post hoc tests.\vExample:\n"
        "  statsreport anova scores.csv --by group --measure presence",
        argc, argv, error);
}

bool command_factorial(int argc, char **argv, Error *error)
{
    return run(
        (TableCommand){.run = factorial_run, .takes_folder = true}, FACTORIAL,
        "Tests up to four factors and their interactions, between people, within them or both. In "
        "a sweep, the swept keys are the factors and the seeds are the people.\vExamples:\n"
        "  statsreport factorial scores.csv --between order --within condition --id id\n"
        "  statsreport factorial study --measure mean_speed --plot speed.pdf",
        argc, argv, error);
}

bool command_describe(int argc, char **argv, Error *error)
{
    return run((TableCommand){.analysis = &DESCRIBE_ANALYSIS}, GROUPS,
               "Describes each numeric column, for everyone or for each group.\vExample:\n"
               "  statsreport describe scores.csv --by condition --plot scores.png",
               argc, argv, error);
}

bool command_score(int argc, char **argv, Error *error)
{
    return run((TableCommand){.run = score_run}, SCORE,
               "Scores questionnaires, and gives each scale's Cronbach's alpha.\vExample:\n"
               "  statsreport score export.csv --key ipq --key sam -o scores.csv",
               argc, argv, error);
}

bool command_correlate(int argc, char **argv, Error *error)
{
    return run((TableCommand){.run = correlate_run}, CORRELATE,
               "Gives Pearson's and Spearman's correlations between columns.\vExample:\n"
               "  statsreport correlate scores.csv --columns REAL,SP,INV --plot scatter.png",
               argc, argv, error);
}

bool command_regress(int argc, char **argv, Error *error)
{
    return run(
        (TableCommand){.run = regress_run}, REGRESS,
        "Fits a linear regression, and checks its assumptions.\vExample:\n"
        "  statsreport regress scores.csv --measure SP --on REAL,condition --plot checks.png",
        argc, argv, error);
}
