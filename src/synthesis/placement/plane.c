#include "synthesis/placement/plane.h"

#include "math/geometry/ray_crossing.h"

double degrees_wrapped(double degrees)
{
    const double wrapped = degrees - 360 * floor(degrees / 360);
    return wrapped >= 0 && wrapped < 360 ? wrapped : 0;
}

// Of a slope from 0 to 1. Halving the angle three times leaves a series that converges at once.
static double arctangent_degrees(double slope)
{
    for (int halving = 0; halving < 3; halving++)
        slope /= 1 + sqrt(1 + slope * slope);
    double sum = 0;
    for (int odd = 17; odd > 0; odd -= 2)
        sum = 1.0 / odd - slope * slope * sum;
    return 8 * slope * sum * (180 / M_PI);
}

double degrees_of(Point direction)
{
    const double across = fabs(direction.x);
    const double up = fabs(direction.y);
    const double octant =
        arctangent_degrees(lesser(across, up) / greater(greater(across, up), 1e-300));
    const double quadrant = up > across ? 90 - octant : octant;
    return degrees_wrapped(copysign(direction.x < 0 ? 180 - quadrant : quadrant, direction.y));
}

Point direction_of(double degrees)
{
    return (Point){portable_sine(degrees + 90), portable_sine(degrees)};
}

Point segment_nearest(Segment segment, Point point)
{
    const Point along = point_minus(segment.to, segment.from);
    const double reach = point_dot(point_minus(point, segment.from), along);
    const double whole = point_dot(along, along);
    if (reach <= 0)
        return segment.from;
    return reach >= whole ? segment.to : point_step(segment.from, along, reach / whole);
}

static double point_gap(Segment segment, Point point)
{
    return point_distance(segment_nearest(segment, point), point);
}

static bool straddles(Segment line, Segment other)
{
    const Point normal = point_left(point_minus(line.to, line.from));
    return point_dot(normal, point_minus(other.from, line.from)) *
               point_dot(normal, point_minus(other.to, line.from)) <
           0;
}

double segment_gap(Segment a, Segment b)
{
    if (b.from.x == b.to.x && b.from.y == b.to.y)
        return point_gap(a, b.from);
    if (straddles(a, b) && straddles(b, a))
        return 0;
    return lesser(lesser(point_gap(a, b.from), point_gap(a, b.to)),
                  lesser(point_gap(b, a.from), point_gap(b, a.to)));
}

typedef struct {
    Point origin;
    LIST(Border) borders;
    double area;
} FootprintBuilder;

static void trace_ring(void *context, Point *points, size_t count, bool is_hole)
{
    FootprintBuilder *tracing = context;
    double twice_area = 0;
    for (size_t i = 0; i < count; i++)
        points[i] = point_minus(points[i], tracing->origin);
    for (size_t i = 0; i < count; i++)
        twice_area += point_dot(point_left(points[i]), points[(i + 1) % count]);
    tracing->area += fabs(twice_area) / (is_hole ? -2 : 2);
    const bool is_reversed = (twice_area < 0) != is_hole;
    for (size_t i = 0; i < count; i++) {
        const Point from = points[is_reversed ? (count - i) % count : i];
        const Point to = points[is_reversed ? count - i - 1 : (i + 1) % count];
        const double length = point_distance(from, to);
        if (length == 0)
            continue;
        const Point direction = {(to.x - from.x) / length, (to.y - from.y) / length};
        LIST_PUSH(tracing->borders, (Border){{from, to}, direction, length, degrees_of(direction)});
    }
}

static void align_box(Footprint *footprint)
{
    const Point across = point_left(footprint->along);
    Box box = EMPTY_BOX;
    for (size_t i = 0; i < footprint->count; i++) {
        const Point corner = footprint->borders[i].ends.from;
        const Point turned = {point_dot(corner, footprint->along), point_dot(corner, across)};
        box = box_joined(box, (Box){turned, turned});
    }
    footprint->length = box.high.x - box.low.x;
    footprint->breadth = box.high.y - box.low.y;
    const Point abreast = point_step((Point){0, 0}, footprint->along, (box.low.x + box.high.x) / 2);
    footprint->middle = point_step(abreast, across, (box.low.y + box.high.y) / 2);
}

Footprint footprint_of(const Shape *shape, Point origin, Pool *pool)
{
    FootprintBuilder tracing = {.origin = origin};
    shape_visit_rings(shape, trace_ring, &tracing);
    Footprint footprint = {.borders = pool_adopt(pool, tracing.borders.items),
                           .count = tracing.borders.count,
                           .box = EMPTY_BOX,
                           .area = tracing.area};
    double longest = 0;
    for (size_t i = 0; i < footprint.count; i++) {
        const Border *border = &footprint.borders[i];
        footprint.box = box_joined(footprint.box, box_between(border->ends.from, border->ends.to));
        footprint.perimeter += border->length;
        footprint.along = border->length > longest ? border->direction : footprint.along;
        longest = greater(longest, border->length);
    }
    align_box(&footprint);
    return footprint;
}

bool footprint_contains(const Footprint *footprint, Point point)
{
    if (!boxes_meet(footprint->box, (Box){point, point}))
        return false;
    bool is_inside = false;
    for (size_t i = 0; i < footprint->count; i++) {
        const Segment ends = footprint->borders[i].ends;
        is_inside ^= ray_crossing(ends.from, ends.to, point, RAY_DOUBLE) == RAY_CROSSES;
    }
    return is_inside;
}

double footprint_gap(const Footprint *footprint, Segment segment)
{
    double gap = INFINITY;
    for (size_t i = 0; i < footprint->count; i++)
        gap = lesser(gap, segment_gap(footprint->borders[i].ends, segment));
    return gap;
}

const Border *footprint_nearest_border(const Footprint *footprint, Point point)
{
    const Border *nearest = footprint->borders;
    double least = INFINITY;
    for (size_t i = 0; i < footprint->count; i++) {
        const double gap = point_gap(footprint->borders[i].ends, point);
        nearest = gap < least ? &footprint->borders[i] : nearest;
        least = lesser(least, gap);
    }
    return nearest;
}
