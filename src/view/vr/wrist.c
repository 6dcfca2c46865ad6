#include "view/vr/wrist.h"

#include <stdio.h>

// The panel's units are millimetres.
static const float WIDTH = 110;
static const float HEIGHT = 62;
static const float MARGIN = 7;

static void add_line(Overlay *overlay, float top, float size, const char *text)
{
    const float width = overlay_text_width(overlay, size, text);
    const float fit = min_float(1, (WIDTH - 2 * MARGIN) / width);
    overlay_add_text(overlay, (Vec2){(WIDTH - width * fit) / 2, top}, size * fit,
                     colour_of(0xffffff), text);
}

static void add_paper(Overlay *overlay)
{
    overlay_add_rectangle(overlay, (Rectangle){0, 0, WIDTH, HEIGHT}, colour_of(0x161a22), 0.9F);
}

static void add_time(Overlay *overlay, float top, float size, const char *before, double seconds)
{
    char line[80];
    snprintf(line, sizeof line, "%s%.0f:%02.0f", before, floor(seconds / 60), fmod(seconds, 60));
    add_line(overlay, top, size, line);
}

static void add_pace(Overlay *overlay, const Visit *visit)
{
    const Playback *playback = visit->playback;
    const Replay *replay = &playback->replay;
    char line[80];
    const char *state = replay->time >= replay->end ? "ended "
                        : playback->is_paused       ? "paused "
                                                    : "";
    if (visit->visitor.ride.kind != RIDE_NONE)
        snprintf(line, sizeof line, "%s×%g with %d", state, playback->speed,
                 replay->info.header.ids[visit->visitor.ride.agent]);
    else
        snprintf(line, sizeof line, "%s×%g", state, playback->speed);
    add_line(overlay, 31, 16, line);
}

static void add_clock(Overlay *overlay, const Visit *visit)
{
    const Replay *replay = &visit->playback->replay;
    add_paper(overlay);
    add_time(overlay, 2, 28, replay->time < 0 ? "-" : "", floor(fabs(replay->time)));
    if (visit->playback->live != NULL)
        add_time(overlay, 31, 16, "live, of ", round(replay->end));
    else
        add_pace(overlay, visit);
    Rectangle bar = {MARGIN, HEIGHT - MARGIN - 4, WIDTH - 2 * MARGIN, 4};
    overlay_add_rectangle(overlay, bar, colour_of(0x555c6b), 1);
    if (replay->end > replay->start)
        bar.width *= (float)((replay->time - replay->start) / (replay->end - replay->start));
    overlay_add_rectangle(overlay, bar, colour_of(0x2fb4ff), 1);
}

// A participant sees the time only if the protocol says so.
static void add_countdown(Overlay *overlay, const Prompts *prompts)
{
    const bool has_line = prompts->wrist_line != NULL && prompts->wrist_line[0] != '\0';
    if (prompts->has_countdown || has_line)
        add_paper(overlay);
    if (prompts->has_countdown)
        add_time(overlay, has_line ? 3 : 14, 34, "", ceil(fmax(prompts->seconds_left, 0)));
    if (has_line)
        add_line(overlay, prompts->has_countdown ? 40 : 23, 16, prompts->wrist_line);
}

// It turns to the head, so that it reads the same however a controller is held.
void wrist_draw(Overlay *overlay, const Showing *showing, const Tracking *tracking,
                mat4 room_to_clip)
{
    if (!tracking->grips[SIDE_LEFT].is_valid)
        return;
    const Axes3 hand = tracking->grips[SIDE_LEFT].axes;
    const Axes3 head = tracking->head.axes;
    // A grip's x runs through the fist toward the thumb, and its z back toward the forearm.
    const Vec3 centre = axes_place(&hand, (Vec3){-0.04F, 0.03F, 0.08F});
    const Vec3 sight = vec3_unit_or(vec3_sub(centre, head.origin), head.x);
    const Vec3 right = vec3_unit_or(vec3_cross(sight, head.z), head.y);
    const Vec3 x = vec3_scale(right, METRES_A_MILLIMETRE);
    const Vec3 y = vec3_cross(sight, x);
    const Vec3 corner = vec3_step(vec3_step(centre, x, -WIDTH / 2), y, -HEIGHT / 2);
    mat4 panel = {{x.x, x.y, x.z, 0}, {y.x, y.y, y.z, 0}, {0}, {corner.x, corner.y, corner.z, 1}};
    glm_mat4_mul(room_to_clip, panel, panel);
    if (showing->procedure != NULL)
        add_countdown(overlay, &showing->prompts);
    else
        add_clock(overlay, showing->visit);
    overlay_flush(overlay, panel);
}
