#include "engine/sim/frame_sampler.h"

#include "engine/behaviours/rules.h"
#include "engine/sim/engine_channels.h"

// From here on, a float32's steps are a millimetre.
static const double WIDE_FROM = 8192;
static const double SAME_TIME = 1e-7; // s

static bool needs_doubles(const World *world)
{
    const Box plan = world_plan_bounds(world);
    return fmax(fmax(-plan.low.x, -plan.low.y), fmax(plan.high.x, plan.high.y)) >= WIDE_FROM;
}

// A seated model has no action for someone on foot.
static void name_visitor_actions(FrameSampler *sampler)
{
    Words names = {0};
    for (const char *const *name = sampler->channels[1].names; *name != NULL; name++)
        LIST_PUSH(names, *name);
    sampler->visitor_actions[false] = (uint8_t)words_index(&names, "idle");
    sampler->visitor_actions[true] = (uint8_t)words_index(&names, "walk");
    LIST_PUSH(names, NULL);
    sampler->channels[1].names = pool_adopt(&sampler->pool, (void *)names.items);
}

// Adds the column `visitor`, and a row of /agents unless the visitor is the model's observer.
static void add_visitor(FrameSampler *sampler)
{
    const VisitorPlan *plan = &sampler->sim->scenario->visitor;
    TraceHeader *header = &sampler->header;
    const uint32_t known = header->agent_count;
    const uint32_t count = max_u32(known, plan->agent + 1);
    int32_t *ids = POOL_NEW(&sampler->pool, int32_t, count);
    AgentColumn *columns = POOL_NEW(&sampler->pool, AgentColumn, header->column_count + 1);
    memcpy(ids, header->ids, known * sizeof *ids);
    ids[plan->agent] = plan->id;
    for (size_t c = 0; c <= header->column_count; c++) {
        const bool is_mark = c == header->column_count;
        double *values = POOL_NEW(&sampler->pool, double, count);
        for (uint32_t agent = 0; agent < count; agent++)
            values[agent] = is_mark         ? agent == plan->agent
                            : agent < known ? agent_value(&header->columns[c], agent)
                                            : NAN;
        columns[c] = (AgentColumn){is_mark ? VISITOR_COLUMN : header->columns[c].name, values, 1};
    }
    header->ids = ids;
    header->agent_count = count;
    header->columns = columns;
    header->column_count++;
    if (count > known)
        name_visitor_actions(sampler);
}

void sampler_start(FrameSampler *sampler, const Sim *sim)
{
    const Scenario *scenario = sim->scenario;
    const Model *model = scenario->model;
    *sampler = (FrameSampler){.sim = sim};
    Channel added[MAX_ENGINE_CHANNELS];
    const size_t added_count = engine_channels(scenario, added, &sampler->pool);
    sampler->channels[0] = added[0];
    memcpy(sampler->channels + 1, model->channels, model->channel_count * sizeof(Channel));
    sampler->header = (TraceHeader){.model = model->name,
                                    .wkt = scenario->world.wkt,
                                    .seed = sim->options.seed,
                                    .fps = scenario->trace.fps,
                                    .is_wide = needs_doubles(&scenario->world),
                                    .channels = sampler->channels,
                                    .channel_count = model->channel_count + 1,
                                    .event_kinds = model->event_kinds,
                                    .event_details = model->event_details,
                                    .agent_count = sim->crowd.count,
                                    .ids = scenario->people.id,
                                    .columns = sim->columns,
                                    .column_count = sim->column_count,
                                    .inputs = scenario->inputs.items,
                                    .input_count = scenario->inputs.count,
                                    .precision = fmax(scenario->trace.precision, 0)};
    if (scenario->rules->actions != NULL) {
        for (size_t i = 0; i < model->channel_count; i++) {
            if (model->channels[i].names == model->channels[0].names)
                sampler->channels[i + 1].names = scenario->rules->actions;
        }
        sampler->header.event_kinds = scenario->rules->event_kinds;
        sampler->header.event_details = scenario->rules->event_details;
    } else if (model->narrow_names != NULL) {
        model->narrow_names(scenario, sampler->channels + 1, &sampler->header.event_kinds);
    }
    for (size_t i = 1; i < added_count; i++)
        sampler->channels[sampler->header.channel_count++] = added[i];
    if (sim->visitor != NULL)
        add_visitor(sampler);
    const uint32_t count = sampler->header.agent_count;
    sampler->ids = POOL_NEW(&sampler->pool, int32_t, count);
    if (sim->entry_queue.count > 0 || sim->visitor != NULL)
        sampler->shown = POOL_NEW(&sampler->pool, uint32_t, count);
    sampler->x = POOL_NEW(&sampler->pool, double, count);
    sampler->y = POOL_NEW(&sampler->pool, double, count);
    sampler->vectors = POOL_NEW(&sampler->pool, Vec2, count);
    for (size_t i = 0; i < sampler->header.channel_count; i++)
        sampler->values[i] =
            pool_adopt(&sampler->pool, memory_new(count, channel_size(&sampler->channels[i])));
}

