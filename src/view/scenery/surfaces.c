#include "view/scenery/surfaces.h"

#include "view/scenery/mesh_builder.h"

enum { ROOM_PROBES = 8 };

static const float CLIMB = 0.3F; // of a tread, over which a foot rises to the next

static bool is_on_flight(const SceneFlight *flight, Vec2 at)
{
    for (size_t i = 0; i < COUNT_OF(flight->corners); i++) {
        const Edge edge = {flight->corners[i], flight->corners[(i + 1) % 4]};
        const float beyond = vec_cross(vec_sub(at, edge.from), edge_direction(edge));
        if (beyond > (i % 2 == 0 ? FLIGHT_THRESHOLD : 0))
            return false;
    }
    return true;
}

// The risers stand midway between the points at which the slope meets the treads.
static float tread_share(float share, uint32_t risers)
{
    if (risers == 0)
        return share;
    const float steps = share * (float)risers;
    const float past = steps - floorf(steps);
    return (floorf(steps) + clamp_float(1 + (past - 0.5F) / CLIMB, 0, 1)) / (float)risers;
}

static Surface surface_of_flight(const SceneMesh *scene, uint32_t index, Vec2 at)
{
    const Flight *plan = &scene->building.flights[index];
    const SceneFlight *flight = &scene->flights[index];
    const float share = (float)flight_share_at(plan, point_from_local(at, scene->origin));
    const float rise = flight->top - flight->bottom;
    const FlightEndName nearer = share < 0.5F ? FLIGHT_BOTTOM : FLIGHT_TOP;
    return (Surface){flight->bottom + rise * share,
                     flight->bottom + rise * tread_share(share, flight->risers),
                     plan->ends[nearer].level, plan->ends[1 - nearer].level, true};
}

// The highest from `lowest` up to the point.
static Surface surface_in_building(const SceneMesh *scene, Vec3 point, float lowest,
                                   const LevelSet *skipped)
{
    const Vec2 at = {point.x, point.y};
    Surface best = {lowest, lowest, .is_walkable = false};
    for (uint32_t i = 0; i < scene->building.level_count; i++) {
        const SceneLevel *level = &scene->levels[i];
        if (level->elevation >= best.z && level->elevation <= point.z &&
            !level_set_has(skipped, i) && edge_grid_contains(&level->walls, at))
            best = (Surface){level->elevation, level->elevation, i, i, true};
    }
    for (uint32_t i = 0; i < scene->building.flight_count; i++) {
        const SceneFlight *flight = &scene->flights[i];
        if (flight->bottom > point.z || flight->top < best.z || !is_on_flight(flight, at))
            continue;
        const Surface surface = surface_of_flight(scene, i, at);
        if ((best.is_walkable ? surface.z > best.z : surface.z >= best.z) && surface.z <= point.z &&
            !(level_set_has(skipped, surface.level) && level_set_has(skipped, surface.other_level)))
            best = surface;
    }
    return best;
}

static float ground_or_tier(const SceneMesh *scene, Vec2 at)
{
    float z = relief_height(&scene->relief, at);
    for (size_t i = 0; i < scene->tiers.count; i++) {
        const SceneTier *tier = &scene->tiers.items[i];
        const Vec2 offset = vec_sub(at, tier->plot.middle);
        if (tier->z > z && fabsf(vec_dot(offset, tier->plot.facing)) <= tier->plot.depth &&
            fabsf(vec_cross(offset, tier->plot.facing)) <= tier->plot.width)
            z = tier->z;
    }
    return z;
}

Surface scene_surface(const SceneMesh *scene, Vec3 point)
{
    if (scene_has_levels(scene))
        return surface_in_building(scene, point, 0, &(LevelSet){0});
    const Vec2 at = {point.x, point.y};
    const float z = ground_or_tier(scene, at);
    return (Surface){z, z, .is_walkable = scene_is_walkable(scene, at)};
}

Surface scene_surface_near(const SceneMesh *scene, Vec2 at, float z)
{
    if (!scene_has_levels(scene))
        return scene_surface(scene, vec3_at(at, z));
    const Surface surface =
        surface_in_building(scene, vec3_at(at, z + HIGHEST_STEP), z - HIGHEST_STEP, &(LevelSet){0});
    return surface.is_walkable ? surface : (Surface){z, z, .is_walkable = false};
}

float scene_ground_under(const SceneMesh *scene, Vec3 point)
{
    if (!scene_has_levels(scene))
        return ground_or_tier(scene, (Vec2){point.x, point.y});
    float lowest = INFINITY;
    for (uint32_t i = 0; i < scene->building.level_count; i++) {
        if (!level_set_has(&scene->cut_away, i))
            lowest = min_float(lowest, scene->levels[i].elevation);
    }
    return surface_in_building(scene, point, lowest, &scene->cut_away).z;
}

// A level's outline also runs across the ends of its flights, so it cannot tell where walls are.
bool scene_has_room(const SceneMesh *scene, Vec3 feet, float radius)
{
    const Vec2 at = {feet.x, feet.y};
    if (!scene_has_levels(scene))
        return scene_is_walkable(scene, at) &&
               edge_grid_clearance(&scene->walls, at, radius, NULL) >= radius;
    for (uint32_t i = 0; i < ROOM_PROBES; i++) {
        const Vec2 probe = vec_step(at, vec_at_degrees(360.0 * i / ROOM_PROBES), radius);
        if (!scene_surface_near(scene, probe, feet.z).is_walkable)
            return false;
    }
    return scene_surface_near(scene, at, feet.z).is_walkable;
}

void scene_show_level(SceneMesh *scene, uint32_t level)
{
    for (uint32_t i = 0; i < scene->building.level_count; i++)
        level_set_put(&scene->cut_away, i, level != NO_LEVEL && i != level);
}

void scene_cut_above(SceneMesh *scene, uint32_t level)
{
    for (uint32_t i = 0; i < scene->building.level_count; i++)
        level_set_put(&scene->cut_away, i,
                      scene->levels[i].elevation > scene->levels[level].elevation);
    for (uint32_t i = 0; i < scene->building.flight_count; i++) {
        const FlightEnd *ends = scene->building.flights[i].ends;
        if (ends[FLIGHT_BOTTOM].level == level)
            level_set_put(&scene->cut_away, ends[FLIGHT_TOP].level, false);
    }
}

// Levels of one elevation are in the file's order.
static bool is_below(const SceneMesh *scene, uint32_t level, uint32_t other)
{
    const float rise = scene->levels[other].elevation - scene->levels[level].elevation;
    return rise > 0 || (rise == 0 && level < other);
}

uint32_t scene_next_level(const SceneMesh *scene, uint32_t level, bool is_upward)
{
    uint32_t next = NO_LEVEL;
    for (uint32_t i = 0; i < scene->building.level_count; i++) {
        if (i != level && (level == NO_LEVEL || is_below(scene, level, i) == is_upward) &&
            (next == NO_LEVEL || is_below(scene, i, next) == is_upward))
            next = i;
    }
    return next;
}
