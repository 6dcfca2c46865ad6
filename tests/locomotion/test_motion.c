#include "base/config/settings.h"
#include "engine/locomotion/motion.h"
#include "engine/locomotion/pedestrian/steering.h"
#include "support/oracle.h"
#include "support/plans.h"

enum { PEDESTRIAN, ORCA };

static const MotionSettings USUAL = {.style = ORCA,
                                     .neighbours = 10,
                                     .neighbour_distance = 5,
                                     .time_horizon = 2,
                                     .max_speed = 2,
                                     .wall_horizon = 0.5};

static const PedestrianSettings STEERING = {.noise = 0.1,
                                            .time_gap = 0.8,
                                            .least_speed = 0.3,
                                            .sidestep_angle = 57.3,
                                            .sidestep_distance = 3,
                                            .patience = 3,
                                            .free_spacing = 0.47,
                                            .veer_angle = 35,
                                            .give_way = 0.09,
                                            .follow_horizon = 0.4};

#define FIELD "POLYGON ((-4000 -4000, 4000 -4000, 4000 4000, -4000 4000, -4000 -4000))"

typedef struct {
    Pool pool;
    Outline floor;
    EdgeGrid walls;
    Crowd crowd;
    Motion *motion;
} Stage;

static void stage_start(Stage *stage, const char *wkt, MotionSetup setup, uint32_t agents)
{
    *stage = (Stage){0};
    stage->floor = outline_of_wkt(wkt, &stage->pool);
    stage->walls =
        motion_wall_grid(&stage->floor, &setup.settings, setup.radius, setup.dt, &stage->pool);
    setup.walls = &stage->walls;
    setup.style_settings = setup.style_settings != NULL ? setup.style_settings : &STEERING;
    stage->crowd = crowd_create(agents, &stage->pool);
    stage->motion = motion_create(&setup, agents);
}

static void stage_free(Stage *stage)
{
    motion_destroy(stage->motion);
    pool_free(&stage->pool);
}

// Two at rest, 3 m apart, must not close the 2.5 m gap within the 2 s horizon: each may do half.
static void two_share_the_avoiding_equally(void **state)
{
    Stage stage;
    stage_start(&stage, FIELD, (MotionSetup){USUAL, 0.25F, 0.1F, .threads = 1}, 2);
    stage.crowd.position[1] = (Vec2){3, 0};
    stage.crowd.preferred[0] = (Vec2){1.3F, 0.2F};
    stage.crowd.preferred[1] = (Vec2){-1.3F, 0};
    motion_step(stage.motion, &stage.crowd);
    assert_near(stage.crowd.velocity[0].x, 0.625, 1e-6);
    assert_near(stage.crowd.velocity[0].y, 0.2, 1e-6);
    assert_near(stage.crowd.velocity[1].x, -0.625, 1e-6);
    stage_free(&stage);
}

// ORCA's guarantee, checked by the closest approach of two straight lines.
static void two_never_collide_within_the_horizon(void **state)
{
    Random random = random_stream(1, 0, 0);
    MotionSettings settings = USUAL;
    settings.max_speed = 10;
    Stage stage;
    stage_start(&stage, FIELD, (MotionSetup){settings, 0.25F, 0.1F, .threads = 1}, 2);
    Crowd *crowd = &stage.crowd;
    for (int trial = 0; trial < 5000; trial++) {
        const Vec2 offset = vec_scale(vec_unit_or(random_in_disc(&random), (Vec2){1, 0}),
                                      (float)uniform_between(&random, 0.51, 4));
        for (int i = 0; i < 2; i++) {
            crowd->position[i] = vec_scale(offset, (float)i);
            crowd->velocity[i] = vec_scale(random_in_disc(&random), 2);
            crowd->preferred[i] = vec_scale(random_in_disc(&random), 2);
        }
        motion_step(stage.motion, crowd);
        const Vec2 closing = vec_sub(crowd->velocity[0], crowd->velocity[1]);
        const float when = clamp_float(vec_dot(offset, closing) / vec_dot(closing, closing), 0, 2);
        assert_between(vec_distance(offset, vec_scale(closing, when)), 0.5 - 1e-4, INFINITY);
    }
    stage_free(&stage);
}

static MotionSetup random_setup(Random *random)
{
    MotionSetup setup = {USUAL, (float)uniform_between(random, 0.1, 0.3),
                         (float)uniform_between(random, 0.02, 0.6), .threads = 1};
    static PedestrianSettings steering;
    steering = STEERING;
    setup.style_settings = &steering;
    setup.settings.style = random_below(random, 2);
    setup.settings.neighbours =
        random_below(random, 2) ? 10 : 1 + random_below(random, MAX_NEIGHBOURS);
    setup.settings.neighbour_distance = uniform_between(random, 1, 12);
    setup.settings.max_speed = uniform_between(random, 1, 6);
    setup.settings.wall_horizon = uniform_between(random, 0.01, 1.5);
    steering.patience = uniform_between(random, 0, 0.5);
    return setup;
}

