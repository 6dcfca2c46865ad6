// The face on the left wrist: a replay's time and speed, a live session's time, or a study's
// countdown.
#ifndef THRONG_VIEW_VR_WRIST_H
#define THRONG_VIEW_VR_WRIST_H

#include "view/render/overlay.h"
#include "view/vr/showing.h"

void wrist_draw(Overlay *overlay, const Showing *showing, const Tracking *tracking,
                mat4 room_to_clip);

#endif
