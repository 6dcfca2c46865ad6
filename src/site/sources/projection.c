// One system of coordinates, in true metres, for all the files.
#include "site/sources/dxf_unit.h"
#include "site/sources/files.h"

#include <cpl_conv.h>

// A projection that stretches lengths by more than this share is replaced.
static const double MOST_STRETCH = 0.005;

// Degrees. No site is as large, so GeoJSON that spans more may be in metres.
static const double WIDEST_SITE = 0.5;

bool layer_project(const SourceLayer *layer, Point *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Point *point = &points[i];
        *point = (Point){point->x * layer->scale, point->y * layer->scale};
        if ((layer->to_plan != NULL &&
             !OCTTransform(layer->to_plan, 1, &point->x, &point->y, NULL)) ||
            !(fabs(point->x) <= MAX_PLAN_COORDINATE && fabs(point->y) <= MAX_PLAN_COORDINATE))
            return false;
    }
    return true;
}

const Geometry *layer_project_box(GeometryStore *store, const SourceLayer *layer, Box box)
{
    Point corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    return layer_project(layer, corners, COUNT_OF(corners))
               ? geometry_ring(store, corners, COUNT_OF(corners), NULL)
               : NULL;
}

static OGRSpatialReferenceH crs_named(const char *name)
{
    OGRSpatialReferenceH given = OSRNewSpatialReference(NULL);
    OGRSpatialReferenceH crs =
        strstr(name, "://") == NULL && OSRSetFromUserInput(given, name) == OGRERR_NONE
            ? crs_copy(given)
            : NULL;
    OSRRelease(given);
    return crs;
}

static bool transform(OGRSpatialReferenceH from, OGRSpatialReferenceH to, Point *points,
                      size_t count)
{
    const SourceLayer way = {.scale = 1, .to_plan = OCTNewCoordinateTransformation(from, to)};
    const bool ok = way.to_plan != NULL && layer_project(&way, points, count);
    OCTDestroyCoordinateTransformation(way.to_plan);
    return ok;
}

static bool fail_unknown(const SourceLayer *layer, const char *why, Error *error)
{
    return FAIL(
        error, FAULT_DATA,
        "%s: its projection is unknown: %s. Name it, as in --crs EPSG:25832, or give --unit m "
        "if all the files are in plain metres",
        layer->path, why);
}

// A layer that has no projection takes that of --crs, or stays a drawing.
static bool settle_layer(const SiteSources *sources, SourceLayer *layer, SiteFeatures *features,
                         Error *error)
{
    const SiteRequest *request = sources->request;
    const bool is_raster = layer == &sources->terrain;
    const bool is_told = request->unit > 0 || request->crs != NULL;
    if (layer->crs != NULL && OSRIsGeographic(layer->crs) &&
        (!box_could_be_degrees(layer->bounds) ||
         (layer->assumes_degrees && (is_told || !request->has_clip) &&
          box_longer_side(layer->bounds) > WIDEST_SITE))) {
        if (!is_told)
            return fail_unknown(layer,
                                "it should be in degrees, and its coordinates are too large or too "
                                "far apart for that",
                                error);
        OSRRelease(layer->crs);
        layer->crs = NULL;
    }
    if (layer->crs != NULL)
        return true;
    if (layer->kind == SOURCE_GIS && !is_raster && !is_told)
        return fail_unknown(layer, "it states none (a shapefile keeps it in a .prj file)", error);
    if (request->crs != NULL)
        layer->crs = crs_named(request->crs);
    const double stated = layer->kind == SOURCE_CAD ? dxf_stated_unit(layer->path) : 0;
    const double unit = request->unit > 0 && !is_raster ? request->unit : stated;
    if (unit > 0 && (layer->crs == NULL || OSRIsProjected(layer->crs)))
        layer->scale = unit / (layer->crs != NULL ? OSRGetLinearUnits(layer->crs, NULL) : 1);
    if (layer->kind == SOURCE_CAD) {
        features->drawing_unit = unit > 0 ? unit : 1;
        features->is_unit_stated = stated > 0;
    }
    return true;
}

