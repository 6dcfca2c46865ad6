#include "engine/measures/voronoi_meter.h"

#include <stdlib.h>

typedef struct {
    Point at;
    int32_t frame;
    double weight; // the share of the area that is in this person's cell
} WeightedPosition;

struct VoronoiMeter {
    VoronoiMeterSetup setup;
    Voronoi *voronoi;
    uint32_t people, slots;
    WeightedPosition *positions; // each person's latest `slots`
    uint64_t *rows;              // of each person so far
    VoronoiCell *cells;
    VoronoiValues *series;
    double *covered; // for each frame, the sum of the weights that had a speed
};

VoronoiMeter *voronoi_meter_create(const VoronoiMeterSetup *setup, uint32_t people, Error *error)
{
    Voronoi *voronoi = voronoi_create(setup->plan, setup->area, error);
    if (voronoi == NULL)
        return NULL;
    const uint32_t slots = 2 * setup->frame_step + 1;
    VoronoiMeter *meter = NEW(VoronoiMeter, 1);
    *meter = (VoronoiMeter){.setup = *setup,
                            .voronoi = voronoi,
                            .people = people,
                            .slots = slots,
                            .positions = NEW(WeightedPosition, (size_t)slots * people),
                            .rows = NEW(uint64_t, people),
                            .cells = NEW(VoronoiCell, people),
                            .series = NEW(VoronoiValues, setup->window.frame_count),
                            .covered = NEW(double, setup->window.frame_count)};
    return meter;
}

void voronoi_meter_destroy(VoronoiMeter *meter)
{
    if (meter == NULL)
        return;
    voronoi_destroy(meter->voronoi);
    free(meter->positions);
    free(meter->rows);
    free(meter->cells);
    free(meter->series);
    free(meter->covered);
    free(meter);
}

static WeightedPosition *position_of(const VoronoiMeter *meter, uint32_t person, uint64_t row)
{
    return &meter->positions[(size_t)person * meter->slots + row % meter->slots];
}

static int64_t index_in_window(const VoronoiMeter *meter, int32_t frame)
{
    return (int64_t)frame - meter->setup.window.first_frame;
}

// A side on which the track is shorter than the frame step is left out.
static void add_speed(VoronoiMeter *meter, uint32_t person, uint64_t row)
{
    const uint32_t step = meter->setup.frame_step;
    const WeightedPosition *own = position_of(meter, person, row);
    const WeightedPosition *from = row >= step ? position_of(meter, person, row - step) : own;
    const WeightedPosition *to =
        row + step < meter->rows[person] ? position_of(meter, person, row + step) : own;
    if (own->weight == 0 || from == to)
        return;
    const Point moved = {to->at.x - from->at.x, to->at.y - from->at.y};
    const double seconds = ((double)to->frame - from->frame) / meter->setup.fps;
    const int64_t index = index_in_window(meter, own->frame);
    meter->series[index].speed +=
        own->weight * sqrt(moved.x * moved.x + moved.y * moved.y) / seconds;
    meter->covered[index] += own->weight;
}

bool voronoi_meter_add_frame(VoronoiMeter *meter, const FlowMeterFrame *frame, Error *error)
{
    const int64_t index = index_in_window(meter, frame->number);
    const bool is_in_window = index >= 0 && (uint64_t)index < meter->setup.window.frame_count;
    if (is_in_window &&
        !voronoi_cells(meter->voronoi, frame->x, frame->y, frame->count, meter->cells, error))
        return FAIL_AT(error, "frame %d", frame->number);
    const double size = meter->setup.area.rings->area;
    for (uint32_t i = 0; i < frame->count; i++) {
        const uint32_t person = frame->people[i];
        const uint64_t row = meter->rows[person]++;
        *position_of(meter, person, row) =
            (WeightedPosition){{frame->x[i], frame->y[i]},
                               frame->number,
                               is_in_window ? meter->cells[i].overlap / size : 0};
        if (is_in_window)
            meter->series[index].density += meter->cells[i].share / size;
        if (row >= meter->setup.frame_step)
            add_speed(meter, person, row - meter->setup.frame_step);
    }
    return true;
}

VoronoiReading voronoi_meter_finish(VoronoiMeter *meter)
{
    const double nearly_all = 0.99;
    const uint32_t step = meter->setup.frame_step;
    for (uint32_t person = 0; person < meter->people; person++) {
        const uint64_t rows = meter->rows[person];
        for (uint64_t row = rows > step ? rows - step : 0; row < rows; row++)
            add_speed(meter, person, row);
    }
    VoronoiReading reading = {.series = meter->series};
    const uint64_t frames = meter->setup.window.frame_count;
    for (uint64_t i = 0; i < frames; i++) {
        reading.mean.density += meter->series[i].density;
        reading.mean.speed += meter->series[i].speed;
        reading.incomplete_frames += meter->covered[i] < nearly_all;
    }
    reading.mean.density /= (double)frames;
    reading.mean.speed /= (double)frames;
    return reading;
}
