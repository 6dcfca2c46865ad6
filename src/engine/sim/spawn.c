#include "engine/sim/spawn.h"

#include "base/order.h"
#include "engine/sim/spawn_grid.h"

#include <stdlib.h>

// After this many misses for one agent the area counts as too full for scattering.
enum { MOST_COLLISIONS = 300, MOST_DRAWS = 100000 };

// Those who start in one area.
typedef struct {
    SpawnGrid grid;
    const char *name;
    uint32_t *agents; // in rising order
    uint32_t count;
    uint32_t full_at; // the latest tick at which a latecomer found no spot
} SpawnGroup;

typedef struct {
    Sim *sim;
    SpawnArea area;
    SpawnGroup *groups; // the smallest area first, so that one within another is not crowded out
    uint32_t group_count;
    uint32_t *group_of; // by population, and then for those of none
    SpatialHash taken;
    Lattice lattice; // the latest that was packed; no pitch before that
    Pool scratch;
} Spawner;

static const Population *population_in(const Sim *sim, uint32_t agent)
{
    return population_of(&sim->scenario->populations, &sim->scenario->people, agent);
}

static SpawnGroup *group_of(const Spawner *spawner, uint32_t agent)
{
    const Populations *populations = &spawner->sim->scenario->populations;
    const Population *population = population_in(spawner->sim, agent);
    return &spawner->groups[spawner->group_of[population != NULL ? population - populations->items
                                                                 : populations->count]];
}

static const Outline *outline_of(const Spawner *spawner, uint32_t population)
{
    const Populations *populations = &spawner->sim->scenario->populations;
    return population < populations->count && populations->items[population].spawn != NULL
               ? populations->items[population].spawn
               : spawner->area.outline;
}

static uint32_t find_group(const Spawner *spawner, const Outline *outline)
{
    uint32_t group = 0;
    while (group < spawner->group_count && spawner->groups[group].grid.outline != outline)
        group++;
    return group;
}

static void make_groups(Spawner *spawner, Pool *pool)
{
    const Populations *populations = &spawner->sim->scenario->populations;
    const People *people = &spawner->sim->scenario->people;
    SpawnGroup *groups = spawner->groups = POOL_NEW(pool, SpawnGroup, populations->count + 1);
    spawner->group_of = POOL_NEW(pool, uint32_t, populations->count + 1);
    for (uint32_t i = 0; i <= populations->count; i++) {
        const Outline *outline = outline_of(spawner, i);
        if (find_group(spawner, outline) < spawner->group_count)
            continue;
        uint32_t at = spawner->group_count++;
        for (; at > 0 && groups[at - 1].grid.outline->area > outline->area; at--)
            groups[at] = groups[at - 1];
        groups[at] =
            (SpawnGroup){spawn_grid_build(outline, pool),
                         .name = outline == spawner->area.outline ? spawner->area.name
                                                                  : populations->items[i].source};
    }
    for (uint32_t i = 0; i <= populations->count; i++)
        spawner->group_of[i] = find_group(spawner, outline_of(spawner, i));
    for (uint32_t agent = 0; agent < people->count; agent++)
        group_of(spawner, agent)->count += !is_given(people->start, agent);
    for (uint32_t i = 0; i < spawner->group_count; i++) {
        groups[i].agents = POOL_NEW(&spawner->scratch, uint32_t, groups[i].count);
        groups[i].count = 0;
    }
    for (uint32_t agent = 0; agent < people->count; agent++) {
        SpawnGroup *group = group_of(spawner, agent);
        if (!is_given(people->start, agent))
            group->agents[group->count++] = agent;
    }
}

// Leaves on the floor only those with starts of their own, and the groups before this one.
static void take_back(Spawner *spawner, const SpawnGroup *group)
{
    const People *people = &spawner->sim->scenario->people;
    spatial_hash_refill(&spawner->taken, NULL, 0, 0, 0);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        if (!is_latecomer(people, agent) &&
            (is_given(people->start, agent) || group_of(spawner, agent) < group))
            spatial_hash_add(&spawner->taken, agent);
    }
}

static float radius_of(const Spawner *spawner, uint32_t agent)
{
    const Scenario *scenario = spawner->sim->scenario;
    return people_radius(&scenario->people, agent, scenario->world.roadmap.radius);
}

static bool clears_walls(const Spawner *spawner, Vec2 point, float radius)
{
    const Roadmap *map = &spawner->sim->scenario->world.roadmap;
    return roadmap_fits(map, point) &&
           (radius <= map->radius ||
            edge_grid_clearance(&map->walls, point, radius, NULL) >= radius);
}

