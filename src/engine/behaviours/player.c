#include "engine/behaviours/player.h"

#include "engine/behaviours/conditions.h"
#include "engine/behaviours/player_parts.h"

#include <string.h>

// Each agent's rules are checked this often, with the agents spread over the ticks.
static const double CHECK_SECONDS = 0.3;

static RulePlan plan_rule(const RulePlayer *player, const Rule *rule)
{
    RulePlan plan = {.ticks = isnan(rule->seconds)
                                  ? NO_TICK
                                  : max_u32(player_ticks_in(player, rule->seconds), 1),
                     .cue = rule_condition(rule, IF_CUE)};
    for (uint32_t i = 0; i < rule->condition_count; i++) {
        plan.first_changing += rule->conditions[i].kind == IF_CONSTANT;
        plan.watches_observer |=
            rule->conditions[i].kind >= IF_OBSERVER_WITHIN && player->stage.observer != NO_OBSERVER;
    }
    return plan;
}

// The tick from which all its `after` conditions hold.
static uint32_t first_tick_of(const Rule *rule)
{
    uint32_t tick = 0;
    for (uint32_t i = 0; i < rule->condition_count; i++) {
        if (rule->conditions[i].kind == IF_AFTER && !rule->conditions[i].is_negated)
            tick = max_u32(tick, rule->conditions[i].index);
    }
    return tick;
}

RulePlayer *player_create(const RuleBook *book, const RuleStage *stage, Pool *pool)
{
    const size_t agents = stage->crowd->count;
    const size_t rules = book->rules.count;
    RulePlayer *player = POOL_NEW(pool, RulePlayer, 1);
    *player =
        (RulePlayer){.book = book,
                     .stage = *stage,
                     .check_period = (uint32_t)fmax(
                         seconds_to_ticks(CHECK_SECONDS, stage->dt, TICK_AT_OR_BEFORE), 1),
                     .ticks_per_second = (uint32_t)seconds_to_ticks(1, stage->dt, TICK_NEAREST),
                     .plans = POOL_NEW(pool, RulePlan, rules),
                     .tallies = POOL_NEW(pool, RuleTally, rules),
                     .plays = POOL_NEW(pool, Play, agents),
                     .is_taken = POOL_NEW(pool, bool, agents),
                     .actions = POOL_NEW(pool, uint8_t, agents),
                     .turns = POOL_NEW(pool, RuleTurn, agents * rules),
                     .has_played = POOL_NEW(pool, bool, agents *rules),
                     .heard = POOL_NEW(pool, HeardCue, agents * book->cue_names.count),
                     .playing = POOL_NEW(pool, uint32_t, agents),
                     .orders = POOL_NEW(pool, const GivenCue *, agents),
                     .is_listed = POOL_NEW(pool, bool, agents)};
    for (uint32_t agent = 0; agent < agents; agent++)
        player->plays[agent].rule = NO_RULE;
    for (uint32_t rule = 0; rule < rules; rule++) {
        player->plans[rule] = plan_rule(player, player_rule(player, rule));
        const uint32_t first = player->plans[rule].first_tick =
            first_tick_of(player_rule(player, rule));
        const bool can_play =
            stage->observer != NO_OBSERVER || !rule_needs_observer(player_rule(player, rule));
        for (uint32_t agent = 0; agent < agents; agent++)
            turn_of(player, agent, rule)->ready_at =
                can_play && agent != stage->observer && rule_applies(player, rule, agent) ? first
                                                                                          : NO_TICK;
    }
    return player;
}

void player_end(RulePlayer *player, uint32_t agent)
{
    const RuleStage *stage = &player->stage;
    Play *play = &player->plays[agent];
    if (play->rule == NO_RULE)
        return;
    const uint32_t ticks = player->tick - play->start_tick;
    player_emit(player, agent, RULE_EVENT_FINISH, stage_seconds(stage, ticks));
    player_wait_for_turn(player, agent, play->rule);
    play->rule = NO_RULE;
    if (!player->is_taken[agent] || stage->is_leaving[agent])
        return;
    player->is_taken[agent] = false;
    if (stage->hooks->give_back != NULL)
        stage->hooks->give_back(stage->sim, agent, ticks);
}

static bool leave(RulePlayer *player, uint32_t agent, const OfferedArea *exit)
{
    const RuleStage *stage = &player->stage;
    if (stage->hooks->leave != NULL)
        return stage->hooks->leave(stage->sim, agent, exit->own_exit);
    stage->remove(stage->sim, agent);
    return true;
}

