// The subcommands of crowdcluster, and the options that they share.
#ifndef THRONG_CLI_CROWDCLUSTER_COMMANDS_H
#define THRONG_CLI_CROWDCLUSTER_COMMANDS_H

#include "analysis/linkage_study/study.h"
#include "common/report.h"
#include "common/tool.h"

bool command_tree(int argc, char **argv, Error *error);
bool command_compare(int argc, char **argv, Error *error);
bool command_formations(int argc, char **argv, Error *error);
bool command_tracks(int argc, char **argv, Error *error);

// The value of --height. Anything but a number from 0 up is a usage error.
double parse_height(const struct argp_state *state, const char *value);

// Prints the report's notes and values, draws its figure unless `plot_path` is NULL, and frees it.
MUST_USE bool deliver_clusters(Report *report, OutputFormat format, const char *plot_path,
                               Error *error);

// Which rows and columns of a file to take. Its input is a DataRequest.
extern const struct argp DATA_ARGP;

#endif
