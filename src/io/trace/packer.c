#include "io/trace/packer.h"

#include "base/hash_table.h"
#include "io/trace/packed_state.h"
#include "io/trace/rounding.h"

typedef struct {
    uint32_t row, folded;
} ValueChange;

// Nearly all codes of positions are among these, and looking them up takes half the time.
enum { COMMON_ORDERS = 8, COMMON_NUMBERS = 64 };

struct FramePacker {
    PackedState last;
    uint32_t agent_count;
    uint64_t frames;
    HashTable rows_by_id; // where each id was seen
    bool is_indexed;      // that table is up to date, which few frames need
    ValueChange *changes;
    unsigned char *bytes;
    ShortCode common[COMMON_ORDERS][COMMON_NUMBERS];
    ShortCode turns[HEADING_STEPS]; // by how many steps anticlockwise
};

static void list_codes(FramePacker *packer)
{
    for (unsigned order = 0; order < COMMON_ORDERS; order++) {
        for (uint32_t number = 0; number < COMMON_NUMBERS; number++)
            packer->common[order][number] = short_code(number, order);
    }
    for (int turn = 0; turn < HEADING_STEPS; turn++) {
        const int shortest = turn < HEADING_STEPS / 2 ? turn : turn - HEADING_STEPS;
        packer->turns[turn] = short_code((uint32_t)fold_sign(shortest), 0);
    }
}

FramePacker *packer_create(const TraceHeader *header, Pool *pool)
{
    FramePacker *packer = POOL_NEW(pool, FramePacker, 1);
    packed_state_start(&packer->last, header, pool);
    packer->agent_count = header->agent_count;
    packer->rows_by_id = hash_table_create(HASH_WITH_VALUES, pool);
    packer->changes = POOL_NEW(pool, ValueChange, header->agent_count);
    packer->bytes =
        POOL_NEW(pool, unsigned char, packed_state_most_bytes(&packer->last, header->agent_count));
    list_codes(packer);
    return packer;
}

static uint32_t *row_of(FramePacker *packer, int32_t id)
{
    const size_t slot = hash_table_add(&packer->rows_by_id, (uint64_t)(uint32_t)id + 1);
    return &packer->rows_by_id.values[slot];
}

// Its row in the last frame, or that frame's count.
static uint32_t find_row(FramePacker *packer, int32_t id, uint32_t likely)
{
    enum { NEARBY = 8 };
    const PackedRows *rows = &packer->last.rows;
    for (uint32_t row = likely; row < rows->count && row - likely < NEARBY; row++) {
        if (rows->ids[row] == id)
            return row;
    }
    for (uint32_t row = 0; !packer->is_indexed && row < rows->count; row++)
        *row_of(packer, rows->ids[row]) = row;
    packer->is_indexed = true;
    const uint32_t row = *row_of(packer, id);
    return row < rows->count && rows->ids[row] == id ? row : rows->count;
}

static bool pack_newcomer(PackedState *last, const Frame *frame, uint32_t row, Newcomer *before,
                          BitWriter *bits)
{
    const double scale = last->scale;
    const Newcomer newcomer = {frame->ids[row], position_steps(frame->x[row], scale),
                               position_steps(frame->y[row], scale)};
    if (!steps_are_in_range(newcomer.x, newcomer.y))
        return false;
    bits_put_number(bits, 0, 0);
    bits_put_number(bits, fold_sign((int64_t)newcomer.id - before->id), 0);
    bits_put_number(bits, fold_sign(newcomer.x - before->x), NEWCOMER_ORDER);
    bits_put_number(bits, fold_sign(newcomer.y - before->y), NEWCOMER_ORDER);
    packed_state_admit(last, newcomer);
    *before = newcomer;
    return true;
}

// Says who is present, as newcomers and runs of the last frame's rows.
static bool pack_people(FramePacker *packer, const Frame *frame, BitWriter *bits)
{
    PackedState *last = &packer->last;
    PackedRows *rows = &last->rows;
    if (frame->count <= rows->count &&
        memcmp(frame->ids, rows->ids, frame->count * sizeof *rows->ids) == 0) {
        bits_put_number(bits, frame->count, 0);
        bits_put_number(bits, 0, 0);
        rows->count = frame->count;
        return true;
    }
    packer->is_indexed = false;
    Newcomer before = {0};
    for (uint32_t row = 0, run_end = 0; row < frame->count; row = last->next.count) {
        const uint32_t first = find_row(packer, frame->ids[row], run_end);
        uint32_t run = 0;
        while (row + run < frame->count && first + run < rows->count &&
               frame->ids[row + run] == rows->ids[first + run])
            run++;
        if (run > 0) {
            bits_put_number(bits, run, 0);
            bits_put_number(bits, fold_sign((int64_t)first - run_end), 0);
            packed_state_keep(last, first, run);
            run_end = first + run;
        } else if (!pack_newcomer(last, frame, row, &before, bits)) {
            return false;
        }
    }
    packed_state_take_next(last);
    return true;
}

