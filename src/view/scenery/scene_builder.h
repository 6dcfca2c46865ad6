// A scene while it is being built, and the parts that build it.
#ifndef THRONG_VIEW_SCENERY_SCENE_BUILDER_H
#define THRONG_VIEW_SCENERY_SCENE_BUILDER_H

#include "base/random.h"
#include "io/building/objects.h"
#include "io/table/fields.h"
#include "math/geometry/blocks.h"
#include "view/scenery/mesh_builder.h"

typedef enum { LOCALE_ROOM, LOCALE_TOWN, LOCALE_VILLAGE, LOCALE_PARK, LOCALE_OPEN } Locale;

// An area that a trace may name. Without it, the outline has no edges.
typedef struct {
    Outline outline;
    EdgeGrid grid;
    uint32_t level;
} NamedArea;

typedef LIST(NamedArea) NamedAreas;

// One point, line or polygon of world.objects.
typedef struct {
    ObjectKind kind;
    DrawnPartKind form;
    float height;
    uint32_t level;
    Outline shape; // a line has only its edges, in order, and a point has one of no length
} SceneObject;

static inline bool object_is_flat(const SceneObject *object)
{
    return object->kind == OBJECT_WATER || object->kind == OBJECT_GRASS ||
           object->kind == OBJECT_ROAD;
}

// What stands along a stretch of the floor's edge.
typedef enum { CLOSURE_NONE, CLOSURE_RAILING, CLOSURE_WALL } Closure;

typedef struct {
    SceneMesh *scene;
    Replay *replay;             // at its first frame
    TableOptions table_options; // as the run read its tables
    Locale locale;
    NamedAreas exits, places;
    NamedArea water;
    LIST(SceneObject) objects;
    bool has_surroundings; // the objects say what stands round the plan
    Blocks *level_blocks;

    // The floor that is being built. A plan without levels is level 0.
    uint32_t level;
    Outline floor;
    EdgeGrid walls;
    Blocks blocks;
    NamedArea barriers;
    float wall_height, slab; // above it, and below
    bool has_floor_above;

    SceneVertices layers[LAYER_COUNT]; // on flat ground at 0
    SceneVertices placed[LAYER_COUNT]; // at their true heights
    Pool pool;
} SceneBuilder;

#define ROOM_HEIGHT 3.0F     // m
#define PARTITION_SINKS 1.9F // m, for a viewer in the air

enum {
    ROOM_WALL_COLOUR = 0xe9e4da,
    SECTION_COLOUR = 0x77756f,
    CEILING_COLOUR = 0xf2f0ea,
    RAILING_COLOUR = 0x4a4e52,
    WATER_COLOUR = 0x55808e
};

static inline MeshBuilder scene_builder_mesh(SceneBuilder *builder, SceneLayer layer,
                                             uint32_t colour, Material material)
{
    return (MeshBuilder){&builder->layers[layer], colour, .material = material};
}

static inline float partition_sinks(const SceneBuilder *builder)
{
    return PARTITION_SINKS + (builder->wall_height - ROOM_HEIGHT);
}

static inline bool is_on_floor(const SceneBuilder *builder, Vec2 point)
{
    return edge_grid_contains(&builder->walls, point);
}

static inline bool zone_contains(const NamedArea *zone, Vec2 point)
{
    return zone->outline.count > 0 && edge_grid_contains(&zone->grid, point);
}

// The same place always gets the same draws, whatever the run's seed.
static inline Random random_at(Vec2 place)
{
    return random_stream(0, (uint32_t)lrintf(place.x * 16), (uint32_t)lrintf(place.y * 16));
}

static inline float random_between(Random *random, float low, float high)
{
    return low + (high - low) * (float)random_uniform(random);
}

#define RANDOM_ITEM(random, array) ((array)[random_below(random, COUNT_OF(array))])

// inputs.c: reads a table that the trace keeps; `rows` is 0 if it has none of that name.
MUST_USE bool scene_builder_read_table(SceneBuilder *builder, const char *name, const Field *fields,
                                       size_t count, FieldValues *values, size_t *rows,
                                       Error *error);
MUST_USE bool scene_builder_read_area(SceneBuilder *builder, const char *name, NamedArea *zone,
                                      Error *error);

