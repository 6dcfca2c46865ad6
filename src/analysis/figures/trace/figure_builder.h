// A builder gathers what its figures need as the trace goes by, and then adds them to the figure
// set.
#ifndef THRONG_ANALYSIS_FIGURES_TRACE_FIGURE_BUILDER_H
#define THRONG_ANALYSIS_FIGURES_TRACE_FIGURE_BUILDER_H

#include "analysis/figures/trace/trace_context.h"

enum { MOST_BUILDER_CHANNELS = 8, MOST_BUILDER_COLUMNS = 5 };

#define NO_ROW UINT32_MAX

// A frame, as one builder sees it.
typedef struct {
    uint64_t index;
    double time;
    const Frame *frame;
    const uint32_t *people; // by row
    const uint32_t
        *rows;     // by person; NO_ROW for those absent. NULL if the rows are not the trace's
    Point visitor; // NAN if the frame had none
    const Channel *channels[MOST_BUILDER_CHANNELS];
    const void *values[MOST_BUILDER_CHANNELS];
} BuilderFrame;

// `channel` counts in the builder's own list.
static inline double builder_frame_value(const BuilderFrame *current, size_t channel, uint32_t row)
{
    const void *values = current->values[channel];
    if (current->channels[channel]->type == CHANNEL_REAL)
        return ((const float *)values)[row];
    if (current->channels[channel]->type == CHANNEL_WHOLE)
        return ((const int32_t *)values)[row];
    return ((const uint8_t *)values)[row];
}

// Of a named channel's value; empty if it has none.
const char *builder_frame_name(const BuilderFrame *current, size_t channel, uint32_t row);

static inline Point builder_frame_position(const BuilderFrame *current, uint32_t row)
{
    return (Point){current->frame->x[row], current->frame->y[row]};
}

// An event with its names and people looked up.
typedef struct {
    double time, value;
    const char *kind, *detail;
    int32_t place;
    uint32_t people[EVENT_AGENTS], count;
} NamedEvent;

// Only `name` and `finish` are needed. Events come before the first frame at or after their time.
typedef struct {
    const char *name; // for a note that it is left out
    size_t size;      // of its state, which starts zeroed
    const char *channels[MOST_BUILDER_CHANNELS], *columns[MOST_BUILDER_COLUMNS]; // that it needs
    bool (*start)(TraceContext *context, void *state, Error *error);
    void (*take_event)(void *state, const NamedEvent *event);
    void (*take_frame)(void *state, const BuilderFrame *current); // needs a trace with positions
    bool (*finish)(TraceContext *context, void *state, Error *error);
    void (*release)(void *state); // of a zeroed state too
    bool does_without_positions;  // though it has `take_frame`
    bool measures_congestion;     // at the density that --congestion gives
    bool draws_maps;    // in a building it then runs once for each level, on the people there
    bool follows_agent; // whom --agent picks
    bool takes_visitor; // as a row of its frames; other builders see the crowd alone
} FigureBuilder;

// Reads the trace once for all the builders. One that needs what the trace lacks is left out, with
// a note.
MUST_USE bool figure_builders_run(TraceContext *context, const FigureBuilder *builders,
                                  size_t count, Error *error);

#endif
