#include "synthesis/photo/pinhole.h"

#include "synthesis/photo/damped_fit.h"

// All of these are assumed. A spread is a standard deviation.
static const double USUAL_HEIGHT = 1.6, HEIGHT_LOG_SPREAD = 0.4;
static const double USUAL_TILT = 8, TILT_SPREAD = 14; // degrees
static const double USUAL_FOCAL_LENGTH = 0.7;         // diagonals: a lens of 30 mm on 35 mm film
static const double MARK_SPREAD = 0.001;              // diagonals

static void include_pixel(Point pixel, Point *low, Point *high)
{
    if (fabs(pixel.x) + fabs(pixel.y) < FARTHEST_PIXEL) {
        *low = (Point){lesser(low->x, pixel.x), lesser(low->y, pixel.y)};
        *high = (Point){greater(high->x, pixel.x), greater(high->y, pixel.y)};
    }
}

// With no size given, the people and the marks are taken to be in the middle of the picture.
static Point middle_of_points(const SeenPicture *picture, const LiftingOptions *options,
                              double *extent)
{
    Point low = {INFINITY, INFINITY};
    Point high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < picture->people.count * KEYPOINT_COUNT; i++) {
        const Keypoint *point =
            &picture->people.items[i / KEYPOINT_COUNT].points[i % KEYPOINT_COUNT];
        if (point->confidence > 0)
            include_pixel((Point){point->u, point->v}, &low, &high);
    }
    for (size_t i = 0; i < options->mark_count; i++)
        include_pixel((Point){options->marks[i].u, options->marks[i].v}, &low, &high);
    *extent = low.x <= high.x ? point_distance(low, high) : 0;
    return *extent > 0 ? point_step(low, point_minus(high, low), 0.5) : (Point){500, 500};
}

PinholeEstimate pinhole_assumed(const SeenPicture *picture, const LiftingOptions *options)
{
    PinholeEstimate estimate = {
        .values = {[PINHOLE_HEIGHT] = USUAL_HEIGHT, [PINHOLE_TILT] = USUAL_TILT},
        .first_axes = {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}},
        .middle = {picture->width / 2.0, picture->height / 2.0},
        .is_size_known = picture->width > 0 && picture->height > 0};
    double extent = 0;
    if (!estimate.is_size_known)
        estimate.middle = middle_of_points(picture, options, &extent);
    estimate.diagonal = greater(2 * point_distance(estimate.middle, (Point){0, 0}), extent);
    estimate.is_focal_length_known = picture->focal_length > 0;
    estimate.expected_focal_length = estimate.is_focal_length_known
                                         ? picture->focal_length
                                         : USUAL_FOCAL_LENGTH * estimate.diagonal;
    if (options->field_of_view > 0 && estimate.middle.y > 0) {
        const Point half = direction_of(options->field_of_view / 2);
        estimate.expected_focal_length = estimate.middle.y * half.x / half.y;
        estimate.is_focal_length_known = estimate.is_size_known;
    }
    return estimate;
}

Pinhole pinhole_of(const PinholeEstimate *estimate)
{
    const double *values = estimate->values;
    Pinhole camera = {.at = {values[PINHOLE_X], values[PINHOLE_Y], values[PINHOLE_HEIGHT]},
                      .axes = estimate->first_axes,
                      .focal_length = estimate->expected_focal_length *
                                      portable_exp(greater(-5, lesser(values[PINHOLE_ZOOM], 5))),
                      .centre =
                          point_step(estimate->middle,
                                     (Point){values[PINHOLE_SHIFT_U], values[PINHOLE_SHIFT_V]},
                                     estimate->diagonal)};
    space_turn(&camera.axes.ahead, &camera.axes.left, direction_of(values[PINHOLE_PAN]));
    space_turn(&camera.axes.up, &camera.axes.ahead, direction_of(values[PINHOLE_TILT]));
    space_turn(&camera.axes.left, &camera.axes.up, direction_of(values[PINHOLE_ROLL]));
    return camera;
}

Point pinhole_mark_error(const PinholeEstimate *estimate, const Pinhole *camera,
                         const FloorMark *mark)
{
    const Point place = point_minus(mark->on_floor, estimate->origin);
    return point_minus((Point){mark->u, mark->v},
                       pinhole_pixel(camera, (SpaceVector){place.x, place.y, 0}));
}

size_t pinhole_residuals(const PinholeEstimate *estimate, const Pinhole *camera, double *residuals)
{
    const double *values = estimate->values;
    const bool has_marks = estimate->mark_count > 0;
    const double zoom_spread = estimate->is_focal_length_known ? 0.01 : has_marks ? 0.5 : 0.2;
    const double shift_spread = estimate->is_size_known ? 0.005 : 0.12;
    size_t count = 0;
    residuals[count++] = softened_residual(values[PINHOLE_ZOOM] / zoom_spread);
    // Softened, since a picture may have been cropped.
    residuals[count++] = softened_residual(values[PINHOLE_SHIFT_U] / shift_spread);
    residuals[count++] = softened_residual(values[PINHOLE_SHIFT_V] / shift_spread);
    residuals[count++] = softened_residual(camera->axes.left.z / (has_marks ? 0.05 : 0.02));
    if (!has_marks) {
        residuals[count++] = softened_residual(
            portable_log(greater(values[PINHOLE_HEIGHT], 1e-3) / USUAL_HEIGHT) / HEIGHT_LOG_SPREAD);
        residuals[count++] = softened_residual((values[PINHOLE_TILT] - USUAL_TILT) / TILT_SPREAD);
    }
    for (size_t i = 0; i < estimate->mark_count; i++) {
        const Point error = pinhole_mark_error(estimate, camera, &estimate->marks[i]);
        residuals[count++] = error.x / (MARK_SPREAD * estimate->diagonal);
        residuals[count++] = error.y / (MARK_SPREAD * estimate->diagonal);
    }
    return count;
}
