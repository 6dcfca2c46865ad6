#include "synthesis/scan/straight_sides.h"

#include <stdlib.h>

void line_sums_add(LineSums *sums, Point point, double weight)
{
    sums->weight += weight;
    sums->x += weight * point.x;
    sums->y += weight * point.y;
    sums->xx += weight * point.x * point.x;
    sums->xy += weight * point.x * point.y;
    sums->yy += weight * point.y * point.y;
}

static Point projected(Point on_line, Point direction, Point point)
{
    return point_step(on_line, direction, point_dot(point_minus(point, on_line), direction));
}

void side_refit(StraightSide *side)
{
    const LineSums *sums = &side->sums;
    if (sums->weight <= 0)
        return;
    const Point mean = {sums->x / sums->weight, sums->y / sums->weight};
    const double xx = sums->xx / sums->weight - mean.x * mean.x;
    const double xy = sums->xy / sums->weight - mean.x * mean.y;
    const double yy = sums->yy / sums->weight - mean.y * mean.y;
    const double spread = (xx + yy) / 2 + sqrt((xx - yy) * (xx - yy) / 4 + xy * xy);
    const Point axis = xx > yy ? (Point){spread - yy, xy} : (Point){xy, spread - xx};
    const double length = sqrt(point_dot(axis, axis));
    if (length > 1e-9)
        side->direction =
            point_step((Point){0, 0}, axis, copysign(1 / length, point_dot(axis, side->direction)));
    side->from = projected(mean, side->direction, side->from);
    side->to = projected(mean, side->direction, side->to);
}

// Douglas and Peucker's splitting, of the contour from `first` to `last`.
static void split(VertexList contour, size_t first, size_t last, double tolerance,
                  StraightSides *sides)
{
    const Segment chord = {contour.items[first % contour.count],
                           contour.items[last % contour.count]};
    size_t farthest = first;
    double most = tolerance;
    for (size_t i = first + 1; i < last; i++) {
        const Point point = contour.items[i % contour.count];
        const double distance = point_distance(point, segment_nearest(chord, point));
        farthest = distance > most ? i : farthest;
        most = greater(most, distance);
    }
    if (farthest != first) {
        split(contour, first, farthest, tolerance, sides);
        split(contour, farthest, last, tolerance, sides);
        return;
    }
    const double length = point_distance(chord.from, chord.to);
    if (length <= 0)
        return;
    StraightSide side = {chord.from, chord.to,
                         .direction =
                             point_step((Point){0}, point_minus(chord.to, chord.from), 1 / length)};
    const size_t ends = (last - first) / 8;
    for (size_t i = first + ends; i <= last - ends; i++)
        line_sums_add(&side.sums, contour.items[i % contour.count], 1);
    side_refit(&side);
    LIST_PUSH(*sides, side);
}

static size_t farthest_from(VertexList contour, Point point)
{
    size_t farthest = 0;
    for (size_t i = 1; i < contour.count; i++) {
        if (point_distance(contour.items[i], point) >
            point_distance(contour.items[farthest], point))
            farthest = i;
    }
    return farthest;
}

static StraightSide *side_at(StraightSides sides, size_t index)
{
    return &sides.items[index % sides.count];
}

static void remove_after(StraightSides *sides, size_t index, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < sides->count; i++) {
        const size_t ahead = (i + sides->count - index) % sides->count;
        if (ahead == 0 || ahead > count)
            sides->items[kept++] = sides->items[i];
    }
    sides->count = kept;
}

