// Gives a scenario its rules: crowd.behaviours, the model's own, and the cues of the timelines.
#ifndef THRONG_ENGINE_SIM_SCENARIO_RULES_H
#define THRONG_ENGINE_SIM_SCENARIO_RULES_H

#include "engine/behaviours/rules.h"
#include "engine/sim/scenario.h"

// Comes before the model's `check`, which may then look rules up by name.
MUST_USE bool scenario_read_rules(Scenario *scenario, Error *error);

// Enough to say whom a row of a timeline is for. It has no channels, constants, areas or notes.
RuleSetting scenario_rule_setting(const Scenario *scenario, Pool *pool);

// Comes after the model's `prepare`.
MUST_USE bool scenario_link_rules(Scenario *scenario, Error *error);

#endif
