#include "engine/behaviours/conditions.h"

#include "engine/behaviours/sight.h"

bool selection_holds(const RuleStage *stage, Selection who, uint32_t agent)
{
    double value = 0;
    if (who.kind == WHO_IDS)
        value = stage->ids[agent];
    else if (who.kind == WHO_ROWS)
        value = agent_value(stage->rows, agent);
    else if (who.kind == WHO_POPULATION)
        value = stage->population != NULL ? stage->population[agent] : (double)NAN;
    return value >= (double)who.first && value <= (double)who.last;
}

// A missing value satisfies no comparison.
static bool compares(const Condition *condition, double value)
{
    const unsigned outcome = (value < condition->number ? IS_LESS : 0U) |
                             (value == condition->number ? IS_EQUAL : 0U) |
                             (value > condition->number ? IS_GREATER : 0U);
    return (outcome & condition->comparison) != 0;
}

static double channel_now(RulePlayer *player, uint32_t channel, uint32_t agent, uint32_t asker)
{
    const RuleStage *stage = &player->stage;
    if (channel >= stage->channel_count)
        return stage->engine_value(stage->sim, channel - stage->channel_count, agent);
    // A rule sees the action of another that plays, but under its own it sees the model's.
    const uint32_t playing = player->plays[agent].rule;
    if (channel == 0 && playing != asker && playing < player->book->user_count)
        return player->book->rules.items[playing].action;
    if (player->samples[channel] == NULL)
        player->samples[channel] = stage->sample(stage->sim, channel);
    const void *values = player->samples[channel];
    if (stage->channels[channel].type == CHANNEL_REAL)
        return ((const float *)values)[agent];
    return stage->channels[channel].type == CHANNEL_WHOLE ? ((const int32_t *)values)[agent]
                                                          : ((const uint8_t *)values)[agent];
}

static bool observer_condition_holds(const RuleStage *stage, const Condition *condition,
                                     Vec2 position)
{
    if (stage->observer == NO_OBSERVER)
        return false;
    const Vec2 observer = stage->crowd->position[stage->observer];
    if (condition->kind == IF_IN_VIEW)
        return is_in_view(stage->map, observer, stage->crowd->facing[stage->observer], position);
    return gap_between(stage->map, position, observer) <= condition->number &&
           sight_is_clear(stage->map, position, observer);
}

static inline bool condition_holds(RulePlayer *player, const Condition *condition, uint32_t rule,
                                   uint32_t agent)
{
    const RuleStage *stage = &player->stage;
    switch (condition->kind) {
    case IF_CONSTANT:
        return compares(condition, agent_value(&stage->constants[condition->index], agent));
    case IF_AFTER:
        return player->tick >= condition->index;
    case IF_CUE:
        return player->tick < heard_by(player, agent, condition->index)->until;
    case IF_AT_STOP:
        return stage->hooks->is_at_stop(stage->sim, agent);
    case IF_GROUPED:
        return stage->hooks->is_grouped(stage->sim, agent);
    case IF_CHANNEL:
        return compares(condition, channel_now(player, condition->index, agent, rule));
    case IF_IN_AREA: {
        const RuleArea *area = &player->book->areas[condition->index];
        return area_holds(area, area->inside, stage->crowd->position[agent]);
    }
    case IF_OBSERVER_WITHIN:
    case IF_IN_VIEW:
        break;
    }
    return observer_condition_holds(stage, condition, stage->crowd->position[agent]);
}

static bool all_hold(RulePlayer *player, uint32_t rule, uint32_t agent, uint32_t begin,
                     uint32_t end)
{
    const Condition *conditions = player->book->rules.items[rule].conditions;
    for (uint32_t i = begin; i < end; i++) {
        if (condition_holds(player, &conditions[i], rule, agent) == conditions[i].is_negated)
            return false;
    }
    return true;
}

bool rule_applies(RulePlayer *player, uint32_t rule, uint32_t agent)
{
    return selection_holds(&player->stage, player->book->rules.items[rule].who, agent) &&
           all_hold(player, rule, agent, 0, player->plans[rule].first_changing);
}

bool rule_holds(RulePlayer *player, uint32_t rule, uint32_t agent)
{
    return all_hold(player, rule, agent, player->plans[rule].first_changing,
                    player->book->rules.items[rule].condition_count);
}
