// The state of a street, and what its parts offer one another.
#ifndef THRONG_MODELS_STREET_STATE_H
#define THRONG_MODELS_STREET_STATE_H

#include "engine/behaviours/player.h"
#include "engine/behaviours/sight.h"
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
    bool was_reached;  // by the observer, though its rule's conditions or chance may hold it back
    bool has_observer; // in its zone
    Vec2 facing;       // of length 1
    uint32_t start_tick, active_ticks;
    uint32_t seen_ticks; // of those, in the observer's view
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
    double deadline;     // s, for reaching the next stop
    bool is_seeking;     // the host is not where it stood, so the observer heads for it
    uint32_t watched;    // the character for whom the observer has stopped; OBSERVER while it walks
    Vec2 gaze;           // its facing meanwhile, of length 1
    double arrival_time; // s; NAN until the observer has reached the end
    float nearest_gap;
    uint8_t *action, *behaviour, *zone;
    int32_t *look_at, *active;
    float *affect;
} StreetState;

static inline const Rule *rule_of(const Sim *sim, const CharacterBehaviour *role)
{
    return &sim->scenario->rules->rules.items[role->rule];
}

static inline float gap_to_observer(const Sim *sim, Vec2 point)
{
    return gap_between(&sim->scenario->world.roadmap, point, sim->crowd.position[OBSERVER]);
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

// In place of observer_resolve and observer_watch, when a visitor is the observer.
void observer_follow_visitor(Sim *sim, StreetState *street);

// Stops and turns for a behaviour that would otherwise play out of view.
void observer_watch(Sim *sim, StreetState *street);

// characters.c
void characters_place(Sim *sim, StreetState *street);
void characters_resolve(Sim *sim, StreetState *street);
// Counts this tick for each active behaviour that the observer has in view.
void characters_note_seen(const Sim *sim, StreetState *street);
// Takes those who are up against the observer off the floor; returns whether there were any.
bool characters_clear_way(Sim *sim, StreetState *street);

// transfer.c
void street_transfer(Sim *sim, StateStream *stream);

#endif
