// Scores are like logarithms of odds. Their weights and the typical sizes are assumed.
#include "synthesis/scan/upright.h"

#include "base/maths.h"

const char *const SCAN_UP_NAMES[] = {"y", "z", "-y", "-z", NULL};
const char *const SCAN_UNIT_NAMES[] = {"m", "cm", "mm", "in", "ft", NULL};
const double SCAN_UNIT_METRES[SCAN_UNIT_COUNT] = {1, 0.01, 0.001, 0.0254, 0.3048};

static const double UP_PRIORS[][SCAN_UP_COUNT] = {
    [CONVENTION_NONE] = {0, 0, 0.2, -1.5, -1.3},
    [CONVENTION_MOSTLY_Y] = {0, 0.5, 0, -1.5, -1.3},
    [CONVENTION_GLTF] = {0, 1.3, 0, -1.5, -1.3},
};
static const double UNIT_PRIORS[SCAN_UNIT_COUNT] = {0, -1.5, -1.5, -2.5, -2.5};
static const double GLTF_METRES_PRIOR = 2;

static const double CLEAR_UP_LEAD = 0.4;
static const double CLEAR_UNIT_LEAD = 1;
static const double UNLIKE_A_ROOM = -10;

static const double BARE = 0.002;           // of the surfaces, above a floor with nothing on it
static const double LEAST_FREE_FLOOR = 0.5; // m2
static const double LEAST_ROOM_FLOOR = 3.5; // m2, where nothing is as high as a room
static const double LOWEST_CEILING = 1.6;   // m
static const double WIDEST_FLOOR = 500;     // m

#define NO_FLOOR "the scan has no floor: "

const char *scan_unit_name(double metres)
{
    size_t best = 0;
    for (size_t i = 1; i < SCAN_UNIT_COUNT; i++)
        best =
            fabs(SCAN_UNIT_METRES[i] - metres) < fabs(SCAN_UNIT_METRES[best] - metres) ? i : best;
    return SCAN_UNIT_NAMES[best];
}

Vec3 scan_up_direction(ScanUp up)
{
    static const Vec3 DIRECTIONS[SCAN_UP_COUNT] = {
        {0, 0, 1}, {0, 1, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, -1}};
    return DIRECTIONS[up];
}

// The index of the greatest, other than `except`.
static size_t best_of(const double *scores, size_t count, size_t except)
{
    size_t best = except == 0 ? 1 : 0;
    for (size_t i = 0; i < count; i++)
        best = i != except && scores[i] > scores[best] ? i : best;
    return best;
}

// Student's t with 4 degrees of freedom in the logarithm, so that an odd room is not ruled out.
static double likeness(double value, double typical, double spread)
{
    const double t = portable_log(value / typical) / spread;
    return -2.5 * portable_log(1 + t * t / 4);
}

static bool is_room_sized(const FloorGuess *floor, double unit)
{
    const double area = floor->area * unit * unit;
    if (area > WIDEST_FLOOR * WIDEST_FLOOR || area * (1 - floor->covered_share) < LEAST_FREE_FLOOR)
        return false;
    return floor->height * unit >= LOWEST_CEILING ||
           (area >= LEAST_ROOM_FLOOR && floor->ceiling_cover < 0.7);
}

static double unit_score(const FloorGuess *floor, double unit)
{
    if (!is_room_sized(floor, unit))
        return -INFINITY;
    double score = likeness(sqrt(floor->area) * unit, 5, 0.8);
    const double height = floor->height * unit;
    if (floor->ceiling_cover > 0.5)
        score += likeness(height, 2.8, 0.25);
    else if (floor->share_above >= BARE)
        score += fmax(likeness(height, 2.5, 0.25), likeness(height, 1.5, 0.8) - 1);
    if (!isnan(floor->furniture_height))
        score += 1.5 * likeness(floor->furniture_height * unit, 0.62, 0.3);
    return score;
}

static void score_units(const FloorGuess *floor, ScanConvention convention, double *scores)
{
    for (size_t i = 0; i < SCAN_UNIT_COUNT; i++)
        scores[i] = unit_score(floor, SCAN_UNIT_METRES[i]) + UNIT_PRIORS[i];
    scores[0] += convention == CONVENTION_GLTF ? GLTF_METRES_PRIOR : 0;
}

