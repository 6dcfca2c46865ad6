#include "math/linkage/centre_gaps.h"

#include "base/maths.h"

#include <stdlib.h>

// The centres of the halves of a uniform cloud are 3.46 of their SDs apart, and of a Gaussian 2.65.
static const double ONE_CLOUD = 3.7;

// At this weight, chance gives one cloud about as much evidence here as by its margins.
static const double ROW_WEIGHT = 1.5;

int order_reals(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double *column_steps(DataMatrix points, Pool *pool)
{
    double *steps = POOL_NEW(pool, double, points.dimensions);
    double *column = POOL_NEW(pool, double, points.count);
    for (uint32_t d = 0; d < points.dimensions; d++) {
        for (uint32_t row = 0; row < points.count; row++)
            column[row] = samples_row(points, row)[d];
        qsort(column, points.count, sizeof *column, order_reals);
        for (uint32_t i = 1; i < points.count; i++) {
            const double step = column[i] - column[i - 1];
            steps[d] = step > 0 && (steps[d] == 0 || step < steps[d]) ? step : steps[d];
        }
    }
    return steps;
}

typedef struct {
    double *centre;
    double centre_error; // the expected square of its distance from the true centre
    uint32_t *rows, size;
} CentredCluster;

static void find_centre(DataMatrix points, CentredCluster *cluster)
{
    for (uint32_t i = 0; i < cluster->size; i++) {
        for (uint32_t d = 0; d < points.dimensions; d++)
            cluster->centre[d] += samples_row(points, cluster->rows[i])[d] / cluster->size;
    }
    for (uint32_t i = 0; i < cluster->size && cluster->size > 1; i++) {
        for (uint32_t d = 0; d < points.dimensions; d++) {
            const double offset = samples_row(points, cluster->rows[i])[d] - cluster->centre[d];
            cluster->centre_error += offset * offset / (cluster->size * (cluster->size - 1.0));
        }
    }
}

// Along the line to the other's centre, times the square of that line's length. An arc is thin
// but reaches toward the next, so the facing side counts alone if it is the wider.
static double variance_toward(DataMatrix points, const CentredCluster *cluster,
                              const CentredCluster *other)
{
    double squares = 0;
    double facing = 0;
    for (uint32_t i = 0; i < cluster->size; i++) {
        const double *row = samples_row(points, cluster->rows[i]);
        double along = 0;
        for (uint32_t d = 0; d < points.dimensions; d++)
            along += (row[d] - cluster->centre[d]) * (other->centre[d] - cluster->centre[d]);
        squares += along * along;
        facing += along > 0 ? 2 * along * along : 0;
    }
    return cluster->size > 1 ? fmax(squares, facing) / (cluster->size - 1) : 0;
}

// In SDs of the wider cluster. A rounded value stands for the whole of its step, and in many
// dimensions the centres' errors alone would set them apart.
static double centre_gap(DataMatrix points, const double *steps, const CentredCluster *a,
                         const CentredCluster *b)
{
    double square = 0;
    double rounding = 0;
    for (uint32_t d = 0; d < points.dimensions; d++) {
        const double offset = a->centre[d] - b->centre[d];
        square += offset * offset;
        rounding += offset * offset * steps[d] * steps[d] / 12;
    }
    const double variance =
        fmax(variance_toward(points, a, b), variance_toward(points, b, a)) + rounding;
    const double true_square = square - a->centre_error - b->centre_error;
    return true_square > 0 && variance > 0 ? sqrt(true_square * square / variance) : 0;
}

double *centre_gap_evidence(DataMatrix points, const double *steps, const Partition *partition,
                            Pool *pool)
{
    const uint32_t count = partition->count;
    CentredCluster *clusters = POOL_NEW(pool, CentredCluster, count);
    for (uint32_t c = 0; c < count; c++)
        clusters[c] = (CentredCluster){POOL_NEW(pool, double, points.dimensions),
                                       .rows = POOL_NEW(pool, uint32_t, partition->sizes[c])};
    for (uint32_t row = 0; row < partition->rows; row++) {
        CentredCluster *cluster = &clusters[partition->labels[row]];
        cluster->rows[cluster->size++] = row;
    }
    for (uint32_t c = 0; c < count; c++)
        find_centre(points, &clusters[c]);
    double *evidence = POOL_NEW(pool, double, count);
    for (uint32_t c = 0; c < count && clusters[c].size >= SMALLEST_CLEAR_CLUSTER; c++) {
        double least = INFINITY;
        for (uint32_t other = 0; other < count && least > ONE_CLOUD; other++) {
            if (other != c)
                least = fmin(least, centre_gap(points, steps, &clusters[c], &clusters[other]));
        }
        evidence[c] = least > ONE_CLOUD ? ROW_WEIGHT * portable_log(least / ONE_CLOUD) : 0;
    }
    return evidence;
}
