#include "engine/sim/run_measures.h"

#include "base/ticks.h"

static bool check_place(Scenario *scenario, NamedPolyline *named, Error *error)
{
    const World *world = &scenario->world;
    const Box box = polyline_box(&named->polyline);
    if (world->sheets == NULL)
        return boxes_meet(box, world_plan_bounds(world)) ||
               FAIL(error, FAULT_DATA,
                    "%s: it lies outside the walkable area; are its units metres?", named->place);
    const bool has_own = named->level != NULL && !table_is_missing(named->level);
    const LevelGiven level = {has_own ? named->level : scenario->measure.level, named->place,
                              &scenario->notes};
    const Point middle = {(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2};
    if (!sheet_for_point(world->sheets, level, middle, &named->sheet, error))
        return has_own ? FAIL_AT(error, "%s", named->place)
                       : scenario_fail_at(scenario, "measure", "level", error);
    const Sheet *sheet = &world->sheets->items[named->sheet];
    return boxes_meet(box, polyline_box(&sheet->area)) ||
           FAIL(error, FAULT_DATA, "%s: it lies outside the walkable area%s", named->place,
                sheet->where);
}

static bool read_polylines(Scenario *scenario, PolylineKind kind, const Polyline **unnamed,
                           Error *error)
{
    const char *path = kind == POLYLINE_AREA ? scenario->measure.area : scenario->measure.line;
    const char *key = kind == POLYLINE_AREA ? "measure.area" : "measure.line";
    NamedPolylines read = {0};
    if (path != NULL && !named_polylines_read(path, scenario_input(scenario, key), kind,
                                              &scenario->pool, &scenario->notes, &read, error))
        return false;
    for (size_t i = 0; i < read.count; i++) {
        if (!check_place(scenario, &read.items[i], error))
            return false;
    }
    scenario->measured_sheets[kind] = read.count > 0 ? read.items[0].sheet : 0;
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

// Each level or flight has one meter that takes in its people, and the others are attached to that.
static FlowMeter *add_meter(RunMeasures *measures, const Scenario *scenario, PolylineKind kind,
                            const Polyline *polyline, uint32_t sheet)
{
    if (measures->by_sheet[sheet] == NULL) {
        FlowMeterSetup setup = scenario->flow_meter;
        setup.area = setup.line = NULL;
        measures->by_sheet[sheet] = flow_meter_create(&setup, scenario->people.count);
    }
    return flow_meter_attach(measures->by_sheet[sheet], kind == POLYLINE_AREA ? polyline : NULL,
                             kind == POLYLINE_LINE ? polyline : NULL);
}

RunMeasures run_measures_create(const Scenario *scenario, Pool *pool)
{
    const uint32_t count = scenario->people.count;
    const World *world = &scenario->world;
    if (scenario->measure.area == NULL && scenario->measure.line == NULL)
        return (RunMeasures){0};
    RunMeasures measures = {.world = world,
                            .sheet_count = world->sheets != NULL ? sheets_count(world->sheets) : 1,
                            .people = POOL_NEW(pool, uint32_t, count),
                            .x = POOL_NEW(pool, double, count),
                            .y = POOL_NEW(pool, double, count)};
    measures.by_sheet = POOL_NEW(pool, FlowMeter *, measures.sheet_count);
    const Polyline *unnamed[] = {
        [POLYLINE_AREA] = scenario->flow_meter.area, [POLYLINE_LINE] = scenario->flow_meter.line};
    for (PolylineKind kind = 0; kind < POLYLINE_KINDS; kind++) {
        const NamedPolylines named = scenario->named_polylines[kind];
        if (unnamed[kind] != NULL)
            measures.unnamed[kind] = add_meter(&measures, scenario, kind, unnamed[kind],
                                               scenario->measured_sheets[kind]);
        measures.named[kind] = POOL_NEW(pool, FlowMeter *, named.count);
        for (size_t i = 0; i < named.count; i++)
            measures.named[kind][i] = add_meter(&measures, scenario, kind, &named.items[i].polyline,
                                                named.items[i].sheet);
    }
    return measures;
}

void run_measures_free(RunMeasures *run_measures)
{
    for (uint32_t sheet = 0; sheet < run_measures->sheet_count; sheet++)
        flow_meter_destroy(run_measures->by_sheet[sheet]);
    *run_measures = (RunMeasures){0};
}

void run_measures_add_step(const RunMeasures *run_measures, uint32_t tick, const Crowd *crowd)
{
    const World *world = run_measures->world;
    for (uint32_t sheet = 0; sheet < run_measures->sheet_count; sheet++) {
        if (run_measures->by_sheet[sheet] == NULL)
            continue;
        uint32_t count = 0;
        for (uint32_t i = 0; i < crowd->present_count; i++) {
            const Vec2 position = crowd->position[crowd->present[i]];
            const Point at = world_plan_point(world, position);
            run_measures->people[count] = crowd->present[i];
            run_measures->x[count] = at.x;
            run_measures->y[count] = at.y;
            count += world->sheets == NULL || sheets_counts_on(world->sheets, sheet, position);
        }
        flow_meter_add_frame(run_measures->by_sheet[sheet],
                             &(FlowMeterFrame){(int32_t)tick, count, run_measures->people,
                                               run_measures->x, run_measures->y});
    }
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
        note_line(run_measures->unnamed[POLYLINE_LINE], "measure.line", notes);
    const NamedPolylines lines = scenario->named_polylines[POLYLINE_LINE];
    for (size_t i = 0; i < lines.count; i++) {
        Text line = {0};
        text_print(&line, "the line '%s'", lines.items[i].name);
        note_line(run_measures->named[POLYLINE_LINE][i], line.bytes, notes);
        text_free(&line);
    }
}
