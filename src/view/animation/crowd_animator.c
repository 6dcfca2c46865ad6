#include "view/animation/crowd_animator.h"

#include "base/number.h"
#include "base/suggest.h"
#include "view/animation/direction.h"
#include "view/animation/gait.h"
#include "view/animation/seen_figure.h"

#include <stdlib.h>

static const float BLEND_SECONDS = 0.45F;
static const float PACE_SECONDS = 0.2F; // smooths the steps from frame to frame
static const double LONGEST_STEP = 0.5; // s; more is a jump
static const float WIDEST_GLANCE = 80;  // degrees
static const float SEATED_EYES = 0.77F; // m above the seat, on a body of BODY_HEIGHT
static const float STANDING_EYES = 1.63F;
static const float STEEPEST_GAZE = 50; // degrees

static const float DISTANT = 12;          // m
static const double DISTANT_POSINGS = 30; // a second

// An audience's member may lean further than its attitude asks.
static const float HEAVIEST_POSTURE = 1.5F;

enum { MOOD_STEPS = 5 };

static bool value_of(const Channel *channel, const char *word, double *value)
{
    if (channel->type != CHANNEL_NAMED)
        return number_parse(word, value) && (channel->type == CHANNEL_WHOLE || *value != 0);
    for (size_t i = 0; channel->names[i] != NULL; i++) {
        *value = (double)i;
        if (text_same_name(channel->names[i], word))
            return true;
    }
    return false;
}

// The village names the fifths of its moods, and blends their poses as its paper blends its clips.
static size_t blending_channel(const TraceHeader *header, const Channel *channel)
{
    static const char *const PAIRS[][2] = {{"gait", "mood_arousal"}, {"gesture", "mood_valence"}};
    for (size_t i = 0; i < COUNT_OF(PAIRS) && channel->type == CHANNEL_NAMED; i++) {
        const Channel *mood = trace_channel(header, PAIRS[i][1]);
        if (mood != NULL && strcmp(channel->name, PAIRS[i][0]) == 0)
            return (size_t)(mood - header->channels);
    }
    return NO_CHANNEL;
}

static void add_rules(CrowdAnimator *animator, const TraceHeader *header,
                      const PoseLibrary *library, size_t index)
{
    const Channel *channel = &header->channels[index];
    const bool is_posture =
        strcmp(channel->name, "lean") == 0 || strcmp(channel->name, "openness") == 0;
    for (size_t i = 0; i < library->poses.count; i++) {
        PoseRule rule = {&library->poses.items[i], index,
                         .is_graded = channel->type == CHANNEL_REAL};
        rule.heaviest = is_posture ? HEAVIEST_POSTURE : 1;
        rule.blends_by = blending_channel(header, channel);
        if (text_same_name(rule.pose->channel, channel->name) &&
            value_of(channel, rule.pose->value, &rule.value))
            LIST_PUSH(animator->rules, rule);
    }
}

static void note_missing_poses(const Channel *action, const PoseLibrary *library, Text *notes)
{
    for (size_t i = 0; action->type == CHANNEL_NAMED && action->names[i] != NULL; i++) {
        if (poses_find(library, "action", action->names[i]) == NULL)
            text_print(notes, "the action '%.60s' has no pose; --poses can add one\n",
                       action->names[i]);
    }
}

// A mistyped name would otherwise leave the built-in pose playing, with no word of why.
static void note_if_unused(const Pose *pose, const TraceHeader *header, Text *notes)
{
    Suggestion suggestion = {.typed = pose->channel};
    const Channel *channel = NULL;
    for (size_t i = 0; i < header->channel_count; i++) {
        suggestion_offer(&suggestion, header->channels[i].name);
        if (text_same_name(header->channels[i].name, pose->channel))
            channel = &header->channels[i];
    }
    double value = 0;
    if (pose->is_lent || (channel != NULL && value_of(channel, pose->value, &value)))
        return;
    text_print(notes, "the pose '%.60s' never plays: ", pose->name);
    if (channel == NULL) {
        text_print(notes, "the trace has no channel '%.60s'", pose->channel);
    } else if (channel->type == CHANNEL_NAMED) {
        text_print(notes, "the trace's %.60s has no such value", channel->name);
        suggestion = (Suggestion){.typed = pose->value};
        for (size_t i = 0; channel->names[i] != NULL; i++)
            suggestion_offer(&suggestion, channel->names[i]);
    } else {
        text_print(notes, "%.60s takes a number%s", channel->name,
                   channel->type == CHANNEL_REAL ? " other than 0" : "");
        suggestion.best = NULL;
    }
    if (suggestion.best != NULL)
        text_print(notes, "; did you mean '%.60s'?", suggestion.best);
    text_print(notes, "\n");
}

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
    const size_t action = animator.action = replay_channel(replay, "action");
    animator.looks_at_visitor = replay_channel(replay, "looks_at_visitor");
    for (size_t channel = 0; channel < header->channel_count; channel++) {
        if (channel != action)
            add_rules(&animator, header, library, channel);
    }
    if (action != NO_CHANNEL) {
        add_rules(&animator, header, library, action);
        note_missing_poses(&header->channels[action], library, notes);
    }
    for (size_t i = library->built_in; i < library->poses.count; i++)
        note_if_unused(&library->poses.items[i], header, notes);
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

