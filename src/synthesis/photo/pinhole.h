// The camera that took a picture: a pinhole with square pixels, and what is known of it.
#ifndef THRONG_SYNTHESIS_PHOTO_PINHOLE_H
#define THRONG_SYNTHESIS_PHOTO_PINHOLE_H

#include "synthesis/photo/lifting.h"
#include "synthesis/photo/space_vector.h"

#define FARTHEST_PIXEL 1e7 // a point beyond it is taken to be missing

typedef struct {
    SpaceVector at;
    SpaceAxes axes;
    double focal_length; // pixels
    Point centre;        // the pixel that lies straight ahead
} Pinhole;

static inline double pinhole_depth(const Pinhole *camera, SpaceVector point)
{
    return space_dot(space_minus(point, camera->at), camera->axes.ahead);
}

static inline Point pinhole_pixel(const Pinhole *camera, SpaceVector point)
{
    const SpaceVector offset = space_minus(point, camera->at);
    const double scale = camera->focal_length / greater(pinhole_depth(camera, point), 0.01);
    return (Point){camera->centre.x - scale * space_dot(offset, camera->axes.left),
                   camera->centre.y - scale * space_dot(offset, camera->axes.up)};
}

// Its length is such that it gains 1 m of depth.
static inline SpaceVector pinhole_ray(const Pinhole *camera, Point pixel)
{
    return space_offset(camera->axes.ahead, &camera->axes, 0,
                        (camera->centre.x - pixel.x) / camera->focal_length,
                        (camera->centre.y - pixel.y) / camera->focal_length);
}

typedef enum {
    PINHOLE_HEIGHT,
    PINHOLE_TILT, // degrees downward from the first axes
    PINHOLE_ROLL,
    PINHOLE_ZOOM,    // the logarithm of the focal length over the expected one
    PINHOLE_SHIFT_U, // of the centre, in diagonals
    PINHOLE_SHIFT_V,
    UNMARKED_UNKNOWN_COUNT, // only marks fix the rest
    PINHOLE_PAN = UNMARKED_UNKNOWN_COUNT,
    PINHOLE_X,
    PINHOLE_Y,
    PINHOLE_UNKNOWN_COUNT
} PinholeUnknown;

typedef struct {
    double values[PINHOLE_UNKNOWN_COUNT];
    SpaceAxes first_axes;
    Point middle; // of the picture
    double diagonal, expected_focal_length;
    bool is_size_known, is_focal_length_known;
    const FloorMark *marks;
    size_t mark_count;
    Point origin; // in the marks' coordinates, so that a survey's large numbers lose nothing
} PinholeEstimate;

// A camera without marks, at about the height of a photographer's eyes.
PinholeEstimate pinhole_assumed(const SeenPicture *picture, const LiftingOptions *options);

Pinhole pinhole_of(const PinholeEstimate *estimate);

// Pixels from where the camera sees a mark's place to where the mark was put.
Point pinhole_mark_error(const PinholeEstimate *estimate, const Pinhole *camera,
                         const FloorMark *mark);

// How far the camera is from the marks and from what is usual. Returns the number written, which is
// at most PINHOLE_UNKNOWN_COUNT and two for each mark.
size_t pinhole_residuals(const PinholeEstimate *estimate, const Pinhole *camera, double *residuals);

#endif
