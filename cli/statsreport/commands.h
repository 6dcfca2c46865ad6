// The subcommands of statsreport.
#ifndef THRONG_CLI_STATSREPORT_COMMANDS_H
#define THRONG_CLI_STATSREPORT_COMMANDS_H

#include "analysis/statistics/analysis.h"
#include "common/report.h"
#include "common/tool.h"

bool command_paired(int argc, char **argv, Error *error);
bool command_repeated(int argc, char **argv, Error *error);
bool command_independent(int argc, char **argv, Error *error);
bool command_anova(int argc, char **argv, Error *error);
bool command_factorial(int argc, char **argv, Error *error);
bool command_correlate(int argc, char **argv, Error *error);
bool command_regress(int argc, char **argv, Error *error);
bool command_describe(int argc, char **argv, Error *error);
bool command_score(int argc, char **argv, Error *error);
bool command_sensitivity(int argc, char **argv, Error *error);
bool command_replications(int argc, char **argv, Error *error);
bool command_power(int argc, char **argv, Error *error);
bool command_latin(int argc, char **argv, Error *error);
bool command_figures(int argc, char **argv, Error *error);
bool command_measure(int argc, char **argv, Error *error);

#endif
