#include "engine/sim/run_measures.h"

#include "base/ticks.h"

static bool read_polylines(Scenario *scenario, PolylineKind kind, const Polyline **unnamed,
                           Error *error)
{
    const char *path = kind == POLYLINE_AREA ? scenario->measure.area : scenario->measure.line;
    const char *key = kind == POLYLINE_AREA ? "measure.area" : "measure.line";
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

static void note_line(const FlowMeter *meter, const char *line, Text *notes)
{
    const FlowReading reading = flow_meter_read(meter);
    if (isnan(reading.flow))
        text_print(notes, "the flow at %s is undefined, since too few people crossed it: %.0f\n",
                   line, reading.crossings);
    flow_meter_note_few_crossings(meter, line, notes);
}

void run_measures_note(const RunMeasures *run_measures, const Scenario *scenario, Text *notes)
{
    if (scenario->flow_meter.line != NULL && scenario->run.edition >= EDITION_0_3)
        note_line(run_measures->flow_meter, "measure.line", notes);
    const NamedPolylines lines = scenario->named_polylines[POLYLINE_LINE];
    for (size_t i = 0; i < lines.count; i++) {
        Text line = {0};
        text_print(&line, "the line '%s'", lines.items[i].name);
        note_line(run_measures->named[POLYLINE_LINE][i], line.bytes, notes);
        text_free(&line);
    }
}
