// Looks up the names that rules use, once the model has prepared its map.
#ifndef THRONG_ENGINE_BEHAVIOURS_LINKING_H
#define THRONG_ENGINE_BEHAVIOURS_LINKING_H

#include "engine/behaviours/rules.h"

// All that a rule can refer to. The lists of names end with NULL.
typedef struct {
    const char *model;
    const BehaviourHooks *hooks;
    bool is_seated;
    bool has_observer;       // the model's, or a visitor
    bool is_live;            // so a tutor may give any cue
    const Channel *channels; // the model's, of which the first is `action`, and then the engine's
    size_t channel_count;
    const char *const *event_kinds, *const *event_details;
    const char *const *constants, *const *populations;
    const int32_t *ids;
    uint32_t agent_count;
    OfferedAreas areas;
    const Roadmap *map;
    double dt;
    Pool *pool;
    Text *notes;
} RuleSetting;

// Parses a `who`, and refuses one that fits nobody in this crowd. A blank is everyone.
MUST_USE bool setting_select(const RuleSetting *setting, const char *text, Selection *who,
                             Error *error);

// The timelines must have been read.
MUST_USE bool rules_link(RuleBook *book, const RuleSetting *setting, Error *error);

#endif
