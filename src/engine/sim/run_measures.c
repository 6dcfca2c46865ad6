#include "engine/sim/run_measures.h"

#include "base/ticks.h"
#include "engine/sim/sim.h"

const MetricInfo AREA_METRICS[] = {
    {"area_speed", "Speed in the area", "m/s", "The mean speed of the people inside measure.area."},
    {"density", "Density", "1/m²",
     "The number of people inside measure.area for each square metre, as a mean over all steps, "
     "including empty ones."},
    {"max_density", "Peak density", "1/m²", "The highest density in any one step."},
    {0},
};

const MetricInfo LINE_METRICS[] = {
    {"crossings", "Crossings", "people",
     "The number of people who crossed measure.line. Each person counts once."},
    {"flow", "Flow", "1/s",
     "For n crossings, n - 1 divided by the time from the first to the last. measure.trim first "
     "drops crossings at both ends."},
    {"specific_flow", "Specific flow", "1/(m s)", "The flow divided by the length of the line."},
    {0},
};

const MetricInfo DIRECTION_METRICS[] = {
    {"crossings_rightward", "Crossings rightward", "people",
     "The number of people who crossed from the line's left to its right, as seen from its first "
     "vertex looking along it. For LINESTRING (0 0, 0 2), that is towards +x."},
    {"crossings_leftward", "Crossings leftward", "people",
     "The number who crossed the other way. Someone who goes at least 1 m beyond the line and "
     "comes "
     "back counts once in each direction."},
    {"flow_rightward", "Flow rightward", "1/s", "The flow of the rightward crossings alone."},
    {"flow_leftward", "Flow leftward", "1/s", "The flow of the leftward crossings alone."},
    {0},
};

static const MetricInfo NAMED_AREA_METRICS[] = {
    {"area_speed_NAME", "Speed in NAME", "m/s", "As area_speed, for each area of a table."},
    {"density_NAME", "Density in NAME", "1/m²", "As density, for each area of a table."},
    {"max_density_NAME", "Peak density in NAME", "1/m²",
     "As max_density, for each area of a table."},
    {0},
};

static const MetricInfo NAMED_LINE_METRICS[] = {
    {"crossings_NAME", "Crossings of NAME", "people", "As crossings, for each line of a table."},
    {"flow_NAME", "Flow at NAME", "1/s", "As flow, for each line of a table."},
    {"specific_flow_NAME", "Specific flow at NAME", "1/(m s)",
     "As specific_flow, for each line of a table."},
    {"crossings_rightward_NAME", "Crossings of NAME, rightward", "people",
     "As crossings_rightward, for each line of a table."},
    {"crossings_leftward_NAME", "Crossings of NAME, leftward", "people",
     "As crossings_leftward, for each line of a table."},
    {"flow_rightward_NAME", "Flow at NAME, rightward", "1/s",
     "As flow_rightward, for each line of a table."},
    {"flow_leftward_NAME", "Flow at NAME, leftward", "1/s",
     "As flow_leftward, for each line of a table."},
    {0},
};

static void fill_area_values(FlowReading reading, double *values)
{
    values[0] = reading.area_speed;
    values[1] = reading.density;
    values[2] = reading.max_density;
}

enum { FIRST_DIRECTION_VALUE = 3, MOST_VALUES = FIRST_DIRECTION_VALUE + 2 * CROSSING_DIRECTIONS };

static void fill_line_values(FlowReading reading, double *values)
{
    values[0] = reading.crossings;
    values[1] = reading.flow;
    values[2] = reading.specific_flow;
    for (size_t i = 0; i < CROSSING_DIRECTIONS; i++) {
        values[FIRST_DIRECTION_VALUE + i] = reading.crossings_towards[i];
        values[FIRST_DIRECTION_VALUE + CROSSING_DIRECTIONS + i] = reading.flow_towards[i];
    }
}

static const char *name_among(NamedPolylines polylines, size_t index)
{
    return index < polylines.count ? polylines.items[index].name : NULL;
}

static const char *area_name(const Scenario *scenario, size_t index)
{
    return name_among(scenario->named_polylines[POLYLINE_AREA], index);
}

static const char *line_name(const Scenario *scenario, size_t index)
{
    return name_among(scenario->named_polylines[POLYLINE_LINE], index);
}

static void measure_area(const Sim *sim, size_t index, double *values)
{
    fill_area_values(flow_meter_read(sim->run_measures.named[POLYLINE_AREA][index]), values);
}

static void measure_line(const Sim *sim, size_t index, double *values)
{
    fill_line_values(flow_meter_read(sim->run_measures.named[POLYLINE_LINE][index]), values);
}

const MetricFamily MEASURE_FAMILIES[] = {
    {"measure.area", NAMED_AREA_METRICS, area_name, measure_area},
    {"measure.line", NAMED_LINE_METRICS, line_name, measure_line},
    {0},
};