static OGRSpatialReferenceH utm_at(Point degrees, Pool *pool)
{
    const bool is_north = degrees.y >= 0;
    const int zone = (int)floor((degrees.x + 540) / 6) % 60 + 1;
    const bool is_polar = degrees.y > 84 || degrees.y < -80;
    return crs_named(
        pool_print(pool, "EPSG:%d", (is_north ? 32600 : 32700) + (is_polar ? 61 : zone)));
}

// Compares 100 m east and north of `at` with the same steps in a UTM zone.
static bool is_in_true_metres(OGRSpatialReferenceH crs, Point at, OGRSpatialReferenceH utm)
{
    Point steps[] = {at, {at.x + 100, at.y}, {at.x, at.y + 100}};
    return OSRIsProjected(crs) && OSRGetLinearUnits(crs, NULL) == 1 &&
           transform(crs, utm, steps, COUNT_OF(steps)) &&
           fabs(point_distance(steps[0], steps[1]) / 100 - 1) < MOST_STRETCH &&
           fabs(point_distance(steps[0], steps[2]) / 100 - 1) < MOST_STRETCH;
}

static bool choose_projection(SiteSources *sources, const SourceLayer *layer, Error *error)
{
    const SiteRequest *request = sources->request;
    const Box box = request->has_clip && boxes_meet(request->clip, layer->bounds) ? request->clip
                                                                                  : layer->bounds;
    Point middle = point_toward(box.low, box.high, 0.5);
    middle = (Point){middle.x * layer->scale, middle.y * layer->scale};
    Point degrees = middle;
    OGRSpatialReferenceH globe = crs_named("EPSG:4326");
    const bool is_placed =
        globe != NULL && transform(layer->crs, globe, &degrees, 1) && fabs(degrees.y) <= 90;
    OSRRelease(globe);
    if (!is_placed)
        return FAIL(
            error, FAULT_DATA,
            "%s: its coordinates are nowhere on the Earth in the projection '%.100s'; set the "
            "right projection in a GIS, or with --crs if the file has none",
            layer->path, OSRGetName(layer->crs));
    sources->crs = utm_at(degrees, &sources->work->pool);
    if (is_in_true_metres(layer->crs, middle, sources->crs)) {
        OSRRelease(sources->crs);
        sources->crs = OSRClone(layer->crs);
    } else if (OSRIsProjected(layer->crs)) {
        text_print(&sources->work->notes,
                   "%s: lengths in %s are not true metres, so the plan is in %s\n", layer->path,
                   OSRGetName(layer->crs), OSRGetName(sources->crs));
    }
    return true;
}

static Box projected_bounds(const SiteSources *sources, const SourceLayer *layer)
{
    GeometryStore *store = sources->work->store;
    return geometry_bounds(store,
                           layer_project_box(store, layer, box_with_margin(layer->bounds, 1e-7)));
}

static bool find_way(const SiteSources *sources, SourceLayer *layer, Error *error)
{
    if (layer->crs == NULL || OSRIsSame(layer->crs, sources->crs))
        return true;
    layer->to_plan = OCTNewCoordinateTransformation(layer->crs, sources->crs);
    return layer->to_plan != NULL ||
           FAIL(error, FAULT_DATA,
                "%s: its projection, '%.100s', is unknown to PROJ; convert it in a GIS",
                layer->path, OSRGetName(layer->crs));
}

// A file without a projection can go with one that has, if their numbers agree.
static bool check_unplaced(const SiteSources *sources, const SourceLayer *layer,
                           const SourceLayer *leader, Error *error)
{
    if (layer->crs != NULL || leader == NULL)
        return true;
    if (!boxes_meet(projected_bounds(sources, layer), projected_bounds(sources, leader)))
        return FAIL(error, FAULT_DATA,
                    "%s: its projection is unknown, so it cannot be laid over %s. Name it, as in "
                    "--crs EPSG:25832",
                    layer->path, leader->path);
    text_print(&sources->work->notes, "%s states no projection, and is taken to be in %s\n",
               layer->path, OSRGetName(sources->crs));
    return true;
}

