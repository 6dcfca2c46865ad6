// Draws the controllers, and the arc, the rays and the ring that show what they point at.
#ifndef THRONG_VIEW_VR_HANDS_H
#define THRONG_VIEW_VR_HANDS_H

#include "view/render/rods.h"
#include "view/visit/panel.h"
#include "view/visit/visit.h"

// In the plan: the arc of a teleport, and the ray to somebody to ride with.
void hands_add_aims(Rods *rods, const Visit *visit, const Tracking *tracking);

// In the room: the controllers, and the right one's ray if there is a panel.
void hands_add(Rods *rods, const Tracking *tracking, const RoomPanel *panel);

#endif
