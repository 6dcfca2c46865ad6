// The trace's floor as a panel, and things marked on it.
#ifndef THRONG_ANALYSIS_FIGURES_TRACE_PLAN_H
#define THRONG_ANALYSIS_FIGURES_TRACE_PLAN_H

#include "analysis/figures/trace/trace_context.h"

// With its walls.
Panel *plan_add(const TraceContext *context, Figure *figure);
Panel *plan_add_over(const TraceContext *context, HeatMap heat, Figure *figure);

// Shows the figure's one plan as two halves, one above the other, if it is too long for its details
// to show in a column. Call it when all the marks are there.
void plan_halve_if_long(Figure *figure);

void plan_add_circle(Panel *panel, Mark mark, size_t colour, Point centre, double radius);

typedef struct {
    Point at;
    double radius; // that its words keep clear of
    const char *words;
    Point half_size; // of an oblong that they keep clear of too
    Point outward;   // the side that they prefer, if it is not 0; they then keep square to it, and
                     // may slide into view
} Landmark;

// Writes each one's words beside it, where they hide no other.
// Returns how many found no room.
size_t plan_label(Figure *figure, Panel *panel, const Landmark *landmarks, size_t count);

#endif
