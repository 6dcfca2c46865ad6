#include "synthesis/photo/floor_marks.h"

#include "synthesis/photo/damped_fit.h"

#include <stdlib.h>

enum { LEAST_MARKS = 4, MOST_MARKS = 200, HOMOGRAPHY_UNKNOWN_COUNT = 8 };

// A mark's error, in diagonals of the picture.
static const double CHECKED_ERROR = 0.002;
static const double NOTED_ERROR = 0.006;
static const double REFUSED_ERROR = 0.025;

static const double HIGHEST_CAMERA = 100;   // m
static const double THINNEST_SPREAD = 0.01; // across the marks' main direction, over that along it

static Point mark_point(const FloorMark *mark, bool is_on_floor)
{
    return is_on_floor ? mark->on_floor : (Point){mark->u, mark->v};
}

typedef struct {
    Point mean;
    double along, across; // standard deviations
} MarkSpread;

static MarkSpread spread_without(const FloorMark *marks, size_t count, size_t left_out,
                                 bool is_on_floor)
{
    const double share = 1 / (double)(left_out < count ? count - 1 : count);
    MarkSpread spread = {0};
    for (size_t i = 0; i < count; i++)
        spread.mean =
            point_step(spread.mean, mark_point(&marks[i], is_on_floor), i == left_out ? 0 : share);
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (size_t i = 0; i < count; i++) {
        const Point offset = point_minus(mark_point(&marks[i], is_on_floor), spread.mean);
        const double weight = i == left_out ? 0 : share;
        xx += weight * offset.x * offset.x;
        xy += weight * offset.x * offset.y;
        yy += weight * offset.y * offset.y;
    }
    const double gap = sqrt((xx - yy) * (xx - yy) + 4 * xy * xy);
    spread.along = sqrt((xx + yy + gap) / 2);
    spread.across = sqrt(greater(xx + yy - gap, 0) / 2);
    return spread;
}

// Four marks with no three on a line exist unless all the marks, or all but one, are on a line.
static bool check_layout(const FloorMark *marks, size_t count, bool is_on_floor, Error *error)
{
    const char *where = is_on_floor ? "on the floor" : "in the picture";
    for (size_t i = 0; i < count; i++) {
        const Point point = mark_point(&marks[i], is_on_floor);
        if (!(fabs(point.x) + fabs(point.y) <= 2.0 * MAX_PLAN_COORDINATE))
            return FAIL(error, FAULT_DATA,
                        "the mark on line %u is too far out %s; give pixels and metres",
                        marks[i].line, where);
        for (size_t j = 0; j < i; j++) {
            if (point_distance(point, mark_point(&marks[j], is_on_floor)) < 1e-6)
                return FAIL(error, FAULT_DATA,
                            "the marks on lines %u and %u are at the same place %s; correct or "
                            "remove one of them",
                            marks[j].line, marks[i].line, where);
        }
    }
    for (size_t left_out = count + 1; left_out-- > 0;) {
        const MarkSpread spread = spread_without(marks, count, left_out, is_on_floor);
        if (spread.across > (is_on_floor ? 1 : 0.5) * THINNEST_SPREAD * spread.along)
            continue;
        error_set(error, FAULT_DATA, "the marks lie on one line %s", where);
        if (left_out < count)
            error_append(error, ", except the one on line %u", marks[left_out].line);
        error_append(error, "; give four of which no three are in line, such as a rug's corners");
        return false;
    }
    return true;
}

// From the floor to the picture, each taken about its marks' mean and in units of their spread.
typedef struct {
    const FloorMark *marks;
    size_t count;
    MarkSpread floor, picture;
    double h[HOMOGRAPHY_UNKNOWN_COUNT]; // by rows; the ninth is 1
} Homography;

static Point normalised(const Homography *map, size_t mark, bool is_on_floor)
{
    const MarkSpread *spread = is_on_floor ? &map->floor : &map->picture;
    return point_step((Point){0, 0},
                      point_minus(mark_point(&map->marks[mark], is_on_floor), spread->mean),
                      1 / spread->along);
}

static double relative_depth(const Homography *map, Point place)
{
    return map->h[6] * place.x + map->h[7] * place.y + 1;
}

