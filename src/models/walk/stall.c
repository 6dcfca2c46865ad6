// Tells when a run has stopped making progress: its walkers stand, or move and get no nearer.
#include "models/walk/state.h"

static const float STALL_DISTANCE = 0.5F;

void stall_start(Sim *sim, WalkState *walk)
{
    const uint32_t count = sim->crowd.count;
    walk->mark =
        memcpy(POOL_NEW(&sim->pool, Vec2, count), sim->crowd.position, count * sizeof(Vec2));
    walk->least_length =
        memcpy(POOL_NEW(&sim->pool, float, count), walk->first_length, count * sizeof(float));
}

void stall_note_progress(const Sim *sim, WalkState *walk)
{
    walk->moved_tick = walk->gained_tick = sim->tick;
}

static bool would_move(const WalkState *walk, uint32_t agent)
{
    return walk->action[agent] == ACTION_WALK || walk->action[agent] == ACTION_QUEUE;
}

// Returns how many are walking. While someone has yet to react, or follows a rule, the run has more
// to come.
static uint32_t note_movement(const Sim *sim, WalkState *walk)
{
    uint32_t walking = 0;
    for (uint32_t i = 0; i < sim->crowd.present_count; i++) {
        const uint32_t agent = sim->crowd.present[i];
        const Vec2 position = sim->crowd.position[agent];
        if (sim_is_reacting(sim, agent) || sim_is_taken(sim, agent))
            stall_note_progress(sim, walk);
        if (!would_move(walk, agent))
            continue;
        walking++;
        if (vec_distance_sq(position, walk->mark[agent]) > STALL_DISTANCE * STALL_DISTANCE) {
            walk->mark[agent] = position;
            walk->moved_tick = sim->tick;
        }
    }
    return walking;
}

// This plans every way again, so it is asked only after a long time without an arrival.
static bool has_anyone_gained(const Sim *sim, WalkState *walk)
{
    bool has_gained = false;
    for (uint32_t i = 0; i < sim->crowd.present_count; i++) {
        const uint32_t agent = sim->crowd.present[i];
        Route route = {0};
        const float length =
            walk->action[agent] == ACTION_WALK ? walk_plan(sim, 0, agent, &route) : INFINITY;
        if (length < walk->least_length[agent] - STALL_DISTANCE) {
            walk->least_length[agent] = length;
            has_gained = true;
        }
    }
    return has_gained;
}

// Those on the floor come first, and then those who wait to enter.
static void note_stuck(Sim *sim, const WalkState *walk, uint32_t stuck, uint32_t waiting)
{
    enum { MOST_NAMED = 5 };
    const uint32_t present = sim->crowd.present_count;
    text_print(&sim->message, "the run stalled with %u stuck:", stuck);
    for (uint32_t i = 0, named = 0; i < present + waiting && named < MOST_NAMED; i++) {
        const uint32_t agent = i < present
                                   ? sim->crowd.present[i]
                                   : entry_queue_waiting_agent(&sim->entry_queue, i - present);
        const Point at = world_plan_point(&sim->scenario->world, sim->crowd.position[agent]);
        if (would_move(walk, agent))
            text_print(&sim->message, "%s agent %d %sat (%.2f, %.2f)%s", named++ > 0 ? "," : "",
                       sim->scenario->people.id[agent], i < present ? "" : "waiting to enter ",
                       at.x, at.y,
                       sheets_where(sim->scenario->world.sheets, sim->crowd.position[agent]));
    }
    text_print(&sim->message, "%s\n", stuck > MOST_NAMED ? " and more" : "");
}

bool stall_check(Sim *sim, WalkState *walk)
{
    const WalkSettings *settings = sim->scenario->model_settings;
    if (sim->entry_queue.admitted_count > 0)
        stall_note_progress(sim, walk);
    if (!sim_is_due(sim, 0, sim->ticks_per_second))
        return false;
    const uint32_t waiting = entry_queue_waiting(&sim->entry_queue);
    const uint32_t stuck = note_movement(sim, walk) + waiting;
    // An empty floor that waits for latecomers has not stalled.
    if (stuck == 0)
        stall_note_progress(sim, walk);
    if (sim_seconds(sim, sim->tick - walk->moved_tick) < settings->stall_time) {
        if (sim_seconds(sim, sim->tick - walk->gained_tick) < settings->stall_time)
            return false;
        walk->gained_tick = sim->tick;
        if (has_anyone_gained(sim, walk))
            return false;
    }
    note_stuck(sim, walk, stuck, waiting);
    return true;
}
