#include "view/visit/visitor.h"

enum { LEASH_STEPS = 20 };

static const float LEASH = 2; // m behind someone followed
// Seconds of the trace. It takes out the sway of recorded walkers, and lets a seek arrive at once.
static const double EASING = 0.25;

Axes3 visitor_in_plan(const Visitor *visitor, const Axes3 *in_room)
{
    const Vec2 forward = vec_at_degrees(visitor->turn);
    const Axes3 room = {vec3_at(forward, 0),
                        vec3_at(vec_left(forward), 0),
                        {0, 0, 1},
                        vec3_at(visitor->origin, visitor->floor)};
    return axes_nest(&room, in_room);
}

Axes3 visitor_head(const Visitor *visitor)
{
    return visitor_in_plan(visitor, &visitor->head);
}

Standpoint visitor_standpoint(const Visitor *visitor)
{
    const Axes3 head = visitor_head(visitor);
    return (Standpoint){ground_under(head.origin), heading_of(ground_under(head.x)),
                        visitor->floor};
}

void visitor_move(Visitor *visitor, Vec3 feet)
{
    visitor->origin =
        vec_add(visitor->origin, vec_sub(ground_under(feet), visitor_standpoint(visitor).at));
    visitor->floor = feet.z;
}

void visitor_turn(Visitor *visitor, float degrees)
{
    const Vec3 feet = standpoint_feet(visitor_standpoint(visitor));
    visitor->turn = remainderf(visitor->turn + degrees, 360);
    visitor_move(visitor, feet);
}

void visitor_place(Visitor *visitor, Standpoint standpoint)
{
    visitor_turn(visitor, standpoint.heading - visitor_standpoint(visitor).heading);
    visitor_move(visitor, standpoint_feet(standpoint));
}

void visitor_recentre(Visitor *visitor, const Axes3 *room)
{
    const Axes3 in_plan = visitor_in_plan(visitor, room);
    visitor->origin = ground_under(in_plan.origin);
    visitor->turn = heading_of(ground_under(in_plan.x));
}

// A follower is pulled as on a leash, so that an agent who turns round does not swing the room
// about. The leash shortens where a wall would come between them.
static Vec3 seat_wanted(const Ride *ride, const SceneMesh *scene, Vec3 agent)
{
    if (ride->kind == RIDE_EYE)
        return agent;
    const Vec2 leash = vec_limit(vec_sub(ride->seat, ground_under(agent)), LEASH);
    Vec3 feet[LEASH_STEPS + 1] = {agent};
    for (int step = 1; step <= LEASH_STEPS; step++)
        feet[step] =
            standpoint_step(scene, vec_step(ground_under(agent), leash, (float)step / LEASH_STEPS),
                            feet[step - 1].z);
    for (int step = LEASH_STEPS; step > 0; step--) {
        if (standpoint_fits(scene, feet[step]) && sightline_is_open(scene, agent, feet[step]))
            return feet[step];
    }
    return agent;
}

static void board(Visitor *visitor, const Playback *playback, const AgentSample *agent)
{
    Ride *ride = &visitor->ride;
    ride->seat = vec_step(agent->at, vec_at_degrees(agent->heading), -LEASH);
    const Vec3 seat = seat_wanted(ride, &playback->scene, playback_feet(playback, agent));
    ride->seat = ground_under(seat);
    visitor_place(visitor, (Standpoint){ride->seat, agent->heading, seat.z});
}

void visitor_keep_up(Visitor *visitor, const Playback *playback)
{
    Ride *ride = &visitor->ride;
    const AgentSample *agent =
        ride->kind != RIDE_NONE ? replay_agent_sample(&playback->replay, ride->agent) : NULL;
    if (agent != NULL && !ride->is_aboard) {
        board(visitor, playback, agent);
    } else if (agent != NULL) {
        const float share = (float)-expm1(-fabs(playback->replay.time - ride->time) / EASING);
        const Vec3 seat = seat_wanted(ride, &playback->scene, playback_feet(playback, agent));
        const Vec2 step = vec_scale(vec_sub(ground_under(seat), ride->seat), share);
        visitor->floor += (seat.z - visitor->floor) * share;
        ride->seat = vec_add(ride->seat, step);
        visitor->origin = vec_add(visitor->origin, step);
    }
    ride->is_aboard = agent != NULL;
    ride->time = playback->replay.time;
}

void visitor_settle(Visitor *visitor, Playback *playback)
{
    const Surface surface =
        scene_surface_near(&playback->scene, visitor_standpoint(visitor).at, visitor->floor);
    if (!visitor->ride.is_aboard)
        visitor->floor = surface.z;
    if (scene_has_levels(&playback->scene) && surface.is_walkable &&
        surface.level != playback->level)
        playback_cut_above(playback, surface.level);
}

void visitor_alight(Visitor *visitor, const Playback *playback)
{
    visitor->ride = (Ride){0};
    visitor_move(visitor, standpoint_free_near(playback, visitor_standpoint(visitor)));
}

uint32_t visitor_host(const Visitor *visitor)
{
    return visitor->ride.kind == RIDE_EYE ? visitor->ride.agent : NO_AGENT;
}
