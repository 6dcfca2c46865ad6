#include "math/linkage/scores.h"

#include "base/maths.h"
#include "base/order.h"
#include "base/parallel.h"
#include "math/linkage/metric_space.h"
#include "math/linkage/similarity.h"

#include <stdatomic.h>
#include <stdlib.h>

// Of one row: its silhouette, and sums over the rows in later places. Distances are taken about a
// typical one, so that their variance keeps its digits.
typedef struct {
    double silhouette;
    double distances, squares, products;
} RowSums;

typedef struct {
    MetricSpace space;
    PointBlocks blocks;
    LeafOrder order;
    const Partition *partition;
    bool takes_roots;
    bool is_given; // the space's points are rows of distances, and there are no blocks
    double *steps; // by place: the height at which it joins the next, over the top's
    double usual_distance, mean_height;
    RowSums *sums; // by place
    Progress progress;
    atomic_uint done;
} TreeScoreJob;

// A cluster's rows lie together in the order of the leaves.
static double silhouette_at(const TreeScoreJob *scoring, uint32_t place, const double *distances)
{
    const Partition *partition = scoring->partition;
    const uint32_t own = partition->labels[scoring->order.rows[place]];
    double within = 0;
    double nearest = INFINITY;
    for (uint32_t first = 0; first < partition->rows;) {
        const uint32_t cluster = partition->labels[scoring->order.rows[first]];
        const uint32_t size = partition->sizes[cluster];
        double sums[4] = {0}; // four at a time, since each addition waits for the one before
        size_t i = first;
        for (first += size; i + 4 <= first; i += 4) {
            for (size_t k = 0; k < 4; k++)
                sums[k] += distances[i + k];
        }
        for (; i < first; i++)
            sums[0] += distances[i];
        const double sum = sums[0] + sums[1] + sums[2] + sums[3];
        if (cluster == own)
            within = ratio(sum, size - 1);
        else
            nearest = sum / size < nearest ? sum / size : nearest;
    }
    return within >= 0 && within != nearest ? (nearest - within) / fmax(within, nearest) : 0;
}

WIDEST_VECTORS static RowSums sum_row(const TreeScoreJob *scoring, uint32_t place,
                                      double *distances)
{
    RowSums sums = {.silhouette = silhouette_at(scoring, place, distances)};
    const size_t rows = scoring->partition->rows;
    if (scoring->takes_roots) {
        for (size_t other = place + 1; other < rows; other++)
            distances[other] = sqrt(2 * distances[other]);
    }
    double height = 0;
    for (size_t other = place + 1; other < rows; other++) {
        height = scoring->steps[other - 1] > height ? scoring->steps[other - 1] : height;
        const double distance = distances[other] - scoring->usual_distance;
        sums.distances += distance;
        sums.squares += distance * distance;
        sums.products += distance * (height - scoring->mean_height);
    }
    return sums;
}

// From the rows at `count` places to every place, in one line of `distances` for each.
static void take_distances(const TreeScoreJob *scoring, uint32_t place, uint32_t count,
                           double *distances)
{
    const DataMatrix points = scoring->space.points;
    const uint32_t *rows = scoring->order.rows;
    if (!scoring->is_given) {
        blocks_distance_lines(&scoring->blocks, points, rows + place, count, distances);
        return;
    }
    for (uint32_t i = 0; i < count; i++, distances += whole_blocks(points.count)) {
        const double *row = samples_row(points, rows[place + i]);
        for (uint32_t other = 0; other < points.count; other++)
            distances[other] = row[rows[other]] / scoring->space.unit;
    }
}

static void sum_rows(void *context, Range range)
{
    TreeScoreJob *scoring = context;
    const DataMatrix points = scoring->space.points;
    const uint32_t at_once = scoring->is_given ? 1 : blocks_lines_at_once(points);
    const size_t width = whole_blocks(points.count);
    Pool pool = {0};
    double *distances = vector_room(at_once * width * sizeof *distances, &pool);
    for (uint32_t place = range.begin; place < range.end; place += at_once) {
        const uint32_t count = min_u32(at_once, range.end - place);
        take_distances(scoring, place, count, distances);
        for (uint32_t i = 0; i < count; i++)
            scoring->sums[place + i] = sum_row(scoring, place + i, distances + i * width);
        const double done = atomic_fetch_add(&scoring->done, count) + count;
        if (range.worker == 0)
            progress_report(scoring->progress, done / points.count);
    }
    pool_free(&pool);
}

// Fills the steps and the mean height, and returns the sum of squares about that over all pairs.
static double sum_heights(TreeScoreJob *scoring, const Tree *tree, double pairs)
{
    const double top = tree->merges[tree->rows - 2].height;
    double weight = 0;
    double squares = 0;
    for (const Merge *merge = tree->merges; merge < tree->merges + tree->rows - 1 && top > 0;
         merge++) {
        const double joined =
            (double)tree_node_size(tree, merge->left) * tree_node_size(tree, merge->right);
        const double height = scoring->steps[scoring->order.first[merge->right] - 1] =
            merge->height / top;
        const double change = height - scoring->mean_height;
        weight += joined;
        scoring->mean_height += change * joined / weight;
        squares += joined * change * (height - scoring->mean_height);
    }
    return squares > 1e-20 * pairs ? squares : 0;
}

