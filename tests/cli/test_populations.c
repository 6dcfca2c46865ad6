// The table of populations: sizes, draws, starts, and the keys that vary it.
#include "support/loaded_trace.h"

#define HALL "POLYGON ((0 0, 40 0, 40 20, 0 20, 0 0))"
#define END "POLYGON ((39 0, 40 0, 40 20, 39 20, 39 0))"
#define SQUARE(x, y, far_x, far_y)                                                                 \
    "\"POLYGON ((" #x " " #y ", " #far_x " " #y ", " #far_x " " #far_y ", " #x " " #far_y ", " #x  \
    " " #y "))\""

static void set_scene(const char *populations)
{
    write_file("k.csv", "%s", populations);
    write_file("g.wkt", HALL);
    write_file("e.wkt", END);
    write_file("s.ini", "[run]\nmodel = walk\nduration = 0\n[world]\ngeometry = g.wkt\n[walk]\n"
                        "exit = e.wkt\n[crowd]\npopulations = k.csv\n");
}

static LoadedTrace traced(const char *options)
{
    run_ok("s.ini -o t.h5 %s", options);
    assert_int_equal(shell("crowdrun verify t.h5")->status, 0);
    return loaded_trace_read("t.h5");
}

typedef struct {
    uint32_t count;
    double mean, sd, least, most;
} MemberValues;

static MemberValues values_of(const LoadedTrace *trace, uint32_t population, const char *column)
{
    MemberValues values = {.least = INFINITY, .most = -INFINITY};
    double squares = 0;
    for (uint32_t agent = 0; agent < trace->agents; agent++) {
        if (constant_of(trace, "population", agent) != population)
            continue;
        const double value = constant_of(trace, column, agent);
        values.count++;
        values.mean += value;
        squares += value * value;
        values.least = fmin(values.least, value);
        values.most = fmax(values.most, value);
    }
    values.mean /= values.count;
    values.sd = sqrt(fmax(squares / values.count - values.mean * values.mean, 0));
    return values;
}

static void assert_sizes(const char *options, uint32_t first, uint32_t second, uint32_t third)
{
    LoadedTrace trace = traced(options);
    assert_int_equal(values_of(&trace, 0, "speed").count, first);
    assert_int_equal(values_of(&trace, 1, "speed").count, second);
    assert_int_equal(values_of(&trace, 2, "speed").count, third);
    loaded_trace_free(&trace);
}

static void counts_and_shares_give_the_sizes(void **state)
{
    static const char *const SAME[] = {
        "name,share\na,0.25\nb,0.355\nc,0.395\n", "name,share\na,25%\nb,35.5%\nc,39.5 %\n",
        "Name;Share\r\na;25\r\nb;35,5\r\nc;39,5\r\n", "name;share\na;0,25\nb;35,5%\nc;39,5%\n"};
    for (size_t i = 0; i < COUNT_OF(SAME); i++) {
        set_scene(SAME[i]);
        // The quotas are 2.5, 3.55 and 3.95.
        assert_sizes("--set crowd.agents=10", 2, 4, 4);
    }
    set_scene("name,share\na,0.33\nb,0.33\nc,0.33\n");
    assert_sizes("", 34, 33, 33);
    set_scene("name,speed\na,1\nb,1.2\n");
    assert_sizes("", 50, 50, 0);
    set_scene("name,count,share\na,10,\nb,,0.7\nc,,0.3\n");
    assert_sizes("", 10, 63, 27);
    set_scene("name,count\na,7\nb,0\nc,5\n");
    assert_sizes("", 7, 0, 5);
    LoadedTrace trace = loaded_trace_read("t.h5");
    assert_string_equal(trace_input(&trace.trace.header, "population_names"),
                        "population,name\n0,a\n1,b\n2,c\n");
    loaded_trace_free(&trace);
}

static void any_shares_divide_the_crowd_to_within_one(void **state)
{
    Random random = random_stream(1, 0, 0);
    for (int trial = 0; trial < 12; trial++) {
        const uint32_t first = random_below(&random, 1001);
        const uint32_t second = random_below(&random, 1001 - first);
        const uint32_t thousandths[] = {first, second, 1000 - first - second};
        const uint32_t agents = 1 + random_below(&random, 300);
        set_scene("");
        write_file("k.csv", "name,share\na,%g\nb,%g\nc,%g\n", first / 1e3, second / 1e3,
                   thousandths[2] / 1e3);
        run_ok("s.ini -o t.h5 --set crowd.agents=%u", agents);
        LoadedTrace trace = loaded_trace_read("t.h5");
        assert_int_equal(trace.agents, agents);
        for (uint32_t i = 0; i < 3; i++)
            assert_near(values_of(&trace, i, "speed").count, thousandths[i] * agents / 1e3, 0.999);
        loaded_trace_free(&trace);
    }
}

