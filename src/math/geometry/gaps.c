// Gives neighbouring parts the same vertices along the edges that they share, after which their
// union is exact. GEOS can snap only one pair at a time, which is too slow for thousands of rooms.
#include "math/geometry/gaps.h"
#include "math/geometry/point.h"

#include <stdlib.h>

// A little more, for the rounding of coordinates in the millions.
static const double REACH = WIDEST_GAP + 1e-7;

// m. A shorter gap is a corner's rounding, and stands in nobody's way.
static const double SHORTEST_GAP = 0.01;

typedef struct {
    Point at;
    uint32_t part;
    uint32_t next; // in its ring, which ends where `next` points back
    bool is_in_hole;
} PartVertex;

typedef struct {
    double x;
    uint32_t vertex;
} VertexByX;

// A vertex that lies near another part's edge, which starts at the vertex `edge`.
typedef struct {
    uint32_t vertex, part, edge;
    double distance_sq, along;
} EdgeContact;

typedef struct {
    LIST(PartVertex) vertices; // ring by ring
    VertexByX *by_x;
    LIST(EdgeContact) contacts;
    uint32_t part; // that is being read
} Snapping;

static void add_ring(void *context, Point *points, size_t count, bool is_hole)
{
    Snapping *snapping = context;
    const size_t first = snapping->vertices.count;
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(snapping->vertices, (PartVertex){points[i], snapping->part,
                                                   (uint32_t)(first + (i + 1) % count), is_hole});
}

static int compare_numbers(double a, double b)
{
    return (a > b) - (a < b);
}

static int order_by_x(const void *left, const void *right)
{
    const VertexByX *a = left;
    const VertexByX *b = right;
    return a->x != b->x ? compare_numbers(a->x, b->x) : compare_numbers(a->vertex, b->vertex);
}

static void sort_by_x(Snapping *snapping)
{
    for (uint32_t i = 0; i < snapping->vertices.count; i++)
        snapping->by_x[i] = (VertexByX){snapping->vertices.items[i].at.x, i};
    qsort(snapping->by_x, snapping->vertices.count, sizeof(VertexByX), order_by_x);
}

