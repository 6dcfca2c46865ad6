// Turns the bytes of a small trace back into frames. They may be any bytes at all.
#ifndef THRONG_IO_TRACE_UNPACKER_H
#define THRONG_IO_TRACE_UNPACKER_H

#include "base/error.h"
#include "io/trace/packed_state.h"

// Moves on by a frame of `count` rows, at most one for each agent. After a failure, only the first
// frame of a block can follow.
MUST_USE bool unpack_frame(PackedState *last, BitReader bits, uint32_t count, bool starts_block);

// The frame that was last unpacked, with no number. The three arrays are room for its values.
Frame unpacked_frame(const PackedState *last, double *x, double *y, float *headings);

#endif
