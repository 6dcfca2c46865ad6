#include "synthesis/scan/floor_outline.h"

#include <stdlib.h>

// A wall is sought this far to each side of the cells' outline, in steps.
static const double SEARCH = 0.36, STEP = 0.02;
enum { STEPS = 37 };

// Faces are compared by how many square patches of them were seen, whatever the density.
static const double PATCH = 0.2;

typedef struct {
    double area;   // m2
    double length; // of the side, along which any of it was seen
} WallFace;

static void measure_faces(const ScanSurface *surface, const PointIndices *points,
                          const StraightSide *side, WallFace faces[STEPS])
{
    const size_t strips = (size_t)(side_length(side) / PATCH) + 1;
    uint32_t *layers = NEW(uint32_t, strips * STEPS);
    for (size_t i = 0; i < points->count; i++) {
        const Point at = side_local(side, surface_place(surface, points->items[i]));
        const int layer = (int)lesser(surface->points[points->items[i]].at.z / PATCH, 31);
        const size_t step = (size_t)((SEARCH - at.y) / STEP + 0.5);
        for (size_t k = step > 0 ? step - 1 : 0; k <= step + 1 && k < STEPS; k++)
            layers[k * strips + (size_t)(at.x / PATCH)] |= 1U << layer;
    }
    for (size_t i = 0; i < strips * STEPS; i++) {
        faces[i / strips].area += __builtin_popcount(layers[i]) * PATCH * PATCH;
        faces[i / strips].length += layers[i] != 0 ? PATCH : 0;
    }
    free(layers);
}

static void gather_beside(const ScanSurface *surface, const ScannedKind *const *kinds,
                          const StraightSide *side, PointIndices *points)
{
    const Box box = box_between(side->from, side->to);
    surface_over(
        surface,
        (Box){{box.low.x - SEARCH, box.low.y - SEARCH}, {box.high.x + SEARCH, box.high.y + SEARCH}},
        points);
    size_t kept = 0;
    for (size_t i = 0; i < points->count; i++) {
        const SurfacePoint *point = &surface->points[points->items[i]];
        const Point at = side_local(side, surface_place(surface, points->items[i]));
        if (may_be_wall(point, kinds) && point->at.z > PATCH && fabs(at.y) < SEARCH && at.x > 0 &&
            at.x < side_length(side))
            points->items[kept++] = points->items[i];
    }
    points->count = kept;
}

// Moves the side onto the innermost large face beside it. False if there is none.
static bool fit_to_wall(const ScanSurface *surface, const PointIndices *points, StraightSide *side)
{
    WallFace faces[STEPS] = {0};
    measure_faces(surface, points, side, faces);
    double largest = 0;
    for (size_t k = 0; k < STEPS; k++)
        largest = greater(largest, faces[k].area);
    size_t step = 0;
    while (faces[step].area < 0.75 * largest)
        step++;
    step += step + 1 < STEPS && faces[step + 1].area >= faces[step].area;
    const double length = side_length(side);
    if (faces[step].length < 0.55 * length || faces[step].area < 0.6 * length)
        return false;
    const double inward = SEARCH - (double)step * STEP;
    side->from = point_step(side->from, point_left(side->direction), inward);
    side->to = point_step(side->to, point_left(side->direction), inward);
    for (int round = 0; round < 4; round++) {
        side->sums = (LineSums){0};
        for (size_t i = 0; i < points->count; i++) {
            const Point place = surface_place(surface, points->items[i]);
            if (fabs(side_local(side, place).y) < 0.035 + surface->noise)
                line_sums_add(&side->sums, place, surface->points[points->items[i]].weight);
        }
        side_refit(side);
    }
    return true;
}

// Without a wall the floor ends at its last points, which lie somewhere within the last cells.
static void pull_in(const ScanSurface *surface, double cell, StraightSide *side)
{
    const double filled = lesser(1, cell * cell / (surface->spacing * surface->spacing) / 2);
    const double inward = (filled - 0.5) * cell + 1.5 * filled * surface->noise;
    side->from = point_step(side->from, point_left(side->direction), inward);
    side->to = point_step(side->to, point_left(side->direction), inward);
}

FloorOutline floor_outline_of(const ScanSurface *surface, const ScannedKind *const *kinds,
                              GeometryStore *store, Pool *pool)
{
    FloorOutline floor = {.cells = floor_cells_of(surface, kinds, pool), .along = {1, 0}};
    const double cell = floor.cells.inside.cell;
    const bool has_walls = floor.cells.wall_top > 0;
    const VertexList contour = mask_contour(&floor.cells.inside);
    // Doorways bulge out. In the open, the shadows of furniture bite into the floor's edge.
    const StraightSides sides = sides_of(contour, (Straightening){.tolerance = 0.05 + 1.3 * cell,
                                                                  .shortest = 0.7,
                                                                  .gap = has_walls ? 1.6 : 3.5,
                                                                  .bulge = has_walls ? 2 : 0.3,
                                                                  .bite = has_walls ? 0.3 : 1.2});
    free(contour.items);
    floor.walls.items = POOL_NEW(pool, StraightSide, sides.count + 1);
    PointIndices points = {0};
    double whole = 0;
    double longest = 0;
    for (size_t i = 0; i < sides.count; i++) {
        StraightSide *side = &sides.items[i];
        const double length = side_length(side);
        if (length <= 0)
            continue;
        gather_beside(surface, kinds, side, &points);
        if (fit_to_wall(surface, &points, side)) {
            floor.walls.items[floor.walls.count++] = *side;
            floor.wall_share += length;
        } else {
            pull_in(surface, cell, side);
        }
        floor.along = length > longest ? side->direction : floor.along;
        longest = greater(longest, length);
        whole += length;
    }
    floor.wall_share = whole > 0 ? floor.wall_share / whole : 0;
    // Growing and shrinking closes the slits that are left where two sides nearly double back.
    floor.polygon = largest_polygon(
        store,
        geometry_simplified(
            store,
            geometry_grown(store, geometry_grown(store, sides_polygon(store, sides), 0.03), -0.03),
            0.01));
    free(points.items);
    free(sides.items);
    return floor;
}

const StraightSide *floor_nearest_wall(const FloorOutline *floor, Point point, double *distance)
{
    // The sides stop short of the corners.
    const double overrun = 0.4;
    const StraightSide *nearest = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < floor->walls.count; i++) {
        const StraightSide *wall = &floor->walls.items[i];
        const Point at = side_local(wall, point);
        const double past = greater(0, greater(-at.x, at.x - side_length(wall)) - overrun);
        const double square = past * past + at.y * at.y;
        nearest = square < least ? wall : nearest;
        least = lesser(least, square);
    }
    *distance = sqrt(least);
    return nearest;
}
