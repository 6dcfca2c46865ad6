// A site as a scenario needs it: where people can walk, start, leave and stay.
#ifndef THRONG_SITE_PLAN_PLAN_H
#define THRONG_SITE_PLAN_PLAN_H

#include "io/building/objects.h"
#include "site/features.h"

typedef struct {
    const char *name;
    const Geometry *area;
    const Geometry *line; // NULL unless it was drawn as one
} PlanExit;

typedef struct {
    const Geometry *geometry;
    ObjectKind kind;
    double height; // NAN if it is unknown
} PlanObject;

typedef struct {
    Point at;
    double attractiveness;
    bool is_stop;
} PlanWaypoint;

typedef struct {
    double number, elevation;
    const Geometry *area;
} PlanLevel;

typedef struct {
    FlightKind kind;
    size_t levels[2]; // places in the plan's list, by FlightEndName
    Point middles[2]; // of its ends, likewise
    double width;
    FlightEndName entry;
} PlanFlight;

// Starts zeroed.
typedef struct {
    const Geometry *floor; // with levels, that of the ground
    const Geometry *spawn; // NULL for anywhere
    const Geometry *edge;  // where a map's ground is cut off, or NULL
    LIST(PlanExit) exits;
    LIST(PlanObject) objects;
    LIST(PlanWaypoint) attractions; // wherever the files put them
    LIST(PlanWaypoint) waypoints;
    LIST(PlanLevel) levels; // none, or the ground and then the others
    LIST(PlanFlight) flights;
    HeightGrid terrain;
    bool is_from_osm, is_from_model, is_open_country;
} SitePlan;

void site_plan_free(SitePlan *plan);

static inline void plan_add_object(SitePlan *plan, const Geometry *geometry, ObjectKind kind,
                                   double height)
{
    if (geometry != NULL)
        LIST_PUSH(plan->objects, (PlanObject){geometry, kind, height});
}

// A point `across` metres to the left of the middle of one end, and `beyond` metres out from it.
Point plan_flight_point(const PlanFlight *flight, FlightEndName end, double across, double beyond);

#endif
