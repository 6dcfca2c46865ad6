// The shipped city: its switches, its formations, and its metrics worked out again from the trace.
#include "support/loaded_trace.h"

#define CITY "\"$ROOT/configs/personality/city.ini\""

static void each_feature_can_be_switched_off_alone(void **state)
{
    const char *const switches[] = {"formations", "exploration", "expression"};
    const char *const signs[] = {"time_in_groups", "random_choices", "expression_rate"};
    for (int off = 0; off < 3; off++) {
        const Printed *output =
            run_ok(CITY " --set run.duration=120 --set personality.%s=false", switches[off]);
        for (int i = 0; i < 3; i++)
            assert_int_equal(number_of(output, signs[i]) == 0, i == off);
    }
    const Printed basic = *run_ok(CITY " --set run.duration=120 --set run.model=basic");
    const Printed *all_off =
        run_ok(CITY " --set run.duration=120 --set personality.formations=no --set "
                    "personality.exploration=no --set personality.expression=no");
    assert_string_equal(strstr(all_off->out, "\nseed"), strstr(basic.out, "\nseed"));
}

static void basic_and_personality_share_their_starts_and_traits(void **state)
{
    run_ok(CITY " --set run.duration=1 --seed 5 -o p.h5");
    run_ok(CITY " --set run.duration=1 --seed 5 --set run.model=basic -o b.h5");
    LoadedTrace with = loaded_trace_read("p.h5");
    LoadedTrace without = loaded_trace_read("b.h5");
    for (uint32_t agent = 0; agent < 100; agent++) {
        assert_near(distance_between(pose_at(&with, 0, agent)->at, pose_at(&without, 0, agent)->at),
                    0, 0);
        assert_near(constant_of(&with, "speed", agent), constant_of(&without, "speed", agent), 0);
        assert_near(constant_of(&with, "A", agent), constant_of(&without, "A", agent), 0);
    }
    loaded_trace_free(&with);
    loaded_trace_free(&without);
}

static void a_people_file_gives_the_traits(void **state)
{
    write_file(
        "p.csv",
        "ID;Openness;C;E;A;N;remark\n7;0;1;1;1;1;a\n3;0;1;1;1;1;b\n2000000000;0;1;1;1;0,5;c\n");
    const Printed *output = run_ok(CITY " --set crowd.people=p.csv -o t.h5");
    assert_mentions(output->err, "'remark' is not used");
    assert_near(number_of(output, "random_choices"), 0, 0);
    LoadedTrace run = loaded_trace_read("t.h5");
    assert_memory_equal(run.trace.header.ids, ((int32_t[]){7, 3, 2000000000}), 3 * sizeof(int32_t));
    assert_near(constant_of(&run, "N", 2), 0.5, 0);
    for (size_t frame = 0; frame < run.frames; frame++) {
        const int action = pose_at(&run, frame, 0)->action;
        assert_true(action <= 1 || action % 2 == 0); // only the high poles
    }
    loaded_trace_free(&run);
}

typedef struct {
    const char *name;
    int size;
    Point slots[4]; // right, forward
} ReportedValue;

static const ReportedValue FIGURES[] = {
    {"abreast", 2, {{-0.4, 0}, {0.4, 0}}},
    {"couple_in_file", 2, {{0, 0}, {0, -1}}},
    {"three_in_file", 3, {{0, 0}, {0, -1}, {0, -2}}},
    {"diagonal", 3, {{0, 0}, {0.6, -0.8}, {1.2, -1.6}}},
    {"v", 3, {{-0.75, 0}, {0.75, 0}, {0, -0.35}}},
    {"square", 4, {{-0.4, 0}, {0.4, 0}, {-0.4, -1}, {0.4, -1}}},
};

