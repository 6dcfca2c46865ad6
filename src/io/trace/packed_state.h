// A small trace packs each frame as its differences from the one before. This is what the packer
// and the unpacker both remember of that frame. throng-trace(5) gives the layout.
#ifndef THRONG_IO_TRACE_PACKED_STATE_H
#define THRONG_IO_TRACE_PACKED_STATE_H

#include "io/trace/bit_stream.h"
#include "io/trace/trace.h"

// Each block starts with nobody known, so that seeking unpacks no more than one.
enum { BLOCK_FRAMES = 64 };

// The order of the codes for a newcomer's position, and the highest for a channel's changes.
enum { NEWCOMER_ORDER = 12, MOST_CHANGE_ORDER = 32 };

// Each row takes at least a bit for x and one for y.
enum { MOST_ROWS_IN_A_BYTE = 4 };

typedef struct {
    int64_t x, y;   // in steps
    int64_t dx, dy; // the last move
    unsigned order; // of the next codes
} PackedTrack;

// `off_x` and `off_y` are how far the new position is from where the last move would lead, folded.
static inline unsigned next_order(uint64_t off_x, uint64_t off_y)
{
    return bit_length((off_x + off_y) / 4);
}

typedef struct {
    int32_t id;
    int64_t x, y;
} Newcomer;

typedef struct {
    uint32_t count;
    int32_t *ids;
    PackedTrack *tracks;
    void *values[MAX_CHANNELS]; // headings are steps, as uint32_t
} PackedRows;

typedef struct {
    const Channel *channels;
    size_t channel_count;
    size_t by_name[MAX_CHANNELS]; // the order in which channels are packed, as a reader lists them
    double scale;                 // steps in a metre
    PackedRows rows;
    PackedRows next; // built up when people come or go
} PackedState;

void packed_state_start(PackedState *last, const TraceHeader *header, Pool *pool);

// No frame of so many rows takes more.
size_t packed_state_most_bytes(const PackedState *last, uint32_t rows);

// These two add to the next rows, and the third puts those in place.
void packed_state_keep(PackedState *last, uint32_t first, uint32_t count);
void packed_state_admit(PackedState *last, Newcomer newcomer);
void packed_state_take_next(PackedState *last);

#endif
