// Cuts faces into triangles by clipping ears, since a modeller's L-shaped floor is a single face.
#include "io/models/cloud_formats.h"

#include <string.h>

enum { MOST_CORNERS = 10000, TESTS_A_CORNER = 2000 };

typedef struct {
    const CloudPoint *points;
    CloudPoint normal;
} FacePlane;

static CloudPoint turn_between(CloudPoint a, CloudPoint b, CloudPoint c)
{
    const CloudPoint u = {b.x - a.x, b.y - a.y, b.z - a.z};
    const CloudPoint v = {c.x - a.x, c.y - a.y, c.z - a.z};
    return (CloudPoint){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

// Above 0 if the three turn the same way as the face.
static double turn_of(const FacePlane *face, uint32_t a, uint32_t b, uint32_t c)
{
    const CloudPoint turn = turn_between(face->points[a], face->points[b], face->points[c]);
    return turn.x * face->normal.x + turn.y * face->normal.y + turn.z * face->normal.z;
}

static FacePlane plane_of(const Cloud *cloud, const FaceCorners *corners)
{
    FacePlane face = {cloud->points.items, {0, 0, 0}};
    const uint32_t *at = corners->items;
    for (size_t i = 2; i < corners->count; i++) {
        const CloudPoint turn =
            turn_between(face.points[at[0]], face.points[at[i - 1]], face.points[at[i]]);
        face.normal =
            (CloudPoint){face.normal.x + turn.x, face.normal.y + turn.y, face.normal.z + turn.z};
    }
    return face;
}

static bool is_ear(const FacePlane *face, const FaceCorners *corners, const uint32_t *ear)
{
    if (turn_of(face, ear[0], ear[1], ear[2]) < 0)
        return false;
    for (size_t i = 0; i < corners->count; i++) {
        const uint32_t other = corners->items[i];
        if (other != ear[0] && other != ear[2] && turn_of(face, ear[0], ear[1], other) > 0 &&
            turn_of(face, ear[1], ear[2], other) > 0 && turn_of(face, ear[2], ear[0], other) >= 0)
            return false;
    }
    return true;
}

static bool are_in_cloud(const Cloud *cloud, const FaceCorners *corners)
{
    for (size_t i = 0; i < corners->count; i++) {
        if (corners->items[i] >= cloud->points.count)
            return false;
    }
    return true;
}

bool cloud_add_face(Cloud *cloud, FaceCorners *corners, uint32_t object, Error *error)
{
    if (corners->count > MOST_CORNERS)
        return FAIL(error, FAULT_DATA, "a face has over %d corners, so triangulate it",
                    MOST_CORNERS);
    if (cloud->triangles.count + corners->count > MOST_CLOUD_TRIANGLES + 2)
        return FAIL(error, FAULT_DATA, "there are over %d triangles, so simplify the mesh",
                    MOST_CLOUD_TRIANGLES);
    // A face that crosses itself may have no ear, so the search has a limit.
    size_t tests =
        corners->count > 3 && are_in_cloud(cloud, corners) ? TESTS_A_CORNER * corners->count : 0;
    const FacePlane face = tests > 0 ? plane_of(cloud, corners) : (FacePlane){0};
    uint32_t *at = corners->items;
    for (size_t tip = 1, misses = 0; corners->count >= 3; tip %= corners->count) {
        const size_t count = corners->count;
        const CloudTriangle ear = {{at[(tip + count - 1) % count], at[tip], at[(tip + 1) % count]},
                                   object};
        const bool must_be_ear = count > 3 && tests >= count && misses < count;
        tests -= must_be_ear ? count : 0;
        if (must_be_ear && !is_ear(&face, corners, ear.corners)) {
            tip++;
            misses++;
            continue;
        }
        LIST_PUSH(cloud->triangles, ear);
        memmove(at + tip, at + tip + 1, (--corners->count - tip) * sizeof *at);
        misses = 0;
    }
    corners->count = 0;
    return true;
}
