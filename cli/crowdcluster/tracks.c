#include "analysis/track_clusters/tracks.h"
#include "common/frames_option.h"
#include "common/progress.h"
#include "common/source_options.h"
#include "crowdcluster/commands.h"

enum {
    OPTION_DISTANCE = 0x100,
    OPTION_LINKAGE,
    OPTION_HEIGHT,
    OPTION_FRAMES,
    OPTION_LEVEL,
    OPTION_POINTS,
    OPTION_MATRIX,
    OPTION_PLOT
};

// clang-format off
static const struct argp_option OPTIONS[] = {
    {"distance", OPTION_DISTANCE, "D", 0, "dtw (the default), frechet or hausdorff for routes; together for walking groups", 0},
    {"linkage", OPTION_LINKAGE, "L", 0, "single, complete, average or ward (default: average; for together, single)", 0},
    {"clusters", 'k', "K", 0, "Cut into this many clusters (default: chosen, with a note)", 0},
    {"height", OPTION_HEIGHT, "H", 0, "Cut at this height instead, in metres", 0},
    {"frames", OPTION_FRAMES, "A:B", 0, "Use only these frames", 0},
    {"level", OPTION_LEVEL, "NAME", 0, "For a building: use only what lies on this level or flight", 0},
    {"points", OPTION_POINTS, "N", 0, "Points along each route (default: the longest track's, from 20 to 200)", 0},
    {"output", 'o', "LABELS.csv", 0, "Write each person's id and cluster", 0},
    {"matrix", OPTION_MATRIX, "D.csv", 0, "Write the distance between every two tracks", 0},
    {"plot", OPTION_PLOT, "FILE", 0, "Draw the clusters on the plan: .svg, .png or .pdf", 0},
    {0}};
// clang-format on

typedef struct {
    TracksRequest request;
    bool has_linkage;
} TracksOptions;

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    TracksOptions *options = state->input;
    TracksRequest *request = &options->request;
    switch (key) {
    case OPTION_DISTANCE:
        request->distance = tool_choose(state, "--distance", value, TRACK_DISTANCE_NAMES);
        return 0;
    case OPTION_LINKAGE:
        request->linkage = tool_choose(state, "--linkage", value, LINKAGE_NAMES);
        options->has_linkage = true;
        return 0;
    case 'k':
        request->count = tool_count(state, "-k", value, 1, UINT32_MAX);
        return 0;
    case OPTION_HEIGHT:
        request->height = parse_height(state, value);
        return 0;
    case OPTION_FRAMES:
        frames_option_parse(state, value, &request->first_frame, &request->last_frame);
        return 0;
    case OPTION_LEVEL:
        request->level = value;
        return 0;
    case OPTION_POINTS:
        request->points = tool_count(state, "--points", value, 2, MAX_TRACK_POINTS);
        return 0;
    case 'o':
        request->labels_path = value;
        return 0;
    case OPTION_MATRIX:
        request->distances_path = value;
        return 0;
    case OPTION_PLOT:
        request->plot_path = value;
        return 0;
    case ARGP_KEY_END:
        if (request->count > 0 && !isnan(request->height))
            argp_error(state, "give -k or --height, and not both");
        if (!options->has_linkage)
            request->linkage =
                request->distance == TRACKS_TOGETHER ? LINKAGE_SINGLE : LINKAGE_AVERAGE;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

bool command_tracks(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "TRACE",
        "Clusters the tracks of a trace or a recording, into routes or into groups who walk "
        "together.\v"
        "Examples:\n  crowdcluster tracks run.h5 --distance dtw -o routes.csv --plot routes.pdf\n"
        "  crowdcluster tracks city.h5 --distance together --frames 3000:3600 -o groups.csv"};
    TracksOptions options = {
        .request = {.first_frame = INT32_MIN, .last_frame = INT32_MAX, .height = NAN}};
    TracksRequest *request = &options.request;
    const CommonOptions common =
        tool_parse_with(&SYNTAX, argc, argv, &options, &SOURCE_ARGP, &request->options);
    ProgressBar bar;
    Report report = {.format = FORMAT_CSV}; // so that its cautions go to standard error
    request->path = common.operand;
    request->effort = (TreeResources){.threads = common.threads,
                                      .progress = progress_open(&bar, "clustering", false)};
    const bool ok = tracks_run(request, &report, error);
    progress_close(&bar);
    return deliver_clusters(&report, common.format, ok ? request->plot_path : NULL, error) && ok;
}
