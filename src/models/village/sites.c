#include "models/village/sites.h"

#include "base/choice.h"
#include "base/suggest.h"
#include "engine/behaviours/rules.h"
#include "engine/sim/spatial_hash.h"
#include "io/table/fields.h"
#include "io/table/output_table.h"
#include "models/village/keys.h"

static const char *const KINDS[] = {"merchant", "farmer", "fisher", "workplace", NULL};
static const char *const RESOURCES[] = {"a", "b", "c", NULL};
static const double USUAL_RADIUS = 3;

enum { KIND, X, Y, RADIUS, HEADING, RESOURCE, NAME, POSE, LEVEL, FIELD_COUNT };

static const Field FIELDS[FIELD_COUNT] = {
    [KIND] = {"kind", "type", .is_words = true, .is_required = true},
    [X] = {"x", .is_required = true, .low = -INFINITY, .high = INFINITY},
    [Y] = {"y", .is_required = true, .low = -INFINITY, .high = INFINITY},
    [RADIUS] = {"radius", .low = 0, .high = 1000},
    [HEADING] = {"heading", .low = -360, .high = 360},
    [RESOURCE] = {"resource", .is_words = true},
    [NAME] = {"name", "id", .is_words = true},
    [POSE] = {"pose", .is_words = true},
    [LEVEL] = LEVEL_FIELD,
};

typedef struct {
    Scenario *scenario;
    VillageMap *map;
    Table table;
    FieldValues fields[FIELD_COUNT];
    PathSearch search;
    Vec2 *stands; // by row
    SpatialHash taken;
    Pool pool;
    Error *error;
} SitesReader;

static bool read_word(const SitesReader *reader, size_t row, int field, const char *const *words,
                      unsigned *index)
{
    return choice_parse(field_words(&reader->fields[field], row), words, index, reader->error) ||
           table_fail_at(&reader->table, row, reader->fields[field].column, reader->error);
}

static bool locate(SitesReader *reader, size_t row, Site *site)
{
    const World *world = &reader->scenario->world;
    const Waypoints *waypoints = &reader->map->waypoints;
    const Point given = {reader->fields[X].numbers[row], reader->fields[Y].numbers[row]};
    site->at = point_to_local(given, world->origin);
    const LevelGiven level = {field_words(&reader->fields[LEVEL], row), reader->table.name,
                              &reader->scenario->notes};
    if (!point_onto_level(world->sheets, level, &site->at, reader->error))
        return FAIL_AT(reader->error, "%s:%u", reader->table.name, reader->table.lines.items[row]);
    const char *problem = NULL;
    if (!roadmap_step_inside(&world->roadmap, &site->at))
        problem = roadmap_where_off_floor(&world->roadmap, site->at);
    else if (!roadmap_make_room(&world->roadmap, &site->at) ||
             !search_to_point(&reader->search, site->at,
                              waypoints->list.items[waypoints_nearest(waypoints, site->at)].centre))
        problem = "is unreachable from the waypoints for this radius";
    else if (site->kind != SITE_WORKPLACE &&
             spatial_hash_nearest(&reader->taken, site->at) != VACANT)
        problem = "stands where an earlier producer does; move one of them";
    if (problem == NULL)
        return true;
    return FAIL(reader->error, FAULT_DATA, "%s:%u: the %s at (%.12g, %.12g) %s", reader->table.name,
                reader->table.lines.items[row], KINDS[site->kind], given.x, given.y, problem);
}

static void note_near_miss(const SitesReader *reader, uint32_t row, const char *name)
{
    Suggestion suggestion = {.typed = name};
    for (const char *const *kind = KINDS; *kind != NULL; kind++)
        suggestion_offer(&suggestion, *kind);
    if (suggestion.best != NULL && rules_find(reader->scenario->rules, name) == NO_RULE)
        text_print(&reader->scenario->notes,
                   "%s:%u: '%s' is taken as a trade of your own; did you mean '%s'?\n",
                   reader->table.name, reader->table.lines.items[row], name, suggestion.best);
}

// Any other kind is a trade of the user's, if the row says what it makes.
static bool read_kind(SitesReader *reader, uint32_t row, Site *site)
{
    const FieldValues *fields = reader->fields;
    Pool *pool = &reader->scenario->pool;
    if (read_word(reader, row, KIND, KINDS, &site->kind))
        return true;
    if (table_is_missing(field_words(&fields[RESOURCE], row))) {
        error_append(reader->error, " (a trade of your own needs a resource: a, b or c)");
        return false;
    }
    const char *name = pool_copy(pool, field_words(&fields[KIND], row));
    const char *pose = field_words(&fields[POSE], row);
    if (!rule_name_check(name, reader->error))
        return table_fail_at(&reader->table, row, fields[KIND].column, reader->error);
    note_near_miss(reader, row, name);
    site->kind = SITE_MERCHANT;
    site->has_trade = true;
    site->trade = rules_add_action(
        reader->scenario->rules, name, table_is_missing(pose) ? "" : pool_copy(pool, pose), "work",
        pool_print(pool, "%s:%u", reader->table.name, reader->table.lines.items[row]));
    if (site->trade != NO_RULE)
        return true;
    error_set(reader->error, FAULT_DATA,
              "there are over %d trades and behaviours, which is the limit", MAX_RULES);
    return table_fail_at(&reader->table, row, fields[KIND].column, reader->error);
}

