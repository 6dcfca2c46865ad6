// The features of DXF, OpenStreetMap and GIS files.
#include "base/input.h"
#include "site/sources/files.h"

#include <cpl_conv.h>
#include <cpl_vsi.h>
#include <stdlib.h>

enum { MAX_RECORDS = 2000000 };

// All tags in one field. Closed ways with none of the listed keys come as lines. GDAL 3.6
// never matches the longest entry of that list, so the last is one that we can do without.
static char osm_settings[] = "closed_ways_are_polygons=building,landuse,leisure,natural,amenity,"
                             "public_transport=platform\n"
                             "[points]\nall_tags=yes\nunsignificant=created_by,source\n"
                             "[lines]\nall_tags=yes\n"
                             "[multipolygons]\nall_tags=yes\n"
                             "[multilinestrings]\n[other_relations]\n";
#define OSM_SETTINGS_PATH "/vsimem/osmconf.ini"

typedef LIST(FeatureTag) FeatureTags;

// The next "word" of PostgreSQL's hstore syntax, unescaped in place; NULL at the end.
static const char *next_quoted(char **rest)
{
    char *start = strchr(*rest, '"');
    if (start == NULL)
        return NULL;
    char *from = ++start;
    char *to = start;
    for (; *from != '\0' && *from != '"'; from++) {
        from += from[0] == '\\' && from[1] != '\0';
        *to++ = *from;
    }
    *rest = from + (*from != '\0');
    *to = '\0';
    return start;
}

static void read_tags(OGRFeatureH record, Pool *pool, SiteFeature *feature)
{
    FeatureTags tags = {0};
    for (int i = 0; i < OGR_F_GetFieldCount(record); i++) {
        if (!OGR_F_IsFieldSetAndNotNull(record, i))
            continue;
        const char *key = OGR_Fld_GetNameRef(OGR_F_GetFieldDefnRef(record, i));
        char *value = pool_copy(pool, OGR_F_GetFieldAsString(record, i));
        if (strcmp(key, "all_tags") != 0 && strcmp(key, "other_tags") != 0) {
            LIST_PUSH(tags, (FeatureTag){pool_copy(pool, key), text_trim_in_place(value)});
            continue;
        }
        for (const char *word = next_quoted(&value); word != NULL; word = next_quoted(&value)) {
            const char *meaning = next_quoted(&value);
            LIST_PUSH(tags, (FeatureTag){word, meaning != NULL ? meaning : ""});
        }
    }
    feature->tags = tags.items != NULL ? pool_adopt(pool, tags.items) : NULL;
    feature->tag_count = tags.count;
}

static bool is_annotation(const SiteFeature *entity, bool is_point)
{
    const char *classes = feature_tag(entity, "SubClasses");
    return feature_is(entity, "PaperSpace", "1") || strstr(classes, "Text") != NULL ||
           strstr(classes, "Attribute") != NULL ||
           (*feature_tag(entity, "Text") != '\0' && is_point) ||
           strstr(classes, "Dimension") != NULL || strstr(classes, "Leader") != NULL;
}

static Box box_of(OGREnvelope envelope)
{
    return (Box){{envelope.MinX, envelope.MinY}, {envelope.MaxX, envelope.MaxY}};
}

// So that a town can be cut from the map of a region without holding all of it.
static bool is_far_outside_clip(const SiteRequest *request, const SourceLayer *layer, Box box)
{
    return request->has_clip && layer->kind == SOURCE_OSM && box_could_be_degrees(request->clip) &&
           !boxes_meet(box, box_with_margin(request->clip, 0.02));
}

static bool add_record(SiteSources *sources, SourceLayer *layer, const char *name,
                       OGRFeatureH record, Error *error)
{
    OGRGeometryH geometry = OGR_F_GetGeometryRef(record);
    if (geometry == NULL || OGR_G_IsEmpty(geometry))
        return true;
    OGREnvelope envelope;
    OGR_G_GetEnvelope(geometry, &envelope);
    if (is_far_outside_clip(sources->request, layer, box_of(envelope))) {
        layer->bounds = box_joined(layer->bounds, box_of(envelope));
        return true;
    }
    SiteFeature feature = {.source = layer->kind, .file = layer->path, .layer = name};
    read_tags(record, &sources->work->pool, &feature);
    if (layer->kind == SOURCE_CAD) {
        feature.layer = feature_tag(&feature, "Layer");
        if (is_annotation(&feature, OGR_G_GetDimension(geometry) == 0))
            return true;
    }
    layer->bounds = box_joined(layer->bounds, box_of(envelope));
    LIST_PUSH(layer->records, (SourceRecord){OGR_G_GetLinearGeometry(geometry, 0, NULL), feature});
    return ++sources->record_count <= MAX_RECORDS ||
           FAIL(error, FAULT_DATA,
                "%s: it has over %d features; cut out the site first, or for OpenStreetMap give "
                "--clip W,S,E,N in degrees",
                layer->path, MAX_RECORDS);
}

