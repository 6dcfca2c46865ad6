#include "engine/locomotion/vector/half_planes.h"

ALWAYS_INLINE Floats violation(const LanePlane *plane, Vectors velocity)
{
    return plane->offset - dot(plane->normal, velocity);
}

// Returns the lanes in which the earlier planes allow no part of this plane's boundary.
ALWAYS_INLINE Mask best_on_boundary(const LanePlane *first, const LanePlane *plane,
                                    Floats max_speed, Vectors objective, bool is_direction,
                                    Vectors *best)
{
    const Vectors base = scale(plane->normal, plane->offset);
    const Vectors along = left_of(plane->normal);
    const Floats half_chord_sq = max_speed * max_speed - plane->offset * plane->offset;
    const Mask fails = less_than(half_chord_sq, splat(0));
    Floats high = square_root(half_chord_sq);
    Floats low = -high;
    for (const LanePlane *earlier = first; earlier < plane; earlier++) {
        const Floats slope = dot(earlier->normal, along);
        const Floats bound = (violation(earlier, base) - splat(LEEWAY)) / slope;
        high = least(pick_by_sign(slope, bound, splat(INFINITY)), high);
        low = greatest(pick_by_sign(slope, splat(-INFINITY), bound), low);
    }
    const Floats wanted = dot(along, objective);
    const Floats reached = is_direction ? pick(greater_than(wanted, splat(0)), high, low)
                                        : least(greatest(wanted, low), high);
    *best = add(base, scale(along, reached));
    return either(fails, greater_than(low, high));
}

// Returns the `wanted` lanes that met every plane.
ALWAYS_INLINE Mask optimise(const LanePlane *first, const LanePlane *end, Floats max_speed,
                            Vectors objective, bool is_direction, Mask wanted, Vectors *result)
{
    Vectors velocity = is_direction ? scale(objective, max_speed) : limit(objective, max_speed);
    for (const LanePlane *plane = first; plane < end; plane++) {
        const Mask violated = both(wanted, greater_than(violation(plane, velocity), splat(0)));
        // Among 16 lanes one nearly always needs the plane, and guessing wrong costs more than it.
        if (LANES < 16 && lane_bits(violated) == 0)
            continue;
        Vectors best;
        const Mask fails =
            best_on_boundary(first, plane, max_speed, objective, is_direction, &best);
        velocity = pick_vectors(unless(violated, fails), best, velocity);
        wanted = unless(wanted, both(violated, fails));
    }
    *result = velocity;
    return wanted;
}

Mask lanes_nearest(const LaneConstraints *constraints, const Vectors *preferred, Vectors *velocity)
{
    return optimise(constraints->planes + constraints->first,
                    constraints->planes + constraints->end, constraints->max_speed, *preferred,
                    false, all_lanes(), velocity);
}

ALWAYS_INLINE LanePlane no_worse_than(const LanePlane *other, const LanePlane *worst)
{
    const Vectors normal = sub(other->normal, worst->normal);
    const Floats length = square_root(dot(normal, normal));
    const Floats factor = splat(1) / length;
    return plane_where(greater_than(length, splat(PARALLEL)),
                       lane_plane(scale(normal, factor), (other->offset - worst->offset) * factor));
}

void lanes_least_violating(const LaneConstraints *constraints, Mask wanted, Vectors *velocity)
{
    LanePlane projected[MAX_PLANES];
    for (uint32_t i = constraints->first; i < MAX_WALL_PLANES; i++)
        projected[i] = constraints->planes[i];
    Floats depth = splat(0);
    for (uint32_t i = MAX_WALL_PLANES; i < constraints->end; i++) {
        const LanePlane *worst = &constraints->planes[i];
        const Mask deeper = both(wanted, greater_than(violation(worst, *velocity), depth));
        if (lane_bits(deeper) == 0)
            continue;
        for (uint32_t j = MAX_WALL_PLANES; j < i; j++)
            projected[j] = no_worse_than(&constraints->planes[j], worst);
        Vectors better;
        const Mask found = optimise(projected + constraints->first, projected + i,
                                    constraints->max_speed, worst->normal, true, deeper, &better);
        *velocity = pick_vectors(found, better, *velocity);
        depth = pick(deeper, greatest(violation(worst, *velocity), splat(0)), depth);
    }
}

void lanes_respect_walls(const LaneConstraints *constraints, Vectors *velocity)
{
    Mask misses = splat(0);
    for (uint32_t i = constraints->first; i < MAX_WALL_PLANES; i++)
        misses = either(misses, greater_than(violation(&constraints->planes[i], *velocity),
                                             splat(WALL_TOLERANCE)));
    *velocity = vectors(unless(velocity->x, misses), unless(velocity->y, misses));
}