static bool read_site(SitesReader *reader, uint32_t row)
{
    const FieldValues *fields = reader->fields;
    Site site = {.radius = (float)field_number_or(&fields[RADIUS], row, USUAL_RADIUS)};
    if (!read_kind(reader, row, &site) || !locate(reader, row, &site))
        return false;
    if (site.kind == SITE_WORKPLACE) {
        reader->map->workplaces.items[reader->map->workplaces.count++] = site;
        return true;
    }
    site.makes = (Resource)site.kind;
    if (!table_is_missing(field_words(&fields[RESOURCE], row)) &&
        !read_word(reader, row, RESOURCE, RESOURCES, &site.makes))
        return false;
    const double heading = field_number_or(&fields[HEADING], row, NAN);
    site.facing = isnan(heading) ? site_facing(reader->search.map, site.kind, site.at)
                                 : vec_at_degrees(heading);
    reader->map->producers.items[reader->map->producers.count++] = site;
    reader->stands[row] = site.at;
    spatial_hash_add(&reader->taken, row);
    return true;
}

static bool read_rows(Scenario *scenario, SitesReader *reader)
{
    if (table_rows(&reader->table) > MAX_SITES)
        return FAIL(reader->error, FAULT_DATA, "%s: %zu sites are over the limit of %d",
                    reader->table.name, table_rows(&reader->table), MAX_SITES);
    const uint32_t rows = (uint32_t)table_rows(&reader->table);
    reader->map->producers.items = POOL_NEW(&scenario->pool, Site, rows);
    reader->map->workplaces.items = POOL_NEW(&scenario->pool, Site, rows);
    reader->stands = POOL_NEW(&reader->pool, Vec2, rows);
    reader->taken = spatial_hash_create(reader->stands, rows, 2 * scenario->world.roadmap.radius,
                                        &reader->pool);
    bool ok =
        fields_read(&reader->table, FIELDS, scenario->world.sheets != NULL ? FIELD_COUNT : LEVEL,
                    reader->fields, &reader->pool, &scenario->notes, reader->error);
    for (uint32_t row = 0; ok && row < rows; row++)
        ok = read_site(reader, row);
    return ok;
}

static bool read_sites(Scenario *scenario, const char *path, VillageMap *map, Error *error)
{
    SitesReader reader = {scenario, map, .search = {.map = &scenario->world.roadmap},
                          .error = error};
    const bool ok = scenario_table(scenario, "village.sites", path, &reader.table, error) &&
                    read_rows(scenario, &reader);
    table_free(&reader.table);
    search_free(&reader.search);
    pool_free(&reader.pool);
    return ok;
}

static void add_rows(OutputTable *output_table, const Sites *sites, const Scenario *scenario,
                     bool has_trades)
{
    const World *world = &scenario->world;
    for (const Site *site = sites->items; site < sites->items + sites->count; site++) {
        const Point at = world_plan_point(world, site->at);
        const bool is_workplace = site->kind == SITE_WORKPLACE;
        const Rule *trade = site->has_trade ? &scenario->rules->rules.items[site->trade] : NULL;
        output_table_add_words(output_table, trade != NULL ? trade->name : KINDS[site->kind]);
        output_table_add_number(output_table, round(at.x * 1000) / 1000);
        output_table_add_number(output_table, round(at.y * 1000) / 1000);
        output_table_add_number(output_table,
                                is_workplace ? round(site->radius * 1000.0) / 1000 : NAN);
        output_table_add_number(
            output_table,
            is_workplace ? NAN : roundf(portable_degrees(site->facing.x, site->facing.y)));
        output_table_add_words(output_table, is_workplace ? "" : RESOURCES[site->makes]);
        if (has_trades)
            output_table_add_words(output_table, trade != NULL ? trade->pose : "");
        if (world->sheets != NULL)
            output_table_add_words(output_table, sheet_name_at(world->sheets, site->at));
    }
}

bool sites_prepare(Scenario *scenario, VillageMap *map, Error *error)
{
    const VillageSettings *settings = scenario->model_settings;
    if ((settings->sites != NULL && !read_sites(scenario, settings->sites, map, error)) ||
        (map->producers.count == 0 && !sites_place_producers(scenario, map, error)) ||
        (map->workplaces.count == 0 && !sites_place_workplaces(scenario, map, error)))
        return false;
    bool has_trades = false;
    for (uint32_t i = 0; i < map->producers.count; i++)
        has_trades |= map->producers.items[i].has_trade;
    const char *header[FIELD_COUNT] = {"kind", "x", "y", "radius", "heading", "resource"};
    size_t columns = RESOURCE + 1;
    if (has_trades)
        header[columns++] = "pose";
    if (scenario->world.sheets != NULL)
        header[columns++] = "level";
    OutputTable output_table = output_table_with_header(header, columns);
    add_rows(&output_table, &map->producers, scenario, has_trades);
    add_rows(&output_table, &map->workplaces, scenario, has_trades);
    Text text = {0};
    output_table_print(&output_table, FORMAT_CSV, &text);
    output_table_free(&output_table);
    LIST_PUSH(scenario->inputs, (TraceInput){"sites", pool_adopt(&scenario->pool, text.bytes)});
    return true;
}