// Bodies may overlap each other, and some share a spot, a lattice or a far-off cluster.
static void strew(Random *random, Stage *stage, float radius, bool is_open)
{
    Crowd *crowd = &stage->crowd;
    const float spread = (float)uniform_between(random, 1, 30);
    const bool on_lattice = random_below(random, 3) == 0;
    for (uint32_t i = 0; i < crowd->count; i++) {
        Vec2 at = vec_step((Vec2){i % 5 == 0 ? 3000 : 0, 0}, random_in_disc(random), spread);
        at = on_lattice ? (Vec2){floorf(at.x), floorf(at.y)} : at;
        crowd->position[i] =
            is_open ? at : random_free_point(random, &stage->floor, &stage->walls, radius);
        crowd->preferred[i] = vec_scale(random_in_disc(random), i % 7 == 0 ? 0 : 4);
        crowd->group[i] = (int32_t)random_below(random, 4) - 1;
    }
}

static void compare_with_scalar(MotionSetup setup, Kernel kernel, const char *plan, uint32_t agents,
                                uint32_t seed)
{
    Stage stages[2];
    for (int i = 0; i < 2; i++) {
        setup.kernel = i == 0 ? KERNEL_SCALAR : kernel;
        setup.threads = i == 0 ? 1 : 3;
        stage_start(&stages[i], plan != NULL ? plan : FIELD, setup, agents);
        strew(&(Random){.seed = seed}, &stages[i], setup.radius, plan == NULL);
    }
    for (int step = 0; step < (agents > 200 ? 4 : 30); step++) {
        motion_step(stages[0].motion, &stages[0].crowd);
        motion_step(stages[1].motion, &stages[1].crowd);
        require(memcmp(stages[0].crowd.velocity, stages[1].crowd.velocity, agents * sizeof(Vec2)) ==
                    0,
                "%s differs in style %u, trial %u, step %d", KERNEL_NAMES[kernel],
                setup.settings.style, seed, step);
        assert_near(motion_nearest_sum(stages[1].motion, NULL).metres,
                    motion_nearest_sum(stages[0].motion, NULL).metres, 0);
    }
    stage_free(&stages[0]);
    stage_free(&stages[1]);
}

static const void *default_settings(const Locomotion *style, Pool *pool)
{
    if (style->section == NULL)
        return NULL;
    Error error;
    void *values = POOL_NEW(pool, char, style->section->size);
    require(settings_fill(&(Settings){0}, style->section, values, pool, &error), "%s",
            error.message);
    return values;
}

static void kernels_and_threads_give_the_same_bits(void **state)
{
    for (unsigned style = 0; LOCOMOTIONS[style] != NULL; style++) {
        Pool pool = {0};
        Random random = random_stream(2, style, 0);
        for (uint32_t trial = 0; trial < 30; trial++) {
            Text plan = random_plan(&random, 20, 10);
            const uint32_t agents = 1 + random_below(&random, trial % 10 < 2 ? 2500 : 150);
            MotionSetup setup = random_setup(&random);
            setup.settings.style = style;
            if (style != PEDESTRIAN)
                setup.style_settings = default_settings(LOCOMOTIONS[style], &pool);
            for (Kernel kernel = KERNEL_SCALAR; kernel < KERNEL_COUNT; kernel++) {
                if (motion_has_kernel(kernel))
                    compare_with_scalar(setup, kernel, trial % 2 == 0 ? NULL : plan.bytes, agents,
                                        trial);
            }
            text_free(&plan);
        }
        pool_free(&pool);
    }
}

// Without this, the comparisons above could pass by comparing the scalar kernel with itself.
static void each_kernel_has_its_own_solver_and_auto_takes_the_last(void **state)
{
    for (size_t s = 0; LOCOMOTIONS[s] != NULL; s++) {
        const Locomotion *style = LOCOMOTIONS[s];
        Solver *last = motion_solver(style, KERNEL_SCALAR);
        assert_true(last == style->solve_scalar);
        for (Kernel kernel = KERNEL_SCALAR + 1; kernel < KERNEL_COUNT; kernel++) {
            // Only the released styles must have vector kernels.
            if (!motion_has_kernel(kernel) || (s > ORCA && style->solve_vector[kernel] == NULL))
                continue;
            require(motion_solver(style, kernel) != last, "style %zu has no solver for %s", s,
                    KERNEL_NAMES[kernel]);
            last = motion_solver(style, kernel);
            assert_true(last == style->solve_vector[kernel]);
        }
        assert_true(motion_solver(style, KERNEL_AUTO) == last);
    }
}

