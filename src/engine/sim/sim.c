#include "engine/sim/sim.h"

#include "base/ticks.h"
#include "engine/behaviours/player.h"
#include "engine/sim/engine_channels.h"
#include "engine/sim/ground_speed.h"
#include "engine/sim/narrow_gaps.h"
#include "engine/sim/scenario_rules.h"
#include "engine/sim/stairs.h"
#include "engine/sim/world_terrain.h"

#include <assert.h>
#include <stdlib.h>

enum { AGENTS_PER_PIECE = 256 };

static const double *names_as_numbers(Sim *sim, const NameList *list)
{
    if (list->of_row == NULL)
        return NULL;
    double *numbers = POOL_NEW(&sim->pool, double, sim->crowd.count);
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++)
        numbers[agent] = list->of_row[agent] != NO_NAME ? list->of_row[agent] : (double)NAN;
    return numbers;
}

// A model may have added one of these itself.
static void add_people_columns(Sim *sim)
{
    const People *people = &sim->scenario->people;
    const AgentColumn columns[] = {
        {"population", names_as_numbers(sim, &people->populations), 1},
        {"start_time", sim->scenario->populations.count > 0 ? people->start_time : NULL, 1},
        {"sex", people->sex, 1},
        {"age", people->age, 1},
        {"height", people->height, 1},
        {"character", names_as_numbers(sim, &people->characters), 1}};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        bool is_new = columns[i].values != NULL;
        for (size_t k = 0; k < sim->column_count; k++)
            is_new &= strcmp(sim->columns[k].name, columns[i].name) != 0;
        if (is_new)
            sim_add_column(sim, columns[i]);
    }
}

static void assign_reactions(Sim *sim)
{
    const People *people = &sim->scenario->people;
    if (people->reaction_time == NULL)
        return;
    double *seconds = POOL_NEW(&sim->pool, double, people->count);
    sim->reaction_ticks = POOL_NEW(&sim->pool, uint32_t, people->count);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        seconds[agent] = fmax(people->reaction_time[agent], 0);
        sim->reaction_ticks[agent] = (uint32_t)fmax(
            seconds_to_ticks(seconds[agent], sim->scenario->run.dt, TICK_AT_OR_AFTER), 0);
    }
    sim_add_column(sim, (AgentColumn){"reaction_time", seconds, 1});
}

static void start_reacting(Sim *sim, const uint32_t *agents, uint32_t count)
{
    for (uint32_t i = 0; sim->reaction_ticks != NULL && i < count; i++)
        sim->reactions_end =
            max_u32(sim->reactions_end, sim->tick + sim->reaction_ticks[agents[i]]);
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

static void stop_at_narrow_gap(Sim *sim)
{
    Error problem;
    if (narrow_gaps_check(sim->narrow_gaps, sim->scenario, &sim->crowd, &problem))
        return;
    text_print(&sim->message, "the run stalled: %s\n", problem.message);
    sim->status = STATUS_STALLED;
}

static void advance_rules(Sim *sim)
{
    LIST(const GivenCue *) given = {0};
    for (size_t i = 0; i < sim->cues.count; i++) {
        if (sim->cues.items[i]->kind == ROW_CUE || sim->cues.items[i]->kind == ROW_RULE)
            LIST_PUSH(given, &sim->cues.items[i]->given);
    }
    player_advance(sim->player, sim->tick, given.items, given.count);
    free((void *)given.items);
}

static void resolve(Sim *sim)
{
    if (sim->visitor != NULL)
        visitor_state_observe(sim->visitor, sim->scenario, &sim->crowd, sim->tick);
    run_measures_add_step(&sim->run_measures, sim->tick, &sim->crowd);
    if (sim->player != NULL)
        advance_rules(sim);
    sim->scenario->model->resolve(sim);
    if (sim->player != NULL)
        player_check(sim->player);
    if (sim->narrow_gaps != NULL && !sim_must_go_on(sim))
        stop_at_narrow_gap(sim);
    if (sim->status == STATUS_RUNNING && sim->tick == sim->last_tick)
        sim->status = STATUS_FINISHED;
    if (sim->status != STATUS_RUNNING) {
        note_entries(sim);
        if (sim->player != NULL)
            player_note_unreachable(sim->player, &sim->message);
        run_measures_note(&sim->run_measures, sim->scenario, &sim->message);
    }
}

// With a row for the visitor, whose body is of the usual size.
static const double *own_radii(Sim *sim)
{
    const People *people = &sim->scenario->people;
    if (people->radius == NULL || sim->crowd.visitor == NO_VISITOR)
        return people->radius;
    double *radii = POOL_NEW(&sim->pool, double, (size_t)people->count + 1);
    radii[people->count] = sim->scenario->crowd.radius;
    return memcpy(radii, people->radius, people->count * sizeof *radii);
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
                               .has_own_radii = scenario->people.radius != NULL,
                               .largest_radius = people_largest_radius(&scenario->people, 0),
                               .most_ghosts =
                                   stairs_start(scenario->world.sheets, &sim->crowd, &sim->pool)};
    sim->crowd.radius = own_radii(sim);
    if (sim->reaction_ticks != NULL)
        sim->crowd.is_held = POOL_NEW(&sim->pool, bool, (size_t)count + 1);
    if (setup.has_own_radii)
        sim_add_column(sim, (AgentColumn){"radius", scenario->people.radius, 1});
    sim->motion = motion_create(&setup, count + (sim->crowd.visitor == count));
}

