// The exits: reading them, from plain WKT or a table, and when each is open.
#include "base/ticks.h"
#include "engine/navigation/doorway.h"
#include "engine/sim/area_rows.h"
#include "math/geometry/moved_wkt.h"
#include "models/walk/state.h"

enum { NAME, WKT, OPENS, CLOSES, LEVEL, FIELD_COUNT };

static const Field FIELDS[FIELD_COUNT] = {
    [NAME] = {"name", .is_words = true},
    [WKT] = AREA_WKT_FIELD,
    [OPENS] = {"opens", .low = 0, .high = 1e6},
    [CLOSES] = {"closes", .low = 0, .high = 1e6},
    [LEVEL] = LEVEL_FIELD,
};

static bool find_area(Scenario *scenario, const Shape *shape, Outline *area, Error *error)
{
    const World *world = &scenario->world;
    return shape_exit_area(shape, world->shape, world_clearance(world), world->origin,
                           &scenario->pool, area, error);
}

static void narrow_to_doorway(Scenario *scenario, Outline drawn, Target *target)
{
    const WalkSettings *settings = scenario->model_settings;
    if (settings->routing == ROUTING_QUICKEST && settings->on_arrival == ON_ARRIVAL_LEAVE)
        doorway_narrow(&target->area, &drawn, &scenario->world.roadmap, &scenario->pool);
}

static void make_room(Scenario *scenario, WalkMap *map, size_t count)
{
    map->exit_count = (uint32_t)count;
    map->targets = POOL_NEW(&scenario->pool, Target, count + scenario->places.count);
    map->opening = POOL_NEW(&scenario->pool, OpeningTicks, count);
    for (size_t exit = 0; exit < count; exit++)
        map->opening[exit].closes = NEVER;
}

static void take_polygons(Scenario *scenario, const char *path, const Shape *shape, WalkMap *map)
{
    const World *world = &scenario->world;
    const size_t count = shape_part_count(shape);
    if (count > MAX_EXITS && scenario->run.edition >= EDITION_0_3)
        text_print(&scenario->notes,
                   "%s: its %zu polygons count as one exit, since at most %d can be told apart\n",
                   path, count, MAX_EXITS);
    make_room(scenario, map, count > MAX_EXITS ? 1 : count);
    for (uint32_t exit = 0; exit < map->exit_count; exit++) {
        Target *target = &map->targets[exit];
        target->name = pool_print(&scenario->pool, "%u", exit + 1);
        // A polygon that is of no use alone may be a piece of a larger exit.
        Error harmless;
        if (map->exit_count == 1) {
            target->area = map->all_exits.area;
        } else if (!shape_part_exit_area(shape, exit, world->shape, world_clearance(world),
                                         world->origin, &scenario->pool, &target->area,
                                         &harmless)) {
            target->area = (Outline){0};
            map->opening[exit].opens = NEVER;
        }
        if (count <= MAX_EXITS)
            narrow_to_doorway(
                scenario, shape_part_outline(shape, exit, world->origin, &scenario->pool), target);
    }
}

static bool read_polygons(Scenario *scenario, const char *path, WalkMap *map, Error *error)
{
    Shape *shape = scenario_area(scenario, path, scenario_input(scenario, "walk.exit"), NULL,
                                 ONTO_ONE_LEVEL, error);
    const bool ok = shape != NULL && (find_area(scenario, shape, &map->all_exits.area, error) ||
                                      FAIL_AT(error, "%s", path));
    if (ok)
        take_polygons(scenario, path, shape, map);
    shape_free(shape);
    return ok;
}

static uint32_t tick_at(const Scenario *scenario, double seconds)
{
    return seconds == INFINITY
               ? NEVER
               : (uint32_t)fmax(seconds_to_ticks(seconds, scenario->run.dt, TICK_AT_OR_AFTER), 0);
}

static bool read_times(const Scenario *scenario, const Table *table, const FieldValues *fields,
                       size_t row, WalkMap *map, Error *error)
{
    const double opens = field_number_or(&fields[OPENS], row, 0);
    const double closes = field_number_or(&fields[CLOSES], row, INFINITY);
    if (closes < opens) {
        error_set(error, FAULT_DATA,
                  "the exit '%s' closes at %g s, before it opens at %g s; swap the two, or leave "
                  "one blank",
                  map->targets[row].name, closes, opens);
        return table_fail_at(table, row, fields[CLOSES].column, error);
    }
    OpeningTicks *opening = &map->opening[row];
    *opening = (OpeningTicks){tick_at(scenario, opens), tick_at(scenario, closes)};
    if (opening->opens == opening->closes)
        *opening = (OpeningTicks){NEVER, 0};
    map->has_times |= opening->opens > 0 || opening->closes != NEVER;
    return true;
}

static bool read_rows(Scenario *scenario, const Table *table, WalkMap *map, Error *error)
{
    FieldValues fields[FIELD_COUNT] = {0};
    const Sheets *sheets = scenario->world.sheets;
    const char **names = NULL;
    if (!fields_read(table, FIELDS, sheets != NULL ? FIELD_COUNT : LEVEL, fields, &scenario->pool,
                     &scenario->notes, error) ||
        !area_rows_check_count(table, MAX_EXITS, "exits", error) ||
        !area_rows_names(table, &fields[NAME], true, &scenario->pool, &names, error))
        return false;
    make_room(scenario, map, table_rows(table));
    Text joined = {0};
    bool ok = true;
    for (size_t row = 0; ok && row < map->exit_count; row++) {
        map->targets[row].name = names[row];
        Shape *shape = area_rows_shape(table, &fields[WKT], &fields[LEVEL], row, sheets,
                                       &scenario->notes, error);
        ok = shape != NULL &&
             (find_area(scenario, shape, &map->targets[row].area, error) ||
              FAIL_AT(error, "%s:%u: '%s'", table->name, table->lines.items[row], names[row]));
        if (ok)
            narrow_to_doorway(scenario,
                              shape_outline(shape, scenario->world.origin, &scenario->pool),
                              &map->targets[row]);
        if (ok)
            moved_wkt_of_shape(shape, (Point){0, 0}, &joined);
        shape_free(shape);
        ok = ok && read_times(scenario, table, fields, row, map, error);
    }
    Shape *all =
        ok ? shape_parse_with(table->name, text_string(&joined), (ShapeOptions){true, NULL}, error)
           : NULL;
    ok = all != NULL && (find_area(scenario, all, &map->all_exits.area, error) ||
                         FAIL_AT(error, "%s", table->name));
    shape_free(all);
    text_free(&joined);
    return ok;
}

bool exits_read(Scenario *scenario, WalkMap *map, Error *error)
{
    const WalkSettings *settings = scenario->model_settings;
    if (settings->exit == NULL) {
        make_room(scenario, map, 0);
        return true;
    }
    if (!is_area_table(scenario_input(scenario, "walk.exit")))
        return read_polygons(scenario, settings->exit, map, error);
    Table table;
    const bool ok = scenario_table(scenario, "walk.exit", settings->exit, &table, error) &&
                    read_rows(scenario, &table, map, error);
    table_free(&table);
    return ok;
}

bool exits_note_times(const Sim *sim, WalkState *walk)
{
    const WalkMap *map = sim->scenario->model_map;
    bool has_changed = false;
    for (uint32_t exit = 0; exit < map->exit_count; exit++) {
        const OpeningTicks opening = map->opening[exit];
        const bool is_open = opening.opens <= sim->tick && sim->tick < opening.closes;
        has_changed |= is_open != walk->is_open[exit];
        walk->is_open[exit] = is_open;
    }
    return has_changed;
}
