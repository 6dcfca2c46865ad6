// A flat panel of words and buttons that floats in the real room, as plain data. No graphics.
#ifndef THRONG_VIEW_VISIT_PANEL_H
#define THRONG_VIEW_VISIT_PANEL_H

#include "view/visit/tracking.h"

#include <stdint.h>

enum { MAX_PANEL_ITEMS = 64 };

#define NO_ITEM UINT32_MAX
#define METRES_A_MILLIMETRE 0.001F

// In the panel's own units, such as pixels, with y downward.
typedef struct {
    float x, y, width, height;
} Rectangle;

typedef enum { ITEM_WORDS, ITEM_CENTRED_WORDS, ITEM_BUTTON } PanelItemKind;

// Its text is wrapped at spaces and line ends, and made smaller if it would not fit the area.
typedef struct {
    PanelItemKind kind;
    Rectangle area; // in millimetres from the panel's top left corner
    const char *text;
    float letters; // their height, in millimetres
    bool is_chosen, is_disabled;
} PanelItem;

typedef struct {
    Axes3 axes;          // in the room: its centre, with x away from the reader and z up
    float width, height; // millimetres
    PanelItem items[MAX_PANEL_ITEMS];
    uint32_t count;
    uint32_t hovered; // the button that is pointed at, or NO_ITEM
    bool is_pointed_at;
    Vec3 pointed; // where the ray meets it, in the room
} RoomPanel;

// An empty upright panel, `distance` metres in front of the head and facing it.
RoomPanel panel_before(const Axes3 *head, float distance, float width, float height);

// Returns the item's index. Its text must last as long as the panel.
uint32_t room_panel_add(RoomPanel *panel, PanelItem item);

// Notes what a hand's ray, along its x, meets. `hand` is in the room, or NULL if it is not tracked.
void panel_point(RoomPanel *panel, const Axes3 *hand);

// A point of the panel, in the room, and the reverse.
Vec3 panel_place(const RoomPanel *panel, Vec2 millimetres);
Vec2 panel_millimetres(const RoomPanel *panel, Vec3 place);

#endif