static void prepare_points(TreeScoreJob *scoring, DataMatrix samples, ClusterMethod method,
                           Pool *pool)
{
    const MetricSpace *space = &scoring->space;
    scoring->space = space_prepare(samples, method.distance, pool);
    scoring->blocks = blocks_arrange(space, scoring->order.rows, samples.count, pool);
    // Ward's heights come from the gaps between unit vectors, so those are what they are held to.
    scoring->takes_roots = method.linkage == LINKAGE_WARD && space->form == FORM_HALF_SQUARE;
    scoring->usual_distance = gap_distance(
        scoring->takes_roots ? FORM_ROOT_OF_SQUARES : space->form,
        space_gap(space, space->points.values, samples_row(space->points, samples.count / 2)));
}

static void prepare_given(TreeScoreJob *scoring, DataMatrix distances, const Tree *tree)
{
    const double top = tree->merges[tree->rows - 2].height;
    scoring->is_given = true;
    scoring->space = (MetricSpace){.points = distances, .unit = top > 0 ? top : 1};
    scoring->usual_distance = distances.values[distances.count / 2] / scoring->space.unit;
}

TreeFit tree_fit(DataMatrix samples, ClusterMethod method, const Tree *tree,
                 const Partition *partition, TreeResources effort)
{
    const uint32_t rows = tree->rows;
    if (rows < 3)
        return (TreeFit){NAN, NAN};
    Pool pool = {0};
    TreeScoreJob scoring = {.order = tree_leaf_order(tree, &pool),
                            .partition = partition,
                            .steps = POOL_NEW(&pool, double, rows),
                            .sums = POOL_NEW(&pool, RowSums, rows),
                            .progress = effort.progress};
    if (method.distance == DISTANCE_GIVEN)
        prepare_given(&scoring, samples, tree);
    else
        prepare_points(&scoring, samples, method, &pool);
    const double pairs = rows * (rows - 1.0) / 2;
    const double height_squares = sum_heights(&scoring, tree, pairs);
    parallel_for(rows, 256, effort.threads, sum_rows, &scoring);
    RowSums total = {0};
    for (const RowSums *row = scoring.sums; row < scoring.sums + rows; row++)
        total = (RowSums){total.silhouette + row->silhouette, total.distances + row->distances,
                          total.squares + row->squares, total.products + row->products};
    pool_free(&pool);
    const double squares = total.squares - total.distances * total.distances / pairs;
    const double correlation = ratio(total.products, sqrt(squares * height_squares));
    return (TreeFit){partition->count > 1 && partition->count < rows ? total.silhouette / rows
                                                                     : NAN,
                     correlation > 1 ? 1 : correlation};
}

double partition_balance(const Partition *partition)
{
    double entropy = 0;
    for (uint32_t cluster = 0; cluster < partition->count; cluster++) {
        const double share = (double)partition->sizes[cluster] / partition->rows;
        entropy -= share * portable_log(share);
    }
    return ratio(entropy, portable_log(partition->count));
}

static double pairs_among(double count)
{
    return count * (count - 1) / 2;
}

double partition_similarity(DataMatrix samples, const Partition *partition)
{
    uint32_t *rows = NEW(uint32_t, partition->sizes[0]);
    double *values = NEW(double, (size_t)partition->sizes[0] * samples.dimensions);
    double sum = 0;
    double pairs = 0;
    for (uint32_t cluster = 0; cluster < partition->count && partition->sizes[cluster] > 1;
         cluster++) {
        uint32_t size = 0;
        for (uint32_t row = 0; row < partition->rows; row++) {
            if (partition->labels[row] == cluster)
                rows[size++] = row;
        }
        sum +=
            pairs_among(size) * cluster_mean_similarity(samples_pick(samples, rows, size, values));
        pairs += pairs_among(size);
    }
    free(values);
    free(rows);
    return ratio(sum, pairs);
}

// The pairs of rows that agree in both labels. Labels are mostly few, and are then counted in a
// table.
static double pairs_together(const uint32_t *labels, const uint32_t *others, uint32_t rows)
{
    enum { FEW_LABELS = 32 };
    uint32_t all_bits = 0;
    for (uint32_t row = 0; row < rows; row++)
        all_bits |= labels[row] | others[row];
    double pairs = 0;
    if (all_bits < FEW_LABELS) {
        uint32_t earlier[FEW_LABELS][FEW_LABELS] = {0};
        for (uint32_t row = 0; row < rows; row++)
            pairs += earlier[labels[row]][others[row]]++;
        return pairs;
    }
    uint64_t *keys = NEW(uint64_t, rows);
    for (uint32_t row = 0; row < rows; row++)
        keys[row] = (uint64_t)labels[row] << 32 | others[row];
    qsort(keys, rows, sizeof *keys, order_u64);
    for (uint32_t i = 1, earlier = 0; i < rows; i++) {
        earlier = keys[i] == keys[i - 1] ? earlier + 1 : 0;
        pairs += earlier;
    }
    free(keys);
    return pairs;
}

double adjusted_rand_index(const uint32_t *labels, const uint32_t *others, uint32_t rows)
{
    const double in_one = pairs_together(labels, labels, rows);
    const double in_other = pairs_together(others, others, rows);
    const double in_both = pairs_together(labels, others, rows);
    if (in_both == in_one && in_both == in_other)
        return 1;
    const double by_chance = in_one * in_other / pairs_among(rows);
    return (in_both - by_chance) / ((in_one + in_other) / 2 - by_chance);
}
