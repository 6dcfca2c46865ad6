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

ALWAYS_INLINE Floats pick(Mask mask, Floats yes, Floats no)
{
    return _mm256_blendv_ps(no, yes, mask);
}

ALWAYS_INLINE Floats pick_by_sign(Floats sign, Floats negative, Floats positive)
{
    return _mm256_blendv_ps(positive, negative, sign);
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

ALWAYS_INLINE void transpose(const float *records, const uint32_t *slots, Floats *fields)
{
    Floats pairs[4];
    // This is _mm256_loadu2_m128, which gcc lacks before version 10.
    for (int i = 0; i < 4; i++)
        pairs[i] = _mm256_insertf128_ps(
            _mm256_castps128_ps256(_mm_loadu_ps(records + (size_t)4 * slots[i])),
            _mm_loadu_ps(records + (size_t)4 * slots[i + 4]), 1);
    const Floats front_01 = _mm256_unpacklo_ps(pairs[0], pairs[1]);
    const Floats front_23 = _mm256_unpacklo_ps(pairs[2], pairs[3]);
    const Floats back_01 = _mm256_unpackhi_ps(pairs[0], pairs[1]);
    const Floats back_23 = _mm256_unpackhi_ps(pairs[2], pairs[3]);
    fields[0] = _mm256_shuffle_ps(front_01, front_23, 0x44);
    fields[1] = _mm256_shuffle_ps(front_01, front_23, 0xee);
    fields[2] = _mm256_shuffle_ps(back_01, back_23, 0x44);
    fields[3] = _mm256_shuffle_ps(back_01, back_23, 0xee);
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
