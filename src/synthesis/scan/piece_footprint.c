#include "synthesis/scan/piece_footprint.h"

#include "math/geometry/ray_crossing.h"

#include <stdlib.h>

static const double THINNEST = 0.06;

// Of the least rectangle round them, a disc fills 0.79 and an octagon 0.83.
static const double MOST_WHEN_ROUND = 0.86;

static void set_polygon(PieceFootprint *footprint, const Geometry *polygon, FootprintForm form,
                        GeometryStore *store)
{
    if (polygon == NULL)
        return;
    footprint->polygon = polygon;
    footprint->form = form;
    footprint->ring = geometry_vertices(store, polygon);
    footprint->area = geometry_area(store, polygon);
}

PieceFootprint piece_rectangle(Point middle, Point along, double length, double breadth,
                               GeometryStore *store)
{
    PieceFootprint footprint = {.middle = middle,
                                .along = length >= breadth ? along : point_left(along),
                                .length = greater(greater(length, breadth), THINNEST),
                                .breadth = greater(lesser(length, breadth), THINNEST)};
    footprint.thickness = footprint.breadth;
    Point corners[4];
    for (size_t i = 0; i < 4; i++) {
        const Point end =
            point_step(middle, footprint.along, (i == 1 || i == 2 ? 0.5 : -0.5) * footprint.length);
        corners[i] =
            point_step(end, point_left(footprint.along), (i < 2 ? -0.5 : 0.5) * footprint.breadth);
    }
    set_polygon(&footprint, geometry_ring(store, corners, 4, NULL), FORM_RECTANGLE, store);
    return footprint;
}

static Box box_along(VertexList points, Point along)
{
    Box box = EMPTY_BOX;
    for (size_t i = 0; i < points.count; i++) {
        const Point at = {point_dot(points.items[i], along),
                          point_dot(points.items[i], point_left(along))};
        box = box_joined(box, (Box){at, at});
    }
    return box;
}

static double area_along(VertexList points, Point along)
{
    const Box box = box_along(points, along);
    return (box.high.x - box.low.x + THINNEST) * (box.high.y - box.low.y + THINNEST);
}

// The least rectangle has a side along an edge of the hull.
static Point best_direction(VertexList hull, Point preferred)
{
    Point best = preferred;
    double least = 0.96 * area_along(hull, preferred);
    for (size_t i = 0; i + 1 < hull.count; i++) {
        const Point edge = point_minus(hull.items[i + 1], hull.items[i]);
        const double length = sqrt(point_dot(edge, edge));
        const Point along = length > 0 ? point_step((Point){0}, edge, 1 / length) : preferred;
        const double area = area_along(hull, along);
        best = area < least ? along : best;
        least = lesser(least, area);
    }
    return best;
}

// Noise and stray points put the outermost too far out, so an edge is at the mean of those that are
// near the outermost but a few. Sparse points stop short of the edge.
static double edge_toward(const ScanSurface *surface, VertexList places, Point out)
{
    enum { MOST_SKIPPED = 6 };
    float outermost[MOST_SKIPPED + 1] = {0};
    const size_t skipped = min_size(places.count / 60, MOST_SKIPPED);
    for (size_t k = 0; k <= skipped; k++)
        outermost[k] = -INFINITY;
    for (size_t i = 0; i < places.count; i++) {
        float reach = (float)point_dot(places.items[i], out);
        for (size_t k = 0; k <= skipped && reach > outermost[skipped]; k++) {
            const float displaced = min_float(outermost[k], reach);
            outermost[k] = max_float(outermost[k], reach);
            reach = displaced;
        }
    }
    const double edge = outermost[skipped];
    double sum = edge;
    double count = 1;
    for (size_t i = 0; i < places.count; i++) {
        const double reach = point_dot(places.items[i], out);
        const bool is_near = fabs(reach - edge) < 3 * surface->noise;
        sum += is_near ? reach : 0;
        count += is_near;
    }
    return sum / count + 0.1 * surface->spacing;
}

static Box box_of_edges(const ScanSurface *surface, VertexList places, Point along)
{
    const Point left = point_left(along);
    const Point back = point_left(left);
    return (Box){
        {-edge_toward(surface, places, back), -edge_toward(surface, places, point_left(back))},
        {edge_toward(surface, places, along), edge_toward(surface, places, left)}};
}

