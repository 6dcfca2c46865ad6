#include "view/window/hud.h"

#include "base/clock.h"
#include "base/number.h"
#include "view/render/text_panel.h"
#include "view/window/visiting.h"

#include <stdio.h>

static const double MESSAGE_SECONDS = 4;

// Where a line of the help applies.
enum { IN_REPLAY = 1, AS_VISITOR = 2, AS_SPECTATOR = 4 };
enum {
    WHEN_LIVE = AS_VISITOR | AS_SPECTATOR,
    ONLOOKING = IN_REPLAY | AS_SPECTATOR,
    EVERYWHERE = 7
};

static const struct {
    unsigned where;
    const char *keys, *effect; // a heading has no effect
} HELP[] = {
    {IN_REPLAY, "Time", NULL},
    {WHEN_LIVE, "Live: the session keeps real time", NULL},
    {EVERYWHERE, "Space", "pause or play"},
    {IN_REPLAY, "Left, Right", "5 s back or on; with Shift, a minute"},
    {IN_REPLAY, "Comma, Full stop", "one frame back or on"},
    {IN_REPLAY, "Up, Down", "faster or slower"},
    {IN_REPLAY, "Home, End", "the start or the end"},
    {IN_REPLAY, "Click or drag the bar", "go to a time"},
    {AS_VISITOR, "You are the visitor", NULL},
    {AS_VISITOR, "W, A, S, D or Up, Down", "walk"},
    {AS_VISITOR, "Drag or Left, Right", "look about"},
    {EVERYWHERE, "Camera", NULL},
    {ONLOOKING, "1, 2, 3", "orbit, top, walk"},
    {AS_VISITOR, "1, 2", "orbit, top; the visitor stays where it is"},
    {AS_VISITOR, "3", "be the visitor again"},
    {EVERYWHERE, "4 or F, 5 or E", "follow a person, take their eyes"},
    {EVERYWHERE, "Drag, Right drag, Wheel", "turn, pan, zoom"},
    {ONLOOKING, "W, A, S, D", "move; with Shift, faster"},
    {EVERYWHERE, "R", "reset the camera"},
    {EVERYWHERE, "Page Up, Page Down, L", "show the level above or below, or all"},
    {EVERYWHERE, "Other", NULL},
    {EVERYWHERE, "Click, N", "pick a person, pick the next"},
    {EVERYWHERE, "P", "save a picture"},
    {EVERYWHERE, "H or F1", "show or hide this help"},
    {IN_REPLAY, "Esc", "close the help or the card, else leave"},
    {IN_REPLAY, "Ctrl+Q", "leave"},
    {WHEN_LIVE, "Esc", "close the help or the card, else end"},
    {WHEN_LIVE, "Ctrl+Q", "end the session"},
};

TimeBar hud_time_bar(const WindowState *window_state)
{
    const float size = window_state->letters;
    const float width = (float)window_state->view_renderer.target.width;
    const float top = (float)window_state->view_renderer.target.height - 3 * size;
    return (TimeBar){{0, top, width, 3 * size},
                     {0, top, 2.5F * size, 3 * size},
                     {3 * size, top + 2 * size, max_float(width - 4 * size, 1), 0.35F * size}};
}

void hud_say(WindowState *window_state, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_print_list(&text, format, arguments);
    va_end(arguments);
    snprintf(window_state->message, sizeof window_state->message, "%s", text_string(&text));
    text_free(&text);
    window_state->message_end = clock_seconds() + MESSAGE_SECONDS;
    window_state->is_stale = true;
}

void hud_describe(const WindowState *window_state, Text *text)
{
    static const char *const CAMERAS[] = CAMERA_NAMES;
    const Replay *replay = &window_state->playback->replay;
    const int32_t *ids = replay->info.header.ids;
    const uint32_t subject = window_state->camera.subject;
    if (window_state->playback->live != NULL)
        text_print(text, "live, ");
    else
        text_print(text, "speed %g, ", window_state->playback->speed);
    if (visiting_is_on_foot(window_state))
        text_print(text, "you are the visitor");
    else
        text_print(text, "camera %s", CAMERAS[window_state->camera.kind]);
    if (subject != NO_AGENT)
        text_print(text, ":%d%s", ids[subject],
                   replay_agent_sample(replay, subject) == NULL ? " (not there now)" : "");
    if (window_state->playback->level != NO_LEVEL)
        text_print(
            text, ", level %.40s",
            window_state->playback->scene.building.levels[window_state->playback->level].name);
    if (window_state->picked != NO_AGENT)
        text_print(text, ", agent %d picked", ids[window_state->picked]);
}