void sampler_free(FrameSampler *sampler)
{
    pool_free(&sampler->pool);
}

// A frame has the visitor too. One between two steps is without those who entered at the later one.
static Crowd crowd_in_view(const FrameSampler *sampler, bool is_between_steps)
{
    const Sim *sim = sampler->sim;
    Crowd crowd = sim->crowd;
    if (sim->visitor == NULL && (!is_between_steps || sim->entry_queue.admitted_count == 0))
        return crowd;
    crowd.present = sampler->shown;
    crowd.present_count = 0;
    if (crowd.visitor < crowd.count)
        crowd.present[crowd.present_count++] = crowd.visitor;
    for (uint32_t i = 0; i < sim->crowd.present_count; i++) {
        if (!is_between_steps ||
            entry_queue_tick(&sim->entry_queue, sim->crowd.present[i]) < sim->tick)
            crowd.present[crowd.present_count++] = sim->crowd.present[i];
    }
    if (crowd.visitor == crowd.count)
        crowd.present[crowd.present_count++] = crowd.visitor;
    crowd.count = sampler->header.agent_count;
    return crowd;
}

// The values of the agents present: `all` itself while everyone is, else a copy in `room`.
static inline const void *of_present(const Crowd *crowd, const void *all, size_t size, void *room)
{
    if (crowd->present_count == crowd->count)
        return all;
    for (uint32_t i = 0; i < crowd->present_count; i++)
        memcpy((char *)room + i * size, (const char *)all + crowd->present[i] * size, size);
    return room;
}

static void take_positions(FrameSampler *sampler, const Crowd *crowd, double seconds_ago)
{
    const Point origin = sampler->sim->scenario->world.origin;
    const size_t count = crowd->present_count;
    double *restrict x = sampler->x;
    double *restrict y = sampler->y;
    const Vec2 *position = of_present(crowd, crowd->position, sizeof(Vec2), sampler->vectors);
    for (size_t i = 0; i < count; i++) {
        x[i] = origin.x + position[i].x;
        y[i] = origin.y + position[i].y;
    }
    const World *world = &sampler->sim->scenario->world;
    for (size_t i = 0; world->sheets != NULL && i < count; i++) {
        const Point at = world_plan_point(world, position[i]);
        x[i] = at.x;
        y[i] = at.y;
    }
    if (seconds_ago == 0)
        return;
    const Vec2 *velocity = of_present(crowd, crowd->velocity, sizeof(Vec2), sampler->vectors);
    for (size_t i = 0; i < count; i++) {
        x[i] -= velocity[i].x * seconds_ago;
        y[i] -= velocity[i].y * seconds_ago;
    }
}

static void take_headings(FrameSampler *sampler, const Crowd *crowd)
{
    const size_t count = crowd->present_count;
    const Vec2 *facing = of_present(crowd, crowd->facing, sizeof(Vec2), sampler->vectors);
    float *restrict headings = sampler->values[0];
    for (size_t i = 0; i < count; i++)
        headings[i] = portable_degrees(facing[i].x, facing[i].y);
}

