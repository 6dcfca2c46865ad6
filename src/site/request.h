// What `crowdrun site` is asked to do.
#ifndef THRONG_SITE_REQUEST_H
#define THRONG_SITE_REQUEST_H

#include "base/text.h"
#include "math/geometry/box.h"

typedef enum {
    LAYER_WALKABLE,
    LAYER_OBSTACLE,
    LAYER_EXIT,
    LAYER_SPAWN,
    LAYER_STOP,
    LAYER_IGNORED,
    LAYER_ROLE_COUNT
} LayerRole;

// In the order of LayerRole; ends with NULL.
extern const char *const LAYER_ROLE_NAMES[];

typedef struct {
    LayerRole role;
    const char *pattern; // a layer's name, which may hold * and ?
} LayerChoice;

typedef enum {
    UNIT_OF_M,
    UNIT_OF_CM,
    UNIT_OF_MM,
    UNIT_OF_IN,
    UNIT_OF_FT,
    DRAWING_UNIT_COUNT
} DrawingUnit;

// In the order of DrawingUnit; the names end with NULL.
extern const char *const DRAWING_UNIT_NAMES[];
extern const double DRAWING_UNIT_METRES[];

typedef enum { LEVELS_AUTO, LEVELS_ALL, LEVELS_GROUND } LevelChoice;

// Starts zeroed.
typedef struct {
    Words files;
    const char *folder, *terrain, *plot, *crs; // the last three may be NULL
    double unit;                               // in metres; 0 if it was not given
    bool has_clip;
    Box clip;
    LIST(LayerChoice) layers;
    LevelChoice levels;
    Pool pool;
} SiteRequest;

void site_request_free(SiteRequest *request);

#endif