MUST_USE bool scene_builder_read_marks(SceneBuilder *builder, const char *name, NamedAreas *areas,
                                       Error *error);
MUST_USE bool scene_builder_read_options(SceneBuilder *builder, Error *error);
MUST_USE bool scene_builder_read_terrain(SceneBuilder *builder, Error *error);
MUST_USE bool scene_builder_read_objects(SceneBuilder *builder, Error *error);

// grounding.c
void grounding_lay_land(SceneBuilder *builder);
// On a terrain, stands the solid vertices from `start` on as one upright thing. It rests on the
// highest ground under it, and its feet reach down to the lowest.
void grounding_stand(SceneBuilder *builder, size_t start);
// Places all else that has been built: over the terrain's slopes, or at a level's elevation.
void grounding_settle(SceneBuilder *builder, float elevation, uint32_t level, uint32_t other_level);

// levels.c
MUST_USE bool levels_read_floor(SceneBuilder *builder, const char *name, const char *wkt,
                                Outline *floor, Blocks *blocks, Error *error);
MUST_USE bool levels_read(SceneBuilder *builder, Error *error);
// Of the levels that the shape touches, or else of all, the one nearest an elevation of 0. The
// shape may be NULL.
uint32_t levels_choose(const SceneMesh *scene, const Outline *shape);
// Makes a level the floor that is being built.
void levels_enter(SceneBuilder *builder, uint32_t index);
void levels_add_slab(SceneBuilder *builder);
Closure levels_closure(const SceneBuilder *builder, Vec2 at, Vec2 outward, bool is_partition);
bool levels_is_stairwell(const SceneBuilder *builder, const Outline *block);

// flights.c
void flights_add(SceneBuilder *builder);
void railing_add(MeshBuilder mesh, Vec3 from, Vec3 to, float height);

// objects.c
void objects_add(SceneBuilder *builder);

// coverage.c
// For each of the floor's blocks, whether an object stands in it or over it.
const bool *coverage_of_blocks(SceneBuilder *builder);
// The edges of the floor's walls, fences and hedges, which need not enclose anything.
NamedArea coverage_barriers(SceneBuilder *builder);
// Settles `has_surroundings`, and whether the scene is built up.
void coverage_of_surroundings(SceneBuilder *builder);
Vec2 outline_inner_point(const Outline *area);
float outline_share_on_floor(const SceneBuilder *builder, const Outline *area); // roughly

// buildings.c. A house's corners go anticlockwise, and its ridge runs along the first side.
void building_add(SceneBuilder *builder, const Outline *block);
void building_add_to_height(SceneBuilder *builder, const Outline *block, float height);
void building_line_street(SceneBuilder *builder, const Vec2 corners[4], Frontage frontage);

// garden.c
void garden_tree(SceneBuilder *builder, Vec2 at, float trunk, float height);
// The more trees there are in all, the fewer triangles each has.
void garden_tree_among(SceneBuilder *builder, Vec2 at, float height, size_t count);
void garden_lamp(SceneBuilder *builder, Vec2 at, float height);
void garden_planter(SceneBuilder *builder, const Outline *outline, float height);
void garden_basin(SceneBuilder *builder, const Outline *outline, float height, bool has_jet);
void garden_scatter_trees(SceneBuilder *builder); // on the land round the floor

// obstacles.c
void obstacles_add(SceneBuilder *builder);
bool obstacles_include_buildings(const Blocks *blocks);
void obstacle_shade(SceneBuilder *builder, const Outline *outline, float width);

// boundary.c
void boundary_add(SceneBuilder *builder);
void boundary_add_stairwell(SceneBuilder *builder, const Outline *block);

// tiers.c
void tiers_add(SceneBuilder *builder);

// furniture.c, auditorium.c and market.c: what a placement, an audience and a village add.
// The first may find that the room is a park, so it comes before the rest is built.
MUST_USE bool furniture_place(SceneBuilder *builder, Error *error);
// A piece that nobody is on. `faces` is the way that it looks, if it is a seat.
void furniture_add(SceneBuilder *builder, const char *name, const Outline *outline, float height,
                   Vec2 faces);
MUST_USE bool auditorium_furnish(SceneBuilder *builder, Error *error);
MUST_USE bool market_furnish(SceneBuilder *builder, Error *error);

#endif
