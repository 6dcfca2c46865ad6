// What an audience's figures over time share: its behaviours, and the timeline's cues.
#ifndef THRONG_ANALYSIS_FIGURES_TRACE_AUDIENCE_H
#define THRONG_ANALYSIS_FIGURES_TRACE_AUDIENCE_H

#include "analysis/figures/trace/figure_builder.h"

// The first channels of a builder that calls behaviour_is_shown.
#define BEHAVIOUR_CHANNELS "gaze_away", "head", "face"

typedef enum {
    SHOWN_GAZE_AWAY,
    SHOWN_NOD,
    SHOWN_SHAKE,
    SHOWN_SMILE,
    SHOWN_FROWN,
    SHOWN_COUNT
} AudienceSignal;

typedef struct {
    const char *name;
    size_t channel, colour;
    int value; // of the channel
} SignalStyle;

extern const SignalStyle AUDIENCE_BEHAVIOURS[SHOWN_COUNT];

static inline bool behaviour_is_shown(AudienceSignal shown, const BuilderFrame *current,
                                      uint32_t row)
{
    const SignalStyle *behaviour = &AUDIENCE_BEHAVIOURS[shown];
    return builder_frame_value(current, behaviour->channel, row) == behaviour->value;
}

void behaviours_add_legend(Figure *figure, Mark mark);

enum { MOST_CUES = 100 };

// Starts zeroed, and keeps the first.
typedef struct {
    NamedEvent items[MOST_CUES];
    size_t count;
    uint64_t total;
} CueMarks;

// Passes over other events.
void cues_take(CueMarks *cues, const NamedEvent *event);

// A line through every panel of the stack for each, numbered above the first where there is room.
// Returns their sentences for the caption.
const char *cues_draw(const CueMarks *cues, TraceContext *context, Figure *figure);

// Adds nothing if there are none.
MUST_USE bool cues_add_table(const CueMarks *cues, TraceContext *context, Error *error);

#endif
