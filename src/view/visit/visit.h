// What the controllers do to the visitor and the playback, a frame at a time. No OpenXR, no
// graphics.
#ifndef THRONG_VIEW_VISIT_VISIT_H
#define THRONG_VIEW_VISIT_VISIT_H

#include "view/visit/pointing.h"
#include "view/visit/visitor.h"

typedef enum {
    VR_ACTION_TELEPORT,
    VR_ACTION_REFUSED,
    VR_ACTION_TURN,
    VR_ACTION_PAUSE,
    VR_ACTION_PLAY,
    VR_ACTION_SPEED,
    VR_ACTION_SEEK,
    VR_ACTION_RIDE,
    VR_ACTION_ALIGHT,
    VR_ACTION_RECENTRE,
    VR_ACTION_COUNT
} VrAction;

extern const char *const VR_ACTION_NAMES[VR_ACTION_COUNT];

// What the one in the headset may do. ALLOWS_TIME is pausing, seeking and changing the speed.
enum { ALLOWS_TELEPORT = 1, ALLOWS_TURN = 2, ALLOWS_RIDE = 4, ALLOWS_TIME = 8 };

typedef struct {
    Playback *playback;
    unsigned allowed; // all in a replay, and the first two in a live session; it may be narrowed
    Visitor visitor;
    Standpoint first;
    bool is_placed;         // not until the head has been tracked
    bool is_room_unknown;   // from a recentring until the head is next located
    const char *head_state; // as last told
    bool was_focused;
    bool was_down[BUTTON_COUNT], was_pushed[SIDE_COUNT];
    bool is_aiming, is_choosing; // a teleport, and an agent to ride with
    Arc arc;                     // while aiming
    uint32_t chosen;             // while choosing; else NO_AGENT
    bool did[VR_ACTION_COUNT];   // in the last step
    Text told;                   // the same in words, a line each
} Visit;

// It needs visit_free even after a failure.
MUST_USE bool visit_begin(Visit *visit, Playback *playback, Ride ride, Error *error);
void visit_free(Visit *visit);

// The agent whose eyes are being used, in a ride or as a live session's visitor; else NO_AGENT.
uint32_t visit_host(const Visit *visit);

// Anyone else whose body the head is in, which is unpleasant to see from inside; or NO_AGENT.
uint32_t visit_intruder(const Visit *visit);

// Without focus the playback stands still and the controllers do nothing.
MUST_USE bool visit_step(Visit *visit, const Tracking *tracking, double real_seconds, Error *error);

#endif
