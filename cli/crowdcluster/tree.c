#include "analysis/linkage_study/one_tree.h"
#include "base/number.h"
#include "common/progress.h"
#include "crowdcluster/commands.h"

enum {
    OPTION_LINKAGE = 0x100,
    OPTION_METRIC,
    OPTION_HEIGHT,
    OPTION_MERGES,
    OPTION_PLOT,
    OPTION_NO_SCORES
};

// clang-format off
static const struct argp_option OPTIONS[] = {
    {"linkage", OPTION_LINKAGE, "L", 0, "single, complete (the default), average or ward", 0},
    {"metric", OPTION_METRIC, "M", 0, "cosine, euclidean, manhattan or correlation (default: cosine; for ward, euclidean)", 0},
    {"clusters", 'k', "K", 0, "Cut into this many clusters (default: 5)", 0},
    {"height", OPTION_HEIGHT, "H", 0, "Cut at this height instead", 0},
    {"output", 'o', "LABELS.csv", 0, "Write each row's id and cluster", 0},
    {"merges", OPTION_MERGES, "M.csv", 0, "Write SciPy's linkage matrix", 0},
    {"plot", OPTION_PLOT, "FILE", 0, "Draw the dendrogram: .svg, .png or .pdf", 0},
    {"no-scores", OPTION_NO_SCORES, NULL, 0, "Skip the silhouette and the cophenetic correlation, which take every pair", 0},
    {0}};
// clang-format on

double parse_height(const struct argp_state *state, const char *value)
{
    double height = 0;
    if (!number_parse(value, &height) || height < 0)
        argp_error(state, "--height '%.60s' is not a number from 0 up", value);
    return height;
}

bool deliver_clusters(Report *report, OutputFormat format, const char *plot_path, Error *error)
{
    tool_note(text_string(&report->notes));
    tool_print(report->values, format);
    report->values = (OutputTable){0};
    const bool ok = plot_path == NULL || figure_draw(&report->figure, plot_path, error);
    report_free(report);
    return ok;
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    TreeRequest *request = state->input;
    switch (key) {
    case OPTION_LINKAGE:
        request->method.linkage = tool_choose(state, "--linkage", value, LINKAGE_NAMES);
        return 0;
    case OPTION_METRIC:
        // SciPy's name for it.
        request->method.distance = text_same_name(value, "cityblock")
                                       ? DISTANCE_MANHATTAN
                                       : tool_choose(state, "--metric", value, DISTANCE_NAMES);
        request->has_metric = true;
        return 0;
    case 'k':
        request->count = tool_count(state, "-k", value, 1, UINT32_MAX);
        return 0;
    case OPTION_HEIGHT:
        request->height = parse_height(state, value);
        return 0;
    case 'o':
        request->labels_path = value;
        return 0;
    case OPTION_MERGES:
        request->merges_path = value;
        return 0;
    case OPTION_PLOT:
        request->plot_path = value;
        return 0;
    case OPTION_NO_SCORES:
        request->skips_scores = true;
        return 0;
    case ARGP_KEY_END:
        if (request->count > 0 && !isnan(request->height))
            argp_error(state, "give -k or --height, and not both");
        if (!request->has_metric && request->method.linkage == LINKAGE_WARD)
            request->method.distance = DISTANCE_EUCLIDEAN;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

bool command_tree(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "FILE",
        "Clusters the rows of a table, or the agents of a trace, by merging the nearest two again "
        "and again.\v"
        "Example:\n  crowdcluster tree scores.csv --linkage average -k 4 -o labels.csv"};
    TreeRequest *request = &(TreeRequest){.method = PAPERS_METHOD, .height = NAN};
    const CommonOptions common =
        tool_parse_with(&SYNTAX, argc, argv, request, &DATA_ARGP, &request->data);
    ProgressBar bar;
    Report report = {.format = FORMAT_CSV}; // so that its cautions go to standard error
    request->data.table.file = common.operand;
    request->effort = (TreeResources){.threads = common.threads,
                                      .progress = progress_open(&bar, "clustering", false)};
    const bool ok = one_tree_run(request, &report, error);
    progress_close(&bar);
    request_free(&request->data.table);
    return deliver_clusters(&report, common.format, ok ? request->plot_path : NULL, error) && ok;
}
