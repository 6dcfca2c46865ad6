#include "viewer/vr/head_log.h"

#include <inttypes.h>

enum { HEAD_COLUMNS = 9 }; // from x to nearest_distance

void head_log_begin(FILE *file)
{
    fputs("frame,real_time,unix_time,trace_time,x,y,z,heading,pitch,roll,facing,nearest,"
          "nearest_distance,riding,focused,paused,speed,action\n",
          file);
}

static void add_agent(FILE *file, const Replay *replay, uint32_t agent)
{
    if (agent == NO_AGENT)
        fputs(",undefined", file);
    else
        fprintf(file, ",%d", replay->trace.header.ids[agent]);
}

static void add_nearest(FILE *file, const Replay *replay, Vec2 at, uint32_t skipped)
{
    uint32_t nearest = NO_AGENT;
    float least = INFINITY;
    for (uint32_t i = 0; i < replay->count; i++) {
        const float squared = vec_distance_sq(replay->sightings[i].at, at);
        if (squared < least && replay->sightings[i].agent != skipped) {
            least = squared;
            nearest = replay->sightings[i].agent;
        }
    }
    add_agent(file, replay, nearest);
    if (nearest == NO_AGENT)
        fputs(",undefined", file);
    else
        fprintf(file, ",%.4f", sqrtf(least));
}

static void add_head(FILE *file, const Visit *visit)
{
    const Replay *replay = &visit->show->replay;
    const Axes3 head = visitor_head(&visit->visitor);
    const Point at = point_from_local(ground_under(head.origin), replay->origin);
    fprintf(file, ",%.4f,%.4f,%.4f,%.2f,%.2f,%.2f", at.x, at.y, head.origin.z,
            heading_of(ground_under(head.x)),
            portable_degrees(vec_length(ground_under(head.x)), head.x.z),
            portable_degrees(head.z.z, head.y.z));
    const uint32_t host = visitor_host(&visit->visitor);
    add_agent(file, replay, pointing_agent(visit->show, &head, host));
    add_nearest(file, replay, ground_under(head.origin), host);
}

void head_log_add(FILE *file, Moment moment, const Visit *visit, const Tracking *tracking)
{
    const Show *show = visit->show;
    const Ride *ride = &visit->visitor.ride;
    fprintf(file, "%" PRIu64 ",%.4f,%.4f,%.4f", moment.frame, moment.real_time, moment.unix_time,
            show->replay.time);
    if (tracking->head.is_valid)
        add_head(file, visit);
    for (int i = 0; i < HEAD_COLUMNS && !tracking->head.is_valid; i++)
        fputs(",undefined", file);
    add_agent(file, &show->replay, ride->is_aboard ? ride->agent : NO_AGENT);
    fprintf(file, ",%d,%d,%g,", tracking->is_focused, show->is_paused, show->speed);
    const char *separator = "";
    for (Deed deed = 0; deed < DEED_COUNT; deed++) {
        if (visit->did[deed]) {
            fprintf(file, "%s%s", separator, DEED_NAMES[deed]);
            separator = " ";
        }
    }
    fputs(*separator == '\0' ? "none\n" : "\n", file);
}
