#include "experiment/validation/scene_run.h"

#include "base/suggest.h"
#include "engine/sim/measure_metrics.h"

static const MetricInfo RUN_CHECKS[] = {
    {"finished", "Finished", "", "1 if the run finished, and 0 if it stalled or ran out of time."},
    {"wall_crossings", "Steps across a wall", "count",
     "The number of steps in which an agent's centre met a wall."},
    {"start_error", "Error of a start", "s",
     "The most by which an agent's first move differed from the end of its reaction time."},
    {"speed_error", "Error of a speed", "share",
     "The mean share by which an agent's speed, from its first move on, differed from its "
     "preferred speed."},
    {0},
};

static const MetricInfo AREA_CHECKS[] = {
    {"forward_speed", "Forward speed", "m/s",
     "The mean speed of the agents inside measure.area, along the way that each wants to go."},
    {0},
};

static const MetricInfo LINE_CHECKS[] = {
    {"line_length", "Width", "m", "The length of measure.line."},
    {0},
};

typedef struct {
    const Sim *sim;
    Polyline walls;
    Point *places;                    // by agent, at the last step; NAN before the first
    uint32_t *first_move, *last_tick; // by agent: ticks, or 0 before the first move
    double wall_crossings, forward_sum, forward_count;
    Pool pool;
} SceneWatch;

static void watch_step(SceneWatch *watch)
{
    const Sim *sim = watch->sim;
    const Crowd *crowd = &sim->crowd;
    const FlowMeterSetup *setup = &sim->scenario->flow_meter;
    const World *world = &sim->scenario->world;
    const int64_t tick = sim->tick;
    const Polyline *area =
        tick >= setup->first_frame && tick <= setup->last_frame ? setup->area : NULL;
    for (uint32_t i = 0; i < crowd->present_count; i++) {
        const uint32_t agent = crowd->present[i];
        const Point at = world_plan_point(world, crowd->position[agent]);
        const Point before = watch->places[agent];
        watch->places[agent] = at;
        if (isnan(before.x))
            continue;
        if (watch->first_move[agent] == 0 && crowd->walked[agent] > 0)
            watch->first_move[agent] = sim->tick;
        watch->last_tick[agent] = sim->tick;
        // In a building, the walls are those of the sheet where the step ends.
        const Point in_sheet = point_from_local(crowd->position[agent], world->origin);
        const Point from = {before.x + (in_sheet.x - at.x), before.y + (in_sheet.y - at.y)};
        watch->wall_crossings += polyline_meets(&watch->walls, (Segment){from, in_sheet});
        if (area == NULL || !boxes_meet(polyline_box(area), (Box){at, at}) ||
            !polyline_contains(area, at) ||
            (world->sheets != NULL &&
             !sheets_counts_on(world->sheets, sim->scenario->measured_sheets[POLYLINE_AREA],
                               crowd->position[agent])))
            continue;
        const Vec2 wanted = vec_unit_or(crowd->preferred[agent], (Vec2){0, 0});
        watch->forward_sum +=
            ((at.x - before.x) * wanted.x + (at.y - before.y) * wanted.y) / sim->scenario->run.dt;
        watch->forward_count++;
    }
}

// Over those who moved.
static void find_errors(const SceneWatch *watch, double *start_error, double *speed_error)
{
    const Sim *sim = watch->sim;
    const double *reactions = sim->scenario->people.reaction_time;
    double speed_sum = 0;
    uint32_t moved = 0;
    *start_error = NAN;
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++) {
        if (watch->first_move[agent] == 0)
            continue;
        const uint32_t start = watch->first_move[agent] - 1;
        const double stood = sim_seconds(sim, start - entry_queue_tick(&sim->entry_queue, agent));
        const double speed =
            sim->crowd.walked[agent] / sim_seconds(sim, watch->last_tick[agent] - start);
        *start_error = fmax(
            *start_error,
            fabs(stood - (reactions != NULL && !isnan(reactions[agent]) ? reactions[agent] : 0)));
        speed_sum += fabs(speed / sim->speed[agent] - 1);
        moved++;
    }
    *speed_error = ratio(speed_sum, moved);
}

