#include "view/visit/tutor_layout.h"

enum { COLUMNS = 3, ROWS = 6 };

static const float DISTANCE = 1; // m
static const float DIP = 33;     // degrees
// Millimetres. Letters of 34 are 1.9 degrees high, which is some 20 pixels in an old headset.
static const float WIDTH = 1000;
static const float HEIGHT = 590;
static const float MARGIN = 18;
static const float GAP = 8;
static const float LETTERS = 34;
static const float SMALL_LETTERS = 28;
static const float BUTTON = 56;
static const float TITLES = 92; // the tops of the columns' titles, and of their buttons
static const float BODY = 134;
static const float CELL = 52;

RoomPanel tutor_layout_before(const Axes3 *head)
{
    RoomPanel panel = panel_before(head, 0, WIDTH, HEIGHT);
    const Vec2 slope = vec_at_degrees(-DIP);
    Axes3 *axes = &panel.axes;
    axes->x = vec3_step(vec3_scale(axes->x, slope.x), axes->z, slope.y);
    axes->z = vec3_cross(axes->x, axes->y);
    axes->origin = vec3_step(head->origin, axes->x, DISTANCE);
    return panel;
}

static void add_words(TutorPanel *tutor, Rectangle area, const char *text)
{
    room_panel_add(&tutor->panel,
                   (PanelItem){ITEM_CENTRED_WORDS, area, text, .letters = SMALL_LETTERS});
}

static PanelItem *add_button(TutorPanel *tutor, Rectangle area, const char *text,
                             TutorCommand command)
{
    const bool is_mood = command.kind == tutor->mood.kind && command.index == tutor->mood.index;
    const uint32_t item = room_panel_add(
        &tutor->panel, (PanelItem){ITEM_BUTTON, area, text, LETTERS, .is_chosen = is_mood});
    tutor->commands[item] = command;
    return &tutor->panel.items[item];
}

static Rectangle slot(uint32_t column, uint32_t row)
{
    const float width = (WIDTH - (COLUMNS + 1) * MARGIN) / COLUMNS;
    return (Rectangle){MARGIN + (float)column * (width + MARGIN),
                       BODY + (float)row * (BUTTON + GAP), width, BUTTON};
}

static void add_title(TutorPanel *tutor, uint32_t column, uint32_t span, const char *text)
{
    const Rectangle first = slot(column, 0);
    const Rectangle last = slot(column + span - 1, 0);
    add_words(tutor,
              (Rectangle){first.x, TITLES, last.x + last.width - first.x, BODY - TITLES - GAP},
              text);
}

static void add_header(TutorPanel *tutor)
{
    const int32_t *ids = tutor->visit->playback->replay.info.header.ids;
    const bool has_pick = tutor->picked != NO_AGENT;
    const char *const labels[] = {
        [SCOPE_EVERYONE] = "Everyone",
        [SCOPE_ROW] =
            has_pick && tutor->rows != NULL
                ? pool_print(&tutor->labels, "Row %.0f", agent_value(tutor->rows, tutor->picked))
                : "A row",
        [SCOPE_MEMBER] =
            has_pick ? pool_print(&tutor->labels, "Person %d", ids[tutor->picked]) : "A person"};
    Rectangle area = {MARGIN, MARGIN, 200, BUTTON};
    for (TutorScope scope = SCOPE_EVERYONE; scope <= SCOPE_MEMBER; scope++) {
        if (scope == SCOPE_ROW && tutor->rows == NULL)
            continue;
        PanelItem *item =
            add_button(tutor, area, labels[scope], (TutorCommand){TUTOR_SCOPE, scope});
        item->is_chosen = scope == tutor->scope;
        item->is_disabled = scope != SCOPE_EVERYONE && !has_pick;
        area.x += area.width + GAP;
    }
    area = slot(COLUMNS - 1, 0);
    area = (Rectangle){area.x, MARGIN, (area.width - GAP) / 2, BUTTON};
    add_button(tutor, area, "Mark", (TutorCommand){TUTOR_MARK, 0});
    area.x += area.width + GAP;
    add_button(tutor, area, "Close", (TutorCommand){TUTOR_CLOSE, 0});
}

