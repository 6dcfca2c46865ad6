#include "affectopt/commands.h"
#include "base/number.h"
#include "common/report.h"

#include <stdlib.h>

enum { OPTION_METHOD = 0x200, OPTION_SEED, OPTION_SEEDS, OPTION_CURVE, OPTION_PLOT };

// clang-format off
static const struct argp_option OPTIONS[] = {
    {"method", OPTION_METHOD, "M", 0, "How to optimise (default: anneal, but activity for place). With --seeds, a list compares them", 0},
    {"seed", OPTION_SEED, "N", 0, "Any 64-bit value (default: 1)", 0},
    {"seeds", OPTION_SEEDS, "A:B", 0, "Run once for each of these, in parallel", 0},
    {"output", 'o', "FILE", 0, "Write the result as CSV; with --seeds, a folder for runs.csv and the curves", 0},
    {"curve", OPTION_CURVE, "CURVE.csv", 0, "Write iteration,temperature,cost,best; with --seeds, their medians", 0},
    {"plot", OPTION_PLOT, "FILE", 0, "Draw the result and its convergence: .svg, .png or .pdf", 0},
    {0}};
// clang-format on

static void parse_methods(const struct argp_state *state, const char *list,
                          OptimiserCommand *session)
{
    Pool pool = {0};
    Words names = {0};
    TrialsRequest *request = &session->request;
    words_split(list, &names, &pool);
    request->method_count = 0;
    for (size_t i = 0; i < names.count; i++) {
        const uint32_t method =
            tool_choose(state, "--method", names.items[i], session->method_names);
        bool is_new = true;
        for (uint32_t k = 0; k < request->method_count; k++)
            is_new &= request->methods[k] != method;
        if (is_new)
            request->methods[request->method_count++] = method;
    }
    free((void *)names.items);
    pool_free(&pool);
    if (request->method_count == 0)
        argp_error(state, "--method needs a name");
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    OptimiserCommand *session = state->input;
    TrialsRequest *request = &session->request;
    if (key == OPTION_METHOD) {
        parse_methods(state, value, session);
    } else if (key == OPTION_SEED) {
        if (!number_parse_seed(value, &request->seed))
            argp_error(state, "--seed '%.60s' is not a 64-bit whole number", value);
        session->has_seed = true;
    } else if (key == OPTION_SEEDS) {
        request->seeds = value;
    } else if (key == 'o') {
        request->output = value;
    } else if (key == OPTION_CURVE) {
        request->curve_path = value;
    } else if (key == OPTION_PLOT) {
        request->plot_path = value;
    } else if (key == ARGP_KEY_END && session->has_seed && request->seeds != NULL) {
        argp_error(state, "give --seed or --seeds, and not both");
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

void session_open(OptimiserCommand *session, const Syntax *syntax, int argc, char **argv,
                  void *options)
{
    static const struct argp SHARED = {.options = OPTIONS, .parser = parse_option};
    // The command may have chosen another default method than the first.
    session->request =
        (TrialsRequest){.methods = {session->request.methods[0]}, .method_count = 1, .seed = 1};
    const CommonOptions common = tool_parse_with(syntax, argc, argv, options, &SHARED, session);
    session->report = (Report){.format = common.format};
    session->request.threads = common.threads;
    session->request.progress = progress_open(&session->bar, "optimising", false);
}

bool session_close(OptimiserCommand *session, bool ok, Error *error)
{
    const char *plot = session->request.plot_path;
    progress_close(&session->bar);
    if (ok)
        print_report(&session->report);
    else
        tool_note(text_string(&session->report.notes));
    ok = ok && (plot == NULL || figure_draw(&session->report.figure, plot, error));
    report_free(&session->report);
    return ok;
}
