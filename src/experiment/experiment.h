// An experiment, resolved: every default filled in, every value in one spelling, and every input
// file in memory under a name within its folder. Nothing in it depends on where it was read from.
#ifndef THRONG_EXPERIMENT_EXPERIMENT_H
#define THRONG_EXPERIMENT_EXPERIMENT_H

#include "base/config/seeds.h"
#include "engine/sim/scenario.h"

enum { MAX_RUNS = 100000000, MAX_AXIS_VALUES = 200000 };

#define EXPERIMENT_FILE "experiment.ini"
#define INPUTS_FOLDER "inputs/"
#define DESIGN_FILE "points.csv"

// A swept key. The columns of a design file move together; all else is crossed.
typedef struct {
    const Section *section;
    const Key *key;
    const char *name;     // SECTION.KEY
    const char *key_name; // the part after SECTION, which for a population starts with its name
    LIST(const char *) values;
    bool is_designed;
    uint64_t stride; // points from one value to the next
} Axis;

// Starts zeroed.
typedef struct {
    LIST(Axis) axes;
    Seeds seeds;
    uint64_t points;
    LIST(const Model *) models; // those it uses, in the registry's order, and then NULL
    uint32_t edition;
    bool has_area, has_line; // to measure with, and without a name
    LIST(TraceInput) files;  // named by their paths within the folder
    const char *scenario;    // INI text of all that is not swept
    const char *sweep;       // the [sweep] section, but for its seeds
    Text notes;
    Pool pool;
} Experiment;

void experiment_free(Experiment *experiment);

// Runs are numbered seed by seed, so that more seeds leave the earlier numbers as they were.
static inline uint64_t experiment_runs(const Experiment *experiment)
{
    return experiment->points * experiment->seeds.count;
}

static inline uint64_t experiment_seed(const Experiment *experiment, uint64_t run)
{
    return seeds_at(&experiment->seeds, run / experiment->points);
}

static inline const char *axis_value(const Axis *axis, uint64_t point)
{
    return axis->values.items[point / axis->stride % axis->values.count];
}

// The text of a file of the experiment, or NULL.
const char *experiment_file(const Experiment *experiment, const char *name);

#endif
