#include "engine/sim/scenario_load.h"

#include "engine/sim/named_metrics.h"
#include "engine/sim/run_measures.h"
#include "engine/sim/scenario_rules.h"
#include "engine/sim/unused_inputs.h"
#include "engine/sim/visitor_plan.h"
#include "engine/sim/world_levels.h"
#include "engine/sim/world_terrain.h"
#include "io/building/objects.h"
#include "io/table/area_table.h"
#include "io/table/output_table.h"
#include "io/trace/reader.h"

static bool choose_model(Scenario *scenario, const Model *const *models, Error *error)
{
    size_t count = 0;
    const Section **sections =
        pool_adopt(&scenario->pool, (void *)scenario_sections(models, &count));
    if (!settings_check(scenario->settings, sections, count, error) ||
        !settings_fill(scenario->settings, &RUN_SECTION, &scenario->run, &scenario->pool, error))
        return false;
    const Model *model = NULL;
    if (!model_find(models, scenario->run.model, &model, error))
        return scenario_fail_at(scenario, "run", "model", error);
    scenario->model = model;
    scenario->model_settings = pool_adopt(&scenario->pool, memory_new(1, model->section->size));
    return true;
}

static bool load_input(Scenario *scenario, const TraceHeader *stored, const Section *section,
                       const Key *key, const char *path, Error *error)
{
    Text name = {0};
    text_print(&name, "%s.%s", section->name, key->name);
    TraceInput input = {.name = pool_adopt(&scenario->pool, name.bytes)};
    if (stored != NULL) {
        input.text = trace_input(stored, input.name);
        if (input.text == NULL)
            return FAIL(error, FAULT_DATA, "the trace lacks the input %s", input.name);
    } else {
        Text text;
        if (!scenario_file_read(key, path, &text, error))
            return scenario_fail_at(scenario, section->name, key->name, error);
        input.text = pool_adopt(&scenario->pool, text.bytes);
        LIST_PUSH(scenario->input_paths, path);
    }
    LIST_PUSH(scenario->inputs, input);
    return true;
}

static bool fill_section(Scenario *scenario, const TraceHeader *stored, SectionValues filled,
                         Error *error)
{
    if (!settings_fill(scenario->settings, filled.section, filled.values, &scenario->pool, error))
        return false;
    for (size_t k = 0; k < filled.section->key_count; k++) {
        const Key *key = &filled.section->keys[k];
        const char *path = key->type == KEY_FILE ? key_string(key, filled.values) : NULL;
        if (path != NULL && !load_input(scenario, stored, filled.section, key, path, error))
            return false;
    }
    return true;
}

static bool check_together(Scenario *scenario, Error *error)
{
    if (!world_check_levels(scenario, error))
        return false;
    if (scenario->world_settings.geometry == NULL && scenario->world_settings.levels == NULL &&
        scenario->model->make_floor == NULL)
        return FAIL(error, FAULT_DATA,
                    "%s: world.geometry is not set; name a WKT file of the walkable area",
                    scenario->settings->file);
    if (scenario->motion.neighbour_distance <= 2 * scenario->crowd.radius) {
        error_set(error, FAULT_DATA,
                  "agents would touch before they see each other; make it more than %g m, twice "
                  "crowd.radius",
                  2 * scenario->crowd.radius);
        return scenario_fail_at(scenario, "motion", "neighbour_distance", error);
    }
    if (scenario->model->sizes_crowd && scenario->crowd.people != NULL) {
        error_set(error, FAULT_DATA, "the %s model makes its own crowd; leave crowd.people out",
                  scenario->model->name);
        return scenario_fail_at(scenario, "crowd", "people", error);
    }
    if (scenario->trace.precision > 0 && scenario->trace.precision < FINEST_PRECISION) {
        error_set(error, FAULT_DATA, "make it at least %f m, or 0 for a trace that is not rounded",
                  FINEST_PRECISION);
        return scenario_fail_at(scenario, "trace", "precision", error);
    }
    if (scenario->crowd.speed > scenario->motion.max_speed)
        text_print(&scenario->notes,
                   "crowd.speed is %g m/s, but motion.max_speed holds everyone to %g m/s\n",
                   scenario->crowd.speed, scenario->motion.max_speed);
    return true;
}

static bool find_floor(Scenario *scenario, Error *error)
{
    scenario->world.source = scenario_input(scenario, "world.geometry");
    if (scenario->world.source != NULL)
        return true;
    Text wkt = {0};
    const bool ok = scenario->model->make_floor(scenario, &wkt, error);
    scenario->world.source = pool_copy(&scenario->pool, text_string(&wkt));
    text_free(&wkt);
    return ok;
}

static bool load_shape(Scenario *scenario, Error *error)
{
    const WorldSettings *settings = &scenario->world_settings;
    World *world = &scenario->world;
    if (settings->levels != NULL) {
        world->file = settings->levels;
        return world_load_levels(scenario, error);
    }
    world->file = settings->geometry != NULL ? settings->geometry : "the floor that the model made";
    if (!find_floor(scenario, error))
        return false;
    world->shape = scenario_shape(scenario, world->file, world->source, error);
    if (world->shape == NULL)
        return false;
    world->wkt = shape_wkt(world->shape, &scenario->pool);
    world->origin = shape_origin(world->shape);
    return true;
}