static SourceLayer *add_layer(SiteSources *sources, const char *path, SiteSourceKind kind,
                              OGRLayerH source)
{
    LIST_PUSH(sources->layers,
              (SourceLayer){path, kind, .bounds = EMPTY_BOX, .stated_bounds = EMPTY_BOX,
                            .crs = crs_copy(OGR_L_GetSpatialRef(source)), .scale = 1});
    return &sources->layers.items[sources->layers.count - 1];
}

// Its layers can only be read all together, in the file's order.
static bool read_osm(SiteSources *sources, const char *path, GDALDatasetH file, Error *error)
{
    OGRLayerH points = GDALDatasetGetLayer(file, 0);
    SourceLayer *layer = add_layer(sources, path, SOURCE_OSM, points);
    OGREnvelope stated;
    if (OGR_L_TestCapability(points, OLCFastGetExtent) &&
        OGR_L_GetExtent(points, &stated, FALSE) == OGRERR_NONE)
        layer->stated_bounds = box_of(stated);
    for (bool ok = true; ok;) {
        OGRLayerH owner = NULL;
        double share = 0;
        OGRFeatureH record = GDALDatasetGetNextFeature(file, &owner, &share, NULL, NULL);
        if (record == NULL)
            return true;
        const char *name = OGR_L_GetName(owner);
        if (strcmp(name, "multilinestrings") != 0 && strcmp(name, "other_relations") != 0)
            ok = add_record(sources, layer, "OpenStreetMap", record, error);
        OGR_F_Destroy(record);
        progress_report(sources->progress, share);
    }
    return false;
}

static bool read_layers(SiteSources *sources, const char *path, GDALDatasetH file,
                        const char *driver, Error *error)
{
    Pool *pool = &sources->work->pool;
    const int count = GDALDatasetGetLayerCount(file);
    bool ok = true;
    for (int i = 0; ok && i < count && !gdal_has_failed(); i++) {
        OGRLayerH source = GDALDatasetGetLayer(file, i);
        SourceLayer *layer =
            add_layer(sources, path, strcmp(driver, "DXF") == 0 ? SOURCE_CAD : SOURCE_GIS, source);
        // A projection that cannot be read counts as none.
        gdal_take_failure(pool);
        layer->assumes_degrees = strstr(driver, "JSON") != NULL;
        const char *name = pool_copy(pool, OGR_L_GetName(source));
        for (OGRFeatureH record; ok && (record = OGR_L_GetNextFeature(source)) != NULL;) {
            ok = add_record(sources, layer, name, record, error);
            OGR_F_Destroy(record);
        }
    }
    return ok;
}

static GDALDatasetH open_file(const char *path, Pool *pool)
{
    if (path_has_ending(path, ".zip"))
        path = pool_print(pool, "/vsizip/%s", path);
    VSIFCloseL(VSIFileFromMemBuffer(OSM_SETTINGS_PATH, (GByte *)osm_settings, strlen(osm_settings),
                                    FALSE));
    CPLSetConfigOption("OSM_CONFIG_FILE", OSM_SETTINGS_PATH);
    return GDALOpenEx(path, GDAL_OF_VECTOR, VECTOR_DRIVERS, NULL, NULL);
}

bool vectors_read(SiteSources *sources, const char *path, bool *is_known, Error *error)
{
    Pool *pool = &sources->work->pool;
    GDALDatasetH file = open_file(path, pool);
    *is_known = file != NULL && GDALDatasetGetLayerCount(file) > 0;
    bool ok = true;
    if (*is_known) {
        // What did not keep it from opening, such as an unknown projection, is judged later.
        gdal_take_failure(pool);
        const char *driver = GDALGetDriverShortName(GDALGetDatasetDriver(file));
        ok = strcmp(driver, "OSM") == 0 ? read_osm(sources, path, file, error)
                                        : read_layers(sources, path, file, driver, error);
    }
    if (file != NULL)
        GDALClose(file);
    const char *failure = gdal_take_failure(pool);
    const char *warning = gdal_take_warning(pool);
    if (ok && failure != NULL)
        return FAIL(error, FAULT_DATA,
                    "%s: it is damaged or incomplete; save or download it again. GDAL says: %s",
                    path, failure);
    if (ok && *is_known && warning != NULL)
        text_print(&sources->work->notes, "warning: %s: GDAL says: %s\n", path, warning);
    return ok;
}
