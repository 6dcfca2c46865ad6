// The laboratory recordings in the folder that THRONG_DATA names. The expected values are those
// that came with them, and those that the tools give by hand.
#include "experiment/validation/recording_table.h"
#include "support/testing.h"

// The settings of the table's last column play no part in what is measured.
static void load(RecordingTable *recordings)
{
    const Printed *copied = shell("sed -e '1!s/,[^,]*$/,/' -e \"1!s|,|,$THRONG_DATA/recordings/|\" "
                                  "\"$THRONG_DATA/recordings/recordings.csv\" >recordings.csv");
    require(copied->status == 0, "%s", copied->err);
    Error error;
    require(recording_table_load(recordings, "recordings.csv", NULL, 0, (Progress){0}, &error),
            "%s", error.message);
}

static void the_measured_values_are_those_that_came_with_the_recordings(void **state)
{
    RecordingTable recordings;
    load(&recordings);
    Table expected = read_table(
        pool_print(&recordings.pool, "%s/recordings/measured.csv", getenv("THRONG_DATA")));
    assert_int_equal(recordings.count, table_rows(&expected));
    double *values = POOL_NEW(&recordings.pool, double, recordings.count);
    for (size_t quantity = 0; quantity <= CROWD_QUANTITY_COUNT; quantity++) {
        const bool is_wall = quantity == CROWD_QUANTITY_COUNT;
        Error error;
        size_t column = 0;
        assert_true(table_require(&expected, is_wall ? "near_wall" : CROWD_QUANTITY_NAMES[quantity],
                                  &column, &error));
        assert_true(table_numbers(&expected, column, values, &error));
        for (size_t i = 0; i < recordings.count; i++) {
            const CrowdReading *measured = &recordings.runs[i].measured;
            if (!isnan(values[i]))
                assert_near(is_wall ? measured->near_wall : measured->values[quantity], values[i],
                            0.0005);
        }
    }
    table_free(&expected);
    recording_table_free(&recordings);
}

static void a_simulation_measures_as_it_does_by_hand(void **state)
{
    RecordingTable recordings;
    load(&recordings);
    for (const RecordedRun *run = recordings.runs; run < recordings.runs + recordings.count;
         run++) {
        const RecordingRow *row = &run->row;
        const char *settings[] = {"crowd.speed=1.4"};
        SimulatedRun simulated;
        Error error;
        require(simulate_recording(run, (SimulationRequest){settings, 1, .seed = 3}, &simulated,
                                   &error),
                "%s", error.message);
        write_file("plan.wkt", "%s", row->geometry);
        write_file("walk.ini",
                   "[run]\nmodel = walk\nseed = 3\n[world]\ngeometry = plan.wkt\n[crowd]\n"
                   "people = people.csv\nspeed = 1.4\n[trace]\nfps = %g\n",
                   run->meter.setup.fps);
        const Printed *by_hand = shell(
            "crowdrun export '%s' --fps %g %s %s --to people -o people.csv >/dev/null && "
            "{ crowdrun run walk.ini -o run.h5 >/dev/null; statsreport measure run.h5 --area '%s' "
            "--line '%s' --frames %d:%d --frame-step %d --format csv; }",
            row->file, run->meter.setup.fps, row->options.unit != UNIT_UNSTATED ? "--unit" : "",
            row->options.unit != UNIT_UNSTATED ? UNIT_NAMES[row->options.unit] : "", row->area,
            row->line, row->first_frame, row->last_frame, (int)(run->meter.setup.fps / 2));
        require(by_hand->status == 0, "%s", by_hand->err);
        assert_near(simulated.reading.values[CROWD_SPEED], number_of(by_hand, "area_speed"), 1e-12);
        assert_near(simulated.reading.values[CROWD_DENSITY], number_of(by_hand, "density"), 1e-12);
        assert_near(simulated.reading.values[CROWD_FLOW], number_of(by_hand, "flow"), 1e-12);
    }
    recording_table_free(&recordings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_measured_values_are_those_that_came_with_the_recordings),
        cmocka_unit_test(a_simulation_measures_as_it_does_by_hand),
    };
    return RUN_TESTS(tests);
}
