#include "view/visit/head_log.h"

#include <inttypes.h>

#define COLUMNS                                                                                    \
    "frame,real_time,unix_time,trace_time,x,y,z,heading,pitch,roll,facing,nearest,"                \
    "nearest_distance,riding,focused,paused,speed,action"

static const float SAME_STOREY = 2; // m; nobody who stands farther above or below is near

const char *head_log_header(const SceneMesh *scene)
{
    return scene_is_flat(scene) ? COLUMNS "\n" : COLUMNS ",floor\n";
}

static void add_undefined(Text *rows, int columns)
{
    for (int i = 0; i < columns; i++)
        text_print(rows, ",undefined");
}

static void add_agent(Text *rows, const Replay *replay, uint32_t agent)
{
    if (agent == NO_AGENT)
        add_undefined(rows, 1);
    else
        text_print(rows, ",%d", replay->info.header.ids[agent]);
}

static void add_nearest(Text *rows, const Playback *playback, Vec3 feet, uint32_t skipped)
{
    const Replay *replay = &playback->replay;
    uint32_t nearest = NO_AGENT;
    float least = INFINITY;
    for (uint32_t i = 0; i < replay->count; i++) {
        const float squared = vec_distance_sq(replay->agent_samples[i].at, ground_under(feet));
        const bool is_on_other_storey =
            scene_has_levels(&playback->scene) &&
            fabsf(playback->animator.figures[i].floor - feet.z) > SAME_STOREY;
        if (squared < least && !is_on_other_storey && replay->agent_samples[i].agent != skipped) {
            least = squared;
            nearest = replay->agent_samples[i].agent;
        }
    }
    add_agent(rows, replay, nearest);
    if (nearest == NO_AGENT)
        add_undefined(rows, 1);
    else
        text_print(rows, ",%.4f", sqrtf(least));
}

// A column is filled only if all that it rests on was measured.
static void add_head(Text *rows, const Visit *visit, const Tracked *tracked)
{
    const Replay *replay = &visit->playback->replay;
    const Axes3 head = visitor_head(&visit->visitor);
    const Point at = point_from_local(ground_under(head.origin), replay->origin);
    const uint32_t host = visit_host(visit);
    const bool has_position = has_measured_position(tracked);
    const bool has_orientation = has_measured_orientation(tracked);
    if (has_position)
        text_print(rows, ",%.4f,%.4f,%.4f", at.x, at.y, head.origin.z - visit->visitor.floor);
    else
        add_undefined(rows, 3);
    if (has_orientation)
        text_print(rows, ",%.2f,%.2f,%.2f", heading_of(ground_under(head.x)),
                   portable_degrees(vec_length(ground_under(head.x)), head.x.z),
                   portable_degrees(head.z.z, head.y.z));
    else
        add_undefined(rows, 3);
    add_agent(rows, replay,
              has_position && has_orientation ? pointing_agent(visit->playback, &head, host)
                                              : NO_AGENT);
    if (has_position)
        add_nearest(rows, visit->playback, vec3_at(ground_under(head.origin), visit->visitor.floor),
                    host);
    else
        add_undefined(rows, 2);
}

void head_log_add(Text *rows, FrameTime moment, const Visit *visit, const Tracking *tracking)
{
    const Playback *playback = visit->playback;
    const Ride *ride = &visit->visitor.ride;
    text_print(rows, "%" PRIu64 ",%.4f,%.4f,%.4f", moment.frame, moment.real_time, moment.unix_time,
               playback->replay.time);
    add_head(rows, visit, &tracking->head);
    add_agent(rows, &playback->replay, ride->is_aboard ? ride->agent : NO_AGENT);
    text_print(rows, ",%d,%d,%g,", tracking->is_focused, playback->is_paused, playback->speed);
    const char *separator = "";
    for (VrAction vr_action = 0; vr_action < VR_ACTION_COUNT; vr_action++) {
        if (visit->did[vr_action]) {
            text_print(rows, "%s%s", separator, VR_ACTION_NAMES[vr_action]);
            separator = " ";
        }
    }
    text_print(rows, "%s", *separator == '\0' ? "none" : "");
    if (!scene_is_flat(&playback->scene))
        text_print(rows, ",%.4f", playback->scene.ground + visit->visitor.floor);
    text_print(rows, "\n");
}