typedef struct {
    Joints joints;
    FigurePart holds;
    uint64_t rules; // a hash of those that hold
} BlendedPose;

static void play(BlendedPose *posture, const Pose *pose, double seconds, float weight)
{
    const float size = max_float(1 + posture->joints.of[JOINT_VIGOUR], 0);
    pose_add(pose, seconds, weight, size, &posture->joints);
    posture->holds = pose->holds != PART_ALWAYS ? pose->holds : posture->holds;
}

// A visitor has an action, and no true value in the model's other channels.
static size_t first_rule_of_visitor(const CrowdAnimator *animator)
{
    size_t first = 0;
    while (first < animator->rules.count &&
           animator->rules.items[first].channel != animator->action)
        first++;
    return first;
}

static void follow_rules(const CrowdAnimator *animator, const Replay *replay,
                         const AgentSample *agent_sample, double seconds, BlendedPose *posture)
{
    const size_t first =
        agent_sample->agent == replay->visitor ? first_rule_of_visitor(animator) : 0;
    size_t channel = NO_CHANNEL;
    double value = 0;
    double between = NAN; // the mood, counted in the channel's values
    for (size_t i = first; i < animator->rules.count; i++) {
        const PoseRule *rule = &animator->rules.items[i];
        if (rule->channel != channel) {
            channel = rule->channel;
            value = replay_value(replay, agent_sample, channel);
            between = rule->blends_by != NO_CHANNEL
                          ? MOOD_STEPS * replay_value(replay, agent_sample, rule->blends_by) - 0.5
                          : NAN;
        }
        // A value that is far from the mood was edited, and plays as it stands.
        if (fabs(between - value) < 1) {
            const float step = clamp_float((float)between, 0, MOOD_STEPS - 1);
            const float weight = 1 - fabsf(step - (float)rule->value);
            if (weight > 0)
                play(posture, rule->pose, seconds, weight);
        } else if (rule->is_graded && value / rule->value > 0) {
            play(posture, rule->pose, seconds,
                 min_float((float)(value / rule->value), rule->heaviest));
        } else if (!rule->is_graded && value == rule->value) {
            play(posture, rule->pose,
                 replay->is_looped ? loop_fitted_time(seconds, rule->pose->seconds) : seconds, 1);
            posture->rules = posture->rules * 1009 + i + 1;
        }
    }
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
    play(posture, looks ? animator->looking : animator->ignoring, seconds, 1);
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

void animator_make_figure(Joints joints, FigurePart holds, const Appearance *look,
                          BodyPlacement footing, PersonFigure *figure)
{
    joints.of[JOINT_HEAD_TURN] += look->side * joints.of[JOINT_HEAD_ASIDE];
    // Hands hang clear of wide hips and of a skirt.
    const float clearance = 22 * (look->girth - 1) + (look->parts >> PART_SKIRT & 1 ? 3.0F : 0);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        float *limb = &joints.of[limb_joint(side, 0)];
        limb[LIMB_HAND_OUT] += clearance * clamp_float(1 - limb[LIMB_HAND_UP] / 15, 0, 1);
    }
    footing.scale = look->scale;
    footing.girth = look->girth;
    skeleton_pose(&joints, footing, figure);
    const FigurePart hand = holds >= PART_FIST && holds <= PART_HAMMER ? PART_FIST : PART_OPEN_HAND;
    figure->parts = (float)(look->parts | 1U << hand | 1U << holds);
    figure->top = look->top;
    figure->bottom = look->bottom;
    figure->skin = look->skin;
    figure->hair = look->hair;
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

static Vec3 eyes_at_rest(BodyPlacement footing, float scale, float seated)
{
    const float standing = footing.ground + scale * STANDING_EYES;
    const float sitting = footing.seat + scale * SEATED_EYES;
    return vec3_at(footing.at, footing.floor + standing + (sitting - standing) * seated);
}

static void look_to_speaker(Vec3 speaker, BodyPlacement footing, float scale, Joints *joints)
{
    const float eyes = footing.floor + footing.seat + scale * SEATED_EYES;
    const float distance = vec_distance(footing.at, (Vec2){speaker.x, speaker.y});
    joints->of[JOINT_HEAD_NOD] +=
        clamp_float(portable_degrees(distance, eyes - speaker.z), -STEEPEST_GAZE, STEEPEST_GAZE);
}

// Each foot goes onto the ground under it, and the hips come down far enough for the lower one.
// Returns the slope between the feet.
static Vec2 plant_feet(const UnevenGround *uneven, BodyPlacement footing, float scale,
                       Joints *joints)
{
    const float metres = scale / 100; // in a centimetre of a joint
    const Vec2 forward = vec_at_degrees(footing.heading);
    float lowest = 0;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        float *limb = &joints->of[limb_joint(side, 0)];
        const float out =
            (side == SIDE_LEFT ? 1.0F : -1.0F) * (100 * HIP_HALF_WIDTH + limb[LIMB_FOOT_OUT]);
        const Vec2 foot = vec_step(vec_step(footing.at, forward, metres * limb[LIMB_FOOT_FORWARD]),
                                   vec_left(forward), metres * out);
        const float rise =
            uneven->heights_at(uneven->context, foot, footing.floor).tread - footing.floor;
        limb[LIMB_FOOT_UP] += rise / metres;
        lowest = min_float(lowest, rise);
    }
    joints->of[JOINT_CROUCH] -= lowest / metres;
    const float step = 0.1F;
    const float east =
        uneven->heights_at(uneven->context, vec_add(footing.at, (Vec2){step, 0}), footing.floor)
            .slope;
    const float north =
        uneven->heights_at(uneven->context, vec_add(footing.at, (Vec2){0, step}), footing.floor)
            .slope;
    return (Vec2){(east - footing.floor) / step, (north - footing.floor) / step};
}

