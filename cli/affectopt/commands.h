// The subcommands of affectopt, and what the two optimisers share.
#ifndef THRONG_CLI_AFFECTOPT_COMMANDS_H
#define THRONG_CLI_AFFECTOPT_COMMANDS_H

#include "analysis/optimiser_runs/trials.h"
#include "common/progress.h"
#include "common/tool.h"

bool command_behaviours(int argc, char **argv, Error *error);
bool command_annotate(int argc, char **argv, Error *error);
bool command_people(int argc, char **argv, Error *error);
bool command_place(int argc, char **argv, Error *error);
bool command_room(int argc, char **argv, Error *error);

// One optimiser's command from start to end.
typedef struct {
    const char *const *method_names; // the first is the default; set this before parsing
    bool has_seed;
    TrialsRequest request;
    Report report;
    ProgressBar bar;
} OptimiserCommand;

// Parses the command's own options and --method, --seed, --seeds, -o, --curve and --plot.
void session_open(OptimiserCommand *session, const Syntax *syntax, int argc, char **argv,
                  void *options);

// Prints the notes and, if `ok`, the results; then draws the plot. Returns whether all went well.
bool session_close(OptimiserCommand *session, bool ok, Error *error);

#endif
