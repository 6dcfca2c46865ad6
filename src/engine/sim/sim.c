#include "engine/sim/sim.h"

#include "base/ticks.h"

#include <assert.h>
#include <stdlib.h>

enum { AGENTS_PER_PIECE = 256 };

// People give a corner some room; this also spreads a crowd across a door.
static const float CORNER_CLEARANCE = 0.15F;

static double draw_speed(const Sim *sim, uint32_t agent)
{
    const CrowdSettings *crowd = &sim->scenario->crowd;
    // Cut alike on both sides, which keeps the mean.
    const double widest = fmin(3 * crowd->speed_sd, 0.8 * crowd->speed);
    Random random = sim_random(sim, agent, DRAW_SPEED);
    for (;;) {
        const double deviation = crowd->speed_sd * random_gaussian(&random);
        if (fabs(deviation) <= widest)
            return crowd->speed + deviation;
    }
}

static void assign_speeds(Sim *sim)
{
    const float *given = sim->scenario->people.speed;
    sim->speed = POOL_NEW(&sim->pool, double, sim->crowd.count);
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++) {
        const double speed =
            given != NULL && !isnan(given[agent]) ? given[agent] : draw_speed(sim, agent);
        sim->speed[agent] = fmin(speed, sim->scenario->motion.max_speed);
    }
    sim_add_column(sim, (AgentColumn){"speed", sim->speed, 1});
}

static void assign_reactions(Sim *sim)
{
    const double *seconds = sim->scenario->people.reaction_time;
    if (seconds == NULL)
        return;
    sim->reaction_ticks = POOL_NEW(&sim->pool, uint32_t, sim->crowd.count);
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++)
        sim->reaction_ticks[agent] = (uint32_t)fmax(
            seconds_to_ticks(seconds[agent], sim->scenario->run.dt, TICK_AT_OR_AFTER), 0);
}

static void note_entries(Sim *sim)
{
    const EntryQueue *entry_queue = &sim->entry_queue;
    if (entry_queue->entered < entry_queue->count)
        text_print(&sim->message, "%u of the people had not entered when the run ended\n",
                   entry_queue->count - entry_queue->entered);
    if (entry_queue->delayed > 0)
        text_print(&sim->message,
                   "%u of the people found their start taken, and entered up to %g s late\n",
                   entry_queue->delayed, sim_seconds(sim, entry_queue->longest_delay));
}

static void resolve(Sim *sim)
{
    run_measures_add_step(&sim->run_measures, sim->tick, &sim->crowd);
    sim->scenario->model->resolve(sim);
    if (sim->status == STATUS_RUNNING && sim->tick == sim->last_tick)
        sim->status = STATUS_FINISHED;
    if (sim->status != STATUS_RUNNING) {
        note_entries(sim);
        run_measures_note(&sim->run_measures, sim->scenario, &sim->message);
    }
}

static void start_motion(Sim *sim)
{
    const Scenario *scenario = sim->scenario;
    const uint32_t count = sim->crowd.count;
    for (uint32_t agent = 0; agent < count; agent++)
        sim->crowd.facing[agent] =
            vec_unit_or(vec_sub(sim->routes[agent].aim, sim->crowd.position[agent]), (Vec2){1, 0});
    const MotionSetup setup = {.settings = scenario->motion,
                               .radius = scenario->world.roadmap.radius,
                               .dt = sim->dt,
                               .style_settings = scenario->style_settings[scenario->motion.style],
                               .seed = sim->options.seed,
                               .noise_purpose = DRAW_NOISE,
                               .walls = &scenario->world.walls,
                               .kernel = sim->options.kernel,
                               .threads = sim->options.threads,
                               .has_own_radii = scenario->people.radius != NULL};
    sim->crowd.radius = scenario->people.radius;
    if (setup.has_own_radii)
        sim_add_column(sim, (AgentColumn){"radius", scenario->people.radius, 1});
    sim->motion = motion_create(&setup, count);
}

bool sim_start(Sim *sim, const Scenario *scenario, SimOptions options, Error *error)
{
    const uint32_t count = scenario->people.count;
    const RunSettings *run = &scenario->run;
    *sim = (Sim){.scenario = scenario,
                 .options = options,
                 .last_tick =
                     (uint32_t)fmax(seconds_to_ticks(run->duration, run->dt, TICK_AT_OR_AFTER), 0),
                 .ticks_per_second = (uint32_t)seconds_to_ticks(1, run->dt, TICK_NEAREST),
                 .dt = (float)run->dt};
    sim->crowd = crowd_create(count, &sim->pool);
    sim->routes = POOL_NEW(&sim->pool, Route, count);
    sim->is_leaving = POOL_NEW(&sim->pool, bool, count);
    sim->searches = POOL_NEW(&sim->pool, PathSearch, options.threads);
    for (uint32_t worker = 0; worker < options.threads; worker++)
        sim->searches[worker].map = &scenario->world.roadmap;
    if (!scenario->model->is_seated) {
        assign_speeds(sim);
        assign_reactions(sim);
    }
    if (!scenario->model->create(sim, error))
        return false;
    if (!scenario->model->is_seated)
        start_motion(sim);
    sim->entry_queue = entry_queue_create(&scenario->people, run->dt,
                                          scenario->world.roadmap.radius, &sim->crowd, &sim->pool);
    sim->run_measures = run_measures_create(scenario, &sim->pool);
    resolve(sim);
    return true;
}

