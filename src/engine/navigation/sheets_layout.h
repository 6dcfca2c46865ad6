// Lays the levels and flights of a building out as sheets.
#ifndef THRONG_ENGINE_NAVIGATION_SHEETS_LAYOUT_H
#define THRONG_ENGINE_NAVIGATION_SHEETS_LAYOUT_H

#include "engine/navigation/sheets.h"
#include "math/geometry/shape.h"

// m that belong to a sheet around its level or flight, beside the gap.
#define SHEET_MARGIN 4.0

typedef struct {
    Building building;
    double radius;
    double gap; // m; nobody notices someone this far away
    // m/s on the plan, of someone who walks at `level_speed` on the level.
    double level_speed, up_speed, down_speed;
    double escalator_speed; // m/s along the slope
} SheetsSetup;

typedef struct {
    Sheets sheets;
    Shape *floor;     // all the sheets; the caller frees it, even after a failure
    const char *plan; // WKT of the building as seen from above
} SheetsLayout;

MUST_USE bool sheets_lay_out(SheetsLayout *layout, const SheetsSetup *setup, Pool *pool,
                             Text *notes, Error *error);

// Frees what is not in the pool, even after a failure. Takes NULL too.
void sheets_free(const Sheets *sheets);

#endif
