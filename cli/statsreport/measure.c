#include "analysis/statistics/measure.h"
#include "base/number.h"
#include "common/frames_option.h"
#include "common/progress.h"
#include "common/source_options.h"
#include "statsreport/commands.h"

enum {
    OPTION_AREA = 0x100,
    OPTION_LINE,
    OPTION_LEVEL,
    OPTION_FRAMES,
    OPTION_FRAME_STEP,
    OPTION_TRIM,
    OPTION_VORONOI,
    OPTION_HEADWAYS,
    OPTION_WALLS,
    OPTION_WALL_REACH,
    OPTION_COMPARE,
    OPTION_SERIES,
    OPTION_CROSSINGS,
    OPTION_PLOT,
};

static const struct argp_option OPTIONS[] = {
    {"area", OPTION_AREA, "WKT", 0,
     "Where to measure density and speed: a POLYGON in metres, a file of one, or a table of "
     "name,wkt",
     0},
    {"line", OPTION_LINE, "WKT", 0,
     "Where to count crossings: a LINESTRING in metres, a file of one, or a table of name,wkt. "
     "Rightward and leftward are as seen from its first vertex, looking along it",
     0},
    {"level", OPTION_LEVEL, "NAME", 0,
     "For a building: the level or the flight to measure (default: the run's measure.level)", 0},
    {"frames", OPTION_FRAMES, "A:B", 0,
     "The first and last frame to measure; either may be left out", 0},
    {"frame-step", OPTION_FRAME_STEP, "K", 0,
     "A speed spans K of a person's rows on either side (default: half a second's worth)", 0},
    {"trim", OPTION_TRIM, "N", 0, "Leave the first and last N crossings out of the flow", 0},
    {"voronoi", OPTION_VORONOI, 0, 0,
     "Add the Voronoi density and speed in the area; needs a floor plan", 0},
    {"headways", OPTION_HEADWAYS, 0, 0, "Add the times between successive crossings of the line",
     0},
    {"walls", OPTION_WALLS, 0, 0,
     "Add the mean distance to a wall, and the share of positions within 0.25 m of one", 0},
    {"wall-reach", OPTION_WALL_REACH, "METRES", 0,
     "With --line, --walls measures the positions this near to it (default: 3)", 0},
    {"compare", OPTION_COMPARE, "OTHER", 0, "Measure a second file alike, and give the differences",
     0},
    {"series", OPTION_SERIES, "FILE.csv", 0,
     "Write each frame's density, speed and crossings so far", 0},
    {"crossings", OPTION_CROSSINGS, "FILE.csv", 0, "Write who crossed the line, and when", 0},
    {"plot", OPTION_PLOT, "FILE", 0,
     "Draw tracks, density, N(t) and the fundamental diagram as .svg, .png or .pdf", 0},
    {0},
};

static void check_needs(const struct argp_state *state, const MeasureRequest *request)
{
    if (request->line == NULL && (request->crossings_path != NULL || request->trim > 0))
        argp_error(state, "%s needs --line", request->trim > 0 ? "--trim" : "--crossings");
    if (request->series_path != NULL && request->line == NULL && request->area == NULL)
        argp_error(state, "--series needs --area or --line");
    const MeasureExtras extras = request->extras;
    if (extras.has_voronoi && request->area == NULL)
        argp_error(state, "--voronoi needs --area");
    if (extras.has_headways && request->line == NULL)
        argp_error(state, "--headways needs --line");
    if (extras.wall_reach > 0 && (!extras.has_walls || request->line == NULL))
        argp_error(state, "--wall-reach needs --walls and --line");
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    MeasureRequest *request = state->input;
    switch (key) {
    case OPTION_AREA:
        request->area = value;
        return 0;
    case OPTION_LINE:
        request->line = value;
        return 0;
    case OPTION_LEVEL:
        request->level = value;
        return 0;
    case OPTION_FRAMES:
        frames_option_parse(state, value, &request->first_frame, &request->last_frame);
        return 0;
    case OPTION_FRAME_STEP:
        request->frame_step = tool_count(state, "--frame-step", value, 1, MAX_FRAME_STEP);
        return 0;
    case OPTION_TRIM:
        request->trim = tool_count(state, "--trim", value, 0, INT32_MAX);
        return 0;
    case OPTION_VORONOI:
        request->extras.has_voronoi = true;
        return 0;
    case OPTION_HEADWAYS:
        request->extras.has_headways = true;
        return 0;
    case OPTION_WALLS:
        request->extras.has_walls = true;
        return 0;
    case OPTION_WALL_REACH:
        if (!number_parse(value, &request->extras.wall_reach) || request->extras.wall_reach <= 0)
            argp_error(state, "--wall-reach '%.60s' is not a distance in metres above 0", value);
        return 0;
    case OPTION_COMPARE:
        request->other_path = value;
        return 0;
    case OPTION_SERIES:
        request->series_path = value;
        return 0;
    case OPTION_CROSSINGS:
        request->crossings_path = value;
        return 0;
    case OPTION_PLOT:
        request->plot_path = value;
        return 0;
    case ARGP_KEY_END:
        check_needs(state, request);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static bool write_files(const Measurement *measurement, const MeasureRequest *request, Error *error)
{
    ProgressBar bar;
    bool ok = measurement_write(measurement, request, progress_open(&bar, "writing", true), error);
    progress_close(&bar);
    if (ok && request->plot_path != NULL) {
        Figure figure = measurement_figure(measurement);
        ok = figure_draw(&figure, request->plot_path, error);
        figure_free(&figure);
    }
    return ok;
}

bool command_measure(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "FILE",
        "Measures speed, density and flow by PedPy's definitions, in a trace or in any file that "
        "`crowdrun import` reads.\v"
        "Examples:\n  statsreport measure run.h5 --line 'LINESTRING (0 0, 2 0)' --plot run.png\n"
        "  statsreport measure real.txt --fps 16 --area a.wkt --compare run.h5"};
    MeasureRequest request = {.first_frame = INT32_MIN, .last_frame = INT32_MAX};
    const CommonOptions common =
        tool_parse_with(&SYNTAX, argc, argv, &request, &SOURCE_ARGP, &request.options);
    request.path = common.operand;
    ProgressBar bar;
    Measurement measurement;
    bool ok = measure(&request, progress_open(&bar, "measuring", false), &measurement, error);
    progress_close(&bar);
    if (ok) {
        tool_note(text_string(&measurement.notes));
        tool_print(measurement_sheet(&measurement, common.format), common.format);
        fflush(stdout);
        ok = write_files(&measurement, &request, error);
    }
    measurement_free(&measurement);
    return ok;
}
