// Starts rules: when their conditions hold, on a timeline's order, or as a model casts them.
#include "base/random.h"
#include "engine/behaviours/conditions.h"
#include "engine/behaviours/player.h"
#include "engine/behaviours/player_parts.h"

#include <string.h>

// How long an approach without seconds goes on, and the time that other short moves have to spare.
static const double USUAL_MOVE_SECONDS = 3;

// How long a rule plays on a timeline's order, if neither has seconds and it is no `go to`.
static const double USUAL_ORDER_SECONDS = 5;

// The stream follows from the rule's name, so that other rows cannot change its draws.
static bool wins_chance(const RulePlayer *player, uint32_t agent, const Rule *rule)
{
    const uint64_t name = slice_name_hash((Slice){rule->name, strlen(rule->name)});
    Random random = random_stream(player->stage.seed ^ name, agent, player->stage.purpose);
    random.drawn = (uint64_t)player->tick << 32;
    return random_uniform(&random) < rule->chance;
}

static void begin(RulePlayer *player, uint32_t agent, uint32_t rule, const Move *move)
{
    const RuleStage *stage = &player->stage;
    player_end(player, agent);
    player->plays[agent] = (Play){.rule = rule,
                                  .start_tick = player->tick,
                                  .timed_from = move->kind == MOVE_GO_TO ? NO_TICK : player->tick,
                                  .ticks = player->plans[rule].ticks,
                                  .is_cast = player_rule(player, rule)->is_cast,
                                  .facing = vec_unit_or(stage->crowd->facing[agent], (Vec2){1, 0}),
                                  .move = *move};
    if (!player->is_listed[agent])
        player->playing[player->playing_count++] = agent;
    player->is_listed[agent] = true;
    bool *has_played = &player->has_played[agent * player->book->rules.count + rule];
    player->tallies[rule].plays++;
    player->tallies[rule].people += !*has_played;
    *has_played = true;
    player_emit(player, agent, RULE_EVENT_BEGIN, 0);
    player->is_taken[agent] = move->kind != MOVE_CARRY_ON;
    if (player->is_taken[agent] && stage->hooks->take != NULL)
        stage->hooks->take(stage->sim, agent, move->kind == MOVE_GO_TO);
}

// Uses up the agent's turn, whatever comes of it.
static bool try_rule(RulePlayer *player, uint32_t agent, uint32_t rule, ObserverLine line,
                     double seconds)
{
    const Rule *tried = player_rule(player, rule);
    turn_of(player, agent, rule)->tried_by = player->tick + 1;
    player_wait_for_turn(player, agent, rule);
    if (!wins_chance(player, agent, tried))
        return false;
    Move move;
    if (!move_plan(&move, &player->stage, player->book, tried, agent, line,
                   isnan(tried->seconds) ? seconds : tried->seconds)) {
        player->tallies[rule].unreachable++;
        return false;
    }
    begin(player, agent, rule, &move);
    return true;
}

bool player_cast(RulePlayer *player, uint32_t agent, uint32_t rule, ObserverLine line,
                 double seconds)
{
    // Someone on the way out would otherwise stop for good, having answered the cue.
    const Play *play = &player->plays[agent];
    if (play->rule != NO_RULE && play->move.kind == MOVE_GO_TO)
        return false;
    return turn_of(player, agent, rule)->ready_at <= player->tick &&
           rule_holds(player, rule, agent) && try_rule(player, agent, rule, line, seconds);
}

// A cue without seconds is answered once. A cue breaks off whatever did not come of a later one.
static bool may_start(const RulePlayer *player, uint32_t agent, uint32_t rule)
{
    const Play *play = &player->plays[agent];
    const Condition *cue = player->plans[rule].cue;
    if (cue == NULL)
        return play->rule == NO_RULE;
    const HeardCue *heard = heard_by(player, agent, cue->index);
    if (heard->until <= player->tick ||
        (heard->until == NO_TICK && turn_of(player, agent, rule)->tried_by > heard->given_at))
        return false;
    return play->rule == NO_RULE ||
           (play->rule != rule && !play->is_cast &&
            ((player->plans[play->rule].cue == NULL && !play->is_ordered) ||
             heard->given_at > play->start_tick));
}

