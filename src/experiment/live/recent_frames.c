#include "experiment/live/recent_frames.h"

#include "base/maths.h"

#include <string.h>

FrameCopy frame_copy_create(const TraceHeader *header, Pool *pool)
{
    const uint32_t count = header->agent_count;
    FrameCopy copy = {.ids = POOL_NEW(pool, int32_t, count),
                      .x = POOL_NEW(pool, double, count),
                      .y = POOL_NEW(pool, double, count)};
    copy.frame = (Frame){.ids = copy.ids, .x = copy.x, .y = copy.y};
    for (size_t i = 0; i < header->channel_count; i++)
        copy.frame.channels[i] = copy.channels[i] =
            pool_adopt(pool, memory_new(count, channel_size(&header->channels[i])));
    return copy;
}

static void fill(FrameCopy *copy, const TraceHeader *header, const Frame *frame)
{
    copy->frame.number = frame->number;
    copy->frame.count = frame->count;
    memcpy(copy->ids, frame->ids, frame->count * sizeof *copy->ids);
    memcpy(copy->x, frame->x, frame->count * sizeof *copy->x);
    memcpy(copy->y, frame->y, frame->count * sizeof *copy->y);
    for (size_t i = 0; i < header->channel_count; i++)
        memcpy(copy->channels[i], frame->channels[i],
               frame->count * channel_size(&header->channels[i]));
}

void recent_frames_start(RecentFrames *recent, const TraceHeader *header, Pool *pool)
{
    *recent = (RecentFrames){.header = header, .lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < RECENT_FRAME_COUNT; i++)
        recent->slots[i] = frame_copy_create(header, pool);
}

// The slot that is filled next is never read, so the lock is not held for the copy.
void recent_frames_add(RecentFrames *recent, const Frame *frame)
{
    fill(&recent->slots[recent->count % RECENT_FRAME_COUNT], recent->header, frame);
    pthread_mutex_lock(&recent->lock);
    recent->count++;
    pthread_mutex_unlock(&recent->lock);
}

void recent_frames_copy(RecentFrames *recent, uint64_t index, FrameCopy *copy)
{
    pthread_mutex_lock(&recent->lock);
    const uint64_t oldest = recent->count - min_size(recent->count, RECENT_FRAME_COUNT - 1);
    const uint64_t held = min_size(max_size(index, oldest), recent->count - 1);
    fill(copy, recent->header, &recent->slots[held % RECENT_FRAME_COUNT].frame);
    pthread_mutex_unlock(&recent->lock);
}
