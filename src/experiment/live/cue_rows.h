// What a tutor sends, made into rows of the session's timeline.
#ifndef THRONG_EXPERIMENT_LIVE_CUE_ROWS_H
#define THRONG_EXPERIMENT_LIVE_CUE_ROWS_H

#include "engine/sim/scenario.h"

enum { MAX_CUE_TEXT_BYTES = 1 << 18, MAX_CUE_CELL_BYTES = 500 };

typedef struct {
    TutorCue cue;
    const char *cells; // who, what, value and seconds, as a line of CSV
} CueRow;

typedef LIST(CueRow) CueRows;

// `text` is a table of who, what, value and seconds. The rows belong to the pool. The cues are read
// from the lines that the trace will keep, so that a repeat cannot understand them differently.
MUST_USE bool cue_rows_read(const Scenario *scenario, const char *text, CueRows *rows, Pool *pool,
                            Error *error);

#endif
