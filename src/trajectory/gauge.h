// The instrument for real and simulated crowds alike: speed, density and flow by PedPy's
// definitions. It takes a frame at a time, so its memory follows the people and not the duration.
#ifndef THRONG_TRAJECTORY_GAUGE_H
#define THRONG_TRAJECTORY_GAUGE_H

#include "geom/polyline.h"

typedef struct {
    const Polyline *area, *line; // each may be NULL, and must outlast the gauge
    double fps;
    int32_t first_frame, last_frame; // of the window; INT32_MIN and INT32_MAX leave it open
    uint32_t frame_step;             // a speed spans this many of a person's rows on either side
    uint32_t trim;                   // the flow leaves out this many first and last crossings
} GaugeSetup;

// NAN where undefined, as all are that need a missing area or line.
typedef struct {
    double mean_speed; // over all frames; the rest cover the window
    double area_speed, density, max_density, crossings, flow;
} Reading;

typedef struct Gauge Gauge;

Gauge *gauge_create(const GaugeSetup *setup, uint32_t people);
void gauge_destroy(Gauge *gauge); // takes NULL too

typedef struct {
    int32_t number;
    uint32_t count;
    const uint32_t *people; // indices below the gauge's number of people
    const double *x, *y;
} GaugeFrame;

// Frames must come in order, with no number left out.
void gauge_add_frame(Gauge *gauge, const GaugeFrame *frame);

// Of the frames so far. The same frames give the same bits on every machine.
Reading gauge_read(const Gauge *gauge);

#endif
