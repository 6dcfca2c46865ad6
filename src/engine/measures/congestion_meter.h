// For how long each place was congested. Its memory follows the floor on which people were close
// together, and neither the size of the plan nor the duration.
//
// The density at a cell's centre is the number of people within CONGESTION_REACH of it, divided by
// the floor within that reach. Neither counts what a wall hides from the centre.
#ifndef THRONG_ENGINE_MEASURES_CONGESTION_METER_H
#define THRONG_ENGINE_MEASURES_CONGESTION_METER_H

#include "engine/measures/flow_meter.h"

#define CONGESTION_CELL 0.5  // m
#define CONGESTION_REACH 1.0 // m

// 1/m². Fruin's level of service F for walkways begins at five square feet for each person.
#define FRUIN_CONGESTED_DENSITY 2.15

// Fewer people are no crowd, however small the nook that they stand in.
enum { FEWEST_CONGESTED = 3 };

typedef struct CongestionMeter CongestionMeter;

// The plan must outlast the meter, and may have no segments. A cell is congested above `density`.
CongestionMeter *congestion_meter_create(const Polyline *plan, double density);
void congestion_meter_destroy(CongestionMeter *meter); // takes NULL too

// The frame stands for so many seconds. Returns the congested area in it, in m².
double congestion_meter_add_frame(CongestionMeter *meter, const FlowMeterFrame *frame,
                                  double seconds);

typedef struct {
    Point centre;
    double seconds;
} CongestedCell;

typedef struct {
    const CongestedCell *cells; // that were ever congested, by y and then x
    size_t count;
    double peak_density; // 0 if there were never FEWEST_CONGESTED people together
} CongestionReading;

CongestionReading congestion_meter_read(const CongestionMeter *meter, Pool *pool);

#endif
