#include "engine/sim/spawn.h"

#include "engine/sim/spatial_hash.h"

#include <stdlib.h>

// After this many misses for one agent the area counts as too full for scattering.
enum { MOST_COLLISIONS = 300, MOST_DRAWS = 100000, CELLS_PER_EDGE = 256 };

typedef LIST(Vec2) SpawnCells;

typedef struct {
    Sim *sim;
    SpawnArea area;
    EdgeGrid grid;
    SpawnCells cells; // the low corners of the grid's cells that hold any of the area
    SpatialHash taken;
    Pool pool;
} Spawner;

static void find_cells(Spawner *spawner)
{
    const EdgeGrid *grid = &spawner->grid;
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t column = 0; column < grid->columns; column++) {
            const Vec2 corner =
                vec_step(grid->low, (Vec2){(float)column, (float)row}, grid->cell_size);
            const EdgeList edges = edge_grid_cell(grid, column, row);
            if (edges.begin < edges.end || grid->is_inside[row * grid->columns + column])
                LIST_PUSH(spawner->cells, corner);
        }
    }
}

static void take_given_starts(Spawner *spawner)
{
    const People *people = &spawner->sim->scenario->people;
    Vec2 *position = spawner->sim->crowd.position;
    float largest = spawner->sim->scenario->world.roadmap.radius;
    for (uint32_t agent = 0; people->radius != NULL && agent < people->count; agent++)
        largest = max_float(largest, (float)people->radius[agent]);
    spawner->taken = spatial_hash_create(position, people->count, 2 * largest, &spawner->pool);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        if (is_given(people->start, agent) && !is_latecomer(people, agent))
            spatial_hash_add(&spawner->taken, agent);
    }
}

// Where bodies differ in size, a larger one beyond the nearest may overlap a little at first.
static bool is_free(const Spawner *spawner, Vec2 point, float radius)
{
    const Scenario *scenario = spawner->sim->scenario;
    const uint32_t other = spatial_hash_nearest(&spawner->taken, point);
    const bool is_apart = other == VACANT || (scenario->people.radius != NULL &&
                                              vec_distance(point, spawner->taken.points[other]) >=
                                                  radius + scenario->people.radius[other]);
    return is_apart && roadmap_fits(&scenario->world.roadmap, point);
}

static bool is_accepted(const Spawner *spawner, Vec2 point)
{
    return spawner->area.accepts == NULL || spawner->area.accepts(spawner->sim, point);
}

// A latecomer takes no room now: it will wait until its place is free.
static bool scatter_one(Spawner *spawner, uint32_t agent)
{
    const Scenario *scenario = spawner->sim->scenario;
    const bool is_late = is_latecomer(&scenario->people, agent);
    const float radius = people_radius(&scenario->people, agent, scenario->world.roadmap.radius);
    Random random = sim_random(spawner->sim, agent, DRAW_START);
    for (uint32_t draws = 0, collisions = 0; draws < MOST_DRAWS && collisions < MOST_COLLISIONS;
         draws++) {
        const Vec2 corner =
            spawner->cells.items[random_below(&random, (uint32_t)spawner->cells.count)];
        const float across = (float)random_uniform(&random);
        const float up = (float)random_uniform(&random);
        const Vec2 point = vec_step(corner, (Vec2){across, up}, spawner->grid.cell_size);
        if (!edge_grid_contains(&spawner->grid, point))
            continue;
        if ((is_late ? roadmap_fits(&scenario->world.roadmap, point)
                     : is_free(spawner, point, radius)) &&
            is_accepted(spawner, point)) {
            spawner->sim->crowd.position[agent] = point;
            if (!is_late)
                spatial_hash_add(&spawner->taken, agent);
            return true;
        }
        collisions++;
    }
    return false;
}

static Vec2 swapped_if(bool swap, Vec2 point)
{
    return swap ? (Vec2){point.y, point.x} : point;
}

