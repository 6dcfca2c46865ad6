#include "io/trace/packed_state.h"

static PackedRows rows_create(const TraceHeader *header, Pool *pool)
{
    PackedRows rows = {.ids = POOL_NEW(pool, int32_t, header->agent_count),
                       .tracks = POOL_NEW(pool, PackedTrack, header->agent_count)};
    for (size_t c = 0; c < header->channel_count; c++)
        rows.values[c] =
            pool_adopt(pool, memory_new(header->agent_count, channel_size(&header->channels[c])));
    return rows;
}

void packed_state_start(PackedState *last, const TraceHeader *header, Pool *pool)
{
    *last = (PackedState){header->channels, header->channel_count, .scale = 1 / header->precision,
                          .rows = rows_create(header, pool), .next = rows_create(header, pool)};
    for (size_t c = 0; c < header->channel_count; c++) {
        size_t rank = 0;
        for (size_t other = 0; other < header->channel_count; other++)
            rank += strcmp(header->channels[other].name, header->channels[c].name) < 0;
        last->by_name[rank] = c;
    }
}

size_t packed_state_most_bytes(const PackedState *last, uint32_t rows)
{
    // A row has up to six codes, and two for each channel. A channel also has two of its own.
    enum { MOST_CODE_BYTES = 2 * MOST_BITS_AT_ONCE / 8 };
    return ((size_t)rows + 1) * (6 + 2 * last->channel_count) * MOST_CODE_BYTES;
}

void packed_state_keep(PackedState *last, uint32_t first, uint32_t count)
{
    const PackedRows *rows = &last->rows;
    PackedRows *next = &last->next;
    memcpy(next->ids + next->count, rows->ids + first, count * sizeof *rows->ids);
    memcpy(next->tracks + next->count, rows->tracks + first, count * sizeof *rows->tracks);
    for (size_t c = 0; c < last->channel_count; c++) {
        const size_t size = channel_size(&last->channels[c]);
        memcpy((char *)next->values[c] + next->count * size,
               (const char *)rows->values[c] + first * size, count * size);
    }
    next->count += count;
}

void packed_state_admit(PackedState *last, Newcomer newcomer)
{
    PackedRows *next = &last->next;
    next->ids[next->count] = newcomer.id;
    next->tracks[next->count] = (PackedTrack){.x = newcomer.x, .y = newcomer.y};
    for (size_t c = 0; c < last->channel_count; c++) {
        const size_t size = channel_size(&last->channels[c]);
        memset((char *)next->values[c] + next->count * size, 0, size);
    }
    next->count++;
}

void packed_state_take_next(PackedState *last)
{
    const PackedRows spare = last->rows;
    last->rows = last->next;
    last->next = spare;
    last->next.count = 0;
}
