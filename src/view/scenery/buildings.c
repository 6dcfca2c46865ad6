// Houses and town blocks: facades under a tiled or a flat roof.
#include "view/scenery/scene_builder.h"

static const uint32_t RENDERS[] = {0xe6d5b8, 0xd9b48f, 0xc9907a, 0xe8e2d4,
                                   0xbcc4bb, 0xdfc78e, 0xb3bcc6, 0xd6b9a8};
static const uint32_t WHITEWASHES[] = {0xf6f3ea, 0xf2eee2, 0xf8f6f1, 0xefe8d8};
static const uint32_t ROOF_TILES[] = {0xb4674a, 0xa85f48, 0xbf7655, 0x9f624e};
static const uint32_t FLAT_ROOFS[] = {0x97948e, 0x8b8d8e, 0xa39c90};
// A whole city of tiled slopes would be too busy a background for its crowd.
static const uint32_t SHEET_ROOFS[] = {0xa9a6a0, 0x9ea3a6, 0xb3aca0, 0xb59484, 0xa3aea4, 0x94979a};
static const float BAY_WIDTH = 2.7F;
static const float ATTIC = 0.4F;      // of wall above the top storey
static const float WIDEST_GABLE = 12; // m; a wider block has a flat roof

typedef struct {
    MeshBuilder walls, roof;
    uint32_t top; // the colour of a flat top, or 0 to draw one
    float eaves;
    float height; // of the roof's top, if that is known; else 0
    Random random;
} BuildingStyle;

// From the air, a town's blocks keep one storey.
static BuildingStyle design_at(SceneBuilder *builder, Vec2 place)
{
    BuildingStyle design = {.random = random_at(place)};
    const bool is_village = builder->locale == LOCALE_VILLAGE;
    const uint32_t storeys = is_village ? 1U + (random_below(&design.random, 6) == 0)
                                        : 2 + random_below(&design.random, 3);
    design.eaves = (float)storeys * STOREY_HEIGHT + ATTIC * (float)random_uniform(&design.random);
    design.walls = scene_builder_mesh(builder, LAYER_SOLID,
                                      is_village ? RANDOM_ITEM(&design.random, WHITEWASHES)
                                                 : RANDOM_ITEM(&design.random, RENDERS),
                                      is_village ? MATERIAL_COTTAGE : MATERIAL_FACADE);
    design.walls.sinks = is_village ? 0 : (float)(storeys - 1) * STOREY_HEIGHT;
    design.roof = mesh_with(design.walls, RANDOM_ITEM(&design.random, ROOF_TILES), MATERIAL_TILES);
    return design;
}

static MeshBuilder plaster_of(const BuildingStyle *design)
{
    return mesh_with(design->walls, design->walls.colour, MATERIAL_PLASTER);
}

// Returns how far the roof rises. Under a known height, the eaves come down to make room for it.
static float fit_roof(BuildingStyle *design, float rise)
{
    if (design->height == 0)
        return rise;
    const float fitted = min_float(rise, 0.3F * design->height);
    design->eaves = design->height - fitted;
    return fitted;
}

// A whole number of bays and storeys, so that no window is cut by a corner or the eaves.
static void add_facade(BuildingStyle *design, Edge edge)
{
    const float bays = floorf(vec_distance(edge.from, edge.to) / BAY_WIDTH + 0.25F);
    const float first = (float)random_below(&design->random, 64);
    SceneVertices *layer = design->walls.layer;
    const size_t start = layer->count;
    mesh_wall(bays > 0 ? design->walls : plaster_of(design), edge, 0, design->eaves);
    for (SceneVertex *vertex = layer->items + start; vertex < layer->items + layer->count;
         vertex++) {
        vertex->bay = first + (vertex->at.x == edge.to.x && vertex->at.y == edge.to.y ? bays : 0);
        if (design->height > 0 && vertex->at.z > 0)
            vertex->height =
                max_float(roundf(design->eaves / STOREY_HEIGHT - 0.2F), 1) * STOREY_HEIGHT;
    }
}

// The eaves overhang above everyone's head.
static void add_slope(const BuildingStyle *design, Edge wall, Edge ridge, float rise)
{
    const Vec3 along = vec3_at(vec_scale(edge_direction(wall), 0.15F), 0);
    const Vec3 c = vec3_add(vec3_at(ridge.to, design->eaves + rise), along);
    const Vec3 d = vec3_sub(vec3_at(ridge.from, design->eaves + rise), along);
    const Vec3 a =
        vec3_step(d, vec3_sub(vec3_sub(vec3_at(wall.from, design->eaves), along), d), 1.08F);
    const Vec3 b =
        vec3_step(c, vec3_sub(vec3_add(vec3_at(wall.to, design->eaves), along), c), 1.08F);
    mesh_quad(design->roof, a, b, c, d);
    mesh_quad(mesh_with(design->roof, 0x8a7058, MATERIAL_PLAIN), d, c, b, a);
}

