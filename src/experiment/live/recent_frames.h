// The last few frames of a live session, which one thread adds and any other may copy.
#ifndef THRONG_EXPERIMENT_LIVE_RECENT_FRAMES_H
#define THRONG_EXPERIMENT_LIVE_RECENT_FRAMES_H

#include "io/trace/trace.h"

#include <pthread.h>

enum { RECENT_FRAME_COUNT = 12 };

// A frame with arrays of its own.
typedef struct {
    Frame frame;
    int32_t *ids;
    double *x, *y;
    void *channels[MAX_CHANNELS];
} FrameCopy;

FrameCopy frame_copy_create(const TraceHeader *header, Pool *pool);

typedef struct {
    const TraceHeader *header;
    FrameCopy slots[RECENT_FRAME_COUNT];
    uint64_t count; // of all so far
    pthread_mutex_t lock;
} RecentFrames;

void recent_frames_start(RecentFrames *recent, const TraceHeader *header, Pool *pool);
void recent_frames_add(RecentFrames *recent, const Frame *frame);

// For an index that is not held, it gives the nearest that is. There must be one.
void recent_frames_copy(RecentFrames *recent, uint64_t index, FrameCopy *copy);

#endif
