#include "view/study/page.h"

#include <stdio.h>

// A longer scale is a slider.
enum { MOST_BUTTONS = 11 };

// In millimetres. The limits on a protocol's texts follow from these.
static const float WIDTH = 1200;
static const float HEIGHT = 900;
static const Rectangle HEADING = {60, 35, 1080, 70};
static const Rectangle WORDS = {60, 135, 1080, 590};
static const Rectangle QUESTION = {60, 150, 1080, 250};
static const Rectangle SCALE = {60, 450, 1080, 110};
static const Rectangle LOW_LABEL = {60, 585, 460, 110};
static const Rectangle ONWARD = {420, 755, 360, 105};
static const float HANDLE_WIDTH = 110;
static const float GAP = 12;

static const float DISTANCE = 1.5F; // m
// A second press this soon was meant for the page before.
static const double DEAF_SECONDS = 0.3;
// Someone who looks this far away for so long has lost the panel, and it comes to them.
static const float COSINE_IN_VIEW = 0.5F;
static const double LOST_SECONDS = 2;

static bool is_slider(const RatingItem *item)
{
    return item->high - item->low >= MOST_BUTTONS;
}

static const char *number_text(StudyPage *page, int32_t number)
{
    char *text = page->numbers[page->panel.count];
    snprintf(text, sizeof page->numbers[0], "%d", number);
    return text;
}

static void add_buttons(StudyPage *page)
{
    const RatingItem *item = page->item;
    const float pitch = (SCALE.width + GAP) / (float)(item->high - item->low + 1);
    for (int32_t value = item->low; value <= item->high; value++) {
        const Rectangle area = {SCALE.x + pitch * (float)(value - item->low), SCALE.y, pitch - GAP,
                                SCALE.height};
        room_panel_add(&page->panel,
                       (PanelItem){ITEM_BUTTON, area, number_text(page, value), 48,
                                   .is_chosen = page->has_answer && page->answer == value});
    }
}

// It has no handle until it is pressed, so that no first position sways the answer.
static void add_slider(StudyPage *page)
{
    const RatingItem *item = page->item;
    room_panel_add(&page->panel, (PanelItem){ITEM_BUTTON, SCALE, "", .letters = 48});
    if (!page->has_answer)
        return;
    const float share = (float)(page->answer - item->low) / (float)(item->high - item->low);
    const Rectangle handle = {SCALE.x + share * (SCALE.width - HANDLE_WIDTH), SCALE.y - GAP,
                              HANDLE_WIDTH, SCALE.height + 2 * GAP};
    room_panel_add(&page->panel, (PanelItem){ITEM_BUTTON, handle, number_text(page, page->answer),
                                             44, .is_chosen = true});
}

// Each is centred as near to its end of the scale as its length allows.
static void add_label(StudyPage *page, const char *label, bool is_high)
{
    Rectangle area = LOW_LABEL;
    area.width = min_float(area.width, 40 + 20 * (float)text_width(label));
    area.x = is_high ? WIDTH - LOW_LABEL.x - area.width : area.x;
    room_panel_add(&page->panel, (PanelItem){ITEM_CENTRED_WORDS, area, label, .letters = 36});
}

static void lay_out(StudyPage *page, bool may_go_on)
{
    RoomPanel *panel = &page->panel;
    panel->count = 0;
    room_panel_add(panel, (PanelItem){ITEM_CENTRED_WORDS, HEADING, page->heading, .letters = 44});
    if (page->item == NULL) {
        room_panel_add(panel, (PanelItem){ITEM_WORDS, WORDS, page->words, .letters = 40});
    } else {
        room_panel_add(panel,
                       (PanelItem){ITEM_CENTRED_WORDS, QUESTION, page->words, .letters = 48});
        add_label(page, page->item->low_label, false);
        add_label(page, page->item->high_label, true);
        (is_slider(page->item) ? add_slider : add_buttons)(page);
    }
    room_panel_add(
        panel, (PanelItem){ITEM_BUTTON, ONWARD, page->button, 48,
                           .is_disabled = !may_go_on || (page->item != NULL && !page->has_answer)});
}

static void show(StudyPage *page, const char *heading, StudyPage content)
{
    content.panel = page->panel;
    content.panel.hovered = NO_ITEM;
    content.is_placed = page->is_placed;
    content.was_down = true;
    *page = content;
    snprintf(page->heading, sizeof page->heading, "%s", heading);
    lay_out(page, false);
}

void page_show_words(StudyPage *page, const char *heading, const char *words, const char *button)
{
    show(page, heading, (StudyPage){.words = words, .button = button});
}

void page_show_item(StudyPage *page, const char *heading, const RatingItem *item,
                    const char *button)
{
    show(page, heading, (StudyPage){.words = item->question, .button = button, .item = item});
}

static void keep_in_view(StudyPage *page, const Tracking *tracking, double seconds)
{
    const Axes3 *head = &tracking->head.axes;
    page->is_placed &= !tracking->recentring.has_happened;
    if (!tracking->head.is_valid)
        return;
    const Vec3 toward = vec3_sub(page->panel.axes.origin, head->origin);
    const bool is_lost = vec3_dot(toward, head->x) < COSINE_IN_VIEW * vec3_length(toward) ||
                         vec3_dot(toward, page->panel.axes.x) < DISTANCE / 3 ||
                         vec3_length(toward) > 2 * DISTANCE;
    page->seconds_turned_away = is_lost ? page->seconds_turned_away + seconds : 0;
    if (page->is_placed && page->seconds_turned_away < LOST_SECONDS)
        return;
    page->panel = panel_before(head, DISTANCE, WIDTH, HEIGHT);
    page->is_placed = true;
    page->seconds_turned_away = 0;
}

static void choose(StudyPage *page)
{
    const RoomPanel *panel = &page->panel;
    const RatingItem *item = page->item;
    const float x = panel_millimetres(panel, panel->pointed).x - SCALE.x;
    const float range = (float)(item->high - item->low);
    const float steps = is_slider(item)
                            ? roundf((x - HANDLE_WIDTH / 2) / (SCALE.width - HANDLE_WIDTH) * range)
                            : floorf((x + GAP / 2) / (SCALE.width + GAP) * (range + 1));
    page->answer = item->low + (int32_t)min_float(max_float(steps, 0), range);
    page->has_answer = true;
}

bool page_step(StudyPage *page, const Tracking *tracking, double seconds, bool may_go_on)
{
    RoomPanel *panel = &page->panel;
    keep_in_view(page, tracking, seconds);
    if (!page->is_placed)
        return false;
    const Tracked *aim = &tracking->aims[SIDE_RIGHT];
    const Axes3 *hand = tracking->is_focused && aim->is_valid ? &aim->axes : NULL;
    const bool is_down = tracking->is_down[BUTTON_TELEPORT];
    page->seconds += tracking->is_focused ? seconds : 0;
    lay_out(page, may_go_on);
    panel_point(panel, hand);
    const bool is_pressed =
        is_down && !page->was_down && page->seconds >= DEAF_SECONDS && panel->hovered != NO_ITEM;
    page->was_down = is_down || !tracking->is_focused;
    if (is_pressed && panel->hovered == panel->count - 1)
        return true;
    page->is_dragging = is_pressed || (page->is_dragging && is_down && is_slider(page->item));
    if (page->is_dragging && panel->is_pointed_at) {
        choose(page);
        lay_out(page, may_go_on);
        panel_point(panel, hand);
    }
    return false;
}
