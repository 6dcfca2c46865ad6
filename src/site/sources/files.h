// The input files as GDAL gives them, in their own coordinates. For this folder alone.
#ifndef THRONG_SITE_SOURCES_FILES_H
#define THRONG_SITE_SOURCES_FILES_H

#include "site/sources/sources.h"

#include <gdal.h>
#include <ogr_srs_api.h>

typedef struct {
    OGRGeometryH geometry;
    SiteFeature feature; // still without its geometry
} SourceRecord;

// A raster, a layer of a GIS file, or the whole of any other file.
typedef struct {
    const char *path;
    SiteSourceKind kind;
    bool assumes_degrees; // as GeoJSON does when it states nothing
    LIST(SourceRecord) records;
    Box bounds, stated_bounds;
    OGRSpatialReferenceH crs;             // NULL if it is unknown
    double scale;                         // applied before `to_plan`
    OGRCoordinateTransformationH to_plan; // NULL if it is in the plan's projection
} SourceLayer;

struct SiteSources {
    const SiteRequest *request;
    SiteWork *work;
    Progress progress;
    LIST(SourceLayer) layers;
    size_t record_count;
    GDALDatasetH raster; // NULL for none
    SourceLayer terrain;
    OGRSpatialReferenceH crs; // of the plan; NULL for a drawing's own coordinates
};

// The formats that are read, none of which can name other files to open. Each list ends with NULL.
extern const char *const VECTOR_DRIVERS[];
extern const char *const RASTER_DRIVERS[];

// Starts GDAL for local files alone, and collects its complaints instead of letting it print them.
void gdal_start(void);
void gdal_finish(void);

bool gdal_has_failed(void);

// The first failure or warning since the last call, or NULL.
const char *gdal_take_failure(Pool *pool);
const char *gdal_take_warning(Pool *pool);

// A copy whose x is the easting or longitude. NULL for one that places nothing on the Earth.
OGRSpatialReferenceH crs_copy(OGRSpatialReferenceH crs);

// Each sets `is_known` to whether the file is of its kind, and does nothing more if it is not.
MUST_USE bool vectors_read(SiteSources *sources, const char *path, bool *is_known, Error *error);
MUST_USE bool raster_open(SiteSources *sources, const char *path, bool *is_known, Error *error);

// Chooses the plan's projection, sets each layer's way into it, and places the clip.
MUST_USE bool projection_settle(SiteSources *sources, SiteFeatures *features, Error *error);

// From a layer's own coordinates to the plan's.
MUST_USE bool layer_project(const SourceLayer *layer, Point *points, size_t count);

// The area that a box of the layer's covers on the plan, or NULL.
const Geometry *layer_project_box(GeometryStore *store, const SourceLayer *layer, Box box);

static inline bool box_could_be_degrees(Box box)
{
    return box.low.x >= -180.5 && box.high.x <= 360.5 && box.low.y >= -90.5 && box.high.y <= 90.5;
}

#endif
