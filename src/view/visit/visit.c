#include "view/visit/visit.h"

const char *const VR_ACTION_NAMES[VR_ACTION_COUNT] = {
    [VR_ACTION_TELEPORT] = "teleport", [VR_ACTION_REFUSED] = "refused",
    [VR_ACTION_TURN] = "turn",         [VR_ACTION_PAUSE] = "pause",
    [VR_ACTION_PLAY] = "play",         [VR_ACTION_SPEED] = "speed",
    [VR_ACTION_SEEK] = "seek",         [VR_ACTION_RIDE] = "ride",
    [VR_ACTION_ALIGHT] = "alight",     [VR_ACTION_RECENTRE] = "recentre"};

static const float SNAP = 30; // degrees
// A stick acts once on passing the first, and must come back within the second to act again.
static const float PUSHED = 0.6F;
static const float RELEASED = 0.3F;
static const double SEEK = 10; // s, at speeds up to 1
static const double SLOWEST = 0.125;
static const double FASTEST = 1024;
static const float HEAD_ROOM = 0.25F; // m
static const char FULLY_TRACKED[] = "the head is tracked";

static void tell(Visit *visit, VrAction vr_action, const char *format, ...) PRINTF_LIKE(3);
static void tell(Visit *visit, VrAction vr_action, const char *format, ...)
{
    visit->did[vr_action] = true;
    text_print(&visit->told, "%s: ", VR_ACTION_NAMES[vr_action]);
    va_list arguments;
    va_start(arguments, format);
    text_print_list(&visit->told, format, arguments);
    va_end(arguments);
    text_print(&visit->told, "\n");
}

bool visit_begin(Visit *visit, Playback *playback, Ride ride, Error *error)
{
    *visit = (Visit){.playback = playback,
                     .allowed = ALLOWS_TELEPORT | ALLOWS_TURN |
                                (playback->live == NULL ? ALLOWS_RIDE | ALLOWS_TIME : 0),
                     .visitor.ride = ride,
                     .head_state = FULLY_TRACKED,
                     .chosen = NO_AGENT};
    if (playback_is_visited(playback)) {
        const Vec3 feet = playback_visitor_start(playback, &visit->first.heading);
        visit->first = (Standpoint){ground_under(feet), visit->first.heading, feet.z};
    } else if (!standpoint_first(playback, &visit->first, error)) {
        return false;
    }
    if (scene_has_levels(&playback->scene))
        playback_cut_above(
            playback, scene_surface_near(&playback->scene, visit->first.at, visit->first.z).level);
    return true;
}

void visit_free(Visit *visit)
{
    text_free(&visit->told);
}

uint32_t visit_host(const Visit *visit)
{
    return playback_is_visited(visit->playback) ? playback_own_agent(visit->playback)
                                                : visitor_host(&visit->visitor);
}

uint32_t visit_intruder(const Visit *visit)
{
    const Playback *playback = visit->playback;
    const Vec3 head = visitor_head(&visit->visitor).origin;
    const uint32_t host = visit_host(visit);
    for (uint32_t i = 0; i < playback->replay.count; i++) {
        const AgentSample *person = &playback->replay.agent_samples[i];
        const PersonFigure *figure = &playback->animator.figures[i];
        if (vec_distance_sq(person->at, ground_under(head)) < HEAD_ROOM * HEAD_ROOM &&
            person->agent != host && head.z > figure->floor &&
            head.z < figure_eyes(figure).z + HEAD_ROOM)
            return person->agent;
    }
    return NO_AGENT;
}

static bool is_pressed(const Visit *visit, const Tracking *tracking, Button button)
{
    return tracking->is_down[button] && !visit->was_down[button];
}

static void alight(Visit *visit)
{
    const Replay *replay = &visit->playback->replay;
    tell(visit, VR_ACTION_ALIGHT, "from agent %d",
         replay->info.header.ids[visit->visitor.ride.agent]);
    visitor_alight(&visit->visitor, visit->playback);
}

