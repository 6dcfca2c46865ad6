// The levels that a building's maps show, one to a map.
#ifndef THRONG_ANALYSIS_FIGURES_TRACE_LEVEL_MAPS_H
#define THRONG_ANALYSIS_FIGURES_TRACE_LEVEL_MAPS_H

#include "analysis/figures/trace/trace_context.h"

// Fills the context's `levels` with all of them, or with the one that --level names.
MUST_USE bool level_maps_choose(TraceContext *context, Error *error);

// Whether a thing belongs on the map that is being drawn. `level` is what its table names: a level,
// a flight or nothing. All things belong on the map of a flat plan.
bool level_maps_show(const TraceContext *context, const char *level, Point at);

// As trace_context_table, but with only the rows that belong on the map. The input must have the
// columns x and y, and in a building also level.
MUST_USE bool level_maps_table(TraceContext *context, const char *input, const char *const *names,
                               InputTable *table, Error *error);

// As figure_set_add_figure, with the name of the level in the stem and the caption.
void level_maps_add(TraceContext *context, const char *stem, const char *caption, Figure *figure,
                    OutputTable *data);

#endif
