// The passes of one step: sort, load the solver input, solve, move.
#include "engine/locomotion/motion.h"

#include "engine/locomotion/advance.h"
#include "engine/locomotion/held_bodies.h"
#include "engine/locomotion/visitor_clearance.h"

#include <stdatomic.h>
#include <stdlib.h>

// Below this many agents a thread, starting the threads costs more than it saves.
enum { AGENTS_PER_PIECE = 256, CELLS_PER_WALL = 128 };

struct Motion {
    MotionSetup setup;
    SolverInput input;
    const Locomotion *style;
    Solver *solve;
    uint32_t agents;
    Crowd *crowd;    // during a step
    float *reach_sq; // by agent, like `has_departed`
    bool *has_departed;
    uint32_t *solved; // the present and then the departing, when there are any
    // With ghosts: the solved and then the ghosts, and the numbers from 0.
    Vec2 *listed_positions;
    uint32_t *in_order;
    bool *is_ghost; // by slot
    atomic_uint_least64_t overlaps;
    Pool pool;
};

static float wall_horizon(const MotionSettings *settings, float dt)
{
    return max_float((float)settings->wall_horizon, dt);
}

EdgeGrid motion_wall_grid(const Outline *floor, const MotionSettings *settings, float radius,
                          float dt, Pool *pool)
{
    const float reach = radius + max_float((float)settings->max_speed * wall_horizon(settings, dt),
                                           locomotion_of(settings)->wall_sight);
    return edge_grid_build(floor, reach, CELLS_PER_WALL, pool);
}

const char *const KERNEL_NAMES[] = {"auto", "scalar", "sse2", "avx2", "avx512", "neon", NULL};

