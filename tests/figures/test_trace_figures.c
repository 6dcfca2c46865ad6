// The figure sets of traces, against what is measured here from the same traces.
#include "io/trace/writer.h"
#include "support/loaded_trace.h"

#include <unistd.h>

// A figure's data.
typedef struct {
    Table table;
    size_t rows;
    Pool pool;
} FigureData;

static FigureData data_of(const char *path)
{
    FigureData data = {.table = read_table(path)};
    data.rows = table_rows(&data.table);
    assert_true(data.rows > 0);
    return data;
}

static const char **words(FigureData *data, const char *name)
{
    size_t column = 0;
    Error error;
    require(table_require(&data->table, name, &column, &error), "%s", error.message);
    return pool_adopt(&data->pool, table_strings(&data->table, column));
}

static const double *numbers(FigureData *data, const char *name)
{
    const char **cells = words(data, name);
    double *values = POOL_NEW(&data->pool, double, data->rows);
    for (size_t row = 0; row < data->rows; row++)
        values[row] = table_is_missing(cells[row]) ? NAN : strtod(cells[row], NULL);
    return values;
}

static double total(FigureData *data, const char *name)
{
    const double *values = numbers(data, name);
    double sum = 0;
    for (size_t row = 0; row < data->rows; row++)
        sum += values[row];
    return sum;
}

static void data_free(FigureData *data)
{
    table_free(&data->table);
    pool_free(&data->pool);
}

// NAME.h5 into the folder NAME.
static const Printed *draw(const char *name, const char *options)
{
    const Printed *printed = shell("statsreport figures %s.h5 -o %s %s", name, name, options);
    require(printed->status == 0, "%s", printed->err);
    return printed;
}

// A script sets a border once for each panel.
static void check_widths_and_labels(const char *folder)
{
    const Printed *too_wide =
        shell("for f in %s/*.gp; do awk '/^set terminal/ { inches = $5 / 96 } /^set border/ { "
              "panels++ } END { if (panels == 0 || (panels == 1 && (inches < 3.19 || inches > "
              "3.41))) print FILENAME }' $f; done",
              folder);
    assert_string_equal(too_wide->out, "");
    assert_string_equal(too_wide->err, "");
    // The names on the plan of waypoints are the user's.
    assert_string_equal(
        shell("grep --exclude=waypoints.svg '>[^<]*_[^<]*</t[es]' %s/*.svg", folder)->out, "");
}

static LoadedTrace record(const char *name, const char *scenario, const char *options)
{
    char path[64];
    snprintf(path, sizeof path, "%s.h5", name);
    run_ok("'%s/configs/%s' -o %s %s", project_root(), scenario, path, options);
    return loaded_trace_read(path);
}

static void check_file_mentions(const char *path, const char *part)
{
    Text text = read_bytes(path);
    require(strstr(text_string(&text), part) != NULL, "'%s' is not in %s", part, path);
    text_free(&text);
}

static size_t frame_at(const LoadedTrace *run, double seconds)
{
    return (size_t)lround(seconds * run->trace.header.fps);
}

// For traces whose agents are all in every frame.
static double channel_of(LoadedTrace *run, size_t index, const char *name, uint32_t agent)
{
    Frame frame;
    Error error;
    require(trace_read_frame(&run->trace, index, &frame, &error), "%s", error.message);
    const Channel *channel = trace_channel(&run->trace.header, name);
    const void *values = frame.channels[channel - run->trace.header.channels];
    if (channel->type == CHANNEL_REAL)
        return ((const float *)values)[agent];
    return channel->type == CHANNEL_WHOLE ? ((const int32_t *)values)[agent]
                                          : ((const uint8_t *)values)[agent];
}

// Every row of a sheet over time holds the mean of an agent's channel.
static void check_course(LoadedTrace *run, const char *path, const char *name, uint32_t agent)
{
    FigureData data = data_of(path);
    const double *start = numbers(&data, "start_s");
    const double *end = numbers(&data, "end_s");
    const double *means = numbers(&data, name);
    for (size_t row = 0; row < data.rows; row++) {
        double sum = 0;
        for (size_t frame = frame_at(run, start[row]); frame < frame_at(run, end[row]); frame++)
            sum += channel_of(run, frame, name, agent);
        assert_near(means[row], sum / (end[row] - start[row]) / run->trace.header.fps, 1e-6);
    }
    assert_int_equal(frame_at(run, end[data.rows - 1]), run->frames);
    data_free(&data);
}

