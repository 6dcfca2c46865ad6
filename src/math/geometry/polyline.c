#include "math/geometry/polyline.h"

#include "math/geometry/orientation.h"
#include "math/geometry/point.h"
#include "math/geometry/ray_crossing.h"
#include "math/geometry/shape.h"
#include "math/geometry/wkt_scan.h"

#include <float.h>
#include <stdlib.h>

enum { MOST_BANDS = 256, SEGMENTS_PER_BAND = 4 };

typedef struct {
    LIST(Segment) segments;
    double area;
} PolylineBuilder;

// Never falls as y rises, so a segment is listed wherever one of its points is sought.
static uint32_t band_at(const Polyline *polyline, double y)
{
    const double band = (y - polyline->low.y) * polyline->bands_per_metre;
    return (uint32_t)lesser(greater(band, 0), polyline->bands - 1);
}

typedef struct {
    const uint32_t *begin, *end;
} SegmentList;

// Includes every segment that reaches between the two heights, some more than once.
static SegmentList listed_between(const Polyline *polyline, double y, double other_y)
{
    return (SegmentList){polyline->listed + polyline->first[band_at(polyline, lesser(y, other_y))],
                         polyline->listed +
                             polyline->first[band_at(polyline, greater(y, other_y)) + 1]};
}

static void list_by_band(Polyline *polyline, Pool *pool)
{
    const double height = polyline->high.y - polyline->low.y;
    polyline->bands = min_u32(1 + polyline->count / (SEGMENTS_PER_BAND + 1), MOST_BANDS);
    polyline->bands_per_metre = height > 0 ? polyline->bands / height : 0;
    polyline->first = POOL_NEW(pool, uint32_t, polyline->bands + 1);
    LIST(uint32_t) listed = {0};
    for (uint32_t band = 0; band < polyline->bands; band++) {
        for (uint32_t i = 0; i < polyline->count; i++) {
            const uint32_t from = band_at(polyline, polyline->segments[i].from.y);
            const uint32_t to = band_at(polyline, polyline->segments[i].to.y);
            if (min_u32(from, to) <= band && band <= max_u32(from, to))
                LIST_PUSH(listed, i);
        }
        polyline->first[band + 1] = (uint32_t)listed.count;
    }
    polyline->listed = pool_adopt(pool, listed.items);
}

static void add_segment(PolylineBuilder *draft, Point from, Point to)
{
    if (from.x != to.x || from.y != to.y)
        LIST_PUSH(draft->segments, (Segment){from, to});
}

static Polyline finish(const PolylineBuilder *draft, Pool *pool)
{
    Polyline polyline = {.segments = pool_adopt(pool, draft->segments.items),
                         .count = (uint32_t)draft->segments.count,
                         .area = draft->area};
    Box box = EMPTY_BOX;
    for (uint32_t i = 0; i < polyline.count; i++) {
        const Point a = polyline.segments[i].from;
        const Point b = polyline.segments[i].to;
        box = box_joined(box, box_between(a, b));
        polyline.length += sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
    }
    polyline.low = box.low;
    polyline.high = box.high;
    list_by_band(&polyline, pool);
    return polyline;
}

static void add_ring(void *context, Point *points, size_t count, bool is_hole)
{
    PolylineBuilder *draft = context;
    const double twice_area = ring_twice_area(points, count);
    draft->area += fabs(twice_area) / (is_hole ? -2 : 2);
    const size_t forward = (twice_area > 0) != is_hole ? 1 : count - 1;
    for (size_t i = 0; i < count; i++)
        add_segment(draft, points[i * forward % count], points[(i + 1) * forward % count]);
}

bool polyline_parse_area(const char *name, const char *wkt, Pool *pool, Polyline *area,
                         Error *error)
{
    Shape *shape = shape_parse(name, wkt, error);
    if (shape == NULL)
        return false;
    PolylineBuilder draft = {0};
    shape_visit_rings(shape, add_ring, &draft);
    shape_free(shape);
    *area = finish(&draft, pool);
    return true;
}

bool polyline_parse_polygons(const char *name, const char *wkt, Pool *pool, Polyline **areas,
                             size_t *count, Error *error)
{
    Shape *shape = shape_parse(name, wkt, error);
    if (shape == NULL)
        return false;
    *count = shape_part_count(shape);
    *areas = POOL_NEW(pool, Polyline, *count);
    for (size_t part = 0; part < *count; part++) {
        PolylineBuilder draft = {0};
        shape_visit_part_rings(shape, part, add_ring, &draft);
        (*areas)[part] = finish(&draft, pool);
    }
    shape_free(shape);
    return true;
}

