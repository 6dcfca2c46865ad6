#include "affectopt/commands.h"
#include "analysis/optimiser_runs/scanned_room.h"

#include <stdio.h>

enum { OPTION_UP = 0x100, OPTION_UNIT, OPTION_PLOT };

// clang-format off
static const struct argp_option OPTIONS[] = {
    {"output", 'o', "ROOM.csv", 0, "The room to write, for affectopt place; required", 0},
    {"up", OPTION_UP, "AXIS", 0, "The axis that points up: y, z, -y or -z (default: found from the scan)", 0},
    {"unit", OPTION_UNIT, "UNIT", 0, "The scan's unit: m, cm, mm, in or ft (default: found from the scan)", 0},
    {"plot", OPTION_PLOT, "FILE", 0, "Draw the plan over the scan: .svg, .png or .pdf", 0},
    {0}};
// clang-format on

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    ScannedRoomRequest *request = state->input;
    if (key == 'o')
        request->output = value;
    else if (key == OPTION_UP)
        request->options.up = SCAN_UP_Y + tool_choose(state, "--up", value, SCAN_UP_NAMES);
    else if (key == OPTION_UNIT)
        request->options.unit =
            SCAN_UNIT_METRES[tool_choose(state, "--unit", value, SCAN_UNIT_NAMES)];
    else if (key == OPTION_PLOT)
        request->plot_path = value;
    else if (key == ARGP_KEY_END && request->output == NULL)
        argp_error(state, "name the table to write with -o ROOM.csv");
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

bool command_room(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        OPTIONS, parse_option, "SCAN",
        "Finds the floor and the furniture in a scan or a model of a room: a mesh or a point "
        "cloud, as .glb, .obj or .ply.\v"
        "Example:\n  affectopt room scan.ply -o room.csv --plot room.png"};
    ScannedRoomRequest request = {0};
    const CommonOptions common = tool_parse(&SYNTAX, argc, argv, &request);
    Report report = {.format = common.format};
    ProgressBar bar;
    request.scan_path = common.operand;
    request.options.progress = progress_open(&bar, "reading the scan", false);
    bool ok = scanned_room_run(&request, &report, error);
    progress_close(&bar);
    tool_note(text_string(&report.notes));
    fputs(text_string(&report.out), stdout);
    ok = ok && (request.plot_path == NULL || figure_draw(&report.figure, request.plot_path, error));
    report_free(&report);
    return ok;
}