static const char *label_of(TutorPanel *tutor, TutorCommand command)
{
    const TutorChoices *choices = &tutor->choices;
    if (command.kind == TUTOR_ATTITUDE)
        return choices->attitudes[command.index];
    return command.index < tutor->cue_count
               ? pool_print(&tutor->labels, "cue %s", choices->cues[command.index])
               : choices->rules[command.index - tutor->cue_count];
}

typedef struct {
    TutorCommandKind kind, more;
    uint32_t count, page;
    uint32_t column, span;
} ButtonList;

// If they do not all fit, the last slot turns the page.
static void add_list(TutorPanel *tutor, ButtonList list)
{
    const uint32_t slots = list.span * ROWS;
    const uint32_t a_page = list.count > slots ? slots - 1 : slots;
    const uint32_t pages = max_u32((list.count + a_page - 1) / a_page, 1);
    const uint32_t page = list.page % pages;
    for (uint32_t i = 0; i < a_page && page * a_page + i < list.count; i++) {
        const TutorCommand command = {list.kind, page * a_page + i};
        add_button(tutor, slot(list.column + i / ROWS, i % ROWS), label_of(tutor, command),
                   command);
    }
    if (pages > 1)
        add_button(tutor, slot(list.column + list.span - 1, ROWS - 1),
                   pool_print(&tutor->labels, "More (%u of %u)", page + 1, pages),
                   (TutorCommand){list.more, 0});
}

static void add_pad(TutorPanel *tutor)
{
    static const char *const SIGNS[PAD_LEVELS * PAD_LEVELS] = {
        [2] = "+1", [10] = "-1", [12] = "0", [14] = "+1", [22] = "-1"};
    const Rectangle top = slot(1, 0);
    const float pitch = top.width / PAD_LEVELS;
    for (uint32_t cell = 0; cell < COUNT_OF(SIGNS); cell++) {
        const uint32_t row = cell / PAD_LEVELS;
        add_button(tutor,
                   (Rectangle){top.x + (float)(cell % PAD_LEVELS) * pitch + GAP / 4,
                               top.y + (float)row * (CELL + GAP / 2), pitch - GAP / 2, CELL},
                   SIGNS[cell], (TutorCommand){TUTOR_PAD, cell});
    }
    add_title(tutor, 1, 1, "Arousal (up)");
    add_words(tutor, (Rectangle){top.x, top.y + PAD_LEVELS * (CELL + GAP / 2), top.width, LETTERS},
              "Valence (across)");
    const double seconds = TUTOR_PACES[tutor->pace];
    add_button(tutor, slot(1, ROWS - 1),
               seconds > 0 ? pool_print(&tutor->labels, "Change in %g s", seconds)
                           : "Change at once",
               (TutorCommand){TUTOR_PACE, 0});
}

void tutor_layout_fill(TutorPanel *tutor)
{
    tutor->panel.count = 0;
    pool_free(&tutor->labels);
    tutor->labels = (Pool){0};
    add_header(tutor);
    ButtonList orders = {
        TUTOR_ORDER, TUTOR_MORE_ORDERS, tutor->cue_count + tutor->rule_count, tutor->order_page, 0,
        COLUMNS};
    if (tutor->attitude_count > 0) {
        add_title(tutor, 0, 1, "Attitudes");
        add_list(tutor, (ButtonList){TUTOR_ATTITUDE, TUTOR_MORE_ATTITUDES, tutor->attitude_count,
                                     tutor->attitude_page, 0, 1});
        add_pad(tutor);
        orders.column = COLUMNS - 1;
        orders.span = 1;
    }
    add_title(tutor, orders.column, orders.span,
              orders.count > 0 ? "Cues and rules" : "No cues or rules");
    add_list(tutor, orders);
    const float top = slot(0, ROWS).y;
    add_words(tutor, (Rectangle){MARGIN, top, WIDTH - 2 * MARGIN, HEIGHT - top - GAP},
              pool_copy(&tutor->labels, text_string(&tutor->status)));
}
