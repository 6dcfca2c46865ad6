// The person in the headset: where the real room lies in the plan, and the ways of moving it. The
// room never tilts, and turns only in one step. Its floor is at the height of what is under the
// head.
#ifndef THRONG_VIEW_VISIT_VISITOR_H
#define THRONG_VIEW_VISIT_VISITOR_H

#include "view/visit/standpoint.h"
#include "view/visit/tracking.h"

typedef enum { RIDE_NONE, RIDE_EYE, RIDE_FOLLOW } RideKind;

typedef struct {
    RideKind kind;
    uint32_t agent;
    bool is_aboard; // not until the agent is there
    Vec2 seat;      // the point that carries the room along
    double time;    // the trace's, when the seat last moved
} Ride;

typedef struct {
    Vec2 origin; // of the room, in the plan
    float floor; // the height of the room's floor
    float turn;  // of the room, in degrees
    Axes3 head;  // in the room, as last tracked
    Ride ride;
} Visitor;

// From the room to the plan.
Axes3 visitor_in_plan(const Visitor *visitor, const Axes3 *in_room);
Axes3 visitor_head(const Visitor *visitor);
Standpoint visitor_standpoint(const Visitor *visitor);

// Each moves the room so that the head is as asked. A turn is anticlockwise, about the head.
void visitor_move(Visitor *visitor, Vec3 feet);
void visitor_turn(Visitor *visitor, float degrees);
void visitor_place(Visitor *visitor, Standpoint standpoint);

// Gives the room new axes, which are stated in its old ones, and leaves it where it is in the plan.
void visitor_recentre(Visitor *visitor, const Axes3 *room);

// Once a frame, after the playback has moved on. The visitor waits while the agent is away.
void visitor_keep_up(Visitor *visitor, const Playback *playback);

// Raises or lowers the room to what is under the head, and cuts a building away above that. Off any
// floor of a building, the room stays as it is.
void visitor_settle(Visitor *visitor, Playback *playback);

// Ends a ride, and steps out of the agent's way.
void visitor_alight(Visitor *visitor, const Playback *playback);

// The agent whose eyes are being used, or NO_AGENT.
uint32_t visitor_host(const Visitor *visitor);

#endif
