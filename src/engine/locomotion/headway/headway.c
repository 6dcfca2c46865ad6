// A speed-headway model, after Tordeux and others (2016) and Xu and others (2021): people turn away
// from those near them, and walk as fast as the room ahead allows. docs/motion.md gives the rules.
#include "engine/locomotion/headway/settings.h"
#include "engine/locomotion/headway/state.h"

static const float STANDING_SPEED = 0.15F; // m/s; a slower preferred velocity has no direction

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
                            .intents = POOL_NEW(pool, HeadwayIntent, agents),
                            .gaits = POOL_NEW(pool, HeadwayGait, agents),
                            .memories = POOL_NEW(pool, HeadwayMemory, agents)};
    return state;
}

// In a loop of its own, which the compiler turns into vector instructions.
WIDEST_VECTORS static void load_directions(const PreferredVelocity *restrict desired,
                                           HeadwayIntent *restrict intents, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const float speed = vec_length(desired[i].preferred);
        const float factor = 1 / max_float(speed, STANDING_SPEED) * (float)(speed > STANDING_SPEED);
        intents[i] =
            (HeadwayIntent){vec_scale(desired[i].preferred, factor), speed, intents[i].blocked};
    }
}

static void load(const SolverInput *input, const Crowd *crowd, Range slots)
{
    HeadwayState *state = input->style;
    const SolverInput given = *input;
    const Crowd people = *crowd;
    const HeadwayMemory *memories = state->memories;
    HeadwayIntent *intents = state->intents;
    HeadwayGait *gaits = state->gaits;
    bool has_groups = false;
    for (size_t slot = slots.begin; slot < slots.end; slot++) {
        const uint32_t agent = given.strips.agent[slot];
        intents[slot].blocked = memories[agent].blocked;
        gaits[slot] =
            (HeadwayGait){memories[agent].turn, memories[agent].slowing, given.radius, NAN};
        if (people.group[agent] != NO_GROUP) {
            gaits[slot].group = (float)people.group[agent];
            has_groups = true;
        }
    }
    if (has_groups)
        state->has_groups = true;
    for (uint32_t slot = slots.begin; people.radius != NULL && slot < slots.end; slot++)
        gaits[slot].radius = (float)people.radius[given.strips.agent[slot]];
    for (uint32_t slot = slots.begin; given.has_departed != NULL && slot < slots.end; slot++)
        intents[slot].blocked = is_departing(&given, slot) ? INFINITY : intents[slot].blocked;
    load_directions(given.desired + slots.begin, intents + slots.begin, slots.end - slots.begin);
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
                                       .solve_scalar = solve_headway_scalar,
                                       .solve_vector = VECTOR_SOLVERS(solve_headway)};
