// The state of the rules in a run.
#ifndef THRONG_ENGINE_BEHAVIOURS_PLAYER_STATE_H
#define THRONG_ENGINE_BEHAVIOURS_PLAYER_STATE_H

#include "engine/behaviours/moves.h"

#define NO_TICK UINT32_MAX

// What one agent is playing.
typedef struct {
    uint32_t rule; // or NO_RULE
    uint32_t start_tick;
    uint32_t timed_from; // the start; for `go to`, the arrival, and NO_TICK before it
    uint32_t ticks;      // for which it plays from then on, or NO_TICK
    bool is_ordered;     // by a timeline
    bool is_cast;        // the model turns it, and ends it
    Vec2 facing;
    Move move;
} Play;

// Of one agent and one rule.
typedef struct {
    uint32_t ready_at; // tick; NO_TICK if it never will be
    uint32_t tried_by; // a tick after its last draw of the chance; 0 before the first
} RuleTurn;

// Of one agent and one cue. Zeroed, it was never given.
typedef struct {
    uint32_t given_at, until; // ticks; `until` is NO_TICK for a cue without seconds
} HeardCue;

typedef struct {
    uint64_t plays, ticks;
    uint32_t people, unreachable;
} RuleTally;

// What the player works out once from a rule.
typedef struct {
    uint32_t first_changing; // of its conditions: those before it are constants
    uint32_t ticks;          // its seconds, or NO_TICK
    const Condition *cue;    // the first that it waits for, or NULL
    bool watches_observer;   // so it is checked at every tick
    uint32_t first_tick;     // from which its `after` holds
    bool is_prompted;        // its cue has just been given
} RulePlan;

typedef struct RulePlayer {
    const RuleBook *book;
    RuleStage stage;
    uint32_t tick, check_period, ticks_per_second;
    RulePlan *plans;                  // by rule
    RuleTally *tallies;               // likewise
    Play *plays;                      // by agent
    bool *is_taken;                   // likewise
    uint8_t *actions;                 // likewise; filled on demand
    RuleTurn *turns;                  // by agent, and then by rule
    bool *has_played;                 // likewise
    HeardCue *heard;                  // by agent, and then by cue
    uint32_t *playing, playing_count; // a list that may still hold some who have ended
    bool *is_listed;                  // by agent
    const GivenCue **orders;          // by agent: the rule to start at this tick, or NULL
    bool has_orders;
    size_t next_given;                 // in the timeline
    const void *samples[MAX_CHANNELS]; // of this tick, or NULL
} RulePlayer;

static inline RuleTurn *turn_of(const RulePlayer *player, uint32_t agent, uint32_t rule)
{
    return &player->turns[agent * player->book->rules.count + rule];
}

static inline HeardCue *heard_by(const RulePlayer *player, uint32_t agent, uint32_t cue)
{
    return &player->heard[agent * player->book->cue_names.count + cue];
}

#endif
