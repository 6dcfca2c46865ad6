// An area that people walk to, such as an exit, with the shortest ways there.
#ifndef THRONG_ENGINE_NAVIGATION_TARGET_H
#define THRONG_ENGINE_NAVIGATION_TARGET_H

#include "engine/navigation/search.h"

#define NO_TARGET UINT32_MAX

typedef struct {
    const char *name;
    Outline area; // where a body's centre counts as having arrived
    EdgeGrid grid;
    ExitField shortest;
} Target;

// Works out the rest from `area`. The target must not move afterwards. Without a map it works out
// no ways, and an empty area contains no point.
void target_prepare(Target *target, const Roadmap *map, Pool *pool);

// No way to the target is shorter than this.
static inline float target_least_distance(const Target *target, Vec2 point)
{
    const Outline *area = &target->area;
    return vec_distance(point, (Vec2){clamp_float(point.x, area->low.x, area->high.x),
                                      clamp_float(point.y, area->low.y, area->high.y)});
}

static inline bool target_contains(const Target *target, Vec2 point)
{
    // One test for all four sides, each of which alone would often be mispredicted.
    const Vec2 beyond =
        vec_max(vec_sub(target->area.low, point), vec_sub(point, target->area.high));
    return max_float(beyond.x, beyond.y) <= 0 && edge_grid_contains(&target->grid, point);
}

#endif
