// The exits of a trace of the walk model.
#ifndef THRONG_ANALYSIS_FIGURES_TRACE_EXITS_H
#define THRONG_ANALYSIS_FIGURES_TRACE_EXITS_H

#include "analysis/figures/trace/trace_context.h"
#include "engine/sim/named_polylines.h"

// In the order in which the event `arrive` numbers them; none if everyone had a goal of their own.
MUST_USE bool trace_exits_read(TraceContext *context, NamedPolylines *exits, Error *error);

// Outlines and names those that are in view. Returns how many of them found no room for a name.
size_t trace_exits_draw(const TraceContext *context, NamedPolylines exits, Figure *figure,
                        Panel *map);

#endif
