#include "engine/locomotion/visitor_clearance.h"

#include "engine/locomotion/held_bodies.h"
#include "engine/locomotion/walls.h"

static const float SHORTEST_STOP = 0.1F; // s
static const float BACKING_SPEED = 1;    // m/s, of someone whom the visitor has walked into

static const float SIDESTEP_SPEED = 0.1F; // m/s
static const float HEAD_ON = 0.02F;       // the sine of the widest angle that counts

// The walls come first, then the visitor, and then as many of the others as can be respected.
static Vec2 turned_away(const SolverInput *input, const Crowd *crowd, uint32_t slot,
                        HalfPlane visitor, float seconds)
{
    const Vec2 position = input->bodies[slot].position;
    Vec2 wanted = input->outcomes[slot].velocity;
    // Someone who comes exactly head on would never choose a side.
    if (fabsf(vec_cross(visitor.normal, wanted)) < HEAD_ON * vec_length(wanted))
        wanted = vec_step(wanted, vec_left(visitor.normal), SIDESTEP_SPEED);
    const float radius = radius_in_slot(input, crowd, slot);
    Constraints all;
    walls_constrain(input, edge_grid_near(input->walls, position), position, &all);
    all.max_speed = min_float(all.max_speed, max_float(vec_length(wanted), BACKING_SPEED));
    all.planes[all.count++] = visitor;
    Neighbours near;
    scalar_find_neighbours(input, slot, MAX_NEIGHBOURS - 1, 2 * (radius + all.max_speed * seconds),
                           &near);
    for (uint32_t k = 0; k < near.count; k++) {
        const Vec2 away = vec_sub(position, input->bodies[near.slot[k]].position);
        const Vec2 normal = vec_unit_or(away, visitor.normal);
        const float gap =
            max_float(vec_length(away) - radius - radius_in_slot(input, crowd, near.slot[k]), 0);
        all.planes[all.count++] =
            (HalfPlane){normal, min_float(-gap / (2 * seconds), vec_dot(normal, wanted))};
    }
    Vec2 velocity = wanted;
    constraints_nearest(&all, wanted, &velocity);
    const float rounding = 1e-4F;
    const bool is_safe =
        vec_dot(visitor.normal, velocity) >= min_float(visitor.offset, 0) - rounding;
    return is_safe ? velocity : (Vec2){0, 0};
}

static void keep_clear(const SolverInput *input, const Crowd *crowd, uint32_t slot, Vec2 visitor)
{
    const float seconds = max_float(input->dt, SHORTEST_STOP);
    const Vec2 away = vec_sub(input->bodies[slot].position, visitor);
    const float gap = vec_length(away) - visitor_clearance(radius_in_slot(input, crowd, slot));
    const HalfPlane plane = {vec_unit_or(away, (Vec2){1, 0}),
                             min_float(-gap / seconds, BACKING_SPEED)};
    if (vec_dot(plane.normal, input->outcomes[slot].velocity) < plane.offset)
        input->outcomes[slot].velocity = turned_away(input, crowd, slot, plane, seconds);
}

void visitor_clearance_correct(const SolverInput *input, const Crowd *crowd, Range slots)
{
    for (uint32_t i = crowd->ghost_count - crowd->visitor_ghost_count; i < crowd->ghost_count;
         i++) {
        for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
            if (!is_departing(input, slot))
                keep_clear(input, crowd, slot, crowd->ghosts[i].position);
        }
    }
}