static void play(Sim *sim, SceneWatch *watch, Summary *summary)
{
    watch->places = POOL_NEW(&watch->pool, Point, sim->crowd.count);
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++)
        watch->places[agent].x = NAN;
    watch->first_move = POOL_NEW(&watch->pool, uint32_t, sim->crowd.count);
    watch->last_tick = POOL_NEW(&watch->pool, uint32_t, sim->crowd.count);
    watch_step(watch);
    while (sim->status == STATUS_RUNNING) {
        sim_step(sim);
        watch_step(watch);
    }
    const FlowMeterSetup *setup = &sim->scenario->flow_meter;
    *summary = sim_summarise(sim);
    double checks[] = {sim->status == STATUS_FINISHED, watch->wall_crossings, NAN, NAN};
    find_errors(watch, &checks[2], &checks[3]);
    summary_add(summary, RUN_CHECKS, checks);
    if (setup->area != NULL)
        summary_add(summary, AREA_CHECKS,
                    (double[]){ratio(watch->forward_sum, watch->forward_count)});
    if (setup->line != NULL)
        summary_add(summary, LINE_CHECKS, &setup->line->length);
}

bool scene_run(const Scenario *scenario, uint64_t seed, Summary *summary, Error *error)
{
    Sim sim;
    SceneWatch watch = {.sim = &sim};
    const bool ok = sim_start(&sim, scenario, (SimOptions){seed, KERNEL_AUTO, 1}, error) &&
                    polyline_parse_area("the plan", shape_wkt(scenario->world.shape, &watch.pool),
                                        &watch.pool, &watch.walls, error);
    if (ok)
        play(&sim, &watch, summary);
    pool_free(&watch.pool);
    sim_free(&sim);
    return ok;
}

static bool find_metric(const Scenario *scenario, const MetricInfo *named, const char *name,
                        const MetricInfo **info, Error *error)
{
    const char *no_area = scenario->flow_meter.area == NULL ? "measure.area" : NULL;
    const char *no_line = scenario->flow_meter.line == NULL ? "measure.line" : NULL;
    const struct {
        const MetricInfo *metrics;
        const char *lacking;
    } lists[] = {{SIZE_METRICS, NULL},
                 {scenario->model->metrics, NULL},
                 {MOTION_METRICS, NULL},
                 {RUN_CHECKS, NULL},
                 {AREA_METRICS, no_area},
                 {AREA_CHECKS, no_area},
                 {LINE_METRICS, no_line},
                 {LINE_CHECKS, no_line},
                 {DIRECTION_METRICS, no_line},
                 {VISITOR_METRICS, scenario_has_visitor(scenario) ? NULL : "visitor.path"},
                 {scenario->model->later_metrics, NULL},
                 {named, NULL}};
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (*info = lists[i].metrics; *info != NULL && (*info)->name != NULL; ++*info) {
            if (text_same_name((*info)->name, name))
                return lists[i].lacking == NULL ||
                       FAIL(error, FAULT_DATA, "'%s' needs %s, which the experiment does not set%s",
                            (*info)->name, lists[i].lacking,
                            scenario_input(scenario, lists[i].lacking) != NULL
                                ? " to plain WKT; add _ and a name from its table"
                                : "");
            suggestion_offer(&suggestion, (*info)->name);
        }
    }
    error_set(error, FAULT_DATA, "the experiment has no quantity '%.60s'", name);
    if (!suggestion_append(&suggestion, error))
        error_append(error, "; `crowdrun metrics` lists them, and crowdrun-validate(1) a few more");
    return false;
}

bool scene_find_quantity(const Scenario *scenario, const MetricInfo *named, const char *words,
                         Pool *pool, SceneQuantity *quantity, Error *error)
{
    const MetricInfo *top = NULL;
    const MetricInfo *bottom = NULL;
    if (find_metric(scenario, named, words, &top, error)) {
        *quantity = (SceneQuantity){top->name, NULL, top->label, top->unit};
        return true;
    }
    // A user's name may hold a slash too, so each is tried.
    for (const char *slash = strchr(words, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        char *first = pool_copy(pool, words);
        char *second = first + (slash - words);
        *second++ = '\0';
        if (find_metric(scenario, named, text_trim_in_place(first), &top, error) &&
            find_metric(scenario, named, text_trim_in_place(second), &bottom, error)) {
            *quantity = (SceneQuantity){top->name, bottom->name,
                                        pool_print(pool, "%s / %s", top->name, bottom->name), ""};
            return true;
        }
    }
    return false;
}

static double value_of(const Summary *summary, const char *name)
{
    for (size_t i = 0; i < summary->metrics.count; i++) {
        if (strcmp(summary->metrics.items[i].name, name) == 0)
            return summary->metrics.items[i].value;
    }
    return NAN;
}

double scene_quantity_value(const SceneQuantity *quantity, const Summary *summary)
{
    const double value = value_of(summary, quantity->metric);
    return quantity->divisor != NULL ? ratio(value, value_of(summary, quantity->divisor)) : value;
}
