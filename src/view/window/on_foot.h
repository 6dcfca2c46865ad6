// How a participant at a desk walks and turns, in a live session and in a study alike.
#ifndef THRONG_VIEW_WINDOW_ON_FOOT_H
#define THRONG_VIEW_WINDOW_ON_FOOT_H

#include "view/window/display.h"

typedef struct {
    Vec2 way;   // m, forward and to the left
    float turn; // degrees, to the left
} KeyedStride;

// What the keys that are held ask for in so many seconds.
KeyedStride on_foot_stride(GLFWwindow *window, double seconds);

// The stride's way in the plan, for someone who faces so many degrees from +x.
Vec2 on_foot_way(KeyedStride stride, float heading);

#endif