static size_t homography_residuals(void *context, double *residuals)
{
    const Homography *map = context;
    const double *h = map->h;
    for (size_t i = 0; i < map->count; i++) {
        const Point place = normalised(map, i, true);
        const Point pixel = normalised(map, i, false);
        const double depth = relative_depth(map, place);
        residuals[2 * i] = h[0] * place.x + h[1] * place.y + h[2] - pixel.x * depth;
        residuals[2 * i + 1] = h[3] * place.x + h[4] * place.y + h[5] - pixel.y * depth;
    }
    return 2 * map->count;
}

static Homography homography_of(const FloorMark *marks, size_t count)
{
    Homography map = {.marks = marks,
                      .count = count,
                      .floor = spread_without(marks, count, count, true),
                      .picture = spread_without(marks, count, count, false)};
    double *unknowns[HOMOGRAPHY_UNKNOWN_COUNT];
    for (size_t i = 0; i < HOMOGRAPHY_UNKNOWN_COUNT; i++)
        unknowns[i] = &map.h[i];
    damped_fit(
        &(DampedProblem){unknowns, HOMOGRAPHY_UNKNOWN_COUNT, 2 * count, homography_residuals, &map},
        20, 1e-16);
    return map;
}

// The homography's columns are the floor's axes and origin as the camera sees them (Zhang, 2000).
static void start_from(const Homography *map, double zoom, PinholeEstimate *camera)
{
    const double focal_length = camera->expected_focal_length * portable_exp(zoom);
    const Point shift = point_minus(map->picture.mean, camera->middle);
    SpaceVector columns[3]; // ahead, left and up
    for (size_t i = 0; i < 3; i++) {
        const double depth = i < 2 ? map->h[6 + i] : 1;
        columns[i] =
            (SpaceVector){depth, -(map->h[i] * map->picture.along + shift.x * depth) / focal_length,
                          -(map->h[3 + i] * map->picture.along + shift.y * depth) / focal_length};
    }
    const SpaceVector x = space_unit(columns[0]);
    const SpaceVector z = space_unit(space_cross(columns[0], columns[1]));
    const SpaceVector y = space_cross(z, x);
    const SpaceVector at = space_scaled(
        columns[2], -map->floor.along / sqrt(space_length(space_cross(columns[0], columns[1]))));
    camera->first_axes = (SpaceAxes){{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
    camera->origin = map->floor.mean;
    memset(camera->values, 0, sizeof camera->values);
    camera->values[PINHOLE_X] = space_dot(at, x);
    camera->values[PINHOLE_Y] = space_dot(at, y);
    camera->values[PINHOLE_HEIGHT] = space_dot(at, z);
    camera->values[PINHOLE_ZOOM] = zoom;
}

static size_t camera_residuals(void *context, double *residuals)
{
    const Pinhole camera = pinhole_of(context);
    return pinhole_residuals(context, &camera, residuals);
}

static DampedResult refine(PinholeEstimate *camera, bool holds_zoom)
{
    double *unknowns[PINHOLE_UNKNOWN_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < PINHOLE_UNKNOWN_COUNT; i++) {
        if (i != PINHOLE_ZOOM || !holds_zoom)
            unknowns[count++] = &camera->values[i];
    }
    return damped_fit(&(DampedProblem){unknowns, count,
                                       PINHOLE_UNKNOWN_COUNT + 2 * camera->mark_count,
                                       camera_residuals, camera},
                      60, 1e-6);
}

typedef struct {
    PinholeEstimate camera;
    bool is_mirrored;
    double cost, worst_error; // infinite if no camera sees all the marks
} MarkedCamera;

static MarkedCamera camera_from(const FloorMark *marks, size_t count, PinholeEstimate camera)
{
    static const double FIRST_ZOOMS[] = {0, -0.6, 1};
    MarkedCamera best = {.camera = camera, .cost = INFINITY, .worst_error = INFINITY};
    const Homography map = homography_of(marks, count);
    for (size_t i = 0; i < count; i++) {
        if (!(relative_depth(&map, normalised(&map, i, true)) > 0))
            return best;
    }
    camera.marks = marks;
    camera.mark_count = count;
    for (size_t i = 0; i < COUNT_OF(FIRST_ZOOMS); i++) {
        start_from(&map, FIRST_ZOOMS[i], &camera);
        const double cost = refine(&camera, false).cost;
        if (cost < best.cost)
            best = (MarkedCamera){camera, camera.values[PINHOLE_HEIGHT] <= 0, cost, 0};
    }
    const Pinhole found = pinhole_of(&best.camera);
    for (size_t i = 0; i < count; i++) {
        const Point error = pinhole_mark_error(&best.camera, &found, &marks[i]);
        best.worst_error = greater(best.worst_error, sqrt(point_dot(error, error)));
    }
    return best;
}

// Least squares spreads one mark's error over the others, so the worst mark is taken to be the one
// without which the rest agree best. Returns its error, or 0 if the rest disagree too.
static double describe_worst(const FloorMark *marks, size_t count, const PinholeEstimate *assumed,
                             Text *words)
{
    FloorMark *rest = NEW(FloorMark, count);
    MarkedCamera best = {.cost = INFINITY, .worst_error = INFINITY};
    size_t worst = 0;
    for (size_t i = 0; count > LEAST_MARKS && i < count; i++) {
        memcpy(rest, marks, count * sizeof *marks);
        rest[i] = rest[count - 1];
        const MarkedCamera tried = camera_from(rest, count - 1, *assumed);
        if (!tried.is_mirrored && tried.cost < best.cost) {
            best = tried;
            worst = i;
        }
    }
    double pixels = 0;
    if (best.worst_error <= REFUSED_ERROR * assumed->diagonal) {
        const Pinhole camera = pinhole_of(&best.camera);
        const Point error = pinhole_mark_error(&best.camera, &camera, &marks[worst]);
        pixels = sqrt(point_dot(error, error));
        text_print(words,
                   "the mark on line %u is %.0f pixels from where the other marks put it; check "
                   "its pixel and its place",
                   marks[worst].line, pixels);
    }
    free(rest);
    return pixels;
}

static bool check_agreement(const FloorMark *marks, size_t count, const PinholeEstimate *assumed,
                            const MarkedCamera *found, Text *notes, Error *error)
{
    const bool is_close = found->worst_error <= REFUSED_ERROR * assumed->diagonal;
    if (is_close && found->is_mirrored)
        return FAIL(error, FAULT_DATA,
                    "the marks are mirrored, as if the camera were under the floor; seen from "
                    "above, y must be anticlockwise from x, and v counts down from the picture's "
                    "top, so swap x and y or negate one of them");
    if (is_close && found->camera.values[PINHOLE_HEIGHT] > HIGHEST_CAMERA)
        return FAIL(error, FAULT_DATA,
                    "the marks put the camera %.0f m above the floor, and the limit is %g; give x "
                    "and y in metres",
                    found->camera.values[PINHOLE_HEIGHT], HIGHEST_CAMERA);
    if (found->worst_error <= CHECKED_ERROR * assumed->diagonal)
        return true;
    Text words = {0};
    const double astray = describe_worst(marks, count, assumed, &words);
    if (astray == 0)
        text_print(&words, "check that each pixel is paired with its own place, that all are on "
                           "the floor, and that x and y have one unit");
    const bool is_poor = found->worst_error > NOTED_ERROR * assumed->diagonal;
    const bool ok = is_close && !(is_poor && astray > 2 * REFUSED_ERROR * assumed->diagonal);
    if (!ok)
        error_set(error, FAULT_DATA, "no camera above the floor could see these marks: %s",
                  text_string(&words));
    else if (is_poor || astray > REFUSED_ERROR * assumed->diagonal)
        text_print(notes, "the marks fit a camera only to %.0f pixels: %s\n", found->worst_error,
                   text_string(&words));
    text_free(&words);
    return ok;
}

bool floor_marks_find_camera(const FloorMark *marks, size_t count, PinholeEstimate *camera,
                             bool *is_settled, Text *notes, Error *error)
{
    if (count < LEAST_MARKS || count > MOST_MARKS)
        return FAIL(error, FAULT_DATA,
                    "the number of marks is %zu; give at least four, and at most %d, spread over "
                    "the floor",
                    count, MOST_MARKS);
    if (!check_layout(marks, count, true, error) || !check_layout(marks, count, false, error))
        return false;
    const MarkedCamera found = camera_from(marks, count, *camera);
    if (!check_agreement(marks, count, camera, &found, notes, error))
        return false;
    *camera = found.camera;
    // Settled if a focal length that is 10% longer is two standard deviations off.
    PinholeEstimate longer = found.camera;
    longer.values[PINHOLE_ZOOM] += 0.1;
    *is_settled = refine(&longer, true).cost > found.cost + 4;
    return true;
}