// A table's top or a ceiling is level too, but has much under it.
static bool is_at_bottom(const FloorGuess *floor)
{
    return floor->area > 0 && floor->share_below <= floor->share_above + BARE &&
           floor->share_below < fmax(fmin(0.12, 2 * floor->share), 1.5 * floor->share);
}

// A wall of a room whose floor is missing would make the floor of a narrow, high room, but one that
// lacks a long wall.
static bool is_wall_of_floorless_room(const FloorGuess *floor)
{
    return floor->depth < 0.95 * floor->height &&
           floor->ends_share * floor->depth < 1.3 * floor->share * floor->height &&
           (floor->ceiling_cover > 0.5 || isnan(floor->furniture_height));
}

// A floor is large and level, has the room's contents close over it, and gives the room usual
// sizes. That tells it from a wall and from the ceiling, which are just as flat.
static double up_score(const FloorGuess *floor, ScanUp up, ScanConvention convention, double unit)
{
    double sizes[SCAN_UNIT_COUNT];
    score_units(floor, CONVENTION_NONE, sizes);
    if (unit == 0)
        unit = SCAN_UNIT_METRES[best_of(sizes, SCAN_UNIT_COUNT, SIZE_MAX)];
    const double ceiling =
        floor->ceiling_cover > 0.5 ? likeness(floor->height * unit, 2.65, 0.17) : 0;
    const double tilt = vec3_length(vec3_cross(floor->normal, scan_up_direction(up)));
    return UP_PRIORS[convention][up] + 0.5 * portable_log(floor->share * floor->level_share) -
           1.5 * portable_log(floor->contents_height) - 4 * floor->share_below -
           0.5 * floor->ceiling_cover - 7 * tilt + 0.15 * fmax(unit_score(floor, unit), -5) +
           0.5 * fmax(ceiling, -3);
}

// A scan is seldom upside down, and a ceiling whose floor is missing looks much the same.
static bool is_believable(const FloorGuess *floor, ScanUp up)
{
    return is_at_bottom(floor) && !is_wall_of_floorless_room(floor) &&
           (up == SCAN_UP_Y || up == SCAN_UP_Z ||
            (floor->furniture_height > 0 &&
             (floor->contents_height < 0.4 * floor->height || floor->share > 0.35)));
}

// `rival` is an axis that would do nearly as well, if there is one.
static bool choose_up(const SurfacePatches *patches, ScanConvention convention, Upright *upright,
                      ScanUp *rival, Error *error)
{
    FloorGuess floors[SCAN_UP_COUNT] = {0};
    double scores[SCAN_UP_COUNT] = {-INFINITY};
    for (ScanUp up = SCAN_UP_Y; up < SCAN_UP_COUNT; up++) {
        floors[up] = floor_guess(patches, scan_up_direction(up));
        scores[up] = is_believable(&floors[up], up)
                         ? up_score(&floors[up], up, convention, upright->unit)
                         : -INFINITY;
    }
    const size_t best = best_of(scores, SCAN_UP_COUNT, SIZE_MAX);
    const size_t second = best_of(scores, SCAN_UP_COUNT, best);
    if (best == SCAN_UP_UNKNOWN)
        return FAIL(error, FAULT_DATA,
                    NO_FLOOR "no large level surface lies at its bottom, with y or z up; scan more "
                             "of the floor, or level the scan and give --up");
    upright->up = (ScanUp)best;
    upright->floor = floors[best];
    *rival = scores[best] - scores[second] < CLEAR_UP_LEAD ? (ScanUp)second : SCAN_UP_UNKNOWN;
    return floors[best].share_above >= BARE ||
           (convention == CONVENTION_GLTF && best == SCAN_UP_Y) ||
           FAIL(error, FAULT_DATA,
                NO_FLOOR "it is one flat surface with nothing on it, like a wall; if that is the "
                         "floor, give --up %s",
                SCAN_UP_NAMES[best - 1]);
}

