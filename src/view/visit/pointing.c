#include "view/visit/pointing.h"

#include "view/scenery/sightline.h"
#include "view/visit/standpoint.h"
#include "view/visit/tracking.h"

static const float TOSS_SPEED = 11; // m/s, which carries some 13 m
static const float GRAVITY = 9.81F;
static const float BODY_RADIUS = 0.3F;
static const float ABOVE_EYES = 0.2F;
static const float LONGEST_FLIGHT = 4;   // s
static const float FLIGHT_STEP = 0.02F;  // s
static const float NEAR_SURFACE = 0.15F; // m; nearer than a ceiling is to the floor above

static Vec3 toss_at(const Axes3 *hand, float time)
{
    Vec3 at = vec3_step(hand->origin, hand->x, TOSS_SPEED * time);
    at.z -= GRAVITY * time * time / 2;
    return at;
}

// The share of a short way that passes before the ground, or in a building anything, is hit.
static float share_in_air(const SceneMesh *scene, Vec3 from, Vec3 to)
{
    if (scene_has_levels(scene))
        return sightline_clear(scene, from, to);
    const float before = max_float(from.z - scene_surface(scene, from).z, 0);
    const float after = to.z - scene_surface(scene, to).z;
    return after < 0 ? before / (before - after) : 1;
}

static float seconds_in_air(const SceneMesh *scene, const Axes3 *hand)
{
    for (int step = 0; (float)step * FLIGHT_STEP < LONGEST_FLIGHT; step++) {
        const float time = (float)step * FLIGHT_STEP;
        const float share =
            share_in_air(scene, toss_at(hand, time), toss_at(hand, time + FLIGHT_STEP));
        if (share < 1)
            return time + share * FLIGHT_STEP;
    }
    return LONGEST_FLIGHT;
}

Arc pointing_arc(const SceneMesh *scene, Vec3 body, const Axes3 *hand)
{
    const float flight = seconds_in_air(scene, hand);
    // Someone who has walked off the floor in the real room must be able to get back onto it.
    const bool do_walls_count = scene_surface_near(scene, ground_under(body), body.z).is_walkable;
    Arc arc = {.points = {hand->origin}, .count = 1};
    if (do_walls_count &&
        !sightline_is_open(scene, body, vec3_at(ground_under(hand->origin), body.z)))
        return arc;
    for (; arc.count < MAX_ARC_POINTS; arc.count++) {
        const Vec3 next = toss_at(hand, flight * (float)arc.count / (MAX_ARC_POINTS - 1));
        if (do_walls_count && !scene_has_levels(scene) &&
            !sightline_is_open(scene, arc.points[arc.count - 1], next))
            return arc;
        arc.points[arc.count] = next;
    }
    Vec3 *end = &arc.points[arc.count - 1];
    const Vec3 feet = standpoint_step(scene, ground_under(*end), end->z);
    arc.can_land = fabsf(end->z - feet.z) < NEAR_SURFACE && standpoint_fits(scene, feet);
    *end = arc.can_land ? feet : *end;
    return arc;
}

uint32_t pointing_agent(const Playback *playback, const Axes3 *pointer, uint32_t skipped)
{
    const Vec2 from = ground_under(pointer->origin);
    const Vec2 along = vec_unit_or(ground_under(pointer->x), (Vec2){0, 0});
    const float slope = pointer->x.z / max_float(vec_length(ground_under(pointer->x)), 1e-6F);
    const AgentSample *found = NULL;
    float nearest = INFINITY;
    for (uint32_t i = 0; i < playback->replay.count; i++) {
        const AgentSample *person = &playback->replay.agent_samples[i];
        const Vec2 offset = vec_sub(person->at, from);
        const float ahead = vec_dot(offset, along);
        if (ahead <= 0 || ahead >= nearest || fabsf(vec_cross(along, offset)) > BODY_RADIUS ||
            person->agent == skipped)
            continue;
        const float height = pointer->origin.z + slope * ahead;
        const PersonFigure *figure = &playback->animator.figures[i];
        if (figure_is_shown(figure) && height >= figure->floor &&
            height <= figure_eyes(figure).z + ABOVE_EYES) {
            found = person;
            nearest = ahead;
        }
    }
    if (found == NULL)
        return NO_AGENT;
    const SceneMesh *scene = &playback->scene;
    const Vec3 hit = vec3_at(found->at, pointer->origin.z + slope * nearest);
    // Someone seated or lying may be off the floor, and is then always behind one of its edges.
    const bool is_hidden = scene_has_levels(scene)
                               ? sightline_clear(scene, pointer->origin, hit) < 1
                               : scene_is_walkable(scene, found->at) &&
                                     !sightline_is_open(scene, pointer->origin, hit);
    return is_hidden ? NO_AGENT : found->agent;
}