static void check_presence(const LoadedTrace *run, const char *path)
{
    FigureData data = data_of(path);
    const double *start = numbers(&data, "start_s");
    const double *end = numbers(&data, "end_s");
    const double *present = numbers(&data, "present");
    const double *speed = numbers(&data, "speed_m_s");
    assert_between(data.rows, 100, 301);
    for (size_t row = 1; row < data.rows; row++) {
        double seen = 0;
        double metres = 0;
        for (size_t frame = frame_at(run, start[row]); frame < frame_at(run, end[row]); frame++) {
            for (uint32_t agent = 0; agent < run->agents; agent++) {
                const double step = distance_between(pose_at(run, frame, agent)->at,
                                                     pose_at(run, frame - 1, agent)->at);
                seen += !isnan(step);
                metres += isnan(step) ? 0 : step;
            }
        }
        assert_near(present[row], seen / (end[row] - start[row]) / run->trace.header.fps, 1e-6);
        if (seen > 0)
            assert_near(speed[row], metres * run->trace.header.fps / seen, 1e-6);
    }
    data_free(&data);
}

static void a_walk_has_its_counts_speeds_and_density(void **state)
{
    LoadedTrace run = record("walk", "walk/evacuation.ini", "--set crowd.agents=30");
    draw("walk", "");
    check_presence(&run, "walk/presence.csv");
    FigureData cells = data_of("walk/occupancy.csv");
    const double *x = numbers(&cells, "x_m");
    const double *density = numbers(&cells, "density_per_m2");
    const double size = x[1] - x[0];
    const double *y = numbers(&cells, "y_m");
    for (size_t row = 0; row < cells.rows; row += 13) {
        double inside = 0;
        for (size_t i = 0; i < run.frames * run.agents; i++)
            inside += floor((run.poses[i].at.x - x[row]) / size + 0.5) == 0 &&
                      floor((run.poses[i].at.y - y[row]) / size + 0.5) == 0;
        assert_near(density[row], inside / (double)run.frames / (size * size), 1e-9);
    }
    assert_near(total(&cells, "density_per_m2") * size * size,
                (double)run.trace.rows / (double)run.frames, 1e-6);
    data_free(&cells);
    loaded_trace_free(&run);
}

static void check_formations(const LoadedTrace *run)
{
    FigureData data = data_of("city/formations.csv");
    const char **shapes = words(&data, "shape");
    const double *time = numbers(&data, "time_s");
    const double *id = numbers(&data, "id");
    const double *right = numbers(&data, "right_m");
    const double *forward = numbers(&data, "forward_m");
    double abreast = 0;
    double in_place = 0;
    for (size_t row = 0; row < data.rows; row++) {
        const AgentPose *own = pose_at(run, frame_at(run, time[row]), (uint32_t)id[row]);
        Point away = {0};
        Point heading = {0};
        double size = 0;
        assert_true(own->group >= 0);
        for (uint32_t agent = 0; agent < run->agents; agent++) {
            const AgentPose *pose = pose_at(run, frame_at(run, time[row]), agent);
            if (pose->group != own->group)
                continue;
            away = (Point){away.x + own->at.x - pose->at.x, away.y + own->at.y - pose->at.y};
            heading.x += cos(pose->heading * M_PI / 180);
            heading.y += sin(pose->heading * M_PI / 180);
            size++;
        }
        const double angle = atan2(heading.y, heading.x) - atan2(away.y, away.x);
        assert_near(right[row], hypot(away.x, away.y) / size * sin(angle), 1e-6);
        assert_near(forward[row], hypot(away.x, away.y) / size * cos(angle), 1e-6);
        abreast += strcmp(shapes[row], "abreast") == 0;
        in_place += strcmp(shapes[row], "abreast") == 0 &&
                    hypot(fabs(right[row]) - 0.4, forward[row]) < 0.2;
    }
    assert_between(in_place / abreast, 0.6, 1);
    data_free(&data);
}

