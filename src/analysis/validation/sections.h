// The two parts of a validation's page, and their tables.
#ifndef THRONG_ANALYSIS_VALIDATION_SECTIONS_H
#define THRONG_ANALYSIS_VALIDATION_SECTIONS_H

#include "analysis/figures/figure_set.h"
#include "experiment/validation/agreement.h"
#include "experiment/validation/checks.h"

// On absolute errors, as shares; NAN for none.
typedef struct {
    double mean, worst;
} ErrorLimits;

// recording_tables.c. The first is the table of errors, rounded for people.
OutputTable recordings_table_shown(const TableAgreement *agreement);
void recordings_add_tables(FigureSet *figure_set, const TableAgreement *agreement);

// recording_figures.c
void recordings_add_overview(FigureSet *figure_set, const TableAgreement *agreement,
                             ErrorLimits limits);
void recordings_add_details(FigureSet *figure_set, const TableAgreement *agreement);

// scene_tables.c
OutputTable scenes_table(const SceneCheck *checks, size_t count);
OutputTable scenes_table_shown(const SceneChecks *checks);

// scene_figures.c
void scenes_add_figures(FigureSet *figure_set, const SceneChecks *checks);

#endif
