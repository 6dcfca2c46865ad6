#include "engine/sim/scenario_rules.h"

#include "engine/behaviours/timeline.h"
#include "engine/sim/behaviour_poses.h"
#include "engine/sim/engine_channels.h"
#include "io/table/area_table.h"

#include <stdlib.h>
#include <string.h>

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
    for (const char *const *own = model_hooks(scenario->model)->constants;
         own != NULL && *own != NULL; own++)
        has |= strcmp(*own, TRAIT_NAMES[trait]) == 0;
    for (uint32_t i = 0; i < scenario->populations.count; i++)
        has |= !isnan(scenario->populations.items[i].values.trait[trait]);
    return has;
}

// These are notes and no errors, so that one table can serve several models.
static void note_trait_comparison(Scenario *scenario, const Rule *rule, const Condition *condition)
{
    for (int trait = 0; condition->kind == IF_CONSTANT && trait < TRAIT_COUNT; trait++) {
        const char *name = TRAIT_NAMES[trait];
        if (strcmp(scenario->rules->constant_names.items[condition->index], name) != 0)
            continue;
        if (!has_trait(scenario, trait))
            text_print(&scenario->notes,
                       "%s: nobody has the trait %s, so the comparison in '%s' never holds; %s\n",
                       rule->source, name, rule->name,
                       scenario->model->sizes_crowd ? "this model's people have no traits"
                                                    : "give crowd.people a column for it");
        else if (condition->number < 0 || condition->number > 1)
            text_print(&scenario->notes,
                       "%s: '%s' compares %s with %g, but in a rule traits run from 0 to 1, "
                       "whatever crowd.trait_scale is\n",
                       rule->source, rule->name, name, condition->number);
    }
}

static const char *const *list_constants(Scenario *scenario)
{
    Words names = {0};
    for (const char *const *own = model_hooks(scenario->model)->constants;
         own != NULL && *own != NULL; own++)
        words_index(&names, *own);
    for (int trait = 0; trait < TRAIT_COUNT; trait++)
        words_index(&names, TRAIT_NAMES[trait]);
    if (!scenario->model->is_seated)
        words_index(&names, "speed");
    if (scenario->people.age != NULL)
        words_index(&names, "age");
    if (scenario->people.height != NULL)
        words_index(&names, "height");
    LIST_PUSH(names, NULL);
    return pool_adopt(&scenario->pool, (void *)names.items);
}

static const char *const *list_populations(const Scenario *scenario, Pool *pool)
{
    const NameList *list = &scenario->people.populations;
    const char **names = POOL_NEW(pool, const char *, list->count + 1);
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

RuleSetting scenario_rule_setting(const Scenario *scenario, Pool *pool)
{
    const Model *model = scenario->model;
    return (RuleSetting){.model = model->name,
                         .hooks = model_hooks(model),
                         .is_seated = model->is_seated,
                         .has_observer =
                             model_hooks(model)->has_observer || scenario_has_visitor(scenario),
                         .is_live = scenario->visitor_settings.live,
                         .event_kinds = model->event_kinds,
                         .event_details = model->event_details,
                         .populations = list_populations(scenario, pool),
                         .ids = scenario->people.id,
                         .agent_count = scenario->people.count,
                         .map = &scenario->world.roadmap,
                         .dt = scenario->run.dt,
                         .pool = pool};
}

bool scenario_link_rules(Scenario *scenario, Error *error)
{
    const Model *model = scenario->model;
    Channel channels[MAX_CHANNELS];
    memcpy(channels, model->channels, model->channel_count * sizeof(Channel));
    const size_t added =
        engine_channels(scenario, channels + model->channel_count, &scenario->pool);
    RuleSetting setting = scenario_rule_setting(scenario, &scenario->pool);
    setting.channels = channels;
    setting.channel_count = model->channel_count + added;
    setting.constants = list_constants(scenario);
    setting.notes = &scenario->notes;
    bool ok = add_exits(scenario, &setting.areas, error);
    if (scenario->places.count > 0)
        add_places(&scenario->places, false, &setting.areas);
    if (setting.hooks->add_areas != NULL && scenario->rules->user_count > 0)
        setting.hooks->add_areas(scenario, &setting.areas);
    ok = ok && read_cues(scenario, "crowd.timeline", false, &setting, error) &&
         read_cues(scenario, setting.hooks->timeline, true, &setting, error) &&
         rules_link(scenario->rules, &setting, error) &&
         behaviour_poses_keep(scenario, setting.hooks->base_pose, error);
    for (uint32_t i = 0; ok && i < scenario->rules->user_count; i++) {
        const Rule *rule = &scenario->rules->rules.items[i];
        for (uint32_t k = 0; k < rule->condition_count; k++)
            note_trait_comparison(scenario, rule, &rule->conditions[k]);
    }
    free(setting.areas.items);
    return ok;
}
