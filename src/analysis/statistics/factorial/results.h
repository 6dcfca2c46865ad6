// What is known of a measure, and the ways to present it.
#ifndef THRONG_ANALYSIS_STATISTICS_FACTORIAL_RESULTS_H
#define THRONG_ANALYSIS_STATISTICS_FACTORIAL_RESULTS_H

#include "analysis/statistics/factorial/layout.h"

typedef struct {
    const char *name;
    const char *quantity;        // for an axis or a sentence: the name, or a sweep's label for it
    const char *label, *heading; // for a table and a heading, as those of a Measure
    const FactorialLayout *layout;
    FactorialFit fit;
    FactorialEffect effects[FACTOR_SETS];
    double p_holm[FACTOR_SETS]; // of the reported p, over the measures
    Shapiro shapiro;            // of the residuals
    Anova levene;               // with groups
} FactorialResult;

// As in `repeated`, Greenhouse-Geisser's correction applies if Mauchly's test fails; and also if
// that test cannot be made.
static inline bool effect_is_corrected(const FactorialEffect *effect)
{
    return effect->mauchly_p < SIGNIFICANT || effect->why_no_mauchly != NULL;
}

static inline double effect_reported_p(const FactorialEffect *effect)
{
    return effect_is_corrected(effect) ? effect->p_gg : effect->p;
}

// As when seeds make no difference: the effect is there, but there is no error to test it against.
static inline bool effect_is_exact(const FactorialEffect *effect)
{
    return effect->ss_error == 0 && effect->ss > 0;
}

// The numbers, a table and sentences of the effects, and cautions on the assumptions.
void effects_present(const FactorialResult *result, Report *report);

// Estimated means, simple effects and post hoc tests.
void follow_ups_present(const FactorialResult *result, Report *report);

// One table of every measure's effects. `stands_alone` if no sections follow.
void summary_present(const FactorialResult *results, size_t count, bool stands_alone,
                     Report *report);

// "24 people; 2 x 3 design: ...", as a paragraph.
void summary_say_design(const FactorialLayout *layout, size_t people, Report *report);

// Ends the legend, once every measure is drawn.
void interaction_plot_explain(Figure *figure);
MUST_USE bool interaction_plot_add(const FactorialResult *result, Report *report, Error *error);

#endif