bool player_review(RulePlayer *player, uint32_t agent)
{
    Play *play = &player->plays[agent];
    if (player->stage.is_leaving[agent])
        return true;
    move_review(&play->move, &player->stage, player->book, agent, player->tick - play->start_tick);
    if (play->move.has_arrived && player->book->areas[play->move.area].named.is_exit)
        return leave(player, agent, &player->book->areas[play->move.area].named);
    if (play->move.has_arrived)
        play->timed_from = min_u32(play->timed_from, player->tick);
    return play->timed_from != NO_TICK && player->tick - play->timed_from >= play->ticks;
}

// Without seconds, a rule lasts while its conditions hold. A walk is finished in any case, and only
// a cue keeps someone where it led.
static bool has_lapsed(RulePlayer *player, uint32_t agent)
{
    const Play *play = &player->plays[agent];
    const RulePlan *plan = &player->plans[play->rule];
    const Move *move = &play->move;
    if (play->ticks != NO_TICK || play->timed_from == NO_TICK)
        return false;
    if (move->kind == MOVE_GO_TO && plan->cue == NULL)
        return true;
    const bool is_under_way =
        move->is_moving && (move->kind == MOVE_STEP_ASIDE || move->kind == MOVE_CROSS_PATH);
    return !is_under_way && !rule_holds(player, play->rule, agent);
}

static void note_order(RulePlayer *player, const GivenCue *given)
{
    for (uint32_t agent = 0; agent < player->stage.crowd->count; agent++) {
        if (agent != player->stage.observer && selection_holds(&player->stage, given->who, agent))
            player->orders[agent] = given;
    }
    player->has_orders = true;
}

static void give_cue(RulePlayer *player, const GivenCue *given)
{
    if (given->rule != NO_RULE) {
        note_order(player, given);
        return;
    }
    const HeardCue heard = {
        player->tick, isnan(given->seconds)
                          ? NO_TICK
                          : player->tick + max_u32(player_ticks_in(player, given->seconds), 1)};
    for (uint32_t agent = 0; agent < player->stage.crowd->count; agent++) {
        if (selection_holds(&player->stage, given->who, agent))
            *heard_by(player, agent, given->cue) = heard;
    }
    for (uint32_t rule = 0; rule < player->book->user_count; rule++) {
        if (player->plans[rule].cue != NULL && player->plans[rule].cue->index == given->cue)
            player->plans[rule].is_prompted = true;
    }
}

void player_advance(RulePlayer *player, uint32_t tick, const GivenCue *const *live, size_t count)
{
    const RuleBook *book = player->book;
    player->tick = tick;
    memset((void *)player->samples, 0, sizeof player->samples);
    while (player->next_given < book->timeline.count &&
           player_ticks_in(player, book->timeline.items[player->next_given].time) <= tick)
        give_cue(player, &book->timeline.items[player->next_given++]);
    for (size_t i = 0; i < count; i++)
        give_cue(player, live[i]);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < player->playing_count; i++) {
        const uint32_t agent = player->playing[i];
        const Play *play = &player->plays[agent];
        player->is_listed[agent] = play->rule != NO_RULE;
        if (play->rule == NO_RULE)
            continue;
        player->playing[kept++] = agent;
        player->tallies[play->rule].ticks++;
        if (!play->is_cast && (player_review(player, agent) || has_lapsed(player, agent)))
            player_end(player, agent);
    }
    player->playing_count = kept;
}

void player_steer(RulePlayer *player, PathContext paths, Range range)
{
    const Crowd *crowd = player->stage.crowd;
    for (uint32_t i = range.begin; player->playing_count > 0 && i < range.end; i++) {
        const uint32_t agent = crowd->present[i];
        if (player->is_taken[agent])
            crowd->preferred[agent] =
                move_velocity(&player->plays[agent].move, &player->stage, player->book, paths,
                              agent, (player->tick + agent) % player->ticks_per_second == 0);
    }
}

const uint8_t *player_actions(const RulePlayer *player, const uint8_t *of_model)
{
    memcpy(player->actions, of_model, player->stage.crowd->count);
    for (uint32_t i = 0; i < player->playing_count; i++) {
        const uint32_t agent = player->playing[i];
        const Play *play = &player->plays[agent];
        if (play->rule < player->book->user_count || (play->rule != NO_RULE && play->is_ordered))
            player->actions[agent] = player_rule(player, play->rule)->action;
    }
    return player->actions;
}

void player_note_unreachable(const RulePlayer *player, Text *notes)
{
    for (uint32_t rule = 0; rule < player->book->user_count; rule++) {
        if (player->tallies[rule].unreachable > 0)
            text_print(notes, "%s: '%s' failed to start %u times, since there was no way to %s\n",
                       player_rule(player, rule)->source, player_rule(player, rule)->name,
                       player->tallies[rule].unreachable, player_rule(player, rule)->goal_name);
    }
}
