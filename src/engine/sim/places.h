// The named areas of `world.places`: where routes lead, people wait, or walking is slower.
#ifndef THRONG_ENGINE_SIM_PLACES_H
#define THRONG_ENGINE_SIM_PLACES_H

#include "engine/navigation/target.h"
#include "io/table/table.h"
#include "math/geometry/shape.h"

enum { MAX_PLACES = 256, MAX_SERVERS = 200 };

typedef struct {
    const char *name;
    uint32_t line; // in its file
    Target drawn;  // the area as it was given, with no ways worked out
    // Where a body's centre can be in it. For a place too thin for that, or just off the floor as a
    // desk may be, it is where a body stands up against it.
    Outline standing_area;
    double wait;      // s
    uint32_t servers; // 0 if it has no queue
    float speed_factor;
} Place;

// Zeroed, there are none.
typedef struct {
    Place *items; // in the file's order
    uint32_t count;
    const Target **speed_areas; // those whose speed factor is not 1
    float *speed_factors;
    uint32_t speed_area_count;
} Places;

typedef struct {
    const Shape *shape;
    const Sheets *sheets;
    Point origin;
    double clearance; // that a body's centre keeps from the walls
} PlacesFloor;

MUST_USE bool places_read(Places *places, const Table *table, PlacesFloor floor, Pool *pool,
                          Text *notes, Error *error);

// Where places overlap, their factors multiply.
static inline float places_speed_factor(const Places *places, Vec2 point)
{
    float factor = 1;
    for (uint32_t i = 0; i < places->speed_area_count; i++) {
        if (target_contains(places->speed_areas[i], point))
            factor *= places->speed_factors[i];
    }
    return factor;
}

#endif
