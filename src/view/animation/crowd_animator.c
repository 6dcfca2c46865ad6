#include "view/animation/crowd_animator.h"

#include "view/animation/direction.h"
#include "view/animation/figure_placing.h"
#include "view/animation/gait.h"
#include "view/animation/pose_rules.h"

#include <stdlib.h>

static const float BLEND_SECONDS = 0.45F;
static const float PACE_SECONDS = 0.2F; // smooths the steps from frame to frame
static const double LONGEST_STEP = 0.5; // s; more is a jump
static const float WIDEST_GLANCE = 80;  // degrees

static const float DISTANT = 12;          // m
static const double DISTANT_POSINGS = 30; // a second

CrowdAnimator animator_create(const Replay *replay, const PoseLibrary *library, float ground,
                              Text *notes)
{
    const TraceHeader *header = &replay->info.header;
    CrowdAnimator animator = {.looking = poses_find(library, "observer", "watched"),
                              .ignoring = poses_find(library, "observer", "ignored"),
                              .z = replay_channel(replay, "z"),
                              .look_at = replay_channel(replay, "look_at"),
                              .active = replay_channel(replay, "active"),
                              .observer = NO_AGENT,
                              .ground = ground,
                              .updates = 1};
    animator.action = replay_channel(replay, "action");
    animator.looks_at_visitor = replay_channel(replay, "looks_at_visitor");
    pose_rules_gather(&animator, header, library, notes);
    animator.people = POOL_NEW(&animator.pool, AnimatedPerson, header->agent_count);
    animator.figures = POOL_NEW(&animator.pool, PersonFigure, header->agent_count);
    if (replay->visitor != NO_AGENT)
        animator.gazes = POOL_NEW(&animator.pool, Gaze, header->agent_count);
    const AgentColumn *observers = trace_column(&replay->info.header, "observer");
    for (uint32_t agent = 0; agent < header->agent_count; agent++) {
        animator.people[agent].look =
            appearance_look(header->ids[agent], appearance_attributes(replay, agent));
        if (observers != NULL && agent_value(observers, agent) == 1)
            animator.observer = agent;
    }
    return animator;
}

void animator_free(CrowdAnimator *animator)
{
    free(animator->rules.items);
    pool_free(&animator->pool);
    *animator = (CrowdAnimator){0};
}

// A street's character, once it acts, keeps its eyes on the observer or off it.
static void look_at_observer(const CrowdAnimator *animator, const Replay *replay,
                             const AgentSample *agent_sample, double seconds, BlendedPose *posture)
{
    const AgentSample *observer = replay_agent_sample(replay, animator->observer);
    if (observer == NULL || observer == agent_sample || animator->look_at == NO_CHANNEL ||
        animator->active == NO_CHANNEL || replay_value(replay, agent_sample, animator->active) == 0)
        return;
    const bool looks = replay_value(replay, agent_sample, animator->look_at) != 0;
    const Vec2 offset = vec_sub(observer->at, agent_sample->at);
    const float bearing =
        remainderf(portable_degrees(offset.x, offset.y) - agent_sample->heading, 360);
    // Someone right behind is let go, or the head would snap from one shoulder to the other.
    const float glance = copysignf(
        min_float(min_float(fabsf(bearing), WIDEST_GLANCE), 2 * (180 - fabsf(bearing))), bearing);
    blended_pose_add(posture, looks ? animator->looking : animator->ignoring, seconds, 1);
    posture->joints.of[JOINT_HEAD_TURN] += looks ? glance : 0;
    posture->rules = ~posture->rules;
}

// At a change, the gap from the last posture to the new one is carried along and faded out.
static void blend(AnimatedPerson *person, BlendedPose *posture, float elapsed, bool is_continuous)
{
    person->carried = is_continuous ? max_float(person->carried - elapsed / BLEND_SECONDS, 0) : 0;
    if (is_continuous && posture->rules != person->rules) {
        person->carried = 1;
        for (Joint joint = 0; joint < JOINT_COUNT; joint++)
            person->carry.of[joint] = person->last.of[joint] - posture->joints.of[joint];
    }
    const float share = person->carried * person->carried * (3 - 2 * person->carried);
    for (Joint joint = 0; joint < JOINT_COUNT && share > 0; joint++)
        posture->joints.of[joint] += share * person->carry.of[joint];
    person->rules = posture->rules;
    person->last = posture->joints;
}

static void walk(AnimatedPerson *person, const AgentSample *agent_sample, double seconds,
                 float elapsed, bool is_continuous, Joints *joints)
{
    const float share = is_continuous ? fabsf(elapsed) / (fabsf(elapsed) + PACE_SECONDS) : 1;
    person->velocity = vec_mix(person->velocity, vec_limit(agent_sample->velocity, 20), share);
    const Vec2 forward = direction_at(radians_of(agent_sample->heading));
    const Vec2 own =
        vec_scale((Vec2){vec_dot(forward, person->velocity), vec_cross(forward, person->velocity)},
                  1 / person->look.scale);
    const double phase = is_continuous ? person->phase + gait_cadence(own) * elapsed : seconds;
    person->phase = (float)(phase - floor(phase));
    gait_add(joints, own, person->phase);
}

