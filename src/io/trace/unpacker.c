#include "io/trace/unpacker.h"

#include "io/trace/rounding.h"

static int64_t get_signed(BitReader *bits, unsigned order)
{
    return unfold_sign(bits_get_number(bits, order));
}

static bool unpack_newcomer(PackedState *last, BitReader *bits, Newcomer *before)
{
    const int64_t id = before->id + get_signed(bits, 0);
    const int64_t x = before->x + get_signed(bits, NEWCOMER_ORDER);
    const int64_t y = before->y + get_signed(bits, NEWCOMER_ORDER);
    if (id < INT32_MIN || id > INT32_MAX || !steps_are_in_range(x, y))
        return false;
    *before = (Newcomer){(int32_t)id, x, y};
    packed_state_admit(last, *before);
    return true;
}

static bool unpack_people(PackedState *last, BitReader *bits, uint32_t count)
{
    Newcomer before = {0};
    int64_t run_end = 0;
    last->next.count = 0;
    while (last->next.count < count) {
        const uint64_t run = bits_get_number(bits, 0);
        if (run == 0) {
            if (!unpack_newcomer(last, bits, &before))
                return false;
            continue;
        }
        const int64_t first = run_end + get_signed(bits, 0);
        run_end = first + (int64_t)run;
        if (run > count - last->next.count || first < 0 || run_end > last->rows.count)
            return false;
        if (first == 0 && run == count) {
            last->rows.count = count;
            return true;
        }
        packed_state_keep(last, (uint32_t)first, (uint32_t)run);
    }
    packed_state_take_next(last);
    return true;
}

// These loops work on a copy of the reader, which then stays in registers.
static bool unpack_positions(PackedTrack *tracks, size_t count, BitReader *reader)
{
    BitReader bits = *reader;
    for (PackedTrack *track = tracks; track < tracks + count; track++) {
        const uint64_t off_x = bits_get_number(&bits, track->order);
        const uint64_t off_y = bits_get_number(&bits, track->order);
        const int64_t dx = track->dx + unfold_sign(off_x);
        const int64_t dy = track->dy + unfold_sign(off_y);
        *track = (PackedTrack){track->x + dx, track->y + dy, dx, dy, next_order(off_x, off_y)};
        if (!steps_are_in_range(track->x, track->y))
            return false;
    }
    *reader = bits;
    return true;
}

static bool unpack_headings(uint32_t *known, size_t count, BitReader *reader)
{
    BitReader bits = *reader;
    for (size_t row = 0; row < count; row++) {
        const uint64_t turn = bits_get_number(&bits, 0);
        if (turn >= HEADING_STEPS)
            return false;
        int64_t steps = known[row] + unfold_sign(turn);
        steps += steps < 0 ? HEADING_STEPS : 0;
        steps -= steps >= HEADING_STEPS ? HEADING_STEPS : 0;
        known[row] = (uint32_t)steps;
    }
    *reader = bits;
    return true;
}

static bool unpack_changes(void *known, size_t size, uint32_t count, BitReader *bits)
{
    const uint64_t changes = bits_get_number(bits, 0);
    const uint64_t order = changes > 0 ? bits_get_number(bits, 0) : 0;
    if (order > MOST_CHANGE_ORDER)
        return false;
    for (uint64_t i = 0, row = 0; i < changes; i++, row++) {
        row += bits_get_number(bits, 0);
        if (row >= count)
            return false;
        const uint32_t change = (uint32_t)get_signed(bits, (unsigned)order);
        if (size == 1) {
            uint8_t *value = (uint8_t *)known + row;
            *value = (uint8_t)(*value + change);
        } else {
            uint32_t value = 0;
            memcpy(&value, (char *)known + row * sizeof value, sizeof value);
            value += change;
            memcpy((char *)known + row * sizeof value, &value, sizeof value);
        }
    }
    return true;
}

bool unpack_frame(PackedState *last, BitReader bits, uint32_t count, bool starts_block)
{
    if (starts_block || count == 0)
        last->rows.count = 0;
    if (count == 0)
        return bits.size == 0;
    bool ok =
        unpack_people(last, &bits, count) && unpack_positions(last->rows.tracks, count, &bits);
    for (size_t rank = 0; ok && rank < last->channel_count; rank++) {
        const size_t c = last->by_name[rank];
        const Channel *channel = &last->channels[c];
        void *known = last->rows.values[c];
        ok = channel_is_rounded(channel)
                 ? unpack_headings(known, count, &bits)
                 : unpack_changes(known, channel_size(channel), count, &bits);
    }
    return ok && bits_ended_well(&bits);
}

Frame unpacked_frame(const PackedState *last, double *x, double *y, float *headings)
{
    const PackedRows *rows = &last->rows;
    const double scale = last->scale;
    Frame frame = {.count = rows->count, .ids = rows->ids, .x = x, .y = y};
    for (size_t row = 0; row < frame.count; row++) {
        x[row] = position_metres(rows->tracks[row].x, scale);
        y[row] = position_metres(rows->tracks[row].y, scale);
    }
    for (size_t c = 0; c < last->channel_count; c++) {
        frame.channels[c] = rows->values[c];
        if (!channel_is_rounded(&last->channels[c]))
            continue;
        const uint32_t *steps = rows->values[c];
        for (size_t row = 0; row < frame.count; row++)
            headings[row] = heading_degrees(steps[row]);
        frame.channels[c] = headings;
    }
    return frame;
}
