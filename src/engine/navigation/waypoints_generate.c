// Makes waypoints from a floor plan alone.
#include "engine/navigation/waypoints.h"

#include "engine/navigation/parts.h"

#include <stdlib.h>

static const float LEAST_SPACING = 3.0F; // m
static const float ROOMY = 0.8F;         // m from any wall: keeps waypoints out of aisles and doors
static const float NORMAL_RADIUS = 2.0F; // m, where there is room
static const float STOP_RADIUS = 4.0F;
static const double AREA_A_WAYPOINT = 2500; // m2, on a large site

enum { FEWEST_BY_SIZE = 25, MOST_FINELY_PLACED = 1000 };

typedef struct {
    Vec2 at;
    float clearance;
    uint32_t part; // of the floor; places in one part can reach each other
} WaypointCandidate;

typedef LIST(WaypointCandidate) WaypointCandidates;

static void sample_floor(const Roadmap *map, const Outline *floor, float step, float widest,
                         WaypointCandidates *places)
{
    const Vec2 size = vec_sub(floor->high, floor->low);
    // Odd counts put a sample on the middle line of a symmetric room or corridor.
    const uint32_t columns = (uint32_t)(size.x / step) | 1;
    const uint32_t rows = (uint32_t)(size.y / step) | 1;
    const float stride = size.x / (float)columns + 4 * map->slack;
    for (uint32_t row = 0; row < rows; row++) {
        float most = widest; // a wall is no farther than from the last sample, and the way between
        for (uint32_t column = 0; column < columns; column++) {
            const Vec2 at = {floor->low.x + size.x * ((float)column + 0.5F) / (float)columns,
                             floor->low.y + size.y * ((float)row + 0.5F) / (float)rows};
            most = min_float(most + stride, widest);
            if (!roadmap_fits(map, at))
                continue;
            most = edge_grid_clearance(&map->walls, at, most, NULL);
            LIST_PUSH(*places, (WaypointCandidate){at, most, 0});
        }
    }
}

static int roomiest_first(const void *left, const void *right)
{
    const WaypointCandidate *a = left;
    const WaypointCandidate *b = right;
    if (a->clearance != b->clearance)
        return a->clearance < b->clearance ? 1 : -1;
    if (a->at.y != b->at.y)
        return a->at.y > b->at.y ? 1 : -1;
    return (a->at.x > b->at.x) - (a->at.x < b->at.x);
}

// The chosen places in each square, as chains of an index plus 1.
typedef struct {
    float squares_per_metre;
    uint32_t columns, rows;
    uint32_t *newest, *older;
} ChosenSquares;

// A wall between two places lets them lie closer, so that a small room can have its own.
static bool is_crowded(const Roadmap *map, const ChosenSquares *squares, uint32_t own,
                       const WaypointCandidate *chosen, Vec2 at, float spacing)
{
    const uint32_t up = squares->columns;
    const uint32_t around[] = {own,          own - 1,      own + 1,      own - up,    own + up,
                               own - up - 1, own - up + 1, own + up - 1, own + up + 1};
    // Distances first, since they cost less than lines of sight.
    for (int pass = 0; pass < 2; pass++) {
        for (size_t k = 0; k < COUNT_OF(around); k++) {
            for (uint32_t i = squares->newest[around[k]]; i > 0; i = squares->older[i - 1]) {
                const float distance = vec_distance(chosen[i - 1].at, at);
                if (pass == 0 ? distance < 0.6F * spacing
                              : distance < spacing && roadmap_is_clear(map, at, chosen[i - 1].at))
                    return true;
            }
        }
    }
    return false;
}

// Chooses places at least `spacing` apart, and stops once there are more than `most`.
static void choose_spaced(const Roadmap *map, const WaypointCandidates *places, float spacing,
                          size_t most, WaypointCandidates *chosen)
{
    const EdgeGrid *walls = &map->walls;
    const float side = max_float(spacing + 4 * map->slack, walls->cell_size);
    const float share = walls->cell_size / side;
    // With an empty square on every side.
    ChosenSquares squares = {1 / side, (uint32_t)((float)walls->columns * share) + 3,
                             (uint32_t)((float)walls->rows * share) + 3,
                             .older = NEW(uint32_t, most + 1)};
    squares.newest = NEW(uint32_t, (size_t)squares.columns * squares.rows);
    const float least_clearance = min_float(ROOMY, 0.6F * places->items[0].clearance);
    chosen->count = 0;
    LIST_RESERVE(*chosen, 1);
    for (size_t i = 0; i < places->count && chosen->count <= most; i++) {
        const WaypointCandidate place = places->items[i];
        const Vec2 offset = vec_sub(place.at, walls->low);
        const uint32_t own =
            (cell_along(offset.y, squares.squares_per_metre, squares.rows - 2) + 1) *
                squares.columns +
            cell_along(offset.x, squares.squares_per_metre, squares.columns - 2) + 1;
        if (place.clearance < least_clearance ||
            is_crowded(map, &squares, own, chosen->items, place.at, spacing))
            continue;
        squares.older[chosen->count] = squares.newest[own];
        LIST_PUSH(*chosen, place);
        squares.newest[own] = (uint32_t)chosen->count;
    }
    free(squares.newest);
    free(squares.older);
}

