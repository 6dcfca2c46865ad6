#include "engine/navigation/congestion.h"

// Weidmann's curve (1993): a walker keeps 1 - exp(-FALL (1/density - 1/JAM_DENSITY)) of their
// speed.
static const double FALL = 1.913, JAM_DENSITY = 5.4;

// People a m2. A few who walk near each other are no reason to leave the shortest way. The curve
// falls to 0, but a jam creeps on, so it counts as no denser than this.
static const float SPARSE = 0.7F, DENSEST = 4.5F;

// Of the density, that each count makes up. With more, a crowd would swing from gap to gap.
static const float NEW_SHARE = 0.3F;

Congestion congestion_create(const FloorMesh *mesh, Pool *pool)
{
    const uint32_t count = mesh->node_count;
    const Congestion congestion = {mesh,
                                   POOL_NEW(pool, float, count),
                                   POOL_NEW(pool, float, count),
                                   POOL_NEW(pool, float, count),
                                   POOL_NEW(pool, float, count),
                                   POOL_NEW(pool, float, count)};
    for (uint32_t node = 0; node < count; node++) {
        congestion.on_empty_floor[node] = 1;
        congestion.area[node] = mesh->nodes[node].area;
        for (uint32_t k = mesh->first_link[node]; k < mesh->first_link[node + 1]; k++)
            congestion.area[node] += mesh->nodes[mesh->links[k].to].area;
        congestion.area[node] = max_float(congestion.area[node], FINEST_SQUARE * FINEST_SQUARE);
    }
    return congestion;
}

static float weidmann_slowness(float density)
{
    return (float)(1 / (1 - portable_exp(-FALL * (1.0 / density - 1 / JAM_DENSITY))));
}

bool congestion_update(const Congestion *congestion, const uint32_t *nodes, uint32_t count,
                       bool is_first)
{
    const FloorMesh *mesh = congestion->mesh;
    memset(congestion->people, 0, mesh->node_count * sizeof *congestion->people);
    for (uint32_t i = 0; i < count; i++) {
        if (nodes[i] != NO_NODE)
            congestion->people[nodes[i]]++;
    }
    const float share = is_first ? 1 : NEW_SHARE;
    const float when_sparse = weidmann_slowness(SPARSE);
    bool slows_anyone = false;
    for (uint32_t node = 0; node < mesh->node_count; node++) {
        float people = congestion->people[node];
        for (uint32_t k = mesh->first_link[node]; k < mesh->first_link[node + 1]; k++)
            people += congestion->people[mesh->links[k].to];
        float density = congestion->density[node];
        density += (people / congestion->area[node] - density) * share;
        // What has all but died away is dropped, since processors are slow with denormal numbers.
        congestion->density[node] = density > 1e-3F ? density : 0;
        congestion->slowness[node] = congestion->on_empty_floor[node];
        if (density > SPARSE)
            congestion->slowness[node] *=
                weidmann_slowness(min_float(density, DENSEST)) / when_sparse;
        slows_anyone |= congestion->slowness[node] != 1;
    }
    return slows_anyone;
}
