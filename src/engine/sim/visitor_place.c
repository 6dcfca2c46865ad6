#include "engine/sim/visitor_place.h"

#include "base/maths.h"

// In metres of height: what being off a level or a flight counts against it.
static const double OFF_THE_FLOOR = 1.5;

static const float ENOUGH_ROOM = 1.5F; // m from the walls
static const float FAR_SIGHT = 30;     // m

Vec2 visitor_position(const World *world, VisitorPose pose)
{
    const Sheets *sheets = world->sheets;
    const Vec2 local = point_to_local(pose.at, world->origin);
    if (sheets == NULL)
        return local;
    uint32_t best = 0;
    double least = INFINITY;
    for (uint32_t sheet = 0; sheet < sheets_count(sheets); sheet++) {
        const bool is_on_it = polyline_contains(&sheets->items[sheet].area, pose.at);
        if (!is_on_it && sheet >= sheets->level_count)
            continue;
        const double height = is_on_it ? sheets_height(sheets, sheet, pose.at)
                                       : sheets->building.levels[sheet].elevation;
        const double cost = isnan(pose.floor)
                                ? fabs(height) + (is_on_it ? 0 : MAX_PLAN_METRES)
                                : fabs(height - pose.floor) + (is_on_it ? 0 : OFF_THE_FLOOR);
        if (cost < least) {
            least = cost;
            best = sheet;
        }
    }
    // Kept within the sheet's own part of the plane, however far off the plan the pose is.
    const Box box = polyline_box(&sheets->items[best].area);
    const Vec2 near = vec_min(vec_max(local, point_to_local(box.low, world->origin)),
                              point_to_local(box.high, world->origin));
    const Vec2 wanted = vec_add(local, sheets->items[best].offset);
    const Vec2 position =
        sheet_at(sheets, wanted) == best ? wanted : vec_add(near, sheets->items[best].offset);
    const Portal *portal = sheets_portal_behind(sheets, position);
    return portal != NULL ? vec_add(position, portal->shift) : position;
}

VisitorPose visitor_pose_at(const World *world, Vec2 position, Vec2 facing)
{
    const Sheets *sheets = world->sheets;
    const Point at = world_plan_point(world, position);
    return (VisitorPose){at, portable_degrees(facing.x, facing.y),
                         sheets != NULL ? sheets_height(sheets, sheet_at(sheets, position), at)
                                        : NAN};
}

bool visitor_is_on_floor(const World *world, VisitorPose pose)
{
    Vec2 position = visitor_position(world, pose);
    return roadmap_step_inside(&world->roadmap, &position);
}

static Vec2 longest_way(const Roadmap *map, Vec2 from)
{
    enum { DIRECTIONS = 16 };
    Vec2 best = {1, 0};
    int longest = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        const Vec2 direction = vec_at_degrees(360.0 * i / DIRECTIONS);
        while ((float)longest < FAR_SIGHT &&
               roadmap_is_clear(map, from, vec_step(from, direction, (float)(longest + 1)))) {
            longest++;
            best = direction;
        }
    }
    return best;
}

// Beside the first wall, for a floor so thin that a grid misses it.
static Vec2 any_floor(const World *world)
{
    const Edge edge = world->floor.edges[0];
    return vec_step(vec_mix(edge.from, edge.to, 0.5F),
                    vec_left(vec_unit_or(vec_sub(edge.to, edge.from), (Vec2){1, 0})),
                    world->roadmap.radius);
}

void visitor_find_open_floor(const World *world, double floor, Vec2 *position, Vec2 *facing)
{
    enum { SIDE = 65 };
    const Box plan = world_plan_bounds(world);
    double least = INFINITY;
    *position = any_floor(world);
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const Point share = {(column + 0.5) / SIDE, (row + 0.5) / SIDE};
            const VisitorPose pose = {{plan.low.x + (plan.high.x - plan.low.x) * share.x,
                                       plan.low.y + (plan.high.y - plan.low.y) * share.y},
                                      .floor = isnan(floor) ? 0 : floor};
            const Vec2 tried = visitor_position(world, pose);
            Vec2 wall;
            if (!roadmap_fits(&world->roadmap, tried))
                continue;
            const float room =
                edge_grid_clearance(&world->roadmap.walls, tried, ENOUGH_ROOM, &wall);
            const double cost = 2 * (ENOUGH_ROOM - min_float(room, ENOUGH_ROOM)) +
                                fabs(share.x - 0.5) + fabs(share.y - 0.5);
            if (cost < least) {
                least = cost;
                *position = tried;
            }
        }
    }
    *facing = longest_way(&world->roadmap, *position);
}
