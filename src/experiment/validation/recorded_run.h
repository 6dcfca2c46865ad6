// One recording of a real crowd, measured once, and all that is needed to simulate it.
#ifndef THRONG_EXPERIMENT_VALIDATION_RECORDED_RUN_H
#define THRONG_EXPERIMENT_VALIDATION_RECORDED_RUN_H

#include "engine/sim/scenario.h"
#include "experiment/validation/crowd_meter.h"
#include "io/recordings/recording.h"

// A row of a table of recordings.
typedef struct {
    const char *table; // its path
    const char *place; // "recordings.csv:3"
    const char *name, *file;
    RecordingOptions options;
    const char *geometry, *area, *line; // WKT, or NULL
    int32_t first_frame, last_frame;    // as in FlowMeterSetup
    const char *const *settings;        // SECTION.KEY=VALUE
    size_t setting_count;
} RecordingRow;

// Must not move in memory once loaded. From then on it is only read, so threads can share it.
typedef struct {
    RecordingRow row;
    Polyline plan, area, line;
    CrowdMeter meter;      // keeps its series and tracks
    CrowdReading measured; // NAN where the row gives no area, or no line
    const char *people;    // the text of crowd.people
    int32_t time_origin;   // the frame at which a simulation starts
    double seconds;        // from then to the recording's end
    Settings settings;
    Scenario donor;
    Pool pool;
} RecordedRun;

// Reads and measures the row's file. It needs recorded_run_free either way.
MUST_USE bool recorded_run_measure(RecordedRun *run, Progress progress, Text *notes, Error *error);

void recorded_run_free(RecordedRun *run);

// Whether the row gives the area or the line that this quantity needs.
static inline bool recorded_run_has(const RecordedRun *run, CrowdQuantity quantity)
{
    return !isnan(run->measured.values[quantity]);
}

// Puts the row's place and name before the message, and returns false.
bool recording_row_fail_at(const RecordingRow *row, Error *error);

#endif
