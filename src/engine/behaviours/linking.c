#include "engine/behaviours/linking.h"

#include "base/choice.h"
#include "base/suggest.h"
#include "base/ticks.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 30 };

bool setting_select(const RuleSetting *setting, const char *text, Selection *who, Error *error)
{
    if (!selection_parse(*text != '\0' ? text : "everyone", setting->populations, who, error))
        return false;
    if (who->kind == WHO_ROWS && !setting->is_seated)
        return FAIL(error, FAULT_DATA, "the %s model has no rows; name ids or a population",
                    setting->model);
    bool is_anyone = who->kind != WHO_IDS;
    for (uint32_t agent = 0; !is_anyone && agent < setting->agent_count; agent++)
        is_anyone = (uint64_t)setting->ids[agent] - who->first <= who->last - who->first;
    return is_anyone || FAIL(error, FAULT_DATA, "'%.60s' is the id of nobody in this crowd", text);
}

static Words words_from(const char *const *names)
{
    Words words = {0};
    for (; *names != NULL; names++)
        LIST_PUSH(words, *names);
    return words;
}

static const char *const *words_close(Words words, Pool *pool)
{
    LIST_PUSH(words, NULL);
    return pool_adopt(pool, (void *)words.items);
}

static void extend_names(RuleBook *book, const RuleSetting *setting)
{
    Words actions = words_from(setting->channels[0].names);
    Words details = words_from(setting->event_details);
    Words kinds = words_from(setting->event_kinds);
    const size_t own_actions = actions.count;
    for (size_t i = 0; i < book->rules.count; i++) {
        Rule *rule = &book->rules.items[i];
        rule->action = (uint8_t)words_index(&actions, rule->name);
        rule->detail = rule->is_own ? 0 : (uint16_t)words_index(&details, rule->name);
    }
    book->first_event_kind = (uint16_t)kinds.count;
    LIST_PUSH(kinds, "behaviour_start");
    LIST_PUSH(kinds, "behaviour_end");
    const char *const *lists[] = {words_close(actions, setting->pool),
                                  words_close(kinds, setting->pool),
                                  words_close(details, setting->pool)};
    if (book->user_count == 0 && actions.count == own_actions)
        return;
    book->actions = lists[0];
    book->event_kinds = lists[1];
    book->event_details = lists[2];
}

static bool find_area(const RuleBook *book, const char *name, uint32_t *index, Error *error)
{
    Suggestion suggestion = {.typed = name};
    error_set(error, FAULT_DATA,
              "there is no place or exit '%.60s'; list it in world.places or world.exits%s", name,
              book->area_count > 0 ? ", or name one of" : "");
    for (*index = 0; *index < book->area_count; (*index)++) {
        const char *known = book->areas[*index].named.name;
        if (text_same_name(known, name))
            return true;
        suggestion_offer(&suggestion, known);
        if (*index <= MOST_LISTED)
            error_append(error, "%s %.40s", *index > 0 ? "," : "",
                         *index < MOST_LISTED ? known : "...");
    }
    suggestion_append(&suggestion, error);
    return false;
}

// Without a map it gets no ways.
static void make_target(Target **target, const char *name, const Outline *area, const Roadmap *map,
                        Pool *pool)
{
    if (*target != NULL || area == NULL)
        return;
    *target = POOL_NEW(pool, Target, 1);
    **target = (Target){name, .area = *area};
    target_prepare(*target, area->count > 0 ? map : NULL, pool);
}

static bool link_comparison(RuleBook *book, const RuleSetting *setting, Condition *condition,
                            Error *error)
{
    Words names = {0};
    for (size_t i = 0; i < setting->channel_count; i++)
        LIST_PUSH(names, setting->channels[i].name);
    for (const char *const *name = setting->constants; *name != NULL; name++)
        LIST_PUSH(names, *name);
    unsigned index = 0;
    if (!choice_parse(condition->name, words_close(names, setting->pool), &index, error))
        return FAIL_AT(error, "this crowd has no such trait or channel");
    const bool is_channel = index < setting->channel_count;
    condition->kind = is_channel ? IF_CHANNEL : IF_CONSTANT;
    condition->index = is_channel ? index
                                  : words_index(&book->constant_names,
                                                setting->constants[index - setting->channel_count]);
    if (!is_channel || setting->channels[index].type != CHANNEL_NAMED) {
        // So that 0.7 equals the 0.7 of a channel of floats.
        if (is_channel && setting->channels[index].type == CHANNEL_REAL)
            condition->number = (float)condition->number;
        return !isnan(condition->number) ||
               FAIL(error, FAULT_DATA, "%s is compared with '%.60s'; write a number, such as 0.7",
                    condition->name, condition->word);
    }
    // Names such as 2 and 10 would compare by their rows in the table of levels.
    const bool is_ordering =
        !(condition->comparison & IS_LESS) != !(condition->comparison & IS_GREATER);
    if (is_ordering && text_same_name(setting->channels[index].name, "level"))
        return FAIL(error, FAULT_DATA,
                    "a level is a name; compare it with = or !=, or compare the height z");
    unsigned value = 0;
    if (!choice_parse(condition->word, index == 0 ? book->actions : setting->channels[index].names,
                      &value, error))
        return FAIL_AT(error, "%s", condition->name);
    condition->number = value;
    return true;
}

