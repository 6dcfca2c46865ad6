// The sections that every model shares, beside [motion].
#ifndef THRONG_ENGINE_SIM_KEYS_H
#define THRONG_ENGINE_SIM_KEYS_H

#include "base/config/key.h"
#include "io/table/table.h"

enum { MAX_AGENTS = 2000000, MAX_PEOPLE_MEBIBYTES = 512, USUAL_FPS = 10 };

#define USUAL_AGENTS "100"

// A correction that would change a stored run applies from some edition on. New scenarios get the
// latest, and a stored run that names none has the first.
enum { EDITION_0_2 = 1, EDITION_0_3 = 2, LATEST_EDITION = EDITION_0_3 };

typedef struct {
    const char *model;
    double duration, dt;
    uint64_t seed;
    DecimalMark decimal_mark;
    uint32_t edition;
} RunSettings;

typedef struct {
    const char *geometry, *places, *exits, *objects, *waypoints;
    uint32_t waypoint_count;
    double stop_share;
    const char *levels, *stairs;
    double stairs_up_speed, stairs_down_speed, escalator_speed;
    const char *terrain;
    double steepest_slope;
    const char *credit;
} WorldSettings;

typedef struct {
    uint32_t agents;
    const char *people, *populations, *trait_scale;
    const char *behaviours, *timeline, *poses;
    double radius, speed, speed_sd;
} CrowdSettings;

typedef struct {
    double fps;
    double precision; // 0 or NAN for an ordinary trace
    bool compress;
} TraceSettings;

extern const Section RUN_SECTION, WORLD_SECTION, CROWD_SECTION, TRACE_SECTION;

#endif
