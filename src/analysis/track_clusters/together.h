// How far two people are from walking together, in metres.
//
// At one moment their separation is the gap between them, plus the gap that the difference of
// their velocities would open in a few seconds. It counts as TOGETHER_APART at most, and as that
// when only one of them is there. The distance is its mean over their time.
#ifndef THRONG_ANALYSIS_TRACK_CLUSTERS_TOGETHER_H
#define THRONG_ANALYSIS_TRACK_CLUSTERS_TOGETHER_H

#include "analysis/track_clusters/track_set.h"

#define TOGETHER_APART 5.0

typedef struct TogetherMeter TogetherMeter;

TogetherMeter *together_start(const TrackSet *set, Pool *pool);

// For a TrackObserver, whose context is the meter.
void together_take(void *context, const TrackFrame *frame);

// Ends the meter's work, and gives the distances between all the tracks.
DataMatrix together_finish(TogetherMeter *meter);

// After that: the pairs in different clusters who walked together for at least `seconds` in all.
uint32_t together_count_parted(const TogetherMeter *meter, const Partition *partition,
                               double seconds);

// The height at which to cut a tree of these distances into walking groups.
double together_usual_height(Linkage linkage);

#endif
