// The kinds of people in a crowd: the table crowd.populations, and the keys that change its cells.
#ifndef THRONG_ENGINE_SIM_POPULATIONS_H
#define THRONG_ENGINE_SIM_POPULATIONS_H

#include "base/config/settings.h"
#include "engine/sim/model.h"
#include "engine/sim/people.h"

enum { MAX_POPULATIONS = 1000 };

#define NO_COUNT UINT32_MAX

// A blank is NAN, NULL or NO_COUNT.
typedef struct {
    uint32_t count;
    double share, rate, speed, speed_sd, radius, reaction_min, reaction_max;
    double trait[TRAIT_COUNT], trait_sd[TRAIT_COUNT]; // on the scale of 0 to 1, once read
    const char *route;
} PopulationValues;

typedef struct {
    const char *name;
    const char *source; // such as "populations.csv:3: population 'adults'"
    PopulationValues values;
    bool has_set_share;            // by a key, so that the other shares make way for it
    const char *spawn_wkt, *level; // each may be NULL
    const Outline *spawn;          // its part on the floor; the same WKT gives the same pointer
    uint32_t listed;               // its members in the table of people
    uint32_t size;                 // all its members
    bool fills_run;                // it has a rate alone, so its arrivals last as long as the run
} Population;

typedef struct {
    Population *items;
    uint32_t count;
    uint32_t agents;  // the crowd's size if crowd.agents is not chosen; 0 for no such rule
    uint32_t *member; // by agent: its number within its population
} Populations;

// population_keys.c
// Its keys are "NAME.share" and so on. They fill a PopulationValues.
extern const Section POPULATION_SECTION;
// The key of a setting in that section that is in force; NULL for any other setting.
const Key *population_key_of(const Settings *settings, const Setting *setting);
// Adds that section as INI text, after `gap`, if it has any setting that `skips` (or NULL) does
// not.
void population_keys_print(const Settings *settings, const char *gap,
                           bool (*skips)(const void *context, const char *key), const void *context,
                           Text *out);

// populations_read.c
// Reads the table and applies the keys. It needs no floor.
MUST_USE bool populations_read(Scenario *scenario, Error *error);
// NULL, with an error that offers the nearest name, if there is none.
Population *populations_find(const Scenario *scenario, const char *name, Error *error);

// population_sizes.c
// Checks the table's shares, which may be percentages, and makes them add up to 1.
MUST_USE bool populations_check_shares(Scenario *scenario, Error *error);
// Fits the other shares around those that keys have set.
MUST_USE bool populations_balance_shares(Scenario *scenario, Error *error);
// Gives each population its size, in a crowd of `agents` of whom `unassigned` belong to none.
// Returns the crowd's size in `agents`, without the populations that fill the run.
MUST_USE bool populations_size(Scenario *scenario, uint32_t *agents, uint32_t unassigned,
                               Error *error);

// population_members.c
// Adds the populations' members to `scenario->people`, with all that no seed changes.
MUST_USE bool populations_join(Scenario *scenario, Error *error);
// The same for the `prepare` of a model that sizes its crowd: divides the agents from `first` on.
MUST_USE bool populations_divide(Scenario *scenario, uint32_t first, Error *error);

static inline const Population *population_of(const Populations *populations, const People *people,
                                              uint32_t agent)
{
    const uint32_t *index = people->populations.of_row;
    return populations->count > 0 && index != NULL && index[agent] != NO_POPULATION
               ? &populations->items[index[agent]]
               : NULL;
}

#endif