static void teleport(Visit *visit, const Tracking *tracking)
{
    Visitor *visitor = &visit->visitor;
    visit->is_aiming |= is_pressed(visit, tracking, BUTTON_TELEPORT);
    visit->is_aiming &= tracking->aims[SIDE_RIGHT].is_valid;
    if (!visit->is_aiming)
        return;
    if (tracking->is_down[BUTTON_TELEPORT]) {
        const Axes3 hand = visitor_in_plan(visitor, &tracking->aims[SIDE_RIGHT].axes);
        visit->arc = pointing_arc(&visit->playback->scene,
                                  standpoint_feet(visitor_standpoint(visitor)), &hand);
        return;
    }
    // The arc last shown counts, since letting go jerks the hand.
    visit->is_aiming = false;
    if (!visit->arc.can_land) {
        tell(visit, VR_ACTION_REFUSED, "the arc does not end on open floor");
        return;
    }
    if (visitor->ride.kind != RIDE_NONE)
        alight(visit);
    const Vec3 landing = visit->arc.points[visit->arc.count - 1];
    visitor_move(visitor, landing);
    const Point at = point_from_local(ground_under(landing), visit->playback->replay.origin);
    tell(visit, VR_ACTION_TELEPORT, "to (%.2f, %.2f)", at.x, at.y);
}

static void toggle_ride(Visit *visit, const Tracking *tracking)
{
    Visitor *visitor = &visit->visitor;
    if (is_pressed(visit, tracking, BUTTON_RIDE)) {
        visit->is_choosing = visitor->ride.kind == RIDE_NONE;
        if (!visit->is_choosing)
            alight(visit);
    }
    visit->is_choosing &= tracking->aims[SIDE_LEFT].is_valid;
    if (!visit->is_choosing)
        return;
    if (tracking->is_down[BUTTON_RIDE]) {
        const Axes3 hand = visitor_in_plan(visitor, &tracking->aims[SIDE_LEFT].axes);
        visit->chosen = pointing_agent(visit->playback, &hand, NO_AGENT);
        return;
    }
    visit->is_choosing = false;
    if (visit->chosen == NO_AGENT) {
        tell(visit, VR_ACTION_REFUSED, "nobody is pointed at to ride with");
        return;
    }
    visitor->ride = (Ride){.kind = RIDE_EYE, .agent = visit->chosen};
    tell(visit, VR_ACTION_RIDE, "with agent %d",
         visit->playback->replay.info.header.ids[visit->chosen]);
}

// One step along the stick's stronger axis in the frame in which it is pushed, and else none.
static Vec2 take_flick(Visit *visit, const Tracking *tracking, Side side)
{
    const Vec2 stick = tracking->sticks[side];
    const bool was_pushed = visit->was_pushed[side];
    visit->was_pushed[side] = vec_length(stick) > (was_pushed ? RELEASED : PUSHED);
    if (was_pushed || !visit->was_pushed[side])
        return (Vec2){0, 0};
    return fabsf(stick.x) > fabsf(stick.y) ? (Vec2){copysignf(1, stick.x), 0}
                                           : (Vec2){0, copysignf(1, stick.y)};
}

static void turn(Visit *visit, const Tracking *tracking)
{
    const float flick = take_flick(visit, tracking, SIDE_RIGHT).x;
    const float rightward = is_pressed(visit, tracking, BUTTON_TURN) ? 1 : flick;
    if (rightward == 0)
        return;
    visitor_turn(&visit->visitor, -SNAP * rightward);
    tell(visit, VR_ACTION_TURN, "%g degrees %s", SNAP, rightward > 0 ? "right" : "left");
}

static bool steer_time(Visit *visit, const Tracking *tracking, Error *error)
{
    Playback *playback = visit->playback;
    if (is_pressed(visit, tracking, BUTTON_PAUSE)) {
        playback->is_paused = !playback->is_paused;
        tell(visit, playback->is_paused ? VR_ACTION_PAUSE : VR_ACTION_PLAY, "at %.1f s",
             playback->replay.time);
    }
    const Vec2 flick = take_flick(visit, tracking, SIDE_LEFT);
    if (flick.y != 0) {
        if (flick.y > 0 ? playback->speed < FASTEST : playback->speed > SLOWEST)
            playback->speed *= flick.y > 0 ? 2 : 0.5;
        tell(visit, VR_ACTION_SPEED, "%g times", playback->speed);
    }
    if (flick.x != 0) {
        if (!playback_seek(
                playback, playback->replay.time + flick.x * SEEK * fmax(playback->speed, 1), error))
            return false;
        tell(visit, VR_ACTION_SEEK, "to %.1f s", playback->replay.time);
    }
    return true;
}