// These loops work on a copy of the writer, which the bytes that they store cannot then change.
static bool pack_positions(FramePacker *packer, const Frame *frame, BitWriter *writer)
{
    BitWriter bits = *writer;
    const double scale = packer->last.scale;
    const double *xs = frame->x;
    const double *ys = frame->y;
    PackedTrack *track = packer->last.rows.tracks;
    for (size_t row = 0, count = frame->count; row < count; row++, track++) {
        const int64_t x = position_steps(xs[row], scale);
        const int64_t y = position_steps(ys[row], scale);
        if (!steps_are_in_range(x, y))
            return false;
        const PackedTrack was = *track;
        const uint64_t off_x = fold_sign(x - was.x - was.dx);
        const uint64_t off_y = fold_sign(y - was.y - was.dy);
        *track = (PackedTrack){x, y, x - was.x, y - was.y, next_order(off_x, off_y)};
        if (__builtin_expect(was.order < COMMON_ORDERS && (off_x | off_y) < COMMON_NUMBERS, true)) {
            const ShortCode first = packer->common[was.order][off_x];
            const ShortCode second = packer->common[was.order][off_y];
            bits_put(&bits, first.bits | second.bits << first.count, first.count + second.count);
        } else {
            bits_put_number(&bits, off_x, was.order);
            bits_put_number(&bits, off_y, was.order);
        }
    }
    *writer = bits;
    return true;
}

static void pack_headings(const ShortCode *turns, uint32_t *known, const float *degrees,
                          size_t count, BitWriter *writer)
{
    BitWriter bits = *writer;
    for (size_t row = 0; row < count; row++) {
        const uint32_t steps = heading_steps(degrees[row]);
        const ShortCode code = turns[steps - known[row] + (steps < known[row] ? HEADING_STEPS : 0)];
        known[row] = steps;
        bits_put(&bits, code.bits, code.count);
    }
    *writer = bits;
}

// Reals are taken as their bits, so that they stay exact.
static inline uint32_t value_bits(const void *values, size_t row, size_t size)
{
    if (size == 1)
        return ((const uint8_t *)values)[row];
    uint32_t bits = 0;
    memcpy(&bits, (const char *)values + row * sizeof bits, sizeof bits);
    return bits;
}

static size_t find_changes(const void *known, const void *values, size_t count, size_t size,
                           ValueChange *changes)
{
    enum { STRETCH_BYTES = 16 }; // most have no change
    const size_t stretch = size == 1 ? STRETCH_BYTES : STRETCH_BYTES / sizeof(uint32_t);
    size_t found = 0;
    for (size_t first = 0; first < count; first += stretch) {
        if (first + stretch <= count &&
            memcmp((const char *)known + first * size, (const char *)values + first * size,
                   STRETCH_BYTES) == 0)
            continue;
        for (size_t row = first; row < first + stretch && row < count; row++) {
            const uint32_t change = value_bits(values, row, size) - value_bits(known, row, size);
            if (change != 0)
                changes[found++] =
                    (ValueChange){(uint32_t)row, (uint32_t)fold_sign((int32_t)change)};
        }
    }
    return found;
}

static void pack_changes(const ValueChange *changes, size_t count, BitWriter *bits)
{
    bits_put_number(bits, count, 0);
    if (count == 0)
        return;
    size_t lengths = 0;
    for (size_t i = 0; i < count; i++)
        lengths += bit_length(changes[i].folded);
    const unsigned order = (unsigned)(lengths / count);
    bits_put_number(bits, order, 0);
    for (size_t i = 0, next_row = 0; i < count; next_row = changes[i++].row + 1) {
        bits_put_number(bits, changes[i].row - next_row, 0);
        bits_put_number(bits, changes[i].folded, order);
    }
}

static void pack_channels(FramePacker *packer, const Frame *frame, BitWriter *bits)
{
    const PackedState *last = &packer->last;
    for (size_t rank = 0; rank < last->channel_count; rank++) {
        const size_t c = last->by_name[rank];
        void *known = last->rows.values[c];
        const void *values = frame->channels[c];
        if (channel_is_rounded(&last->channels[c])) {
            pack_headings(packer->turns, known, values, frame->count, bits);
            continue;
        }
        const size_t size = channel_size(&last->channels[c]);
        const size_t found = find_changes(known, values, frame->count, size, packer->changes);
        pack_changes(packer->changes, found, bits);
        if (found > 0)
            memcpy(known, values, frame->count * size);
    }
}

const unsigned char *packer_pack(FramePacker *packer, const Frame *frame, size_t *size)
{
    if (packer->frames++ % BLOCK_FRAMES == 0 || frame->count == 0)
        packer->last.rows.count = 0;
    BitWriter bits = {.at = packer->bytes};
    if (frame->count > 0) {
        if (frame->count > packer->agent_count || !pack_people(packer, frame, &bits) ||
            !pack_positions(packer, frame, &bits))
            return NULL;
        pack_channels(packer, frame, &bits);
    }
    *size = (size_t)(bits.at - packer->bytes) + (bits.used > 0);
    return packer->bytes;
}