static void a_bad_table_is_refused_by_name(void **state)
{
    static const char *const CASES[][3] = {
        {"name,share\nold,0.5\nyoung,0.4\n", "add up to 0.9", "old 0.5, young 0.4"},
        {"name,share\nold,0.5\nyoung,0.49\n", "add up to 0.99", "k.csv"},
        {"name,share\nold,60\nyoung,60\n", "120%", "young"},
        {"name,share\nold,1\nyoung,\n", "k.csv:3: population 'young'", "no size"},
        {"name,count,share\nold,3,1\n", "'old'", "both a count and a share"},
        {"name,count,share\nold,100,\nyoung,,1\n", "nobody for the shares", "crowd.agents"},
        {"name,count\nold,0.5\n", "k.csv:2", "whole number"},
        {"name,count\nold,0\n", "k.csv", "nobody"},
        {"name,count\nold,2000000\nyoung,1\n", "k.csv", "limit"},
        {"name,count\nold,1\nOLD,1\n", "k.csv:3", "also on line 2"},
        {"name,count\n,1\n", "k.csv:2", "a name"},
        {"count\n1\n", "k.csv", "name"},
        {"name,reaction_min,reaction_max\nold,9,2\n", "'old'", "reaction_max"},
        {"name,E\nold,3.5\n", "'old'", "crowd.trait_scale"},
        {"name,E_sd\nold,0.1\n", "'old'", "no mean"},
        {"name,spawn\nold,kitchen\n", "k.csv:2", "'old'"},
        {"name,spawn\nold," SQUARE(50, 0, 60, 9) "\n", "k.csv:2", "'old'"},
        {"name,spawn\nold," SQUARE(5, 5, 7, 7) "\n", "'old'", "100 agents were asked for"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        set_scene(CASES[i][0]);
        assert_refused(65, "crowdrun run s.ini", CASES[i][1], CASES[i][2]);
    }
    set_scene("name,count\nold,3\n");
    assert_refused(65, "crowdrun run s.ini --set crowd.agents=9", "crowd.agents", "no shares");
    assert_refused(65, "crowdrun run s.ini --set population.olds.speed=1", "did you mean 'old'");
    assert_refused(65, "crowdrun run s.ini --set population.old.sped=1", "population.NAME.COLUMN");
    assert_refused(65, "crowdrun run s.ini --set population.old.share=30", "old.share",
                   "0.3 for 30%");
    assert_refused(65, "crowdrun run s.ini --set crowd.trait_scale=5", "crowd.trait_scale", "1:5");
}

static void draws_have_the_stated_means_and_spreads(void **state)
{
    set_scene("name,count,speed,speed_sd,reaction_min,reaction_max,Extraversion,E_sd,N\n"
              "a,1500,0.9,0.1,10,40,4.6,0.6,2\nb,500,,,5,,,,\n");
    LoadedTrace trace = traced("--set run.model=personality --set crowd.trait_scale=1:5");
    const MemberValues speed = values_of(&trace, 0, "speed");
    assert_near(speed.mean, 0.9, 0.01);
    assert_near(speed.sd, 0.1, 0.01);
    assert_near(values_of(&trace, 1, "speed").mean, 1.34, 0.04);
    const MemberValues reaction = values_of(&trace, 0, "reaction_time");
    assert_between(reaction.least, 10, 10.2);
    assert_between(reaction.most, 39.8, 40);
    assert_near(reaction.sd, 30 / sqrt(12), 0.4);
    assert_near(values_of(&trace, 1, "reaction_time").mean, 5, 0);
    // A normal distribution that was cut off at 1 would have a mean of 0.836.
    const MemberValues extraversion = values_of(&trace, 0, "E");
    assert_near(extraversion.mean, 0.9, 0.012);
    assert_near(extraversion.sd, 0.15, 0.015);
    assert_between(extraversion.most, 0.99, 1);
    assert_near(values_of(&trace, 0, "N").mean, 0.25, 0);
    assert_near(values_of(&trace, 1, "E").sd, 1 / sqrt(12), 0.02);
    loaded_trace_free(&trace);
}

static void one_population_leaves_the_draws_of_another_alone(void **state)
{
    static const char *const COLUMNS[] = {"speed", "reaction_time", "O", "E"};
    set_scene("name,count,spawn,reaction_max,E,E_sd\na,10," SQUARE(
        0, 0, 9, 9) ",5,0.2,0.1\n"
                    "b,20," SQUARE(20, 0, 29, 19) ",9,0.6,0.2\n");
    LoadedTrace before = traced("--set run.model=personality");
    LoadedTrace after = traced(
        "--set run.model=personality --set population.a.count=17 --set population.a.speed=1");
    for (uint32_t member = 0; member < 20; member++) {
        assert_near(distance_between(pose_at(&before, 0, 10 + member)->at,
                                     pose_at(&after, 0, 17 + member)->at),
                    0, 0);
        for (size_t i = 0; i < COUNT_OF(COLUMNS); i++)
            assert_near(constant_of(&before, COLUMNS[i], 10 + member),
                        constant_of(&after, COLUMNS[i], 17 + member), 0);
    }
    loaded_trace_free(&before);
    loaded_trace_free(&after);
}

static double radius_of(const LoadedTrace *trace, uint32_t agent)
{
    return trace_column(&trace->trace.header, "radius") != NULL
               ? constant_of(trace, "radius", agent)
               : 0.2;
}

static double least_gap_to(const LoadedTrace *trace, size_t frame, uint32_t agent)
{
    double least = INFINITY;
    for (uint32_t other = 0; other < trace->agents; other++) {
        const double distance =
            distance_between(pose_at(trace, frame, agent)->at, pose_at(trace, frame, other)->at);
        if (other != agent && distance < 1)
            least = fmin(least, distance - radius_of(trace, agent) - radius_of(trace, other));
    }
    return least;
}

// At random, about 4.3 people fit on a square metre, and on a lattice 7.2.
static void overlapping_and_full_areas_are_filled_without_overlaps(void **state)
{
    static const char *const TABLES[] = {
        "name,count,spawn\na,110," SQUARE(2, 2, 8, 8) "\nb,110," SQUARE(2, 2, 8, 8) "\n",
        "name,count,spawn\na,190," SQUARE(2, 2, 8, 8) "\nb,25," SQUARE(2, 2, 4, 4) "\n",
        "name,count,radius,spawn\na,170,," SQUARE(2, 2, 8, 8) "\nb,3,0.4," SQUARE(2, 2, 8, 8) "\n",
        "name,count,radius,spawn\na,20,," SQUARE(2, 2, 8, 8) "\nb,8,0.4," SQUARE(-9, 2, 4, 4) "\n"};
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        set_scene(TABLES[i]);
        LoadedTrace trace = traced("");
        for (uint32_t agent = 0; agent < trace.agents; agent++) {
            const double far = i % 2 == 1 && constant_of(&trace, "population", agent) == 1 ? 4 : 8;
            assert_between(pose_at(&trace, 0, agent)->at.x,
                           i == 3 ? radius_of(&trace, agent) - 1e-4 : 2, far);
            assert_between(pose_at(&trace, 0, agent)->at.y, 2, far);
            assert_true(least_gap_to(&trace, 0, agent) > -1e-4);
        }
        loaded_trace_free(&trace);
    }
}

