// The height of the ground, from a grid of cells in a plan's coordinates.
#ifndef THRONG_MATH_GEOMETRY_TERRAIN_H
#define THRONG_MATH_GEOMETRY_TERRAIN_H

#include "base/error.h"
#include "base/memory.h"
#include "math/geometry/outline.h"

// The name under which a trace keeps the text of the grid.
#define TERRAIN_INPUT "world.terrain"

enum { MAX_TERRAIN_MEBIBYTES = 256, MAX_TERRAIN_CELLS = 25000000 };

// Each height belongs to the centre of its cell. Row 0 is the southern one.
typedef struct {
    uint32_t columns, rows;
    Point low;              // the south-western corner of the grid
    double cell_x, cell_y;  // the size of a cell
    const float *heights;   // cells without data continue the ground beside them
    const bool *lacks_data; // by cell; NULL if every cell has data
    float lowest, highest;  // of the cells with data
} Terrain;

// Reads an ESRI ASCII grid. `name` is for messages.
MUST_USE bool terrain_parse(Terrain *terrain, const char *name, const char *text, Pool *pool,
                            Error *error);

static inline Point terrain_cell_centre(const Terrain *terrain, uint32_t column, uint32_t row)
{
    return (Point){terrain->low.x + (column + 0.5) * terrain->cell_x,
                   terrain->low.y + (row + 0.5) * terrain->cell_y};
}

// The north-eastern corner of the grid.
static inline Point terrain_high(const Terrain *terrain)
{
    return (Point){terrain->low.x + terrain->columns * terrain->cell_x,
                   terrain->low.y + terrain->rows * terrain->cell_y};
}

// Bilinear between the centres of cells, and continued straight to the grid's edge. Beyond that
// edge it is the height at the edge, so every point has a height.
double terrain_height(const Terrain *terrain, Point at);

// The rise of that surface for a metre along x, and for one along y.
Vec2 terrain_gradient(const Terrain *terrain, Point at);

#endif