static const float *take_heights(FrameSampler *sampler, const Crowd *crowd, size_t channel)
{
    float *heights = sampler->values[channel];
    for (uint32_t i = 0; i < crowd->present_count; i++)
        heights[i] = agent_height(sampler->sim->scenario, &sampler->sim->crowd, crowd->present[i],
                                  (Point){sampler->x[i], sampler->y[i]});
    const Sim *sim = sampler->sim;
    // The simulation does not know the tiers between the seats.
    if (sim->visitor != NULL && sim->scenario->seat_heights != NULL &&
        !isnan(sim->visitor->pose.floor))
        heights[crowd->present_count - 1] = (float)sim->visitor->pose.floor;
    return heights;
}

static const uint8_t *take_levels(FrameSampler *sampler, const Crowd *crowd, size_t channel)
{
    uint8_t *levels = sampler->values[channel];
    for (uint32_t i = 0; i < crowd->present_count; i++)
        levels[i] = (uint8_t)agent_level(sampler->sim->scenario, &sampler->sim->crowd,
                                         crowd->present[i], (Point){sampler->x[i], sampler->y[i]});
    return levels;
}

// The model knows nothing of a visitor in the last row, who gets an action and else no value.
static const void *with_visitor(FrameSampler *sampler, const Crowd *crowd, size_t channel)
{
    const Channel *info = &sampler->channels[channel + 1];
    const size_t size = channel_size(info);
    const size_t last = crowd->present_count - 1;
    const char *all = sim_sample(sampler->sim, channel);
    void *room = sampler->values[channel + 1];
    for (size_t i = 0; i < last; i++)
        memcpy((char *)room + i * size, all + crowd->present[i] * size, size);
    if (info->type == CHANNEL_REAL)
        ((float *)room)[last] = NAN;
    else if (info->type == CHANNEL_WHOLE)
        ((int32_t *)room)[last] = NOBODY;
    else
        ((uint8_t *)room)[last] =
            channel == 0 ? sampler->visitor_actions[visitor_is_walking(crowd)] : 0;
    return room;
}

static const void *take_channel(FrameSampler *sampler, const Crowd *crowd, size_t channel)
{
    if (crowd->count > sampler->sim->crowd.count)
        return with_visitor(sampler, crowd, channel);
    const void *all = sim_sample(sampler->sim, channel);
    void *room = sampler->values[channel + 1];
    // Constant sizes let the copies compile to single moves.
    return channel_size(&sampler->channels[channel + 1]) == 1 ? of_present(crowd, all, 1, room)
                                                              : of_present(crowd, all, 4, room);
}

static double seconds_since_frame(const FrameSampler *sampler, uint32_t tick)
{
    return tick * sampler->sim->scenario->run.dt - sampler->next_frame / sampler->header.fps;
}

bool sampler_is_due(const FrameSampler *sampler, uint32_t tick)
{
    return sampler->header.fps > 0 && seconds_since_frame(sampler, tick) >= -SAME_TIME;
}

bool sampler_next_frame(FrameSampler *sampler, Frame *frame)
{
    const Sim *sim = sampler->sim;
    const Model *model = sim->scenario->model;
    if (!sampler_is_due(sampler, sim->tick))
        return false;
    const double seconds_ago = seconds_since_frame(sampler, sim->tick);
    const Crowd crowd = crowd_in_view(sampler, seconds_ago > SAME_TIME);
    take_positions(sampler, &crowd, seconds_ago > SAME_TIME ? seconds_ago : 0);
    take_headings(sampler, &crowd);
    *frame = (Frame){.number = sampler->next_frame++,
                     .count = crowd.present_count,
                     .ids = of_present(&crowd, sampler->header.ids, sizeof(int32_t), sampler->ids),
                     .x = sampler->x,
                     .y = sampler->y,
                     .channels = {sampler->values[0]}};
    for (size_t i = 0; i < model->channel_count; i++)
        frame->channels[i + 1] = take_channel(sampler, &crowd, i);
    const size_t after_model = model->channel_count + 1;
    if (scenario_has_heights(sim->scenario))
        frame->channels[after_model] = take_heights(sampler, &crowd, after_model);
    if (sim->scenario->world.sheets != NULL)
        frame->channels[after_model + 1] = take_levels(sampler, &crowd, after_model + 1);
    const size_t last = sampler->header.channel_count - 1;
    if (scenario_has_glances(sim->scenario))
        frame->channels[last] =
            of_present(&crowd, sim->visitor->is_looking, 4, sampler->values[last]);
    return true;
}
