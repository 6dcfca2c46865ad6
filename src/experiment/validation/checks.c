#include "experiment/validation/checks.h"

#include "experiment/experiment_read.h"
#include "experiment/named_columns.h"
#include "experiment/point.h"
#include "experiment/validation/point_choice.h"

#include <inttypes.h>
#include <stdlib.h>

const char *const CHECK_RESULT_NAMES[] = {"holds", "misses", "not judged", NULL};

enum { MOST_POINTS = 10000 };

#define NOT_RUN SIZE_MAX

typedef struct ScenePlan {
    const CriteriaExperiment *row;
    Experiment experiment;
    const Seeds *seeds;
    LoadedPoint first; // lends its roadmap
    const MetricInfo *named_metrics;
    size_t *first_job; // by point: that of its first seed, or NOT_RUN
} ScenePlan;

typedef struct SceneJob {
    const ScenePlan *plan;
    uint64_t point, seed;
    Summary summary;
    char *fault; // why it could not run, or NULL
} SceneJob;

typedef struct CheckPoints {
    LIST(uint64_t) own;
    const bool *is_base; // by point, for `relative_to`; or NULL
} CheckPoints;

static bool read_plan(SceneChecks *checks, ScenePlan *plan, const ValidationRequest *request,
                      Error *error)
{
    const Assignments own = plan->row->settings;
    const size_t count = own.count + request->setting_count;
    const char **settings = POOL_NEW(&checks->pool, const char *, count);
    for (size_t i = 0; i < count; i++)
        settings[i] = i < own.count ? own.items[i] : request->settings[i - own.count];
    Experiment *experiment = &plan->experiment;
    if (!experiment_read(experiment, plan->row->path, settings, count, LATEST_EDITION, error))
        return false;
    plan->seeds = request->seeds != NULL ? request->seeds : &experiment->seeds;
    if (experiment->points > MOST_POINTS)
        return FAIL(error, FAULT_DATA, "%s has over %d points; sweep fewer", plan->row->path,
                    MOST_POINTS);
    plan->first_job = POOL_NEW(&checks->pool, size_t, experiment->points);
    for (uint64_t point = 0; point < experiment->points; point++)
        plan->first_job[point] = NOT_RUN;
    // What a scene notes of itself, such as starts that overlap, is no result.
    Text notes = {0};
    const bool ok = points_check(experiment, MOST_POINTS, (ScenarioSource){.threads = 1},
                                 &plan->first, &notes, error);
    text_free(&notes);
    if (ok)
        plan->named_metrics = named_columns(experiment, &plan->first.scenario, &checks->pool);
    return ok;
}

static bool ask_for_runs(SceneChecks *checks, ScenePlan *plan, const bool *is_chosen, Error *error)
{
    for (uint64_t point = 0; point < plan->experiment.points; point++) {
        if (!is_chosen[point] || plan->first_job[point] != NOT_RUN)
            continue;
        if (plan->seeds->count > MAX_VALIDATION_RUNS - checks->jobs.count)
            return FAIL(error, FAULT_DATA, "that makes over %d runs; give fewer seeds",
                        MAX_VALIDATION_RUNS);
        plan->first_job[point] = checks->jobs.count;
        for (uint64_t i = 0; i < plan->seeds->count; i++)
            LIST_PUSH(checks->jobs, (SceneJob){plan, point, .seed = seeds_at(plan->seeds, i)});
    }
    return true;
}

static bool name_point(const Experiment *experiment, uint64_t point, SceneCheck *check, Pool *pool,
                       Error *error)
{
    const Criterion *criterion = check->criterion;
    const size_t count = criterion->is_by_all ? experiment->axes.count : criterion->by.count;
    check->point = check->series = "";
    for (size_t i = 0; i < count; i++) {
        const Axis *axis = criterion->is_by_all ? &experiment->axes.items[i] : NULL;
        if (axis == NULL && !points_find_axis(experiment, criterion->by.items[i], &axis, error))
            return FAIL_AT(error, "by");
        check->series = i == 1 ? check->point : check->series;
        check->point = pool_print(pool, "%s%s%s", check->point, i > 0 ? ", " : "",
                                  points_label(axis, point, pool));
    }
    return true;
}

