// Where a grid of heights has data.
#ifndef THRONG_SITE_PLAN_HEIGHTS_H
#define THRONG_SITE_PLAN_HEIGHTS_H

#include "site/features.h"

// The cells that have data, exactly.
const Geometry *heights_cells(const HeightGrid *grid, GeometryStore *store);

const Geometry *heights_data_area(const HeightGrid *grid, GeometryStore *store);

// `path` names the raster in the error.
MUST_USE bool heights_check_cover(const HeightGrid *grid, const Geometry *floor, const char *path,
                                  GeometryStore *store, Error *error);

// Takes off the outer rows and columns that have no data.
void heights_trim(HeightGrid *grid);

#endif
