#include "view/visit/tutor_panel.h"

#include "base/choice.h"
#include "io/table/output_table.h"
#include "view/visit/tutor_layout.h"

const double TUTOR_PACES[PACE_COUNT] = {0, 3, 10, 30};

static void set_open(TutorPanel *tutor, bool is_open)
{
    unsigned *allowed = &tutor->visit->allowed;
    tutor->is_open = is_open;
    tutor->is_placed = tutor->is_choosing = false;
    *allowed = is_open ? *allowed & ~(unsigned)ALLOWS_TELEPORT : *allowed | ALLOWS_TELEPORT;
}

void tutor_panel_begin(TutorPanel *tutor, Visit *visit, bool is_open)
{
    *tutor = (TutorPanel){.visit = visit,
                          .rows = trace_column(&visit->playback->replay.info.header, "row"),
                          .picked = NO_AGENT,
                          .pointed = NO_AGENT,
                          .pace = 1};
    const Scenario *scenario = live_scenario(visit->playback->live);
    if (!scenario->model->is_seated)
        tutor->rows = NULL;
    tutor->choices = tutor_choices(scenario, &tutor->pool);
    tutor->attitude_count = choice_count(tutor->choices.attitudes);
    tutor->cue_count = choice_count(tutor->choices.cues);
    tutor->rule_count = choice_count(tutor->choices.rules);
    text_print(&tutor->status, "To pick someone: hold the left trigger, point, let go.");
    set_open(tutor, is_open);
}

void tutor_panel_free(TutorPanel *tutor)
{
    text_free(&tutor->status);
    text_free(&tutor->told);
    pool_free(&tutor->pool);
    pool_free(&tutor->labels);
}

const RoomPanel *tutor_panel_shown(const TutorPanel *tutor)
{
    return tutor->is_open && tutor->is_placed ? &tutor->panel : NULL;
}

bool tutor_panel_singles_out(const TutorPanel *tutor, uint32_t agent)
{
    if (tutor->scope == SCOPE_ROW)
        return agent_value(tutor->rows, agent) == agent_value(tutor->rows, tutor->picked);
    return tutor->scope == SCOPE_MEMBER && agent == tutor->picked;
}

// As a timeline names them.
static const char *who_is_picked(TutorPanel *tutor)
{
    if (tutor->scope == SCOPE_EVERYONE)
        return "everyone";
    if (tutor->scope == SCOPE_ROW)
        return pool_print(&tutor->labels, "row %.0f", agent_value(tutor->rows, tutor->picked));
    return pool_print(&tutor->labels, "id %d",
                      tutor->visit->playback->replay.info.header.ids[tutor->picked]);
}

typedef struct {
    const char *what, *value;
} TutorChange;

// A refusal is for the tutor to read, and does not end the session.
static bool give(TutorPanel *tutor, const char *who, const TutorChange *changes, size_t count,
                 double seconds)
{
    Text rows = {0};
    Error error;
    text_free(&tutor->status);
    text_print(&tutor->status, "%s:", who);
    text_print(&rows, "who,what,value,seconds\n");
    for (size_t i = 0; i < count; i++) {
        text_print(&tutor->status, "%s %s %s", i > 0 ? "," : "", changes[i].what, changes[i].value);
        text_print(&rows, "%s,%s,", who, changes[i].what);
        output_table_print_csv_cell(changes[i].value, &rows);
        text_print(&rows, ",%s\n", seconds > 0 ? pool_print(&tutor->labels, "%g", seconds) : "");
    }
    const bool ok = live_give_cues(tutor->visit->playback->live, text_string(&rows), &error);
    if (ok)
        text_print(&tutor->status, " at %.1f s", tutor->visit->playback->replay.time);
    else
        text_print(&tutor->status, " is refused: %s", error.message);
    text_print(&tutor->told, "tutor: %s\n", text_string(&tutor->status));
    text_free(&rows);
    return ok;
}

static const char *pad_level(TutorPanel *tutor, uint32_t level)
{
    return pool_print(&tutor->labels, "%g", 2.0 * level / (PAD_LEVELS - 1) - 1);
}

static void change_mood(TutorPanel *tutor, TutorCommand command)
{
    const uint32_t index = command.index;
    const bool is_pad = command.kind == TUTOR_PAD;
    TutorChange changes[] = {{"attitude", is_pad ? NULL : tutor->choices.attitudes[index]}, {0}};
    if (is_pad) {
        changes[0] = (TutorChange){"valence", pad_level(tutor, index % PAD_LEVELS)};
        changes[1] =
            (TutorChange){"arousal", pad_level(tutor, PAD_LEVELS - 1 - index / PAD_LEVELS)};
    }
    if (give(tutor, who_is_picked(tutor), changes, is_pad ? 2 : 1, TUTOR_PACES[tutor->pace]))
        tutor->mood = command;
}