// The farthest that any slot is from a member, with the figure centred on the group and facing its
// way.
static double misfit(const LoadedTrace *run, size_t frame, const Event *form,
                     const ReportedValue *figure, double *speed)
{
    Point centre = {0};
    Point way = {0};
    Point middle = {0};
    for (int i = 0; i < figure->size; i++) {
        const Point now = pose_at(run, frame, (uint32_t)form->agents[i])->at;
        const Point before = pose_at(run, frame - 10, (uint32_t)form->agents[i])->at;
        centre = (Point){centre.x + now.x / figure->size, centre.y + now.y / figure->size};
        way = (Point){way.x + (now.x - before.x) / figure->size,
                      way.y + (now.y - before.y) / figure->size};
        middle = (Point){middle.x + figure->slots[i].x / figure->size,
                         middle.y + figure->slots[i].y / figure->size};
    }
    *speed = hypot(way.x, way.y);
    double worst = 0;
    for (int s = 0; s < figure->size; s++) {
        const double right = (figure->slots[s].x - middle.x) / *speed;
        const double forward = (figure->slots[s].y - middle.y) / *speed;
        const Point slot = {centre.x + right * way.y + forward * way.x,
                            centre.y - right * way.x + forward * way.y};
        double nearest = INFINITY;
        for (int i = 0; i < figure->size; i++)
            nearest =
                fmin(nearest,
                     distance_between(slot, pose_at(run, frame, (uint32_t)form->agents[i])->at));
        worst = fmax(worst, nearest);
    }
    return worst;
}

static void check_figure(const LoadedTrace *run, const ReportedValue *figure)
{
    double samples = 0;
    double in_shape = 0;
    double total_speed = 0;
    for (const Event *form = run->events; form < run->events + run->trace.event_count; form++) {
        if (!event_is(run, form, "form") ||
            strcmp(run->trace.header.event_details[form->detail], figure->name) != 0)
            continue;
        const size_t first = (size_t)lround(form->time * 10);
        const uint32_t leader = (uint32_t)form->agents[0];
        for (size_t frame = first + 10;
             frame < run->frames &&
             pose_at(run, frame, leader)->group == pose_at(run, first, leader)->group;
             frame += 10) {
            double speed = 0;
            if (pose_at(run, frame, leader)->action != 0)
                continue;
            samples++;
            if (misfit(run, frame, form, figure, &speed) < 0.2 && speed > 0) {
                in_shape++;
                total_speed += speed;
            }
        }
    }
    require(samples > 300 && in_shape / samples > 0.7, "%s holds in %g of %g seconds", figure->name,
            in_shape, samples);
    assert_near(total_speed / in_shape, 1.26 - 0.04 * figure->size, 0.03);
}

static void all_six_formations_hold_their_shape_and_speed(void **state)
{
    run_ok(CITY " --set run.duration=1200 -o t.h5");
    LoadedTrace run = loaded_trace_read("t.h5");
    for (size_t i = 0; i < COUNT_OF(FIGURES); i++)
        check_figure(&run, &FIGURES[i]);
    assert_between(least_wall_distance(&run), 0.198, INFINITY);
    assert_between(longest_stuck(&run), 0, 20);
    loaded_trace_free(&run);
}

static double nearest_other(const LoadedTrace *run, size_t frame, uint32_t agent)
{
    double nearest = INFINITY;
    for (uint32_t other = 0; other < run->agents; other++) {
        if (other != agent)
            nearest = fmin(nearest, distance_between(pose_at(run, frame, agent)->at,
                                                     pose_at(run, frame, other)->at));
    }
    return nearest;
}

static void check_motion_metrics(const LoadedTrace *run, const Printed *summary)
{
    double grouped = 0;
    double idle = 0;
    double walked = 0;
    double nearest = 0;
    double overlaps = 0;
    for (size_t frame = 0; frame + 1 < run->frames; frame++) {
        for (uint32_t agent = 0; agent < run->agents; agent++) {
            const AgentPose *pose = pose_at(run, frame, agent);
            grouped += pose->group >= 0;
            idle += pose->action != 0;
            walked += distance_between(pose->at, pose_at(run, frame + 1, agent)->at);
            nearest += frame % 10 == 0 ? nearest_other(run, frame, agent) : 0;
            overlaps += nearest_other(run, frame, agent) < 0.35;
        }
    }
    const double steps = number_of(summary, "agent_steps");
    assert_near(steps, (double)(run->frames - 1) * run->agents, 0);
    assert_near(number_of(summary, "time_in_groups"), grouped / steps, 1e-12);
    assert_near(number_of(summary, "time_at_stops"), idle / steps, 1e-12);
    assert_near(number_of(summary, "distance"), walked / run->agents, 0.01);
    assert_near(number_of(summary, "mean_speed"), walked / steps * 10, 1e-4);
    assert_near(number_of(summary, "nearest_neighbour_distance"), nearest / steps * 10, 1e-4);
    assert_near(number_of(summary, "overlaps") * steps, overlaps, 2.1);
}

