#include "engine/sim/scenario_rules.h"

#include "engine/behaviours/timeline.h"
#include "engine/sim/behaviour_poses.h"
#include "io/table/area_table.h"

#include <stdlib.h>

const BehaviourHooks *model_hooks(const Model *model)
{
    static const BehaviourHooks NONE = {0};
    return model->behaviours != NULL ? model->behaviours : &NONE;
}

bool scenario_read_rules(Scenario *scenario, Error *error)
{
    RuleBook *book = scenario->rules = POOL_NEW(&scenario->pool, RuleBook, 1);
    const char *own = model_hooks(scenario->model)->own_rules;
    const char *path = scenario->crowd.behaviours;
    Table tables[2] = {0};
    const bool ok =
        (path == NULL ||
         (scenario_table(scenario, "crowd.behaviours", path, &tables[0], error) &&
          rules_read(book, &tables[0], false, &scenario->pool, &scenario->notes, error))) &&
        (own == NULL ||
         (table_parse(&tables[1], "the model's behaviours", own, (TableOptions){0}, error) &&
          rules_read(book, &tables[1], true, &scenario->pool, &scenario->notes, error)));
    table_free(&tables[0]);
    table_free(&tables[1]);
    return ok;
}

static void add_places(const Places *places, bool are_exits, OfferedAreas *areas)
{
    for (const Place *place = places->items; place < places->items + places->count; place++)
        LIST_PUSH(*areas, (OfferedArea){place->name, &place->drawn.area, &place->standing_area,
                                        .is_exit = are_exits, .own_exit = NO_EXIT});
}

static bool add_exits(Scenario *scenario, OfferedAreas *areas, Error *error)
{
    const World *world = &scenario->world;
    const char *path = scenario->world_settings.exits;
    if (path == NULL)
        return true;
    if (!is_area_table(scenario_input(scenario, "world.exits")))
        return FAIL(error, FAULT_DATA,
                    "%s:1: these exits need names; make it a table with the columns name and wkt",
                    path);
    Table table;
    Places exits = {0};
    const PlacesFloor floor = {world->shape, world->sheets, world->origin, world_clearance(world)};
    const bool ok = scenario_table(scenario, "world.exits", path, &table, error) &&
                    places_read(&exits, &table, floor, &scenario->pool, &scenario->notes, error);
    table_free(&table);
    if (ok && exits.count > 0)
        add_places(&exits, true, areas);
    if (ok && scenario->rules->user_count == 0)
        text_print(&scenario->notes, "world.exits has no effect without crowd.behaviours\n");
    return ok;
}

static bool has_trait(const Scenario *scenario, int trait)
{
    bool has = scenario->people.traits[trait] != NULL;
    for (uint32_t i = 0; i < scenario->populations.count; i++)
        has |= !isnan(scenario->populations.items[i].values.trait[trait]);
    return has;
}

static const char *const *list_constants(Scenario *scenario)
{
    Words names = {0};
    for (const char *const *own = model_hooks(scenario->model)->constants;
         own != NULL && *own != NULL; own++)
        words_index(&names, *own);
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        if (has_trait(scenario, trait))
            words_index(&names, TRAIT_NAMES[trait]);
    }
    if (!scenario->model->is_seated)
        words_index(&names, "speed");
    if (scenario->people.age != NULL)
        words_index(&names, "age");
    if (scenario->people.height != NULL)
        words_index(&names, "height");
    LIST_PUSH(names, NULL);
    return pool_adopt(&scenario->pool, (void *)names.items);
}

static const char *const *list_populations(Scenario *scenario)
{
    const NameList *list = &scenario->people.populations;
    const char **names = POOL_NEW(&scenario->pool, const char *, list->count + 1);
    for (uint32_t i = 0; i < list->count; i++)
        names[i] = list->names[i];
    return names;
}

static bool read_cues(Scenario *scenario, const char *key, bool is_shared,
                      const RuleSetting *setting, Error *error)
{
    if (key == NULL || scenario_input(scenario, key) == NULL)
        return true;
    char *name = pool_copy(&scenario->pool, key);
    const char *section = strsep(&name, ".");
    Table table;
    const bool ok =
        scenario_table(scenario, key, settings_find(scenario->settings, section, name)->value,
                       &table, error) &&
        timeline_read_cues(scenario->rules, &table, is_shared, setting, error);
    table_free(&table);
    return ok;
}

bool scenario_link_rules(Scenario *scenario, Error *error)
{
    const Model *model = scenario->model;
    RuleSetting setting = {.model = model->name,
                           .hooks = model_hooks(model),
                           .is_seated = model->is_seated,
                           .channels = model->channels,
                           .channel_count = model->channel_count,
                           .event_kinds = model->event_kinds,
                           .event_details = model->event_details,
                           .constants = list_constants(scenario),
                           .populations = list_populations(scenario),
                           .ids = scenario->people.id,
                           .agent_count = scenario->people.count,
                           .map = &scenario->world.roadmap,
                           .dt = scenario->run.dt,
                           .pool = &scenario->pool,
                           .notes = &scenario->notes};
    bool ok = add_exits(scenario, &setting.areas, error);
    if (scenario->places.count > 0)
        add_places(&scenario->places, false, &setting.areas);
    if (setting.hooks->add_areas != NULL && scenario->rules->user_count > 0)
        setting.hooks->add_areas(scenario, &setting.areas);
    ok = ok && read_cues(scenario, "crowd.timeline", false, &setting, error) &&
         read_cues(scenario, setting.hooks->timeline, true, &setting, error) &&
         rules_link(scenario->rules, &setting, error) &&
         behaviour_poses_keep(scenario, setting.hooks->base_pose, error);
    free(setting.areas.items);
    return ok;
}
