#include "view/study/rehearsal.h"

#include "base/hash.h"

#include <string.h>

static const float TURN_SPEED = 120; // degrees a second
static const float BRAKING = 0.85F;  // what a frame leaves of the speed, which takes it 0.7 m on

static float between(Rehearser *rehearser, float low, float high)
{
    return low + (high - low) * (float)random_uniform(&rehearser->random);
}

Rehearser rehearser_create(const char *participant)
{
    const uint64_t seed = hash_add(HASH_START, participant, strlen(participant));
    Rehearser rehearser = {seed, random_stream(seed, 0, 0), .tracking.is_focused = true,
                           .pause = 1};
    rehearser.speed = between(&rehearser, 1.1F, 1.5F);
    rehearser.height = between(&rehearser, 1.5F, 1.8F);
    return rehearser;
}

static Tracked looking(Vec3 from, Vec3 ahead)
{
    const Vec3 left = vec3_unit_or(vec3_cross((Vec3){0, 0, 1}, ahead), (Vec3){0, 1, 0});
    return (Tracked){true, .axes = {ahead, left, vec3_cross(ahead, left), from}};
}

static float turn_toward(float from, float to)
{
    const float most = TURN_SPEED * (float)REHEARSAL_FRAME;
    return from + min_float(max_float(remainderf(to - from, 360), -most), most);
}

// A page's last button goes on, and any before it are a scale.
static void use_panel(Rehearser *rehearser, const RoomPanel *panel)
{
    Tracking *tracking = &rehearser->tracking;
    uint32_t first = 0;
    while (first < panel->count && panel->items[first].kind != ITEM_BUTTON)
        first++;
    if (rehearser->pause > 0 || first == panel->count)
        return;
    const uint32_t last = panel->count - 1;
    const bool answers = first < last && panel->items[last].is_disabled;
    const Rectangle area =
        panel->items[answers ? first + random_below(&rehearser->random, last - first) : last].area;
    const Vec3 target =
        panel_place(panel, (Vec2){area.x + area.width * between(rehearser, 0.01F, 0.99F),
                                  area.y + area.height / 2});
    const Vec3 hand = vec3_at(rehearser->at, 0.7F * rehearser->height);
    tracking->aims[SIDE_RIGHT] = tracking->grips[SIDE_RIGHT] =
        looking(hand, vec3_unit_or(vec3_sub(target, hand), (Vec3){1, 0, 0}));
    tracking->is_down[BUTTON_TELEPORT] = true;
    rehearser->pause = between(rehearser, 0.5F, 2);
}

static void use_scene(Rehearser *rehearser, const ProcedureView *view)
{
    const Prompts *prompts = &view->prompts;
    if (view->scene_number != rehearser->scene_number) {
        rehearser->scene_number = view->scene_number;
        rehearser->random = random_stream(rehearser->seed, view->trial, 1);
        rehearser->moment = (FrameTime){0};
        rehearser->pause = 1;
        rehearser->signals_at = fmin(prompts->seconds_left, 120) * between(rehearser, 0.5F, 0.9F);
    }
    rehearser->tracking.is_down[BUTTON_PAUSE] =
        view->awaits_signal && view->visit->playback->replay.time >= rehearser->signals_at;
    if (prompts->has_goal) {
        const float way = heading_of(prompts->way) - view->visit->visitor.turn;
        rehearser->facing = turn_toward(rehearser->facing, way);
        rehearser->velocity = vec_scale(vec_at_degrees(way), rehearser->speed);
    } else {
        rehearser->velocity = vec_scale(rehearser->velocity, BRAKING);
    }
    rehearser->at = vec_step(rehearser->at, rehearser->velocity, (float)REHEARSAL_FRAME);
    if (rehearser->pause <= 0) {
        rehearser->wanted_glance = between(rehearser, -1, 1) * (prompts->has_goal ? 35.0F : 60.0F);
        rehearser->pause = between(rehearser, 0.8F, 3);
    }
    rehearser->glance = turn_toward(rehearser->glance, rehearser->wanted_glance);
}

bool rehearser_step(Rehearser *rehearser, Procedure *procedure, Error *error)
{
    const ProcedureView *view = procedure_view(procedure);
    Tracking *tracking = &rehearser->tracking;
    memset(tracking->is_down, 0, sizeof tracking->is_down);
    rehearser->pause -= REHEARSAL_FRAME;
    if (view->trial != rehearser->trial) {
        rehearser->trial = view->trial;
        rehearser->at = (Vec2){0, 0};
        rehearser->facing = rehearser->glance = rehearser->wanted_glance = 0;
    }
    if (view->visit != NULL) {
        use_scene(rehearser, view);
    } else {
        rehearser->velocity = (Vec2){0, 0};
        if (view->prompts.panel != NULL)
            use_panel(rehearser, view->prompts.panel);
    }
    // A little downward, where the people are.
    const Vec2 ahead = vec_at_degrees(rehearser->facing + rehearser->glance);
    tracking->head = looking(vec3_at(rehearser->at, rehearser->height),
                             vec3_unit_or(vec3_at(ahead, -0.08F), (Vec3){1, 0, 0}));
    const FrameTime moment = rehearser->moment;
    rehearser->moment.frame++;
    rehearser->moment.real_time = rehearser->moment.unix_time =
        (double)rehearser->moment.frame * REHEARSAL_FRAME;
    return procedure_step(procedure, tracking, moment, REHEARSAL_FRAME, error);
}
