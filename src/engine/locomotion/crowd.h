// The bodies that a step moves.
#ifndef THRONG_ENGINE_LOCOMOTION_CROWD_H
#define THRONG_ENGINE_LOCOMOTION_CROWD_H

#include "base/memory.h"
#include "base/vec2.h"

#include <stdbool.h>
#include <stdint.h>

enum { NO_GROUP = -1 };

#define NO_VISITOR UINT32_MAX

// The image of someone near a portal, in the sheet on its other side. Others avoid it as they would
// that person.
typedef struct {
    uint32_t agent;
    Vec2 position;
} GhostBody;

// An array a field, indexed by agent. Each has a spare row at `count`, for a visitor.
typedef struct {
    uint32_t count;
    uint32_t *present; // the agents on the floor, in rising order
    uint32_t present_count;
    // Those who have left but walk on unseen, through walls too. Without them the way would look
    // empty at an exit, and the next would hurry. For styles with `keeps_departing`.
    uint32_t *departing;
    uint32_t departing_count;
    GhostBody *ghosts;
    uint32_t ghost_count;
    // A body that is moved from outside. It is never among the present, but the last few ghosts.
    uint32_t visitor, visitor_ghost_count;
    Vec2 *preferred;      // the velocity that each would like: the model's part
    int32_t *group;       // members of one group do not slow or turn for each other
    const double *radius; // NULL while all bodies have the same
    bool *is_held;        // stands fast, and nobody gets through; read only while `holds_any`
    bool holds_any;
    Vec2 *position, *velocity;
    Vec2 *facing;   // of any length
    double *walked; // m
} Crowd;

// Whether each is one more than the last. Passes over such agents can use vector instructions.
static inline bool agents_are_consecutive(const uint32_t *agents, uint32_t count)
{
    uint32_t differences = 0;
    for (uint32_t i = 0; i < count; i++)
        differences |= (agents[i] - i) ^ agents[0];
    return differences == 0;
}

// Everyone is present, alone and at rest.
Crowd crowd_create(uint32_t count, Pool *pool);

#endif
