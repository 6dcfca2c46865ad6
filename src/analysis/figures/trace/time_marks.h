// Moments marked across a figure's time axes, and the cues and notes of a live session.
#ifndef THRONG_ANALYSIS_FIGURES_TRACE_TIME_MARKS_H
#define THRONG_ANALYSIS_FIGURES_TRACE_TIME_MARKS_H

#include "analysis/figures/trace/trace_context.h"

typedef struct {
    double time;
    const char *label;
    bool is_note;
} TimeMark;

// Fills the context's `live_cues`.
MUST_USE bool live_cues_read(TraceContext *context, Error *error);

// Adds nothing if there are none.
void live_cues_add_table(TraceContext *context);

// Draws a line through every panel for each of the figure's own cues and of the live session's,
// labelled where there is room. Call it when all else is drawn. Returns the caption with a sentence
// on the live ones.
const char *time_marks_draw(TraceContext *context, const TimeMark *own, size_t own_count,
                            Figure *figure, const char *caption);

#endif
