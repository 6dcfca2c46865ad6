// vector/instructions.h in AVX2, which most x86-64 processors have.
#ifndef THRONG_ENGINE_LOCOMOTION_VECTOR_SETS_AVX2_H
#define THRONG_ENGINE_LOCOMOTION_VECTOR_SETS_AVX2_H

#include <immintrin.h>

ALWAYS_INLINE Floats splat(float value)
{
    return _mm256_set1_ps(value);
}

ALWAYS_INLINE Floats least(Floats a, Floats b)
{
    return _mm256_min_ps(a, b);
}

ALWAYS_INLINE Floats greatest(Floats a, Floats b)
{
    return _mm256_max_ps(a, b);
}

ALWAYS_INLINE Floats square_root(Floats a)
{
    return _mm256_sqrt_ps(a);
}

ALWAYS_INLINE Integers whole_part(Floats a)
{
    return (Integers)_mm256_cvttps_epi32(a);
}

ALWAYS_INLINE Floats pick(Mask mask, Floats yes, Floats no)
{
    return _mm256_blendv_ps(no, yes, mask);
}

ALWAYS_INLINE Floats pick_by_sign(Floats sign, Floats negative, Floats positive)
{
    return _mm256_blendv_ps(positive, negative, sign);
}

ALWAYS_INLINE Floats permute(Floats a, Integers sources)
{
    return _mm256_permutevar8x32_ps(a, (__m256i)sources);
}

ALWAYS_INLINE uint32_t lane_bits(Mask mask)
{
    return (uint32_t)_mm256_movemask_ps(mask);
}

ALWAYS_INLINE float least_lane(Floats a)
{
    a = least(a, _mm256_permute2f128_ps(a, a, 1));
    a = least(a, _mm256_permute_ps(a, 0x4e));
    return least(a, _mm256_permute_ps(a, 0xb1))[0];
}

// Each half of the registers on its own.
ALWAYS_INLINE void transpose(const Floats *rows, Floats *columns)
{
    const Floats front_01 = _mm256_unpacklo_ps(rows[0], rows[1]);
    const Floats front_23 = _mm256_unpacklo_ps(rows[2], rows[3]);
    const Floats back_01 = _mm256_unpackhi_ps(rows[0], rows[1]);
    const Floats back_23 = _mm256_unpackhi_ps(rows[2], rows[3]);
    columns[0] = _mm256_shuffle_ps(front_01, front_23, 0x44);
    columns[1] = _mm256_shuffle_ps(front_01, front_23, 0xee);
    columns[2] = _mm256_shuffle_ps(back_01, back_23, 0x44);
    columns[3] = _mm256_shuffle_ps(back_01, back_23, 0xee);
}

ALWAYS_INLINE void load_fields(const void *records, const RecordOffsets *offsets, Floats *fields)
{
    Floats rows[4];
    // This is _mm256_loadu2_m128, which gcc lacks before version 10.
    for (int i = 0; i < 4; i++)
        rows[i] =
            _mm256_insertf128_ps(_mm256_castps128_ps256(load_record(records, offsets->bytes[i])),
                                 load_record(records, offsets->bytes[i + 4]), 1);
    transpose(rows, fields);
}

ALWAYS_INLINE void store_fields(void *records, const RecordOffsets *offsets, const Floats *fields)
{
    Floats rows[4];
    transpose(fields, rows);
    for (int i = 3; i >= 0; i--)
        store_record(records, offsets->bytes[i + 4], _mm256_extractf128_ps(rows[i], 1));
    for (int i = 3; i >= 0; i--)
        store_record(records, offsets->bytes[i], _mm256_castps256_ps128(rows[i]));
}

// A byte for each bit that is set, which holds RECORD_BYTES times the bit's number.
#define OFFSET_OF_BIT(bits, n)                                                                     \
    ((uint64_t)((bits) >> (n)&1) * RECORD_BYTES * (n)                                              \
     << 8 * __builtin_popcount((bits) % (1U << (n))))
#define OFFSETS_1(bits)                                                                            \
    (OFFSET_OF_BIT(bits, 1) | OFFSET_OF_BIT(bits, 2) | OFFSET_OF_BIT(bits, 3) |                    \
     OFFSET_OF_BIT(bits, 4) | OFFSET_OF_BIT(bits, 5) | OFFSET_OF_BIT(bits, 6) |                    \
     OFFSET_OF_BIT(bits, 7))
#define OFFSETS_4(n) OFFSETS_1(n), OFFSETS_1((n) + 1), OFFSETS_1((n) + 2), OFFSETS_1((n) + 3)
#define OFFSETS_16(n) OFFSETS_4(n), OFFSETS_4((n) + 4), OFFSETS_4((n) + 8), OFFSETS_4((n) + 12)
#define OFFSETS_64(n)                                                                              \
    OFFSETS_16(n), OFFSETS_16((n) + 16), OFFSETS_16((n) + 32), OFFSETS_16((n) + 48)

static const uint64_t OFFSETS_OF_BITS[256] = {OFFSETS_64(0U), OFFSETS_64(64U), OFFSETS_64(128U),
                                              OFFSETS_64(192U)};

ALWAYS_INLINE size_t append_offsets(uint32_t *list, size_t count, Integers first, uint32_t bits)
{
    const Integers chosen = first + (Integers)_mm256_cvtepu8_epi32(
                                        _mm_loadl_epi64((const void *)&OFFSETS_OF_BITS[bits]));
    memcpy(list + count, &chosen, sizeof chosen);
    return count + (size_t)_mm_popcnt_u32(bits);
}

ALWAYS_INLINE Integers comparable_key(Integers key, Integers bound)
{
    (void)bound;
    return key;
}

ALWAYS_INLINE Integers lower_key(Integers a, Integers b)
{
    return (Integers)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE Integers higher_key(Integers a, Integers b)
{
    return (Integers)_mm256_max_epu32((__m256i)a, (__m256i)b);
}

#endif