// Joins a side to the one that is `ahead` of it, if they are in line.
static bool join(StraightSides *sides, size_t index, size_t ahead, Straightening limits)
{
    const StraightSide *a = side_at(*sides, index);
    const StraightSide *b = side_at(*sides, index + ahead);
    const double gap = side_local(a, b->from).x - side_length(a);
    if (point_dot(a->direction, b->direction) < 0.9 ||
        (ahead > 1 && (gap < -limits.tolerance || gap > limits.gap)))
        return false;
    StraightSide both = {a->from,
                         b->to,
                         a->direction,
                         {a->sums.weight + b->sums.weight, a->sums.x + b->sums.x,
                          a->sums.y + b->sums.y, a->sums.xx + b->sums.xx, a->sums.xy + b->sums.xy,
                          a->sums.yy + b->sums.yy}};
    side_refit(&both);
    const Point ends[] = {a->from, a->to, b->from, b->to};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (fabs(side_local(&both, ends[i]).y) > limits.tolerance)
            return false;
    }
    for (size_t i = 1; i < ahead; i++) {
        const double inward = side_local(&both, side_at(*sides, index + i)->to).y;
        if (inward > limits.bite || -inward > limits.bulge)
            return false;
    }
    *side_at(*sides, index) = both;
    remove_after(sides, index, ahead);
    return true;
}

// Where two sides would meet, unless they are nearly parallel or it is far from their ends.
static bool find_corner(const StraightSide *a, const StraightSide *b, Point *corner)
{
    const double sine = point_dot(point_left(a->direction), b->direction);
    if (fabs(sine) < 0.2)
        return false;
    *corner = point_step(b->from, b->direction, -side_local(a, b->from).y / sine);
    const double reach = 0.15 + 1.2 * point_distance(a->to, b->from);
    return point_distance(*corner, a->to) < reach && point_distance(*corner, b->from) < reach;
}

static bool drop_shortest(StraightSides *sides, double shortest)
{
    size_t before = SIZE_MAX;
    for (size_t i = 0; i < sides->count; i++) {
        const StraightSide *a = side_at(*sides, i);
        const StraightSide *b = side_at(*sides, i + 2);
        const double length = side_length(side_at(*sides, i + 1));
        Point corner;
        if (length < shortest && find_corner(a, b, &corner)) {
            shortest = length;
            before = i;
        }
    }
    if (before != SIZE_MAX)
        remove_after(sides, before, 1);
    return before != SIZE_MAX;
}

static bool join_any(StraightSides *sides, Straightening limits)
{
    enum { MOST_AHEAD = 12 };
    const size_t before = sides->count;
    for (size_t ahead = 1; ahead <= MOST_AHEAD && sides->count == before; ahead++) {
        for (size_t i = 0; i < sides->count && ahead + 3 <= sides->count; i++)
            join(sides, i, ahead, limits);
    }
    return sides->count < before;
}

StraightSides sides_of(VertexList contour, Straightening limits)
{
    StraightSides sides = {0};
    if (contour.count < 4)
        return sides;
    const size_t first = farthest_from(contour, contour.items[0]);
    size_t second = farthest_from(contour, contour.items[first]);
    second += second < first ? contour.count : 0;
    split(contour, first, second, limits.tolerance, &sides);
    split(contour, second, first + contour.count, limits.tolerance, &sides);
    for (bool is_changed = true; is_changed && sides.count > 4;)
        is_changed = join_any(&sides, limits) || drop_shortest(&sides, limits.shortest);
    return sides;
}

const Geometry *largest_polygon(GeometryStore *store, const Geometry *area)
{
    const GeometryList parts = geometry_parts(store, area, GEOMETRY_AREAS);
    const Geometry *largest = NULL;
    for (size_t i = 0; i < parts.count; i++) {
        if (geometry_area(store, parts.items[i]) > geometry_area(store, largest))
            largest = parts.items[i];
    }
    return largest;
}

const Geometry *sides_polygon(GeometryStore *store, StraightSides sides)
{
    VertexList ring = {0};
    for (size_t i = 0; i < sides.count; i++) {
        const StraightSide *next = side_at(sides, i + 1);
        Point corner;
        if (find_corner(&sides.items[i], next, &corner)) {
            LIST_PUSH(ring, corner);
        } else {
            LIST_PUSH(ring, sides.items[i].to);
            LIST_PUSH(ring, next->from);
        }
    }
    const Geometry *polygon = geometry_ring(store, ring.items, ring.count, NULL);
    free(ring.items);
    return geometry_simplified(store, largest_polygon(store, polygon), 0.02);
}
