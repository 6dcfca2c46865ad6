// The passes of one step: sort, load the scene, solve, move.
#include "base/parallel.h"
#include "base/random.h"
#include "motion/nearest.h"
#include "motion/steering.h"

#include <stdatomic.h>
#include <stdlib.h>

// Below this many agents a thread, starting the threads costs more than it saves.
enum { AGENTS_PER_PIECE = 256, CELLS_PER_WALL = 128 };

static const float NOISE_SECONDS = 0.5F;   // each draw of noise lasts this long
static const float STANDING_SPEED = 0.15F; // m/s; a slower wish has no direction
static const float BLOCKED_SPEED = 0.1F;   // m/s of progress
static const float PARTING_SECONDS = 0.1F; // so that short steps do not make giving way a jolt
static const float TURNING_SPEED = 0.2F;   // m/s; a slower shuffle leaves the heading alone
static const float TURNING_SECONDS = 0.2F;

// What the pedestrian style remembers of an agent.
typedef struct {
    Vec2 noise;    // in the unit disc
    float blocked; // as in Intent
} Habit;

struct Motion {
    MotionSetup setup;
    Scene scene;
    void (*solve)(const Scene *, uint32_t, uint32_t);
    Crowd *crowd;    // during a step
    float *reach_sq; // by agent, like `habits`
    Habit *habits;
    uint32_t *roll; // the present and then the departing, when there are any
    uint32_t tick, noise_ticks;
    atomic_uint_least64_t overlaps;
    Pool pool;
};

Crowd crowd_create(uint32_t count, Pool *pool)
{
    const Crowd crowd = {.count = count,
                         .present = POOL_NEW(pool, uint32_t, count),
                         .present_count = count,
                         .preferred = POOL_NEW(pool, Vec2, count),
                         .group = POOL_NEW(pool, int32_t, count),
                         .position = POOL_NEW(pool, Vec2, count),
                         .velocity = POOL_NEW(pool, Vec2, count),
                         .facing = POOL_NEW(pool, Vec2, count),
                         .walked = POOL_NEW(pool, double, count)};
    for (uint32_t i = 0; i < count; i++) {
        crowd.present[i] = i;
        crowd.group[i] = NO_GROUP;
    }
    return crowd;
}

static float wall_horizon(const MotionSettings *settings, float dt)
{
    return max_float((float)settings->wall_horizon, dt);
}

EdgeGrid motion_wall_grid(const Outline *floor, const MotionSettings *settings, float radius,
                          float dt, Pool *pool)
{
    const float reach = radius + (float)settings->max_speed * wall_horizon(settings, dt);
    return edge_grid_build(floor, reach, CELLS_PER_WALL, pool);
}

