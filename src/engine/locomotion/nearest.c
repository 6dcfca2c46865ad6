#include "engine/locomotion/nearest.h"

// NAN for someone alone in a sheet.
static float search_farther(const SolverInput *input, const Sheets *sheets, uint32_t slot)
{
    enum { DOUBLINGS = 20 }; // from the shortest neighbour distance to past the widest plan
    float distance = input->neighbour_distance;
    const uint32_t most = input->has_departed != NULL ? MAX_NEIGHBOURS : 1;
    for (int doubling = 0; doubling < DOUBLINGS; doubling++) {
        Neighbours found;
        distance *= 2;
        scalar_find_neighbours(input, slot, most, distance, &found);
        for (uint32_t k = 0; k < found.count; k++) {
            const Vec2 own = input->bodies[slot].position;
            const Vec2 other = input->bodies[found.slot[k]].position;
            // Behind so many of the departing, the last of them must stand in.
            if (!is_departing(input, found.slot[k]) || k + 1 == MAX_NEIGHBOURS)
                return sheets_differ(sheets, own, other) ? NAN : vec_distance(own, other);
        }
    }
    return 0;
}

static void forget_as_nearest(const SolverInput *input, uint32_t slot)
{
    Neighbours found;
    scalar_find_neighbours(input, slot, MAX_NEIGHBOURS, input->neighbour_distance, &found);
    for (uint32_t k = 0; k < found.count; k++) {
        float *nearest_sq = &input->outcomes[found.slot[k]].nearest_sq;
        if (distance_rank(*nearest_sq) == found.rank[k])
            *nearest_sq = INFINITY;
    }
}

NearestSum nearest_sum(const SolverInput *input, const Sheets *sheets)
{
    for (uint32_t slot = 0; slot < input->count; slot++) {
        if (is_departing(input, slot))
            forget_as_nearest(input, slot);
    }
    NearestSum sum = {0};
    for (uint32_t slot = 0; slot < input->count; slot++) {
        const float nearest_sq = input->outcomes[slot].nearest_sq;
        if (is_departing(input, slot))
            continue;
        const float metres =
            nearest_sq < INFINITY ? sqrtf(nearest_sq) : search_farther(input, sheets, slot);
        if (isnan(metres))
            sum.alone++;
        else
            sum.metres += metres;
    }
    return sum;
}
