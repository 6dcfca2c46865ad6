// Lower bounds on the length of a way across a large plan, from the triangle inequality and the
// ways to a few nodes on its rim (Goldberg and Harrelson's ALT). They allow for the detours round
// buildings, so A* tries a narrow band of the plan, where the straight line gives a wide ellipse.
#ifndef THRONG_ENGINE_NAVIGATION_LANDMARKS_H
#define THRONG_ENGINE_NAVIGATION_LANDMARKS_H

#include "engine/navigation/roadmap.h"

enum { LANDMARKS = 8 };

typedef struct {
    float to[LANDMARKS];
} LandmarkLengths;

// The ways are worked out by the first thread that needs them, since many runs never do.
Landmarks *landmarks_create(uint32_t node_count, Pool *pool);

// For the ways to one goal.
typedef struct {
    const LandmarkLengths *of_node;
    // Over the last legs: the length from a landmark to the leg's start, plus or minus the leg.
    LandmarkLengths least_plus, most_minus;
} GoalBounds;

GoalBounds landmarks_bound_goal(const Roadmap *map, Vec2 goal);

static inline float goal_least_length(const GoalBounds *bounds, uint32_t node)
{
    const float *own = bounds->of_node[node].to;
    if (own[0] == INFINITY) // only the largest part has landmarks
        return 0;
    float least = 0;
    for (int i = 0; i < LANDMARKS; i++)
        least = max_float(
            least, max_float(bounds->least_plus.to[i] - own[i], own[i] - bounds->most_minus.to[i]));
    return least;
}

#endif
