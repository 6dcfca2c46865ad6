// Simulates a recording in memory: agents enter when and where its people did.
#ifndef THRONG_EXPERIMENT_VALIDATION_SIMULATED_RUN_H
#define THRONG_EXPERIMENT_VALIDATION_SIMULATED_RUN_H

#include "engine/sim/sim.h"
#include "experiment/validation/recorded_run.h"

typedef struct {
    const char *const *settings; // SECTION.KEY=VALUE; they apply after those of the row
    size_t setting_count;
    uint64_t seed;
    bool finishes;     // else it stops once the measured window is over, with the same reading
    bool keeps_detail; // the meter's series and tracks, for figures
} SimulationRequest;

typedef struct {
    CrowdReading reading;
    double entry_delay; // the mean wait to enter, in seconds, of those who were due by the end
    RunStatus status;   // STATUS_RUNNING if it was stopped early
    CrowdMeter meter;   // zeroed, and so in no need of crowd_meter_free, without `keeps_detail`
} SimulatedRun;

// Checks the row's settings and these, without reading its file.
MUST_USE bool simulation_check_settings(const RecordingRow *row, const char *const *settings,
                                        size_t count, Error *error);

// Checks that a measured run can be simulated, and maps its floor for the simulations to share.
MUST_USE bool simulation_prepare(RecordedRun *run, const char *const *settings, size_t count,
                                 Error *error);

// Uses one thread, and may be called from many at once. The settings given to simulation_prepare
// do not apply here unless they are given again.
MUST_USE bool simulate_recording(const RecordedRun *run, SimulationRequest request,
                                 SimulatedRun *simulated, Error *error);

#endif
