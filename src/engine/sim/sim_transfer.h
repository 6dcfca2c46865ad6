// Saves the changing state of a run between two steps, or restores it.
#ifndef THRONG_ENGINE_SIM_SIM_TRANSFER_H
#define THRONG_ENGINE_SIM_SIM_TRANSFER_H

#include "engine/sim/sim.h"

// The model must have a `transfer`. To restore, start the sim from the same scenario and seed, on
// any threads and kernel. If the stream then fails, the sim is good only for sim_free.
void sim_transfer(Sim *sim, StateStream *stream);

#endif
