// Picks and names the points of a sweep, as the columns of a table of criteria do.
#ifndef THRONG_EXPERIMENT_VALIDATION_POINT_CHOICE_H
#define THRONG_EXPERIMENT_VALIDATION_POINT_CHOICE_H

#include "experiment/experiment.h"
#include "experiment/validation/criteria.h"

// `name` is SECTION.KEY. The error lists the keys that are swept.
MUST_USE bool points_find_axis(const Experiment *experiment, const char *name, const Axis **axis,
                               Error *error);

// Marks the points that meet every KEY=VALUE. A value may be a list, and may hold * and ?. Fails if
// no point does.
MUST_USE bool points_choose(const Experiment *experiment, Assignments conditions, bool *is_chosen,
                            Error *error);

// A file's name without its ending, a word, or a number with its key, as in "agents = 99".
const char *points_label(const Axis *axis, uint64_t point, Pool *pool);

#endif
