#include "synthesis/scan/surroundings.h"

#include "math/geometry/box.h"
#include "synthesis/scan/object_kinds.h"

#include <stdlib.h>

// Which way is up is not yet known, so a place is compared with the floor along every axis.
typedef struct {
    double low[3], high[3];
} FloorExtent;

static double coordinate_of(CloudPoint point, size_t axis)
{
    return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

// The floor's flattest axis does not count. The margin is a share of its size.
static bool is_over(const FloorExtent *floor, CloudPoint point, double margin)
{
    size_t flattest = 0;
    for (size_t axis = 1; axis < 3; axis++) {
        if (floor->high[axis] - floor->low[axis] < floor->high[flattest] - floor->low[flattest])
            flattest = axis;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        const double beyond = margin * (floor->high[axis] - floor->low[axis]);
        const double at = coordinate_of(point, axis);
        if (axis != flattest &&
            !(at >= floor->low[axis] - beyond && at <= floor->high[axis] + beyond))
            return false;
    }
    return true;
}

// NULL for a point that does not exist, too.
static const ScannedKind *kind_of_point(const Cloud *cloud, const ScannedKind *const *kinds,
                                        size_t index)
{
    const uint32_t object = cloud->objects.items[index];
    return object != CLOUD_NO_OBJECT && cloud_point_exists(cloud->points.items[index])
               ? kinds[object]
               : NULL;
}

void surroundings_remove(Cloud *cloud)
{
    const ScannedKind **kinds = NEW(const ScannedKind *, cloud->names.count + 1);
    for (size_t i = 0; i < cloud->names.count; i++)
        kinds[i] = object_kind_named(cloud->names.items[i]);
    FloorExtent floor = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < cloud->objects.count; i++) {
        const ScannedKind *kind = kind_of_point(cloud, kinds, i);
        for (size_t axis = 0; kind != NULL && kind->use == USE_FLOOR && axis < 3; axis++) {
            const double at = coordinate_of(cloud->points.items[i], axis);
            floor.low[axis] = lesser(floor.low[axis], at);
            floor.high[axis] = greater(floor.high[axis], at);
        }
    }
    size_t furniture = 0;
    size_t over = 0;
    for (size_t i = 0; i < cloud->objects.count; i++) {
        const ScannedKind *kind = kind_of_point(cloud, kinds, i);
        if (kind != NULL && kind->use > USE_BUILDING) {
            furniture++;
            over += is_over(&floor, cloud->points.items[i], 0);
        }
    }
    for (size_t i = 0; 2 * over > furniture && i < cloud->objects.count; i++) {
        if (kind_of_point(cloud, kinds, i) == NULL && !is_over(&floor, cloud->points.items[i], 0.2))
            cloud->points.items[i].x = NAN;
    }
    free((void *)kinds);
}