// The closest spacing that gives no more than `wanted` places.
static void choose_about(const Roadmap *map, const WaypointCandidates *places, size_t wanted,
                         float widest, WaypointCandidates *chosen)
{
    float low = LEAST_SPACING;
    float high = max_float(widest, low);
    for (int halving = 0; halving < 14; halving++) {
        const float middle = sqrtf(low * high);
        choose_spaced(map, places, middle, wanted, chosen);
        if (chosen->count > wanted)
            low = middle;
        else
            high = middle;
    }
    choose_spaced(map, places, high, wanted, chosen);
}

// Returns how many places it dropped.
static size_t keep_largest_part(const Roadmap *map, WaypointCandidates *places)
{
    PathSearch search = {.map = map};
    WaypointCandidate *all = places->items;
    uint32_t *sizes = NEW(uint32_t, places->count);
    PointParts *reached = NEW(PointParts, places->count);
    uint32_t largest = 0;
    for (uint32_t i = 0; i < places->count; i++) {
        reached[i].at = all[i].at;
        uint32_t part = 0; // named after its first place
        while (part < i &&
               !(all[part].part == part && parts_join(map, &reached[i], &reached[part]) &&
                 (map->sheets == NULL || search_to_point(&search, all[i].at, all[part].at))))
            part++;
        all[i].part = part;
        if (++sizes[part] > sizes[largest])
            largest = part;
    }
    const size_t before = places->count;
    places->count = 0;
    for (size_t i = 0; i < before; i++) {
        if (all[i].part == largest)
            all[places->count++] = all[i];
        free(reached[i].parts.items);
    }
    free(reached);
    free(sizes);
    search_free(&search);
    return before - places->count;
}

// Each next stop is the waypoint that best combines room with distance from the earlier stops.
static void choose_stops(Waypoints *waypoints, const WaypointCandidates *places, size_t stops)
{
    float *from_stop = NEW(float, places->count);
    size_t best = 0;
    for (size_t made = 0; made < stops; made++) {
        waypoints->list.items[best].is_stop = true;
        const Vec2 newest = places->items[best].at;
        float best_score = -1;
        for (size_t i = 0; i < places->count; i++) {
            const float distance = vec_distance(places->items[i].at, newest);
            from_stop[i] = made == 0 ? distance : min_float(from_stop[i], distance);
            const float room = min_float(places->items[i].clearance, STOP_RADIUS);
            if (room * room * from_stop[i] > best_score) {
                best_score = room * room * from_stop[i];
                best = i;
            }
        }
    }
    free(from_stop);
}

static void make_waypoints(Waypoints *waypoints, const WaypointCandidates *places,
                           const Roadmap *map, double stop_share)
{
    for (size_t i = 0; i < places->count; i++) {
        Text id = {0};
        text_print(&id, "%zu", i);
        LIST_PUSH(waypoints->list, (Waypoint){.id = pool_adopt(&waypoints->pool, id.bytes),
                                              .centre = places->items[i].at,
                                              .attractiveness = 1});
    }
    const double stops = fmax(round(stop_share * (double)places->count), stop_share > 0);
    choose_stops(waypoints, places, (size_t)stops);
    for (size_t i = 0; i < places->count; i++) {
        Waypoint *waypoint = &waypoints->list.items[i];
        waypoint->radius = clamp_float(places->items[i].clearance - map->radius, map->radius,
                                       waypoint->is_stop ? STOP_RADIUS : NORMAL_RADIUS);
    }
}

uint32_t waypoints_suiting(const Outline *floor)
{
    return (uint32_t)fmin(fmax(floor->area / AREA_A_WAYPOINT, FEWEST_BY_SIZE), MAX_WAYPOINTS);
}

bool waypoints_generate(Waypoints *waypoints, const Roadmap *map, const Outline *floor,
                        uint32_t wanted, double stop_share, Text *notes, Error *error)
{
    const Vec2 size = vec_sub(floor->high, floor->low);
    const float even_spacing = max_float((float)sqrt(floor->area / wanted), LEAST_SPACING);
    // Fine enough to find the middle of a corridor, but never over four million samples.
    const float steps_a_spacing = wanted > MOST_FINELY_PLACED ? 8 : 20;
    const float step = max_float(even_spacing / steps_a_spacing, sqrtf(size.x * size.y / 4e6F));
    WaypointCandidates places = {0};
    sample_floor(map, floor, step, even_spacing / 2, &places);
    if (places.count == 0)
        return FAIL(error, FAULT_DATA,
                    "there is no room for a body of radius %g m; are the plan's units metres?",
                    map->radius);
    qsort(places.items, places.count, sizeof(WaypointCandidate), roomiest_first);
    WaypointCandidates chosen = {0};
    choose_about(map, &places, wanted, 2 * vec_length(size), &chosen);
    if (keep_largest_part(map, &chosen) > 0)
        text_print(
            notes,
            "the floor has parts that a body cannot walk between; the crowd uses the largest\n");
    waypoints->sheets = map->sheets;
    make_waypoints(waypoints, &chosen, map, stop_share);
    waypoints_join_nearby(waypoints, map);
    free(places.items);
    free(chosen.items);
    return true;
}