static void arrivals_have_exponential_gaps(void **state)
{
    set_scene("name,count,rate\na,3000,2\n");
    LoadedTrace trace = traced("");
    uint32_t long_gaps = 0;
    for (uint32_t agent = 1; agent < trace.agents; agent++)
        long_gaps += constant_of(&trace, "start_time", agent) -
                         constant_of(&trace, "start_time", agent - 1) >
                     0.5;
    assert_near(long_gaps / 3000.0, exp(-1), 0.03);
    const double last = constant_of(&trace, "start_time", 2999);
    assert_near(last, 1500, 90);
    loaded_trace_free(&trace);
    trace = traced("--seed 2");
    assert_true(constant_of(&trace, "start_time", 2999) != last);
    loaded_trace_free(&trace);
}

// Those who stand take up a third of the area for the whole run.
static void arrivals_last_the_run_and_enter_at_a_free_spot(void **state)
{
    static const char *const MODELS[] = {"walk", "personality", "village"};
    set_scene("name,count,rate,reaction_min,spawn\nstanding,8,,999," SQUARE(
        2, 2, 6, 6) "\n"
                    "arriving,,0.5,," SQUARE(2, 2, 6, 6) "\n");
    for (size_t i = 0; i < COUNT_OF(MODELS); i++) {
        char options[99];
        snprintf(options, sizeof options, "--set run.duration=60 --set run.model=%s", MODELS[i]);
        LoadedTrace trace = traced(options);
        assert_int_equal(values_of(&trace, 1, "speed").count, 30);
        assert_between(values_of(&trace, 1, "start_time").most, 45, 60);
        for (uint32_t agent = 8; agent < 38; agent++) {
            const size_t frame = first_frame_of(&trace, agent);
            assert_between(frame / 10.0 - constant_of(&trace, "start_time", agent), -1e-6, 0.1);
            assert_between(pose_at(&trace, frame, agent)->at.x, 2, 6);
            assert_true(least_gap_to(&trace, frame, agent) > -0.051);
        }
        loaded_trace_free(&trace);
    }
}

