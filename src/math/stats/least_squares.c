#include "math/stats/least_squares.h"

#include "base/maths.h"
#include "math/stats/decimal.h"
#include "math/stats/distributions.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>

// A predictor with no more than this share of its spread left over follows from the others. R's lm
// uses the same.
static const double COLLINEAR_WITHIN = 1e-7;

static double centred(double value, Moments moments)
{
    return decimal_subtract(value, moments.origin) - moments.offset;
}

// Centred, and of length 1 unless it is constant.
static void fill_column(gsl_matrix *x, size_t column, const double *values, Moments moments)
{
    const double length = moments.squares > 0 ? sqrt(moments.squares) : 1;
    for (size_t row = 0; row < x->size1; row++)
        gsl_matrix_set(x, row, column, centred(values[row], moments) / length);
}

static void find_collinear(const gsl_matrix *qr, Regression *fit, Pool *pool)
{
    size_t first = 0;
    while (first < qr->size2 && fabs(gsl_matrix_get(qr, first, first)) > COLLINEAR_WITHIN)
        first++;
    fit->collinear = first < qr->size2 ? first : NO_PREDICTOR;
    fit->explains = POOL_NEW(pool, bool, qr->size2);
    if (first == 0 || first == qr->size2)
        return;
    gsl_vector_view weights = gsl_vector_view_array(POOL_NEW(pool, double, first), first);
    for (size_t i = 0; i < first; i++)
        gsl_vector_set(&weights.vector, i, gsl_matrix_get(qr, i, first));
    const gsl_matrix_const_view r = gsl_matrix_const_submatrix(qr, 0, 0, first, first);
    gsl_blas_dtrsv(CblasUpper, CblasNoTrans, CblasNonUnit, &r.matrix, &weights.vector);
    for (size_t i = 0; i < first; i++)
        fit->explains[i] = fabs(gsl_vector_get(&weights.vector, i)) > 100 * COLLINEAR_WITHIN;
}

// v' (X'X)^-1 v, which overwrites v.
static double inverse_form(const gsl_matrix *qr, gsl_vector *v)
{
    const gsl_matrix_const_view r = gsl_matrix_const_submatrix(qr, 0, 0, qr->size2, qr->size2);
    gsl_blas_dtrsv(CblasUpper, CblasTrans, CblasNonUnit, &r.matrix, v);
    double squares = 0;
    gsl_blas_ddot(v, v, &squares);
    return squares;
}

static void test_model(Regression *fit, Moments y, size_t count)
{
    double squares = 0;
    for (size_t row = 0; row < (size_t)y.n; row++)
        squares += fit->residuals[row] * fit->residuals[row];
    if (sqrt(squares) <= SAME_WITHIN * sqrt(y.squares))
        squares = 0;
    fit->df1 = (double)count;
    fit->df2 = y.n - fit->df1 - 1;
    fit->residual_sd = sqrt(ratio(squares, fit->df2));
    fit->r2 = 1 - ratio(squares, y.squares);
    fit->r2_adjusted = 1 - (1 - fit->r2) * ratio(y.n - 1, fit->df2);
    fit->f = ratio(fmax(y.squares - squares, 0) / fit->df1, ratio(squares, fit->df2));
    fit->p = f_upper(fit->f, fit->df1, fit->df2);
}

Regression least_squares_fit(const double *const *predictors, size_t count, Sample y, Pool *pool)
{
    const size_t rows = y.count;
    Pool scratch = {0};
    Moments *moments = POOL_NEW(&scratch, Moments, count);
    gsl_matrix qr =
        gsl_matrix_view_array(POOL_NEW(&scratch, double, rows *count), rows, count).matrix;
    for (size_t k = 0; k < count; k++) {
        moments[k] = sample_moments((Sample){predictors[k], rows});
        fill_column(&qr, k, predictors[k], moments[k]);
    }
    gsl_vector tau = gsl_vector_view_array(POOL_NEW(&scratch, double, count), count).vector;
    gsl_linalg_QR_decomp(&qr, &tau);
    Regression fit = {0};
    find_collinear(&qr, &fit, pool);
    if (fit.collinear != NO_PREDICTOR) {
        pool_free(&scratch);
        return fit;
    }

    const Moments of_y = sample_moments(y);
    gsl_vector target = gsl_vector_view_array(POOL_NEW(&scratch, double, rows), rows).vector;
    for (size_t row = 0; row < rows; row++)
        gsl_vector_set(&target, row, centred(y.values[row], of_y));
    fit.residuals = POOL_NEW(pool, double, rows);
    gsl_vector residuals = gsl_vector_view_array(fit.residuals, rows).vector;
    gsl_vector solution = gsl_vector_view_array(POOL_NEW(&scratch, double, count), count).vector;
    gsl_linalg_QR_lssolve(&qr, &tau, &target, &solution, &residuals);
    test_model(&fit, of_y, count);

    gsl_vector v = gsl_vector_view_array(POOL_NEW(&scratch, double, count), count).vector;
    fit.slopes = POOL_NEW(pool, Coefficient, count);
    double intercept = of_y.mean;
    for (size_t k = 0; k < count; k++) {
        const double length = sqrt(moments[k].squares);
        const double scaled = gsl_vector_get(&solution, k);
        gsl_vector_set_basis(&v, k);
        const double vif = inverse_form(&qr, &v);
        fit.slopes[k] = (Coefficient){
            t_test_from(scaled / length, fit.residual_sd * sqrt(vif) / length, NAN, fit.df2),
            ratio(scaled, sqrt(of_y.squares)), vif};
        intercept -= scaled / length * moments[k].mean;
    }
    for (size_t k = 0; k < count; k++)
        gsl_vector_set(&v, k, moments[k].mean / sqrt(moments[k].squares));
    fit.intercept = t_test_from(
        intercept, fit.residual_sd * sqrt(1 / of_y.n + inverse_form(&qr, &v)), NAN, fit.df2);
    fit.leverages = POOL_NEW(pool, double, rows);
    for (size_t row = 0; row < rows; row++) {
        for (size_t k = 0; k < count; k++)
            gsl_vector_set(&v, k,
                           centred(predictors[k][row], moments[k]) / sqrt(moments[k].squares));
        fit.leverages[row] = 1 / of_y.n + inverse_form(&qr, &v);
    }
    pool_free(&scratch);
    return fit;
}

double cooks_distance(const Regression *fit, size_t row)
{
    const double leverage = fit->leverages[row];
    if (1 - leverage <= COLLINEAR_WITHIN)
        return NAN;
    const double standardised = ratio(fit->residuals[row], fit->residual_sd * (1 - leverage));
    return standardised * standardised * leverage / (fit->df1 + 1);
}

BreuschPagan breusch_pagan(const Regression *fit, const double *const *predictors, size_t count,
                           size_t rows)
{
    Pool pool = {0};
    double *squares = POOL_NEW(&pool, double, rows);
    for (size_t row = 0; row < rows; row++)
        squares[row] = fit->residuals[row] * fit->residuals[row];
    const Moments moments = sample_moments((Sample){squares, rows});
    const bool varies = fit->residual_sd > 0 && moments.sd > 1e3 * SAME_WITHIN * moments.mean;
    const double chi2 =
        varies
            ? (double)rows * least_squares_fit(predictors, count, (Sample){squares, rows}, &pool).r2
            : NAN;
    pool_free(&pool);
    return (BreuschPagan){chi2, fit->df1, chi_squared_upper(chi2, fit->df1)};
}
