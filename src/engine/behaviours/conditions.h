// Whether a rule's conditions hold for an agent.
#ifndef THRONG_ENGINE_BEHAVIOURS_CONDITIONS_H
#define THRONG_ENGINE_BEHAVIOURS_CONDITIONS_H

#include "engine/behaviours/player_state.h"

bool selection_holds(const RuleStage *stage, Selection who, uint32_t agent);

// Its `who`, and the conditions that no tick changes.
bool rule_applies(RulePlayer *player, uint32_t rule, uint32_t agent);

// The other conditions.
bool rule_holds(RulePlayer *player, uint32_t rule, uint32_t agent);

#endif
