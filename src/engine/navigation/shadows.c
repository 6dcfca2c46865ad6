#include "engine/navigation/shadows.h"

#include "math/geometry/box.h"

#include <stdlib.h>

static const double CELL_ROUNDING = 0.01; // m

enum { CELLS_BEFORE_DEEPER = 6, DEEPEST_STRIP_CELLS = 12 };

// A wall is listed in several cells. So many recent ones are remembered, and cast only once.
enum { RECENT_WALLS = 32 };

static inline double turn_between(Point a, Point b)
{
    return a.x * b.y - a.y * b.x;
}

static bool is_viewer_within(Point a, Point b, double radius)
{
    const Point along = {b.x - a.x, b.y - a.y};
    const double length_sq = along.x * along.x + along.y * along.y;
    const double onward = -(a.x * along.x + a.y * along.y);
    const double share = onward <= 0 ? 0 : onward >= length_sq ? 1 : onward / length_sq;
    const Point nearest = {a.x + share * along.x, a.y + share * along.y};
    return nearest.x * nearest.x + nearest.y * nearest.y <= radius * radius * (1 + 1e-6);
}

// The tangents to a circle that lies wholly ahead.
static inline SlopeRange slopes_of_circle(Point centre, double radius)
{
    const double ahead_sq = centre.x * centre.x - radius * radius;
    const double aside = radius * sqrt(ahead_sq + centre.y * centre.y);
    return (SlopeRange){(centre.x * centre.y - aside) / ahead_sq,
                        (centre.x * centre.y + aside) / ahead_sq};
}

static void cast_near_shadow(Point a, Point b, double radius, SlopeRange *range)
{
    if (is_viewer_within(a, b, radius))
        return;
    // The tangents to the circles about both ends.
    const double to_a = sqrt(a.x * a.x + a.y * a.y - radius * radius);
    const double to_b = sqrt(b.x * b.x + b.y * b.y - radius * radius);
    const Point a_right = {a.x * to_a + a.y * radius, a.y * to_a - a.x * radius};
    const Point a_left = {a.x * to_a - a.y * radius, a.y * to_a + a.x * radius};
    const Point b_right = {b.x * to_b + b.y * radius, b.y * to_b - b.x * radius};
    const Point b_left = {b.x * to_b - b.y * radius, b.y * to_b + b.x * radius};
    *range = slopes_between(turn_between(a_right, b_right) > 0 ? a_right : b_right,
                            turn_between(a_left, b_left) > 0 ? b_left : a_left);
}

// The slopes of the rays that pass within `radius` of the part of a wall that has x up to `depth`.
// `a` has the lesser x. Leaves `range` alone if that part is empty, or that near to the viewer.
static inline void cast_shadow(Point a, Point b, double depth, double radius, SlopeRange *range)
{
    if (a.x > depth)
        return;
    if (b.x > depth)
        b = (Point){depth, a.y + (b.y - a.y) * (depth - a.x) / (b.x - a.x)};
    if (a.x <= 2 * radius) {
        cast_near_shadow(a, b, radius, range);
        return;
    }
    const SlopeRange of_a = slopes_of_circle(a, radius);
    const SlopeRange of_b = slopes_of_circle(b, radius);
    *range = (SlopeRange){lesser(of_a.low, of_b.low), greater(of_a.high, of_b.high)};
}

// The first wall that a body meets always faces where it came from. The margin is for the sides of
// a thin wall, which rounding may have swapped.
static inline bool faces_away(const ShadowCaster *caster, Point from, Point to)
{
    const double handedness = caster->is_along_y ? -caster->sign : caster->sign;
    return handedness * turn_between(from, to) <
           (caster->thin - caster->wide) * (fabs(from.x) + fabs(from.y));
}

static inline void add_shadow(ShadowCaster *caster, uint32_t edge, Point a, Point b,
                              SlopeRange open, double depth)
{
    const double margin = caster->wide + CELL_ROUNDING;
    if (a.x > depth + margin)
        return;
    WallShadow shadow = {.doubtful = {-INFINITY, INFINITY}, .begin = a.x - margin, .edge = edge};
    cast_shadow(a, b, depth + margin, caster->wide, &shadow.doubtful);
    if (shadow.doubtful.low >= open.high || shadow.doubtful.high < open.low)
        return;
    shadow.hidden = (SlopeRange){shadow.doubtful.low, shadow.doubtful.low};
    cast_shadow(a, b, depth - margin, caster->thin, &shadow.hidden);
    LIST_PUSH(caster->shadows, shadow);
}

// Lists the shadows that the walls of some cells, which end at `depth`, cast on a range of slopes.
static void find_shadows(ShadowCaster *caster, SlopeRange open, SpanCells cells, double depth)
{
    const EdgeGrid *walls = caster->walls;
    const double below = -caster->wide * sqrt(1 + open.low * open.low);
    const double above = caster->wide * sqrt(1 + open.high * open.high);
    uint32_t recent[RECENT_WALLS];
    uint32_t is_recent = 0; // a bit for each
    caster->shadows.count = 0;
    for (uint32_t row = cells.bottom; row <= cells.top; row++) {
        const uint32_t *end = edge_grid_cell(walls, cells.right, row).end;
        for (const uint32_t *edge = edge_grid_cell(walls, cells.left, row).begin; edge < end;
             edge++) {
            const Point from = shadows_in_view(caster, walls->edges[*edge].from);
            const Point to = shadows_in_view(caster, walls->edges[*edge].to);
            if (faces_away(caster, from, to) ||
                greater(from.y - open.low * from.x, to.y - open.low * to.x) < below ||
                lesser(from.y - open.high * from.x, to.y - open.high * to.x) > above)
                continue;
            const uint32_t slot = *edge * 2654435761U / (UINT32_MAX / RECENT_WALLS + 1);
            if ((is_recent >> slot & 1) != 0 && recent[slot] == *edge)
                continue;
            is_recent |= 1U << slot;
            recent[slot] = *edge;
            add_shadow(caster, *edge, from.x < to.x ? from : to, from.x < to.x ? to : from, open,
                       depth);
        }
    }
}

