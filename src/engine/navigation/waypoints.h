// The location graph: places worth walking to, and which of them are neighbours.
#ifndef THRONG_ENGINE_NAVIGATION_WAYPOINTS_H
#define THRONG_ENGINE_NAVIGATION_WAYPOINTS_H

#include "base/random.h"
#include "engine/navigation/search.h"
#include "io/table/table.h"

enum { MAX_WAYPOINTS = 10000 };

typedef struct {
    const char *id;
    Vec2 centre; // has room for a body
    float radius;
    double attractiveness;
    bool is_stop;
    LIST(uint32_t) neighbours; // in rising order
} Waypoint;

// Starts zeroed. Every waypoint can be reached from every other.
typedef struct {
    LIST(Waypoint) list;
    const Sheets *sheets;
    Pool pool;
} Waypoints;

// Reads id,x,y,radius,attractiveness,kind,neighbours, and in a building level. Only x and y are
// required.
MUST_USE bool waypoints_read(Waypoints *waypoints, const Table *table, const Roadmap *map,
                             Point origin, Text *notes, Error *error);

// How many to make when the scenario does not say.
uint32_t waypoints_suiting(const Outline *floor);

// Spreads about `wanted` waypoints over the roomiest places of the floor's largest connected part,
// and makes `stop_share` of them stops.
MUST_USE bool waypoints_generate(Waypoints *waypoints, const Roadmap *map, const Outline *floor,
                                 uint32_t wanted, double stop_share, Text *notes, Error *error);

// Makes two waypoints neighbours of each other.
void waypoints_join(Waypoints *waypoints, uint32_t a, uint32_t b);

// Joins waypoints that have no other on the way between them, into one connected graph.
void waypoints_join_nearby(Waypoints *waypoints, const Roadmap *map);

// The first waypoint that no chain of neighbours joins to waypoint 0; 0 if there is none.
uint32_t waypoints_first_apart(const Waypoints *waypoints);

// By a guess at the walk; it is the square of the distance on a flat plan.
static inline float waypoints_remoteness(const Waypoints *waypoints, Vec2 a, Vec2 b)
{
    if (waypoints->sheets == NULL)
        return vec_distance_sq(a, b);
    const float guess = sheets_guess_distance(waypoints->sheets, a, b);
    return guess * guess;
}

uint32_t waypoints_nearest(const Waypoints *waypoints, Vec2 point);

// A point uniform over the part of the waypoint's disc that is in view of its centre.
Vec2 waypoint_sample(const Waypoint *waypoint, const Roadmap *map, Random *random);

// Adds the graph as CSV that waypoints_read takes.
void waypoints_print(const Waypoints *waypoints, Point origin, Text *out);

void waypoints_free(Waypoints *waypoints);

#endif
