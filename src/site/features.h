// What the input files hold, in metres and in one system of coordinates.
#ifndef THRONG_SITE_FEATURES_H
#define THRONG_SITE_FEATURES_H

#include "math/geometry/operations.h"
#include "math/geometry/point.h"

typedef enum { SOURCE_CAD, SOURCE_GIS, SOURCE_OSM } SiteSourceKind;

typedef struct {
    const char *key, *value;
} FeatureTag;

// One point, line or area, with its attributes.
typedef struct {
    const Geometry *geometry;
    GeometryKind kind;
    SiteSourceKind source;
    const char *file, *layer;
    const FeatureTag *tags;
    size_t tag_count;
} SiteFeature;

typedef struct {
    LIST(SiteFeature) list;
    const Geometry *clip;   // NULL for none
    const Geometry *mapped; // where OpenStreetMap's files say that they are complete, or NULL
    const char *projection; // its code or name; NULL for a drawing's own coordinates
    const char *projection_name, *projection_wkt;
    double drawing_unit; // in metres, as the DXF files were read
    bool is_unit_stated; // by them
} SiteFeatures;

// Heights at the middles of square cells, row by row from the south; NAN for no data.
typedef struct {
    float *heights; // NULL for no terrain
    size_t columns, rows;
    Point corner; // the south-west one
    double cell;
    bool is_resampled;
} HeightGrid;

// What every stage works with.
typedef struct {
    GeometryStore *store;
    Pool pool;
    Text notes;
} SiteWork;

// "" if there is no such tag. Letter case does not matter.
const char *feature_tag(const SiteFeature *feature, const char *key);

// Whether the tag is one of the words, which have a space between them.
bool feature_is(const SiteFeature *feature, const char *key, const char *words);

// Whether it has the tag, with any value but "no".
bool feature_has(const SiteFeature *feature, const char *key);

// A number, or a length such as "12,5 m" or "40 ft" in metres. `otherwise` for anything else.
double feature_number(const SiteFeature *feature, const char *key, double otherwise);

// The same, and `otherwise` unless it is above 0 and at most `most`.
double feature_size(const SiteFeature *feature, const char *key, double most, double otherwise);

// The area of a polygon or a closed line, or else NULL.
const Geometry *feature_area(GeometryStore *store, const SiteFeature *feature);

#endif
