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
} Quadtree;

// m. The size of the smallest squares.
#define FINEST_SQUARE 0.5F

// Where over `most_squares` would be needed, it gives up detail, and last of all at the targets.
Quadtree quadtree_build(const Roadmap *map, const Outline *floor, const Target *targets,
                        uint32_t target_count, uint32_t most_squares, Pool *pool);

static inline uint32_t quadtree_leaf_at(const Quadtree *tree, Vec2 point)
{
    uint32_t index = 0;
    for (const Square *square = tree->squares; square->first_child != 0;
         square = &tree->squares[index])
        index = square->first_child + (point.x >= square->centre.x) +
                2U * (point.y >= square->centre.y);
    return index;
}

typedef void LeafVisitor(void *context, uint32_t leaf);

// Visits each leaf that overlaps the square of this half width, in a fixed order.
void quadtree_visit(const Quadtree *tree, Vec2 centre, float half_width, LeafVisitor *visit,
                    void *context);

#endif
