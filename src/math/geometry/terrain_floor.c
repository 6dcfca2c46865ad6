#include "math/geometry/terrain_floor.h"

#include "math/geometry/box.h"
#include "math/geometry/geos.h"

#include <stdlib.h>

// m. A floor may overlap the edge of the data by this much, since coordinates are rounded.
static const double OVERLAP = 0.002;

enum { MOST_STEEP_PIECES = 200000, POCKET_CELLS = 4 };

static Box bounds_of(const Geos *geos, const GEOSGeometry *geometry)
{
    Box box = EMPTY_BOX;
    GEOSGeom_getXMin_r(geos->context, geometry, &box.low.x);
    GEOSGeom_getYMin_r(geos->context, geometry, &box.low.y);
    GEOSGeom_getXMax_r(geos->context, geometry, &box.high.x);
    GEOSGeom_getYMax_r(geos->context, geometry, &box.high.y);
    return box;
}

static const GEOSGeometry *polygon_of(Geos *geos, const Point *corners, unsigned count)
{
    GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(geos->context, count + 1, 2);
    for (unsigned i = 0; i <= count; i++) {
        GEOSCoordSeq_setX_r(geos->context, sequence, i, corners[i % count].x);
        GEOSCoordSeq_setY_r(geos->context, sequence, i, corners[i % count].y);
    }
    GEOSGeometry *ring = GEOSGeom_createLinearRing_r(geos->context, sequence);
    return geos_own(geos, GEOSGeom_createPolygon_r(geos->context, ring, NULL, 0));
}

static const GEOSGeometry *rectangle(Geos *geos, Point low, Point high)
{
    const Point corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    return polygon_of(geos, corners, COUNT_OF(corners));
}

static const GEOSGeometry *largest_polygon(const Geos *geos, const GEOSGeometry *geometry)
{
    Polygons pieces = {0};
    geos_collect_polygons(geos, geometry, &pieces);
    const GEOSGeometry *largest = NULL;
    double most = 0;
    for (size_t i = 0; i < pieces.count; i++) {
        if (geos_area(geos, pieces.items[i]) > most) {
            largest = pieces.items[i];
            most = geos_area(geos, largest);
        }
    }
    free(pieces.items);
    return largest;
}

static Point point_inside(Geos *geos, const GEOSGeometry *geometry)
{
    const GEOSGeometry *largest = largest_polygon(geos, geometry);
    return geos_point(geos, largest != NULL
                                ? geos_own(geos, GEOSPointOnSurface_r(geos->context, largest))
                                : NULL);
}

// A point of the plan, from a count of cells along each axis.
static Point grid_point(const Terrain *terrain, double column, double row)
{
    return (Point){terrain->low.x + column * terrain->cell_x,
                   terrain->low.y + row * terrain->cell_y};
}

static uint32_t cell_of(double offset, double cell, uint32_t count)
{
    return (uint32_t)lesser(greater(offset / cell, 0), count - 1);
}

// Inclusive.
typedef struct {
    uint32_t west, south, east, north;
} TerrainBlock;

static TerrainBlock cells_under(const Terrain *terrain, Box box)
{
    return (TerrainBlock){cell_of(box.low.x - terrain->low.x, terrain->cell_x, terrain->columns),
                          cell_of(box.low.y - terrain->low.y, terrain->cell_y, terrain->rows),
                          cell_of(box.high.x - terrain->low.x, terrain->cell_x, terrain->columns),
                          cell_of(box.high.y - terrain->low.y, terrain->cell_y, terrain->rows)};
}

static bool check_extent(Geos *geos, const Terrain *terrain, const GEOSGeometry *floor,
                         Error *error)
{
    const Box plan = bounds_of(geos, floor);
    const Point high = terrain_high(terrain);
    const Box grid = {{terrain->low.x - OVERLAP, terrain->low.y - OVERLAP},
                      {high.x + OVERLAP, high.y + OVERLAP}};
    if (plan.low.x >= grid.low.x && plan.low.y >= grid.low.y && plan.high.x <= grid.high.x &&
        plan.high.y <= grid.high.y)
        return true;
    const Point at =
        point_inside(geos, geos_difference(geos, floor, rectangle(geos, grid.low, grid.high)));
    return FAIL(error, FAULT_DATA,
                "the grid does not cover the walkable area, as at (%.2f, %.2f): it reaches from "
                "(%.12g, %.12g) to (%.12g, %.12g), and the plan from (%.12g, %.12g) to (%.12g, "
                "%.12g); %s",
                at.x, at.y, terrain->low.x, terrain->low.y, high.x, high.y, plan.low.x, plan.low.y,
                plan.high.x, plan.high.y,
                boxes_meet(plan, grid) ? "use a larger grid, or clip the plan"
                                       : "give the grid in the plan's coordinates");
}

