// The user's own model of the site or scan of the room, which takes the place of the guessed
// scenery.
#ifndef THRONG_VIEW_SCENERY_SITE_MODEL_H
#define THRONG_VIEW_SCENERY_SITE_MODEL_H

#include "synthesis/scan/reading.h"
#include "view/scenery/scene_scan.h"

// A model is taken as it stands, in metres with y up. A scan is put where `affectopt room` puts it.
typedef enum { SITE_MODEL, SITE_SCAN } SiteFileKind;

#define SITE_KIND_NAMES                                                                            \
    {                                                                                              \
        "model", "scan", NULL                                                                      \
    }

typedef struct {
    bool has_kind; // else it is a scan for a placement, or if `scan` says anything
    SiteFileKind kind;
    ScanOptions scan;
} SiteOptions;

static inline bool site_describes_scan(SiteOptions options)
{
    return options.scan.up != SCAN_UP_UNKNOWN || options.scan.unit != 0;
}

// Starts zeroed, and must not move in memory once read.
typedef struct {
    Asset asset;
    TexturedMesh mesh; // in the scene's local coordinates
    SceneScan scan;
    Pool pool;
} SiteModel;

// The scene keeps its floors and heights, and gets the model's triangles to say what is in sight.
// It needs site_model_free even after a failure.
MUST_USE bool site_model_read(SiteModel *model, const char *path, SiteOptions options,
                              SceneMesh *scene, Text *notes, Error *error);
void site_model_free(SiteModel *model);

#endif
