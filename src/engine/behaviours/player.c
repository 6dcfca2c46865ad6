#include "engine/behaviours/player.h"

#include "base/random.h"
#include "base/ticks.h"
#include "engine/behaviours/conditions.h"

#include <string.h>

// Each agent's rules are checked this often, with the agents spread over the ticks.
static const double CHECK_SECONDS = 0.3;

// How long an approach without seconds goes on, and the time that other short moves have to spare.
static const double USUAL_MOVE_SECONDS = 3;

// How long a rule plays on a timeline's order, if neither has seconds and it is no `go to`.
static const double USUAL_ORDER_SECONDS = 5;

static uint32_t ticks_in(const RulePlayer *player, double seconds)
{
    return (uint32_t)fmax(seconds_to_ticks(seconds, player->stage.dt, TICK_AT_OR_AFTER), 0);
}

static const Rule *rule_at(const RulePlayer *player, uint32_t rule)
{
    return &player->book->rules.items[rule];
}

static RulePlan plan_rule(const RulePlayer *player, const Rule *rule)
{
    RulePlan plan = {.ticks = isnan(rule->seconds) ? NO_TICK
                                                   : max_u32(ticks_in(player, rule->seconds), 1),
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
        player->plans[rule] = plan_rule(player, rule_at(player, rule));
        const uint32_t first = player->plans[rule].first_tick =
            first_tick_of(rule_at(player, rule));
        const bool can_play =
            stage->observer != NO_OBSERVER || !rule_needs_observer(rule_at(player, rule));
        for (uint32_t agent = 0; agent < agents; agent++)
            turn_of(player, agent, rule)->ready_at =
                can_play && agent != stage->observer && rule_applies(player, rule, agent) ? first
                                                                                          : NO_TICK;
    }
    return player;
}

static void emit(RulePlayer *player, uint32_t agent, unsigned kind, double value)
{
    const Rule *rule = rule_at(player, player->plays[agent].rule);
    const Event event = {.kind = (uint16_t)(player->book->first_event_kind + kind),
                         .detail = rule->detail,
                         .place = NOWHERE,
                         .value = value};
    if (!rule->is_own)
        player->stage.emit(player->stage.sim, event, &agent, 1);
}

static void wait_for_next_turn(RulePlayer *player, uint32_t agent, uint32_t rule)
{
    const double again_after = rule_at(player, rule)->again_after;
    turn_of(player, agent, rule)->ready_at =
        isnan(again_after) ? NO_TICK : player->tick + max_u32(ticks_in(player, again_after), 1);
}

void player_end(RulePlayer *player, uint32_t agent)
{
    const RuleStage *stage = &player->stage;
    Play *play = &player->plays[agent];
    if (play->rule == NO_RULE)
        return;
    const uint32_t ticks = player->tick - play->start_tick;
    emit(player, agent, RULE_EVENT_FINISH, stage_seconds(stage, ticks));
    wait_for_next_turn(player, agent, play->rule);
    play->rule = NO_RULE;
    if (!player->is_taken[agent] || stage->is_leaving[agent])
        return;
    player->is_taken[agent] = false;
    if (stage->hooks->give_back != NULL)
        stage->hooks->give_back(stage->sim, agent, ticks);
}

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
                                  .is_cast = rule_at(player, rule)->is_cast,
                                  .facing = vec_unit_or(stage->crowd->facing[agent], (Vec2){1, 0}),
                                  .move = *move};
    if (!player->is_listed[agent])
        player->playing[player->playing_count++] = agent;
    player->is_listed[agent] = true;
    bool *has_played = &player->has_played[agent * player->book->rules.count + rule];
    player->tallies[rule].plays++;
    player->tallies[rule].people += !*has_played;
    *has_played = true;
    emit(player, agent, RULE_EVENT_BEGIN, 0);
    player->is_taken[agent] = move->kind != MOVE_CARRY_ON;
    if (player->is_taken[agent] && stage->hooks->take != NULL)
        stage->hooks->take(stage->sim, agent, move->kind == MOVE_GO_TO);
}

// Uses up the agent's turn, whatever comes of it.
static bool try_rule(RulePlayer *player, uint32_t agent, uint32_t rule, ObserverLine line,
                     double seconds)
{
    const Rule *tried = rule_at(player, rule);
    turn_of(player, agent, rule)->tried_by = player->tick + 1;
    wait_for_next_turn(player, agent, rule);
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
    const HeardCue heard = {player->tick,
                            isnan(given->seconds)
                                ? NO_TICK
                                : player->tick + max_u32(ticks_in(player, given->seconds), 1)};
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
           ticks_in(player, book->timeline.items[player->next_given].time) <= tick)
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
    const Rule *rule = rule_at(player, order->rule);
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
    play->ticks = isnan(seconds) ? NO_TICK : max_u32(ticks_in(player, seconds), 1);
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
        if (!is_free_for(stage, agent, rule_at(player, rule)->movement))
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
        if (rule_at(player, rule)->is_cast || player->tick < plan->first_tick)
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
            player->actions[agent] = rule_at(player, play->rule)->action;
    }
    return player->actions;
}

void player_note_unreachable(const RulePlayer *player, Text *notes)
{
    for (uint32_t rule = 0; rule < player->book->user_count; rule++) {
        if (player->tallies[rule].unreachable > 0)
            text_print(notes, "%s: '%s' failed to start %u times, since there was no way to %s\n",
                       rule_at(player, rule)->source, rule_at(player, rule)->name,
                       player->tallies[rule].unreachable, rule_at(player, rule)->goal_name);
    }
}
