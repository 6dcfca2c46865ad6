// What differs between instruction sets: the number of lanes, and the few operations that GCC's
// vector extensions lack. Each set's header defines these, and no other file uses intrinsics.
#ifndef THRONG_ENGINE_LOCOMOTION_VECTOR_INSTRUCTIONS_H
#define THRONG_ENGINE_LOCOMOTION_VECTOR_INSTRUCTIONS_H

#include "engine/locomotion/kernel.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

// IN_KERNEL(name) keeps a function of one instruction set apart from those of the others.
#if defined(ONE_LANE) || !(defined(__x86_64__) || defined(__aarch64__))
#define IN_KERNEL(name) name##_scalar
#define INSTRUCTION_SET "engine/locomotion/vector/sets/one_lane.h"
#define LANES 1
#elif defined(__aarch64__)
#define IN_KERNEL(name) name##_neon
#define INSTRUCTION_SET "engine/locomotion/vector/sets/neon.h"
#define LANES 4
#elif defined(AVX2_LANES)
#define IN_KERNEL(name) name##_avx2
#define INSTRUCTION_SET "engine/locomotion/vector/sets/avx2.h"
#define LANES 8
#else
#define IN_KERNEL(name) name##_sse2
#define INSTRUCTION_SET "engine/locomotion/vector/sets/sse2.h"
#define LANES 4
#endif

#define IN_LANES __attribute__((vector_size(LANES * sizeof(float))))
typedef float IN_LANES Floats;
typedef int32_t IN_LANES Integers;
typedef Floats Mask; // all bits set in the lanes where a condition holds, and none in the others

ALWAYS_INLINE Floats splat(float value);

// min_float and max_float: each gives `b` if the two are equal, or if either is NAN.
ALWAYS_INLINE Floats least(Floats a, Floats b);
ALWAYS_INLINE Floats greatest(Floats a, Floats b);

ALWAYS_INLINE Floats square_root(Floats a);

ALWAYS_INLINE Floats pick(Mask mask, Floats yes, Floats no);

// signbit(sign) ? negative : positive
ALWAYS_INLINE Floats pick_by_sign(Floats sign, Floats negative, Floats positive);

// A bit for each lane, with the first lane lowest.
ALWAYS_INLINE uint32_t lane_bits(Mask mask);

// The least of all the lanes, none of which is NAN.
ALWAYS_INLINE float least_lane(Floats a);

// Fills `fields` with the four floats of each lane's record.
ALWAYS_INLINE void transpose(const float *records, const uint32_t *slots, Floats *fields);

// Keys are ordered as unsigned numbers. A key must pass through `comparable_key` first, which may
// replace it by `bound` if it is higher. `bound` has the bits of a positive float.
ALWAYS_INLINE Integers comparable_key(Integers key, Integers bound);
ALWAYS_INLINE Integers lower_key(Integers a, Integers b);
ALWAYS_INLINE Integers higher_key(Integers a, Integers b);

#include INSTRUCTION_SET

#endif
