// Turns the frames of a small trace into bytes.
#ifndef THRONG_IO_TRACE_PACKER_H
#define THRONG_IO_TRACE_PACKER_H

#include "io/trace/trace.h"

typedef struct FramePacker FramePacker;

FramePacker *packer_create(const TraceHeader *header, Pool *pool);

// Takes the frames in order. The bytes last until the next call. NULL, and of no further use, if
// the frame has more rows than there are agents, or a position is not finite or absurdly far.
const unsigned char *packer_pack(FramePacker *packer, const Frame *frame, size_t *size);

#endif
