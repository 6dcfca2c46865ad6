// What the kernels share. The scalar code is the definition; vector/ must match it bit for bit,
// so a change to any expression in one needs the same change, in the same order, in the other.
#ifndef THRONG_ENGINE_LOCOMOTION_KERNEL_H
#define THRONG_ENGINE_LOCOMOTION_KERNEL_H

#include "engine/locomotion/half_planes.h"
#include "engine/locomotion/locomotion.h"
#include "engine/locomotion/strips.h"

// Neighbours are ranked by squared distance without its last ten bits (0.1 mm at 2 m), then by
// slot. That frees those bits to hold an index, so the vector kernel can rank with min and max.
enum { RANK_STEP = 1024 };

static inline uint32_t distance_rank(float distance_sq)
{
    return float_bits(distance_sq) / RANK_STEP * RANK_STEP;
}

typedef struct {
    Vec2 position, velocity;
} Body;

typedef struct {
    Vec2 preferred;
    Vec2 noise;
} PreferredVelocity;

typedef struct {
    Vec2 velocity;
    float nearest_sq; // INFINITY with no neighbour
    float reach_sq;   // all the neighbours lay within this: where the next search starts
} SolverResult;

// One step's problem. Arrays are by slot.
struct SolverInput {
    uint32_t count, tick;
    Strips strips;
    Body *bodies;
    float *x, *y, *reach_sq;
    PreferredVelocity *desired;
    SolverResult *outcomes;
    float *least_gap;         // to any neighbour's body; NULL unless bodies differ in size
    const bool *has_departed; // by agent; NULL while nobody is departing
    void *style;              // the state that its Locomotion made

    const EdgeGrid *walls;
    uint32_t neighbours;
    float radius, dt, max_speed, neighbour_distance;
    float per_horizon, per_step, per_wall_horizon; // 1/s
    float per_parting;                             // 1/s: how soon bodies that overlap try to part
};

static inline bool is_departing(const SolverInput *input, uint32_t slot)
{
    return input->has_departed != NULL && input->has_departed[input->strips.agent[slot]];
}

typedef struct {
    uint32_t count;
    uint32_t slot[MAX_NEIGHBOURS + 1], rank[MAX_NEIGHBOURS + 1];
} Neighbours;

// Up to `most` others within `distance`, nearest first. Someone on the very same spot is left out.
void scalar_find_near(const SolverInput *input, Vec2 position, uint32_t most, float distance,
                      Neighbours *found);

static inline void scalar_find_neighbours(const SolverInput *input, uint32_t slot, uint32_t most,
                                          float distance, Neighbours *found)
{
    scalar_find_near(input, input->bodies[slot].position, most, distance, found);
}

// For SolverResult's `reach_sq`.
static inline float scalar_reach_sq(const SolverInput *input, const Neighbours *found)
{
    return found->count > 0 && found->count == input->neighbours
               ? float_from_bits(found->rank[found->count - 1])
               : input->neighbour_distance * input->neighbour_distance;
}

// A source in a folder named `vector` defines IN_KERNEL(name). The first macro declares all the
// solvers that this makes, with name_scalar for ONE_LANE. The second is a Locomotion's
// `solve_vector`.
#if defined(__x86_64__)
#define DECLARE_SOLVERS(name) Solver name##_scalar, name##_sse2, name##_avx2, name##_avx512
#define VECTOR_SOLVERS(name)                                                                       \
    {                                                                                              \
        [KERNEL_SSE2] = name##_sse2, [KERNEL_AVX2] = name##_avx2, [KERNEL_AVX512] = name##_avx512  \
    }
#elif defined(__aarch64__)
#define DECLARE_SOLVERS(name) Solver name##_scalar, name##_neon
#define VECTOR_SOLVERS(name)                                                                       \
    {                                                                                              \
        [KERNEL_NEON] = name##_neon                                                                \
    }
#else
#define DECLARE_SOLVERS(name) Solver name##_scalar
#define VECTOR_SOLVERS(name)                                                                       \
    {                                                                                              \
        NULL                                                                                       \
    }
#endif

// ORCA alone, and ORCA with the steering of pedestrian/steering.h.
DECLARE_SOLVERS(solve_plain);
DECLARE_SOLVERS(solve_steered);

#endif