// Two bars while it plays, and a triangle of thin slices in a pause.
static void add_button(Overlay *overlay, Rectangle box, float size, bool is_paused)
{
    enum { SLICES = 18 };
    for (int i = 0; i < SLICES; i++) {
        const float along = (float)i / SLICES;
        const float height = 1.2F * size * (is_paused ? 1 - along : 1);
        if (is_paused || i / (SLICES / 3) != 1)
            overlay_add_rectangle(overlay,
                                  (Rectangle){box.x + size * (0.9F + along),
                                              box.y + (box.height - height) / 2, size / SLICES,
                                              height},
                                  PANEL_INK, 1);
    }
}

static void add_time_bar(const WindowState *window_state)
{
    const char *hint =
        visiting_is_on_foot(window_state)             ? "W, A, S, D: walk    Drag: look    H: help"
        : playback_is_visited(window_state->playback) ? "3: be the visitor    H: help"
                                                      : "H: help";
    Overlay *overlay = window_state->view_renderer.overlay;
    const Replay *replay = &window_state->playback->replay;
    const float size = window_state->letters;
    const TimeBar bar = hud_time_bar(window_state);
    overlay_add_rectangle(overlay, bar.whole, PANEL_PAPER, PANEL_OPACITY);
    add_button(overlay, bar.button, size, window_state->playback->is_paused);
    overlay_add_rectangle(overlay, bar.track, PANEL_INK, 0.3F);
    Rectangle done = bar.track;
    done.width *= (float)((replay->time - replay->start) / fmax(replay->end - replay->start, 1e-9));
    overlay_add_rectangle(overlay, done, PANEL_ACCENT, 1);
    if (window_state->playback->live == NULL) // the handle, which a live session has no use for
        overlay_add_rectangle(overlay,
                              (Rectangle){done.x + done.width - 0.2F * size, done.y - 0.3F * size,
                                          0.4F * size, done.height + 0.6F * size},
                              PANEL_INK, 1);
    Text words = {0};
    text_print(&words, "%.1f of %.1f s     ", replay->time, replay->end);
    if (window_state->message[0] != '\0')
        text_print(&words, "%s", window_state->message);
    else
        hud_describe(window_state, &words);
    const Vec2 corner = {bar.track.x, bar.whole.y + 0.45F * size};
    overlay_add_text(overlay, corner, size,
                     window_state->message[0] != '\0' ? PANEL_ACCENT : PANEL_INK, words.bytes);
    const float spare = bar.track.width - overlay_text_width(overlay, size, hint);
    if (spare > overlay_text_width(overlay, size, words.bytes) + size)
        overlay_add_text(overlay, (Vec2){corner.x + spare, corner.y}, size, PANEL_ACCENT, hint);
    text_free(&words);
}

static void add_number(TextPanel *panel, const char *name, double value, const char *unit)
{
    const char *words = value == floor(value) || !isfinite(value)
                            ? pool_copy(&panel->pool, number_rounded(value).text)
                            : pool_print(&panel->pool, fabs(value) < 1 ? "%.3f" : "%.2f", value);
    LIST_PUSH(panel->lines,
              (TextPanelLine){.name = name,
                              .value = unit != NULL ? pool_print(&panel->pool, "%s %s", words, unit)
                                                    : words});
}

