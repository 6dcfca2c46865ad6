// Writes areas as WKT at another place on the plane. Each function adds one line.
#ifndef THRONG_MATH_GEOMETRY_MOVED_WKT_H
#define THRONG_MATH_GEOMETRY_MOVED_WKT_H

#include "math/geometry/shape.h"

// The ring has no closing vertex.
void moved_wkt_of_ring(const Point *ring, size_t count, Point shift, Text *out);

void moved_wkt_of_shape(const Shape *shape, Point shift, Text *out);

// What one of the shape's polygons has inside the box. Adds nothing if that is nothing.
void moved_wkt_of_part(const Shape *shape, size_t part, Box within, Point shift, Text *out);

#endif
