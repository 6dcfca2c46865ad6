// Everything that makes one protocol's trials differ from another's, as text. A study's folder
// keeps it, so that the participants of two protocols are never mixed.
#ifndef THRONG_EXPERIMENT_STUDY_DESIGN_H
#define THRONG_EXPERIMENT_STUDY_DESIGN_H

#include "engine/sim/scenario.h"
#include "experiment/study/protocol.h"

void design_print_protocol(const Protocol *protocol, Text *out);

// A file stands as a hash of its text, so that a study can be moved. `has_own_seed` is false if
// the schedule chose run.seed.
void design_print_condition(const TrialCondition *condition, const Scenario *scenario,
                            bool has_own_seed, Text *out);

// Returns whether they are the same, and else adds where they first differ to `difference`.
bool design_compare(const char *stored, const char *design, Text *difference);

#endif