static void check_expressions(const LoadedTrace *run)
{
    double shown = 0;
    double waving = 0;
    for (const Event *event = run->events; event < run->events + run->trace.event_count; event++) {
        shown += event_is(run, event, "express");
        waving += strcmp(run->trace.header.event_details[event->detail], "waving") == 0;
    }
    FigureData data = data_of("city/expressions.csv");
    assert_near(total(&data, "expressions"), shown, 0);
    for (size_t row = 0; row < data.rows; row++) {
        if (strcmp(words(&data, "trait")[row], "E") == 0)
            waving -= numbers(&data, "expressions")[row] * numbers(&data, "share_high")[row];
    }
    assert_near(waving, 0, 1e-6);
    data_free(&data);
}

static void a_city_has_its_decay_formations_and_expressions(void **state)
{
    LoadedTrace run = record("city", "personality/city.ini",
                             "--set run.duration=300 --set trace.fps=2 --set personality.history=5 "
                             "--set personality.decay_rate=2");
    draw("city", "");
    FigureData decay = data_of("city/decay.csv");
    assert_int_equal(decay.rows, 6);
    for (size_t row = 0; row < decay.rows; row++)
        assert_near(numbers(&decay, "decay")[row],
                    (exp(-0.4 * (double)row) - exp(-2)) / (1 - exp(-2)), 1e-9);
    data_free(&decay);
    check_formations(&run);
    check_expressions(&run);
    check_file_mentions("city/index.html", "decay_rate = 2");
    check_file_mentions("city/summary.csv", "groups_formed");
    loaded_trace_free(&run);
}

static void one_agent_gets_notes_and_its_names_as_typed(void **state)
{
    write_file("room.wkt", ROOM);
    write_file("places.csv", "id,x,y,radius\nSé_`pwd`,2,2,1\nl'été $HOME,8,8,1\n");
    write_file("one.ini", "[run]\nmodel = basic\nduration = 5\n[world]\ngeometry = room.wkt\n"
                          "waypoints = places.csv\n[crowd]\nagents = 1\n");
    run_ok("one.ini -o one.h5");
    const Printed *printed = draw("one", "");
    assert_mentions(printed->err, "no group walked");
    assert_mentions(printed->err, "none was shown");
    check_file_mentions("one/waypoints.svg", "Sé_`pwd`");
    check_file_mentions("one/waypoints.svg", "l'été $HOME");
    assert_refused(64, "statsreport figures one.h5 --agent 0 -o refused", "village", "basic");

    run_ok("one.ini -o none.h5 --set trace.fps=0");
    assert_mentions(draw("none", "")->err, "no frames");
    assert_int_equal(shell("test -s none/waypoints.svg && test ! -e none/tracks.svg")->status, 0);
}

static void a_street_has_its_characters_and_affect(void **state)
{
    LoadedTrace run = record("street", "street/high.ini", "");
    draw("street", "");
    check_course(&run, "street/affect.csv", "affect", 0);
    FigureData data = data_of("street/street.csv");
    const char **parts = words(&data, "part");
    uint32_t characters = 0;
    for (size_t row = 0; row < data.rows; row++) {
        if (strcmp(parts[row], "character") != 0)
            continue;
        const uint32_t agent = (uint32_t)numbers(&data, "id")[row];
        assert_near(numbers(&data, "x_m")[row], pose_at(&run, 0, agent)->at.x, 1e-9);
        assert_near(numbers(&data, "zone_m")[row], constant_of(&run, "zone_radius", agent), 1e-9);
        characters++;
    }
    assert_int_equal(characters, run.agents - 1);
    data_free(&data);
    loaded_trace_free(&run);
}

