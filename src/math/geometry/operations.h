// Building areas out of other areas and lines, for turning drawings and maps into plans.
// NULL is the empty geometry, as an argument and as a result.
#ifndef THRONG_MATH_GEOMETRY_OPERATIONS_H
#define THRONG_MATH_GEOMETRY_OPERATIONS_H

#include "base/text.h"
#include "math/geometry/box.h"
#include "math/geometry/rings.h"

typedef struct GEOSGeom_t Geometry;
typedef LIST(const Geometry *) GeometryList;
typedef LIST(Point) VertexList;

// Owns every geometry and list that these functions return.
typedef struct GeometryStore GeometryStore;
GeometryStore *geometry_store_create(void);
void geometry_store_free(GeometryStore *store);

// Why an operation failed, or NULL if none has. Check it before trusting any result.
const char *geometry_store_failure(const GeometryStore *store);

const Geometry *geometry_point(GeometryStore *store, Point point);
const Geometry *geometry_line(GeometryStore *store, const Point *points, size_t count);
const Geometry *geometry_box(GeometryStore *store, Box box);

// What the ring winds around. It need not be closed, and may cross itself, which `repairs` counts
// unless it is NULL.
const Geometry *geometry_ring(GeometryStore *store, const Point *points, size_t count,
                              size_t *repairs);

// Adds the geometry unless it is empty.
void geometry_list_add(GeometryStore *store, GeometryList *list, const Geometry *geometry);

typedef enum { GEOMETRY_POINTS, GEOMETRY_LINES, GEOMETRY_AREAS } GeometryKind;
GeometryKind geometry_kind(GeometryStore *store, const Geometry *geometry);

// Its single points, lines or polygons.
GeometryList geometry_parts(GeometryStore *store, const Geometry *geometry, GeometryKind kind);

// The results of these four are of the kind of the first argument, or of the list's items.
const Geometry *geometry_union(GeometryStore *store, const Geometry *a, const Geometry *b);
const Geometry *geometry_union_all(GeometryStore *store, GeometryList list);
const Geometry *geometry_within(GeometryStore *store, const Geometry *geometry,
                                const Geometry *area);
const Geometry *geometry_without(GeometryStore *store, const Geometry *geometry,
                                 const Geometry *area);

// With mitred corners and square ends. A negative distance shrinks an area.
const Geometry *geometry_grown(GeometryStore *store, const Geometry *geometry, double metres);

// Where a disc of this radius can have its centre.
const Geometry *geometry_clear_of_edges(GeometryStore *store, const Geometry *area, double radius);

// A strip along a line, which stops at the line's ends.
const Geometry *geometry_strip(GeometryStore *store, const Geometry *line, double width);

const Geometry *geometry_outline(GeometryStore *store, const Geometry *area);
const Geometry *geometry_filled(GeometryStore *store, const Geometry *area); // without its holes
const Geometry *geometry_hull(GeometryStore *store, const Geometry *geometry);
const Geometry *geometry_simplified(GeometryStore *store, const Geometry *geometry, double metres);

// With its vertices on whole millimetres, and still valid.
const Geometry *geometry_rounded(GeometryStore *store, const Geometry *geometry);

// The polygons into which lines divide the plane. They must meet at vertices, as in a union.
GeometryList geometry_faces(GeometryStore *store, const Geometry *lines);

double geometry_area(GeometryStore *store, const Geometry *geometry);
double geometry_length(GeometryStore *store, const Geometry *geometry);
double geometry_distance(GeometryStore *store, const Geometry *a, const Geometry *b);
Box geometry_bounds(GeometryStore *store, const Geometry *geometry);
size_t geometry_hole_count(GeometryStore *store, const Geometry *area);
Point geometry_inner_point(GeometryStore *store, const Geometry *geometry);

// Of one point or line, or of one polygon's shell.
VertexList geometry_vertices(GeometryStore *store, const Geometry *part);
void geometry_visit_rings(GeometryStore *store, const Geometry *area, RingVisitor *visit,
                          void *context);

// These three index their first geometry, so further questions about it are quick.
bool geometry_meets(GeometryStore *store, const Geometry *indexed, const Geometry *other);
bool geometry_surrounds(GeometryStore *store, const Geometry *indexed, const Geometry *other);
bool geometry_holds(GeometryStore *store, const Geometry *indexed, Point point);

// Adds WKT on one line, to the millimetre.
void geometry_print(GeometryStore *store, const Geometry *geometry, Text *out);

#endif