// The part of the floor on the first run of cells without data that it meets, or NULL.
static const GEOSGeometry *find_gap(Geos *geos, const Terrain *terrain, const GEOSGeometry *floor)
{
    const TerrainBlock block = cells_under(terrain, bounds_of(geos, floor));
    const GEOSPreparedGeometry *indexed = GEOSPrepare_r(geos->context, floor);
    const GEOSGeometry *gap = NULL;
    for (uint32_t row = block.north + 1; gap == NULL && row-- > block.south;) {
        const bool *lacks_data = terrain->lacks_data + (size_t)row * terrain->columns;
        for (uint32_t begin = block.west, end = begin; gap == NULL && begin <= block.east;
             begin = ++end) {
            while (end <= block.east && lacks_data[end])
                end++;
            if (end == begin)
                continue;
            const Point low = grid_point(terrain, begin, row);
            const Point high = grid_point(terrain, end, row + 1);
            const GEOSGeometry *run = rectangle(geos, (Point){low.x + OVERLAP, low.y + OVERLAP},
                                                (Point){high.x - OVERLAP, high.y - OVERLAP});
            if (GEOSPreparedIntersects_r(geos->context, indexed, run) == 1)
                gap = largest_polygon(geos, geos_intersection(geos, floor, run));
        }
    }
    GEOSPreparedGeom_destroy_r(geos->context, indexed);
    return gap;
}

static bool check_data(Geos *geos, const Terrain *terrain, const GEOSGeometry *floor, Error *error)
{
    const GEOSGeometry *gap = terrain->lacks_data != NULL ? find_gap(geos, terrain, floor) : NULL;
    if (gap == NULL)
        return true;
    const Point at = point_inside(geos, gap);
    const TerrainBlock cell = cells_under(terrain, (Box){at, at});
    return FAIL(error, FAULT_DATA,
                "the grid has no data under part of the walkable area, first at (%.2f, %.2f), in "
                "row %u and column %u of the heights; fill the gap, or take that ground out of the "
                "plan",
                at.x, at.y, terrain->rows - cell.south, cell.west + 1);
}

bool terrain_check_covers(const Terrain *terrain, const Shape *floor, Error *error)
{
    Geos geos;
    geos_start(&geos);
    const bool ok = check_extent(&geos, terrain, shape_geometry(floor), error) &&
                    check_data(&geos, terrain, shape_geometry(floor), error);
    geos_finish(&geos);
    return ok;
}

// A corner of the cells is the middle of a square between four centres.
static bool is_steep(const Terrain *terrain, uint32_t column, uint32_t row, double steepest)
{
    // The margin is for heights in float32, so that a ramp of exactly the limit is kept whole.
    return vec_length(terrain_gradient(terrain, grid_point(terrain, column, row))) >
           1.001 * steepest;
}

