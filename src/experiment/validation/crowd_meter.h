// Measures a recorded crowd and its simulated counterpart in one and the same way.
#ifndef THRONG_EXPERIMENT_VALIDATION_CROWD_METER_H
#define THRONG_EXPERIMENT_VALIDATION_CROWD_METER_H

#include "engine/measures/track_summary.h"
#include "engine/measures/wall_meter.h"

// The speed is that in the area.
typedef enum { CROWD_SPEED, CROWD_DENSITY, CROWD_FLOW, CROWD_QUANTITY_COUNT } CrowdQuantity;

// As errors.csv spells them; ends with NULL.
extern const char *const CROWD_QUANTITY_NAMES[];

// Of the measured window; NAN where undefined.
typedef struct {
    double values[CROWD_QUANTITY_COUNT];
    double near_wall; // as WallReading has it
} CrowdReading;

typedef struct {
    FlowMeterSetup setup;
    FlowMeter *flow_meter;
    TrackSummary tracks; // of the window, where the setup keeps a series
    WallMeter walls;     // likewise of the window
} CrowdMeter;

// The plan must outlast the meter.
CrowdMeter crowd_meter_start(FlowMeterSetup setup, const Polyline *plan, uint32_t people);
void crowd_meter_free(CrowdMeter *meter); // takes a zeroed one too

void crowd_meter_add_frame(CrowdMeter *meter, const FlowMeterFrame *frame);
CrowdReading crowd_meter_read(const CrowdMeter *meter);

#endif
