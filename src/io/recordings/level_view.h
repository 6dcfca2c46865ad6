// One level or one flight of a building's trace: its floor, and the people who are on it.
#ifndef THRONG_IO_RECORDINGS_LEVEL_VIEW_H
#define THRONG_IO_RECORDINGS_LEVEL_VIEW_H

#include "io/building/building.h"
#include "io/trace/trace.h"

// Leaves the building zeroed if the trace has no levels.
MUST_USE bool trace_building(const TraceHeader *header, Pool *pool, Building *building,
                             Error *error);

// The measure.level of the run that wrote the trace, or NULL.
const char *trace_measured_level(const TraceHeader *header, Pool *pool);

// As in a run, a level includes the nearer half of each of its flights.
typedef struct {
    const TraceHeader *header;
    const Building *building;
    const char *name;
    uint32_t level;       // NO_LEVEL for a flight
    const Flight *flight; // NULL for a level
    size_t z_channel, level_channel;
} LevelView;

// The building must be the one that trace_building read from this header.
LevelView level_view_of(const TraceHeader *header, const Building *building, uint32_t level);

// Finds a level, or else a flight, by its name. The error lists the levels.
MUST_USE bool level_view_find(const TraceHeader *header, const Building *building, const char *name,
                              LevelView *view, Error *error);

// "level 2" or "flight east".
const char *level_view_words(const LevelView *view, Pool *pool);

// Whether a name from a table means this level or flight.
bool level_view_is_named(const LevelView *view, const char *name);

typedef enum {
    FLOOR_OF_PEOPLE, // where those in the view can be
    FLOOR_OF_WALLS,  // goes on where people pass out of the view, so that no wall stands there
} ViewFloor;

// NULL on failure.
MUST_USE const char *level_view_wkt(const LevelView *view, ViewFloor floor, Pool *pool,
                                    Error *error);

// Room for the rows of one frame.
typedef struct {
    uint32_t *people, *rows;
    int32_t *ids;
    double *x, *y;
    void *channels[MAX_CHANNELS];
} LevelRows;

LevelRows level_rows_create(const TraceHeader *header, Pool *pool);

// The part of a frame that is in the view. `kept->people` gets the same part of `people`.
Frame level_view_frame(const LevelView *view, const Frame *frame, const uint32_t *people,
                       const LevelRows *kept);

#endif
