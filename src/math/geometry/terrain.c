#include "math/geometry/terrain.h"

// Where a point lies between the centres of two cells, along one axis.
typedef struct {
    uint32_t first, second;
    double share; // of the second
} CellPair;

static inline CellPair pair_along(double offset, double cell, uint32_t count)
{
    const double raw = offset / cell;
    const double centres = (raw > 0 ? raw < count ? raw : count : 0) - 0.5;
    if (count == 1)
        return (CellPair){0, 0, 0};
    const uint32_t first = min_u32((uint32_t)(centres > 0 ? centres : 0), count - 2);
    return (CellPair){first, first + 1, centres - first};
}

typedef struct {
    double south_west, south_east, north_west, north_east;
    double east, north; // shares
} FourHeights;

static inline FourHeights heights_around(const Terrain *terrain, Point at)
{
    const CellPair x = pair_along(at.x - terrain->low.x, terrain->cell_x, terrain->columns);
    const CellPair y = pair_along(at.y - terrain->low.y, terrain->cell_y, terrain->rows);
    const float *south = terrain->heights + (size_t)y.first * terrain->columns;
    const float *north = terrain->heights + (size_t)y.second * terrain->columns;
    return (FourHeights){south[x.first],  south[x.second], north[x.first],
                         north[x.second], x.share,         y.share};
}

static inline double mix(double a, double b, double share_of_b)
{
    return a + (b - a) * share_of_b;
}

double terrain_height(const Terrain *terrain, Point at)
{
    const FourHeights h = heights_around(terrain, at);
    return mix(mix(h.south_west, h.south_east, h.east), mix(h.north_west, h.north_east, h.east),
               h.north);
}

Vec2 terrain_gradient(const Terrain *terrain, Point at)
{
    const FourHeights h = heights_around(terrain, at);
    const double x = mix(h.south_east - h.south_west, h.north_east - h.north_west, h.north);
    const double y = mix(h.north_west - h.south_west, h.north_east - h.south_east, h.east);
    return (Vec2){(float)(x / terrain->cell_x), (float)(y / terrain->cell_y)};
}