// Whatever is held when control comes back was meant for the runtime's menu, and must be let go.
static void ignore_controllers(Visit *visit)
{
    visit->is_aiming = visit->is_choosing = false;
    for (Button button = 0; button < BUTTON_COUNT; button++)
        visit->was_down[button] = true;
    visit->was_pushed[SIDE_LEFT] = visit->was_pushed[SIDE_RIGHT] = true;
}

static bool obey_controllers(Visit *visit, const Tracking *tracking, Error *error)
{
    visit->is_aiming &= (visit->allowed & ALLOWS_TELEPORT) != 0;
    if (visit->allowed & ALLOWS_TURN)
        turn(visit, tracking);
    if (visit->allowed & ALLOWS_TELEPORT)
        teleport(visit, tracking);
    if (visit->allowed & ALLOWS_RIDE)
        toggle_ride(visit, tracking);
    const bool ok = !(visit->allowed & ALLOWS_TIME) || steer_time(visit, tracking, error);
    memcpy(visit->was_down, tracking->is_down, sizeof visit->was_down);
    return ok;
}

static const char *state_of(const Tracked *head)
{
    if (!head->is_valid)
        return "the runtime cannot locate the head, so the headset shows nothing; check its "
               "sensors "
               "and its room setup";
    if (head->is_position_inferred)
        return head->is_orientation_inferred
                   ? "the head's position and orientation are not measured"
                   : "the head's position is not measured";
    return head->is_orientation_inferred ? "the head's orientation is not measured" : FULLY_TRACKED;
}

// A recentring is no movement of the visitor's, so the room is moved to make up for it. Where the
// runtime does not say by how much, the head is taken to have kept still since it was last located.
static void follow_head(Visit *visit, const Tracking *tracking)
{
    Visitor *visitor = &visit->visitor;
    const Recentring *recentring = &tracking->recentring;
    const char *state = state_of(&tracking->head);
    if (state != visit->head_state)
        text_print(&visit->told, "tracking: %s\n", state);
    visit->head_state = state;
    if (recentring->has_happened && visit->is_placed) {
        tell(visit, VR_ACTION_RECENTRE,
             "the runtime has moved its origin; the visitor stays in place");
        visit->is_room_unknown |= !recentring->is_known || !tracking->head.is_valid;
        if (!visit->is_room_unknown)
            visitor_recentre(visitor, &recentring->room);
    }
    if (!tracking->head.is_valid)
        return;
    const Standpoint before = visit->is_placed ? visitor_standpoint(visitor) : visit->first;
    visitor->head = tracking->head.axes;
    if (!visit->is_placed || visit->is_room_unknown)
        visitor_place(visitor, before);
    visit->is_placed = true;
    visit->is_room_unknown = false;
}

bool visit_step(Visit *visit, const Tracking *tracking, double real_seconds, Error *error)
{
    memset(visit->did, 0, sizeof visit->did);
    text_free(&visit->told);
    follow_head(visit, tracking);
    const bool is_focused = tracking->is_focused && visit->is_placed;
    if (is_focused && visit->was_focused && !playback_advance(visit->playback, real_seconds, error))
        return false;
    visit->was_focused = is_focused;
    if (!is_focused || !tracking->head.is_valid)
        ignore_controllers(visit);
    else if (!obey_controllers(visit, tracking, error))
        return false;
    if (!visit->is_choosing)
        visit->chosen = NO_AGENT;
    if (visit->is_placed) {
        visitor_keep_up(&visit->visitor, visit->playback);
        visitor_settle(&visit->visitor, visit->playback);
        const Standpoint now = visitor_standpoint(&visit->visitor);
        playback_move_visitor(visit->playback, standpoint_feet(now), now.heading);
    }
    return true;
}
