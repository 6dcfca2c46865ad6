// Where the producers stand and the citizens can work.
#ifndef THRONG_MODELS_VILLAGE_SITES_H
#define THRONG_MODELS_VILLAGE_SITES_H

#include "engine/navigation/waypoints.h"
#include "engine/sim/scenario.h"
#include "engine/sim/spatial_hash.h"
#include "models/village/economy.h"

enum { MAX_SITES = 100000 };

typedef enum { SITE_MERCHANT, SITE_FARMER, SITE_FISHER, SITE_WORKPLACE } SiteKind;

typedef struct {
    SiteKind kind;
    Vec2 at;        // has room for a body
    float radius;   // of a workplace
    Vec2 facing;    // of a producer
    Resource makes; // likewise
    bool has_trade; // of the user's naming; its `kind` is then that of a merchant
    uint32_t trade; // the rule that holds its name and pose
} Site;

typedef struct {
    Site *items;
    uint32_t count;
} Sites;

typedef struct {
    Waypoints waypoints;
    Sites producers, workplaces;
    SpatialHash stands; // the producers', where no citizen may start
    uint32_t citizens;  // the first agents; the producers follow
} VillageMap;

// Reads village.sites, places what it lacks, and keeps them all as the input `sites`. Every site
// can be reached from the map's waypoints.
MUST_USE bool sites_prepare(Scenario *scenario, VillageMap *map, Error *error);

// site_placement.c: each fills its part of the map from the floor and the given starts.
MUST_USE bool sites_place_producers(Scenario *scenario, VillageMap *map, Error *error);
MUST_USE bool sites_place_workplaces(Scenario *scenario, VillageMap *map, Error *error);

// Toward the nearest edge of the floor for a fisher, and away from it for the others.
Vec2 site_facing(const Roadmap *map, SiteKind kind, Vec2 at);

#endif
