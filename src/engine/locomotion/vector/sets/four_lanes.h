// What the instruction sets with four lanes share.
#ifndef THRONG_ENGINE_LOCOMOTION_VECTOR_SETS_FOUR_LANES_H
#define THRONG_ENGINE_LOCOMOTION_VECTOR_SETS_FOUR_LANES_H

ALWAYS_INLINE void transpose(const Floats *rows, Floats *columns);

ALWAYS_INLINE Floats permute(Floats a, Integers sources)
{
    return (Floats){a[sources[0]], a[sources[1]], a[sources[2]], a[sources[3]]};
}

ALWAYS_INLINE void load_fields(const void *records, const RecordOffsets *offsets, Floats *fields)
{
    Floats rows[LANES];
    for (int lane = 0; lane < LANES; lane++)
        rows[lane] = load_record(records, offsets->bytes[lane]);
    transpose(rows, fields);
}

ALWAYS_INLINE void store_fields(void *records, const RecordOffsets *offsets, const Floats *fields)
{
    Floats rows[LANES];
    transpose(fields, rows);
    for (int lane = LANES - 1; lane >= 0; lane--)
        store_record(records, offsets->bytes[lane], rows[lane]);
}

ALWAYS_INLINE size_t append_offsets(uint32_t *list, size_t count, Integers first, uint32_t bits)
{
    static const uint8_t BIT_COUNTS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    static const Integers SET_BITS[16] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    const Integers chosen = first + SET_BITS[bits] * RECORD_BYTES;
    memcpy(list + count, &chosen, sizeof chosen);
    return count + BIT_COUNTS[bits];
}

#endif
