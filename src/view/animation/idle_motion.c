#include "view/animation/idle_motion.h"

#include "view/animation/direction.h"

// Degrees. They are assumed, and move a shoulder by under a centimetre.
static const float SWAY = 0.8F;
static const float HEAD_TURN = 9;
static const float HEAD_NOD = 2;

// From -1 to 1, so many times in a loop.
static float wave(double seconds, int cycles, float phase)
{
    const double turns = seconds * cycles / LOOP_SECONDS + phase;
    return direction_at(radians_of(360 * (float)(turns - floor(turns)))).y;
}

IdleMotion idle_motion_at(const Appearance *look, double seconds, bool is_lying)
{
    const float *phases = look->habits;
    const int breaths = is_lying || phases[0] < 0.3F ? 3 : 4; // 15 or 20 a minute
    const float free = is_lying ? 0 : 1;
    // The cube lets the head rest between its glances.
    const float glance = 0.7F * wave(seconds, 1, phases[4]) + 0.3F * wave(seconds, 2, phases[5]);
    return (IdleMotion){.breath = (1 + wave(seconds, breaths, phases[1])) / 2,
                        // Forward only, since a wall or a seat's back may be right behind.
                        .bend = free * SWAY * (1 + wave(seconds, 2, phases[2])) / 2,
                        .tilt = free * SWAY * wave(seconds, 1, phases[3]),
                        .turn = HEAD_TURN * (0.4F * glance + 0.6F * glance * glance * glance),
                        .nod = free * HEAD_NOD * wave(seconds, 2, phases[6])};
}

void idle_motion_add(IdleMotion motion, Joints *joints)
{
    joints->of[JOINT_SHRUG] += 100 * BREATH_RISE * motion.breath;
    joints->of[JOINT_TILT] += motion.tilt;
    joints->of[JOINT_HEAD_TURN] += motion.turn;
    joints->of[JOINT_HEAD_NOD] += motion.nod;
}
