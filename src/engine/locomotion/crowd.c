#include "engine/locomotion/crowd.h"

Crowd crowd_create(uint32_t count, Pool *pool)
{
    const size_t rows = (size_t)count + 1;
    const Crowd crowd = {.count = count,
                         .present = POOL_NEW(pool, uint32_t, count),
                         .present_count = count,
                         .visitor = NO_VISITOR,
                         .preferred = POOL_NEW(pool, Vec2, rows),
                         .group = POOL_NEW(pool, int32_t, rows),
                         .position = POOL_NEW(pool, Vec2, rows),
                         .velocity = POOL_NEW(pool, Vec2, rows),
                         .facing = POOL_NEW(pool, Vec2, rows),
                         .walked = POOL_NEW(pool, double, rows)};
    for (uint32_t i = 0; i < count; i++) {
        crowd.present[i] = i;
        crowd.group[i] = NO_GROUP;
    }
    crowd.group[count] = NO_GROUP;
    return crowd;
}