static void drop_leavers(Sim *sim)
{
    if (sim->leaving_count == 0)
        return;
    Crowd *crowd = &sim->crowd;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < crowd->present_count; i++) {
        crowd->present[kept] = crowd->present[i];
        kept += !sim->is_leaving[crowd->present[i]];
    }
    crowd->present_count = kept;
    sim->leaving_count = 0;
}

static void decide(void *context, Range range)
{
    Sim *sim = context;
    const Places *places = &sim->scenario->places;
    sim->scenario->model->decide(sim, range);
    for (uint32_t i = range.begin; places->speed_area_count > 0 && i < range.end; i++) {
        const uint32_t agent = sim->crowd.present[i];
        sim->crowd.preferred[agent] = vec_scale(
            sim->crowd.preferred[agent], places_speed_factor(places, sim->crowd.position[agent]));
    }
    for (uint32_t i = range.begin; sim->steered != NULL && i < range.end; i++) {
        const uint32_t agent = sim->crowd.present[i];
        if (!isnan(sim->steered[agent].x))
            sim->crowd.preferred[agent] = sim->steered[agent];
    }
    for (uint32_t i = range.begin; sim->reaction_ticks != NULL && i < range.end; i++) {
        if (sim_is_reacting(sim, sim->crowd.present[i]))
            sim->crowd.preferred[sim->crowd.present[i]] = (Vec2){0, 0};
    }
}

static void move(Sim *sim)
{
    parallel_for(sim->crowd.present_count, AGENTS_PER_PIECE, sim->options.threads, decide, sim);
    motion_step(sim->motion, &sim->crowd);
    if (sim->crowd.present_count > 1 && sim_is_due(sim, 0, sim->ticks_per_second)) {
        sim->nearest_sum += motion_nearest_sum(sim->motion);
        sim->nearest_samples += sim->crowd.present_count;
    }
}

void sim_step(Sim *sim)
{
    sim->events.count = 0;
    drop_leavers(sim);
    if (!sim->scenario->model->is_seated)
        move(sim);
    sim->agent_steps += sim->crowd.present_count;
    sim->tick++;
    entry_queue_admit(&sim->entry_queue, sim->tick, &sim->crowd);
    resolve(sim);
}

void sim_free(Sim *sim)
{
    for (uint32_t worker = 0; sim->searches != NULL && worker < sim->options.threads; worker++)
        search_free(&sim->searches[worker]);
    motion_destroy(sim->motion);
    run_measures_free(&sim->run_measures);
    free(sim->events.items);
    text_free(&sim->message);
    pool_free(&sim->pool);
    *sim = (Sim){0};
}

double sim_seconds(const Sim *sim, double ticks)
{
    return round(ticks * sim->scenario->run.dt * 1e9) / 1e9;
}

PathContext sim_path_context(const Sim *sim, uint32_t worker)
{
    const MotionSettings *motion = &sim->scenario->motion;
    const Locomotion *style = locomotion_of(motion);
    const float clearance =
        style->corner_clearance != NULL
            ? style->corner_clearance(sim->scenario->style_settings[motion->style])
            : CORNER_CLEARANCE;
    return (PathContext){.search = &sim->searches[worker], .clearance = clearance, .dt = sim->dt};
}

void sim_review_route(const Sim *sim, const PathContext *path_context, uint32_t agent, float speed)
{
    Route *route = &sim->routes[agent];
    const Vec2 position = sim->crowd.position[agent];
    const Vec2 velocity = sim->crowd.velocity[agent];
    speed *= places_speed_factor(&sim->scenario->places, position);
    // Someone at rest has not been slowed, but has yet to start.
    if (locomotion_of(&sim->scenario->motion)->spreads_at_corners && speed > 0 &&
        vec_length(velocity) > 0)
        route_note_pace(route, path_context, position, vec_length(velocity) / speed);
    route_check(route, path_context, position, velocity);
}

void sim_emit(Sim *sim, Event event, const uint32_t *agents, uint32_t count)
{
    event.time = sim_seconds(sim, sim->tick);
    for (uint32_t i = 0; i < EVENT_AGENTS; i++)
        event.agents[i] = i < count ? sim->scenario->people.id[agents[i]] : NOBODY;
    LIST_PUSH(sim->events, event);
}

void sim_steer(Sim *sim, uint32_t agent, const Vec2 *velocity)
{
    const Vec2 none = {NAN, NAN};
    if (sim->steered == NULL) {
        sim->steered = POOL_NEW(&sim->pool, Vec2, sim->crowd.count);
        for (uint32_t other = 0; other < sim->crowd.count; other++)
            sim->steered[other] = none;
    }
    sim->steered[agent] = velocity != NULL ? *velocity : none;
}

void sim_remove(Sim *sim, uint32_t agent)
{
    sim->is_leaving[agent] = true;
    sim->leaving_count++;
}

void sim_add_column(Sim *sim, AgentColumn column)
{
    assert(sim->column_count < MAX_AGENT_COLUMNS);
    sim->columns[sim->column_count++] = column;
}
