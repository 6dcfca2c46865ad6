// Synthetic terrains, from a formula for the height.
#ifndef THRONG_TESTS_SUPPORT_GRIDS_H
#define THRONG_TESTS_SUPPORT_GRIDS_H

#include "math/geometry/outline.h"
#include "support/testing.h"

// NAN for no data.
typedef double HeightFormula(Point at);

// Writes an ESRI ASCII grid from (0, 0) to `high`.
void write_grid(const char *path, HeightFormula *height, Point high, double cell);

// Tobler's function as he gives it, over its value on the level.
double tobler_share(double slope);

// The metres of level walking that a straight walk takes.
double tobler_time(HeightFormula *height, Point from, Point to);

#endif
