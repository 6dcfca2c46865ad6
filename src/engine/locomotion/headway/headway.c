// A speed-headway model, after Tordeux and others (2016) and Xu and others (2021): people turn away
// from those near them, and walk as fast as the room ahead allows. docs/motion.md gives the rules.
#include "engine/locomotion/headway/settings.h"
#include "engine/locomotion/headway/state.h"

// Someone blocked for this long steps back, for a share of each period.
static const float STEP_BACK_AFTER = 1;
static const double STEP_BACK_PERIOD = 3, STEP_BACK_SHARE = 0.3;
static const float STEP_BACK_SPEED = 0.2F;

// s. Shorter steps do not let people stop more abruptly than this one does.
static const double SHORTEST_STOP = 0.1;

// Of the way apart, in one step. Several people push at once, and more would set them swinging.
static const double LONGEST_PUSH = 0.5;

static HeadwayRules prepare_rules(const MotionSetup *setup)
{
    const HeadwaySettings *settings = setup->style_settings;
    const double dt = setup->dt;
    // Half of the way, since the other may be closing too.
    const double closing_rate = 0.5 / fmax(dt, SHORTEST_STOP);
    const double stride = 1.01 * setup->settings.max_speed / closing_rate;
    return (HeadwayRules){
        .width_share = (float)(1 - settings->urgency * settings->pressing_room),
        .headway_time = (float)settings->headway_time,
        .standstill_gap = (float)settings->standstill_gap,
        .lane_width = (float)settings->lane_width,
        .anticipation = (float)settings->anticipation,
        .lead_gap = (float)settings->lead_gap,
        .per_crowd_range = (float)(1 / settings->crowd_range),
        .crowd_speed = (float)settings->crowd_speed,
        .per_crowd_limit = (float)(1 / settings->crowd_limit),
        .least_speed =
            (float)(settings->creep_speed + settings->urgency * settings->pressing_speed),
        .leader_share = (float)settings->leader_share,
        .insistence = (float)settings->insistence,
        .core_share = (float)settings->core_share,
        .easing = (float)settings->easing,
        .caution = (float)settings->caution,
        .turn_strength = (float)settings->turn_strength,
        .per_turn_range = (float)(1 / settings->turn_range),
        .dodge_strength = (float)settings->dodge_strength,
        .per_dodge_range = (float)(1 / settings->dodge_range),
        .dodge_width = (float)settings->dodge_width,
        .overtaking = (float)settings->overtaking,
        .wall_strength = (float)settings->wall_strength,
        .per_wall_range = (float)(1 / settings->wall_range),
        .push_rate = (float)fmin(settings->push_rate, LONGEST_PUSH / dt),
        .push_range = (float)settings->push_range,
        .turn_share = (float)(dt / (dt + settings->turn_lag)),
        .speed_share = (float)(dt / (dt + settings->speed_lag)),
        .near_gap = (float)fmax(1.01 * fmax(settings->turn_range, settings->push_range), stride),
        .closing_rate = (float)closing_rate};
}

static void *create(const MotionSetup *setup, uint32_t agents, Pool *pool)
{
    HeadwayState *state = POOL_NEW(pool, HeadwayState, 1);
    *state = (HeadwayState){.rules = prepare_rules(setup),
                            .intents = POOL_NEW(pool, HeadwayIntent, agents + SLOT_PADDING),
                            .bodies = POOL_NEW(pool, HeadwayBody, agents),
                            .memories = POOL_NEW(pool, HeadwayMemory, agents)};
    for (uint32_t slot = 0; slot < agents; slot++)
        state->bodies[slot] = (HeadwayBody){.radius = setup->radius, .group = NAN};
    return state;
}

// In a loop of its own, which the compiler turns into vector instructions.
WIDEST_VECTORS static void load_directions(const PreferredVelocity *restrict desired,
                                           HeadwayIntent *restrict intents, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const float speed = vec_length(desired[i].preferred);
        const float factor =
            1 / max_float(speed, HEADWAY_STANDING_SPEED) * (float)(speed > HEADWAY_STANDING_SPEED);
        intents[i] =
            (HeadwayIntent){vec_scale(desired[i].preferred, factor), speed, intents[i].blocked};
    }
}

