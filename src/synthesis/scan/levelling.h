// Finds the floor's plane to the millimetre, in points that are already nearly upright.
#ifndef THRONG_SYNTHESIS_SCAN_LEVELLING_H
#define THRONG_SYNTHESIS_SCAN_LEVELLING_H

#include "synthesis/scan/patches.h"

// The points are in metres, and the floor is within `reach` of z = 0. The normal points up.
SurfacePatch floor_plane_fit(const Vec3 *all, size_t count, float reach);

// The SD of the heights of the points on a floor at z = 0, which nothing above it inflates.
float floor_noise_of(const Vec3 *all, size_t count, float reach);

#endif
