#include "math/stats/distributions.h"
#include "statsreport/commands.h"

static const Command COMMANDS[] = {
    {"paired", "Two conditions, the same people: t and Wilcoxon tests", command_paired},
    {"repeated", "Several conditions, the same people: repeated-measures ANOVA", command_repeated},
    {"independent", "Two groups: Student, Welch and Mann-Whitney tests", command_independent},
    {"anova", "Several groups: one-way ANOVA", command_anova},
    {"factorial", "Up to four factors, or a sweep's folder: factorial ANOVA", command_factorial},
    {"correlate", "Pearson's and Spearman's correlations", command_correlate},
    {"regress", "Linear regression, with checks of its assumptions", command_regress},
    {"describe", "Means, spreads and quartiles", command_describe},
    {"score", "Questionnaire scales and their reliability", command_score},
    {"power", "The sample size that a t test or an ANOVA needs", command_power},
    {"latin", "Counterbalanced orders of conditions", command_latin},
    {"sensitivity", "Which keys of a sweep matter most", command_sensitivity},
    {"replications", "How many seeds a sweep needs", command_replications},
    {"measure", "Speed, density and flow in a trace or an experiment", command_measure},
    {"figures", "Every figure and table of a sweep, a folder of runs or a trace", command_figures},
};

int main(int argc, char **argv)
{
    static const Tool TOOL = {"statsreport", "Tests and describes tables of results, for a paper.",
                              "statsreport paired scores.csv --by condition --id participant",
                              COMMANDS, COUNT_OF(COMMANDS)};
    stats_start();
    return tool_main(&TOOL, argc, argv);
}