bool polyline_parse_line(const char *name, const char *wkt, Pool *pool, Polyline *line,
                         Error *error)
{
    Vertices vertices = {0};
    PolylineBuilder draft = {0};
    const bool ok = wkt_scan_line(name, wkt, &vertices, error);
    for (size_t i = 1; ok && i < vertices.count; i++)
        add_segment(&draft, vertices.items[i - 1], vertices.items[i]);
    free(vertices.items);
    if (!ok)
        return false;
    if (draft.segments.count == 0)
        return FAIL(error, FAULT_DATA,
                    "%s: a line needs two different vertices, as in LINESTRING (0 0, 2 0)", name);
    *line = finish(&draft, pool);
    return true;
}

bool polyline_contains(const Polyline *area, Point point)
{
    bool is_inside = false;
    const SegmentList listed = listed_between(area, point.y, point.y);
    for (const uint32_t *index = listed.begin; index < listed.end; index++) {
        const Segment segment = area->segments[*index];
        const RayCrossing crossing = ray_crossing(segment.from, segment.to, point, RAY_EXACT);
        if (crossing == RAY_STARTS_ON_EDGE)
            return false;
        is_inside ^= crossing == RAY_CROSSES;
    }
    return is_inside;
}

static bool straddles(Segment segment, Segment line)
{
    return side_of(line.from, line.to, segment.from) * side_of(line.from, line.to, segment.to) <= 0;
}

bool polyline_meets(const Polyline *line, Segment step)
{
    const SegmentList listed = listed_between(line, step.from.y, step.to.y);
    for (const uint32_t *index = listed.begin; index < listed.end; index++) {
        const Segment segment = line->segments[*index];
        if (boxes_meet(box_between(step.from, step.to), box_between(segment.from, segment.to)) &&
            straddles(step, segment) && straddles(segment, step))
            return true;
    }
    return false;
}

bool polyline_may_meet_box(const Polyline *line, Box box)
{
    const SegmentList listed = listed_between(line, box.low.y, box.high.y);
    for (const uint32_t *index = listed.begin; index < listed.end; index++) {
        if (boxes_meet(box, box_between(line->segments[*index].from, line->segments[*index].to)))
            return true;
    }
    return false;
}

// From the segment's nearest point.
static inline Point gap_to(Segment segment, Point point)
{
    const Point along = {segment.to.x - segment.from.x, segment.to.y - segment.from.y};
    const Point offset = {point.x - segment.from.x, point.y - segment.from.y};
    const double foot =
        (offset.x * along.x + offset.y * along.y) / (along.x * along.x + along.y * along.y);
    const double share = lesser(greater(foot, 0), 1);
    return (Point){offset.x - share * along.x, offset.y - share * along.y};
}

// Squared, and of the segments that come within `reach` of the point's height, at least.
static double least_distance(const Polyline *line, Point point, double reach)
{
    double least = INFINITY;
    const SegmentList listed = listed_between(line, point.y - reach, point.y + reach);
    for (const uint32_t *index = listed.begin; index < listed.end; index++) {
        const Point gap = gap_to(line->segments[*index], point);
        least = lesser(gap.x * gap.x + gap.y * gap.y, least);
    }
    return least;
}

bool polyline_is_near(const Polyline *line, Point point, double distance)
{
    return least_distance(line, point, distance) < distance * distance;
}

double polyline_distance(const Polyline *line, Point point)
{
    // The nearest segment at the point's own height bounds the search.
    return sqrt(least_distance(line, point, lesser(sqrt(least_distance(line, point, 0)), DBL_MAX)));
}

// Beyond a corner two segments are as near, and the one that faces the point more squarely decides.
bool polyline_has_on_left(const Polyline *line, Point point)
{
    const double rounding = 1e-9;
    double least = INFINITY;
    double leftward = 0;
    for (uint32_t i = 0; i < line->count; i++) {
        const Segment segment = line->segments[i];
        const Point along = {segment.to.x - segment.from.x, segment.to.y - segment.from.y};
        const Point gap = gap_to(segment, point);
        const double distance = sqrt(gap.x * gap.x + gap.y * gap.y);
        const double across =
            (along.x * gap.y - along.y * gap.x) / sqrt(along.x * along.x + along.y * along.y);
        if (distance < least - rounding ||
            (distance <= least + rounding && fabs(across) > fabs(leftward))) {
            least = distance;
            leftward = across;
        }
    }
    return leftward > 0;
}
