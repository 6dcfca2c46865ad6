// Sets a queue's counters in its place.
#include "models/walk/queue_layout.h"

#include <stdlib.h>

static const float QUEUE_GAP = 0.3F;     // m between bodies in the line
static const float BEHIND_ROW = 1;       // m that a deep place keeps free behind its counters
static const float ROOM_IN_FRONT = 1.5F; // m

// Points all over the place at which a body fits. A sliver may have only its edges to offer.
static PointList sample_place(const Target *place, const Roadmap *map)
{
    enum { MOST_ACROSS = 128 };
    const Vec2 size = vec_sub(place->area.high, place->area.low);
    const uint32_t columns = min_u32((uint32_t)(size.x / 0.05F) + 1, MOST_ACROSS);
    const uint32_t rows = min_u32((uint32_t)(size.y / 0.05F) + 1, MOST_ACROSS);
    PointList points = {0};
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            const Vec2 at = {place->area.low.x + size.x * ((float)column + 0.5F) / (float)columns,
                             place->area.low.y + size.y * ((float)row + 0.5F) / (float)rows};
            if (target_contains(place, at) && roadmap_fits(map, at))
                LIST_PUSH(points, at);
        }
    }
    const bool is_sliver = points.count == 0;
    for (uint32_t i = 0; is_sliver && i < place->area.count; i++)
        LIST_PUSH(points, vec_mix(place->area.edges[i].from, place->area.edges[i].to, 0.5F));
    return points;
}

static Vec2 nearest_of(const PointList *points, Vec2 to)
{
    Vec2 nearest = to;
    float least_sq = INFINITY;
    for (size_t i = 0; i < points->count; i++) {
        const float distance_sq = vec_distance_sq(points->items[i], to);
        nearest = distance_sq < least_sq ? points->items[i] : nearest;
        least_sq = min_float(least_sq, distance_sq);
    }
    return nearest;
}

static Vec2 longest_side(const Outline *area)
{
    Vec2 longest = {0, 0};
    for (uint32_t i = 0; i < area->count; i++) {
        const Vec2 side = vec_sub(area->edges[i].to, area->edges[i].from);
        longest = vec_dot(side, side) > vec_dot(longest, longest) ? side : longest;
    }
    return vec_unit_or(longest, (Vec2){1, 0});
}

// How far an area reaches along a direction.
typedef struct {
    Vec2 direction;
    float low, length;
} AreaExtent;

static AreaExtent extent_along(const Outline *area, Vec2 direction)
{
    float low = INFINITY;
    float high = -INFINITY;
    for (uint32_t i = 0; i < area->count; i++) {
        low = min_float(low, vec_dot(area->edges[i].from, direction));
        high = max_float(high, vec_dot(area->edges[i].from, direction));
    }
    return (AreaExtent){direction, low, high - low};
}

static Vec2 point_at(AreaExtent row, float along, AreaExtent depth, float deep)
{
    return vec_step(vec_scale(row.direction, row.low + along), depth.direction, depth.low + deep);
}

// For a place too short for a row: each counter goes as far as it can from those before.
static void scatter_counters(const PointList *points, QueueLayout *layout)
{
    float *clear_sq = NEW(float, points->count);
    for (size_t i = 0; i < points->count; i++)
        clear_sq[i] = vec_distance_sq(points->items[i], layout->middle);
    for (uint32_t counter = 0; counter < layout->counter_count; counter++) {
        size_t best = 0;
        for (size_t i = 0; i < points->count; i++)
            best = clear_sq[i] > clear_sq[best] ? i : best;
        layout->counters[counter] = points->items[best];
        for (size_t i = 0; i < points->count; i++)
            clear_sq[i] = min_float(counter > 0 ? clear_sq[i] : INFINITY,
                                    vec_distance_sq(points->items[i], points->items[best]));
    }
    free(clear_sq);
}

// The side of the row that people come from, unless a wall is there.
static Vec2 front_of(const Roadmap *map, Vec2 middle, Vec2 row, Vec2 approach)
{
    const Vec2 side = vec_cross(row, approach) >= 0 ? vec_left(row) : vec_right(row);
    const Vec2 choices[] = {side, vec_scale(side, -1)};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (roadmap_is_clear(map, middle, vec_step(middle, choices[i], ROOM_IN_FRONT)))
            return choices[i];
    }
    return approach;
}

QueueLayout queue_place_counters(const Target *place, uint32_t servers, Vec2 origin,
                                 const PathContext *path_context, Pool *pool)
{
    const Roadmap *map = path_context->search->map;
    const PointList points = sample_place(place, map);
    QueueLayout layout = {POOL_NEW(pool, Vec2, servers), servers,
                          .spacing = 2 * map->radius + QUEUE_GAP};
    const AreaExtent one = extent_along(&place->area, longest_side(&place->area));
    const AreaExtent other = extent_along(&place->area, vec_left(one.direction));
    const Vec2 centre = nearest_of(&points, point_at(one, one.length / 2, other, other.length / 2));
    const Vec2 approach = queue_way_toward(path_context, centre, origin, other.direction);
    // The row goes across the approach if it fits there, and else along the longer side.
    const bool is_other_across =
        fabsf(vec_dot(one.direction, approach)) > fabsf(vec_dot(other.direction, approach));
    const AreaExtent across = is_other_across ? other : one;
    const AreaExtent longer = other.length > one.length ? other : one;
    const AreaExtent row = across.length >= (float)servers * layout.spacing ? across : longer;
    layout.outward = front_of(map, centre, row.direction, approach);
    const Vec2 forward = vec_left(row.direction);
    const AreaExtent depth = extent_along(
        &place->area, vec_dot(forward, layout.outward) >= 0 ? forward : vec_scale(forward, -1));
    const float deep = min_float(depth.length / 2, BEHIND_ROW);
    layout.middle = nearest_of(&points, point_at(row, row.length / 2, depth, deep));
    const float width = row.length / (float)servers;
    for (uint32_t i = 0; i < servers; i++)
        layout.counters[i] =
            nearest_of(&points, point_at(row, ((float)i + 0.5F) * width, depth, deep));
    if (servers > 1 && width < 2.5F * map->radius && points.count > 0)
        scatter_counters(&points, &layout);
    free(points.items);
    return layout;
}
