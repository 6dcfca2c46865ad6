// What a trace holds. throng-trace(5) gives its layout in the file.
#ifndef THRONG_IO_TRACE_TRACE_H
#define THRONG_IO_TRACE_TRACE_H

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

enum { ORDINARY_TRACE_VERSION = 1, SMALL_TRACE_VERSION = 2 };

enum { MAX_CHANNELS = 32, EVENT_AGENTS = 4, NOBODY = -1, NOWHERE = -1 };

#define MAX_TRACE_FPS 1e5

// Of a small trace, in metres.
#define FINEST_PRECISION 1e-6
#define COARSEST_PRECISION 1.0

// The `model` of a trace that was converted from another file, and not simulated.
#define IMPORT_MODEL "import"

// The column of /agents that is 1 for a visitor. A run without one lacks it.
#define VISITOR_COLUMN "visitor"

typedef enum {
    CHANNEL_REAL,  // float
    CHANNEL_WHOLE, // int32_t
    CHANNEL_NAMED, // uint8_t, an index into `names`
} ChannelType;

typedef struct {
    const char *name, *unit, *description;
    ChannelType type;
    const char *const *names; // ends with NULL
} Channel;

static inline size_t channel_size(const Channel *channel)
{
    return channel->type == CHANNEL_NAMED ? 1 : 4;
}

// Has no padding, so equal events have equal bytes.
typedef struct {
    double time;
    uint16_t kind, detail;        // indices into the header's lists
    int32_t place;                // a waypoint's row, or NOWHERE
    int32_t agents[EVENT_AGENTS]; // ids, then NOBODY
    double value;
} Event;

typedef struct {
    const char *name;
    const double *values;
    size_t stride; // from one agent's value to the next
} AgentColumn;

static inline double agent_value(const AgentColumn *column, uint32_t agent)
{
    return column->values[agent * column->stride];
}

typedef struct {
    const char *name, *text;
} TraceInput;

// All that is known before the first frame.
typedef struct {
    const char *model, *wkt;
    uint64_t seed;
    double fps;
    bool is_wide; // positions are float64, not float32; a small trace reads as wide
    const Channel *channels;
    size_t channel_count;
    const char *const *event_kinds, *const *event_details; // each ends with NULL
    uint32_t agent_count;
    const int32_t *ids;
    const AgentColumn *columns;
    size_t column_count;
    const TraceInput *inputs;
    size_t input_count;
    double precision; // above 0 for a small trace, which rounds positions to so many metres
} TraceHeader;

// Arrays have an entry for each agent present.
typedef struct {
    int32_t number;
    uint32_t count;
    const int32_t *ids;
    const double *x, *y;
    const void *channels[MAX_CHANNELS];
} Frame;

enum { METRIC_NAME_SIZE = 320 };

typedef struct {
    char name[METRIC_NAME_SIZE];
    double value; // NAN when undefined
} Metric;

// Starts zeroed; release `metrics.items` with free().
typedef struct {
    char status[16], state_hash[17];
    LIST(Metric) metrics;
} Summary;

#endif
