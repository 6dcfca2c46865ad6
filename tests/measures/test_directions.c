// Crossings by direction, and meters that share their positions.
#include "engine/measures/flow_meter.h"
#include "support/testing.h"

static Polyline line_of(const char *wkt, Pool *pool)
{
    Polyline line;
    Error error;
    require(polyline_parse_line("line", wkt, pool, &line, &error), "%s", error.message);
    return line;
}

static FlowMeter *meter_over(const Polyline *area, const Polyline *line, uint32_t people)
{
    return flow_meter_create(
        &(FlowMeterSetup){area, line, 10, INT32_MIN, INT32_MAX, .frame_step = 2}, people);
}

// One person, a point a frame.
static void check_walk(const char *wkt, const Point *points, size_t count, double rightward,
                       double leftward)
{
    Pool pool = {0};
    const Polyline line = line_of(wkt, &pool);
    FlowMeter *meter = meter_over(NULL, &line, 1);
    for (size_t i = 0; i < count; i++)
        flow_meter_add_frame(
            meter, &(FlowMeterFrame){(int32_t)i, 1, &(uint32_t){0}, &points[i].x, &points[i].y});
    const FlowReading reading = flow_meter_read(meter);
    assert_near(reading.crossings, 1, 0);
    assert_near(reading.crossings_towards[CROSSING_RIGHTWARD], rightward, 0);
    assert_near(reading.crossings_towards[CROSSING_LEFTWARD], leftward, 0);
    flow_meter_destroy(meter);
    pool_free(&pool);
}

static void a_return_counts_and_jostling_does_not(void **state)
{
    const char *up = "LINESTRING (0 -5, 0 5)";
    check_walk(up, (Point[]){{-1, 0}, {0, 0}, {0, 0}, {1, 0}}, 4, 1, 0);
    check_walk("LINESTRING (0 5, 0 -5)", (Point[]){{-1, 0}, {1, 0}}, 2, 0, 1);
    check_walk(up, (Point[]){{-2, 0}, {0.3, 0}, {-0.2, 0}, {0.9, 0}, {-0.1, 0}, {3, 0}}, 6, 1, 0);
    check_walk(up, (Point[]){{-2, 0}, {1.1, 0}, {0.1, 0}, {-2, 0}, {2, 0}, {-2, 0}}, 6, 1, 1);
    // Out through the tip of a sharp bend, where one segment alone would give the wrong side.
    check_walk("LINESTRING (-5 -1, 0 0, -5 1)", (Point[]){{-0.5, -0.05}, {0.5, 0.3}}, 2, 1, 0);
    check_walk("LINESTRING (-5 -1, 0 0, -5 1)", (Point[]){{-0.5, 0.05}, {0.5, -0.3}}, 2, 1, 0);
}

// Two streams pass through a line at any angle, one person every 4 frames and one every 10.
static void opposed_streams_have_their_own_flows_at_any_angle(void **state)
{
    enum { EACH = 12, PEOPLE = 2 * EACH };
    for (uint32_t seed = 0; seed < 50; seed++) {
        Random random = random_stream(seed, 0, 0);
        const double angle = uniform_between(&random, 0, 2 * M_PI);
        const Point along = {cos(angle), sin(angle)};
        Pool pool = {0};
        const Polyline line = line_of(
            pool_print(&pool, "LINESTRING (0 0, %.17g %.17g)", 4 * along.x, 4 * along.y), &pool);
        FlowMeter *meter = meter_over(NULL, &line, PEOPLE);
        uint32_t people[PEOPLE];
        double lanes[PEOPLE];
        for (uint32_t i = 0; i < PEOPLE; i++) {
            people[i] = i;
            lanes[i] = uniform_between(&random, 0.1, 3.9);
        }
        for (int32_t frame = 0; frame < 150; frame++) {
            double x[PEOPLE];
            double y[PEOPLE];
            for (uint32_t i = 0; i < PEOPLE; i++) {
                const double right =
                    i < EACH ? 0.1 * (frame - 5.5 - 4 * i) : -0.1 * (frame - 5.5 - 10 * (i - EACH));
                x[i] = lanes[i] * along.x + right * along.y;
                y[i] = lanes[i] * along.y - right * along.x;
            }
            flow_meter_add_frame(meter, &(FlowMeterFrame){frame, PEOPLE, people, x, y});
        }
        const FlowReading reading = flow_meter_read(meter);
        assert_near(reading.crossings_towards[CROSSING_RIGHTWARD], EACH, 0);
        assert_near(reading.flow_towards[CROSSING_RIGHTWARD], 2.5, 1e-12);
        assert_near(reading.flow_towards[CROSSING_LEFTWARD], 1, 1e-12);
        Text notes = {0};
        flow_meter_note_few_crossings(meter, "it", &notes);
        assert_int_equal(notes.length, 0);
        flow_meter_destroy(meter);
        pool_free(&pool);
    }
}

static void an_attached_meter_reads_as_one_of_its_own(void **state)
{
    enum { PEOPLE = 30 };
    Pool pool = {0};
    Polyline area;
    Error error;
    assert_true(
        polyline_parse_area("area", "POLYGON ((-2 -2, 2 -2, 2 1, -2 -2))", &pool, &area, &error));
    const Polyline line = line_of("LINESTRING (-3 0, 0 1, 3 0)", &pool);
    const Polyline other = line_of("LINESTRING (0 -3, 0 3)", &pool);
    FlowMeter *first = meter_over(NULL, &other, PEOPLE);
    const FlowMeter *attached = flow_meter_attach(first, &area, &line);
    FlowMeter *alone = meter_over(&area, &line, PEOPLE);
    Random random = random_stream(7, 0, 0);
    uint32_t people[PEOPLE];
    double x[PEOPLE] = {0};
    double y[PEOPLE] = {0};
    for (int32_t frame = 0; frame < 200; frame++) {
        for (uint32_t i = 0; i < PEOPLE; i++) {
            people[i] = i;
            x[i] += uniform_between(&random, -0.4, 0.4);
            y[i] += uniform_between(&random, -0.4, 0.4);
        }
        flow_meter_add_frame(first, &(FlowMeterFrame){frame, PEOPLE, people, x, y});
        flow_meter_add_frame(alone, &(FlowMeterFrame){frame, PEOPLE, people, x, y});
    }
    const FlowReading readings[] = {flow_meter_read(attached), flow_meter_read(alone)};
    assert_true(readings[0].crossings > 5 && readings[0].area_speed > 0);
    assert_memory_equal(&readings[0], &readings[1], sizeof(FlowReading));
    flow_meter_destroy(first);
    flow_meter_destroy(alone);
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_return_counts_and_jostling_does_not),
        cmocka_unit_test(opposed_streams_have_their_own_flows_at_any_angle),
        cmocka_unit_test(an_attached_meter_reads_as_one_of_its_own),
    };
    return RUN_TESTS(tests);
}
