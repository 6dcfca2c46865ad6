// The clock on the left wrist: the trace's time, the speed, and who is being ridden with.
#ifndef THRONG_VIEW_VR_WRIST_H
#define THRONG_VIEW_VR_WRIST_H

#include "view/render/overlay.h"
#include "view/visit/visit.h"

// `grip` is the left hand's, in the room.
void wrist_draw(Overlay *overlay, const Visit *visit, const Axes3 *grip, mat4 to_clip);

#endif