static bool take_given_up(const SurfacePatches *patches, ScanConvention convention,
                          Upright *upright, Error *error)
{
    Upright found = *upright;
    ScanUp rival = SCAN_UP_UNKNOWN;
    if (choose_up(patches, convention, &found, &rival, error) && found.up != upright->up &&
        rival != upright->up)
        upright->likelier_up = found.up;
    upright->floor = floor_guess(patches, scan_up_direction(upright->up));
    return is_at_bottom(&upright->floor) ||
           FAIL(error, FAULT_DATA,
                NO_FLOOR "with %s up, no large level surface lies at its bottom; leave out --up, "
                         "or scan more of the floor",
                SCAN_UP_NAMES[upright->up - 1]);
}

static bool check_given_unit(const Upright *upright, Error *error)
{
    const double unit = upright->unit;
    return is_room_sized(&upright->floor, unit) ||
           FAIL(error, FAULT_DATA,
                NO_FLOOR "in that unit its lowest level surface has %.3g m2 and the whole is %.3g "
                         "m high, which is no room; check --unit",
                upright->floor.area * unit * unit, upright->floor.height * unit);
}

// `rival` is a unit that would do nearly as well, or stays 0.
static bool choose_unit(ScanConvention convention, Upright *upright, double *rival, Error *error)
{
    double scores[SCAN_UNIT_COUNT];
    score_units(&upright->floor, convention, scores);
    const size_t best = best_of(scores, SCAN_UNIT_COUNT, SIZE_MAX);
    const size_t second = best_of(scores, SCAN_UNIT_COUNT, best);
    upright->unit = SCAN_UNIT_METRES[best];
    if (isinf(scores[best]))
        return FAIL(error, FAULT_DATA,
                    NO_FLOOR "in no unit is there room to stand on its lowest level surface; scan "
                             "the whole room, or scale the scan to metres");
    // With no furniture to go by, a hall in metres is just like a room in feet.
    const bool may_be_hall = second == 0 && isnan(upright->floor.furniture_height);
    if (scores[best] - scores[second] < (may_be_hall ? 3 : 1) * CLEAR_UNIT_LEAD)
        *rival = SCAN_UNIT_METRES[second];
    return scores[best] > UNLIKE_A_ROOM ||
           FAIL(error, FAULT_DATA,
                NO_FLOOR "its sizes are like a room's in no unit; if it is a room, give --unit");
}

bool upright_choose(const SurfacePatches *patches, ScanConvention convention, ScanOptions options,
                    Upright *upright, Error *error)
{
    *upright = (Upright){.up = options.up, .unit = options.unit};
    if (patches->flat_count <= patches->count / 10)
        return FAIL(error, FAULT_DATA,
                    NO_FLOOR "its points are too few or too scattered to form a flat surface; scan "
                             "the room again, or export more of its points");
    ScanUp other_up = SCAN_UP_UNKNOWN;
    double other_unit = 0;
    if (!(options.up != SCAN_UP_UNKNOWN
              ? take_given_up(patches, convention, upright, error)
              : choose_up(patches, convention, upright, &other_up, error)) ||
        !(options.unit > 0 ? check_given_unit(upright, error)
                           : choose_unit(convention, upright, &other_unit, error))) {
        if (upright->likelier_up != SCAN_UP_UNKNOWN)
            error_append(error, ". It looks more like a room with --up %s",
                         SCAN_UP_NAMES[upright->likelier_up - 1]);
        return false;
    }
    if (other_up != SCAN_UP_UNKNOWN)
        return FAIL(error, FAULT_DATA,
                    "it is unclear which way is up, since two of its sides could be the floor; "
                    "give --up %s or --up %s",
                    SCAN_UP_NAMES[upright->up - 1], SCAN_UP_NAMES[other_up - 1]);
    return other_unit == 0 ||
           FAIL(error, FAULT_DATA,
                "the unit is unclear, since the scan is %.0f high and about %.0f across; give "
                "--unit %s or --unit %s",
                upright->floor.height, sqrt(upright->floor.area), scan_unit_name(upright->unit),
                scan_unit_name(other_unit));
}
