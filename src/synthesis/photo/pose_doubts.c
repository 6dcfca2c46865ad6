#include "synthesis/photo/pose_doubts.h"

// The limits are assumed, and lie well beyond what bodies do, because keypoints are noisy.
static const double LONGEST_BONE = 1.55;  // times its usual length
static const double MOST_UNEQUAL = 1.6;   // a bone over its twin
static const double MOST_BACKWARD = 30;   // degrees, of a knee
static const double MOST_FLEXION = 168;   // degrees, of a knee or an elbow
static const double MOST_TWIST = 70;      // degrees, from the hips to the shoulders
static const double MOST_MISFIT = 0.035;  // of the stature, as a root mean square
static const double MOST_OFF_FLOOR = 0.2; // m
static const double LEAST_STATURE = 0.8, MOST_STATURE = 2.2;

static const char *const SIDE_NAMES[] = {"left", "right"};

static const struct {
    const char *name;
    KeypointName from, to;
    double share;
} LIMB_BONES[] = {{"upper arm", KEYPOINT_LEFT_SHOULDER, KEYPOINT_LEFT_ELBOW, UPPER_ARM_SHARE},
                  {"forearm", KEYPOINT_LEFT_ELBOW, KEYPOINT_LEFT_WRIST, FOREARM_SHARE},
                  {"thigh", KEYPOINT_LEFT_HIP, KEYPOINT_LEFT_KNEE, LEG_BONE_SHARE},
                  {"shin", KEYPOINT_LEFT_KNEE, KEYPOINT_LEFT_ANKLE, LEG_BONE_SHARE}};

static Text *next_doubt(Text *doubts)
{
    if (doubts->length > 0)
        text_print(doubts, "; ");
    return doubts;
}

static bool are_clear(const SightedBody *sighted, size_t a, size_t b)
{
    return sighted_clearly(sighted, a) && sighted_clearly(sighted, b);
}

static SpaceVector guessed_bone(const SightedBody *sighted, size_t from, size_t to)
{
    return space_minus(sighted_guess(sighted, to), sighted_guess(sighted, from));
}

static void doubt_bones(const LiftedBody *body, const BodyPoints *points, const Pinhole *camera,
                        Text *doubts)
{
    const SightedBody *sighted = body->sighted;
    for (size_t i = 0; i < COUNT_OF(LIMB_BONES); i++) {
        double guessed[2] = {NAN, NAN};
        for (size_t side = 0; side < 2; side++) {
            const size_t from = keypoint_on(LIMB_BONES[i].from, side);
            const size_t to = keypoint_on(LIMB_BONES[i].to, side);
            if (!are_clear(sighted, from, to))
                continue;
            // The least length that spans the two lines of sight.
            const double least = space_length(space_minus(points->points[from], camera->at)) *
                                 space_length(space_cross(
                                     space_unit(pinhole_ray(camera, sighted_pixel(sighted, from))),
                                     space_unit(pinhole_ray(camera, sighted_pixel(sighted, to)))));
            if (least > LONGEST_BONE * LIMB_BONES[i].share * body->shape.values[SHAPE_STATURE])
                text_print(next_doubt(doubts), "the %s %s is too long", SIDE_NAMES[side],
                           LIMB_BONES[i].name);
            if (sighted->seen.has_depth)
                guessed[side] = space_length(guessed_bone(sighted, from, to));
        }
        if (guessed[0] > MOST_UNEQUAL * guessed[1] || guessed[1] > MOST_UNEQUAL * guessed[0])
            text_print(next_doubt(doubts), "the %ss are of unequal length", LIMB_BONES[i].name);
    }
}

// Negative if it bends backward. A knee's hinge points to the body's left.
static double knee_bend(SpaceVector thigh, SpaceVector shin, SpaceVector left)
{
    const double bend = space_degrees_between(thigh, shin);
    return space_degrees_between(space_cross(thigh, shin), left) > 135 ? -bend : bend;
}

static void doubt_knee(const LiftedBody *body, const BodyPoints *points, const Pinhole *camera,
                       size_t side, Text *doubts)
{
    const SightedBody *sighted = body->sighted;
    const size_t leg[] = {keypoint_on(KEYPOINT_LEFT_HIP, side),
                          keypoint_on(KEYPOINT_LEFT_KNEE, side),
                          keypoint_on(KEYPOINT_LEFT_ANKLE, side)};
    if (!are_clear(sighted, leg[0], leg[1]) || !sighted_clearly(sighted, leg[2]))
        return;
    // The fitted knee keeps its limits, so the joints are put back on their lines of sight.
    SpaceVector seen[COUNT_OF(leg)];
    for (size_t i = 0; i < COUNT_OF(leg); i++)
        seen[i] = space_scaled(pinhole_ray(camera, sighted_pixel(sighted, leg[i])),
                               pinhole_depth(camera, points->points[leg[i]]));
    const double fitted = knee_bend(
        space_minus(seen[1], seen[0]), space_minus(seen[2], seen[1]),
        space_minus(points->points[KEYPOINT_LEFT_HIP], points->points[KEYPOINT_RIGHT_HIP]));
    double guessed = fitted;
    if (sighted->seen.has_depth && are_clear(sighted, KEYPOINT_LEFT_HIP, KEYPOINT_RIGHT_HIP))
        guessed =
            knee_bend(guessed_bone(sighted, leg[0], leg[1]), guessed_bone(sighted, leg[1], leg[2]),
                      guessed_bone(sighted, KEYPOINT_RIGHT_HIP, KEYPOINT_LEFT_HIP));
    const bool is_folded = greater(fabs(fitted), fabs(guessed)) > MOST_FLEXION;
    if (is_folded || lesser(fitted, guessed) < -MOST_BACKWARD)
        text_print(next_doubt(doubts), "the %s knee bends %s", SIDE_NAMES[side],
                   is_folded ? "too far" : "the wrong way");
}

