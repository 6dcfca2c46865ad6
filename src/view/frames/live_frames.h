// A replay of a session that is going on.
#ifndef THRONG_VIEW_FRAMES_LIVE_FRAMES_H
#define THRONG_VIEW_FRAMES_LIVE_FRAMES_H

#include "experiment/live/session.h"
#include "view/frames/replay.h"

// The session must outlast the replay, which needs replay_close even after a failure.
MUST_USE bool replay_open_live(Replay *replay, LiveSession *session, Error *error);

#endif