// A column of /agents, or else a trait that the model itself has no use for.
static AgentColumn constant_named(const Sim *sim, const char *name)
{
    static const double MISSING = NAN;
    for (size_t i = 0; i < sim->column_count; i++) {
        if (strcmp(sim->columns[i].name, name) == 0)
            return sim->columns[i];
    }
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        if (strcmp(TRAIT_NAMES[trait], name) == 0 && sim->scenario->people.traits[trait] != NULL)
            return (AgentColumn){name, sim->scenario->people.traits[trait], 1};
    }
    return (AgentColumn){name, &MISSING, 0};
}

static double engine_value(const Sim *sim, size_t channel, uint32_t agent)
{
    return engine_channel_value(sim->scenario, &sim->crowd, sim->visitor, channel, agent);
}

static void start_rules(Sim *sim)
{
    const Scenario *scenario = sim->scenario;
    const RuleBook *book = scenario->rules;
    const BehaviourHooks *hooks = model_hooks(scenario->model);
    if (book->user_count == 0 && hooks->own_rules == NULL)
        return;
    const size_t count = book->constant_names.count;
    AgentColumn *constants = POOL_NEW(&sim->pool, AgentColumn, count + 1);
    for (size_t i = 0; i <= count; i++)
        constants[i] = constant_named(sim, i < count ? book->constant_names.items[i] : "row");
    const RuleStage stage = {.sim = sim,
                             .hooks = hooks,
                             .crowd = &sim->crowd,
                             .map = &scenario->world.roadmap,
                             .paths = sim_path_context(sim, 0),
                             .speed = sim->speed,
                             .is_leaving = sim->is_leaving,
                             .observer = sim->visitor != NULL  ? sim->crowd.visitor
                                         : hooks->has_observer ? 0
                                                               : NO_OBSERVER,
                             .seed = sim->options.seed,
                             .purpose = DRAW_BEHAVIOUR,
                             .dt = scenario->run.dt,
                             .ids = scenario->people.id,
                             .population = scenario->people.populations.of_row,
                             .rows = &constants[count],
                             .constants = constants,
                             .channels = scenario->model->channels,
                             .channel_count = scenario->model->channel_count,
                             .engine_value = engine_value,
                             .sample = scenario->model->sample,
                             .is_reacting = sim_is_reacting,
                             .emit = sim_emit,
                             .remove = sim_remove};
    sim->player = player_create(book, &stage, &sim->pool);
    sim->is_taken = sim->player->is_taken;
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
    sim->last_tick = min_u32(sim->last_tick, scenario->visitor.last_tick);
    sim->crowd = crowd_create(count, &sim->pool);
    sim->crowd.visitor = scenario_has_visitor(scenario) ? scenario->visitor.agent : NO_VISITOR;
    sim->routes = POOL_NEW(&sim->pool, Route, count);
    sim->is_leaving = POOL_NEW(&sim->pool, bool, count);
    sim->searches = POOL_NEW(&sim->pool, PathSearch, options.threads);
    for (uint32_t worker = 0; worker < options.threads; worker++)
        sim->searches[worker].map = &scenario->world.roadmap;
    scenario = sim->scenario = draws_for_populations(scenario, options.seed, &sim->pool);
    if (!scenario->model->is_seated) {
        sim->speed = draws_speeds(scenario, options.seed, &sim->pool);
        sim_add_column(sim, (AgentColumn){"speed", sim->speed, 1});
        assign_reactions(sim);
    }
    if (!scenario->model->create(sim, error))
        return world_blame_steep_ground(scenario, error);
    if (!scenario->model->is_seated)
        start_motion(sim);
    add_people_columns(sim);
    sim->narrow_gaps = narrow_gaps_prepare(scenario, &sim->crowd, &sim->pool);
    if (sim->narrow_gaps != NULL &&
        !narrow_gaps_check(sim->narrow_gaps, scenario, &sim->crowd, error))
        return false;
    sim->entry_queue = entry_queue_create(&scenario->people, run->dt,
                                          scenario->world.roadmap.radius, &sim->crowd, &sim->pool);
    sim->entry_queue.other_start = sim->other_start;
    if (scenario_has_visitor(scenario))
        sim->visitor = visitor_state_create(scenario, &sim->crowd, &sim->pool);
    start_reacting(sim, sim->crowd.present, sim->crowd.present_count);
    sim->run_measures = run_measures_create(scenario, &sim->pool);
    start_rules(sim);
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
    if (sim->player != NULL)
        player_steer(sim->player, sim_path_context(sim, range.worker), range);
    for (uint32_t i = range.begin; places->speed_area_count > 0 && i < range.end; i++) {
        const uint32_t agent = sim->crowd.present[i];
        sim->crowd.preferred[agent] = vec_scale(
            sim->crowd.preferred[agent], places_speed_factor(places, sim->crowd.position[agent]));
    }
    ground_speed_apply(sim->scenario->world.roadmap.ground, &sim->crowd, range);
    if (sim->scenario->world.sheets != NULL)
        stairs_set_speeds(&sim->scenario->world.roadmap, &sim->crowd, range);
    for (uint32_t i = range.begin; sim->steered != NULL && i < range.end; i++) {
        const uint32_t agent = sim->crowd.present[i];
        if (!isnan(sim->steered[agent].x))
            sim->crowd.preferred[agent] = sim->steered[agent];
    }
    for (uint32_t i = range.begin; sim->crowd.holds_any && i < range.end; i++) {
        const uint32_t agent = sim->crowd.present[i];
        sim->crowd.is_held[agent] = sim_is_reacting(sim, agent);
        if (sim->crowd.is_held[agent])
            sim->crowd.preferred[agent] = (Vec2){0, 0};
    }
}

