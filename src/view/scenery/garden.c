// Trees, lamps, planters and basins.
#include "view/scenery/scene_builder.h"

enum { SCATTERED_TREES = 260, MOST_BRANCHED_TREES = 600, MOST_ROUND_TREES = 10000 };

static const uint32_t GREENS[] = {0x5c7f42, 0x6a8a48, 0x51753f, 0x748c50};
static const uint32_t STONE = 0xbdb5a5;
static const uint32_t BARK = 0x6b5643;
static const uint32_t IRON = 0x3a3f44;
static const float HEADROOM = 2.3F; // m under a crown

void garden_tree(SceneBuilder *builder, Vec2 at, float trunk, float height)
{
    Random random = random_at(at);
    // A tree too low to walk under keeps its crown over its own footprint.
    const bool is_tall = height > HEADROOM + 1;
    const float base = is_tall ? HEADROOM : 0.3F * height;
    const float rise = (height - base) / 2;
    const float radius = is_tall ? 0.95F * rise : trunk;
    const MeshBuilder leaves =
        scene_builder_mesh(builder, LAYER_SOLID, RANDOM_ITEM(&random, GREENS), MATERIAL_FOLIAGE);
    const size_t start = leaves.layer->count;
    mesh_post(mesh_with(leaves, BARK, MATERIAL_PLASTER), at, min_float(trunk, 0.04F * height), 0,
              base + rise);
    mesh_ball(leaves, vec3_at(at, base + rise), radius, rise);
    const double turn = 360 * random_uniform(&random);
    for (uint32_t i = 0; is_tall && i < 3; i++) {
        const float size = rise * random_between(&random, 0.5F, 0.68F);
        const Vec2 bough = vec_step(at, vec_at_degrees(turn + 120 * i), 0.65F * radius);
        mesh_ball(leaves, vec3_at(bough, base + 1.1F * size), 1.1F * size, size);
    }
    grounding_stand(builder, start);
}

void garden_tree_among(SceneBuilder *builder, Vec2 at, float height, size_t count)
{
    if (count <= MOST_BRANCHED_TREES) {
        garden_tree(builder, at, min_float(0.3F * height, 0.3F + max_float(3.3F - height, 0)),
                    height);
        return;
    }
    Random random = random_at(at);
    const float base = min_float(HEADROOM, 0.4F * height);
    const float rise = (height - base) / 2;
    const bool is_round = count <= MOST_ROUND_TREES;
    const MeshBuilder leaves =
        scene_builder_mesh(builder, LAYER_SOLID, RANDOM_ITEM(&random, GREENS), MATERIAL_FOLIAGE);
    const size_t start = leaves.layer->count;
    const double turn = 360 * random_uniform(&random);
    for (uint32_t i = 0; i < 3; i++)
        mesh_triangle(
            mesh_with(leaves, BARK, MATERIAL_PLAIN),
            vec3_at(vec_step(at, vec_at_degrees(turn + 120 * i), 0.04F * height), 0),
            vec3_at(vec_step(at, vec_at_degrees(turn + 120 * (i + 1)), 0.04F * height), 0),
            vec3_at(at, height - rise / 2));
    mesh_coarse_ball(leaves, vec3_at(at, base + rise), rise * random_between(&random, 0.9F, 1.2F),
                     rise, is_round ? 7 : 4, is_round ? 4 : 2);
    grounding_stand(builder, start);
}

void garden_lamp(SceneBuilder *builder, Vec2 at, float height)
{
    const MeshBuilder iron = scene_builder_mesh(builder, LAYER_SOLID, IRON, MATERIAL_PLAIN);
    const size_t start = iron.layer->count;
    mesh_post(iron, at, 0.04F, 0, 0.9F * height);
    mesh_ball(mesh_with(iron, 0xfff6dc, MATERIAL_PLAIN), vec3_at(at, 0.94F * height),
              0.06F * height, 0.06F * height);
    grounding_stand(builder, start);
}

