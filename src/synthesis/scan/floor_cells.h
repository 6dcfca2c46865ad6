// Which cells of the plan are inside the room, as opposed to its walls and what lies beyond them.
#ifndef THRONG_SYNTHESIS_SCAN_FLOOR_CELLS_H
#define THRONG_SYNTHESIS_SCAN_FLOOR_CELLS_H

#include "synthesis/scan/object_kinds.h"
#include "synthesis/scan/plan_mask.h"
#include "synthesis/scan/surface_points.h"

typedef struct {
    PlanMask inside; // one part, without holes
    PlanMask seen;   // where the floor itself shows
    float wall_top;  // or 0 if no walls rise above the furniture
    double beyond;   // m2 of floor that were seen outside the room
} FloorCells;

FloorCells floor_cells_of(const ScanSurface *surface, const ScannedKind *const *kinds, Pool *pool);

// The part of the plan to search: that about the floor if the file names one, and otherwise all.
Box floor_search_box(const Scan *scan, const ScannedKind *const *kinds);

// Upright, and not named as furniture.
bool may_be_wall(const SurfacePoint *point, const ScannedKind *const *kinds);

#endif