static bool list_checks(SceneChecks *checks, const Criterion *criterion, Error *error)
{
    ScenePlan *plan = &checks->plans[criterion->experiment];
    const Experiment *experiment = &plan->experiment;
    const Scenario *scenario = &plan->first.scenario;
    SceneQuantity *quantities = POOL_NEW(&checks->pool, SceneQuantity, 2);
    SceneCheck check = {.criterion = criterion,
                        .quantity = &quantities[0],
                        .x_quantity = criterion->x.words != NULL ? &quantities[1] : NULL};
    bool *is_chosen = POOL_NEW(&checks->pool, bool, experiment->points);
    bool *is_base =
        criterion->relative_to.count > 0 ? POOL_NEW(&checks->pool, bool, experiment->points) : NULL;
    if (!scene_find_quantity(scenario, plan->named_metrics, criterion->quantity.name, &checks->pool,
                             &quantities[0], error) ||
        (criterion->x.words != NULL &&
         !scene_find_quantity(scenario, plan->named_metrics, criterion->x.name, &checks->pool,
                              &quantities[1], error)))
        return false;
    if (!points_choose(experiment, criterion->where, is_chosen, error))
        return FAIL_AT(error, "where");
    if (is_base != NULL && !points_choose(experiment, criterion->relative_to, is_base, error))
        return FAIL_AT(error, "relative_to");
    const size_t first = checks->checks.count;
    for (uint64_t point = 0; point < experiment->points; point++) {
        if (!is_chosen[point])
            continue;
        if (!name_point(experiment, point, &check, &checks->pool, error))
            return false;
        size_t index = first;
        while (index < checks->checks.count &&
               strcmp(checks->checks.items[index].point, check.point) != 0)
            index++;
        if (index == checks->checks.count) {
            LIST_PUSH(checks->checks, check);
            LIST_PUSH(checks->points, (CheckPoints){.is_base = is_base});
        }
        LIST_PUSH(checks->points.items[index].own, point);
    }
    return ask_for_runs(checks, plan, is_chosen, error) &&
           (is_base == NULL || ask_for_runs(checks, plan, is_base, error));
}

bool checks_prepare(SceneChecks *checks, const Criteria *criteria, const ValidationRequest *request,
                    Error *error)
{
    *checks = (SceneChecks){.plan_count = criteria->experiments.count};
    checks->plans = POOL_NEW(&checks->pool, ScenePlan, checks->plan_count);
    for (size_t i = 0; i < checks->plan_count; i++) {
        ScenePlan *plan = &checks->plans[i];
        plan->row = &criteria->experiments.items[i];
        if (!read_plan(checks, plan, request, error))
            return FAIL_AT(error, "%s", plan->row->place);
    }
    for (size_t i = 0; i < criteria->rows.count; i++) {
        if (!list_checks(checks, &criteria->rows.items[i], error))
            return FAIL_AT(error, "%s", criteria->rows.items[i].place);
    }
    return true;
}

static bool run_job(void *context, size_t index, Error *error)
{
    const SceneChecks *checks = context;
    SceneJob *job = &checks->jobs.items[index];
    const ScenePlan *plan = job->plan;
    LoadedPoint loaded = {0};
    const bool ok =
        point_load(&loaded, &plan->experiment, job->point, NULL,
                   (ScenarioSource){.threads = 1, .donor = &plan->first.scenario}, error) &&
        scene_run(&loaded.scenario, job->seed, &job->summary, error);
    point_free(&loaded);
    if (!ok) {
        Text fault = {0};
        text_print(&fault, "%s", error->message);
        job->fault = fault.bytes;
    }
    return true;
}

typedef LIST(double) RunValues;

static void add_values(const SceneChecks *checks, const ScenePlan *plan, uint64_t point,
                       const SceneQuantity *quantity, double factor, RunValues *values)
{
    for (uint64_t seed = 0; seed < plan->seeds->count; seed++) {
        const Summary *summary = &checks->jobs.items[plan->first_job[point] + seed].summary;
        LIST_PUSH(*values, scene_quantity_value(quantity, summary) * factor);
    }
}

static RunSpread take_spread(RunValues *values)
{
    const RunSpread spread = spread_of(values->items, values->count);
    values->count = 0;
    return spread;
}

// Leaves the value of each run in `own`.
static void measure_check(const SceneChecks *checks, const CheckPoints *points, SceneCheck *check,
                          RunValues *own)
{
    const Criterion *criterion = check->criterion;
    const ScenePlan *plan = &checks->plans[criterion->experiment];
    RunValues values = {0};
    for (uint64_t point = 0; points->is_base != NULL && point < plan->experiment.points; point++) {
        if (points->is_base[point])
            add_values(checks, plan, point, check->quantity, 1, &values);
    }
    const double base = points->is_base != NULL ? take_spread(&values).mean : 1;
    for (size_t i = 0; i < points->own.count; i++)
        add_values(checks, plan, points->own.items[i], check->quantity,
                   criterion->quantity.factor / base, own);
    check->runs = own->count;
    check->spread = spread_of(own->items, own->count);
    for (size_t i = 0; check->x_quantity != NULL && i < points->own.count; i++)
        add_values(checks, plan, points->own.items[i], check->x_quantity, criterion->x.factor,
                   &values);
    check->x = check->x_quantity != NULL ? take_spread(&values).mean : NAN;
    free(values.items);
}

