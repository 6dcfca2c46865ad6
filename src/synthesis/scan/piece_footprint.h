// A tidy footprint round the points of a piece of furniture.
#ifndef THRONG_SYNTHESIS_SCAN_PIECE_FOOTPRINT_H
#define THRONG_SYNTHESIS_SCAN_PIECE_FOOTPRINT_H

#include "synthesis/scan/floor_outline.h"

typedef enum { FORM_RECTANGLE, FORM_ROUND, FORM_BENT } FootprintForm;

typedef struct {
    const Geometry *polygon; // never NULL
    VertexList ring;
    FootprintForm form;
    Point middle, along; // of the least rectangle round it
    double length, breadth;
    double thickness; // the width of the largest disc that its points cover
    double area;
} PieceFootprint;

// There must be points. `along` is the direction that is preferred where others fit as well.
PieceFootprint piece_footprint_of(const ScanSurface *surface, PointIndices points, Point along,
                                  GeometryStore *store);

PieceFootprint piece_rectangle(Point middle, Point along, double length, double breadth,
                               GeometryStore *store);

// From its middle, as x along it and y across it.
static inline Point piece_local(const PieceFootprint *footprint, Point point)
{
    const Point offset = point_minus(point, footprint->middle);
    return (Point){point_dot(offset, footprint->along),
                   point_dot(offset, point_left(footprint->along))};
}

// 0 inside it. Beyond a metre it may be too small.
double piece_distance(const PieceFootprint *footprint, Point point);

// The share of the points that are within `margin` of it.
double piece_share_near(const PieceFootprint *footprint, const ScanSurface *surface,
                        PointIndices points, double margin);

#endif
