#include "io/recordings/visitor_rows.h"

#include "io/trace/reader.h"

#include <string.h>

bool trace_find_visitor(const TraceHeader *header, uint32_t *person)
{
    const AgentColumn *column = trace_column(header, VISITOR_COLUMN);
    for (uint32_t agent = 0; column != NULL && agent < header->agent_count; agent++) {
        if (agent_value(column, agent) == 1) {
            *person = agent;
            return true;
        }
    }
    return false;
}

// `count` is of the items that are left.
static const void *copy_without(const void *items, size_t size, uint32_t row, uint32_t count,
                                void *room)
{
    memcpy(room, items, row * size);
    memcpy((char *)room + row * size, (const char *)items + (row + 1) * size, (count - row) * size);
    return room;
}

void frame_leave_out(const TraceHeader *header, uint32_t person, const LevelRows *room,
                     Frame *frame, const uint32_t **people)
{
    uint32_t end = frame->count;
    while (end > 0 && (*people)[end - 1] != person)
        end--;
    if (end == 0)
        return;
    const uint32_t row = end - 1;
    const uint32_t count = --frame->count;
    if (row == count)
        return;
    *people = copy_without(*people, sizeof **people, row, count, room->people);
    frame->ids = copy_without(frame->ids, sizeof *frame->ids, row, count, room->ids);
    frame->x = copy_without(frame->x, sizeof *frame->x, row, count, room->x);
    frame->y = copy_without(frame->y, sizeof *frame->y, row, count, room->y);
    for (size_t c = 0; c < header->channel_count; c++)
        frame->channels[c] = copy_without(frame->channels[c], channel_size(&header->channels[c]),
                                          row, count, room->channels[c]);
}
