// The visitor of a trace, and frames without it: it is not one of the crowd.
#ifndef THRONG_IO_RECORDINGS_VISITOR_ROWS_H
#define THRONG_IO_RECORDINGS_VISITOR_ROWS_H

#include "io/recordings/level_view.h"

// Finds its row of /agents. False if the trace has no visitor.
bool trace_find_visitor(const TraceHeader *header, uint32_t *person);

// Takes a person's row, if they have one, out of a frame and its `people`. What is left may lie in
// `room`.
void frame_leave_out(const TraceHeader *header, uint32_t person, const LevelRows *room,
                     Frame *frame, const uint32_t **people);

#endif
