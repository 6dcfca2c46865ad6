// Linear regression of each measure on the same predictors, with checks of its assumptions.
#include "analysis/statistics/panels.h"
#include "analysis/statistics/phrases.h"
#include "analysis/statistics/relations/predictors.h"
#include "analysis/statistics/relations/relations.h"
#include "math/stats/least_squares.h"
#include "math/stats/normality.h"

#include <math.h>

// The usual rules of thumb.
static const double LARGE_VIF = 10;
static const double LARGE_COOK = 1;

typedef struct {
    const TableRequest *request;
    ListedColumns measures;
    Terms terms;
} RegressionJob;

// The rows that have every value.
typedef struct {
    const char *name;
    const Predictors *all;
    const double *x[MAX_PREDICTORS];
    Sample y;
    const uint32_t *lines;
} RegressionRows;

static void keep_complete(const Table *part, double *y, Pool *pool, RegressionRows *rows,
                          Report *report)
{
    const Predictors *all = rows->all;
    double *x = POOL_NEW(pool, double, all->count *table_rows(part));
    uint32_t *lines = POOL_NEW(pool, uint32_t, table_rows(part));
    Dropped dropped = {0};
    size_t kept = 0;
    for (size_t row = 0; row < table_rows(part); row++) {
        bool is_complete = !isnan(y[row]);
        for (size_t k = 0; k < all->count; k++) {
            x[k * table_rows(part) + kept] = all->values[k][row];
            is_complete &= !isnan(all->values[k][row]);
        }
        y[kept] = y[row];
        lines[kept] = part->lines.items[row];
        kept += is_complete;
        if (!is_complete)
            dropped_add(&dropped, part->lines.items[row], NULL);
    }
    dropped_report(&dropped, report, rows->name, "with a missing value");
    for (size_t k = 0; k < all->count; k++)
        rows->x[k] = x + k * table_rows(part);
    rows->y = (Sample){y, kept};
    rows->lines = lines;
}

static bool refuse_collinear(const Table *part, const RegressionRows *rows, const Regression *fit,
                             Error *error)
{
    Text others = {0};
    for (size_t k = 0; k < fit->collinear; k++) {
        if (fit->explains[k])
            text_print(&others, "%s'%.40s'", others.length > 0 ? ", " : "", rows->all->names[k]);
    }
    const char *name = rows->all->names[fit->collinear];
    if (others.length == 0)
        error_set(
            error, FAULT_DATA,
            "%s: the predictor '%.60s' is constant in the rows that have '%.60s'; leave it out",
            part->name, name, rows->name);
    else
        error_set(error, FAULT_DATA,
                  "%s: the predictors are collinear: '%.60s' follows exactly from %.200s, so their "
                  "effects cannot be told apart; leave one out",
                  part->name, name, others.bytes);
    text_free(&others);
    return false;
}

static void add_coefficient(const char *measure, const char *name, Coefficient coefficient,
                            OutputTable *table, Report *report)
{
    const TTest test = coefficient.test;
    REPORT_VALUES(report, measure, name, {"estimate", test.difference}, {"se", test.se},
                  {"t", test.t}, {"p", test.p}, {"ci_low", test.ci_low}, {"ci_high", test.ci_high});
    if (!isnan(coefficient.vif))
        REPORT_VALUES(report, measure, name, {"beta", coefficient.beta}, {"vif", coefficient.vif});
    const double in_units[] = {test.difference, test.se, test.ci_low, test.ci_high};
    output_table_add_words(table, name);
    for (size_t i = 0; i < COUNT_OF(in_units); i++)
        style_add_fixed(table, in_units[i], style_decimals(test.se, test.difference));
    style_add_fixed(table, coefficient.beta, 2);
    style_add_fixed(table, test.t, 2);
    style_add_p(table, test.p);
    style_add_fixed(table, coefficient.vif, 1);
    if (coefficient.vif > LARGE_VIF)
        report_caution_on(report, measure,
                          "'%s' is nearly collinear with other predictors (VIF = %s), so its "
                          "estimate is uncertain.",
                          name, style_fixed(coefficient.vif, 1).text);
}

