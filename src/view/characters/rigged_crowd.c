#include "view/characters/rigged_crowd.h"

#include "view/animation/direction.h"
#include "view/characters/casting.h"
#include "view/characters/retarget.h"
#include "view/characters/stretch.h"

static const float FADE_SECONDS = 0.45F;
static const double LONGEST_STEP = 0.5;    // s; more is a jump
static const float STILL = 0.04F;          // m/s; the walk fades in from here,
static const float MOVING = 0.2F;          // and is whole from here
static const float LONGEST_STRIDE = 1.2F;  // of the clip's own
static const float FARTHEST_REACH = 0.55F; // of a leg's length

bool rigged_crowd_create(RiggedCrowd *crowd, const char *cast, uint64_t seed,
                         CrowdAnimator *animator, const Replay *replay, Text *notes, Error *error)
{
    const TraceHeader *header = &replay->info.header;
    *crowd = (RiggedCrowd){.action = replay_channel(replay, "action"), .updates = 1};
    if (crowd->action != NO_CHANNEL && header->channels[crowd->action].type != CHANNEL_NAMED)
        crowd->action = NO_CHANNEL;
    static const char *const NONE[] = {NULL};
    const char *const *actions =
        crowd->action != NO_CHANNEL ? header->channels[crowd->action].names : NONE;
    while (actions[crowd->action_count] != NULL)
        crowd->action_count++;
    crowd->is_plain = POOL_NEW(&crowd->pool, bool, crowd->action_count);
    for (size_t i = 0; actions[i] != NULL; i++)
        crowd->is_plain[i] =
            text_same_name(actions[i], "walk") || text_same_name(actions[i], "idle");
    crowd->chosen = POOL_NEW(&crowd->pool, uint32_t, header->agent_count);
    crowd->characters = POOL_NEW(&crowd->pool, uint32_t, header->agent_count);
    crowd->people = POOL_NEW(&crowd->pool, RiggedPerson, header->agent_count);
    crowd->figures = POOL_NEW(&crowd->pool, RiggedFigure, header->agent_count);
    return character_cast_read(&crowd->cast, cast, actions, notes, error) &&
           casting_choose(&crowd->cast, animator, replay, seed, crowd->chosen, notes, error);
}

void rigged_crowd_free(RiggedCrowd *crowd)
{
    character_cast_free(&crowd->cast);
    pool_free(&crowd->pool);
    *crowd = (RiggedCrowd){0};
}

// One person in one update.
typedef struct {
    const RiggedCharacter *character;
    RiggedPerson *person;
    const UnevenGround *uneven;
    RigPlacement placement;
    RigPose ours;
    Vec2 velocity;  // in the body frame
    double seconds; // on the person's own clock
    float elapsed;
    float twist; // degrees by which the trunk is turned to a visitor
    bool is_continuous, is_looped;
} RiggedMoment;

static float eased(float share)
{
    const float within = clamp_float(share, 0, 1);
    return within * within * (3 - 2 * within);
}

static Vec2 in_plan(const RigPlacement *placement, Vec3 point)
{
    const Vec3 at =
        vec3_step(placement->place, rotation_turn(placement->heading, point), placement->scale);
    return (Vec2){at.x, at.y};
}

// In the body frame.
static float ground_under(const RiggedMoment *moment, Vec3 ankle)
{
    const UnevenGround *uneven = moment->uneven;
    const RigPlacement *placement = &moment->placement;
    if (uneven->heights_at == NULL || uneven->has_speaker)
        return 0;
    const float floor = placement->place.z;
    return (uneven->heights_at(uneven->context, in_plan(placement, ankle), floor).tread - floor) /
           placement->scale;
}

static Rotation about_vertical(float degrees)
{
    const Vec2 half = direction_at(radians_of(degrees) / 2);
    return (Rotation){0, 0, half.y, half.x};
}

static void twist_trunk(float degrees, RigPose *pose)
{
    const Rotation whole = about_vertical(degrees);
    pose->turns[RIG_SPINE] = rotation_after(about_vertical(degrees / 2), pose->turns[RIG_SPINE]);
    for (RigJoint joint = RIG_CHEST; joint < RIG_JOINT_COUNT; joint++)
        pose->turns[joint] = rotation_after(whole, pose->turns[joint]);
}

