// The wording of a rule's `when` and `movement`. Names are looked up later, in linking.c.
#ifndef THRONG_ENGINE_BEHAVIOURS_PHRASES_H
#define THRONG_ENGINE_BEHAVIOURS_PHRASES_H

#include "base/text.h"

enum { MAX_CONDITIONS = 16 };

// In the order of checking: the cheapest first.
typedef enum {
    IF_CONSTANT,
    IF_AFTER,
    IF_CUE,
    IF_AT_STOP,
    IF_GROUPED,
    IF_CHANNEL,
    IF_IN_AREA,
    IF_OBSERVER_WITHIN,
    IF_IN_VIEW
} ConditionKind;

// A comparison is the set of outcomes that satisfy it.
enum { IS_LESS = 1, IS_EQUAL = 2, IS_GREATER = 4 };

typedef struct {
    ConditionKind kind;
    bool is_negated;
    const char *name; // of a constant, channel, cue or area
    uint32_t index;   // of that, once linked; for `after`, the tick
    unsigned comparison;
    const char *word; // what it is compared with, as typed
    double number;
} Condition;

typedef enum {
    MOVE_CARRY_ON, // as the model would; only the pose changes
    MOVE_STAY,
    MOVE_FACE_OBSERVER,
    MOVE_STEP_ASIDE,
    MOVE_CROSS_PATH,
    MOVE_APPROACH_OBSERVER,
    MOVE_GO_TO
} Movement;

// Fills `conditions`, which has room for MAX_CONDITIONS. Every comparison is IF_CONSTANT for now.
MUST_USE bool conditions_parse(const char *text, Condition *conditions, uint32_t *count, Pool *pool,
                               Error *error);

// `goal` is set for MOVE_GO_TO.
MUST_USE bool movement_parse(const char *text, Movement *movement, const char **goal, Pool *pool,
                             Error *error);

#endif
