#include "engine/navigation/quadtree.h"

#include "engine/navigation/slope_graph.h"

#include <stdlib.h>

// In the order of how small they make the squares around them.
typedef enum {
    FEATURE_TARGET_CORNER,
    FEATURE_CORNER,
    FEATURE_TARGET_EDGE,
    FEATURE_WALL
} FeatureKind;

// A feature matters to the squares whose centres are within so many of their sizes of it. For a
// wall that is half of the diagonal.
static const float REACHES[] = {[FEATURE_TARGET_CORNER] = 2.5F,
                                [FEATURE_CORNER] = 1.5F,
                                [FEATURE_TARGET_EDGE] = 2.5F,
                                [FEATURE_WALL] = 0.7072F};

typedef struct {
    Edge line; // a corner has both ends alike
    FeatureKind kind;
} PlanFeature;

typedef struct {
    const Roadmap *map;
    float detail;
    size_t most_squares;
    LIST(Square) squares;
    // A stack: all of them, and then those that matter to each square on the way down.
    LIST(PlanFeature) features;
} QuadtreeBuilder;

static bool matters(PlanFeature feature, Square square)
{
    const bool is_point = feature.kind <= FEATURE_CORNER;
    const Vec2 nearest = is_point ? feature.line.from : edge_nearest(feature.line, square.centre);
    const float reach = square.size * REACHES[feature.kind];
    return vec_distance_sq(nearest, square.centre) < reach * reach;
}

// One wall leaves the floor of a square in one piece, but two may hide a passage.
static bool needs_splitting(const QuadtreeBuilder *builder, Square square, size_t first_feature)
{
    const float smallest[] = {[FEATURE_TARGET_CORNER] =
                                  max_float(builder->detail / 8, FINEST_SQUARE),
                              [FEATURE_CORNER] = builder->detail,
                              [FEATURE_TARGET_EDGE] = 2 * builder->detail};
    uint32_t walls = 0;
    // On a terrain, a way may bend anywhere.
    const SlopeGraph *slopes = builder->map->slopes;
    bool is_too_large =
        slopes != NULL && square.size > max_float(1.5F * slopes->spacing, builder->detail);
    for (size_t i = first_feature; i < builder->features.count; i++) {
        const FeatureKind kind = builder->features.items[i].kind;
        if (kind == FEATURE_WALL)
            walls++;
        else
            is_too_large |= square.size > smallest[kind];
    }
    if (walls == 0)
        return is_too_large && edge_grid_contains(&builder->map->walls, square.centre);
    return is_too_large || (walls > 1 && square.size > builder->detail);
}

static void split(QuadtreeBuilder *builder, uint32_t index, size_t first_feature)
{
    const Square square = builder->squares.items[index];
    const size_t end = builder->features.count;
    for (size_t i = first_feature; i < end; i++) {
        const PlanFeature feature = builder->features.items[i];
        if (matters(feature, square))
            LIST_PUSH(builder->features, feature);
    }
    if (builder->squares.count <= builder->most_squares && needs_splitting(builder, square, end)) {
        const uint32_t first = (uint32_t)builder->squares.count;
        builder->squares.items[index].first_child = first;
        for (uint32_t child = 0; child < 4; child++) {
            const Vec2 side = {child & 1 ? 1.0F : -1.0F, child & 2 ? 1.0F : -1.0F};
            LIST_PUSH(builder->squares,
                      (Square){vec_step(square.centre, side, square.size / 4), square.size / 2, 0});
        }
        for (uint32_t child = 0; child < 4; child++)
            split(builder, first + child, end);
    }
    builder->features.count = end;
}

static void list_features(QuadtreeBuilder *builder, const Outline *floor, const Target *targets,
                          uint32_t target_count)
{
    for (uint32_t i = 0; i < floor->count; i++)
        LIST_PUSH(builder->features, (PlanFeature){floor->edges[i], FEATURE_WALL});
    for (uint32_t i = 0; i < builder->map->node_count; i++) {
        const Vec2 at = builder->map->nodes[i].at;
        LIST_PUSH(builder->features, (PlanFeature){{at, at}, FEATURE_CORNER});
    }
    for (const Target *target = targets; target < targets + target_count; target++) {
        for (uint32_t i = 0; i < target->area.count; i++) {
            const Edge edge = target->area.edges[i];
            LIST_PUSH(builder->features, (PlanFeature){edge, FEATURE_TARGET_EDGE});
            LIST_PUSH(builder->features,
                      (PlanFeature){{edge.from, edge.from}, FEATURE_TARGET_CORNER});
        }
    }
}

static void find_covering(Quadtree *tree, Pool *pool)
{
    tree->side_cells = 1;
    while (4 * tree->side_cells * tree->side_cells <= 2 * tree->count)
        tree->side_cells *= 2;
    const uint32_t cells = tree->side_cells * tree->side_cells;
    tree->covering = POOL_NEW(pool, uint32_t, cells);
    for (uint32_t cell = 0; cell < cells; cell++) {
        const uint32_t column = cell % tree->side_cells;
        const uint32_t row = cell / tree->side_cells;
        uint32_t index = 0;
        for (uint32_t bit = tree->side_cells / 2; bit > 0 && tree->squares[index].first_child != 0;
             bit /= 2)
            index =
                tree->squares[index].first_child + ((column & bit) != 0) + 2U * ((row & bit) != 0);
        tree->covering[cell] = index;
    }
}

Quadtree quadtree_build(const Roadmap *map, const Outline *floor, const Target *targets,
                        uint32_t target_count, uint32_t most_squares, Pool *pool)
{
    const Vec2 extent = vec_sub(floor->high, floor->low);
    float size = FINEST_SQUARE;
    while (size < max_float(extent.x, extent.y))
        size *= 2;
    const Square root = {vec_step(floor->low, (Vec2){1, 1}, size / 2), size, 0};
    QuadtreeBuilder builder = {
        .map = map, .detail = FINEST_SQUARE / 2, .most_squares = most_squares};
    list_features(&builder, floor, targets, target_count);
    do {
        builder.detail *= 2;
        builder.squares.count = 0;
        LIST_PUSH(builder.squares, root);
        split(&builder, 0, 0);
    } while (builder.squares.count > most_squares && builder.detail < size);
    free(builder.features.items);
    Quadtree tree = {pool_adopt(pool, builder.squares.items), (uint32_t)builder.squares.count,
                     .detail = builder.detail};
    find_covering(&tree, pool);
    return tree;
}

void quadtree_visit(const Quadtree *tree, Vec2 centre, float half_width, LeafVisitor *visit,
                    void *context)
{
    // Three squares wait at each depth, and the largest plan is under 20 deep.
    uint32_t waiting[64] = {0};
    for (uint32_t count = 1; count > 0;) {
        const uint32_t index = waiting[--count];
        const Square *square = &tree->squares[index];
        if (square->first_child == 0) {
            visit(context, index);
            continue;
        }
        const Vec2 offset = vec_sub(centre, square->centre);
        for (uint32_t child = 0; child < 4; child++) {
            if ((child & 1 ? offset.x : -offset.x) > -half_width &&
                (child & 2 ? offset.y : -offset.y) > -half_width)
                waiting[count++] = square->first_child + child;
        }
    }
}
