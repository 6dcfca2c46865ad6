// Geometries as WKT, with the same text from every version of GEOS.
#include "base/number.h"
#include "math/geometry/operations.h"

static void print_point(const char *before, Point point, Text *out)
{
    text_print(out, "%s%s %s", before, number_significant(round(point.x * 1000) / 1000, 14).text,
               number_significant(round(point.y * 1000) / 1000, 14).text);
}

static void print_points(const Point *points, size_t count, Text *out)
{
    for (size_t i = 0; i < count; i++)
        print_point(i > 0 ? ", " : "(", points[i], out);
}

static void print_ring(void *out, Point *points, size_t count, bool is_hole)
{
    text_print(out, "%s", is_hole ? ", " : "(");
    print_points(points, count, out);
    print_point(", ", points[0], out);
    text_print(out, ")");
}

void geometry_print(GeometryStore *store, const Geometry *geometry, Text *out)
{
    static const char *const NAMES[] = {"POINT", "LINESTRING", "POLYGON"};
    const GeometryKind kind = geometry_kind(store, geometry);
    const GeometryList parts = geometry_parts(store, geometry, kind);
    text_print(out, parts.count > 1 ? "MULTI%s (" : "%s ", NAMES[kind]);
    for (size_t i = 0; i < parts.count; i++) {
        text_print(out, "%s", i > 0 ? ", " : "");
        if (kind == GEOMETRY_AREAS) {
            geometry_visit_rings(store, parts.items[i], print_ring, out);
        } else {
            const VertexList points = geometry_vertices(store, parts.items[i]);
            print_points(points.items, points.count, out);
        }
        text_print(out, ")");
    }
    text_print(out, "%s", parts.count > 1 ? ")" : "");
}
