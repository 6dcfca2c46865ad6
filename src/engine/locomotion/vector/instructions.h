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
#elif defined(AVX512_LANES)
#define IN_KERNEL(name) name##_avx512
#define INSTRUCTION_SET "engine/locomotion/vector/sets/avx512.h"
#define LANES 16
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

// Body, SolverResult and the like have four floats, and are moved in one piece.
typedef float __attribute__((vector_size(4 * sizeof(float)))) FourFloats;
enum { RECORD_BYTES = sizeof(FourFloats) };

// Where each lane's record lies in an array of them.
typedef struct {
    size_t bytes[LANES];
} RecordOffsets;

ALWAYS_INLINE FourFloats load_record(const char *records, size_t offset)
{
    FourFloats record;
    memcpy(&record, records + offset, sizeof record);
    return record;
}

ALWAYS_INLINE void store_record(char *records, size_t offset, FourFloats record)
{
    memcpy(records + offset, &record, sizeof record);
}

ALWAYS_INLINE Floats splat(float value);

// min_float and max_float: each gives `b` if the two are equal, or if either is NAN.
ALWAYS_INLINE Floats least(Floats a, Floats b);
ALWAYS_INLINE Floats greatest(Floats a, Floats b);

ALWAYS_INLINE Floats square_root(Floats a);

// Rounds toward zero.
ALWAYS_INLINE Integers whole_part(Floats a);

ALWAYS_INLINE Floats pick(Mask mask, Floats yes, Floats no);

// signbit(sign) ? negative : positive
ALWAYS_INLINE Floats pick_by_sign(Floats sign, Floats negative, Floats positive);

// Lane i gets a[sources[i]].
ALWAYS_INLINE Floats permute(Floats a, Integers sources);

// A bit for each lane, with the first lane lowest.
ALWAYS_INLINE uint32_t lane_bits(Mask mask);

// The least of all the lanes, none of which is NAN.
ALWAYS_INLINE float least_lane(Floats a);

// Fills `fields` with the four floats of each lane's record.
ALWAYS_INLINE void load_fields(const void *records, const RecordOffsets *offsets, Floats *fields);

// The reverse. Of lanes that name the same record, the first is the one that counts.
ALWAYS_INLINE void store_fields(void *records, const RecordOffsets *offsets, const Floats *fields);

// For each lane whose bit is set, appends `first` plus RECORD_BYTES times the lane's number to a
// list that has room for LANES more. `first` is the same in every lane. Returns the new count.
ALWAYS_INLINE size_t append_offsets(uint32_t *list, size_t count, Integers first, uint32_t bits);

// Keys are ordered as unsigned numbers. A key must pass through `comparable_key` first, which may
// replace it by `bound` if it is higher. `bound` has the bits of a positive float.
ALWAYS_INLINE Integers comparable_key(Integers key, Integers bound);
ALWAYS_INLINE Integers lower_key(Integers a, Integers b);
ALWAYS_INLINE Integers higher_key(Integers a, Integers b);

#include INSTRUCTION_SET

#endif
