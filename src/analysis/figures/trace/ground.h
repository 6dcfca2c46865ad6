// What a map shows of the ground: a terrain's contours and steep parts, or a level's flights.
#ifndef THRONG_ANALYSIS_FIGURES_TRACE_GROUND_H
#define THRONG_ANALYSIS_FIGURES_TRACE_GROUND_H

#include "analysis/figures/trace/trace_context.h"

// Draws these and the walls on an empty map, and adds them to the legend.
void ground_draw(const TraceContext *context, Figure *figure, Panel *map);

#endif
