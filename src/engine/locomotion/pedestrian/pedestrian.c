// ORCA with the steering of people: its keys, and what it keeps from one step to the next.
#include "base/random.h"
#include "base/ticks.h"
#include "engine/locomotion/pedestrian/steering.h"

static const float NOISE_SECONDS = 0.5F;   // each draw of noise lasts this long
static const float STANDING_SPEED = 0.15F; // m/s; a slower preferred velocity has no direction
static const float BLOCKED_SPEED = 0.1F;   // m/s of progress

// So that short steps do not make giving way a jolt.
#define PARTING_SECONDS 0.1F

#define AT(field) offsetof(PedestrianSettings, field)

static const Key KEYS[] = {
    {"noise", KEY_REAL, AT(noise), "0.1", 0, 1, "m/s", .label = "Velocity noise",
     .help = "pedestrian: the largest random change to the preferred velocity"},
    {"time_gap", KEY_REAL, AT(time_gap), "0.5", 0.01, 10, "s",
     .help = "pedestrian: the gap kept to someone ahead who goes the same way"},
    {"least_speed", KEY_REAL, AT(least_speed), "0.2", 0, 20, "m/s",
     .help = "pedestrian: time_gap never asks for less than this"},
    {"free_spacing", KEY_REAL, AT(free_spacing), "0.47", 0.01, 10, "m",
     .help = "pedestrian: the spare spacing in the crowd ahead that allows full speed"},
    {"veer_angle", KEY_REAL, AT(veer_angle), "35", 0, 80, "degrees",
     .help = "pedestrian: the widest turn toward the emptier side, behind others"},
    {"give_way", KEY_REAL, AT(give_way), "0.09", 0, 1, "m", .label = "Room to give way",
     .help = "pedestrian: the room left to someone in front whose way converges"},
    {"follow_horizon", KEY_REAL, AT(follow_horizon), "0.4", 0.05, 100, "s",
     .help = "pedestrian: the shorter time_horizon for all but the oncoming; never under run.dt"},
    {"sidestep_angle", KEY_REAL, AT(sidestep_angle), "52", -90, 90, "degrees",
     .help = "pedestrian: the turn to the right while someone is oncoming; negative turns left"},
    {"sidestep_distance", KEY_REAL, AT(sidestep_distance), "3", 0, 100, "m",
     .help = "pedestrian: how near someone oncoming must be"},
    {"patience", KEY_REAL, AT(patience), "5", 0, 1e6, "s",
     .help = "pedestrian: time blocked before squeezing past those who stand or go another way"},
};

static const Section SECTION = {"motion", KEYS, COUNT_OF(KEYS), sizeof(PedestrianSettings)};

static void *create(const MotionSetup *setup, uint32_t agents, Pool *pool)
{
    const PedestrianSettings *settings = setup->style_settings;
    PedestrianState *state = POOL_NEW(pool, PedestrianState, 1);
    *state = (PedestrianState){
        .steering = steering_prepare(setup),
        .intents = POOL_NEW(pool, Intent, agents + SLOT_PADDING),
        .allowed_speeds = POOL_NEW(pool, float, agents),
        .steering_states = POOL_NEW(pool, SteeringState, agents),
        .noise = (float)settings->noise,
        .seed = setup->seed,
        .noise_purpose = setup->noise_purpose,
        .noise_ticks =
            max_u32((uint32_t)seconds_to_ticks(NOISE_SECONDS, setup->dt, TICK_NEAREST_FLOAT), 1)};
    return state;
}

static void load(const SolverInput *input, const Crowd *crowd, Range slots)
{
    const PedestrianState *state = input->style;
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        const uint32_t agent = input->strips.agent[slot];
        const SteeringState steering_state = state->steering_states[agent];
        const float speed = vec_length(crowd->preferred[agent]);
        state->intents[slot] = (Intent){
            .direction = vec_scale(crowd->preferred[agent], speed > STANDING_SPEED ? 1 / speed : 0),
            .blocked = is_departing(input, slot) ? DEPARTING : steering_state.blocked,
            .group = crowd->group[agent] != NO_GROUP ? (float)crowd->group[agent] : NAN};
        // Noise fades with the speed, so that someone standing stands still.
        input->desired[slot].noise =
            vec_scale(steering_state.noise, state->noise * min_float(speed, 1));
    }
}

static void update(const SolverInput *input, const Crowd *crowd, uint32_t tick, Range present)
{
    const PedestrianState *state = input->style;
    for (uint32_t i = present.begin; i < present.end; i++) {
        const uint32_t agent = crowd->present[i];
        const uint32_t slot = input->strips.slot[i];
        const Vec2 direction = state->intents[slot].direction;
        const SolverResult outcome = input->outcomes[slot];
        SteeringState *steering_state = &state->steering_states[agent];
        // Waiting one's turn in a queue is not being blocked.
        const float enough = min_float(BLOCKED_SPEED, state->allowed_speeds[slot] / 2);
        const bool is_blocked =
            vec_dot(direction, direction) > 0 && vec_dot(direction, outcome.velocity) < enough;
        steering_state->blocked =
            clamp_float(steering_state->blocked + (is_blocked ? input->dt : -input->dt), 0,
                        state->steering.patience + SQUEEZE_SECONDS);
        if ((tick + agent) % state->noise_ticks == 0) {
            Random random = random_stream(state->seed, agent, state->noise_purpose);
            random.drawn = (uint64_t)tick << 32;
            steering_state->noise = random_in_disc(&random);
        }
    }
}

static void transfer(void *style, uint32_t agents, StateStream *stream)
{
    const PedestrianState *state = style;
    STATE_ARRAY(stream, state->steering_states, agents);
}

const Locomotion PEDESTRIAN_LOCOMOTION = {.section = &SECTION,
                                          .parting_seconds = PARTING_SECONDS,
                                          .keeps_departing = true,
                                          .spreads_at_corners = true,
                                          .is_from_0_2 = true,
                                          .create = create,
                                          .load = load,
                                          .solve_scalar = solve_steered_scalar,
                                          .solve_vector = VECTOR_SOLVERS(solve_steered),
                                          .update = update,
                                          .transfer = transfer};
