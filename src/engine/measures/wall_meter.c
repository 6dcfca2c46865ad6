#include "engine/measures/wall_meter.h"

static void note_outside(WallMeter *meter, const FlowMeterFrame *frame, uint32_t row)
{
    const Point at = {frame->x[row], frame->y[row]};
    const double distance = polyline_distance(meter->plan, at);
    meter->outside += distance > 0;
    if (distance <= meter->farthest_outside.distance)
        return;
    meter->farthest_outside.distance = distance;
    meter->farthest_outside.at = at;
    meter->farthest_outside.person = frame->people[row];
    meter->farthest_outside.frame = frame->number;
}

void wall_meter_add_frame(WallMeter *meter, const FlowMeterFrame *frame)
{
    for (uint32_t row = 0; row < frame->count; row++) {
        const Point at = {frame->x[row], frame->y[row]};
        const bool is_inside = polyline_contains(meter->plan, at);
        if (!is_inside)
            note_outside(meter, frame, row);
        if (meter->line != NULL && !polyline_is_near(meter->line, at, meter->reach))
            continue;
        const double distance = is_inside ? polyline_distance(meter->plan, at) : 0;
        meter->measured++;
        meter->near_wall += distance < NEAR_WALL_METRES;
        meter->distance_sum += distance;
    }
}

WallReading wall_meter_read(const WallMeter *meter)
{
    const double count = (double)meter->measured;
    return (WallReading){ratio(meter->distance_sum, count), ratio((double)meter->near_wall, count)};
}
