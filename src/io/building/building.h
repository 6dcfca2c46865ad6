// The levels of a building and the flights between them, as world.levels and world.stairs give
// them.
#ifndef THRONG_IO_BUILDING_BUILDING_H
#define THRONG_IO_BUILDING_BUILDING_H

#include "io/table/table.h"
#include "math/geometry/polyline.h"

enum { MAX_LEVELS = 200, MAX_FLIGHTS = 2000 };

#define NO_LEVEL UINT32_MAX

typedef struct {
    const char *name;
    const char *source; // such as "levels.csv:3", to put before a message
    double elevation;
    const char *wkt;
    Polyline area;
} Level;

typedef enum { FLIGHT_STAIRS, FLIGHT_RAMP, FLIGHT_ESCALATOR } FlightKind;
typedef enum { FLIGHT_BOTTOM, FLIGHT_TOP } FlightEndName;

typedef struct {
    uint32_t level;
    Point left, right; // as someone sees them who goes up
} FlightEnd;

typedef struct {
    const char *name, *source;
    bool has_name; // else `name` is its number
    FlightKind kind;
    FlightEnd ends[2];   // by FlightEndName
    FlightEndName entry; // the end on the level `from`, where an escalator starts
} Flight;

// Zeroed, it stands for a plan without levels.
typedef struct {
    Level *levels; // in the file's order
    uint32_t level_count;
    Flight *flights;
    uint32_t flight_count;
} Building;

// Reads the table of levels with the WKT of each file that it names in place of that name. This is
// the form that traces and sweeps keep, and that building_read_levels takes.
MUST_USE bool building_file_read(const char *path, size_t limit, Text *text, Error *error);

// `notes` may not be NULL. The levels come first.
MUST_USE bool building_read_levels(Building *building, const Table *table, Pool *pool, Text *notes,
                                   Error *error);
MUST_USE bool building_read_flights(Building *building, const Table *table, Pool *pool, Text *notes,
                                    Error *error);

// Both, from the texts that a trace keeps. Either may be NULL.
MUST_USE bool building_parse(Building *building, const char *levels, const char *stairs,
                             TableOptions options, Pool *pool, Error *error);

// Adds their names to a message, after a space.
void building_list_levels(const Building *building, Error *error);

// The error lists the levels.
MUST_USE bool building_find_level(const Building *building, const char *name, uint32_t *level,
                                  Error *error);

// How far a point is from the bottom end toward the top, from 0 to 1.
double flight_share_at(const Flight *flight, Point point);

// The level of the nearer end.
static inline uint32_t flight_level_at(const Flight *flight, Point point)
{
    return flight->ends[flight_share_at(flight, point) < 0.5 ? FLIGHT_BOTTOM : FLIGHT_TOP].level;
}

double flight_height_at(const Building *building, const Flight *flight, Point point);

// A line across the flight, parallel to one end and this many metres in from it. Before the end the
// sides run straight out.
FlightEnd flight_line_in_from(const Flight *flight, FlightEndName end, double metres);

// The line across it halfway up.
FlightEnd flight_middle(const Flight *flight);

// On the plan, between the middles of its ends.
double flight_length(const Flight *flight);

#endif
