// All that stands still in a replay, as triangles: the ground, walls, buildings and furniture.
#ifndef THRONG_VIEW_SCENERY_SCENE_MESH_H
#define THRONG_VIEW_SCENERY_SCENE_MESH_H

#include "io/building/building.h"
#include "io/trace/view_hints.h"
#include "math/geometry/edge_grid.h"
#include "view/animation/person_figure.h"
#include "view/characters/textured_mesh.h"
#include "view/frames/replay.h"
#include "view/scenery/relief.h"

// The pattern that the renderer lays over a surface's colour.
typedef enum {
    MATERIAL_PLAIN,
    MATERIAL_PAVING,
    MATERIAL_COBBLES,
    MATERIAL_BOARDS,
    MATERIAL_STONE,
    MATERIAL_TILES,
    MATERIAL_PLASTER,
    MATERIAL_FOLIAGE,
    MATERIAL_WATER,
    MATERIAL_ROOM_WALL,
    MATERIAL_CEILING,
    MATERIAL_SECTION, // where a wall is cut through
    MATERIAL_GRASS,   // that of the open land, tinted by its colour
    MATERIAL_FACADE,
    MATERIAL_COTTAGE,
} Material;

#define STOREY_HEIGHT 3.0F // m, as a facade's windows are drawn

#define FLIGHT_THRESHOLD 0.1F // m; the end of a flight may be this far from its floor

enum { BUILT_UP_COLOUR = 0xdcdad4 }; // of the land between a city's buildings

// Those up to the shade lie on the ground, each over the one before. Within the underlay and the
// overlay, so does each triangle.
typedef enum {
    LAYER_LAND, // a terrain
    LAYER_UNDERLAY,
    LAYER_WATER,
    LAYER_FLOOR,
    LAYER_OVERLAY,
    LAYER_MARKS,
    LAYER_SHADE, // darkens the ground, the more the blacker it is
    LAYER_SHELL, // a room's outer walls and ceiling, which cast no shadow
    LAYER_CHAIR, // one chair at the origin, facing +x, which is drawn at every seat
    LAYER_SOLID,
    LAYER_COUNT
} SceneLayer;

// The points p with facing . p = offset.
typedef struct {
    Vec2 facing;
    float offset;
} Frontage;

typedef struct {
    Vec3 at, normal;
    Colour colour;
    float material;
    float bay; // along a facade, in windows
    // For a viewer in the air it sinks this far, so as not to hide the crowd. If it has a
    // frontage, it sinks only for one who is behind that.
    float sinks;
    Frontage frontage;
    float height; // above its own ground or floor, for the patterns of walls
    float levels; // one level times LEVEL_SET_SIZE, plus another; it shows while either does
} SceneVertex;

typedef LIST(SceneVertex) SceneVertices;

typedef struct {
    Vec2 at, facing;
    float z;
} SceneSeat;

// A rectangle on the ground. `depth` is half its size along `facing`, and `width` half across.
typedef struct {
    Vec2 middle, facing;
    float depth, width;
} GroundRectangle;

// The part of a tier that is under one seat.
typedef struct {
    GroundRectangle plot;
    float z;
} SceneTier;

typedef struct {
    float elevation;
    Outline floor;
    EdgeGrid walls;
} SceneLevel;

typedef struct {
    Vec2 corners[4]; // anticlockwise from the bottom left, for someone who goes up
    float bottom, top;
    uint32_t risers; // 0 for an even slope
} SceneFlight;

enum { LEVEL_SET_SIZE = 256 };

typedef struct {
    uint32_t bits[LEVEL_SET_SIZE / 32];
} LevelSet;

static inline bool level_set_has(const LevelSet *set, uint32_t level)
{
    return (set->bits[level / 32] >> level % 32 & 1) != 0;
}

static inline void level_set_put(LevelSet *set, uint32_t level, bool is_in)
{
    set->bits[level / 32] &= ~(1U << level % 32);
    set->bits[level / 32] |= (uint32_t)is_in << level % 32;
}

// A run of vertices that may hide something, and the box round them.
typedef struct {
    size_t first, end;
    Vec3 low, high;
} SceneBatch;

typedef struct SceneScan SceneScan;

// A piece of a placement's room, as a run of the vertices of one layer.
typedef struct {
    const char *name;
    SceneLayer layer;
    size_t first, end; // from the layer's start
} ScenePiece;

typedef struct {
    SceneVertices vertices;     // three a triangle, anticlockwise from outside
    size_t starts[LAYER_COUNT]; // of each layer's vertices; all 0 makes them all solid
    LIST(SceneSeat) seats;
    LIST(ScenePiece) pieces; // within a layer they come first, in order
    bool is_placement;
    ViewHints hints;
    bool is_outdoors;
    bool is_built_up; // the land is paved, not grass
    bool has_objects; // of world.objects
    Point origin;     // of the local coordinates
    Outline floor;    // the walkable area; of a building, all of it as seen from above
    EdgeGrid walls;   // of the floor
    float ground;     // the height in the trace's own terms that is drawn at z = 0
    Relief relief;
    LIST(SceneTier) tiers;
    Vec2 speaker; // of an audience
    Building building;
    SceneLevel *levels; // in the building's order, as are the flights
    SceneFlight *flights;
    LevelSet cut_away; // the one thing that changes once the scene is built
    LIST(SceneBatch) batches;
    const TexturedMesh *model; // the user's own, which is drawn in place of the vertices; or NULL
    const SceneScan *scan;     // likewise, though the vertices still say what is in sight
    float tallest;
    Pool pool;
} SceneMesh;

void scene_free(SceneMesh *scene);

static inline size_t scene_layer_size(const SceneMesh *scene, SceneLayer layer)
{
    return (layer == LAYER_SOLID ? scene->vertices.count : scene->starts[layer + 1]) -
           scene->starts[layer];
}

// Whether its own vertices are drawn.
static inline bool scene_is_guessed(const SceneMesh *scene)
{
    return scene->model == NULL && scene->scan == NULL;
}

static inline bool scene_has_levels(const SceneMesh *scene)
{
    return scene->building.level_count > 0;
}

// Whether all that there is to stand on is at z = 0.
static inline bool scene_is_flat(const SceneMesh *scene)
{
    return !scene_has_levels(scene) && scene->relief.heights == NULL && scene->tiers.count == 0;
}

// Whether someone could stand there, at some height.
bool scene_is_walkable(const SceneMesh *scene, Vec2 point);

#endif
