// Several agents at once, one to a lane. These mirror base/vec2.h operation for operation, so they
// give the same bits however many lanes there are. Floats take + - * / and [lane] as they are.
//
// The Makefile compiles each source in a folder named `vector` once for each instruction set. A
// file elsewhere may define ONE_LANE first, and then gets a single lane that any CPU can run.
#ifndef THRONG_ENGINE_LOCOMOTION_VECTOR_LANES_H
#define THRONG_ENGINE_LOCOMOTION_VECTOR_LANES_H

#include "engine/locomotion/vector/instructions.h"

typedef struct {
    Floats x, y;
} Vectors;

// gcc 8 takes the result of an operator as an argument, but not in an initialiser.
ALWAYS_INLINE Vectors vectors(Floats x, Floats y)
{
    return (Vectors){x, y};
}

// LANES floats in a row, of any alignment.
ALWAYS_INLINE Floats load_floats(const float *floats)
{
    Floats loaded;
    memcpy(&loaded, floats, sizeof loaded);
    return loaded;
}

ALWAYS_INLINE Mask less_than(Floats a, Floats b)
{
    return (Mask)(a < b);
}

ALWAYS_INLINE Mask greater_than(Floats a, Floats b)
{
    return (Mask)(a > b);
}

ALWAYS_INLINE Mask equal(Floats a, Floats b)
{
    return (Mask)(a == b);
}

// Unsigned, unlike a comparison's result. With that type, gcc 8 would merge two comparisons of the
// same operands, and spoil other uses of them.
typedef uint32_t IN_LANES MaskBits;

// Given a mask and any floats, it keeps them where the mask holds, and gives +0 elsewhere.
ALWAYS_INLINE Mask both(Mask a, Mask b)
{
    return (Mask)((MaskBits)a & (MaskBits)b);
}

ALWAYS_INLINE Mask either(Mask a, Mask b)
{
    return (Mask)((MaskBits)a | (MaskBits)b);
}

ALWAYS_INLINE Mask unless(Mask a, Mask exception)
{
    return (Mask)((MaskBits)a & ~(MaskBits)exception);
}

ALWAYS_INLINE Mask all_lanes(void)
{
    return (Mask) ~(MaskBits){0};
}

ALWAYS_INLINE Integers lane_numbers(void)
{
    Integers numbers = {0};
    for (int32_t lane = 0; lane < LANES; lane++)
        numbers[lane] = lane;
    return numbers;
}

ALWAYS_INLINE Mask first_lanes(uint32_t count)
{
    return (Mask)(lane_numbers() < (int32_t)count);
}

ALWAYS_INLINE Floats clamp(Floats a, float low, float high)
{
    return least(greatest(a, splat(low)), splat(high));
}

ALWAYS_INLINE Floats magnitude(Floats a)
{
    return unless(a, splat(-0.0F));
}

ALWAYS_INLINE Vectors pick_vectors(Mask mask, Vectors yes, Vectors no)
{
    return vectors(pick(mask, yes.x, no.x), pick(mask, yes.y, no.y));
}

ALWAYS_INLINE Vectors add(Vectors a, Vectors b)
{
    return vectors(a.x + b.x, a.y + b.y);
}

ALWAYS_INLINE Vectors sub(Vectors a, Vectors b)
{
    return vectors(a.x - b.x, a.y - b.y);
}

ALWAYS_INLINE Vectors scale(Vectors a, Floats factor)
{
    return vectors(a.x * factor, a.y * factor);
}

ALWAYS_INLINE Floats dot(Vectors a, Vectors b)
{
    return a.x * b.x + a.y * b.y;
}

ALWAYS_INLINE Floats cross(Vectors a, Vectors b)
{
    return a.x * b.y - a.y * b.x;
}

ALWAYS_INLINE Vectors left_of(Vectors a)
{
    return vectors(-a.y, a.x);
}

ALWAYS_INLINE Vectors limit(Vectors a, Floats longest)
{
    const Floats length = square_root(dot(a, a));
    return pick_vectors(greater_than(length, longest), scale(a, longest / length), a);
}

// Records of four floats (Body, Intent or PreferredVelocity), turned so that a lane holds a record.
typedef struct {
    Vectors front, back;
} Records;

ALWAYS_INLINE Records gather(const void *records, const RecordOffsets *offsets)
{
    Floats fields[4];
    load_fields(records, offsets, fields);
    return (Records){{fields[0], fields[1]}, {fields[2], fields[3]}};
}

ALWAYS_INLINE void scatter(void *records, const RecordOffsets *offsets, Vectors front, Vectors back)
{
    const Floats fields[] = {front.x, front.y, back.x, back.y};
    store_fields(records, offsets, fields);
}

// Of the first `count` records. Spare lanes repeat the last.
ALWAYS_INLINE RecordOffsets offsets_in_a_row(uint32_t count)
{
    RecordOffsets offsets;
    for (uint32_t lane = 0; lane < LANES; lane++)
        offsets.bytes[lane] = (size_t)RECORD_BYTES * min_u32(lane, count - 1);
    return offsets;
}

// These two give a full block, which nearly all are, constant offsets.
ALWAYS_INLINE Records gather_row(const void *first, uint32_t count)
{
    const RecordOffsets full = offsets_in_a_row(LANES);
    if (count == LANES)
        return gather(first, &full);
    const RecordOffsets part = offsets_in_a_row(count);
    return gather(first, &part);
}

ALWAYS_INLINE void scatter_row(void *first, uint32_t count, Vectors front, Vectors back)
{
    const RecordOffsets full = offsets_in_a_row(LANES);
    if (count == LANES) {
        scatter(first, &full, front, back);
        return;
    }
    const RecordOffsets part = offsets_in_a_row(count);
    scatter(first, &part, front, back);
}

#endif
