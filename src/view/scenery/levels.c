// A building's levels: where they lie, what belongs to each, and where their walls are open.
#include "view/scenery/scene_builder.h"
#include "view/scenery/surfaces.h"

enum { MOST_RISERS = 400 };

// All in metres, and assumed.
static const float RISERS[] = {[FLIGHT_STAIRS] = 0.17F, [FLIGHT_ESCALATOR] = 0.2F};
static const float SLAB_THICKNESS = 0.2F;
static const float LOWEST_STOREY = 2.2F; // a level that is less far above another is a landing
static const float HIGHEST_STOREY = 6.5F;
static const float DEEPEST_DROP = 15; // from a gallery to the floor that it overlooks

static SceneFlight flight_in_scene(const SceneMesh *scene, const Flight *plan)
{
    const FlightEnd bottom = plan->ends[FLIGHT_BOTTOM];
    const FlightEnd top = plan->ends[FLIGHT_TOP];
    SceneFlight flight = {
        {point_to_local(bottom.left, scene->origin), point_to_local(bottom.right, scene->origin),
         point_to_local(top.right, scene->origin), point_to_local(top.left, scene->origin)},
        scene->levels[bottom.level].elevation,
        scene->levels[top.level].elevation,
        0};
    if (plan->kind != FLIGHT_RAMP)
        flight.risers = (uint32_t)clamp_float(
            roundf((flight.top - flight.bottom) / RISERS[plan->kind]), 0, MOST_RISERS);
    return flight;
}

bool levels_read_floor(SceneBuilder *builder, const char *name, const char *wkt, Outline *floor,
                       Blocks *blocks, Error *error)
{
    Shape *shape = shape_parse(name, wkt, error);
    if (shape == NULL)
        return false;
    *floor = shape_outline(shape, builder->replay->origin, &builder->scene->pool);
    *blocks = blocks_of(shape, builder->replay->origin, &builder->pool);
    shape_free(shape);
    return blocks->rim.count > 0 || FAIL(error, FAULT_DATA, "the floor is too small to draw");
}

bool levels_read(SceneBuilder *builder, Error *error)
{
    SceneMesh *scene = builder->scene;
    const TraceHeader *header = &builder->replay->info.header;
    Building building;
    if (!building_parse(&building, trace_input(header, "world.levels"),
                        trace_input(header, "world.stairs"), builder->table_options, &scene->pool,
                        error))
        return false;
    for (uint32_t i = 0; i < building.level_count; i++) {
        const float elevation = (float)building.levels[i].elevation;
        scene->ground = i == 0 ? elevation : min_float(scene->ground, elevation);
    }
    scene->levels = POOL_NEW(&scene->pool, SceneLevel, building.level_count);
    builder->level_blocks = POOL_NEW(&builder->pool, Blocks, building.level_count);
    for (uint32_t i = 0; i < building.level_count; i++) {
        SceneLevel *level = &scene->levels[i];
        level->elevation = (float)building.levels[i].elevation - scene->ground;
        if (!levels_read_floor(builder, building.levels[i].source, building.levels[i].wkt,
                               &level->floor, &builder->level_blocks[i], error))
            return false;
        level->walls = edge_grid_build(&level->floor, 1, 4, &scene->pool);
    }
    scene->flights = POOL_NEW(&scene->pool, SceneFlight, building.flight_count);
    for (uint32_t i = 0; i < building.flight_count; i++)
        scene->flights[i] = flight_in_scene(scene, &building.flights[i]);
    scene->building = building;
    return true;
}

static bool boxes_overlap(const Outline *a, const Outline *b, float margin)
{
    return a->low.x < b->high.x + margin && b->low.x < a->high.x + margin &&
           a->low.y < b->high.y + margin && b->low.y < a->high.y + margin;
}

static bool touches_level(const SceneLevel *level, const Outline *shape, float reach)
{
    if (!boxes_overlap(&level->floor, shape, reach))
        return false;
    for (const Edge *edge = shape->edges; edge < shape->edges + shape->count; edge++) {
        const SweptDisc sweep = sweep_between(edge->from, edge->to, reach);
        if (edge_grid_contains(&level->walls, edge->from) ||
            edge_grid_obstacle(&level->walls, &sweep) != NO_EDGE)
            return true;
    }
    Pool scratch = {0};
    const EdgeGrid grid = edge_grid_build(shape, 1, 1, &scratch);
    const bool surrounds = shape->area > 0 && edge_grid_contains(&grid, level->floor.edges[0].from);
    pool_free(&scratch);
    return surrounds;
}

// NO_LEVEL if none is within reach. Without a shape, all are.
static uint32_t nearest_to_ground(const SceneMesh *scene, const Outline *shape, float reach)
{
    const Level *levels = scene->building.levels;
    uint32_t best = NO_LEVEL;
    for (uint32_t i = 0; i < scene->building.level_count; i++) {
        if ((best == NO_LEVEL || fabs(levels[i].elevation) < fabs(levels[best].elevation)) &&
            (shape == NULL || touches_level(&scene->levels[i], shape, reach)))
            best = i;
    }
    return best;
}

