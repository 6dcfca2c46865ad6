#include "engine/sim/visitor_plan.h"

#include "base/maths.h"
#include "base/number.h"
#include "base/ticks.h"
#include "engine/sim/tutor_cues.h"
#include "engine/sim/visitor_place.h"
#include "io/trace/reader.h"

#include <stdlib.h>

static const Building *building_of(const World *world)
{
    static const Building FLAT = {0};
    return world->sheets != NULL ? &world->sheets->building : &FLAT;
}

static bool read_floor(const Scenario *scenario, double *floor, Error *error)
{
    const Building *building = building_of(&scenario->world);
    const char *name = scenario->visitor_settings.level;
    uint32_t level = 0;
    *floor = NAN;
    if (name == NULL)
        return true;
    if (building->level_count == 0)
        error_set(error, FAULT_DATA, "the scenario has no world.levels; leave this key out");
    if (building->level_count == 0 || !building_find_level(building, name, &level, error))
        return scenario_fail_at(scenario, "visitor", "level", error);
    *floor = building->levels[level].elevation;
    return true;
}

static bool parse_start(Scenario *scenario, VisitorPose *start, Error *error)
{
    const char *typed = scenario->visitor_settings.start;
    double numbers[3] = {0};
    size_t count = 0;
    char *rest = NULL;
    bool ok = true;
    for (const char *word = strtok_r(pool_copy(&scenario->pool, typed), ", ", &rest);
         ok && word != NULL; word = strtok_r(NULL, ", ", &rest))
        ok = count < COUNT_OF(numbers) && number_parse(word, &numbers[count++]);
    start->at = (Point){numbers[0], numbers[1]};
    start->heading = numbers[2];
    if (!ok || count < 2)
        error_set(error, FAULT_DATA,
                  "'%.60s' is not X Y HEADING, in metres and degrees, such as 12 4.5 90", typed);
    else if (!visitor_is_on_floor(&scenario->world, *start))
        error_set(error, FAULT_DATA, "(%g, %g) is not on the floor of %s; choose a point that is",
                  start->at.x, start->at.y, scenario->world.file);
    else
        return true;
    return scenario_fail_at(scenario, "visitor", "start", error);
}

// A participant may well lean through a wall, but a path that is never on the floor is a mistake.
static bool check_on_floor(Scenario *scenario, const char *file, double floor, Error *error)
{
    const VisitorPath *path = &scenario->visitor.path;
    size_t outside = 0;
    for (size_t i = 0; i < path->count; i++) {
        VisitorPose pose = path->poses[i];
        pose.floor = isnan(pose.floor) ? floor : pose.floor;
        outside += !visitor_is_on_floor(&scenario->world, pose);
    }
    if (outside == path->count)
        return FAIL(
            error, FAULT_DATA,
            "%s: the path starts at (%g, %g), and none of it is on the floor of %s; give it "
            "in the plan's own coordinates, in metres",
            file, path->poses[0].at.x, path->poses[0].at.y, scenario->world.file);
    if (outside > 0)
        text_print(&scenario->notes, "%s: %zu of the visitor's %zu positions are off the floor\n",
                   file, outside, path->count);
    if (path->times[0] > scenario->run.duration)
        text_print(&scenario->notes,
                   "%s: the path begins at %g s, after run.duration, so the visitor stands still\n",
                   file, path->times[0]);
    return true;
}

static bool read_recorded(Scenario *scenario, double floor, Error *error)
{
    const char *file = scenario->visitor_settings.path;
    Table table;
    const bool ok =
        scenario_table(scenario, "visitor.path", file, &table, error) &&
        visitor_path_read(&scenario->visitor.path, &table, building_of(&scenario->world),
                          &scenario->pool, &scenario->notes, error);
    table_free(&table);
    return ok && check_on_floor(scenario, file, floor, error);
}

static bool choose_start(Scenario *scenario, Error *error)
{
    VisitorPlan *plan = &scenario->visitor;
    const VisitorSettings *settings = &scenario->visitor_settings;
    double floor = NAN;
    if (!read_floor(scenario, &floor, error))
        return false;
    plan->start.floor = floor;
    if (settings->path != NULL) {
        if (!read_recorded(scenario, floor, error))
            return false;
        if (settings->start != NULL)
            text_print(&scenario->notes, "visitor.start has no effect with visitor.path\n");
        plan->start = visitor_path_at(&plan->path, 0);
        plan->start.floor = isnan(plan->start.floor) ? floor : plan->start.floor;
    } else if (settings->start != NULL) {
        if (!parse_start(scenario, &plan->start, error))
            return false;
    } else {
        Vec2 at;
        Vec2 facing;
        if (scenario->model->place_visitor != NULL)
            scenario->model->place_visitor(scenario, &at, &facing);
        else
            visitor_find_open_floor(&scenario->world, floor, &at, &facing);
        plan->start = visitor_pose_at(&scenario->world, at, facing);
    }
    plan->start = visitor_pose_rounded(plan->start);
    return true;
}

static bool parse_stored(Scenario *scenario, const TraceHeader *stored, const char *name,
                         Table *table, Error *error)
{
    const char *text = trace_input(stored, name);
    if (text == NULL)
        return FAIL(error, FAULT_DATA, "the trace lacks the input %s", name);
    LIST_PUSH(scenario->inputs, (TraceInput){name, text});
    return strcmp(text, TIMELINE_HEADER) == 0 ||
           table_parse(table, name, text, LIVE_TABLE_OPTIONS, error);
}

static bool read_session(Scenario *scenario, const TraceHeader *stored, Error *error)
{
    VisitorPlan *plan = &scenario->visitor;
    Table path = {0};
    Table cues = {0};
    const bool ok = parse_stored(scenario, stored, LIVE_PATH_INPUT, &path, error) &&
                    visitor_path_read(&plan->path, &path, building_of(&scenario->world),
                                      &scenario->pool, &scenario->notes, error) &&
                    parse_stored(scenario, stored, LIVE_CUES_INPUT, &cues, error) &&
                    (table_rows(&cues) == 0 ||
                     tutor_cues_read(scenario, &cues, &plan->cues, &scenario->pool, error));
    table_free(&path);
    table_free(&cues);
    if (ok)
        plan->last_tick = (uint32_t)seconds_to_ticks(plan->path.times[plan->path.count - 1],
                                                     scenario->run.dt, TICK_AT_OR_BEFORE);
    return ok;
}

static bool choose_id(Scenario *scenario, Error *error)
{
    VisitorPlan *plan = &scenario->visitor;
    const People *people = &scenario->people;
    const bool is_observer = model_hooks(scenario->model)->has_observer;
    int32_t highest = NOBODY;
    for (uint32_t agent = 0; agent < people->count; agent++)
        highest = people->id[agent] > highest ? people->id[agent] : highest;
    if (highest == INT32_MAX)
        return FAIL(error, FAULT_DATA, "%s: the id %d leaves none for the visitor; use lower ones",
                    people->file, highest);
    plan->agent = is_observer ? 0 : people->count;
    plan->id = is_observer ? people->id[0] : highest + 1;
    return true;
}

bool visitor_plan_prepare(Scenario *scenario, const TraceHeader *stored, Error *error)
{
    const VisitorSettings *settings = &scenario->visitor_settings;
    scenario->visitor.last_tick = UINT32_MAX;
    return !scenario_has_visitor(scenario) ||
           (choose_id(scenario, error) && choose_start(scenario, error) &&
            (!settings->live || stored == NULL || read_session(scenario, stored, error)));
}
