#include "analysis/track_clusters/together.h"

#include <stdlib.h>

// s. Over a shorter time, a velocity is mostly the sway of the body and the tracker's noise.
static const double INTERVAL = 0.4;

// s for which the difference of two velocities acts.
static const double LOOK_AHEAD = 3;

// Strangers often stand side by side, so a moment below this speed (m/s) has less weight.
static const double WALKING_SPEED = 0.3, STANDING_WEIGHT = 0.1;

// m. The separation below which a moment counts as one of walking together.
static const double CLOSE = 2.5;

typedef struct {
    uint32_t track;
    int32_t frame;
    TrackPosition at, velocity;
    bool has_velocity;
    double weight; // 0 until the person is first seen
} WalkerSample;

struct TogetherMeter {
    uint32_t count;
    double fps;
    int64_t stride, next_frame;
    bool sorts_by_x;       // the longer side of the floor
    WalkerSample *latest;  // by track
    WalkerSample *present; // in one frame
    double *weights;       // by track: the sum over its moments
    // For each pair, at the lower track's row: the weighted sum of how far below TOGETHER_APART
    // they were, and the seconds for which they walked close.
    double *closeness;
    float *seconds;
};

TogetherMeter *together_start(const TrackSet *set, Pool *pool)
{
    const size_t count = set->count;
    const Box box = set->extent;
    TogetherMeter *meter = POOL_NEW(pool, TogetherMeter, 1);
    *meter = (TogetherMeter){set->count,
                             set->recording->fps,
                             (int64_t)fmax(1, round(INTERVAL * set->recording->fps)),
                             INT64_MIN,
                             box.high.x - box.low.x >= box.high.y - box.low.y,
                             POOL_NEW(pool, WalkerSample, count),
                             POOL_NEW(pool, WalkerSample, count),
                             POOL_NEW(pool, double, count),
                             POOL_NEW(pool, double, count *count),
                             POOL_NEW(pool, float, count *count)};
    return meter;
}

static WalkerSample sample_walker(TogetherMeter *meter, const TrackRow *row, int32_t frame)
{
    const WalkerSample before = meter->latest[row->track];
    WalkerSample now = {row->track, frame, row->at, .has_velocity = before.weight > 0,
                        .weight = STANDING_WEIGHT};
    if (now.has_velocity) {
        const double seconds = ((double)frame - before.frame) / meter->fps;
        // Without the height, which in a building is weighted.
        now.velocity = (TrackPosition){(now.at.x - before.at.x) / seconds,
                                       (now.at.y - before.at.y) / seconds, 0};
        now.weight = track_gap(now.velocity, (TrackPosition){0}) >= WALKING_SPEED ? 1 : now.weight;
    }
    meter->weights[row->track] += now.weight;
    meter->latest[row->track] = now;
    return now;
}

static double along(const TogetherMeter *meter, const WalkerSample *sample)
{
    return meter->sorts_by_x ? sample->at.x : sample->at.y;
}

static int order_along(const void *left, const void *right, void *context)
{
    const double a = along(context, left);
    const double b = along(context, right);
    return (a > b) - (a < b);
}

static void add_pair(const TogetherMeter *meter, const WalkerSample *a, const WalkerSample *b)
{
    double separation = track_gap(a->at, b->at);
    if (separation < TOGETHER_APART && a->has_velocity && b->has_velocity)
        separation += LOOK_AHEAD * track_gap(a->velocity, b->velocity);
    if (separation >= TOGETHER_APART)
        return;
    const size_t pair = a->track < b->track ? (size_t)a->track * meter->count + b->track
                                            : (size_t)b->track * meter->count + a->track;
    const double weight = lesser(a->weight, b->weight);
    meter->closeness[pair] += weight * (TOGETHER_APART - separation);
    if (separation < CLOSE && weight == 1)
        meter->seconds[pair] += (float)((double)meter->stride / meter->fps);
}

void together_take(void *context, const TrackFrame *frame)
{
    TogetherMeter *meter = context;
    if (frame->number < meter->next_frame)
        return;
    meter->next_frame = frame->number + meter->stride;
    for (uint32_t i = 0; i < frame->count; i++)
        meter->present[i] = sample_walker(meter, &frame->rows[i], frame->number);
    qsort_r(meter->present, frame->count, sizeof *meter->present, order_along, meter);
    const WalkerSample *end = meter->present + frame->count;
    for (const WalkerSample *a = meter->present; a < end; a++) {
        for (const WalkerSample *b = a + 1;
             b < end && along(meter, b) - along(meter, a) < TOGETHER_APART; b++)
            add_pair(meter, a, b);
    }
}

DataMatrix together_finish(TogetherMeter *meter)
{
    const size_t count = meter->count;
    double *values = meter->closeness;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = a + 1; b < count; b++) {
            const double weight = (meter->weights[a] + meter->weights[b]) / 2;
            const double mean = weight > 0 ? values[a * count + b] / weight : 0;
            values[a * count + b] = values[b * count + a] = greater(TOGETHER_APART - mean, 0);
        }
    }
    return (DataMatrix){values, meter->count, meter->count};
}

uint32_t together_count_parted(const TogetherMeter *meter, const Partition *partition,
                               double seconds)
{
    uint32_t parted = 0;
    for (size_t a = 0; a < meter->count; a++) {
        for (size_t b = a + 1; b < meter->count; b++)
            parted += meter->seconds[a * meter->count + b] >= seconds &&
                      partition->labels[a] != partition->labels[b];
    }
    return parted;
}

// Single linkage goes by neighbours in a group, and the others by members who are farther apart.
double together_usual_height(Linkage linkage)
{
    return linkage == LINKAGE_SINGLE ? CLOSE : linkage == LINKAGE_AVERAGE ? 3.25 : 3.75;
}
