// Voronoi cells on a floor plan, and how much of each lies in an area.
#ifndef THRONG_MATH_GEOMETRY_VORONOI_H
#define THRONG_MATH_GEOMETRY_VORONOI_H

#include "math/geometry/polyline.h"

typedef struct Voronoi Voronoi;

// A polygon as text, and as polyline_parse_area read that text. Both must outlast the Voronoi.
typedef struct {
    const char *wkt;
    const Polyline *rings;
} VoronoiRegion;

// NULL on failure.
MUST_USE Voronoi *voronoi_create(VoronoiRegion plan, VoronoiRegion area, Error *error);
void voronoi_destroy(Voronoi *voronoi); // takes NULL too

// A site's cell is the part of the plan that is nearer to it than to any other site. Where walls
// cut that into pieces, it is the piece nearest to the site. Zero for a cell that misses the area.
typedef struct {
    double share;   // of the cell, that lies in the area
    double overlap; // the size of that part, divided among the sites that are at the same point
} VoronoiCell;

// Fills in a cell for each site.
MUST_USE bool voronoi_cells(Voronoi *voronoi, const double *x, const double *y, uint32_t count,
                            VoronoiCell *cells, Error *error);

#endif