static void check_village_states(LoadedTrace *run, uint32_t citizens, uint32_t chosen)
{
    double resting = 0;
    for (size_t frame = 0; frame < run->frames; frame++) {
        for (uint32_t agent = 0; agent < citizens; agent++)
            resting += channel_of(run, frame, "state", agent) == 0;
    }
    FigureData data = data_of("village/states.csv");
    assert_near(numbers(&data, "percent")[0], 100 * resting / citizens / (double)run->frames, 1e-9);
    data_free(&data);
    double refusals = 0;
    for (const Event *event = run->events; event < run->events + run->trace.event_count; event++)
        refusals += strcmp(run->trace.header.event_details[event->detail], "refused") == 0 &&
                    (event->agents[0] == (int32_t)chosen || event->agents[1] == (int32_t)chosen);
    data = data_of("village/timeline.csv");
    assert_true(refusals > 0);
    assert_near(total(&data, "talks_refused") + total(&data, "trades_refused"), refusals, 0);
    data_free(&data);
}

static void a_village_tells_of_the_citizen_asked_for(void **state)
{
    LoadedTrace run = record(
        "village", "village/mertola.ini",
        "--set world.terrain= --set crowd.agents=8 --set run.duration=900 --set trace.fps=1");
    draw("village", "--agent 3");
    check_course(&run, "village/timeline.csv", "energy", 3);
    check_course(&run, "village/timeline.csv", "mood_arousal", 3);
    check_village_states(&run, 8, 3);
    FigureData data = data_of("village/circumplex.csv");
    const double *id = numbers(&data, "id");
    const double *time = numbers(&data, "time_s");
    const double *valence = numbers(&data, "valence");
    assert_true(id[0] == 3 && id[data.rows - 1] != 3 && id[data.rows - 1] < 8);
    for (size_t row = 0; row < data.rows; row++)
        assert_near(valence[row],
                    channel_of(&run, frame_at(&run, time[row]), "valence", (uint32_t)id[row]),
                    1e-9);
    assert_refused(64, "statsreport figures village.h5 --agent 8 -o refused", "producer");
    assert_refused(64, "statsreport figures village.h5 --agent 999 -o refused", "8 citizens");
    data_free(&data);
    loaded_trace_free(&run);
}

static void an_audience_is_drawn_alike_twice(void **state)
{
    LoadedTrace run = record("room", "audience/classroom.ini", "--set trace.fps=2");
    draw("room", "");
    assert_int_equal(shell("mv room first && statsreport figures room.h5 -j 1 -o room && "
                           "diff -r -x '*.pdf' first room")
                         ->status,
                     0);
    double shaking = 0;
    for (size_t frame = 0; frame < run.frames; frame++)
        shaking += (channel_of(&run, frame, "head", 8) == 2) / run.trace.header.fps;
    assert_true(shaking > 10);
    FigureData data = data_of("room/raster.csv");
    const char **behaviours = words(&data, "behaviour");
    const double *id = numbers(&data, "id");
    const double *start = numbers(&data, "start_s");
    const double *end = numbers(&data, "end_s");
    const double *share = numbers(&data, "share");
    for (size_t row = 0; row < data.rows; row++)
        shaking -= id[row] == 8 && strcmp(behaviours[row], "shake") == 0
                       ? share[row] * (end[row] - start[row])
                       : 0;
    assert_near(shaking, 0, 1e-6);
    data_free(&data);

    double achieved = 0;
    for (const Event *event = run.events; event < run.events + run.trace.event_count; event++)
        achieved += event_is(&run, event, "achieved") ? 100 * event->value : 0;
    data = data_of("room/asked-achieved.csv");
    assert_near(total(&data, "achieved_percent"), achieved, 1e-6);
    data_free(&data);
    check_file_mentions("room/cues.csv", "5,270,member 8,attitude,critical");
    loaded_trace_free(&run);
}

static void a_placement_has_both_rooms(void **state)
{
    const Printed *printed = shell("cp '%s'/configs/placement/cafe/*.csv . && affectopt place "
                                   "--people people.csv --from old.csv "
                                   "--to new.csv --trace cafe.h5",
                                   project_root());
    require(printed->status == 0, "%s", printed->err);
    LoadedTrace run = loaded_trace_read("cafe.h5");
    draw("cafe", "");
    FigureData data = data_of("cafe/rooms.csv");
    FigureData people = data_of("people.csv");
    assert_int_equal(data.rows, 2 * run.agents);
    for (size_t agent = 0; agent < run.agents; agent++) {
        assert_near(numbers(&data, "x_m")[2 * agent], numbers(&people, "x")[agent], 1e-9);
        assert_near(numbers(&data, "y_m")[2 * agent + 1], pose_at(&run, 0, (uint32_t)agent)->at.y,
                    1e-9);
    }
    data_free(&data);
    data_free(&people);
    loaded_trace_free(&run);
}

