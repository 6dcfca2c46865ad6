// Areas from lines that were drawn one by one, and that do not quite meet.
#ifndef THRONG_SITE_PLAN_LOOSE_LINES_H
#define THRONG_SITE_PLAN_LOOSE_LINES_H

#include "site/features.h"

typedef struct {
    GeometryList areas;
    GeometryList strays; // the lines that border none of them
    size_t closed;       // polylines that were left open, and were closed with a straight line
} EnclosedAreas;

EnclosedAreas loose_lines_enclose(GeometryStore *store, GeometryList lines);

#endif
