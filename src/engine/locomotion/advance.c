#include "engine/locomotion/advance.h"

static const float TURNING_SPEED = 0.2F; // m/s; a slower shuffle leaves the heading alone
static const float TURNING_SECONDS = 0.2F;

enum { AGENTS_AT_ONCE = 128 };

// By agent.
typedef struct {
    Vec2 *restrict position, *restrict velocity, *restrict facing;
    double *restrict walked;
    float *restrict reach_sq;
} MovedRows;

static inline void advance_row(MovedRows rows, size_t row, SolverResult outcome, float dt)
{
    const float speed = vec_length(outcome.velocity);
    // A product, since a branch here would be mispredicted half the time in a dense crowd.
    const float share = dt / (dt + TURNING_SECONDS) * (float)(speed > TURNING_SPEED);
    const Vec2 facing = rows.facing[row];
    rows.position[row] = vec_step(rows.position[row], outcome.velocity, dt);
    rows.velocity[row] = outcome.velocity;
    rows.facing[row] = vec_step(facing, vec_sub(outcome.velocity, facing), share);
    rows.walked[row] += speed * dt;
    rows.reach_sq[row] = outcome.reach_sq;
}

static inline uint32_t count_overlaps(const SolverInput *input, const uint32_t *slots,
                                      const SolverResult *outcomes, size_t count)
{
    const float too_near = max_float(2 * input->radius - OVERLAP_DEPTH, 0);
    uint32_t overlaps = 0;
    if (input->least_gap != NULL) {
        for (size_t i = 0; i < count; i++)
            overlaps += input->least_gap[slots[i]] < -OVERLAP_DEPTH;
    } else {
        for (size_t i = 0; i < count; i++)
            overlaps += outcomes[i].nearest_sq < too_near * too_near;
    }
    return overlaps;
}

WIDEST_VECTORS uint32_t advance_agents(const SolverInput *input, const Crowd *crowd,
                                       float *reach_sq, Range present)
{
    const float dt = input->dt;
    const SolverResult *by_slot = input->outcomes;
    const MovedRows rows = {crowd->position, crowd->velocity, crowd->facing, crowd->walked,
                            reach_sq};
    uint32_t overlaps = 0;
    for (uint32_t first = present.begin; first < present.end; first += AGENTS_AT_ONCE) {
        const uint32_t count = min_u32(present.end - first, AGENTS_AT_ONCE);
        const uint32_t *agents = crowd->present + first;
        const uint32_t *slots = input->strips.slot + first;
        // In a loop that does nothing else, many of these scattered reads are under way at once.
        SolverResult outcomes[AGENTS_AT_ONCE];
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            outcomes[i] = by_slot[slots[i]];
        overlaps += count_overlaps(input, slots, outcomes, count);
        if (agents_are_consecutive(agents, count)) {
            const size_t first_agent = agents[0];
            for (size_t i = 0; i < count; i++)
                advance_row(rows, first_agent + i, outcomes[i], dt);
        } else {
            for (size_t i = 0; i < count; i++)
                advance_row(rows, agents[i], outcomes[i], dt);
        }
    }
    return overlaps;
}
