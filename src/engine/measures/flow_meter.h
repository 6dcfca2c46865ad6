// The instrument for real and simulated crowds alike: speed, density and flow by PedPy's
// definitions. It takes a frame at a time, so its memory follows the people and not the duration.
#ifndef THRONG_ENGINE_MEASURES_FLOW_METER_H
#define THRONG_ENGINE_MEASURES_FLOW_METER_H

#include "base/state_stream.h"
#include "base/text.h"
#include "math/geometry/polyline.h"

// The flow meter keeps twice this many positions of each person.
enum { MAX_FRAME_STEP = 1000 };

// Among people who come at random, a flow from fewer has a standard error of over a third of
// itself.
enum { FEWEST_CROSSINGS_FOR_FLOW = 10 };

// As seen by someone who stands at the line's first vertex and looks along it.
typedef enum { CROSSING_RIGHTWARD, CROSSING_LEFTWARD, CROSSING_DIRECTIONS } CrossingDirection;
extern const char *const DIRECTION_NAMES[CROSSING_DIRECTIONS];

typedef struct {
    const Polyline *area, *line; // each may be NULL, and must outlast the flow meter
    double fps;
    int32_t first_frame, last_frame; // of the window; INT32_MIN and INT32_MAX leave it open
    uint32_t frame_step; // a speed spans this many of a person's rows on either side; >= 1
    uint32_t trim;       // the flow leaves out this many first and last crossings
    bool keeps_series;   // for flow_meter_series; memory then follows the duration too
} FlowMeterSetup;

// NAN where undefined, as all are that need a missing area or line.
typedef struct {
    double mean_speed; // over all frames; the rest cover the window
    double area_speed, density, max_density, crossings, flow;
    double specific_flow;                 // the flow for each metre of the line
    double first_crossing, last_crossing; // s, from frame 0; before trimming
    // A person counts once in each direction, but in the second only on coming back from 1 m away.
    double crossings_towards[CROSSING_DIRECTIONS], flow_towards[CROSSING_DIRECTIONS];
} FlowReading;

typedef struct FlowMeter FlowMeter;

FlowMeter *flow_meter_create(const FlowMeterSetup *setup, uint32_t people);
void flow_meter_destroy(FlowMeter *flow_meter); // takes NULL too

// Adds a meter with another area or line, before the first frame. It shares the positions of
// `first`, gets the frames that are added to that, and ends with it.
FlowMeter *flow_meter_attach(FlowMeter *first, const Polyline *area, const Polyline *line);

typedef struct {
    int32_t number;
    uint32_t count;
    const uint32_t *people; // indices below the flow meter's number of people
    const double *x, *y;
} FlowMeterFrame;

// Frames must come in order, with no number left out.
void flow_meter_add_frame(FlowMeter *flow_meter, const FlowMeterFrame *frame);

// Of the frames so far. The same frames give the same bits on every machine.
FlowReading flow_meter_read(const FlowMeter *flow_meter);

// The frames of the window that lie between the first and the last that hold anybody.
typedef struct {
    int32_t first_frame;
    uint64_t frame_count;
} FlowMeterWindow;

FlowMeterWindow flow_meter_window(const FlowMeter *flow_meter);

// Of a window that has frames.
static inline int32_t flow_meter_window_last(FlowMeterWindow window)
{
    return (int32_t)(window.first_frame + (int64_t)window.frame_count - 1);
}

// What the area held in one frame.
typedef struct {
    uint32_t inside;
    uint32_t speed_count; // those inside who are far enough from their tracks' ends to have a speed
    double speed_sum;
} AreaCount;

// One for each frame of flow_meter_window, until the next frame is added. Needs `keeps_series`.
const AreaCount *flow_meter_series(const FlowMeter *flow_meter);

typedef struct {
    uint32_t person;
    int32_t frame;
    CrossingDirection direction;
} Crossing;

typedef struct {
    const Crossing *items;
    size_t count;
} Crossings;

// The first crossings that fall in the window, in order of frame, until the next frame is added.
Crossings flow_meter_crossings(const FlowMeter *flow_meter);

// A crossing is a step from one frame to the next. These people passed the line, within the window,
// only while missing from the frames, and so are not counted.
uint32_t flow_meter_unseen_crossings(const FlowMeter *flow_meter);

// These people never crossed, but about one more step like their last would have reached the line.
// Their tracks end within the window, and before the last frame that holds anybody.
uint32_t flow_meter_tracks_ending_short(const FlowMeter *flow_meter);

// Adds a note if a flow rests on too few crossings. `line` is what the note calls the line.
void flow_meter_note_few_crossings(const FlowMeter *flow_meter, const char *line, Text *notes);

// Of the first meter and all that are attached to it.
void flow_meter_transfer(FlowMeter *first, StateStream *stream);

#endif
