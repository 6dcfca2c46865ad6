// How a small trace rounds positions and headings to whole steps. Rounding what was read from one
// gives the same steps again.
#ifndef THRONG_IO_TRACE_ROUNDING_H
#define THRONG_IO_TRACE_ROUNDING_H

#include "io/trace/trace.h"

#include <math.h>
#include <string.h>

// Up to here, a position in metres is exact enough to tell its step.
#define MOST_POSITION_STEPS (INT64_C(1) << 50)

// Steps 0 to 1024 are -180 to 180 degrees, and one more stands for no heading.
enum { STEPS_IN_HALF_TURN = 512, NO_HEADING = 2 * STEPS_IN_HALF_TURN + 1, HEADING_STEPS };

// To the nearest, and to the even one on a tie. The sum has no bits for a fraction, so its last
// ones are the whole number; rint() would be a call without SSE4. From 2^51 on, and for NAN, the
// result is just some number that is at least as far from 0.
static inline int64_t nearest_whole(double value)
{
    const double sums[] = {value + 0x1.8p52, 0x1.8p52};
    uint64_t bits[2];
    memcpy(bits, sums, sizeof bits);
    return (int64_t)(bits[0] - bits[1]);
}

// `scale` is 1 / precision.
static inline int64_t position_steps(double metres, double scale)
{
    return nearest_whole(metres * scale);
}

static inline bool steps_are_in_range(int64_t x, int64_t y)
{
    return x >= -MOST_POSITION_STEPS && x <= MOST_POSITION_STEPS && y >= -MOST_POSITION_STEPS &&
           y <= MOST_POSITION_STEPS;
}

// Dividing gives 1.234 for 1234 mm, where multiplying by 0.001 may be a bit off.
static inline double position_metres(int64_t steps, double scale)
{
    return (double)steps / scale;
}

static inline uint32_t heading_steps(float degrees)
{
    if (!(fabsf(degrees) <= 180)) {
        if (!isfinite(degrees))
            return NO_HEADING;
        degrees = remainderf(degrees, 360);
    }
    return (uint32_t)(nearest_whole(degrees * (STEPS_IN_HALF_TURN / 180.0)) + STEPS_IN_HALF_TURN);
}

static inline float heading_degrees(uint32_t steps)
{
    return steps == NO_HEADING ? NAN : (float)steps * (180.0F / STEPS_IN_HALF_TURN) - 180;
}

// Every other channel is stored exactly.
static inline bool channel_is_rounded(const Channel *channel)
{
    return channel->type == CHANNEL_REAL && strcmp(channel->name, "heading") == 0;
}

// A coordinate as it is read back from a trace, small or not, that was written with this header.
static inline double position_as_stored(const TraceHeader *header, double metres)
{
    if (header->precision == 0)
        return header->is_wide ? metres : (float)metres;
    const double scale = 1 / header->precision;
    return position_metres(position_steps(metres, scale), scale);
}

#endif
