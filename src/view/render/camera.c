#include "view/render/camera.h"

#include "base/number.h"
#include "view/render/framing.h"
#include "view/render/placed_camera.h"
#include "view/scenery/sightline.h"
#include "view/scenery/surfaces.h"

static const float FOLLOW_FIELD = 50;       // degrees
static const float WALL_GAP = 0.35F;        // m, kept between the camera and a wall
static const float HEAD_ROOM = 0.5F;        // m; a visitor nearer than this would fill the picture
static const float FAIR_DISTANCE = 2.8F;    // m, to follow from
static const float NEAR_SHADOW_REACH = 32;  // m
static const float SLOWEST_WALKING = 0.15F; // m/s
static const float CLIMB_FOLLOWED = 0.7F;   // of a slope, by which the view tilts with it

bool camera_find_subject(const Playback *playback, const char *name, uint32_t *agent, Error *error)
{
    uint64_t id = 0;
    const bool is_observer = text_same_name(name, "observer");
    const bool is_visitor = text_same_name(name, "visitor");
    if (is_visitor || (is_observer && playback->replay.visitor != NO_AGENT))
        *agent = playback->replay.visitor;
    else if (is_observer)
        *agent = playback->animator.observer;
    else
        *agent = number_parse_unsigned(name, &id) && id <= INT32_MAX
                     ? replay_agent(&playback->replay, (int64_t)id)
                     : NO_AGENT;
    if (*agent != NO_AGENT)
        return true;
    const Replay *replay = &playback->replay;
    const TraceHeader *header = &replay->info.header;
    error_set(error, FAULT_USAGE, "%s has no agent '%.60s'", replay->path, name);
    if (is_observer)
        error_append(error, ", as only a street has one");
    if (is_visitor)
        error_append(error, ", as only a live session or a run with [visitor] has one");
    if (header->agent_count > 0)
        error_append(error, "; its ids run from %d to %d", header->ids[(uint32_t)replay->by_id[0]],
                     header->ids[(uint32_t)replay->by_id[header->agent_count - 1]]);
    return false;
}

ViewCamera camera_start(CameraKind kind, uint32_t subject, const Playback *playback, float aspect)
{
    const bool is_eye = kind == CAMERA_EYE;
    ViewCamera camera = {
        kind, kind >= CAMERA_FOLLOW ? subject : NO_AGENT,
        .pursuit = {NAN, .pitch = is_eye ? -6 : -20, .distance = is_eye ? 0 : 4.5F}};
    if (kind == CAMERA_TOP)
        camera.viewpoint = framing_top(&playback->scene, aspect);
    else if (kind == CAMERA_WALK)
        camera.viewpoint = framing_walk(playback);
    else if (replay_agent_sample(&playback->replay, camera.subject) == NULL)
        camera.viewpoint = framing_orbit(playback, aspect);
    camera_update(&camera, playback);
    return camera;
}

bool camera_create(ViewCamera *camera, const Playback *playback, const ViewRequest *request,
                   Error *error)
{
    if (request->camera >= CAMERA_AT)
        return placed_camera_create(camera, playback, request, error);
    uint32_t subject = NO_AGENT;
    if (request->subject != NULL &&
        !camera_find_subject(playback, request->subject, &subject, error))
        return false;
    *camera = camera_start(request->camera, subject, playback,
                           (float)request->width / (float)request->height);
    if (subject != NO_AGENT && replay_agent_sample(&playback->replay, subject) == NULL) {
        Text note = {0};
        text_print(&note, "agent %d is not there at %g s; the whole plan is shown in the meantime",
                   playback->replay.info.header.ids[subject], playback->replay.time);
        request->note(note.bytes);
        text_free(&note);
    }
    return true;
}

// The share of a gap to close, so that it fades over `lag` seconds at any frame rate.
static float easing(float elapsed, float lag)
{
    return 1 - expf(-elapsed / lag);
}

// A walker's head bobs and sways, so the camera rides where it would be at rest.
static Vec3 steady_eyes(const Playback *playback, const AgentSample *agent_sample)
{
    if (vec_length(agent_sample->velocity) > SLOWEST_WALKING)
        return (Vec3){
            0, 0, STANDING_EYE_HEIGHT * playback->animator.people[agent_sample->agent].look.scale};
    return vec3_sub(figure_eyes(playback_figure(playback, agent_sample->agent)),
                    playback_feet(playback, agent_sample));
}

// The share of the wanted distance that walls leave, so many degrees further round the subject.
static float room_at(const ViewCamera *camera, const SceneMesh *scene, float swerve)
{
    Viewpoint tried = camera->viewpoint;
    tried.yaw += swerve;
    tried.distance = camera->pursuit.distance + WALL_GAP;
    const float clear = sightline_clear(scene, tried.target, viewpoint_lens(&tried, 1).axes.origin);
    return max_float(clear * tried.distance - WALL_GAP, 0) / camera->pursuit.distance;
}

// The least that gives a fair view. The side it is already on is tried first, or it would dither.
static float wanted_swerve(const ViewCamera *camera, const SceneMesh *scene)
{
    static const float SWERVES[] = {0, 35, 70, -35, -70, 105, -105};
    const float side = copysignf(1, camera->pursuit.swerve);
    for (size_t i = 0; i < COUNT_OF(SWERVES); i++) {
        if (room_at(camera, scene, side * SWERVES[i]) * camera->pursuit.distance >=
            min_float(FAIR_DISTANCE, 0.9F * camera->pursuit.distance))
            return side * SWERVES[i];
    }
    return 0;
}

