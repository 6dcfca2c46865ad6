// What the table of people and the populations say about each agent.
#ifndef THRONG_ENGINE_SIM_PEOPLE_H
#define THRONG_ENGINE_SIM_PEOPLE_H

#include "engine/navigation/roadmap.h"
#include "engine/sim/name_list.h"
#include "engine/sim/traits.h"

#define NO_ITINERARY NO_NAME
#define NO_POPULATION NO_NAME

// A `route` as it was typed, which the model looks up.
typedef struct {
    const char *names;  // of places and then an exit, with spaces between
    const char *source; // where it first stands, such as "people.csv:3", to put before a message
} Itinerary;

// Both strings must last as long as the pool.
Itinerary itinerary_from_cell(const char *cell, const char *source, Pool *pool);

// An array is NULL when the file lacks its column, and holds NAN for a blank cell.
typedef struct {
    uint32_t count;
    const char *file; // NULL without one
    uint32_t *line;   // 0 for someone who is not in the file
    int32_t *id;      // always there
    Vec2 *start;
    Vec2 *goal; // moved off a wall to where a body fits
    // For the first `level_count` agents: where one without a start begins, or NO_LEVEL.
    uint32_t *level, level_count;
    float *speed;
    double *start_time;
    double *reaction_time;
    double *radius; // once the scenario is loaded, a blank has become crowd.radius
    double *traits[TRAIT_COUNT];
    uint32_t *itinerary;    // an index into `itineraries`, or NO_ITINERARY
    Itinerary *itineraries; // each different one
    uint32_t itinerary_count;
    double *sex, *age, *height;
    NameList characters;
    NameList populations; // once they are joined, in the order of crowd.populations
} People;

typedef struct {
    const Roadmap *map;
    Point origin;
    double max_speed;
    bool allows_own_radii;  // else the column `radius` is not read
    bool has_later_columns; // those added since version 0.2.0 are read
    TraitScale trait_scale;
} PeopleFloor;

// Agents numbered from 0, of whom nothing else is known.
People people_anonymous(uint32_t count, Pool *pool);

// Adds agents of whom nothing is known. Their ids follow the highest so far.
void people_add(People *people, uint32_t added, double usual_radius, Pool *pool);

// A column with `value` for everyone.
double *people_new_column(const People *people, double value, Pool *pool);

MUST_USE bool people_read(People *people, const Table *table, PeopleFloor floor, Pool *pool,
                          Text *notes, Error *error);

static inline bool is_given(const Vec2 *points, uint32_t agent)
{
    return points != NULL && !isnan(points[agent].x);
}

static inline float people_radius(const People *people, uint32_t agent, float usual)
{
    return people->radius != NULL ? (float)people->radius[agent] : usual;
}

static inline uint32_t people_level(const People *people, uint32_t agent)
{
    return agent < people->level_count ? people->level[agent] : NO_LEVEL;
}

// Of all bodies, and at least `usual`.
float people_largest_radius(const People *people, float usual);

// Whether the agent comes onto the floor after the run has begun.
static inline bool is_latecomer(const People *people, uint32_t agent)
{
    return people->start_time != NULL && people->start_time[agent] > 0;
}

// Puts the agent's id, and its line if it has one, before the message; returns false.
bool people_fail_at(const People *people, uint32_t agent, Error *error);

#endif
