// Where people can stand in a model's columns, and which connected part of that is the site.
#ifndef THRONG_SITE_MODEL_MAIN_FLOOR_H
#define THRONG_SITE_MODEL_MAIN_FLOOR_H

#include "site/features.h"
#include "site/model/columns.h"

typedef struct {
    HeightGrid heights;   // on the columns' cells. The caller frees them
    double apart, higher; // m2 left out: of other parts, and of its own that lie over it
} MainFloor;

// The largest part that is not a roof. Where it lies over itself, the lowest floor counts.
MainFloor main_floor_find(ColumnGrid *grid);

#endif