static void move(Sim *sim)
{
    sim->crowd.holds_any = sim->tick < sim->reactions_end;
    parallel_pass(sim->crowd.present_count, AGENTS_PER_PIECE, sim->options.threads, decide, sim);
    const Sheets *sheets = sim->scenario->world.sheets;
    stairs_list_ghosts(sheets, &sim->crowd);
    motion_step(sim->motion, &sim->crowd);
    if (sheets != NULL)
        stairs_pass_portals(sheets, &sim->crowd, sim->routes, sim->dt);
    if (sim->crowd.present_count > 1 && sim_is_due(sim, 0, sim->ticks_per_second)) {
        const NearestSum nearest = motion_nearest_sum(sim->motion, sheets);
        sim->nearest_sum += nearest.metres;
        sim->nearest_samples += sim->crowd.present_count - nearest.alone;
    }
}

static void step(Sim *sim)
{
    sim->events.count = 0;
    drop_leavers(sim);
    if (!sim->scenario->model->is_seated)
        move(sim);
    sim->agent_steps += sim->crowd.present_count;
    sim->tick++;
    entry_queue_admit(&sim->entry_queue, sim->tick, &sim->crowd);
    start_reacting(sim, sim->entry_queue.admitted, sim->entry_queue.admitted_count);
    resolve(sim);
}

VisitorPose sim_next_visitor_pose(const Sim *sim)
{
    const VisitorPath *path = &sim->scenario->visitor.path;
    return path->count > 0 ? visitor_path_at(path, sim_seconds(sim, sim->tick + 1))
                           : sim->visitor->pose;
}

void sim_step(Sim *sim)
{
    const TutorCues *stored = &sim->scenario->visitor.cues;
    sim->cues.count = 0;
    while (sim->next_cue < stored->count && stored->items[sim->next_cue].tick <= sim->tick + 1)
        LIST_PUSH(sim->cues, &stored->items[sim->next_cue++]);
    if (sim->visitor != NULL)
        visitor_state_move(sim->visitor, sim->scenario, &sim->crowd, sim_next_visitor_pose(sim));
    step(sim);
}

void sim_step_live(Sim *sim, const LiveInput *input)
{
    sim->cues.count = 0;
    for (size_t i = 0; i < input->cue_count; i++)
        LIST_PUSH(sim->cues, input->cues[i]);
    sim->last_tick = input->is_last ? sim->tick + 1 : sim->last_tick;
    visitor_state_move(sim->visitor, sim->scenario, &sim->crowd, input->pose);
    step(sim);
}

void sim_free(Sim *sim)
{
    for (uint32_t worker = 0; sim->searches != NULL && worker < sim->options.threads; worker++)
        search_free(&sim->searches[worker]);
    motion_destroy(sim->motion);
    run_measures_free(&sim->run_measures);
    free(sim->events.items);
    free((void *)sim->cues.items);
    text_free(&sim->message);
    pool_free(&sim->pool);
    *sim = (Sim){0};
}

const void *sim_sample(const Sim *sim, size_t channel)
{
    const void *values = sim->scenario->model->sample(sim, channel);
    return channel == 0 && sim->player != NULL ? player_actions(sim->player, values) : values;
}

double sim_seconds(const Sim *sim, double ticks)
{
    return round(ticks * sim->scenario->run.dt * 1e9) / 1e9;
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
