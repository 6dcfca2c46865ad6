// The plots of a measure.
#ifndef THRONG_ANALYSIS_STATISTICS_PANELS_H
#define THRONG_ANALYSIS_STATISTICS_PANELS_H

#include "analysis/statistics/analysis.h"

enum { MAX_PANELS = 60 };

// Adds its panels to the report's figure. Fails past MAX_PANELS.
MUST_USE bool panels_add(Report *report, PlotKind kind, const Measure *measure, bool is_matched,
                         Error *error);

MUST_USE bool panels_check_room(size_t count, Error *error);

// Names the part of --split; "" without one.
const char *panels_title_of_part(Report *report);

void panels_add_qq(Figure *figure, const char *title, const char *quantity, Sample sample,
                   size_t colour);

// Dots for the pairs, with the line y = intercept + slope x unless that is undefined.
void panels_add_scatter(Figure *figure, Panel panel, Sample x, Sample y, double intercept,
                        double slope);

#endif