static bool is_free(const Spawner *spawner, Vec2 point, float radius)
{
    const double *radii = spawner->sim->scenario->people.radius;
    const bool is_apart = radii != NULL
                              ? !spatial_hash_overlaps(&spawner->taken, point, radius, radii)
                              : spatial_hash_nearest(&spawner->taken, point) == VACANT;
    return is_apart && clears_walls(spawner, point, radius);
}

static bool is_on_own_level(const Spawner *spawner, uint32_t agent, Vec2 point)
{
    const Scenario *scenario = spawner->sim->scenario;
    const uint32_t level = people_level(&scenario->people, agent);
    return level == NO_LEVEL || sheet_at(scenario->world.sheets, point) == level;
}

static bool is_accepted(const Spawner *spawner, Vec2 point)
{
    return spawner->area.accepts == NULL || spawner->area.accepts(spawner->sim, point);
}

static Random member_stream(const Sim *sim, uint32_t agent, MemberDraw purpose)
{
    Random random = draws_member_stream(sim->scenario, sim->options.seed, agent, purpose);
    random.drawn = (uint64_t)sim->tick << 32;
    return random;
}

static Random stream_of(const Spawner *spawner, uint32_t agent)
{
    return population_in(spawner->sim, agent) != NULL
               ? member_stream(spawner->sim, agent, MEMBER_START)
               : sim_random(spawner->sim, agent, DRAW_START);
}