// From 0 to 1 over each period, at a phase that differs between any two agents.
static double phase_of(const SolverInput *input, uint32_t slot, double period)
{
    const double golden_share = 0.6180339887;
    const double turns =
        input->tick * (input->dt / period) + input->strips.agent[slot] * golden_share;
    return turns - floor(turns);
}

// Those who are wedged take turns to step back, which frees even a ring in which nobody is in
// front.
static void step_back(const SolverInput *input, const HeadwayState *state, Range slots)
{
    HeadwayIntent *intent = &state->intents[slots.begin];
    for (uint32_t slot = slots.begin; slot < slots.end; slot++, intent++) {
        if (intent->blocked > STEP_BACK_AFTER && intent->blocked < INFINITY &&
            intent->wanted > HEADWAY_STANDING_SPEED &&
            state->memories[input->strips.agent[slot]].may_step_back > 0 &&
            phase_of(input, slot, STEP_BACK_PERIOD) < STEP_BACK_SHARE) {
            intent->wanted = min_float(intent->wanted, STEP_BACK_SPEED);
            input->desired[slot].preferred = vec_scale(intent->direction, -intent->wanted);
        }
    }
}

static void load_bodies(const SolverInput *input, const Crowd *crowd, HeadwayBody *bodies,
                        Range slots)
{
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        const uint32_t agent = input->strips.agent[slot];
        bodies[slot].radius = crowd->radius != NULL ? (float)crowd->radius[agent] : input->radius;
        bodies[slot].group = crowd->group[agent] != NO_GROUP ? (float)crowd->group[agent] : NAN;
    }
}

static void load(const SolverInput *input, const Crowd *crowd, Range slots)
{
    HeadwayState *state = input->style;
    const uint32_t *agents = input->strips.agent;
    const int32_t *groups = crowd->group;
    const HeadwayMemory *memories = state->memories;
    HeadwayIntent *intents = state->intents;
    int32_t common_bits = NO_GROUP; // which has all bits set
    float longest_blocked = 0;
#pragma GCC unroll 4
    for (size_t slot = slots.begin; slot < slots.end; slot++) {
        const float blocked = intents[slot].blocked = memories[agents[slot]].blocked;
        longest_blocked = max_float(longest_blocked, blocked);
        common_bits &= groups[agents[slot]];
    }
    if (common_bits != NO_GROUP)
        state->has_groups = true;
    // Slots that have never been loaded still hold the usual body.
    if (state->has_groups || crowd->radius != NULL)
        load_bodies(input, crowd, state->bodies, slots);
    for (uint32_t slot = slots.begin; input->has_departed != NULL && slot < slots.end; slot++)
        intents[slot].blocked = is_departing(input, slot) ? INFINITY : intents[slot].blocked;
    load_directions(input->desired + slots.begin, intents + slots.begin, slots.end - slots.begin);
    if (longest_blocked > STEP_BACK_AFTER)
        step_back(input, state, slots);
}

static void transfer(void *style, uint32_t agents, StateStream *stream)
{
    const HeadwayState *state = style;
    STATE_ARRAY(stream, state->memories, agents);
}

static float corner_clearance(const void *style_settings)
{
    const HeadwaySettings *settings = style_settings;
    return (float)settings->corner_clearance;
}

const Locomotion HEADWAY_LOCOMOTION = {.section = &HEADWAY_SECTION,
                                       .wall_sight = LONGEST_WALL_RANGE,
                                       .keeps_departing = true,
                                       .spreads_at_corners = true,
                                       .allows_own_radii = true,
                                       .ignores_time_horizon = true,
                                       .corner_clearance = corner_clearance,
                                       .create = create,
                                       .load = load,
                                       .transfer = transfer,
                                       .solve_scalar = solve_headway_scalar,
                                       .solve_vector = VECTOR_SOLVERS(solve_headway)};
