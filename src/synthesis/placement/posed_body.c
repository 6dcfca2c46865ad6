#include "synthesis/placement/posed_body.h"

// In metres, and all ours.
static const double FLESH = 0.04;      // round a bone
static const double ROUNDING = 0.005;  // a joint this far below a top is on it
static const double TABLE_TOP = 0.04;  // its thickness
static const double LEAN_REACH = 0.15; // from a joint to what it leans on
static const double TABLE_HEIGHTS[] = {0.55, 1.2};
static const double OTHER_HEIGHTS[] = {0.62, 0.85};

enum { LEG_BONES = 4 };

static const SkeletonJoint BONES[][2] = {
    {LEFT_HIP, LEFT_KNEE},       {RIGHT_HIP, RIGHT_KNEE},
    {LEFT_KNEE, LEFT_ANKLE},     {RIGHT_KNEE, RIGHT_ANKLE},
    {LEFT_HIP, RIGHT_HIP},       {PELVIS, THORAX},
    {THORAX, HEAD_TOP},          {LEFT_SHOULDER, RIGHT_SHOULDER},
    {LEFT_SHOULDER, LEFT_ELBOW}, {RIGHT_SHOULDER, RIGHT_ELBOW},
    {LEFT_ELBOW, LEFT_WRIST},    {RIGHT_ELBOW, RIGHT_WRIST}};

static Point on_plan(const double *joint)
{
    return (Point){joint[0], joint[1]};
}

static Box with_flesh(Box box)
{
    return (Box){{box.low.x - FLESH, box.low.y - FLESH}, {box.high.x + FLESH, box.high.y + FLESH}};
}

PosedBody posed_body_of(const Room *room, const Person *person, Stance stance,
                        const Furniture *surface)
{
    PosedBody body = {EMPTY_BOX, final_pose(room, person, stance, surface)};
    const Point ahead = direction_of(stance.heading);
    for (size_t joint = 0; joint < SKELETON_JOINT_COUNT; joint++) {
        double *at = body.joints.at[joint];
        const Point plan = joint_on_plan(at, stance.at, ahead);
        at[0] = plan.x;
        at[1] = plan.y;
        at[2] += surface->height;
        body.box = box_joined(body.box, (Box){plan, plan});
    }
    body.box = with_flesh(body.box);
    return body;
}

static bool has_leg_room(const Room *room, const Furniture *piece)
{
    const double *span = piece->kind == NAMED_TABLE ? TABLE_HEIGHTS : OTHER_HEIGHTS;
    const double height = piece->height - room_floor(room)->height;
    return (piece->kind == NAMED_TABLE ||
            (piece->kind == NAMED_NOTHING && !piece->is_solid && !piece->supports[POSTURE_SIT] &&
             !piece->supports[POSTURE_LIE])) &&
           height >= span[0] && height <= span[1];
}

// Whether the part of the bone that is below `top` comes within `margin` of the footprint.
static bool bone_cuts(const double *a, const double *b, const Footprint *footprint, double top,
                      double margin)
{
    const double *low = a[2] < b[2] ? a : b;
    const double *high = a[2] < b[2] ? b : a;
    if (low[2] >= top)
        return false;
    const double share = high[2] > top ? (top - low[2]) / (high[2] - low[2]) : 1;
    const Segment part = {
        on_plan(low), point_step(on_plan(low), point_minus(on_plan(high), on_plan(low)), share)};
    return boxes_meet(with_flesh(box_between(part.from, part.to)), footprint->box) &&
           (footprint_contains(footprint, part.from) || footprint_gap(footprint, part) <= margin);
}

// Bit masks, so that a joint inside two pieces counts once.
typedef struct {
    uint32_t joints, bones;
} CollidingParts;

static void add_piece(const Skeleton *body, const Furniture *piece, bool admits_legs,
                      CollidingParts *parts)
{
    const double underside = admits_legs ? piece->height - TABLE_TOP : -INFINITY;
    for (SkeletonJoint joint = 0; joint < SKELETON_JOINT_COUNT; joint++) {
        const double *at = body->at[joint];
        const bool is_leg = joint == LEFT_KNEE || joint == RIGHT_KNEE || joint == LEFT_ANKLE ||
                            joint == RIGHT_ANKLE;
        if (at[2] < piece->height - ROUNDING && !(is_leg && at[2] <= underside) &&
            footprint_contains(&piece->footprint, on_plan(at)))
            parts->joints |= 1U << joint;
    }
    for (size_t bone = 0; bone < COUNT_OF(BONES); bone++) {
        const double *a = body->at[BONES[bone][0]];
        const double *b = body->at[BONES[bone][1]];
        // A forearm may press on a table's edge.
        const bool cuts =
            bone < LEG_BONES
                ? greater(a[2], b[2]) > underside &&
                      bone_cuts(a, b, &piece->footprint, piece->height - ROUNDING, FLESH)
                : bone_cuts(a, b, &piece->footprint, piece->height - TABLE_TOP, FLESH / 2);
        parts->bones |= cuts ? 1U << bone : 0;
    }
}