static void add_house(BuildingStyle *design, const Vec2 at[4])
{
    const Edge ridge = {vec_mix(at[3], at[0], 0.5F), vec_mix(at[1], at[2], 0.5F)};
    const float rise = fit_roof(design, 0.22F * vec_distance(at[1], at[2]));
    for (size_t i = 0; i < 4; i++)
        add_facade(design, (Edge){at[i], at[(i + 1) % 4]});
    add_slope(design, (Edge){at[0], at[1]}, ridge, rise);
    add_slope(design, (Edge){at[2], at[3]}, edge_reversed(ridge), rise);
    for (size_t i = 1; i < 4; i += 2)
        mesh_triangle(plaster_of(design), vec3_at(at[i], design->eaves),
                      vec3_at(at[(i + 1) % 4], design->eaves),
                      vec3_at(i == 1 ? ridge.to : ridge.from, design->eaves + rise));
}

// Whether it is a convex quadrilateral that is narrow enough. The first side is a long one.
static bool suits_gables(const Outline *block, Vec2 corners[4])
{
    if (block->count != 4)
        return false;
    const Edge first = block->edges[0];
    uint32_t edge = vec_distance(first.from, first.to) >= vec_distance(first.from, block->before[0])
                        ? 0
                        : outline_next(block, 0);
    for (size_t i = 0; i < 4; i++, edge = outline_next(block, edge)) {
        corners[i] = block->edges[edge].from;
        if (vec_cross(vec_sub(corners[i], block->before[edge]),
                      vec_sub(block->edges[edge].to, corners[i])) <= 0)
            return false;
    }
    return max_float(vec_distance(corners[1], corners[2]), vec_distance(corners[3], corners[0])) <=
           WIDEST_GABLE;
}

static float mansard_width(const Outline *block, Pool *pool)
{
    const EdgeGrid grid = edge_grid_build(block, 1, 1, pool);
    float inset = 2.4F;
    for (uint32_t i = 0; i < block->count && inset > 0;) {
        const Edge top = edge_inset(block, i, inset);
        const bool fits = vec_dot(vec_sub(top.to, top.from), edge_direction(block->edges[i])) > 0 &&
                          edge_grid_contains(&grid, top.from) &&
                          edge_grid_clearance(&grid, top.from, inset, NULL) > 0.5F * inset;
        inset = fits ? inset : inset - min_float(inset, 0.9F);
        i = fits ? i + 1 : 0;
    }
    return inset;
}

// The roof is a tiled slope round a flat top, as wide as the block has room for.
static void add_town_block(BuildingStyle *design, const Outline *block, Pool *pool)
{
    const float inset = mansard_width(block, pool);
    const float rise = fit_roof(design, 0.5F * inset);
    for (uint32_t i = 0; i < block->count; i++)
        add_facade(design, block->edges[i]);
    Outline top = {.edges = POOL_NEW(pool, Edge, block->count), .count = block->count};
    const float height = design->eaves + rise;
    for (uint32_t i = 0; i < block->count; i++) {
        top.edges[i] = edge_inset(block, i, inset);
        if (inset > 0)
            mesh_quad(design->roof, vec3_at(block->edges[i].from, design->eaves),
                      vec3_at(block->edges[i].to, design->eaves), vec3_at(top.edges[i].to, height),
                      vec3_at(top.edges[i].from, height));
    }
    const uint32_t colour =
        design->top != 0 ? design->top : RANDOM_ITEM(&design->random, FLAT_ROOFS);
    mesh_cap(mesh_with(design->roof, colour, MATERIAL_PLASTER), &top, height);
}

static void add_building(SceneBuilder *builder, BuildingStyle design, const Outline *block)
{
    const size_t start = design.walls.layer->count;
    Pool scratch = {0};
    Vec2 corners[4];
    if (suits_gables(block, corners))
        add_house(&design, corners);
    else
        add_town_block(&design, block, &scratch);
    pool_free(&scratch);
    grounding_stand(builder, start);
}

void building_add(SceneBuilder *builder, const Outline *block)
{
    add_building(builder, design_at(builder, block->low), block);
}

// It never sinks.
void building_add_to_height(SceneBuilder *builder, const Outline *block, float height)
{
    BuildingStyle design = design_at(builder, block->low);
    design.height = max_float(height, 0.1F);
    design.walls.sinks = design.roof.sinks = 0;
    if (builder->scene->is_built_up)
        design.roof.colour = design.top = RANDOM_ITEM(&design.random, SHEET_ROOFS);
    add_building(builder, design, block);
}

void building_line_street(SceneBuilder *builder, const Vec2 corners[4], Frontage frontage)
{
    BuildingStyle design = design_at(builder, corners[0]);
    design.walls.sinks = design.roof.sinks = INFINITY;
    design.walls.frontage = design.roof.frontage = frontage;
    const size_t start = design.walls.layer->count;
    add_house(&design, corners);
    grounding_stand(builder, start);
}
