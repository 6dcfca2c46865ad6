// engine/locomotion/half_planes.h for several agents at once. A lane with fewer planes than the
// others is padded with planes that allow everything.
#ifndef THRONG_ENGINE_LOCOMOTION_VECTOR_HALF_PLANES_H
#define THRONG_ENGINE_LOCOMOTION_VECTOR_HALF_PLANES_H

#include "engine/locomotion/vector/lanes.h"

typedef struct {
    Vectors normal;
    Floats offset;
} LanePlane;

ALWAYS_INLINE LanePlane lane_plane(Vectors normal, Floats offset)
{
    return (LanePlane){normal, offset};
}

typedef struct {
    LanePlane planes[MAX_PLANES]; // walls end at MAX_WALL_PLANES, where neighbours start
    uint32_t first, end;
    Floats max_speed;
} LaneConstraints;

ALWAYS_INLINE LanePlane plane_where(Mask exists, LanePlane plane)
{
    return (LanePlane){{both(exists, plane.normal.x), both(exists, plane.normal.y)},
                       pick(exists, plane.offset, splat(-1))};
}

ALWAYS_INLINE LanePlane no_plane(void)
{
    return lane_plane(vectors(splat(0), splat(0)), splat(-1));
}

#define lanes_nearest IN_KERNEL(lanes_nearest)
#define lanes_least_violating IN_KERNEL(lanes_least_violating)
#define lanes_respect_walls IN_KERNEL(lanes_respect_walls)

// Returns the lanes that have an allowed velocity.
Mask lanes_nearest(const LaneConstraints *constraints, const Vectors *preferred, Vectors *velocity);

// Improves on what lanes_nearest left in lanes that have none.
void lanes_least_violating(const LaneConstraints *constraints, Mask wanted, Vectors *velocity);

// Stops the lanes whose velocity misses a wall's constraint.
void lanes_respect_walls(const LaneConstraints *constraints, Vectors *velocity);

#endif