static void add_walls(const PosedBody *body, const Footprint *floor, CollidingParts *parts)
{
    bool is_near = false;
    for (const Border *wall = floor->borders; wall < floor->borders + floor->count; wall++) {
        if (!boxes_meet(body->box, box_between(wall->ends.from, wall->ends.to)))
            continue;
        is_near = true;
        for (size_t bone = 0; bone < COUNT_OF(BONES); bone++) {
            const Segment line = {on_plan(body->joints.at[BONES[bone][0]]),
                                  on_plan(body->joints.at[BONES[bone][1]])};
            parts->bones |= segment_gap(wall->ends, line) <= FLESH / 2 ? 1U << bone : 0;
        }
    }
    for (size_t joint = 0; is_near && joint < SKELETON_JOINT_COUNT; joint++)
        parts->joints |=
            footprint_contains(floor, on_plan(body->joints.at[joint])) ? 0 : 1U << joint;
}

BodyCollisions posed_body_collisions(const Room *room, Posture posture, const PosedBody *body)
{
    CollidingParts parts = {0};
    add_walls(body, &room_floor(room)->footprint, &parts);
    const double reach = point_distance(body->box.low, body->box.high);
    for (const NearbyBox *near = box_index_near(&room->box_index, on_plan(body->joints.at[PELVIS]));
         near->gap < reach; near++) {
        const Furniture *piece = &room->pieces[near->index];
        if (near->index > 0 && boxes_meet(body->box, piece->footprint.box))
            add_piece(&body->joints, piece, posture == POSTURE_SIT && has_leg_room(room, piece),
                      &parts);
    }
    return (BodyCollisions){(uint32_t)__builtin_popcount(parts.joints),
                            (uint32_t)__builtin_popcount(parts.bones)};
}

static double share_within(double part, double whole)
{
    return whole > 1e-12 ? greater(0, lesser(part / whole, 1)) : 0;
}

// Between the nearest points of two bones, each given by its ends.
static double bone_gap(const double *a, const double *a_end, const double *b, const double *b_end)
{
    double aa = 0, ab = 0, bb = 0, ar = 0, br = 0, rr = 0;
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        const double along_a = a_end[axis] - a[axis];
        const double along_b = b_end[axis] - b[axis];
        const double apart = a[axis] - b[axis];
        aa += along_a * along_a;
        ab += along_a * along_b;
        bb += along_b * along_b;
        ar += along_a * apart;
        br += along_b * apart;
        rr += apart * apart;
    }
    const double t = share_within(ab * share_within(ab * br - ar * bb, aa * bb - ab * ab) + br, bb);
    const double s = share_within(ab * t - ar, aa);
    return sqrt(greater(rr + s * s * aa + t * t * bb + 2 * (s * ar - t * br - s * t * ab), 0));
}

bool posed_bodies_touch(const PosedBody *a, const PosedBody *b)
{
    if (!boxes_meet(a->box, b->box))
        return false;
    for (size_t i = 0; i < COUNT_OF(BONES); i++) {
        const double *from = a->joints.at[BONES[i][0]];
        const double *to = a->joints.at[BONES[i][1]];
        if (!boxes_meet(with_flesh(box_between(on_plan(from), on_plan(to))), b->box))
            continue;
        for (size_t k = 0; k < COUNT_OF(BONES); k++) {
            if (bone_gap(from, to, b->joints.at[BONES[k][0]], b->joints.at[BONES[k][1]]) <
                2 * FLESH)
                return true;
        }
    }
    return false;
}

bool posed_body_leans(const Room *room, const PosedBody *body)
{
    for (SkeletonJoint joint = PELVIS; joint < SKELETON_JOINT_COUNT; joint++) {
        const Point at = on_plan(body->joints.at[joint]);
        for (const NearbyBox *near = box_index_near(&room->box_index, at); near->gap < LEAN_REACH;
             near++) {
            const Furniture *piece = &room->pieces[near->index];
            if (piece->supports[POSTURE_LEAN] &&
                (near->index == 0 || body->joints.at[joint][2] <= piece->height + LEAN_REACH) &&
                footprint_gap(&piece->footprint, (Segment){at, at}) <= LEAN_REACH)
                return true;
        }
    }
    return false;
}