static void link_cue(RuleBook *book, const RuleSetting *setting, const Rule *rule,
                     Condition *condition)
{
    Suggestion suggestion = {.typed = condition->name};
    const size_t known = book->cue_names.count;
    for (size_t i = 0; i < known; i++)
        suggestion_offer(&suggestion, book->cue_names.items[i]);
    condition->index = words_index(&book->cue_names, condition->name);
    if (condition->index < known || setting->is_live)
        return;
    text_print(setting->notes, "%s: no timeline gives the cue '%.60s'; ", rule->source,
               condition->name);
    if (suggestion.best != NULL)
        text_print(setting->notes, "did you mean '%s'?\n", suggestion.best);
    else
        text_print(setting->notes, "add a row for it to crowd.timeline\n");
}

static bool link_condition(RuleBook *book, const RuleSetting *setting, const Rule *rule,
                           Condition *condition, Error *error)
{
    switch (condition->kind) {
    case IF_CONSTANT:
        return link_comparison(book, setting, condition, error);
    case IF_AFTER:
        condition->index =
            (uint32_t)fmax(seconds_to_ticks(condition->number, setting->dt, TICK_AT_OR_AFTER), 0);
        return true;
    case IF_CUE:
        link_cue(book, setting, rule, condition);
        return true;
    case IF_AT_STOP:
        return setting->hooks->is_at_stop != NULL ||
               FAIL(error, FAULT_DATA, "the %s model has no stops; leave 'at stop' out",
                    setting->model);
    case IF_GROUPED:
        return setting->hooks->is_grouped != NULL ||
               FAIL(error, FAULT_DATA, "the %s model has no groups; leave 'in group' out",
                    setting->model);
    case IF_IN_AREA:
        if (!find_area(book, condition->name, &condition->index, error))
            return false;
        RuleArea *area = &book->areas[condition->index];
        make_target(&area->inside, area->named.name, area->named.drawn, NULL, setting->pool);
        return true;
    default:
        return true;
    }
}

static bool link_movement(RuleBook *book, const RuleSetting *setting, Rule *rule, Error *error)
{
    if (setting->is_seated && rule->movement > MOVE_FACE_OBSERVER)
        return FAIL(error, FAULT_DATA, "nobody leaves a seat in the %s model; write stay",
                    setting->model);
    if (rule->movement != MOVE_GO_TO)
        return true;
    if (!find_area(book, rule->goal_name, &rule->goal, error)) {
        if (!text_same_name(rule->goal_name, "exit") && !text_same_name(rule->goal_name, "exits"))
            return false;
        rule->goal = NEAREST_EXIT;
    }
    bool has_goal = false;
    for (uint32_t i = 0; i < book->area_count; i++) {
        RuleArea *area = &book->areas[i];
        if (rule->goal == NEAREST_EXIT ? !area->named.is_exit : i != rule->goal)
            continue;
        make_target(&area->goal, area->named.name, area->named.standing, setting->map,
                    setting->pool);
        has_goal = true;
    }
    return has_goal || FAIL(error, FAULT_DATA, "there are no exits; list them in world.exits");
}

static int order_conditions(const void *left, const void *right)
{
    const Condition *a = left;
    const Condition *b = right;
    if (a->kind != b->kind)
        return a->kind > b->kind ? 1 : -1;
    return (a->index > b->index) - (a->index < b->index);
}

static bool link_rule(RuleBook *book, const RuleSetting *setting, Rule *rule, Error *error)
{
    for (uint32_t i = 0; i < rule->condition_count; i++) {
        if (!link_condition(book, setting, rule, &rule->conditions[i], error))
            return FAIL_AT(error, "%s: column 'when'", rule->source);
    }
    if (rule->condition_count > 0)
        qsort(rule->conditions, rule->condition_count, sizeof(Condition), order_conditions);
    if (!link_movement(book, setting, rule, error))
        return FAIL_AT(error, "%s: column 'movement'", rule->source);
    if (!setting_select(setting, rule->who_text, &rule->who, error))
        return FAIL_AT(error, "%s: column 'who'", rule->source);
    if (rule_needs_observer(rule) && !setting->has_observer)
        text_print(setting->notes,
                   "%s: '%s' needs an observer, and the %s model has none without a [visitor]\n",
                   rule->source, rule->name, setting->model);
    return true;
}

bool rules_link(RuleBook *book, const RuleSetting *setting, Error *error)
{
    book->area_count = (uint32_t)setting->areas.count;
    book->areas = POOL_NEW(setting->pool, RuleArea, book->area_count);
    for (uint32_t i = 0; i < book->area_count; i++)
        book->areas[i].named = setting->areas.items[i];
    extend_names(book, setting);
    const size_t given_cues = book->cue_names.count;
    bool is_awaited[MAX_RULES] = {0};
    for (size_t i = 0; i < book->rules.count; i++) {
        Rule *rule = &book->rules.items[i];
        if (!link_rule(book, setting, rule, error))
            return false;
        for (uint32_t k = 0; k < rule->condition_count; k++) {
            if (rule->conditions[k].kind == IF_CUE && rule->conditions[k].index < given_cues)
                is_awaited[rule->conditions[k].index] = true;
        }
    }
    for (size_t cue = 0; cue < given_cues; cue++) {
        if (!is_awaited[cue])
            text_print(setting->notes, "no row of crowd.behaviours waits for the cue '%s'\n",
                       book->cue_names.items[cue]);
    }
    return true;
}
