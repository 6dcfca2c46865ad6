// What stays constant in a session, as the console describes it.
#ifndef THRONG_VIEW_CONSOLE_PLAN_H
#define THRONG_VIEW_CONSOLE_PLAN_H

#include "engine/sim/scenario.h"

// Adds members to a JSON object, each after a comma: the floors and what the tutor can choose from.
void console_plan_print(const Scenario *scenario, Text *json);

// Adds the rows of the scenario's own timeline, in the columns and notation of a tutor's.
void console_plan_print_timeline(const Scenario *scenario, Text *csv);

// A JSON number with two decimals at most, or null, and then `after`.
void json_add_hundredths(Text *json, double value, char after);

#endif