static bool read_polylines(Scenario *scenario, PolylineKind kind, const Polyline **unnamed,
                           Error *error)
{
    const char *path = kind == POLYLINE_AREA ? scenario->measure.area : scenario->measure.line;
    const char *key = MEASURE_FAMILIES[kind].input;
    NamedPolylines read = {0};
    if (path != NULL && !named_polylines_read(path, scenario_input(scenario, key), kind,
                                              &scenario->pool, &scenario->notes, &read, error))
        return false;
    const World *world = &scenario->world;
    const Box floor = {point_from_local(world->floor.low, world->origin),
                       point_from_local(world->floor.high, world->origin)};
    for (size_t i = 0; i < read.count; i++) {
        if (!boxes_meet(polyline_box(&read.items[i].polyline), floor))
            return FAIL(error, FAULT_DATA,
                        "%s: it lies outside the walkable area; are its units metres?",
                        read.items[i].place);
    }
    if (unnamed_polyline(read) != NULL)
        *unnamed = &read.items[0].polyline;
    else if (scenario->run.edition >= EDITION_0_3)
        scenario->named_polylines[kind] = read;
    else if (read.count > 0)
        text_print(&scenario->notes, "%s is a table, which is not measured under run.edition 1\n",
                   key);
    return true;
}

bool run_measures_prepare(Scenario *scenario, Error *error)
{
    const MeasureSettings *settings = &scenario->measure;
    const RunSettings *run = &scenario->run;
    FlowMeterSetup *setup = &scenario->flow_meter;
    *setup = (FlowMeterSetup){
        .fps = 1 / run->dt,
        .first_frame = (int32_t)seconds_to_ticks(settings->start, run->dt, TICK_AT_OR_AFTER),
        .last_frame = (int32_t)seconds_to_ticks(settings->end, run->dt, TICK_AT_OR_BEFORE),
        .frame_step = settings->frame_step,
        .trim = settings->trim};
    if (settings->start > fmin(settings->end, run->duration)) {
        error_set(error, FAULT_DATA, "%g s is after %s, %g s", settings->start,
                  settings->end < run->duration ? "measure.end" : "run.duration",
                  fmin(settings->end, run->duration));
        return scenario_fail_at(scenario, "measure", "start", error);
    }
    return read_polylines(scenario, POLYLINE_AREA, &setup->area, error) &&
           read_polylines(scenario, POLYLINE_LINE, &setup->line, error);
}

RunMeasures run_measures_create(const Scenario *scenario, Pool *pool)
{
    const uint32_t count = scenario->people.count;
    if (scenario->measure.area == NULL && scenario->measure.line == NULL)
        return (RunMeasures){0};
    RunMeasures measures = {flow_meter_create(&scenario->flow_meter, count),
                            .origin = scenario->world.origin, .x = POOL_NEW(pool, double, count),
                            .y = POOL_NEW(pool, double, count)};
    for (size_t kind = 0; kind < POLYLINE_KINDS; kind++) {
        const NamedPolylines named = scenario->named_polylines[kind];
        measures.named[kind] = POOL_NEW(pool, FlowMeter *, named.count);
        for (size_t i = 0; i < named.count; i++) {
            const Polyline *polyline = &named.items[i].polyline;
            measures.named[kind][i] =
                flow_meter_attach(measures.flow_meter, kind == POLYLINE_AREA ? polyline : NULL,
                                  kind == POLYLINE_LINE ? polyline : NULL);
        }
    }
    return measures;
}

void run_measures_free(RunMeasures *run_measures)
{
    flow_meter_destroy(run_measures->flow_meter);
    *run_measures = (RunMeasures){0};
}

void run_measures_add_step(const RunMeasures *run_measures, uint32_t tick, const Crowd *crowd)
{
    if (run_measures->flow_meter == NULL)
        return;
    for (uint32_t i = 0; i < crowd->present_count; i++) {
        const Point at = point_from_local(crowd->position[crowd->present[i]], run_measures->origin);
        run_measures->x[i] = at.x;
        run_measures->y[i] = at.y;
    }
    flow_meter_add_frame(run_measures->flow_meter,
                         &(FlowMeterFrame){(int32_t)tick, crowd->present_count, crowd->present,
                                           run_measures->x, run_measures->y});
}

void run_measures_summarise(const RunMeasures *run_measures, const Scenario *scenario,
                            Summary *summary)
{
    double values[MOST_VALUES];
    if (scenario->flow_meter.area != NULL) {
        fill_area_values(flow_meter_read(run_measures->flow_meter), values);
        summary_add(summary, AREA_METRICS, values);
    }
    if (scenario->flow_meter.line != NULL) {
        fill_line_values(flow_meter_read(run_measures->flow_meter), values);
        summary_add(summary, LINE_METRICS, values);
    }
}

void run_measures_summarise_directions(const RunMeasures *run_measures, const Scenario *scenario,
                                       Summary *summary)
{
    if (scenario->flow_meter.line == NULL || scenario->run.edition < EDITION_0_3)
        return;
    double values[MOST_VALUES];
    fill_line_values(flow_meter_read(run_measures->flow_meter), values);
    summary_add(summary, DIRECTION_METRICS, values + FIRST_DIRECTION_VALUE);
}

void run_measures_note(const RunMeasures *run_measures, const Scenario *scenario, Text *notes)
{
    if (scenario->flow_meter.line != NULL && scenario->run.edition >= EDITION_0_3)
        flow_meter_note_few_crossings(run_measures->flow_meter, "measure.line", notes);
    for (size_t i = 0; line_name(scenario, i) != NULL; i++) {
        Text line = {0};
        text_print(&line, "the line '%s'", line_name(scenario, i));
        flow_meter_note_few_crossings(run_measures->named[POLYLINE_LINE][i], line.bytes, notes);
        text_free(&line);
    }
}