static bool build_world(Scenario *scenario, ScenarioSource source, Error *error)
{
    World *world = &scenario->world;
    Pool *pool = &scenario->pool;
    const char *path = world->file;
    const float radius = (float)scenario->crowd.radius;
    world->floor = shape_outline(world->shape, world->origin, pool);
    if (world->floor.area < M_PI * radius * radius)
        return FAIL(error, FAULT_DATA,
                    "%s: its area of %g m2 cannot hold one body; are its units metres?", path,
                    world->floor.area);
    if (!world_load_terrain(scenario, error))
        return false;
    world->walls =
        motion_wall_grid(&world->floor, &scenario->motion, radius, (float)scenario->run.dt, pool);
    const Scenario *donor = source.donor;
    if (donor != NULL && donor->world.sheets == NULL && world->sheets == NULL &&
        donor->world.roadmap.radius == radius && donor->run.edition == scenario->run.edition &&
        strcmp(donor->world.source, world->source) == 0 &&
        world_has_same_terrain(scenario, donor)) {
        world->roadmap = donor->world.roadmap;
        return true;
    }
    if (!roadmap_build(&world->roadmap, &world->floor, world->sheets, radius, source.threads,
                       source.progress, pool, error))
        return FAIL_AT(error, "%s", path);
    world_map_terrain(scenario, source.threads);
    world->roadmap.searches_nearby &= scenario->run.edition >= EDITION_0_3;
    return true;
}

// A people file decides the number of agents. One given on the command line replaces the file's
// count.
static bool check_count(const Scenario *scenario, Error *error)
{
    const Setting *agents = settings_find(scenario->settings, "crowd", "agents");
    const Setting *people = settings_find(scenario->settings, "crowd", "people");
    if (agents == NULL || scenario->crowd.agents == scenario->people.count ||
        (people->overrides && !agents->overrides))
        return true;
    error_set(error, FAULT_DATA, "it is %u, but %s has %u people; leave crowd.agents out",
              scenario->crowd.agents, scenario->crowd.people, scenario->people.count);
    return scenario_fail_at(scenario, "crowd", "agents", error);
}

static bool read_people(Scenario *scenario, Error *error)
{
    Table table;
    const PeopleFloor floor = {&scenario->world.roadmap,
                               scenario->world.origin,
                               scenario->motion.max_speed,
                               locomotion_of(&scenario->motion)->allows_own_radii,
                               scenario->run.edition >= EDITION_0_3,
                               scenario->trait_scale};
    const bool ok =
        scenario_table(scenario, "crowd.people", scenario->crowd.people, &table, error) &&
        people_read(&scenario->people, &table, floor, &scenario->pool, &scenario->notes, error);
    table_free(&table);
    return ok;
}

static bool load_people(Scenario *scenario, Error *error)
{
    People *people = &scenario->people;
    const bool has_populations = scenario->populations.count > 0;
    if (scenario->model->sizes_crowd)
        return true;
    if (scenario->crowd.people == NULL)
        *people = people_anonymous(has_populations ? 0 : scenario->crowd.agents, &scenario->pool);
    else if (!read_people(scenario, error) || !(has_populations || check_count(scenario, error)))
        return false;
    if (!has_populations)
        scenario->crowd.agents = people->count;
    else if (!populations_join(scenario, error))
        return false;
    for (uint32_t agent = 0; people->radius != NULL && agent < people->count; agent++)
        people->radius[agent] =
            isnan(people->radius[agent]) ? scenario->crowd.radius : people->radius[agent];
    return true;
}

static bool load_populations(Scenario *scenario, Error *error)
{
    if (!trait_scale_parse(scenario->crowd.trait_scale, &scenario->trait_scale, error))
        return scenario_fail_at(scenario, "crowd", "trait_scale", error);
    const bool is_ignored =
        scenario->crowd.populations != NULL && model_ignores(scenario->model, "crowd.populations");
    return is_ignored || populations_read(scenario, error);
}

// /agents holds numbers alone, so the names that they stand for are an input of the trace.
static void keep_names(Scenario *scenario, const char *input, const char *column,
                       const NameList *list)
{
    if (list->count == 0)
        return;
    OutputTable table = OUTPUT_TABLE_WITH_HEADER(column, "name");
    for (uint32_t i = 0; i < list->count; i++) {
        output_table_add_number(&table, i);
        output_table_add_words(&table, list->names[i]);
    }
    Text text = {0};
    output_table_print(&table, FORMAT_CSV, &text);
    output_table_free(&table);
    LIST_PUSH(scenario->inputs, (TraceInput){input, pool_adopt(&scenario->pool, text.bytes)});
}

