#include "synthesis/photo/arm_fit.h"

// A line of sight meets the sphere that a bone can reach twice; `sign` picks the far or near place.
// If it misses, the bone points at it.
static SpaceVector bone_end(const Pinhole *camera, Point pixel, SpaceVector from, double length,
                            double sign)
{
    const SpaceVector sight = space_unit(pinhole_ray(camera, pixel));
    const SpaceVector nearest =
        space_step(camera->at, sight, space_dot(space_minus(from, camera->at), sight));
    const SpaceVector across = space_minus(nearest, from);
    const double rest = length * length - space_dot(across, across);
    return rest > 0 ? space_step(nearest, sight, sign * sqrt(rest))
                    : space_step(from, space_unit(across), length);
}

// Arms are mostly low, in front of the body and outside it, and agree with the model's guess.
static double strain(const LiftedBody *body, const Pinhole *camera, const BodyPoints *points,
                     size_t side, const SpaceVector arm[3])
{
    const SpaceVector upper = space_unit(space_minus(arm[1], arm[0]));
    const SpaceVector lower = space_unit(space_minus(arm[2], arm[1]));
    const SpaceAxes *chest = &points->chest;
    const double inward = space_dot(upper, chest->left) * (side == 0 ? -1 : 1);
    double sum = space_dot(upper, chest->up) + 2 * greater(inward, 0) -
                 0.3 * space_dot(upper, chest->ahead) - space_dot(lower, chest->ahead) -
                 0.3 * space_dot(upper, lower);
    const SpaceVector away = space_unit(space_minus(arm[0], camera->at));
    for (size_t i = 0; body->sighted->seen.has_depth && i < 2; i++) {
        const size_t from = keypoint_on(KEYPOINT_LEFT_SHOULDER, side) + 2 * i;
        if (body->sighted->trust[from] > 0 && body->sighted->trust[from + 2] > 0)
            sum -= 2 * space_dot(i == 0 ? upper : lower, away) *
                   space_unit(space_minus(sighted_guess(body->sighted, from + 2),
                                          sighted_guess(body->sighted, from)))
                       .x;
    }
    return sum;
}

void arm_fit(const LiftedBody *body, const Pinhole *camera, BodyPoints *points)
{
    static const double SHARES[] = {UPPER_ARM_SHARE, FOREARM_SHARE};
    const BodyPoints hanging = *points;
    for (size_t side = 0; side < 2; side++) {
        const size_t shoulder = keypoint_on(KEYPOINT_LEFT_SHOULDER, side);
        double least = INFINITY;
        for (unsigned choice = 0; choice < 4; choice++) {
            SpaceVector arm[3] = {hanging.points[shoulder]};
            for (size_t i = 0; i < 2; i++) {
                const size_t end = shoulder + 2 * (i + 1);
                arm[i + 1] =
                    body->sighted->trust[end] > 0
                        ? bone_end(camera, sighted_pixel(body->sighted, end), arm[i],
                                   SHARES[i] * body->shape.values[SHAPE_STATURE],
                                   (choice >> i & 1U) != 0 ? 1 : -1)
                        : space_step(arm[i],
                                     space_minus(hanging.points[end], hanging.points[end - 2]), 1);
            }
            const double cost = strain(body, camera, points, side, arm);
            if (cost < least) {
                least = cost;
                points->points[shoulder + 2] = arm[1];
                points->points[shoulder + 4] = arm[2];
            }
        }
    }
}
