// The areas or the lines to measure with, from plain WKT or from a table of name,wkt.
#ifndef THRONG_ENGINE_SIM_NAMED_POLYLINES_H
#define THRONG_ENGINE_SIM_NAMED_POLYLINES_H

#include "base/text.h"
#include "math/geometry/polyline.h"

enum { MAX_NAMED_POLYLINES = 1000 };

typedef enum { POLYLINE_AREA, POLYLINE_LINE, POLYLINE_KINDS } PolylineKind;

// "area" and "line".
extern const char *const POLYLINE_KIND_NAMES[POLYLINE_KINDS];

typedef struct {
    const char *name;  // NULL for plain WKT
    const char *place; // its file and line, for messages
    const char *wkt;
    Polyline polyline;
    const char *level; // as its row names it; NULL or blank if it names none
    uint32_t sheet;    // for a run in a building
} NamedPolyline;

typedef struct {
    NamedPolyline *items;
    size_t count;
} NamedPolylines;

// Plain WKT gives one polyline without a name, which keeps `path` and `text`.
MUST_USE bool named_polylines_read(const char *path, const char *text, PolylineKind kind,
                                   Pool *pool, Text *notes, NamedPolylines *polylines,
                                   Error *error);

// NULL unless they came from plain WKT.
static inline const NamedPolyline *unnamed_polyline(NamedPolylines polylines)
{
    return polylines.count == 1 && polylines.items[0].name == NULL ? polylines.items : NULL;
}

#endif