bool motion_has_vector_kernel(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

static Scene describe_scene(const MotionSetup *setup)
{
    const MotionSettings *settings = &setup->settings;
    const float parting =
        settings->style == STYLE_ORCA ? setup->dt : max_float(setup->dt, PARTING_SECONDS);
    return (Scene){.walls = setup->walls,
                   .neighbours = settings->neighbours,
                   .radius = setup->radius,
                   .dt = setup->dt,
                   .max_speed = (float)settings->max_speed,
                   .neighbour_distance = (float)settings->neighbour_distance,
                   .per_horizon = (float)(1 / settings->time_horizon),
                   .per_step = 1 / setup->dt,
                   .per_wall_horizon = 1 / wall_horizon(settings, setup->dt),
                   .per_parting = 1 / parting,
                   .steering = steering_prepare(settings, setup->radius, setup->dt)};
}

Motion *motion_create(const MotionSetup *setup, uint32_t agents)
{
    Motion *motion = NEW(Motion, 1);
    Pool *pool = &motion->pool;
    Scene *scene = &motion->scene;
    const uint32_t slots = agents + SLOT_PADDING;
    motion->setup = *setup;
    *scene = describe_scene(setup);
    scene->strips = strips_create(agents, pool);
    scene->bodies = POOL_NEW(pool, Body, slots);
    scene->x = POOL_NEW(pool, float, slots);
    scene->y = POOL_NEW(pool, float, slots);
    scene->reach_sq = POOL_NEW(pool, float, slots);
    scene->wishes = POOL_NEW(pool, Wish, slots);
    scene->outcomes = POOL_NEW(pool, Outcome, slots);
    motion->reach_sq = POOL_NEW(pool, float, agents);
    if (setup->settings.style == STYLE_PEDESTRIAN) {
        scene->intents = POOL_NEW(pool, Intent, slots);
        motion->habits = POOL_NEW(pool, Habit, agents);
        motion->roll = POOL_NEW(pool, uint32_t, agents);
    }
    motion->noise_ticks = max_u32((uint32_t)(NOISE_SECONDS / setup->dt + 0.5F), 1);
    motion->solve = scalar_solve;
#ifdef __x86_64__
    if (setup->kernel == KERNEL_AUTO && motion_has_vector_kernel())
        motion->solve = avx2_solve;
#endif
    return motion;
}

void motion_destroy(Motion *motion)
{
    if (motion != NULL)
        pool_free(&motion->pool);
    free(motion);
}

static void load_intent(const Motion *motion, uint32_t slot, uint32_t agent)
{
    const Crowd *crowd = motion->crowd;
    const Habit habit = motion->habits[agent];
    const MotionSettings *settings = &motion->setup.settings;
    const float speed = vec_length(crowd->preferred[agent]);
    motion->scene.intents[slot] = (Intent){
        .direction = vec_scale(crowd->preferred[agent], speed > STANDING_SPEED ? 1 / speed : 0),
        .blocked = habit.blocked,
        .group = crowd->group[agent] != NO_GROUP ? (float)crowd->group[agent] : NAN};
    // Noise fades with the speed, so that someone standing stands still.
    motion->scene.wishes[slot].noise =
        vec_scale(habit.noise, (float)settings->noise * min_float(speed, 1));
}

static void load_slots(void *context, Range range)
{
    const Motion *motion = context;
    const Scene scene = motion->scene;
    const Crowd crowd = *motion->crowd;
    for (uint32_t slot = range.begin; slot < range.end; slot++) {
        const uint32_t agent = scene.strips.agent[slot];
        const Vec2 position = crowd.position[agent];
        scene.bodies[slot] = (Body){position, crowd.velocity[agent]};
        scene.x[slot] = position.x;
        scene.y[slot] = position.y;
        scene.reach_sq[slot] = motion->reach_sq[agent];
        scene.wishes[slot].preferred = crowd.preferred[agent];
    }
    for (uint32_t slot = range.begin; slot < range.end && scene.intents != NULL; slot++)
        load_intent(motion, slot, scene.strips.agent[slot]);
}

static void solve_slots(void *context, Range range)
{
    const Motion *motion = context;
    motion->solve(&motion->scene, range.begin, range.end);
}

static void update_habit(const Motion *motion, uint32_t agent, Vec2 direction, Outcome outcome)
{
    const MotionSetup *setup = &motion->setup;
    Habit *habit = &motion->habits[agent];
    // Waiting one's turn in a queue is not being blocked.
    const float enough = min_float(BLOCKED_SPEED, outcome.allowed_speed / 2);
    const bool is_blocked =
        vec_dot(direction, direction) > 0 && vec_dot(direction, outcome.velocity) < enough;
    habit->blocked = clamp_float(habit->blocked + (is_blocked ? setup->dt : -setup->dt), 0,
                                 (float)setup->settings.patience + SQUEEZE_SECONDS);
    if ((motion->tick + agent) % motion->noise_ticks == 0) {
        Random random = random_stream(setup->seed, agent, setup->noise_purpose);
        random.drawn = (uint64_t)motion->tick << 32;
        habit->noise = random_in_disc(&random);
    }
}

static void move_agents(void *context, Range range)
{
    Motion *motion = context;
    const Scene scene = motion->scene;
    const Crowd crowd = *motion->crowd;
    const float too_near = max_float(2 * scene.radius - OVERLAP_DEPTH, 0);
    const float turning = scene.dt / (scene.dt + TURNING_SECONDS);
    uint64_t overlaps = 0;
    for (uint32_t i = range.begin; i < range.end; i++) {
        const uint32_t agent = crowd.present[i];
        const uint32_t slot = scene.strips.slot[i];
        const Outcome outcome = scene.outcomes[slot];
        const float speed = vec_length(outcome.velocity);
        crowd.velocity[agent] = outcome.velocity;
        crowd.position[agent] = vec_step(crowd.position[agent], outcome.velocity, scene.dt);
        // A product, since a branch here would be mispredicted half the time in a dense crowd.
        const float share = turning * (float)(speed > TURNING_SPEED);
        crowd.facing[agent] = vec_mix(crowd.facing[agent], outcome.velocity, share);
        crowd.walked[agent] += speed * scene.dt;
        motion->reach_sq[agent] = outcome.reach_sq;
        overlaps += outcome.nearest_sq < too_near * too_near;
    }
    for (uint32_t i = range.begin; i < range.end && scene.intents != NULL; i++) {
        const uint32_t slot = scene.strips.slot[i];
        update_habit(motion, crowd.present[i], scene.intents[slot].direction, scene.outcomes[slot]);
    }
    motion->overlaps += overlaps;
}

static const uint32_t *call_roll(Motion *motion, const Crowd *crowd)
{
    if (crowd->departing_count == 0)
        return crowd->present;
    memcpy(motion->roll, crowd->present, crowd->present_count * sizeof *motion->roll);
    for (uint32_t i = 0; i < crowd->departing_count; i++) {
        motion->roll[crowd->present_count + i] = crowd->departing[i];
        motion->habits[crowd->departing[i]].blocked = DEPARTING;
    }
    return motion->roll;
}

static void move_departing(Motion *motion, const Crowd *crowd)
{
    const Scene *scene = &motion->scene;
    for (uint32_t i = 0; i < crowd->departing_count; i++) {
        const uint32_t agent = crowd->departing[i];
        const Outcome outcome = scene->outcomes[scene->strips.slot[crowd->present_count + i]];
        crowd->velocity[agent] = outcome.velocity;
        crowd->position[agent] = vec_step(crowd->position[agent], outcome.velocity, scene->dt);
        motion->reach_sq[agent] = outcome.reach_sq;
    }
}

void motion_step(Motion *motion, Crowd *crowd)
{
    const uint32_t count = motion->scene.count = crowd->present_count + crowd->departing_count;
    const uint32_t threads = motion->setup.threads;
    if (count == 0)
        return;
    motion->crowd = crowd;
    strips_sort(&motion->scene.strips, crowd->position, call_roll(motion, crowd), count);
    parallel_for(count, AGENTS_PER_PIECE, threads, load_slots, motion);
    parallel_for(count, AGENTS_PER_PIECE, threads, solve_slots, motion);
    parallel_for(crowd->present_count, AGENTS_PER_PIECE, threads, move_agents, motion);
    move_departing(motion, crowd);
    motion->tick++;
}

uint64_t motion_overlaps(const Motion *motion)
{
    return motion->overlaps;
}

double motion_nearest_sum(Motion *motion)
{
    return nearest_sum(&motion->scene);
}
