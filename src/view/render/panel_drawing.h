// Draws a panel that floats in the room.
#ifndef THRONG_VIEW_RENDER_PANEL_DRAWING_H
#define THRONG_VIEW_RENDER_PANEL_DRAWING_H

#include "view/render/overlay.h"

void panel_draw(Overlay *overlay, const RoomPanel *panel, mat4 room_to_clip);

#endif
