// Frames from a live session. Only those near the present can be had; any other gives the nearest.
#include "view/frames/live_frames.h"

typedef struct {
    LiveSession *session;
    FrameCopy copy;
} LiveFrames;

static bool read_frame(void *state, uint64_t index, Frame *frame, Error *error)
{
    (void)error;
    LiveFrames *own = state;
    live_copy_frame(own->session, index, &own->copy);
    *frame = own->copy.frame;
    return true;
}

static void leave_open(void *state)
{
    (void)state;
}

bool replay_open_live(Replay *replay, LiveSession *session, Error *error)
{
    static const FrameSource SOURCE = {"live", .read = read_frame, .close = leave_open};
    *replay = (Replay){.path = live_scenario(session)->settings->file,
                       .source = &SOURCE,
                       .info = {*live_header(session), .frame_count = live_frame_count(session)}};
    LiveFrames *own = replay->source_state = POOL_NEW(&replay->pool, LiveFrames, 1);
    *own = (LiveFrames){session, frame_copy_create(live_header(session), &replay->pool)};
    return replay_prepare(replay, error);
}