// As in the simulation, an exit just beyond a floor belongs to the nearest.
uint32_t levels_choose(const SceneMesh *scene, const Outline *shape)
{
    static const float REACHES[] = {0.02F, 0.1F, 0.3F, 1};
    if (!scene_has_levels(scene))
        return 0;
    uint32_t level = NO_LEVEL;
    for (size_t i = 0; level == NO_LEVEL && i < COUNT_OF(REACHES); i++)
        level = nearest_to_ground(scene, shape, REACHES[i]);
    return level != NO_LEVEL ? level : nearest_to_ground(scene, NULL, 0);
}

void levels_enter(SceneBuilder *builder, uint32_t index)
{
    const SceneMesh *scene = builder->scene;
    const SceneLevel *level = &scene->levels[index];
    float storey = INFINITY;
    for (uint32_t i = 0; i < scene->building.level_count; i++) {
        const float above = scene->levels[i].elevation - level->elevation;
        if (above >= LOWEST_STOREY && boxes_overlap(&level->floor, &scene->levels[i].floor, 0))
            storey = min_float(storey, above);
    }
    builder->level = index;
    builder->floor = level->floor;
    builder->walls = level->walls;
    builder->blocks = builder->level_blocks[index];
    builder->slab = SLAB_THICKNESS;
    builder->has_floor_above = storey <= HIGHEST_STOREY;
    builder->wall_height = builder->has_floor_above ? storey - SLAB_THICKNESS : ROOM_HEIGHT;
}

void levels_add_slab(SceneBuilder *builder)
{
    const MeshBuilder slab =
        scene_builder_mesh(builder, LAYER_SOLID, SECTION_COLOUR, MATERIAL_PLAIN);
    mesh_sides(slab, &builder->floor, -builder->slab, 0);
    mesh_underside(mesh_with(slab, CEILING_COLOUR, MATERIAL_CEILING), &builder->floor,
                   -builder->slab);
}

static Edge end_of(const SceneFlight *flight, FlightEndName end)
{
    return end == FLIGHT_BOTTOM ? (Edge){flight->corners[0], flight->corners[1]}
                                : (Edge){flight->corners[2], flight->corners[3]};
}

// `outward` tells the wall across a flight's end from one that runs up to it.
static bool is_end_of_flight(const SceneBuilder *builder, Vec2 at, Vec2 outward)
{
    const SceneMesh *scene = builder->scene;
    for (uint32_t i = 0; i < scene->building.flight_count; i++) {
        for (FlightEndName name = FLIGHT_BOTTOM; name <= FLIGHT_TOP; name++) {
            if (scene->building.flights[i].ends[name].level != builder->level)
                continue;
            const Edge end = end_of(&scene->flights[i], name);
            const Vec2 along = edge_direction(end);
            const Vec2 offset = vec_sub(at, end.from);
            if (vec_cross(along, outward) > 0.7F &&
                fabsf(vec_cross(along, offset)) < 1.5F * FLIGHT_THRESHOLD &&
                vec_dot(along, offset) >= 0 && vec_dot(along, vec_sub(at, end.to)) <= 0)
                return true;
        }
    }
    return false;
}

Closure levels_closure(const SceneBuilder *builder, Vec2 at, Vec2 outward, bool is_partition)
{
    if (is_end_of_flight(builder, at, outward))
        return CLOSURE_NONE;
    const float elevation = builder->scene->levels[builder->level].elevation;
    const Surface beyond = scene_surface(
        builder->scene, vec3_at(vec_step(at, outward, 0.25F), elevation + builder->wall_height));
    const bool is_flight = beyond.level != beyond.other_level;
    const bool is_drop = !is_partition && beyond.z < elevation - HIGHEST_STEP;
    return beyond.is_walkable && beyond.z > elevation - DEEPEST_DROP && (is_flight || is_drop)
               ? CLOSURE_RAILING
               : CLOSURE_WALL;
}

bool levels_is_stairwell(const SceneBuilder *builder, const Outline *block)
{
    const SceneMesh *scene = builder->scene;
    Pool scratch = {0};
    const EdgeGrid grid = edge_grid_build(block, 1, 1, &scratch);
    bool holds_flight = false;
    for (uint32_t i = 0; !holds_flight && i < scene->building.flight_count; i++) {
        for (FlightEndName name = FLIGHT_BOTTOM; name <= FLIGHT_TOP; name++) {
            const Edge end = end_of(&scene->flights[i], name);
            holds_flight |= scene->building.flights[i].ends[name].level == builder->level &&
                            edge_grid_contains(&grid, vec_step(vec_mix(end.from, end.to, 0.5F),
                                                               vec_left(edge_direction(end)),
                                                               2 * FLIGHT_THRESHOLD));
        }
    }
    pool_free(&scratch);
    return holds_flight;
}