// One frame of one agent with no channels, far outside its room.
static void write_stray(const char *path, const char *model)
{
    static const char *const NAMES[] = {"none", NULL};
    const int32_t id = 7;
    const double at = 50;
    const TraceHeader header = {.model = model,
                                .wkt = ROOM,
                                .fps = 1,
                                .event_kinds = NAMES,
                                .event_details = NAMES,
                                .agent_count = 1,
                                .ids = &id};
    Error error;
    TraceWriter *writer = trace_begin(path, &header, false, &error);
    require(
        writer != NULL &&
            trace_add_frame(writer, &(Frame){.count = 1, .ids = &id, .x = &at, .y = &at}, &error) &&
            trace_finish(writer, &(Summary){.status = "finished"}, &error),
        "%s", error.message);
}

static void an_unknown_model_is_drawn_where_it_is(void **state)
{
    write_stray("stray.h5", "swarm");
    draw("stray", "");
    FigureData cells = data_of("stray/occupancy.csv");
    const double *x = numbers(&cells, "x_m");
    const double *density = numbers(&cells, "density_per_m2");
    const double size = x[1] - x[0];
    assert_near(total(&cells, "density_per_m2") * size * size, 1, 1e-9);
    for (size_t row = 0; row < cells.rows; row++)
        assert_true(density[row] == 0 || fabs(x[row] - 50) <= size);
    data_free(&cells);
}

static void each_models_figures_fit_a_column_and_have_no_raw_names(void **state)
{
    static const char *const SCENARIOS[] = {"walk/evacuation", "personality/city", "street/medium",
                                            "village/mertola", "audience/classroom"};
    for (size_t i = 0; i < COUNT_OF(SCENARIOS); i++) {
        run_ok("\"$ROOT/configs/%s.ini\" --set run.duration=60 --set trace.fps=2 -o shipped.h5",
               SCENARIOS[i]);
        draw("shipped", "");
        check_widths_and_labels("shipped");
    }
}

static void a_damaged_trace_is_refused(void **state)
{
    write_stray("bare.h5", "village");
    assert_refused(65, "statsreport figures bare.h5 -o refused", "bare.h5", "damaged", "sites");
    run_ok("'%s/configs/street/high.ini' -o whole.h5", project_root());
    Text bytes = read_bytes("whole.h5");
    write_bytes("cut.h5", bytes.bytes, bytes.length / 2);
    memset(bytes.bytes + bytes.length / 2, 0x55, 4096);
    write_bytes("spoilt.h5", bytes.bytes, bytes.length);
    text_free(&bytes);
    assert_refused(65, "statsreport figures cut.h5 -o refused", "cut.h5", "damaged");
    assert_refused(65, "statsreport figures spoilt.h5 -o refused", "spoilt.h5", "damaged");
    assert_int_not_equal(access("refused/index.html", F_OK), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_has_its_counts_speeds_and_density),
        cmocka_unit_test(a_city_has_its_decay_formations_and_expressions),
        cmocka_unit_test(one_agent_gets_notes_and_its_names_as_typed),
        cmocka_unit_test(a_street_has_its_characters_and_affect),
        cmocka_unit_test(a_village_tells_of_the_citizen_asked_for),
        cmocka_unit_test(an_audience_is_drawn_alike_twice),
        cmocka_unit_test(a_placement_has_both_rooms),
        cmocka_unit_test(an_unknown_model_is_drawn_where_it_is),
        cmocka_unit_test(each_models_figures_fit_a_column_and_have_no_raw_names),
        cmocka_unit_test(a_damaged_trace_is_refused),
    };
    return RUN_TESTS(tests);
}