// Rows of people who sat exactly alike would look cloned. Feet only go forward, away from the seat.
static void add_sitting_habits(const Appearance *look, Joints *joints)
{
    const struct {
        Joint joint;
        float middle, range;
    } habits[HABIT_COUNT] = {{JOINT_TILT, 0, 4},
                             {JOINT_HEAD_TILT, 0, 7},
                             {limb_joint(SIDE_LEFT, LIMB_FOOT_FORWARD), 5, 5},
                             {limb_joint(SIDE_RIGHT, LIMB_FOOT_FORWARD), 5, 5},
                             {limb_joint(SIDE_LEFT, LIMB_FOOT_OUT), 2, 4},
                             {limb_joint(SIDE_RIGHT, LIMB_FOOT_OUT), 2, 4},
                             {limb_joint(SIDE_LEFT, LIMB_HAND_FORWARD), 1, 4},
                             {limb_joint(SIDE_RIGHT, LIMB_HAND_FORWARD), 1, 4}};
    const float seated = clamp_float(joints->of[JOINT_SEATED], 0, 1);
    for (size_t i = 0; seated > 0 && i < HABIT_COUNT; i++)
        joints->of[habits[i].joint] +=
            seated * (habits[i].middle + habits[i].range * look->habits[i]);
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

static void place_figure(const CrowdAnimator *animator, BlendedPose *posture,
                         const Appearance *look, BodyPlacement footing, bool is_visitor,
                         PersonFigure *figure)
{
    const UnevenGround *uneven = &animator->uneven;
    Vec2 slope = {0, 0};
    add_sitting_habits(look, &posture->joints);
    if (uneven->has_speaker && animator->gazes == NULL)
        look_to_speaker(uneven->speaker, footing, look->scale, &posture->joints);
    else if (uneven->heights_at != NULL && (is_visitor || !uneven->has_speaker))
        slope = plant_feet(uneven, footing, look->scale, &posture->joints);
    animator_make_figure(posture->joints, posture->holds, look, footing, figure);
    figure->slope = slope;
    figure->is_dyed = is_visitor;
}

// One of a placement's people.
static void place_idle_figure(const CrowdAnimator *animator, uint32_t agent, double seconds,
                              BlendedPose *posture, BodyPlacement footing, PersonFigure *figure)
{
    const Appearance *look = &animator->people[agent].look;
    const Skeleton *seen = animator_seen_pose(animator, agent);
    const IdleMotion motion = idle_motion_at(look, seconds, posture->joints.of[JOINT_LYING] > 0.5F);
    idle_motion_add(motion, &posture->joints);
    place_figure(animator, posture, look, footing, false, figure);
    footing.scale = look->scale;
    footing.girth = look->girth;
    if (seen != NULL)
        seen_figure_pose(seen, footing, posture->joints.of[JOINT_SEATED] > 0.5F, motion, figure);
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
        follow_rules(animator, replay, agent_sample, seconds, &posture);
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
