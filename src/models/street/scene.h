// What each character does: read from a file, or synthesised for a target.
#ifndef THRONG_MODELS_STREET_SCENE_H
#define THRONG_MODELS_STREET_SCENE_H

#include "engine/sim/scenario.h"
#include "models/street/keys.h"

typedef struct {
    const char *name; // as the paper spells it, or the rule
    uint32_t rule;    // in the scenario's book
    ProxemicZone zone;
    double zone_radius; // m; the zone's, unless the rule has its own `observer within`
    bool looks;
    double affect;
} CharacterBehaviour;

typedef struct {
    CharacterBehaviour *roles; // a character each
    uint32_t count;
} StreetScene;

// Refuses what needs no map to be seen as wrong, so that a sweep does so before it starts.
MUST_USE bool scene_check(const Scenario *scenario, Error *error);

// Also adds the scene to the scenario's inputs.
MUST_USE bool scene_prepare(Scenario *scenario, StreetScene *cast, Error *error);

#endif
