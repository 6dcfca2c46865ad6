#include "math/geometry/drawing.h"

#include "base/number.h"
#include "math/geometry/rings.h"
#include "math/geometry/wkt_scan.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

static const char SPACES[] = " \t\r\n";

typedef struct {
    Drawing *drawing;
    const char *at;
    unsigned depth;
} DrawingReader;

typedef bool WktPartReader(DrawingReader *reader, Error *error);

static bool skip(DrawingReader *reader, const char *word)
{
    reader->at += strspn(reader->at, SPACES);
    const bool is_next = strncasecmp(reader->at, word, strlen(word)) == 0;
    reader->at += is_next ? strlen(word) : 0;
    return is_next;
}

static bool expect(DrawingReader *reader, const char *bracket, Error *error)
{
    if (skip(reader, bracket))
        return true;
    return *reader->at == '\0'
               ? FAIL(error, FAULT_DATA,
                      "the WKT is cut short: a '%s' is missing; put a cell that holds commas in "
                      "double quotes",
                      bracket)
               : FAIL(error, FAULT_DATA, "a '%s' is missing before '%.20s'", bracket, reader->at);
}

static bool read_vertex(DrawingReader *reader, unsigned *dimensions, Error *error)
{
    double numbers[4];
    unsigned count = 0;
    for (size_t length; skip(reader, "") && (length = strcspn(reader->at, "(), \t\r\n")) > 0;
         reader->at += length, count++) {
        char word[64];
        snprintf(word, sizeof word, "%.*s", (int)min_size(length, sizeof word), reader->at);
        if (count == COUNT_OF(numbers))
            return FAIL(error, FAULT_DATA, "too many numbers for one vertex; is a comma missing?");
        if (!number_parse(word, &numbers[count]))
            return FAIL(error, FAULT_DATA, "'%s' is not a coordinate", word);
        if (!(fabs(numbers[count]) <= MAX_PLAN_COORDINATE))
            return FAIL(error, FAULT_DATA, "%s is past the limit of %d m for a coordinate", word,
                        MAX_PLAN_COORDINATE);
    }
    if (count < 2)
        return FAIL(error, FAULT_DATA,
                    "a vertex needs x and y, with decimal points and not commas");
    if (*dimensions != 0 && count != *dimensions)
        return FAIL(error, FAULT_DATA,
                    "a vertex has %u numbers, and the first has %u; is a comma missing?", count,
                    *dimensions);
    *dimensions = count;
    LIST_PUSH(reader->drawing->points, (Point){numbers[0], numbers[1]});
    return true;
}

static bool read_vertices(DrawingReader *reader, DrawnPartKind kind, Error *error)
{
    Drawing *drawing = reader->drawing;
    DrawnPart part = {kind, .first = drawing->points.count};
    unsigned dimensions = 0;
    if (!expect(reader, "(", error))
        return false;
    do {
        if (!read_vertex(reader, &dimensions, error))
            return false;
    } while (skip(reader, ","));
    if (!expect(reader, ")", error))
        return false;
    part.count = drawing->points.count - part.first;
    const Point first = drawing->points.items[part.first];
    const Point last = drawing->points.items[drawing->points.count - 1];
    if (kind == DRAWN_POINT && part.count > 1)
        return FAIL(error, FAULT_DATA, "a POINT has one vertex; write several as a MULTIPOINT");
    if (kind == DRAWN_LINE && part.count < 2)
        return FAIL(error, FAULT_DATA, "a line needs at least two vertices");
    if (kind >= DRAWN_SHELL && (first.x != last.x || first.y != last.y))
        return FAIL(error, FAULT_DATA,
                    "the ring is not closed; end it where it starts, at %.15g %.15g", first.x,
                    first.y);
    if (kind >= DRAWN_SHELL && --part.count < 3)
        return FAIL(error, FAULT_DATA, "a ring needs at least three corners");
    LIST_PUSH(drawing->parts, part);
    return true;
}

