#include "engine/locomotion/held_bodies.h"

#include "engine/locomotion/walls.h"

// s. Shorter steps do not let people stop more abruptly than this one does.
static const float SHORTEST_STOP = 0.1F;

static bool is_held(const SolverInput *input, const Crowd *crowd, uint32_t slot)
{
    return crowd->is_held[input->strips.agent[slot]] && !is_departing(input, slot);
}

static void keep_off_held(const SolverInput *input, const Crowd *crowd, float largest_radius,
                          uint32_t slot)
{
    SolverResult *outcome = &input->outcomes[slot];
    const Vec2 position = input->bodies[slot].position;
    const float radius = radius_in_slot(input, crowd, slot);
    const float seconds = max_float(input->dt, SHORTEST_STOP);
    const float speed = vec_length(outcome->velocity);
    const float reach = radius + largest_radius + speed * seconds;
    if (outcome->nearest_sq >= reach * reach)
        return;
    Neighbours near;
    scalar_find_neighbours(input, slot, MAX_NEIGHBOURS, reach, &near);
    HalfPlane planes[MAX_NEIGHBOURS];
    uint32_t count = 0;
    bool is_clear = true;
    for (uint32_t k = 0; k < near.count; k++) {
        if (!is_held(input, crowd, near.slot[k]))
            continue;
        const Vec2 away = vec_sub(position, input->bodies[near.slot[k]].position);
        const float distance = vec_length(away);
        const float gap =
            max_float(distance - radius - radius_in_slot(input, crowd, near.slot[k]), 0);
        planes[count] = (HalfPlane){vec_scale(away, 1 / distance), -gap / seconds};
        is_clear &= vec_dot(planes[count].normal, outcome->velocity) >= planes[count].offset;
        count++;
    }
    if (is_clear)
        return;
    Constraints all;
    walls_constrain(input, edge_grid_near(input->walls, position), position, &all);
    memcpy(all.planes + all.count, planes, count * sizeof *planes);
    all.count += count;
    all.max_speed = min_float(all.max_speed, speed);
    // The style has not seen the new direction, so it must bring the walker no nearer to the others
    // than the old one did, unless there is room.
    for (uint32_t k = 0; k < near.count; k++) {
        if (is_held(input, crowd, near.slot[k]))
            continue;
        const Vec2 away = vec_sub(position, input->bodies[near.slot[k]].position);
        const Vec2 normal = vec_scale(away, 1 / vec_length(away));
        const float gap =
            max_float(vec_length(away) - radius - radius_in_slot(input, crowd, near.slot[k]), 0);
        all.planes[all.count++] = (HalfPlane){
            normal, min_float(-gap / (2 * seconds), vec_dot(normal, outcome->velocity))};
    }
    if (!constraints_nearest(&all, outcome->velocity, &outcome->velocity))
        outcome->velocity = (Vec2){0, 0};
}

void held_bodies_correct(const SolverInput *input, const Crowd *crowd, float largest_radius,
                         Range slots)
{
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        if (is_held(input, crowd, slot))
            input->outcomes[slot].velocity = (Vec2){0, 0};
        else if (!is_departing(input, slot))
            keep_off_held(input, crowd, largest_radius, slot);
    }
}
