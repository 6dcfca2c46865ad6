// vector/instructions.h in AVX-512, of which it needs the parts F and DQ.
#ifndef THRONG_ENGINE_LOCOMOTION_VECTOR_SETS_AVX512_H
#define THRONG_ENGINE_LOCOMOTION_VECTOR_SETS_AVX512_H

#include <immintrin.h>

ALWAYS_INLINE Floats splat(float value)
{
    return _mm512_set1_ps(value);
}

ALWAYS_INLINE Floats least(Floats a, Floats b)
{
    return _mm512_min_ps(a, b);
}

ALWAYS_INLINE Floats greatest(Floats a, Floats b)
{
    return _mm512_max_ps(a, b);
}

ALWAYS_INLINE Floats square_root(Floats a)
{
    return _mm512_sqrt_ps(a);
}

ALWAYS_INLINE Integers whole_part(Floats a)
{
    return (Integers)_mm512_cvttps_epi32(a);
}

ALWAYS_INLINE Floats pick(Mask mask, Floats yes, Floats no)
{
    enum { SECOND_WHERE_FIRST_ELSE_THIRD = 0xca };
    return (Floats)_mm512_ternarylogic_epi32((__m512i)mask, (__m512i)yes, (__m512i)no,
                                             SECOND_WHERE_FIRST_ELSE_THIRD);
}

ALWAYS_INLINE Floats pick_by_sign(Floats sign, Floats negative, Floats positive)
{
    return _mm512_mask_blend_ps(_mm512_movepi32_mask((__m512i)sign), positive, negative);
}

ALWAYS_INLINE Floats permute(Floats a, Integers sources)
{
    return _mm512_permutexvar_ps((__m512i)sources, a);
}

ALWAYS_INLINE uint32_t lane_bits(Mask mask)
{
    return _mm512_movepi32_mask((__m512i)mask);
}

ALWAYS_INLINE float least_lane(Floats a)
{
    return _mm512_reduce_min_ps(a);
}

// Each quarter of the registers on its own.
ALWAYS_INLINE void transpose(const Floats *rows, Floats *columns)
{
    const Floats front_01 = _mm512_unpacklo_ps(rows[0], rows[1]);
    const Floats front_23 = _mm512_unpacklo_ps(rows[2], rows[3]);
    const Floats back_01 = _mm512_unpackhi_ps(rows[0], rows[1]);
    const Floats back_23 = _mm512_unpackhi_ps(rows[2], rows[3]);
    columns[0] = _mm512_shuffle_ps(front_01, front_23, 0x44);
    columns[1] = _mm512_shuffle_ps(front_01, front_23, 0xee);
    columns[2] = _mm512_shuffle_ps(back_01, back_23, 0x44);
    columns[3] = _mm512_shuffle_ps(back_01, back_23, 0xee);
}

ALWAYS_INLINE void load_fields(const void *records, const RecordOffsets *offsets, Floats *fields)
{
    Floats rows[4];
    for (int i = 0; i < 4; i++) {
        rows[i] = _mm512_castps128_ps512(load_record(records, offsets->bytes[i]));
        rows[i] = _mm512_insertf32x4(rows[i], load_record(records, offsets->bytes[i + 4]), 1);
        rows[i] = _mm512_insertf32x4(rows[i], load_record(records, offsets->bytes[i + 8]), 2);
        rows[i] = _mm512_insertf32x4(rows[i], load_record(records, offsets->bytes[i + 12]), 3);
    }
    transpose(rows, fields);
}

ALWAYS_INLINE void store_fields(void *records, const RecordOffsets *offsets, const Floats *fields)
{
    Floats rows[4];
    transpose(fields, rows);
    for (int i = 3; i >= 0; i--)
        store_record(records, offsets->bytes[i + 12], _mm512_extractf32x4_ps(rows[i], 3));
    for (int i = 3; i >= 0; i--)
        store_record(records, offsets->bytes[i + 8], _mm512_extractf32x4_ps(rows[i], 2));
    for (int i = 3; i >= 0; i--)
        store_record(records, offsets->bytes[i + 4], _mm512_extractf32x4_ps(rows[i], 1));
    for (int i = 3; i >= 0; i--)
        store_record(records, offsets->bytes[i], _mm512_castps512_ps128(rows[i]));
}

ALWAYS_INLINE size_t append_offsets(uint32_t *list, size_t count, Integers first, uint32_t bits)
{
    const Integers lanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const __m512i offsets = (__m512i)(first + lanes * RECORD_BYTES);
    _mm512_storeu_si512(list + count,
                        _mm512_mask_compress_epi32(offsets, (__mmask16)bits, offsets));
    return count + (size_t)_mm_popcnt_u32(bits);
}

ALWAYS_INLINE Integers comparable_key(Integers key, Integers bound)
{
    (void)bound;
    return key;
}

ALWAYS_INLINE Integers lower_key(Integers a, Integers b)
{
    return (Integers)_mm512_min_epu32((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE Integers higher_key(Integers a, Integers b)
{
    return (Integers)_mm512_max_epu32((__m512i)a, (__m512i)b);
}

#endif