static void give_order(TutorPanel *tutor, uint32_t index)
{
    const TutorChange change =
        index < tutor->cue_count
            ? (TutorChange){"cue", tutor->choices.cues[index]}
            : (TutorChange){"rule", tutor->choices.rules[index - tutor->cue_count]};
    give(tutor, who_is_picked(tutor), &change, 1, 0);
}

static void mark_time(TutorPanel *tutor)
{
    const TutorChange note = {"note", pool_print(&tutor->labels, "mark %u", tutor->marks + 1)};
    tutor->marks += give(tutor, "everyone", &note, 1, 0);
}

static void pick(TutorPanel *tutor, TutorScope scope, uint32_t agent)
{
    tutor->scope = scope;
    tutor->picked = agent;
    tutor->mood = (TutorCommand){TUTOR_NOTHING, 0};
}

static void obey(TutorPanel *tutor, TutorCommand command)
{
    switch (command.kind) {
    case TUTOR_SCOPE:
        pick(tutor, (TutorScope)command.index, tutor->picked);
        break;
    case TUTOR_ATTITUDE:
    case TUTOR_PAD:
        change_mood(tutor, command);
        break;
    case TUTOR_ORDER:
        give_order(tutor, command.index);
        break;
    case TUTOR_MORE_ATTITUDES:
        tutor->attitude_page++;
        break;
    case TUTOR_MORE_ORDERS:
        tutor->order_page++;
        break;
    case TUTOR_PACE:
        tutor->pace = (tutor->pace + 1) % PACE_COUNT;
        break;
    case TUTOR_MARK:
        mark_time(tutor);
        break;
    case TUTOR_CLOSE:
        set_open(tutor, false);
        break;
    case TUTOR_NOTHING:
        break;
    }
}

// A visitor takes no cues, even one that is recorded and is only being watched.
static uint32_t agent_under(const Visit *visit, const Tracked *aim)
{
    const Axes3 hand = visitor_in_plan(&visit->visitor, &aim->axes);
    return pointing_agent(visit->playback, &hand, visit->playback->replay.visitor);
}

static void point(TutorPanel *tutor, const Tracking *tracking)
{
    const Tracked *right = &tracking->aims[SIDE_RIGHT];
    panel_point(&tutor->panel, right->is_valid ? &right->axes : NULL);
    if (tutor->is_choosing)
        tutor->pointed = agent_under(tutor->visit, &tracking->aims[SIDE_LEFT]);
    else if (right->is_valid && !tutor->panel.is_pointed_at)
        tutor->pointed = agent_under(tutor->visit, right);
}

static void pick_pointed(TutorPanel *tutor, uint32_t agent)
{
    if (agent == NO_AGENT)
        return;
    pick(tutor, tutor->scope == SCOPE_ROW ? SCOPE_ROW : SCOPE_MEMBER, agent);
    tutor_layout_fill(tutor);
}

void tutor_panel_step(TutorPanel *tutor, const Tracking *tracking)
{
    const bool has_control = tracking->is_focused && tracking->head.is_valid;
    bool is_pressed[BUTTON_COUNT];
    // Whatever is held when control comes back was meant for the runtime's menu.
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        is_pressed[button] = has_control && tracking->is_down[button] && !tutor->was_down[button];
        tutor->was_down[button] = !has_control || tracking->is_down[button];
    }
    text_free(&tutor->told);
    // The one last marked counts, since letting go jerks the hand.
    tutor->is_choosing &= has_control && tracking->aims[SIDE_LEFT].is_valid;
    if (tutor->is_choosing && !tracking->is_down[BUTTON_RIDE]) {
        tutor->is_choosing = false;
        pick_pointed(tutor, tutor->pointed);
    }
    tutor->pointed = NO_AGENT;
    tutor->is_placed &= !tracking->recentring.has_happened;
    if (is_pressed[BUTTON_PAUSE])
        set_open(tutor, !tutor->is_open);
    if (!tutor->is_open || !has_control)
        return;
    if (!tutor->is_placed) {
        tutor->panel = tutor_layout_before(&tracking->head.axes);
        tutor->is_placed = true;
        tutor_layout_fill(tutor);
    }
    tutor->is_choosing |= is_pressed[BUTTON_RIDE] && tracking->aims[SIDE_LEFT].is_valid;
    point(tutor, tracking);
    if (is_pressed[BUTTON_TELEPORT] && tutor->panel.hovered != NO_ITEM) {
        obey(tutor, tutor->commands[tutor->panel.hovered]);
        tutor_layout_fill(tutor);
        point(tutor, tracking);
    } else if (is_pressed[BUTTON_TELEPORT]) {
        pick_pointed(tutor, tutor->pointed);
    }
}
