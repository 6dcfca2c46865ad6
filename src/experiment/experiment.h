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

typedef enum { SWEEP_CROSSING, SWEEP_LHS, SWEEP_MORRIS, SWEEP_SOBOL } SweepDesign;

typedef struct {
    SweepDesign design;
    uint64_t samples, seed; // unless it is a crossing
} Sampling;

// What a sampled key's values are drawn from.
typedef struct {
    double low, high;           // of a range
    const char *const *choices; // of a list; NULL for a range
    uint32_t levels;            // the choices, or the whole numbers of a range; 0 if continuous
} AxisDomain;

// A swept key. Sampled keys and the columns of a design file move together; all else is crossed.
typedef struct {
    const Section *section;
    const Key *key;
    const char *name;     // SECTION.KEY
    const char *key_name; // the part after SECTION, which for a population starts with its name
    LIST(const char *) values;
    bool is_designed;
    uint64_t stride; // points from one value to the next
    AxisDomain domain;
    double *places; // of a sampled key's values in its domain, from 0 to 1; else NULL
} Axis;

// Starts zeroed.
typedef struct {
    LIST(Axis) axes;
    Sampling sampling;
    Seeds seeds;
    uint64_t points;
    LIST(const Model *) models; // those it uses, in the registry's order, and then NULL
    uint32_t edition;
    bool has_visitor;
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

static inline bool axis_is_numeric(const Axis *axis)
{
    return axis->key->type == KEY_REAL || axis->key->type == KEY_COUNT;
}

// The text of a file of the experiment, or NULL.
const char *experiment_file(const Experiment *experiment, const char *name);

#endif
