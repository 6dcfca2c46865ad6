// Everything is built on flat ground at 0, and then put on the terrain or on its level.
#include "view/scenery/scene_builder.h"

#include <stdlib.h>

enum { MOST_CORNERS = 12, MOST_SOUNDINGS = 200 };

static const float FOOTING_DEPTH = 0.1F;   // m below the lowest ground
static const float SOUNDING_SPACING = 1;   // m along the foot of a wall
static const float CUT_TOLERANCE = 0.001F; // m; a line that is nearer to a corner does not cut

// A convex part of a triangle.
typedef struct {
    SceneVertex corners[MOST_CORNERS];
    uint32_t count;
} Facet;

static Vec2 plan_of(const SceneVertex *vertex)
{
    return (Vec2){vertex->at.x, vertex->at.y};
}

static float mixed(float from, float to, float share)
{
    return from + (to - from) * share;
}

static SceneVertex vertex_between(const SceneVertex *a, const SceneVertex *b, float share)
{
    SceneVertex vertex = *a;
    vertex.at = vec3_step(a->at, vec3_sub(b->at, a->at), share);
    vertex.normal = vec3_step(a->normal, vec3_sub(b->normal, a->normal), share);
    vertex.colour = (Colour){mixed(a->colour.red, b->colour.red, share),
                             mixed(a->colour.green, b->colour.green, share),
                             mixed(a->colour.blue, b->colour.blue, share)};
    vertex.bay = mixed(a->bay, b->bay, share);
    vertex.sinks = mixed(a->sinks, b->sinks, share);
    vertex.height = mixed(a->height, b->height, share);
    return vertex;
}

static void add_corner(Facet *facet, SceneVertex corner)
{
    if (facet->count < MOST_CORNERS)
        facet->corners[facet->count++] = corner;
}

// Gives the parts on either side of a line, or false if the facet lies on one side.
static bool cut(const Facet *facet, Vec2 through, Vec2 across, Facet parts[2])
{
    float sides[MOST_CORNERS];
    float least = 0;
    float most = 0;
    for (uint32_t i = 0; i < facet->count; i++) {
        const float side = vec_dot(vec_sub(plan_of(&facet->corners[i]), through), across);
        sides[i] = fabsf(side) > CUT_TOLERANCE ? side : 0;
        least = min_float(least, sides[i]);
        most = max_float(most, sides[i]);
    }
    if (least == 0 || most == 0)
        return false;
    parts[0].count = parts[1].count = 0;
    for (uint32_t i = 0; i < facet->count; i++) {
        const uint32_t next = (i + 1) % facet->count;
        if (sides[i] <= 0)
            add_corner(&parts[0], facet->corners[i]);
        if (sides[i] >= 0)
            add_corner(&parts[1], facet->corners[i]);
        if (sides[i] * sides[next] < 0) {
            const SceneVertex crossing = vertex_between(&facet->corners[i], &facet->corners[next],
                                                        sides[i] / (sides[i] - sides[next]));
            add_corner(&parts[0], crossing);
            add_corner(&parts[1], crossing);
        }
    }
    return true;
}

// Along the middle one of the lattice's lines that cross it, or else along its cell's diagonal.
static bool cut_by_lattice(const Relief *relief, const Facet *facet, Facet parts[2])
{
    Vec2 low = plan_of(&facet->corners[0]);
    Vec2 high = low;
    for (uint32_t i = 1; i < facet->count; i++) {
        low = vec_min(low, plan_of(&facet->corners[i]));
        high = vec_max(high, plan_of(&facet->corners[i]));
    }
    const uint32_t west = lattice_cell(relief->x, low.x + 2 * CUT_TOLERANCE);
    const uint32_t east = lattice_cell(relief->x, high.x - 2 * CUT_TOLERANCE);
    const uint32_t south = lattice_cell(relief->y, low.y + 2 * CUT_TOLERANCE);
    const uint32_t north = lattice_cell(relief->y, high.y - 2 * CUT_TOLERANCE);
    const Vec2 middle = {relief->x.at[(west + east + 1) / 2],
                         relief->y.at[(south + north + 1) / 2]};
    if ((east > west && cut(facet, middle, (Vec2){1, 0}, parts)) ||
        (north > south && cut(facet, middle, (Vec2){0, 1}, parts)))
        return true;
    const Edge diagonal = {{relief->x.at[west], relief->y.at[south]},
                           {relief->x.at[west + 1], relief->y.at[south + 1]}};
    return cut(facet, diagonal.from, vec_left(edge_direction(diagonal)), parts);
}