static void judge(SceneCheck *check)
{
    const Criterion *criterion = check->criterion;
    const RunSpread spread = check->spread;
    const ReferencePoint limits =
        criterion->curve.count > 0
            ? reference_curve_at(&criterion->curve, check->x)
            : (ReferencePoint){.low = criterion->low, .high = criterion->high};
    check->low = limits.low;
    check->high = limits.high;
    check->value = criterion->combination == COMBINE_MEAN                      ? spread.mean
                   : spread.lowest - limits.low < limits.high - spread.highest ? spread.lowest
                                                                               : spread.highest;
    check->result = !criterion_is_judged(criterion)                             ? CHECK_NOT_JUDGED
                    : check->value >= limits.low && check->value <= limits.high ? CHECK_HOLDS
                                                                                : CHECK_MISSES;
}

static const char *name_worst_run(SceneChecks *checks, const CheckPoints *points,
                                  const SceneCheck *check, const RunValues *values)
{
    const ScenePlan *plan = &checks->plans[check->criterion->experiment];
    const bool is_undefined = isnan(check->value);
    if (check->result != CHECK_MISSES ||
        (check->criterion->combination == COMBINE_MEAN && !is_undefined))
        return "";
    size_t run = 0;
    while (run + 1 < values->count &&
           (is_undefined ? isfinite(values->items[run]) : values->items[run] != check->value))
        run++;
    Pool *pool = &checks->pool;
    const char *name = "";
    for (size_t i = 0; i < plan->experiment.axes.count; i++)
        name = pool_print(pool, "%s%s, ", name,
                          points_label(&plan->experiment.axes.items[i],
                                       points->own.items[run / plan->seeds->count], pool));
    return pool_print(pool, "%sseed %" PRIu64, name,
                      seeds_at(plan->seeds, run % plan->seeds->count));
}

static void note_faults(SceneChecks *checks)
{
    for (size_t i = 0; i < checks->jobs.count; i++) {
        const SceneJob *job = &checks->jobs.items[i];
        if (job->fault != NULL && strstr(text_string(&checks->notes), job->fault) == NULL)
            text_print(&checks->notes, "warning: %s: a run could not start: %s\n",
                       job->plan->row->place, job->fault);
    }
}

bool checks_run(SceneChecks *checks, const ValidationRequest *request, Error *error)
{
    if (!jobs_run(checks->jobs.count, run_job, checks, request, error))
        return false;
    note_faults(checks);
    for (size_t i = 0; i < checks->checks.count; i++) {
        SceneCheck *check = &checks->checks.items[i];
        RunValues values = {0};
        measure_check(checks, &checks->points.items[i], check, &values);
        judge(check);
        check->worst_run = name_worst_run(checks, &checks->points.items[i], check, &values);
        free(values.items);
        checks->judged += check->result != CHECK_NOT_JUDGED;
        checks->missed += check->result == CHECK_MISSES;
        if (isnan(check->low) && !isnan(check->x))
            text_print(&checks->notes,
                       "warning: %s: %s is %g, which lies beyond the ends of the curve, so the "
                       "check counts as missed\n",
                       check->criterion->place, check->criterion->x.words, check->x);
    }
    return true;
}

void checks_free(SceneChecks *checks)
{
    for (size_t i = 0; i < checks->jobs.count; i++) {
        free(checks->jobs.items[i].summary.metrics.items);
        free(checks->jobs.items[i].fault);
    }
    for (size_t i = 0; i < checks->points.count; i++)
        free(checks->points.items[i].own.items);
    for (size_t i = 0; i < checks->plan_count; i++) {
        point_free(&checks->plans[i].first);
        experiment_free(&checks->plans[i].experiment);
    }
    free(checks->jobs.items);
    free(checks->points.items);
    free(checks->checks.items);
    text_free(&checks->notes);
    pool_free(&checks->pool);
    *checks = (SceneChecks){0};
}

const Seeds *checks_seeds(const SceneChecks *checks, size_t experiment)
{
    return checks->plans[experiment].seeds;
}
