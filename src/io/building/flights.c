// The table of stairs, ramps and escalators.
#include "base/choice.h"
#include "io/building/building.h"
#include "io/table/fields.h"
#include "math/geometry/point.h"

// m. An end may be drawn this far from the outline of its level.
static const double ON_OUTLINE = 0.1;
static const double SHORTEST_FLIGHT = 0.5;

// The least cosine between a flight's side and the way straight out from an end.
static const double MOST_ASKEW = 0.3;

static const char *const KINDS[] = {"stairs", "ramp", "escalator", NULL};
static const char *const END_NAMES[] = {"bottom", "top"};

enum { NAME, FROM, TO, BOTTOM, TOP, KIND, FIELD_COUNT };

static const Field FIELDS[FIELD_COUNT] = {
    [NAME] = {"name", .is_words = true},
    [FROM] = {"from", .is_words = true, .is_required = true},
    [TO] = {"to", .is_words = true, .is_required = true},
    [BOTTOM] = {"bottom", .is_words = true, .is_required = true},
    [TOP] = {"top", .is_words = true, .is_required = true},
    [KIND] = {"kind", .is_words = true},
};

static Point middle_of(FlightEnd end)
{
    return point_toward(end.left, end.right, 0.5);
}

// How far the point lies beyond the end, in the direction of going up.
static double beyond(FlightEnd end, Point point)
{
    return ((end.right.x - end.left.x) * (point.y - end.left.y) -
            (end.right.y - end.left.y) * (point.x - end.left.x)) /
           point_distance(end.left, end.right);
}

double flight_length(const Flight *flight)
{
    return point_distance(middle_of(flight->ends[FLIGHT_BOTTOM]),
                          middle_of(flight->ends[FLIGHT_TOP]));
}

double flight_share_at(const Flight *flight, Point point)
{
    const double behind = fmax(beyond(flight->ends[FLIGHT_BOTTOM], point), 0);
    const double ahead = fmax(-beyond(flight->ends[FLIGHT_TOP], point), 0);
    return behind > 0 ? behind / (behind + ahead) : 0;
}

FlightEnd flight_line_in_from(const Flight *flight, FlightEndName end, double metres)
{
    const FlightEnd own = flight->ends[end];
    const FlightEnd other = flight->ends[1 - end];
    if (metres >= 0)
        return (FlightEnd){
            own.level, point_toward(own.left, other.left, metres / fabs(beyond(own, other.left))),
            point_toward(own.right, other.right, metres / fabs(beyond(own, other.right)))};
    const double share =
        (end == FLIGHT_BOTTOM ? metres : -metres) / point_distance(own.left, own.right);
    const Point step = {(own.left.y - own.right.y) * share, (own.right.x - own.left.x) * share};
    return (FlightEnd){own.level,
                       {own.left.x + step.x, own.left.y + step.y},
                       {own.right.x + step.x, own.right.y + step.y}};
}

FlightEnd flight_middle(const Flight *flight)
{
    const FlightEnd bottom = flight->ends[FLIGHT_BOTTOM];
    const FlightEnd top = flight->ends[FLIGHT_TOP];
    return (FlightEnd){top.level, point_toward(bottom.left, top.left, 0.5),
                       point_toward(bottom.right, top.right, 0.5)};
}

double flight_height_at(const Building *building, const Flight *flight, Point point)
{
    const double bottom = building->levels[flight->ends[FLIGHT_BOTTOM].level].elevation;
    const double top = building->levels[flight->ends[FLIGHT_TOP].level].elevation;
    return bottom + (top - bottom) * flight_share_at(flight, point);
}

static bool read_edge(const char *wkt, FlightEnd *end, Error *error)
{
    Pool pool = {0};
    Polyline line;
    bool ok = polyline_parse_line("the line", wkt, &pool, &line, error);
    if (ok) {
        end->left = line.segments[0].from;
        end->right = line.segments[line.count - 1].to;
        ok = line.length < point_distance(end->left, end->right) + 0.01 ||
             FAIL(error, FAULT_DATA, "the line bends; give a straight edge, by its two ends");
    }
    pool_free(&pool);
    return ok;
}

static void swap_sides(FlightEnd *end)
{
    *end = (FlightEnd){end->level, end->right, end->left};
}

static bool settle_sides(Flight *flight, Error *error)
{
    FlightEnd *bottom = &flight->ends[FLIGHT_BOTTOM];
    FlightEnd *top = &flight->ends[FLIGHT_TOP];
    if (beyond(*bottom, middle_of(*top)) < 0)
        swap_sides(bottom);
    if (beyond(*top, middle_of(*bottom)) > 0)
        swap_sides(top);
    const Segment sides[] = {{bottom->left, top->left}, {bottom->right, top->right}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const double run = fmin(beyond(*bottom, sides[i].to), -beyond(*top, sides[i].from));
        if (run < SHORTEST_FLIGHT || run < MOST_ASKEW * point_distance(sides[i].from, sides[i].to))
            return FAIL(
                error, FAULT_DATA,
                "its two edges must face each other, at least %g m apart on the plan; where "
                "stairs turn, make the landing a level with a flight on either side",
                SHORTEST_FLIGHT);
    }
    return true;
}

