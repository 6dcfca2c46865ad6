#include "view/animation/gaze.h"

#include "view/animation/direction.h"

static const float WIDEST_TURN = 95; // degrees, of head and trunk together
static const float WIDEST_NECK = 75;
static const float STEEPEST_NOD = 50;
static const float WIDEST_TILT = 30;
static const float TRUNK_SHARE = 0.22F;
static const float FASTEST_TURN = 240; // degrees a second
static const float KEPT_NOD = 0.3F;    // of a pose's, so that a sad person still looks sad
// With the visitor this far to the side to which someone looks away, they take the other side.
static const float CROWDED_SIDE = 20;

static float easing_share(float elapsed)
{
    return isinf(elapsed) ? 1 : elapsed / (elapsed + GAZE_LAG);
}

void gaze_follow(Gaze *gaze, const Vec3 *offset, float heading, float elapsed)
{
    float turn = 0;
    float nod = 0;
    if (offset != NULL) {
        const float bearing = remainderf(portable_degrees(offset->x, offset->y) - heading, 360);
        // Someone right behind is let go, or the head would swing from shoulder to shoulder.
        const float held = min_float((180 - fabsf(bearing)) / 45, 1);
        turn = held * clamp_float(bearing, -WIDEST_TURN, WIDEST_TURN);
        nod = held * portable_degrees(vec_length((Vec2){offset->x, offset->y}), -offset->z);
    }
    const float share = easing_share(elapsed);
    const float most = FASTEST_TURN * elapsed;
    // The head stays on the visitor while the body turns under it.
    const float steadied =
        clamp_float(gaze->turn - gaze->share * remainderf(heading - gaze->heading, 360),
                    -WIDEST_TURN, WIDEST_TURN);
    gaze->heading = heading;
    gaze->share += ((offset != NULL ? 1.0F : 0) - gaze->share) * share;
    gaze->turn += clamp_float(steadied + (turn - steadied) * share - gaze->turn, -most, most);
    gaze->nod += (clamp_float(nod, -STEEPEST_NOD, STEEPEST_NOD) - gaze->nod) * share;
    gaze->twist = TRUNK_SHARE * gaze->turn;
    if (offset == NULL && gaze->share < 1e-3F)
        *gaze = (Gaze){0};
}

static void add_turn(const Gaze *gaze, float share, Joints *joints)
{
    float *of = joints->of;
    // On a trunk that leans, a turned head would tip sideways, so the neck keeps it level.
    const Vec2 neck = direction_at(radians_of(share * (gaze->turn - gaze->twist)));
    const float lean = clamp_float(of[JOINT_BEND], -WIDEST_TILT, WIDEST_TILT);
    of[JOINT_HEAD_NOD] += lean * (1 - neck.x);
    of[JOINT_HEAD_TILT] += lean * neck.y;
    of[JOINT_TWIST] += share * gaze->twist;
    of[JOINT_HEAD_TURN] = clamp_float(of[JOINT_HEAD_TURN] + share * (gaze->turn - gaze->twist),
                                      -WIDEST_NECK, WIDEST_NECK);
}

void gaze_add_glance(const Gaze *gaze, Joints *joints)
{
    float *of = joints->of;
    const float upright = 1 - clamp_float(of[JOINT_LYING], 0, 1);
    const float share = upright * gaze->share;
    const float level = clamp_float(gaze->nod - of[JOINT_BEND], -STEEPEST_NOD, STEEPEST_NOD);
    of[JOINT_HEAD_ASIDE] *= 1 - share;
    of[JOINT_HEAD_TURN] -= share * (of[JOINT_HEAD_TURN] + of[JOINT_TWIST]);
    of[JOINT_HEAD_NOD] += share * (level - (1 - KEPT_NOD) * of[JOINT_HEAD_NOD]);
    add_turn(gaze, upright, joints);
}

void gaze_add_attention(Gaze *gaze, float favoured_side, float elapsed, Joints *joints)
{
    float *of = joints->of;
    if (gaze->wanted_side == 0 || isinf(elapsed))
        gaze->wanted_side = favoured_side;
    if (gaze->wanted_side * gaze->turn > CROWDED_SIDE)
        gaze->wanted_side = -gaze->wanted_side;
    gaze->side += (gaze->wanted_side - gaze->side) * easing_share(elapsed);
    of[JOINT_HEAD_TURN] += gaze->side * of[JOINT_HEAD_ASIDE];
    of[JOINT_HEAD_ASIDE] = 0;
    of[JOINT_HEAD_NOD] += gaze->nod;
    add_turn(gaze, 1, joints);
}
