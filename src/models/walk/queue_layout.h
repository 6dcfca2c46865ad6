// Where a queue's counters are, and the line in which people wait for them.
#ifndef THRONG_MODELS_WALK_QUEUE_LAYOUT_H
#define THRONG_MODELS_WALK_QUEUE_LAYOUT_H

#include "engine/navigation/route.h"
#include "engine/navigation/target.h"

enum { MAX_QUEUE_SLOTS = 1000 };

typedef struct {
    Vec2 *counters; // where those who are being served stand
    uint32_t counter_count;
    Vec2 middle;  // of the counters, and in the place
    Vec2 outward; // the direction in which the line starts
    float spacing;
    Vec2 *slots; // from the head of the line backward; there is at least one
    uint32_t slot_count;
} QueueLayout;

typedef LIST(Vec2) PointList;

// Sets the counters side by side in the place, facing the way that leads to `origin`, from where
// people come.
QueueLayout queue_place_counters(const Target *place, uint32_t servers, Vec2 origin,
                                 const PathContext *path_context, Pool *pool);

// Lays up to `wanted` slots back toward the origin. The line never comes near the points that are
// `taken`, and keeps off those of the `way_out` where it can.
void queue_lay_line(QueueLayout *layout, uint32_t wanted, Vec2 origin, const PointList *taken,
                    const PointList *way_out, const PathContext *path_context, Pool *pool);

// The direction in which the shortest path sets out, or `otherwise`.
static inline Vec2 queue_way_toward(const PathContext *path_context, Vec2 from, Vec2 to,
                                    Vec2 otherwise)
{
    Route route;
    return route_to_point(&route, path_context, from, to)
               ? vec_unit_or(vec_sub(route.aim, from), otherwise)
               : otherwise;
}

#endif
