// Finds the agents near a point, by listing each under the square of the plan that it stood in.
#ifndef THRONG_ENGINE_SIM_SPATIAL_HASH_H
#define THRONG_ENGINE_SIM_SPATIAL_HASH_H

#include "base/memory.h"
#include "base/state_stream.h"
#include "math/geometry/edge_grid.h"

#define VACANT UINT32_MAX

typedef struct {
    Vec2 low;
    float side;
    uint32_t columns, rows;
} GridCells;

// Covers the floor with squares of at least `side`, and about `most` of them at most.
GridCells squares_over(const Outline *floor, float side, double most);

static inline uint32_t squares_index(const GridCells *squares, Vec2 point)
{
    const float per_metre = 1 / squares->side;
    return cell_along(point.y - squares->low.y, per_metre, squares->rows) * squares->columns +
           cell_along(point.x - squares->low.x, per_metre, squares->columns);
}

typedef struct {
    const Vec2 *points;
    float reach;
    GridCells squares; // no columns if they go on without end
    uint32_t row_stride, mask;
    uint32_t *newest, *older; // chains of points by hashed square, as index + 1
} SpatialHash;

// Both start empty, with room for the indices below `count`. `points` may be filled in later, each
// before it is added. The first covers the whole plane, in squares two reaches wide. The second has
// a chain for each of the given squares, and a reach of half a side.
SpatialHash spatial_hash_create(const Vec2 *points, uint32_t count, float reach, Pool *pool);
SpatialHash spatial_hash_over(const Vec2 *points, uint32_t count, GridCells squares, Pool *pool);

void spatial_hash_add(SpatialHash *spatial_hash, uint32_t index);

// Empties it. `added` lists all that were added, none of which may have moved since.
void spatial_hash_clear(SpatialHash *spatial_hash, const uint32_t *added, uint32_t count);

// Empties it, whoever has moved, and adds those of `listed` that are from `begin` to before `end`.
void spatial_hash_refill(SpatialHash *spatial_hash, const uint32_t *listed, uint32_t count,
                         uint32_t begin, uint32_t end);

// The nearest added point within the reach, or VACANT.
uint32_t spatial_hash_nearest(const SpatialHash *spatial_hash, Vec2 point);

// Whether a body at the point would overlap an added one. No two radii may add up to over the
// reach.
bool spatial_hash_overlaps(const SpatialHash *spatial_hash, Vec2 point, float radius,
                           const double *radii);

enum { NEARBY_LIMIT = 6 };

// Starts zeroed. Nearest first.
typedef struct {
    uint32_t count;
    uint32_t agents[NEARBY_LIMIT];
    float distances[NEARBY_LIMIT];
} NearbyAgents;

typedef struct {
    Vec2 from;
    float range;
    bool (*accepts)(const void *context, uint32_t agent);
    const void *context;
} AgentQuery;

// Adds the accepted agents in range, by where they are now, as far as they are among the nearest.
// Only for a hash from spatial_hash_over().
void spatial_hash_find(const SpatialHash *spatial_hash, const AgentQuery *query,
                       NearbyAgents *nearby);

// `count` is the one that it was made with.
void spatial_hash_transfer(const SpatialHash *spatial_hash, uint32_t count, StateStream *stream);

#endif
