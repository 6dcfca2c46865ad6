// Drawings, maps and rasters, read through GDAL.
#ifndef THRONG_SITE_SOURCES_SOURCES_H
#define THRONG_SITE_SOURCES_SOURCES_H

#include "base/progress.h"
#include "site/features.h"
#include "site/request.h"

typedef struct SiteSources SiteSources;

// Reads the request's files, other than 3D models, and brings them into one projection. NULL on
// failure.
MUST_USE SiteSources *sources_read(const SiteRequest *request, SiteWork *work, Progress progress,
                                   SiteFeatures *features, Error *error);
void sources_free(SiteSources *sources);

// The path of the raster of heights, or NULL.
const char *sources_terrain_path(const SiteSources *sources);

// The raster's extent, in the plan's coordinates.
Box sources_terrain_bounds(const SiteSources *sources);

// The heights over `box`, with a margin.
MUST_USE bool sources_terrain(const SiteSources *sources, Box box, HeightGrid *grid, Error *error);

#endif
