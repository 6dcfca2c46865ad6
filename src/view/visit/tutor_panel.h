// The tutor's controls inside the headset, for a live session. No OpenXR and no graphics.
#ifndef THRONG_VIEW_VISIT_TUTOR_PANEL_H
#define THRONG_VIEW_VISIT_TUTOR_PANEL_H

#include "engine/sim/tutor_cues.h"
#include "view/visit/panel.h"
#include "view/visit/visit.h"

// The pad has so many levels of valence and of arousal, from -1 to 1.
enum { PAD_LEVELS = 5 };

typedef enum { SCOPE_EVERYONE, SCOPE_ROW, SCOPE_MEMBER } TutorScope;

typedef enum {
    TUTOR_NOTHING,
    TUTOR_SCOPE,
    TUTOR_ATTITUDE,
    TUTOR_PAD,   // a row for each arousal, from the highest, and in it a cell for each valence
    TUTOR_ORDER, // the cues, and then the rules
    TUTOR_MORE_ATTITUDES,
    TUTOR_MORE_ORDERS,
    TUTOR_PACE,
    TUTOR_MARK,
    TUTOR_CLOSE
} TutorCommandKind;

typedef struct {
    TutorCommandKind kind;
    uint32_t index;
} TutorCommand;

typedef struct {
    Visit *visit;
    TutorChoices choices;
    uint32_t attitude_count, cue_count, rule_count;
    const AgentColumn *rows; // NULL where nobody sits in rows
    bool is_open, is_placed;
    bool was_down[BUTTON_COUNT];
    bool is_choosing; // somebody, with the left hand
    TutorScope scope;
    uint32_t picked, pointed; // agents, or NO_AGENT
    uint32_t attitude_page, order_page;
    uint32_t pace; // an index of TUTOR_PACES
    uint32_t marks;
    TutorCommand mood; // the attitude or cell last given to those now picked
    Text status;       // the panel's last line
    Text told;         // what the last step gave, a line each
    RoomPanel panel;
    TutorCommand commands[MAX_PANEL_ITEMS]; // by item
    Pool pool, labels;
} TutorPanel;

// The seconds that a change of mood can take.
enum { PACE_COUNT = 4 };
extern const double TUTOR_PACES[PACE_COUNT];

// The visit must be of a live session, and outlast it.
void tutor_panel_begin(TutorPanel *tutor, Visit *visit, bool is_open);
void tutor_panel_free(TutorPanel *tutor);

// After each visit_step. The pause button opens and closes it. While it is open, the right trigger
// presses its buttons or picks people, and does not teleport. The left trigger picks them as it
// does for a ride, and its ray goes through the panel, which is in the way of a hand that is held
// low.
void tutor_panel_step(TutorPanel *tutor, const Tracking *tracking);

// NULL while it is closed.
const RoomPanel *tutor_panel_shown(const TutorPanel *tutor);

// Whether the agent is the picked member, or in the picked row.
bool tutor_panel_singles_out(const TutorPanel *tutor, uint32_t agent);

#endif