bool motion_has_kernel(Kernel kernel)
{
#if defined(__x86_64__)
    if (kernel == KERNEL_SSE2 || (kernel == KERNEL_AVX2 && __builtin_cpu_supports("avx2")))
        return true;
    if (kernel == KERNEL_AVX512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
#elif defined(__aarch64__)
    if (kernel == KERNEL_NEON)
        return true;
#endif
    return kernel == KERNEL_AUTO || kernel == KERNEL_SCALAR;
}

Solver *motion_solver(const Locomotion *style, Kernel kernel)
{
    for (Kernel tried = KERNEL_COUNT - 1; tried > KERNEL_SCALAR; tried--) {
        if ((kernel == KERNEL_AUTO || kernel == tried) && motion_has_kernel(tried) &&
            style->solve_vector[tried] != NULL)
            return style->solve_vector[tried];
    }
    return style->solve_scalar;
}

static SolverInput describe_scene(const MotionSetup *setup)
{
    const MotionSettings *settings = &setup->settings;
    const float parting = max_float(setup->dt, locomotion_of(settings)->parting_seconds);
    return (SolverInput){.walls = setup->walls,
                         .neighbours = settings->neighbours,
                         .radius = setup->radius,
                         .dt = setup->dt,
                         .max_speed = (float)settings->max_speed,
                         .neighbour_distance = (float)settings->neighbour_distance,
                         .per_horizon = (float)(1 / settings->time_horizon),
                         .per_step = 1 / setup->dt,
                         .per_wall_horizon = 1 / wall_horizon(settings, setup->dt),
                         .per_parting = 1 / parting};
}

Motion *motion_create(const MotionSetup *setup, uint32_t agents)
{
    Motion *motion = NEW(Motion, 1);
    Pool *pool = &motion->pool;
    SolverInput *input = &motion->input;
    const uint32_t bodies = agents + setup->most_ghosts;
    const uint32_t slots = bodies + SLOT_PADDING;
    motion->setup = *setup;
    motion->agents = agents;
    *input = describe_scene(setup);
    input->strips = strips_create(bodies, setup->threads, pool);
    input->bodies = POOL_NEW(pool, Body, slots);
    input->x = POOL_NEW(pool, float, slots);
    input->y = POOL_NEW(pool, float, slots);
    input->reach_sq = POOL_NEW(pool, float, slots);
    input->desired = POOL_NEW(pool, PreferredVelocity, slots);
    input->outcomes = POOL_NEW(pool, SolverResult, slots);
    input->least_gap = setup->has_own_radii ? POOL_NEW(pool, float, slots) : NULL;
    motion->reach_sq = POOL_NEW(pool, float, agents);
    const Locomotion *style = motion->style = locomotion_of(&setup->settings);
    if (style->keeps_departing) {
        motion->solved = POOL_NEW(pool, uint32_t, agents);
        motion->has_departed = POOL_NEW(pool, bool, agents);
    }
    if (setup->most_ghosts > 0) {
        motion->listed_positions = POOL_NEW(pool, Vec2, bodies);
        motion->in_order = POOL_NEW(pool, uint32_t, bodies);
        motion->is_ghost = POOL_NEW(pool, bool, bodies);
        for (uint32_t i = 0; i < bodies; i++)
            motion->in_order[i] = i;
    }
    if (style->create != NULL)
        input->style = style->create(setup, bodies, pool);
    motion->solve = motion_solver(style, setup->kernel);
    return motion;
}

void motion_destroy(Motion *motion)
{
    if (motion != NULL)
        pool_free(&motion->pool);
    free(motion);
}

static void load_slots(void *context, Range range)
{
    const Motion *motion = context;
    const SolverInput input = motion->input;
    const Crowd crowd = *motion->crowd;
    const float *reach_sq = motion->reach_sq;
    // memcpy moves a vector in one piece, where an assignment is split into its two floats.
#pragma GCC unroll 4
    for (size_t slot = range.begin; slot < range.end; slot++) {
        const size_t agent = input.strips.agent[slot];
        memcpy(&input.bodies[slot].position, &crowd.position[agent], sizeof(Vec2));
        memcpy(&input.bodies[slot].velocity, &crowd.velocity[agent], sizeof(Vec2));
        memcpy(&input.desired[slot].preferred, &crowd.preferred[agent], sizeof(Vec2));
        input.x[slot] = crowd.position[agent].x;
        input.y[slot] = crowd.position[agent].y;
        input.reach_sq[slot] = reach_sq[agent];
    }
    if (motion->style->load != NULL)
        motion->style->load(&motion->input, motion->crowd, range);
}

static void solve_slots(void *context, Range range)
{
    const Motion *motion = context;
    motion->solve(&motion->input, range.begin, range.end);
    if (motion->crowd->holds_any)
        held_bodies_correct(&motion->input, motion->crowd,
                            max_float(motion->setup.largest_radius, motion->setup.radius), range);
    visitor_clearance_correct(&motion->input, motion->crowd, range);
}

// A ghost shares its agent's state, which a kernel would overwrite.
static void solve_between_ghosts(void *context, Range range)
{
    const Motion *motion = context;
    for (uint32_t begin = range.begin, end = begin; begin < range.end; begin = ++end) {
        while (end < range.end && !motion->is_ghost[end])
            end++;
        if (begin < end)
            solve_slots(context, (Range){begin, end, range.worker});
    }
}

static void move_agents(void *context, Range range)
{
    Motion *motion = context;
    motion->overlaps += advance_agents(&motion->input, motion->crowd, motion->reach_sq, range);
    if (motion->style->update != NULL)
        motion->style->update(&motion->input, motion->crowd, motion->input.tick, range);
}

static const uint32_t *list_solved_agents(Motion *motion, const Crowd *crowd)
{
    motion->input.has_departed = crowd->departing_count > 0 ? motion->has_departed : NULL;
    if (crowd->departing_count == 0)
        return crowd->present;
    memcpy(motion->solved, crowd->present, crowd->present_count * sizeof *motion->solved);
    for (uint32_t i = 0; i < crowd->departing_count; i++) {
        motion->solved[crowd->present_count + i] = crowd->departing[i];
        motion->has_departed[crowd->departing[i]] = true;
    }
    return motion->solved;
}

static void move_departing(Motion *motion, const Crowd *crowd)
{
    const SolverInput *input = &motion->input;
    for (uint32_t i = 0; i < crowd->departing_count; i++) {
        const uint32_t agent = crowd->departing[i];
        const SolverResult outcome = input->outcomes[input->strips.slot[crowd->present_count + i]];
        crowd->velocity[agent] = outcome.velocity;
        crowd->position[agent] = vec_step(crowd->position[agent], outcome.velocity, input->dt);
        motion->reach_sq[agent] = outcome.reach_sq;
    }
}

static void solve_with_ghosts(Motion *motion, const Crowd *crowd, const uint32_t *agents,
                              uint32_t count)
{
    SolverInput *input = &motion->input;
    for (uint32_t i = 0; i < input->count; i++)
        motion->listed_positions[i] =
            i < count ? crowd->position[agents[i]] : crowd->ghosts[i - count].position;
    strips_sort(&input->strips, motion->listed_positions, motion->in_order, input->count);
    for (uint32_t i = 0; i < input->count; i++) {
        const uint32_t slot = input->strips.slot[i];
        input->strips.agent[slot] = i < count ? agents[i] : crowd->ghosts[i - count].agent;
        motion->is_ghost[slot] = i >= count;
    }
    parallel_pass(input->count, AGENTS_PER_PIECE, motion->setup.threads, load_slots, motion);
    for (uint32_t i = count; i < input->count; i++) {
        const uint32_t slot = input->strips.slot[i];
        const Vec2 position = input->bodies[slot].position = motion->listed_positions[i];
        input->x[slot] = position.x;
        input->y[slot] = position.y;
        input->outcomes[slot] = (SolverResult){0};
    }
    parallel_pass(input->count, AGENTS_PER_PIECE, motion->setup.threads, solve_between_ghosts,
                  motion);
}

void motion_step(Motion *motion, Crowd *crowd)
{
    const uint32_t count = crowd->present_count + crowd->departing_count;
    const uint32_t threads = motion->setup.threads;
    motion->input.count = count + crowd->ghost_count;
    if (count == 0)
        return;
    motion->crowd = crowd;
    const uint32_t *agents = list_solved_agents(motion, crowd);
    if (crowd->ghost_count > 0) {
        solve_with_ghosts(motion, crowd, agents, count);
    } else {
        strips_sort(&motion->input.strips, crowd->position, agents, count);
        parallel_pass(count, AGENTS_PER_PIECE, threads, load_slots, motion);
        parallel_pass(count, AGENTS_PER_PIECE, threads, solve_slots, motion);
    }
    parallel_pass(crowd->present_count, AGENTS_PER_PIECE, threads, move_agents, motion);
    move_departing(motion, crowd);
    motion->input.tick++;
}

void motion_transfer(Motion *motion, StateStream *stream)
{
    const uint32_t agents = motion->agents;
    uint64_t overlaps = motion->overlaps;
    STATE_VALUE(stream, overlaps);
    motion->overlaps = overlaps;
    STATE_VALUE(stream, motion->input.tick);
    STATE_ARRAY(stream, motion->has_departed, agents);
    if (motion->style->transfer != NULL)
        motion->style->transfer(motion->input.style, agents, stream);
}

uint64_t motion_overlaps(const Motion *motion)
{
    return motion->overlaps;
}

NearestSum motion_nearest_sum(Motion *motion, const Sheets *sheets)
{
    return nearest_sum(&motion->input, sheets);
}
