// Squares that cover a floor: small near corners, targets and narrow passages, and larger with the
// distance from them. So their number follows a plan's detail and not its area.
#ifndef THRONG_ENGINE_NAVIGATION_QUADTREE_H
#define THRONG_ENGINE_NAVIGATION_QUADTREE_H

#include "engine/navigation/target.h"

typedef struct {
    Vec2 centre;
    float size;
    uint32_t first_child; // of four, or 0 for a leaf
} Square;

typedef struct {
    Square *squares; // the first holds all the others
    uint32_t count;
    float detail; // m: the size of the squares at corners
    // For each cell of an even grid over the first square, the smallest square that covers it. A
    // search starts there, which saves most of the walk down the tree.
    uint32_t *covering, side_cells;
} Quadtree;

// m. The size of the smallest squares.
#define FINEST_SQUARE 0.5F

// Where over `most_squares` would be needed, it gives up detail, and last of all at the targets.
Quadtree quadtree_build(const Roadmap *map, const Outline *floor, const Target *targets,
                        uint32_t target_count, uint32_t most_squares, Pool *pool);

static inline uint32_t quadtree_covering(const Quadtree *tree, Vec2 point)
{
    const Square *root = tree->squares;
    const Vec2 offset = vec_step(vec_sub(point, root->centre), (Vec2){1, 1}, root->size / 2);
    const float per_metre = (float)tree->side_cells / root->size;
    return tree->covering[cell_along(offset.y, per_metre, tree->side_cells) * tree->side_cells +
                          cell_along(offset.x, per_metre, tree->side_cells)];
}

// From the point's covering square to its leaf.
static inline uint32_t quadtree_descend(const Quadtree *tree, uint32_t index, Vec2 point)
{
    // At the side of a cell, rounding might give another leaf than the walk from the top does.
    const Vec2 offset = vec_sub(point, tree->squares[index].centre);
    if (max_float(fabsf(offset.x), fabsf(offset.y)) > 0.498F * tree->squares[index].size)
        index = 0;
    for (const Square *square = &tree->squares[index]; square->first_child != 0;
         square = &tree->squares[index])
        index = square->first_child + (point.x >= square->centre.x) +
                2U * (point.y >= square->centre.y);
    return index;
}

static inline uint32_t quadtree_leaf_at(const Quadtree *tree, Vec2 point)
{
    return quadtree_descend(tree, quadtree_covering(tree, point), point);
}

typedef void LeafVisitor(void *context, uint32_t leaf);

// Visits each leaf that overlaps the square of this half width, in a fixed order.
void quadtree_visit(const Quadtree *tree, Vec2 centre, float half_width, LeafVisitor *visit,
                    void *context);

#endif
