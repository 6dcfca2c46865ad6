// Draws the controllers, and the arc, the rays and the ring that show what they point at.
#ifndef THRONG_VIEW_VR_HANDS_H
#define THRONG_VIEW_VR_HANDS_H

#include "view/render/rods.h"
#include "view/visit/tutor_panel.h"

// In the plan: the arc of a teleport, and the ray to somebody to ride with.
void hands_add_aims(Rods *rods, const Visit *visit, const Tracking *tracking);

// In the plan: a mark over each person whom the tutor has picked, or points at.
void hands_add_picks(Rods *rods, const TutorPanel *tutor);

// In the room: the controllers, the right one's ray if there is a panel, and the left one's while
// the tutor chooses somebody.
void hands_add(Rods *rods, const Tracking *tracking, const RoomPanel *panel,
               const TutorPanel *tutor);

#endif
