#include "experiment/validation/crowd_meter.h"

const char *const CROWD_QUANTITY_NAMES[] = {"speed", "density", "flow", NULL};

static const double NEAR_WALL = 0.25;

// Farther off, a plan's outline is often just the edge of the camera's view, and no wall.
static const double AROUND_LINE = 3;

CrowdMeter crowd_meter_start(FlowMeterSetup setup, const Polyline *plan, uint32_t people)
{
    CrowdMeter meter = {setup, plan, .flow_meter = flow_meter_create(&setup, people)};
    if (setup.keeps_series)
        meter.tracks = track_summary_start(cell_grid_over(polyline_box(plan)), people);
    return meter;
}

void crowd_meter_free(CrowdMeter *meter)
{
    flow_meter_destroy(meter->flow_meter);
    track_summary_free(&meter->tracks);
    *meter = (CrowdMeter){0};
}

void crowd_meter_add_frame(CrowdMeter *meter, const FlowMeterFrame *frame)
{
    const FlowMeterSetup *setup = &meter->setup;
    flow_meter_add_frame(meter->flow_meter, frame);
    if (frame->number < setup->first_frame || frame->number > setup->last_frame)
        return;
    if (setup->keeps_series)
        track_summary_add_frame(&meter->tracks, frame);
    for (uint32_t row = 0; row < frame->count; row++) {
        const Point at = {frame->x[row], frame->y[row]};
        if (setup->line != NULL && !polyline_is_near(setup->line, at, AROUND_LINE))
            continue;
        meter->positions++;
        meter->positions_near_wall += polyline_is_near(meter->plan, at, NEAR_WALL);
    }
}

CrowdReading crowd_meter_read(const CrowdMeter *meter)
{
    const FlowReading reading = flow_meter_read(meter->flow_meter);
    return (CrowdReading){{reading.area_speed, reading.density, reading.flow},
                          ratio((double)meter->positions_near_wall, (double)meter->positions)};
}