static void present_fit(const RegressionRows *rows, const Regression *fit, Report *report)
{
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("Predictor", "Estimate", "SE", "CI low", "CI high",
                                                 "Beta", "t", "p", "VIF");
    add_coefficient(rows->name, "intercept", (Coefficient){fit->intercept, NAN, NAN}, &table,
                    report);
    for (size_t k = 0; k < rows->all->count; k++)
        add_coefficient(rows->name, rows->all->names[k], fit->slopes[k], &table, report);
    REPORT_VALUES(report, rows->name, "model", {"n", (double)rows->y.count}, {"r2", fit->r2},
                  {"r2_adjusted", fit->r2_adjusted}, {"F", fit->f}, {"df1", fit->df1},
                  {"df2", fit->df2}, {"p", fit->p}, {"residual_sd", fit->residual_sd});
    report_heading(report, "Linear regression: %s", listed_column_label(rows->name, report));
    report_table(report, &table);
    if (isnan(fit->p))
        report_undefined(report, rows->name, "each test",
                         isnan(fit->r2) ? "the values do not vary" : "the fit is perfect");
    else
        report_say(report,
                   "The model explained %s share of the variance, " ITALIC(
                       "R") " squared = %s "
                            "(adjusted %s), %s, " ITALIC("n") " = %zu.",
                   fit->p < SIGNIFICANT ? "a significant" : "no significant",
                   style_share(fit->r2).text, style_share(fit->r2_adjusted).text,
                   phrase_f_test(&report->pool, fit->f, fit->df1, fit->df2, fit->p), rows->y.count);
}

static void check_assumptions(const RegressionRows *rows, const Regression *fit, Report *report)
{
    const size_t count = rows->y.count;
    const Shapiro normality = shapiro_wilk((Sample){fit->residuals, isnan(fit->p) ? 0 : count});
    const BreuschPagan spread = breusch_pagan(fit, rows->x, rows->all->count, count);
    double cook = NAN;
    uint32_t line = 0;
    for (size_t row = 0; row < count; row++) {
        const double distance = cooks_distance(fit, row);
        line = distance > cook || isnan(cook) ? rows->lines[row] : line;
        cook = fmax(cook, distance);
    }
    REPORT_VALUES(report, rows->name, "shapiro", {"W", normality.w}, {"p", normality.p});
    REPORT_VALUES(report, rows->name, "breusch_pagan", {"chi2", spread.chi2}, {"df", spread.df},
                  {"p", spread.p});
    REPORT_VALUES(report, rows->name, "cook", {"max", cook},
                  {"line", isnan(cook) ? NAN : (double)line});
    if (isnan(fit->p))
        return;
    report_say(
        report,
        "Residuals: " ITALIC("SD") " = %s, Shapiro-Wilk " ITALIC("p") " %s, Breusch-Pagan " ITALIC(
            "p") " %s. The largest Cook's distance is %s, on line %u.",
        style_fixed(fit->residual_sd, style_decimals(fit->residual_sd, 1)).text,
        style_p_is(normality.p).text, style_p_is(spread.p).text, style_fixed(cook, 2).text, line);
    caution_check(report, rows->name, "the residuals are not normal", "Shapiro-Wilk", normality.p,
                  NULL);
    caution_check(report, rows->name, "the residuals' variance is not constant", "Breusch-Pagan",
                  spread.p, "the intervals may be wrong");
    if (cook > LARGE_COOK)
        report_caution_on(report, rows->name, "line %u alone moves the estimates a lot; check it.",
                          line);
}

