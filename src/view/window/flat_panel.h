// A RoomPanel laid flat on the window, where it stays in view however the head is turned.
#ifndef THRONG_VIEW_WINDOW_FLAT_PANEL_H
#define THRONG_VIEW_WINDOW_FLAT_PANEL_H

#include "view/render/gl.h"
#include "view/visit/prompts.h"

typedef struct {
    const RoomPanel *panel;
    Vec2 picture; // its size in pixels
    Vec2 centre;  // of the panel, in pixels from the top left
    float scale;  // pixels a millimetre
} FlatPanel;

// As large as it takes for its smallest words to read as easily as `letters` pixels, if it then
// fits. It is in the middle of a dark picture, and at the foot of a scene. There must be a panel.
FlatPanel flat_panel_place(const Prompts *prompts, Vec2 picture, float letters);

void flat_panel_to_clip(const FlatPanel *flat, mat4 room_to_clip);

// A hand in the room that points squarely at what is under a pixel.
Axes3 flat_panel_aim(const FlatPanel *flat, Vec2 pixel);

#endif
