#include "view/animation/gait.h"

#include "view/animation/direction.h"
#include "view/animation/person_figure.h"

static const float USUAL_SPEED = 1.34F;    // m/s
static const float USUAL_STEP = 0.68F;     // m; a step grows with the root of the speed
static const float STILL = 0.04F;          // m/s; the steps fade in from here,
static const float MOVING = 0.12F;         // and are whole from here
static const float WALKING_STANCE = 0.55F; // of the cycle
static const float WIDEST_STANCE = 0.8F;   // m that a planted foot travels; beyond it people run
static const float TURN = 6.2831853F;

static float cycle_length(Vec2 velocity, float speed)
{
    // Sideways steps are short, or the legs would cross.
    const float sideways = fabsf(velocity.y) / speed;
    return 2 * USUAL_STEP * sqrtf(speed / USUAL_SPEED) * (1 - 0.6F * sideways * sideways);
}

float gait_cadence(Vec2 velocity)
{
    const float speed = vec_length(velocity);
    return speed > STILL ? speed / cycle_length(velocity, speed) : 0;
}

typedef struct {
    float along; // from 0.5, in front, to -0.5
    float lift;  // from 0 to 1
} FootOffset;

static FootOffset step_at(float phase, float stance)
{
    if (phase < stance)
        return (FootOffset){0.5F - phase / stance, 0};
    const float swung = (phase - stance) / (1 - stance);
    return (FootOffset){swung * swung * (3 - 2 * swung) - 0.5F,
                        6.75F * swung * (1 - swung) * (1 - swung)};
}

void gait_add(Joints *joints, Vec2 velocity, float phase)
{
    const float speed = vec_length(velocity);
    if (speed <= STILL)
        return;
    const float whole = min_float((speed - STILL) / (MOVING - STILL), 1) *
                        clamp_float(1 - joints->of[JOINT_SEATED] - joints->of[JOINT_LYING], 0, 1);
    const Vec2 way = vec_scale(velocity, 1 / speed);
    const float cycle = cycle_length(velocity, speed);
    const float stance = min_float(WALKING_STANCE, WIDEST_STANCE / cycle);
    const float travel = 100 * cycle * stance * whole; // cm
    const float briskness = min_float(speed / USUAL_SPEED, 1.6F) * whole;
    const float running = clamp_float(speed - 1.9F, 0, 1);
    const float wave = direction_at(TURN * phase).x;
    const float swing = max_float(1 + joints->of[JOINT_SWING], 0) * briskness;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        float *limb = &joints->of[limb_joint(side, 0)];
        const float left = side == SIDE_LEFT ? 1 : -1;
        const FootOffset step =
            step_at(side == SIDE_LEFT ? phase : phase + (phase < 0.5F ? 0.5F : -0.5F), stance);
        const float heel_off = max_float(-step.along - 0.2F, 0) / 0.3F * briskness * way.x * way.x;
        limb[LIMB_FOOT_FORWARD] += travel * way.x * (step.along - 0.04F);
        limb[LIMB_FOOT_OUT] += travel * (way.y * step.along * left + 0.4F * way.y * way.y);
        limb[LIMB_FOOT_UP] += (4 * whole + 5 * briskness + 12 * running) * step.lift + 7 * heel_off;
        limb[LIMB_TOE_DOWN] += 32 * heel_off + 15 * step.lift * briskness;
        const float arm = -left * wave * way.x * swing;
        limb[LIMB_HAND_FORWARD] += 19 * arm + swing * (2 + 8 * running);
        limb[LIMB_HAND_UP] += arm * (2 + 5 * arm) + swing * (1.5F + 12 * running);
    }
    // The hips are lowest when the feet are farthest apart.
    const float leg = 100 * (THIGH_LENGTH + SHIN_LENGTH);
    const float front = 0.46F * travel;
    joints->of[JOINT_CROUCH] +=
        (leg - sqrtf(leg * leg - front * front)) * (0.2F + 0.8F * wave * wave);
    joints->of[JOINT_TWIST] += 5 * wave * way.x * swing;
    joints->of[JOINT_BEND] += (3 * briskness + 6 * running) * way.x;
}
