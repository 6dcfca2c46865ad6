// A scan thinned to a few centimetres, with the slope of the surface at each point.
#ifndef THRONG_SYNTHESIS_SCAN_SURFACE_POINTS_H
#define THRONG_SYNTHESIS_SCAN_SURFACE_POINTS_H

#include "base/memory.h"
#include "math/geometry/box.h"
#include "synthesis/scan/scan.h"

typedef enum { SURFACE_LEVEL, SURFACE_SLOPING, SURFACE_UPRIGHT, SURFACE_STRAY } SurfaceSlope;

typedef struct {
    Vec3 at;
    float weight;   // how many of the scan's points it stands for
    float smooth_z; // the mean height of its neighbours
    uint32_t object;
    SurfaceSlope slope;
} SurfacePoint;

typedef struct {
    SurfacePoint *points; // by square column of side `reach`, and from the bottom up in each
    uint32_t count;
    Box box;
    float spacing; // between neighbouring points
    float noise;   // an SD
    float reach;   // the radius within which a slope is judged
    uint32_t columns, rows;
    uint32_t *starts; // of each column's points
} ScanSurface;

typedef LIST(uint32_t) PointIndices;

// Of the part that is over the box.
ScanSurface surface_of(const Scan *scan, Box box, Pool *pool);

// With a margin, but without the few points that lie far from the rest. The scan must have points.
Box surface_bounds(const Scan *scan);

// These two replace what `found` held, and leave out stray points.
void surface_near(const ScanSurface *surface, Vec3 at, float radius, PointIndices *found);
void surface_over(const ScanSurface *surface, Box box, PointIndices *found);

static inline Point surface_place(const ScanSurface *surface, uint32_t index)
{
    return (Point){surface->points[index].at.x, surface->points[index].at.y};
}

// How far a point may be from a surface and still be part of it.
static inline float surface_tolerance(const ScanSurface *surface)
{
    return 0.025F + 2 * surface->noise;
}

#endif
