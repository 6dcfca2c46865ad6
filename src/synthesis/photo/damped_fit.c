#include "synthesis/photo/damped_fit.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>

enum { MOST_RETRIES = 5 };

typedef struct {
    size_t size, rows;
    double *residuals, *trial;
    double *jacobian;           // a row for each residual
    double *curvature, *factor; // lower triangles
    double *gradient, *step, *start;
    size_t *used; // a row's columns that are not 0
} DampedWork;

static double sum_of_squares(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i] * values[i];
    return sum;
}

static void linearise(const DampedProblem *problem, DampedWork *work)
{
    const size_t size = work->size;
    for (size_t column = 0; column < size; column++) {
        double *unknown = problem->unknowns[column];
        const double change = 1e-6 * (1 + fabs(*unknown));
        work->start[column] = *unknown;
        *unknown += change;
        problem->residuals(problem->context, work->trial);
        *unknown = work->start[column];
        const double scale = 1 / change;
        for (size_t row = 0; row < work->rows; row++)
            work->jacobian[row * size + column] = (work->trial[row] - work->residuals[row]) * scale;
    }
    memset(work->curvature, 0, size * size * sizeof(double));
    memset(work->gradient, 0, size * sizeof(double));
    for (size_t row = 0; row < work->rows; row++) {
        const double *slopes = work->jacobian + row * size;
        size_t count = 0;
        for (size_t column = 0; column < size; column++) {
            work->used[count] = column;
            count += slopes[column] != 0;
        }
        for (size_t i = 0; i < count; i++) {
            const size_t column = work->used[i];
            work->gradient[column] += slopes[column] * work->residuals[row];
            for (size_t j = 0; j <= i; j++)
                work->curvature[column * size + work->used[j]] +=
                    slopes[column] * slopes[work->used[j]];
        }
    }
}

// Cholesky's decomposition. A pivot is kept positive, so an unknown that nothing fixes stays put.
static void decompose(DampedWork *work, double damping)
{
    const size_t size = work->size;
    for (size_t i = 0; i < size; i++) {
        double *row = work->factor + i * size;
        for (size_t j = 0; j <= i; j++) {
            const double *earlier = work->factor + j * size;
            double sum = work->curvature[i * size + j] * (i == j ? 1 + damping : 1);
            for (size_t k = 0; k < j; k++)
                sum -= row[k] * earlier[k];
            row[j] = i > j ? sum / earlier[j] : sqrt(sum > 1e-12 ? sum : 1e-12);
        }
    }
}

static void solve_step(DampedWork *work)
{
    const size_t size = work->size;
    for (size_t i = 0; i < size; i++) {
        double sum = -work->gradient[i];
        for (size_t k = 0; k < i; k++)
            sum -= work->factor[i * size + k] * work->step[k];
        work->step[i] = sum / work->factor[i * size + i];
    }
    for (size_t i = size; i-- > 0;) {
        double sum = work->step[i];
        for (size_t k = i + 1; k < size; k++)
            sum -= work->factor[k * size + i] * work->step[k];
        work->step[i] = sum / work->factor[i * size + i];
    }
}

// Returns the cost after that share of the step.
static double move_by(const DampedProblem *problem, DampedWork *work, double share)
{
    for (size_t i = 0; i < work->size; i++)
        *problem->unknowns[i] = work->start[i] + share * work->step[i];
    problem->residuals(problem->context, work->residuals);
    return sum_of_squares(work->residuals, work->rows);
}

// Returns the new cost, or the old one if no step lowers it. Softened residuals make a whole step
// overshoot about twofold, so shorter ones are tried too.
static double descend(const DampedProblem *problem, DampedWork *work, double cost, double *damping)
{
    static const double SHARES[] = {1, 0.55, 0.25};
    for (size_t retry = 0; retry < MOST_RETRIES; retry++) {
        decompose(work, *damping);
        solve_step(work);
        double best_share = 0;
        for (size_t i = 0; i < COUNT_OF(SHARES); i++) {
            const double tried = move_by(problem, work, SHARES[i]);
            if (tried < cost) {
                cost = tried;
                best_share = SHARES[i];
            }
        }
        if (best_share > 0) {
            *damping /= 8;
            return move_by(problem, work, best_share);
        }
        *damping = *damping * 8 + 1e-3;
    }
    for (size_t i = 0; i < work->size; i++)
        *problem->unknowns[i] = work->start[i];
    return cost;
}

DampedResult damped_fit(const DampedProblem *problem, uint32_t most_steps, double tolerance)
{
    const size_t size = problem->unknown_count;
    Pool pool = {0};
    DampedWork work = {.size = size,
                       .residuals = POOL_NEW(&pool, double, problem->most_residuals),
                       .trial = POOL_NEW(&pool, double, problem->most_residuals),
                       .curvature = POOL_NEW(&pool, double, (size * size)),
                       .factor = POOL_NEW(&pool, double, (size * size)),
                       .gradient = POOL_NEW(&pool, double, size),
                       .step = POOL_NEW(&pool, double, size),
                       .start = POOL_NEW(&pool, double, size),
                       .used = POOL_NEW(&pool, size_t, size)};
    work.rows = problem->residuals(problem->context, work.residuals);
    work.jacobian = POOL_NEW(&pool, double, (work.rows * size));
    DampedResult result = {.cost = sum_of_squares(work.residuals, work.rows)};
    double damping = 1e-3;
    for (uint32_t step = 0; step < most_steps; step++) {
        linearise(problem, &work);
        const double before = result.cost;
        result.cost = descend(problem, &work, before, &damping);
        if (!(before - result.cost > tolerance))
            break;
    }
    decompose(&work, 0);
    for (size_t i = 0; i < size; i++)
        result.log_determinant += 2 * portable_log(work.factor[i * size + i]);
    pool_free(&pool);
    return result;
}
