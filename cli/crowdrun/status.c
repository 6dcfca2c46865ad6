#include "experiment/status.h"
#include "common/progress.h"
#include "crowdrun/commands.h"

bool show_status(const char *folder, OutputFormat format, Error *error)
{
    ProgressBar bar;
    OutputTable output_table = {0};
    Text notes = {0};
    const bool ok = status_of_folder(folder, progress_open(&bar, "checking traces", true),
                                     &output_table, &notes, error);
    progress_close(&bar);
    tool_note_and_free(&notes);
    tool_print(output_table, format);
    return ok;
}

bool command_status(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {
        NULL, NULL, "DIR",
        "Counts a sweep's done, failed and missing runs, checks its traces, and gathers "
        "DIR/runs.csv. "
        "Exits with 75 unless all is there.\vExample:\n  crowdrun status study"};
    const CommonOptions common = tool_parse(&SYNTAX, argc, argv, NULL);
    return show_status(common.operand, common.format, error);
}
