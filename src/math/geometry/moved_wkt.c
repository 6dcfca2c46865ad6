#include "math/geometry/moved_wkt.h"

#include "math/geometry/geos.h"

typedef struct {
    Point shift;
    size_t rings;
    Text *out;
} RingPrinter;

static void print_ring(const Point *ring, size_t count, Point shift, Text *out)
{
    for (size_t i = 0; i <= count; i++)
        text_print(out, "%s%.17g %.17g", i == 0 ? "(" : ",", ring[i % count].x + shift.x,
                   ring[i % count].y + shift.y);
    text_print(out, ")");
}

void moved_wkt_of_ring(const Point *ring, size_t count, Point shift, Text *out)
{
    text_print(out, "POLYGON (");
    print_ring(ring, count, shift, out);
    text_print(out, ")\n");
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is a RingVisitor
static void add_ring(void *context, Point *points, size_t count, bool is_hole)
{
    RingPrinter *printer = context;
    text_print(printer->out, "%s",
               printer->rings++ == 0 ? "MULTIPOLYGON (("
               : is_hole             ? ","
                                     : "),(");
    print_ring(points, count, printer->shift, printer->out);
}

static void finish(const RingPrinter *printer)
{
    if (printer->rings > 0)
        text_print(printer->out, "))\n");
}

void moved_wkt_of_shape(const Shape *shape, Point shift, Text *out)
{
    RingPrinter printer = {shift, 0, out};
    shape_visit_rings(shape, add_ring, &printer);
    finish(&printer);
}

void moved_wkt_of_part(const Shape *shape, size_t part, Box within, Point shift, Text *out)
{
    Geos geos;
    geos_start(&geos);
    const GEOSGeometry *inside =
        geos_own(&geos, GEOSClipByRect_r(geos.context, shape_part_geometry(shape, part),
                                         within.low.x, within.low.y, within.high.x, within.high.y));
    RingPrinter printer = {shift, 0, out};
    geos_visit_rings(&geos, inside, add_ring, &printer);
    finish(&printer);
    geos_finish(&geos);
}
