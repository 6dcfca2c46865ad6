// vector/instructions.h in SSE2, which every x86-64 processor has.
#ifndef THRONG_ENGINE_LOCOMOTION_VECTOR_SETS_SSE2_H
#define THRONG_ENGINE_LOCOMOTION_VECTOR_SETS_SSE2_H

#include "engine/locomotion/vector/sets/four_lanes.h"

#include <immintrin.h>

ALWAYS_INLINE Floats splat(float value)
{
    return _mm_set1_ps(value);
}

ALWAYS_INLINE Floats least(Floats a, Floats b)
{
    return _mm_min_ps(a, b);
}

ALWAYS_INLINE Floats greatest(Floats a, Floats b)
{
    return _mm_max_ps(a, b);
}

ALWAYS_INLINE Floats square_root(Floats a)
{
    return _mm_sqrt_ps(a);
}

ALWAYS_INLINE Integers whole_part(Floats a)
{
    return (Integers)_mm_cvttps_epi32(a);
}

ALWAYS_INLINE Floats pick(Mask mask, Floats yes, Floats no)
{
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}

ALWAYS_INLINE Floats pick_by_sign(Floats sign, Floats negative, Floats positive)
{
    return pick((Mask)((Integers)sign >> 31), negative, positive);
}

ALWAYS_INLINE uint32_t lane_bits(Mask mask)
{
    return (uint32_t)_mm_movemask_ps(mask);
}

ALWAYS_INLINE float least_lane(Floats a)
{
    a = least(a, _mm_movehl_ps(a, a));
    return min_float(a[0], a[1]);
}

ALWAYS_INLINE void transpose(const Floats *rows, Floats *columns)
{
    for (int lane = 0; lane < LANES; lane++)
        columns[lane] = rows[lane];
    _MM_TRANSPOSE4_PS(columns[0], columns[1], columns[2], columns[3]);
}

// SSE2 has no minimum of integers, but positive floats have the order of their bits. The keys that
// the neighbour search makes are otherwise NAN, which gives way to the bound.
ALWAYS_INLINE Integers comparable_key(Integers key, Integers bound)
{
    return (Integers)least((Floats)key, (Floats)bound);
}

ALWAYS_INLINE Integers lower_key(Integers a, Integers b)
{
    return (Integers)least((Floats)a, (Floats)b);
}

ALWAYS_INLINE Integers higher_key(Integers a, Integers b)
{
    return (Integers)greatest((Floats)a, (Floats)b);
}

#endif
