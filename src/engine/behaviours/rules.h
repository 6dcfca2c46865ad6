// Behaviours as a table: who does what, when, and for how long. docs/behaviours.md has the wording.
#ifndef THRONG_ENGINE_BEHAVIOURS_RULES_H
#define THRONG_ENGINE_BEHAVIOURS_RULES_H

#include "engine/behaviours/hooks.h"
#include "engine/behaviours/phrases.h"
#include "engine/behaviours/selection.h"
#include "io/table/table.h"
#include "io/trace/trace.h"

// The channel `action` has room for 256 names, the model's among them.
enum { MAX_RULES = 200 };

#define NO_RULE UINT32_MAX
#define NEAREST_EXIT UINT32_MAX

typedef struct {
    const char *name, *pose; // a blank pose is ""
    const char *usual_pose;  // for a blank one, if no pose has the rule's name
    const char *source;      // such as "mine.csv:3"
    Condition *conditions;
    uint32_t condition_count;
    Movement movement;
    const char *goal_name;
    uint32_t goal;                       // an index into the areas, or NEAREST_EXIT
    double seconds, chance, again_after; // NAN for a blank time
    const char *who_text;
    Selection who;
    bool is_own;  // the model's: it has no events or metrics, and the model shows its action
    bool is_cast; // it starts only when the model says so
    uint8_t action;
    uint16_t detail; // of its events
} Rule;

typedef struct {
    OfferedArea named;
    Target *inside, *goal; // NULL for a disc, and unless a rule needs them
} RuleArea;

// One giving of a cue, or an order to play a rule at once.
typedef struct {
    uint32_t cue, rule; // `rule` is NO_RULE for a cue
    Selection who;
    double time, seconds; // NAN seconds: it stands until each rule has answered it
    uint32_t order;
} GivenCue;

// Starts zeroed.
typedef struct RuleBook {
    LIST(Rule) rules; // the user's come first
    uint32_t user_count;
    Words cue_names;
    LIST(GivenCue) timeline; // by time
    Words constant_names;
    RuleArea *areas;
    uint32_t area_count;
    // The model's lists with the rules' names added. NULL while the rules add nothing.
    const char *const *actions, *const *event_kinds, *const *event_details;
    uint16_t first_event_kind;
} RuleBook;

// From `first_event_kind` on.
enum { RULE_EVENT_BEGIN, RULE_EVENT_FINISH };

// Adds a table's rows. Those of a model's own table give way to the user's of the same name.
MUST_USE bool rules_read(RuleBook *book, const Table *table, bool are_own, Pool *pool, Text *notes,
                         Error *error);
// Adds an action that the model shows by itself, and returns its rule. NO_RULE if there is no room.
uint32_t rules_add_action(RuleBook *book, const char *name, const char *pose,
                          const char *usual_pose, const char *source);
uint32_t rules_find(const RuleBook *book, const char *name);
// Whether it could be a value of `action` and a part of a column's heading.
MUST_USE bool rule_name_check(const char *name, Error *error);
// The first of this kind that is not negated, or NULL.
const Condition *rule_condition(const Rule *rule, ConditionKind kind);
// Whether it cannot play without an observer.
bool rule_needs_observer(const Rule *rule);
// Whether its movement alone needs one.
bool rule_moves_by_observer(const Rule *rule);
// Whether a timeline may start it. An action that a model shows by itself has nothing to play.
bool rule_can_be_ordered(const Rule *rule, const BehaviourHooks *hooks);
// The place of a name in the list, where it is added if it is new.
uint32_t words_index(Words *words, const char *name);
void rules_free(RuleBook *book);

#endif