static double widest_disc(const PlanMask *mask)
{
    float *depths = mask_distances(mask, false);
    float deepest = 0;
    for (size_t i = 0; i < mask->count; i++)
        deepest = max_float(deepest, depths[i]);
    free(depths);
    return 2 * deepest - mask->cell;
}

// The hull serves unless the points leave much of it empty, as those of a corner sofa do.
static void follow_points(PieceFootprint *footprint, VertexList places, double hull_area,
                          double spacing, GeometryStore *store)
{
    Pool pool = {0};
    const double radius = 2.6 * spacing;
    PlanMask mask = mask_over(box_along(places, (Point){1, 0}), radius, spacing, &pool);
    for (size_t i = 0; i < places.count; i++)
        mask_set(&mask, places.items[i]);
    mask_close(&mask, radius);
    footprint->thickness = lesser(footprint->breadth, widest_disc(&mask));
    mask_fill_holes(&mask);
    const double area = mask_area(&mask);
    mask_keep_largest(&mask);
    if (area < 0.85 * hull_area && hull_area - area > 0.45 && mask_area(&mask) > 0.8 * area) {
        const VertexList contour = mask_contour(&mask);
        const StraightSides sides =
            sides_of(contour, (Straightening){0.05 + 1.3 * spacing, 0.45, 0.6, 0.2, 0.3});
        set_polygon(footprint, sides_polygon(store, sides), FORM_BENT, store);
        free(sides.items);
        free(contour.items);
    }
    pool_free(&pool);
}

PieceFootprint piece_footprint_of(const ScanSurface *surface, PointIndices points, Point along,
                                  GeometryStore *store)
{
    VertexList places = {0};
    for (size_t i = 0; i < points.count; i++)
        LIST_PUSH(places, surface_place(surface, points.items[i]));
    const Geometry *hull = geometry_hull(store, geometry_line(store, places.items, places.count));
    const double hull_area = geometry_area(store, hull);
    const VertexList corners = hull_area > 0 ? geometry_vertices(store, hull) : places;
    along = best_direction(corners, along);
    const Box outer = box_along(corners, along);
    const Point size = point_minus(outer.high, outer.low);
    const Box box = box_of_edges(surface, places, along);
    const Point middle = point_step(point_step((Point){0}, along, (box.low.x + box.high.x) / 2),
                                    point_left(along), (box.low.y + box.high.y) / 2);
    PieceFootprint footprint =
        piece_rectangle(middle, along, box.high.x - box.low.x, box.high.y - box.low.y, store);
    const double excess = (size.x + size.y - footprint.length - footprint.breadth) / 4;
    const bool is_round = footprint.breadth > 0.7 && footprint.length < 1.2 * footprint.breadth &&
                          hull_area < MOST_WHEN_ROUND * size.x * size.y;
    if (is_round || (footprint.breadth > 0.7 && hull_area < 0.72 * size.x * size.y))
        set_polygon(&footprint,
                    geometry_simplified(store, geometry_grown(store, hull, -excess), 0.04),
                    is_round ? FORM_ROUND : FORM_BENT, store);
    follow_points(&footprint, places, hull_area, surface->spacing, store);
    free(places.items);
    return footprint;
}

double piece_distance(const PieceFootprint *footprint, Point point)
{
    const Point at = piece_local(footprint, point);
    const double x = greater(fabs(at.x) - footprint->length / 2, 0);
    const double y = greater(fabs(at.y) - footprint->breadth / 2, 0);
    if (footprint->form == FORM_RECTANGLE || x + y > 1.5)
        return sqrt(x * x + y * y);
    bool is_inside = false;
    double least = INFINITY;
    for (size_t i = 0; i + 1 < footprint->ring.count; i++) {
        const Segment edge = {footprint->ring.items[i], footprint->ring.items[i + 1]};
        is_inside ^= ray_crossing(edge.from, edge.to, point, RAY_EXACT) == RAY_CROSSES;
        least = lesser(least, point_distance(point, segment_nearest(edge, point)));
    }
    return is_inside ? 0 : least;
}

double piece_share_near(const PieceFootprint *footprint, const ScanSurface *surface,
                        PointIndices points, double margin)
{
    enum { SAMPLES = 300 };
    size_t near = 0;
    size_t tried = 0;
    for (size_t i = 0; i < points.count; i += points.count / SAMPLES + 1, tried++)
        near += piece_distance(footprint, surface_place(surface, points.items[i])) <= margin;
    return tried > 0 ? (double)near / (double)tried : 0;
}
