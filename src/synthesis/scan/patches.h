// A scan as small patches of surface, one for each cube of a grid. Counting them measures area,
// however unevenly the scanner spread its points, and stray points make none.
#ifndef THRONG_SYNTHESIS_SCAN_PATCHES_H
#define THRONG_SYNTHESIS_SCAN_PATCHES_H

#include "synthesis/scan/scan.h"

typedef struct {
    Vec3 at;
    Vec3 normal; // of either sign; 0 where the surface is not flat
} SurfacePatch;

typedef struct {
    SurfacePatch *items; // the caller frees them
    size_t count, flat_count;
    float side; // of a cube
} SurfacePatches;

// The cubes are about the smallest in which the surfaces look flat in spite of noise and gaps. The
// points' middle must be near 0, and their unit does not matter. With `prefers_small`, they stop
// growing as soon as fairly flat surfaces look less so.
SurfacePatches patches_of(const Vec3 *points, size_t count, bool prefers_small);

// Sums over points, from which the plane that is nearest to them follows. Starts zeroed.
typedef struct {
    double count, x, y, z, xx, xy, xz, yy, yz, zz;
} PlaneSums;

void plane_sums_add(PlaneSums *sums, Vec3 point);

// Their mean and the plane's normal, which is 0 for points in a lump or along a line.
SurfacePatch plane_sums_fit(const PlaneSums *sums);

#endif
