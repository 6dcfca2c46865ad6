// The time above a density, against counting at every cell and against areas from geometry.
#include "engine/measures/congestion_meter.h"
#include "support/testing.h"

static void on_open_floor_it_is_a_count_in_a_circle(void **state)
{
    enum { PEOPLE = 80, FRAMES = 6, SIDE = 20 };
    for (uint32_t seed = 0; seed < 20; seed++) {
        Random random = random_stream(seed, 0, 0);
        const Point low = seed % 2 == 0 ? (Point){-5, -5} : (Point){512003, 5403001};
        const Polyline no_plan = {0};
        CongestionMeter *meter = congestion_meter_create(&no_plan, FRUIN_CONGESTED_DENSITY);
        double expected[SIDE][SIDE] = {0};
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            double x[PEOPLE];
            double y[PEOPLE];
            for (size_t i = 0; i < PEOPLE; i++) {
                x[i] = low.x + uniform_between(&random, 1, 9);
                y[i] = low.y + uniform_between(&random, 1, 9);
            }
            congestion_meter_add_frame(meter, &(FlowMeterFrame){frame, PEOPLE, NULL, x, y}, 0.5);
            for (int cell = 0; cell < SIDE * SIDE; cell++) {
                const int row = cell / SIDE;
                int count = 0;
                for (size_t i = 0; i < PEOPLE; i++)
                    count += hypot(x[i] - low.x - 0.25 - 0.5 * (cell % SIDE),
                                   y[i] - low.y - 0.25 - 0.5 * row) <= 1;
                expected[row][cell % SIDE] += count >= 7 ? 0.5 : 0; // 2.15 times pi is 6.75
            }
        }
        Pool pool = {0};
        const CongestionReading reading = congestion_meter_read(meter, &pool);
        assert_true(reading.count > 0);
        for (size_t i = 0; i < reading.count; i++) {
            const CongestedCell cell = reading.cells[i];
            expected[(int)(2 * (cell.centre.y - low.y))][(int)(2 * (cell.centre.x - low.x))] -=
                cell.seconds;
        }
        for (int cell = 0; cell < SIDE * SIDE; cell++)
            assert_near(expected[cell / SIDE][cell % SIDE], 0, 0);
        congestion_meter_destroy(meter);
        pool_free(&pool);
    }
}

static void a_wall_hides_people_and_floor(void **state)
{
    // A corridor 0.5 m wide, with a room behind its thin wall.
    Pool pool = {0};
    Polyline plan;
    Error error;
    assert_true(polyline_parse_area(
        "plan",
        "MULTIPOLYGON (((0 0, 20 0, 20 0.5, 0 0.5, 0 0)), ((0 0.55, 20 0.55, 20 9, 0 9, 0 0.55)))",
        &pool, &plan, &error));
    CongestionMeter *meter = congestion_meter_create(&plan, 1);
    const double x[] = {9.4, 9.8, 10.25, 10.7, 11.1};
    const double y[] = {0.25, 0.25, 0.25, 0.25, 0.25};
    congestion_meter_add_frame(meter, &(FlowMeterFrame){0, COUNT_OF(x), NULL, x, y}, 2);
    const CongestionReading reading = congestion_meter_read(meter, &pool);
    const double band = 2 * (0.25 * sqrt(1 - 0.25 * 0.25) + asin(0.25)); // of the unit circle
    assert_near(reading.peak_density, 5 / band, 0.01 * 5 / band);
    assert_int_equal(reading.count, 5); // from x = 9.25 to 11.25, three or more are in reach
    for (size_t i = 0; i < reading.count; i++)
        assert_near(reading.cells[i].centre.y, 0.25, 0);
    congestion_meter_destroy(meter);
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_open_floor_it_is_a_count_in_a_circle),
        cmocka_unit_test(a_wall_hides_people_and_floor),
    };
    return RUN_TESTS(tests);
}
