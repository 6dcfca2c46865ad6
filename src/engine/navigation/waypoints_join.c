// Finds neighbours for waypoints that were given none: a Gabriel graph on walking distances.
#include "engine/navigation/slope_search.h"
#include "engine/navigation/waypoints.h"

#include <stdlib.h>

// Walking distances are only sought to this many of the nearest waypoints by straight line.
enum { NEAR_COUNT = 12 };

typedef struct {
    uint32_t count;
    uint32_t index[NEAR_COUNT + 1];
    float length[NEAR_COUNT + 1];
} NearWaypoints;

// On a terrain it is the mean time of the two directions, since neighbours are walked both ways.
static float walking_distance(PathSearch *search, Vec2 a, Vec2 b)
{
    if (!way_to_point(search, a, b))
        return INFINITY;
    const float out = search->length;
    return search->map->slopes != NULL && way_to_point(search, b, a) ? (out + search->length) / 2
                                                                     : out;
}

static NearWaypoints find_near(const Waypoints *waypoints, uint32_t from, PathSearch *search)
{
    const Waypoint *all = waypoints->list.items;
    NearWaypoints near = {0};
    for (uint32_t other = 0; other < waypoints->list.count; other++) {
        if (other == from)
            continue;
        const float distance =
            sheets_guess_distance(waypoints->sheets, all[from].centre, all[other].centre);
        uint32_t at = near.count;
        for (; at > 0 && near.length[at - 1] > distance; at--) {
            near.index[at] = near.index[at - 1];
            near.length[at] = near.length[at - 1];
        }
        near.index[at] = other;
        near.length[at] = distance;
        near.count = min_u32(near.count + 1, NEAR_COUNT);
    }
    for (uint32_t k = 0; k < near.count; k++)
        near.length[k] = walking_distance(search, all[from].centre, all[near.index[k]].centre);
    return near;
}

static float known_length(const NearWaypoints *near, uint32_t to)
{
    for (uint32_t k = 0; k < near->count; k++) {
        if (near->index[k] == to)
            return near->length[k];
    }
    return INFINITY;
}

// Whether some waypoint near `from` lies within the circle whose diameter is the walk to `to`.
static bool has_one_between(const Waypoints *waypoints, const NearWaypoints *near, uint32_t from,
                            uint32_t to, float length, PathSearch *search)
{
    const Waypoint *all = waypoints->list.items;
    for (uint32_t k = 0; k < near[from].count; k++) {
        const uint32_t via = near[from].index[k];
        const float first = near[from].length[k];
        if (via == to || first >= length)
            continue;
        float second = min_float(known_length(&near[via], to), known_length(&near[to], via));
        if (second == INFINITY)
            second = walking_distance(search, all[via].centre, all[to].centre);
        if (first * first + second * second <= length * length)
            return true;
    }
    return false;
}

static void mark_connected(const Waypoints *waypoints, uint32_t start, uint32_t *found,
                           size_t *found_count, bool *is_found)
{
    size_t next = *found_count;
    found[(*found_count)++] = start;
    is_found[start] = true;
    for (; next < *found_count; next++) {
        const Waypoint *waypoint = &waypoints->list.items[found[next]];
        for (size_t k = 0; k < waypoint->neighbours.count; k++) {
            const uint32_t neighbour = waypoint->neighbours.items[k];
            if (!is_found[neighbour])
                found[(*found_count)++] = neighbour;
            is_found[neighbour] = true;
        }
    }
}

uint32_t waypoints_first_apart(const Waypoints *waypoints)
{
    uint32_t *found = NEW(uint32_t, waypoints->list.count);
    bool *is_found = NEW(bool, waypoints->list.count);
    size_t found_count = 0;
    mark_connected(waypoints, 0, found, &found_count, is_found);
    uint32_t apart = 0;
    while (found_count < waypoints->list.count && is_found[apart])
        apart++;
    free(found);
    free(is_found);
    return apart;
}

// Clusters of waypoints that lie far apart are bridged at their nearest pair.
static void bridge_parts(Waypoints *waypoints)
{
    const Waypoint *all = waypoints->list.items;
    const size_t count = waypoints->list.count;
    uint32_t *found = NEW(uint32_t, count);
    bool *is_found = NEW(bool, count);
    size_t found_count = 0;
    mark_connected(waypoints, 0, found, &found_count, is_found);
    while (found_count < count) {
        uint32_t inside = 0;
        uint32_t outside = 0;
        float least_sq = INFINITY;
        for (uint32_t other = 0; other < count; other++) {
            for (size_t k = 0; k < found_count && !is_found[other]; k++) {
                if (waypoints_remoteness(waypoints, all[other].centre, all[found[k]].centre) <
                    least_sq) {
                    least_sq =
                        waypoints_remoteness(waypoints, all[other].centre, all[found[k]].centre);
                    inside = found[k];
                    outside = other;
                }
            }
        }
        waypoints_join(waypoints, inside, outside);
        mark_connected(waypoints, outside, found, &found_count, is_found);
    }
    free(found);
    free(is_found);
}

// The nearest few waypoints are often all on one's own level.
static void join_across_flights(Waypoints *waypoints, PathSearch *search)
{
    const Sheets *sheets = waypoints->sheets;
    for (uint32_t flight = 0; sheets != NULL && flight < sheets->building.flight_count; flight++) {
        uint32_t ends[2];
        for (FlightEndName end = FLIGHT_BOTTOM; end <= FLIGHT_TOP; end++) {
            const Portal *out = portal_out_of(sheets, flight, end);
            ends[end] = waypoints_nearest(
                waypoints, vec_add(vec_mix(out->left, out->right, 0.5F), out->shift));
        }
        const Vec2 below = waypoints->list.items[ends[FLIGHT_BOTTOM]].centre;
        const Vec2 above = waypoints->list.items[ends[FLIGHT_TOP]].centre;
        if (search_to_point(search, below, above) && search_to_point(search, above, below))
            waypoints_join(waypoints, ends[FLIGHT_BOTTOM], ends[FLIGHT_TOP]);
    }
}

void waypoints_join_nearby(Waypoints *waypoints, const Roadmap *map)
{
    PathSearch search = {.map = map};
    NearWaypoints *near = NEW(NearWaypoints, waypoints->list.count);
    for (uint32_t i = 0; i < waypoints->list.count; i++)
        near[i] = find_near(waypoints, i, &search);
    for (uint32_t i = 0; i < waypoints->list.count; i++) {
        for (uint32_t k = 0; k < near[i].count; k++) {
            const uint32_t other = near[i].index[k];
            const float length = near[i].length[k];
            if (!has_one_between(waypoints, near, i, other, length, &search) &&
                !has_one_between(waypoints, near, other, i, length, &search))
                waypoints_join(waypoints, i, other);
        }
    }
    join_across_flights(waypoints, &search);
    bridge_parts(waypoints);
    free(near);
    search_free(&search);
}
