// Maths that gives the same bits on every machine. glibc picks its exp, log and atan2 by CPU, so
// simulations use these, plain arithmetic and sqrt.
#ifndef THRONG_BASE_MATHS_H
#define THRONG_BASE_MATHS_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Compiles a function twice, and picks at run time. Its arithmetic, and so its result, is the same.
// clang 14 gives the clones names that other files cannot link to.
#if defined(__x86_64__) && !defined(__clang__)
#define WIDEST_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WIDEST_VECTORS
#endif

// Within a few units in the last place. portable_exp takes |x| < 700, portable_log x > 0.
double portable_exp(double x);
double portable_log(double x);

// Within 1e-15.
double portable_sine(double degrees);

// These two pick the same operand as the AVX2 instructions do when the operands are equal.
static inline float min_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float max_float(float a, float b)
{
    return a > b ? a : b;
}

static inline float clamp_float(float value, float low, float high)
{
    return min_float(max_float(value, low), high);
}

static inline size_t min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline uint32_t min_u32(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static inline uint32_t max_u32(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static inline uint32_t float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_from_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// NAN, which reports show as undefined, when there is nothing to divide by.
static inline double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : NAN;
}

// The direction of (x, y) in degrees anticlockwise from +x, in [-180, 180], to within 0.001.
static inline float portable_degrees(float x, float y)
{
    const float across = fabsf(x);
    const float up = fabsf(y);
    const float t = min_float(across, up) / max_float(max_float(across, up), 1e-30F);
    const float s = t * t;
    // Abramowitz and Stegun, 4.4.47.
    const float radians =
        t *
        (0.9998660F + s * (-0.3302995F + s * (0.1801410F + s * (-0.0851330F + s * 0.0208351F))));
    const float octant = radians * 57.29578F;
    const float quadrant = up > across ? 90.0F - octant : octant;
    return copysignf(x < 0 ? 180.0F - quadrant : quadrant, y);
}

#endif