static void doubt_elbow(const LiftedBody *body, const BodyPoints *points, size_t side, Text *doubts)
{
    const SightedBody *sighted = body->sighted;
    const size_t shoulder = keypoint_on(KEYPOINT_LEFT_SHOULDER, side);
    const size_t elbow = keypoint_on(KEYPOINT_LEFT_ELBOW, side);
    const size_t wrist = keypoint_on(KEYPOINT_LEFT_WRIST, side);
    if (!are_clear(sighted, shoulder, elbow) || !sighted_clearly(sighted, wrist))
        return;
    const SpaceVector upper =
        space_unit(space_minus(points->points[elbow], points->points[shoulder]));
    const SpaceVector lower = space_unit(space_minus(points->points[wrist], points->points[elbow]));
    const double bend = sighted->seen.has_depth
                            ? space_degrees_between(guessed_bone(sighted, shoulder, elbow),
                                                    guessed_bone(sighted, elbow, wrist))
                            : space_degrees_between(upper, lower);
    // The shoulder turns the elbow's hinge, but not so far that a hanging arm folds straight back.
    const bool is_backward = space_dot(upper, points->chest.up) < -0.7 && bend > 50 &&
                             space_dot(lower, points->chest.ahead) < -0.8;
    if (is_backward || bend > MOST_FLEXION)
        text_print(next_doubt(doubts), "the %s elbow bends %s", SIDE_NAMES[side],
                   is_backward ? "the wrong way" : "too far");
}

static void doubt_trunk(const LiftedBody *body, Text *doubts)
{
    const SightedBody *sighted = body->sighted;
    double twist = fabs(body->shape.values[SHAPE_TWIST]);
    if (sighted->seen.has_depth && are_clear(sighted, KEYPOINT_LEFT_HIP, KEYPOINT_RIGHT_HIP) &&
        are_clear(sighted, KEYPOINT_LEFT_SHOULDER, KEYPOINT_RIGHT_SHOULDER))
        twist = greater(
            twist, space_degrees_between(
                       guessed_bone(sighted, KEYPOINT_LEFT_HIP, KEYPOINT_RIGHT_HIP),
                       guessed_bone(sighted, KEYPOINT_LEFT_SHOULDER, KEYPOINT_RIGHT_SHOULDER)));
    if (twist > MOST_TWIST)
        text_print(next_doubt(doubts), "the trunk is twisted too far");
    if (sighted->swapped != NULL)
        text_print(next_doubt(doubts), "left and right seem swapped in the %s", sighted->swapped);
}

static void doubt_fit(const LiftedBody *body, const BodyPoints *points, const Pinhole *camera,
                      Text *doubts)
{
    const SightedBody *sighted = body->sighted;
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < COCO_KEYPOINT_COUNT; i++) {
        if (sighted->weight[i] == 0 || !sighted_clearly(sighted, i))
            continue;
        const Point error =
            point_minus(pinhole_pixel(camera, points->points[i]), sighted_pixel(sighted, i));
        sum += point_dot(error, error);
        count++;
    }
    if (sqrt(ratio(sum, count)) > MOST_MISFIT * sighted->size)
        text_print(next_doubt(doubts), "no body fits the points well");
}

static void doubt_footing(const LiftedBody *body, const BodyPoints *points, const Pinhole *camera,
                          Text *doubts)
{
    const double support = posture_prior_support(body->prior, &body->shape, points);
    if (body->prior->balance == 0) {
        if (support < -MOST_OFF_FLOOR || support > 1.2)
            text_print(next_doubt(doubts), "the body is %s the floor",
                       support < 0 ? "below" : "high above");
        return;
    }
    if (support >= camera->at.z) {
        text_print(next_doubt(doubts), "the feet are above the horizon");
        return;
    }
    // The stature with which the feet would be on the floor.
    const double stature =
        body->shape.values[SHAPE_STATURE] * camera->at.z / (camera->at.z - support);
    if (stature < LEAST_STATURE || stature > MOST_STATURE || fabs(support) > MOST_OFF_FLOOR)
        text_print(next_doubt(doubts), "the feet are %s the floor or the stature is %.1f m",
                   support < 0 ? "below" : "above", stature);
}

void pose_doubts(const LiftedBody *body, const BodyPoints *points, const Pinhole *camera,
                 Text *doubts)
{
    const SightedBody *sighted = body->sighted;
    if (!sighted_clearly(sighted, KEYPOINT_LEFT_KNEE) &&
        !sighted_clearly(sighted, KEYPOINT_RIGHT_KNEE))
        text_print(next_doubt(doubts), "the legs are not seen so posture and place are guessed");
    else if (!sighted_clearly(sighted, KEYPOINT_LEFT_ANKLE) &&
             !sighted_clearly(sighted, KEYPOINT_RIGHT_ANKLE))
        text_print(next_doubt(doubts), "the feet are not seen so the place is rough");
    if (!sighted_clearly(sighted, KEYPOINT_LEFT_SHOULDER) &&
        !sighted_clearly(sighted, KEYPOINT_RIGHT_SHOULDER))
        text_print(next_doubt(doubts), "the shoulders are not seen");
    if (body->rival != NULL)
        text_print(next_doubt(doubts), "may instead be %s", body->rival->words);
    doubt_bones(body, points, camera, doubts);
    for (size_t side = 0; side < 2; side++) {
        doubt_knee(body, points, camera, side, doubts);
        doubt_elbow(body, points, side, doubts);
    }
    doubt_trunk(body, doubts);
    doubt_fit(body, points, camera, doubts);
    doubt_footing(body, points, camera, doubts);
}
