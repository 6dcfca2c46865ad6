#include "analysis/statistics/planning.h"
#include "base/number.h"
#include "statsreport/commands.h"

#include <math.h>

enum {
    OPTION_DESIGN = 0x100,
    OPTION_EFFECT,
    OPTION_ALPHA,
    OPTION_POWER,
    OPTION_GROUPS,
    OPTION_CONDITIONS,
    OPTION_DF,
    OPTION_CORRELATION
};

static const struct argp_option OPTIONS[] = {
    {"design", OPTION_DESIGN, "DESIGN", 0, "paired, independent, anova, repeated or mixed", 0},
    {"effect", OPTION_EFFECT, "D", 0,
     "Cohen's d, or for an ANOVA his f; a paired d is over the SD of the differences", 0},
    {"groups", OPTION_GROUPS, "K", 0, "For anova and mixed, the number of groups", 0},
    {"conditions", OPTION_CONDITIONS, "M", 0,
     "For repeated and mixed, the conditions of each person", 0},
    {"df", OPTION_DF, "DF", 0, "For one effect in a factorial anova, its degrees of freedom", 0},
    {"correlation", OPTION_CORRELATION, "R", 0, "Between a person's conditions (default: 0.5)", 0},
    {"alpha", OPTION_ALPHA, "ALPHA", 0, "The two-sided significance level (default: 0.05)", 0},
    {"power", OPTION_POWER, "POWER", 0, "The power wanted (default: 0.8)", 0},
    {0},
};

typedef struct {
    PowerRequest power;
    bool has_design, has_correlation;
} PowerOptions;

static double parse_chance(const struct argp_state *state, const char *option, const char *value)
{
    double chance = 0;
    if (!number_parse(value, &chance) || chance < 1e-12 || chance > 0.999999)
        argp_error(state, "%s '%.60s' is not a probability from 1e-12 to 0.999999", option, value);
    return chance;
}

static void complete_design(const struct argp_state *state, PowerOptions *request)
{
    PowerStudy *study = &request->power.study;
    const bool has_groups = study->design == POWER_ANOVA || study->design == POWER_MIXED;
    const bool has_conditions = study->design >= POWER_REPEATED;
    const char *name = POWER_DESIGN_NAMES[study->design];
    if (has_groups != (study->groups > 0))
        argp_error(state, "--design %s %s --groups", name, has_groups ? "needs" : "takes no");
    if (has_conditions != (study->conditions > 0))
        argp_error(state, "--design %s %s --conditions", name,
                   has_conditions ? "needs" : "takes no");
    if (request->has_correlation && !has_conditions)
        argp_error(state, "--design %s takes no --correlation", name);
    if (study->df > 0 && (study->design != POWER_ANOVA || study->df >= study->groups))
        argp_error(state, "--df is for --design anova, and must be less than --groups");
    if (study->df == 0)
        study->df = fmax(study->groups - 1, 1) * fmax(study->conditions - 1, 1);
    study->groups = study->design == POWER_INDEPENDENT ? 2 : fmax(study->groups, 1);
    study->conditions = fmax(study->conditions, 1);
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    PowerOptions *request = state->input;
    PowerStudy *power = &request->power.study;
    switch (key) {
    case OPTION_DESIGN:
        power->design = tool_choose(state, "--design", value, POWER_DESIGN_NAMES);
        request->has_design = true;
        return 0;
    case OPTION_EFFECT:
        if (!number_parse(value, &power->effect) || power->effect == 0 || fabs(power->effect) > 100)
            argp_error(state, "--effect '%.60s' is not a number from -100 to 100, other than 0",
                       value);
        return 0;
    case OPTION_ALPHA:
        power->alpha = parse_chance(state, "--alpha", value);
        return 0;
    case OPTION_POWER:
        request->power.power = parse_chance(state, "--power", value);
        return 0;
    case OPTION_GROUPS:
        power->groups = tool_count(state, "--groups", value, 2, MAX_FACTOR_LEVELS);
        return 0;
    case OPTION_CONDITIONS:
        power->conditions = tool_count(state, "--conditions", value, 2, MAX_FACTOR_LEVELS);
        return 0;
    case OPTION_DF:
        power->df = tool_count(state, "--df", value, 1, MAX_FACTOR_LEVELS);
        return 0;
    case OPTION_CORRELATION:
        request->has_correlation = true;
        if (!number_parse(value, &power->correlation) || power->correlation < 0 ||
            power->correlation > 0.99)
            argp_error(state, "--correlation '%.60s' is not a number from 0 to 0.99", value);
        return 0;
    case ARGP_KEY_END:
        if (!request->has_design || power->effect == 0)
            argp_error(state, "give --design and --effect");
        complete_design(state, request);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

bool command_power(int argc, char **argv, Error *error)
{
    static const Syntax SYNTAX = {OPTIONS, parse_option, NULL,
                                  "Gives the least sample size at which a two-sided t test or an "
                                  "ANOVA has the power wanted.\v"
                                  "Examples:\n  statsreport power --design paired --effect 0.5\n  "
                                  "statsreport power --design anova --groups 3 --effect 0.25"};
    PowerOptions request = {.power = {{.alpha = 0.05, .correlation = 0.5}, .power = 0.8}};
    Report report = {.format = tool_parse(&SYNTAX, argc, argv, &request).format};
    const bool ok = planning_power(request.power, &report, error);
    if (ok)
        print_report(&report);
    report_free(&report);
    return ok;
}
