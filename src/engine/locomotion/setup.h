// What locomotion is told before its first step.
#ifndef THRONG_ENGINE_LOCOMOTION_SETUP_H
#define THRONG_ENGINE_LOCOMOTION_SETUP_H

#include "math/geometry/edge_grid.h"

enum { MAX_NEIGHBOURS = 32 };

#define OVERLAP_DEPTH 0.05F // m; a slighter overlap of two bodies is not counted

// The keys of [motion] that every style has.
typedef struct {
    unsigned style; // an index into LOCOMOTIONS
    uint32_t neighbours;
    double neighbour_distance, time_horizon, max_speed, wall_horizon;
} MotionSettings;

// All give the same bits. Of those that a processor has, the last is the fastest.
typedef enum {
    KERNEL_AUTO,
    KERNEL_SCALAR,
    KERNEL_SSE2,
    KERNEL_AVX2,
    KERNEL_AVX512,
    KERNEL_NEON,
    KERNEL_COUNT
} Kernel;

typedef struct {
    MotionSettings settings;
    float radius, dt;
    const void *style_settings; // filled from the style's own section
    uint64_t seed;
    uint32_t noise_purpose; // the random stream to draw noise from
    const EdgeGrid *walls;  // from motion_wall_grid
    Kernel kernel;          // one that motion_has_kernel
    uint32_t threads;
    bool has_own_radii;   // in `crowd->radius`; walls still go by `radius`
    float largest_radius; // of those
    uint32_t most_ghosts;
} MotionSetup;

#endif