static inline BodyPlacement footing_of(const CrowdAnimator *animator, const Replay *replay,
                                       const AgentSample *agent_sample)
{
    const double z =
        animator->z != NO_CHANNEL ? replay_value(replay, agent_sample, animator->z) : NAN;
    BodyPlacement footing = {agent_sample->at, agent_sample->heading, .seat = USUAL_SEAT_HEIGHT};
    const UnevenGround *uneven = &animator->uneven;
    const float height = isfinite(z) ? (float)z - animator->ground : 0;
    if (uneven->heights_at != NULL)
        footing.floor = uneven->has_speaker && agent_sample->agent != replay->visitor
                            ? height
                            : uneven->heights_at(uneven->context, footing.at, height).slope;
    else if (isfinite(z))
        footing.ground = footing.seat = height;
    return footing;
}

// `eyes` are the visitor's, or NULL if it is not there.
static void look_at_visitor(CrowdAnimator *animator, const Replay *replay,
                            const AgentSample *agent_sample, const Vec3 *eyes,
                            BodyPlacement footing, float elapsed, Joints *joints)
{
    const Appearance *look = &animator->people[agent_sample->agent].look;
    Gaze *gaze = &animator->gazes[agent_sample->agent];
    const bool looks =
        eyes != NULL && (animator->is_audience ||
                         (animator->looks_at_visitor != NO_CHANNEL &&
                          replay_value(replay, agent_sample, animator->looks_at_visitor) == 1));
    if (looks) {
        const float seated = clamp_float(joints->of[JOINT_SEATED], 0, 1);
        // Someone who walks past looks to where the visitor is about to be, and so keeps up.
        const Vec3 offset = vec3_step(vec3_sub(*eyes, eyes_at_rest(footing, look->scale, seated)),
                                      vec3_at(agent_sample->velocity, 0), -GAZE_LAG);
        gaze_follow(gaze, &offset, footing.heading, elapsed);
    } else if (gaze->share > 0) {
        gaze_follow(gaze, NULL, footing.heading, elapsed);
    }
    if (gaze->share > 0 && animator->is_audience)
        gaze_add_attention(gaze, look->side, elapsed, joints);
    else if (gaze->share > 0)
        gaze_add_glance(gaze, joints);
}

// People's own clocks spread the posings evenly over the frames.
static bool may_keep_pose(const AnimatedPerson *person, const AgentSample *agent_sample,
                          const AgentSample *visitor, double time)
{
    const bool is_still = agent_sample->velocity.x == 0 && agent_sample->velocity.y == 0;
    const double rate = is_still ? DISTANT_POSINGS / 2 : DISTANT_POSINGS;
    return vec_distance_sq(agent_sample->at, visitor->at) > DISTANT * DISTANT &&
           floor((time + person->look.offset) * rate) ==
               floor((person->posed_at + person->look.offset) * rate);
}

static void glide(AnimatedPerson *person, Vec2 to, PersonFigure *figure)
{
    const Vec3 step = vec3_at(vec_sub(to, person->at), 0);
    if (step.x == 0 && step.y == 0) // fetching the figure from memory is most of the cost
        return;
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        figure->bones[bone].origin = vec3_add(figure->bones[bone].origin, step);
    person->at = to;
}

void animator_update(CrowdAnimator *animator, const Replay *replay)
{
    const double step = replay->time - animator->time;
    animator->time = replay->time;
    animator->updates++;
    const AgentSample *visitor = replay_agent_sample(replay, replay->visitor);
    const Vec3 eyes = visitor != NULL ? eyes_at_rest(footing_of(animator, replay, visitor),
                                                     animator->people[visitor->agent].look.scale, 0)
                                      : (Vec3){0, 0, 0};
    const bool spares = animator->spares_the_distant && visitor != NULL && step > 0;
    for (uint32_t i = 0; i < replay->count; i++) {
        const AgentSample *agent_sample = &replay->agent_samples[i];
        AnimatedPerson *person = &animator->people[agent_sample->agent];
        const bool is_continuous =
            person->seen + 1 == animator->updates && fabs(step) <= LONGEST_STEP;
        const double seconds = replay->time + person->look.offset;
        person->seen = animator->updates;
        if (spares && is_continuous && person->row == i &&
            may_keep_pose(person, agent_sample, visitor, replay->time)) {
            glide(person, agent_sample->at, &animator->figures[i]);
            continue;
        }
        const double elapsed = replay->time - person->posed_at;
        person->posed_at = replay->time;
        person->row = i;
        person->at = agent_sample->at;
        BlendedPose posture = {.rules = 0};
        pose_rules_follow(animator, replay, agent_sample, seconds, &posture);
        look_at_observer(animator, replay, agent_sample, seconds, &posture);
        blend(person, &posture, (float)fabs(elapsed), is_continuous);
        walk(person, agent_sample, seconds, (float)elapsed, is_continuous, &posture.joints);
        const BodyPlacement footing = footing_of(animator, replay, agent_sample);
        if (animator->gazes != NULL && agent_sample != visitor)
            look_at_visitor(animator, replay, agent_sample, visitor != NULL ? &eyes : NULL, footing,
                            is_continuous ? (float)fabs(elapsed) : INFINITY, &posture.joints);
        if (replay->is_looped)
            place_idle_figure(animator, agent_sample->agent, seconds, &posture, footing,
                              &animator->figures[i]);
        else
            place_figure(animator, &posture, &person->look, footing, agent_sample == visitor,
                         &animator->figures[i]);
    }
}
