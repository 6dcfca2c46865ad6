// The figures of a sweep whose points are scattered, and so cannot be grouped by a key's values.
#ifndef THRONG_ANALYSIS_FIGURES_SWEEP_SAMPLED_H
#define THRONG_ANALYSIS_FIGURES_SWEEP_SAMPLED_H

#include "analysis/figures/figure_set.h"
#include "analysis/statistics/sensitivity/sensitivity.h"

// rankings.c: the keys in order of their effect on one measure.
void ranking_draw(const Sensitivity *sensitivity, const MeasureSensitivity *measure,
                  FigureSet *figure_set);

// All measures and keys in one heat map, and in one table.
void rankings_draw_overview(const Sensitivity *sensitivity, FigureSet *figure_set);
void rankings_add_table(const Sensitivity *sensitivity, FigureSet *figure_set);

// scatter.c: the measure against each of its weightiest keys, with trends.
void scatter_draw(const Sensitivity *sensitivity, const MeasureSensitivity *measure,
                  FigureSet *figure_set);

#endif
