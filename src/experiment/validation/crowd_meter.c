#include "experiment/validation/crowd_meter.h"

const char *const CROWD_QUANTITY_NAMES[] = {"speed", "density", "flow", NULL};

CrowdMeter crowd_meter_start(FlowMeterSetup setup, const Polyline *plan, uint32_t people)
{
    CrowdMeter meter = {setup, flow_meter_create(&setup, people),
                        .walls = {plan, setup.line, .reach = DEFAULT_WALL_REACH}};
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
    wall_meter_add_frame(&meter->walls, frame);
}

CrowdReading crowd_meter_read(const CrowdMeter *meter)
{
    const FlowReading reading = flow_meter_read(meter->flow_meter);
    return (CrowdReading){{reading.area_speed, reading.density, reading.flow},
                          wall_meter_read(&meter->walls).near_wall};
}