static bool draw(const RegressionRows *rows, const Regression *fit, Pool *pool, Report *report,
                 Error *error)
{
    enum { PANELS = 3 };
    Figure *figure = &report->figure;
    if (figure->panels.count + PANELS > MAX_PANELS)
        return FAIL(error, FAULT_USAGE, "the plot would have over %d panels; name fewer measures",
                    MAX_PANELS);
    const size_t count = rows->y.count;
    double *values = POOL_NEW(pool, double, count);
    for (size_t row = 0; row < count; row++)
        values[row] = rows->y.values[row] - fit->residuals[row];
    const Sample fitted = {values, count};
    const Sample residuals = {fit->residuals, count};
    const char *label = listed_column_label(rows->name, report);
    figure->panels_together = PANELS;
    if (rows->all->count == 1)
        panels_add_scatter(figure,
                           (Panel){report->part, listed_column_label(rows->all->names[0], report),
                                   .y_label = label},
                           (Sample){rows->x[0], count}, rows->y, fit->intercept.difference,
                           fit->slopes[0].test.difference);
    else
        panels_add_scatter(figure, (Panel){report->part, "fitted value", .y_label = label}, fitted,
                           rows->y, 0, 1);
    panels_add_scatter(figure, (Panel){report->part, "fitted value", .y_label = "residual"}, fitted,
                       residuals, 0, 0);
    panels_add_qq(figure, report->part, "residual", residuals, 0);
    return true;
}

static bool regress_measure(const RegressionJob *job, const Table *part, size_t column,
                            const Predictors *predictors, Pool *pool, Report *report, Error *error)
{
    RegressionRows rows = {part->columns[column].name, .all = predictors};
    double *y = POOL_NEW(pool, double, table_rows(part));
    if (!table_numbers(part, column, y, error))
        return false;
    keep_complete(part, y, pool, &rows, report);
    if (rows.y.count < predictors->count + 2)
        return FAIL(error, FAULT_DATA,
                    "%s: '%.60s' has %zu complete rows, and needs %zu for these predictors",
                    part->name, rows.name, rows.y.count, predictors->count + 2);
    const Regression fit = least_squares_fit(rows.x, predictors->count, rows.y, pool);
    if (fit.collinear != NO_PREDICTOR)
        return refuse_collinear(part, &rows, &fit, error);
    present_fit(&rows, &fit, report);
    check_assumptions(&rows, &fit, report);
    return job->request->plot == NULL || draw(&rows, &fit, pool, report, error);
}

static bool regress_part(const Table *part, void *context, Report *report, Error *error)
{
    const RegressionJob *job = context;
    Pool pool = {0};
    Predictors predictors;
    bool ok = predictors_read(part, job->terms, &pool, &predictors, report, error);
    for (size_t i = 0; ok && i < job->measures.count; i++) {
        Pool scratch = {0};
        ok = regress_measure(job, part, job->measures.items[i], &predictors, &scratch, report,
                             error) &&
             (progress_report(job->request->progress,
                              (double)(i + 1) / (double)job->measures.count) ||
              FAIL(error, FAULT_INCOMPLETE, "interrupted"));
        pool_free(&scratch);
    }
    pool_free(&pool);
    return ok;
}

static bool check_roles(const Table *table, const RegressionJob *job, const bool *is_predictor,
                        bool *is_chosen, Error *error)
{
    for (size_t column = 0; column < table->column_count; column++) {
        if (is_predictor[column] && is_chosen[column])
            return FAIL(error, FAULT_USAGE, "'%.60s' is both a measure and a predictor",
                        table->columns[column].name);
        is_chosen[column] |= is_predictor[column];
    }
    return job->measures.count > 0 || FAIL(error, FAULT_USAGE, "--measure names no column");
}

bool regress_run(const TableRequest *request, Report *report, Error *error)
{
    if (request->measures.count == 0 || request->predictors == NULL)
        return FAIL(error, FAULT_USAGE,
                    "give --measure and --on, as in --measure presence --on age,anxiety");
    Table table = {0};
    Pool pool = {0};
    RegressionJob job = {.request = request};
    bool ok = request_load(request, &table, report, error);
    bool *is_chosen = POOL_NEW(&pool, bool, table.column_count);
    bool *is_predictor = POOL_NEW(&pool, bool, table.column_count);
    ok = ok &&
         listed_columns_find(&table, request->measures, "--measure", &pool, is_chosen,
                             &job.measures, error) &&
         terms_find(&table, request->predictors, &pool, is_predictor, &job.terms, error) &&
         check_roles(&table, &job, is_predictor, is_chosen, error) &&
         request_recode(request, &table, is_chosen, report, error) &&
         request_each_part(request, &table, regress_part, &job, report, error);
    pool_free(&pool);
    table_free(&table);
    return ok;
}