// A clip knows nothing of the seat, the ground, or where the person looks.
static void fit_clip(const RiggedMoment *moment, RigPose *pose)
{
    const RigPose *ours = &moment->ours;
    const Rotation glance =
        rotation_after(rotation_inverse(ours->turns[RIG_CHEST]), ours->turns[RIG_HEAD]);
    pose->turns[RIG_HEAD] = rotation_after(glance, pose->turns[RIG_HEAD]);
    if (moment->twist != 0)
        twist_trunk(moment->twist, pose);
    const Vec3 to_seat = vec3_scale(vec3_sub(ours->pelvis, pose->pelvis), moment->placement.seated);
    pose->pelvis = vec3_add(pose->pelvis, to_seat);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        pose->ankles[side] =
            vec3_add(pose->ankles[side],
                     (Vec3){to_seat.x, to_seat.y, ground_under(moment, pose->ankles[side])});
}

static void play(const RiggedMoment *moment, const RigClip *clip, RigPose *pose)
{
    if (clip == NULL) {
        *pose = moment->ours;
        return;
    }
    const double seconds =
        moment->is_looped ? loop_fitted_time(moment->seconds, clip->seconds) : moment->seconds;
    clip_sample(clip, seconds / clip->seconds, pose);
    fit_clip(moment, pose);
}

// As with real people, the steps and their rate each grow with the root of the speed. They go the
// way that the person moves, which need not be forward.
static void walk(const RiggedMoment *moment, float speed, RigPose *pose)
{
    const RigClip *clip = moment->character->walk;
    const Rig *rig = &moment->character->rig;
    const Vec2 way = vec_scale(moment->velocity, 1 / speed);
    const float longest = min_float(LONGEST_STRIDE, FARTHEST_REACH * rig->leg / clip->reach);
    const float size = min_float(sqrtf(speed * clip->seconds / clip->stride), longest) *
                       (1 - 0.6F * way.y * way.y);
    moment->person->phase += speed * moment->elapsed / (clip->stride * size);
    RigPose step;
    clip_sample(clip, moment->person->phase, &step);
    retarget_at_ease(rig, pose);
    const float vigour = min_float(size, 1);
    rig_pose_mix(pose, &step, vigour, vigour);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Vec3 ankle = step.ankles[side];
        const float apart = (side == SIDE_LEFT ? 0.2F : -0.2F) * clip->stride * way.y * way.y;
        pose->ankles[side] =
            (Vec3){size * ankle.x * way.x, ankle.y + size * (ankle.x * way.y + apart),
                   pose->ankles[side].z};
    }
    fit_clip(moment, pose);
}

// Returns its share.
static float add_walk(const RiggedMoment *moment, RigPose *pose)
{
    const RigClip *clip = moment->character->walk;
    const float speed = vec_length(moment->velocity);
    const float share = eased((speed - STILL) / (MOVING - STILL)) *
                        max_float(1 - moment->placement.seated - moment->placement.lying, 0);
    if (share == 0 ||
        (clip == NULL && moment->person->clip == NULL && moment->person->carried == 0))
        return share;
    RigPose walking;
    if (clip != NULL && clip->stride > 0) {
        walk(moment, speed, &walking);
    } else {
        play(moment, clip, &walking);
        rig_pose_mix(&walking, &moment->ours, 1, 0);
    }
    rig_pose_mix(pose, &walking, share, share * eased(moment->person->free_arms));
    return share;
}

// At a change of clip, the gap from the last pose to the new one is carried along and faded out.
static void blend(RiggedPerson *person, bool is_change, RigPose *pose)
{
    RigPose *carry = &person->carry;
    if (is_change) {
        person->carried = 1;
        for (RigJoint joint = 0; joint < RIG_JOINT_COUNT; joint++)
            carry->turns[joint] =
                rotation_after(person->last.turns[joint], rotation_inverse(pose->turns[joint]));
        carry->pelvis = vec3_sub(person->last.pelvis, pose->pelvis);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            carry->ankles[side] = vec3_sub(person->last.ankles[side], pose->ankles[side]);
    }
    const float share = eased(person->carried);
    if (share > 0) {
        for (RigJoint joint = 0; joint < RIG_JOINT_COUNT; joint++)
            pose->turns[joint] = rotation_after(
                rotation_mix(NO_ROTATION, carry->turns[joint], share), pose->turns[joint]);
        pose->pelvis = vec3_step(pose->pelvis, carry->pelvis, share);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            pose->ankles[side] = vec3_step(pose->ankles[side], carry->ankles[side], share);
    }
    person->last = *pose;
}

// `action` is the trace's, or SIZE_MAX for just walking or standing.
static const RigClip *clip_for(const RiggedCharacter *character, size_t action)
{
    return action == SIZE_MAX ? character->idle : character->clips[action];
}