static void bodies_that_charge_at_walls_never_cross_them(void **state)
{
    enum { AGENTS = 120 };
    Random random = random_stream(3, 0, 0);
    for (int trial = 0; trial < 12; trial++) {
        Text plan = random_plan(&random, 12, 10);
        Oracle *oracle = oracle_create(plan.bytes);
        const MotionSetup setup = random_setup(&random);
        Stage stage;
        stage_start(&stage, plan.bytes, setup, AGENTS);
        strew(&random, &stage, setup.radius, false);
        for (int step = 0; step < 40; step++) {
            Vec2 before[AGENTS];
            memcpy(before, stage.crowd.position, sizeof before);
            motion_step(stage.motion, &stage.crowd);
            for (int i = 0; i < AGENTS; i++)
                assert_between(oracle_clearance(oracle, as_point(before[i]),
                                                as_point(stage.crowd.position[i])),
                               setup.radius - 0.002, INFINITY);
        }
        stage_free(&stage);
        oracle_destroy(oracle);
        text_free(&plan);
    }
}

// Here there are more walls within reach than there are planes for them.
static void a_finely_drawn_round_room_holds_its_crowd(void **state)
{
    Text wkt = {0};
    text_print(&wkt, "POLYGON ((");
    for (int i = 0; i < 2000; i++)
        text_print(&wkt, "%.6f %.6f, ", 3 * cos(i * M_PI / 1000), 3 * sin(i * M_PI / 1000));
    text_print(&wkt, "3 0))");
    Random random = random_stream(4, 0, 0);
    Stage stage;
    stage_start(&stage, wkt.bytes, (MotionSetup){USUAL, 0.2F, 0.1F, .threads = 1}, 10);
    strew(&random, &stage, 0.2F, false);
    for (int step = 0; step < 200; step++) {
        for (int i = 0; i < 10; i++)
            stage.crowd.preferred[i] =
                vec_add(stage.crowd.position[i], vec_left(stage.crowd.position[i]));
        motion_step(stage.motion, &stage.crowd);
        for (int i = 0; i < 10; i++)
            assert_between(vec_length(stage.crowd.position[i]), 0, 2.82);
    }
    assert_between(stage.crowd.walked[0], 15, 40);
    stage_free(&stage);
    text_free(&wkt);
}

static int rising(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static void neighbours_are_the_nearest_of_all(void **state)
{
    enum { AGENTS = 400 };
    Random random = random_stream(5, 0, 0);
    for (int trial = 0; trial < 12; trial++) {
        Stage stage;
        stage_start(&stage, FIELD, (MotionSetup){USUAL, 0.2F, 0.1F, .threads = 1}, AGENTS);
        strew(&random, &stage, 0.2F, true);
        const Vec2 *positions = stage.crowd.position;
        Body bodies[AGENTS];
        SolverInput input = {.strips = strips_create(AGENTS, 1, &stage.pool), .bodies = bodies};
        strips_sort(&input.strips, positions, stage.crowd.present, AGENTS);
        for (int slot = 0; slot < AGENTS; slot++)
            bodies[slot].position = positions[input.strips.agent[slot]];
        for (int agent = 0; agent < AGENTS; agent++) {
            float distances[AGENTS];
            size_t count = 0;
            for (int other = 0; other < AGENTS; other++) {
                distances[count] = vec_distance(positions[agent], positions[other]);
                count += distances[count] > 0 && distances[count] < 4;
            }
            qsort(distances, count, sizeof *distances, rising);
            Neighbours found;
            scalar_find_neighbours(&input, input.strips.slot[agent], 10, 4, &found);
            assert_int_equal(found.count, min_size(count, 10));
            for (uint32_t k = 0; k < found.count; k++)
                assert_near(vec_distance(positions[agent], bodies[found.slot[k]].position),
                            distances[k], 3e-4);
        }
        stage_free(&stage);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_share_the_avoiding_equally),
        cmocka_unit_test(two_never_collide_within_the_horizon),
        cmocka_unit_test(kernels_and_threads_give_the_same_bits),
        cmocka_unit_test(each_kernel_has_its_own_solver_and_auto_takes_the_last),
        cmocka_unit_test(bodies_that_charge_at_walls_never_cross_them),
        cmocka_unit_test(a_finely_drawn_round_room_holds_its_crowd),
        cmocka_unit_test(neighbours_are_the_nearest_of_all),
    };
    return RUN_TESTS(tests);
}
