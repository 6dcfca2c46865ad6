// Fills the matrix of distances between clusters, comparing each pair of their points once.
#include "base/maths.h"
#include "base/parallel.h"
#include "math/linkage/clusters.h"

#include <stdatomic.h>

// So many lines are filled together, while a stretch of the points is in the cache.
enum { LINES_AT_ONCE = 16 };

typedef struct {
    const Clusters *clusters;
    PointBlocks blocks;
    uint32_t *order;   // the points, line after line
    uint32_t *starts;  // of each line's part of `order`, and then the end
    uint32_t *line_at; // by place in `order`
    double *weights;   // by place in `order`
    double *rows;      // by line
    bool is_plain;     // each line is one row, so its distances are those of its point
    atomic_uint_least64_t pairs_done;
} MatrixFillJob;

// For each place, the greatest or the summed distance to the points so far.
WIDEST_VECTORS static void gather_distances(Linkage linkage, double weight,
                                            const double *restrict distances, size_t count,
                                            double *restrict gathered)
{
    if (linkage == LINKAGE_COMPLETE) {
        for (size_t i = 0; i < count; i++)
            gathered[i] = distances[i] > gathered[i] ? distances[i] : gathered[i];
    } else {
        for (size_t i = 0; i < count; i++)
            gathered[i] += weight * distances[i];
    }
}

// Takes the distances between the line's points and `count` places into the line.
static void fill_stretch(const MatrixFillJob *filling, uint32_t line, uint32_t first,
                         uint32_t count)
{
    const MergeProblem *problem = filling->clusters->problem;
    double *entries = matrix_entry(&filling->clusters->matrix, line, 0);
    double distances[LONGEST_STRETCH];
    if (filling->is_plain) {
        blocks_distances(&filling->blocks, samples_row(problem->space.points, line), first, count,
                         distances);
        memcpy(entries + first, distances, count * sizeof *distances);
        return;
    }
    // A new page that is read before it is written is mapped twice.
    if (first == 0)
        memset(entries, 0, line * sizeof *entries);
    double gathered[LONGEST_STRETCH];
    memset(gathered, 0, count * sizeof *gathered);
    for (uint32_t place = filling->starts[line]; place < filling->starts[line + 1]; place++) {
        const uint32_t point = filling->order[place];
        blocks_distances(&filling->blocks, samples_row(problem->space.points, point), first, count,
                         distances);
        gather_distances(problem->linkage, problem->weights[point], distances, count, gathered);
    }
    const uint32_t *lines = filling->line_at + first;
    if (problem->linkage == LINKAGE_COMPLETE) {
        for (size_t i = 0; i < count; i++)
            entries[lines[i]] = gathered[i] > entries[lines[i]] ? gathered[i] : entries[lines[i]];
    } else {
        for (size_t i = 0; i < count; i++)
            entries[lines[i]] += gathered[i] * filling->weights[first + i];
    }
}

WIDEST_VECTORS static void divide_into_means(const MatrixFillJob *filling, uint32_t line)
{
    double *entries = matrix_entry(&filling->clusters->matrix, line, 0);
    const double rows = filling->rows[line];
    for (size_t other = 0; other < line; other++)
        entries[other] /= rows * filling->rows[other];
}

static void fill_together(const MatrixFillJob *filling, uint32_t begin, uint32_t end)
{
    const uint32_t stretch = blocks_stretch(&filling->blocks);
    for (uint32_t first = 0; first < filling->starts[end - 1]; first += stretch) {
        for (uint32_t line = begin; line < end; line++) {
            if (first < filling->starts[line])
                fill_stretch(filling, line, first, min_u32(filling->starts[line] - first, stretch));
        }
    }
    if (filling->clusters->problem->linkage == LINKAGE_AVERAGE && !filling->is_plain) {
        for (uint32_t line = begin; line < end; line++)
            divide_into_means(filling, line);
    }
}

static void fill_lines(void *context, Range range)
{
    MatrixFillJob *filling = context;
    const MergeProblem *problem = filling->clusters->problem;
    const double points = problem->space.points.count;
    for (uint32_t line = range.begin; line < range.end; line += LINES_AT_ONCE) {
        const uint32_t next = min_u32(line + LINES_AT_ONCE, range.end);
        fill_together(filling, line, next);
        const uint64_t begin = filling->starts[line];
        const uint64_t end = filling->starts[next];
        filling->pairs_done += end * end - begin * begin;
        if (range.worker == 0)
            progress_report(problem->effort.progress,
                            0.5 + (double)filling->pairs_done / (2 * points * points));
    }
}

void matrix_fill(const Clusters *clusters)
{
    const MetricSpace *space = &clusters->problem->space;
    const uint32_t lines = clusters->count;
    Pool pool = {0};
    MatrixFillJob filling = {.clusters = clusters,
                             .order = POOL_NEW(&pool, uint32_t, space->points.count),
                             .starts = POOL_NEW(&pool, uint32_t, lines + 1),
                             .line_at = POOL_NEW(&pool, uint32_t, space->points.count),
                             .weights = POOL_NEW(&pool, double, space->points.count),
                             .rows = POOL_NEW(&pool, double, lines),
                             .is_plain = true};
    for (uint32_t line = 0, place = 0; line < lines; line++) {
        const uint32_t cluster = clusters->matrix.listed[line];
        for (uint32_t point = cluster; point != NO_POINT; point = clusters->next[point]) {
            filling.line_at[place] = line;
            filling.weights[place] = clusters->problem->weights[point];
            filling.order[place++] = point;
        }
        filling.rows[line] = clusters->rows[cluster];
        filling.is_plain &= clusters->rows[cluster] == 1;
        filling.starts[line + 1] = place;
    }
    filling.blocks = blocks_arrange(space, filling.order, space->points.count, &pool);
    parallel_for(lines, LINES_AT_ONCE, clusters->problem->effort.threads, fill_lines, &filling);
    pool_free(&pool);
}
