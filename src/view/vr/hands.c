#include "view/vr/hands.h"

// Blue and orange can be told apart with any common colour blindness.
enum { CASING = 0x4a4f59, TIP = 0xe8eaee, ALLOWED = 0x2fb4ff, REFUSED = 0xff7a29 };

static const float LINE_RADIUS = 0.004F; // m, as are the next two
static const float IDLE_RAY = 6;
static const float POINTER_RADIUS = 0.0015F;

// It thickens with distance, so that its far end can be seen.
static void add_arc(Rods *rods, const SceneMesh *scene, const Arc *arc)
{
    for (uint32_t i = 1; i < arc->count; i++) {
        const float distance = vec3_length(vec3_sub(arc->points[i], arc->points[0]));
        rods_add(rods, arc->points[i - 1], arc->points[i], LINE_RADIUS * (1 + distance / 2),
                 arc->can_land ? ALLOWED : REFUSED);
    }
    if (arc->can_land)
        rods_add_ring(rods, scene, arc->points[arc->count - 1], 0.35F, ALLOWED);
}

static void add_ray(Rods *rods, const Playback *playback, const Axes3 *aim,
                    const AgentSample *chosen)
{
    const float length =
        chosen != NULL ? vec_distance(chosen->at, ground_under(aim->origin)) : IDLE_RAY;
    rods_add(rods, aim->origin, vec3_step(aim->origin, aim->x, length), LINE_RADIUS,
             chosen != NULL ? ALLOWED : REFUSED);
    if (chosen != NULL)
        rods_add_ring(rods, &playback->scene, playback_feet(playback, chosen), 0.45F, ALLOWED);
}

void hands_add_aims(Rods *rods, const Visit *visit, const Tracking *tracking)
{
    if (visit->is_choosing) {
        const Axes3 aim = visitor_in_plan(&visit->visitor, &tracking->aims[SIDE_LEFT].axes);
        add_ray(rods, visit->playback, &aim,
                replay_agent_sample(&visit->playback->replay, visit->chosen));
    }
    if (visit->is_aiming)
        add_arc(rods, &visit->playback->scene, &visit->arc);
}

void hands_add_picks(Rods *rods, const TutorPanel *tutor)
{
    if (!tutor->is_open)
        return;
    const Playback *playback = tutor->visit->playback;
    for (uint32_t i = 0; i < playback->replay.count; i++) {
        const uint32_t agent = playback->replay.agent_samples[i].agent;
        const bool is_picked = tutor_panel_singles_out(tutor, agent);
        if (!is_picked && agent != tutor->pointed)
            continue;
        const Vec3 eyes = figure_eyes(&playback->animator.figures[i]);
        rods_add(rods, vec3_add(eyes, (Vec3){0, 0, 0.22F}), vec3_add(eyes, (Vec3){0, 0, 0.38F}),
                 0.045F, is_picked ? ALLOWED : TIP);
    }
}

void hands_add(Rods *rods, const Tracking *tracking, const RoomPanel *panel,
               const TutorPanel *tutor)
{
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Axes3 *aim = &tracking->aims[side].axes;
        if (!tracking->aims[side].is_valid)
            continue;
        const Vec3 neck = axes_place(aim, (Vec3){-0.03F, 0, 0});
        rods_add(rods, axes_place(aim, (Vec3){-0.12F, 0, -0.05F}), neck, 0.017F, CASING);
        rods_add(rods, neck, aim->origin, 0.011F, TIP);
        if (side == SIDE_LEFT && tutor->is_choosing)
            rods_add(rods, aim->origin, vec3_step(aim->origin, aim->x, IDLE_RAY), LINE_RADIUS,
                     tutor->pointed != NO_AGENT ? ALLOWED : REFUSED);
        if (side == SIDE_RIGHT && panel != NULL)
            rods_add(rods, aim->origin,
                     panel->is_pointed_at ? panel->pointed
                                          : vec3_step(aim->origin, aim->x, IDLE_RAY),
                     POINTER_RADIUS, ALLOWED);
    }
}