static void listed_people_belong_to_their_population(void **state)
{
    set_scene("name,count,speed\nstaff,3,1.5\nguests,,0.8\n");
    write_file("p.csv",
               "id,x,y,population,speed\n7,1,1,Staff,\n3,2,2,guests,\n4,3,3,guests,1\n5,4,4,,2\n");
    LoadedTrace trace = traced("--set crowd.people=p.csv");
    const double speeds[] = {1.5, 0.8, 1, 2, 1.5, 1.5};
    assert_int_equal(trace.agents, COUNT_OF(speeds));
    for (uint32_t agent = 0; agent < COUNT_OF(speeds); agent++)
        assert_near(constant_of(&trace, "speed", agent), speeds[agent], 1e-6);
    assert_true(isnan(constant_of(&trace, "population", 3)));
    assert_int_equal(trace.trace.header.ids[5], 9);
    loaded_trace_free(&trace);
    assert_refused(65,
                   "crowdrun run s.ini --set crowd.people=p.csv --set population.guests.count=1",
                   "'guests'", "lists 2");
    write_file("p.csv", "x,y,population\n1,1,stuff\n");
    assert_refused(65, "crowdrun run s.ini --set crowd.people=p.csv", "p.csv:2", "'staff'");
}

static void a_set_share_leaves_the_others_in_proportion(void **state)
{
    set_scene("name,share\na,0.2\nb,0.6\nolder adults,0.2\n");
    assert_sizes("--set population.A.Share=0.6", 60, 30, 10);
    assert_sizes("--set population.a.share=0 --set 'population.older adults.share=0.5'", 0, 50, 50);
    assert_sizes("--set population.a.count=4", 4, 72, 24);
    assert_refused(65,
                   "crowdrun run s.ini --set population.a.share=0.7 --set population.b.share=0.7",
                   "a 0.7, b 0.7");
    set_scene("name,count\na,10\nb,20\nc,10\n");
    assert_sizes("--set population.b.share=0.8", 4, 32, 4);
}

static void a_sweep_varies_cells_and_tables(void **state)
{
    set_scene("name,share,speed\nslow,0.5,0.5\nfast,0.5,1.5\n");
    write_file("other.csv", "name,count,speed\nslow,5,0.5\nfast,5,2\n");
    assert_int_equal(
        shell("cp s.ini w.ini && printf '[population]\\nslow.speed = 1\\n[sweep]\\nseeds = 1:2\\n"
              "crowd.populations = k.csv, other.csv\\npopulation.slow.share = 0:1:0.5\\n' >> w.ini "
              "&& "
              "crowdrun sweep w.ini -o w -j 1 --set run.duration=2")
            ->status,
        0);
    assert_int_equal(
        shell("crowdrun sweep w.ini -o w -j 1 --set run.duration=2 --set sweep.seeds=1:3")->status,
        0);
    assert_int_equal(shell("crowdrun verify $(ls w/*/*.h5 | tail -1)")->status, 0);
    Table runs = read_table("w/runs.csv");
    assert_int_equal(table_rows(&runs), 18);
    const char *const names[] = {"population.slow.share", "agents", "mean_speed"};
    double values[3][18] = {0};
    Error error;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t column = 0;
        assert_true(table_require(&runs, names[i], &column, &error) &&
                    table_numbers(&runs, column, values[i], &error));
    }
    for (size_t run = 0; run < 18; run++) {
        const bool is_other = run % 6 >= 3;
        const double share = values[0][run];
        assert_near(share, (double)(run % 3) / 2, 0);
        assert_near(values[1][run], is_other ? 10 : 100, 0);
        assert_near(values[2][run], share + (1 - share) * (is_other ? 2 : 1.5), 0.2);
    }
    table_free(&runs);
    assert_refused(65, "crowdrun sweep w.ini -o v --set sweep.population.slwo.speed=1,2", "'slwo'");
    assert_refused(65, "crowdrun sweep w.ini -o v --set sweep.population.fast.share=0.5",
                   "add up to");
}

