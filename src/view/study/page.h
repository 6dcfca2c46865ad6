// One panel of a study: words to read, or an item to rate, above a button that goes on.
#ifndef THRONG_VIEW_STUDY_PAGE_H
#define THRONG_VIEW_STUDY_PAGE_H

#include "experiment/study/protocol.h"
#include "view/visit/panel.h"

// Starts zeroed. Its panel points into it, so it must not move while that is shown.
typedef struct {
    RoomPanel panel;
    bool
        is_placed; // not until the head has been located; each page then takes the last one's place
    char heading[256];
    const char *words, *button;
    const RatingItem *item; // or NULL
    bool has_answer;
    int32_t answer;
    double seconds; // for which it has been shown
    double seconds_turned_away;
    bool was_down, is_dragging;
    char numbers[MAX_PANEL_ITEMS][12];
} StudyPage;

// The strings but the heading, and the item, must last while the page is shown.
void page_show_words(StudyPage *page, const char *heading, const char *words, const char *button);
void page_show_item(StudyPage *page, const char *heading, const RatingItem *item,
                    const char *button);

// Returns whether its last button was pressed, which it cannot be unless `may_go_on`.
bool page_step(StudyPage *page, const Tracking *tracking, double seconds, bool may_go_on);

#endif
