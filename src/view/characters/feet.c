#include "view/characters/feet.h"

static const float TOUCHING = 0.02F;      // m above the ground
static const float CLEARANCE = 0.03F;     // m under a foot that swings
static const float FARTHEST_HOLD = 0.25F; // m that a planted foot may be from the gait's place
static const float RELEASE_SECONDS = 0.08F;
static const float SWING_SECONDS = 0.01F;
static const float RUNNING = 1.9F; // m/s; from here both feet may be in the air

Sole sole_of(const TexturedMesh *mesh, const SkinVertex *skin, const Rig *rig, Side side)
{
    static const float FORWARD[SOLE_POINTS] = {-0.5F, -0.05F, 0.1F, 1.2F}; // for each metre down
    Sole sole = {0};
    for (size_t k = 0; k < SOLE_POINTS; k++) {
        sole.points[k].z = -rig->ankle;
        float farthest = -INFINITY;
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            const RigJoint joint = (RigJoint)skin[i].joints[0];
            const Vec3 at = mesh->vertices[i].at;
            if ((joint == RIG_FOOT + side || joint == RIG_TOE + side) &&
                FORWARD[k] * at.x - at.z > farthest) {
                farthest = FORWARD[k] * at.x - at.z;
                sole.points[k] = vec3_sub(at, rig->rest[joint]);
                sole.is_on_toe[k] = joint == RIG_TOE + side;
            }
        }
    }
    return sole;
}

// Returns the lowest.
static size_t place_sole(const Rig *rig, const Sole *sole, const RigPose *pose, Side side,
                         Vec3 *points)
{
    Axes3 foot = rotation_axes(pose->turns[RIG_FOOT + side], 1);
    foot.origin = pose->ankles[side];
    const Vec3 toe =
        axes_place(&foot, vec3_sub(rig->rest[RIG_TOE + side], rig->rest[RIG_FOOT + side]));
    size_t lowest = 0;
    for (size_t k = 0; k < SOLE_POINTS; k++) {
        points[k] = sole->is_on_toe[k]
                        ? vec3_add(toe, rotation_turn(pose->turns[RIG_TOE + side], sole->points[k]))
                        : axes_place(&foot, sole->points[k]);
        lowest = points[k].z < points[lowest].z ? k : lowest;
    }
    return lowest;
}

// Returns how far the gait has moved the lowest point since the last frame.
static Vec2 follow_sole(const FootContact *contact, const Vec3 *points, size_t lowest,
                        HeldFoot *foot)
{
    const RigPlacement *placement = contact->placement;
    Axes3 body = rotation_axes(placement->heading, placement->scale);
    body.origin = placement->place;
    const Vec2 before = foot->last[lowest];
    for (size_t k = 0; k < SOLE_POINTS; k++) {
        const Vec3 at = axes_place(&body, points[k]);
        foot->last[k] = (Vec2){at.x, at.y};
    }
    if (!contact->is_continuous) {
        foot->offset = (Vec2){0, 0};
        foot->swing = 0;
        return foot->offset;
    }
    const Vec2 moved = vec_sub(foot->last[lowest], before);
    const float travel = vec_dot(contact->velocity, contact->velocity) * contact->elapsed;
    const float seconds = fabsf(contact->elapsed);
    if (fabsf(travel) > 1e-6F)
        foot->swing +=
            (clamp_float(vec_dot(moved, contact->velocity) / travel, 0, 3) - foot->swing) *
            seconds / (seconds + SWING_SECONDS);
    return moved;
}

void feet_place(const Rig *rig, const Sole *soles, const FootContact *contact, HeldFoot *feet,
                RigPose *pose)
{
    const RigPlacement *placement = contact->placement;
    float heights[SIDE_COUNT];
    Vec2 moved[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        Vec3 points[SOLE_POINTS];
        const size_t lowest = place_sole(rig, &soles[side], pose, side, points);
        heights[side] = points[lowest].z - contact->ground[side];
        moved[side] = follow_sole(contact, points, lowest, &feet[side]);
    }
    // A walker always has a foot on the ground, and it is the one that is not swinging.
    const float grounded =
        contact->walking * clamp_float(1 - 2 * (vec_length(contact->velocity) - RUNNING), 0, 1);
    const float gap = max_float(min_float(heights[SIDE_LEFT], heights[SIDE_RIGHT]), 0);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        HeldFoot *foot = &feet[side];
        const float swinging = clamp_float(foot->swing - feet[1 - side].swing - 0.5F, 0, 1);
        const float bearing = clamp_float(feet[1 - side].swing - foot->swing - 0.5F, 0, 1);
        const float drop =
            grounded * (gap + bearing * clamp_float(heights[side] - gap, 0, CLEARANCE));
        const float height =
            max_float(heights[side] - drop, contact->walking * swinging * CLEARANCE);
        pose->ankles[side].z += (height - heights[side]) * (1 - placement->lying);
        if (contact->walking > 0 && height < TOUCHING)
            foot->offset =
                vec_limit(vec_sub(foot->offset, moved[side]), FARTHEST_HOLD * placement->scale);
        else
            foot->offset = vec_scale(foot->offset,
                                     RELEASE_SECONDS / (RELEASE_SECONDS + fabsf(contact->elapsed)));
        pose->ankles[side] =
            vec3_step(pose->ankles[side],
                      rotation_turn(rotation_inverse(placement->heading), vec3_at(foot->offset, 0)),
                      1 / placement->scale);
    }
}
