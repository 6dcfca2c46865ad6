// The definition of one agent's choice of velocity.
#include "engine/locomotion/pedestrian/steering.h"
#include "engine/locomotion/walls.h"

_Static_assert(MAX_PLANES == MAX_WALL_PLANES + MAX_NEIGHBOURS, "a plane for each neighbour");

static void offer_neighbour(Neighbours *found, uint32_t most, uint32_t slot, uint32_t rank)
{
    uint32_t at = found->count;
    for (; at > 0 && found->rank[at - 1] > rank; at--) {
        found->slot[at] = found->slot[at - 1];
        found->rank[at] = found->rank[at - 1];
    }
    found->slot[at] = slot;
    found->rank[at] = rank;
    found->count = min_u32(found->count + 1, most);
}

void scalar_find_near(const SolverInput *input, Vec2 position, uint32_t most, float distance,
                      Neighbours *found)
{
    const Strips *strips = &input->strips;
    const Vec2 reach = {distance + 0.01F, distance + 0.01F};
    const SearchBox box = {vec_sub(position, reach), vec_add(position, reach)};
    const uint32_t too_far = distance_rank(distance * distance);
    found->count = 0;
    for (StripWalk walk = strips_start(strips, box); walk.bays <= walk.last_bays;
         strips_next(strips, &walk)) {
        const SlotRange slots = strips_slots(strips, &walk);
        for (uint32_t other = slots.begin; other < slots.end; other++) {
            const uint32_t rank =
                distance_rank(vec_distance_sq(input->bodies[other].position, position));
            if (rank > 0 && rank < too_far)
                offer_neighbour(found, most, other, rank);
        }
    }
}

// The paper's equations 5 and 6: find the least change of relative velocity that reaches the edge
// of the velocity obstacle, and take half of it.
static HalfPlane avoid(const SolverInput *input, Body self, Body other,
                       AvoidanceParameters avoidance)
{
    const float contact = avoidance.contact;
    const Vec2 offset = vec_sub(other.position, self.position);
    const Vec2 closing = vec_sub(self.velocity, other.velocity);
    const float distance_sq = vec_dot(offset, offset);
    const float contact_sq = contact * contact;
    const bool is_apart = distance_sq > contact_sq;
    const float rate = is_apart ? avoidance.per_horizon : input->per_parting;
    const Vec2 from_cap = vec_sub(closing, vec_scale(offset, rate));
    const float from_cap_sq = vec_dot(from_cap, from_cap);
    const float inward = vec_dot(from_cap, offset);
    Vec2 normal;
    float change = 0;
    if (!is_apart || (inward < 0 && inward * inward > contact_sq * from_cap_sq)) {
        // The nearest edge is the round cap that cuts the cone off at the horizon.
        const float length = sqrtf(from_cap_sq);
        normal = vec_scale(from_cap, 1 / max_float(length, 1e-12F));
        change = contact * rate - length;
    } else {
        // The nearest edge is one of the cone's two legs.
        const float leg = sqrtf(distance_sq - contact_sq);
        const float side = vec_cross(offset, from_cap) > 0 ? leg : -leg;
        const Vec2 across = vec_sub(vec_scale(vec_left(offset), side), vec_scale(offset, contact));
        normal = vec_scale(across, 1 / max_float(distance_sq, 1e-12F));
        change = -vec_dot(normal, closing);
    }
    return (HalfPlane){normal, vec_dot(normal, self.velocity) + 0.5F * change};
}

// `steered` is NULL for ORCA alone.
static SolverResult solve_one(const SolverInput *input, const PedestrianState *steered,
                              uint32_t slot)
{
    const Body self = input->bodies[slot];
    Neighbours neighbours;
    scalar_find_neighbours(input, slot, input->neighbours, input->neighbour_distance, &neighbours);

    Constraints constraints;
    walls_constrain(input,
                    is_departing(input, slot) ? (EdgeList){0}
                                              : edge_grid_near(input->walls, self.position),
                    self.position, &constraints);
    NeighbourSummary summary =
        steering_start_summary(steered != NULL ? steered->intents[slot] : (Intent){.blocked = 0});
    for (uint32_t k = 0; k < neighbours.count; k++) {
        const Body other = input->bodies[neighbours.slot[k]];
        const AvoidanceParameters avoidance =
            steered != NULL ? steering_add_neighbour(&steered->steering, &summary,
                                                     vec_sub(other.position, self.position),
                                                     steered->intents[neighbours.slot[k]])
                            : (AvoidanceParameters){2 * input->radius, input->per_horizon};
        constraints.planes[constraints.count++] = avoid(input, self, other, avoidance);
    }
    const PreferredVelocity desired = input->desired[slot];
    const Vec2 preferred = steered != NULL ? steering_choose(&steered->steering, &summary, desired,
                                                             &steered->allowed_speeds[slot])
                                           : desired.preferred;

    SolverResult outcome = {constraints_choose(&constraints, preferred), INFINITY,
                            scalar_reach_sq(input, &neighbours)};
    if (neighbours.count > 0)
        outcome.nearest_sq =
            vec_distance_sq(input->bodies[neighbours.slot[0]].position, self.position);
    return outcome;
}

void solve_plain_scalar(const SolverInput *input, uint32_t begin, uint32_t end)
{
    for (uint32_t slot = begin; slot < end; slot++)
        input->outcomes[slot] = solve_one(input, NULL, slot);
}

void solve_steered_scalar(const SolverInput *input, uint32_t begin, uint32_t end)
{
    for (uint32_t slot = begin; slot < end; slot++)
        input->outcomes[slot] = solve_one(input, input->style, slot);
}
