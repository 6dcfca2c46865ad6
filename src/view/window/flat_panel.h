// A RoomPanel laid flat on the window, where it stays in view however the head is turned.
#ifndef THRONG_VIEW_WINDOW_FLAT_PANEL_H
#define THRONG_VIEW_WINDOW_FLAT_PANEL_H

#include "view/render/gl.h"
#include "view/visit/panel.h"

typedef struct {
    const RoomPanel *panel;
    Vec2 picture; // its size in pixels
    float scale;  // pixels a millimetre
} FlatPanel;

// In the middle of the picture, and nearly as large as fits.
FlatPanel flat_panel_place(const RoomPanel *panel, const RenderTarget *target);

void flat_panel_to_clip(const FlatPanel *flat, mat4 room_to_clip);

// A hand in the room that points squarely at what is under a pixel.
Axes3 flat_panel_aim(const FlatPanel *flat, Vec2 pixel);

#endif