static void add_state(TextPanel *panel, const Replay *replay, const AgentSample *agent_sample)
{
    const TraceHeader *header = &replay->info.header;
    const Point at = point_from_local(agent_sample->at, replay->origin);
    LIST_PUSH(panel->lines,
              (TextPanelLine){.name = "x, y",
                              .value = pool_print(&panel->pool, "%.2f, %.2f m", at.x, at.y)});
    add_number(panel, "moving at", vec_length(agent_sample->velocity), "m/s");
    for (size_t i = 0; i < header->channel_count; i++) {
        const Channel *channel = &header->channels[i];
        const double value = replay_value(replay, agent_sample, i);
        const char *const *name = channel->type == CHANNEL_NAMED ? channel->names : NULL;
        while (name != NULL && *name != NULL && (double)(name - channel->names) < value)
            name++;
        if (name != NULL && *name != NULL)
            LIST_PUSH(panel->lines, (TextPanelLine){.name = channel->name, .value = *name});
        else
            add_number(panel, channel->name, value, replay_unit(channel));
    }
}

static Rectangle add_card(const WindowState *window_state, Rectangle room)
{
    const Replay *replay = &window_state->playback->replay;
    const TraceHeader *header = &replay->info.header;
    TextPanel panel = {0};
    LIST_PUSH(panel.lines, (TextPanelLine){pool_print(&panel.pool, "Agent %d",
                                                      header->ids[window_state->picked]),
                                           .is_heading = true});
    for (size_t i = 0; i < header->column_count; i++)
        add_number(&panel, header->columns[i].name,
                   agent_value(&header->columns[i], window_state->picked), NULL);
    const AgentSample *agent_sample = replay_agent_sample(replay, window_state->picked);
    LIST_PUSH(panel.lines,
              (TextPanelLine){agent_sample != NULL ? "Now" : "Not there now", .is_heading = true});
    if (agent_sample != NULL)
        add_state(&panel, replay, agent_sample);
    LIST_PUSH(panel.lines, (TextPanelLine){"F: follow    E: take their eyes", .is_heading = true});
    return text_panel_place(&panel, window_state->view_renderer.overlay, room, (Vec2){0, 0},
                            window_state->letters);
}

// An arrowhead over the picked person.
static void add_mark(const WindowState *window_state)
{
    enum { SLICES = 10 };
    const PersonFigure *figure = playback_figure(window_state->playback, window_state->picked);
    if (figure == NULL || !figure_is_shown(figure) ||
        window_state->picked == window_state->camera.subject)
        return;
    const Lens lens = viewpoint_lens(&window_state->camera.viewpoint,
                                     view_renderer_aspect(&window_state->view_renderer));
    const Vec3 tip = view_renderer_pixel(&window_state->view_renderer, &lens,
                                         vec3_add(figure_eyes(figure), (Vec3){0, 0, 0.25F}));
    const float size = window_state->letters;
    for (int i = 0; tip.z > 0 && i < SLICES; i++) {
        const float width = size * (float)(i + 1) / SLICES;
        const Rectangle slice = {tip.x - width / 2, tip.y - size / 4 - width, width, size / SLICES};
        overlay_add_rectangle(window_state->view_renderer.overlay, slice, colour_of(0xe8261c), 1);
    }
}

static void add_help(const WindowState *window_state, Rectangle room)
{
    const Playback *playback = window_state->playback;
    const unsigned here = playback->live == NULL          ? IN_REPLAY
                          : playback_is_visited(playback) ? AS_VISITOR
                                                          : AS_SPECTATOR;
    TextPanel panel = {0};
    for (size_t i = 0; i < COUNT_OF(HELP); i++) {
        if (HELP[i].where & here)
            LIST_PUSH(panel.lines, (TextPanelLine){HELP[i].keys, HELP[i].effect,
                                                   .is_heading = HELP[i].effect == NULL});
    }
    text_panel_place(&panel, window_state->view_renderer.overlay, room, (Vec2){0.5F, 0.5F},
                     window_state->letters);
}

void hud_draw(WindowState *window_state)
{
    const float margin = window_state->letters / 2;
    const Rectangle bar = hud_time_bar(window_state).whole;
    const Rectangle room = {margin, margin, bar.width - 2 * margin, bar.y - 2 * margin};
    add_mark(window_state);
    window_state->card =
        window_state->picked != NO_AGENT ? add_card(window_state, room) : (Rectangle){0};
    add_time_bar(window_state);
    if (window_state->shows_help)
        add_help(window_state, room);
    overlay_flush_over(window_state->view_renderer.overlay, &window_state->view_renderer.target);
}