// Each part lies over one of the land's triangles, so layers that were level stay in one plane.
static void drape(const Relief *relief, Facet *facet, bool is_flat, SceneVertices *placed)
{
    Facet parts[2];
    if (cut_by_lattice(relief, facet, parts)) {
        drape(relief, &parts[0], is_flat, placed);
        drape(relief, &parts[1], is_flat, placed);
        return;
    }
    for (SceneVertex *corner = facet->corners; corner < facet->corners + facet->count; corner++) {
        corner->at.z += relief_height(relief, plan_of(corner));
        if (is_flat)
            corner->normal = relief_normal(relief, plan_of(corner));
    }
    for (uint32_t i = 2; i < facet->count; i++) {
        LIST_PUSH(*placed, facet->corners[0]);
        LIST_PUSH(*placed, facet->corners[i - 1]);
        LIST_PUSH(*placed, facet->corners[i]);
    }
}

void grounding_lay_land(SceneBuilder *builder)
{
    static const uint32_t CORNERS[][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    const Relief *relief = &builder->scene->relief;
    const Material material = builder->scene->is_built_up ? MATERIAL_PLAIN : MATERIAL_GRASS;
    const Colour colour = colour_of(builder->scene->is_built_up ? BUILT_UP_COLOUR : 0xffffff);
    for (uint32_t row = 0; row + 1 < relief->y.count; row++) {
        for (uint32_t column = 0; column + 1 < relief->x.count; column++) {
            for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
                const Vec2 at = {relief->x.at[column + CORNERS[i][0]],
                                 relief->y.at[row + CORNERS[i][1]]};
                LIST_PUSH(builder->placed[LAYER_LAND],
                          (SceneVertex){vec3_at(at, relief_height(relief, at)),
                                        relief_normal(relief, at), colour,
                                        .material = (float)material});
            }
        }
    }
}

typedef struct {
    float lowest, highest;
} GroundRange;

static void sound_along(const Relief *relief, Edge foot, GroundRange *range)
{
    const uint32_t steps = (uint32_t)clamp_float(
        ceilf(vec_distance(foot.from, foot.to) / SOUNDING_SPACING), 1, MOST_SOUNDINGS);
    for (uint32_t i = 0; i <= steps; i++) {
        const float z = relief_height(relief, vec_mix(foot.from, foot.to, (float)i / (float)steps));
        *range = (GroundRange){min_float(range->lowest, z), max_float(range->highest, z)};
    }
}

void grounding_stand(SceneBuilder *builder, size_t start)
{
    const Relief *relief = &builder->scene->relief;
    SceneVertices *solid = &builder->layers[LAYER_SOLID];
    if (relief->heights == NULL)
        return;
    GroundRange range = {INFINITY, -INFINITY};
    for (size_t i = start; i < solid->count; i++) {
        const SceneVertex *next = &solid->items[i % 3 == 2 ? i - 2 : i + 1];
        if (solid->items[i].at.z == 0 && next->at.z == 0)
            sound_along(relief, (Edge){plan_of(&solid->items[i]), plan_of(next)}, &range);
    }
    if (range.lowest > range.highest)
        return;
    for (size_t i = start; i < solid->count; i++) {
        SceneVertex vertex = solid->items[i];
        if (vertex.at.z == 0)
            vertex.height = vertex.at.z = range.lowest - FOOTING_DEPTH - range.highest;
        vertex.at.z += range.highest;
        LIST_PUSH(builder->placed[LAYER_SOLID], vertex);
    }
    solid->count = start;
}

void grounding_settle(SceneBuilder *builder, float elevation, uint32_t level, uint32_t other_level)
{
    const Relief *relief = &builder->scene->relief;
    for (SceneLayer layer = 0; layer < LAYER_COUNT; layer++) {
        SceneVertices *built = &builder->layers[layer];
        for (size_t i = 0; i < built->count; i++) {
            built->items[i].at.z += layer == LAYER_CHAIR ? 0 : elevation;
            built->items[i].levels = (float)(level * LEVEL_SET_SIZE + other_level);
        }
        const bool is_draped = relief->heights != NULL && layer != LAYER_CHAIR;
        for (size_t i = 0; is_draped && i < built->count; i += 3) {
            Facet facet = {{built->items[i], built->items[i + 1], built->items[i + 2]}, 3};
            drape(relief, &facet, layer < LAYER_SHADE, &builder->placed[layer]);
        }
        for (size_t i = 0; !is_draped && i < built->count; i++)
            LIST_PUSH(builder->placed[layer], built->items[i]);
        free(built->items);
        *built = (SceneVertices){0};
    }
}
