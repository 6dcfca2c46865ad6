// Turns a small trace into an ordinary one, which other programs can read.
#ifndef THRONG_IO_TRACE_EXPAND_H
#define THRONG_IO_TRACE_EXPAND_H

#include "io/trace/reader.h"

// Everything is kept, and the rounded positions are stored as float64.
MUST_USE bool trace_expand(Trace *small, const char *path, Progress progress, Error *error);

#endif
