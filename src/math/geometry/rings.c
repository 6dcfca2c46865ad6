#include "math/geometry/rings.h"

#include "math/geometry/point.h"

#include <stdlib.h>

// Above the rounding of coordinates in the millions, and far below any real detail.
static const double STRAIGHT_WITHIN = 1e-7;

static bool adds_nothing(const Rings *rings, Point before, Point point, Point after)
{
    const Vec2 here = point_to_local(point, rings->origin);
    const float same_sq = max_float(rings->resolution * rings->resolution, 1e-12F);
    if (vec_distance_sq(here, point_to_local(before, rings->origin)) < same_sq ||
        vec_distance_sq(here, point_to_local(after, rings->origin)) < same_sq)
        return true;
    const double span = fabs(after.x - before.x) + fabs(after.y - before.y);
    const double onward =
        (point.x - before.x) * (after.x - point.x) + (point.y - before.y) * (after.y - point.y);
    return onward > 0 && fabs(triangle_twice_area(before, point, after)) <= STRAIGHT_WITHIN * span;
}

static size_t keep_corners(const Rings *rings, Point *points, size_t count)
{
    for (size_t previous = 0; previous != count && count >= 3;) {
        previous = count;
        count = 0;
        for (size_t i = 0; i < previous; i++) {
            const Point before = points[count > 0 ? count - 1 : previous - 1];
            if (!adds_nothing(rings, before, points[i], points[(i + 1) % previous]))
                points[count++] = points[i];
        }
    }
    return count;
}

void rings_add(void *context, Point *points, size_t count, bool is_hole)
{
    Rings *rings = context;
    count = keep_corners(rings, points, count);
    if (count < (is_hole && rings->resolution > 0 ? 2 : 3))
        return;
    double area = 0;
    for (size_t i = 2; i < count; i++)
        area += triangle_twice_area(points[0], points[i - 1], points[i]);
    const size_t forward = (area > 0) != is_hole ? 1 : count - 1;
    for (size_t i = 0; i < count; i++) {
        const Vec2 from = point_to_local(points[i], rings->origin);
        const Vec2 to = point_to_local(points[(i + forward) % count], rings->origin);
        const Vec2 before = point_to_local(points[(i + count - forward) % count], rings->origin);
        LIST_PUSH(rings->edges, (RingEdge){{from, to}, before});
    }
}

static int compare_points(Vec2 a, Vec2 b)
{
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

static int compare_edges(const void *left, const void *right)
{
    const RingEdge *a = left;
    const RingEdge *b = right;
    const int order = compare_points(a->edge.from, b->edge.from);
    return order != 0 ? order : compare_points(a->edge.to, b->edge.to);
}

Outline rings_finish(Rings *rings, Pool *pool)
{
    const size_t count = rings->edges.count;
    Outline outline = {.edges = POOL_NEW(pool, Edge, count),
                       .before = POOL_NEW(pool, Vec2, count),
                       .count = (uint32_t)count,
                       .has_thin_walls = rings->resolution > 0};
    if (count > 0) {
        qsort(rings->edges.items, count, sizeof(RingEdge), compare_edges);
        outline.low = outline.high = rings->edges.items[0].edge.from;
    }
    for (size_t i = 0; i < count; i++) {
        const Edge edge = rings->edges.items[i].edge;
        outline.edges[i] = edge;
        outline.before[i] = rings->edges.items[i].before;
        outline.low = vec_min(outline.low, edge.from);
        outline.high = vec_max(outline.high, edge.from);
        outline.area += ((double)edge.from.x * edge.to.y - (double)edge.from.y * edge.to.x) / 2;
    }
    free(rings->edges.items);
    return outline;
}