// The clip may be in the first file's coordinates, in degrees, or in the plan's.
static bool place_clip(const SiteSources *sources, const SourceLayer *first, SiteFeatures *features,
                       Error *error)
{
    GeometryStore *store = sources->work->store;
    const Box clip = sources->request->clip;
    if (boxes_meet(clip, first->bounds)) {
        features->clip = layer_project_box(store, first, clip);
    } else {
        SourceLayer way = {.scale = 1};
        if (sources->crs != NULL && box_could_be_degrees(clip)) {
            OGRSpatialReferenceH globe = crs_named("EPSG:4326");
            way.to_plan = OCTNewCoordinateTransformation(globe, sources->crs);
            OSRRelease(globe);
        }
        const Geometry *area = layer_project_box(store, &way, clip);
        OCTDestroyCoordinateTransformation(way.to_plan);
        if (boxes_meet(geometry_bounds(store, area), projected_bounds(sources, first)))
            features->clip = area;
    }
    return features->clip != NULL ||
           FAIL(error, FAULT_DATA,
                "%s: --clip lies outside it. The order is west, south, east, north, and the file "
                "covers %.9g,%.9g,%.9g,%.9g",
                first->path, first->bounds.low.x, first->bounds.low.y, first->bounds.high.x,
                first->bounds.high.y);
}

static void record_projection(const SiteSources *sources, SiteFeatures *features)
{
    Pool *pool = &sources->work->pool;
    OGRSpatialReferenceH crs = sources->crs;
    if (OSRGetAuthorityCode(crs, NULL) == NULL)
        OSRAutoIdentifyEPSG(crs);
    const char *code = OSRGetAuthorityCode(crs, NULL);
    features->projection_name = pool_copy(pool, OSRGetName(crs));
    features->projection = code != NULL
                               ? pool_print(pool, "%s:%s", OSRGetAuthorityName(crs, NULL), code)
                               : features->projection_name;
    char *wkt = NULL;
    OSRExportToWkt(crs, &wkt);
    features->projection_wkt = pool_copy(pool, wkt != NULL ? wkt : "");
    CPLFree(wkt);
}

static bool check_named_crs(const char *name, Error *error)
{
    OGRSpatialReferenceH crs = crs_named(name);
    OSRRelease(crs);
    return crs != NULL || FAIL(error, FAULT_USAGE,
                               "--crs '%.100s' is an unknown projection; give a code such as "
                               "EPSG:25832, or a .prj file",
                               name);
}

bool projection_settle(SiteSources *sources, SiteFeatures *features, Error *error)
{
    if (sources->request->crs != NULL && !check_named_crs(sources->request->crs, error))
        return false;
    SourceLayer **all = POOL_NEW(&sources->work->pool, SourceLayer *, sources->layers.count + 1);
    size_t count = 0;
    for (size_t i = 0; i < sources->layers.count; i++) {
        if (sources->layers.items[i].bounds.low.x < INFINITY)
            all[count++] = &sources->layers.items[i];
    }
    if (sources->raster != NULL)
        all[count++] = &sources->terrain;
    const SourceLayer *leader = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!settle_layer(sources, all[i], features, error))
            return false;
        if (leader == NULL && all[i]->crs != NULL)
            leader = all[i];
    }
    if (leader != NULL && !choose_projection(sources, leader, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!find_way(sources, all[i], error))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!check_unplaced(sources, all[i], leader, error))
            return false;
    }
    if (leader != NULL)
        record_projection(sources, features);
    return !sources->request->has_clip || count == 0 ||
           place_clip(sources, all[0], features, error);
}
