// Plays the rules in a run: starts each when its conditions hold, moves the agent, and ends it.
#ifndef THRONG_ENGINE_BEHAVIOURS_PLAYER_H
#define THRONG_ENGINE_BEHAVIOURS_PLAYER_H

#include "base/parallel.h"
#include "base/state_stream.h"
#include "engine/behaviours/player_state.h"

RulePlayer *player_create(const RuleBook *book, const RuleStage *stage, Pool *pool);

// The three parts of a step, in order. The first replaces the preferred velocities of a part of
// `crowd.present`, in parallel. The model's resolve comes between the other two. `live`
// holds a tutor's cues, which follow those of the timeline.
void player_steer(RulePlayer *player, PathContext paths, Range range);
void player_advance(RulePlayer *player, uint32_t tick, const GivenCue *const *live, size_t count);
void player_check(RulePlayer *player);

// The model's actions, with the rules that are playing in their place.
const uint8_t *player_actions(const RulePlayer *player, const uint8_t *of_model);

// Adds a line for each rule that someone could not play for want of a way.
void player_note_unreachable(const RulePlayer *player, Text *notes);

// For a model that casts an agent in a rule. It starts, in place of any other, if the rule's `who`,
// conditions and chance allow. `seconds` is as for move_plan.
bool player_cast(RulePlayer *player, uint32_t agent, uint32_t rule, ObserverLine line,
                 double seconds);
// Moves a play on by a tick, and returns whether its own time is up, or its agent has left.
bool player_review(RulePlayer *player, uint32_t agent);
void player_end(RulePlayer *player, uint32_t agent);

// Between two steps.
void player_transfer(RulePlayer *player, StateStream *stream);

#endif
