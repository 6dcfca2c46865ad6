#include "crowdrun/commands.h"

static const Command COMMANDS[] = {
    {"run", "Run a scenario, print its summary, and write its trace", command_run},
    {"sweep", "Run an experiment over settings and seeds, here or on Slurm", command_sweep},
    {"status", "Show how far a sweep has come, and gather its table", command_status},
    {"info", "Check a trace, and show what it holds", command_info},
    {"verify", "Run a trace again from what it holds, and compare", command_verify},
    {"recover", "Make the trace of a live session that crashed or was killed", command_recover},
    {"validate", "Check the walking against recordings, or against criteria", command_validate},
    {"site", "Turn a CAD drawing, a 3D model, a map or a terrain into a scenario", command_site},
    {"import", "Turn recorded trajectories into a trace", command_import},
    {"export", "Write a trace as CSV or glTF, for PeTrack or ChAOS, or as people", command_export},
    {"replay", "Show a trace or a sweep's run in crowdview", command_replay},
    {"calibrate", "Fit settings to recordings of real crowds", command_calibrate},
    {"keys", "List every setting with its default, range, unit and source", command_keys},
    {"metrics", "List every metric with its unit and meaning", command_metrics},
};

int main(int argc, char **argv)
{
    static const Tool TOOL = {"crowdrun", "Runs seeded crowd simulations.",
                              "crowdrun run configs/personality/city.ini -o city.h5", COMMANDS,
                              COUNT_OF(COMMANDS)};
    return tool_main(&TOOL, argc, argv);
}