static void what_cannot_be_used_gets_a_note(void **state)
{
    set_scene("name,count,radius,route,E,Speed SD\na,5,0.25,1.0,0.5,0.1\n");
    assert_null(strstr(run_ok("s.ini")->err, "is not used"));
    assert_mentions(run_ok("s.ini")->err, "k.csv: its traits have no effect on the walk model");
    assert_mentions(run_ok("s.ini --set motion.style=orca")->err, "its radii have no effect");
    assert_mentions(run_ok("s.ini --set run.model=village")->err, "its routes have no effect");
    assert_mentions(run_ok("s.ini --set run.model=basic")->err, "its routes have no effect");
    assert_mentions(run_ok("s.ini --set run.model=audience")->err,
                    "crowd.populations has no effect");
}

static void the_street_divides_its_characters(void **state)
{
    set_scene("name,share,speed,rate\na,0.3,0.7,1\nb,0.7,1.6,\n");
    assert_mentions(
        run_ok("%s/configs/street/low.ini -o t.h5 --set crowd.populations=k.csv", project_root())
            ->err,
        "its rates have no effect");
    assert_int_equal(shell("crowdrun verify t.h5")->status, 0);
    LoadedTrace trace = loaded_trace_read("t.h5");
    assert_true(isnan(constant_of(&trace, "population", 0)));
    assert_int_equal(values_of(&trace, 0, "speed").count, 3);
    assert_near(values_of(&trace, 1, "speed").mean, 1.6, 1e-6);
    loaded_trace_free(&trace);
}

static void a_large_body_does_not_pass_a_gap_that_is_too_narrow(void **state)
{
    set_scene("name,count,radius,spawn\nwide,1,0.35," SQUARE(15, 1, 18, 4) "\n");
    write_file("g.wkt", "POLYGON ((0 0, 20 0, 20 2, 20.1 2, 20.1 0, 40 0, 40 20, 20.1 20, 20.1 "
                        "2.66, 20 2.66, 20 20, 0 20, 0 0))");
    const Printed *output = run_ok("s.ini --set run.duration=99");
    assert_string_equal(words_of(output, "status"), "stalled");
    assert_mentions(output->err,
                    "population 'wide': its radius of 0.35 m is too large for the gap of 0.66 m");
    output = run_ok("s.ini --set run.duration=99 --set population.wide.radius=0.33");
    assert_string_equal(words_of(output, "status"), "finished");
}

static void a_sweep_varies_routes(void **state)
{
    set_scene("name,count\nolder adults,4\n");
    write_file("e.wkt", END "\nPOLYGON ((0 0, 1 0, 1 20, 0 20, 0 0))");
    assert_int_equal(
        shell("crowdrun sweep s.ini -o r -j 1 --set run.duration=200 --set 'sweep.population.older "
              "adults.route=1,2' && "
              "crowdrun sweep r/experiment.ini -o again -j 1 && cmp r/runs.csv again/runs.csv")
            ->status,
        0);
    const Printed *output = shell("statsreport describe r/runs.csv --format csv --measure exit_2 "
                                  "--where 'population.older adults.route=2' | grep ,mean,");
    assert_mentions(output->out, ",4\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_and_shares_give_the_sizes),
        cmocka_unit_test(any_shares_divide_the_crowd_to_within_one),
        cmocka_unit_test(a_bad_table_is_refused_by_name),
        cmocka_unit_test(draws_have_the_stated_means_and_spreads),
        cmocka_unit_test(one_population_leaves_the_draws_of_another_alone),
        cmocka_unit_test(overlapping_and_full_areas_are_filled_without_overlaps),
        cmocka_unit_test(arrivals_have_exponential_gaps),
        cmocka_unit_test(arrivals_last_the_run_and_enter_at_a_free_spot),
        cmocka_unit_test(listed_people_belong_to_their_population),
        cmocka_unit_test(a_set_share_leaves_the_others_in_proportion),
        cmocka_unit_test(a_sweep_varies_cells_and_tables),
        cmocka_unit_test(a_sweep_varies_routes),
        cmocka_unit_test(what_cannot_be_used_gets_a_note),
        cmocka_unit_test(the_street_divides_its_characters),
        cmocka_unit_test(a_large_body_does_not_pass_a_gap_that_is_too_narrow),
    };
    return RUN_TESTS(tests);
}
