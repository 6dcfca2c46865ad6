#include "engine/navigation/waypoints.h"

#include "engine/navigation/on_level.h"
#include "io/table/output_table.h"

#include <stdlib.h>

static void add_neighbour(Waypoint *waypoint, uint32_t neighbour)
{
    size_t at = waypoint->neighbours.count;
    while (at > 0 && waypoint->neighbours.items[at - 1] > neighbour)
        at--;
    if (at > 0 && waypoint->neighbours.items[at - 1] == neighbour)
        return;
    LIST_PUSH(waypoint->neighbours, neighbour);
    uint32_t *items = waypoint->neighbours.items;
    memmove(items + at + 1, items + at, (waypoint->neighbours.count - 1 - at) * sizeof *items);
    items[at] = neighbour;
}

void waypoints_join(Waypoints *waypoints, uint32_t a, uint32_t b)
{
    if (a == b)
        return;
    add_neighbour(&waypoints->list.items[a], b);
    add_neighbour(&waypoints->list.items[b], a);
}

uint32_t waypoints_nearest(const Waypoints *waypoints, Vec2 point)
{
    uint32_t nearest = 0;
    float least_sq = INFINITY;
    for (uint32_t i = 0; i < waypoints->list.count; i++) {
        const float distance_sq =
            waypoints_remoteness(waypoints, waypoints->list.items[i].centre, point);
        if (distance_sq < least_sq) {
            least_sq = distance_sq;
            nearest = i;
        }
    }
    return nearest;
}

Vec2 waypoint_sample(const Waypoint *waypoint, const Roadmap *map, Random *random)
{
    enum { TRIES = 64 };
    for (int attempt = 0; attempt < TRIES; attempt++) {
        const Vec2 point = vec_step(waypoint->centre, random_in_disc(random), waypoint->radius);
        if (roadmap_is_clear(map, waypoint->centre, point) &&
            sheets_flight_at(map->sheets, point) == NO_FLIGHT)
            return point;
    }
    return waypoint->centre;
}

static double to_millimetres(double metres)
{
    return round(metres * 1000) / 1000;
}

void waypoints_print(const Waypoints *waypoints, Point origin, Text *out)
{
    const Sheets *sheets = waypoints->sheets;
    OutputTable output_table =
        sheets != NULL ? OUTPUT_TABLE_WITH_HEADER("id", "x", "y", "radius", "attractiveness",
                                                  "kind", "neighbours", "level")
                       : OUTPUT_TABLE_WITH_HEADER("id", "x", "y", "radius", "attractiveness",
                                                  "kind", "neighbours");
    for (size_t i = 0; i < waypoints->list.count; i++) {
        const Waypoint *waypoint = &waypoints->list.items[i];
        const Point centre = sheets_plan_point(sheets, origin, waypoint->centre);
        output_table_add_words(&output_table, waypoint->id);
        output_table_add_number(&output_table, to_millimetres(centre.x));
        output_table_add_number(&output_table, to_millimetres(centre.y));
        output_table_add_number(&output_table, to_millimetres(waypoint->radius));
        output_table_add_number(&output_table, waypoint->attractiveness);
        output_table_add_words(&output_table, waypoint->is_stop ? "stop" : "normal");
        Text neighbours = {0};
        for (size_t k = 0; k < waypoint->neighbours.count; k++)
            text_print(&neighbours, "%s%s", k > 0 ? "|" : "",
                       waypoints->list.items[waypoint->neighbours.items[k]].id);
        output_table_add_words(&output_table, text_string(&neighbours));
        text_free(&neighbours);
        if (sheets != NULL)
            output_table_add_words(&output_table, sheet_name_at(sheets, waypoint->centre));
    }
    output_table_print(&output_table, FORMAT_CSV, out);
    output_table_free(&output_table);
}

void waypoints_free(Waypoints *waypoints)
{
    for (size_t i = 0; i < waypoints->list.count; i++)
        free(waypoints->list.items[i].neighbours.items);
    free(waypoints->list.items);
    pool_free(&waypoints->pool);
    *waypoints = (Waypoints){0};
}
