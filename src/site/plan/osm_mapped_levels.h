// The levels and flights as OpenStreetMap has them, before they are fitted together.
#ifndef THRONG_SITE_PLAN_OSM_MAPPED_LEVELS_H
#define THRONG_SITE_PLAN_OSM_MAPPED_LEVELS_H

#include "site/plan/plan.h"
#include "site/plan/roles.h"

#define BALUSTRADE 0.2 // m; flights side by side are narrowed to keep one between them

typedef struct {
    double number;
    GeometryList axes; // its ways as they are mapped, which share their nodes with its flights
    GeometryList halls, corridors, corridor_axes; // mapped as areas, and as lines
    const Geometry *mapped, *area;
    GeometryList parts, reached;
} MappedLevel;

typedef struct {
    GeometryStore *store;
    LIST(MappedLevel) levels; // the ground first
    LIST(PlanFlight) flights;
    size_t bent, unclear, cramped, unreached, lifts, rooms, without_direction;
} LevelBuilder;

// Fills the flights, and each level as far as `mapped`. The builder starts with only its store.
void osm_map_levels(LevelBuilder *builder, const FeatureList *features, const Geometry *extent);

const Geometry *plan_flight_axis(GeometryStore *store, const PlanFlight *flight);

#endif