// It comes in at once before a wall, and backs out again slowly. In a pause only the user moves
// it, and it answers at once.
static void keep_out_of_walls(ViewCamera *camera, const SceneMesh *scene, float elapsed)
{
    FollowState *pursuit = &camera->pursuit;
    pursuit->swerve += (wanted_swerve(camera, scene) - pursuit->swerve) * easing(elapsed, 0.6F);
    const float room = room_at(camera, scene, pursuit->swerve);
    const float share = elapsed > 0 ? easing(elapsed, 0.7F) : 1;
    pursuit->room = min_float(room, pursuit->room + (room - pursuit->room) * share);
    camera->viewpoint.yaw += pursuit->swerve;
    camera->viewpoint.distance = pursuit->distance * pursuit->room;
}

// An orbit that would dip into a hill looks down more steeply instead.
static void keep_above_terrain(Viewpoint *viewpoint, const Relief *relief)
{
    while (relief->heights != NULL && viewpoint->pitch > -88) {
        const Vec3 eye = viewpoint_lens(viewpoint, 1).axes.origin;
        if (eye.z >
            relief_height(relief, (Vec2){eye.x, eye.y}) + WALL_GAP + viewpoint->distance / 50)
            return;
        viewpoint->pitch -= 0.25F;
    }
}

void camera_update(ViewCamera *camera, const Playback *playback)
{
    if (camera->kind == CAMERA_PATH)
        camera->viewpoint =
            placed_viewpoint(&playback->scene, camera_path_at(camera->path, playback->replay.time));
    if (camera->kind == CAMERA_ORBIT)
        keep_above_terrain(&camera->viewpoint, &playback->scene.relief);
    const AgentSample *agent_sample = replay_agent_sample(&playback->replay, camera->subject);
    if (agent_sample == NULL)
        return;
    const bool is_eye = camera->kind == CAMERA_EYE;
    FollowState *pursuit = &camera->pursuit;
    const float elapsed =
        isnan(pursuit->time) ? INFINITY : (float)fabs(playback->replay.time - pursuit->time);
    pursuit->time = playback->replay.time;
    pursuit->offset =
        vec3_step(pursuit->offset, vec3_sub(steady_eyes(playback, agent_sample), pursuit->offset),
                  easing(elapsed, 0.6F));
    pursuit->heading += remainderf(agent_sample->heading - pursuit->heading, 360) *
                        easing(elapsed, is_eye ? 0.35F : 0.9F);
    const Vec2 slope = playback_figure(playback, camera->subject)->slope;
    const float climb =
        portable_degrees(1, vec_dot(slope, vec_at_degrees(pursuit->heading + pursuit->turn)));
    pursuit->climb += (climb - pursuit->climb) * easing(elapsed, 0.9F);
    camera->viewpoint =
        (Viewpoint){vec3_add(playback_feet(playback, agent_sample), pursuit->offset),
                    pursuit->heading + pursuit->turn,
                    clamp_float(pursuit->pitch + CLIMB_FOLLOWED * pursuit->climb, -89, 89),
                    .field = is_eye ? GROUND_LEVEL_FIELD : FOLLOW_FIELD};
    if (!is_eye)
        keep_out_of_walls(camera, &playback->scene, elapsed);
}

bool camera_is_first_person(const ViewCamera *camera)
{
    return camera->kind == CAMERA_WALK ||
           (camera->kind >= CAMERA_AT && camera->viewpoint.distance == 0) ||
           (camera->kind == CAMERA_EYE && !isnan(camera->pursuit.time));
}

// The one whose head the camera is in. A follower that a wall has pushed there counts, too.
static uint32_t agent_in_the_way(const ViewCamera *camera, const Playback *playback)
{
    const Vec3 eye = camera->viewpoint.target;
    if (camera->viewpoint.distance >= WALL_GAP)
        return NO_AGENT;
    if (camera->subject != NO_AGENT)
        return camera->subject;
    if (camera->kind == CAMERA_WALK && playback_is_visited(playback))
        return playback_own_agent(playback);
    const PersonFigure *visitor = playback_figure(playback, playback->replay.visitor);
    return visitor != NULL && vec3_length(vec3_sub(figure_eyes(visitor), eye)) < HEAD_ROOM
               ? playback->replay.visitor
               : NO_AGENT;
}

// Shadows cover what is in view, or the whole plan if that is less, which makes them sharper.
RenderFrame camera_render_frame(const ViewCamera *camera, const Playback *playback, float aspect)
{
    const Viewpoint *viewpoint = &camera->viewpoint;
    const Outline *floor = &playback->scene.floor;
    const Lens lens = viewpoint_lens(viewpoint, aspect);
    const float in_view = vec_length(lens.spread) * (lens.is_flat ? 1.3F : 2 * viewpoint->distance);
    const float whole = 0.62F * vec_distance(floor->low, floor->high) + playback->scene.tallest;
    RenderFrame render_frame = {playback->animator.figures,
                                playback->replay.count,
                                playback_figure(playback, agent_in_the_way(camera, playback)),
                                vec3_step(viewpoint->target, lens.axes.x, -viewpoint->distance),
                                vec3_at(vec_mix(floor->low, floor->high, 0.5F), 0),
                                whole,
                                .rigged = &playback->rigged};
    const float reach =
        lens.is_flat ? max_float(in_view, 4) : max_float(in_view, NEAR_SHADOW_REACH);
    if (lens.is_flat)
        render_frame.eye.z =
            scene_ground_under(&playback->scene, viewpoint->target) + viewpoint->distance;
    if (reach < whole) {
        const Vec3 focus = vec3_step(viewpoint->target, lens.axes.x, NEAR_SHADOW_REACH / 2);
        render_frame.focus = (Vec3){focus.x, focus.y, viewpoint->target.z};
        render_frame.focus.z = scene_ground_under(&playback->scene, render_frame.focus);
        render_frame.reach = reach;
    }
    return render_frame;
}
