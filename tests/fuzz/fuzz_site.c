// What GDAL makes of a site's files, through to the files of its folder. An input's first line has
// a digit each for the kind of source and for --levels. Every other line is a feature: its layer,
// its points and its tags, with bars between them, as in "roads|0 0 9 0|highway=footway|width=2".
#include "fuzz/support/harness.h"
#include "fuzz/support/mutate.h"
#include "site/output/contents.h"
#include "site/output/picture.h"
#include "site/plan/assemble.h"
#include "site/sources/dxf_unit.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FEATURE_POINTS = 40, MOST_TAGS = 12 };

// m. A larger site is valid, and only slow.
static const double FARTHEST = 300;

// These three stand in for GDAL's side, where there is no raster of heights.
const char *sources_terrain_path(const SiteSources *sources)
{
    return NULL;
}

Box sources_terrain_bounds(const SiteSources *sources)
{
    finding("there is no raster");
}

bool sources_terrain(const SiteSources *sources, Box box, HeightGrid *grid, Error *error)
{
    finding("there is no raster");
}

// A closed line is an area if "area" follows its points.
static void read_shape(char *text, SiteFeature *feature, GeometryStore *store)
{
    Point points[MOST_FEATURE_POINTS];
    size_t count = 0;
    for (char *end = NULL; count < COUNT_OF(points); text = end) {
        const double x = strtod(text, &end);
        const Point point = {x, strtod(end, &end)};
        if (end == text || !(fabs(point.x) <= FARTHEST && fabs(point.y) <= FARTHEST))
            break;
        points[count++] = point;
    }
    feature->kind = count == 1                     ? GEOMETRY_POINTS
                    : strstr(text, "area") != NULL ? GEOMETRY_AREAS
                                                   : GEOMETRY_LINES;
    feature->geometry = count == 1 ? geometry_point(store, points[0])
                        : feature->kind == GEOMETRY_AREAS
                            ? geometry_ring(store, points, count, NULL)
                            : geometry_line(store, points, count);
}

static void add_feature(char *line, SiteSourceKind source, SiteFeatures *features, SiteWork *work)
{
    FeatureTag *tags = POOL_NEW(&work->pool, FeatureTag, MOST_TAGS);
    SiteFeature feature = {.source = source, .file = "site", strsep(&line, "|"), tags};
    if (line != NULL)
        read_shape(strsep(&line, "|"), &feature, work->store);
    while (line != NULL && feature.tag_count < MOST_TAGS) {
        char *value = strsep(&line, "|");
        const char *key = strsep(&value, "=");
        tags[feature.tag_count++] = (FeatureTag){key, value != NULL ? value : ""};
    }
    if (feature.geometry != NULL)
        LIST_PUSH(features->list, feature);
}

static void make_site(const SiteRequest *request, const SiteFeatures *features, SiteWork *work)
{
    SitePlan plan = {0};
    Error error = {0};
    if (accepted(plan_assemble(&plan, (PlanInputs){request, .features = features}, work, &error),
                 &error)) {
        SiteFiles files = site_files_make(&plan, request, features, work);
        Figure picture = site_picture(&plan, features, work);
        figure_free(&picture);
        site_files_free(&files);
    }
    site_plan_free(&plan);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Bytes bytes = {data, size};
    SiteWork work = {.store = geometry_store_create()};
    // The same bytes serve as a drawing's header, of which we read the unit ourselves.
    EXPECT(dxf_stated_unit(scratch_write("site.dxf", bytes, &work.pool)) >= 0, "a negative unit");
    const SiteSourceKind source = bytes_choose(&bytes, SOURCE_OSM + 1);
    SiteRequest request = {.folder = "site", .levels = bytes_choose(&bytes, LEVELS_GROUND + 1)};
    LIST_PUSH(request.files, "site");
    SiteFeatures features = {.drawing_unit = 1};
    while (bytes.left > 0) {
        const char *line = bytes_take_line(&bytes, &work.pool);
        if (line != NULL)
            add_feature(pool_copy(&work.pool, line), source, &features, &work);
    }
    if (features.list.count > 0)
        make_site(&request, &features, &work);
    free(features.list.items);
    site_request_free(&request);
    geometry_store_free(work.store);
    text_free(&work.notes);
    pool_free(&work.pool);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_text(data, size, room, seed);
}
