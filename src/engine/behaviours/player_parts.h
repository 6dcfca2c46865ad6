// What the files of the player share.
#ifndef THRONG_ENGINE_BEHAVIOURS_PLAYER_PARTS_H
#define THRONG_ENGINE_BEHAVIOURS_PLAYER_PARTS_H

#include "base/ticks.h"
#include "engine/behaviours/player_state.h"

static inline uint32_t player_ticks_in(const RulePlayer *player, double seconds)
{
    return (uint32_t)fmax(seconds_to_ticks(seconds, player->stage.dt, TICK_AT_OR_AFTER), 0);
}

static inline const Rule *player_rule(const RulePlayer *player, uint32_t rule)
{
    return &player->book->rules.items[rule];
}

static inline void player_emit(RulePlayer *player, uint32_t agent, unsigned kind, double value)
{
    const Rule *rule = player_rule(player, player->plays[agent].rule);
    const Event event = {.kind = (uint16_t)(player->book->first_event_kind + kind),
                         .detail = rule->detail,
                         .place = NOWHERE,
                         .value = value};
    if (!rule->is_own)
        player->stage.emit(player->stage.sim, event, &agent, 1);
}

static inline void player_wait_for_turn(RulePlayer *player, uint32_t agent, uint32_t rule)
{
    const double again_after = player_rule(player, rule)->again_after;
    turn_of(player, agent, rule)->ready_at =
        isnan(again_after) ? NO_TICK
                           : player->tick + max_u32(player_ticks_in(player, again_after), 1);
}

#endif
