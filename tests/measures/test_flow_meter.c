// The flow meter against worked cases, and against the definitions applied naively with GEOS's
// geometry.
#include "engine/measures/flow_meter.h"
#include "math/geometry/orientation.h"
#include "support/oracle.h"

#define GATE "LINESTRING (0 -1, 0 1)"

enum { PEOPLE = 12, FRAMES = 40 };

typedef struct {
    int32_t first_frame;
    bool is_present[PEOPLE][FRAMES];
    Point at[PEOPLE][FRAMES];
} SampleCrowd;

static Pool pool;

static const Polyline *parsed(const char *wkt)
{
    Polyline *polyline = POOL_NEW(&pool, Polyline, 1);
    Error error;
    require((*wkt == 'L' ? polyline_parse_line : polyline_parse_area)("wkt", wkt, &pool, polyline,
                                                                      &error),
            "%s", error.message);
    return polyline;
}

static FlowMeterSetup open_setup(const char *area, const char *line)
{
    return (FlowMeterSetup){area != NULL ? parsed(area) : NULL,
                            line != NULL ? parsed(line) : NULL,
                            .fps = 1,
                            .first_frame = INT32_MIN,
                            .last_frame = INT32_MAX,
                            .frame_step = 1,
                            .keeps_series = true};
}

static FlowMeter *flow_meter_of(const SampleCrowd *crowd, FlowMeterSetup setup)
{
    FlowMeter *flow_meter = flow_meter_create(&setup, PEOPLE);
    for (int32_t f = 0; f < FRAMES; f++) {
        uint32_t people[PEOPLE];
        double x[PEOPLE];
        double y[PEOPLE];
        uint32_t count = 0;
        for (uint32_t turn = 0; turn < PEOPLE; turn++) {
            const uint32_t person = (turn + (uint32_t)f) % PEOPLE;
            people[count] = person;
            x[count] = crowd->at[person][f].x;
            y[count] = crowd->at[person][f].y;
            count += crowd->is_present[person][f];
        }
        flow_meter_add_frame(flow_meter,
                             &(FlowMeterFrame){crowd->first_frame + f, count, people, x, y});
    }
    return flow_meter;
}

static FlowReading reading_of(const SampleCrowd *crowd, FlowMeterSetup setup)
{
    FlowMeter *flow_meter = flow_meter_of(crowd, setup);
    const FlowReading reading = flow_meter_read(flow_meter);
    flow_meter_destroy(flow_meter);
    return reading;
}

// Along y = 0, a frame for each x.
#define WALK(crowd, person, start, ...)                                                            \
    add_walk(crowd, person, start, (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))
static SampleCrowd *add_walk(SampleCrowd *crowd, size_t person, size_t start, const double *x,
                             size_t count)
{
    for (size_t i = 0; i < count; i++) {
        crowd->is_present[person][start + i] = true;
        crowd->at[person][start + i] = (Point){x[i], 0};
    }
    return crowd;
}

static void assert_crosses_once(const SampleCrowd *crowd, double frame)
{
    const FlowReading reading = reading_of(crowd, open_setup(NULL, GATE));
    assert_near(reading.crossings, 1, 0);
    assert_near(reading.first_crossing, frame, 0);
    assert_true(isnan(reading.flow) && isnan(reading.density) && isnan(reading.area_speed));
}

static void a_person_crosses_once_on_leaving_the_line(void **state)
{
    assert_crosses_once(WALK(&(SampleCrowd){0}, 0, 0, 2, 1, 0, 0, 0, -1, -2), 5);
    assert_crosses_once(WALK(&(SampleCrowd){0}, 0, 0, 2, 1, -1, 1, -1, -2), 2);
    assert_crosses_once(WALK(&(SampleCrowd){0}, 0, 0, 3, 2, 1, -1), 3);
    assert_crosses_once(WALK(&(SampleCrowd){0}, 0, 0, 1, 0, 1), 2);
    assert_crosses_once(WALK(&(SampleCrowd){0}, 0, 0, 1, 5e-6, -1), 2);
    assert_near(
        reading_of(WALK(&(SampleCrowd){0}, 0, 0, 2, 1, 0), open_setup(NULL, GATE)).crossings, 0, 0);
}

