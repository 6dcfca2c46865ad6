// The outline of a scanned room, which follows the inner faces of its walls where it has any.
#ifndef THRONG_SYNTHESIS_SCAN_FLOOR_OUTLINE_H
#define THRONG_SYNTHESIS_SCAN_FLOOR_OUTLINE_H

#include "synthesis/scan/floor_cells.h"
#include "synthesis/scan/straight_sides.h"

typedef struct {
    FloorCells cells;
    const Geometry *polygon; // NULL if there is no floor
    StraightSides walls;     // those of its sides that are walls
    double wall_share;       // of its length
    Point along;             // the direction of its longest side
} FloorOutline;

FloorOutline floor_outline_of(const ScanSurface *surface, const ScannedKind *const *kinds,
                              GeometryStore *store, Pool *pool);

// NULL if there are no walls, and then the distance is infinite.
const StraightSide *floor_nearest_wall(const FloorOutline *floor, Point point, double *distance);

#endif
