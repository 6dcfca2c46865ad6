#include "site/features.h"

#include "base/number.h"

#include <stdio.h>
#include <strings.h>

const char *feature_tag(const SiteFeature *feature, const char *key)
{
    for (size_t i = 0; i < feature->tag_count; i++) {
        if (strcasecmp(feature->tags[i].key, key) == 0)
            return feature->tags[i].value;
    }
    return "";
}

bool feature_is(const SiteFeature *feature, const char *key, const char *words)
{
    const char *value = feature_tag(feature, key);
    const size_t length = strlen(value);
    while (length > 0 && *words != '\0') {
        const size_t size = strcspn(words, " ");
        if (size == length && strncasecmp(words, value, length) == 0)
            return true;
        words += size + (words[size] == ' ');
    }
    return false;
}

bool feature_has(const SiteFeature *feature, const char *key)
{
    return *feature_tag(feature, key) != '\0' && !feature_is(feature, key, "no");
}

double feature_number(const SiteFeature *feature, const char *key, double otherwise)
{
    const char *value = feature_tag(feature, key);
    const size_t length = strspn(value, "+-0123456789.,");
    char digits[40];
    snprintf(digits, sizeof digits, "%.*s", (int)length, value);
    char *comma = strchr(digits, ',');
    if (comma != NULL)
        *comma = '.';
    double number = 0;
    if (!number_parse(digits, &number))
        return otherwise;
    const char *unit = value + length + strspn(value + length, " ");
    if (*unit == '\'' || *unit == 'f')
        return number * 0.3048;
    return strncmp(unit, "cm", 2) == 0 ? number / 100 : number;
}

double feature_size(const SiteFeature *feature, const char *key, double most, double otherwise)
{
    const double size = feature_number(feature, key, 0);
    return size > 0 && size <= most ? size : otherwise;
}

const Geometry *feature_area(GeometryStore *store, const SiteFeature *feature)
{
    if (feature->kind != GEOMETRY_LINES)
        return feature->kind == GEOMETRY_AREAS ? feature->geometry : NULL;
    const VertexList points = geometry_vertices(store, feature->geometry);
    // The ends of a circle may differ in their last bits.
    return point_distance(points.items[0], points.items[points.count - 1]) < 1e-6
               ? geometry_ring(store, points.items, points.count - 1, NULL)
               : NULL;
}