static void pose_person(const RiggedMoment *moment, size_t action, Vec2 velocity, RigPose *pose)
{
    RiggedPerson *person = moment->person;
    const RiggedCharacter *character = moment->character;
    const bool is_plain = action == SIZE_MAX;
    const RigClip *clip = clip_for(character, action);
    const float faded = moment->is_continuous ? fabsf(moment->elapsed) / FADE_SECONDS : 1;
    person->carried = max_float(person->carried - faded, 0);
    person->free_arms = clamp_float(person->free_arms + (is_plain ? faded : -faded), 0, 1);
    person->phase = moment->is_continuous ? person->phase : moment->seconds;
    play(moment, clip, pose);
    blend(person, moment->is_continuous && clip != person->clip, pose);
    person->clip = clip;
    const float walking = add_walk(moment, pose);
    const FootContact contact = {&moment->placement,
                                 {ground_under(moment, pose->ankles[SIDE_LEFT]),
                                  ground_under(moment, pose->ankles[SIDE_RIGHT])},
                                 velocity,
                                 walking,
                                 moment->elapsed,
                                 moment->is_continuous};
    feet_place(&character->rig, character->soles, &contact, person->feet, pose);
}

static size_t action_of(const RiggedCrowd *crowd, const Replay *replay, uint32_t row)
{
    const size_t action =
        crowd->action != NO_CHANNEL ? (size_t)replay_recorded(replay, row, crowd->action) : 0;
    return action < crowd->action_count && !crowd->is_plain[action] ? action : SIZE_MAX;
}

static RigPlacement placement_of(const CrowdAnimator *animator, const Replay *replay, uint32_t row)
{
    const AgentSample *sample = &replay->agent_samples[row];
    const AnimatedPerson *person = &animator->people[sample->agent];
    RigPlacement placement = {vec3_at(sample->at, animator->figures[row].floor),
                              about_vertical(sample->heading), person->look.scale,
                              clamp_float(person->last.of[JOINT_SEATED], 0, 1),
                              clamp_float(person->last.of[JOINT_LYING], 0, 1)};
    // In a flat place, z is the height of the furniture that someone stands or lies on.
    if (animator->uneven.heights_at == NULL && animator->z != NO_CHANNEL) {
        const float z = (float)replay_value(replay, sample, animator->z);
        placement.place.z += isfinite(z) ? (z - animator->ground) * (1 - placement.seated) : 0;
    }
    return placement;
}

void rigged_crowd_update(RiggedCrowd *crowd, const CrowdAnimator *animator, const Replay *replay)
{
    const double elapsed = replay->time - crowd->time;
    crowd->time = replay->time;
    crowd->updates++;
    for (uint32_t row = 0; row < replay->count && crowd->cast.count > 0; row++) {
        const uint32_t agent = replay->agent_samples[row].agent;
        const AnimatedPerson *animated = &animator->people[agent];
        RiggedMoment moment;
        crowd->characters[row] = crowd->chosen[agent];
        moment.character = &crowd->cast.characters[crowd->chosen[agent]];
        if (replay->is_looped && animator_seen_pose(animator, agent) != NULL) {
            stretch_onto_figure(&moment.character->rig, &animator->figures[row],
                                animated->look.scale, animated->look.girth,
                                crowd->figures[row].joints);
            continue;
        }
        moment.is_looped = replay->is_looped;
        moment.person = &crowd->people[agent];
        moment.uneven = &animator->uneven;
        moment.placement = placement_of(animator, replay, row);
        moment.seconds = replay->time + animated->look.offset;
        moment.is_continuous =
            moment.person->seen + 1 == crowd->updates && fabs(elapsed) <= LONGEST_STEP;
        moment.elapsed = moment.is_continuous ? (float)elapsed : 0;
        moment.twist = animator->gazes != NULL
                           ? animator->gazes[agent].twist * (1 - moment.placement.lying)
                           : 0;
        moment.person->seen = crowd->updates;
        const RigPlacement *placement = &moment.placement;
        const Vec3 velocity =
            rotation_turn(rotation_inverse(placement->heading), vec3_at(animated->velocity, 0));
        moment.velocity = vec_scale((Vec2){velocity.x, velocity.y}, 1 / placement->scale);
        const Rig *rig = &moment.character->rig;
        const size_t action = action_of(crowd, replay, row);
        const RigClip *walk_clip = moment.character->walk;
        retarget_trunk(rig, &animator->figures[row], placement, &moment.ours);
        if (clip_for(moment.character, action) == NULL || walk_clip == NULL ||
            walk_clip->stride == 0)
            retarget_limbs(rig, &animator->figures[row], placement, &moment.ours);
        RigPose pose;
        pose_person(&moment, action, animated->velocity, &pose);
        rig_skin(rig, &pose, placement->heading, placement->scale, placement->place,
                 crowd->figures[row].joints);
    }
}
