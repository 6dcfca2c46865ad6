#include "site/plan/loose_lines.h"

#include <stdlib.h>

// m. Ends as near as this were meant to meet.
static const double NEAR = 0.05;

typedef struct {
    Point at;
    size_t line;
} LineEnd;

static int by_x(const void *left, const void *right)
{
    const LineEnd *a = left;
    const LineEnd *b = right;
    if (a->at.x != b->at.x)
        return a->at.x > b->at.x ? 1 : -1;
    return (a->line > b->line) - (a->line < b->line);
}

// Short lines from each end to the nearest other, unless it meets one already.
static void add_bridges(GeometryStore *store, GeometryList lines, GeometryList *all)
{
    const size_t count = 2 * lines.count;
    LineEnd *ends = NEW(LineEnd, count);
    for (size_t i = 0; i < lines.count; i++) {
        const VertexList points = geometry_vertices(store, lines.items[i]);
        ends[2 * i] = (LineEnd){points.items[0], i};
        ends[2 * i + 1] = (LineEnd){points.items[points.count - 1], i};
    }
    qsort(ends, count, sizeof *ends, by_x);
    for (size_t i = 0, first = 0; i < count; i++) {
        while (ends[first].at.x < ends[i].at.x - NEAR)
            first++;
        Point bridge[] = {ends[i].at, ends[i].at};
        double least = NEAR;
        for (size_t k = first; k < count && ends[k].at.x <= ends[i].at.x + NEAR; k++) {
            const double gap = point_distance(ends[i].at, ends[k].at);
            const bool is_own =
                k == i || (ends[k].line == ends[i].line &&
                           geometry_length(store, lines.items[ends[i].line]) < 2 * NEAR);
            if (!is_own && gap <= least) {
                least = gap;
                bridge[1] = ends[k].at;
            }
        }
        geometry_list_add(store, all, geometry_line(store, bridge, COUNT_OF(bridge)));
    }
    free(ends);
}

EnclosedAreas loose_lines_enclose(GeometryStore *store, GeometryList lines)
{
    GeometryList all = {0};
    for (size_t i = 0; i < lines.count; i++)
        geometry_list_add(store, &all, lines.items[i]);
    add_bridges(store, lines, &all);
    const GeometryList faces = geometry_faces(store, geometry_union_all(store, all));

    // A face that fills another's hole stays a hole, as a courtyard does.
    EnclosedAreas found = {0};
    GeometryList holes = {0};
    for (size_t i = 0; i < faces.count; i++) {
        if (geometry_hole_count(store, faces.items[i]) > 0)
            geometry_list_add(
                store, &holes,
                geometry_without(store, geometry_filled(store, faces.items[i]), faces.items[i]));
    }
    for (size_t i = 0; i < faces.count; i++) {
        const Point inner = geometry_inner_point(store, faces.items[i]);
        size_t depth = 0;
        for (size_t k = 0; k < holes.count; k++)
            depth += geometry_holds(store, holes.items[k], inner);
        if (depth % 2 == 0 && geometry_area(store, faces.items[i]) > NEAR * NEAR)
            geometry_list_add(store, &found.areas, faces.items[i]);
    }

    const Geometry *covered = geometry_grown(store, geometry_union_all(store, found.areas), NEAR);
    for (size_t i = 0; i < lines.count; i++) {
        const VertexList points = geometry_vertices(store, lines.items[i]);
        const Point middle =
            point_toward(points.items[points.count / 2 - 1], points.items[points.count / 2], 0.5);
        if (geometry_holds(store, covered, middle))
            continue;
        const Geometry *ring = geometry_ring(store, points.items, points.count, NULL);
        found.closed += ring != NULL;
        geometry_list_add(store, ring != NULL ? &found.areas : &found.strays,
                          ring != NULL ? ring : lines.items[i]);
    }
    return found;
}