static bool load_places(Scenario *scenario, Error *error)
{
    const World *world = &scenario->world;
    const char *path = scenario->world_settings.places;
    if (path == NULL)
        return true;
    if (!is_area_table(scenario_input(scenario, "world.places")))
        return FAIL(error, FAULT_DATA,
                    "%s:1: places need names; make it a table with the columns name and wkt", path);
    Table table;
    const PlacesFloor floor = {world->shape, world->sheets, world->origin, world_clearance(world)};
    const bool ok =
        scenario_table(scenario, "world.places", path, &table, error) &&
        places_read(&scenario->places, &table, floor, &scenario->pool, &scenario->notes, error);
    table_free(&table);
    return ok;
}

// Only the viewer uses them, but a fault is better found before the run than after it.
static bool check_objects(Scenario *scenario, Error *error)
{
    const World *world = &scenario->world;
    const char *path = scenario->world_settings.objects;
    if (path == NULL)
        return true;
    const Box plan = world_plan_bounds(world);
    Table table;
    Building building;
    SiteObjects objects = {0};
    const bool ok = scenario_table(scenario, OBJECTS_INPUT, path, &table, error) &&
                    building_parse(&building, scenario_input(scenario, "world.levels"), NULL,
                                   table.options, &scenario->pool, error) &&
                    objects_read(&objects, &table, &building, plan, &scenario->notes, error);
    objects_free(&objects);
    table_free(&table);
    return ok;
}

static void list_sections(Scenario *scenario)
{
    size_t styles = 0;
    while (LOCOMOTIONS[styles] != NULL)
        styles++;
    scenario->style_settings = POOL_NEW(&scenario->pool, void *, styles);
    LIST_PUSH(scenario->sections, (SectionValues){&RUN_SECTION, &scenario->run});
    LIST_PUSH(scenario->sections, (SectionValues){&WORLD_SECTION, &scenario->world_settings});
    LIST_PUSH(scenario->sections, (SectionValues){&CROWD_SECTION, &scenario->crowd});
    LIST_PUSH(scenario->sections, (SectionValues){&MOTION_SECTION, &scenario->motion});
    for (size_t i = 0; i < styles; i++) {
        const Section *own = LOCOMOTIONS[i]->section;
        if (own == NULL)
            continue;
        scenario->style_settings[i] = pool_adopt(&scenario->pool, memory_new(1, own->size));
        LIST_PUSH(scenario->sections, (SectionValues){own, scenario->style_settings[i]});
    }
    LIST_PUSH(scenario->sections,
              (SectionValues){scenario->model->section, scenario->model_settings});
    if (settings_name_visitor(scenario->settings))
        LIST_PUSH(scenario->sections,
                  (SectionValues){&VISITOR_SECTION, &scenario->visitor_settings});
    LIST_PUSH(scenario->sections, (SectionValues){&MEASURE_SECTION, &scenario->measure});
    LIST_PUSH(scenario->sections, (SectionValues){&TRACE_SECTION, &scenario->trace});
}

bool scenario_load(Scenario *scenario, ScenarioSource source, Error *error)
{
    *scenario = (Scenario){.settings = source.settings};
    if (!choose_model(scenario, source.models, error))
        return false;
    list_sections(scenario);
    for (size_t i = 0; i < scenario->sections.count; i++) {
        if (!fill_section(scenario, source.stored, scenario->sections.items[i], error))
            return false;
    }
    const Model *model = scenario->model;
    scenario->run.model = model->name;
    if (settings_find(source.settings, "motion", "style") == NULL &&
        scenario_keeps_first_style(source.settings, scenario->run.edition))
        scenario->motion.style = FIRST_STYLE;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        if (!scenario_fill_older_defaults(source.settings, scenario->sections.items[i],
                                          scenario->motion.style, scenario->run.edition, error))
            return false;
    }
    if (scenario->visitor_settings.live && source.stored == NULL && !source.is_live) {
        error_set(
            error, FAULT_DATA,
            "only `crowdview --live` sets this; to repeat a visitor's walk, use visitor.path");
        return scenario_fail_at(scenario, "visitor", "live", error);
    }
    if (!check_together(scenario, error) || !load_populations(scenario, error) ||
        !scenario_read_rules(scenario, error) ||
        (model->check != NULL && !model->check(scenario, error)))
        return false;
    if (source.settings_only)
        return true;
    if (!load_shape(scenario, error) || !build_world(scenario, source, error) ||
        !load_places(scenario, error) || !check_objects(scenario, error) ||
        !load_people(scenario, error) || !run_measures_prepare(scenario, error) ||
        (model->prepare != NULL && !model->prepare(scenario, error)) ||
        !scenario_link_rules(scenario, error) || !named_metrics_prepare(scenario, error))
        return world_blame_steep_ground(scenario, error);
    if (!visitor_plan_prepare(scenario, source.stored, error))
        return false;
    note_unused_inputs(scenario, source.models);
    keep_names(scenario, "population_names", "population", &scenario->people.populations);
    keep_names(scenario, "character_names", "character", &scenario->people.characters);
    LIST_PUSH(scenario->inputs, view_hints_input(&model->view, &scenario->pool));
    LIST_PUSH(scenario->inputs, (TraceInput){SETTINGS_INPUT, ""});
    scenario_set_seed(scenario, scenario->run.seed);
    return true;
}