static bool is_free_for(const RuleStage *stage, uint32_t agent, Movement movement)
{
    return !stage->is_leaving[agent] && !stage->is_reacting(stage->sim, agent) &&
           (movement == MOVE_CARRY_ON || stage->hooks->can_take == NULL ||
            stage->hooks->can_take(stage->sim, agent, movement == MOVE_GO_TO));
}

// An order overrules the rule's `who`, conditions, chance and turn, but not the model's casting.
static void obey(RulePlayer *player, uint32_t agent, const GivenCue *order)
{
    const RuleStage *stage = &player->stage;
    const Rule *rule = player_rule(player, order->rule);
    Play *play = &player->plays[agent];
    if ((play->rule != NO_RULE && play->is_cast) || !is_free_for(stage, agent, rule->movement))
        return;
    double seconds = isnan(order->seconds) ? rule->seconds : order->seconds;
    seconds = isnan(seconds) && rule->movement != MOVE_GO_TO ? USUAL_ORDER_SECONDS : seconds;
    Move move;
    if (!move_plan(&move, stage, player->book, rule, agent, observer_line_now(stage, agent),
                   isnan(seconds) ? USUAL_MOVE_SECONDS : seconds)) {
        player->tallies[order->rule].unreachable++;
        return;
    }
    begin(player, agent, order->rule, &move);
    play->ticks = isnan(seconds) ? NO_TICK : max_u32(player_ticks_in(player, seconds), 1);
    play->is_ordered = true;
    play->is_cast = false;
}

static void obey_orders(RulePlayer *player)
{
    const Crowd *crowd = player->stage.crowd;
    for (uint32_t i = 0; i < crowd->present_count; i++) {
        if (player->orders[crowd->present[i]] != NULL)
            obey(player, crowd->present[i], player->orders[crowd->present[i]]);
    }
    memset((void *)player->orders, 0, crowd->count * sizeof(const GivenCue *));
    player->has_orders = false;
}

static void check_rules(RulePlayer *player, uint32_t agent, const uint32_t *rules, uint32_t count)
{
    const RuleStage *stage = &player->stage;
    const RuleTurn *turns = turn_of(player, agent, 0);
    const uint32_t tick = player->tick;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t rule = rules[i];
        if (turns[rule].ready_at > tick || !may_start(player, agent, rule) ||
            !rule_holds(player, rule, agent))
            continue;
        if (!is_free_for(stage, agent, player_rule(player, rule)->movement))
            continue;
        if (try_rule(player, agent, rule, observer_line_now(stage, agent), USUAL_MOVE_SECONDS))
            return;
    }
}

static void turn_those_taken(RulePlayer *player)
{
    for (uint32_t i = 0; i < player->playing_count; i++) {
        const uint32_t agent = player->playing[i];
        Play *play = &player->plays[agent];
        if (play->rule == NO_RULE || play->is_cast || !player->is_taken[agent])
            continue;
        if (play->move.kind != MOVE_STAY)
            play->facing = move_turn(&play->move, &player->stage, agent, play->facing, false);
        player->stage.crowd->facing[agent] = play->facing;
    }
}

void player_check(RulePlayer *player)
{
    const Crowd *crowd = player->stage.crowd;
    uint32_t all[MAX_RULES];
    uint32_t prompt[MAX_RULES]; // those that are checked for everyone at this tick
    uint32_t count = 0;
    uint32_t prompt_count = 0;
    if (player->has_orders)
        obey_orders(player);
    memset((void *)player->samples, 0, sizeof player->samples);
    for (uint32_t rule = 0; rule < player->book->user_count; rule++) {
        RulePlan *plan = &player->plans[rule];
        if (player_rule(player, rule)->is_cast || player->tick < plan->first_tick)
            continue;
        all[count++] = rule;
        if (plan->is_prompted || plan->watches_observer || player->tick == plan->first_tick)
            prompt[prompt_count++] = rule;
        plan->is_prompted = false;
    }
    const uint32_t due = player->tick % player->check_period;
    for (uint32_t i = 0; count > 0 && i < crowd->present_count; i++) {
        const uint32_t agent = crowd->present[i];
        if (agent % player->check_period == due)
            check_rules(player, agent, all, count);
        else if (prompt_count > 0)
            check_rules(player, agent, prompt, prompt_count);
    }
    turn_those_taken(player);
}
