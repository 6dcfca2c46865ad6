// A simulation that a visitor stands in. The viewer moves its time on, and a thread of its own
// keeps a step ahead and writes the trace, so that no frame waits for either. Poses and cues enter
// at whole steps and are kept in the trace, which can therefore be verified.
#ifndef THRONG_EXPERIMENT_LIVE_SESSION_H
#define THRONG_EXPERIMENT_LIVE_SESSION_H

#include "experiment/live/recent_frames.h"
#include "experiment/run.h"

enum { MAX_LIVE_CUES = 100000 };

typedef struct LiveSession LiveSession;

typedef struct {
    const char *scenario;
    const Words *assignments; // each SECTION.KEY=VALUE; may be NULL
    const char *place;        // where they were typed, for messages, such as "--set"
    const char *trace; // or NULL, to write nothing. An earlier one is kept under another name
    bool is_rehearsal; // live_advance takes the steps itself, however long that takes
    Progress progress; // of mapping the floor
} LiveSetup;

// NULL on failure. It has copied what it needs of the setup.
MUST_USE LiveSession *live_open(const LiveSetup *setup, Text *notes, Error *error);

// Ends the run with one more step, unless it is over, and completes the trace. Later calls, from
// any thread, repeat the first's answer. The result, which may be asked for with NULL, is the
// session's.
MUST_USE bool live_finish(LiveSession *session, const RunResult **result, Error *error);

// Without live_finish, it keeps the journal of a session whose time has moved. It takes NULL.
void live_close(LiveSession *session);

// These three stay constant. There is a frame for each step.
const Scenario *live_scenario(const LiveSession *session);
const TraceHeader *live_header(const LiveSession *session);
uint64_t live_frame_count(const LiveSession *session);

// Moves the time on, and returns that to show, which stays behind the newest frame. Not calling it
// is a pause.
double live_advance(LiveSession *session, double seconds);

// Any thread may call the rest.

// It holds from the next step on. A scenario with visitor.path ignores it.
void live_set_pose(LiveSession *session, VisitorPose pose);

// `text` is a table of who, what, value and seconds. All its rows enter at the next step, or none.
// The fault is FAULT_DATA for a bad row, and FAULT_INCOMPLETE if the session takes no more.
MUST_USE bool live_give_cues(LiveSession *session, const char *text, Error *error);

typedef struct {
    double time, duration;   // s
    bool is_paused;          // the time has not been moved on for half a second
    bool is_over;            // it has been shown to its end, or has failed
    size_t cue_count;        // that have entered
    double longest_cue_wait; // s, from live_give_cues to the end of the step that took it
    double time_lost;        // s by which the simulation has failed to keep up
} LiveStatus;

LiveStatus live_status(LiveSession *session);

// As recent_frames_copy; UINT64_MAX gives the newest.
void live_copy_frame(LiveSession *session, uint64_t index, FrameCopy *copy);

// Adds the cues that have entered, as a timeline with its header.
void live_copy_timeline(LiveSession *session, Text *timeline);

#endif
