// People on the flights of a building: their speed, and their passing from sheet to sheet.
#ifndef THRONG_ENGINE_SIM_STAIRS_H
#define THRONG_ENGINE_SIM_STAIRS_H

#include "base/parallel.h"
#include "engine/locomotion/crowd.h"
#include "engine/navigation/route.h"

// Makes room for the crowd's ghosts, and returns how many there can be. It is 0 on a flat plan
// with no visitor.
uint32_t stairs_start(const Sheets *sheets, Crowd *crowd, Pool *pool);

// Before a move. The visitor is listed too.
void stairs_list_ghosts(const Sheets *sheets, Crowd *crowd);

// The rest need a building.

// Slows the preferred velocities of part of `crowd.present`, or gives them the escalator's.
void stairs_set_speeds(const Roadmap *map, const Crowd *crowd, Range range);

// After a move.
void stairs_pass_portals(const Sheets *sheets, const Crowd *crowd, Route *routes, float dt);

#endif
