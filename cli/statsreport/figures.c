#include "analysis/figures/figures.h"
#include "base/number.h"
#include "common/progress.h"
#include "statsreport/commands.h"

#include <string.h>

enum { OPTION_AGENT = 0x100, OPTION_CONGESTION, OPTION_LEVEL };

static const struct argp_option OPTIONS[] = {
    {"output", 'o', "OUT_DIR", 0, "The folder to write; required", 0},
    {"agent", OPTION_AGENT, "ID", 0, "For a village's trace: the citizen whose timeline is drawn",
     0},
    {"congestion", OPTION_CONGESTION, "DENSITY", 0,
     "For a trace of the walk model: the people per m2 above which a place is congested (default: "
     "2.15)",
     0},
    {"level", OPTION_LEVEL, "NAME", 0,
     "For a building's trace: draw the maps of this level or flight only (default: of each level)",
     0},
    {0},
};

typedef struct {
    FiguresRequest figures;
    const char *output;
} FiguresOptions;

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    FiguresOptions *request = state->input;
    if (key == 'o') {
        request->output = value;
    } else if (key == OPTION_AGENT) {
        request->figures.has_agent = true;
        request->figures.agent = (int32_t)tool_count(state, "--agent", value, 0, INT32_MAX);
    } else if (key == OPTION_LEVEL) {
        request->figures.level = value;
    } else if (key == OPTION_CONGESTION) {
        double *density = &request->figures.congested_density;
        if (!number_parse(value, density) || *density <= 0)
            argp_error(state, "--congestion '%.60s' is not a density above 0, in people per m2",
                       value);
    } else if (key == ARGP_KEY_END && request->output == NULL) {
        argp_error(state, "-o OUT_DIR is missing");
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static OutputTable describe(const FigureSet *figure_set, const char *folder)
{
    double counts[ITEM_TABLE + 1] = {0};
    for (size_t i = 0; i < figure_set->items.count; i++)
        counts[figure_set->items.items[i].kind]++;
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("quantity", "value");
    output_table_add_quantity(&output_table, "figures", counts[ITEM_FIGURE]);
    output_table_add_quantity(&output_table, "tables", counts[ITEM_TABLE]);
    output_table_add_words(&output_table, "index");
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    output_table_add_whole(&output_table,
                           pool_print(&output_table.pool, "%s%sindex.html", folder, slash));
    return output_table;
}

bool command_figures(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "DIR|TRACE.h5",
        "Draws a sweep, a study with participants, a folder of affectopt or crowdcluster, or a "
        "trace: each figure as SVG and "
        "PDF with its data and gnuplot script, tables as CSV and LaTeX, and index.html.\v"
        "Examples:\n  statsreport figures study -o study-figures\n"
        "  statsreport figures village.h5 --agent 7 -o village-figures"};
    FiguresOptions request = {0};
    const CommonOptions common = tool_parse(&SYNTAX, argc, argv, &request);
    ProgressBar bar;
    FigureSet figure_set;
    request.figures.path = common.operand;
    request.figures.progress = progress_open(&bar, "reading", false);
    bool ok = figures_gather(&request.figures, &figure_set, error);
    progress_close(&bar);
    if (ok) {
        tool_note(text_string(&figure_set.notes));
        ok = figure_set_write(&figure_set, request.output, common.threads,
                              progress_open(&bar, "drawing", true), error);
        progress_close(&bar);
    }
    if (ok)
        tool_print(describe(&figure_set, request.output), common.format);
    figure_set_free(&figure_set);
    return ok;
}
