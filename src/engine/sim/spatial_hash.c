#include "engine/sim/spatial_hash.h"

GridCells squares_over(const Outline *floor, float side, double most)
{
    const Vec2 size = vec_sub(floor->high, floor->low);
    side = max_float(side, (float)sqrt((double)size.x * size.y / most));
    return (GridCells){floor->low, side, max_u32((uint32_t)ceilf(size.x / side), 1),
                       max_u32((uint32_t)ceilf(size.y / side), 1)};
}

typedef struct {
    uint32_t column, row;
} GridSquare;

// Stored runs depend on how each kind rounds at the side of a square.
static inline GridSquare square_of(const GridCells *squares, Vec2 point)
{
    if (squares->columns == 0)
        return (GridSquare){(uint32_t)(int32_t)floorf(point.x / squares->side),
                            (uint32_t)(int32_t)floorf(point.y / squares->side)};
    const uint32_t index = squares_index(squares, point);
    return (GridSquare){index % squares->columns, index / squares->columns};
}

static uint32_t *chain_of(const SpatialHash *spatial_hash, uint32_t column, uint32_t row)
{
    return &spatial_hash->newest[(row * spatial_hash->row_stride + column) & spatial_hash->mask];
}

static SpatialHash with_chains(SpatialHash spatial_hash, uint32_t count, uint32_t fewest_chains,
                               Pool *pool)
{
    uint32_t chains = 64;
    while (chains < fewest_chains)
        chains *= 2;
    spatial_hash.mask = chains - 1;
    spatial_hash.newest = POOL_NEW(pool, uint32_t, chains);
    spatial_hash.older = POOL_NEW(pool, uint32_t, count);
    return spatial_hash;
}

SpatialHash spatial_hash_create(const Vec2 *points, uint32_t count, float reach, Pool *pool)
{
    const SpatialHash layout = {points, reach, {.side = 2 * reach}, .row_stride = 0x9e3779b1U};
    return with_chains(layout, count, count, pool);
}

SpatialHash spatial_hash_over(const Vec2 *points, uint32_t count, GridCells squares, Pool *pool)
{
    const SpatialHash layout = {points, squares.side / 2, squares, .row_stride = squares.columns};
    return with_chains(layout, count, squares.columns * squares.rows, pool);
}

static inline uint32_t *head_of(const SpatialHash *spatial_hash, uint32_t index)
{
    const GridSquare square = square_of(&spatial_hash->squares, spatial_hash->points[index]);
    return chain_of(spatial_hash, square.column, square.row);
}

void spatial_hash_add(SpatialHash *spatial_hash, uint32_t index)
{
    uint32_t *newest = head_of(spatial_hash, index);
    spatial_hash->older[index] = *newest;
    *newest = index + 1;
}

void spatial_hash_clear(SpatialHash *spatial_hash, const uint32_t *added, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        *head_of(spatial_hash, added[i]) = 0;
}

// Backwards, so that each chain is in the order of the list.
void spatial_hash_refill(SpatialHash *spatial_hash, const uint32_t *listed, uint32_t count,
                         uint32_t begin, uint32_t end)
{
    memset(spatial_hash->newest, 0, ((size_t)spatial_hash->mask + 1) * sizeof(uint32_t));
    for (uint32_t i = count; i-- > 0;) {
        if (listed[i] >= begin && listed[i] < end)
            spatial_hash_add(spatial_hash, listed[i]);
    }
}

bool spatial_hash_overlaps(const SpatialHash *spatial_hash, Vec2 point, float radius,
                           const double *radii)
{
    const Vec2 corner = {point.x - spatial_hash->reach, point.y - spatial_hash->reach};
    const GridSquare first = square_of(&spatial_hash->squares, corner);
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t link = *chain_of(spatial_hash, first.column + i % 2, first.row + i / 2);
        for (; link != 0; link = spatial_hash->older[link - 1]) {
            if (vec_distance(spatial_hash->points[link - 1], point) < radius + radii[link - 1])
                return true;
        }
    }
    return false;
}

// Squares are two reaches wide, so a search touches at most four.
uint32_t spatial_hash_nearest(const SpatialHash *spatial_hash, Vec2 point)
{
    const Vec2 corner = {point.x - spatial_hash->reach, point.y - spatial_hash->reach};
    const GridSquare first = square_of(&spatial_hash->squares, corner);
    uint32_t nearest = VACANT;
    float least_sq = spatial_hash->reach * spatial_hash->reach;
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t link = *chain_of(spatial_hash, first.column + i % 2, first.row + i / 2);
        for (; link != 0; link = spatial_hash->older[link - 1]) {
            const float distance_sq = vec_distance_sq(spatial_hash->points[link - 1], point);
            if (distance_sq < least_sq) {
                least_sq = distance_sq;
                nearest = link - 1;
            }
        }
    }
    return nearest;
}

static float farthest_wanted(const NearbyAgents *nearby, float range)
{
    return nearby->count < NEARBY_LIMIT ? range : nearby->distances[NEARBY_LIMIT - 1];
}

static void insert(NearbyAgents *nearby, uint32_t agent, float distance)
{
    nearby->count = min_u32(nearby->count + 1, NEARBY_LIMIT);
    uint32_t at = nearby->count - 1;
    for (; at > 0 && nearby->distances[at - 1] > distance; at--) {
        nearby->agents[at] = nearby->agents[at - 1];
        nearby->distances[at] = nearby->distances[at - 1];
    }
    nearby->agents[at] = agent;
    nearby->distances[at] = distance;
}

static inline void search_chain(const SpatialHash *spatial_hash, uint32_t link,
                                const AgentQuery *query, NearbyAgents *nearby)
{
    for (; link != 0; link = spatial_hash->older[link - 1]) {
        const float distance = vec_distance(spatial_hash->points[link - 1], query->from);
        if (distance < farthest_wanted(nearby, query->range) &&
            query->accepts(query->context, link - 1))
            insert(nearby, link - 1, distance);
    }
}

// Ring by ring outward, so that the cost follows the number wanted and not the number in range.
void spatial_hash_find(const SpatialHash *spatial_hash, const AgentQuery *query,
                       NearbyAgents *nearby)
{
    const GridCells *squares = &spatial_hash->squares;
    const GridSquare middle = square_of(squares, query->from);
    const uint32_t rings = max_u32(squares->columns, squares->rows);
    for (uint32_t ring = 0; ring < rings; ring++) {
        if (((float)ring - 1) * squares->side > farthest_wanted(nearby, query->range))
            return;
        const uint32_t left = middle.column - min_u32(ring, middle.column);
        const uint32_t right = min_u32(middle.column + ring, squares->columns - 1);
        const uint32_t top = min_u32(middle.row + ring, squares->rows - 1);
        for (uint32_t y = middle.row - min_u32(ring, middle.row); y <= top; y++) {
            const uint32_t *chains = chain_of(spatial_hash, 0, y);
            if (y + ring == middle.row || y == middle.row + ring) {
                for (uint32_t x = left; x <= right; x++)
                    search_chain(spatial_hash, chains[x], query, nearby);
                continue;
            }
            if (left + ring == middle.column)
                search_chain(spatial_hash, chains[left], query, nearby);
            if (right == middle.column + ring)
                search_chain(spatial_hash, chains[right], query, nearby);
        }
    }
}

void spatial_hash_transfer(const SpatialHash *spatial_hash, uint32_t count, StateStream *stream)
{
    STATE_ARRAY(stream, spatial_hash->newest, (size_t)spatial_hash->mask + 1);
    STATE_ARRAY(stream, spatial_hash->older, count);
}