// As in PedPy.
static void passing_the_line_during_a_gap_is_no_crossing(void **state)
{
    SampleCrowd crowd = {0};
    WALK(WALK(&crowd, 0, 0, 2, 1), 0, 9, -1, -2);
    WALK(WALK(&crowd, 1, 0, 2, 1), 1, 9, -1, 1);
    assert_crosses_once(&crowd, 10);
    FlowMeter *flow_meter = flow_meter_of(&crowd, open_setup(NULL, GATE));
    assert_int_equal(flow_meter_unseen_crossings(flow_meter), 1);
    flow_meter_destroy(flow_meter);
}

static void tracks_that_end_a_step_short_of_the_line_are_counted(void **state)
{
    SampleCrowd crowd = {0};
    WALK(&crowd, 0, 0, 2.5, 1.5, 0.5);
    WALK(&crowd, 1, 10, -2.1, -1.1);
    WALK(&crowd, 2, 10, 2, 1, 0);
    // None of these counts.
    WALK(&crowd, 3, 0, 2.5, 1.5);                  // too far
    WALK(&crowd, 4, 0, 0.1, 0.5);                  // heading away
    WALK(&crowd, 5, 0, 1, -1.5, -0.5);             // has crossed
    WALK(&crowd, 6, 0, 0.1);                       // has no step
    WALK(WALK(&crowd, 7, 0, 3), 7, 9, 1);          // too far, at its pace
    WALK(WALK(&crowd, 8, 0, 1), 8, 9, -1.5, -0.5); // passed during a gap
    WALK(&crowd, 9, 20, 1.5, 0.5);                 // ends with the file
    WALK(&crowd, 10, 0, 1.5, 0.5);                 // passes beside the line
    crowd.at[10][0].y = crowd.at[10][1].y = 2;
    const int32_t cases[][4] = {
        {INT32_MIN, INT32_MAX, 1, 3}, {INT32_MIN, INT32_MAX, 5, 3}, {3, 30, 1, 2}, {0, 9, 1, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FlowMeterSetup setup = open_setup(NULL, GATE);
        setup.first_frame = cases[i][0];
        setup.last_frame = cases[i][1];
        setup.frame_step = (uint32_t)cases[i][2];
        FlowMeter *flow_meter = flow_meter_of(&crowd, setup);
        assert_int_equal(flow_meter_tracks_ending_short(flow_meter), cases[i][3]);
        flow_meter_destroy(flow_meter);
    }
}

static void the_flow_leaves_out_trimmed_crossings(void **state)
{
    SampleCrowd crowd = {0};
    const size_t starts[] = {0, 10, 12, 14, 30};
    for (size_t person = 0; person < COUNT_OF(starts); person++)
        WALK(&crowd, person, starts[person], 1, -1);
    FlowMeterSetup setup = open_setup(NULL, GATE);
    assert_near(reading_of(&crowd, setup).flow, 4.0 / 30, 1e-15);
    setup.trim = 1;
    assert_near(reading_of(&crowd, setup).flow, 0.5, 0);
    assert_near(reading_of(&crowd, setup).specific_flow, 0.25, 0);
    assert_near(reading_of(&crowd, setup).crossings, 5, 0);
    for (setup.trim = 2; setup.trim < 5; setup.trim++)
        assert_true(isnan(reading_of(&crowd, setup).flow));
}

static void density_counts_empty_frames_only_between_the_first_and_last_rows(void **state)
{
    SampleCrowd crowd = {0};
    WALK(WALK(&crowd, 0, 5, 1, 1, 2), 1, 12, 0, 1, 1);
    FlowMeterSetup setup = open_setup("POLYGON ((0 -1, 2 -1, 2 1, 0 1, 0 -1))", NULL);
    assert_near(reading_of(&crowd, setup).density, 4.0 / 10 / 4, 1e-15);
    setup.first_frame = 13;
    setup.last_frame = 1000;
    assert_near(reading_of(&crowd, setup).density, 0.25, 0);
    setup.first_frame = 15;
    assert_true(isnan(reading_of(&crowd, setup).density));
    assert_true(isnan(reading_of(&(SampleCrowd){0}, setup).mean_speed));
}

// Whole numbers of 2^-52 near 1, whose determinant 64-bit integers give exactly.
static void sides_are_exact_where_doubles_round(void **state)
{
    Random random = random_stream(1, 0, 0);
    for (int trial = 0; trial < 20000; trial++) {
        const int64_t x = 1 + random_below(&random, 1U << 29);
        const int64_t y = 1 + random_below(&random, 1U << 29);
        const int64_t far_x = 2 * x + random_below(&random, 2);
        const int64_t far_y = trial % 2 == 0 ? 2 * y : far_x * y / x;
        const int64_t determinant = x * far_y - y * far_x;
        assert_int_equal(side_of((Point){1, 1}, (Point){1 + ldexp(x, -52), 1 + ldexp(y, -52)},
                                 (Point){1 + ldexp(far_x, -52), 1 + ldexp(far_y, -52)}),
                         (determinant > 0) - (determinant < 0));
    }
    assert_int_equal(side_of((Point){0.5, nextafter(0.5, 1)}, (Point){12, 12}, (Point){24, 24}), 1);
}

// Each coordinate lies on a half-metre lattice, so that people often stand on an edge or a corner.
static SampleCrowd random_crowd(Random *random, Point origin)
{
    SampleCrowd crowd = {.first_frame = (int32_t)random_below(random, 100) - 50};
    const double presence = uniform_between(random, 0.05, 1);
    for (size_t person = 0; person < PEOPLE; person++) {
        Point at = {origin.x + random_below(random, 7), origin.y + random_below(random, 7)};
        for (size_t f = 2; f < FRAMES - 2; f++) {
            at.x += 0.5 * random_below(random, 3) - 0.5;
            at.y += 0.5 * random_below(random, 3) - 0.5;
            crowd.at[person][f] = at;
            crowd.is_present[person][f] = random_uniform(random) < presence;
        }
    }
    return crowd;
}

static const char *moved_ring(const double *xy, size_t count, Point origin)
{
    const char *text = "(";
    for (size_t i = 0; i < count; i += 2)
        text = pool_print(&pool, "%s%.1f %.1f%s", text, origin.x + xy[i], origin.y + xy[i + 1],
                          i + 2 < count ? ", " : ")");
    return text;
}

typedef struct {
    const Oracle *area, *line;
    FlowMeterSetup setup;
    AreaCount tallies[FRAMES];
    double speed_sum, speed_count;
    int32_t crossed_at[PEOPLE]; // an index into the frames, or 0
} NaiveReading;

static void measure_naively(NaiveReading *naive, const SampleCrowd *crowd, size_t person)
{
    const Point *at = crowd->at[person];
    const size_t k = naive->setup.frame_step;
    int32_t rows[FRAMES];
    size_t count = 0;
    for (int32_t f = 0; f < FRAMES; f++) {
        if (crowd->is_present[person][f])
            rows[count++] = f;
    }
    for (size_t i = 0; i < count; i++) {
        const Point here = at[rows[i]];
        const bool is_inside =
            oracle_contains(naive->area, here) && oracle_clearance(naive->area, here, here) > 1e-7;
        naive->tallies[rows[i]].inside += is_inside;
        if (i > 0 && rows[i - 1] == rows[i] - 1 && naive->crossed_at[person] == 0 &&
            oracle_clearance(naive->line, at[rows[i - 1]], here) < 1e-7 &&
            oracle_clearance(naive->line, here, here) >= 1e-5)
            naive->crossed_at[person] = rows[i];
        if (i < k || i + k >= count)
            continue;
        const Point from = at[rows[i - k]];
        const Point to = at[rows[i + k]];
        const double speed =
            hypot(to.x - from.x, to.y - from.y) / ((rows[i + k] - rows[i - k]) / naive->setup.fps);
        naive->speed_sum += speed;
        naive->speed_count++;
        naive->tallies[rows[i]].speed_sum += is_inside ? speed : 0;
        naive->tallies[rows[i]].speed_count += is_inside;
    }
}

static void assert_same(double actual, double expected)
{
    require(isnan(expected) ? isnan(actual) : fabs(actual - expected) < 1e-12, "%.17g is not %.17g",
            actual, expected);
}

static void compare_area(const FlowMeter *flow_meter, const NaiveReading *naive,
                         const SampleCrowd *crowd, double size)
{
    int32_t first = FRAMES;
    int32_t last = -1;
    for (int32_t i = 0; i < PEOPLE * FRAMES; i++) {
        const int32_t f = i / PEOPLE;
        first = crowd->is_present[i % PEOPLE][f] && f < first ? f : first;
        last = crowd->is_present[i % PEOPLE][f] ? f : last;
    }
    AreaCount all = {0};
    double most = NAN;
    size_t frames = 0;
    for (int32_t f = first; f <= last; f++) {
        if (crowd->first_frame + f < naive->setup.first_frame ||
            crowd->first_frame + f > naive->setup.last_frame)
            continue;
        const AreaCount expected = naive->tallies[f];
        assert_int_equal(flow_meter_window(flow_meter).first_frame + (int32_t)frames,
                         crowd->first_frame + f);
        const AreaCount actual = flow_meter_series(flow_meter)[frames++];
        assert_int_equal(actual.inside, expected.inside);
        assert_int_equal(actual.speed_count, expected.speed_count);
        assert_same(actual.speed_sum, expected.speed_sum);
        all = (AreaCount){all.inside + expected.inside, all.speed_count + expected.speed_count,
                          all.speed_sum + expected.speed_sum};
        most = fmax(most, expected.inside / size);
    }
    assert_int_equal(flow_meter_window(flow_meter).frame_count, frames);
    assert_same(flow_meter_read(flow_meter).density, ratio(all.inside / size, (double)frames));
    assert_same(flow_meter_read(flow_meter).max_density, most);
    assert_same(flow_meter_read(flow_meter).area_speed, ratio(all.speed_sum, all.speed_count));
}

static size_t compare_line(const FlowMeter *flow_meter, const NaiveReading *naive,
                           const SampleCrowd *crowd)
{
    size_t count = 0;
    double first = INFINITY;
    double last = -INFINITY;
    for (size_t person = 0; person < PEOPLE; person++) {
        const int32_t frame = crowd->first_frame + naive->crossed_at[person];
        if (naive->crossed_at[person] == 0 || frame < naive->setup.first_frame ||
            frame > naive->setup.last_frame)
            continue;
        count++;
        first = fmin(first, frame);
        last = fmax(last, frame);
    }
    const Crossings crossings = flow_meter_crossings(flow_meter);
    assert_int_equal(crossings.count, count);
    for (size_t i = 0; i < crossings.count; i++)
        assert_int_equal(crossings.items[i].frame,
                         crowd->first_frame + naive->crossed_at[crossings.items[i].person]);
    assert_same(flow_meter_read(flow_meter).flow,
                ratio((double)count - 1, (last - first) / naive->setup.fps));
    return count;
}

static void streaming_gives_what_the_definitions_give(void **state)
{
    static const double SHELL[] = {0, 0, 0, 6, 2, 6, 3, 3, 4, 6, 6, 6, 6, 1, 5, 0, 0, 0};
    static const double HOLE[] = {1, 1, 4, 1, 1, 2.5, 1, 1};
    static const double BENT[] = {1, 0, 3, 1, 3, 3, 5, 3, 4, 6, 2, 5, 1, 3, 1, 0};
    const double size = 36 - 3 - 0.5 - 2.25;
    size_t crossings = 0;
    for (uint32_t seed = 0; seed < 200; seed++) {
        Random random = random_stream(seed, 0, 0);
        const Point origin = seed % 2 == 0 ? (Point){0, 0} : (Point){395000, 5268000};
        const char *area =
            pool_print(&pool, "POLYGON (%s, %s)", moved_ring(SHELL, COUNT_OF(SHELL), origin),
                       moved_ring(HOLE, COUNT_OF(HOLE), origin));
        const char *bent = moved_ring(BENT, COUNT_OF(BENT), origin);
        Oracle *oracles[] = {oracle_create(area),
                             oracle_create(pool_print(&pool, "POLYGON (%s)", bent))};
        const SampleCrowd crowd = random_crowd(&random, origin);
        NaiveReading naive = {oracles[0], oracles[1],
                              .setup = open_setup(area, pool_print(&pool, "LINESTRING %s", bent))};
        naive.setup.fps = 2.5;
        naive.setup.frame_step = 1 + random_below(&random, 6);
        if (seed % 3 != 0) {
            naive.setup.first_frame = crowd.first_frame - 10 + (int32_t)random_below(&random, 55);
            naive.setup.last_frame = naive.setup.first_frame + (int32_t)random_below(&random, 50);
        }
        for (size_t person = 0; person < PEOPLE; person++)
            measure_naively(&naive, &crowd, person);
        FlowMeter *flow_meter = flow_meter_of(&crowd, naive.setup);
        assert_same(flow_meter_read(flow_meter).mean_speed,
                    ratio(naive.speed_sum, naive.speed_count));
        compare_area(flow_meter, &naive, &crowd, size);
        crossings += compare_line(flow_meter, &naive, &crowd);
        flow_meter_destroy(flow_meter);
        oracle_destroy(oracles[0]);
        oracle_destroy(oracles[1]);
    }
    assert_between(crossings, 500, INFINITY);
}

// With x = frame^2 / 100, only frame 71 is in the area, and any step gives it the speed 71 / 50.
static void a_long_frame_step_finds_who_was_inside(void **state)
{
    for (uint32_t step = 62; step < 67; step++) {
        FlowMeterSetup setup = open_setup("POLYGON ((50 0, 51 0, 51 2, 50 2, 50 0))", NULL);
        setup.fps = 1;
        setup.frame_step = step;
        FlowMeter *flow_meter = flow_meter_create(&setup, 1);
        for (int32_t frame = 0; frame < 200; frame++)
            flow_meter_add_frame(flow_meter,
                                 &(FlowMeterFrame){frame, 1, &(uint32_t){0},
                                                   &(double){frame * frame / 100.0}, &(double){1}});
        assert_near(flow_meter_read(flow_meter).area_speed, 71.0 / 50, 1e-12);
        flow_meter_destroy(flow_meter);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_person_crosses_once_on_leaving_the_line),
        cmocka_unit_test(passing_the_line_during_a_gap_is_no_crossing),
        cmocka_unit_test(tracks_that_end_a_step_short_of_the_line_are_counted),
        cmocka_unit_test(the_flow_leaves_out_trimmed_crossings),
        cmocka_unit_test(density_counts_empty_frames_only_between_the_first_and_last_rows),
        cmocka_unit_test(sides_are_exact_where_doubles_round),
        cmocka_unit_test(streaming_gives_what_the_definitions_give),
        cmocka_unit_test(a_long_frame_step_finds_who_was_inside),
    };
    const int failures = RUN_TESTS(tests);
    pool_free(&pool);
    return failures;
}
