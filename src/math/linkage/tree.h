// Agglomerative clustering, in memory that follows the rows and not their pairs.
//
// The nearest two clusters merge first. Distances that agree to about 11 digits tie, and of tied
// pairs the one with the lowest rows goes first: the clusters' first rows, or under single linkage
// the two rows that are that near.
#ifndef THRONG_MATH_LINKAGE_TREE_H
#define THRONG_MATH_LINKAGE_TREE_H

#include "base/memory.h"
#include "base/progress.h"
#include "math/linkage/method.h"

// A row of SciPy's linkage matrix. Rows are the nodes from 0, and merge i makes the node n + i.
typedef struct {
    uint32_t left, right; // left is the lower
    uint32_t size;
    double height; // never under the one before
} Merge;

typedef struct {
    uint32_t rows;
    Merge *merges; // one fewer
} Tree;

// How the nearest is found: in a k-d tree for as long as that is the cheaper way, in a k-d tree
// throughout, or by scanning them all.
typedef enum { SEARCH_CHEAPEST, SEARCH_BOXES, SEARCH_SCAN } NearestSearch;

// None of this changes the merges. `matrix_lines` decides the order of average linkage's sums, and
// so the last bits of its heights.
typedef struct {
    uint32_t threads;
    uint32_t matrix_lines; // the most clusters to keep all distances between; 0 for the usual
    NearestSearch search;
    Progress progress;
} TreeResources;

// Needs at least one row, and a valid method.
Tree tree_build(DataMatrix samples, ClusterMethod method, TreeResources effort, Pool *pool);

static inline uint32_t tree_node_size(const Tree *tree, uint32_t node)
{
    return node < tree->rows ? 1 : tree->merges[node - tree->rows].size;
}

// The rows as a dendrogram shows them, so that each node's lie together.
typedef struct {
    uint32_t *rows;  // by place
    uint32_t *first; // by node: the place of its first row
} LeafOrder;

LeafOrder tree_leaf_order(const Tree *tree, Pool *pool);

// Clusters are numbered from 0, largest first, and among equals by their first rows.
typedef struct {
    uint32_t rows, count;
    uint32_t *labels; // by row
    uint32_t *sizes;  // by cluster
} Partition;

// Undoes the last merges, which leaves exactly `count` clusters: from 1 to the rows.
Partition tree_cut(const Tree *tree, uint32_t count, Pool *pool);

// How many clusters there are after all the merges at or under this height.
uint32_t tree_count_at(const Tree *tree, double height);

#endif
