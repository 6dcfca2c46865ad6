// Where the tutor's controls lie on their panel.
#ifndef THRONG_VIEW_VISIT_TUTOR_LAYOUT_H
#define THRONG_VIEW_VISIT_TUTOR_LAYOUT_H

#include "view/visit/tutor_panel.h"

// An empty panel that slopes like a lectern below the line of sight, so that it hides no faces.
RoomPanel tutor_layout_before(const Axes3 *head);

// Makes the panel's items, and their commands, anew.
void tutor_layout_fill(TutorPanel *tutor);

#endif
