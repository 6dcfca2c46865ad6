// The points of a scan's file, in its own axes and unit, and the triangles between them if any.
#ifndef THRONG_IO_MODELS_CLOUD_H
#define THRONG_IO_MODELS_CLOUD_H

#include "base/progress.h"
#include "base/text.h"
#include "math/geometry/vec3.h"

#define CLOUD_NO_OBJECT UINT32_MAX

enum { MOST_CLOUD_POINTS = 8000000, MOST_CLOUD_TRIANGLES = 20000000 };

typedef struct {
    double x, y, z;
} CloudPoint;

typedef struct {
    uint8_t red, green, blue; // sRGB
} CloudColour;

typedef struct {
    uint32_t corners[3];
    uint32_t object;
} CloudTriangle;

// Starts zeroed. The lists of normals, colours and objects are each empty or complete.
typedef struct {
    LIST(CloudPoint) points; // one that is no place has NAN for its x, and keeps its index
    LIST(Vec3) normals;
    LIST(CloudColour) colours;
    LIST(uint32_t)
    objects; // of each point: an index of `names`, if there are any, or CLOUD_NO_OBJECT
    LIST(char *) names;
    LIST(CloudTriangle) triangles;
    uint64_t offered;  // points in the file
    unsigned halvings; // a file with too many points keeps one in 2^halvings, and no triangles
    bool has_floats;   // the file's coordinates have single precision
    double origin[2];  // as an Asset's
} Cloud;

// Reads PLY and OBJ by itself, since assimp would need far more memory, and would round a survey's
// coordinates to half a metre. Other models go to asset_read, which forks.
MUST_USE bool cloud_read(const char *path, Progress progress, Cloud *cloud, Text *notes,
                         Error *error);
void cloud_free(Cloud *cloud);

// For the readers. A pointer is NULL for every point of a file, or for none.
void cloud_add(Cloud *cloud, CloudPoint point, const Vec3 *normal, const CloudColour *colour,
               const uint32_t *object);

// From 0 to 255, whatever the value.
uint8_t cloud_colour_byte(double value);

static inline bool cloud_point_exists(CloudPoint point)
{
    return !isnan(point.x);
}

#endif