static double distance_from_outline(const Level *level, FlightEnd end)
{
    double farthest = 0;
    for (int tenth = 1; tenth < 10; tenth += 2)
        farthest =
            fmax(farthest,
                 polyline_distance(&level->area, point_toward(end.left, end.right, tenth / 10.0)));
    return farthest;
}

static bool check_end(const Building *building, const Flight *flight, FlightEndName which,
                      Error *error)
{
    const FlightEnd end = flight->ends[which];
    const Level *level = &building->levels[end.level];
    const Level *other = &building->levels[flight->ends[1 - which].level];
    const double distance = distance_from_outline(level, end);
    const bool fits_swapped = distance_from_outline(other, end) <= ON_OUTLINE &&
                              distance_from_outline(level, flight->ends[1 - which]) <= ON_OUTLINE;
    if (distance > ON_OUTLINE)
        return FAIL(
            error, FAULT_DATA,
            "it does not touch the floor: its %s edge lies up to %.2f m from the outline of "
            "level '%s'; %s",
            END_NAMES[which], distance, level->name,
            fits_swapped
                ? "it lies on the other level's, so are bottom and top swapped? The bottom is the "
                  "lower edge, whichever level is `from`"
                : "move it onto that outline, or cut the flight out of the level as a hole");
    const Point landing = point_toward(middle_of(end), middle_of(flight->ends[1 - which]),
                                       -2 * ON_OUTLINE / flight_length(flight));
    return polyline_contains(&level->area, landing) ||
           FAIL(error, FAULT_DATA,
                "there is no floor on level '%s' to step onto from its %s edge, at (%.2f, %.2f); a "
                "flight must lead away from the floor, as into a stairwell",
                level->name, END_NAMES[which], landing.x, landing.y);
}

static bool read_cells(const Building *building, const Table *table, const FieldValues *fields,
                       size_t row, Flight *flight, Error *error)
{
    uint32_t levels[2];
    for (int i = 0; i < 2; i++) {
        if (!building_find_level(building, fields[FROM + i].words[row], &levels[i], error))
            return table_fail_at(table, row, fields[FROM + i].column, error);
        if (!read_edge(fields[BOTTOM + i].words[row], &flight->ends[i], error))
            return table_fail_at(table, row, fields[BOTTOM + i].column, error);
    }
    const bool starts_above =
        building->levels[levels[0]].elevation > building->levels[levels[1]].elevation;
    flight->entry = starts_above ? FLIGHT_TOP : FLIGHT_BOTTOM;
    flight->ends[flight->entry].level = levels[0];
    flight->ends[1 - flight->entry].level = levels[1];
    unsigned kind = FLIGHT_STAIRS;
    const char *word = field_words(&fields[KIND], row);
    if (*word != '\0' && !choice_parse(word, KINDS, &kind, error))
        return table_fail_at(table, row, fields[KIND].column, error);
    flight->kind = kind;
    return true;
}

bool building_read_flights(Building *building, const Table *table, Pool *pool, Text *notes,
                           Error *error)
{
    if (table_rows(table) > MAX_FLIGHTS)
        return FAIL(error, FAULT_DATA, "%s: it lists %zu flights, over the limit of %d",
                    table->name, table_rows(table), MAX_FLIGHTS);
    FieldValues fields[FIELD_COUNT];
    if (!fields_read(table, FIELDS, FIELD_COUNT, fields, pool, notes, error))
        return false;
    building->flights = POOL_NEW(pool, Flight, table_rows(table));
    for (size_t row = 0; row < table_rows(table); row++) {
        Flight *flight = &building->flights[building->flight_count++];
        const char *name = field_words(&fields[NAME], row);
        flight->has_name = *name != '\0';
        flight->name = *name != '\0' ? pool_copy(pool, name) : pool_print(pool, "%zu", row + 1);
        flight->source =
            pool_print(pool, "%s:%u: '%.60s'", table->name, table->lines.items[row], flight->name);
        if (!read_cells(building, table, fields, row, flight, error))
            return false;
        if (!settle_sides(flight, error) || !check_end(building, flight, FLIGHT_BOTTOM, error) ||
            !check_end(building, flight, FLIGHT_TOP, error))
            return FAIL_AT(error, "%s", flight->source);
    }
    return true;
}

bool building_parse(Building *building, const char *levels, const char *stairs,
                    TableOptions options, Pool *pool, Error *error)
{
    *building = (Building){0};
    if (levels == NULL)
        return true;
    Table level_table;
    Table flight_table = {0};
    Text unheeded = {0};
    const bool ok = table_parse(&level_table, "world.levels", levels, options, error) &&
                    building_read_levels(building, &level_table, pool, &unheeded, error) &&
                    (stairs == NULL ||
                     (table_parse(&flight_table, "world.stairs", stairs, options, error) &&
                      building_read_flights(building, &flight_table, pool, &unheeded, error)));
    table_free(&level_table);
    table_free(&flight_table);
    text_free(&unheeded);
    return ok;
}
