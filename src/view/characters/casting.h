// Who looks like what.
#ifndef THRONG_VIEW_CHARACTERS_CASTING_H
#define THRONG_VIEW_CHARACTERS_CASTING_H

#include "view/animation/crowd_animator.h"
#include "view/characters/cast.h"

// Gives everyone the built-in look of this seed. That of 0 is the one they start with.
void casting_shuffle_looks(CrowdAnimator *animator, const Replay *replay, uint64_t seed);

// Fills each agent's place in the cast: the character that the trace names, or else one drawn from
// those that fit their sex and age. Someone of unknown sex gets a height that fits the character's.
MUST_USE bool casting_choose(const CharacterCast *cast, CrowdAnimator *animator,
                             const Replay *replay, uint64_t seed, uint32_t *chosen, Text *notes,
                             Error *error);

#endif
