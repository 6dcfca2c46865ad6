#include "engine/sim/ground_speed.h"

void ground_speed_apply(const SlopedGround *ground, const Crowd *crowd, Range range)
{
    if (ground == NULL)
        return;
    for (uint32_t i = range.begin; i < range.end; i++) {
        const uint32_t agent = crowd->present[i];
        const Vec2 wanted = crowd->preferred[agent];
        if (wanted.x != 0 || wanted.y != 0)
            crowd->preferred[agent] =
                vec_scale(wanted, ground_speed_factor(ground, crowd->position[agent], wanted));
    }
}
