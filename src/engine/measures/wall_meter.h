// How far people keep from the walls of a plan, and whether they stay on it.
#ifndef THRONG_ENGINE_MEASURES_WALL_METER_H
#define THRONG_ENGINE_MEASURES_WALL_METER_H

#include "engine/measures/flow_meter.h"

#define NEAR_WALL_METRES 0.25

// Far enough from the line to hold many positions, and near enough to leave out a laboratory
// corridor's waiting areas.
#define DEFAULT_WALL_REACH 3.0

// Start with the first three fields, and the rest zeroed.
typedef struct {
    const Polyline *plan;
    const Polyline *line; // may be NULL; otherwise only positions within `reach` of it are measured
    double reach;
    uint64_t measured, near_wall;
    double distance_sum; // a position outside the plan is at no distance
    uint64_t outside;    // of all positions, whatever the reach
    struct {
        double distance;
        Point at;
        uint32_t person;
        int32_t frame;
    } farthest_outside;
} WallMeter;

void wall_meter_add_frame(WallMeter *meter, const FlowMeterFrame *frame);

// NAN if no position was measured.
typedef struct {
    double mean_distance;
    double near_wall; // the share of positions nearer than NEAR_WALL_METRES
} WallReading;

WallReading wall_meter_read(const WallMeter *meter);

#endif
