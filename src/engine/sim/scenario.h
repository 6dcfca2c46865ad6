// All that stays constant in a run and that no seed changes: settings, inputs and the prepared map.
#ifndef THRONG_ENGINE_SIM_SCENARIO_H
#define THRONG_ENGINE_SIM_SCENARIO_H

#include "base/config/settings.h"
#include "engine/locomotion/motion.h"
#include "engine/measures/flow_meter.h"
#include "engine/navigation/on_level.h"
#include "engine/navigation/roadmap.h"
#include "engine/sim/keys.h"
#include "engine/sim/measure_keys.h"
#include "engine/sim/model.h"
#include "engine/sim/named_polylines.h"
#include "engine/sim/places.h"
#include "engine/sim/populations.h"
#include "engine/sim/tutor_cue.h"
#include "engine/sim/visitor_keys.h"
#include "engine/sim/visitor_path.h"
#include "math/geometry/shape.h"
#include "math/geometry/terrain.h"

// The name under which a trace keeps the resolved settings. Files are kept as SECTION.KEY.
#define SETTINGS_INPUT "settings"

typedef struct {
    const char *source; // the WKT as it was given, or as the model made it
    const char *file;   // names the floor in messages
    // In a building, `shape` and all in local coordinates are its sheets, and `wkt` is its plan.
    const Sheets *sheets;
    Shape *shape;
    const char *wkt;
    Point origin; // of the local coordinates that the simulation uses
    Outline floor;
    Roadmap roadmap;
    EdgeGrid walls;           // for motion
    const Terrain *terrain;   // NULL on flat ground
    const char *steep_ground; // in words: what was taken out of the floor; NULL if nothing was
} World;

// How far from the walls a point must be for a body to be sure of getting there.
static inline double world_clearance(const World *world)
{
    return world->roadmap.radius + 2 * world->roadmap.slack;
}

// Where a simulated position lies in the user's coordinates.
static inline Point world_plan_point(const World *world, Vec2 position)
{
    return sheets_plan_point(world->sheets, world->origin, position);
}

typedef struct {
    const Section *section;
    void *values;
} SectionValues;

typedef struct {
    uint32_t agent; // the model's observer, or else the crowd's spare row
    int32_t id;
    VisitorPose start;
    VisitorPath path; // empty for a visitor who stands, or who is live now
    // Of a live session that is being repeated:
    TutorCues cues;
    uint32_t last_tick; // else UINT32_MAX
} VisitorPlan;

struct Scenario {
    const Settings *settings; // for naming places in messages
    RunSettings run;
    WorldSettings world_settings;
    CrowdSettings crowd;
    MotionSettings motion;
    void **style_settings; // by style
    MeasureSettings measure;
    TraceSettings trace;
    VisitorSettings visitor_settings;
    VisitorPlan visitor;
    const Model *model;
    void *model_settings, *model_map;
    const float *seat_heights;    // by agent, above the ground; NULL unless seats are raked
    LIST(SectionValues) sections; // in the order in which they are stored
    LIST(TraceInput) inputs;
    Text resolved;                  // the settings, as a trace keeps them
    LIST(const char *) input_paths; // of the files that were read
    World world;
    Places places;
    struct RuleBook *rules; // of crowd.behaviours, and the model's own
    TraitScale trait_scale;
    Populations populations;
    People people;
    FlowMeterSetup flow_meter;                // with the area and the line that have no name
    uint32_t measured_sheets[POLYLINE_KINDS]; // of those two, in a building
    NamedPolylines named_polylines[POLYLINE_KINDS];
    const MetricInfo *named_metrics;
    Text notes; // a line for each thing that the user should know, though it is no error
    Pool pool;
};

static inline bool scenario_has_visitor(const Scenario *scenario)
{
    const VisitorSettings *settings = &scenario->visitor_settings;
    return settings->path != NULL || settings->start != NULL || settings->live;
}

// In the user's coordinates.
Box world_plan_bounds(const World *world);

void scenario_free(Scenario *scenario);

// Gives the settings this run.edition, unless they name one.
void scenario_assume_edition(Settings *settings, uint32_t edition);

// Whether settings that name no motion.style mean FIRST_STYLE, by their keys or their edition.
bool scenario_keeps_first_style(const Settings *settings, uint32_t edition);

// The styles and the edition of version 0.2.0 keep their results.
static inline bool style_is_current(uint32_t style, uint32_t edition)
{
    return edition >= EDITION_0_3 && !LOCOMOTIONS[style]->is_from_0_2;
}

// Gives each key that was not set its `older_fallback`, unless the style is current.
MUST_USE bool scenario_fill_older_defaults(const Settings *settings, SectionValues filled,
                                           uint32_t style, uint32_t edition, Error *error);

// Adds every setting as INI text, as the trace of a run with this seed keeps them.
void scenario_print_settings(const Scenario *scenario, uint64_t seed, Text *out);

// Makes a loaded scenario the same as if it had been loaded with this seed.
void scenario_set_seed(Scenario *scenario, uint64_t seed);

// Whether the user set crowd.agents.
bool scenario_has_chosen_count(const Scenario *scenario);

// Whether this name is among the model's `unused`.
bool model_ignores(const Model *model, const char *name);

// For the `prepare` of a model that sizes its crowd. Notes a crowd.agents that says otherwise.
void scenario_size_crowd(Scenario *scenario, uint32_t count);

// Finds a model by name, whatever its letter case.
MUST_USE bool model_find(const Model *const *models, const char *name, const Model **model,
                         Error *error);

// The shared sections and then those of `models`, each once. The caller frees the array.
const Section **scenario_sections(const Model *const *models, size_t *count);

// The text of the file that "SECTION.KEY" names; NULL if that key is not set.
const char *scenario_input(const Scenario *scenario, const char *key);

// Parses that file as a table. `path` names it in messages.
MUST_USE bool scenario_table(const Scenario *scenario, const char *key, const char *path,
                             Table *table, Error *error);

// Parses polygons by the rules of the scenario's edition, and notes what was mended or ignored.
MUST_USE Shape *scenario_shape(Scenario *scenario, const char *path, const char *wkt, Error *error);

// The same, and in a building moves them onto the level of this name, which may be NULL.
MUST_USE Shape *scenario_area(Scenario *scenario, const char *path, const char *wkt,
                              const char *level, WithoutLevel without, Error *error);

// Puts the place where a key was set, and its name, before the message; returns false.
bool scenario_fail_at(const Scenario *scenario, const char *section, const char *key, Error *error);

#endif
