// From the files to features in the plan's coordinates.
#include "site/sources/files.h"

#include "io/models/asset.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    GeometryStore *store;
    const SourceLayer *layer;
    SiteFeatures *features;
    VertexList points;
    size_t repairs, lost;
} FeatureConverter;

static void read_points(FeatureConverter *converter, OGRGeometryH geometry)
{
    VertexList *points = &converter->points;
    points->count = 0;
    for (int i = 0; i < OGR_G_GetPointCount(geometry); i++)
        LIST_PUSH(*points, (Point){OGR_G_GetX(geometry, i), OGR_G_GetY(geometry, i)});
    if (!layer_project(converter->layer, points->items, points->count)) {
        converter->lost++;
        points->count = 0;
    }
}

static const Geometry *convert_polygon(FeatureConverter *converter, OGRGeometryH polygon)
{
    GeometryStore *store = converter->store;
    const Geometry *shell = NULL;
    GeometryList holes = {0};
    for (int i = 0; i < OGR_G_GetGeometryCount(polygon); i++) {
        read_points(converter, OGR_G_GetGeometryRef(polygon, i));
        const Geometry *ring = geometry_ring(store, converter->points.items,
                                             converter->points.count, &converter->repairs);
        // The separate outlines of one hatch come as holes of the largest.
        if (i == 0 || (ring != NULL && !geometry_meets(store, shell, ring)))
            shell = geometry_union(store, shell, ring);
        else
            geometry_list_add(store, &holes, ring);
    }
    return geometry_without(store, shell, geometry_union_all(store, holes));
}

static void convert(FeatureConverter *converter, OGRGeometryH geometry, SiteFeature feature)
{
    const OGRwkbGeometryType type = wkbFlatten(OGR_G_GetGeometryType(geometry));
    const VertexList *points = &converter->points;
    if (type == wkbPolygon || type == wkbTriangle) {
        feature.kind = GEOMETRY_AREAS;
        feature.geometry = convert_polygon(converter, geometry);
        // An upright face of a 3D drawing is a wall.
        if (feature.geometry == NULL && feature.source == SOURCE_CAD) {
            feature.kind = GEOMETRY_LINES;
            feature.geometry = geometry_line(converter->store, points->items, points->count);
        }
    } else if (type == wkbLineString) {
        read_points(converter, geometry);
        feature.kind = GEOMETRY_LINES;
        feature.geometry = geometry_line(converter->store, points->items, points->count);
        // Later stages take it for an area, and mend it without a word.
        if (feature.source == SOURCE_CAD && points->count > 0 &&
            point_distance(points->items[0], points->items[points->count - 1]) == 0)
            geometry_ring(converter->store, points->items, points->count, &converter->repairs);
    } else if (type == wkbPoint) {
        read_points(converter, geometry);
        feature.kind = GEOMETRY_POINTS;
        feature.geometry =
            points->count > 0 ? geometry_point(converter->store, points->items[0]) : NULL;
    } else {
        for (int i = 0; i < OGR_G_GetGeometryCount(geometry); i++)
            convert(converter, OGR_G_GetGeometryRef(geometry, i), feature);
    }
    if (feature.geometry != NULL)
        LIST_PUSH(converter->features->list, feature);
}

static void convert_layer(SiteWork *work, const SourceLayer *layer, SiteFeatures *features)
{
    FeatureConverter converter = {work->store, layer, .features = features};
    for (size_t i = 0; i < layer->records.count; i++)
        convert(&converter, layer->records.items[i].geometry, layer->records.items[i].feature);
    free(converter.points.items);
    if (layer->stated_bounds.low.x < INFINITY)
        features->mapped =
            geometry_union(work->store, features->mapped,
                           layer_project_box(work->store, layer, layer->stated_bounds));
    if (converter.repairs > 0)
        text_print(&work->notes, "%s: outlines that crossed themselves were mended (%zu)\n",
                   layer->path, converter.repairs);
    if (converter.lost > 0)
        text_print(&work->notes,
                   "warning: %s: shapes with impossible coordinates were dropped (%zu)\n",
                   layer->path, converter.lost);
}

static bool check_readable(const char *path, Error *error)
{
    if (strstr(path, "://") != NULL || strncmp(path, "/vsi", strlen("/vsi")) == 0)
        return FAIL(error, FAULT_MISSING, "%s: only local files are read; download it first", path);
    return access(path, R_OK) == 0 ||
           FAIL(error, FAULT_MISSING, "%s: cannot read it: %s", path, strerror(errno));
}

static bool read_file(SiteSources *sources, const char *path, Error *error)
{
    const size_t first = sources->layers.count;
    bool is_known = false;
    if (!check_readable(path, error) || !vectors_read(sources, path, &is_known, error))
        return false;
    if (!is_known)
        return raster_open(sources, path, &is_known, error) &&
               (is_known || FAIL(error, FAULT_DATA,
                                 "%s: it is not a well-formed DXF, OpenStreetMap or GeoJSON file, "
                                 "GeoPackage, shapefile or raster of heights. Export it again; a "
                                 "DWG or a binary DXF must be saved as ASCII DXF",
                                 path));
    for (size_t i = first; i < sources->layers.count; i++) {
        if (sources->layers.items[i].bounds.low.x < INFINITY)
            return true;
    }
    return FAIL(error, FAULT_DATA, "%s: it holds no points, lines or areas", path);
}

static bool read_terrain(SiteSources *sources, const char *path, Error *error)
{
    bool is_known = false;
    return check_readable(path, error) && raster_open(sources, path, &is_known, error) &&
           (is_known ||
            FAIL(error, FAULT_DATA,
                 "%s: it is not a raster of heights, such as a GeoTIFF or an ESRI ASCII grid",
                 path));
}

SiteSources *sources_read(const SiteRequest *request, SiteWork *work, Progress progress,
                          SiteFeatures *features, Error *error)
{
    gdal_start();
    SiteSources *sources = NEW(SiteSources, 1);
    *sources = (SiteSources){request, work, .progress = progress};
    bool ok = true;
    for (size_t i = 0; ok && i < request->files.count; i++)
        ok = asset_has_extension(request->files.items[i]) ||
             read_file(sources, request->files.items[i], error);
    if (!ok || (request->terrain != NULL && !read_terrain(sources, request->terrain, error)) ||
        !projection_settle(sources, features, error)) {
        sources_free(sources);
        return NULL;
    }
    for (size_t i = 0; i < sources->layers.count; i++)
        convert_layer(work, &sources->layers.items[i], features);
    return sources;
}

static void layer_free(SourceLayer *layer)
{
    for (size_t i = 0; i < layer->records.count; i++)
        OGR_G_DestroyGeometry(layer->records.items[i].geometry);
    free(layer->records.items);
    OCTDestroyCoordinateTransformation(layer->to_plan);
    OSRRelease(layer->crs);
}

void sources_free(SiteSources *sources)
{
    if (sources == NULL)
        return;
    for (size_t i = 0; i < sources->layers.count; i++)
        layer_free(&sources->layers.items[i]);
    free(sources->layers.items);
    layer_free(&sources->terrain);
    if (sources->raster != NULL)
        GDALClose(sources->raster);
    OSRRelease(sources->crs);
    free(sources);
    gdal_finish();
}
