// The observer's way, as a line with distances along it.
#include "engine/navigation/slope_search.h"
#include "models/street/layout.h"

static const float SHORTEST_WAY = 1;   // m
static const float SAME_POINT = 0.01F; // m

typedef LIST(PathVertex) PathVertices;

// Passing into another sheet gives a leg of no length.
static void add_bend(PathVertices *bends, const Sheets *sheets, Vec2 at, bool is_given)
{
    PathVertex *last = &bends->items[bends->count - 1];
    if (sheets_differ(sheets, last->at, at)) {
        const PathVertex same_place = {at, last->station, is_given};
        LIST_PUSH(*bends, same_place);
        return;
    }
    const float step = vec_distance(last->at, at);
    const PathVertex bend = {at, last->station + step, is_given};
    if (step < SAME_POINT)
        last->is_given |= is_given;
    else
        LIST_PUSH(*bends, bend);
}

// Returns how many of the points it reached.
static uint32_t join_points(PathSearch *search, FloorPoints points, ObserverPath *way, Pool *pool)
{
    PathVertices bends = {0};
    LIST_PUSH(bends, (PathVertex){points.at[0], 0, true});
    uint32_t next = 1;
    for (; next < points.count && way_to_point(search, points.at[next - 1], points.at[next]);
         next++) {
        for (size_t i = 0; i < search->nodes.count; i++)
            add_bend(&bends, search->map->sheets, search->map->nodes[search->nodes.items[i]].at,
                     false);
        add_bend(&bends, search->map->sheets, points.at[next], true);
    }
    *way = (ObserverPath){pool_adopt(pool, bends.items), (uint32_t)bends.count};
    return next;
}

bool way_prepare(Scenario *scenario, PathSearch *search, ObserverPath *way, Error *error)
{
    const StreetSettings *settings = scenario->model_settings;
    const char *file = settings->way != NULL ? settings->way : scenario->world.file;
    FloorPoints points;
    if (settings->way != NULL ? !points_read(scenario, "street.way", file, &points, error)
                              : !points_find_ends(scenario, search, &points, error))
        return false;
    if (points.count < 2)
        return FAIL(error, FAULT_DATA,
                    "%s: the way needs a row for the observer's start, and one for its end", file);
    const uint32_t reached = join_points(search, points, way, &scenario->pool);
    if (reached < points.count && points.line != NULL)
        return FAIL(error, FAULT_DATA,
                    "%s:%u: this point is unreachable from the one before for a radius of %g m; "
                    "move it, or lower crowd.radius",
                    file, points.line[reached], scenario->crowd.radius);
    if (way_length(way) < SHORTEST_WAY)
        return FAIL(error, FAULT_DATA,
                    "%s: the observer's way is under %g m long; give a start and an end farther "
                    "apart in street.way",
                    file, SHORTEST_WAY);
    return true;
}

static Vec2 direction_to(const ObserverPath *way, uint32_t bend)
{
    return vec_unit_or(vec_sub(way->bends[bend].at, way->bends[bend - 1].at), (Vec2){1, 0});
}

Vec2 way_point(const ObserverPath *way, float station, Vec2 *direction)
{
    uint32_t next = 1;
    while (next + 1 < way->count && way->bends[next].station < station)
        next++;
    *direction = direction_to(way, next);
    return vec_step(way->bends[next].at, *direction, station - way->bends[next].station);
}

SpawnPoint way_locate(const ObserverPath *way, Vec2 point)
{
    SpawnPoint spot = {.offset = INFINITY};
    for (uint32_t next = 1; next < way->count; next++) {
        const PathVertex *from = &way->bends[next - 1];
        if (from->station == way->bends[next].station)
            continue;
        const Vec2 nearest = edge_nearest((Edge){from->at, way->bends[next].at}, point);
        const float offset = vec_distance(point, nearest);
        if (offset >= spot.offset)
            continue;
        // Rounding would decide the direction from a point on the way itself.
        const Vec2 across = offset < SAME_POINT ? vec_right(direction_to(way, next))
                                                : vec_scale(vec_sub(nearest, point), 1 / offset);
        spot = (SpawnPoint){point, from->station + vec_distance(from->at, nearest), across, offset};
    }
    return spot;
}
