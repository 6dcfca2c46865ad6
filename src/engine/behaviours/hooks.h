// What a model offers to rules, and what it is told when one moves an agent. Any field may be NULL.
#ifndef THRONG_ENGINE_BEHAVIOURS_HOOKS_H
#define THRONG_ENGINE_BEHAVIOURS_HOOKS_H

#include "engine/navigation/target.h"

struct Scenario;
struct Sim;

#define NO_EXIT UINT32_MAX

// What `in NAME` and `go to NAME` can name: an area, or else a disc.
typedef struct {
    const char *name;
    const Outline *drawn;    // for `in`
    const Outline *standing; // where a body's centre can be
    Vec2 centre;
    float radius;
    bool is_exit;
    uint32_t own_exit; // the model's number for it, or NO_EXIT
} OfferedArea;

typedef LIST(OfferedArea) OfferedAreas;

typedef struct BehaviourHooks {
    // A table of rules that play only for those whom the model casts. It plays them from start to
    // end itself, and the user's table may replace them.
    const char *own_rules;
    const char *timeline;         // the SECTION.KEY of its own timeline, which may hold cues
    const char *const *constants; // its columns of /agents, for conditions; ends with NULL
    const char *base_pose;        // lies under the pose of every rule
    bool has_observer;            // who is the first agent
    void (*add_areas)(const struct Scenario *scenario, OfferedAreas *areas);
    bool (*is_at_stop)(const struct Sim *sim, uint32_t agent);
    bool (*is_grouped)(const struct Sim *sim, uint32_t agent);
    // Whether a rule may move the agent now. `goes_far` is true for `go to`.
    bool (*can_take)(const struct Sim *sim, uint32_t agent, bool goes_far);
    // Between these two, sim_is_taken is true, and the model leaves the agent where it has got to.
    void (*take)(struct Sim *sim, uint32_t agent, bool goes_far);
    void (*give_back)(struct Sim *sim, uint32_t agent, uint32_t ticks_taken);
    // Ends the agent's journey at an exit, in place of sim_remove. False makes it wait there.
    bool (*leave)(struct Sim *sim, uint32_t agent, uint32_t own_exit);
} BehaviourHooks;

#endif
