// A live session as the console describes it, in JSON. docs/console.md lists the members.
#ifndef THRONG_VIEW_CONSOLE_SHOWN_SESSION_H
#define THRONG_VIEW_CONSOLE_SHOWN_SESSION_H

#include "experiment/live/session.h"

// Starts zeroed. Between sessions it still has the status and the cues of the last.
typedef struct {
    LiveSession *session; // or NULL
    uint64_t number;      // the first session is 1
    Text title;
    bool is_closing; // no other session will follow
    LiveStatus status;
    Text given; // the tutor's cues, as a timeline
    size_t given_count;
    Text planned; // the rows of the scenario's own timeline, without a header
    FrameCopy copy;
    uint64_t *by_id; // each id above its agent, sorted
    Pool pool;
} ShownSession;

// `session` and `title` may be NULL.
void shown_session_change(ShownSession *shown, LiveSession *session, const char *title);
void shown_session_free(ShownSession *shown);

// It leaves out the first `known_cues` of the cues given.
void shown_session_print_state(ShownSession *shown, uint64_t known_cues, Text *json);

// With the scenario's own rows, it can take the place of the scenario's timeline.
void shown_session_print_timeline(ShownSession *shown, bool with_planned, Text *csv);

#endif
