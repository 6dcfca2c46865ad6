// vector/instructions.h in plain C, for any processor.
#ifndef THRONG_ENGINE_LOCOMOTION_VECTOR_SETS_ONE_LANE_H
#define THRONG_ENGINE_LOCOMOTION_VECTOR_SETS_ONE_LANE_H

ALWAYS_INLINE Floats splat(float value)
{
    return (Floats){value};
}

ALWAYS_INLINE Floats least(Floats a, Floats b)
{
    return splat(min_float(a[0], b[0]));
}

ALWAYS_INLINE Floats greatest(Floats a, Floats b)
{
    return splat(max_float(a[0], b[0]));
}

ALWAYS_INLINE Floats square_root(Floats a)
{
    return splat(sqrtf(a[0]));
}

ALWAYS_INLINE Integers whole_part(Floats a)
{
    return (Integers){(int32_t)a[0]};
}

ALWAYS_INLINE Floats pick(Mask mask, Floats yes, Floats no)
{
    return splat(lane_bits(mask) != 0 ? yes[0] : no[0]);
}

ALWAYS_INLINE Floats pick_by_sign(Floats sign, Floats negative, Floats positive)
{
    return splat(signbit(sign[0]) ? negative[0] : positive[0]);
}

ALWAYS_INLINE Floats permute(Floats a, Integers sources)
{
    return splat(a[sources[0]]);
}

ALWAYS_INLINE uint32_t lane_bits(Mask mask)
{
    return float_bits(mask[0]) >> 31;
}

ALWAYS_INLINE float least_lane(Floats a)
{
    return a[0];
}

ALWAYS_INLINE void load_fields(const void *records, const RecordOffsets *offsets, Floats *fields)
{
    const FourFloats record = load_record(records, offsets->bytes[0]);
    for (int i = 0; i < 4; i++)
        fields[i] = splat(record[i]);
}

ALWAYS_INLINE void store_fields(void *records, const RecordOffsets *offsets, const Floats *fields)
{
    store_record(records, offsets->bytes[0],
                 (FourFloats){fields[0][0], fields[1][0], fields[2][0], fields[3][0]});
}

ALWAYS_INLINE size_t append_offsets(uint32_t *list, size_t count, Integers first, uint32_t bits)
{
    list[count] = (uint32_t)first[0];
    return count + bits;
}

ALWAYS_INLINE Integers comparable_key(Integers key, Integers bound)
{
    (void)bound;
    return key;
}

ALWAYS_INLINE Integers lower_key(Integers a, Integers b)
{
    return (Integers){(int32_t)min_u32((uint32_t)a[0], (uint32_t)b[0])};
}

ALWAYS_INLINE Integers higher_key(Integers a, Integers b)
{
    return (Integers){(int32_t)max_u32((uint32_t)a[0], (uint32_t)b[0])};
}

#endif
