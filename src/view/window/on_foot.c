#include "view/window/on_foot.h"

static const float VISITOR_PACE = 1.3F;        // m/s, as people walk at ease
static const float TURNING_RATE = 90;          // degrees a second
static const double LONGEST_STRIDE_TIME = 0.5; // s; after a longer stall nobody leaps on

static float is_held(GLFWwindow *window, int key)
{
    return (float)(glfwGetKey(window, key) == GLFW_PRESS);
}

KeyedStride on_foot_stride(GLFWwindow *window, double seconds)
{
    const float time = (float)fmin(seconds, LONGEST_STRIDE_TIME);
    const Vec2 way = {max_float(is_held(window, GLFW_KEY_W), is_held(window, GLFW_KEY_UP)) -
                          max_float(is_held(window, GLFW_KEY_S), is_held(window, GLFW_KEY_DOWN)),
                      is_held(window, GLFW_KEY_A) - is_held(window, GLFW_KEY_D)};
    const float turn = is_held(window, GLFW_KEY_LEFT) - is_held(window, GLFW_KEY_RIGHT);
    return (KeyedStride){vec_scale(vec_limit(way, 1), VISITOR_PACE * time),
                         TURNING_RATE * turn * time};
}

Vec2 on_foot_way(KeyedStride stride, float heading)
{
    const Vec2 ahead = vec_at_degrees(heading);
    return vec_step(vec_scale(ahead, stride.way.x), vec_left(ahead), stride.way.y);
}