static const VertexByX *first_from(const Snapping *snapping, double x)
{
    size_t low = 0;
    for (size_t high = snapping->vertices.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (snapping->by_x[middle].x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return snapping->by_x + low;
}

// Each vertex moves onto the nearest of an earlier part, if one is within reach.
static void merge_vertices(Snapping *snapping)
{
    PartVertex *vertices = snapping->vertices.items;
    for (PartVertex *own = vertices; own < vertices + snapping->vertices.count; own++) {
        const Point at = own->at;
        double least_sq = REACH * REACH;
        const VertexByX *end = first_from(snapping, at.x + 2 * REACH);
        for (const VertexByX *near = first_from(snapping, at.x - 2 * REACH); near < end; near++) {
            const PartVertex *other = &vertices[near->vertex];
            if (other->part < own->part && point_distance_sq(at, other->at) < least_sq) {
                least_sq = point_distance_sq(at, other->at);
                own->at = other->at;
            }
        }
    }
}

static void find_contacts(Snapping *snapping, uint32_t edge)
{
    const PartVertex *vertices = snapping->vertices.items;
    const Point from = vertices[edge].at;
    const Point to = vertices[vertices[edge].next].at;
    const double length_sq = point_distance_sq(from, to);
    const VertexByX *end = first_from(snapping, fmax(from.x, to.x) + REACH);
    for (const VertexByX *near = first_from(snapping, fmin(from.x, to.x) - REACH);
         near < end && length_sq > 0; near++) {
        const Point at = vertices[near->vertex].at;
        const double along =
            ((at.x - from.x) * (to.x - from.x) + (at.y - from.y) * (to.y - from.y)) / length_sq;
        const double share = fmin(fmax(along, 0), 1);
        const double gap_sq = point_distance_sq(
            at, (Point){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)});
        if (gap_sq < REACH * REACH && vertices[near->vertex].part != vertices[edge].part)
            LIST_PUSH(snapping->contacts,
                      (EdgeContact){near->vertex, vertices[edge].part, edge, gap_sq, along});
    }
}

static int order_by_vertex(const void *left, const void *right)
{
    const EdgeContact *a = left;
    const EdgeContact *b = right;
    return a->vertex != b->vertex             ? compare_numbers(a->vertex, b->vertex)
           : a->part != b->part               ? compare_numbers(a->part, b->part)
           : a->distance_sq != b->distance_sq ? compare_numbers(a->distance_sq, b->distance_sq)
                                              : compare_numbers(a->edge, b->edge);
}

static int order_along_edges(const void *left, const void *right)
{
    const EdgeContact *a = left;
    const EdgeContact *b = right;
    return a->edge != b->edge     ? compare_numbers(a->edge, b->edge)
           : a->along != b->along ? compare_numbers(a->along, b->along)
                                  : compare_numbers(a->vertex, b->vertex);
}

// A vertex joins only the nearest edge of each part, so both faces of a thin wall never take it.
static void keep_nearest_contacts(Snapping *snapping)
{
    EdgeContact *contacts = snapping->contacts.items;
    qsort(contacts, snapping->contacts.count, sizeof *contacts, order_by_vertex);
    size_t kept = 0;
    EdgeContact previous = {.vertex = UINT32_MAX};
    for (size_t i = 0; i < snapping->contacts.count; i++) {
        const EdgeContact own = contacts[i];
        if ((own.vertex != previous.vertex || own.part != previous.part) && own.along > 0 &&
            own.along < 1)
            contacts[kept++] = own;
        previous = own;
    }
    snapping->contacts.count = kept;
    qsort(contacts, kept, sizeof *contacts, order_along_edges);
}

// Takes the ring that starts at `*vertex`, with the vertices that join its edges.
static GEOSGeometry *take_ring(const Geos *geos, const Snapping *snapping, uint32_t *vertex,
                               size_t *contact)
{
    const PartVertex *vertices = snapping->vertices.items;
    LIST(Point) points = {0};
    for (bool goes_on = true; goes_on; ++*vertex) {
        LIST_PUSH(points, vertices[*vertex].at);
        for (; *contact < snapping->contacts.count &&
               snapping->contacts.items[*contact].edge == *vertex;
             ++*contact)
            LIST_PUSH(points, vertices[snapping->contacts.items[*contact].vertex].at);
        goes_on = vertices[*vertex].next > *vertex;
    }
    GEOSCoordSequence *sequence =
        GEOSCoordSeq_create_r(geos->context, (unsigned)points.count + 1, 2);
    for (unsigned i = 0; i <= points.count; i++) {
        GEOSCoordSeq_setX_r(geos->context, sequence, i, points.items[i % points.count].x);
        GEOSCoordSeq_setY_r(geos->context, sequence, i, points.items[i % points.count].y);
    }
    free(points.items);
    return GEOSGeom_createLinearRing_r(geos->context, sequence);
}

static const GEOSGeometry *join_snapped(Geos *geos, const Snapping *snapping)
{
    Polygons polygons = {0};
    LIST(GEOSGeometry *) holes = {0};
    size_t contact = 0;
    for (uint32_t vertex = 0; vertex < snapping->vertices.count;) {
        GEOSGeometry *shell = take_ring(geos, snapping, &vertex, &contact);
        for (holes.count = 0;
             vertex < snapping->vertices.count && snapping->vertices.items[vertex].is_in_hole;)
            LIST_PUSH(holes, take_ring(geos, snapping, &vertex, &contact));
        const GEOSGeometry *polygon =
            geos_own(geos, GEOSGeom_createPolygon_r(geos->context, shell, holes.items,
                                                    (unsigned)holes.count));
        // Snapping can pinch a ring, which a buffer of no width undoes.
        const bool is_valid = polygon != NULL && GEOSisValid_r(geos->context, polygon) == 1;
        geos_collect_polygons(geos, is_valid ? polygon : geos_buffer(geos, polygon, 0), &polygons);
    }
    const GEOSGeometry *joined = geos_union(geos, &polygons);
    free(holes.items);
    free(polygons.items);
    return joined;
}

static const GEOSGeometry *snap_together(Geos *geos, const Polygons *parts)
{
    Snapping snapping = {0};
    for (; snapping.part < parts->count; snapping.part++)
        geos_visit_rings(geos, parts->items[snapping.part], add_ring, &snapping);
    snapping.by_x = NEW(VertexByX, snapping.vertices.count);
    sort_by_x(&snapping);
    merge_vertices(&snapping);
    sort_by_x(&snapping);
    LIST_RESERVE(snapping.contacts, 1);
    for (uint32_t edge = 0; edge < snapping.vertices.count; edge++)
        find_contacts(&snapping, edge);
    keep_nearest_contacts(&snapping);
    const GEOSGeometry *joined = join_snapped(geos, &snapping);
    free(snapping.vertices.items);
    free(snapping.by_x);
    free(snapping.contacts.items);
    return joined;
}

ClosedGaps gaps_close(Geos *geos, const Polygons *parts, const GEOSGeometry **joined)
{
    const GEOSGeometry *snapped = parts->count > 1 ? snap_together(geos, parts) : NULL;
    // A gap had two sides, and neither is a wall any more.
    const double length = (geos_length(geos, *joined) - geos_length(geos, snapped)) / 2;
    if (!(length >= SHORTEST_GAP))
        return (ClosedGaps){0};
    const GEOSGeometry *old_walls = geos_own(geos, GEOSBoundary_r(geos->context, *joined));
    const GEOSGeometry *gone =
        geos_intersection(geos, old_walls, geos_buffer(geos, snapped, -2 * REACH));
    // Rounded corners may add up to that length too.
    if (!(geos_length(geos, gone) >= SHORTEST_GAP))
        return (ClosedGaps){0};
    *joined = snapped;
    return (ClosedGaps){
        length, geos_point(geos, geos_own(geos, GEOSPointOnSurface_r(geos->context, gone)))};
}