static bool read_point(DrawingReader *reader, Error *error)
{
    return read_vertices(reader, DRAWN_POINT, error);
}

// The points of a MULTIPOINT need no brackets of their own.
static bool read_listed_point(DrawingReader *reader, Error *error)
{
    unsigned dimensions = 0;
    if (skip(reader, "") && *reader->at == '(')
        return read_point(reader, error);
    LIST_PUSH(reader->drawing->parts, (DrawnPart){DRAWN_POINT, reader->drawing->points.count, 1});
    return read_vertex(reader, &dimensions, error);
}

static bool read_line(DrawingReader *reader, Error *error)
{
    return read_vertices(reader, DRAWN_LINE, error);
}

static bool read_polygon(DrawingReader *reader, Error *error)
{
    bool ok = expect(reader, "(", error) && read_vertices(reader, DRAWN_SHELL, error);
    while (ok && skip(reader, ","))
        ok = read_vertices(reader, DRAWN_HOLE, error);
    return ok && expect(reader, ")", error);
}

static bool read_list(DrawingReader *reader, WktPartReader *read_part, Error *error)
{
    if (++reader->depth > MAX_WKT_NESTING)
        return FAIL(error, FAULT_DATA, "brackets are nested past the limit of %d", MAX_WKT_NESTING);
    bool ok = expect(reader, "(", error);
    do {
        ok = ok && (skip(reader, "EMPTY") || read_part(reader, error));
    } while (ok && skip(reader, ","));
    reader->depth--;
    return ok && expect(reader, ")", error);
}

static bool read_geometry(DrawingReader *reader, Error *error)
{
    static const struct {
        const char *name;
        WktPartReader *read_part;
        bool is_list;
    } TYPES[] = {{"POINT", read_point, false},
                 {"LINESTRING", read_line, false},
                 {"POLYGON", read_polygon, false},
                 {"MULTIPOINT", read_listed_point, true},
                 {"MULTILINESTRING", read_line, true},
                 {"MULTIPOLYGON", read_polygon, true},
                 {"GEOMETRYCOLLECTION", read_geometry, true}};
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        if (!skip(reader, TYPES[i].name))
            continue;
        skip(reader, "Z");
        skip(reader, "M");
        return skip(reader, "EMPTY") ||
               (TYPES[i].is_list ? read_list(reader, TYPES[i].read_part, error)
                                 : TYPES[i].read_part(reader, error));
    }
    return FAIL(error, FAULT_DATA,
                "'%.30s' is no POINT, LINESTRING or POLYGON; write WKT such as POINT (3 4)",
                reader->at);
}

bool drawing_add_wkt(Drawing *drawing, const char *wkt, Error *error)
{
    DrawingReader reader = {drawing, .at = wkt};
    if (skip(&reader, "SRID="))
        reader.at += strspn(reader.at, "0123456789;");
    if (!read_geometry(&reader, error))
        return false;
    skip(&reader, ";");
    return (skip(&reader, "") && *reader.at == '\0') ||
           FAIL(error, FAULT_DATA, "'%.20s' follows the geometry; give it a row of its own",
                reader.at);
}

Outline drawing_outline(const Drawing *drawing, size_t shell, Point origin, Pool *pool)
{
    Rings rings = {.origin = origin};
    for (size_t i = shell; i < drawing->parts.count; i++) {
        const DrawnPart *ring = &drawing->parts.items[i];
        if (i > shell && ring->kind != DRAWN_HOLE)
            break;
        // rings_add changes the points.
        Point *copy = memcpy(NEW(Point, ring->count), drawing->points.items + ring->first,
                             ring->count * sizeof(Point));
        rings_add(&rings, copy, ring->count, i > shell);
        free(copy);
    }
    return rings_finish(&rings, pool);
}

void drawing_free(Drawing *drawing)
{
    free(drawing->points.items);
    free(drawing->parts.items);
    *drawing = (Drawing){0};
}
