// vector/instructions.h in NEON, which every 64-bit Arm processor has.
#ifndef THRONG_ENGINE_LOCOMOTION_VECTOR_SETS_NEON_H
#define THRONG_ENGINE_LOCOMOTION_VECTOR_SETS_NEON_H

#include "engine/locomotion/vector/sets/four_lanes.h"

#include <arm_neon.h>

ALWAYS_INLINE Floats splat(float value)
{
    return vdupq_n_f32(value);
}

// NEON's own minimum and maximum differ from min_float and max_float for NAN and for -0.
ALWAYS_INLINE Floats least(Floats a, Floats b)
{
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

ALWAYS_INLINE Floats greatest(Floats a, Floats b)
{
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

ALWAYS_INLINE Floats square_root(Floats a)
{
    return vsqrtq_f32(a);
}

ALWAYS_INLINE Integers whole_part(Floats a)
{
    return vcvtq_s32_f32(a);
}

ALWAYS_INLINE Floats pick(Mask mask, Floats yes, Floats no)
{
    return vbslq_f32((uint32x4_t)mask, yes, no);
}

ALWAYS_INLINE Floats pick_by_sign(Floats sign, Floats negative, Floats positive)
{
    return pick((Mask)((Integers)sign >> 31), negative, positive);
}

ALWAYS_INLINE uint32_t lane_bits(Mask mask)
{
    return vaddvq_u32((uint32x4_t)mask & (uint32x4_t){1, 2, 4, 8});
}

ALWAYS_INLINE float least_lane(Floats a)
{
    return vminvq_f32(a);
}

ALWAYS_INLINE void transpose(const Floats *rows, Floats *columns)
{
    const Floats front_02 = vzip1q_f32(rows[0], rows[2]);
    const Floats front_13 = vzip1q_f32(rows[1], rows[3]);
    const Floats back_02 = vzip2q_f32(rows[0], rows[2]);
    const Floats back_13 = vzip2q_f32(rows[1], rows[3]);
    columns[0] = vzip1q_f32(front_02, front_13);
    columns[1] = vzip2q_f32(front_02, front_13);
    columns[2] = vzip1q_f32(back_02, back_13);
    columns[3] = vzip2q_f32(back_02, back_13);
}

ALWAYS_INLINE Integers comparable_key(Integers key, Integers bound)
{
    (void)bound;
    return key;
}

ALWAYS_INLINE Integers lower_key(Integers a, Integers b)
{
    return (Integers)vminq_u32((uint32x4_t)a, (uint32x4_t)b);
}

ALWAYS_INLINE Integers higher_key(Integers a, Integers b)
{
    return (Integers)vmaxq_u32((uint32x4_t)a, (uint32x4_t)b);
}

#endif