// The free points of a hexagonal lattice through `anchor`, with rows along x or along y.
static SpawnCells lay_lattice(const Spawner *spawner, Vec2 anchor, bool along_y)
{
    const Roadmap *map = &spawner->sim->scenario->world.roadmap;
    const double pitch = 2.0 * map->radius + map->slack;
    const double rise = pitch * sqrt(0.75);
    const double size = spawner->grid.cell_size;
    const Vec2 first = swapped_if(along_y, vec_sub(spawner->grid.low, anchor));
    SpawnCells points = {0};
    for (size_t i = 0; i < spawner->cells.count; i++) {
        // From whole cell numbers, so that neighbouring cells agree on their shared side.
        const Vec2 offset =
            swapped_if(along_y, vec_sub(spawner->cells.items[i], spawner->grid.low));
        const double column = round(offset.x / size);
        const double row = round(offset.y / size);
        const int32_t end_line = (int32_t)ceil((first.y + (row + 1) * size) / rise);
        for (int32_t line = (int32_t)ceil((first.y + row * size) / rise); line < end_line; line++) {
            const double shift = line % 2 == 0 ? 0 : 0.5;
            const int32_t end = (int32_t)ceil((first.x + (column + 1) * size) / pitch - shift);
            for (int32_t k = (int32_t)ceil((first.x + column * size) / pitch - shift); k < end;
                 k++) {
                const Vec2 step = {(float)((k + shift) * pitch), (float)(line * rise)};
                const Vec2 point = vec_add(anchor, swapped_if(along_y, step));
                if (edge_grid_contains(&spawner->grid, point) &&
                    is_free(spawner, point, map->radius))
                    LIST_PUSH(points, point);
            }
        }
    }
    return points;
}

// Tries each lattice with its first point at the area's edge, or a radius in from it, on each axis.
static SpawnCells densest_lattice(const Spawner *spawner)
{
    const Roadmap *map = &spawner->sim->scenario->world.roadmap;
    SpawnCells best = {0};
    for (int variant = 0; variant < 8; variant++) {
        const Vec2 inset = {map->slack / 2 + (variant & 1 ? map->radius : 0),
                            map->slack / 2 + (variant & 2 ? map->radius : 0)};
        const SpawnCells points =
            lay_lattice(spawner, vec_add(spawner->area.outline->low, inset), variant & 4);
        free(points.count > best.count ? best.items : points.items);
        best = points.count > best.count ? points : best;
    }
    return best;
}

// Scattering jams at little over half of the densest packing. A random choice of the points of a
// lattice goes the rest of the way. Returns how many it placed.
static uint32_t pack(Spawner *spawner)
{
    const People *people = &spawner->sim->scenario->people;
    take_given_starts(spawner);
    SpawnCells points = densest_lattice(spawner);
    Random random = sim_random(spawner->sim, 0, DRAW_PACKING);
    uint32_t placed = 0;
    for (uint32_t agent = 0; agent < people->count; agent++) {
        bool is_placed = is_given(people->start, agent);
        if (!is_placed && is_latecomer(people, agent)) {
            placed += scatter_one(spawner, agent);
            continue;
        }
        while (!is_placed && points.count > 0) {
            Vec2 *drawn = &points.items[random_below(&random, (uint32_t)points.count)];
            spawner->sim->crowd.position[agent] = *drawn;
            is_placed = is_accepted(spawner, *drawn);
            placed += is_placed;
            *drawn = points.items[--points.count];
        }
    }
    free(points.items);
    return placed;
}

bool spawn_crowd(Sim *sim, SpawnArea area, Error *error)
{
    const People *people = &sim->scenario->people;
    uint32_t wanted = 0;
    for (uint32_t agent = 0; agent < people->count; agent++) {
        if (is_given(people->start, agent))
            sim->crowd.position[agent] = people->start[agent];
        else
            wanted++;
    }
    if (wanted == 0)
        return true;
    Spawner spawner = {.sim = sim, .area = area};
    spawner.grid = edge_grid_build(area.outline, 0, CELLS_PER_EDGE, &spawner.pool);
    edge_grid_fill(&spawner.grid, &spawner.pool);
    find_cells(&spawner);
    take_given_starts(&spawner);
    uint32_t placed = 0;
    for (uint32_t agent = 0; agent < people->count && spawner.cells.count > 0; agent++) {
        if (is_given(people->start, agent))
            continue;
        if (!scatter_one(&spawner, agent)) {
            placed = max_u32(placed, pack(&spawner));
            break;
        }
        placed++;
    }
    free(spawner.cells.items);
    pool_free(&spawner.pool);
    return placed == wanted || FAIL(error, FAULT_DATA,
                                    "%s: %u agents were asked for, but only %u fit at a radius of "
                                    "%g m; use fewer agents or a larger area",
                                    area.name, wanted, placed, sim->scenario->crowd.radius);
}
