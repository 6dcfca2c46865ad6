// Decides what each hole in the floor is, from its size and shape.
#include "view/scenery/scene_builder.h"

typedef enum { BUILD_PILLAR, BUILD_WALL, BUILD_BASIN, BUILD_LOW, BUILD_LARGE } ObstacleKind;

static ObstacleKind build_of(const Outline *block)
{
    const double perimeter = outline_perimeter(block);
    const double thickness = 2 * block->area / perimeter;
    const double sprawl = perimeter * perimeter / block->area; // 12.6 for a circle, 16 for a square
    if (perimeter < 3.7)
        return BUILD_PILLAR;
    if (thickness < 0.35 || (sprawl > 36 && thickness < 3))
        return BUILD_WALL;
    if (sprawl < 14.5 && block->area > 3 && block->area < 80)
        return BUILD_BASIN;
    return block->area < 10 ? BUILD_LOW : BUILD_LARGE;
}

bool obstacles_include_buildings(const Blocks *blocks)
{
    for (size_t i = 0; i < blocks->count; i++) {
        if (build_of(&blocks->items[i]) == BUILD_LARGE && blocks->items[i].area > 50)
            return true;
    }
    return false;
}

void obstacle_shade(SceneBuilder *builder, const Outline *outline, float width)
{
    for (uint32_t i = 0; i < outline->count; i++)
        mesh_shade(&builder->layers[LAYER_SHADE], outline->before[i], outline->edges[i], width);
}

static void add_indoor_obstacle(SceneBuilder *builder, const Outline *block, ObstacleKind build)
{
    if (build == BUILD_LOW) {
        const MeshBuilder wood =
            scene_builder_mesh(builder, LAYER_SOLID, 0xa98c68, MATERIAL_PLASTER);
        mesh_sides(wood, block, 0, 0.9F);
        mesh_cap(mesh_with(wood, 0xdedad2, MATERIAL_PLAIN), block, 0.9F);
        return;
    }
    MeshBuilder wall =
        scene_builder_mesh(builder, LAYER_SHELL, ROOM_WALL_COLOUR, MATERIAL_ROOM_WALL);
    wall.sinks = partition_sinks(builder);
    mesh_sides(wall, block, 0, builder->wall_height);
    mesh_cap(mesh_with(wall, SECTION_COLOUR, MATERIAL_SECTION), block, builder->wall_height);
}

// A thick one is a town wall.
static void add_free_wall(SceneBuilder *builder, const Outline *block)
{
    const bool is_thick = 2 * block->area / outline_perimeter(block) > 1.2;
    const MeshBuilder stone = scene_builder_mesh(builder, LAYER_SOLID, 0xb8a98e, MATERIAL_STONE);
    const float height = is_thick ? 4.5F : 1.2F;
    mesh_prism(stone, block, 0, height);
    for (uint32_t i = 0; is_thick && i < block->count; i++) {
        const Edge edge = block->edges[i];
        const uint32_t merlons = (uint32_t)min_float(vec_distance(edge.from, edge.to) / 2.2F, 50);
        const Vec2 inward = vec_left(edge_direction(edge));
        for (uint32_t k = 0; k < merlons; k++) {
            const Vec2 at = vec_mix(edge.from, edge.to, ((float)k + 0.5F) / (float)merlons);
            mesh_box(stone, (GroundRectangle){vec_step(at, inward, 0.2F), inward, 0.2F, 0.55F},
                     height, height + 0.7F);
        }
    }
}

// A plinth, with a tree or a lamp if its middle is solid.
static void add_pillar(SceneBuilder *builder, const Outline *block)
{
    const GroundRectangle plot = plot_around(block);
    mesh_prism(scene_builder_mesh(builder, LAYER_SOLID, 0xb0a999, MATERIAL_PLASTER), block, 0,
               0.45F);
    if (is_on_floor(builder, plot.middle))
        return;
    const float room = edge_grid_clearance(&builder->walls, plot.middle, 1, NULL);
    Random random = random_at(plot.middle);
    if (room > 0.22F)
        garden_tree(builder, plot.middle, room, random_between(&random, 5, 6));
    else if (room > 0.04F)
        garden_lamp(builder, plot.middle, 3.6F);
}

static void add_outdoor_obstacle(SceneBuilder *builder, const Outline *block, ObstacleKind build)
{
    switch (build) {
    case BUILD_PILLAR:
        add_pillar(builder, block);
        break;
    case BUILD_WALL:
        add_free_wall(builder, block);
        break;
    case BUILD_BASIN:
        garden_basin(builder, block, 0.5F, block->area < 30);
        break;
    case BUILD_LOW:
        garden_planter(builder, block, 1);
        break;
    case BUILD_LARGE:
        building_add(builder, block);
        break;
    }
}

void obstacles_add(SceneBuilder *builder)
{
    const bool *is_covered = coverage_of_blocks(builder);
    for (size_t i = 0; i < builder->blocks.count; i++) {
        const Outline *block = &builder->blocks.items[i];
        if (scene_has_levels(builder->scene) && levels_is_stairwell(builder, block)) {
            boundary_add_stairwell(builder, block);
            continue;
        }
        if (is_covered[i])
            continue;
        // A city's map has its buildings, so what is left over is mostly traffic islands and
        // tracks.
        if (builder->has_surroundings && builder->scene->is_built_up) {
            mesh_prism(scene_builder_mesh(builder, LAYER_SOLID, 0xb0aca2, MATERIAL_PLASTER), block,
                       0, 0.15F);
            continue;
        }
        const ObstacleKind build = build_of(block);
        if (builder->locale == LOCALE_ROOM)
            add_indoor_obstacle(builder, block, build);
        else
            add_outdoor_obstacle(builder, block, build);
        obstacle_shade(builder, block, build == BUILD_LARGE ? 0.7F : 0.3F);
    }
}
