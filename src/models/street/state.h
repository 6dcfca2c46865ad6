// The state of a street, and what its parts offer one another.
#ifndef THRONG_MODELS_STREET_STATE_H
#define THRONG_MODELS_STREET_STATE_H

#include "engine/sim/sim.h"
#include "models/street/layout.h"
#include "models/street/scene.h"

// The characters follow, in the scene's order.
enum { OBSERVER = 0, FIRST_CHARACTER = 1 };

enum { EVENT_ENTER, EVENT_EXIT, EVENT_START, EVENT_END, EVENT_LEAVE, EVENT_OBSERVER_ARRIVE };

typedef struct {
    StreetScene cast;
    ObserverPath way;
    SpawnPoints spawn_points;
} StreetMap;

typedef enum { PHASE_WAITING, PHASE_ACTIVE, PHASE_DONE } CharacterPhase;

typedef struct {
    const CharacterBehaviour *role;
    const SpawnPoint *spot;
    CharacterPhase phase;
    bool has_observer; // in its zone
    bool is_moving;
    Vec2 facing; // of length 1
    Vec2 goal;   // of a sidestep, or of a walk across
    uint32_t start_tick, active_ticks;
    double move_seconds; // after which it stops, wherever it is
} Character;

// A point that the observer makes for.
typedef struct {
    Vec2 at;
    float station;
    uint32_t host; // the character visited there; OBSERVER for a point of the way
} ObserverStop;

typedef struct {
    Character *characters; // by agent, like the channels; the observer's is unused
    ObserverStop *stops;
    uint32_t stop_count, next_stop;
    double deadline; // s, for reaching the next stop
    bool is_seeking; // the host is not where it stood, so the observer heads for it
    float nearest_gap;
    uint8_t *action, *behaviour, *zone;
    int32_t *look_at, *active;
    float *affect;
} StreetState;

// Between the two bodies. Zones are measured so, since centres stay two radii apart.
static inline float gap_to_observer(const Sim *sim, Vec2 point)
{
    return vec_distance(point, sim->crowd.position[OBSERVER]) -
           2 * sim->scenario->world.roadmap.radius;
}

// Shares of the intimate zone: the gap aimed for in passing, and one that is near enough.
#define PASSING_SHARE 0.45F

// How far from a spawn point the observer means to pass.
static inline float observer_passing_distance(const Sim *sim, const SpawnPoint *spot)
{
    const StreetSettings *settings = sim->scenario->model_settings;
    return settings->visit ? 2 * sim->scenario->world.roadmap.radius +
                                 PASSING_SHARE * (float)settings->zone_radius[ZONE_INTIMATE]
                           : spot->offset;
}

// observer.c
void observer_start(Sim *sim, StreetState *street);
// Moves on to the next stop when it is time, and ends the run on arriving or stalling.
void observer_resolve(Sim *sim, StreetState *street);

// characters.c
void characters_place(Sim *sim, StreetState *street);
Vec2 character_velocity(const Sim *sim, uint32_t agent);
void characters_resolve(Sim *sim, StreetState *street);
// Takes those who are up against the observer off the floor; returns whether there were any.
bool characters_clear_way(Sim *sim, StreetState *street);

#endif