// Adds what the shadows leave of a span to those that are yet to be followed.
static void pass_on(ShadowCaster *caster, ViewSpan span)
{
    ViewSpans *next = &caster->spans;
    const size_t first = next->count;
    LIST_PUSH(*next, span);
    for (size_t i = 0; i < caster->shadows.count; i++) {
        const WallShadow *shadow = &caster->shadows.items[i];
        for (size_t k = next->count; k-- > first;) {
            ViewSpan *piece = &next->items[k];
            if (shadow->doubtful.low >= piece->open.high || shadow->doubtful.high < piece->open.low)
                continue;
            const ViewSpan right = {
                {piece->open.low, lesser(piece->open.high, shadow->hidden.low)},
                {piece->clear.low, lesser(piece->clear.high, shadow->doubtful.low)},
                span.passed};
            const ViewSpan left = {
                {greater(piece->open.low, shadow->hidden.high), piece->open.high},
                {greater(piece->clear.low, shadow->doubtful.high), piece->clear.high},
                span.passed};
            const bool has_right = right.open.low < right.open.high;
            const bool has_left = left.open.low < left.open.high;
            *piece = has_right ? right : has_left ? left : next->items[--next->count];
            if (has_right && has_left)
                LIST_PUSH(*next, left);
        }
    }
}

typedef struct {
    uint32_t first, last; // the columns or rows, in rising order
    double begin, end;    // the depths
} ViewStrip;

static inline uint32_t cell_across(const ShadowCaster *caster, double offset)
{
    const EdgeGrid *walls = caster->walls;
    const double cells = (offset - shadows_in_view(caster, walls->low).y) * walls->cells_per_metre;
    return (uint32_t)lesser(greater(cells, 0),
                            (caster->is_along_y ? walls->columns : walls->rows) - 1);
}

static inline SpanCells cells_of_span(const ShadowCaster *caster, SlopeRange open, ViewStrip strip)
{
    const double begin = greater(strip.begin - CELL_ROUNDING, 0);
    const double end = strip.end + CELL_ROUNDING;
    const uint32_t low =
        cell_across(caster, lesser(open.low * begin, open.low * end) - CELL_ROUNDING);
    const uint32_t high =
        cell_across(caster, greater(open.high * begin, open.high * end) + CELL_ROUNDING);
    return caster->is_along_y ? (SpanCells){low, high, strip.first, strip.last}
                              : (SpanCells){strip.first, strip.last, low, high};
}

// The cells from `passed` to before `reached`, counted from the viewer's own.
static ViewStrip strip_ahead(const ShadowCaster *caster, uint32_t own, uint32_t passed,
                             uint32_t reached)
{
    const double cell_size = 1 / (double)caster->walls->cells_per_metre;
    const double corner = shadows_in_view(caster, caster->walls->low).x;
    const bool is_up = caster->sign > 0;
    const double start = corner + (is_up ? own : -1.0 - own) * cell_size;
    return (ViewStrip){is_up ? own + passed : own + 1 - reached,
                       is_up ? own + reached - 1 : own - passed, start + passed * cell_size,
                       start + reached * cell_size};
}

// Far away a span is narrow and changes little, so its strips are several cells deep. One that runs
// aslant would then take in many cells that it does not cross.
static uint32_t depth_of_strip(ViewSpan span)
{
    const double aslant = greater(-span.open.low, span.open.high);
    return min_u32(1 + span.passed / CELLS_BEFORE_DEEPER,
                   (uint32_t)(2 / greater(aslant, 2.0 / DEEPEST_STRIP_CELLS)) + 1);
}

void shadows_cast(ShadowCaster *caster, SlopeRange slopes, SpanVisitor *visit, void *context)
{
    const EdgeGrid *walls = caster->walls;
    const uint32_t own = caster->is_along_y ? edge_grid_row(walls, caster->at.y)
                                            : edge_grid_column(walls, caster->at.x);
    const uint32_t ahead =
        caster->sign > 0 ? (caster->is_along_y ? walls->rows : walls->columns) - own : own + 1;
    caster->spans.count = 0;
    if (slopes.low < slopes.high)
        LIST_PUSH(caster->spans, (ViewSpan){slopes, slopes, 0});
    while (caster->spans.count > 0) {
        ViewSpan span = caster->spans.items[--caster->spans.count];
        const uint32_t reached = min_u32(span.passed + depth_of_strip(span), ahead);
        const ViewStrip strip = strip_ahead(caster, own, span.passed, reached);
        const SpanCells cells = cells_of_span(caster, span.open, strip);
        find_shadows(caster, span.open, cells, strip.end);
        if (!visit(context, span, cells))
            return;
        span.passed = reached;
        if (reached < ahead)
            pass_on(caster, span);
    }
}

void shadows_free(ShadowCaster *caster)
{
    free(caster->spans.items);
    free(caster->shadows.items);
}
