// A recording's tracks, each as a curve of evenly spaced points. The file is read twice, so that
// memory follows the people and not the frames.
#ifndef THRONG_ANALYSIS_TRACK_CLUSTERS_TRACK_SET_H
#define THRONG_ANALYSIS_TRACK_CLUSTERS_TRACK_SET_H

#include "io/recordings/recording.h"
#include "math/geometry/box.h"
#include "math/linkage/curves.h"

enum { MAX_TRACKS = 5000, MAX_TRACK_POINTS = 1000, USUAL_TRACK_POINTS = 200 };

// In a building, a metre of height counts as this many, so that another floor is another route.
#define LEVEL_WEIGHT 10.0

typedef struct {
    double x, y, z;
} TrackPosition;

typedef struct {
    uint32_t track;
    TrackPosition at;
    uint8_t level; // 0 unless it is a building
} TrackRow;

typedef struct {
    int32_t number;
    const TrackRow *rows;
    uint32_t count;
} TrackFrame;

typedef struct {
    Recording *recording;
    int32_t first_frame, last_frame; // of those that are used
    uint32_t count;                  // of people who are in them
    int32_t *ids;                    // by track, rising
    uint32_t *track_of;              // by the recording's person
    double *lengths;                 // by track, in metres
    uint32_t most_rows;              // of any track
    Box extent;
    TrackPosition origin; // of the curves, whose floats could not hold map coordinates
    Curves curves;
    uint8_t *levels; // for each point of the curves
    Pool pool;       // free it even after a failure
} TrackSet;

// Finds who is in the frames from `first` to `last`, which may reach beyond the recording.
MUST_USE bool track_set_survey(TrackSet *set, Recording *recording, int32_t first, int32_t last,
                               Progress progress, Error *error);

typedef struct {
    void (*take)(void *context, const TrackFrame *frame); // NULL for none
    void *context;
} TrackObserver;

// Makes the curves, and shows the observer each frame that has someone in it.
MUST_USE bool track_set_resample(TrackSet *set, uint32_t points, TrackObserver observer,
                                 Progress progress, Error *error);

static inline double track_gap(TrackPosition a, TrackPosition b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

#endif