// A latecomer takes no room now: it will wait until its place is free.
static bool scatter_one(Spawner *spawner, const SpawnGroup *group, uint32_t agent)
{
    const bool is_late = is_latecomer(&spawner->sim->scenario->people, agent);
    const float radius = radius_of(spawner, agent);
    Random random = stream_of(spawner, agent);
    for (uint32_t draws = 0, collisions = 0; draws < MOST_DRAWS && collisions < MOST_COLLISIONS;
         draws++) {
        Vec2 point;
        if (!spawn_grid_draw(&group->grid, &random, &point) ||
            !is_on_own_level(spawner, agent, point))
            continue;
        if ((is_late ? clears_walls(spawner, point, radius) : is_free(spawner, point, radius)) &&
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

// Tries each lattice with its first point at the area's edge, or a radius in from it, on each axis,
// and then the lattice of the group before, which wastes no room where their areas overlap.
static SpawnPointList densest_lattice(Spawner *spawner, const SpawnGroup *group, float radius)
{
    enum { OWN_VARIANTS = 8 };
    const float slack = spawner->sim->scenario->world.roadmap.slack;
    const double pitch = 2.0 * radius + slack;
    const Lattice before = spawner->lattice;
    SpawnPointList best = {0};
    for (int variant = 0; variant < OWN_VARIANTS + (before.pitch == pitch); variant++) {
        const Vec2 inset = {slack / 2 + (variant & 1 ? radius : 0),
                            slack / 2 + (variant & 2 ? radius : 0)};
        const Lattice lattice =
            variant < OWN_VARIANTS
                ? (Lattice){vec_add(group->grid.outline->low, inset), pitch, variant & 4}
                : before;
        SpawnPointList points = spawn_grid_lattice(&group->grid, lattice);
        size_t kept = 0;
        for (size_t i = 0; i < points.count; i++) {
            points.items[kept] = points.items[i];
            kept += is_free(spawner, points.items[i], radius);
        }
        points.count = kept;
        free(kept > best.count ? best.items : points.items);
        if (kept > best.count) {
            best = points;
            spawner->lattice = lattice;
        }
    }
    return best;
}

static bool is_left_off_lattice(const Spawner *spawner, uint32_t agent, float radius)
{
    const People *people = &spawner->sim->scenario->people;
    return is_latecomer(people, agent) || radius_of(spawner, agent) > radius ||
           people_level(people, agent) != NO_LEVEL;
}

// Scattering jams at little over half of the densest packing. A random choice of the points of a
// lattice goes the rest of the way. Bodies over `radius` are scattered first. Returns how many it
// placed.
static uint32_t pack(Spawner *spawner, const SpawnGroup *group, float radius)
{
    Sim *sim = spawner->sim;
    take_back(spawner, group);
    uint32_t placed = 0;
    for (const uint32_t *agent = group->agents; agent < group->agents + group->count; agent++) {
        if (is_left_off_lattice(spawner, *agent, radius))
            placed += scatter_one(spawner, group, *agent);
    }
    SpawnPointList points = densest_lattice(spawner, group, radius);
    Random random = population_in(sim, *group->agents) != NULL
                        ? member_stream(sim, *group->agents, MEMBER_PACKING)
                        : sim_random(sim, 0, DRAW_PACKING);
    for (const uint32_t *agent = group->agents; agent < group->agents + group->count; agent++) {
        bool is_placed = is_left_off_lattice(spawner, *agent, radius);
        while (!is_placed && points.count > 0) {
            Vec2 *drawn = &points.items[random_below(&random, (uint32_t)points.count)];
            sim->crowd.position[*agent] = *drawn;
            is_placed = is_accepted(spawner, *drawn);
            placed += is_placed;
            if (is_placed)
                spatial_hash_add(&spawner->taken, *agent);
            *drawn = points.items[--points.count];
        }
    }
    free(points.items);
    return placed;
}

// A few large bodies should not spread the lattice for everyone, so the median one is tried too.
static bool pack_group(Spawner *spawner, const SpawnGroup *group, uint32_t scattered, Error *error)
{
    // Positive floats are in the same order as their bits.
    uint32_t *radii = POOL_NEW(&spawner->scratch, uint32_t, group->count);
    for (uint32_t i = 0; i < group->count; i++)
        radii[i] = float_bits(radius_of(spawner, group->agents[i]));
    qsort(radii, group->count, sizeof *radii, order_u32);
    const float largest = float_from_bits(radii[group->count - 1]);
    const float median = float_from_bits(radii[group->count / 2]);
    uint32_t placed = group->grid.cells.count > 0 ? pack(spawner, group, largest) : 0;
    if (placed < group->count && median < largest && group->grid.cells.count > 0)
        placed = max_u32(placed, pack(spawner, group, median));
    return placed == group->count ||
           FAIL(error, FAULT_DATA,
                "%s: %u agents were asked for, but only %u fit at a radius of %g m%s; use fewer "
                "agents or a larger area",
                group->name, group->count, max_u32(placed, scattered), median,
                group > spawner->groups
                    ? ", beside those of any smaller spawn area that overlaps it"
                    : "");
}

static bool place_groups(Spawner *spawner, bool may_scatter, Error *error)
{
    take_back(spawner, spawner->groups);
    for (const SpawnGroup *group = spawner->groups; group < spawner->groups + spawner->group_count;
         group++) {
        uint32_t placed = 0;
        while (may_scatter && placed < group->count && group->grid.cells.count > 0 &&
               scatter_one(spawner, group, group->agents[placed]))
            placed++;
        if (placed < group->count && !pack_group(spawner, group, placed, error))
            return false;
    }
    return true;
}

// Draws another spot for a population's latecomer. Once one finds none, the rest of its group wait
// too.
static bool spawn_elsewhere(void *context, uint32_t agent)
{
    enum { MOST_TRIES = 30 };
    const Spawner *spawner = context;
    Sim *sim = spawner->sim;
    const Model *model = sim->scenario->model;
    SpawnGroup *group = group_of(spawner, agent);
    if (is_given(sim->scenario->people.start, agent) || population_in(sim, agent) == NULL ||
        group->full_at == sim->tick)
        return false;
    Vec2 *position = &sim->crowd.position[agent];
    const Vec2 first = *position;
    Random random = stream_of(spawner, agent);
    for (uint32_t draws = 0, tries = 0; draws < MOST_DRAWS && tries < MOST_TRIES; draws++) {
        if (!spawn_grid_draw(&group->grid, &random, position) ||
            !is_on_own_level(spawner, agent, *position))
            continue;
        if (entry_queue_has_room(&sim->entry_queue, &sim->crowd, agent, *position) &&
            clears_walls(spawner, *position, radius_of(spawner, agent)) &&
            is_accepted(spawner, *position) &&
            (model->move_start == NULL || model->move_start(sim, agent)))
            return true;
        tries++;
    }
    *position = first;
    group->full_at = sim->tick;
    return false;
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
    Spawner *spawner = POOL_NEW(&sim->pool, Spawner, 1);
    *spawner = (Spawner){.sim = sim, .area = area};
    const bool has_arrivals = sim->scenario->populations.count > 0 && people->start_time != NULL;
    if (has_arrivals)
        sim->other_start = (OtherStart){spawn_elsewhere, spawner};
    make_groups(spawner, has_arrivals ? &sim->pool : &spawner->scratch);
    const float largest = people_largest_radius(people, sim->scenario->world.roadmap.radius);
    spawner->taken =
        spatial_hash_create(sim->crowd.position, people->count, 2 * largest, &spawner->scratch);
    // People who were scattered leave gaps that are of no use to an area that overlaps theirs.
    const bool ok = place_groups(spawner, true, error) ||
                    (spawner->group_count > 1 && place_groups(spawner, false, error));
    pool_free(&spawner->scratch);
    return ok;
}