// A wall round a bed, whose surface lies a little lower.
static void add_trough(SceneBuilder *builder, const Outline *outline, float height, uint32_t colour,
                       Material material)
{
    const MeshBuilder stone = scene_builder_mesh(builder, LAYER_SOLID, STONE, MATERIAL_STONE);
    const float width = min_float(0.3F, (float)(0.3 * outline->area / outline_perimeter(outline)));
    mesh_sides(stone, outline, 0, height);
    for (uint32_t i = 0; i < outline->count; i++) {
        const Edge inner = edge_inset(outline, i, width);
        mesh_strip(mesh_with(stone, 0xd2ccbe, MATERIAL_PLASTER), outline->edges[i], inner, height);
        mesh_wall(stone, edge_reversed(inner), 0, height);
    }
    mesh_cap(mesh_with(stone, colour, material), outline, 0.8F * height);
}

// The room round a point of an outline; 0 outside it.
static float room_at(const EdgeGrid *grid, Vec2 point, float most)
{
    return edge_grid_contains(grid, point) ? edge_grid_clearance(grid, point, most, NULL) : 0;
}

void garden_planter(SceneBuilder *builder, const Outline *outline, float height)
{
    const float rim = 0.55F * height;
    add_trough(builder, outline, rim, 0x55683a, MATERIAL_FOLIAGE);
    const EdgeGrid grid = edge_grid_build(outline, 1, 1, &builder->pool);
    const GroundRectangle plot = plot_around(outline);
    const uint32_t bushes = (uint32_t)clamp_float(1.6F * plot.width / (plot.depth + 0.01F), 1, 12);
    Random random = random_at(outline->low);
    for (uint32_t i = 0; i < bushes; i++) {
        const float share = (float)(2 * i + 1) / (float)bushes - 1;
        const Vec2 at = plot_point(plot, 0, share * (plot.width - 0.4F * plot.depth));
        const float radius = 0.95F * room_at(&grid, at, 1);
        const float rise =
            (height - rim) * (i == 0 ? 0.75F : random_between(&random, 0.55F, 0.75F));
        if (radius > 0)
            mesh_ball(scene_builder_mesh(builder, LAYER_SOLID, RANDOM_ITEM(&random, GREENS),
                                         MATERIAL_FOLIAGE),
                      vec3_at(at, rim + rise / 3), radius, rise);
    }
}

static void add_jet(SceneBuilder *builder, const Outline *outline, float height)
{
    const EdgeGrid grid = edge_grid_build(outline, 1, 1, &builder->pool);
    const Vec2 middle = plot_around(outline).middle;
    const float size = room_at(&grid, middle, 2.2F);
    if (size < 0.5F)
        return;
    const MeshBuilder stone = scene_builder_mesh(builder, LAYER_SOLID, 0xd2ccbe, MATERIAL_PLASTER);
    mesh_post(stone, middle, 0.09F * size, 0, height + 0.75F * size);
    mesh_ball(stone, vec3_at(middle, height + 0.42F * size), 0.42F * size, 0.07F * size);
    mesh_ball(stone, vec3_at(middle, height + 0.72F * size), 0.22F * size, 0.05F * size);
    mesh_ball(mesh_with(stone, 0xd8ecf4, MATERIAL_PLAIN), vec3_at(middle, height + 0.85F * size),
              0.04F * size, 0.16F * size);
}

void garden_basin(SceneBuilder *builder, const Outline *outline, float height, bool has_jet)
{
    const size_t start = builder->layers[LAYER_SOLID].count;
    add_trough(builder, outline, height, 0x5a8fa3, MATERIAL_WATER);
    if (has_jet)
        add_jet(builder, outline, height);
    grounding_stand(builder, start);
}

void garden_scatter_trees(SceneBuilder *builder)
{
    const Outline *rim = &builder->blocks.rim;
    const EdgeGrid grid = edge_grid_build(rim, 1, 1, &builder->pool);
    const float clear = builder->locale == LOCALE_TOWN ? 16 : 9;
    const float reach = 70;
    Random random = random_at(rim->low);
    for (uint32_t i = 0; i < SCATTERED_TREES; i++) {
        const float x = random_between(&random, rim->low.x - reach, rim->high.x + reach);
        const Vec2 at = {x, random_between(&random, rim->low.y - reach, rim->high.y + reach)};
        if (!edge_grid_contains(&grid, at) && !zone_contains(&builder->water, at) &&
            edge_grid_clearance(&grid, at, clear, NULL) >= clear)
            garden_tree(builder, at, 0.3F, random_between(&random, 5, 8));
    }
}
