// Voronoi density and speed in an area, by PedPy's definitions without a cut-off.
#ifndef THRONG_ENGINE_MEASURES_VORONOI_METER_H
#define THRONG_ENGINE_MEASURES_VORONOI_METER_H

#include "engine/measures/flow_meter.h"
#include "math/geometry/voronoi.h"

typedef struct {
    VoronoiRegion plan, area;
    double fps;
    FlowMeterWindow window;
    uint32_t frame_step; // as in FlowMeterSetup, but near a track's end a speed is one-sided
} VoronoiMeterSetup;

typedef struct VoronoiMeter VoronoiMeter;

// NULL on failure.
MUST_USE VoronoiMeter *voronoi_meter_create(const VoronoiMeterSetup *setup, uint32_t people,
                                            Error *error);
void voronoi_meter_destroy(VoronoiMeter *meter); // takes NULL too

// Takes every frame in order, since speeds reach beyond the window.
MUST_USE bool voronoi_meter_add_frame(VoronoiMeter *meter, const FlowMeterFrame *frame,
                                      Error *error);

typedef struct {
    double density, speed;
} VoronoiValues;

typedef struct {
    VoronoiValues mean;          // over the window
    const VoronoiValues *series; // one for each frame of the window; lasts as long as the meter
    // Frames in which a part of the area is in no cell, or in that of somebody without a speed.
    // Such a part counts as standing still.
    uint64_t incomplete_frames;
} VoronoiReading;

// Call it once, after the last frame.
VoronoiReading voronoi_meter_finish(VoronoiMeter *meter);

#endif