// Marching squares: the part of a cell around its steep corners, which go anticlockwise.
static const GEOSGeometry *steep_part(Geos *geos, const Terrain *terrain, uint32_t column,
                                      uint32_t row, const bool steep[4])
{
    static const Point CORNERS[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    Point points[8];
    unsigned count = 0;
    for (size_t i = 0; i < 4; i++) {
        const Point here = CORNERS[i];
        const Point next = CORNERS[(i + 1) % 4];
        if (steep[i])
            points[count++] = grid_point(terrain, column + here.x, row + here.y);
        if (steep[i] != steep[(i + 1) % 4])
            points[count++] =
                grid_point(terrain, column + (here.x + next.x) / 2, row + (here.y + next.y) / 2);
    }
    return count > 0 ? polygon_of(geos, points, count) : NULL;
}

static void add_steep_row(Geos *geos, const Terrain *terrain, TerrainBlock block, uint32_t row,
                          double steepest, Polygons *pieces)
{
    bool steep[4] = {false, is_steep(terrain, block.west, row, steepest),
                     is_steep(terrain, block.west, row + 1, steepest), false};
    uint32_t run = block.west; // where the cells that are wholly steep began
    for (uint32_t column = block.west; column <= block.east; column++) {
        steep[0] = steep[1];
        steep[3] = steep[2];
        steep[1] = is_steep(terrain, column + 1, row, steepest);
        steep[2] = is_steep(terrain, column + 1, row + 1, steepest);
        const bool is_whole = steep[0] && steep[1] && steep[2] && steep[3];
        if (is_whole && column < block.east)
            continue;
        const uint32_t end = is_whole ? column + 1 : column;
        if (run < end)
            LIST_PUSH(*pieces, rectangle(geos, grid_point(terrain, run, row),
                                         grid_point(terrain, end, row + 1)));
        run = column + 1;
        const GEOSGeometry *part = is_whole ? NULL : steep_part(geos, terrain, column, row, steep);
        if (part != NULL)
            LIST_PUSH(*pieces, part);
    }
}

// NULL if nothing is left.
static const GEOSGeometry *without_pockets(Geos *geos, const GEOSGeometry *rest,
                                           const GEOSGeometry *steep, double pocket_area)
{
    const GEOSGeometry *largest = largest_polygon(geos, rest);
    const GEOSPreparedGeometry *indexed = GEOSPrepare_r(geos->context, steep);
    Polygons parts = {0};
    geos_collect_polygons(geos, rest, &parts);
    const size_t all = parts.count;
    parts.count = 0;
    for (size_t i = 0; i < all; i++) {
        const GEOSGeometry *part = parts.items[i];
        if (part == largest || geos_area(geos, part) >= pocket_area ||
            GEOSPreparedIntersects_r(geos->context, indexed, geos_buffer(geos, part, OVERLAP)) != 1)
            parts.items[parts.count++] = part;
    }
    const GEOSGeometry *kept = all == 0            ? NULL
                               : parts.count < all ? geos_union(geos, &parts)
                                                   : rest;
    free(parts.items);
    GEOSPreparedGeom_destroy_r(geos->context, indexed);
    return kept;
}

static bool cut_out(Geos *geos, const GEOSGeometry *floor, const Polygons *pieces,
                    double pocket_area, Pool *pool, SteepGround *steep, Error *error)
{
    const GEOSGeometry *all = geos_union(geos, pieces);
    const GEOSGeometry *rest = geos_difference(geos, floor, all);
    if (rest == NULL)
        return FAIL(error, FAULT_DATA, "the steep ground cannot be taken out of the plan: %s",
                    geos->complaint);
    if (geos_area(geos, floor) - geos_area(geos, rest) < OVERLAP)
        return true;
    rest = without_pockets(geos, rest, all, pocket_area);
    // Rounding leaves slivers along the walls that were cut.
    const GEOSGeometry *taken =
        rest != NULL ? geos_difference(geos, floor, geos_buffer(geos, rest, OVERLAP)) : floor;
    if (largest_polygon(geos, taken) == NULL)
        return true;
    *steep =
        (SteepGround){geos_wkt(geos, taken, pool), rest != NULL ? geos_wkt(geos, rest, pool) : NULL,
                      geos_area(geos, floor) - geos_area(geos, rest), point_inside(geos, taken)};
    return true;
}

bool terrain_find_steep(const Terrain *terrain, const Shape *floor, double steepest, Pool *pool,
                        SteepGround *steep, Error *error)
{
    *steep = (SteepGround){0};
    Geos geos;
    geos_start(&geos);
    const GEOSGeometry *plan = shape_geometry(floor);
    const TerrainBlock block = cells_under(terrain, bounds_of(&geos, plan));
    Polygons pieces = {0};
    for (uint32_t row = block.south; row <= block.north && pieces.count <= MOST_STEEP_PIECES; row++)
        add_steep_row(&geos, terrain, block, row, steepest, &pieces);
    const double pocket_area = POCKET_CELLS * terrain->cell_x * terrain->cell_y;
    const bool ok =
        pieces.count > MOST_STEEP_PIECES
            ? FAIL(error, FAULT_DATA,
                   "the edge of the steep ground crosses more than the limit of %d cells; use a "
                   "model of the bare ground, or resample it to larger cells",
                   MOST_STEEP_PIECES)
            : pieces.count == 0 || cut_out(&geos, plan, &pieces, pocket_area, pool, steep, error);
    free(pieces.items);
    geos_finish(&geos);
    return ok;
}