static void check_event_metrics(const LoadedTrace *run, const Printed *summary)
{
    double visits[25] = {0};
    bool visited[40][25] = {0};
    bool shown[40][32] = {0};
    int last_two[40][2];
    memset(last_two, -1, sizeof last_two);
    double all_visits = 0;
    double distinct = 0;
    double kinds = 0;
    double choices = 0;
    double backtracks = 0;
    double expressions = 0;
    for (const Event *event = run->events; event < run->events + run->trace.event_count; event++) {
        const int first = event->agents[0];
        if (event_is(run, event, "choose")) {
            choices++;
            backtracks += event->place == last_two[first][1];
        } else if (event_is(run, event, "express")) {
            expressions++;
            kinds += !shown[first][event->detail];
            shown[first][event->detail] = true;
        }
        for (int i = 0; i < EVENT_AGENTS && event->agents[i] != NOBODY &&
                        (event_is(run, event, "stop") || event_is(run, event, "pass"));
             i++) {
            const int agent = event->agents[i];
            visits[event->place]++;
            all_visits++;
            distinct += !visited[agent][event->place];
            visited[agent][event->place] = true;
            last_two[agent][1] = last_two[agent][0];
            last_two[agent][0] = event->place;
        }
    }
    double entropy = 0;
    for (int i = 0; i < 25; i++)
        entropy -= visits[i] > 0 ? visits[i] / all_visits * log2(visits[i] / all_visits) : 0;
    assert_near(number_of(summary, "visit_entropy"), entropy, 1e-12);
    assert_near(number_of(summary, "waypoint_coverage"), distinct / (40 * 25), 1e-12);
    assert_near(number_of(summary, "backtracking"), backtracks / choices, 1e-12);
    assert_near(number_of(summary, "expression_variety"), kinds / 40, 1e-12);
    assert_near(number_of(summary, "expression_rate") * number_of(summary, "time_at_stops") * 40 *
                    10,
                expressions, 1e-6);
}

static void the_metrics_follow_from_the_trace(void **state)
{
    const Printed summary = *run_ok(CITY " --set crowd.agents=40 -o t.h5");
    LoadedTrace run = loaded_trace_read("t.h5");
    check_motion_metrics(&run, &summary);
    check_event_metrics(&run, &summary);
    loaded_trace_free(&run);
}

// Of all the frames that members of groups spend standing, the share within 45 degrees.
static double share_facing_the_centre(const char *path)
{
    LoadedTrace run = loaded_trace_read(path);
    double standing = 0;
    double facing = 0;
    for (size_t frame = 0; frame < run.frames; frame += 5) {
        for (uint32_t agent = 0; agent < run.agents; agent++) {
            const AgentPose *own = pose_at(&run, frame, agent);
            if (own->group < 0 || own->action == 0)
                continue;
            Point way = {0, 0};
            for (uint32_t other = 0; other < run.agents; other++) {
                const AgentPose *pose = pose_at(&run, frame, other);
                if (pose->group == own->group)
                    way = (Point){way.x + pose->at.x - own->at.x, way.y + pose->at.y - own->at.y};
            }
            standing++;
            facing += fabs(remainder(atan2(way.y, way.x) * 180 / M_PI - own->heading, 360)) < 45;
        }
    }
    loaded_trace_free(&run);
    assert_between(standing, 1000, INFINITY);
    return facing / standing;
}

static void standing_groups_face_their_centre_from_edition_2_on(void **state)
{
    for (int seed = 1; seed <= 3; seed++) {
        run_ok(CITY " --set run.duration=300 --seed %d -o t.h5", seed);
        assert_between(share_facing_the_centre("t.h5"), 0.9, 1);
    }
    run_ok(CITY " --set run.duration=300 --set run.edition=1 -o t.h5");
    assert_between(share_facing_the_centre("t.h5"), 0.1, 0.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_feature_can_be_switched_off_alone),
        cmocka_unit_test(basic_and_personality_share_their_starts_and_traits),
        cmocka_unit_test(a_people_file_gives_the_traits),
        cmocka_unit_test(all_six_formations_hold_their_shape_and_speed),
        cmocka_unit_test(standing_groups_face_their_centre_from_edition_2_on),
        cmocka_unit_test(the_metrics_follow_from_the_trace),
    };
    return RUN_TESTS(tests);
}
